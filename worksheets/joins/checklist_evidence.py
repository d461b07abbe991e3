"""ATCP 51.16(1)(b): whether the spreading records bear out each answer on siting's nutrient management checklist."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require
from core.values.logic import answered, holds
from worksheets.shared.replies import Reply
from worksheets.siting.records.waste_and_nutrients import CHECKLIST, Answer, Question
from worksheets.siting.rules.checklist_objections import evidence
from worksheets.spreading.records.farm import Plan


def checklist_answers(book: Book) -> Sequence[Answer]:
    """Every question's answer, given or not, if the farm is under a siting approval."""
    return [book.slot(Answer, question) for question in Question] if book.form(Plan).sited.is_true else []


def answers_given(book: Book) -> Sequence[Answer]:
    return [answer for answer in checklist_answers(book) if not answer.reply.is_blank]


def nothing_answered(book: Book) -> str:
    """Why the substantiation file cannot be signed yet, or empty text if it can."""
    whole = checklist_answers(book) and len(answers_given(book)) == len(checklist_answers(book))
    return "" if whole else "Every question of the siting checklist needs its answer."


def _is_covered_by_interim_answer(book: Book, answer: Answer) -> bool:
    """Fields that lack a current soil test may be covered by another of the checklist's three ways."""
    tagged = CHECKLIST.shipped.tagged
    interim = (each for each in checklist_answers(book) if tagged(each.id, "interim"))
    return tagged(answer.id, "soil") and any(each.reply.is_(Reply.YES).is_true for each in interim)


@rule(
    "spreading.evidence", "ATCP 51.16(1)(b)", "The records support the answer", each=answers_given, rests_on=CHECKLIST
)
def borne_out(book: Book, answer: Answer) -> Verdict:
    """The planner must be able to substantiate each answer on the nutrient management checklist. No spreading record
    may contradict a yes, or show that a question answered N/A applies.
    """
    found = evidence(book, answer.id)
    is_covered = _is_covered_by_interim_answer(book, answer)
    if not found or is_covered or answer.reply.is_(Reply.NO).is_true:
        return not_applicable("The spreading records do not test this answer.")
    first = found[0]
    if first.status is Status.NEEDS_INPUT:
        return Verdict(Status.NEEDS_INPUT, first.verdict.test, first.verdict.conditions)
    if first.status.is_open:
        against = holds(False, answer.reply, otherwise=f"{first.heading}: {first.status.label.lower()}.")
        return require(against, "Correct the plan, or explain it.", otherwise=first.status)
    about_the_maps = answer.id.startswith("1")
    if answer.reply.is_(Reply.NOT_APPLICABLE).is_true and about_the_maps:
        # A setback is met where there is nothing to keep back from, and then nothing need be on the maps.
        return Verdict(Status.ADVICE, answered(answer.reply), message="It is answered N/A, yet records bear on it.")
    if answer.reply.is_(Reply.NOT_APPLICABLE).is_true:
        applies = holds(False, answer.reply, otherwise=f"It is answered N/A, yet records bear on it: {first.heading}.")
        return require(applies, "Answer it yes or no.")
    if about_the_maps:
        return not_applicable("No record contradicts it, but only the maps can bear it out.")
    return complete(answer.reply).saying("No record contradicts it.")
