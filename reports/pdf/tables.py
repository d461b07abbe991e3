"""Drawing the parts that are laid out in cells: forms, tables, facts, key figures and calculations."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak, Flowable, Spacer

from core.layout.columns import shared_widths
from reports.documents.parts import Box, Calculation, Cell, Column, Form, Marked, PageOf, Row, Table
from reports.documents.wording import NOT_KNOWN, Wording, longest_words
from reports.pdf import style
from reports.pdf.flowables import PageNumber, grid
from reports.pdf.keeping import PAGE_HEIGHT, height_of
from reports.pdf.listing import Columns, Listing
from reports.pdf.text import paragraph

_NUMBER_WIDTH, _WRITING_SPACE, _GUTTER = 26, 12, 8
CELL_MARGINS = 9
_WRITING_LINE = 18
"""The height inside a row of a boxed table that has at most its name, and is filled in by hand."""
_BAND = ("BACKGROUND", (0, 0), (-1, -1), style.TINT)
_RULED = ("LINEBELOW", (0, 0), (-1, -1), 0.4, style.RULE)
_BOXED = ("GRID", (0, 0), (-1, -1), 0.5, style.MUTED)
_Content: TypeAlias = tuple[str, ParagraphStyle] | Flowable


class TablePrinter:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def _content(self, cell: Cell, look: ParagraphStyle, *, unit: bool) -> _Content:
        if isinstance(cell, PageOf):
            return PageNumber(cell.anchor, cell.words)
        if isinstance(cell, Marked):
            look = style.variant(style.CELL_STRONG, status=cell.status)
        return self._wording.text(cell, unit=unit), look

    def _cell(self, cell: Cell, look: ParagraphStyle) -> Flowable | str:
        content = self._content(cell, look, unit=True)
        return (content[0] and paragraph(*content)) if isinstance(content, tuple) else content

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
        return [*title, grid(rows, widths, _RULED), Spacer(0, 4)] if rows else []

    def table(self, table: Table[Any]) -> Iterator[Flowable]:
        if not table.rows:
            yield paragraph(table.in_place_of_rows, style.NOTE)
            return
        for columns, cells in table.in_parts():
            yield from (Spacer(0, 4), self._listing(columns, cells, boxed=table.boxed), Spacer(0, 4))

    def _listing(self, columns: Sequence[Column[Any]], cells: Sequence[Sequence[Cell]], *, boxed: bool) -> Listing:
        def contents(cells: Iterable[Cell], looks: Sequence[ParagraphStyle]) -> list[_Content]:
            return [self._content(cell, look, unit=False) for cell, look in zip(cells, looks, strict=True)]

        def aligned(look: ParagraphStyle) -> list[ParagraphStyle]:
            return [style.variant(look, right=column.numeric) for column in columns]

        plain = aligned(style.CELL)
        rows = [contents(row, plain) for row in cells]
        if boxed:
            rows = [[*row[:-1], Spacer(0, _WRITING_LINE)] if _is_blank(row[1:] or row) else row for row in rows]
        if any(column.footer != "" for column in columns):
            rows.append(contents([column.footer for column in columns], aligned(style.CELL_STRONG)))
        headings = contents([f"{each.letter}\n{each.heading}".strip() for each in columns], aligned(style.HEADING_CELL))
        least = [least_width(set(map(_words_in, down))) for down in zip(headings, *rows, strict=True)]
        placed = _placed(columns, least, boxed=boxed)
        return Listing(placed, placed.row(headings), list(map(placed.row, rows)))


def _words_in(content: _Content) -> str:
    return content[0] if isinstance(content, tuple) else content.words if isinstance(content, PageNumber) else ""


def _is_blank(cells: Iterable[_Content]) -> bool:
    return all(isinstance(each, tuple) and not each[0] for each in cells)


def _placed(columns: Sequence[Column[Any]], least: Sequence[int], *, boxed: bool) -> Columns:
    # Figures end at the right of their cell, and would run into words that begin the next.
    gutters = [0, *(_GUTTER * (left.numeric and not right.numeric) for left, right in pairwise(columns))]
    if boxed or sum(least) + sum(gutters) > style.WIDTH:
        gutters = [0] * len(columns)
    needed = [width + gutter for width, gutter in zip(least, gutters, strict=True)]
    return Columns(shared_widths(int(style.WIDTH), [column.width for column in columns], needed), gutters, boxed=boxed)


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
