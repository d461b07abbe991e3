"""The levels of NR 151.05 and NR 243 beside ATCP 51's reserve, and the days that a series of storages holds."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived, has_rows
from core.values.logic import Fact, pick
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import Rating, is_open, rating
from worksheets.storage.calc.manure import in_unit
from worksheets.storage.calc.routing import own_streams, streams_through, volume_in
from worksheets.storage.calc.shapes import FLOOR, Basin
from worksheets.storage.calc.streams import Stream
from worksheets.storage.calc.structures import basin_of, directly_upstream, series, unit_of
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.sources import WasteSource
from worksheets.storage.records.structures import Design


class Levels(NamedTuple):
    """What each requirement keeps empty below the rim, in ft³."""

    margin: Quantity
    additive: Quantity
    lawful: Quantity
    """The most that any rule which applies keeps empty."""
    operating: Quantity
    """The same, or more where the marker is set lower."""


def must_add_storm(book: Book, structure: Structure) -> Fact:
    altered = book.slot(Design, structure).altered
    recent = ~structure.built.before(since := ContainmentLaw.of(book).storm_capacity_from)
    if altered.value:
        recent |= ~altered.before(since)
    return structure.is_new_or_altered | recent | is_cafo(book)


def _margins(book: Book, structure: Structure, basin: Basin | None, rated: Rating) -> tuple[Quantity, Quantity]:
    """The margin of safety, alone and with the storm."""
    safety = ContainmentLaw.of(book).margin_of_safety
    if basin:
        level = greatest(basin.depth - safety, FLOOR).named("Margin of safety level", "ft")
        margin = basin.gross - basin.volume(level, "the margin of safety")
    else:
        # With no slopes to go by, the whole top area errs on the safe side.
        margin = rated.top_area * safety
    margin = margin.named("Margin of safety", "ft³", 0).by("NR 151.05(2)(a)")
    additive = margin + pick(is_open(book, structure), rated.storm, constant(0, "ft³"))
    return margin, additive.named("Margin of safety plus storm", "ft³", 0).by("NR 151.05(2)(am), NR 243.03")


def stack_levels(book: Book, structure: Structure, basin: Basin | None, rated: Rating) -> Levels:
    margin, additive = _margins(book, structure, basin, rated)
    # Storage of unknown age is taken to be recent.
    required = margin if must_add_storm(book, structure).is_false else additive
    lawful = greatest(rated.kept_empty, required).named("Kept empty", "ft³", 0)
    return Levels(margin, additive, lawful, lawful)


@derived
def levels(book: Book, structure: Structure) -> Levels:
    basin, marker = basin_of(book, structure), book.slot(Design, structure).marker
    found = stack_levels(book, structure, basin, rating(book, structure))
    if basin is None or marker.is_blank:
        return found
    above = basin.gross - basin.volume(least(marker, basin.depth).named("Marker", "ft"), "the marker")
    return found._replace(operating=greatest(found.lawful, above).named("Kept empty above the marker", "ft³", 0))


class Reserve(NamedTuple):
    """What one requirement keeps empty, in ft³."""

    rule: str
    kept_empty: Quantity


def reserves(book: Book, structure: Structure) -> list[Reserve]:
    rated, found = rating(book, structure), levels(book, structure)
    rows = [Reserve("NR 151.05(2)(a): margin of safety", found.margin)]
    if not is_open(book, structure).is_false:
        added = "NR 151.05(2)(am), NR 243: margin plus storm"
        rows = [
            Reserve("ATCP 51.18(5)(b)1.: one foot over the top area", rated.one_foot),
            Reserve("ATCP 51.18(5)(b)2.: the storm", rated.storm),
            *rows,
            Reserve(f"{added} (not required)" if must_add_storm(book, structure).is_false else added, found.additive),
        ]
    return rows


def room_under(book: Book, structure: Structure, rated: Rating, kept_empty: Quantity, label: str) -> Quantity:
    room = rated.capacity - in_unit(book, structure, kept_empty)
    return room.named(f"{label}, {book.name(structure)}", unit_of(book, structure), 0).settled()


@derived
def operating_volume(book: Book, structure: Structure) -> Quantity:
    return room_under(book, structure, rating(book, structure), levels(book, structure).operating, "Operating volume")


@derived
def additive_volume(book: Book, structure: Structure) -> Quantity:
    rated = rating(book, structure)
    _, kept_empty = _margins(book, structure, basin_of(book, structure), rated)
    return room_under(book, structure, rated, kept_empty, "Usable under NR 151 and NR 243")


def level_under(basin: Basin, kept_empty: Quantity, label: str) -> Quantity:
    return basin.level_for(basin.gross - kept_empty).named(label, "ft", 2).by("Solved by bisection, rounded down")


@derived
def maximum_operating_level(book: Book, structure: Structure) -> Quantity:
    basin = basin_of(book, structure)
    assert basin
    return level_under(basin, levels(book, structure).lawful, "Maximum operating level")


class Load(NamedTuple):
    room: Quantity
    inflow: Quantity


def load_of(book: Book, structure: Structure, last: Structure, room: Quantity, streams: Sequence[Stream]) -> Load:
    inflow = total(volume_in(book, stream, last) for stream in streams)
    return Load(room, inflow.named(f"Entering {book.name(structure)} yearly", unit_of(book, last), 0))


def loads(book: Book, last: Structure) -> dict[Structure, Load]:
    return {
        each: load_of(book, each, last, operating_volume(book, each), own_streams(book, each))
        for each in series(book, last)
    }


def _years(group: Sequence[Load]) -> Decimal:
    room, inflow = (sum(figure.value or 0 for figure in figures) for figures in zip(*group, strict=True))
    return Decimal(room) / inflow if inflow else Decimal("Infinity").copy_sign(Decimal(room))


def _filling_together(book: Book, structure: Structure, load: Mapping[Structure, Load]) -> list[list[Load]]:
    """First the storages that are all full when this one is, and then the groups upstream that still have room."""
    group = [load[structure]]
    upstream = sorted(
        (each for feeder in directly_upstream(book, structure) for each in _filling_together(book, feeder, load)),
        key=_years,
    )
    while upstream and _years(upstream[0]) < _years(group):
        group += upstream.pop(0)
    return [group, *upstream]


def days_held(book: Book, last: Structure, load: Mapping[Structure, Load]) -> Quantity:
    """The days until the last storage is full. One upstream adds its room and waste only if it fills before then."""
    rooms, inflows = zip(*_filling_together(book, last, load)[0], strict=True)
    days = (total(rooms) * DAYS_PER_YEAR / total(inflows)).settled().floor()
    days = days.given(has_rows(WasteSource, streams_through(book, last)))
    known = days.given(*(figure for each in load.values() for figure in each))
    return known.named(f"Days of storage, {series_name(book, last)}", "days").by("Room ÷ yearly inflow")


def series_name(book: Book, last: Structure) -> str:
    return " + ".join(map(book.name, series(book, last)))


@derived
def days_of_storage(book: Book, last: Structure) -> Quantity:
    return days_held(book, last, loads(book, last))
