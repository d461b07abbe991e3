"""ATCP 51.16(1)(b): the records that support or contradict each answer on the nutrient management checklist."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Note, Rated, Section, Signature, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.findings import Finding
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require
from core.values.logic import answered, holds
from worksheets.site.people import Planner
from worksheets.site.signatures import planner_details
from worksheets.siting.waste.evidence import evidence
from worksheets.siting.waste.part_c import CHECKLIST, Answer, Question, Reply
from worksheets.spreading.farm import Plan

EVIDENCE = Sheet("evidence", "Evidence for the nutrient checklist", "ATCP 51.16(1)(b)", short="Checklist evidence")
_MOST_LISTED = 12


def _answers(book: Book) -> Sequence[Answer]:
    return [book.slot(Answer, question) for question in Question] if book.form(Plan).sited.value else []


def _given(book: Book) -> Sequence[Answer]:
    return [answer for answer in _answers(book) if answer.reply.value]


@EVIDENCE.rule(
    "spreading.evidence", "ATCP 51.16(1)(b)", "The records bear out the answer", each=_given, rests_on=CHECKLIST
)
def borne_out(book: Book, answer: Answer) -> Verdict:
    found = evidence(book, answer.id)
    # Fields that lack a current test may be covered by another of the three ways.
    elsewhere = CHECKLIST.shipped.tagged(answer.id, "soil") and any(
        each.reply.value is Reply.YES for each in _answers(book) if CHECKLIST.shipped.tagged(each.id, "interim")
    )
    if not found or elsewhere or answer.reply.value is Reply.NO:
        return not_applicable("The spreading records do not test this answer.")
    first = found[0]
    if first.status is Status.NEEDS_INPUT:
        return Verdict(Status.NEEDS_INPUT, first.verdict.test, first.verdict.conditions)
    if first.status.is_open:
        against = holds(False, answer.reply, otherwise=f"{first.heading}: {first.status.label.lower()}.")
        return require(against, "Correct the plan, or explain it.", otherwise=first.status)
    about_the_maps = answer.id.startswith("1")
    if answer.reply.value is Reply.NOT_APPLICABLE and about_the_maps:
        # A setback is met where there is nothing to keep back from, and then nothing need be on the maps.
        return Verdict(Status.ADVICE, answered(answer.reply), message="It is answered N/A, yet records bear on it.")
    if answer.reply.value is Reply.NOT_APPLICABLE:
        applies = holds(False, answer.reply, otherwise=f"It is answered N/A, yet records bear on it: {first.heading}.")
        return require(applies, "Answer it yes or no.")
    if about_the_maps:
        return not_applicable("No record contradicts it, but only the maps can bear it out.")
    return complete(answer.reply)._replace(message="No record contradicts it.")


def nothing_answered(book: Book) -> str:
    whole = _answers(book) and len(_given(book)) == len(_answers(book))
    return "" if whole else "Every question of the siting checklist needs its answer."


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


@EVIDENCE.layout
def layout(book: Book) -> Iterator[Block]:
    if not (answers := _answers(book)):
        sited = book.form(Plan).sited
        yield Section("Worksheet 3, part C", [sited], folded="The farm is not sited." * (sited.value is False))
        return
    yield Hint("These notes and documents are printed only in the substantiation file, for a county that asks for it.")
    for answer in answers:
        yield Section(f"Question {answer.id}", list(_question(book, answer)))
    covers = "The records in this file, as those behind the answers on worksheet 3, part C."
    yield Signature("substantiation-planner", "planner", covers, planner_details(book.form(Planner)))
