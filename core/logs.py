"""Rules for every row of a long log.

Rows are checked a group at a time, such as one field's, and an edit checks only its own group again. A row gets a
finding if it has something to say. Rows that comply are counted, and an input that many rows lack is asked for once.
A `Bunch` of rows is tried as one, and parted only where a rule turns on something in which its rows differ.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from core.book import Book, derived
from core.faults import undecided
from core.findings import Finding, Rule, doubted
from core.law import Entry
from core.logic import Fact, all_of
from core.memo import kept
from core.records import Record
from core.traced import Source, unverified
from core.varied import Differ
from core.verdicts import Status, Verdict, not_applicable, when

View = TypeVar("View")
Check: TypeAlias = Callable[[Book, View], Verdict | None]
Gate: TypeAlias = Callable[[View], Fact]

_SHORT_LOG = 5
"""In a pooled log of no more rows than this, each row that complies has a finding of its own."""
_MOST_APART = 25
"""Of findings that lack the same columns, each for a field of its own, those past this many are counted in one."""
_PARTS_IN_A_SUM = 8
"""Results are added up in stages, so that an edit adds up a few dozen parts and not thousands."""


Rows: TypeAlias = tuple[Any, ...]


class Bunch(NamedTuple, Generic[View]):
    rows: Rows
    view: Callable[[Rows], View]
    """Of any of the rows together, as `core.varied` describes, or of one."""


Entries: TypeAlias = Iterable[tuple[Record, View | None] | Bunch[View]]


class _Outcome(NamedTuple):
    rule: Rule
    rows: Rows
    verdict: Verdict
    finding: Finding | None = None
    """For the first row, where the verdict has something to say."""


_Paragraph: TypeAlias = tuple[Rule, str]
"""A rule and a pinpoint citation."""


class _Complying(NamedTuple):
    rows: int
    group: Any
    first: Record
    tested_on: frozenset[Source]
    chosen_by: frozenset[Source]
    """The unchecked tables behind any of these rows' tests, and behind their conditions."""


class _Flagged(NamedTuple):
    rows: int
    first: Finding
    kind: Hashable = None
    """In a pooled log, the columns that it lacks, in whichever row or field."""


