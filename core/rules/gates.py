"""Choosing which of a log's rules concern a row, and trying them on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from core.model.book import Book
from core.rules.declaring import Rule
from core.rules.undecided import undecided
from core.rules.verdicts import Verdict, when
from core.values.logic import Fact, all_of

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


class GroupCheck:
    """Tries rules on the rows of one group in turn. A rule that the group as a whole rules out is dropped."""

    def __init__(self, book: Book, rules: Iterable[GatedRule]) -> None:
        self._book, self._rules = book, list(rules)
        self._group_gates: dict[Gate[Any], Fact] = {}
        self._group_verdicts: dict[Rule, Verdict | None] = {}
        self.shut: list[tuple[Gate[Any], Fact]] = []
        """Each gate that has shut out a row, with the reason."""

    def verdicts(self, view: Any) -> Iterator[tuple[GatedRule, Verdict, tuple[Fact, ...]]]:
        """Each rule that concerns the row, with its verdict and the facts of its gates."""
        tried, known = self._group_gates.copy(), len(self._group_gates)
        for rule in self._rules:
            facts: tuple[Fact, ...] = ()
            applies: bool | None = True
            try:
                for gate in rule.gates:
                    if (fact := tried.get(gate)) is None:
                        fact = tried[gate] = gate(view)
                        if fact.value is False:
                            self.shut.append((gate, fact))
                        if type(gate) is GroupGate:
                            self._group_gates[gate] = fact
                    if fact.value is not True and (applies := fact.value) is False:
                        break
                    facts += (fact,)
                if applies is False:
                    continue
                verdict = self._shared_verdict(rule, view) if rule.once_per_group else rule.check(self._book, view)
            except Exception as error:
                applies, facts, verdict = True, (), undecided(error)
            # Whether a rule applies need not be asked of a row that would comply anyway.
            if verdict is not None and (applies or verdict.status.is_open):
                yield rule, verdict, facts
        if len(self._group_gates) > known:
            shut = {gate for gate, fact in self._group_gates.items() if fact.value is False}
            self._rules = [rule for rule in self._rules if shut.isdisjoint(rule.gates)]

    def _shared_verdict(self, rule: Rule, view: Any) -> Verdict | None:
        if rule not in self._group_verdicts:
            self._group_verdicts[rule] = rule.check(self._book, view)
        return self._group_verdicts[rule]


def gated(verdict: Verdict, gates: tuple[Fact, ...]) -> Verdict:
    """The verdict with its gates as conditions. While one of those is unknown, it asks for what would decide that."""
    return when(all_of(*gates), verdict) if gates else verdict
