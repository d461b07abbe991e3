"""Capacity under ATCP 51.18(5), from a structure's dimensions or its typed figures, for worksheets 2, 3 and 4."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.logic import YES, Fact, answered, any_of, at_least, claimed, holds, more_than, pick
from core.values.quantities import Quantity, constant, greatest, total
from core.values.units import DAYS_PER_YEAR, INCHES_PER_FOOT
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.structures import WASTE_KINDS, Structure
from worksheets.storage.calc.as_built import TypedSize, has_survey, size_as_designed, typed_size
from worksheets.storage.calc.climate import storm_depth
from worksheets.storage.calc.manure import in_unit
from worksheets.storage.calc.routing import own_streams, volume_in, yearly_volume
from worksheets.storage.calc.shapes import FLOOR, Basin
from worksheets.storage.calc.structures import (
    basin_as_designed,
    basin_of,
    directly_upstream,
    is_possible,
    is_roofed,
    measure_of,
    shape_of,
    unit_of,
)
from worksheets.storage.calc.water import drains_into, storm_volume
from worksheets.storage.law import StorageLaw
from worksheets.storage.records.structures import Storage

_DEEPEST = Quantity(Decimal(60), unit="ft")
"""No rule sets it. It is beyond any open pond, tank or stack, so only a wrong capacity or top area exceeds it."""


class Rating(NamedTuple):
    """A storage's capacity, and the reserve that ATCP 51.18(5)(b) keeps empty in it."""

    top_area: Quantity
    one_foot: Quantity
    storm: Quantity
    kept_empty: Quantity
    """The reserve in ft³. Those below are in the storage's own unit."""
    capacity: Quantity
    reserve: Quantity
    usable: Quantity


@derived
def storm_runoff(book: Book, structure: Structure) -> Quantity:
    """The storm runoff that enters a storage. A typed volume stays in force until the areas listed give more."""
    typed, drains = book.slot(Storage, structure).storm_runoff, drains_into(book, structure)
    if not (drains or shape_of(book, structure)):
        return typed
    listed = total(storm_volume(book, each) for each in drains)
    runoff = listed if typed.is_blank else greatest(listed, typed)
    return runoff.named(f"Storm runoff into {book.name(structure)}", "ft³", 0)


@derived
def is_open(book: Book, structure: Structure) -> Fact:
    storage, drains = book.slot(Storage, structure), drains_into(book, structure)
    if drains or storage.is_open.is_true:
        return holds(True, drains[0].storage, otherwise="") if drains else storage.is_open
    if not shape_of(book, structure):
        return runoff if (runoff := more_than(storage.storm_runoff, 0)).is_true else storage.is_open
    return any_of(~is_roofed(book, structure), more_than(storm_runoff(book, structure), 0))


def rating_with(book: Book, structure: Structure, size: Basin | TypedSize) -> Rating:
    """The capacity and reserve of a storage with this basin, or with these typed figures."""
    name, unit = book.name(structure), unit_of(book, structure)
    if isinstance(size, Basin):
        top = size.area(size.depth).named("Top area", "ft²", 0)
        capacity = in_unit(book, structure, size.gross - size.solids).named(f"Total capacity, {name}", unit, 0)
    else:
        top, capacity = size.top_area, size.capacity
    one_foot = top * StorageLaw.of(book).reserve_depth
    one_foot = one_foot.named(f"One foot over the top area, {name}", "ft³", 0).by("ATCP 51.18(5)(b)1.")
    storm = storm_runoff(book, structure)
    if not (isinstance(size, Basin) and is_roofed(book, structure).is_true):
        storm = top * storm_depth(book) / INCHES_PER_FOOT + storm
    storm = storm.named(f"Storm volume, {name}", "ft³", 0).by("ATCP 51.18(5)(b)2.")
    opened, greater = is_open(book, structure), greatest(one_foot, storm)
    reserve = (
        pick(opened, in_unit(book, structure, greater), constant(0))
        .named(f"Reserve, {name}", unit, 0)
        .by("ATCP 51.18(5)(b)")
    )
    usable = (capacity - reserve).given(measure_of(book, structure)).named(f"Usable capacity, {name}", unit, 0)
    kept_empty = pick(opened, greater, constant(0)).named("Kept empty under ATCP 51", "ft³", 0).by("ATCP 51.18(5)(b)")
    return Rating(top, one_foot, storm, kept_empty, capacity, reserve, usable.by("ATCP 51.18(5)(a)").settled())


