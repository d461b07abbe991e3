"""Where each batch stands: whether it is running, whether its merges can be true, and what it still needs."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_happened
from core.values.logic import Fact, all_of, answered, holds
from worksheets.compost.calc.mixes import ingredients
from worksheets.compost.calc.temperatures import ancestors, inflows, reduction_progress
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Batch, Method, Move


def is_running(book: Book, batch: Batch) -> bool:
    """Whether the batch is neither finished nor merged into another."""
    return batch.finished.value is None and not book.where(Move, Move.source, batch.id)


def _out_of_order(book: Book, move: Move) -> Iterator[Fact]:
    """Each way in which a merge or split cannot have happened on its date, as a fact that is false."""
    source, target = book.follow(move.source), book.follow(move.target)
    tests = [(has_happened(book, move.date), "is dated in the future")]
    tests += [(~move.date.before(source.started), "is dated before its source began")] if source else []
    tests += [(~move.date.after(target.finished), "is dated after the batch was finished")] if target else []
    return (test.said(false=f"{book.name(move)} {words}.") for test, words in tests if test.is_false)


def lineage_is_sound(book: Book, batch: Batch) -> Fact:
    """Whether every merge and split behind the batch is entered in full, and could have happened on its date."""
    moves = [move for each in (batch, *ancestors(book, batch)) for move in inflows(book, each)]
    return all_of(
        answered(*(entry for move in moves for entry in (move.source, move.date))),
        answered(*(source.started for move in moves if (source := book.follow(move.source)))),
        *(fact for move in moves for fact in _out_of_order(book, move)),
        holds(
            batch not in ancestors(book, batch), *(move.source for move in moves), otherwise="It is merged into itself."
        ),
    )


def mix_is_known(book: Book, batch: Batch) -> Fact:
    """Whether the mix that the batch names, if it names one, is listed."""
    mix = batch.mix.value
    return holds(not mix or bool(ingredients(book, mix)), batch.mix, otherwise=f"There is no mix named {mix}.")


def still_needs(book: Book, batch: Batch) -> str:
    """A sentence on what the batch lacks for pathogen reduction."""
    made, need = reduction_progress(book, batch, None), ProcessLaw.of(book).process.number
    if batch.method.value is Method.WINDROW:
        days, turns = (
            max(0, (need(row).value or 0) - (have.value or 0))
            for row, have in (("days", made.hot_days), ("turnings", made.turnings))
        )
        return f"Still needed: {days} more hot days, and {turns} more turnings on hot days."
    return f"Still needed: {need('hours')} at {ProcessLaw.of(book).hot} or more, with no break and a reading each day."


def class_a_batches(book: Book) -> Sequence[Batch]:
    """The batches that are meant to be class A."""
    return book.where(Batch, Batch.class_a, True)


def all_batches(book: Book) -> Sequence[Batch]:
    return book.rows(Batch)
