"""The spreading program's rule tables. Each attribute is the entry of that name in resources/rules."""

from functools import lru_cache

from core.rules.law import Law, LawNumber, LawTable, Provision, Table
from core.values.days import Day
from core.values.logic import Fact, Statement
from core.values.quantities import Quantity


class Standard2015(Law, file="nrcs590-2015"):
    standard = Provision()
    setbacks = LawTable()
    near_water = LawTable()
    no_till_years = LawNumber()
    phosphorus = LawTable()
    most_p_index = LawNumber()
    winter = LawTable()
    leaching = LawTable()
    dates = LawTable()


@lru_cache(maxsize=16)
def _ends(table: Table, first: str, last: str) -> tuple[list[Quantity], tuple[int, ...]]:
    ends = [table.number(row, column) for row in filter(None, (first, last)) for column in ("month", "day")]
    return ends, tuple(int(each.value or 0) for each in ends)


def in_season(day: Day, table: Table, first: str, last: str = "") -> Fact:
    """From one row's month and day through another's, or through the end of the year."""
    ends, figures = _ends(table, first, last)
    when = None if day.value is None else (day.value.month, day.value.day)
    value = None if when is None else figures[:2] <= when and (not last or when <= figures[2:])
    return Statement(value, lambda: f"{day.label}: {day.text}.", (day, *ends))
