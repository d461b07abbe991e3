"""The whole spreadsheet: a summary, the findings, a sheet for each worksheet, the working, and the inputs."""

from decimal import Decimal
from io import BytesIO

import xlsxwriter

from core.importing.cells import exchanged_tables
from core.model.book import Book
from core.programs.catalog import all_figures, all_findings, catalog_of, programs_of, sheets_of
from core.rules.findings import tally
from core.values.traced import unverified
from reports.spreadsheet.changes import CHECK_AGAIN, STALE_SHEET, Changes
from reports.spreadsheet.formulas import Formulas
from reports.spreadsheet.headline import headline_formula
from reports.spreadsheet.inputs import Inputs
from reports.spreadsheet.page import Page, Pages, number_format
from reports.spreadsheet.views import View

_MOST_FINDINGS = 100_000
_HOW_TO_FILL = (
    "Type on the sheets with yellow tabs, whose names begin with “In”. Add rows at the foot of a table, or delete "
    "whole rows. Keep the sheets' names and headings, so that Headland can read the file back."
)
_HOW_IT_WORKS = (
    "Change a number on a yellow sheet, and each figure above either follows or says that it is out of date. "
    "The findings are never recalculated here: import the file into Headland to check it again."
)
_STALE_FINDINGS = f"OUT OF DATE: an input has changed. {CHECK_AGAIN}"


def _open(book: Book, stream: BytesIO) -> Pages:
    literal = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    return Pages(xlsxwriter.Workbook(stream, literal), catalog_of(book).site_name(book))


def blank_spreadsheet(book: Book) -> bytes:
    """The input sheets alone, for a client to fill in."""
    pages = _open(book, stream := BytesIO())
    first = pages.add("Read me", [95])
    first.words(f"Headland: {', '.join(each.title.lower() for each in programs_of(book))}", "title")
    first.words(f"{_HOW_TO_FILL} Leave empty whatever does not apply, or you do not know.")
    inputs = Inputs(book, pages, exchanged_tables(book))
    inputs.lay_out()
    inputs.write_rows()
    pages.book.close()
    return stream.getvalue()


def spreadsheet(book: Book) -> bytes:
    pages = _open(book, stream := BytesIO())
    inputs, changes = _write_results(pages, book)
    # A long log's rows take much memory too.
    book.forget_results()
    inputs.write_rows(changes)
    pages.book.close()
    return stream.getvalue()


def _write_results(pages: Pages, book: Book) -> tuple[Inputs, Changes]:
    """Lay out every sheet, and write all but the rows of the input tables."""
    summary, findings = pages.add("Summary", [44, 16, 16, 10, 14]), pages.add("Findings", [16, 34, 24, 22, 56, 24])
    views = [View(book, sheet, pages) for sheet in sheets_of(book)]
    working, law = pages.add("Working", [56, 16, 10, 22, 40]), pages.add("Rule values", [36, 44, 11, 10, 34])
    inputs = Inputs(book, pages, exchanged_tables(book))
    inputs.lay_out(changes := Changes(pages))
    working.warn_when(changes.any, STALE_SHEET, across=4, greyed_from=1)
    working.headings(["Figure", "Value", "Unit", "Method"])
    law.headings(["Table", "Entry", "Value", "Unit", "Source"])
    formulas = Formulas(inputs.address, working, law)
    _summary(book, summary, formulas, changes)
    findings.warn_when(changes.any, _STALE_FINDINGS, across=5, greyed_from=1)
    _findings(book, findings)
    for view in views:
        view.write(formulas, changes)
    changes.finish(formulas.legal_values)
    return inputs, changes


def _summary(book: Book, page: Page, formulas: Formulas, changes: Changes) -> None:
    page.words(catalog_of(book).site_name(book) or "Headland workbook", "title")
    page.words(f"When exported, as of {book.as_of.text}: {tally(all_findings(book))}. This is not a signed filing.")
    page.warn_when(changes.any, f"An input has changed, so the findings no longer hold. {CHECK_AGAIN}")
    page.next()
    page.line(["Figure", "Now", "When exported", "Unit", "Basis"], "heading")
    spare = book.copy()
    for key, figure in all_figures(book).items():
        page.put(1, headline_formula(spare, key, formulas, changes), "strong")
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
