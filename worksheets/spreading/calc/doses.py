"""TODO An application of manure or fertilizer as the rules see it, with the others that share its field."""

from __future__ import annotations

from core.values.quantities import constant
from worksheets.shared.land.applications import winter_of
from worksheets.spreading.calc.tract import Tract
from worksheets.spreading.records.records import Placed

NOTHING = constant(0, "lb/acre")
_DATE, _YEAR = Placed.date, Placed.year


def year_of(tract: Tract, row: Placed) -> int | None:
    """A crop year that is typed counts only if it could be the date's. A crop that is off takes no more."""
    if (day := _DATE.raw(row)) is None:
        return None
    typed, year = _YEAR.raw(row), tract.crop_year(day)
    return typed if typed and year < typed <= winter_of(day) else year
