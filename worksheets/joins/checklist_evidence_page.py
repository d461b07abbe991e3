"""The page of the spreading program that lists the records behind each answer on siting's checklist."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Rated, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.findings import Finding
from worksheets.joins import checklist_evidence
from worksheets.joins.checklist_evidence import checklist_answers
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Planner
from worksheets.siting.records.waste_and_nutrients import Answer, Question
from worksheets.siting.rules.checklist_objections import evidence
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.pages.crops import CROP_PAGE
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.pages.fields import FIELDS
from worksheets.spreading.pages.land import LAND
from worksheets.spreading.pages.sources import SOURCES
from worksheets.spreading.records.farm import Plan

_MOST_LISTED = 12


def _question(book: Book, answer: Answer) -> Iterator[Block]:
    found = evidence(book, answer.id)
    columns: list[Column[Finding]] = [
        Column("Record", lambda each: each.heading, width=2),
        Column("Status", lambda each: Rated(each.status, each.status_words), width=1.2),
        Column("What it shows", lambda each: f"{each.message} ({each.citation})", width=3.4),
    ]
    yield from (Note(Question(answer.id).label), answer.reply)
    yield Table(f"Records for {answer.id}", found[:_MOST_LISTED], columns, empty="No spreading record bears on this.")
    if len(found) > _MOST_LISTED:
        yield Note(f"And {len(found) - _MOST_LISTED:,} more, none of them worse.")
    yield from (answer.note.labelled("Planner's note"), answer.evidence.labelled("Documents"))


def layout(book: Book) -> Iterator[Block]:
    if not (answers := checklist_answers(book)):
        sited = book.form(Plan).sited
        yield Section(
            "Worksheet 3, part C",
            [sited],
            folded="The farm is not under the livestock siting rule." * (sited.value is False),
        )
        return
    site = book.form(Site)
    heading: list[Block] = [site.county, site.township, site.range, site.range_side, book.form(Planner).is_operator]
    yield Section("For the checklist's heading", heading, printed=False)
    yield Hint("These notes and documents are printed only in the substantiation file, for a county that asks for it.")
    for answer in answers:
        yield Section(f"Question {answer.id}", list(_question(book, answer)))


EVIDENCE = Sheet(
    "evidence",
    "Evidence for the nutrient checklist",
    "ATCP 51.16(1)(b)",
    short="Checklist evidence",
    layout=layout,
    rules=rules_in(checklist_evidence),
)


SUBSTANTIATION = (EVIDENCE, FARM, LAND, FIELDS, CROP_PAGE, SOURCES, APPLICATIONS)
