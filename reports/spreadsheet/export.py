"""The whole spreadsheet: a summary, the findings, a sheet for each worksheet, the working, and the inputs."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import BytesIO
from itertools import accumulate, pairwise
from typing import Any

import xlsxwriter

from core.importing.cells import Value, exchanged_tables
from core.layout.blocks import Block, Boxes, Cell, Column, Note, Prose, Section, Table
from core.layout.columns import in_even_parts, shared_widths
from core.model.book import Book
from core.programs.catalog import all_figures, all_findings, catalog_of, programs_of, sheets_of
from core.programs.sheets import Sheet
from core.rules.findings import tally
from core.values.quantities import Quantity
from core.values.traced import Traced, unverified
from reports.spreadsheet.blocks import for_export
from reports.spreadsheet.changes import Changes
from reports.spreadsheet.formulas import Formulas
from reports.spreadsheet.headline import headline_formula
from reports.spreadsheet.inputs import Inputs
from reports.spreadsheet.page import Formula, Page, Pages, number_format

_GRID, _GRID_WIDTH = 24, 5.4
"""A worksheet's tables differ in their columns, so each merges those of one fine grid."""
_MOST_COLUMNS, _MOST_ROWS, _MOST_FINDINGS = 10, 2000, 100_000
_HOW_TO_FILL = (
    "Type on the sheets with yellow tabs, whose names begin with “In”. Add rows at the foot of a table, or delete "
    "whole rows. Keep the sheets' names and headings, so that Headland can read the file back."
)
_HOW_IT_WORKS = (
    "Change a number on a yellow sheet, and each figure above either follows or says that it is out of date. "
    "The findings are never recalculated here: import the file into Headland to check it again."
)
_CHECK_AGAIN = "Import the file into Headland to check it again."
_STALE_FINDINGS = f"OUT OF DATE: an input has changed. {_CHECK_AGAIN}"
_STALE_SHEET = (
    f"OUT OF DATE: an input has changed. Formulas here are estimates on the choices as exported. {_CHECK_AGAIN}"
)


def _open(book: Book, stream: BytesIO) -> Pages:
    literal = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    return Pages(xlsxwriter.Workbook(stream, literal), catalog_of(book).site_name(book))


def blank_spreadsheet(book: Book) -> bytes:
    """The input sheets alone, for a client to fill in."""
    pages = _open(book, stream := BytesIO())
    first = pages.add("Read me", [95])
    first.words(f"Headland: {', '.join(each.title.lower() for each in programs_of(book))}", "title")
    first.words(f"{_HOW_TO_FILL} Leave empty whatever does not apply, or you do not know.")
    Inputs(book, pages, exchanged_tables(book)).write()
    pages.book.close()
    return stream.getvalue()


def spreadsheet(book: Book) -> bytes:
    pages = _open(book, stream := BytesIO())
    summary, findings = pages.add("Summary", [44, 16, 16, 10, 14]), pages.add("Findings", [16, 34, 24, 22, 56, 24])
    views = {sheet: pages.add(sheet.short, [_GRID_WIDTH] * _GRID) for sheet in sheets_of(book)}
    working, law = pages.add("Working", [56, 16, 10, 22, 40]), pages.add("Rule values", [36, 44, 11, 10, 34])
    inputs = Inputs(book, pages, exchanged_tables(book))
    inputs.write(changes := Changes(pages))
    working.warn_when(changes.any, _STALE_SHEET, across=4, greyed_from=1)
    working.headings(["Figure", "Value", "Unit", "Method"])
    law.headings(["Table", "Entry", "Value", "Unit", "Source"])
    formulas = Formulas(inputs.addresses, working, law)
    _summary(book, summary, formulas, changes)
    findings.warn_when(changes.any, _STALE_FINDINGS, across=5, greyed_from=1)
    _findings(book, findings)
    for sheet, page in views.items():
        _View(book, page, formulas).write(sheet, changes)
    changes.finish(formulas.legal_values)
    pages.book.close()
    return stream.getvalue()


