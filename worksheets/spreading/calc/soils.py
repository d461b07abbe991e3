"""A field's soil as all its records describe it: depths, leaching, Table 1 of NR 151.075, and soil tests."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.views import derived_of_view
from core.programs.evidence import Objection, shown_by, upheld
from core.values.choices import Choices
from core.values.days import Day
from core.values.logic import Fact, at_most, less_than, more_than, on_record
from core.values.quantities import Quantity, least
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.land.fields import CropField, Leaching
from worksheets.shared.land.soil import Texture
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.records.notices import Case, Standard


def _within_its_class(conditions: FieldConditions, depth: Quantity, soil: Leaching, deepest: Quantity) -> Quantity:
    """A depth, weighed against the field's nitrogen restriction: R and W soils have rock or water near the surface."""
    if soil not in conditions.field.leaching.ticked or not at_most(deepest, depth).value:
        return depth
    return reconciled(conditions.book, depth, deepest, f"its nitrogen restriction, {soil.label}")


def to_bedrock(conditions: FieldConditions) -> Quantity:
    """The depth to bedrock, with the field's nitrogen restriction as a second source."""
    deepest = (conditions.edition_2015.leaching.number("bedrock") / INCHES_PER_FOOT).round(2)
    return _within_its_class(conditions, conditions.field.bedrock, Leaching.ROCK, deepest)


def to_water_table(conditions: FieldConditions) -> Quantity:
    """The depth to the water table, with the field's nitrogen restriction as a second source."""
    return _within_its_class(
        conditions, conditions.field.water_table, Leaching.WET, conditions.edition_2015.leaching.number("water")
    )


def leaches(conditions: FieldConditions) -> Fact:
    """Whether the soil is P, R or W. Sand that is said to have no restriction may be highly permeable all the same."""
    listed, texture = conditions.field.leaching, conditions.field.texture
    if conditions.leaches.value is not False or texture.value not in (Texture.SAND, Texture.LOAMY_SAND):
        return conditions.leaches
    permeable = Choices((Leaching.PERMEABLE,), listed.label, (texture,), listed.origin)
    return reconciled(conditions.book, listed, permeable, f"its texture, {texture.text.lower()}").has(
        Leaching.PERMEABLE
    )


@derived_of_view
def table_1(conditions: FieldConditions) -> Quantity:
    """The most liquid manure that Table 1 of NR 151.075 allows on the field's texture and depth of soil."""
    table, texture = conditions.nr151.liquid_rates, conditions.field.texture
    if texture.value is None or texture.value in table.shipped.rows:
        return table.chosen(texture, conditions.band)
    lowest = least(*(table.number(row, conditions.band) for row in table.shipped.rows)).given(texture)
    return lowest.named(f"Lowest rate in Table 1, which has no row for {texture.text.lower()}", "gal/acre")


@derived_of_view
def soil_test_expiry(conditions: FieldConditions, test: SoilTest) -> Day:
    """The last day on which this soil test is current."""
    return test.day.plus(conditions.edition_2005.soil_test_age, "Soil test expires")


def _is_non_responsive(conditions: FieldConditions, test: SoilTest) -> Fact:
    stated = conditions.field.non_responsive
    if stated.value and (low := less_than(test.phosphorus, conditions.agronomy.non_responsive_from)).value:
        return reconciled(conditions.book, stated, ~low, "the soil test")
    return stated


@derived_of_view
def samples_needed(conditions: FieldConditions, test: SoilTest) -> Quantity:
    """How many samples A2100 calls for on the field. A non-responsive field needs fewer."""
    law, acres = conditions.agronomy, conditions.field.acres
    needed, fewer = (acres / law.sample_acres).ceiling(), law.fewer_samples
    if _is_non_responsive(conditions, test).value and more_than(acres, law.sample_acres).value:
        row = next((row for row in fewer.shipped.rows if at_most(acres, fewer.number(row, "acres")).value), None)
        needed = fewer.number(row, "samples") if row else needed
    return needed.named("Samples needed")


def _signs_of_silurian(book: Book, field: CropField) -> Iterator[Objection]:
    yield from shown_by(
        book, field, at_most(field.depression, 0), "it reaches into a closed depression in Silurian bedrock."
    )
    for case in book.where(Case, Case.field, field.id):
        noticed = case.standard.is_(Standard.BEDROCK) & on_record(case.notice)
        yield from shown_by(book, case, noticed, "notice was given under the standard for Silurian bedrock.")


def off_silurian(conditions: FieldConditions) -> Fact:
    """Whether the field is answered to be off Silurian bedrock, and no record says otherwise."""
    return upheld(conditions.book, ~conditions.field.silurian, _signs_of_silurian, conditions.field)
