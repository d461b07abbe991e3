"""Rules for every row of a long log.

Rows are checked a group at a time, such as one field's, and an edit checks only its own group again. A row gets a
finding if it has something to say. Rows that comply are counted, and an input that many rows lack is asked for once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeAlias, TypeVar

from core.model.book import Book, derived
from core.model.records import Record
from core.rules.declaring import RULES, Rule
from core.rules.findings import Finding, downgrade_if_unreadable, unreadable_so_far
from core.rules.gates import Gate, GatedRule, GroupCheck, gated
from core.rules.law import Entry, consulted
from core.rules.tallies import SHORT_LOG, Complying, Flagged, Standing, Tally
from core.rules.verdicts import Status, Verdict, not_applicable, when
from core.rules.weighing import conflicts_met, readings, weighed
from core.values.logic import Fact, standing_on
from core.values.traced import RecalledCells

RowView = TypeVar("RowView")
Entries: TypeAlias = Iterable[tuple[Record, RowView | None]]
_Outcome: TypeAlias = tuple[Rule, Verdict, tuple[Fact, ...]]
"""A rule's verdict on a row, with the facts of its gates."""
_Outcomes: TypeAlias = dict[Record, list[_Outcome] | None]
"""The outcomes of each row, or None if the row is too incomplete to check."""

_PARTS_IN_A_SUM = 8
"""Tallies are added up in stages, so that an edit adds up a few dozen parts and not thousands."""


@dataclass(frozen=True, eq=False)
class LogRule(GatedRule):
    log: Log[Any] = field(kw_only=True)


class Log(Generic[RowView]):
    """A check is given each row's view: the row itself, or a `View` that holds what its rules have in common.

    A row whose view is None is too incomplete to check, and another rule must ask for what it lacks. In a pooled log,
    rows that leave the same columns empty share one finding.
    """

    def __init__(
        self,
        groups: Callable[[Book], Sequence[Any]],
        entries: Callable[[Book, Any], Entries[RowView]],
        *,
        pooled: bool = False,
    ) -> None:
        self.groups, self.entries, self.pooled = derived(groups), entries, pooled

    @staticmethod
    def of_rows(groups: Callable[[Book], Sequence[Any]], rows: Callable[[Book, Any], Iterable[Any]]) -> Log[Any]:
        """A log whose rows are checked as they stand, each by itself."""
        return Log(groups, lambda book, group: ((row, row) for row in rows(book, group)))

    def rule(
        self,
        id: str,
        citation: str,
        title: str,
        *gates: Gate[RowView],
        rests_on: Entry[Any] | None = None,
        once_per_group: bool = False,
    ) -> Callable[[Callable[[Book, RowView], Verdict | None]], LogRule]:
        """Turn a function into a rule on each row of this log that passes the gates."""
        return lambda check: LogRule(id, citation, title, check, None, rests_on, True, gates, once_per_group, log=self)

    def verdicts(self, book: Book, view: RowView, only: Iterable[Rule] | None = None) -> dict[Rule, Verdict]:
        """The verdicts of all the rules, or only of these, on one entry, which need not be in the log."""
        rules = _rules_of(book, self) if only is None else [each for each in only if isinstance(each, LogRule)]
        check = GroupCheck(book, rules)
        verdicts: dict[Rule, Verdict] = {rule: gated(verdict, gates) for rule, verdict, gates in check.verdicts(view)}
        consulted(book, Fact(True, parts=tuple(fact for _, fact in check.shut)))
        return verdicts

    def standing(self, book: Book, group: Any, row: Record) -> Standing | None:
        return _tally_of_group(book, self, group).standings.get(row)

    def flagged(self, book: Book, group: Any) -> list[Finding]:
        found = _tally_of_group(book, self, group).flagged
        return [each.first for by_cause in found.values() for each in by_cause.values()]

    def has_unchecked(self, book: Book, group: Any) -> bool:
        return _tally_of_group(book, self, group).has_unchecked

    def complying(self, book: Book, group: Any) -> set[Rule]:
        """The rules that some row of the group meets."""
        return {rule for rule, _ in _tally_of_group(book, self, group).complying}


