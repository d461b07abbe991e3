"""TODO The daily log, and the business, vehicles and outlets that it names."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from core.model.book import Book, Extent, derived, folded
from core.model.conflicts import reconciled
from core.model.fields import (
    TextField,
)
from core.values.choices import Choice
from core.values.logic import Fact, equal
from core.values.quantities import Quantity, total
from core.values.traced import Traced
from core.values.units import WHOLE
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import Load, Unloading, Waste


def is_background(book: Book, row: Unloading) -> bool:
    """A report on one vehicle keeps other loads only for their part in its totals, and without their vehicle."""
    return book.extent is not Extent.WHOLE and Load.vehicle.name not in row.values


@derived
def names_logged(book: Book) -> list[str]:
    return list(dict.fromkeys(name for row in book.rows(Load) if isinstance(name := Load.vehicle.raw(row), str)))


def loads_of(book: Book, vehicle: Vehicle) -> list[Load]:
    names = (name for name in names_logged(book) if vehicle in book.called(Vehicle, name))
    return [row for name in names for row in book.where(Load, Load.vehicle, name)]


@derived
def _known_at(book: Book, location: str, entry: TextField) -> list[Load]:
    return [row for row in book.where(Load, Load.location, location, only=entry) if entry.of(row).is_answer]


def remembered(book: Book, row: Load, entry: TextField) -> Traced[str]:
    """What was last entered for the same service location stands in."""
    typed = entry.of(row)
    if typed.value or not row.location.value:
        return typed
    known = _known_at(book, row.location.value, entry)
    nearest = next((each for each in reversed(known) if each.id < row.id), known[0] if known else None)
    return typed.otherwise(entry.of(nearest)) if nearest else typed


_SYSTEMS = {
    Waste.GREASE: ("interceptor", "grease trap"),
    Waste.SEPTIC: ("septic",),
    Waste.RESTROOM: ("portable",),
    Waste.HOLDING: ("holding",),
}


def waste_of(book: Book, row: Load) -> Choice[Waste]:
    """The waste type, against the system that the description names."""
    description = remembered(book, row, Load.description)
    text = folded(description.text)
    named = [waste for waste, words in _SYSTEMS.items() if any(each in text for each in words)]
    if not named or row.waste.value in (*named, Waste.FLUSH):
        return row.waste
    return reconciled(book, row.waste, Choice(named[0], parts=(description,)), "the load's description")


@derived
def _adds_up(book: Book, vehicle: str, *days: date) -> Fact:
    rows = (each for day in days for each in book.where(Load, Load.serviced, day) if each.unloaded.value is not None)
    split = [each for each in rows if folded(each.vehicle.text) == vehicle]
    went = total(each.unloaded for each in split).named("Disposed of from split loads", "gal", 0)
    return equal(went, total(each.gallons for each in split).named("Collected", "gal", 0))


def split_adds_up(book: Book, row: Load, day: date) -> Fact:
    """Whether its vehicle's split loads of this day, or else of its month, were disposed of in full."""
    vehicle, days = folded(row.vehicle.text), book.days(Load, Load.serviced)
    month = (each for each in days if each and (each.year, each.month) == (day.year, day.month))
    return _adds_up(book, vehicle, day) | _adds_up(book, vehicle, *month)


def volume_of(book: Book, row: Load) -> Quantity:
    """The gallons disposed of, against those collected while the rest of them is nowhere in the log."""
    if row.unloaded.value is None or (day := row.serviced.value) is None:
        return row.volume
    if row.unloaded.value < (row.gallons.value or 0) and split_adds_up(book, row, day).value is False:
        return reconciled(book, row.unloaded, row.gallons, "the gallons collected")
    return row.unloaded


def _holds_grease(row: Load) -> bool:
    return row.waste.value is Waste.GREASE or bool(row.grease.value)


def _unloaded_with(book: Book, row: Load) -> list[Load]:
    """The rows of its mixed load, itself among them: those that went on the same field at the same moment."""
    that_day = book.where(Load, Load.disposed, row.disposed.value)
    return [
        each
        for each in that_day
        if (each.site.value, each.disposed_at.value) == (row.site.value, row.disposed_at.value)
    ]


def grease_in(book: Book, row: Load) -> Quantity:
    """A blank is no grease, except in a mixed load of which another row has some."""
    if row.grease.value is not None or row.site.value is None:
        return row.grease_share
    return row.grease if any(map(_holds_grease, _unloaded_with(book, row))) else row.grease_share


def grease_by_rows(book: Book, row: Load) -> Quantity:
    rows = _unloaded_with(book, row)
    grease = total(each.volume for each in rows if each.waste.value is Waste.GREASE)
    share = grease * WHOLE / total(each.volume for each in rows)
    return share.given(*(each.waste for each in rows)).named("Grease in the rows unloaded together", "%")


@derived
def loads_with_no_destination(book: Book) -> Sequence[Load]:
    """A load that has been disposed of, but not at any place named, could have gone on any field."""
    return [row for row in book.where(Load, Load.site, None) if not Load.outlet.raw(row) and Load.disposed.raw(row)]


def may_count(row: Load, first: date, last: date) -> bool:
    """Whether it could be in a total of the loads from these days. No crop year reaches further back."""
    day = row.disposed.value
    return day is None or (first.year - 2 <= day.year and day <= last)


def in_order(rows: list[Load]) -> list[Load]:
    return sorted(rows, key=lambda row: (row.serviced.or_latest, str(row.serviced_at.value)))


def vehicle_of(book: Book, row: Load) -> Vehicle | None:
    return next(iter(book.called(Vehicle, row.vehicle.text)), None) if row.vehicle.value else None
