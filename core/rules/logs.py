"""Rules for every row of a long log.

Rows are checked a group at a time, such as one field's, and an edit checks only its own group again. A row gets a
finding if it has something to say. Rows that comply are counted, and an input that many rows lack is asked for once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from core.model.book import Book, derived
from core.model.records import Record
from core.rules.declaring import RULES, Rule
from core.rules.findings import Finding, downgrade_if_unreadable, unreadable_so_far
from core.rules.gates import Gate, GatedRule, GroupCheck, Outcome, gated
from core.rules.law import Entry, consulted
from core.rules.tallies import SHORT_LOG, Complying, Flagged, Standing, Tally
from core.rules.verdicts import Status, Verdict, not_applicable, when
from core.rules.weighing import conflicts_met, readings, weighed
from core.values.logic import Fact, standing_on
from core.values.traced import BlankEntries, Place, PlaceKey, RecalledCells, Source, joined

RowView = TypeVar("RowView")
Entries: TypeAlias = Iterable[tuple[Record, RowView | None]]
_Outcomes: TypeAlias = Mapping[Rule, Sequence[Outcome[Record]]]

_MET, _NOT_APPLICABLE = Status.MET, Status.NOT_APPLICABLE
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
        check = GroupCheck(book, {"the entry": view})
        verdicts: dict[Rule, Verdict] = {
            rule: gated(verdict, gates) for rule in rules for _, verdict, gates in check.outcomes(rule)
        }
        consulted(book, Fact(True, parts=tuple(fact for _, fact in check.shut())))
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


class _Checked(NamedTuple):
    """What the rules of a log say of one group."""

    views: Mapping[Record, object]
    """Each row's, or None if the row is too incomplete to check."""
    outcomes: _Outcomes
    check: GroupCheck[Record]

    def verdicts(self) -> dict[tuple[Record, Rule], Verdict]:
        return {(row, rule): gated(each, gates) for rule, found in self.outcomes.items() for row, each, gates in found}

    def open(self) -> set[tuple[Record, Rule]]:
        return {(row, rule) for rule, found in self.outcomes.items() for row, each, _ in found if each.status.is_open}


def _as_entered(book: Book, log: Log[Any], group: Any) -> _Checked:
    views = dict(log.entries(book, group))
    check = GroupCheck(book, {row: view for row, view in views.items() if view is not None})
    return _Checked(views, {rule: check.outcomes(rule) for rule in _rules_of(book, log) if views}, check)


def _weighed(book: Book, log: Log[Any], group: Any) -> _Checked:
    """The outcomes of a group's rows, where a verdict that turns on a conflict is open and shows both values."""
    with conflicts_met(book) as met:
        checked = _as_entered(book, log, group)
        for reading in readings(met()):
            with book.memo.supposing(reading):
                if _as_entered(book, log, group).open() != checked.open():
                    break
        else:
            return checked
    verdicts = weighed(book, lambda: _as_entered(book, log, group).verdicts())
    outcomes: _Outcomes = {
        rule: [(row, verdicts[row, rule], ()) for row in checked.views if (row, rule) in verdicts]
        for rule in checked.outcomes
    }
    return checked._replace(outcomes=outcomes)


@derived
def _tally_of_group(book: Book, log: Log[Any], group: Any) -> Tally:
    checked, counter = _weighed(book, log, group), _GroupCounter(book, log)
    for rule, outcomes in checked.outcomes.items():
        if outcomes:
            counter.count(rule, outcomes)
    counter.count_shut(checked.check.shut())
    tally = counter.tally
    for row, view in checked.views.items():
        tally.has_unchecked |= view is None
        tally.standings[row] = Standing(Status.NEEDS_INPUT) if view is None else counter.standing(row)
    tally.first_rows = [(group, row) for row in islice(tally.standings, SHORT_LOG + 1)]
    if unreadable_so_far(book):
        passing = (row for row, standing in tally.standings.items() if standing.status is not Status.NOT_MET)
        tally.standings |= dict.fromkeys(passing, Standing(Status.NEEDS_INPUT))
    return tally


class _GroupCounter:
    """Adds the verdicts on one group's rows to its tally."""

    def __init__(self, book: Book, log: Log[Any]) -> None:
        self._book, self._log, self.tally = book, log, Tally()
        self._recalled, self._blanks = RecalledCells(), BlankEntries()
        self._worst: dict[Record, Status] = {}
        self._unverified: set[Record] = set()
        """The rows that passed a test that an unchecked figure set."""

    def standing(self, row: Record) -> Standing:
        return Standing(self._worst[row]) if row in self._worst else Standing(_MET, row in self._unverified)

    def count(self, rule: Rule, outcomes: Iterable[Outcome[Record]]) -> None:
        complying: defaultdict[str, list[Outcome[Record]]] = defaultdict(list)
        for outcome in outcomes:
            row, verdict, gates = outcome
            if verdict.status is _MET:
                complying[verdict.citation].append(outcome)
            elif verdict.status is not _NOT_APPLICABLE:
                self._flag(row, rule, verdict := gated(verdict, gates))
                if verdict.status.rank < self._worst.get(row, _MET).rank:
                    self._worst[row] = verdict.status
        for citation, met in complying.items():
            self.tally.complying[rule, citation] = self._summed(met)

    def count_shut(self, shut: Iterable[tuple[Gate[Any], Fact]]) -> None:
        for gate, fact in shut:
            if cells := self._recalled.behind(fact):
                self.tally.note_shut(gate, cells)

    def _summed(self, met: Sequence[Outcome[Record]]) -> Complying:
        tested_on: frozenset[Source] = frozenset()
        chosen_by: frozenset[Source] = frozenset()
        for condition in {each for _, verdict, gates in met for each in gates + verdict.conditions}:
            if cells := self._recalled.behind(condition):
                chosen_by = joined(chosen_by, cells)
        for row, verdict, _ in met:
            if cells := self._recalled.behind(verdict.test):
                tested_on = joined(tested_on, cells)
                if row not in self._unverified and any(cell.unverified for cell in cells):
                    self._unverified.add(row)
        return Complying(len(met), met[0] if len(met) == 1 else None, tested_on, chosen_by)

    def _flag(self, row: Record, rule: Rule, verdict: Verdict) -> None:
        """Findings that ask for the same inputs are one. In a pooled log, a row's own entries count as columns."""
        own = row if self._log.pooled else None
        asked = frozenset([_asked_for(place, own) for place in self._blanks.behind(verdict.waits_for)])
        if (alike := self.tally.flagged[rule].get(asked or row)) is not None:
            alike.rows += 1
            return
        lacking = _shared(frozenset([(table, name) for table, _, name in asked])) if self._log.pooled else None
        self.tally.flag(rule, {asked or row: Flagged(1, Finding(self._book, rule, row, verdict), lacking)})


@lru_cache(maxsize=1024)
def _shared(columns: Hashable) -> Hashable:
    """One object for equal sets, which are then told alike at a glance whenever tallies are added up."""
    return columns


def _asked_for(place: Place, own: Record | None) -> PlaceKey:
    record = place.record
    if place.field is None:
        return record.table, repr(record), ""
    return record.table, "" if record is own else record.id, place.field.name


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
    return _weighed(book, log, group).verdicts()


def _summary(book: Book, rule: Rule, citation: str, complying: Complying, left_out: Fact) -> Finding:
    if complying.sole:
        row, verdict, gates = complying.sole
        return Finding(book, rule, row, downgrade_if_unreadable(book, when(left_out, gated(verdict, gates))))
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
