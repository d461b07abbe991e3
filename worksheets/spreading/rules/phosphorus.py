"""Phosphorus over several years: NR 243.14(5)(b) for a CAFO, and NRCS 590's two strategies for every farm."""

from decimal import Decimal
from operator import attrgetter

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.views import derived_of_view
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, complete, either, not_applicable, require, worst
from core.values.logic import Fact, at_least, at_most, equal, more_than
from core.values.quantities import Quantity, total
from worksheets.spreading.calc.applications import (
    PHOSPHATE,
    FertilizerApplication,
    ManureApplication,
    NutrientApplication,
    of_manure,
    year_of,
)
from worksheets.spreading.calc.field_conditions import CropYears, FieldConditions, span
from worksheets.spreading.calc.phosphorus import rotation_share, share_of_removal
from worksheets.spreading.records.farm import Strategy
from worksheets.spreading.records.records import Application, Placed, Planned
from worksheets.spreading.rules.log import CAFO, FERTILIZER, MANURE

_FROM_MANURE = of_manure(attrgetter("phosphate"))
_ROUNDING = Decimal("0.5")
"""SnapPlus reports whole numbers, so its average and the mean of its years may differ by less than this."""


def index_within(index: Quantity, limit: Quantity, fix: str) -> Verdict:
    """SnapPlus reports whole numbers, so a mean worked out here that rounds to the limit is left for review."""
    verdict = require(at_most(index, limit), fix)
    typed = index.place is not None and not index.parts
    if verdict.status is Status.NOT_MET and not typed and equal(index.round(0), limit).value:
        doubt = "The mean of the yearly values rounds to the limit. Use the average that SnapPlus reports."
        return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


def _index(conditions: FieldConditions, typed: Quantity, period: CropYears, *, repeating: bool = False) -> Quantity:
    """The average typed, weighed against the yearly values, or else their mean."""
    if typed.value is None:
        if not period.known.value:
            return typed.otherwise(Quantity(None, parts=(period.known,)))
        return typed.otherwise(conditions.mean_p_index(period.years, repeating=repeating))
    yearly = conditions.p_indexes(period.years if period.known.value else sorted(conditions.crops), repeating=repeating)
    if not (known := [each for each in yearly if each.value is not None]):
        return typed
    # A year that is blank may be as low as zero, so the others can show only that the average is too low.
    mean, is_whole = (total(known) / len(yearly)).named("Mean P Index", places=1), len(known) == len(yearly)
    excess = (mean.value or 0) - typed.value
    if (abs(excess) if is_whole else excess) < _ROUNDING:
        return typed
    return reconciled(
        conditions.book, typed, mean, "the yearly values", stands_in=is_whole and bool(period.known.value)
    )


def cafo_index(conditions: FieldConditions, year: int) -> Quantity:
    """The rotation's own average serves where the period is the rotation."""
    field, period = conditions.field, conditions.cafo_period(year)
    is_rotation = period.known.value and period.years == conditions.rotation(year).years
    if is_rotation and field.cafo_p_index.value is None:
        return _index(conditions, field.p_index, period)
    index = _index(conditions, field.cafo_p_index, period, repeating=not is_rotation)
    if is_rotation and index.value == field.cafo_p_index.value and more_than(field.p_index, index).value:
        return reconciled(conditions.book, field.cafo_p_index, field.p_index, "the rotation's average", stands_in=True)
    return index


def _tests_high(application: ManureApplication) -> Fact:
    return at_least(application.soil_test.phosphorus, application.conditions.nr243.phosphorus.number("high"))


@derived_of_view
def _cafo_limit(conditions: FieldConditions, year: int) -> Quantity:
    return share_of_removal(conditions, conditions.cafo_period(year), conditions.nr243.phosphorus.number("share"))


@derived_of_view
def cafo_index_verdict(conditions: FieldConditions, year: int) -> Verdict:
    return index_within(
        cafo_index(conditions, year), conditions.nr243.most_p_index, "No manure may go on until it is lower."
    )


