"""Words on a drawing: what they say, which figures they show, and where they can stand clear of each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.layout.charts import Chart, Shape, Text
from core.layout.drafting import LINE_HEIGHT, fitted
from core.values.quantities import Quantity
from core.values.traced import Traced

_WIDE_LETTER, _LETTER, _NARROW_LETTER = 6.6, 4.7, 2.7
"""Generous, so that they hold in the window's type as well as the paper's."""


class Label(NamedTuple):
    text: str
    values: Sequence[Traced[Any]] = ()


def _labelled(span: str | Traced[Any] | Label) -> Label:
    if isinstance(span, Traced):
        return Label(str(span) if isinstance(span, Quantity) else span.text, [span])
    return Label(span) if isinstance(span, str) else span


def label(*spans: str | Traced[Any] | Label) -> Label:
    """Words and figures in a row, each figure with its unit."""
    parts = list(map(_labelled, spans))
    return Label("".join(part.text for part in parts), [value for part in parts for value in part.values])


def values_of(labels: Iterable[Label | None]) -> list[Traced[Any]]:
    return [value for each in labels if each for value in each.values]


def width_of(words: str) -> float:
    return sum(
        _NARROW_LETTER if each in " .,:;()-fijlrtI" else _WIDE_LETTER if each.isupper() or each in "mw…" else _LETTER
        for each in words
    )


def within(words: str, width: float) -> str:
    """The words on one line, cut short if that is the only way that they fit."""
    line = fitted(words, 2 * width)
    while width_of(line) > width and len(line) > 2:
        line = f"{line[:-2].rstrip()}…"
    return line


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Ascending places, moved as little as keeps them a gap apart and between two limits."""
    runs: list[list[float]] = []

    def start(run: Sequence[float]) -> float:
        length = gap * (len(run) - 1)
        return max(low, min(sum(run) / len(run) - length / 2, high - length))

    for place in wanted:
        runs.append([place])
        while len(runs) > 1 and start(runs[-2]) + gap * len(runs[-2]) > start(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return [start(run) + gap * index for run in runs for index in range(len(run))]


class Lettering:
    """The words that stand on a drawing so far."""

    def __init__(self, width: float, height: float, shapes: Iterable[Shape]) -> None:
        self._width, self._height = width, height
        self._taken = [self._extent(shape) for shape in shapes if isinstance(shape, Text)]

    @staticmethod
    def _extent(text: Text) -> tuple[float, float, float]:
        width = width_of(text.text)
        left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
        return left, left + width, text.middle

    def keep_clear(self, x: float, y: float, reach: float) -> None:
        self._taken.append((x - reach, x + reach, y))

    def first_clear(self, choices: Iterable[Text]) -> Text | None:
        """Take the first of these places that is on the drawing and touches no other words."""
        for choice in choices:
            left, right, y = extent = self._extent(choice)
            is_inside = left >= 0 and right <= self._width and LINE_HEIGHT / 2 <= y <= self._height - LINE_HEIGHT / 2
            if is_inside and not any(
                left < end + 2 and start < right + 2 and abs(y - middle) < LINE_HEIGHT - 1
                for start, end, middle in self._taken
            ):
                self._taken.append(extent)
                return choice
        return None


@dataclass(frozen=True)
class Notes(Chart):
    """A line for each note."""

    notes: Sequence[Label]
    is_drafted = True

    @property
    def height(self) -> int:
        return LINE_HEIGHT * len(self.notes) + 2

    @property
    def values(self) -> Sequence[Traced[Any]]:
        return values_of(self.notes)

    def shapes(self, width: float) -> Iterator[Shape]:
        for index, note in enumerate(self.notes):
            yield Text(0, LINE_HEIGHT * index + 6, within(note.text, width))
