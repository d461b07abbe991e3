"""Drawing the parts that are laid out in cells: forms, tables, facts, key figures and calculations."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak, Flowable, Spacer

from core.layout.columns import shared_widths
from reports.documents.parts import Box, Calculation, Cell, Form, Marked, PageOf, Row, Table
from reports.documents.wording import NOT_KNOWN, Wording, longest_words
from reports.pdf import style
from reports.pdf.flowables import RULED, PageNumber, grid, listing
from reports.pdf.keeping import PAGE_HEIGHT, height_of
from reports.pdf.style import paragraph

_NUMBER_WIDTH, _WRITING_SPACE, _GUTTER = 26, 12, 8
CELL_MARGINS = 9
_WRITING_LINE = 18
"""The height inside a row of a boxed table that has at most its name, and is filled in by hand."""
_BAND = ("BACKGROUND", (0, 0), (-1, -1), style.TINT)
_BOXED = ("GRID", (0, 0), (-1, -1), 0.5, style.MUTED)


class TablePrinter:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def _cell(self, cell: Cell, look: ParagraphStyle, *, unit: bool = True) -> Any:
        if isinstance(cell, PageOf):
            return PageNumber(cell.anchor, cell.words)
        if isinstance(cell, Marked):
            look = style.variant(style.CELL_STRONG, status=cell.status)
        text = self._wording.text(cell, unit=unit)
        return text and paragraph(text, look)

    def form(self, form: Form) -> Iterator[Flowable]:
        """Each row is a table of its own, since its boxes have their own widths."""
        has_numbers = any(row.number for row in form.rows)
        drawn: list[tuple[bool, Flowable]] = []
        for row in form.rows:
            if row.title:
                number = row.number if has_numbers else None
                drawn.append((True, _form_row([paragraph(row.title, style.STRONG)], [1], number, _BAND)))
            if row.boxes:
                drawn.append((False, self._boxes(row, ("" if row.title else row.number) if has_numbers else None)))
        yield Spacer(0, 5)
        for index, (is_title, flowable) in enumerate(drawn):
            if is_title:
                with_first_row = height_of(each for _, each in drawn[index : index + 2])
                yield CondPageBreak(min(with_first_row + 1, PAGE_HEIGHT / 2))
            yield flowable
        yield Spacer(0, 5)

    def _boxes(self, row: Row, number: str | None) -> Flowable:
        cells = [
            [
                *([paragraph(box.caption, style.FORM_LABEL)] if box.caption else []),
                self._cell(box.value, style.BODY) or Spacer(0, _WRITING_SPACE),
            ]
            for box in row.boxes
        ]
        return _form_row(cells, [box.width for box in row.boxes], number)

    def facts(self, boxes: Sequence[Box]) -> list[Flowable]:
        rows = [[paragraph(box.caption, style.LABEL), self._cell(box.value, style.BODY)] for box in boxes]
        flush = ("LEFTPADDING", (0, 0), (0, -1), 0)
        return [Spacer(0, 3), grid(rows, [1, 1.7], flush), Spacer(0, 3)] if rows else []

    def key_figures(self, items: Sequence[Box | str]) -> list[Flowable]:
        row: list[Any] = []
        widths: list[float] = []
        commands: list[Any] = [
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("TOPPADDING", (0, 0), (-1, -1), 6),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 8),
        ]
        for item in items:
            if isinstance(item, str) or (widths and widths[-1] == 1):
                row.append(paragraph(item, style.BOX_VALUE) if isinstance(item, str) else "")
                widths.append(0.2 if isinstance(item, str) else 0.08)
            if isinstance(item, Box):
                commands.append(("BACKGROUND", (len(row), 0), (len(row), 0), style.TINT))
                figure = self._wording.text(item.value) or NOT_KNOWN
                row.append([paragraph(item.caption, style.BOX_LABEL), paragraph(figure, style.BOX_VALUE)])
                widths.append(1)
        return [Spacer(0, 8), grid([row], widths, *commands), Spacer(0, 4)] if row else []

    def calculation(self, calculation: Calculation) -> list[Flowable]:
        widths = calculation.widths
        rows = [
            [
                paragraph(step.label, look),
                paragraph(step.formula, style.CELL),
                self._cell(step.result, style.variant(look, right=True)),
                paragraph(step.source, style.CELL_MUTED),
            ][: len(widths)]
            for step in calculation.steps
            for look in [style.CELL_STRONG if calculation.has_result and step is calculation.steps[-1] else style.CELL]
        ]
        title = [CondPageBreak(70), paragraph(calculation.title, style.SUBSECTION)] if calculation.title else []
        return [*title, grid(rows, widths, RULED), Spacer(0, 4)] if rows else []

    def table(self, table: Table[Any]) -> Iterator[Flowable]:
        if not table.rows:
            yield paragraph(table.empty, style.NOTE)
            return
        for columns in table.column_sets:
            cells = [[column.cell(row) for column in columns] for row in table.rows]
            looks = [style.variant(style.CELL, right=column.numeric) for column in columns]
            rows = [[self._cell(*each, unit=False) for each in zip(row, looks, strict=True)] for row in cells]
            if table.boxed:
                rows = [row if any(row[1:] or row) else [*row[:-1], Spacer(0, _WRITING_LINE)] for row in rows]
            if any(column.footer != "" for column in columns):
                cells.append([column.footer for column in columns])
                strong = (style.variant(style.CELL_STRONG, right=column.numeric) for column in columns)
                rows.append([self._cell(*each, unit=False) for each in zip(cells[-1], strong, strict=True)])
            headings = [
                paragraph(
                    f"{each.letter}\n{each.heading}".strip(), style.variant(style.HEADING_CELL, right=each.numeric)
                )
                for each in columns
            ]
            least = [self._least_width(each.heading, *down) for each, *down in zip(columns, *cells, strict=True)]
            # Figures end at the right of their cell, and would run into words that begin the next.
            parted = [at for at, pair in enumerate(pairwise(columns), 1) if pair[0].numeric and not pair[1].numeric]
            parted = [] if table.boxed or sum(least) + _GUTTER * len(parted) > style.WIDTH else parted
            least = [width + _GUTTER * (at in parted) for at, width in enumerate(least)]
            gutters = [("LEFTPADDING", (at, 0), (at, -1), 4 + _GUTTER) for at in parted]
            widths = shared_widths(int(style.WIDTH), [column.width for column in columns], least)
            boxed = [_BOXED, ("BOTTOMPADDING", (0, 1), (-1, -1), 4)] if table.boxed else []
            yield from listing(headings, rows, widths, *boxed, *gutters)

    def _least_width(self, *cells: Cell) -> int:
        return least_width(self._wording.text(cell, unit=False) for cell in cells)


def least_width(texts: Iterable[str]) -> int:
    """Enough for a column that no number, and no ordinary word, is broken across lines."""
    widths = (stringWidth(each, style.BOLD, style.CELL.fontSize) for each in longest_words(texts))
    return math.ceil(max(widths, default=0)) + CELL_MARGINS


def _form_row(cells: Sequence[Any], widths: Sequence[float], number: str | None, *commands: Any) -> Flowable:
    """With a `number`, even an empty one, the row begins with the margin that holds the form's item numbers."""
    if number is None:
        return grid([cells], widths, _BOXED, *commands)
    scale = (style.WIDTH - _NUMBER_WIDTH) / sum(widths)
    ruled = ("GRID", (1, 0), (-1, -1), 0.5, style.MUTED)
    margin = [("LEFTPADDING", (0, 0), (0, 0), 0), ("RIGHTPADDING", (0, 0), (0, 0), 0)]
    row = [paragraph(number, style.STRONG), *cells]
    return grid([row], [_NUMBER_WIDTH, *(each * scale for each in widths)], ruled, *commands, *margin)
