"""Amounts that cannot all be true: more taken from something than it has had."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book
from core.model.records import Record
from core.values.dates import show_date
from core.values.logic import Fact, Statement, answered, at_most
from core.values.quantities import Quantity, total


class Amount(NamedTuple):
    """A quantity that cannot be negative, with the row that records it and the day on which it counts."""

    quantity: Quantity
    record: Record | None = None
    day: date | None = None
    """With no day, a supply is there from the start and a draw comes last."""


def covered(book: Book, draws: Sequence[Amount], supplies: Sequence[Amount], drawn: str, supplied: str) -> Fact:
    """Whether on each day the draws so far are within the supplies so far. All are in one unit.

    The known draws alone can fail it. The failure names the largest of them, and leads to it.
    `drawn` and `supplied` label the two totals, such as “Sold” and “Made”.
    """
    if not draws:
        return answered()
    if any(each.quantity.value is None for each in supplies):
        return answered(*(each.quantity for each in supplies))
    taken = sorted((each for each in draws if each.quantity.value is not None), key=lambda each: each.day or date.max)
    coming = sorted(supplies, key=lambda each: each.day or date.min)
    arrived, balance = 0, Decimal(0)
    for count, draw in enumerate(taken, 1):
        while arrived < len(coming) and (coming[arrived].day or date.min) <= (draw.day or date.max):
            balance += _size(coming[arrived])
            arrived += 1
        if (balance := balance - _size(draw)) < 0:
            so_far = sorted(taken[:count], key=_size, reverse=True)
            if (test := _compared(so_far, coming[:arrived], drawn, supplied)).value is False:
                return Statement(False, parts=(test,), words=_overdrawn(book, test, so_far[0], draw.day))
    return _compared(draws, supplies, drawn, supplied)


def _size(amount: Amount) -> Decimal:
    return amount.quantity.value or Decimal(0)


def _compared(draws: Sequence[Amount], supplies: Sequence[Amount], drawn: str, supplied: str) -> Fact:
    first = draws[0].quantity
    out, held = (total(each.quantity for each in amounts).settled() for amounts in (draws, supplies))
    return at_most(out.named(drawn, first.unit, first.places), held.named(supplied, first.unit, first.places))


def _overdrawn(book: Book, test: Fact, largest: Amount, day: date | None) -> str:
    sentences = [f"These amounts cannot all be true{f' by {show_date(day)}' if day else ''}.", *test.reasons()]
    if largest.record:
        sentences.append(f"The largest is {largest.quantity}: {largest.record.title} · {book.name(largest.record)}.")
    return " ".join(sentences)
