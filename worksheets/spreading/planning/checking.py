"""Running the ordinary check on a proposal, and cutting it back until it has made nothing fail."""

from collections.abc import Callable, Sequence

from core.model.book import Book, Change
from core.programs.catalog import program_sheets_of
from core.rules.checking import rule_findings
from core.rules.findings import Finding
from worksheets.spreading.planning.offers import Offer
from worksheets.spreading.records.applications import Planned

Rows = dict[Planned, tuple[Offer, int]]
"""Proposed rows, each with the offer that it takes up and its rate in steps."""
_KEPT_IN_A_CUT = 0.9


def _new_failures(draft: Book, before: Book, pause: Callable[[], object]) -> list[Finding]:
    """The findings that count against the draft, and that did not, or did so less, before."""
    found = []
    for sheet in program_sheets_of(draft):
        pause()
        for finding in (each for each in sheet.findings(draft) if each.is_adverse):
            earlier = (each for each in rule_findings(before, finding.rule) if each.key == finding.key)
            if not any(each.is_adverse and each.status.rank <= finding.status.rank for each in earlier):
                found.append(finding)
    return found


def _to_blame(finding: Finding, rows: Rows) -> list[Planned]:
    """The latest of the rows that are nearest to a finding: its own, or else its field's, or else its source's."""
    ids = {each.id for each in finding.concerns}
    near: Sequence[Callable[[Planned], object]] = (lambda row: row.id, Planned.field.raw, Planned.source.raw)
    suspects = next(filter(None, ([row for row in rows if link(row) in ids] for link in near)), [])
    return sorted(suspects, key=lambda row: row.date.or_latest)[-1:]


def cut_back(draft: Book, before: Book, rows: Rows, pause: Callable[[], object]) -> Rows:
    """Trim or drop the rows in the draft until it has no new failure, and give those that are left."""
    rows = dict(rows)
    while rows and (failures := _new_failures(draft, before, pause)):
        blamed = dict.fromkeys(row for each in failures for row in _to_blame(each, rows))
        for row in blamed or list(rows)[-1:]:
            offer, steps = rows.pop(row)
            draft.apply([Change(row, None)])
            if (fewer := int(steps * _KEPT_IN_A_CUT)) >= offer.hauling.fewest:
                rows[trimmed := offer.row(fewer)] = offer, fewer
                draft.apply([Change(None, trimmed)])
    return rows
