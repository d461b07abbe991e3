"""Writing the parts that are laid out in cells: forms, tables, facts, key figures and calculations."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.pdfbase.pdfmetrics import stringWidth

from core.layout.columns import shared_widths
from reports.documents.parts import Box, Calculation, Cell, Column, Form, Marked, PageOf, Table
from reports.documents.wording import NOT_KNOWN, Wording, longest_words
from reports.pdf.style import WIDTH
from reports.word import styles
from reports.word.body import Body
from reports.word.grids import GridCell, GridRow
from reports.word.markup import Element, page_of, paragraph, run

_NUMBER_WIDTH, _WRITING_LINE = 32, 22
_SAME_WIDTHS_AS_FONT = "Helvetica-Bold"


class TableWriter:
    def __init__(self, body: Body, wording: Wording) -> None:
        self._body, self._wording = body, wording

    def _paragraph(self, cell: Cell, style: str, *, unit: bool = True, strong: bool = False) -> Element:
        text = self._wording.text(cell, unit=unit)
        if isinstance(cell, PageOf):
            return paragraph(style, text and f"{text} ", *page_of(cell.anchor))
        emphasis = styles.status_style(cell.status) if isinstance(cell, Marked) else "Strong" * strong
        return paragraph(style, text and run(text, emphasis))

    def form(self, form: Form) -> None:
        has_numbers = any(row.number for row in form.rows)

        def numbered(number: str, cells: list[GridCell]) -> list[GridCell]:
            if not has_numbers:
                return cells
            share = sum(cell.width for cell in cells) * _NUMBER_WIDTH / (WIDTH - _NUMBER_WIDTH)
            return [GridCell([paragraph("Form Title", number)], share, cells[0].shaded), *cells]

        rows = []
        for row in form.rows:
            if row.title:
                band = GridCell([paragraph("Form Title", row.title)], shaded=True)
                rows.append(GridRow(numbered(row.number, [band]), leads=True))
            if row.boxes:
                rows.append(GridRow(numbered("" if row.title else row.number, [*map(self._box, row.boxes)])))
        self._body.table(rows, styles.FORM)

    def _box(self, box: Box) -> GridCell:
        label = [paragraph("Form Label", box.caption)] if box.caption else []
        return GridCell([*label, self._paragraph(box.value, "Form Text")], box.width)

    def facts(self, boxes: Sequence[Box]) -> None:
        pairs = ((paragraph("Fact Label", box.caption), self._paragraph(box.value, "Form Text")) for box in boxes)
        self._body.table([GridRow([GridCell([label]), GridCell([value], 1.7)]) for label, value in pairs], styles.PLAIN)

    def key_figures(self, items: Sequence[Box | str]) -> None:
        cells: list[GridCell] = []
        for item in items:
            if isinstance(item, str):
                cells.append(GridCell([paragraph("Key Figure", item)], 0.2, centered=True))
                continue
            if cells and cells[-1].shaded:
                cells.append(GridCell([paragraph("Key Label")], 0.08))
            figure = paragraph("Key Figure", self._wording.text(item.value) or NOT_KNOWN)
            cells.append(GridCell([paragraph("Key Label", item.caption), figure], shaded=True, centered=True))
        self._body.table([GridRow(cells)] if cells else [], styles.PLAIN)

    def calculation(self, calculation: Calculation) -> None:
        if calculation.title and calculation.steps:
            self._body.paragraph("Calculation Title", calculation.title)
        rows: list[GridRow] = []
        for step in calculation.steps:
            strong = calculation.has_result and step is calculation.steps[-1]
            texts = [
                self._paragraph(step.label, "Table Text", strong=strong),
                paragraph("Table Text", step.formula),
                self._paragraph(step.result, "Table Number", strong=strong),
                paragraph("Table Note", step.source),
            ]
            cells = [GridCell([text], width) for text, width in zip(texts, calculation.widths, strict=False)]
            rows.append(GridRow(cells, leads=len(rows) == len(calculation.steps) - 2))
        self._body.table(rows, styles.TABLE)

    def table(self, table: Table[Any]) -> None:
        if not table.rows:
            self._body.paragraph("Note", table.in_place_of_rows)
            return
        if table.caption:
            self._body.caption("Table", table.caption)
        for columns, cells in table.in_parts():
            rows = list(self._rows(table, columns, cells))
            self._body.table(rows, styles.RULED_TABLE if table.boxed else styles.TABLE, headed=True)

    def _rows(self, table: Table[Any], columns: Sequence[Column[Any]], lines: list[list[Cell]]) -> Iterator[GridRow]:
        if any(column.footer != "" for column in columns):
            lines.append([column.footer for column in columns])
        least = [self._least_width(each.heading, *down) for each, *down in zip(columns, *lines, strict=True)]
        widths = shared_widths(int(WIDTH), [column.width for column in columns], least)
        headings = (
            paragraph(
                "Table Number Heading" if each.numeric else "Table Heading", f"{each.letter}\n{each.heading}".strip()
            )
            for each in columns
        )
        yield GridRow([GridCell([heading], width) for heading, width in zip(headings, widths, strict=True)])
        looks = ["Table Number" if column.numeric else "Table Text" for column in columns]
        for index, line in enumerate(lines):
            cells = [
                GridCell([self._paragraph(cell, look, unit=False, strong=index == len(table.rows))], width)
                for cell, look, width in zip(line, looks, widths, strict=True)
            ]
            is_to_write_in = table.boxed and not any(map(self._wording.text, line))
            # Neither the first row nor the last is left alone on a page.
            leads = len(lines) > 1 and index in (0, len(lines) - 2)
            yield GridRow(cells, leads, _WRITING_LINE * is_to_write_in)

    def _least_width(self, *cells: Cell) -> int:
        words = longest_words(self._wording.text(cell, unit=False) for cell in cells)
        widths = (stringWidth(each, _SAME_WIDTHS_AS_FONT, styles.CELL_SIZE) for each in words)
        return math.ceil(max(widths, default=0)) + 2 * styles.CELL_PADDING + 1
