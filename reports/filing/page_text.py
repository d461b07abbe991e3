"""The text of a PDF's pages as rows of cells, found from where it stands and with no knowledge of the layout."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pypdfium2 import raw

from core.files.pdfium import open_pdf

_LINE_SPACING, _WORD_SPACING, _ALIGNMENT = 1.5, 0.45, 0.4
"""The largest step between a cell's lines, gap between its words and offset between its edges, in type sizes."""


@dataclass
class Cell:
    """A run of text, which may be wrapped over several lines. Positions are in points from the lower left."""

    text: str
    left: float
    right: float
    first_baseline: float
    last_baseline: float
    size: float

    def is_continued_by(self, line: "Cell") -> bool:
        step = self.last_baseline - line.first_baseline
        if abs(self.size - line.size) > _ALIGNMENT:
            return False
        if abs(step) < 1:
            return -1 < line.left - self.right < _WORD_SPACING * self.size
        left, right = line.left - self.left, line.right - self.right
        aligned = min(abs(left), abs(right), abs(left + right) / 2) < _ALIGNMENT * self.size
        return aligned and 0 < step < _LINE_SPACING * self.size

    def shares_column_with(self, other: "Cell") -> bool:
        return self.left < other.right and other.left < self.right


Row = list[Cell]


def _lines(page: Any) -> Iterator[Cell]:
    """The upright text of a page, in the order in which it is drawn."""
    text_page, buffer, size = page.get_textpage(), (ctypes.c_ushort * 1024)(), ctypes.c_float()
    for each in page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT], max_depth=1):
        length = raw.FPDFTextObj_GetText(each, text_page, buffer, ctypes.sizeof(buffer))
        text = bytes(buffer)[: max(length - 2, 0)].decode("utf-16-le", "replace").strip()
        matrix = each.get_matrix()
        if text and not matrix.b and length <= ctypes.sizeof(buffer):
            raw.FPDFTextObj_GetFontSize(each, size)
            left, _, right, _ = each.get_bounds()
            yield Cell(text, left, right, matrix.f, matrix.f, size.value * matrix.d)


def _cells(page: Any) -> list[Cell]:
    cells: list[Cell] = []
    for line in _lines(page):
        if cells and (cell := cells[-1]).is_continued_by(line):
            cell.text, cell.last_baseline = f"{cell.text} {line.text}", line.last_baseline
            cell.left, cell.right = min(cell.left, line.left), max(cell.right, line.right)
        else:
            cells.append(line)
    return cells


def _rows(cells: list[Cell]) -> list[Row]:
    rows: list[Row] = []
    bottom = 0.0
    for cell in sorted(cells, key=lambda cell: -cell.first_baseline):
        if rows and cell.first_baseline > bottom - cell.size / 2:
            rows[-1].append(cell)
            bottom = min(bottom, cell.last_baseline)
        else:
            rows.append([cell])
            bottom = cell.last_baseline
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def read_pages(pdf: bytes, name: str) -> list[list[Row]]:
    """Each page's rows, from the top down."""
    with open_pdf(pdf, name) as document:
        return [_rows(_cells(page)) for page in document]
