"""The nutrients in a year's manure, and what each field can lawfully take in an average year of its rotation."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, require, when, worst
from core.values.choices import Choice
from core.values.logic import YES, Fact, at_least, less_than, more_than, pick
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.units import WHOLE
from worksheets.land.applications import YEAR
from worksheets.land.fields import CropField, acres_held
from worksheets.land.law import Agronomy
from worksheets.siting.storage.routing import yearly_volume
from worksheets.siting.storage.vessels import Measure, measure_of
from worksheets.siting.waste.part_b import LandBase
from worksheets.spreading.farm import Strategy
from worksheets.spreading.hauling import spread_between
from worksheets.spreading.manure import Source, Unit, as_analyzed, latest
from worksheets.spreading.rules import bedrock, cafo, nrcs590, nrcs590_2015, phosphorus
from worksheets.spreading.tract import Period, Tract, tract_of

WET_YEAR = Quantity(Decimal(125), unit="%")
"""The most that a source is taken to receive, as a share of its yearly estimate. No rule sets it."""


def current_sources(book: Book) -> list[Source]:
    return [source for source in book.rows(Source) if not source.retired.value]


def stored_unit(book: Book, source: Source) -> Choice[Unit]:
    if (storage := book.follow(source.storage)) is None:
        return latest(book, source).unit
    return measure_of(book, storage).mapped({Measure.TONS: Unit.TONS, Measure.GALLONS: Unit.GALLONS})


def yearly_entry(book: Book, source: Source) -> Quantity:
    if (storage := book.follow(source.storage)) is None:
        return source.yearly
    designed = as_analyzed(latest(book, source), yearly_volume(book, storage), stored_unit(book, source))
    if more_than(source.yearly, designed.round(0)).value:
        return reconciled(book, source.yearly, designed.round(0), "the storage design", stands_in=True)
    return source.yearly.otherwise(designed.round(0))


def _share_spread(book: Book, source: Source, yearly: Quantity) -> Quantity:
    """Worksheet 3's share of the waste that goes on land, weighed against the last year of the log."""
    stated, today = book.form(LandBase).spread, book.as_of.value or date.max
    if less_than(stated, WHOLE).value:
        logged = spread_between(book, source, today - timedelta(YEAR), today) * WHOLE / yearly
        if more_than(logged * WHOLE, stated * WET_YEAR).value:
            return reconciled(book, stated, least(logged, WHOLE).round(0), f"the log of {book.name(source)}")
    return stated.otherwise(WHOLE)


class Supply(NamedTuple):
    amount: Quantity
    nitrogen_per_unit: Quantity
    nitrogen: Quantity
    phosphate: Quantity


@derived
def supply_of(book: Book, source: Source) -> Supply:
    """Nitrogen is counted as if injected, with the credits that earlier years leave, which needs the most land."""
    manure, law, name = latest(book, source), Agronomy.of(book), book.name(source)
    amount = yearly_entry(book, source) if source.yearly.value is None else source.yearly
    if source.yearly.value is not None and (storage := book.follow(source.storage)):
        amount = greatest(amount, as_analyzed(manure, yearly_volume(book, storage), stored_unit(book, source)))
    amount = (amount * _share_spread(book, source, amount) / WHOLE).named(
        f"Spread in a year, {name}", manure.unit.value.plural if manure.unit.value else "", 0
    )
    later = law.manure_credits.number("second") + law.manure_credits.number("third")
    share = law.availability.chosen(manure.availability, "at_once") + later
    per_unit = manure.pounds(manure.nitrogen, constant(1), manure.unit) * share / WHOLE
    return Supply(
        amount,
        per_unit,
        (amount * per_unit).named(f"Available N, {name}", "lb", 0),
        manure.pounds(manure.phosphate, amount, manure.unit).named(f"P₂O₅, {name}", "lb", 0),
    )


@derived
def supplied(book: Book, nutrient: str) -> Quantity:
    sources = current_sources(book)
    pounds = total(getattr(supply_of(book, source), nutrient) for source in sources).given(has_rows(Source, sources))
    return pounds.named(f"{'Available N' if nutrient == 'nitrogen' else 'P₂O₅'} in a year's manure", "lb", 0)


class Capacity(NamedTuple):
    open: Verdict
    """Whether it may take any manure."""
    nitrogen: Quantity
    phosphate: Quantity


