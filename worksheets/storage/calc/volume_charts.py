"""The charts of what a storage holds: at each level, and in each month."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from core.layout.charts import Area, Box, Chart, Line, Point, Shape, Text
from core.layout.drafting import round_steps
from core.layout.lettering import values_of, width_of, within
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.storage.calc.balance import MonthBalance
from worksheets.storage.calc.section_drawing import Level, level_names, room_for_names
from worksheets.storage.records.climate import Month


def _ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    step = round_steps((high - low) / max(most, 1))
    places = max(0, -math.floor(math.log10(step)))
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(count * step, f"{count * step:,.{places}f}") for count in counts]


@dataclass(frozen=True)
class StageStorageCurve(Chart):
    curve: Sequence[Point]
    """Volumes, and their heights above the floor."""
    marks: Sequence[tuple[Level, float]]
    """From the floor up, each level and the volume below it."""
    unit: str
    floor: float | None
    """Its elevation."""
    is_drafted = True

    @property
    def height(self) -> int:
        return 150

    @property
    def values(self) -> Sequence[Traced[Any]]:
        return values_of(level.figure for level, _ in self.marks)

    def shapes(self, width: float) -> Iterator[Shape]:
        (most, depth), floor = self.curve[-1], self.floor or 0
        levels = [level for level, _ in reversed(self.marks)]
        stages = _ticks(floor, floor + depth, 7)
        left, right = 6 + max(width_of(words) for _, words in stages), width - room_for_names(levels)
        top, bottom = 20, self.height - 28

        def placed(volume: float, height: float) -> Point:
            return left + (right - left) * volume / most, bottom - (bottom - top) * height / depth

        yield Text(0, 6, "Height above the floor (ft)" if self.floor is None else "Elevation (ft)")
        yield Text((left + right) / 2, bottom + 21, f"Total below that level ({self.unit})", align="center")
        for stage, words in stages:
            y = placed(0, stage - floor)[1]
            yield from (Line([(left, y), (right, y)], "line", 0.4), Text(left - 4, y, words, align="right"))
        for volume, words in _ticks(0, most, (right - left) / (width_of(f"{most:,.0f}") + 10)):
            x = placed(volume, 0)[0]
            yield from (Line([(x, top), (x, bottom)], "line", 0.4), Text(x, bottom + 9, words, align="center"))
        yield Line([(left, top), (left, bottom), (right, bottom)], "muted", 0.6)
        yield Line([placed(*point) for point in self.curve], "accent", 1.5)
        for level, held in self.marks:
            x, y = placed(held, level.height)
            yield Line([(left, y), (right, y)], "muted", 0.5, dashed=True)
            yield Area([(x - 2.5, y), (x, y - 2.5), (x + 2.5, y), (x, y + 2.5)], "text")
        yield from level_names(levels, [placed(0, level.height)[1] for level in levels], right, 6, bottom - 2)


def _outlined(x: float, y: float, wide: float, high: float, color: str) -> Iterator[Shape]:
    """A box with an edge, by which a pale one shows in the dark theme and on a photocopy."""
    yield Box(x, y, wide, high, color)
    yield Line([(x, y), (x + wide, y), (x + wide, y + high), (x, y + high), (x, y)], "accent", 0.5)


@dataclass(frozen=True)
class BalanceChart(Chart):
    """Each month's fullest and what is left at its end, against the operating volume."""

    periods: Sequence[MonthBalance]
    room: Quantity
    passes_on: bool = False
    is_drafted = True

    @property
    def height(self) -> int:
        return 125

    @property
    def values(self) -> Sequence[Traced[Any]]:
        return [self.room]

    def shapes(self, width: float) -> Iterator[Shape]:
        room = max(self.room.value or Decimal(0), Decimal(0))
        highest = float(max(room, *(period.peak for period in self.periods), Decimal(1)))
        ticks = _ticks(0, highest, 6)
        axis = 6 + max(width_of(words) for _, words in ticks)
        top, bottom, step = 34, self.height - 18, (width - axis) / len(self.periods)
        beyond = ("edge", "Flows on") if self.passes_on else ("not_met", "Over the operating level")

        def y(volume: Decimal | float) -> float:
            return bottom - (bottom - top) * float(volume) / highest

        for volume, words in ticks:
            yield Line([(axis, y(volume)), (width, y(volume))], "line", 0.4)
            yield Text(axis - 4, y(volume), words, align="right")
        for index, period in enumerate(sorted(self.periods, key=lambda each: list(Month).index(each.month))):
            left, wide, held = axis + step * (index + 0.15), step * 0.7, min(period.peak, room)
            if period.peak > room:
                yield Box(left, y(period.peak), wide, y(held) - y(period.peak), beyond[0])
            if held > period.end:
                yield from _outlined(left, y(held), wide, y(period.end) - y(held), "selected")
            yield Box(left, y(period.end), wide, bottom - y(period.end), "accent")
            yield Text(left + wide / 2, bottom + 10, period.month.label[:3], align="center")
        yield Line([(axis, bottom), (width, bottom)], "muted", 0.6)
        yield Line([(axis, y(room)), (width, y(room))], "not_met", dashed=True)
        yield Text(0, 21, f"Stored ({self.room.unit})")
        yield Text(width, 21, within(f"Dashed: the operating volume, {self.room}", width - 70), "not_met", "right")
        keys = [("accent", "Left at the month's end"), ("selected", "Pumped out")]
        left = 0.0
        for color, words in keys + [beyond] * any(period.peak > room for period in self.periods):
            yield from (*_outlined(left, 3, 8, 8, color), Text(left + 11, 7, words))
            left += 22 + width_of(words)
