"""A Word table, from rows whose cells may each have their own widths."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from docx.oxml.ns import qn

from reports.pdf.style import WIDTH
from reports.word.markup import TWIPS_PER_POINT, Element, element, style_id
from reports.word.styles import shading

_FULL_WIDTH = round(WIDTH * TWIPS_PER_POINT)
_EDGE_STEP = 20
"""Edges are rounded to a point, so that those of different rows that nearly meet make no sliver of a column."""
_LONGEST_KEPT_WHOLE = 1000
"""Word cuts off a row that may not be split and is taller than a page, so one of more characters may be split."""


class GridCell(NamedTuple):
    paragraphs: Sequence[Element]
    width: float = 1
    """Relative to the other cells of its row."""
    shaded: bool = False
    centered: bool = False


class GridRow(NamedTuple):
    cells: Sequence[GridCell]
    leads: bool = False
    """Whether it stays on the page of the next row."""
    height: float = 0
    """The least, in points."""


def grid(rows: Sequence[GridRow], style: str, *, headed: bool = False) -> Element:
    """The first row of a `headed` table is repeated on each page."""
    edges = [_edges(row) for row in rows]
    columns = {edge: index for index, edge in enumerate(sorted({edge for each in edges for edge in each}))}
    table = element(
        "tbl",
        element(
            "tblPr",
            element("tblStyle", val=style_id(style)),
            element("tblW", w=_FULL_WIDTH, type="dxa"),
            element("tblLayout", type="fixed"),
            element("tblLook", val="0620" if headed else "0600", firstRow=int(headed), noHBand=1, noVBand=1),
        ),
        element("tblGrid", *(element("gridCol", w=right - left) for left, right in pairwise(columns))),
    )
    for index, (row, own) in enumerate(zip(rows, edges, strict=True)):
        cells = [
            _cell(cell, right - left, columns[right] - columns[left])
            for cell, (left, right) in zip(row.cells, pairwise(own), strict=True)
        ]
        table.append(_row(row, cells, is_heading=headed and index == 0))
    return table


def _edges(row: GridRow) -> list[int]:
    scale = _FULL_WIDTH / _EDGE_STEP / sum(cell.width for cell in row.cells)
    return [round(each * scale) * _EDGE_STEP for each in accumulate((cell.width for cell in row.cells), initial=0.0)]


def _cell(cell: GridCell, width: int, span: int) -> Element:
    properties = element(
        "tcPr",
        element("tcW", w=width, type="dxa"),
        element("gridSpan", val=span) if span > 1 else None,
        shading() if cell.shaded else None,
        element("vAlign", val="center") if cell.centered else None,
    )
    return element("tc", properties, *cell.paragraphs)


def _row(row: GridRow, cells: Sequence[Element], *, is_heading: bool) -> Element:
    if row.leads:
        for each in (paragraph for cell in row.cells for paragraph in cell.paragraphs):
            each.pPr.keepNext_val = True
    length = max(sum(len(words.text) for words in cell.iter(qn("w:t"))) for cell in cells)
    properties = element(
        "trPr",
        element("cantSplit") if length <= _LONGEST_KEPT_WHOLE else None,
        element("trHeight", val=round(row.height * TWIPS_PER_POINT)) if row.height else None,
        element("tblHeader") if is_heading else None,
    )
    return element("tr", properties, *cells)
