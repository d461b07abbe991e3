"""A storage's levels as elevations. The geometry works in heights above the floor, so it needs none of these."""

from typing import NamedTuple

from core.model.book import Book, derived
from core.model.stand_ins import same_fact
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.levels import maximum_operating_level
from worksheets.storage.calc.structures import basin_of, shape_of, stage_points
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.structures import Design, Shape


def _depth_between_elevations(book: Book, design: Design) -> Quantity | None:
    if (structure := book.follow(design.structure)) is None:
        return None
    grades = book.slot(Grades, structure)
    return (Grades.rim.typed(grades) - Grades.floor.typed(grades)).named("Rim less floor", "ft")


DEPTH_FROM_ELEVATIONS = same_fact(Design.depth, _depth_between_elevations, "the rim and floor elevations")


@derived
def floor_elevation(book: Book, structure: Structure) -> Quantity:
    """The floor's elevation, which is blank in a design that has depths alone."""
    grades, basin = book.slot(Grades, structure), basin_of(book, structure)
    if shape_of(book, structure) is Shape.SURVEYED and (points := stage_points(book, structure)):
        return points[0].elevation.named(Grades.floor.label, "ft", 2)
    if basin is None or grades.rim.is_blank:
        return grades.floor
    return grades.floor.otherwise(grades.rim - basin.depth)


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
