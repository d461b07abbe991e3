"""One day's season, frost, snow and forecast, as each of that day's entries gives them.

Two fields may really differ, so the other entries are second sources, against which one can be kept with a reason.
"""

from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import Field
from core.rules.law import Table
from core.values.days import Day
from core.values.logic import Fact, Statement
from core.values.quantities import Quantity
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.records.applications import Application, Fertilizer, Handling, Placed, Planned, Today

SAME_DAY = "another entry of that day"
_FREEZING = Decimal(32)
_FROST_MONTHS = (12, 1, 2, 3)
"""No rule sets them. A plan for one of these months cannot count on thawed ground."""


def _highest_by_day(
    book: Book, entry: Field[Any, Any], counts: Callable[[Any], bool], *kinds: type[Placed]
) -> dict[date, Any]:
    """It reads only the rows that count, so that an edit to any other checks nothing again."""
    column: Any = entry
    found = [
        (value, day, row)
        for kind in kinds
        for value in book.days(kind, column)
        if value and counts(value)
        for row in book.where(kind, entry, value, only=Placed.date)
        if (day := Placed.date.raw(row))
    ]
    return {day: entry.of(row) for _, day, row in sorted(found, key=lambda each: each[0])}


class WintryDays(NamedTuple):
    frost: Mapping[date, Fact]
    snow: Mapping[date, Quantity]


@derived
def wintry_days(book: Book) -> WintryDays:
    frost, snow = (_highest_by_day(book, each, bool, Application, Fertilizer) for each in (Placed.frozen, Placed.snow))
    return WintryDays(frost, snow)


@derived
def rainy_days(book: Book) -> Mapping[date, Quantity]:
    """The heaviest forecast of each day on which it bars spreading on thin soil."""
    most = CroplandLaw.of(book).thin_soil.number("rain").value or 0
    return _highest_by_day(book, Application.rain, lambda inches: inches > most, Application)


def frost_is_likely(day: date) -> bool:
    return day.month in _FROST_MONTHS


def frost_and_snow(book: Book, row: Placed | Today, day: date | None) -> tuple[Fact, Quantity]:
    frozen, snow = row.frozen, row.snow
    if day is None:
        return frozen, snow
    if isinstance(row, Planned):
        if frozen.value is False and frost_is_likely(day):
            frozen = reconciled(book, frozen, Fact(True, parts=(row.date,)), "a date from December through March")
        return frozen, snow
    days = wintry_days(book)
    if frozen.value is False:
        degrees = Handling.soil_temperature.raw(row) if isinstance(row, Handling) else None
        if degrees is not None and degrees < _FREEZING:
            measured = Handling.soil_temperature.of(row)
            frozen = reconciled(book, frozen, Fact(True, parts=(measured,)), f"a soil temperature of {measured}")
        elif day in days.frost:
            frozen = reconciled(book, frozen, days.frost[day], SAME_DAY)
    if day in days.snow and snow.value == 0:
        snow = reconciled(book, snow, days.snow[day], SAME_DAY)
    return frozen, snow


@derived
def _season(book: Book, table: Table, first: str, last: str) -> tuple[tuple[int, ...], list[Quantity]]:
    """The month and day of a season's start and of any end, and the legal values that give them."""
    ends = [table.number(row, column) for row in filter(None, (first, last)) for column in ("month", "day")]
    return tuple(int(each.value or 0) for each in ends), ends


def in_season(book: Book, day: Day, table: Table, first: str, last: str = "") -> Fact:
    """Whether the day is from the `first` row's month and day through the `last` row's, or through the year's end."""
    figures, ends = _season(book, table, first, last)
    when = None if day.value is None else (day.value.month, day.value.day)
    value = None if when is None else figures[:2] <= when and (not last or when <= figures[2:])
    return Statement(value, parts=(day, *ends), words=lambda: f"{day.label}: {day.text}.")
