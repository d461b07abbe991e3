"""An application of manure, fertilizer or septage to a field, as the rules see it: with the others on that field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from core.model.book import Book
from core.model.views import View, derived_of_view, derived_property
from core.rules.approvals import approved
from core.values.days import Day
from core.values.logic import Fact
from core.values.quantities import Quantity, constant
from core.values.traced import Traced
from worksheets.shared.land.ground import Coverage, RunningTotal, Total

WEEK, YEAR = 7, 365
"""The rules define neither, so each is any run of that many days."""
_FIRST_MONTH_OF_A_WINTER = 7

A = TypeVar("A", bound="LandApplication")


class FieldHistory(View, Generic[A]):
    """All that has gone on one field or is planned for it, in order."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.applications: list[A] = []

    @derived_of_view
    def running_total(self, amount: Callable[[A], Quantity], among: Callable[[A], bool]) -> RunningTotal[A]:
        return RunningTotal(self.applications, amount, among)


class LandApplication(View, Coverage):
    """The rules are given only one that lacks nothing. The others count in totals as unknown."""

    year: int
    """Its crop year, or 0 if it has no date."""

    def __init__(
        self,
        history: FieldHistory[Any],
        day: Day,
        acres: Quantity,
        strip: Traced[str],
        whole: Quantity,
        *vital: Traced[Any],
    ) -> None:
        View.__init__(self, history.book)
        Coverage.__init__(self, acres, strip, whole, [entry for entry in (day, *vital) if entry.value is None])
        self.history, self.day = history, day
        self.position = len(history.applications)
        """How many of the field's applications come before it. Its totals count those."""

    @property
    def also_counted(self) -> Sequence[Any]:
        """The applications that come after it in the field's history, and that its totals count all the same."""
        return ()

    @derived_property
    def others(self) -> Sequence[Any]:
        """All the applications that its totals count."""
        return [*self.history.applications[: self.position], *self.also_counted]

    def follows(self, approval: Day) -> Fact:
        """Whether an approval had been given by its day. An approval excuses only what comes after it."""
        return approved(self.book, approval, by=self.day)

    def total(self, among: Callable[[Any], bool], amount: Callable[[Any], Quantity], label: str) -> Total:
        """The amount on the same ground, from this application and those of the others that are `among` some kind.

        The field keeps one running total for each pair of functions, so each must equal itself from call to call.
        """
        before = self.history.running_total(amount, among).first(self.position)
        if also := self.also_counted:
            before = before.plus(RunningTotal(also, amount, among).first(len(also)))
        return Total(self, amount(self), label, [before])

    def total_with(self, others: Sequence[Any], amount: Callable[[Any], Quantity], label: str) -> Total:
        """The amount on the same ground, from this application and these others."""
        return Total(self, amount(self), label, [RunningTotal(others, amount).first(len(others))])

    def total_in_any(self, days: int, amount: Callable[[Any], Quantity], label: str) -> Total:
        """The most on the same ground in any run of this many days that includes this application."""
        return Total(self, amount(self), label, [RunningTotal(run, amount).first(len(run)) for run in self.runs(days)])

    def runs(self, days: int) -> list[list[Any]]:
        """The others in each run of this many days that includes this application. One with no date is in all."""
        day, length = self.day.or_latest, timedelta(days)
        near = [each for each in self.others if each.day.value is None or abs(each.day.value - day) < length]
        ends = {day, *(each.day.value for each in near if each.day.value and each.day.value > day)}
        return [[each for each in near if end - length < (each.day.value or end) <= end] for end in sorted(ends)]

    @property
    def same_winter(self) -> list[Any]:
        """The others of its winter, and any that has no date."""
        winter = winter_of(self.day.or_latest)
        return [each for each in self.others if each.day.value is None or winter_of(each.day.value) == winter]

    def is_apart(self, days: Quantity, counts: Callable[[Any], Fact]) -> Fact:
        """Whether no other application that counts went on the same ground within this many days."""

        def times(each: Self) -> Quantity:
            fact = Fact(True) if each is self else counts(each)
            return Quantity(None if fact.value is None else Decimal(fact.value), parts=(fact,))

        label = f"Such applications on the same ground in {days}"
        return self.total_in_any(int(days.value or 0), times, label).within(constant(1).given(days))


class InCropYears(Struct, frozen=True):
    """Picks the applications for these crop years, and any that has no date."""

    years: Sequence[int]

    def __call__(self, application: LandApplication) -> bool:
        return not application.year or application.year in self.years


def winter_of(day: date) -> int:
    """A winter runs from one summer to the next, and does not start again with the year."""
    return day.year + (day.month >= _FIRST_MONTH_OF_A_WINTER)
