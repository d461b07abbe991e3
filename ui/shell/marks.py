"""Which finding marks each entry."""

from collections.abc import Iterable

from core.rules.findings import Finding
from ui.widgets.table_model import Marks


def marks_of(findings: Iterable[Finding]) -> Marks:
    """Every entry that an open finding rests on. Of two findings the worse marks it, and then the more pointed."""
    unsettled = (finding for finding in findings if finding.status.is_open)
    return {
        place.key: finding
        for finding in sorted(unsettled, key=lambda each: (each.status.rank, len(each.marked)), reverse=True)
        for place in (*finding.marked, *finding.contradicted)
    }
