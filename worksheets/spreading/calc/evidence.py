"""TODO ATCP 51.16(1)(b): the records that support or contradict each answer on the nutrient management checklist."""

from collections.abc import Sequence

from core.model.book import Book
from worksheets.siting.records.waste_part_c import Answer, Question
from worksheets.spreading.records.farm import Plan


def answers_rename(book: Book) -> Sequence[Answer]:
    return [book.slot(Answer, question) for question in Question] if book.form(Plan).sited.value else []


def given(book: Book) -> Sequence[Answer]:
    return [answer for answer in answers_rename(book) if answer.reply.value]


def nothing_answered(book: Book) -> str:
    whole = answers_rename(book) and len(given(book)) == len(answers_rename(book))
    return "" if whole else "Every question of the siting checklist needs its answer."
