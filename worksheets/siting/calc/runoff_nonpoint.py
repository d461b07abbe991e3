"""TODO ATCP 51.20(4) to (7): the nonpoint pollution standards."""

from core.model.book import Book
from core.values.logic import Fact, all_of, at_least
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff_nonpoint import Pile


def is_unconfined_pile(book: Book, pile: Pile) -> Fact:
    law = RunoffLaw.of(book)
    return all_of(at_least(pile.volume, law.pile_volume), at_least(pile.depth, law.pile_depth), ~pile.confined)
