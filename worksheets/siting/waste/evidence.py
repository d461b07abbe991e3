"""Which of the spreading program's findings bear on each question of the checklist.

The rules are named by id, because that program builds on this one.
"""

from typing import Any

from core.book import Book
from core.findings import Finding, tally, worst_status
from core.layout import Column, Rated
from core.programs import programs_of
from core.sheets import rule_findings
from core.verdicts import Status

_RULES = {
    "1a": ("field",),
    "1b": ("soil-loss", "2015-conduits"),
    "1c": ("2005-wells",),
    "1d": ("2005-winter-site", "2005-winter-rate"),
    "1e": ("2005-upslope",),
    "1f": ("2005-fall-nitrogen", "2005-fall-fertilizer"),
    "2": ("tolerable-loss",),
    "3a": ("field-tested",),
    "4": ("crop", "entry", "nitrogen", "fertilizer-nitrogen"),
    "5": ("land-nitrogen", "land-phosphorus"),
    "6": ("phosphorus", "fertilizer-phosphorus"),
    "8a": ("2005-surface-rate",),
    "8b": ("2005-near-water",),
    "9": ("source",),
}


def is_kept(book: Book) -> bool:
    return any(program.name == "spreading" for program in programs_of(book))


def evidence(book: Book, question: str) -> list[Finding]:
    rules = (book.catalog.rules[f"spreading.{name}"] for name in _RULES.get(question, ()))
    found = (finding for rule in rules for finding in rule_findings(book, rule))
    return sorted((each for each in found if each.status is not Status.NOT_APPLICABLE), key=lambda f: f.status.rank)


def standing(book: Book, question: str) -> Rated:
    if not (found := evidence(book, question)):
        return Rated(Status.NOT_APPLICABLE, "No record bears on it")
    return Rated(worst_status(found), tally(found))


def records_column(book: Book) -> Column[Any]:
    help = "What the spreading records say. The page “Checklist evidence” lists them."
    return Column("Records", lambda answer: standing(book, answer.id), width=1.7, help=help, printed=False)
