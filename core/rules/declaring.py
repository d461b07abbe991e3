"""Declaring a rule: one function under its citation, whose docstring says what it requires."""

import calendar
import inspect
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic

from typing_extensions import TypeVar

from core.model.book import Book
from core.model.hooks import Hook
from core.model.records import Record
from core.rules.law import LAWS, Entry, Law
from core.rules.verdicts import Verdict
from core.values.traced import Traced

Outcome = TypeVar("Outcome", bound=Verdict | None, default=Verdict | None, covariant=True)


@dataclass(frozen=True, eq=False)
class Rule(Generic[Outcome]):
    id: str
    citation: str
    title: str
    check: Callable[..., Outcome]
    """Takes the book, and the subject if there is an `each`. None means that there is nothing to say."""
    each: Callable[[Book], Sequence[Record | None]] | None = None
    rests_on: Entry[Any] | None = None
    """The provision or table that states the requirement, where it was not read in the rule itself."""
    in_log: bool = False
    """What happened cannot always be filled in later, so a gap may be marked as not recorded."""

    def requirement(self, book: Book) -> str:
        """What the rule requires, with the figures of this book's rule tables.

        It is the first paragraph of the check's docstring. There, `{Law.entry}` stands for a figure with its unit,
        `{Law.table[row]}` or `{Law.table[row.column]}` for a cell, and `.text` after either leaves the unit out.
        `:month` after a month's number gives its name.
        """
        return _Requirement().vformat(self._sentence, (), _LawsByName(book))

    def figures(self, book: Book) -> list[Traced[Any]]:
        """The legal values that its requirement states."""
        reader, laws = _Requirement(), _LawsByName(book)
        names = (name.removesuffix(".text") for _, name, _, _ in reader.parse(self._sentence) if name)
        return [value for name in names if isinstance(value := reader.get_field(name, (), laws)[0], Traced)]

    @property
    def _sentence(self) -> str:
        return " ".join((inspect.getdoc(self.check) or "").split("\n\n")[0].split())


class _Requirement(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return calendar.month_name[int(value.value)] if format_spec == "month" else format(value, format_spec)


class _LawsByName(dict[str, Law]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def __missing__(self, name: str) -> Law:
        return {law.__name__: law for law in self._book.contributed(LAWS)}[name].of(self._book)


RULES = Hook[Rule]()
"""Every rule of every program."""


def rule(
    id: str,
    citation: str,
    title: str,
    *,
    each: Callable[[Book], Sequence[Record | None]] | None = None,
    rests_on: Entry[Any] | None = None,
    in_log: bool = False,
) -> Callable[[Callable[..., Outcome]], Rule[Outcome]]:
    """Turn a function into a rule. It is checked once a sheet lists it."""
    return lambda check: Rule(id, citation, title, check, each, rests_on, in_log)


def rules_in(*modules: ModuleType) -> list[Rule]:
    """The rules that these modules define, in the order in which they are written."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, Rule) and each.check.__module__ == module.__name__
    ]
