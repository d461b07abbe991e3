"""A sheet is one page of a program: its rules and its layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from core.book import Book, derived
from core.findings import Finding, Rule
from core.law import Entry
from core.layout import Block
from core.records import Record
from core.verdicts import Status, Verdict, complete, not_applicable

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
        """A rule for every row of a log. Only rows with something to say get a finding; if none has, the log gets one.

        The check returns None for a row that it does not concern. An edit checks only that row's group again.
        """

        def register(check: Check) -> Check:
            @derived
            def scan(book: Book, group: Any) -> tuple[int, list[Record]]:
                verdicts = [(row, verdict) for row in rows(book, group) if (verdict := check(book, row))]
                return len(verdicts), [
                    row for row, verdict in verdicts if verdict.status is not Status.MET or row.unreadable
                ]

            def each(book: Book) -> Sequence[Record | None]:
                return [row for group in groups(book) for row in scan(book, group)[1]] or [None]

            def on_row(book: Book, row: Record | None) -> Verdict | None:
                if row:
                    return check(book, row)
                count = sum(scan(book, group)[0] for group in groups(book))
                return (
                    Verdict(Status.MET, message=f"All entries comply: {count:,}.")
                    if count
                    else not_applicable("No entry calls for it.")
                )

            self.rules.append(Rule(id, citation, title, on_row, each, in_log=True))
            return check

        return register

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
    verdict = rule.check(book, subject) if rule.each else rule.check(book)
    # An optional entry that cannot be read would otherwise count as left out, which may be the milder case.
    if verdict and verdict.status not in (Status.NOT_MET, Status.NEEDS_INPUT) and (unreadable := book.memo.doubts()):
        entries = sorted(unreadable, key=lambda each: (each[0].id, each[1]))
        verdict = complete(*(record.fields[name].of(record) for record, name in entries))
    return Finding(book, rule, subject, verdict) if verdict else None


@derived
def _rule_findings(book: Book, rule: Rule) -> list[Finding]:
    subjects = rule.each(book) if rule.each else [None]
    return [finding for subject in subjects if (finding := _finding(book, rule, subject))]


def _is_waived(book: Book, sheet: Sheet) -> bool:
    return bool(sheet.waiver) and any(f.status is Status.MET for f in _rule_findings(book, sheet.rules[0]))


@derived
def _sheet_findings(book: Book, sheet: Sheet) -> list[Finding]:
    if not _is_waived(book, sheet):
        return [finding for rule in sheet.rules for finding in _rule_findings(book, rule)]
    (waiver,) = _rule_findings(book, sheet.rules[0])
    waived = not_applicable(waiver.verdict.message, waiver.verdict.test)
    return [waiver, *(Finding(book, rule, None, waived) for rule in sheet.rules[1:])]
