"""Worksheet 3, part C: the nutrient management checklist, in the application and as a report of its own."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.catalog import catalog_of
from core.rules.findings import Finding
from reports.documents.common import applicant_certifies, conclusion, planner_certifies, survey_range
from reports.documents.definition import Report
from reports.documents.parts import Box, Column, Cover, Form, Part, Row, Table, Ticks, Worded, ticks
from worksheets.joins.checklist_alone import CHECKLIST_ALONE, CHECKLIST_HEADING, checklist_lacks
from worksheets.shared.replies import Reply
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Owner, Planner
from worksheets.siting.calc.waste_and_nutrients import acres_for_spreading, checklist_answers_tagged
from worksheets.siting.program import SITING
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.spreading.program import SPREADING

_PLANNER_CERTIFIES = (
    "I certify that I am a qualified nutrient management planner, that I answered this checklist, and that the "
    "documents that I hold in support of each answer are complete and accurate to the best of my knowledge."
)
_OPERATOR_CERTIFIES = (
    "I certify for the operator that I have read this checklist, and that its answers and the documents behind them "
    "are complete and accurate to the best of my knowledge."
)


def _heading(book: Book) -> Row:
    site = book.form(Site)
    return Row(
        Box(book.form(Applicant).legal_name, "Operator", width=2.6),
        Box(site.county, "County", width=1.3),
        Box(site.township, "Town", width=0.6),
        Box(survey_range(site), "Range", width=0.6),
        Box(acres_for_spreading(book), "Cropland available", width=1.2),
        Box("", "Date submitted", width=1.2),
    )


def _reply(answer: Answer) -> Ticks:
    """The checklist has no box for no, so one is printed only where that is the answer."""
    given = answer.reply.value
    offered = (each for each in Reply if each is not Reply.NO or given is Reply.NO)
    return Ticks([(each.label, each is given) for each in offered], [answer.reply])


def _planner(planner: Planner) -> Row:
    credential = Box(ticks(planner.credential), planner.credential.label, width=3.6)
    return Row(credential, Box(ticks(planner.is_operator), "The planner is the operator"))


def _entries_behind(book: Book) -> Iterator[Box]:
    """What the checklist's rules read beside it, and the application prints on its other pages."""
    if names := [owner.name for owner in book.rows(Owner)]:
        yield Box(Worded("; ".join(each.text for each in names), names), Owner.title, width=4)
    if not (share := book.form(LandBase).spread).is_blank:
        yield Box(share)


def checklist_parts(book: Book, *more: Box) -> Iterator[Part]:
    """The checklist's heading with any more boxes, its questions and both signatures."""
    columns: list[Column[Answer]] = [
        Column("No.", lambda answer: answer.id, width=0.4),
        Column("Question, under NRCS 590 (September 2005)", lambda answer: Question(answer.id).label, width=7),
        Column("Answer", _reply, width=1.35),
    ]
    yield Form([_heading(book), *([Row(*more)] if more else []), _planner(book.form(Planner))])
    yield Table(checklist_answers_tagged(book), columns, boxed=True)
    yield planner_certifies(book, "checklist", _PLANNER_CERTIFIES)
    yield applicant_certifies(book, "checklist", _OPERATOR_CERTIFIES)


def _document(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    concluded = conclusion(
        findings, "Every question is answered, and none of the farm's records contradicts an answer."
    )
    yield Cover(CHECKLIST_ALONE.title, catalog_of(book).site_name(book), parts=[concluded])
    yield from checklist_parts(book, *_entries_behind(book))


CHECKLIST_REPORT = Report(
    "checklist",
    SITING.name,
    CHECKLIST_ALONE.title,
    "Wis. Adm. Code s. ATCP 51.16(1)(a)2.",
    "This is not the State's printed form. The questions are condensed, and the certifications are in our own words.",
    (CHECKLIST_ALONE, CHECKLIST_HEADING),
    lacks=checklist_lacks,
    also_in=(SPREADING.name,),
    document=_document,
)
