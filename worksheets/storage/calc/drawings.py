"""The drawings of a structure's cross-section, and of its balance over a year."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from core.layout.charts import Area, Box, Chart, Line, Point, Shape, Text
from core.model.book import Book
from core.values.logic import at_most
from core.values.numbers import show_number
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import MonthBalance
from worksheets.storage.calc.levels import level_under, levels, maximum_operating_level
from worksheets.storage.calc.shapes import Basin, Rectangle, Survey
from worksheets.storage.records.climate import Month
from worksheets.storage.records.structures import Design

_WHOLE_HEIGHT, _DETAIL_HEIGHT, _LINE_HEIGHT = 34, 104, 12

_VIEW_HEIGHT = _WHOLE_HEIGHT + 46
_LABELS = 215
"""The width left for naming the levels."""


def _feet(value: float) -> str:
    return f"{show_number(Decimal(f'{value:.2f}'))} ft"


def _dimension(left: float, right: float, y: float, words: str, above: bool) -> Iterator[Shape]:
    yield Line([(left, y), (right, y)], "muted", 0.5)
    for x in (left, right):
        yield Line([(x, y - 3), (x, y + 3)], "muted", 0.5)
    yield Text((left + right) / 2, y - 8 if above else y + 8, words, "text", "center")


@dataclass(frozen=True)
class CrossSection(Chart):
    """Three views of a basin: across, lengthwise and one side enlarged. Each has one scale for both directions."""

    basin: Basin
    levels: Sequence[tuple[str, Quantity, str]]
    """From the floor up: each level's name and height, and the color of the band below it."""

    @property
    def height(self) -> int:
        return _VIEW_HEIGHT * (1 + isinstance(self.basin.outline, Rectangle)) + _DETAIL_HEIGHT + 50

    @property
    def _depth(self) -> float:
        return float(self.basin.depth.value or 1)

    def _edges(self, level: float) -> tuple[float, float]:
        left, right = self.basin.outline.edges(Quantity(Decimal(f"{level:.6f}")))
        return -float(left.value or 0), float(right.value or 0)

    def _profile(self, low: float, high: float) -> list[Point]:
        """The outline between two levels, down the left side and up the right, in feet."""
        outline = self.basin.outline
        bends = [float(each.level.value or 0) for each in outline.contours] if isinstance(outline, Survey) else []
        heights = [low, *(bend for bend in bends if low < bend < high), high]
        return [*((self._edges(h)[0], h) for h in reversed(heights)), *((self._edges(h)[1], h) for h in heights)]

    def _view(self, left: float, floor: float, scale: float, cut: float) -> Iterator[Shape]:
        """Everything to the left of `cut` feet from the middle, with the leftmost edge at `left`."""
        origin = min(x for x, _ in self._profile(0, self._depth))

        def placed(points: list[Point]) -> list[Point]:
            return [(left + (min(x, cut) - origin) * scale, floor - h * scale) for x, h in points]

        heights = [0.0, *(float(level.value or 0) for _, level, _ in self.levels)]
        for (low, high), (_, _, color) in zip(pairwise(heights), self.levels, strict=True):
            if color and high > low:
                yield Area(placed(self._profile(low, high)), color)
        outline = self._profile(0, self._depth)
        if outline[-1][0] > cut:
            outline = outline[: len(outline) // 2 + 1]
        yield Line(placed([*outline, outline[0]] if self.basin.is_stack and outline[-1][1] else outline), "text", 1.3)

    def shapes(self, width: float) -> Iterator[Shape]:
        yield from self._whole(width, 0, "Section")
        if isinstance(outline := self.basin.outline, Rectangle):
            lengthwise = replace(self, basin=replace(self.basin, outline=outline.turned))
            yield from lengthwise._whole(width, _VIEW_HEIGHT, "Lengthwise")
        top, bottom = self._edges(self._depth)[0], self._edges(0)[0]
        yield from self._detail(width, min(top, bottom), abs(top - bottom))

    def _whole(self, width: float, down: float, name: str) -> Iterator[Shape]:
        depth, top, bottom = self._depth, self._edges(self._depth), self._edges(0)
        west, east = min(top[0], bottom[0]), max(top[1], bottom[1])
        scale = min((width - 150) / (east - west), _WHOLE_HEIGHT / depth)
        floor, right = down + 24 + (_WHOLE_HEIGHT + depth * scale) / 2, 14 + (east - west) * scale
        yield from self._view(6, floor, scale, east)
        surveyed = isinstance(self.basin.outline, Survey)
        for (low, high), y, above in ((top, floor - depth * scale - 6, True), (bottom, floor + 6, False)):
            ends = (6 + (x - west) * scale for x in (low, high))
            yield from _dimension(next(ends), next(ends), y, _feet(high - low) + " (as a square)" * surveyed, above)
        middle, runs = floor - depth * scale / 2, [abs(up - low) / depth for up, low in zip(top, bottom, strict=True)]
        yield Text(right, middle - 6, f"{name}, {_feet(depth)} deep", "text")
        if any(runs) and not surveyed:
            yield Text(right, middle + 6, f"Slopes {' and '.join(_feet(run).replace(' ft', ':1') for run in runs)}")

    def _detail(self, width: float, west: float, run: float) -> Iterator[Shape]:
        depth, floor, room = self._depth, self.height - 14, width - _LABELS - 40
        scale = min(_DETAIL_HEIGHT / depth, room / (run + depth * 0.6))
        cut = min(west + room / scale, 0)
        right = 6 + (cut - west) * scale
        yield Text(6, floor - depth * scale - 12, "One side, enlarged. Levels are above the floor.")
        yield from self._view(6, floor, scale, cut)
        free: float = floor + _LINE_HEIGHT
        for name, level, _ in self.levels:
            y = floor - float(level.value or 0) * scale
            free = min(y, free - _LINE_HEIGHT)
            start = 6 + (self._edges(float(level.value or 0))[0] - west) * scale
            yield Line([(min(start, right), y), (right, y)], "muted", 0.6, dashed=True)
            yield Line([(right, y), (right + 6, y), (right + 26, free)], "muted", 0.5)
            yield Text(right + 30, free, f"{show_number(level.value or Decimal(0), 2)} ft  {name}", "text")


@dataclass(frozen=True)
class BalanceChart(Chart):
    """Each month's fullest and what is left at its end, against the operating volume."""

    periods: Sequence[MonthBalance]
    room: Quantity
    passes_on: bool = False

    @property
    def height(self) -> int:
        return 160

    def shapes(self, width: float) -> Iterator[Shape]:
        room = max(self.room.value or Decimal(0), Decimal(0))
        highest = max(room, *(period.peak for period in self.periods)) or Decimal(1)
        top, bottom, step = 34, self.height - 18, (width - 8) / len(self.periods)

        def y(volume: Decimal) -> float:
            return bottom - (bottom - top) * float(volume / highest)

        for index, period in enumerate(sorted(self.periods, key=lambda each: list(Month).index(each.month))):
            left, wide, held = 4 + step * (index + 0.15), step * 0.7, min(period.peak, room)
            yield Box(left, y(period.peak), wide, y(held) - y(period.peak), "line" if self.passes_on else "not_met")
            yield Box(left, y(held), wide, bottom - y(held), "selected")
            yield Box(left, y(period.end), wide, bottom - y(period.end), "accent")
            yield Text(left + wide / 2, bottom + 10, period.month.label[:3], align="center")
        yield Line([(4, bottom), (width - 4, bottom)], "muted", 0.5)
        yield Line([(4, y(room)), (width - 4, y(room))], "not_met", dashed=True)
        beyond = "Gray: flows on." if self.passes_on else "Red: over the operating level."
        yield Text(4, 7, f"Solid green: left at the month's end. Tinted: pumped out. {beyond}")
        yield Text(4, 21, f"Dashed: the operating level, {self.room}", "not_met")


def cross_section(book: Book, structure: Structure, basin: Basin) -> CrossSection | None:
    """The drawing of a storage with its levels, or None until its operating level is known."""
    highest, found = maximum_operating_level(book, structure), levels(book, structure)
    if highest.value is None:
        return None
    margin = level_under(basin, found.margin, "")
    bands = [("Top of the solids", basin.solids_depth, "muted")] if basin.solids_depth.value else []
    if not (marker := book.slot(Design, structure).marker).is_blank and at_most(marker, highest).is_true:
        bands.append(("Marked operating level", marker, "selected"))
    bands.append(("Maximum operating level", highest, "selected"))
    if margin.value != highest.value:
        stormy = found.lawful.value == found.additive.value
        bands.append(
            ("Margin of safety: top of the storm" if stormy else "Margin of safety", margin, "wanted" * stormy)
        )
    bands.append(("Top of the stack" if basin.is_stack else "Rim: top of the freeboard", basin.depth, ""))
    return CrossSection(
        f"Cross-section of {book.name(structure)}", basin, sorted(bands, key=lambda band: band[1].value or 0)
    )
