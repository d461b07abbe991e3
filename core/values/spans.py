"""A range of whole days, such as the period that a report covers."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date

from core.errors import InputError, quoted
from core.values.dates import parse_date, show_date


@dataclass(frozen=True)
class Span:
    """The days from `first` to `last`, both included."""

    first: date
    last: date

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise InputError(f"The period ends on {show_date(self.last)}, before it begins on {show_date(self.first)}.")

    @classmethod
    def of_year(cls, year: int) -> Span:
        return cls(date(year, 1, 1), date(year, 12, 31))

    @classmethod
    def parse(cls, text: str) -> Span:
        """Read a year, or two dates with “..” or “to” between them."""
        if re.fullmatch(r"[12][0-9]{3}", text.strip()):
            return cls.of_year(int(text))
        ends = [each.strip() for each in re.split(r"\.\.| to ", text)]
        if len(ends) != 2 or not all(ends):
            raise InputError(f"{quoted(text)} is not a year, or a range of dates such as 2026-03-01..2026-06-30.")
        return cls(*map(parse_date, ends))

    @property
    def is_a_year(self) -> bool:
        return self == self.of_year(self.first.year)

    @property
    def key(self) -> str:
        """The one spelling under which it is stored."""
        return str(self.first.year) if self.is_a_year else f"{self.first}..{self.last}"

    @property
    def name(self) -> str:
        return self.key.replace("..", " to ")

    def may_hold(self, day: date | None) -> bool:
        """Whether the day is in the span. One that is not known may be."""
        return day is None or self.first <= day <= self.last

    def overlaps(self, first: date, last: date) -> bool:
        return first <= self.last and self.first <= last
