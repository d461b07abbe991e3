"""Setting a value in a box, whole or not at all."""

import re
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from reports.forms.maps import Kind, Spot
from reports.pdf import style

_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
_PADDING, _LEADING, _CAPITALS = 2, 1.12, 0.66
_REFERENCES = ("* See the continuation pages", "* See continuation", "* Continued", "*")


class Run(NamedTuple):
    """A line or a character, with the start of its baseline in points from the top left of the page."""

    text: str
    x: float
    y: float
    size: float


def set_in(spot: Spot, text: str) -> list[Run] | None:
    """The text as it is drawn in the box, or None if it does not fit."""
    box, text = spot.rect, style.printable(text.strip())
    if spot.kind is Kind.CHECK:
        return [_centered(text, *box.center, min(box.width, box.height, 11) * 1.1)] if len(text) == 1 else None
    if spot.comb and spot.max_length:
        return _combed(spot, spot.max_length, text)
    return None if spot.max_length and len(text) > spot.max_length else _wrapped(spot, text)


def reference_in(spot: Spot) -> list[Run]:
    """The longest note that fits in a box whose value is on the continuation pages."""
    fitting = (_wrapped(spot, each) for each in _REFERENCES if not spot.comb)
    return next(filter(None, fitting), [_centered("*", *spot.rect.center, _SIZES[0])])


def _centered(text: str, x: float, y: float, size: float) -> Run:
    return Run(text, x - stringWidth(text, style.REGULAR, size) / 2, y + size * _CAPITALS / 2, size)


def _combed(spot: Spot, cells: int, text: str) -> list[Run] | None:
    if len(text) > cells and re.fullmatch(r"[\d(][\d() -]+", text):
        # A form with a cell for each digit of a phone number prints the dashes itself.
        text = re.sub(r"\D", "", text)
    box = spot.rect
    size = min(_SIZES[0], box.height, box.width / cells * 1.3)
    if len(text) > cells or "\n" in text or size < _SIZES[-1]:
        return None
    return [
        _centered(each, box.left + (n + 0.5) * box.width / cells, box.center[1], size) for n, each in enumerate(text)
    ]


def _wrapped(spot: Spot, text: str) -> list[Run] | None:
    box, width = spot.rect, spot.rect.width - 2 * _PADDING
    if len(text) * _SIZES[-1] ** 2 > 8 * box.width * box.height:
        return None
    for size in _SIZES:
        lines = simpleSplit(text, style.REGULAR, size, width)
        height = size + (len(lines) - 1) * size * _LEADING
        if height <= box.height and all(stringWidth(line, style.REGULAR, size) <= width for line in lines):
            top = box.top + min((box.height - height) / 2, 8) + size * 0.8
            return [Run(line, box.left + _PADDING, top + n * size * _LEADING, size) for n, line in enumerate(lines)]
    return None
