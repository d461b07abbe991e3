"""What may go into a file that is made to be sent: the workbook as it is now, and nothing that it once held."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.files.attachments import FileReader
from core.model.book import Book, Settings
from core.model.conflicts import Settlement, settled_in
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.model.records import Record
from core.programs.catalog import all_findings, catalog_of
from core.rules.findings import NO_SUBJECT, Finding
from core.storage.exchange import Content
from reports.documents.catalog import reports_of


class _Check(NamedTuple):
    """What one check of a workbook found, and which settlements it used."""

    finding_keys: set[tuple[str, str]]
    settlement_ids: set[str]


def content_to_send(book: Book, read_file: FileReader) -> Content:
    """Return the book's current records and the files that they attach, with no history."""
    return Content.of(current_records(book), read_file)


def current_records(book: Book) -> list[Record]:
    """Return every record of the book except its leftovers."""
    left_over = {(each.table, each.id) for each in leftovers(book)}
    return [each for each in book.records() if (each.table, each.id) not in left_over]


def leftovers(book: Book) -> list[Record]:
    """List the rows that outlived what they were about, which no page shows and so no user can delete.

    These are notes on the findings of a row that is gone, and settlements of a conflict that has ended.
    A row is not left over while a hidden program, or a report on another year or batch, still uses it.
    """
    settlements = {each.id: each for each in book.rows(Settlement)}
    subjects = {NO_SUBJECT, *(each.id for each in book)} if book.rows(Explanation) else set()
    # A subject that is not stored may still be a blank slot, which only its finding can show.
    notes = {(n.rule.text, n.subject.text): n for n in book.rows(Explanation) if n.subject.text not in subjects}
    checks = _every_check(book)
    while (settlements or notes) and (check := next(checks, None)):
        notes = {key: each for key, each in notes.items() if key not in check.finding_keys}
        settlements = {id: each for id, each in settlements.items() if id not in check.settlement_ids}
    return [each.fixed() for each in (*notes.values(), *settlements.values())]


def _every_check(book: Book) -> Iterator[_Check]:
    """Check the workbook as it is, then with every program shown, and then as each report sees it."""
    every_program = book.draft()
    settings = every_program.form(Settings)
    edit = Edit(every_program, "").set(settings, Settings.programs, tuple(catalog_of(book).programs))
    every_program.apply(edit.set(settings, Settings.jobs, None).changes())
    yield _checked(book, all_findings)
    yield _checked(every_program, all_findings)
    for report in reports_of(every_program):
        yield _checked(report.narrowed(every_program), report.own_findings)


def _checked(book: Book, findings_of: Callable[[Book], Sequence[Finding]]) -> _Check:
    with book.memo.noting() as noted:
        findings = findings_of(book)
    return _Check({each.key for each in findings}, {each.conflict.id for each in settled_in(noted)})
