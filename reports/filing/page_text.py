"""The text of a PDF's pages as rows of cells, found from where it stands and with no knowledge of the layout."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pypdfium2 import PdfMatrix, raw

from core.files.confinement import confined
from core.files.pdfium import open_pdf
from reports.filing.appearance import annotations

_LINE_SPACING, _WORD_SPACING, _ALIGNMENT = 1.5, 0.45, 0.4
"""The largest step between a cell's lines, gap between its words and offset between its edges, in type sizes."""
_LARGEST_LABEL = 7.6
_FOOTER_LINES = 3
"""A page with no more text of its own than this is an attachment's."""
_PAGE_COUNT = re.compile(r"Page \d+ of\s+(\d{1,6})")


@dataclass
class Cell:
    """A run of text, which may be wrapped over several lines. Positions are in points from the lower left."""

    text: str
    left: float
    right: float
    first_baseline: float
    last_baseline: float
    size: float
    label: str = ""
    """The small words over it, where it is the value in a form's box."""

    def is_label_of(self, value: "Cell") -> bool:
        is_above = 0 < self.last_baseline - value.first_baseline < _LINE_SPACING * value.size
        return self.size <= _LARGEST_LABEL < value.size and is_above and abs(self.left - value.left) < self.size / 2

    def is_continued_by(self, line: "Cell", end: float) -> bool:
        """Whether a line belongs to this cell, whose last line stops at `end`."""
        step = self.last_baseline - line.first_baseline
        if abs(self.size - line.size) > _ALIGNMENT:
            return False
        if abs(step) < 1:
            return -1 < line.left - end < _WORD_SPACING * self.size
        left, right = line.left - self.left, line.right - self.right
        aligned = min(abs(left), abs(right), abs(left + right) / 2) < _ALIGNMENT * self.size
        return aligned and 0 < step < _LINE_SPACING * self.size

    def shares_column_with(self, other: "Cell") -> bool:
        return self.left < other.right and other.left < self.right

    def is_covered_by(self, line: "Cell") -> bool:
        shared = min(self.right, line.right) - max(self.left, line.left)
        narrower = min(self.right - self.left, line.right - line.left)
        return abs(self.first_baseline - line.first_baseline) < self.size / 2 and shared > narrower / 2


Row = list[Cell]


def _drawn_lines(page: Any, text_page: Any, depth: int) -> Iterator[Cell]:
    """The upright, visible text of a page and of the forms nested in it, in the order in which it is drawn."""
    buffer, size, placed = (ctypes.c_ushort * 1024)(), ctypes.c_float(), {0: PdfMatrix()}
    for each in page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM], max_depth=depth):
        matrix = each.get_matrix().multiply(placed[each.level])
        if each.type == raw.FPDF_PAGEOBJ_FORM:
            placed[each.level + 1] = matrix
            continue
        length = raw.FPDFTextObj_GetText(each, text_page, buffer, ctypes.sizeof(buffer))
        text = bytes(buffer)[: max(length - 2, 0)].decode("utf-16-le", "replace").strip()
        visible = raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        if text and visible and not matrix.b and length <= ctypes.sizeof(buffer):
            raw.FPDFTextObj_GetFontSize(each, size)
            left, _, right, _ = placed[each.level].on_rect(*each.get_bounds())
            yield Cell(text, left, right, matrix.f, matrix.f, size.value * matrix.d)


def visible_lines(page: Any, text_page: Any) -> list[Cell]:
    """The lines that a reader sees. Text that an editor has set over a line takes that line's place."""
    lines = list[Cell]()
    by_baseline: defaultdict[int, list[Cell]] = defaultdict(list)
    for line in _drawn_lines(page, text_page, depth=4):
        level = round(line.first_baseline)
        near = (each for step in range(-5, 6) for each in by_baseline.get(level + step, ()))
        if covered := next((each for each in near if each.is_covered_by(line)), None):
            covered.text = line.text
        else:
            lines.append(line)
            by_baseline[level].append(line)
    for box in (each for each in annotations(page) if each.subtype == raw.FPDF_ANNOT_FREETEXT and each.comment):
        left, bottom, right, top = box.rectangle
        for line in lines:
            if left < (line.left + line.right) / 2 < right and bottom < line.first_baseline + line.size / 3 < top:
                line.text = box.comment.strip()
    return lines


def _cells(page: Any) -> list[Cell]:
    cells: list[Cell] = []
    end, text_page = 0.0, page.get_textpage()
    is_attachment = not any(islice(_drawn_lines(page, text_page, depth=1), _FOOTER_LINES, None))
    for line in [] if is_attachment else visible_lines(page, text_page):
        if cells and (cell := cells[-1]).is_continued_by(line, end):
            cell.text, cell.last_baseline = f"{cell.text} {line.text}", line.last_baseline
            cell.left, cell.right = min(cell.left, line.left), max(cell.right, line.right)
        else:
            if cells and cells[-1].is_label_of(line):
                line.label = cells.pop().text
            cells.append(line)
        end = line.right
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
    return confined(name, _read_pages, pdf, name)


def _read_pages(pdf: bytes, name: str) -> list[list[Row]]:
    with open_pdf(pdf, name) as document:
        return [_rows(_cells(page)) for page in document]


def read_lines(pdf: bytes, name: str) -> list[list[str]]:
    """Each page's lines, in the order in which they are drawn. A change of type within a line begins another."""
    return confined(name, _read_lines, pdf, name)


def _read_lines(pdf: bytes, name: str) -> list[list[str]]:
    with open_pdf(pdf, name) as document:
        return [[line.text for line in visible_lines(page, page.get_textpage())] for page in document]


def page_count_in(row: Row) -> int:
    """How many pages a footer says that there are, or 0 for any other row."""
    found = _PAGE_COUNT.search(" ".join(cell.text for cell in row[1:]))
    return int(found[1]) if found else 0