def _is_open(tract: Tract, year: int, high: Fact, banned: Fact) -> Verdict:
    def where(condition: Fact, *checks: Callable[[Tract], Verdict]) -> list[Verdict]:
        return [] if condition.value is False else [when(condition, check(tract)) for check in checks]

    field = tract.field
    return worst(
        require(YES),
        require(field.is_held(tract.book.as_of).said(false="It has no current agreement.")),
        *where(tract.on_bedrock, bedrock.deep_enough, bedrock.above_water, bedrock.clear_on_bedrock),
        *where(tract.cafo, cafo.enough_soil, cafo.clear_at_cafo),
        nrcs590_2015.clear_of_conduits(tract),
        require(nrcs590_2015.clear_of_public_wells(tract)),
        nrcs590.holds_its_soil(tract),
        *where(tract.plan.strategy.is_(Strategy.INDEX), lambda _: phosphorus.rotation_index_verdict(tract, year)),
        *where(tract.cafo & high, lambda _: phosphorus.cafo_index_verdict(tract, year)),
        *where(tract.cafo & banned, lambda _: require(approved(tract.book, field.high_p_approval))),
    )


def _yearly(tract: Tract, period: Period, share: Quantity) -> Quantity:
    return phosphorus.share_of_removal(tract, period, share) / len(period.years)


@derived
def _largest(book: Book) -> Source | None:
    return max(current_sources(book), key=lambda source: supply_of(book, source).nitrogen.value or 0, default=None)


def _on_thin_soil(tract: Tract) -> list[Quantity]:
    """NR 151.075's yearly volumes, as the nitrogen that the largest source would bring."""
    if (source := _largest(tract.book)) is None or not tract.is_banded.value:
        return []
    manure = latest(tract.book, source)
    if manure.liquid.value and tract.band == "shallow":
        most = as_analyzed(manure, bedrock.table_1(tract), Choice(Unit.GALLONS))
    elif manure.liquid.value is False and tract.band != "deep":
        most = as_analyzed(manure, tract.nr151.bands.number(tract.band, "tons"), Choice(Unit.TONS))
    else:
        return []
    return [most * supply_of(tract.book, source).nitrogen_per_unit]


@derived
def capacity_of(book: Book, field: CropField) -> Capacity:
    tract, name = tract_of(book, field), book.name(field)
    year, soil_p, levels = tract.this_year, tract.soil_test(book.as_of.value).phosphorus, tract.nr243.phosphorus.number
    high, rotation = at_least(soil_p, levels("high")), tract.rotation(year)
    verdict = _is_open(tract, year, high, at_least(soil_p, levels("banned")))
    if verdict.status in (Status.NOT_MET, Status.NEEDS_APPROVAL):
        return Capacity(verdict, *(constant(0).named(f"{each}, {name}", "lb", 0) for each in ("N", "P₂O₅")))
    need = total(map(tract.allowance, rotation.years)) / len(rotation.years) if rotation.known.value else Quantity(None)
    nitrogen = least(need.given(rotation.known), *_on_thin_soil(tract)).given(verdict.test, *verdict.conditions)
    with_it = nitrogen * supplied(book, "phosphate") / supplied(book, "nitrogen").given(soil_p)
    by_test = tract.plan.strategy.is_(Strategy.SOIL_TEST) & at_least(
        soil_p, tract.edition_2015.phosphorus.number("balance")
    )
    by_permit = tract.cafo & high
    tested = permitted = with_it
    if by_test.value:
        tested = least(with_it, _yearly(tract, rotation, phosphorus.rotation_share(tract, soil_p)))
    if by_permit.value:
        permitted = _yearly(tract, tract.cafo_period(year), levels("share"))
    phosphate = least(pick(by_test, tested, with_it), pick(by_permit, permitted, with_it))
    acres = acres_held(book, field)
    return Capacity(
        verdict, (nitrogen * acres).named(f"N, {name}", "lb", 0), (phosphate * acres).named(f"P₂O₅, {name}", "lb", 0)
    )


def capacities(book: Book, nutrient: str) -> Sequence[Quantity]:
    return [getattr(each, nutrient) for each in book.memo.paced(partial(capacity_of, book), book.rows(CropField))]