@dataclass
class _Results:
    flagged: defaultdict[Rule, dict[Hashable, _Flagged]] = field(default_factory=lambda: defaultdict(dict))
    """By rule and cause."""
    apart: Counter[tuple[Rule, Hashable]] = field(default_factory=Counter)
    counts: Counter[_Paragraph] = field(default_factory=Counter)
    """Of the rows that comply."""
    firsts: dict[_Paragraph, tuple[Any, Record]] = field(default_factory=dict)
    tested_on: set[tuple[_Paragraph, Source]] = field(default_factory=set)
    chosen_by: set[tuple[_Paragraph, Source]] = field(default_factory=set)
    worst: dict[Record, Status] = field(default_factory=dict)
    """Each row's worst status. It is kept only for a single group."""
    unchecked: bool = False
    first_rows: list[tuple[Any, Record]] = field(default_factory=list)
    """Up to one more than a short log has, each with its group."""

    def count(self, rule: Rule, group: Any, rows: Rows, verdict: Verdict) -> None:
        key = rule, verdict.citation
        self.counts[key] = self.counts.get(key, 0) + len(rows)
        self.firsts.setdefault(key, (group, rows[0]))
        for source in unverified([verdict.test]):
            self.tested_on.add((key, source))
        for source in unverified(verdict.conditions):
            self.chosen_by.add((key, source))

    def complying(self, key: _Paragraph) -> _Complying:
        tested_on, chosen_by = (
            frozenset(source for own, source in pairs if own == key) for pairs in (self.tested_on, self.chosen_by)
        )
        return _Complying(self.counts[key], *self.firsts[key], tested_on, chosen_by)

    @kept
    def led_by(self) -> dict[Record, list[Rule]]:
        """For each row, the rules whose counts begin with it."""
        rules = defaultdict(list)
        for key in self.counts:
            rules[self.firsts[key][1]].append(key[0])
        return rules

    def flag(self, rule: Rule, cause: Hashable, more: _Flagged) -> None:
        found = self.flagged[rule]
        if more.kind and cause not in found:
            self.apart[rule, more.kind] += 1
            cause = cause if self.apart[rule, more.kind] <= _MOST_APART else (more.kind, "the rest")
        so_far = found.get(cause)
        found[cause] = more if so_far is None else _Flagged(so_far.rows + more.rows, so_far.first, so_far.kind)

    @classmethod
    def merged(cls, parts: Iterable[_Results]) -> _Results:
        whole = cls()
        for part in parts:
            whole.unchecked |= part.unchecked
            whole.first_rows += part.first_rows[: _SHORT_LOG + 1 - len(whole.first_rows)]
            for rule, findings in part.flagged.items():
                for cause, flagged in findings.items():
                    whole.flag(rule, cause, flagged)
            whole.counts.update(part.counts)
            whole.firsts = part.firsts | whole.firsts
            whole.tested_on |= part.tested_on
            whole.chosen_by |= part.chosen_by
        return whole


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
            rule = Rule(id, citation, title, check, None, rests_on, True, lambda book: _findings(book, self, rule))
            rules.append(rule)
            self._gates[rule] = only
            return check

        return register

    def _decided(
        self, book: Book, view: View, rules: Iterable[Rule], *, together: bool = False
    ) -> Iterator[tuple[Rule, Verdict | Differ]]:
        passed: dict[Gate[View], bool | Differ | None] = {}
        for rule in rules:
            try:
                applies = self._applies(rule, view, passed)
                verdict = applies if isinstance(applies, Differ) else applies is not False and rule.check(book, view)
            except Differ as differ:
                applies, verdict = True, differ.with_traceback(None)
            except Exception as error:
                # What cannot be done for many rows at once may still be done for each.
                applies, verdict = True, Differ() if together else undecided(error)
            # Whether a rule applies need not be asked of a row that would comply anyway.
            if verdict and (applies or cast(Verdict, verdict).status.is_open):
                yield rule, verdict

    def _applies(self, rule: Rule, view: View, passed: dict[Gate[View], bool | Differ | None]) -> bool | Differ | None:
        """Rows that differ at one gate need not be parted if a later one is shut to them all."""
        applies: bool | Differ | None = True
        for gate in self._gates[rule]:
            if gate not in passed:
                try:
                    passed[gate] = gate(view).value
                except Differ as differ:
                    passed[gate] = differ.with_traceback(None)
            if (value := passed[gate]) is False:
                return False
            if value is not True and not isinstance(applies, Differ):
                applies = value
        return applies

    def _outcomes(self, book: Book, bunch: Bunch[View], rows: Rows, rules: Iterable[Rule]) -> Iterator[_Outcome]:
        view, parted = bunch.view(rows), defaultdict(list)
        for rule, verdict in self._decided(book, view, rules, together=len(rows) > 1):
            if isinstance(verdict, Differ):
                parted[verdict.parts(rows)].append(rule)
            elif verdict.status is Status.MET:
                yield _Outcome(rule, rows, verdict)
            elif verdict.status is Status.NOT_APPLICABLE:
                continue
            elif len(rows) == 1:
                yield _Outcome(rule, rows, verdict, Finding(book, rule, rows[0], self._gated(rule, view, verdict)))
            else:
                first = next(self._outcomes(book, bunch, rows[:1], [rule]), None)
                if self.pooled and first and first.finding and first.finding.missing:
                    yield first._replace(rows=rows)
                else:
                    parted[Differ().parts(rows)].append(rule)
        for parts, undone in parted.items():
            for part in parts:
                yield from self._outcomes(book, bunch, part, undone)

    def _gated(self, rule: Rule, view: View, verdict: Verdict) -> Verdict:
        return when(all_of(*(gate(view) for gate in gates)), verdict) if (gates := self._gates[rule]) else verdict

    def verdicts(self, book: Book, view: View, rules: Iterable[Rule] | None = None) -> dict[Rule, Verdict]:
        """The verdicts of these rules, or of all, on one entry, which need not be in the log."""
        decided = self._decided(book, view, self._gates if rules is None else rules)
        return {rule: self._gated(rule, view, cast(Verdict, verdict)) for rule, verdict in decided}

    def status(self, book: Book, group: Any, row: Record) -> Status | None:
        return _scan(book, self, group).worst.get(row)

    def flagged(self, book: Book, group: Any) -> list[Finding]:
        return [each.first for found in _scan(book, self, group).flagged.values() for each in found.values()]

    def has_unchecked(self, book: Book, group: Any) -> bool:
        return _scan(book, self, group).unchecked

    def complying(self, book: Book, group: Any) -> set[Rule]:
        """The rules that some row of the group meets."""
        return {rule for rule, _ in _scan(book, self, group).counts}

    def _cause(self, finding: Finding) -> Hashable:
        """Findings that ask for the same inputs are one finding."""
        own = finding.subject if self.pooled else None
        asked = frozenset(
            (place.record.table, place.field)
            if place.record is own
            else place.key
            if place.field
            else repr(place.record)
            for place in finding.missing
        )
        return asked or finding.subject


