"""Charts, each reduced to lines, boxes and words that the window and the PDF draw alike.

Coordinates are points from the top left. Colors are names that the window's theme and the PDF's style both have.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from core.files.attachments import Attachment
from core.values.dates import unbroken_runs
from core.values.quantities import Quantity
from core.values.traced import Traced

Point: TypeAlias = tuple[float, float]


class Line(NamedTuple):
    points: Sequence[Point]
    color: str
    weight: float = 1
    dashed: bool = False


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    color: str


class Area(NamedTuple):
    points: Sequence[Point]
    color: str


class Text(NamedTuple):
    x: float
    middle: float
    text: str
    color: str = "muted"
    align: Literal["left", "center", "right"] = "left"
    haloed: bool = False
    """It stands over other things."""


class Photo(NamedTuple):
    """An attached image."""

    attachment: Attachment
    corners: Sequence[Point]
    """Top left, top right and bottom left."""
    within: Box
    color: str = "line"


Shape: TypeAlias = Line | Box | Area | Text | Photo


@dataclass(frozen=True)
class Chart:
    name: str
    is_drafted: ClassVar[bool] = False
    """Its words are fitted between its lines, so the window cannot set them larger than the paper does."""

    @property
    def height(self) -> int:
        raise NotImplementedError

    @property
    def values(self) -> Sequence[Traced[Any]]:
        """The figures that it shows, which a filing counts as printed."""
        return ()

    def shapes(self, width: float) -> Iterator[Shape]:
        raise NotImplementedError


@dataclass(frozen=True)
class Bars(Chart):
    """Figures to compare at a glance."""

    bars: Sequence[tuple[str, Quantity]]

    @property
    def height(self) -> int:
        return 18 * len(self.bars) + 4

    def shapes(self, width: float) -> Iterator[Shape]:
        names, longest = width * 0.24, max((figure.value or 0 for _, figure in self.bars), default=0) or 1
        for index, (name, figure) in enumerate(self.bars):
            middle, length = 11 + 18 * index, (width - names - 70) * float((figure.value or 0) / longest)
            yield Text(0, middle, name if len(name) < 26 else f"{name[:24]}…")
            yield Box(names, middle - 5, length, 10, "accent")
            yield Text(names + length + 6, middle, figure.text)


@dataclass(frozen=True)
class Gauge(Chart):
    """A figure on a scale, with the range that is best and any legal minimum."""

    figure: Quantity
    scale: tuple[int, int]
    best: tuple[Quantity, Quantity]
    least: Quantity | None = None

    @property
    def height(self) -> int:
        return 48

    def shapes(self, width: float) -> Iterator[Shape]:
        left, (low, high) = width * 0.24, self.scale

        def x(value: Decimal | None) -> float:
            return left + (width - left - 16) * min(1, max(0, (float(value or 0) - low) / (high - low)))

        yield Text(0, 25, self.name, "text")
        yield Box(left, 20, width - left - 16, 10, "line")
        yield Box(x(self.best[0].value), 20, x(self.best[1].value) - x(self.best[0].value), 10, "accent")
        if self.least is not None:
            yield Box(left, 20, x(self.least.value) - left, 10, "not_met")
        for mark in dict.fromkeys((Decimal(low), self.best[0].value, self.best[1].value, Decimal(high))):
            yield Text(x(mark), 40, f"{mark}", align="center")
        if self.figure.value is not None:
            yield Box(x(self.figure.value) - 1.5, 16, 3, 18, "text")
            yield Text(x(self.figure.value), 7, str(self.figure), "text", "center")


@dataclass(frozen=True)
class DailyChart(Chart):
    """Each day's lowest and highest reading against a limit, with events marked and days with no reading shaded."""

    days: dict[date, tuple[Decimal, Decimal]]
    events: Sequence[date]
    limit: Quantity
    legend: str

    @property
    def height(self) -> int:
        return 170

    def shapes(self, width: float) -> Iterator[Shape]:
        first, last = min(self.days), max(self.days)
        readings = [float(each) for pair in self.days.values() for each in pair] + [float(self.limit.value or 0)]
        low, high = math.floor(min(readings) / 20 - 0.2) * 20, math.ceil(max(readings) / 20 + 0.2) * 20
        left, top, bottom, count = 34, 20, self.height - 20, (last - first).days + 1
        step = (width - left - 46) / count

        def x(day: date) -> float:
            return left + step * ((day - first).days + 0.5)

        def y(value: Decimal | float) -> float:
            return bottom - (bottom - top) * (float(value) - low) / (high - low)

        runs = unbroken_runs(sorted(self.days))
        for before, after in pairwise(runs):
            yield Box(x(before[-1]) + step / 2, top, step * ((after[0] - before[-1]).days - 1), bottom - top, "notice")
        for level in range(low, high + 1, 20 * math.ceil((high - low) / 140)):
            yield Line([(left, y(level)), (left + step * count, y(level))], "line", 0.5)
            yield Text(left - 5, y(level), str(level), align="right")
        for day in (first + timedelta(offset) for offset in range(0, count, math.ceil(count / 7))):
            yield Text(x(day), bottom + 10, f"{day:%b} {day.day}", align="center")
        for day in self.events:
            yield Line([(x(day), top), (x(day), bottom)], "muted", 0.8, dashed=True)
        edge = y(self.limit.value or 0)
        yield Line([(left, edge), (left + step * count, edge)], "not_met")
        yield Text(left + step * count + 4, edge, str(self.limit), "not_met")
        for run in runs:
            yield Line([(x(day), y(self.days[day][0])) for day in run], "accent", 1.5)
        for day, (lowest, highest) in self.days.items():
            yield Line([(x(day), y(lowest)), (x(day), y(highest))], "accent", 0.6)
            yield Box(x(day) - 1.5, y(lowest) - 1.5, 3, 3, "accent")
        yield Text(left, 8, self.legend)
