"""A storage's levels as elevations. The geometry works in heights above the floor, so it needs none of these."""

from typing import NamedTuple

from core.model.book import Book, derived
from core.model.stand_ins import same_fact
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import built_floor, has_survey
from worksheets.storage.calc.levels import maximum_operating_level
from worksheets.storage.calc.structures import (
    basin_as_designed,
    basin_of,
    build_basin,
    designed_stages,
    shape_of,
    stage_points,
)
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.structures import Design, Shape


def _depth_between_elevations(book: Book, design: Design) -> Quantity | None:
    if (structure := book.follow(design.structure)) is None:
        return None
    grades = book.slot(Grades, structure)
    return (Grades.rim.typed(grades) - Grades.floor.typed(grades)).named("Rim less floor", "ft")


DEPTH_FROM_ELEVATIONS = same_fact(Design.depth, _depth_between_elevations, "the rim and floor elevations")


def floor_as_designed(book: Book, structure: Structure) -> Quantity:
    grades, shape = book.slot(Grades, structure), shape_of(book, structure)
    if shape is Shape.SURVEYED and (points := designed_stages(book, structure)):
        return points[0].elevation.named(Grades.floor.label, "ft", 2)
    if shape is None or grades.rim.is_blank:
        return grades.floor
    return grades.floor.otherwise(grades.rim - basin_as_designed(book, structure, {})[0].depth)


@derived
def floor_elevation(book: Book, structure: Structure) -> Quantity:
    """The floor's elevation, as built once it is surveyed. It is blank in a design that has depths alone."""
    if not has_survey(book, structure):
        return floor_as_designed(book, structure)
    floor = built_floor(book, structure)
    if shape_of(book, structure) is Shape.SURVEYED:
        basin, points = build_basin(book, structure)[0], stage_points(book, structure)
        floor = points[0].elevation.given(basin.depth) if points else basin.depth
    return floor.named(Grades.floor.label, "ft", 2)


def elevation_of(book: Book, structure: Structure, level: Quantity, label: str) -> Quantity:
    """The elevation of a height above the floor."""
    return (floor_elevation(book, structure) + level).named(label, "ft", 2)


class KeyElevations(NamedTuple):
    floor: Quantity
    solids: Quantity
    maximum_operating_level: Quantity
    rim: Quantity


def key_elevations(book: Book, structure: Structure) -> KeyElevations | None:
    """The elevations of a storage that has dimensions and a floor elevation."""
    basin, floor = basin_of(book, structure), floor_elevation(book, structure)
    if basin is None or floor.is_blank:
        return None
    highest = maximum_operating_level(book, structure)
    return KeyElevations(
        floor,
        elevation_of(book, structure, basin.solids_depth, "Top of solids elevation"),
        elevation_of(book, structure, highest, "Maximum operating level elevation"),
        elevation_of(book, structure, basin.depth, Grades.rim.label),
    )
