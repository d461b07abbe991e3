"""The manure that each source makes in a year, and the nutrients in it."""

from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.logic import less_than, more_than
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.units import WHOLE
from worksheets.shared.land.applications import YEAR
from worksheets.shared.law import Agronomy
from worksheets.spreading.calc.hauling import spread_between
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.calc.siting_application import siting_application
from worksheets.spreading.records.manure import Source, Unit
from worksheets.storage.calc.routing import yearly_volume
from worksheets.storage.calc.structures import measure_of
from worksheets.storage.records.structures import Measure

WET_YEAR = Quantity(Decimal(125), unit="%")
"""The most that a source is taken to receive, as a share of its yearly estimate. No rule sets it."""


def current_sources(book: Book) -> list[Source]:
    return [source for source in book.rows(Source) if not source.retired.value]


def stored_unit(book: Book, source: Source) -> Choice[Unit]:
    if (storage := book.follow(source.storage)) is None:
        return latest(book, source).unit
    return measure_of(book, storage).mapped({Measure.TONS: Unit.TONS, Measure.GALLONS: Unit.GALLONS})


def yearly_entry(book: Book, source: Source) -> Quantity:
    """A source's yearly amount as typed, or else as its storage design gives it."""
    if (storage := book.follow(source.storage)) is None:
        return source.yearly
    designed = as_analyzed(latest(book, source), yearly_volume(book, storage), stored_unit(book, source))
    if more_than(source.yearly, designed.round(0)).value:
        return reconciled(book, source.yearly, designed.round(0), "the storage design", stands_in=True)
    return source.yearly.otherwise(designed.round(0))


def _share_spread(book: Book, source: Source, yearly: Quantity) -> Quantity:
    """Worksheet 3's share of the waste that goes on land, weighed against the last year of the log."""
    stated, today = siting_application(book).share_spread(), book.as_of.or_latest
    if less_than(stated, WHOLE).value:
        logged = spread_between(book, source, today - timedelta(YEAR), today) * WHOLE / yearly
        if more_than(logged * WHOLE, stated * WET_YEAR).value:
            return reconciled(book, stated, least(logged, WHOLE).round(0), f"the log of {book.name(source)}")
    return stated.otherwise(WHOLE)


class Supply(NamedTuple):
    """A source's manure that is spread in a year, with its nutrients in pounds."""

    amount: Quantity
    nitrogen_per_unit: Quantity
    nitrogen: Quantity
    phosphate: Quantity


@derived
def supply_of(book: Book, source: Source) -> Supply:
    """A source's yearly supply. Nitrogen is counted as if injected, with later years' credits, which needs the most
    land.
    """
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
    """The pounds of nitrogen or of phosphate in a year's manure from all sources."""
    sources = current_sources(book)
    pounds = total(getattr(supply_of(book, source), nutrient) for source in sources).given(has_rows(Source, sources))
    return pounds.named(f"{'Available N' if nutrient == 'nitrogen' else 'P₂O₅'} in a year's manure", "lb", 0)
