"""What each source has to place in a crop year, and the windows in which it can still be hauled."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.quantities import Quantity
from core.values.traced import blank_places
from worksheets.shared.land.applications import YEAR
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.manure import latest
from worksheets.spreading.calc.season import manure_for
from worksheets.spreading.calc.supply import current_sources
from worksheets.spreading.calc.windows import windows_of
from worksheets.spreading.planning.storage import Store, store_of
from worksheets.spreading.records.manure import Source, Unit

_MOST_NAMED = 3


class Hauling(NamedTuple):
    """What is left of a spreading window. Its rates are counted in the hauler's steps."""

    name: str
    source: Source
    unit: Unit
    first: date
    last: date
    day: date
    """The day for which rows are planned, where the field allows it."""
    method: Method
    handling: tuple[tuple[str, object], ...]
    """The entries that the window gives each of its rows."""
    step: Decimal
    fewest: int
    most: int

    def rate(self, steps: int) -> str:
        return f"{(steps * self.step).normalize():,f} {self.unit.plural}/acre"


class Supply(NamedTuple):
    source: Source
    unit: Unit
    unplaced: float
    """Of a year's manure or, for a source that is no longer made, of what is on hand."""
    store: Store
    haulings: Sequence[Hauling]

    @property
    def wants_hauling(self) -> bool:
        return self.unplaced >= 1 or self.store.overflow() is not None

    @property
    def spare(self) -> float:
        """The most that could still be drawn in all its windows together."""
        store, spare = self.store, 0.0
        for day in sorted(each.day for each in self.haulings):
            spare += (more := store.spare(day))
            store = store._replace(draws={**store.draws, day: store.draws.get(day, 0) + more})
        return spare

    def amount(self, amount: float) -> Quantity:
        return Quantity(Decimal(round(amount))).named("Not placed", self.unit.plural, 0)


def _haulings(book: Book, source: Source, year: int) -> Iterator[Hauling]:
    for window in windows_of(book, source, year):
        first, last = max(window.first, book.as_of.or_latest), window.last
        fewest, most = max(ceil(window.lowest / window.step), 1), int(window.highest / window.step)
        if first <= last:
            middle, how = first + (last - first) // 2, (window.method, tuple(window.handling.items()))
            yield Hauling(window.name, source, window.unit, first, last, middle, *how, window.step, fewest, most)


def _in_time(haulings: Sequence[Hauling], full: date) -> Iterator[Hauling]:
    """A window in which the storage would fill is hauled before it does."""
    for each in haulings:
        yield each._replace(day=max(full - timedelta(1), each.first)) if each.first <= full <= each.day else each


def _supply(book: Book, source: Source, year: int) -> Supply | None:
    unit, unplaced = latest(book, source).unit.value, manure_for(book, source, year).unplaced.value
    if unit is None or unplaced is None:
        return None
    haulings = list(_haulings(book, source, year))
    ends = date(year, 12, 31)
    last = max((each.day for each in haulings), default=ends - timedelta(YEAR))
    until = min((each.first for each in windows_of(book, source, year + 1)), default=ends)
    store = store_of(book, source, last, max(until, last))
    if overflow := store.overflow():
        haulings = list(_in_time(haulings, overflow.day))
    *_, end = store.stages()
    return Supply(source, unit, end.left if source.retired.value else float(unplaced), store, haulings)


@derived
def supplies_of(book: Book, year: int) -> Sequence[Supply]:
    return [supply for source in book.rows(Source) if (supply := _supply(book, source, year))]


def lacking(book: Book, year: int) -> Iterator[tuple[Source, str]]:
    """Each source that has too little data to be planned, with what it lacks."""
    known = {supply.source for supply in supplies_of(book, year)}
    for source in (each for each in current_sources(book) if each not in known):
        blanks = blank_places([latest(book, source).unit, manure_for(book, source, year).unplaced])
        yield source, f"It cannot be planned. Needs: {'; '.join(map(book.describe, blanks[:_MOST_NAMED]))}."
