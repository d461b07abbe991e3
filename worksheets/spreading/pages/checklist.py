"""DATCP's annual checklist: each answer with its evidence, for the season planned and any other year started."""

from collections.abc import Iterator
from itertools import groupby

from core.layout.blocks import Block, Column, Hint, Note, Rated, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.shared.site.people import Planner, planner_details
from worksheets.spreading.calc.farm import keeps_livestock
from worksheets.spreading.calc.season import Season, season_year
from worksheets.spreading.pages.land import covering_the_herd
from worksheets.spreading.records.checklist import AnnualChecklist, ItemAnswer, answers_for, years_started
from worksheets.spreading.rules import checklist
from worksheets.spreading.rules.checklist import answer_to, evidence_in_words, farm_entries

RECALLED = (
    "The items are model-recalled and in Headland's own words. They have not been compared with DATCP's form "
    "ARM-LWR-480."
)


def _answer(book: Book, answer: ItemAnswer) -> Rated:
    answered = answer_to(book, answer)
    return Rated(answered.verdict.status, answered.reply.label if answered.reply else "Open")


def _year(book: Book, year: int) -> Iterator[Block]:
    heading = book.slot(AnnualChecklist, str(year))
    yield from (heading.kind, heading.purposes)
    if year not in years_started(book):
        yield Hint(f"Say whether the plan is initial or updated to start the checklist for {year}.")
        return
    answers = answers_for(book, year)
    rated = {each: _answer(book, each) for each in answers}
    evidence = {each: evidence_in_words(book, each) for each in answers}
    columns: list[Column[ItemAnswer]] = [
        Column("No.", lambda answer: answer.number, width=0.4),
        Column("Item", lambda answer: answer.question, width=3),
        Column("Answer", lambda answer: rated[answer], width=0.8),
        Column("Evidence", lambda answer: evidence[answer], width=2.4),
        column(ItemAnswer.reply, width=0.9),
        column(ItemAnswer.basis, width=1.4),
    ]
    yield Hint("The records answer what they can. Answer the rest for this year: no answer is carried into the next.")
    for part, own in groupby(answers, lambda answer: answer.number[0]):
        yield Table(f"Part {part} for {year}", list(own), columns)


def layout(book: Book) -> Iterator[Block]:
    yield Section("The season", [Note(RECALLED), book.form(Season).year])
    for year in dict.fromkeys([season_year(book), *years_started(book)]):
        yield Section(f"Crop year {year}", list(_year(book, year)))
    if years_started(book) and not keeps_livestock(book).is_false:
        hint = Hint("These let the records answer whether the plan has enough acres for the manure.")
        yield Section("The herd's manure", [hint, *covering_the_herd(book)])
    hint = Hint("The farmer's plan names the planner too.")
    people = [*farm_entries(book), *planner_details(book.form(Planner), asking=True)]
    yield Section("The farm and the planner", [hint, *people])


ANNUAL_CHECKLIST = Sheet(
    "annual-checklist",
    "DATCP's annual nutrient management checklist",
    "ATCP 50.48(6)",
    short="Annual checklist",
    layout=layout,
    rules=rules_in(checklist),
)
