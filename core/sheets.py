"""A sheet is one page of a program: its rules and its layout."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from core.book import Book, derived
from core.declaring import Rule, rule
from core.findings import Finding, doubted
from core.layout import Block
from core.logs import Log, LogRule, log_findings
from core.records import Record
from core.undecided import undecided
from core.verdicts import Status, Verdict, not_applicable
from core.weighing import conflicts_met, readings, weighed_verdict

Layout: TypeAlias = Callable[[Book], Iterable[Block]]
Check = TypeVar("Check", bound=Callable[..., Verdict | None])


class Sheet:
    def __init__(
        self,
        key: str,
        title: str,
        citation: str = "",
        *,
        rules: Sequence[Rule] = (),
        layout: Layout = lambda book: (),
        short: str = "",
        part: str = "",
        waiver: Rule | None = None,
        leaves_out: Callable[[Book], Container[Rule]] = lambda book: (),
    ) -> None:
        self.key, self.title, self.citation = key, title, citation
        self.short = short or title
        self.part = part
        """The heading that it is listed under, where that is not its program's title."""
        self.waiver = waiver
        """An exemption from the whole sheet. Until it is proven, the sheet's rules apply."""
        self.rules = list(dict.fromkeys([waiver, *rules] if waiver else rules))
        self.leaves_out = leaves_out
        """Gives the rules that have no bearing on a workbook, and so are not listed even as not applicable."""
        self._layout = layout

    # TRANSITIONAL-BEGIN
    def rule(self, *names: str, **options: Any) -> Callable[[Check], Check]:
        return self.adding(rule, *names, **options)

    def adding(self, declare: Callable[..., Any], *names: Any, **options: Any) -> Callable[[Check], Check]:
        def register(check: Check) -> Check:
            self.rules.append(declare(*names, **options)(check))
            return check

        return register

    def log_rule(self, id: str, citation: str, title: str, groups: Any, rows: Any) -> Callable[[Check], Check]:
        return self.adding(Log.of_rows(groups, rows).rule, id, citation, title)

    def layout(self, compose: Layout) -> Layout:
        self._layout = compose
        return compose

    # TRANSITIONAL-END
    def blocks(self, book: Book) -> list[Block]:
        return list(self._layout(book))

    def is_waived(self, book: Book) -> bool:
        return _is_waived(book, self)

    def findings(self, book: Book) -> Sequence[Finding]:
        return _sheet_findings(book, self)


@derived
def _finding(book: Book, rule: Rule, subject: Record | None) -> Finding | None:
    try:
        verdict = weighed_verdict(book, lambda: rule.check(book, subject) if rule.each else rule.check(book))
    except Exception as error:
        verdict = undecided(error)
    return Finding(book, rule, subject, doubted(book, verdict)) if verdict else None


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


def _is_waived(book: Book, sheet: Sheet) -> bool:
    return sheet.waiver is not None and is_met(book, sheet.waiver)


@derived
def _sheet_findings(book: Book, sheet: Sheet) -> list[Finding]:
    if not _is_waived(book, sheet):
        left_out = sheet.leaves_out(book)
        return [finding for rule in sheet.rules if rule not in left_out for finding in rule_findings(book, rule)]
    (waiver,) = rule_findings(book, sheet.rules[0])
    waived = not_applicable(waiver.verdict.message, waiver.verdict.test)
    return [waiver, *(Finding(book, rule, None, waived) for rule in sheet.rules[1:])]
