"""The log of loads received, and the time that each load waited to be handled."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book
from core.values.days import Day
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.materials import MaterialType


class TimeTaken(NamedTuple):
    """The hours from a load's receipt to a later step. The two bounds differ where a time of day is blank."""

    shortest: Quantity
    longest: Quantity
    is_before_receipt: bool


def days_of_receipts(book: Book) -> Sequence[date | None]:
    return book.days(Receipt, Receipt.date)


def loads_on(book: Book, day: date | None) -> Sequence[Receipt]:
    return book.where(Receipt, Receipt.date, day)


def material_type(book: Book, load: Receipt) -> MaterialType | None:
    feedstock = book.follow(load.material)
    return feedstock.type.value if feedstock else None


def _earliest_and_latest(day: Day, clock: Traced[time]) -> tuple[datetime, datetime]:
    """With no time, they are the first and the last minute of the day."""
    return (
        datetime.combine(day.or_earliest, clock.value or time.min),
        datetime.combine(day.or_earliest, clock.value or time(23, 59)),
    )


def has_time_left(book: Book, load: Receipt, limit: Quantity) -> bool:
    """Whether the hours allowed for a dated load surely had not run out when today began."""
    arrived, _ = _earliest_and_latest(load.date, load.time)
    today = datetime.combine(book.as_of.value or load.date.or_earliest, time.min)
    return (today - arrived).total_seconds() < 3600 * float(limit.value or 0)


def time_taken(load: Receipt, day: Day, clock: Traced[time]) -> TimeTaken:
    """The time from a dated load's receipt to a dated step."""
    arrived_from, arrived_by = _earliest_and_latest(load.date, load.time)
    done_from, done_by = _earliest_and_latest(day, clock)
    is_exact = not (load.time.is_blank or clock.is_blank)

    def hours(span: timedelta, bound: str) -> Quantity:
        figure = Quantity(Decimal(span.total_seconds()) / 3600, parts=(day, load.date))
        return figure.named("Time taken" if is_exact else f"Time taken, {bound}", "hours", 1)

    return TimeTaken(
        hours(done_from - arrived_by, "at least"), hours(done_by - arrived_from, "at most"), done_by < arrived_from
    )
