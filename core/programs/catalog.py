"""What a program consists of, and the catalog of all programs."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.layout.blocks import offers
from core.model.book import Book, Settings
from core.model.conflicts import Settled, Settlement, settled_in
from core.model.explanations import Explanation
from core.model.filings import Filing
from core.model.hooks import Contribution
from core.model.records import Record
from core.model.schema import Schema
from core.programs.entries import ENTRIES
from core.programs.sheets import Sheet
from core.rules.citing import Cited
from core.rules.declaring import RULES, Rule
from core.rules.findings import Finding
from core.rules.law import LAWS, Check, Law, Review
from core.values.days import Day
from core.values.quantities import Quantity

_OWN_TABLES: tuple[type[Record], ...] = (Settings, Review, Check, Explanation, Settlement, Filing, Cited)


class Deadline(NamedTuple):
    title: str
    citation: str
    who: str
    due: Day
    done: Day | None = None
    """None for a window that closes without anyone having to act."""

    def standing(self, today: Day) -> str:
        if self.done is not None and self.done.value:
            return f"Done {self.done.text}{', late' if self.done.after(self.due).value else ''}"
        if today.after(self.due).value:
            return "Closed" if self.done is None else "Overdue"
        return "Open"


@dataclass(frozen=True, eq=False)
class Program:
    name: str
    title: str
    summary: str
    sheets: Sequence[Sheet]
    tables: Sequence[type[Record]]
    laws: Sequence[type[Law]]
    figures: Mapping[str, Callable[[Book], Quantity | None]]
    """The headline figures, by their keys in `headland check --json`. None means that one does not apply."""
    deadlines: Callable[[Book], Sequence[Deadline]]
    contributions: Sequence[Contribution] = ()
    """What it offers to the hooks of shared code, such as its measures on the map."""
    borrowed_laws: Sequence[type[Law]] = ()
    """Other programs' rule tables that it reads too, so that its workbooks take in the user's checks of them."""


class Catalog(Schema):
    """Every program, and what joins them."""

    def __init__(
        self, programs: Sequence[Program], site_name: Callable[[Book], str], joins: Sequence[Contribution] = ()
    ) -> None:
        self.programs = {program.name: program for program in programs}
        self.site_name = site_name
        self.laws = list(dict.fromkeys(law for program in programs for law in program.laws))
        self.sheets = {sheet.key: sheet for program in programs for sheet in (*program.sheets, ENTRIES)}
        self.rules: dict[str, Rule] = {rule.id: rule for sheet in self.sheets.values() for rule in sheet.rules}
        contributions = [
            *map(LAWS.filled_by, self.laws),
            *map(RULES.filled_by, self.rules.values()),
            *dict.fromkeys(each for program in programs for each in program.contributions),
            *joins,
        ]
        super().__init__(_OWN_TABLES, (kind for program in programs for kind in program.tables), contributions)


def catalog_of(book: Book) -> Catalog:
    """The book's catalog, of which the book itself knows only the tables."""
    assert isinstance(book.catalog, Catalog)
    return book.catalog


def programs_of(book: Book) -> list[Program]:
    chosen = book.form(Settings).programs.value or ()
    return [program for name, program in catalog_of(book).programs.items() if name in chosen]


def sheets_of(book: Book) -> list[Sheet]:
    return list(dict.fromkeys(sheet for program in programs_of(book) for sheet in program.sheets))


def all_findings(book: Book) -> list[Finding]:
    return [finding for sheet in (ENTRIES, *sheets_of(book)) for finding in sheet.findings(book)]


def settled_conflicts(book: Book) -> list[Settled]:
    """The entries that the user has kept against another source, where a rule still reads both."""
    with book.memo.noting() as notes:
        all_findings(book)
    return settled_in(notes)


def findings_on(book: Book, sheet: Sheet) -> list[Finding]:
    """A sheet's own findings, after any for text on it that cannot be read."""
    unreadable = ENTRIES.findings(book)
    blocks = sheet.blocks(book) if unreadable else []
    here = [finding for finding in unreadable if any(offers(blocks, place.key) for place in finding.missing)]
    return [*here, *sheet.findings(book)]


def coming_deadlines(book: Book) -> list[Deadline]:
    """Those still to be met, the soonest first."""
    deadlines = (each for program in programs_of(book) for each in program.deadlines(book) if each.due.value)
    coming = (each for each in deadlines if each.standing(book.as_of) in ("Open", "Overdue"))
    return sorted(coming, key=lambda each: str(each.due.value))


def all_figures(book: Book, only: Container[str] | None = None) -> dict[str, Quantity]:
    wanted = (
        (key, make)
        for program in programs_of(book)
        for key, make in program.figures.items()
        if only is None or key in only
    )
    return {key: figure for key, make in wanted if (figure := make(book)) is not None}
