"""What the rules of a log found in some of its rows, in a form that can be added up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct

from core.model.records import Record
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.gates import Outcome
from core.rules.verdicts import Status
from core.values.traced import Source, joined

SHORT_LOG = 5
"""In a pooled log of no more rows than this, each row that complies has a finding of its own."""
_MOST_APART = 25
"""Of findings that lack the same columns, each for a field of its own, those past this many are counted in one."""


class Complying(Struct):
    """The rows that meet one rule under one citation."""

    rows: int
    sole: Outcome[Record] | None
    """The outcome of the row, if there is only one."""
    tested_on: frozenset[Source]
    """The model-recalled cells behind any of the rows' tests."""
    chosen_by: frozenset[Source]
    """The model-recalled cells behind any of their conditions."""

    def plus(self, more: Complying) -> Complying:
        tested_on, chosen_by = joined(self.tested_on, more.tested_on), joined(self.chosen_by, more.chosen_by)
        return Complying(self.rows + more.rows, None, tested_on, chosen_by)


class Flagged(Struct):
    """The rows that share a finding."""

    rows: int
    first: Finding
    lacking: Hashable = None
    """In a pooled log, the columns that it lacks, in whichever row or field."""


class Standing(NamedTuple):
    """How one row fares under all the rules of its log."""

    status: Status
    is_unverified: bool = False
    """Whether it passed a test that an unchecked figure set."""

    @property
    def words(self) -> str:
        return f"{self.status.label} (unverified)" if self.is_unverified else self.status.label


@dataclass
class Tally:
    flagged: defaultdict[Rule, dict[Hashable, Flagged]] = field(default_factory=lambda: defaultdict(dict))
    """By rule and cause."""
    complying: dict[tuple[Rule, str], Complying] = field(default_factory=dict)
    """By rule and citation."""
    standings: dict[Record, Standing] = field(default_factory=dict)
    """These are kept only in the tally of a single group."""
    shut_by: dict[Hashable, frozenset[Source]] = field(default_factory=dict)
    """By gate, the model-recalled cells on which it shut out any row."""
    has_unchecked: bool = False
    """Whether some row is too incomplete to check."""
    first_rows: list[tuple[Any, Record]] = field(default_factory=list)
    """Up to one more row than a short log has, each with its group."""
    _apart: defaultdict[Rule, dict[Hashable, int]] = field(default_factory=lambda: defaultdict(dict))
    """By rule, how many findings lack the same columns."""

    def flag(self, rule: Rule, by_cause: Mapping[Hashable, Flagged]) -> None:
        found, apart = self.flagged[rule], self._apart[rule]
        for cause, more in by_cause.items():
            if (so_far := found.get(cause)) is None and (lacking := more.lacking):
                count = apart[lacking] = apart.get(lacking, 0) + 1
                if count > _MOST_APART:
                    so_far = found.get(cause := (lacking, "the rest"))
            found[cause] = more if so_far is None else Flagged(so_far.rows + more.rows, so_far.first, so_far.lacking)

    def note_shut(self, gate: Hashable, cells: frozenset[Source]) -> None:
        self.shut_by[gate] = joined(self.shut_by.get(gate, cells), cells)

    @classmethod
    def merged(cls, parts: Iterable[Tally]) -> Tally:
        whole = cls()
        for part in parts:
            whole.has_unchecked |= part.has_unchecked
            whole.first_rows += part.first_rows[: SHORT_LOG + 1 - len(whole.first_rows)]
            for rule, findings in part.flagged.items():
                if rule in whole.flagged:
                    whole.flag(rule, findings)
                else:
                    whole.flagged[rule], whole._apart[rule] = findings.copy(), part._apart[rule].copy()
            for gate, cells in part.shut_by.items():
                whole.note_shut(gate, cells)
            for key, more in part.complying.items():
                so_far = whole.complying.get(key)
                whole.complying[key] = more if so_far is None else so_far.plus(more)
        return whole
