"""Exact arithmetic in which a blank stays blank and every result keeps its formula."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from core.values.numbers import rounded, show_number, with_unit
from core.values.traced import Traced

_MOST_PLACES, _SETTLED_PLACES = 6, 12


class Quantity(Traced[Decimal]):
    unit: str = ""
    operation: str = ""
    places: int | None = None
    against: Sequence[Quantity] = ()
    method: str = ""

    def named(
        self, label: str, unit: str = "", places: int | None = None, against: Sequence[Quantity] = ()
    ) -> Quantity:
        """Make this a figure with its own line in the working, never displayed on the wrong side of `against`."""
        return Quantity(self.value, label, (self,), None, unit, "", places, against)

    def by(self, method: str) -> Quantity:
        """The same named figure, with the source of its formula for the working."""
        return replace(self, method=method)

    def given(self, *reasons: Traced[Any]) -> Quantity:
        """The same number, resting also on what chose it; blank while any of those is."""
        value = self.value
        for reason in reasons:
            if reason.value is None:
                value = None
        return Quantity(value, "", (self, *reasons), None, self.unit)

    def measured_in(self, unit: str) -> Quantity:
        """For an input whose unit is chosen in another field."""
        return replace(self, unit=unit)

    @property
    def is_zero(self) -> bool:
        return self.value == 0

    def round(self, places: int) -> Quantity:
        return worked("round", lambda values: rounded(values[0], places), (self,))

    def settled(self) -> Quantity:
        """Without the residue that converting units leaves in the 28th digit, which would turn 210 days into 209."""
        return replace(self, value=None if self.value is None else rounded(self.value, _SETTLED_PLACES))

    def floor(self) -> Quantity:
        return worked("round down", lambda values: rounded(values[0], 0, ROUND_FLOOR), (self,))

    def ceiling(self) -> Quantity:
        return worked("round up", lambda values: rounded(values[0], 0, ROUND_CEILING), (self,))

    def shown(self, *limits: Quantity) -> str:
        if self.value is None:
            return ""
        places = self.places
        if places is None and self.origin is not None:
            return f"{self.value:,f}"
        if places is None and rounded(self.value, _MOST_PLACES) != self.value:
            places = 2
        edges = (limit.value for limit in (*self.against, *limits) if limit.value is not None)
        return show_number(self.value, places, edges)

    @property
    def text(self) -> str:
        return self.shown()

    def __str__(self) -> str:
        return with_unit(self.text, self.unit) or "?"

    def __add__(self, other: Quantity | int) -> Quantity:
        return _binary("+", operator.add, self, other)

    def __sub__(self, other: Quantity | int) -> Quantity:
        return _binary("−", operator.sub, self, other)

    def __mul__(self, other: Quantity | int) -> Quantity:
        return _binary("×", operator.mul, self, other)

    def __truediv__(self, other: Quantity | int) -> Quantity:
        """Blank when the divisor is zero. Divide last: only division is inexact."""
        return _binary("÷", _quotient, self, other)


class Decided(Quantity, kw_only=True):
    """A figure that was chosen among others. A spreadsheet asks for the choice in full, so as to make it afresh."""

    in_full: Callable[[], Quantity]

    @classmethod
    def on(cls, chosen: Quantity, in_full: Callable[[], Quantity]) -> Decided:
        return cls(chosen.value, parts=(chosen,), unit=chosen.unit, in_full=in_full)


def branch(test: Traced[bool], if_true: Quantity, if_false: Quantity) -> Quantity:
    """For `Decided`. The test is a comparison."""
    return Quantity((if_true if test.value else if_false).value, "", (test, if_true, if_false), operation="if")


def looked_up(key: Quantity, bands: Sequence[tuple[Quantity, Quantity]]) -> Quantity:
    """For `Decided`: the value of the last band that starts at or below the key. All are legal values."""
    known = [(start, value) for start, value in bands if start.value is not None and value.value is not None]
    reached = [value.value for start, value in known if (start.value or 0) <= (key.value or 0)]
    parts = (key, *(start for start, _ in known), *(value for _, value in known))
    return Quantity(reached[-1] if reached else None, "", parts, operation="look up")


def constant(value: int | str | Decimal, unit: str = "") -> Quantity:
    """A number of arithmetic or of measurement. Legal numbers come from core.rules.law."""
    return Quantity(Decimal(value), unit=unit)


whole_number = lru_cache(maxsize=64)(constant)
"""The bare numbers that arithmetic and comparisons are given, such as 0, are few and come again and again."""


def _quotient(top: Decimal, bottom: Decimal) -> Decimal | None:
    return top / bottom if bottom else None


def _binary(
    sign: str, function: Callable[[Decimal, Decimal], Decimal | None], left: Quantity, other: Quantity | int
) -> Quantity:
    right = other if isinstance(other, Quantity) else whole_number(other)
    value = None if left.value is None or right.value is None else function(left.value, right.value)
    return Quantity(value, "", (left, right), None, left.unit if sign in "+−" else "", sign)


def worked(name: str, function: Callable[[list[Decimal]], Decimal], operands: Iterable[Quantity]) -> Quantity:
    """Any function of known values. The working shows it by this name."""
    parts = tuple(operands)
    values = [part.value for part in parts if part.value is not None]
    value = function(values) if len(values) == len(parts) else None
    return Quantity(value, "", parts, None, parts[0].unit if parts else "", name)


def total(terms: Iterable[Quantity]) -> Quantity:
    return worked("+", lambda values: sum(values, Decimal(0)), terms)


def product(factors: Iterable[Quantity]) -> Quantity:
    return worked("×", lambda values: math.prod(values, start=Decimal(1)), factors)


def greatest(*values: Quantity) -> Quantity:
    return worked("greatest of", max, values)


def least(*values: Quantity) -> Quantity:
    return worked("least of", min, values)
