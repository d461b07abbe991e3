"""The answers that a site is asked for under NR 502.04(1), and NR 502.12(10) and (11). Its tier decides which."""

from core.model.book import Book
from core.values.logic import Fact
from worksheets.compost.calc.duties import owes
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.handling import attracts_animals
from worksheets.compost.terms import Duty


def performance_questions(book: Book) -> list[Fact]:
    practice = book.form(Practice)
    if not owes(book, Duty.PERFORMANCE_STANDARDS).is_true:
        return []
    return [
        practice.surface_water,
        practice.wetlands,
        practice.groundwater,
        practice.species,
        practice.gas,
        practice.air,
    ]


def operating_questions(book: Book) -> list[Fact]:
    practice, questions = book.form(Practice), []
    if owes(book, Duty.OPERATING_STANDARDS).is_true:
        questions += [practice.separated, practice.prompt]
        questions += [] if attracts_animals(book).is_false else [practice.animals]
        questions += [practice.size, practice.aerobic, practice.equipment, practice.wetted]
        questions += [practice.stable, practice.sharps, practice.toxins, practice.marketed]
    if owes(book, Duty.NO_NUISANCE).is_true:
        questions.append(practice.nuisance)
    return questions


def drainage_questions(book: Book) -> list[Fact]:
    practice = book.form(Practice)
    if not owes(book, Duty.DESIGN_STANDARDS).is_true:
        return []
    return [practice.vegetated, practice.controls, practice.sloped, practice.improved]


def design_questions(book: Book) -> list[Fact]:
    drainage = drainage_questions(book)
    return [*drainage, book.form(Practice).room] if drainage else []
