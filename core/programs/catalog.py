"""What a program consists of, and the catalog of all programs."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.layout.blocks import offered
from core.model.book import Book, Settings, derived
from core.model.conflicts import Settled, Settlement, settled_in
from core.model.explanations import RULE_TITLES, Explanation
from core.model.filings import Filing
from core.model.hooks import Contribution
from core.model.records import Record
from core.model.schema import Schema
from core.programs.entries import ENTRIES
from core.programs.jobs import Job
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
    jobs: Sequence[Job] = ()
    """The parts of it that a workbook can take on without the rest."""


class Catalog(Schema):
    """Every program, and what joins them."""

    def __init__(
        self, programs: Sequence[Program], site_name: Callable[[Book], str], joins: Sequence[Contribution] = ()
    ) -> None:
        self.programs = {program.name: program for program in programs}
        self.site_name = site_name
        self.laws = list(dict.fromkeys(law for program in programs for law in program.laws))
        self.jobs = {job.name: job for program in programs for job in program.jobs}
        self.sheets = {sheet.key: sheet for program in programs for sheet in (*program.sheets, ENTRIES)}
        self.sheets |= {step.key: step for job in self.jobs.values() for step in job.steps}
        self.rules: dict[str, Rule] = {}
        """By id. Where a job's step has its own form of a program's rule, this is the program's."""
        for rule in (rule for sheet in self.sheets.values() for rule in sheet.rules):
            self.rules.setdefault(rule.id, rule)
        contributions = [
            *map(LAWS.filled_by, self.laws),
            *map(RULES.filled_by, self.rules.values()),
            RULE_TITLES.filled_by({id: rule.title for id, rule in self.rules.items()}),
            *dict.fromkeys(each for program in programs for each in program.contributions),
            *joins,
        ]
        super().__init__(_OWN_TABLES, (kind for program in programs for kind in program.tables), contributions)

    def program_of(self, job: Job) -> Program:
        return next(program for program in self.programs.values() if job in program.jobs)


def catalog_of(book: Book) -> Catalog:
    """The book's catalog, of which the book itself knows only the tables."""
    assert isinstance(book.catalog, Catalog)
    return book.catalog


def programs_of(book: Book) -> list[Program]:
    chosen = book.form(Settings).programs.value or ()
    return [program for name, program in catalog_of(book).programs.items() if name in chosen]


def jobs_of(book: Book) -> list[Job]:
    """The jobs that the workbook has taken on, in the order in which it did."""
    offered = {job.name: job for program in programs_of(book) for job in program.jobs}
    return [offered[name] for name in book.form(Settings).jobs.value or () if name in offered]


def whole_programs_of(book: Book) -> list[Program]:
    """The programs that no job narrows, which show every page and check every rule."""
    jobs = set(jobs_of(book))
    return [program for program in programs_of(book) if jobs.isdisjoint(program.jobs)]


def scope_in_words(book: Book) -> str:
    """What is checked, for a workbook with jobs. One without them has every rule of its programs checked."""
    if not (jobs := jobs_of(book)):
        return ""
    whole = (f"all of {program.title.lower()}" for program in whole_programs_of(book))
    return f"Covers only: {'; '.join([*(job.title for job in jobs), *whole])}."


def program_sheets_of(book: Book) -> list[Sheet]:
    """Every page of the workbook's programs, shown or not. Rules go by these, so that no verdict depends on a job."""
    return list(dict.fromkeys(sheet for program in programs_of(book) for sheet in program.sheets))


def steps_of(book: Book) -> list[Sheet]:
    """The pages that the user is asked to work through."""
    steps = (step for job in jobs_of(book) for step in job.steps_in(book))
    return list(dict.fromkeys([*steps, *(sheet for program in whole_programs_of(book) for sheet in program.sheets)]))


@derived
def beside_the_steps(book: Book) -> Mapping[Sheet, Sequence[Finding]]:
    """The open findings that bear on a job's documents and that no step shows, by the page that has their rule.

    One that only waits for entries which a step asks for goes with that step. One whose rule is on none of the
    workbook's pages goes with its job's first step.
    """
    if not (bearing := [(job, finding) for job in jobs_of(book) for finding in job.bearing_on_it(book)]):
        return {}
    shown = {finding.key for step in steps_of(book) for finding in step.findings(book) if finding.status.is_open}
    pages = [*program_sheets_of(book), *(step for job in jobs_of(book) for step in job.steps)]
    homes = {rule: sheet for sheet in reversed(pages) for rule in sheet.rules}
    found: dict[Sheet, list[Finding]] = {}
    for job, finding in {each.key: (job, each) for job, each in bearing if each.key not in shown}.values():
        home = _step_that_asks(book, job, finding) or homes.get(finding.rule, job.steps[0])
        found.setdefault(home, []).append(finding)
    return found


def _step_that_asks(book: Book, job: Job, finding: Finding) -> Sheet | None:
    if not (finding.blocks_signing and finding.missing):
        return None
    keys = {place.key for place in finding.missing}
    return next((step for step in job.steps_in(book) if keys == set(offered(step.blocks(book), keys))), None)


def sheets_of(book: Book) -> list[Sheet]:
    """The pages in view: the steps, and any other page on which something stands against a job's documents."""
    return list(dict.fromkeys([*steps_of(book), *beside_the_steps(book)]))


def _findings_in_view(book: Book, sheet: Sheet) -> Sequence[Finding]:
    if not jobs_of(book):
        return sheet.findings(book)
    return [*(sheet.findings(book) if sheet in steps_of(book) else ()), *beside_the_steps(book).get(sheet, ())]


def all_findings(book: Book) -> list[Finding]:
    """The findings of the pages in view. One that two steps share is given once."""
    found = (finding for sheet in sheets_of(book) for finding in _findings_in_view(book, sheet))
    return [*ENTRIES.findings(book), *dict.fromkeys(found)]


def settled_conflicts(book: Book) -> list[Settled]:
    """The entries that the user has kept against another source, where a rule still reads both."""
    with book.memo.noting() as notes:
        all_findings(book)
    return settled_in(notes)


@derived
def _unreadable_on(book: Book, sheet: Sheet) -> list[Finding]:
    if not (unreadable := ENTRIES.findings(book)):
        return []
    on_the_page = set(offered(sheet.blocks(book), (place.key for each in unreadable for place in each.missing)))
    return [finding for finding in unreadable if any(place.key in on_the_page for place in finding.missing)]


def findings_on(book: Book, sheet: Sheet) -> list[Finding]:
    """A sheet's own findings, after any for text on it that cannot be read."""
    return [*_unreadable_on(book, sheet), *_findings_in_view(book, sheet)]


def coming_deadlines(book: Book) -> list[Deadline]:
    """Those still to be met, the soonest first."""
    dated = (catalog_of(book).program_of(job) for job in jobs_of(book) if job.has_deadlines)
    programs = dict.fromkeys([*whole_programs_of(book), *dated])
    deadlines = (each for program in programs for each in program.deadlines(book) if each.due.value)
    coming = (each for each in deadlines if each.standing(book.as_of) in ("Open", "Overdue"))
    return sorted(coming, key=lambda each: str(each.due.value))


def all_figures(book: Book, only: Container[str] | None = None) -> dict[str, Quantity]:
    """The headline figures with these keys, or else those of the workbook's jobs and whole programs."""
    if only is None:
        only = {key for job in jobs_of(book) for key in job.figures} | {
            key for program in whole_programs_of(book) for key in program.figures
        }
    wanted = ((key, make) for program in programs_of(book) for key, make in program.figures.items() if key in only)
    return {key: figure for key, make in wanted if (figure := make(book)) is not None}
