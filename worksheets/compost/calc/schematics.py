"""Drawings from the typed sizes alone: a schematic of the site, and a section through each kind of pile."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from core.layout.charts import Chart, Line, Point, Shape, Text
from core.layout.drafting import arrow, dimension, fitted, outlined, rectangle
from core.values.quantities import Quantity
from worksheets.shared.site.windrows import Shape as PileShape
from worksheets.shared.site.windrows import Stage

MOST_IN_A_STAGE, MOST_SECTIONS = 5, 12
_CELL, _SECTION, _ACROSS, _CURVE = 76, 104, 3, 24


class SizedPile(NamedTuple):
    """A row of piles whose stage, shape and sizes are all entered."""

    name: str
    stage: Stage
    shape: PileShape
    count_words: str
    length: Quantity
    """A cone's is its diameter."""
    width: Quantity
    height: Quantity
    top: Quantity


def _feet(size: Quantity) -> float:
    return float(size.value or 0)


@dataclass(frozen=True)
class Schematic(Chart):
    """The stages in the order of the process. It shows sizes and flow, and no positions."""

    piles: Sequence[SizedPile]
    pad: str
    """What is known of the pad, or nothing."""
    basin: Sequence[str]
    """The lines that describe the basin or tank, if the site has one."""
    is_drained: bool

    def _stages(self) -> dict[Stage, list[SizedPile]]:
        grouped = {stage: [each for each in self.piles if each.stage is stage] for stage in Stage}
        return {stage: piles[:MOST_IN_A_STAGE] for stage, piles in grouped.items() if piles}

    @property
    def _depth(self) -> int:
        return 22 + _CELL * max(map(len, self._stages().values()))

    @property
    def height(self) -> int:
        return self._depth + 62 + 78 * bool(self.basin)

    def shapes(self, width: float) -> Iterator[Shape]:
        stages, top, gap = self._stages(), 30, 20
        across = (width - gap) / len(stages) - gap
        lefts = [gap + index * (across + gap) for index in range(len(stages))]
        yield Line(rectangle(0, 0, width, self.height - 2), "text", 0.8)
        for left, (stage, piles) in zip(lefts, stages.items(), strict=True):
            yield from outlined(rectangle(left, top, across, self._depth), "notice", "muted", 0.5)
            yield Text(left + across / 2, top + 10, stage.label.upper(), "text", "center")
            for index, pile in enumerate(piles):
                yield from _in_plan(pile, left, top + 22 + index * _CELL, across)
        for before, after in pairwise(lefts):
            yield from arrow([(before + across, top + 52), (after, top + 52)], "accent", 2)
        first, last, bottom = lefts[0] + 12, lefts[-1] + across - 12, top + self._depth
        yield from arrow([(first, 8), (first, top)], "accent", 2)
        yield Text(first + 8, 16, "Material in", "text")
        yield from arrow([(last, top), (last, 8)], "accent", 2)
        yield Text(last - 8, 16, "Compost out", "text", "right")
        yield Text(gap, bottom + 16, fitted(self.pad, width / 2 - gap - 8), "text")
        if self.basin:
            yield from self._basin(width / 2, bottom)

    def _basin(self, middle: float, top: float) -> Iterator[Shape]:
        if self.is_drained:
            yield from arrow([(middle, top + 4), (middle, top + 44)], "advice", 2)
            yield Text(middle + 8, top + 24, "Runoff from raw and composting material", "text")
        yield from outlined(rectangle(middle - 90, top + 44, 180, 50), "water", "advice")
        for index, line in enumerate(self.basin):
            yield Text(middle, top + 75 - 6 * len(self.basin) + 12 * index, line, "text", "center")


def _in_plan(pile: SizedPile, left: float, top: float, room: float) -> Iterator[Shape]:
    length, width = _feet(pile.length), _feet(pile.width)
    scale = min((room - 46) / length, 30 / width)
    across, down = max(length * scale, 4), max(width * scale, 4)
    x, y = left + (room - across - 28) / 2, top + 16 + (30 - down) / 2
    if pile.shape is PileShape.CONE:
        turns = (2 * math.pi * step / _CURVE for step in range(_CURVE))
        corners = [(x + across * (1 + math.cos(each)) / 2, y + down * (1 + math.sin(each)) / 2) for each in turns]
    else:
        corners = rectangle(x, y, across, down)
        yield from dimension((x + across, y), (x + across, y + down), str(pile.width))
    yield from outlined(corners, "wanted")
    yield from dimension((x, y), (x + across, y), str(pile.length))
    yield Text(left + room / 2, top + 55, fitted(pile.name, room - 4), "text", "center")
    yield Text(left + room / 2, top + 66, f"{pile.count_words}, {pile.height} high", align="center")


@dataclass(frozen=True)
class Sections(Chart):
    """A section through each kind of pile at its largest, all to one scale."""

    piles: Sequence[SizedPile]

    @property
    def height(self) -> int:
        return _SECTION * math.ceil(len(self.piles) / _ACROSS) + 8

    def shapes(self, width: float) -> Iterator[Shape]:
        room = width / _ACROSS
        scale = min(min((room - 66) / _feet(each.width), 44 / _feet(each.height)) for each in self.piles)
        yield Line(rectangle(0, 0, width, self.height - 2), "text", 0.8)
        for index, pile in enumerate(self.piles):
            middle, ground = room * (index % _ACROSS + 0.5), _SECTION * (index // _ACROSS) + 62
            half, high = _feet(pile.width) * scale / 2, _feet(pile.height) * scale
            yield from outlined([(middle + x * half, ground - y * high) for x, y in _profile(pile)], "wanted")
            yield from dimension((middle + half, ground), (middle - half, ground), str(pile.width))
            yield from dimension((middle + half, ground - high), (middle + half, ground), str(pile.height))
            if pile.shape is PileShape.TRAPEZOID:
                crest = _feet(pile.top) * scale / 2
                yield from dimension((middle - crest, ground - high), (middle + crest, ground - high), str(pile.top), 4)
            yield Text(middle, ground + 25, fitted(pile.name, room - 8), "text", "center")
            extent = "conical" if pile.shape is PileShape.CONE else f"{pile.length} long"
            yield Text(middle, ground + 36, f"{pile.stage.label}: {pile.count_words}, {extent}", align="center")


def _profile(pile: SizedPile) -> list[Point]:
    """The outline of a section that is two units wide and one high."""
    steps = [2 * step / _CURVE - 1 for step in range(_CURVE + 1)]
    match pile.shape:
        case PileShape.HALF_ROUND:
            return [(x, math.sqrt(1 - x * x)) for x in steps]
        case PileShape.PARABOLA:
            return [(x, 1 - x * x) for x in steps]
        case PileShape.TRAPEZOID:
            crest = _feet(pile.top) / _feet(pile.width)
        case PileShape.BLOCK:
            crest = 1
        case _:
            crest = 0
    return [(-1, 0), (-crest, 1), (crest, 1), (1, 0)]
