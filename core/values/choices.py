"""The options of a field, and traced choices among them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Generic, Self, TypeVar

from core.values.logic import Fact, Statement
from core.values.traced import Traced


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
