"""What other pages have found against the structures that a report covers, so that its signer sees that too."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from core.model.book import Book
from core.model.records import Record
from core.programs.catalog import sheets_of
from core.programs.sheets import Sheet
from core.rules.checking import rule_findings
from core.rules.citing import Citation, Cited, cite
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.logs import LogRule
from core.rules.verdicts import Verdict
from core.values.logic import standing_on
from core.values.traced import recalled
from worksheets.shared.site.structures import Structure

_BEARS_ON = "report"


def related_findings(book: Book, sheets: Sequence[Sheet]) -> list[Finding]:
    return in_words(book, lambda: _adverse_elsewhere(book, sheets))


def in_words(book: Book, find: Callable[[], Iterable[Finding]]) -> list[Finding]:
    """Findings from outside a report, in words alone, as a filing stores them."""
    found = cite(book, _BEARS_ON, lambda: map(_as_citation, find()))
    return [_as_finding(book, rank, each) for rank, each in enumerate(found)]


def _structures(finding: Finding) -> Collection[Record]:
    """Those that it is about. A finding on the whole facility is about those whose entries decided it."""
    if finding.subject:
        return [row for row in finding.concerns if isinstance(row, Structure)]
    rows = (row for place in finding.places for row in finding.book.with_linked(place.record))
    return [row for row in rows if isinstance(row, Structure)]


def _adverse_elsewhere(book: Book, sheets: Sequence[Sheet]) -> Iterator[Finding]:
    own = (finding for sheet in sheets for finding in sheet.findings(book) if finding.subject)
    covered = {structure for finding in own for structure in _structures(finding)}
    others = [sheet for sheet in sheets_of(book) if sheet not in sheets and not sheet.is_waived(book)]
    rules = (rule for sheet in others for rule in sheet.rules if not isinstance(rule, LogRule)) if covered else ()
    for finding in (finding for rule in rules for finding in rule_findings(book, rule)):
        if finding.is_adverse and not covered.isdisjoint(_structures(finding)):
            yield finding


def _as_citation(finding: Finding) -> Citation:
    explained = f" Explanation: {text}" if (text := finding.explanation.text.value) else ""
    message, rule = f"{finding.message}{explained}", finding.rule
    basis = tuple(recalled([finding.verdict.test]))
    return Citation(finding.status, message, finding.subject_name, rule.id, rule.title, finding.citation, basis)


def _as_finding(book: Book, rank: int, found: Citation) -> Finding:
    rule = Rule(found.rule, found.citation, found.title, lambda book: None)
    subject = Cited.storing(_BEARS_ON, rank, found) if found.subject else None
    return Finding(book, rule, subject, Verdict(found.status, standing_on(found.recalled), message=found.message))