def _bunches(book: Book, log: Log[View], group: Any) -> Iterator[Bunch[View | None]]:
    for entry in log.entries(book, group):
        yield entry if isinstance(entry, Bunch) else Bunch((entry[0],), partial(_itself, entry[1]))


def _itself(view: View, rows: Rows) -> View:
    return view


@derived
def _scan(book: Book, log: Log[Any], group: Any) -> _Results:
    results = _Results()
    for bunch in _bunches(book, log, group):
        if len(bunch.rows) == 1 and bunch.view(bunch.rows) is None:
            results.unchecked, results.worst[bunch.rows[0]] = True, Status.NEEDS_INPUT
            continue
        results.worst.update(dict.fromkeys(bunch.rows, Status.MET))
        outcomes, order = log._outcomes(book, bunch, bunch.rows, log._gates), dict(zip(bunch.rows, count()))
        for rule, rows, verdict, finding in sorted(outcomes, key=lambda each: order[each.rows[0]]):
            if finding is None:
                results.count(rule, group, rows, verdict)
                continue
            kind = log.pooled and frozenset((place.record.table, place.field) for place in finding.missing)
            results.flag(rule, log._cause(finding), _Flagged(len(rows), finding, kind))
            for row in rows:
                results.worst[row] = min(results.worst[row], finding.status, key=lambda status: status.rank)
    results.first_rows = [(group, row) for row in islice(results.worst, _SHORT_LOG + 1)]
    if book.memo.doubts():
        results.worst = {row: s if s is Status.NOT_MET else Status.NEEDS_INPUT for row, s in results.worst.items()}
    return results


@derived
def _sum(book: Book, log: Log[Any], start: int, size: int) -> _Results:
    """Of so many groups, from this one on."""
    groups = log.groups(book)
    if (step := size // _PARTS_IN_A_SUM) == 1:
        return _Results.merged(book.memo.paced(partial(_scan, book, log), groups[start : start + size]))
    return _Results.merged(_sum(book, log, each, step) for each in range(start, min(start + size, len(groups)), step))


@derived
def _whole(book: Book, log: Log[Any]) -> _Results:
    size = _PARTS_IN_A_SUM
    while size < len(log.groups(book)):
        size *= _PARTS_IN_A_SUM
    return _sum(book, log, 0, size)


@derived
def _verdicts_on(book: Book, log: Log[Any], group: Any, row: Record, *rules: Rule) -> dict[Rule, Verdict]:
    """Of these rules, or of all."""
    view = next(each.view((row,)) for each in _bunches(book, log, group) if row in each.rows)
    return log.verdicts(book, view, rules or None)


@derived
def _verdict_on_all(book: Book, log: Log[Any], rule: Rule, complying: _Complying, *led: Rule) -> Verdict:
    """The rules that are `led` by one row are tried on it together."""
    verdict = _verdicts_on(book, log, complying.group, complying.first, *led)[rule]
    if complying.rows == 1:
        return verdict
    test, conditions = (
        Fact(True, parts=tuple(Fact(True, origin=each) for each in sorted({*unverified(facts), *others}, key=repr)))
        for facts, others in (([verdict.test], complying.tested_on), (verdict.conditions, complying.chosen_by))
    )
    message = f"All {complying.rows:,} entries that it concerns comply."
    return Verdict(Status.MET, test, (conditions,), message, "", verdict.citation)


def _summary(book: Book, log: Log[Any], rule: Rule, complying: _Complying) -> Finding:
    verdict = _verdict_on_all(book, log, rule, complying, *_whole(book, log).led_by[complying.first])
    finding = Finding(book, rule, complying.first if complying.rows == 1 else None, doubted(book, verdict))
    if complying.rows > 1:
        finding.key = (rule.id, verdict.citation or "-")
    return finding


def _findings(book: Book, log: Log[Any], rule: Rule) -> list[Finding]:
    whole = _whole(book, log)
    flagged = [
        Finding(book, rule, first.subject, first.verdict, rows - 1) if rows > 1 and log.pooled else first
        for rows, first, _ in whole.flagged.get(rule, {}).values()
    ]
    if log.pooled and len(whole.first_rows) <= _SHORT_LOG and not whole.unchecked:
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
        _summary(book, log, rule, whole.complying(key))
        for key in whole.counts
        if key[0] is rule and key[1] not in in_doubt
    ]
    return [*flagged, *met] or [Finding(book, rule, None, doubted(book, not_applicable("No entry calls for it.")))]
