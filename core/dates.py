"""Dates as people type them and as Headland shows them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time

from dateutil import parser

from core.errors import InputError, quoted
from core.numbers import Notation

EARLIEST = date(1800, 1, 1)
LATEST = date(2200, 1, 1)

_YEAR_LAST = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d{2})\b", re.ASCII)
_TIME = re.compile(r"(\d{1,2})(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?)?\s*(?:([ap])\.?m?\.?)?", re.ASCII | re.IGNORECASE)
_STAMP = re.compile(r"(.*\d)(?:T|,?\s+)(\d{1,2}:\d\d.*)", re.ASCII)
_LONGEST = 60


def order_shown_by(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first in these dates, if those that can be read only one way all agree."""
    pairs = ((int(match[1]), int(match[3])) for text in texts if (match := _YEAR_LAST.match(text.strip())))
    proven = {first > 12 for first, second in pairs if max(first, second) > 12}
    return proven.pop() if len(proven) == 1 else None


def parse_date(text: str, notation: Notation = Notation.POINT, shown: bool | None = None) -> date:
    """Read a whole date. American slashes put the month first, unless a file has `shown` that its days come first."""
    text = text.strip()
    day_first = False
    if (match := _YEAR_LAST.match(text)) and shown is not None:
        day_first = shown
    elif match:
        first, second = int(match[1]), int(match[3])
        american = notation is Notation.POINT and match[2] != "."
        if american and first > 12:
            raise InputError(f"{quoted(text)} has no month {first}. Write the month first, or year-month-day.")
        if not american and first != second and max(first, second) <= 12:
            raise InputError(f"{quoted(text)} could have the day or the month first. Write year-month-day.")
        day_first = first > 12
    elif re.match(r"\d{4}[/.-](1[3-9]|[2-9]\d)", text) or len(text) > _LONGEST or re.fullmatch(r"\d{1,7}", text):
        raise InputError(f"{quoted(text)} is not a date. Write it like 6/30/2026.")
    try:
        # Two defaults that share nothing expose any part that the text leaves out.
        readings = {
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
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
