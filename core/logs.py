"""Rules for every row of a long log.

Rows are checked a group at a time, such as one field's, and an edit checks only its own group again. A row gets a
finding if it has something to say. Rows that comply are counted, and an input that many rows lack is asked for once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from core.book import Book, derived
from core.findings import Finding, Rule, doubted
from core.law import Entry
from core.logic import Fact
from core.records import Record
from core.traced import unverified
from core.verdicts import Status, Verdict, not_applicable, when

View = TypeVar("View")
Check: TypeAlias = Callable[[Book, View], Verdict | None]

_GROUPS_IN_A_BATCH = 45
"""Results are added up in two stages, so that an edit adds up a few dozen groups and not thousands."""


class _Complying(NamedTuple):
    rows: int
    group: Any
    first: Record


@dataclass
class _Results:
    flagged: defaultdict[Rule, dict[Hashable, Finding]] = field(default_factory=lambda: defaultdict(dict))
    complying: dict[tuple[Rule, str], _Complying] = field(default_factory=dict)
    """By rule and pinpoint citation."""
    worst: dict[Record, Status] = field(default_factory=dict)
    """Each row's worst status. It is kept only for a single group."""

    def count(self, key: tuple[Rule, str], more: _Complying) -> None:
        so_far = self.complying.get(key)
        self.complying[key] = (
            more if so_far is None else _Complying(so_far.rows + more.rows, so_far.group, so_far.first)
        )

    @classmethod
    def merged(cls, parts: Iterable[_Results]) -> _Results:
        whole = cls()
        for part in parts:
            for rule, findings in part.flagged.items():
                for cause, finding in findings.items():
                    whole.flagged[rule].setdefault(cause, finding)
            for key, complying in part.complying.items():
                whole.count(key, complying)
        return whole


class Log(Generic[View]):
    """A check is given each row's view: the row itself, or something that keeps what its rules have in common."""

    def __init__(
        self,
        groups: Callable[[Book], Sequence[Any]],
        entries: Callable[[Book, Any], Iterable[tuple[Record, View]]],
    ) -> None:
        self.groups, self.entries = derived(groups), entries
        self._gates: dict[Rule, Callable[[View], Fact] | None] = {}

    def rule(
        self,
        rules: list[Rule],
        id: str,
        citation: str,
        title: str,
        *,
        only: Callable[[View], Fact] | None = None,
        rests_on: Entry[Any] | None = None,
    ) -> Callable[[Check[View]], Check[View]]:
        """Add a rule to a sheet's. It concerns a row unless `only` is false or the check gives None."""

        def register(check: Check[View]) -> Check[View]:
            rule = Rule(id, citation, title, check, None, rests_on, True, lambda book: _findings(book, self, rule))
            rules.append(rule)
            self._gates[rule] = only
            return check

        return register

    def _decided(self, book: Book, view: View) -> Iterator[tuple[Rule, Fact | None, Verdict]]:
        for rule, only in self._gates.items():
            gate = only(view) if only else None
            if (gate is not None and gate.value is False) or (verdict := rule.check(book, view)) is None:
                continue
            # Whether a rule applies need not be asked of a row that would comply anyway.
            if gate is None or gate.value or verdict.status.rank < Status.MET.rank:
                yield rule, gate, verdict

    def verdicts(self, book: Book, view: View) -> dict[Rule, Verdict]:
        """Every rule's verdict on one entry, which need not be in the log."""
        return {rule: _gated(gate, verdict) for rule, gate, verdict in self._decided(book, view)}

    def status(self, book: Book, group: Any, row: Record) -> Status | None:
        return _scan(book, self, group).worst.get(row)

    def flagged(self, book: Book, group: Any) -> list[Finding]:
        return [finding for found in _scan(book, self, group).flagged.values() for finding in found.values()]


def _gated(gate: Fact | None, verdict: Verdict) -> Verdict:
    return verdict if gate is None else when(gate, verdict)


def _cause(finding: Finding) -> Hashable:
    """Findings that ask for the same inputs are one finding."""
    asked = frozenset(place.key if place.field else repr(place.record) for place in finding.missing)
    return asked or finding.subject


@derived
def _scan(book: Book, log: Log[Any], group: Any) -> _Results:
    results = _Results()
    for row, view in log.entries(book, group):
        worst = Status.MET
        for rule, gate, verdict in log._decided(book, view):
            if verdict.status is Status.MET:
                results.count((rule, verdict.citation), _Complying(1, group, row))
            elif verdict.status is not Status.NOT_APPLICABLE:
                finding = Finding(book, rule, row, _gated(gate, verdict))
                results.flagged[rule].setdefault(_cause(finding), finding)
                worst = min(worst, finding.status, key=lambda status: status.rank)
        results.worst[row] = worst
    if book.memo.doubts():
        results.worst = {row: s if s is Status.NOT_MET else Status.NEEDS_INPUT for row, s in results.worst.items()}
    return results


@derived
def _batch(book: Book, log: Log[Any], start: int) -> _Results:
    return _Results.merged(_scan(book, log, group) for group in log.groups(book)[start : start + _GROUPS_IN_A_BATCH])


@derived
def _whole(book: Book, log: Log[Any]) -> _Results:
    return _Results.merged(_batch(book, log, start) for start in range(0, len(log.groups(book)), _GROUPS_IN_A_BATCH))


@derived
def _verdicts_on(book: Book, log: Log[Any], group: Any, row: Record) -> dict[Rule, Verdict]:
    return log.verdicts(book, next(view for each, view in log.entries(book, group) if each is row))


def _summary(book: Book, log: Log[Any], rule: Rule, complying: _Complying) -> Finding:
    verdict = _verdicts_on(book, log, complying.group, complying.first)[rule]
    if complying.rows == 1:
        return Finding(book, rule, complying.first, doubted(book, verdict))
    test, conditions = (
        Fact(True, parts=tuple(Fact(True, origin=source) for source in unverified(facts)))
        for facts in ([verdict.test], verdict.conditions)
    )
    message = f"All entries comply: {complying.rows:,}."
    finding = Finding(
        book, rule, None, doubted(book, Verdict(Status.MET, test, (conditions,), message, "", verdict.citation))
    )
    finding.key = (rule.id, verdict.citation or "-")
    return finding


def _findings(book: Book, log: Log[Any], rule: Rule) -> list[Finding]:
    whole = _whole(book, log)
    flagged = list(whole.flagged.get(rule, {}).values())
    # A count of entries that comply would read as a pass, so it is left out beside any that may not.
    if any(finding.status is Status.NEEDS_INPUT for finding in flagged):
        return flagged
    in_doubt = {finding.verdict.citation for finding in flagged}
    met = [
        _summary(book, log, rule, complying)
        for (own, citation), complying in whole.complying.items()
        if own is rule and citation not in in_doubt
    ]
    return [*flagged, *met] or [Finding(book, rule, None, doubted(book, not_applicable("No entry calls for it.")))]
