"""Phosphorus over several years: NR 243.14(5)(b) for a CAFO, and NRCS 590's two strategies for every farm."""

from operator import attrgetter

from core.book import Book
from core.logic import Fact, at_least, at_most, equal, more_than
from core.quantities import Quantity
from core.units import WHOLE
from core.verdicts import Status, Verdict, complete, either, not_applicable, require, worst
from worksheets.spreading.doses import Feeding, Nutrients, Spread, of_manure
from worksheets.spreading.farm import Strategy
from worksheets.spreading.rules.log import CAFO, fertilizer_rule, rule
from worksheets.spreading.tract import Period, Tract, span

_FROM_MANURE = of_manure(attrgetter("phosphate"))


def index_within(index: Quantity, limit: Quantity, fix: str) -> Verdict:
    """SnapPlus reports whole numbers, so a mean worked out here that rounds to the limit is left for review."""
    verdict = require(at_most(index, limit), fix)
    typed = index.place is not None and not index.parts
    if verdict.status is Status.NOT_MET and not typed and equal(index.round(0), limit).value:
        doubt = "The mean of the yearly values rounds to the limit. Use the average that SnapPlus reports."
        return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


def _index(tract: Tract, typed: Quantity, period: Period) -> Quantity:
    if typed.value is not None:
        return typed
    known = period.known
    return typed.otherwise(
        tract.once(Tract.mean_p_index, period.years) if known.value else Quantity(None, parts=(known,))
    )


def cafo_index(tract: Tract, year: int) -> Quantity:
    """The rotation's own average serves where the period is the rotation."""
    field, period = tract.field, tract.cafo_period(year)
    if field.cafo_p_index.value is None and period.known.value and period.years == tract.rotation(year).years:
        return _index(tract, field.p_index, tract.rotation(year))
    return _index(tract, field.cafo_p_index, period)


def share_of_removal(tract: Tract, period: Period, share: Quantity) -> Quantity:
    if not period.known.value:
        return Quantity(None, parts=(period.known,))
    allowed = tract.removal(period.years) * share / WHOLE
    return allowed.named(f"{share} of the crops' removal, {span(period.years)}", "lb/acre", 1)


def _tests_high(spread: Spread) -> Fact:
    return at_least(spread.soil_test.phosphorus, spread.tract.nr243.phosphorus.number("high"))


def _cafo_limit(tract: Tract, year: int) -> Quantity:
    return share_of_removal(tract, tract.cafo_period(year), tract.nr243.phosphorus.number("share"))


def cafo_index_verdict(tract: Tract, year: int) -> Verdict:
    return index_within(cafo_index(tract, year), tract.nr243.most_p_index, "No manure may go on until it is lower.")


@rule("spreading.cafo-phosphorus", "NR 243.14(5)(b)", "Manure on soil high in phosphorus", CAFO, _tests_high)
def cafo_phosphorus(book: Book, spread: Spread) -> Verdict:
    tract, approval = spread.tract, spread.field.high_p_approval
    if spread.soil_test.phosphorus.value is None:
        return complete(spread.soil_test.phosphorus)
    years = tract.cafo_period(spread.year).years
    applied = spread.total(years, _FROM_MANURE, f"P₂O₅ from manure, {span(years)}")
    verdict = worst(
        spread.keep_to(applied, tract.once(_cafo_limit, spread.year)), tract.once(cafo_index_verdict, spread.year)
    )
    banned = at_least(spread.soil_test.phosphorus, tract.nr243.phosphorus.number("banned"))
    if not banned.value:
        return verdict._replace(citation="NR 243.14(5)(b)1.")
    approved = spread.follows(approval) | ~banned
    fix = "Show DNR that delivery of phosphorus will not rise, and have its approval first."
    return worst(verdict, require(approved, fix, otherwise=spread.unapproved))._replace(citation="NR 243.14(5)(b)2.")


def rotation_index_verdict(tract: Tract, year: int) -> Verdict:
    return tract.once(_rotation_verdict, tract.rotation(year))


def _rotation_verdict(tract: Tract, rotation: Period) -> Verdict:
    index = _index(tract, tract.field.p_index, rotation)
    return index_within(index, tract.edition_2015.most_p_index, "No phosphorus until it is lower.")


def rotation_share(tract: Tract, phosphorus: Quantity) -> Quantity:
    """The share of removal that the soil test strategy allows, on soil where it sets a limit."""
    limits = tract.edition_2015.phosphorus.number
    drawdown = more_than(phosphorus, limits("drawdown"))
    return limits("share") if drawdown.value else WHOLE


def _rotation_limit(tract: Tract, year: int, share: Quantity) -> Quantity:
    return share_of_removal(tract, tract.rotation(year), share)


def _by_soil_test(dose: Nutrients) -> Verdict:
    tract, phosphorus = dose.tract, dose.soil_test.phosphorus
    limited = at_least(phosphorus, tract.edition_2015.phosphorus.number("balance"))
    if not limited.value:
        return require(~limited)
    years = tract.rotation(dose.year).years
    applied = dose.total(years, attrgetter("phosphate"), f"P₂O₅ from all sources, {span(years)}")
    return dose.keep_to(applied, tract.once(_rotation_limit, dose.year, rotation_share(tract, phosphorus)))


def _by_strategy(dose: Nutrients) -> Verdict:
    tract, strategy = dose.tract, dose.tract.plan.strategy
    by_index = rotation_index_verdict(tract, dose.year) if strategy.value is not Strategy.SOIL_TEST else None
    verdict = by_index if strategy.value and by_index else _by_soil_test(dose)
    if by_index and not strategy.value:
        verdict = either(strategy.is_(Strategy.INDEX), by_index, verdict)
    return verdict._replace(citation=tract.edition("V.C.2"))


@rule("spreading.phosphorus", "NRCS 590 (2015)", "Phosphorus over the rotation")
def phosphorus(book: Book, spread: Spread) -> Verdict:
    return _by_strategy(spread)


@fertilizer_rule("spreading.fertilizer-phosphorus", "NRCS 590 (2015)", "Fertilizer phosphorus over the rotation")
def fertilizer_phosphorus(book: Book, feeding: Feeding) -> Verdict:
    return not_applicable("It has no phosphorus.") if feeding.phosphate.value == 0 else _by_strategy(feeding)
