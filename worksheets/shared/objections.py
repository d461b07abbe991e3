"""Two kinds of objection that one page raises against a statement on another."""

from collections.abc import Iterator
from typing import Any

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.values.logic import Fact, asking_for
from core.values.traced import Traced


def answered_no(book: Book, answer: Fact) -> Iterator[Objection]:
    """An objection, if this entry is answered no."""
    assert answer.place
    return shown_by(book, answer.place.record, ~answer)


def doubt(words: str, entry: Traced[Any]) -> Objection:
    """An objection that may or may not hold, and leads to the entry that would settle it."""
    return Objection(words, asking_for(entry))
