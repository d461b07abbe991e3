"""What the list of pages holds: each job's numbered steps, the pages beside them, and whole programs."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from core.model.book import Book
from core.programs.catalog import jobs_of, program_sheets_of, whole_programs_of
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from worksheets.shared.map.pages import SITE_MAP


class Line(NamedTuple):
    key: str
    text: str


class Part(NamedTuple):
    heading: str
    lines: Sequence[Line]
    job: Job | None = None
    """The job whose steps these are."""


def document_key(job: Job) -> str:
    """Of a job's last step, which is the page of reports with its document chosen."""
    return f"document-{job.name}"


def contents(book: Book, beside: Collection[Sheet], in_view: Sheet | None, *, signing: bool) -> list[Part]:
    """A page is listed once, where it is first needed. The one in view stays, whatever the last answer was."""
    listed: set[Sheet] = set()

    def lines(sheets: Sequence[Sheet], *, as_steps: bool = False) -> list[Line]:
        fresh = [sheet for sheet in dict.fromkeys(sheets) if sheet not in listed]
        listed.update(fresh)
        return [Line(sheet.key, sheet.step_name if as_steps else sheet.short) for sheet in fresh]

    steps = {job: job.steps_in(book) for job in jobs_of(book)}
    whole = list(_whole_programs(book))
    needed = {*beside, *(sheet for each in (*steps.values(), *dict(whole).values()) for sheet in each)}
    parts = []
    for job, own in steps.items():
        shown = [step for step in job.steps if step in own or (step is in_view and step not in needed)]
        numbered = lines(shown, as_steps=True)
        parts.append(Part(job.title, numbered + [Line(document_key(job), "Preview and sign")] * signing, job))
    programs = [Part(heading, lines(sheets)) for heading, sheets in whole]
    parts += [Part("Also needs attention", lines(list(beside))), *programs]
    tools = [sheet for sheet in program_sheets_of(book) if sheet.part == SITE_MAP.part]
    parts.append(Part("Optional", lines([*tools, *filter(None, [in_view])])))
    return [part for part in parts if part.lines]


def _whole_programs(book: Book) -> Iterator[tuple[str, list[Sheet]]]:
    headings: dict[Sheet, str] = {}
    for program in whole_programs_of(book):
        for sheet in program.sheets:
            headings.setdefault(sheet, sheet.part or program.title)
    map_first = sorted(headings, key=lambda sheet: sheet.part != SITE_MAP.part)
    return ((heading, list(sheets)) for heading, sheets in groupby(map_first, headings.__getitem__))
