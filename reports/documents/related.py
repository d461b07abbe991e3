"""What other pages have found against the structures that a report covers, so that its signer sees that too."""

from collections.abc import Callable, Iterable, Sequence

from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.citing import Citation, Cited, cite
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.verdicts import Verdict
from core.values.logic import standing_on
from core.values.traced import recalled
from worksheets.shared.site.related import against_the_same_structures

_BEARS_ON = "report"


def related_findings(book: Book, sheets: Sequence[Sheet]) -> list[Finding]:
    return in_words(book, lambda: against_the_same_structures(book, sheets))


def in_words(book: Book, find: Callable[[], Iterable[Finding]]) -> list[Finding]:
    """Findings from outside a report, in words alone, as a filing stores them."""
    found = cite(book, _BEARS_ON, lambda: map(_as_citation, find()))
    return [_as_finding(book, rank, each) for rank, each in enumerate(found)]


def _as_citation(finding: Finding) -> Citation:
    explained = f" Explanation: {text}" if (text := finding.explanation.text.value) else ""
    message, rule = f"{finding.message}{explained}", finding.rule
    basis = tuple(recalled([finding.verdict.test]))
    return Citation(finding.status, message, finding.subject_name, rule.id, rule.title, finding.citation, basis)


def _as_finding(book: Book, rank: int, found: Citation) -> Finding:
    rule = Rule(found.rule, found.citation, found.title, lambda book: None)
    subject = Cited.storing(_BEARS_ON, rank, found) if found.subject else None
    return Finding(book, rule, subject, Verdict(found.status, standing_on(found.recalled), message=found.message))
