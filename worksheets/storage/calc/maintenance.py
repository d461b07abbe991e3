"""The levels that an operator works to, each as a depth below the rim, a height above the floor and an elevation."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.model.book import Book
from core.values.logic import at_least, less_than
from core.values.quantities import Quantity, constant, greatest, least
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import is_open, rating
from worksheets.storage.calc.elevations import elevation_of
from worksheets.storage.calc.levels import (
    days_held,
    level_under,
    levels,
    loads,
    maximum_operating_level,
    operating_volume,
    room_under,
)
from worksheets.storage.calc.shapes import Basin
from worksheets.storage.calc.sizing import days_required, end_of
from worksheets.storage.calc.structures import basin_of, series, storages, unit_of
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.maintenance import MaintenancePlan, StopLevel
from worksheets.storage.records.structures import Design, Measure


class Purpose(Enum):
    RIM = auto()
    MARGIN = auto()
    STOP = auto()
    ROOM = auto()
    SOLIDS = auto()


class Mark(NamedTuple):
    purpose: Purpose
    name: str
    below_rim: Quantity
    height: Quantity | None = None
    elevation: Quantity | None = None
    """It and the height are None for a storage with no dimensions."""


def is_started(book: Book) -> bool:
    return book.form(MaintenancePlan).started.is_true


def planned_storages(book: Book) -> Sequence[Structure]:
    return storages(book) if is_started(book) else []


def is_liquid(book: Book, structure: Structure) -> bool:
    return unit_of(book, structure) != Measure.TONS


def needs_stop_level(book: Book, structure: Structure) -> bool:
    return basin_of(book, structure) is None and is_liquid(book, structure)


def least_below_rim(book: Book, structure: Structure) -> Quantity:
    """The depth that a storage with no dimensions would keep empty if its sides were walls. Slopes need more."""
    margin = ContainmentLaw.of(book).margin_of_safety
    if (opened := is_open(book, structure)).is_false:
        return margin.given(opened)
    depth = greatest(levels(book, structure).lawful / rating(book, structure).top_area, margin)
    return depth.named("Least depth to keep empty", "ft", 2)


def volume_at_stop(book: Book, structure: Structure) -> Quantity:
    """The operating volume, or less where a typed stop level is lower. Its sides are then taken as walls."""
    room, rated = operating_volume(book, structure), rating(book, structure)
    kept_empty = rated.top_area * book.slot(StopLevel, structure).below_rim
    if not needs_stop_level(book, structure) or kept_empty.is_blank:
        return room
    lower = greatest(room_under(book, structure, rated, kept_empty, ""), constant(0))
    return least(room, lower).named(f"Held at the stop level, {book.name(structure)}", unit_of(book, structure), 0)


def days_to_stop(book: Book, last: Structure) -> Quantity:
    """How long a series takes to fill from empty to its stop levels."""
    to_stop = {each: load._replace(room=volume_at_stop(book, each)) for each, load in loads(book, last).items()}
    return days_held(book, last, to_stop)


def stop_height(book: Book, structure: Structure) -> Quantity:
    """The maximum operating level, or the marker where that is lower. A marker that is too high is never followed."""
    highest, marker = maximum_operating_level(book, structure), book.slot(Design, structure).marker
    return highest if marker.is_blank else least(highest, marker)


def _levels_with_room(book: Book, structure: Structure, basin: Basin) -> Iterator[tuple[str, Quantity]]:
    """The levels from which the days required still fit. A series has none, since its storages fill together."""
    if list(series(book, end_of(book, structure))) != [structure]:
        return
    periods = [days_required(book, structure)]
    if is_cafo(book).is_true:
        periods.append(ContainmentLaw.of(book).cafo_storage.number("liquid"))
    room, inflow = loads(book, structure)[structure]
    kept_empty = levels(book, structure).operating
    for _, days in sorted({each.value: each for each in periods if each.value}.items()):
        needed = inflow * days / DAYS_PER_YEAR
        if inflow.value and at_least(room, needed).is_true:
            filled = (basin.gross - basin.solids - kept_empty) * needed / room
            name = f"Room for {days}"
            yield name, level_under(basin, kept_empty + filled, name)


def marks(book: Book, structure: Structure) -> list[Mark]:
    """From the top down. A stack has only its greatest height, and one with no dimensions has none."""
    if (basin := basin_of(book, structure)) is None:
        typed = book.slot(StopLevel, structure).below_rim
        return [Mark(Purpose.STOP, "Stop filling", typed)] if is_liquid(book, structure) else []

    def mark(purpose: Purpose, name: str, level: Quantity) -> Mark:
        below = (basin.depth - level).named(f"{name}, below the rim", "ft", 2)
        height = level.named(f"{name}, above the floor", "ft", 2)
        return Mark(purpose, name, below, height, elevation_of(book, structure, level, f"{name}, elevation"))

    highest = stop_height(book, structure)
    stop = mark(Purpose.STOP, "Stop filling", highest)
    if not is_liquid(book, structure):
        return [stop]
    margin = basin.depth - ContainmentLaw.of(book).margin_of_safety
    found = [mark(Purpose.RIM, "Rim, at its lowest", basin.depth)]
    if less_than(highest, margin).is_true or is_cafo(book).is_true:
        found.append(mark(Purpose.MARGIN, "Margin of safety", margin))
    found += [stop, *(mark(Purpose.ROOM, *each) for each in _levels_with_room(book, structure, basin))]
    return [*found, mark(Purpose.SOLIDS, "Pumped down", basin.solids_depth)]
