"""The planner's file under ATCP 51.16(1)(b): each answer on the checklist, and then the records behind them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.catalog import catalog_of
from core.rules.findings import Finding
from reports.documents.common import conclusion, planner_certifies
from reports.documents.parts import (
    Box,
    Column,
    Contents,
    Cover,
    Enclosure,
    Marked,
    Part,
    Prose,
    Section,
    Table,
    Tone,
    Worded,
    is_entered,
)
from reports.documents.spreading import plan_records
from worksheets.joins.checklist_evidence import checklist_answers, nothing_answered
from worksheets.shared.land.fields import acres_available
from worksheets.shared.site.people import Applicant, Planner
from worksheets.siting.records.waste_and_nutrients import Answer, Question
from worksheets.siting.rules.checklist_objections import evidence

_MOST_NAMED = 12
_CONCLUSION = "No record in this file contradicts an answer on the checklist."
_STATEMENT = (
    "I certify that the records in this file are those on which I based my answers on worksheet 3, part C, and that "
    "they are true and complete to the best of my knowledge."
)


def substantiation(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    planner = book.form(Planner)
    purpose = (
        "This file gives the records behind each answer on the nutrient management checklist, which is worksheet 3, "
        "part C of the livestock siting application. It includes the planner's own notes and documents."
    )
    yield Cover(
        "Substantiation of the nutrient management checklist",
        catalog_of(book).site_name(book),
        facts=[Box(book.form(Applicant).legal_name), Box(planner.name), Box(planner.firm), Box(acres_available(book))],
        parts=[Prose(purpose), conclusion(findings, nothing_answered(book) or _CONCLUSION)],
        own_page=True,
    )
    yield Contents()
    chapters = [
        ("answers", "The answers", "ATCP 51.16(1)(b)", _answers(book)),
        ("farm", "The farm and its plan", "NR 151.07, 151.08, 243.05", plan_records.farm(book)),
        ("land", "Land for the herd", "ATCP 51.16, NR 243.14(1)", plan_records.land(book)),
        ("fields", "Fields and soils", "NR 151.02, 151.04, 151.075", plan_records.fields(book)),
        ("crops", "Crops and their needs", "UW-Extension A2809", plan_records.crops(book)),
        ("manure", "Manure and fertilizer", "NRCS 590", plan_records.nutrients(book)),
    ]
    for number, (anchor, title, citation, parts) in enumerate(chapters, 1):
        printed = list(parts) or [Prose("Nothing is entered.")]
        yield Section(title, printed, number=f"{number}.", citation=citation, anchor=anchor)
    yield planner_certifies(book, "substantiation", _STATEMENT)


def _answers(book: Book) -> Iterator[Part]:
    if not (answers := checklist_answers(book)):
        yield Prose("The farm is not entered as having or seeking a siting approval, so it has no checklist.")
    for answer in answers:
        yield Section(f"Question {answer.id}", list(_answer(book, answer)))


def _answer(book: Book, answer: Answer) -> Iterator[Part]:
    yield Prose(Question(answer.id).label)
    reply = answer.reply if is_entered(answer.reply) else Worded("none given", [answer.reply])
    yield Prose("Answer: ", reply, ".", tone=Tone.STRONG)
    if is_entered(answer.note):
        yield Prose("Planner's note: ", answer.note)
    if is_entered(answer.evidence):
        yield Enclosure("Documents", answer.evidence)
    alike = defaultdict[tuple[str, str, str], list[Finding]](list)
    for each in evidence(book, answer.id):
        alike[each.rule.id, each.citation, each.status_words].append(each)
    columns: list[Column[list[Finding]]] = [
        Column("Requirement", lambda group: f"{group[0].rule.title} ({group[0].citation})", width=3),
        Column("Records", _records, width=3),
        Column("Status", lambda group: Marked(group[0].status_words, group[0].status), width=1.5),
    ]
    yield Table(list(alike.values()), columns, empty="No spreading record bears on this answer.")


def _records(findings: Sequence[Finding]) -> str:
    """The names of the rows that fare alike under one rule."""
    if not (names := [each.subject_name for each in findings if each.subject_name]):
        return findings[0].message if findings[0].rule.in_log else "The plan as a whole"
    more = [f"and {len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return "; ".join([*names[:_MOST_NAMED], *more])
