"""Choosing which of a log's rules concern a row, and trying them on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from core.model.book import Book
from core.rules.declaring import Rule
from core.rules.undecided import undecided
from core.rules.verdicts import Verdict, when
from core.values.logic import Fact, all_of

Row = TypeVar("Row", bound=Hashable)
RowView = TypeVar("RowView", contravariant=True)
Gate: TypeAlias = Callable[[RowView], Fact]
"""A condition that a row must meet for a rule to concern it."""


class GroupGate(Generic[RowView]):
    """A gate that is the same for every row of a group, such as one on the farm or the field. It is tried once."""

    def __init__(self, gate: Gate[RowView]) -> None:
        self._gate = gate

    def __call__(self, view: RowView) -> Fact:
        return self._gate(view)


@dataclass(frozen=True, eq=False)
class GatedRule(Rule):
    """A rule whose check takes the view of one row, which it concerns unless a gate is shut or it gives None."""

    gates: tuple[Gate[Any], ...] = ()
    once_per_group: bool = False
    """Whether the verdict is the same for every row of a group."""


Outcome: TypeAlias = tuple[Row, Verdict, tuple[Fact, ...]]
"""A row, a rule's verdict on it, and the facts of that rule's gates."""


class _Admitted(Struct, Generic[Row]):
    """The rows that some gates do not shut out."""

    rows: list[tuple[Row, tuple[Fact, ...], bool]]
    """Each with the gates' facts, and whether all of those are known."""
    undecided: list[Outcome[Row]]
    """Those on which a gate broke."""


class GroupCheck(Generic[Row]):
    """Tries rules on one group's rows. Rules that begin with the same gates share the rows that those admit."""

    def __init__(self, book: Book, views: Mapping[Row, Any]) -> None:
        self._book, self._views = book, views
        every_row = _Admitted([(row, (), True) for row in views], [])
        self._admitted: dict[tuple[Gate[Any], ...], _Admitted[Row]] = {(): every_row}
        self._facts: defaultdict[Gate[Any], dict[Row | None, Fact]] = defaultdict(dict)
        """By gate and row. A group gate's is under None."""

    def outcomes(self, rule: GatedRule) -> list[Outcome[Row]]:
        """The rule's verdict on each row that it concerns."""
        book, views, admitted = self._book, self._views, self._admitted_by(rule.gates)
        found, verdict, is_judged = admitted.undecided.copy(), None, False
        for row, facts, surely_applies in admitted.rows:
            if not is_judged:
                try:
                    verdict, is_judged = rule.check(book, views[row]), rule.once_per_group
                except Exception as error:
                    found.append((row, undecided(error), ()))
                    continue
            # Whether a rule applies need not be asked of a row that would comply anyway.
            if verdict is not None and (surely_applies or verdict.status.is_open):
                found.append((row, verdict, facts))
        return found

    def shut(self) -> Iterator[tuple[Gate[Any], Fact]]:
        """Each gate that has shut out a row, with the reason."""
        return ((gate, fact) for gate, facts in self._facts.items() for fact in facts.values() if fact.value is False)

    def _admitted_by(self, gates: tuple[Gate[Any], ...]) -> _Admitted[Row]:
        if (admitted := self._admitted.get(gates)) is None:
            admitted = self._admitted[gates] = self._through(gates[-1], self._admitted_by(gates[:-1]))
        return admitted

    def _through(self, gate: Gate[Any], so_far: _Admitted[Row]) -> _Admitted[Row]:
        if not so_far.rows:
            return so_far
        admitted, broken = [], so_far.undecided.copy()
        tried, is_shared = self._facts[gate], type(gate) is GroupGate
        for row, facts, are_known in so_far.rows:
            if (fact := tried.get(key := None if is_shared else row)) is None:
                try:
                    fact = tried[key] = gate(self._views[row])
                except Exception as error:
                    broken.append((row, undecided(error), ()))
                    continue
            if fact.value is not False:
                admitted.append((row, (*facts, fact), are_known and fact.value is True))
        return _Admitted(admitted, broken)


def gated(verdict: Verdict, gates: tuple[Fact, ...]) -> Verdict:
    """The verdict with its gates as conditions. While one of those is unknown, it asks for what would decide that."""
    return when(all_of(*gates), verdict) if gates else verdict
