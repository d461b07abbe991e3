"""Worksheet 3, part C: the planner's nutrient management checklist."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Note, Section, Signature, Table, column
from core.model.book import Book
from core.model.fields import ChoiceField, FilesField, TextField
from core.model.records import Slot
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, upheld
from core.rules.verdicts import Verdict, advise, require, when
from core.values.choices import Option
from core.values.logic import Fact, all_of, answered, any_of, holds
from core.values.spellings import squeezed
from worksheets.site.facility import Site
from worksheets.site.people import Applicant, Owner, Planner
from worksheets.site.signatures import applicant_signs, planner_details
from worksheets.siting.law import WasteLaw
from worksheets.siting.timeline import Outcome, Timeline
from worksheets.siting.waste.evidence import against_not_applicable, against_yes, is_kept, records_column
from worksheets.siting.waste.part_b import LandBase, acres_for_spreading, files_checklist, share_is_borne_out
from worksheets.siting.waste.sheet import WORKSHEET_3

CHECKLIST = WasteLaw.checklist
Question = CHECKLIST.shipped.options()
_NOT_REQUIRED = "The facility is exempt from the checklist."


class Reply(Option):
    YES = "yes", "Yes"
    NOT_APPLICABLE = "na", "N/A"
    NO = "no", "No"


class Answer(Slot, table="checklist", title="Nutrient checklist"):
    question = ChoiceField("Question", Question, by_key=True)
    reply = ChoiceField("Answer", Reply)
    note = TextField(
        "Private note",
        long=True,
        private=True,
        help="What substantiates the answer. Only the substantiation file prints it.",
    )
    evidence = FilesField("Private evidence", private=True, help="Kept for a request under ATCP 51.16(1)(b).")
    key = (question,)


def _answers(book: Book, tag: str = "") -> list[Answer]:
    return [book.slot(Answer, question) for question in Question if not tag or CHECKLIST.shipped.tagged(question, tag)]


def _objections(book: Book, answer: Answer) -> Iterator[Objection]:
    if answer.reply.value is Reply.NOT_APPLICABLE:
        yield from against_not_applicable(book, answer.id)
    # Fields that lack a current test may be covered by another of the three ways.
    elif answer.id != "3a" or not any(each.reply.value is Reply.YES for each in _answers(book, "interim")):
        yield from against_yes(book, answer.id)


def _is_agreed(book: Book, answer: Answer) -> Fact:
    agreed = answer.reply.is_(Reply.YES, Reply.NOT_APPLICABLE)
    stated = holds(agreed.value, agreed, otherwise=f"Question {answer.id} is answered no.")
    return upheld(book, stated, _objections, answer) if stated.value else stated


@WORKSHEET_3.rule(
    "siting.checklist", "ATCP 51.16(1)(a)2.", "Nutrient checklist (NRCS 590, September 2005)", rests_on=CHECKLIST
)
def checklist(book: Book) -> Verdict:
    soil = _answers(book, "soil")
    stated = (answer for answer in _answers(book) if answer not in soil or answer.reply.value is Reply.YES)
    each = all_of(*(_is_agreed(book, answer) for answer in stated))
    one_way = any_of(*(answer.reply.is_(Reply.YES) for answer in soil))
    tested = holds(one_way.value, one_way, otherwise="No way of finding soil nutrient levels is answered yes.")
    if book.form(LandBase).spread.value == 0:
        tested = share_is_borne_out(book)
    whole = all_of(each, tested, answered(*(answer.reply for answer in soil)))
    fix = "Revise the nutrient management plan until each answer is true. The State's checklist has no box for no."
    return when(files_checklist(book), require(whole, fix), _NOT_REQUIRED)


@WORKSHEET_3.rule("siting.planner", "ATCP 51.16(1)(a)2.", "A qualified planner other than the operator")
def planner_is_independent(book: Book) -> Verdict:
    planner, applicant = book.form(Planner), book.form(Applicant)
    operators = (applicant.legal_name, applicant.signer, *(owner.name for owner in book.rows(Owner)))
    same = [name for name in operators if name.value and squeezed(name.text) == squeezed(planner.name.text)]
    other = holds(
        not same, planner.name, otherwise=f"{planner.name.text} is also the applicant, its signer or an owner."
    )
    independent = all_of(~planner.is_operator, other, answered(*planner_details(planner)))
    fix = "Have a qualified planner who is not the operator complete the checklist."
    return when(files_checklist(book), require(independent, fix), _NOT_REQUIRED)


def _soil_tests_assumed(book: Book) -> bool:
    assumed = any(answer.reply.value is Reply.YES for answer in _answers(book, "interim"))
    return assumed and bool(files_checklist(book).value) and not WORKSHEET_3.is_waived(book)


@WORKSHEET_3.rule("siting.soil-sampling", "ATCP 51.16(1)(a)2.", "Soil tests that were assumed", rests_on=CHECKLIST)
def soil_sampling(book: Book) -> Verdict | None:
    message = f"Sample those fields within {WasteLaw.of(book).sampling_deadline} of approval, and revise the plan."
    return advise(holds(_soil_tests_assumed(book), otherwise=""), message)


def sampling_deadlines(book: Book) -> Sequence[Deadline]:
    dates = book.form(Timeline)
    if not (_soil_tests_assumed(book) and dates.decided.value and dates.outcome.value is Outcome.GRANTED):
        return []
    due = dates.decided.plus(WasteLaw.of(book).sampling_deadline)
    return [Deadline("Sample the fields whose soil tests were assumed", "Worksheet 3, part C", "Operator", due)]


def part_c(book: Book) -> Iterator[Block]:
    title = "Part C. Nutrient management checklist"
    if files_checklist(book).value is False:
        yield Section(title, [], citation="ATCP 51.16(1)(c)", folded=_NOT_REQUIRED)
        return
    site, planner = book.form(Site), book.form(Planner)
    columns: list[Column[Answer]] = [
        Column("No.", lambda answer: answer.id, width=0.45),
        Column("Question", lambda answer: Question(answer.id).label, width=5.2),
        column(Answer.reply, width=0.85),
        *([records_column(book)] if is_kept(book) else []),
        column(Answer.note, width=1.6),
        column(Answer.evidence, width=1.2),
    ]
    place = f"Town {site.township.text or '—'} N, range {site.range.text or '—'} {site.range_side.value or ''}".strip()
    header = (
        f"Operator: {book.form(Applicant).legal_name.text or '—'}. County: {site.county.text or '—'}. {place}. "
        f"Cropland: {acres_for_spreading(book).text or '—'} acres. Standard: NRCS 590 (September 2005)."
    )
    private = Hint("Notes and evidence are the planner's own substantiation. They are not part of the application.")
    yield Section(
        title,
        [Note(header), private, Table("Checklist", _answers(book), columns, kind=Answer), planner.is_operator],
        citation="ATCP 51.16(1)(a)2.",
    )
    yield Section("Planner", planner_details(planner), printed=False)
    covers = "Worksheet 3, part C: the answers, and that the documents behind them are complete and accurate."
    yield Signature("checklist-planner", "planner", covers, planner_details(planner))
    yield applicant_signs(book, "checklist", covers)
