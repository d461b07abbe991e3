"""Rules for every row of a long log.

Rows are checked a group at a time, such as one field's, and an edit checks only its own group again. A row gets a
finding if it has something to say. Rows that comply are counted, and an input that many rows lack is asked for once.
A `Bunch` of rows is tried as one, and parted only where a rule turns on something in which its rows differ.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from core.book import Book, derived, supply
from core.faults import undecided
from core.findings import Finding, Rule, doubted, unreadable_so_far
from core.law import Entry
from core.layout import Rated
from core.logic import Fact, all_of, standing_on
from core.memo import OutOfTime
from core.records import Record
from core.tallies import SHORT_LOG, Complying, Flagged, Tally
from core.traced import Place
from core.varied import Differ
from core.verdicts import Status, Verdict, not_applicable, when
from core.weighing import conflicts_met, readings, weighed

View = TypeVar("View")
Check: TypeAlias = Callable[[Book, View], Verdict | None]
Gate: TypeAlias = Callable[[View], Fact]

_PARTS_IN_A_SUM = 8
"""Results are added up in stages, so that an edit adds up a few dozen parts and not thousands."""
STRETCH = _PARTS_IN_A_SUM**2
"""So many groups make one of those stages, which another process may add up."""
_MET = Status.MET

Rows: TypeAlias = tuple[Any, ...]


class Bunch(NamedTuple, Generic[View]):
    rows: Rows
    view: Callable[[Rows], View]
    """Of any of the rows together, as `core.varied` describes, or of one."""


Entries: TypeAlias = Iterable[tuple[Record, View | None] | Bunch[View]]


_Outcome: TypeAlias = tuple[Rule, Rows, Verdict, Finding | None]
"""The finding is for the first row, where the verdict has something to say."""
_Passed: TypeAlias = dict[Gate[Any], Fact | Differ]


class Log(Generic[View]):
    """A check is given each row's view: the row itself, or something that keeps what its rules have in common.

    A row whose view is None is too incomplete to check, and another rule must ask for what it lacks. In a pooled log,
    rows that leave the same columns empty share one finding.
    """

    def __init__(
        self,
        groups: Callable[[Book], Sequence[Any]],
        entries: Callable[[Book, Any], Entries[View]],
        *,
        pooled: bool = False,
    ) -> None:
        self.groups, self.entries, self.pooled = derived(groups), entries, pooled
        self._gates: dict[Rule, Sequence[Gate[View]]] = {}

    def rule(
        self,
        rules: list[Rule],
        id: str,
        citation: str,
        title: str,
        *only: Gate[View],
        rests_on: Entry[Any] | None = None,
    ) -> Callable[[Check[View]], Check[View]]:
        """Add a rule to a sheet's. It concerns a row unless one of `only` is false or the check gives None."""

        def register(check: Check[View]) -> Check[View]:
            rule = Rule(
                id, citation, title, check, None, rests_on, True, lambda book: _findings(book, self, rule), self
            )
            rules.append(rule)
            self._gates[rule] = only
            return check

        return register

    def _decided(
        self, book: Book, view: View, rules: Iterable[Rule], passed: _Passed, *, together: bool = False
    ) -> Iterator[tuple[Rule, Verdict | Differ]]:
        for rule in rules:
            try:
                if (applies := _applies(gates, view, passed) if (gates := self._gates[rule]) else True) is False:
                    continue
                verdict = applies if type(applies) is Differ else rule.check(book, view)
            except Differ as differ:
                applies, verdict = True, differ.with_traceback(None)
            except Exception as error:
                # What cannot be done for many rows at once may still be done for each.
                applies, verdict = True, Differ() if together else undecided(error)
            # Whether a rule applies need not be asked of a row that would comply anyway.
            if verdict and (applies or cast(Verdict, verdict).status.is_open):
                yield rule, verdict

    def _outcomes(
        self, book: Book, view_of: Callable[[Rows], View], rows: Rows, rules: Iterable[Rule], passed: _Passed
    ) -> list[_Outcome]:
        """A gate that is known to be open or shut to all the rows is not tried again on a part of them."""
        view, parted = view_of(rows), defaultdict(list)
        found: list[_Outcome] = []
        for rule, verdict in self._decided(book, view, rules, passed, together=len(rows) > 1):
            if isinstance(verdict, Differ):
                parted[verdict.parts(rows)].append(rule)
            elif verdict.status is _MET:
                if gates := self._gates[rule]:
                    conditions: Any = (*map(passed.get, gates), *verdict.conditions)
                    verdict = Verdict(_MET, verdict.test, conditions, *verdict[3:])
                found.append((rule, rows, verdict, None))
            elif verdict.status is Status.NOT_APPLICABLE:
                continue
            elif len(rows) == 1:
                found.append((rule, rows, verdict, Finding(book, rule, rows[0], self._gated(rule, view, verdict))))
            else:
                first = next((each for *_, each in self._outcomes(book, view_of, rows[:1], [rule], {})), None)
                if self.pooled and first and first.missing:
                    found.append((rule, rows, verdict, first))
                else:
                    parted[Differ().parts(rows)].append(rule)
        for parts, undone in parted.items():
            settled: _Passed = {gate: each for gate, each in passed.items() if type(each) is not Differ}
            for part in parts:
                found += self._outcomes(book, view_of, part, undone, settled.copy())
        return found

    def _gated(self, rule: Rule, view: View, verdict: Verdict) -> Verdict:
        return when(all_of(*(gate(view) for gate in gates)), verdict) if (gates := self._gates[rule]) else verdict

    def verdicts(self, book: Book, view: View, rules: Iterable[Rule] | None = None) -> dict[Rule, Verdict]:
        """The verdicts of these rules, or of all, on one entry, which need not be in the log."""
        decided = self._decided(book, view, self._gates if rules is None else rules, {})
        return {rule: self._gated(rule, view, cast(Verdict, verdict)) for rule, verdict in decided}

    def standing(self, book: Book, group: Any, row: Record) -> Rated | None:
        """A row's worst status."""
        tally = _scan(book, self, group)
        if (status := tally.worst.get(row)) is None:
            return None
        doubtful = status is _MET and any(row in rows for rows in tally.doubtful)
        return Rated(status, f"{status.label} (unverified)" if doubtful else "")

    def flagged(self, book: Book, group: Any) -> list[Finding]:
        return [each.first for found in _scan(book, self, group).flagged.values() for each in found.values()]

    def has_unchecked(self, book: Book, group: Any) -> bool:
        return _scan(book, self, group).unchecked

    def complying(self, book: Book, group: Any) -> set[Rule]:
        """The rules that some row of the group meets."""
        return {key.rule for key in _scan(book, self, group).counts}

    def stretch(self, book: Book, start: int) -> Tally:
        return _sum(book, self, start, STRETCH)

    def accept(self, book: Book, start: int, stretch: Tally) -> None:
        supply(_sum, stretch, book, self, start, STRETCH)

    def finding(self, book: Book, rule: Rule, group: Any, row: Record) -> Finding:
        """For a row that is known to have one."""
        return Finding(book, rule, row, _verdicts_on(book, self, group, row, rule)[rule])

    def _cause(self, finding: Finding) -> Hashable:
        """Findings that ask for the same inputs are one finding."""
        own = finding.subject if self.pooled else None
        asked = frozenset(
            _column(place) if place.record is own else place.key if place.field else repr(place.record)
            for place in finding.missing
        )
        return asked or finding.subject