@derived
def _rules_of(book: Book, log: Log[Any]) -> list[LogRule]:
    return [each for each in book.contributed(RULES) if isinstance(each, LogRule) and each.log is log]


def _as_entered(book: Book, log: Log[Any], group: Any, check: GroupCheck | None = None) -> _Outcomes:
    check = check or GroupCheck(book, _rules_of(book, log))
    return {row: None if view is None else list(check.verdicts(view)) for row, view in log.entries(book, group)}


def _verdicts(outcomes: _Outcomes) -> dict[tuple[Record, Rule], Verdict]:
    return {(row, rule): gated(each, gates) for row, found in outcomes.items() for rule, each, gates in found or ()}


def _open_in(outcomes: _Outcomes) -> set[tuple[Record, Rule]]:
    return {(row, rule) for row, found in outcomes.items() for rule, each, _ in found or () if each.status.is_open}


def _weighed(book: Book, log: Log[Any], group: Any, check: GroupCheck | None = None) -> _Outcomes:
    """The outcomes of a group's rows, where a verdict that turns on a conflict is open and shows both values."""
    with conflicts_met(book) as met:
        outcomes = _as_entered(book, log, group, check)
        for reading in readings(met()):
            with book.memo.supposing(reading):
                if _open_in(_as_entered(book, log, group)) != _open_in(outcomes):
                    break
        else:
            return outcomes
    by_row: defaultdict[Record, list[_Outcome]] = defaultdict(list)
    for (row, rule), verdict in weighed(book, lambda: _verdicts(_as_entered(book, log, group))).items():
        by_row[row].append((rule, verdict, ()))
    return {row: None if found is None else by_row[row] for row, found in outcomes.items()}


@derived
def _tally_of_group(book: Book, log: Log[Any], group: Any) -> Tally:
    counter, check = _GroupCounter(book, log), GroupCheck(book, _rules_of(book, log))
    tally = counter.tally
    for row, outcomes in _weighed(book, log, group, check).items():
        tally.has_unchecked |= outcomes is None
        tally.standings[row] = Standing(Status.NEEDS_INPUT) if outcomes is None else counter.count(row, outcomes)
    counter.count_shut(check.shut)
    tally.first_rows = [(group, row) for row in islice(tally.standings, SHORT_LOG + 1)]
    if unreadable_so_far(book):
        passing = (row for row, standing in tally.standings.items() if standing.status is not Status.NOT_MET)
        tally.standings |= dict.fromkeys(passing, Standing(Status.NEEDS_INPUT))
    return tally


class _GroupCounter:
    """Adds the verdicts on one group's rows to its tally."""

    def __init__(self, book: Book, log: Log[Any]) -> None:
        self._book, self._log, self.tally = book, log, Tally()
        self._recalled = RecalledCells()

    def count(self, row: Record, outcomes: Iterable[_Outcome]) -> Standing:
        worst, is_unverified = Status.MET, False
        for rule, verdict, gates in outcomes:
            if verdict.status is Status.MET:
                is_unverified |= self._count_as_complying(row, rule, verdict, gates)
            elif verdict.status is not Status.NOT_APPLICABLE:
                status = self._flag(row, rule, verdict, gates)
                worst = status if status.rank < worst.rank else worst
        return Standing(worst, is_unverified and worst is Status.MET)

    def count_shut(self, shut: Iterable[tuple[Gate[Any], Fact]]) -> None:
        for gate, fact in shut:
            if cells := self._recalled.behind(fact):
                self.tally.note_shut(gate, cells)

    def _count_as_complying(self, row: Record, rule: Rule, verdict: Verdict, gates: tuple[Fact, ...]) -> bool:
        """Give whether an unchecked figure set the test that the row passed."""
        if (complying := self.tally.complying.get(key := (rule, verdict.citation))) is None:
            complying = self.tally.complying[key] = Complying(row, gated(verdict, gates))
        complying.rows += 1
        for condition in gates + verdict.conditions:
            if (cells := self._recalled.behind(condition)) and not cells <= complying.chosen_by:
                complying.chosen_by |= cells
        if not (cells := self._recalled.behind(verdict.test)):
            return False
        if not cells <= complying.tested_on:
            complying.tested_on |= cells
        return any(cell.unverified for cell in cells)

    def _flag(self, row: Record, rule: Rule, verdict: Verdict, gates: tuple[Fact, ...]) -> Status:
        finding = Finding(self._book, rule, row, gated(verdict, gates))
        asked = [
            place.key if place.field else (place.record.table, repr(place.record), "") for place in finding.missing
        ]
        lacking: Hashable = None
        if self._log.pooled:
            lacking = frozenset([(table, name) for table, _, name in asked])
            own = (row.table, row.id)
            asked = [(table, "" if (table, id) == own else id, name) for table, id, name in asked]
        # Findings that ask for the same inputs are one finding. In a pooled log, a row's own entries count as columns.
        self.tally.flag(rule, {frozenset(asked) or row: Flagged(1, finding, lacking)})
        return finding.status


