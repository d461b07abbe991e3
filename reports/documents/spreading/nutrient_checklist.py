"""DATCP's annual nutrient management checklist for one crop year."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.catalog import catalog_of
from core.rules.findings import Finding
from core.values.quantities import total
from reports.documents.common import conclusion, planner_certifies, survey_range
from reports.documents.definition import Report, Subjects
from reports.documents.parts import Box, Column, Cover, Form, Part, Row, Table, Ticks, Worded, ticks
from worksheets.shared.replies import Reply
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner
from worksheets.spreading.calc.season import season_year
from worksheets.spreading.pages.checklist import ANNUAL_CHECKLIST, RECALLED
from worksheets.spreading.program import SPREADING
from worksheets.spreading.records.checklist import (
    AnnualChecklist,
    ItemAnswer,
    answers_for,
    with_one_checklist,
    years_started,
)
from worksheets.spreading.rules.checklist import answer_to, evidence_in_words
from worksheets.spreading.rules.checklist_evidence import fields_in

_TITLE = "Annual nutrient management checklist"
_STATEMENT = (
    "I certify that I am a qualified nutrient management planner, that I have reviewed each answer above, including "
    "those taken from the farm's records, and that they are true of this year's plan to the best of my knowledge."
)


def _heading(book: Book, checklist: AnnualChecklist) -> Form:
    site, planner = book.form(Site), book.form(Planner)
    acres = total(field.acres for field in fields_in(book, checklist.calendar_year)).named("Cropland acres", "acres")
    return Form(
        [
            Row(
                Box(book.form(Applicant).legal_name, "Operator", width=2.6),
                Box(site.county, "County", width=1.3),
                Box(site.township, "Township", width=0.7),
                Box(survey_range(site), "Range", width=0.7),
                Box("", "Date submitted", width=1.2),
                title="The farm and its plan",
            ),
            Row(
                Box(checklist.year, "Growing season year (harvest to harvest)", width=2.6),
                Box(acres, width=1.3),
                Box(ticks(checklist.kind), checklist.kind.label, width=2.6),
            ),
            Row(Box(ticks(checklist.purposes), checklist.purposes.label)),
            Row(Box(ticks(planner.credential), planner.credential.label)),
        ]
    )


def _reply(book: Book, answer: ItemAnswer) -> Ticks:
    given = answer_to(book, answer).reply
    return Ticks([(each.label, each is given) for each in (Reply.YES, Reply.NO, Reply.NOT_APPLICABLE)])


def _evidence(book: Book, answer: ItemAnswer) -> Worded:
    words = evidence_in_words(book, answer)
    if answer_to(book, answer).by_the_records and not answer.reply.is_blank:
        words += f" The planner had answered {answer.reply.text}."
    return Worded(f"{words} {answer.basis.text}".strip(), [answer.reply, answer.basis])


def _document(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    (checklist,) = book.rows(AnnualChecklist)
    year = checklist.calendar_year
    concluded = conclusion(findings, "Every item is answered Yes or N/A, and no record for the year says otherwise.")
    columns: list[Column[ItemAnswer]] = [
        Column("No.", lambda answer: answer.number, width=0.4),
        Column("Item, under NRCS 590 (December 2015)", lambda answer: answer.question, width=4),
        Column("Answer", lambda answer: _reply(book, answer), width=1.85),
        Column("Evidence", lambda answer: _evidence(book, answer), width=2.7),
    ]
    yield Cover(f"{_TITLE}, {year}", catalog_of(book).site_name(book), parts=[concluded])
    yield _heading(book, checklist)
    yield Table(answers_for(book, year), columns, boxed=True)
    yield planner_certifies(book, "nutrient-checklist", _STATEMENT)


def _years(book: Book) -> dict[str, str]:
    """The years started, and the season planned."""
    return {str(year): str(year) for year in (*years_started(book), season_year(book))}


NUTRIENT_CHECKLIST = Report(
    "nutrient-checklist",
    SPREADING.name,
    _TITLE,
    "Wis. Adm. Code s. ATCP 50.48(6)",
    f"This is not the State's printed form. {RECALLED}",
    (ANNUAL_CHECKLIST,),
    subjects=Subjects(_years, with_one_checklist),
    document=_document,
)
