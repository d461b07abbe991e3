"""ATCP 51.16(1)(b): whether the spreading records bear out each answer on siting's nutrient management checklist."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require
from core.values.logic import answered, holds
from worksheets.siting.records.waste_part_c import CHECKLIST, Answer, Question, Reply
from worksheets.siting.rules.waste_evidence import evidence
from worksheets.spreading.records.farm import Plan


def checklist_answers(book: Book) -> Sequence[Answer]:
    return [book.slot(Answer, question) for question in Question] if book.form(Plan).sited.value else []


def answers_given(book: Book) -> Sequence[Answer]:
    return [answer for answer in checklist_answers(book) if answer.reply.value]


def nothing_answered(book: Book) -> str:
    whole = checklist_answers(book) and len(answers_given(book)) == len(checklist_answers(book))
    return "" if whole else "Every question of the siting checklist needs its answer."


@rule(
    "spreading.evidence", "ATCP 51.16(1)(b)", "The records bear out the answer", each=answers_given, rests_on=CHECKLIST
)
def borne_out(book: Book, answer: Answer) -> Verdict:
    found = evidence(book, answer.id)
    # Fields that lack a current test may be covered by another of the three ways.
    elsewhere = CHECKLIST.shipped.tagged(answer.id, "soil") and any(
        each.reply.value is Reply.YES
        for each in checklist_answers(book)
        if CHECKLIST.shipped.tagged(each.id, "interim")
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
    return complete(answer.reply).saying("No record contradicts it.")
