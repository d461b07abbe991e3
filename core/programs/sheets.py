"""A sheet is one page of a program: its rules and its layout."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Sequence
from typing import TypeAlias

from core.layout.blocks import Block
from core.model.book import Book, derived
from core.rules.checking import is_met, rule_findings
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.verdicts import not_applicable

Layout: TypeAlias = Callable[[Book], Iterable[Block]]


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
        is_outline: bool = False,
        is_filled: Callable[[Book], bool] | None = None,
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
        self.is_outline = is_outline
        """Whether it is a document to write, whose layout is an `Outline` unless the sheet is waived."""
        self.is_filled = is_filled
        """For a step that may have no finding of its own: whether the entries that it asks for are made."""
        self._layout = layout

    @property
    def step_name(self) -> str:
        """Its short name without a worksheet's number, which among a job's steps would be taken for the step's."""
        return re.sub(r"^\d+\s+", "", self.short)

    def blocks(self, book: Book) -> list[Block]:
        return list(self._layout(book))

    def is_waived(self, book: Book) -> bool:
        return _is_waived(book, self)

    def findings(self, book: Book) -> Sequence[Finding]:
        return _sheet_findings(book, self)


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
