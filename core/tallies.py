"""What the rules of a log found in some of its rows, in a form that can be added up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple

from core.findings import Finding, Rule
from core.memo import kept
from core.records import Record
from core.traced import Source, unverified
from core.verdicts import Status, Verdict

SHORT_LOG = 5
"""In a pooled log of no more rows than this, each row that complies has a finding of its own."""
_MOST_APART = 25
"""Of findings that lack the same columns, each for a field of its own, those past this many are counted in one."""


@dataclass(frozen=True, eq=False)
class Paragraph:
    """There is one for each rule and pinpoint citation, which makes it a quick key."""

    rule: Rule
    citation: str

    def __reduce__(self) -> tuple[object, ...]:
        return paragraph, (self.rule, self.citation)


@cache
def paragraph(rule: Rule, citation: str) -> Paragraph:
    return Paragraph(rule, citation)


class Complying(NamedTuple):
    rows: int
    group: Any
    first: Record
    verdict: Verdict | None
    tested_on: Sequence[Source]
    chosen_by: Sequence[Source]
    """The unchecked tables behind any of these rows' tests, and behind their conditions."""


class Flagged(NamedTuple):
    rows: int
    group: Any
    first: Finding
    kind: Hashable = None
    """In a pooled log, the columns that it lacks, in whichever row or field."""


@dataclass
class Tally:
    flagged: defaultdict[Rule, dict[Hashable, Flagged]] = field(default_factory=lambda: defaultdict(dict))
    """By rule and cause."""
    apart: Counter[tuple[Rule, Hashable]] = field(default_factory=Counter)
    counts: Counter[Paragraph] = field(default_factory=Counter)
    """Of the rows that comply."""
    firsts: dict[Paragraph, tuple[Any, Record, Verdict | None]] = field(default_factory=dict)
    """Each count's first row, with its group and, if that was kept, its own verdict."""
    tested_on: set[tuple[Paragraph, Source]] = field(default_factory=set)
    chosen_by: set[tuple[Paragraph, Source]] = field(default_factory=set)
    worst: dict[Record, Status] = field(default_factory=dict)
    """Each row's worst status. It is kept only for a single group."""
    doubtful: list[Sequence[Record]] = field(default_factory=list)
    """Likewise, the runs of rows that passed a test on an unchecked table."""
    unchecked: bool = False
    first_rows: list[tuple[Any, Record]] = field(default_factory=list)
    """Up to one more than a short log has, each with its group."""

    def count(self, rule: Rule, group: Any, rows: Sequence[Record], verdict: Verdict, *, keep: bool) -> None:
        if (key := paragraph(rule, verdict.citation)) in self.counts:
            self.counts[key] += len(rows)
        else:
            self.counts[key], self.firsts[key] = len(rows), (group, rows[0], verdict if keep else None)
        if sources := unverified((verdict.test,)):
            self.tested_on.update(zip(repeat(key), sources))
            self.doubtful.append(rows)
        for source in unverified(verdict.conditions) if verdict.conditions else ():
            self.chosen_by.add((key, source))

    def flag(self, rule: Rule, cause: Hashable, more: Flagged) -> None:
        found = self.flagged[rule]
        if more.kind and cause not in found:
            self.apart[rule, more.kind] += 1
            cause = cause if self.apart[rule, more.kind] <= _MOST_APART else (more.kind, "the rest")
        so_far = found.get(cause)
        found[cause] = more if so_far is None else so_far._replace(rows=so_far.rows + more.rows)

    @classmethod
    def merged(cls, parts: Iterable[Tally]) -> Tally:
        whole = cls()
        for part in parts:
            whole.unchecked |= part.unchecked
            whole.first_rows += part.first_rows[: SHORT_LOG + 1 - len(whole.first_rows)]
            for rule, findings in part.flagged.items():
                for cause, flagged in findings.items():
                    whole.flag(rule, cause, flagged)
            whole.counts.update(part.counts)
            whole.firsts = part.firsts | whole.firsts
            whole.tested_on |= part.tested_on
            whole.chosen_by |= part.chosen_by
        return whole

    @kept
    def complying(self) -> dict[Rule, dict[str, Complying]]:
        """By rule and citation."""
        tested_on, chosen_by = _by_paragraph(self.tested_on), _by_paragraph(self.chosen_by)
        found: defaultdict[Rule, dict[str, Complying]] = defaultdict(dict)
        for key, rows in self.counts.items():
            found[key.rule][key.citation] = Complying(rows, *self.firsts[key], tested_on[key], chosen_by[key])
        return found


def _by_paragraph(pairs: Iterable[tuple[Paragraph, Source]]) -> defaultdict[Paragraph, list[Source]]:
    sources = defaultdict(list)
    for key, source in pairs:
        sources[key].append(source)
    return sources
