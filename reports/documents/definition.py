"""What a report is: the document that it prints, the sheets whose rules it answers to, and
for a report on one year or one batch, the records that concern it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from core.model.book import Book
from core.model.conflicts import Settlement
from core.model.records import Record
from core.programs.catalog import all_figures, programs_of
from core.programs.sheets import Sheet
from core.rules.citing import Cited
from core.rules.findings import Finding
from core.values.quantities import Quantity
from core.values.spans import Span
from reports.documents.parts import Part
from reports.documents.related import in_words, related_findings
from worksheets.shared.site.practice import Firm

Builder: TypeAlias = Callable[[Book, Sequence[Finding]], Iterable[Part]]


class Subjects(NamedTuple):
    listed: Callable[[Book], Mapping[str, str]]
    """Each subject's key and name, the likeliest first."""
    records: Callable[[Book, str], Iterable[Record]]
    """The workbook as the report sees it. A total worked from rows that are not printed stands in for those rows."""
    is_total: Callable[[Record], bool] = lambda _: False
    """Such a total is printed by a sheet, and is not listed again as if it were an entry."""
    takes_any_span: bool = False
    """Beside those listed, the key of any `Span` is a subject."""
    open_findings: Callable[[Book, str], Iterable[Finding]] | None = None
    """What the whole workbook has open against a subject's records, for a report that cannot judge its excerpt."""


@dataclass(frozen=True)
class Report:
    name: str
    program: str
    title: str
    authority: str
    notice: str
    sheets: tuple[Sheet, ...]
    """The pages whose rules it answers to."""
    figures: tuple[str, ...] = ()
    """The program's headline figures that this report's own values decide."""
    subjects: Subjects | None = None
    subject: str = ""
    amends: Callable[[Book], int | None] | None = None
    """The revision that an agency approved, against which later ones list their changes."""
    reprint: Callable[[Book, Book, int], Builder | None] | None = None
    """Other words for a revision that is printed again unchanged, given the workbook, its first data and its number.

    They must print the same entries, apart from those that are made after filing.
    """
    must_pass: bool = False
    """Its signer states that the requirements are met, so it stays a draft while any is open."""
    lacks: Callable[[Book], str] = lambda _: ""
    """Why it cannot be signed yet, where no rule of its own sheets says so, as when they are left empty."""
    trimmed: Callable[[Record], Record] = lambda record: record
    """Takes out of an entry that holds several answers those that do not bear on this report."""
    discloses: bool = False
    """It is the one report that prints entries which are otherwise private."""
    reviewed: bool = True
    """Whether it answers to its sheets' rules. A report that does not is never a draft."""
    entered_on: tuple[Sheet, ...] = ()
    """The pages that it goes with, beside its sheets."""
    also_in: tuple[str, ...] = ()
    """The other programs whose workbooks can make it."""
    document: Builder = field(kw_only=True)
    """Builds what is printed, from the workbook's values and the report's findings."""

    @property
    def draft_cause(self) -> str:
        return "requirements are still open" if self.must_pass else "required input is missing"

    def program_in(self, book: Book) -> str | None:
        """The program under which this workbook makes the report, or None if it has none that does."""
        held = {program.name for program in programs_of(book)}
        return next((name for name in (self.program, *self.also_in) if name in held), None)

    def about(self, subject: str) -> Report:
        return replace(self, subject=subject)

    @property
    def span(self) -> Span | None:
        """The days that it covers, for a report that takes any range of dates."""
        return Span.parse(self.subject) if self.subjects and self.subjects.takes_any_span else None

    def subject_name(self, book: Book) -> str:
        if span := self.span:
            return span.name
        return self.subjects.listed(book).get(self.subject, "") if self.subjects else self.subject

    def heading(self, book: Book) -> str:
        return " · ".join(filter(None, [self.title, self.subject_name(book)]))

    def narrowed(self, book: Book) -> Book:
        if not self.subjects:
            return book
        kept = (*self.subjects.records(book, self.subject), *book.rows(Settlement), *book.rows(Cited), *book.rows(Firm))
        return book.excerpt({(record.table, record.id): record for record in kept}.values())

    def draws_on(self, book: Book, row: Record) -> bool:
        records = self.subjects.records(book, self.subject) if self.subjects else [row]
        return any((each.table, each.id) == (row.table, row.id) for each in records)

    def own_findings(self, book: Book) -> Sequence[Finding]:
        return [finding for sheet in self.sheets for finding in sheet.findings(book)] if self.reviewed else []

    def related_findings(self, book: Book) -> Sequence[Finding]:
        """What other pages have found against its structures, or against the records of its subject."""
        if self.subjects and (find := self.subjects.open_findings):
            return in_words(book, lambda: find(book.uncut, self.subject))
        return related_findings(book, self.sheets) if self.reviewed and not self.subjects else []

    def findings_of(self, book: Book) -> Sequence[Finding]:
        return [*self.own_findings(book), *self.related_findings(book)]

    def figures_of(self, book: Book) -> dict[str, Quantity]:
        return all_figures(book, self.figures)
