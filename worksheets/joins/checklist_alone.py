"""Worksheet 3, part C, when it is handed in alone, from a siting or a spreading workbook.

It answers to the application's two rules on the checklist, under the same names, so an explanation serves both.
No exemption applies: whoever signs the checklist vouches for it, whether or not it had to be filed.
"""

from collections.abc import Iterator
from dataclasses import replace

from core.layout.blocks import Block, Column, Table, column
from core.model.book import Book
from core.programs.evidence import Objection, failures
from core.programs.sheets import Sheet
from core.rules.verdicts import Verdict
from worksheets.joins.checklist_evidence import borne_out
from worksheets.siting.calc.waste_and_nutrients import checklist_answers_tagged
from worksheets.siting.records.waste_and_nutrients import Answer, Question
from worksheets.siting.rules.waste_and_nutrients import (
    against_answer,
    answer_holds,
    answers_are_true,
    checklist,
    independent_planner,
    planner_is_independent,
    statements_made,
)


def _against(book: Book, answer: Answer) -> Iterator[Objection]:
    """A spreading workbook has no land base to show that a question applies, so its evidence counts as well."""
    yield from list(against_answer(book, answer)) or failures(book, borne_out, about=answer)


def _answers(book: Book) -> Verdict:
    """Each question of the nutrient management checklist must be truly answered yes or not applicable, with a yes to
    one way of finding soil nutrient levels.
    """
    return answers_are_true(book, _against)


def _planner(book: Book) -> Verdict:
    """A qualified nutrient management planner other than the operator must complete the checklist."""
    return independent_planner(book)


def unsettled_questions(book: Book) -> str:
    """Why the checklist cannot be signed yet. A failing answer would otherwise hide one that is blank or in doubt."""
    doubted = {each.id for each in statements_made(book) if answer_holds(book, each, _against).is_blank}
    numbers = [each.id for each in checklist_answers_tagged(book) if each.reply.is_blank or each.id in doubted]
    return f"These questions have no answer, or one that is in doubt: {', '.join(numbers)}." if numbers else ""


def _layout(book: Book) -> Iterator[Block]:
    columns: list[Column[Answer]] = [
        Column("No.", lambda answer: answer.id, width=0.45),
        Column("Question", lambda answer: Question(answer.id).label, width=5.2),
        column(Answer.reply, width=0.85),
    ]
    yield Table("Checklist", checklist_answers_tagged(book), columns, kind=Answer)


CHECKLIST_ALONE = Sheet(
    "checklist",
    "Worksheet 3, part C · Nutrient management checklist",
    "ATCP 51.16(1)(a)2.",
    short="Checklist",
    layout=_layout,
    rules=[replace(checklist, check=_answers), replace(planner_is_independent, check=_planner)],
)