@derived
def _tally_of_groups(book: Book, log: Log[Any], start: int, size: int) -> Tally:
    """The combined tally of `size` groups, starting at `start`."""
    groups = log.groups(book)
    if (step := size // _PARTS_IN_A_SUM) == 1:
        return Tally.merged(book.memo.paced(partial(_tally_of_group, book, log), groups[start : start + size]))
    starts = range(start, min(start + size, len(groups)), step)
    return Tally.merged(_tally_of_groups(book, log, each, step) for each in starts)


@derived
def _tally_of_log(book: Book, log: Log[Any]) -> Tally:
    size = _PARTS_IN_A_SUM
    while size < len(log.groups(book)):
        size *= _PARTS_IN_A_SUM
    return _tally_of_groups(book, log, 0, size)


@derived
def _verdicts_of_group(book: Book, log: Log[Any], group: Any) -> dict[tuple[Record, Rule], Verdict]:
    """Every verdict, which only a short log can afford to keep."""
    return _verdicts(_weighed(book, log, group))


def _summary(book: Book, rule: Rule, citation: str, complying: Complying, left_out: Fact) -> Finding:
    if complying.rows == 1:
        return Finding(book, rule, complying.first, downgrade_if_unreadable(book, when(left_out, complying.verdict)))
    message = f"All {complying.rows:,} entries that it concerns comply."
    test, conditions = standing_on(complying.tested_on), (standing_on(complying.chosen_by), left_out)
    finding = Finding(
        book, rule, None, downgrade_if_unreadable(book, Verdict(Status.MET, test, conditions, message, "", citation))
    )
    finding.key = (rule.id, citation or "-")
    return finding


def log_findings(book: Book, rule: LogRule) -> list[Finding]:
    """A finding for each row that has something to say, and a count of those that comply."""
    log = rule.log
    whole = _tally_of_log(book, log)
    flagged = [
        each.first.with_alike(each.rows - 1) if each.rows > 1 and log.pooled else each.first
        for each in whole.flagged.get(rule, {}).values()
    ]
    # That the rule does not concern the other rows rests on the figures in its gates.
    left_out = standing_on({cell for gate in rule.gates for cell in whole.shut_by.get(gate, ())})
    if log.pooled and len(whole.first_rows) <= SHORT_LOG and not whole.has_unchecked:
        verdicts = ((row, _verdicts_of_group(book, log, group).get((row, rule))) for group, row in whole.first_rows)
        passed = [(row, when(left_out, each)) for row, each in verdicts if each and each.status is Status.MET]
        if passed:
            return [*flagged, *(Finding(book, rule, row, downgrade_if_unreadable(book, each)) for row, each in passed)]
    # A count of entries that comply would read as a pass, so it is left out beside any that may not.
    if whole.has_unchecked or any(finding.status is Status.NEEDS_INPUT for finding in flagged):
        return flagged
    # A count with no pinpoint speaks for the whole rule.
    in_doubt = {finding.verdict.citation for finding in flagged} | {"" for finding in flagged if finding.status.is_open}
    met = [
        _summary(book, rule, citation, complying, left_out)
        for (counted, citation), complying in whole.complying.items()
        if counted is rule and citation not in in_doubt
    ]
    unused = not_applicable("It applies to no entry in the log.")
    return [*flagged, *met] or [Finding(book, rule, None, downgrade_if_unreadable(book, when(left_out, unused)))]
