"""A sheet is one page of a program: its rules and its layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar, cast

from core.book import Book, derived
from core.faults import undecided
from core.findings import Finding, Rule, doubted
from core.law import Entry
from core.layout import Block
from core.logs import Log
from core.records import Record
from core.verdicts import Status, Verdict, not_applicable
from core.weighing import conflicts_met, readings, weighed_verdict

Layout: TypeAlias = Callable[[Book], Iterable[Block]]
Check = TypeVar("Check", bound=Callable[..., Verdict | None])


class Sheet:
    def __init__(
        self, key: str, title: str, citation: str = "", *, short: str = "", part: str = "", waiver: Rule | None = None
    ) -> None:
        self.key, self.title, self.citation = key, title, citation
        self.short = short or title
        self.part = part
        """The heading that it is listed under, where that is not its program's title."""
        self.waiver = waiver
        """An exemption from the whole sheet. Until it is proven, the sheet's rules apply."""
        self.rules: list[Rule] = [waiver] if waiver else []
        self._layout: Layout = lambda book: ()

    def rule(
        self,
        id: str,
        citation: str,
        title: str,
        *,
        each: Callable[[Book], Sequence[Record | None]] | None = None,
        rests_on: Entry[Any] | None = None,
        in_log: bool = False,
    ) -> Callable[[Check], Check]:
        def register(check: Check) -> Check:
            self.rules.append(Rule(id, citation, title, check, each, rests_on, in_log))
            return check

        return register

    def log_rule(
        self,
        id: str,
        citation: str,
        title: str,
        groups: Callable[[Book], Sequence[Any]],
        rows: Callable[[Book, Any], Sequence[Record]],
    ) -> Callable[[Check], Check]:
        """A rule for a log whose rows are checked as they stand, each by itself."""
        log = Log[Any](groups, lambda book, group: ((row, row) for row in rows(book, group)))
        return cast(Callable[[Check], Check], log.rule(self.rules, id, citation, title))

    def layout(self, compose: Layout) -> Layout:
        self._layout = compose
        return compose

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
        if rule.gather:
            return rule.gather(book)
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


def _is_waived(book: Book, sheet: Sheet) -> bool:
    return bool(sheet.waiver) and any(f.status is Status.MET for f in rule_findings(book, sheet.rules[0]))


@derived
def _sheet_findings(book: Book, sheet: Sheet) -> list[Finding]:
    if not _is_waived(book, sheet):
        return [finding for rule in sheet.rules for finding in rule_findings(book, rule)]
    (waiver,) = rule_findings(book, sheet.rules[0])
    waived = not_applicable(waiver.verdict.message, waiver.verdict.test)
    return [waiver, *(Finding(book, rule, None, waived) for rule in sheet.rules[1:])]