def _column(place: Place) -> tuple[str, str]:
    table, _, name = place.key
    return table, name


def _applies(gates: Sequence[Gate[View]], view: View, passed: _Passed) -> bool | Differ | None:
    """Rows that differ at one gate need not be parted if a later one is shut to them all."""
    applies: bool | Differ | None = True
    for gate in gates:
        if (found := passed.get(gate)) is None:
            try:
                found = gate(view)
            except Differ as differ:
                found = differ.with_traceback(None)
            passed[gate] = found
        if (value := found if isinstance(found, Differ) else found.value) is False:
            return False
        if value is not True and type(applies) is not Differ:
            applies = value
    return applies


def _bunches(book: Book, log: Log[View], group: Any) -> Iterator[tuple[Rows, Callable[[Rows], View] | None]]:
    for entry in log.entries(book, group):
        if isinstance(entry, Bunch):
            yield entry
        else:
            row, view = entry
            yield (row,), None if view is None else partial(_itself, view)


def _itself(view: View, rows: Rows) -> View:
    return view


class _Checked(NamedTuple):
    """Rows that were tried as one. Their outcomes are None if they are too incomplete to check."""

    rows: Rows
    outcomes: list[_Outcome] | None


def _as_entered(book: Book, log: Log[Any], group: Any) -> list[_Checked]:
    bunches = _bunches(book, log, group)
    return [_Checked(rows, view and log._outcomes(book, view, rows, log._gates, {})) for rows, view in bunches]


def _open_in(checked: Iterable[_Checked]) -> set[tuple[Record, Rule]]:
    outcomes = (outcome for each in checked for outcome in each.outcomes or ())
    return {(row, rule) for rule, rows, _, finding in outcomes if finding and finding.status.is_open for row in rows}


def _weighed(book: Book, log: Log[Any], group: Any) -> list[_Checked]:
    """The group's rows as entered or, if any verdict turns on a conflict, each row weighed by itself."""
    with conflicts_met(book) as met:
        checked = _as_entered(book, log, group)
        for reading in readings(met()):
            with book.memo.supposing(reading):
                if _open_in(_as_entered(book, log, group)) != _open_in(checked):
                    break
        else:
            return checked

    def judge() -> dict[tuple[Record, Rule], Verdict]:
        views = ((row, view((row,))) for rows, view in _bunches(book, log, group) if view for row in rows)
        return {(row, rule): each for row, view in views for rule, each in log.verdicts(book, view).items()}

    by_row: defaultdict[Record, list[_Outcome]] = defaultdict(list)
    for (row, rule), verdict in weighed(book, judge).items():
        if verdict.status is not Status.NOT_APPLICABLE:
            finding = None if verdict.status is _MET else Finding(book, rule, row, verdict)
            by_row[row].append((rule, (row,), verdict, finding))
    return [_Checked((row,), None if each.outcomes is None else by_row[row]) for each in checked for row in each.rows]


