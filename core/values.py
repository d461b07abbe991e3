"""Traced dates and choices."""

from __future__ import annotations

import re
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


_PLACEHOLDER = re.compile(
    r"(?:(?:will|to) (?:be )?(?:determined?|decided?|announced?|confirm(?:ed)?|add(?:ed)?|provided?|follow|come)"
    r"|tb ?[acd]|t b [acd]|to ?do|pending|later|unknown|unk|not (?:yet )?(?:known|sure|decided|determined|available)"
    r"|(?:i )?(?:don t|dont|do not) know|idk|unsure|fill(?: this)? in|placeholder|x{3,}|n ?a|not applicable"
    r"|lorem ipsum.*)(?: later| yet)?|"
)
_GAP_IN_PROSE = re.compile(r"\b(?:TBD|TODO)\b|\?{3}|\[(?:insert|enter|fill in)\b", re.IGNORECASE)


class Text(Traced[str]):
    __slots__ = ()

    @property
    def is_answer(self) -> bool:
        """“TBD”, “?” and “N/A” answer nothing, and neither does prose with such a gap left in it."""
        return self.value is not None and not _is_placeholder(self.value)


@lru_cache(maxsize=1024)
def _is_placeholder(text: str) -> bool:
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    return bool(_PLACEHOLDER.fullmatch(words) or _GAP_IN_PROSE.search(text))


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

    def __str__(self) -> str:
        return self.text or "?"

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
