"""Dates as people type them and as Headland shows them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from enum import StrEnum

from dateutil import parser

from core.errors import InputError, quoted
from core.values.numbers import Notation

EARLIEST = date(1800, 1, 1)
LATEST = date(2200, 1, 1)

_IN_NUMBERS = re.compile(r"(\d{4}|\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d{1,2})(?![\d/.-])", re.ASCII)
_TIME = re.compile(r"(\d{1,2})(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?)?\s*(?:([ap])\.?m?\.?)?", re.ASCII | re.IGNORECASE)
_STAMP = re.compile(r"(.*\d)(?:T|,?\s+)(\d{1,2}:\d\d.*)", re.ASCII)
_LONGEST = 60


class DateOrder(StrEnum):
    MDY = "mdy"
    DMY = "dmy"
    YMD = "ymd"

    @property
    def label(self) -> str:
        return "-".join({"m": "month", "d": "day", "y": "year"}[letter] for letter in self)


def has_an_order(text: str) -> bool:
    """Whether it is a date in numbers alone that does not begin with a four-digit year."""
    return bool((match := _IN_NUMBERS.match(text.strip())) and len(match[1]) <= 2)


def date_in_order(text: str, order: DateOrder) -> date | None:
    """What a date that `has_an_order` means in this order, if it is on the calendar that way."""
    match = _IN_NUMBERS.match(text.strip())
    assert match
    parts = dict(zip(order, (match[1], match[3], match[4]), strict=True))
    if len(parts["y"]) == 1 or len(parts["d"]) > 2:
        return None
    try:
        return date(
            parser.parserinfo().convertyear(int(parts["y"]), len(parts["y"]) > 2), int(parts["m"]), int(parts["d"])
        )
    except ValueError:
        return None


def _evident_order(text: str, first: int, second: int, *, american: bool) -> DateOrder:
    if american and first > 12:
        raise InputError(f"{quoted(text)} has no month {first}. Write the month first, or year-month-day.")
    if not american and first != second and max(first, second) <= 12:
        raise InputError(f"{quoted(text)} could have the day or the month first. Write year-month-day.")
    return DateOrder.DMY if first > 12 else DateOrder.MDY


def parse_date(text: str, notation: Notation = Notation.POINT, order: DateOrder | None = None) -> date:
    """Read a whole date. With no `order`, American slashes put the month first."""
    text = text.strip()
    if has_an_order(text) and (match := _IN_NUMBERS.match(text)) and match[0] == split_time(text)[0]:
        american = notation is Notation.POINT and match[2] != "."
        order = order or _evident_order(text, int(match[1]), int(match[3]), american=american)
        if (day := date_in_order(text, order)) is None:
            raise InputError(f"{quoted(text)} is not a date on the calendar, read as {order.label}.")
        return day
    if re.match(r"\d{4}[/.-](1[3-9]|[2-9]\d)", text) or len(text) > _LONGEST or re.fullmatch(r"\d{1,7}", text):
        raise InputError(f"{quoted(text)} is not a date. Write it like 6/30/2026.")
    try:
        # Two defaults that share nothing expose any part that the text leaves out.
        readings = {
            parser.parse(
                text, default=default, dayfirst=order is DateOrder.DMY and has_an_order(text), ignoretz=True
            ).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    except (ValueError, OverflowError, ArithmeticError) as error:
        raise InputError(f"{quoted(text)} is not a date on the calendar. Write it like 6/30/2026.") from error
    if len(readings) > 1:
        raise InputError(f"{quoted(text)} needs a month, a day and a year, like 6/30/2026.")
    return readings.pop()


def show_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def split_time(text: str) -> tuple[str, str]:
    """The date and the time in a timestamp; the time is empty if there is none."""
    match = _STAMP.fullmatch(text.strip())
    return (match[1], match[2]) if match else (text, "")


def parse_time(text: str) -> time:
    match = _TIME.fullmatch(split_time(text)[1] or text.strip())
    if match and (match[2] or match[4]):
        hour, minute, second, half = int(match[1]), int(match[2] or 0), int(match[3] or 0), (match[4] or "").lower()
        if (1 <= hour <= 12 if half else hour < 24) and max(minute, second) < 60:
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute, second)
    raise InputError(f"{quoted(text)} is not a time. Write it like 7:30 AM or 19:30.")


def show_time(moment: time) -> str:
    seconds = f":{moment.second:02}" if moment.second else ""
    return f"{moment.hour % 12 or 12}:{moment.minute:02}{seconds} {'AM' if moment.hour < 12 else 'PM'}"


def unbroken_runs(days: Iterable[date]) -> list[list[date]]:
    """Days in order, cut wherever one is skipped."""
    runs: list[list[date]] = []
    for day in days:
        if not runs or (day - runs[-1][-1]).days > 1:
            runs.append([])
        runs[-1].append(day)
    return runs
