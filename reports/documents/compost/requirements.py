"""The table that sends a reviewer from each requirement to its page."""

from collections.abc import Sequence
from typing import NamedTuple

from core.rules.findings import Finding, worst_status
from core.rules.verdicts import Status
from reports.documents.compost.paragraphs import anchor_of
from reports.documents.parts import Cell, Column, Marked, PageOf, Part, Section, Table, flattened
from worksheets.compost.rules.paragraphs import PLAN_PARAGRAPHS


class Requirement(NamedTuple):
    citation: str
    content: str
    anchor: str
    findings: Sequence[Finding]


def completeness_table(findings: Sequence[Finding], plan: Sequence[Part] = ()) -> Table[Requirement]:
    """Each paragraph of sub. (13), and then each other section of the plan that answers to a citation."""
    rows = [
        Requirement(f"(13)({each.letter})", each.title, anchor_of(each), [f for f in findings if f.rule in each.rules])
        for each in PLAN_PARAGRAPHS
    ]
    for part in flattened(plan):
        if isinstance(part, Section) and part.anchor and part.citation:
            own = [each for each in findings if each.citation.startswith(part.citation)]
            rows.append(Requirement(part.citation, part.title, part.anchor, own))
    columns: list[Column[Requirement]] = [
        Column("Requirement", lambda row: row.citation, width=1.4),
        Column("Content", lambda row: row.content, width=4),
        Column("Status", _state, width=1.4),
        Column("Page", lambda row: PageOf(row.anchor), numeric=True, width=0.6),
    ]
    return Table(rows, columns, caption="Where each requirement of s. NR 502.12 is answered")


def _state(row: Requirement) -> Cell:
    """The worst of its findings. One with no finding is not complete."""
    status = worst_status(row.findings) if row.findings else Status.NEEDS_INPUT
    if status.is_open:
        return Marked("Incomplete", status)
    return "Does not apply" if status is Status.NOT_APPLICABLE else "Included"
