"""Worksheet 3, part C, when it is handed in alone, from a siting or a spreading workbook.

It answers to the application's two rules on the checklist, under the same names, so an explanation serves both.
No exemption applies: whoever signs the checklist vouches for it, whether or not it had to be filed.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.layout.blocks import Block, Hint, Section
from core.model.book import Book
from core.programs.evidence import Objection, failures
from core.programs.sheets import Sheet
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, worst
from core.values.traced import Traced
from worksheets.joins.checklist_evidence import borne_out
from worksheets.shared.replies import Reply
from worksheets.shared.site.people import Applicant, Planner, planner_details
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.calc.waste_and_nutrients import acres_entered, checklist_answers_tagged
from worksheets.siting.pages.worksheet3 import checklist_questions
from worksheets.siting.records.waste_and_nutrients import CHECKLIST, Answer, LandBase
from worksheets.siting.rules.checklist_objections import FOR_ANY_SPREADING
from worksheets.siting.rules.waste_and_nutrients import (
    against_answer,
    answer_holds,
    answers_are_true,
    checklist,
    independent_planner,
    planner_is_independent,
    statements_made,
)
from worksheets.spreading.rules.checklist import farm_entries


def _against(book: Book, answer: Answer) -> Iterator[Objection]:
    """A spreading workbook has no land base to show that a question applies, so its evidence counts as well."""
    yield from list(against_answer(book, answer)) or failures(book, borne_out, about=answer)


def _claims_no_spreading(book: Book) -> bool:
    """Whether a question that applies to all spreading is answered N/A, with no spreading records to test that."""
    replies = (each.reply.value for each in checklist_answers_tagged(book) if each.id in FOR_ANY_SPREADING)
    return Reply.NOT_APPLICABLE in replies and not spreading_records(book).are_kept()


def _answers(book: Book) -> Verdict:
    """Each question of the nutrient management checklist must be truly answered yes or not applicable, with a yes to
    one way of finding soil nutrient levels.
    """
    verdict = answers_are_true(book, _against)
    return worst(verdict, complete(book.form(LandBase).spread)) if _claims_no_spreading(book) else verdict


def _planner(book: Book) -> Verdict:
    """A qualified nutrient management planner other than the operator must complete the checklist."""
    return independent_planner(book)


def _unsettled_questions(book: Book) -> str:
    """Why the checklist cannot be signed yet. A failing answer would otherwise hide one that is blank or in doubt."""
    doubted = {each.id for each in statements_made(book) if answer_holds(book, each, _against).is_blank}
    numbers = [each.id for each in checklist_answers_tagged(book) if each.reply.is_blank or each.id in doubted]
    return f"These questions have no answer, or one that is in doubt: {', '.join(numbers)}." if numbers else ""


def _needs_acres(book: Book) -> bool:
    return acres_entered(book).is_blank and not book.form(LandBase).spread.is_zero


def checklist_lacks(book: Book) -> str:
    """The acres are asked for here, because a rule of the report that read them would list every field on it."""
    return _unsettled_questions(book) or "The heading needs the acres of cropland available." * _needs_acres(book)


@rule("siting.checklist-acres", "ATCP 51.16(1)(a)2.", "The cropland available", rests_on=CHECKLIST)
def checklist_acres(book: Book) -> Verdict | None:
    """The checklist must give the acres of cropland available, unless no waste is applied to land."""
    return None if book.form(LandBase).spread.is_zero else complete(acres_entered(book))


def _signer_entries(book: Book) -> list[Traced[Any]]:
    applicant = book.form(Applicant)
    return [applicant.signer, applicant.signer_title]


@rule("siting.checklist-heading", "ATCP 51.16(1)(a)2.", "The farm, and who signs for it", rests_on=CHECKLIST)
def checklist_heading(book: Book) -> Verdict:
    """The checklist must name the operator and the person who signs, and say where the farm is."""
    return complete(*farm_entries(book), *_signer_entries(book))


def _farm_and_signers(book: Book) -> Iterator[Block]:
    planner = book.form(Planner)
    yield Section("The farm", [*farm_entries(book), acres_entered(book)])
    yield Section("Who signs for the operator", _signer_entries(book))
    yield Section(Planner.title, [*planner_details(planner, asking=True), planner.is_operator])


def _questions(book: Book) -> Iterator[Block]:
    yield Section("Questions, under NRCS 590 (September 2005)", list(checklist_questions(book)))
    share = book.form(LandBase).spread
    if not share.is_blank or _claims_no_spreading(book):
        hint = Hint(f"Questions {', '.join(FOR_ANY_SPREADING)} can be N/A only if no waste is applied to land.")
        yield Section("Spreading", [hint, share])


CHECKLIST_HEADING = Sheet(
    "checklist-heading",
    "The farm and the signers",
    "ATCP 51.16(1)(a)2.",
    rules=[checklist_heading, replace(planner_is_independent, check=_planner)],
)
CHECKLIST_HEADING_STEP = Sheet(
    CHECKLIST_HEADING.key,
    CHECKLIST_HEADING.title,
    CHECKLIST_HEADING.citation,
    short="Farm and signers",
    layout=_farm_and_signers,
    rules=[*CHECKLIST_HEADING.rules, checklist_acres],
)
"""The job's form of it, which also shows the acres as missing."""
CHECKLIST_ALONE = Sheet(
    "checklist",
    "Worksheet 3, part C · Nutrient management checklist",
    "ATCP 51.16(1)(a)2.",
    short="Questions",
    layout=_questions,
    rules=[replace(checklist, check=_answers)],
)