def _summary(book: Book, page: Page, formulas: Formulas, changes: Changes) -> None:
    page.words(catalog_of(book).site_name(book) or "Headland workbook", "title")
    page.words(f"When exported, as of {book.as_of.text}: {tally(all_findings(book))}. This is not a signed filing.")
    page.warn_when(changes.any, f"An input has changed, so the findings no longer hold. {_CHECK_AGAIN}")
    page.next()
    page.line(["Figure", "Now", "When exported", "Unit", "Basis"], "heading")
    for key, figure in all_figures(book).items():
        page.put(1, headline_formula(book, key, formulas, changes), "strong")
        page.put(
            2, figure.value if figure.value is not None else "", number=number_format(Decimal("0.5"), figure.places)
        )
        page.put(3, figure.unit)
        page.put(4, "Provisional" * bool(unverified([figure])))
        page.line([figure.label])
    page.next()
    page.words(_HOW_IT_WORKS)
    page.words(_HOW_TO_FILL)


def _findings(book: Book, page: Page) -> None:
    found = sorted(all_findings(book), key=lambda each: each.status.rank)
    page.headings(["Status", "Requirement", "Citation", "For", "Basis"])
    for each in found[:_MOST_FINDINGS]:
        note = f" Explanation: {text}" if (text := each.explanation.text.value) else ""
        page.put(0, each.status_words, "open" if each.status.is_open else "cell")
        for across, words in enumerate([each.rule.title, each.citation, each.subject_name], 1):
            page.put(across, words)
        page.put(4, f"{each.message} {each.fix}{note}".strip())
        page.next()
    page.sheet.autofilter(0, 0, page.row - 1, 4)
    if len(found) > _MOST_FINDINGS:
        page.words(f"And {len(found) - _MOST_FINDINGS:,} more, none of them worse.")


class _View:
    """A worksheet's blocks, as they are printed."""

    def __init__(self, book: Book, page: Page, formulas: Formulas) -> None:
        self.book, self.page, self.formulas = book, page, formulas

    def write(self, sheet: Sheet, changes: Changes) -> None:
        self.page.words(sheet.title, "title")
        self.page.warn_when(changes.any, _STALE_SHEET, greyed_from=self.page.row + 1)
        self.page.next()
        self.page.sheet.freeze_panes(self.page.row, 0)
        self.page.words(sheet.citation)
        self._blocks(for_export(sheet.blocks(self.book)))

    def _content(self, cell: Cell) -> Value | Formula:
        if isinstance(cell, str):
            return cell
        if (
            (place := cell.place)
            and place.field
            and (place.field.private or place.field.name in place.record.unreadable)
        ):
            return "" if place.field.private else place.record.unreadable[place.field.name]
        return self.formulas.of(cell) if isinstance(cell, Quantity) else self.book.text(cell)

    def _blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Section():
                    self.page.next()
                    self.page.words(" · ".join(filter(None, [block.title, block.citation])), "section")
                    self._blocks([Note(block.folded)] if block.folded else block.blocks)
                case Note() | Prose():
                    self.page.words(block.text)
                case Table():
                    self._table(block)
                case Boxes():
                    self._blocks(each for each in block.items if isinstance(each, Traced))
                case Traced():
                    self._entry(block)

    def _entry(self, value: Traced[Any]) -> None:
        page, half, is_number = self.page, _GRID // 2, isinstance(value, Quantity)
        page.put(0, value.label, span=half)
        page.put(half, self._content(value), "cell" if value.place else "strong", 4 if is_number else half)
        if isinstance(value, Quantity):
            page.put(half + 4, value.unit, "note", 4)
        page.next()

    def _table(self, table: Table[Any]) -> None:
        page = self.page
        if not table.rows or len(table.rows) > _MOST_ROWS:
            page.words(f"Its {len(table.rows):,} rows are on their own yellow sheet." if table.rows else table.empty)
            return
        for columns in in_even_parts(table.columns, table.lead, _MOST_COLUMNS):
            # Shared in hundredths, so that rounding does not leave the first column with all that is over.
            fine = shared_widths(_GRID * 100, [each.width for each in columns], [200] * len(columns))
            edges = [(edge + 50) // 100 for edge in accumulate(fine, initial=0)]
            for look, cells in _rows(table, columns):
                for (start, end), cell in zip(pairwise(edges), cells, strict=True):
                    page.put(start, self._content(cell), look, end - start)
                page.next()
            page.next()


def _rows(table: Table[Any], columns: list[Column[Any]]) -> Iterator[tuple[str, list[Cell]]]:
    yield "heading", [each.heading for each in columns]
    yield from (("cell", [each.cell(row) for each in columns]) for row in table.rows)
    if any(isinstance(each.footer, Traced) for each in columns):
        yield "strong", [each.footer for each in columns]
