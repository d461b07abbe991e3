"""What the receipts and batches show to have been on site at one time."""

from collections import deque
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, Extent, derived
from core.model.records import Record
from core.values.dates import show_date
from core.values.logic import Fact, more_than
from core.values.quantities import Quantity, greatest, total
from core.values.units import POUNDS_PER_TON
from worksheets.compost.calc import materials
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.piles import Stock
from worksheets.shared.annual_reports import is_total

DENSEST = Quantity(Decimal(2700), unit="lb/cy")
"""About the bulk density of wet soil. No rule sets it: it gives the least volume that a weight could have."""
STAY_DAYS = 30
"""What arrives within so many days is taken to be on site together. No rule sets it."""
SHRINKAGE = 3
"""In that time, grinding and settling may fit so many cubic yards into one. No rule sets it."""


class Excess(NamedTuple):
    """A record which shows that, on its day, the site held more than it has room for."""

    day: date
    record: Record
    fact: Fact


def stands_for_many(book: Book, row: Record) -> bool:
    """Only a report's own excerpt has totals. In a workbook, every row is an entry, whatever its id."""
    return book.extent is not Extent.WHOLE and is_total(row)


def least_volume(row: Receipt | Batch | Outgoing, density: Quantity) -> Quantity:
    """The volume as measured or as converted, and never less than its weight must fill."""
    if row.tons.value is None:
        return row.yards
    if row.yards.value is not None:
        return greatest(row.yards, row.tons * POUNDS_PER_TON / DENSEST)
    return row.tons * POUNDS_PER_TON / (DENSEST if density.value is None else density)


def load_volume(book: Book, load: Receipt) -> Quantity:
    feedstock = book.follow(load.material)
    density = materials.density(book, feedstock) if feedstock else DENSEST
    return least_volume(load, density).named("Volume of the load", "cy", 0)


@derived
def _arrivals(book: Book, day: date) -> tuple[Receipt, Quantity] | None:
    """The day's largest load, and the volume of all its loads."""
    loads = (load for load in book.where(Receipt, Receipt.date, day) if not stands_for_many(book, load))
    known = {load: volume for load in loads if (volume := load_volume(book, load)).value}
    if not known:
        return None
    largest = max(known, key=lambda load: known[load].value or 0)
    return largest, total(known.values()).named(f"Received on {show_date(day)}", "cy", 0)


def _too_many_loads(book: Book, room: Quantity, first: date, last: date) -> Iterator[Excess]:
    recent: deque[tuple[date, Quantity]] = deque()
    for day in book.days(Receipt, Receipt.date):
        if day is None or not first <= day <= last or (arrived := _arrivals(book, day)) is None:
            continue
        largest, volume = arrived
        recent.append((day, volume))
        while (day - recent[0][0]).days >= STAY_DAYS:
            recent.popleft()
        shrunk = total(each for _, each in recent) / SHRINKAGE
        label = f"Received in the {STAY_DAYS} days to {show_date(day)}, at 1/{SHRINKAGE} of its volume"
        if (over := more_than(volume, room) | more_than(shrunk.named(label, "cy", 0), room)).value:
            yield Excess(day, largest, over)


def excesses(book: Book, room: Quantity, first: date = date.min, last: date = date.max) -> list[Excess]:
    """The days in this span on which loads, or one finished batch, took more than this room. The earliest is first."""
    found = list(_too_many_loads(book, room, first, last))
    for batch in book.rows(Batch):
        if (day := batch.finished.value) and first <= day <= last:
            made = least_volume(batch, book.form(Stock).density).named("Compost in the batch", "cy", 0)
            found += [Excess(day, batch, over)] if (over := more_than(made, room)).value else []
    return sorted(found, key=lambda each: each.day)
