"""ATCP 50.48(6): DATCP's annual checklist, for each crop year in which the planner has started one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from core.model.book import Book
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require
from core.values.logic import Fact, Statement, asking_for, in_doubt, standing_on
from core.values.traced import Traced
from worksheets.shared.land.fields import Feature
from worksheets.shared.objections import answered_no
from worksheets.shared.replies import Reply
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner, planner_details
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.law import ChecklistLaw
from worksheets.spreading.records.checklist import AnnualChecklist, ItemAnswer, answers_for, years_started
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.rules.checklist_evidence import Outcome, applications_in, evidence_for, fields_in

_LABORATORY, _SOIL_TESTS, _UNTESTED_FIELDS, _GULLIES, _WINTER_PLAN = "1a", "1b", "1c", "1k", ("2a", "2b")


class Answered(NamedTuple):
    """An item as the checklist shows it."""

    reply: Reply | None
    """None while it is open, or while a record contradicts the planner's N/A."""
    by_the_records: bool
    verdict: Verdict


def _shown_to_apply(book: Book, answer: ItemAnswer) -> Iterator[Objection]:
    year, number = answer.crop_year, answer.number
    if evidence_for(book, answer).outcome is Outcome.PARTLY_MET:
        yield Objection(f"It concerns the records for {year}.", Fact(True, parts=(answer.reply,)))
    if number == _UNTESTED_FIELDS:
        tests = evidence_for(book, book.slot(ItemAnswer, str(year), _SOIL_TESTS))
        if tests.outcome in (Outcome.FAILS, Outcome.OPEN):
            yield Objection(tests.words, Fact(tests.outcome is Outcome.FAILS or None, parts=(answer.reply,)))
    for field in fields_in(book, year):
        if number == _LABORATORY:
            yield from shown_by(book, field, Fact(not field.tested.is_blank, parts=(field.tested,)), "It was tested.")
        if number == _GULLIES:
            yield from shown_by(book, field, field.features.has(Feature.CHANNELS))
        for each in applications_in(book, field, year) if number in _WINTER_PLAN else ():
            if isinstance(each, ManureApplication):
                yield from shown_by(book, each.row, each.frozen_or_snow_covered, "It goes on frost or snow.")


def _against(book: Book, answer: ItemAnswer) -> Iterator[Objection]:
    if answer.number == _LABORATORY:
        yield from answered_no(book, book.form(Plan).laboratory)
    if answer.reply.value is Reply.NOT_APPLICABLE:
        yield from _shown_to_apply(book, answer)


def _by_the_planner(book: Book, answer: ItemAnswer) -> Answered:
    given = answer.reply.value
    if given is None:
        return Answered(None, False, complete(answer.reply))
    stands = upheld(book, answer.reply.is_(Reply.YES, Reply.NOT_APPLICABLE), _against, answer)
    verdict = require(stands, "Correct the answer, or the plan.")
    if stands.is_true:
        return Answered(given, False, verdict)
    return Answered(Reply.NO if stands.is_false and given is not Reply.NOT_APPLICABLE else None, False, verdict)


def answer_to(book: Book, answer: ItemAnswer) -> Answered:
    """The records answer wherever they decide. A planner's No always stands, since a planner may know more."""
    shown = evidence_for(book, answer)
    basis, traces = standing_on(shown.recalled), () if shown.trace is None else (shown.trace,)
    if shown.outcome is Outcome.FAILS:
        failed = Statement(False, parts=(Traced(True, "", (*traces, basis)),), words=shown.words)
        return Answered(Reply.NO, True, require(failed, "Correct the plan, or explain it."))
    if answer.reply.value is Reply.NO:
        return _by_the_planner(book, answer)
    match shown.outcome:
        case Outcome.OPEN:
            return Answered(None, True, require(in_doubt(shown.words, traces or (asking_for(answer.reply),))))
        case Outcome.MET:
            return Answered(Reply.YES, True, Verdict(Status.MET, basis, message=shown.words))
        case Outcome.UNCONCERNED:
            return Answered(Reply.NOT_APPLICABLE, True, not_applicable(shown.words, basis))
    own = _by_the_planner(book, answer)
    return own._replace(verdict=own.verdict.given(basis))


def evidence_in_words(book: Book, answer: ItemAnswer) -> str:
    """Why an item is answered as it is."""
    answered, shown = answer_to(book, answer), evidence_for(book, answer)
    if answered.by_the_records:
        return f"Records: {shown.words}"
    if answer.reply.is_blank:
        return f"For the planner to answer. {shown.words}".strip()
    if answered.verdict.status.is_open and answer.reply.value is not Reply.NO:
        return " ".join(answered.verdict.test.reasons()) or "A record may contradict the planner's answer."
    return f"Planner's answer. {shown.words}".strip()


def _checklists(book: Book) -> Sequence[AnnualChecklist]:
    return [book.slot(AnnualChecklist, str(year)) for year in years_started(book)]


def _answers(book: Book) -> Sequence[ItemAnswer]:
    return [answer for year in years_started(book) for answer in answers_for(book, year)]


def farm_entries(book: Book) -> list[Traced[Any]]:
    site = book.form(Site)
    return [book.form(Applicant).legal_name, site.county, site.township, site.range, site.range_side]


@rule(
    "spreading.checklist-heading",
    "ATCP 50.48(6)",
    "The annual checklist's heading",
    each=_checklists,
    rests_on=ChecklistLaw.items,
)
def heading(book: Book, checklist: AnnualChecklist) -> Verdict:
    """The checklist must name the operator and the planner, and say where the farm is, whether the plan is new, and
    which programs call for it.
    """
    return complete(checklist.kind, checklist.purposes, *farm_entries(book), *planner_details(book.form(Planner)))


@rule("spreading.checklist-item", "ATCP 50.48(6)", "Annual checklist item", each=_answers, rests_on=ChecklistLaw.items)
def item(book: Book, answer: ItemAnswer) -> Verdict:
    """Each item of DATCP's annual checklist must be truly answered yes or not applicable for that crop year."""
    return answer_to(book, answer).verdict
