"""Traced dates and choices."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from dateutil.relativedelta import relativedelta

from core.dates import show_date
from core.logic import Fact, Statement
from core.quantities import Quantity
from core.traced import Traced


class Option(StrEnum):
    """One of a field's choices: a key that files store, and a label that people read."""

    label: str

    def __new__(cls, key: str, label: str = "") -> Self:
        member = str.__new__(cls, key)
        member._value_, member.label = key, label
        return member


E = TypeVar("E", bound=Option)
F = TypeVar("F", bound=Option)
T = TypeVar("T")


class Chosen(Traced[T]):
    """An answer from a list, which a page may narrow to the options that make sense there."""

    __slots__ = ("offered",)
    offered: tuple[Option, ...]

    def offering(self, options: Iterable[Option]) -> Self:
        twin = self.labelled(self.label)
        twin.offered = tuple(options)
        return twin


class Choice(Chosen[E], Generic[E]):
    __slots__ = ()

    def mapped(self, choices: Mapping[E, F]) -> Choice[F]:
        """What this choice implies on another list."""
        return Choice(None if self.value is None else choices[self.value], parts=(self,))

    def is_(self, *options: E) -> Fact:
        value = None if self.value is None else self.value in options
        return Statement(value, lambda: f"{self.label}: {self.text}.", (self,))


class Choices(Chosen[tuple[E, ...]], Generic[E]):
    __slots__ = ()

    @property
    def ticked(self) -> tuple[E, ...]:
        return self.value or ()

    def has(self, *options: E) -> Fact:
        value = None if self.value is None else not set(self.value).isdisjoint(options)
        return Statement(value, lambda: f"{self.label}: {self.text}.", (self,))


class Day(Traced[date]):
    __slots__ = ()

    @property
    def text(self) -> str:
        return show_date(self.value) if self.value else ""

    def plus(self, period: Quantity, label: str = "") -> Day:
        """This date moved on by a period in days, months or years."""
        if self.value is None or period.value is None:
            return Day(None, label, (self, period))
        return Day(_moved(self.value, int(period.value), period.unit), label, (self, period))

    def before(self, other: Day) -> Fact:
        value = None if self.value is None or other.value is None else self.value < other.value
        return Statement(
            value, lambda: f"{self.label}: {self.text}, {'' if value else 'not '}before {other.text}.", (self, other)
        )

    def after(self, other: Day) -> Fact:
        value = None if self.value is None or other.value is None else self.value > other.value
        return Statement(
            value, lambda: f"{self.label}: {self.text}, {'' if value else 'not '}after {other.text}.", (self, other)
        )


@lru_cache(maxsize=1024)
def _moved(day: date, count: int, unit: str) -> date:
    step: dict[str, Any] = {unit: count}
    return day + relativedelta(**step)
