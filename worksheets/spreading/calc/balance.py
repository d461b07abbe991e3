"""Whether a source could have given all that was measured, spread and planned."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from core.model.book import Book, has_happened, has_rows
from core.rules.amounts import Amount, covered
from core.values.dates import show_date
from core.values.logic import Fact, all_of, answered, at_most
from core.values.quantities import Quantity, total
from core.values.units import DAYS_PER_YEAR, WHOLE
from worksheets.spreading.calc.hauling import amounts_spread, busiest_days, stocks_of, years_hauled
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.calc.supply import WET_YEAR, stored_unit, yearly_entry
from worksheets.spreading.records.applications import Planned
from worksheets.spreading.records.manure import Source, Stock
from worksheets.storage.calc.capacity import rating
from worksheets.storage.calc.structures import series

_HAD = "Held and received"
SHORT_RUN = timedelta(3)
"""No rule sets it. In this many days running, liquid storage is taken to be emptied once at most."""
LUMPED_HAULING = timedelta(31)
"""No rule sets it. One entry may stand for this many days of hauling from storage that keeps filling."""


def _in_unit(book: Book, source: Source, amount: Quantity, label: str) -> Quantity:
    unit = latest(book, source).unit.value
    return amount.named(label, unit.plural if unit else "", 0)


def room_for(book: Book, source: Source, *, to_the_rim: bool = True) -> Quantity | None:
    """What the source's storage holds, with any storage that empties into it, or None if it has none.

    That is to the rim, or else below the reserve that must be kept empty.
    """
    if (storage := book.follow(source.storage)) is None:
        return None
    ratings = (rating(book, each) for each in series(book, storage))
    held = total(each.capacity if to_the_rim else each.usable for each in ratings)
    held = as_analyzed(latest(book, source), held, stored_unit(book, source))
    return _in_unit(book, source, held, f"{'Total' if to_the_rim else 'Usable'} capacity, {book.name(storage)}")


def stock_fits(book: Book, source: Source, row: Stock) -> Fact:
    room, amount = room_for(book, source), row.amount
    measured = has_happened(book, row.date).said(lambda: "")
    if room is None:
        return measured & answered(amount)
    return measured & at_most(amount.measured_in(room.unit).labelled(f"On hand, {row.date.text}"), room)


def _received(book: Book, source: Source, first: date, last: date) -> Amount:
    yearly = yearly_entry(book, source) * WET_YEAR / WHOLE
    return Amount(_in_unit(book, source, yearly * (last - first).days / DAYS_PER_YEAR, "Received at most"), None, last)


def _most_held(book: Book, source: Source) -> Quantity:
    """The most that the source can hold. Where no storage is known, that is a year's manure."""
    room = room_for(book, source)
    return yearly_entry(book, source) if room is None or room.value is None else room


def _spread(book: Book, source: Source, first: date, last: date) -> list[Amount]:
    return [
        Amount(_in_unit(book, source, each, "Spread"), None, last) for each in amounts_spread(book, source, first, last)
    ]


def _logged(book: Book, source: Source) -> Iterator[Fact]:
    """Whether the log is covered between each two measurements, and in each year."""
    for (first, opening), (last, closing) in pairwise(stocks_of(book, source)):
        entries = [closing.amount, *[closing.transferred] * (closing.transferred.value is not None)]
        left = [Amount(_in_unit(book, source, each, each.label), None, last) for each in entries]
        had = [Amount(opening.amount), _received(book, source, first, last)]
        drawn = f"Spread, given away or still on hand, from {show_date(first)}"
        yield covered(book, [*_spread(book, source, first, last), *left], had, drawn, _HAD)
    for year in years_hauled(book, source):
        first, last = date(year, 1, 1) - timedelta(1), date(year, 12, 31)
        had = [Amount(_most_held(book, source)), _received(book, source, first, last)]
        yield covered(book, _spread(book, source, first, last), had, f"Spread in {year}", _HAD)


def _short_runs(book: Book, source: Source) -> Iterator[Fact]:
    """Any few days in which more liquid was spread than the storage holds. Solid manure may wait in a stack."""
    if not latest(book, source).liquid.value or (room := room_for(book, source)) is None:
        return
    for last in busiest_days(book, source, SHORT_RUN):
        had = [Amount(room), _received(book, source, last - LUMPED_HAULING, last)]
        spread = _spread(book, source, last - SHORT_RUN, last)
        if (fits := covered(book, spread, had, f"Spread in {SHORT_RUN.days} days", _HAD)).value is False:
            yield fits


def plans_from(book: Book, source: Source) -> Sequence[tuple[date, Planned]]:
    today = book.as_of.or_latest
    dated = ((row.date.value, row) for row in book.where(Planned, Planned.source, source.id))
    return sorted(((day, row) for day, row in dated if day and day >= today), key=lambda each: each[0])


def _sum(amounts: Sequence[Amount]) -> Quantity:
    return total(each.quantity for each in amounts)


def _ahead(book: Book, source: Source) -> Iterator[Fact]:
    """Whether each plan is covered, from the last measurement or else a full storage. Full storage gains no more."""
    today, plans, room = book.as_of.or_latest, plans_from(book, source), room_for(book, source)
    day, stock = next(reversed(stocks_of(book, source)), (today, None))
    held = stock.amount if stock else _most_held(book, source)
    if held.value is None and stock is None and source.retired.value:
        held = Quantity(None, parts=(has_rows(Stock, (), source=source.id),))
    draws, supplies = _spread(book, source, day, today), [Amount(held)]
    for until, row in [(today, None), *plans]:
        if not source.retired.value or (row is None and yearly_entry(book, source).value is not None):
            supplies.append(_received(book, source, day, until))
        if row is None:
            yield covered(book, draws, supplies, "Spread since the last measurement", _HAD)
        elif room is not None and at_most(room, _sum(supplies) - _sum(draws)).value:
            yield covered(book, draws, supplies, "Spread or planned", _HAD)
            draws, supplies = [], [Amount(room)]
        if row is not None:
            planned = as_analyzed(latest(book, source), row.total, row.unit)
            draws.append(Amount(_in_unit(book, source, planned, "Planned"), row, until))
        day = until
    yield covered(book, draws, supplies, "Spread or planned", _HAD)


def source_covers(book: Book, source: Source) -> Fact:
    """Whether the source covers all that is drawn on it. One that is no longer made may need its yearly amount."""
    forgotten = source.retired.value and yearly_entry(book, source).value is None
    if forgotten and not plans_from(book, source):
        return answered()
    facts = [*(() if forgotten else _logged(book, source)), *_ahead(book, source), *_short_runs(book, source)]
    return next((fact for fact in facts if fact.value is False), all_of(*facts).said(lambda: ""))
