"""TODO Fields and their soil samples, with the cropland standards that each field meets by itself."""

from typing import Any

from core.model.book import Book, has_rows
from core.model.fields import ChoicesField
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Verdict, complete, not_applicable, require, worst
from core.values.choices import Option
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
F = CropField


@rule("spreading.fields", "NR 151.07", "Fields are listed")
def listed(book: Book) -> Verdict:
    return require(has_rows(CropField, book.rows(CropField)))


@FIELD_CHECKS.rule("spreading.field", "NR 151.07", "A field's acres, tenure and soil")
def described(book: Book, conditions: FieldConditions) -> Verdict:
    field = conditions.field
    leased = [field.agreed_to] if field.tenure.value in (Tenure.RENTED, Tenure.AGREEMENT) else []
    depth = [field.bedrock] if field.silurian.value else []
    once = named_once(book, field, field.name, "fields")
    entered = answered(field.name, field.tenure, *leased, field.slope, field.texture, field.silurian, *depth)
    sized = (more_than(field.acres, 0) & at_most(field.usable, field.acres)).said(lambda: "")
    deep = holds(
        not (
            field.silurian.value
            and conditions.on_bedrock.value is False
            and field.bedrock_found.value in (None, Evidence.ASSUMED)
        ),
        field.silurian,
        field.bedrock,
        otherwise="It is marked as Silurian, and its greater depth is only assumed.",
    )
    rock = off_silurian(conditions) if field.silurian.value is False else YES
    alone = (_stands_alone(field, F.features, Feature.NONE), _stands_alone(field, F.leaching, Leaching.NONE))
    return require(all_of(entered, sized, once, deep, rock, *alone), "Correct the field's entries.")


def _stands_alone(field: CropField, entry: ChoicesField[Any], none: Option) -> Fact:
    ticks = entry.of(field)
    if none not in ticks.ticked or len(ticks.ticked) == 1:
        return YES
    return holds(False, ticks, otherwise=f"{entry.label}: “{none.label}” is ticked beside another.")


def _in_use(conditions: FieldConditions) -> Fact:
    return ~claimed(~conditions.field.is_held(conditions.book.as_of))


@FIELD_CHECKS.rule("spreading.field-tested", "NRCS 590 (2015)", "A soil test that is current today", _in_use)
def tested(book: Book, conditions: FieldConditions) -> Verdict:
    return has_current_soil_test(conditions, book.as_of)


@FIELD_CHECKS.rule(
    "spreading.tolerable-loss", "NR 151.02", "Soil loss is within T", _in_use, rests_on=CroplandLaw.soil_loss
)
def tolerable_loss(book: Book, conditions: FieldConditions) -> Verdict:
    return within_tolerable_loss(conditions)


@FIELD_CHECKS.rule("spreading.p-index-average", "NR 151.04(2)(a)", "Average P Index", _in_use)
def p_index_average(book: Book, conditions: FieldConditions) -> Verdict:
    if not (years := accounting_period(conditions)):
        return not_applicable("Its accounting period has not begun.")
    mean = conditions.mean_p_index(years).given(conditions.plan.since).named(f"Mean P Index, {span(years)}", places=1)
    return p_index_within(mean, conditions.nr151.p_index.number("average"), "Lower the rates, or the erosion.")


@FIELD_CHECKS.rule("spreading.p-index-year", "NR 151.04(2)(a)", "P Index in each year", _in_use)
def p_index_year(book: Book, conditions: FieldConditions) -> Verdict:
    if not accounting_period(conditions):
        return not_applicable("Its accounting period has not begun.")
    most = conditions.nr151.p_index.number("year")
    yearly = (
        conditions.entry(year, CropYear.p_index.of, Quantity).labelled(f"P Index, {year}")
        for year in accounting_period(conditions)
    )
    highest_first = sorted(yearly, key=lambda index: -(index.value or 0))
    verdicts = (require(at_most(index, most), "Lower that year's rates, or the erosion.") for index in highest_first)
    return worst(*verdicts, complete(conditions.plan.since))
