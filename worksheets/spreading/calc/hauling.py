"""What the log has taken from each source, and what was measured to be on hand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.choices import Choice
from core.values.logic import answered
from core.values.quantities import Quantity, constant, total
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.records.applications import Application
from worksheets.spreading.records.manure import Source, Stock, Unit

_DATE, _SOURCE, _UNIT = Application.date, Application.source, Application.unit


def stocks_of(book: Book, source: Source) -> list[tuple[date, Stock]]:
    """The source's measurements up to today, in order."""
    today = book.as_of.or_latest
    dated = ((row.date.value, row) for row in book.where(Stock, Stock.source, source.id))
    return sorted(((day, row) for day, row in dated if day and day <= today), key=lambda each: each[0])


class _Hauled(NamedTuple):
    amounts: Mapping[tuple[str, Unit, date], Decimal]
    uncounted: Sequence[Application]


@derived
def _hauled_to(book: Book, field: str | None) -> _Hauled:
    sums: defaultdict[tuple[str, Unit, date], Decimal] = defaultdict(Decimal)
    uncounted = []
    for row in book.where(Application, Application.field, field):
        day, source, unit, amount = _DATE.raw(row), _SOURCE.raw(row), _UNIT.raw(row), row.total.value
        if day is None or source is None or unit is None or amount is None:
            uncounted.append(row)
        else:
            sums[source, unit, day] += amount
    return _Hauled(sums, uncounted)


@derived
def _hauled(book: Book) -> _Hauled:
    fields = (None, *(field.id for field in book.rows(CropField)))
    parts = list(book.memo.paced(partial(_hauled_to, book), fields))
    sums: defaultdict[tuple[str, Unit, date], Decimal] = defaultdict(Decimal)
    for part in parts:
        for key, amount in part.amounts.items():
            sums[key] += amount
    return _Hauled(sums, [row for part in parts for row in part.uncounted])


def years_hauled(book: Book, source: Source) -> list[int]:
    hauled = _hauled(book)
    days = [day for id, _, day in hauled.amounts if id == source.id]
    days += filter(None, (_DATE.raw(row) for row in hauled.uncounted if _SOURCE.raw(row) == source.id))
    return sorted({day.year for day in days})


def busiest_days(book: Book, source: Source, span: timedelta) -> list[date]:
    """For each unit, the last day of the span in which the most was spread."""
    daily: defaultdict[Unit, dict[date, Decimal]] = defaultdict(dict)
    for (id, unit, day), amount in _hauled(book).amounts.items():
        if id == source.id:
            daily[unit][day] = amount
    backs = [timedelta(days) for days in range(span.days)]
    return sorted(
        max((sum(amounts.get(day - back, 0) for back in backs), day) for day in amounts)[1]
        for amounts in daily.values()
    )


def amounts_spread(book: Book, source: Source, first: date, last: date) -> list[Quantity]:
    """The total in each unit after the first day and through the last, and a blank for a row that may add to it."""
    hauled = _hauled(book)
    sums: defaultdict[Unit, Decimal] = defaultdict(Decimal)
    for (id, unit, day), amount in hauled.amounts.items():
        if id == source.id and first < day <= last:
            sums[unit] += amount
    amounts = [as_analyzed(latest(book, source), constant(each), Choice(unit)) for unit, each in sums.items() if each]
    for row in hauled.uncounted:
        if _SOURCE.raw(row) in (None, source.id) and first < (_DATE.raw(row) or last) <= last:
            return [*amounts, Quantity(None, parts=(answered(row.date, row.source, row.unit, row.total),))]
    return amounts


def spread_between(book: Book, source: Source, first: date, last: date) -> Quantity:
    return total(amounts_spread(book, source, first, last))
