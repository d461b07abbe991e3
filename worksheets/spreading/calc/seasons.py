"""Whether a day falls in a season that a rule table gives by month and day."""

from core.rules.law import Table
from core.values.days import Day
from core.values.logic import Fact, Statement


def in_season(day: Day, table: Table, first: str, last: str = "") -> Fact:
    """Whether the day is from the `first` row's month and day through the `last` row's, or through the year's end."""
    ends = [table.number(row, column) for row in filter(None, (first, last)) for column in ("month", "day")]
    figures = tuple(int(each.value or 0) for each in ends)
    when = None if day.value is None else (day.value.month, day.value.day)
    value = None if when is None else figures[:2] <= when and (not last or when <= figures[2:])
    return Statement(value, lambda: f"{day.label}: {day.text}.", (day, *ends))
