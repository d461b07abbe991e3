"""Totals per acre on the same ground, where an application may cover only part of a field.

Applications with the same strip name lie on the same ground, and those with different names do not. One that names no
strip may lie anywhere. So a total is known to be between two figures, and a strip is asked for only if they differ on
whether a limit is kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

from core.book import folded
from core.logic import Comparison, Fact, answered, at_most
from core.numbers import rounded
from core.quantities import Quantity, constant
from core.traced import Traced
from core.values import Day

WEEK, YEAR = 7, 365
"""The rules define neither, so each is any run of that many days."""
_ZERO, _SETTLED_PLACES, _NEW_WINTER = Decimal(0), 12, 7


class Dose:
    """Something put on a field, as its totals see it."""

    def __init__(self, day: Day, acres: Quantity, strip: Traced[str], whole: Quantity, *vital: Traced[Any]) -> None:
        self.day, self.acres, self.strip, self.whole = day, acres, strip, whole
        self.lacks = [entry for entry in (day, *vital) if entry.value is None]
        """The entries without which nothing can be said of it."""
        self.gap = None if acres.value is None or whole.value is None else max(whole.value - acres.value, _ZERO)
        """The acres of the field that it leaves out."""
        self.patch = folded(strip.value) if strip.value and self.gap != 0 else ""


D = TypeVar("D", bound=Dose)


class Total(NamedTuple):
    own: Quantity
    label: str
    least: Decimal
    most: Decimal
    """What the others add, at the least and at the most."""
    blanks: Sequence[Traced[Any]] = ()
    unplaced: Sequence[Traced[Any]] = ()

    def _with(self, others: Decimal) -> Quantity:
        already = Quantity(others, "Already on that ground", unit=self.own.unit)
        total = (self.own + already if others else self.own).named(self.label, self.own.unit, self.own.places)
        # Converting units leaves a residue in the 28th digit.
        total.value = None if total.value is None else rounded(total.value, _SETTLED_PLACES)
        return total

    def within(self, limit: Quantity, keeps: Callable[[Quantity, Quantity], Comparison] = at_most) -> Fact:
        least = keeps(self._with(self.least), limit)
        if not least.value:
            return least
        if self.blanks:
            return answered(*self.blanks)
        most = least if self.most == self.least else keeps(self._with(self.most), limit)
        return answered(*self.unplaced) if self.unplaced and not most.value else most

    def room(self, limit: Quantity) -> Decimal | None:
        """What this dose may surely be."""
        return None if limit.value is None or self.blanks else max(limit.value - self.most, _ZERO)


class _Patch(Generic[D]):
    def __init__(self) -> None:
        self.amount, self.acres = _ZERO, _ZERO
        self.gap: Decimal | None = None

    def add(self, dose: D, amount: Decimal) -> None:
        self.amount += amount
        if dose.gap is not None and (self.gap is None or dose.gap < self.gap):
            self.gap, self.acres = dose.gap, dose.acres.value or _ZERO


def on_same_ground(dose: D, others: Iterable[D], amount: Callable[[D], Quantity], label: str) -> Total:
    """The most that any ground which this dose covers has had."""
    counted: list[tuple[D, Decimal]] = []
    blanks: list[Traced[Any]] = []
    for other in others:
        if other.lacks:
            blanks += other.lacks
        elif (value := (quantity := amount(other)).value) is None:
            blanks.append(quantity)
        elif value:
            counted.append((other, value))
    if all(other.gap == 0 for other, _ in counted):
        everywhere = sum((value for _, value in counted), _ZERO)
        return Total(amount(dose), label, everywhere, everywhere, blanks)
    unplaced = [
        entry
        for each in (dose, *(other for other, _ in counted))
        if each.gap != 0
        for entry in (each.strip, each.acres, each.whole)
        if entry.value is None
    ]
    return Total(amount(dose), label, *_bounds(dose, counted), blanks, unplaced)


def _bounds(dose: D, counted: Sequence[tuple[D, Decimal]]) -> tuple[Decimal, Decimal]:
    patches: defaultdict[object, _Patch[D]] = defaultdict(_Patch)
    for other, value in ((dose, _ZERO), *counted):
        patches[other.patch or other].add(other, value)
    whole, own = dose.whole.value or _ZERO, patches[dose.patch or dose]
    # Patches must all overlap somewhere while the acres that they leave out do not add up to the field.
    least, left_out = own.amount, whole if own.gap is None else own.gap
    for gap, less in sorted(
        (each.gap, -each.amount) for each in patches.values() if each is not own and each.gap is not None
    ):
        if gap == 0 or left_out + gap < whole:
            least, left_out = least - less, left_out + gap
    named = [each for name, each in patches.items() if isinstance(name, str)]
    most = sum((value for _, value in counted), _ZERO)
    if named and all(each.gap is not None for each in named) and sum(each.acres for each in named) <= whole:
        beside = own.amount if dose.patch else max(each.amount for each in named)
        most += beside - sum(each.amount for each in named)
    if dose.gap == 0 and whole:
        spread = sum((value * min(other.acres.value or _ZERO, whole) for other, value in counted), _ZERO)
        least = max(least, min(most, rounded(spread / whole, _SETTLED_PLACES)))
    return least, most


def runs(dose: D, others: Sequence[D], days: int) -> list[list[D]]:
    """The others in each run of this many days that includes the dose. One with no date could be in any."""
    day, length = dose.day.value or date.max, timedelta(days)
    near = [each for each in others if each.day.value is None or abs(each.day.value - day) < length]
    ends = {day, *(each.day.value for each in near if each.day.value and each.day.value > day)}
    return [[each for each in near if end - length < (each.day.value or end) <= end] for end in sorted(ends)]


def in_any_run(dose: D, others: Sequence[D], days: int, amount: Callable[[D], Quantity], label: str) -> Total:
    totals = [on_same_ground(dose, run, amount, label) for run in runs(dose, others, days)]
    return Total(
        totals[0].own,
        label,
        max(each.least for each in totals),
        max(each.most for each in totals),
        [entry for each in totals for entry in each.blanks],
        [entry for each in totals for entry in each.unplaced],
    )


def winter_of(day: date) -> int:
    """A winter runs from one summer to the next, and does not start again with the year."""
    return day.year + (day.month >= _NEW_WINTER)


def same_winter(dose: D, others: Iterable[D]) -> list[D]:
    winter = winter_of(dose.day.value or date.max)
    return [each for each in others if each.day.value is None or winter_of(each.day.value) == winter]


def apart(dose: D, others: Sequence[D], days: Quantity, counts: Callable[[D], Fact]) -> Fact:
    """Whether no other that counts went on the same ground within this many days."""

    def times(each: D) -> Quantity:
        fact = Fact(True) if each is dose else counts(each)
        return Quantity(None if fact.value is None else Decimal(fact.value), parts=(fact,))

    label = f"Such applications on the same ground in {days}"
    return in_any_run(dose, others, int(days.value or 0), times, label).within(constant(1).given(days))
