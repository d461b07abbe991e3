"""The geometry of storage structures, in feet. Every level is a height above the floor."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from core.values.logic import NO, YES, Fact, all_of, at_least, at_most, holds, less_than, more_than
from core.values.quantities import Quantity, constant, greatest, least, worked
from core.values.units import PI

FLOOR = constant(0, "ft")
_NO_SOLIDS = constant(0, "ft³")
_STEP = Decimal("0.01")
_SURVEY_SLACK = Quantity(Decimal("1.02"))
"""Areas and volumes from one survey are rounded apart, so they need not agree exactly."""


def prismoid(height: Quantity, bottom: Quantity, middle: Quantity, top: Quantity) -> Quantity:
    return height * (bottom + middle * 4 + top) / 6


class Outline:
    """The inside of a structure, before any ramp or sump."""

    @property
    def method(self) -> str:
        return "Prismoidal formula" if getattr(self, "sides", ()) else "Floor area × depth"

    def area(self, level: Quantity) -> Quantity:
        raise NotImplementedError

    def edges(self, level: Quantity) -> tuple[Quantity, Quantity]:
        """How far the two sides of a cross-section are from the middle of the floor."""
        raise NotImplementedError

    def is_possible(self, depth: Quantity) -> Fact:
        raise NotImplementedError

    def volume(self, level: Quantity, name: str) -> Quantity:
        floor = self.area(FLOOR).named("Floor area", "ft²", 0)
        middle = self.area(level / 2).named(f"Area halfway to {name}", "ft²", 0)
        return prismoid(level, floor, middle, self.area(level).named(f"Area at {name}", "ft²", 0))


def combined_slope(slopes: Sequence[Quantity]) -> Quantity:
    return (slopes[0] + slopes[1]).named(f"{slopes[0].label}s together", slopes[0].unit)


def _widened(size: Quantity, slopes: Sequence[Quantity], level: Quantity, inward: bool = False) -> Quantity:
    if not slopes or level is FLOOR:
        return size
    return size - combined_slope(slopes) * level if inward else size + combined_slope(slopes) * level


def _meets(*sizes: Quantity) -> Fact:
    apart = all_of(*(more_than(size, 0) for size in sizes))
    return apart.failing_with("It has no size, or its sloping sides meet within its depth.")


@dataclass(frozen=True)
class Rectangle(Outline):
    length: Quantity
    width: Quantity
    ends: Sequence[Quantity] = ()
    sides: Sequence[Quantity] = ()
    """Each of the two slopes, as run over rise. Walls have none."""
    inward: bool = False
    """A stack narrows as it rises."""

    def sizes(self, level: Quantity) -> tuple[Quantity, Quantity]:
        return (
            _widened(self.length, self.ends, level, self.inward),
            _widened(self.width, self.sides, level, self.inward),
        )

    def area(self, level: Quantity) -> Quantity:
        length, width = self.sizes(level)
        return length * width

    def volume(self, level: Quantity, name: str) -> Quantity:
        return super().volume(level, name) if self.sides else self.area(FLOOR) * level

    def edges(self, level: Quantity) -> tuple[Quantity, Quantity]:
        left, right = (
            self.width / 2 + slope * level * (-1 if self.inward else 1) for slope in self.sides or [FLOOR] * 2
        )
        return left, right

    @property
    def turned(self) -> "Rectangle":
        return Rectangle(self.width, self.length, self.sides, self.ends, self.inward)

    def is_possible(self, depth: Quantity) -> Fact:
        return _meets(*self.sizes(FLOOR), *self.sizes(depth))


@dataclass(frozen=True)
class Circle(Outline):
    diameter: Quantity
    sides: Sequence[Quantity] = ()

    def area(self, level: Quantity) -> Quantity:
        across = _widened(self.diameter, self.sides, level)
        return PI * across * across / 4

    def volume(self, level: Quantity, name: str) -> Quantity:
        return super().volume(level, name) if self.sides else self.area(FLOOR) * level

    def edges(self, level: Quantity) -> tuple[Quantity, Quantity]:
        radius = _widened(self.diameter, self.sides, level) / 2
        return radius, radius

    def is_possible(self, depth: Quantity) -> Fact:
        return _meets(self.diameter)


@dataclass(frozen=True)
class UnknownOutline(Outline):
    blank: Quantity

    def area(self, level: Quantity) -> Quantity:
        return self.blank

    def volume(self, level: Quantity, name: str) -> Quantity:
        return self.blank


def frustum(height: Quantity, bottom: Quantity, top: Quantity) -> Quantity:
    return height * (bottom + top + root(bottom * top)) / 3


def root(area: Quantity) -> Quantity:
    return worked("square root", lambda values: values[0].sqrt(), [area])


class Contour(NamedTuple):
    level: Quantity
    area: Quantity
    volume: Quantity


@dataclass(frozen=True)
class Survey(Outline):
    """Between two contours the area changes evenly, and the surveyed volume is shared out to match."""

    contours: Sequence[Contour]

    @property
    def method(self) -> str:
        return "Surveyed stage-storage table"

    def _between(self, level: Quantity) -> tuple[Contour, Contour, Quantity]:
        pairs = list(pairwise(self.contours))
        low, high = next((pair for pair in pairs if at_most(level, pair[1].level).is_true), pairs[-1])
        part = (level - low.level) / (high.level - low.level)
        return low, high, part.named(f"Share of the rise from {low.level} to {high.level}", places=4)

    def area(self, level: Quantity) -> Quantity:
        low, high, part = self._between(level)
        if part.value in (0, 1):
            return high.area if part.value else low.area
        return low.area + (high.area - low.area) * part

    def volume(self, level: Quantity, name: str) -> Quantity:
        low, high, part = self._between(level)
        if part.value in (0, 1):
            return high.volume if part.value else low.volume
        area = self.area(level).named(f"Area at {name}", "ft²", 0)
        return low.volume + (high.volume - low.volume) * part * (low.area + area) / (low.area + high.area)

    def edges(self, level: Quantity) -> tuple[Quantity, Quantity]:
        """A surveyed basin is drawn as a square of the same area."""
        half = root(self.area(level)) / 2
        return half, half

    def is_possible(self, depth: Quantity) -> Fact:
        return all_of(*(self._agrees(low, high) for low, high in pairwise(self.contours)))

    @staticmethod
    def _agrees(low: Contour, high: Contour) -> Fact:
        rise, gain = high.level - low.level, high.volume - low.volume
        fits = all_of(
            more_than(gain, 0),
            at_least(high.area, low.area),
            at_least(gain * _SURVEY_SLACK, least(low.area, high.area) * rise),
            at_most(gain, greatest(low.area, high.area) * rise * _SURVEY_SLACK),
        )
        words = f"The areas and volumes at {low.level} and {high.level} above the floor do not fit each other."
        return fits.failing_with(words)


@dataclass(frozen=True)
class Basin:
    outline: Outline
    depth: Quantity
    """To the lowest point of the rim."""
    solids_depth: Quantity = FLOOR
    ramps: Quantity | None = None
    """A wedge from floor to rim, so that most of it is lost near the floor."""
    sumps: Quantity | None = None

    @property
    def is_stack(self) -> bool:
        return isinstance(self.outline, Rectangle) and self.outline.inward

    @property
    def is_possible(self) -> Fact:
        ramps = YES
        if self.ramps is not None and self.ramps.value != 0:
            ramps = less_than(self.ramps * 2, self.outline.area(FLOOR) * self.depth)
        settled = NO if self.depth.value == 0 else less_than(self.solids_depth, self.depth)
        return all_of(
            self.outline.is_possible(self.depth),
            holds(settled.value, settled, self.depth, otherwise="It has no depth above its solids."),
            ramps.failing_with("Ramps of that volume would cover the whole floor."),
        )

    def area(self, level: Quantity) -> Quantity:
        """What is exposed when it is filled to this level. A stack exposes its whole pad."""
        return self.outline.area(FLOOR if self.is_stack else level).given(level)

    def volume(self, level: Quantity, name: str = "") -> Quantity:
        volume = self.outline.volume(level, name)
        if self.ramps is not None and self.ramps.value != 0:
            ramps = (
                self.ramps
                if level is self.depth
                else self.ramps * level * (self.depth * 2 - level) / self.depth / self.depth
            )
            volume -= ramps
        if self.sumps is not None and self.sumps.value:
            volume += self.sumps
        return volume.given(self.depth).named(f"Volume to {name}", "ft³", 0).by(self.outline.method)

    @property
    def gross(self) -> Quantity:
        return self.volume(self.depth, "the rim")

    @property
    def solids(self) -> Quantity:
        """The volume of the solids, with whatever lies below the floor."""
        return self.volume(self.solids_depth, "the top of the solids") if not self.is_stack else _NO_SOLIDS

    def level_for(self, volume: Quantity) -> Quantity:
        """The highest level, to a hundredth of a foot, at which it holds no more than this."""

        def search(values: list[Decimal]) -> Decimal:
            steps = range(1, int((self.depth.value or 0) / _STEP) + 1)
            return _STEP * bisect_left(
                steps, True, key=lambda n: (self.volume(Quantity(n * _STEP)).value or 0) > values[0]
            )

        return worked("level that holds", search, [volume.given(self.gross)])
