"""The original ground around a storage: level or a sloping plane, in heights above the floor."""

from typing import NamedTuple

from core.model.book import Book, derived
from core.values.quantities import Quantity, constant, greatest
from core.values.units import WHOLE
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.elevations import floor_as_designed, floor_elevation
from worksheets.storage.calc.shapes import FLOOR, Basin, Circle, Rectangle, root
from worksheets.storage.calc.structures import basin_as_designed, basin_of
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades

_LEVEL = constant(0, "%")


class Ground(NamedTuple):
    middle: Quantity
    """Its height over the middle of the floor."""
    along: Quantity
    across: Quantity
    """In percent, rising toward the opposite end and the opposite side."""

    @property
    def is_level(self) -> bool:
        return self.along.is_zero and self.across.is_zero

    @property
    def assumption(self) -> str:
        if self.is_level:
            return "The ground is taken as level."
        along, across = (
            f"falls {each}".replace("-", "") if (each.value or 0) < 0 else f"rises {each}" for each in self[1:]
        )
        return f"The ground is taken as a plane that {along} along the length and {across} across it."

    def at(self, along: Quantity, across: Quantity) -> Quantity:
        if self.is_level:
            return self.middle.given(self.along, self.across)
        return self.middle + (self.along * along + self.across * across) / WHOLE


def top_of(basin: Basin) -> Quantity:
    """The height of the top of what is built: the rim, or a pad's floor."""
    return FLOOR if basin.is_stack else basin.depth


@derived
def ground_of(book: Book, structure: Structure) -> Ground:
    """With neither slope entered it is level. With only one, the other is blank."""
    grades, basin = book.slot(Grades, structure), basin_of(book, structure)
    middle = grades.ground - floor_elevation(book, structure)
    if basin and middle.is_blank and not (height := book.slot(Earthwork, structure).height).is_blank:
        middle = top_of(basin_as_designed(book, structure, {})[0]) - height
        # The height is the design's, and the ground stays where it was if the floor is built higher or lower.
        if (raised := floor_elevation(book, structure) - floor_as_designed(book, structure)).value:
            middle -= raised
    slopes = (_LEVEL, _LEVEL) if grades.along.is_blank and grades.across.is_blank else (grades.along, grades.across)
    return Ground(middle.named("Ground above the floor", "ft", 2), *slopes)


def ground_level(book: Book, structure: Structure, along: Quantity = FLOOR, across: Quantity = FLOOR) -> Quantity:
    """The ground's height above the floor, at so many feet from the middle of the floor."""
    return ground_of(book, structure).at(along, across)


def highest_ground_at_rim(book: Book, structure: Structure) -> Quantity | None:
    """Its height above the floor, outside any embankment's top. None where no outline says how far a slope rises."""
    basin, ground = basin_of(book, structure), ground_of(book, structure)
    if basin is None:
        return None
    outline, beyond = basin.outline, book.slot(Earthwork, structure).top_width.otherwise(FLOOR)
    if ground.is_level:
        return ground.at(FLOOR, FLOOR)
    if isinstance(outline, Circle):
        steepest = root(ground.along * ground.along + ground.across * ground.across)
        return ground.middle + steepest * (outline.edges(basin.depth)[0] + beyond) / WHOLE
    if not isinstance(outline, Rectangle):
        return None
    ends, sides = (
        (FLOOR - near - beyond, far + beyond)
        for near, far in (outline.turned.edges(basin.depth), outline.edges(basin.depth))
    )
    return greatest(*(ground.at(along, across) for along in ends for across in sides))
