"""TODO ATCP 51.16(1)(b): the records that support or contradict each answer on the nutrient management checklist."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require
from core.values.logic import answered, holds
from worksheets.siting.records.waste_part_c import CHECKLIST, Answer, Reply
from worksheets.siting.rules.waste_evidence import evidence
from worksheets.spreading.calc.evidence import answers_rename, given


@rule("spreading.evidence", "ATCP 51.16(1)(b)", "The records bear out the answer", each=given, rests_on=CHECKLIST)
def borne_out(book: Book, answer: Answer) -> Verdict:
    found = evidence(book, answer.id)
    # Fields that lack a current test may be covered by another of the three ways.
    elsewhere = CHECKLIST.shipped.tagged(answer.id, "soil") and any(
        each.reply.value is Reply.YES for each in answers_rename(book) if CHECKLIST.shipped.tagged(each.id, "interim")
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
