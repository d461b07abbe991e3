"""NR 151.02 and NR 151.04: the cropland standards that each field meets by itself, and what describes a field."""

from typing import Any

from core.model.book import Book, has_rows
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Verdict, complete, not_applicable, require, worst
from core.values.choices import Choices, Option
from core.values.logic import YES, Fact, all_of, answered, at_most, claimed, holds, more_than
from core.values.quantities import Quantity
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField, Evidence, Feature, Leaching, Tenure
from worksheets.shared.law import CroplandLaw
from worksheets.shared.site.names import named_once
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of, span
from worksheets.spreading.calc.phosphorus import accounting_period
from worksheets.spreading.calc.soils import off_silurian
from worksheets.spreading.rules.limits import p_index_within
from worksheets.spreading.rules.logs import all_fields
from worksheets.spreading.rules.nrcs590 import has_current_soil_test, within_tolerable_loss

FIELD_CHECKS = Log[FieldConditions](all_fields, lambda book, field: [(field, conditions_of(book, field))], pooled=True)


@rule("spreading.fields", "NR 151.07", "Fields are listed")
def listed(book: Book) -> Verdict:
    """The farm's fields must be listed. This is Headland's own check, since a plan is made field by field."""
    return require(has_rows(CropField, book.rows(CropField)))


def _stands_alone(ticks: Choices[Any], none: Option) -> Fact:
    if none not in ticks.ticked or len(ticks.ticked) == 1:
        return YES
    return holds(False, ticks, otherwise=f"{ticks.label}: “{none.label}” is ticked beside another.")


def _depth_is_not_assumed(conditions: FieldConditions) -> Fact:
    """A depth that would take a Silurian field out of NR 151.075 must have been found, and not assumed."""
    field = conditions.field
    is_too_deep = field.silurian.is_true and conditions.on_bedrock.is_false
    is_assumed = not field.bedrock_found.is_(Evidence.ASSUMED).is_false
    words = "It is marked as Silurian, and its greater depth is only assumed."
    return holds(not (is_too_deep and is_assumed), field.silurian, field.bedrock, otherwise=words)


@FIELD_CHECKS.rule("spreading.field", "NR 151.07", "A field's acres, tenure and soil")
def described(book: Book, conditions: FieldConditions) -> Verdict:
    """Each field needs its own name, its acres, tenure, slope and texture, and whether it is on Silurian bedrock, in
    entries that agree with one another. This is Headland's own check of the records behind the plan.
    """
    field = conditions.field
    lease = [field.agreed_to] if field.tenure.is_(Tenure.RENTED, Tenure.AGREEMENT).is_true else []
    depth = [field.bedrock] if field.silurian.is_true else []
    in_order = all_of(
        answered(field.name, field.tenure, *lease, field.slope, field.texture, field.silurian, *depth),
        (more_than(field.acres, 0) & at_most(field.usable, field.acres)).said(lambda: ""),
        named_once(book, field, field.name, "fields"),
        _depth_is_not_assumed(conditions),
        off_silurian(conditions) if field.silurian.is_false else YES,
        _stands_alone(field.features, Feature.NONE),
        _stands_alone(field.leaching, Leaching.NONE),
    )
    return require(in_order, "Correct the field's entries.")


def _in_use(conditions: FieldConditions) -> Fact:
    return ~claimed(~conditions.field.is_held(conditions.book.as_of))


@FIELD_CHECKS.rule("spreading.field-tested", "NRCS 590 (2015)", "A soil test that is current today", _in_use)
def tested(book: Book, conditions: FieldConditions) -> Verdict:
    """Each field in use needs a soil test from the last {Standard2005.soil_test_age}, with a sample for every
    {Agronomy.sample_acres}. A non-responsive field needs fewer samples.
    """
    return has_current_soil_test(conditions, book.as_of)


@FIELD_CHECKS.rule(
    "spreading.tolerable-loss", "NR 151.02", "Soil loss is within T", _in_use, rests_on=CroplandLaw.soil_loss
)
def tolerable_loss(book: Book, conditions: FieldConditions) -> Verdict:
    """Each field in use may lose no more soil over its rotation than its tolerable loss, T."""
    return within_tolerable_loss(conditions)


@FIELD_CHECKS.rule("spreading.p-index-average", "NR 151.04(2)(a)", "Average P Index", _in_use)
def p_index_average(book: Book, conditions: FieldConditions) -> Verdict:
    """A field's P Index may average at most {CroplandLaw.p_index[average]} over the accounting period, which is its
    years under the plan, up to the last {CroplandLaw.p_index[period]}.
    """
    if not (years := accounting_period(conditions)):
        return not_applicable("Its accounting period has not begun.")
    mean = conditions.mean_p_index(years).given(conditions.plan.since).named(f"Mean P Index, {span(years)}", places=1)
    return p_index_within(mean, conditions.nr151.p_index.number("average"), "Lower the rates, or the erosion.")


@FIELD_CHECKS.rule("spreading.p-index-year", "NR 151.04(2)(a)", "P Index in each year", _in_use)
def p_index_year(book: Book, conditions: FieldConditions) -> Verdict:
    """A field's P Index may be at most {CroplandLaw.p_index[year]} in any one year of the accounting period."""
    if not (years := accounting_period(conditions)):
        return not_applicable("Its accounting period has not begun.")
    most = conditions.nr151.p_index.number("year")
    yearly = (conditions.entry(year, CropYear.p_index.of, Quantity).labelled(f"P Index, {year}") for year in years)
    highest_first = sorted(yearly, key=lambda index: -(index.value or 0))
    verdicts = (require(at_most(index, most), "Lower that year's rates, or the erosion.") for index in highest_first)
    return worst(*verdicts, complete(conditions.plan.since))
