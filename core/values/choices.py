"""The options of a field, and traced choices among them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Generic, Self, TypeVar

from msgspec.structs import replace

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

    offered: tuple[Option, ...] | None = None

    def offering(self, options: Iterable[Option]) -> Self:
        return replace(self, offered=tuple(options))


class Choice(Chosen[E], Generic[E]):
    def mapped(self, choices: Mapping[E, F]) -> Choice[F]:
        """What this choice implies on another list."""
        return Choice(None if self.value is None else choices[self.value], parts=(self,))

    def is_(self, *options: E) -> Fact:
        value = None if self.value is None else self.value in options
        return Statement(value, parts=(self,), words=lambda: f"{self.label}: {self.text}.")


class Choices(Chosen[tuple[E, ...]], Generic[E]):
    @property
    def ticked(self) -> tuple[E, ...]:
        return self.value or ()

    def has(self, *options: E) -> Fact:
        value = None if self.value is None else not set(self.value).isdisjoint(options)
        return Statement(value, parts=(self,), words=lambda: f"{self.label}: {self.text}.")