@derived
def rating(book: Book, structure: Structure) -> Rating:
    return rating_with(
        book, structure, basin_of(book, structure) or typed_size(book, structure, unit_of(book, structure))
    )


@derived
def rating_as_designed(book: Book, structure: Structure) -> Rating:
    """The design's own rating, which governs nothing once the storage is surveyed."""
    if shape_of(book, structure):
        return rating_with(book, structure, basin_as_designed(book, structure, {})[0])
    return rating_with(book, structure, size_as_designed(book, structure, unit_of(book, structure)))


def usable_capacity(book: Book, structure: Structure) -> Quantity:
    return rating(book, structure).usable


def top_is_credible(book: Book, structure: Structure) -> Fact:
    """Whether a typed top area is large enough for the surface and capacity. Too small a one shrinks the reserve."""
    if shape_of(book, structure):
        return is_possible(book, structure)
    _, top, surface = typed_size(book, structure, unit_of(book, structure))
    credible = more_than(top, 0) & (YES if surface.is_blank else at_least(top, surface))
    wide = credible.failing_with("The top area is less than the surface when full.")
    if not (wide.is_true and is_open(book, structure).is_true):
        return wide
    deep = claimed(more_than(rating(book, structure).capacity, in_unit(book, structure, top * _DEEPEST)))
    words = f"That capacity under that top area would be more than {_DEEPEST} deep."
    return holds(False, deep, otherwise=words) if deep.is_true else wide


def reserve_is_credible(book: Book, structure: Structure) -> Fact:
    opened = is_open(book, structure)
    return top_is_credible(book, structure) if opened.is_true or shape_of(book, structure) else answered(opened)


@derived
def area_of(book: Book, structure: Structure) -> Quantity:
    """The area that worksheet 2 counts. Designed storage gives its surface when full to its freeboard."""
    if structure.kind.value not in WASTE_KINDS:
        return structure.area
    if (basin := basin_of(book, structure)) is None:
        return typed_size(book, structure, "").surface if has_survey(book, structure) else structure.area
    full = greatest(basin.depth - StorageLaw.of(book).reserve_depth, FLOOR)
    return basin.area(full).ceiling().named(f"Surface when full, {book.name(structure)}", "ft²").by("Worksheet 2")


@derived
def duration(book: Book, structure: Structure) -> Quantity:
    days = usable_capacity(book, structure) * DAYS_PER_YEAR / yearly_volume(book, structure)
    days = days.settled().floor().given(WasteLaw.of(book).worksheet_lines)
    return days.named(f"Duration, {book.name(structure)}", "days").by("Worksheet 3, part A")


def volume_to_hold(
    book: Book, structure: Structure, days: Quantity, room: Callable[[Book, Structure], Quantity] = usable_capacity
) -> Quantity:
    """The waste that reaches a storage in these days: its own sources, and what has no room upstream.

    Spare room upstream cannot take waste that enters downstream, so capacities in series are not simply added.
    """
    yearly = total(volume_in(book, stream, structure) for stream in own_streams(book, structure))
    own = yearly.named(f"Entering {book.name(structure)} yearly", unit_of(book, structure), 0) * days / DAYS_PER_YEAR
    passed_on = (
        greatest(volume_to_hold(book, feeder, days, room) - room(book, feeder), constant(0))
        for feeder in directly_upstream(book, structure)
    )
    return (
        total([own, *passed_on]).settled().named(f"Volume to hold, {book.name(structure)}", unit_of(book, structure), 0)
    )


def capacity_needed(book: Book, structure: Structure) -> Quantity:
    need = volume_to_hold(book, structure, book.slot(Storage, structure).days_needed)
    return need.given(yearly_volume(book, structure)).named("Need", need.unit, 0)
