"""Dates and times as people type them in a log, such as “1/8” and “730p”.

Shorthand leans on the day when it is typed, so it is never read from a file or from the clipboard.
"""

import calendar
import re
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from dateutil import parser

_LEEWAY = timedelta(days=31)
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_MONTH_AND_DAY = re.compile(r"(?P<month>\d\d?)[/-](?P<day>\d\d?)", re.ASCII)
_NAME_AND_DAY = re.compile(r"(?P<month>[a-z]+)[ ./-]*(?P<day>\d\d?)(?:st|nd|rd|th)?", re.ASCII)
_DAY_AND_NAME = re.compile(r"(?P<day>\d\d?)[ /-]*(?P<month>[a-z]+)\.?", re.ASCII)
_NO_COLON = re.compile(r"(\d\d?)[. ]?(\d\d)\s*([ap]\.?m?\.?)?", re.ASCII | re.IGNORECASE)


class Tense(Enum):
    """Where a date is expected to lie, which decides the year when only a month and day are typed."""

    PAST = auto()
    """This year, or last year if this year's date is more than a month away."""
    FUTURE = auto()
    """This year, or next year if this year's date passed more than a month ago."""
    EITHER = auto()
    """Always this year."""


class Shorthand(NamedTuple):
    """Writes typed shorthand out in full. Any other text is returned as it is."""

    today: date
    tense: Tense = Tense.PAST

    def full_date(self, text: str) -> str:
        words = text.casefold()
        if words in _DAYS_FROM_TODAY:
            return str(self.today + timedelta(days=_DAYS_FROM_TODAY[words]))
        match = _MONTH_AND_DAY.fullmatch(words) or _NAME_AND_DAY.fullmatch(words) or _DAY_AND_NAME.fullmatch(words)
        if not match:
            return text
        month = int(match["month"]) if match["month"].isdigit() else parser.parserinfo().month(match["month"])
        if not month or month > 12:
            return text
        year, day = self._year(month, int(match["day"])), int(match["day"])
        return str(date(year, month, day)) if 1 <= day <= calendar.monthrange(year, month)[1] else text

    def full_time(self, text: str) -> str:
        if text.casefold() == "noon":
            return "12:00"
        match = _NO_COLON.fullmatch(text)
        return f"{match[1]}:{match[2]}{match[3] or ''}" if match else text

    def _year(self, month: int, day: int) -> int:
        away = date(self.today.year, month, 1) + timedelta(days=day - 1) - self.today
        if self.tense is Tense.PAST and away > _LEEWAY:
            return self.today.year - 1
        if self.tense is Tense.FUTURE and away < -_LEEWAY:
            return self.today.year + 1
        return self.today.year
