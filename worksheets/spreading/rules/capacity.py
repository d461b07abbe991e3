"""What each field can lawfully take in an average year of its rotation, under the rules that bar or limit it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.approvals import approved
from core.rules.declaring import Rule
from core.rules.verdicts import Status, Verdict, require, when, worst
from core.values.choices import Choice
from core.values.logic import YES, Fact, at_least, pick
from core.values.quantities import Quantity, constant, least, total
from worksheets.shared.land.fields import CropField, acres_held
from worksheets.spreading.calc.field_conditions import CropYears, FieldConditions, conditions_of
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.calc.phosphorus import rotation_share, share_of_removal
from worksheets.spreading.calc.soils import table_1
from worksheets.spreading.calc.supply import current_sources, supplied, supply_of
from worksheets.spreading.records.farm import Strategy
from worksheets.spreading.records.manure import Source, Unit
from worksheets.spreading.rules import bedrock, cafo, nrcs590_2015
from worksheets.spreading.rules.cafo_phosphorus import within_cafo_p_index
from worksheets.spreading.rules.logs import verdict_on_field
from worksheets.spreading.rules.nrcs590 import within_tolerable_loss
from worksheets.spreading.rules.nrcs590_phosphorus import within_rotation_p_index


class Capacity(NamedTuple):
    """Whether a field may take any manure, and the pounds of each nutrient that it can take in a year."""

    may_take_manure: Verdict
    nitrogen: Quantity
    phosphate: Quantity


def _tests_at_least(conditions: FieldConditions, level: str) -> Fact:
    """Whether today's soil test phosphorus has reached one of NR 243's levels."""
    soil_p = conditions.soil_test(conditions.book.as_of.value).phosphorus
    return at_least(soil_p, conditions.nr243.phosphorus.number(level))


@derived
def _may_take_manure(book: Book, field: CropField) -> Verdict:
    """The worst verdict of the rules that bar a field whatever the season, the rate or the method."""

    def where(applies: Fact, *checks: Callable[[], Verdict]) -> list[Verdict]:
        return [] if applies.is_false else [when(applies, check()) for check in checks]

    def rules_where(applies: Fact, *rules: Rule) -> list[Verdict]:
        return where(applies, *(partial(verdict_on_field, rule, conditions) for rule in rules))

    conditions = conditions_of(book, field)
    year = conditions.this_year
    tests_high, needs_approval = _tests_at_least(conditions, "high"), _tests_at_least(conditions, "banned")
    return worst(
        require(YES),
        require(field.is_held(book.as_of).said(false="It has no current agreement.")),
        *rules_where(conditions.on_bedrock, bedrock.soil_depth, bedrock.water_table, bedrock.setbacks),
        *rules_where(conditions.cafo, cafo.soil_depth, cafo.setbacks),
        verdict_on_field(nrcs590_2015.conduits, conditions),
        require(nrcs590_2015.clear_of_public_wells(conditions)),
        within_tolerable_loss(conditions),
        *where(conditions.plan.strategy.is_(Strategy.INDEX), lambda: within_rotation_p_index(conditions, year)),
        *where(conditions.cafo & tests_high, lambda: within_cafo_p_index(conditions, year)),
        *where(conditions.cafo & needs_approval, lambda: require(approved(book, field.high_p_approval))),
    )


def _yearly(conditions: FieldConditions, period: CropYears, share: Quantity) -> Quantity:
    return share_of_removal(conditions, period, share) / len(period.years)


@derived
def _largest_source(book: Book) -> Source | None:
    return max(current_sources(book), key=lambda source: supply_of(book, source).nitrogen.value or 0, default=None)


def _nitrogen_on_thin_soil(conditions: FieldConditions) -> list[Quantity]:
    """NR 151.075's yearly volumes, as the nitrogen that the largest source would bring."""
    if (source := _largest_source(conditions.book)) is None or not conditions.is_banded.is_true:
        return []
    manure = latest(conditions.book, source)
    if manure.liquid.is_true and conditions.band == "shallow":
        most = as_analyzed(manure, table_1(conditions), Choice(Unit.GALLONS))
    elif manure.liquid.is_false and conditions.band != "deep":
        most = as_analyzed(manure, conditions.nr151.bands.number(conditions.band, "tons"), Choice(Unit.TONS))
    else:
        return []
    return [most * supply_of(conditions.book, source).nitrogen_per_unit]


@derived
def capacity_of(book: Book, field: CropField) -> Capacity:
    """A field's capacity. It takes no more phosphate than comes with the nitrogen that its crops need."""
    conditions, name = conditions_of(book, field), book.name(field)
    year, soil_p = conditions.this_year, conditions.soil_test(book.as_of.value).phosphorus
    rotation, verdict = conditions.rotation(year), _may_take_manure(book, field)
    if verdict.status in (Status.NOT_MET, Status.NEEDS_APPROVAL):
        return Capacity(verdict, *(constant(0).named(f"{each}, {name}", "lb", 0) for each in ("N", "P₂O₅")))
    need = (
        total(map(conditions.allowance, rotation.years)) / len(rotation.years)
        if rotation.known.is_true
        else Quantity(None)
    )
    nitrogen = least(need.given(rotation.known), *_nitrogen_on_thin_soil(conditions)).given(
        verdict.test, *verdict.conditions
    )
    with_nitrogen = nitrogen * supplied(book, "phosphate") / supplied(book, "nitrogen").given(soil_p)
    by_test = conditions.plan.strategy.is_(Strategy.SOIL_TEST) & at_least(
        soil_p, conditions.edition_2015.phosphorus.number("balance")
    )
    by_permit = conditions.cafo & _tests_at_least(conditions, "high")
    tested = permitted = with_nitrogen
    if by_test.is_true:
        tested = least(with_nitrogen, _yearly(conditions, rotation, rotation_share(conditions, soil_p)))
    if by_permit.is_true:
        permitted = _yearly(conditions, conditions.cafo_period(year), conditions.nr243.phosphorus.number("share"))
    phosphate = least(pick(by_test, tested, with_nitrogen), pick(by_permit, permitted, with_nitrogen))
    acres = acres_held(book, field)
    return Capacity(
        verdict, (nitrogen * acres).named(f"N, {name}", "lb", 0), (phosphate * acres).named(f"P₂O₅, {name}", "lb", 0)
    )


def capacities(book: Book, nutrient: str) -> Sequence[Quantity]:
    return [getattr(each, nutrient) for each in book.memo.paced(partial(capacity_of, book), book.rows(CropField))]


def whether_counted(book: Book, field: CropField) -> tuple[Status, str]:
    """Whether a field counts toward the land for the herd, as a status and in words."""
    verdict, nitrogen, phosphate = capacity_of(book, field)
    if verdict.status in (Status.NOT_MET, Status.NEEDS_APPROVAL):
        return Status.NOT_APPLICABLE, f"Left out. {' '.join(verdict.test.reasons()[:1])}"
    if phosphate.value is not None:
        return Status.MET, "Counted"
    waits = nitrogen.value is not None and supplied(book, "phosphate").value is None
    return Status.NEEDS_INPUT, "Waits for the manure in a year" if waits else "Not yet described"
