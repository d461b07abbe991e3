"""Reading the daily log: a load's vehicle, waste type and gallons, and the rows that it was mixed or split with."""

from collections.abc import Sequence
from datetime import date

from core.model.book import Book, Extent, derived, folded
from core.model.conflicts import reconciled
from core.model.fields import TextField
from core.values.choices import Choice
from core.values.logic import Fact, equal
from core.values.quantities import Quantity, total
from core.values.traced import Traced
from core.values.units import WHOLE
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import Load, Unloading, Waste


def is_background(book: Book, load: Unloading) -> bool:
    """A report on one vehicle keeps other loads only for their part in its totals, and without their vehicle."""
    return book.extent is not Extent.WHOLE and Load.vehicle.name not in load.values


@derived
def names_logged(book: Book) -> list[str]:
    """The vehicle names that the log uses, as they are spelled there."""
    return list(dict.fromkeys(name for load in book.rows(Load) if isinstance(name := Load.vehicle.raw(load), str)))


def vehicle_of(book: Book, load: Load) -> Vehicle | None:
    return None if load.vehicle.is_blank else next(iter(book.called(Vehicle, load.vehicle.text)), None)


def loads_aboard_with(book: Book, load: Load, vehicle: Vehicle) -> list[Load]:
    """The rows that a vehicle unloaded at the same moment as this one, which is among them."""
    day, moment = load.disposed.value, load.disposed_at.value
    that_day = book.where(Load, Load.disposed, day) if day and moment else [load]
    return [each for each in that_day if Load.disposed_at.raw(each) == moment and vehicle_of(book, each) is vehicle]


def loads_of(book: Book, vehicle: Vehicle) -> list[Load]:
    names = (name for name in names_logged(book) if vehicle in book.called(Vehicle, name))
    return [load for name in names for load in book.where(Load, Load.vehicle, name)]


@derived
def _known_at(book: Book, location: str, entry: TextField) -> list[Load]:
    return [load for load in book.where(Load, Load.location, location, only=entry) if entry.of(load).is_answer]


def remembered(book: Book, load: Load, entry: TextField) -> Traced[str]:
    """A load's entry or, where that is blank, what was last entered for the same service location."""
    typed = entry.of(load)
    if not typed.is_blank or load.location.is_blank:
        return typed
    known = _known_at(book, load.location.text, entry)
    nearest = next((each for each in reversed(known) if each.id < load.id), known[0] if known else None)
    return typed.otherwise(entry.of(nearest)) if nearest else typed


_SYSTEMS = {
    Waste.GREASE: ("interceptor", "grease trap"),
    Waste.SEPTIC: ("septic",),
    Waste.RESTROOM: ("portable",),
    Waste.HOLDING: ("holding",),
}


def waste_of(book: Book, load: Load) -> Choice[Waste]:
    """The waste type, reconciled with the system that the description names."""
    description = remembered(book, load, Load.description)
    text = folded(description.text)
    named = [waste for waste, words in _SYSTEMS.items() if any(each in text for each in words)]
    if not named or load.waste.value in (*named, Waste.FLUSH):
        return load.waste
    return reconciled(book, load.waste, Choice(named[0], parts=(description,)), "the load's description")


@derived
def _adds_up(book: Book, vehicle: str, *days: date) -> Fact:
    loads = (each for day in days for each in book.where(Load, Load.serviced, day) if each.unloaded.value is not None)
    split = [each for each in loads if folded(each.vehicle.text) == vehicle]
    went = total(each.unloaded for each in split).named("Disposed of from split loads", "gal", 0)
    return equal(went, total(each.gallons for each in split).named("Collected", "gal", 0))


def split_adds_up(book: Book, load: Load) -> Fact:
    """Whether its vehicle's split loads of its service date, or else of that month, were disposed of in full."""
    vehicle, day, days = folded(load.vehicle.text), load.serviced.or_earliest, book.days(Load, Load.serviced)
    month = (each for each in days if each and (each.year, each.month) == (day.year, day.month))
    return _adds_up(book, vehicle, day) | _adds_up(book, vehicle, *month)


def volume_of(book: Book, load: Load) -> Quantity:
    """The gallons disposed of, reconciled with those collected while the rest of them is nowhere in the log."""
    if load.unloaded.value is None or load.serviced.is_blank:
        return load.volume
    if load.unloaded.value < (load.gallons.value or 0) and split_adds_up(book, load).is_false:
        return reconciled(book, load.unloaded, load.gallons, "the gallons collected")
    return load.unloaded


def logged_rate(load: Load) -> Quantity:
    """The rate as the log shows it, from the row's own gallons and acres."""
    return (load.volume / load.acres).named("Rate", "gal/acre", 0)


def _holds_grease(load: Load) -> bool:
    return load.waste.value is Waste.GREASE or bool(load.grease.value)


def _unloaded_with(book: Book, load: Load) -> list[Load]:
    """All the rows of a mixed load: those that went on the same field at the same moment as this one."""
    that_day = book.where(Load, Load.disposed, load.disposed.value)
    return [
        each
        for each in that_day
        if (each.site.value, each.disposed_at.value) == (load.site.value, load.disposed_at.value)
    ]


def grease_in(book: Book, load: Load) -> Quantity:
    """A load's share of grease. A blank is none, except in a mixed load of which another row has some."""
    if load.grease.value is not None or load.site.value is None:
        return load.grease_share
    return load.grease if any(map(_holds_grease, _unloaded_with(book, load))) else load.grease_share


def grease_by_rows(book: Book, load: Load) -> Quantity:
    """The share of grease that the gallons of a mixed load's rows work out to."""
    loads = _unloaded_with(book, load)
    grease = total(each.volume for each in loads if each.waste.value is Waste.GREASE)
    share = grease * WHOLE / total(each.volume for each in loads)
    return share.given(*(each.waste for each in loads)).named("Grease in the rows unloaded together", "%")


@derived
def loads_with_no_destination(book: Book) -> Sequence[Load]:
    """A load that has been disposed of, but not at any place named, could have gone on any field."""
    return [load for load in book.where(Load, Load.site, None) if not Load.outlet.raw(load) and Load.disposed.raw(load)]


def may_count(load: Load, first: date, last: date) -> bool:
    """Whether a load could be in a total of the loads from these days. No crop year reaches further back."""
    day = load.disposed.value
    return day is None or (first.year - 2 <= day.year and day <= last)


def in_order(loads: list[Load]) -> list[Load]:
    return sorted(loads, key=lambda load: (load.serviced.or_latest, str(load.serviced_at.value)))
