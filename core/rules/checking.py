"""Running a rule on a book, to give its findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from core.model.book import Book, derived
from core.model.records import Record
from core.rules.declaring import Rule
from core.rules.findings import Finding, downgrade_if_unreadable
from core.rules.logs import LogRule, log_findings
from core.rules.undecided import undecided
from core.rules.verdicts import Status
from core.rules.weighing import conflicts_met, readings, weighed_verdict
from core.values.traced import Source


@derived
def _finding(book: Book, rule: Rule, subject: Record | None) -> Finding | None:
    try:
        verdict = weighed_verdict(book, lambda: rule.check(book, subject) if rule.each else rule.check(book))
    except Exception as error:
        verdict = undecided(error)
    if not verdict:
        return None
    consulted = sorted(note for note in book.memo.noted() if isinstance(note, Source))
    return Finding(book, rule, subject, downgrade_if_unreadable(book, verdict), consulted=consulted)


@derived
def rule_findings(book: Book, rule: Rule) -> list[Finding]:
    try:
        if isinstance(rule, LogRule):
            return log_findings(book, rule)
        subjects = _subjects(book, rule.each) if rule.each else [None]
    except Exception as error:
        return [Finding(book, rule, None, undecided(error))]
    return [finding for subject in subjects if (finding := _finding(book, rule, subject))]


def _subjects(book: Book, each: Callable[[Book], Sequence[Record | None]]) -> Iterable[Record | None]:
    """A row is checked if the rule concerns it on either of two sources."""
    with conflicts_met(book) as met:
        subjects = dict.fromkeys(each(book))
        for reading in readings(met()):
            with book.memo.supposing(reading):
                subjects |= dict.fromkeys(each(book))
    return subjects


def is_met(book: Book, rule: Rule) -> bool:
    """Whether a rule with no subjects, such as an exemption, is met."""
    return any(finding.status is Status.MET for finding in rule_findings(book, rule))
