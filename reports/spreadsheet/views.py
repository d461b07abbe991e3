"""A worksheet as it is printed, with each long table on a sheet of its own, where it can be sorted and filtered."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from core.importing.cells import FIRST_YEAR, Value
from core.layout.blocks import Block, Boxes, Cell, Column, Note, Prose, Section, Table, flattened
from core.layout.columns import in_even_parts, shared_widths
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.days import Day
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.spreadsheet.blocks import for_export
from reports.spreadsheet.changes import STALE_SHEET, Changes
from reports.spreadsheet.formulas import Formulas
from reports.spreadsheet.page import Formula, Page, Pages, number_format

_GRID, _GRID_WIDTH = 24, 5.4
"""A worksheet's tables differ in their columns, so each merges those of one fine grid."""
_MOST_COLUMNS, _MOST_ROWS_ON_THE_GRID, _MOST_ROWS = 10, 100, 2000
_NARROWEST, _USUAL_WIDTH, _NOTICE_COLUMNS, _LONGEST_NAME = 11, 14, 6, 31


class View:
    """Its sheets take their places among the tabs at once, and are written when the inputs have their cells."""

    def __init__(self, book: Book, sheet: Sheet, pages: Pages) -> None:
        self._book, self._sheet = book, sheet
        self._page = pages.add(sheet.short, [_GRID_WIDTH] * _GRID)
        self._blocks = list(for_export(sheet.blocks(book)))
        self._lists = {
            id(table): pages.add(
                textwrap.shorten(f"List · {table.name}", _LONGEST_NAME, placeholder="…"),
                [max(_NARROWEST, _USUAL_WIDTH * each.width) for each in table.columns],
            )
            for table in flattened(self._blocks)
            if isinstance(table, Table) and _MOST_ROWS_ON_THE_GRID < len(table.rows) <= _MOST_ROWS
        }

    def write(self, formulas: Formulas, changes: Changes) -> None:
        self._formulas, self._changes, page = formulas, changes, self._page
        page.words(self._sheet.title, "title")
        page.warn_when(changes.any, STALE_SHEET, greyed_from=page.row + 1)
        page.next()
        page.sheet.freeze_panes(page.row, 0)
        page.words(self._sheet.citation)
        self._write(self._blocks)

    def _content(self, cell: Cell) -> Value | Formula:
        if isinstance(cell, str):
            return cell
        if (
            (place := cell.place)
            and place.field
            and (place.field.private or place.field.name in place.record.unreadable)
        ):
            return "" if place.field.private else place.record.unreadable[place.field.name]
        if isinstance(cell, Day) and cell.value and cell.value.year >= FIRST_YEAR:
            return cell.value
        return self._formulas.of(cell) if isinstance(cell, Quantity) else self._book.text(cell)

    def _put(self, page: Page, across: int, cell: Cell, look: str, span: int = 1) -> None:
        content, number = self._content(cell), ""
        if isinstance(cell, Quantity) and cell.value is not None and not isinstance(content, str):
            # A quantity is no year, so even one of four digits has its comma.
            is_whole_thousands = cell.places is None and abs(cell.value) >= 1000 and not cell.value % 1
            number = number_format(cell.value, 0 if is_whole_thousands else cell.places)
        page.put(across, content, look, span, number)

    def _write(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Section():
                    self._page.next()
                    self._page.words(" · ".join(filter(None, [block.title, block.citation])), "section")
                    self._write([Note(block.folded)] if block.folded else block.blocks)
                case Note() | Prose():
                    self._page.words(block.text)
                case Table():
                    self._table(block)
                case Boxes():
                    self._write(each for each in block.items if isinstance(each, Traced))
                case Traced():
                    self._entry(block)

    def _entry(self, value: Traced[Any]) -> None:
        page, half, is_number = self._page, _GRID // 2, isinstance(value, Quantity | Day)
        page.put(0, value.label, span=half)
        self._put(page, half, value, "cell" if value.place else "strong", 4 if is_number else half)
        if isinstance(value, Quantity):
            page.put(half + 4, value.unit, "note", 4)
        page.next()

    def _table(self, table: Table[Any]) -> None:
        count = len(table.rows)
        if not count:
            self._page.words(table.empty)
        elif count <= _MOST_ROWS_ON_THE_GRID:
            self._on_the_grid(table)
        elif count <= _MOST_ROWS:
            listed = self._lists[id(table)]
            self._page.link(f"Its {count:,} rows are on the sheet “{listed.name}”.", listed)
            self._as_a_list(table)
        else:
            where = "on their own yellow sheet" if table.kind else "too many to list here. Headland shows them"
            self._page.words(f"Its {count:,} rows are {where}.")

    def _on_the_grid(self, table: Table[Any]) -> None:
        page = self._page
        for columns in in_even_parts(table.columns, table.lead, _MOST_COLUMNS):
            # Shared in hundredths, so that rounding does not leave the first column with all that is over.
            fine = shared_widths(_GRID * 100, [each.width for each in columns], [200] * len(columns))
            edges = [(edge + 50) // 100 for edge in accumulate(fine, initial=0)]
            headings: list[Cell] = [each.heading for each in columns]
            for look, cells in [("heading", headings), *_rows(table, columns)]:
                for (start, end), cell in zip(pairwise(edges), cells, strict=True):
                    self._put(page, start, cell, look, end - start)
                page.next()
            page.next()

    def _as_a_list(self, table: Table[Any]) -> None:
        page, columns = self._lists[id(table)], table.columns
        page.warn_when(self._changes.any, STALE_SHEET, span=min(len(columns), _NOTICE_COLUMNS), greyed_from=2)
        page.next()
        page.headings([each.heading for each in columns], table.lead)
        for look, cells in _rows(table, columns):
            for across, cell in enumerate(cells):
                self._put(page, across, cell, look)
            page.next()
        page.sheet.autofilter(1, 0, 1 + len(table.rows), len(columns) - 1)


def _rows(table: Table[Any], columns: Sequence[Column[Any]]) -> Iterator[tuple[str, list[Cell]]]:
    yield from (("cell", [each.cell(row) for each in columns]) for row in table.rows)
    if any(isinstance(each.footer, Traced) for each in columns):
        yield "strong", [each.footer for each in columns]