@derived_of_view
def _years_manured(conditions: FieldConditions) -> set[int]:
    """The crop years in which manure went on the field, or is to go on it, while it tested high."""
    book, high = conditions.book, conditions.nr243.phosphorus.number("high")
    logged, planned = (book.where(kind, Placed.field, conditions.field.id) for kind in (Application, Planned))
    coming = (row for row in planned if row.date.or_earliest >= book.as_of.or_latest)
    rows = (row for row in (*logged, *coming) if at_least(conditions.soil_test(row.date.value).phosphorus, high).value)
    return {year for row in rows if (year := year_of(conditions, row))}


@derived_of_view
def _open_periods(conditions: FieldConditions, year: int) -> dict[range, int]:
    """This year's period, and each that earlier manure began and that reaches this year, with its year."""
    reach = int(conditions.nr243.phosphorus.number("period").value or 1)
    earlier = sorted(each for each in _years_manured(conditions) if year - reach < each < year)
    periods = {conditions.cafo_period(each).years: each for each in (*earlier, year)}
    return {years: each for years, each in periods.items() if year in years}


def _within_period(application: ManureApplication, years: range, begun: int) -> Verdict:
    applied = application.total_for(years, _FROM_MANURE, f"P₂O₅ from manure, {span(years)}")
    return application.keep_to(applied, _cafo_limit(application.conditions, begun))


@MANURE.rule("spreading.cafo-phosphorus", "NR 243.14(5)(b)", "Manure on soil high in phosphorus", CAFO, _tests_high)
def cafo_phosphorus(book: Book, application: ManureApplication) -> Verdict:
    conditions, approval = application.conditions, application.field.high_p_approval
    if application.soil_test.phosphorus.value is None:
        return complete(application.soil_test.phosphorus)
    capped = (_within_period(application, *each) for each in _open_periods(conditions, application.year).items())
    verdict = worst(*capped, cafo_index_verdict(conditions, application.year))
    banned = at_least(application.soil_test.phosphorus, conditions.nr243.phosphorus.number("banned"))
    if not banned.value:
        return verdict.under("NR 243.14(5)(b)1.")
    allowed = approved(book, approval, by=application.day) | ~banned
    fix = "Show DNR that delivery of phosphorus will not rise, and have its approval first."
    return worst(verdict, require(allowed, fix, otherwise=application.unapproved)).under("NR 243.14(5)(b)2.")


@derived_of_view
def rotation_index_verdict(conditions: FieldConditions, year: int) -> Verdict:
    index = _index(conditions, conditions.field.p_index, conditions.rotation(year))
    return index_within(index, conditions.edition_2015.most_p_index, "No phosphorus until it is lower.")


@derived_of_view
def _rotation_limit(conditions: FieldConditions, year: int, share: Quantity) -> Quantity:
    return share_of_removal(conditions, conditions.rotation(year), share)


def _by_soil_test(application: NutrientApplication) -> Verdict:
    conditions, phosphorus = application.conditions, application.soil_test.phosphorus
    limited = at_least(phosphorus, conditions.edition_2015.phosphorus.number("balance"))
    if not limited.value:
        return require(~limited)
    years = conditions.rotation(application.year).years
    applied = application.total_for(years, PHOSPHATE, f"P₂O₅ from all sources, {span(years)}")
    return application.keep_to(
        applied, _rotation_limit(conditions, application.year, rotation_share(conditions, phosphorus))
    )


def _by_strategy(application: NutrientApplication) -> Verdict:
    conditions, strategy = application.conditions, application.conditions.plan.strategy
    by_index = (
        rotation_index_verdict(conditions, application.year) if strategy.value is not Strategy.SOIL_TEST else None
    )
    verdict = by_index if strategy.value and by_index else _by_soil_test(application)
    if by_index and not strategy.value:
        verdict = either(strategy.is_(Strategy.INDEX), by_index, verdict)
    return verdict.under(conditions.edition("V.C.2"))


@MANURE.rule("spreading.phosphorus", "NRCS 590 (2015)", "Phosphorus over the rotation")
def phosphorus(book: Book, application: ManureApplication) -> Verdict:
    return _by_strategy(application)


@FERTILIZER.rule("spreading.fertilizer-phosphorus", "NRCS 590 (2015)", "Fertilizer phosphorus over the rotation")
def fertilizer_phosphorus(book: Book, application: FertilizerApplication) -> Verdict:
    return not_applicable("It has no phosphorus.") if application.phosphate.value == 0 else _by_strategy(application)
