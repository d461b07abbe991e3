"""TODO Worksheet 3, part C: the planner's nutrient management checklist."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, upheld
from core.rules.checking import is_met
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, require, when
from core.values.logic import Fact, all_of, answered, any_of, holds
from core.values.spellings import squeezed
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.people import Applicant, Owner, Planner, planner_details
from worksheets.siting.records.timeline import Outcome, Timeline
from worksheets.siting.records.waste_part_b import LandBase
from worksheets.siting.records.waste_part_c import CHECKLIST, Answer, Question, Reply
from worksheets.siting.rules.waste_evidence import against_not_applicable, against_yes
from worksheets.siting.rules.waste_part_b import files_checklist, share_is_borne_out
from worksheets.siting.rules.waste_sheet import waste_permit_exemption

NOT_REQUIRED = "The facility is exempt from the checklist."


def answers(book: Book, tag: str = "") -> list[Answer]:
    return [book.slot(Answer, question) for question in Question if not tag or CHECKLIST.shipped.tagged(question, tag)]


def _objections(book: Book, answer: Answer) -> Iterator[Objection]:
    if answer.reply.is_(Reply.NOT_APPLICABLE).is_true:
        yield from against_not_applicable(book, answer.id)
    # Fields that lack a current test may be covered by another of the three ways.
    elif answer.id != "3a" or not any(each.reply.is_(Reply.YES).is_true for each in answers(book, "interim")):
        yield from against_yes(book, answer.id)


def _is_agreed(book: Book, answer: Answer) -> Fact:
    agreed = answer.reply.is_(Reply.YES, Reply.NOT_APPLICABLE)
    stated = holds(agreed.value, agreed, otherwise=f"Question {answer.id} is answered no.")
    return upheld(book, stated, _objections, answer) if stated.is_true else stated


@rule("siting.checklist", "ATCP 51.16(1)(a)2.", "Nutrient checklist (NRCS 590, September 2005)", rests_on=CHECKLIST)
def checklist(book: Book) -> Verdict:
    """Unless the facility is exempt, each question of the nutrient management checklist must be truly answered yes or
    not applicable, with a yes to one way of finding soil nutrient levels.
    """
    soil = answers(book, "soil")
    stated = (answer for answer in answers(book) if answer not in soil or answer.reply.is_(Reply.YES).is_true)
    all_agreed = all_of(*(_is_agreed(book, answer) for answer in stated))
    one_way = any_of(*(answer.reply.is_(Reply.YES) for answer in soil))
    tested = holds(one_way.value, one_way, otherwise="No way of finding soil nutrient levels is answered yes.")
    if book.form(LandBase).spread.value == 0:
        tested = share_is_borne_out(book)
    whole = all_of(all_agreed, tested, answered(*(answer.reply for answer in soil)))
    fix = "Revise the nutrient management plan until each answer is true. The State's checklist has no box for no."
    return when(files_checklist(book), require(whole, fix), NOT_REQUIRED)


@rule("siting.planner", "ATCP 51.16(1)(a)2.", "A qualified planner other than the operator")
def planner_is_independent(book: Book) -> Verdict:
    """Unless the facility is exempt, a qualified nutrient management planner other than the operator must complete the
    checklist.
    """
    planner, applicant = book.form(Planner), book.form(Applicant)
    operators = (applicant.legal_name, applicant.signer, *(owner.name for owner in book.rows(Owner)))
    same = [name for name in operators if name.value and squeezed(name.text) == squeezed(planner.name.text)]
    other = holds(
        not same, planner.name, otherwise=f"{planner.name.text} is also the applicant, its signer or an owner."
    )
    independent = all_of(~planner.is_operator, other, answered(*planner_details(planner)))
    fix = "Have a qualified planner who is not the operator complete the checklist."
    return when(files_checklist(book), require(independent, fix), NOT_REQUIRED)


def _soil_tests_assumed(book: Book) -> bool:
    assumed = any(answer.reply.is_(Reply.YES).is_true for answer in answers(book, "interim"))
    return assumed and files_checklist(book).is_true and not is_met(book, waste_permit_exemption)


@rule("siting.soil-sampling", "ATCP 51.16(1)(a)2.", "Soil tests that were assumed", rests_on=CHECKLIST)
def soil_sampling(book: Book) -> Verdict | None:
    """Fields whose soil nutrient levels were assumed or estimated must be sampled within {WasteLaw.sampling_deadline}
    of approval, and the plan revised.
    """
    message = f"Sample those fields within {WasteLaw.of(book).sampling_deadline} of approval, and revise the plan."
    return advise(holds(_soil_tests_assumed(book), otherwise=""), message)


def sampling_deadlines(book: Book) -> Sequence[Deadline]:
    dates = book.form(Timeline)
    if not (_soil_tests_assumed(book) and dates.decided.is_answer and dates.outcome.is_(Outcome.GRANTED).is_true):
        return []
    due = dates.decided.plus(WasteLaw.of(book).sampling_deadline)
    return [Deadline("Sample the fields whose soil tests were assumed", "Worksheet 3, part C", "Operator", due)]
