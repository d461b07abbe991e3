"""What other pages have found against the structures that some pages cover."""

from collections.abc import Collection, Iterator, Sequence

from core.model.book import Book
from core.model.records import Record
from core.programs.catalog import program_sheets_of
from core.programs.sheets import Sheet
from core.rules.checking import rule_findings
from core.rules.findings import Finding
from core.rules.logs import LogRule
from worksheets.shared.site.structures import Structure


def against_the_same_structures(book: Book, sheets: Sequence[Sheet]) -> Iterator[Finding]:
    """The adverse findings, on any page but these, about a structure that these pages have a finding on."""
    own = (finding for sheet in sheets for finding in sheet.findings(book) if finding.subject)
    covered = {structure for finding in own for structure in _structures(finding)}
    others = [sheet for sheet in program_sheets_of(book) if sheet not in sheets and not sheet.is_waived(book)]
    rules = (rule for sheet in others for rule in sheet.rules if not isinstance(rule, LogRule)) if covered else ()
    own_rules = {rule.id for sheet in sheets for rule in sheet.rules}
    for finding in (finding for rule in rules if rule.id not in own_rules for finding in rule_findings(book, rule)):
        if finding.is_adverse and not covered.isdisjoint(_structures(finding)):
            yield finding


def _structures(finding: Finding) -> Collection[Record]:
    """Those that it is about. A finding on the whole facility is about those whose entries decided it."""
    if finding.subject:
        return [row for row in finding.concerns if isinstance(row, Structure)]
    rows = (row for place in finding.places for row in finding.book.with_linked(place.record))
    return [row for row in rows if isinstance(row, Structure)]
