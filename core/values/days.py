"""Traced dates."""

from __future__ import annotations

from datetime import date
from functools import lru_cache
from typing import Any

from dateutil.relativedelta import relativedelta

from core.values.dates import show_date
from core.values.logic import Fact, Statement
from core.values.quantities import Quantity
from core.values.traced import Traced


class Day(Traced[date]):
    @property
    def text(self) -> str:
        return show_date(self.value) if self.value else ""

    def __str__(self) -> str:
        return self.text or "?"

    @property
    def or_earliest(self) -> date:
        """The date, for sorting or filtering where a blank one comes before all others."""
        return self.value or date.min

    @property
    def or_latest(self) -> date:
        """The date, for sorting or filtering where a blank one comes after all others."""
        return self.value or date.max

    def plus(self, period: Quantity, label: str = "") -> Day:
        """This date moved on by a period in days, months or years."""
        if self.value is None or period.value is None:
            return Day(None, label, (self, period))
        return Day(_moved(self.value, int(period.value), period.unit), label, (self, period))

    def before(self, other: Day) -> Fact:
        value = None if self.value is None or other.value is None else self.value < other.value
        return Statement(
            value,
            parts=(self, other),
            words=lambda: f"{self.label}: {self.text}, {'' if value else 'not '}before {other.text}.",
        )

    def after(self, other: Day) -> Fact:
        value = None if self.value is None or other.value is None else self.value > other.value
        return Statement(
            value,
            parts=(self, other),
            words=lambda: f"{self.label}: {self.text}, {'' if value else 'not '}after {other.text}.",
        )


@lru_cache(maxsize=1024)
def _moved(day: date, count: int, unit: str) -> date:
    step: dict[str, Any] = {unit: count}
    return day + relativedelta(**step)