@derived
def _scan(book: Book, log: Log[Any], group: Any) -> Tally:
    results = Tally()
    for bunched, outcomes in _weighed(book, log, group):
        if outcomes is None:
            results.unchecked, results.worst[bunched[0]] = True, Status.NEEDS_INPUT
            continue
        results.worst |= dict.fromkeys(bunched, _MET)
        if len(bunched) > 1:
            order = dict(zip(bunched, count()))
            outcomes.sort(key=lambda each: order[each[1][0]])
        for rule, rows, verdict, finding in outcomes:
            if finding is None:
                # Keeping a verdict spares each edit a second check of its row. A single look saves the memory instead.
                results.count(rule, group, rows, verdict, keep=len(rows) == 1 and book.memo.follows)
                continue
            kind = log.pooled and frozenset(map(_column, finding.missing))
            results.flag(rule, log._cause(finding), Flagged(len(rows), group, finding, kind))
            for row in rows:
                results.worst[row] = min(results.worst[row], finding.status, key=lambda status: status.rank)
    results.first_rows = [(group, row) for row in islice(results.worst, SHORT_LOG + 1)]
    if unreadable_so_far(book):
        results.worst = {row: s if s is Status.NOT_MET else Status.NEEDS_INPUT for row, s in results.worst.items()}
    return results


@derived
def _sum(book: Book, log: Log[Any], start: int, size: int) -> Tally:
    """Of so many groups, from this one on."""
    groups = log.groups(book)
    if (step := size // _PARTS_IN_A_SUM) == 1:
        return Tally.merged(book.memo.paced(partial(_scan, book, log), groups[start : start + size]))
    return Tally.merged(_sum(book, log, each, step) for each in range(start, min(start + size, len(groups)), step))


@derived
def _whole(book: Book, log: Log[Any]) -> Tally:
    if log in book.memo.put_off:
        raise OutOfTime
    size = _PARTS_IN_A_SUM
    while size < len(log.groups(book)):
        size *= _PARTS_IN_A_SUM
    return _sum(book, log, 0, size)


@derived
def _verdicts_on(book: Book, log: Log[Any], group: Any, row: Record, *rules: Rule) -> dict[Rule, Verdict]:
    """Of these rules, or of all."""

    def judge() -> dict[Rule, Verdict]:
        view = next(view((row,)) for rows, view in _bunches(book, log, group) if view and row in rows)
        return log.verdicts(book, view, rules or None)

    return weighed(book, judge)


def _summary(book: Book, log: Log[Any], rule: Rule, citation: str, complying: Complying) -> Finding:
    rows, group, first, own, tested_on, chosen_by = complying
    if rows == 1:
        return Finding(book, rule, first, doubted(book, own or _verdicts_on(book, log, group, first, rule)[rule]))
    message = f"All {rows:,} entries that it concerns comply."
    verdict = Verdict(_MET, standing_on(tested_on), (standing_on(chosen_by),), message, "", citation)
    finding = Finding(book, rule, None, doubted(book, verdict))
    finding.key = (rule.id, citation or "-")
    return finding


def _findings(book: Book, log: Log[Any], rule: Rule) -> list[Finding]:
    whole = _whole(book, log)
    flagged = [
        Finding(book, rule, first.subject, first.verdict, rows - 1) if rows > 1 and log.pooled else first
        for rows, _, first, _ in whole.flagged.get(rule, {}).values()
    ]
    if log.pooled and len(whole.first_rows) <= SHORT_LOG and not whole.unchecked:
        verdicts = ((row, _verdicts_on(book, log, group, row).get(rule)) for group, row in whole.first_rows)
        own = [
            Finding(book, rule, row, doubted(book, each))
            for row, each in verdicts
            if each and each.status is Status.MET
        ]
        if own:
            return [*flagged, *own]
    # A count of entries that comply would read as a pass, so it is left out beside any that may not.
    if whole.unchecked or any(finding.status is Status.NEEDS_INPUT for finding in flagged):
        return flagged
    # A count with no pinpoint speaks for the whole rule.
    in_doubt = {finding.verdict.citation for finding in flagged} | {"" for finding in flagged if finding.status.is_open}
    met = [
        _summary(book, log, rule, citation, complying)
        for citation, complying in whole.complying.get(rule, {}).items()
        if citation not in in_doubt
    ]
    return [*flagged, *met] or [Finding(book, rule, None, doubted(book, not_applicable("No entry calls for it.")))]
