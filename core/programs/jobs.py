"""A job is something that a user sets out to hand in or to keep. It shows only the part of a program that it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.findings import Finding


@dataclass(frozen=True, eq=False)
class Job:
    name: str
    """It is stored in workbooks, and given to `headland new --job`."""
    title: str
    summary: str
    steps: Sequence[Sheet]
    """Its pages in order. One is either the program's own, or made for the job from the program's rules and entries."""
    reports: Sequence[str]
    """The names of its documents. The first is its last step."""
    _: KW_ONLY
    only_if: Mapping[Sheet, Callable[[Book], bool]] = field(default_factory=dict)
    """The steps that wait for an earlier answer to bring them up."""
    answers_to: Sequence[Sheet] = ()
    """The program's pages whose rules its documents answer to. No open finding of theirs is ever out of view."""
    also: Callable[[Book], Iterable[Finding]] = lambda book: ()
    """What the rest of the workbook has found that bears on its documents."""
    figures: Sequence[str] = ()
    """The keys of the program's headline figures that it is concerned with."""
    has_deadlines: bool = False

    def steps_in(self, book: Book) -> list[Sheet]:
        return [step for step in self.steps if step not in self.only_if or self.only_if[step](book)]

    def bearing_on_it(self, book: Book) -> list[Finding]:
        """The open findings on its documents, whether or not a step has their rules."""
        own = (finding for sheet in self.answers_to for finding in sheet.findings(book))
        return [finding for finding in (*own, *self.also(book)) if finding.status.is_open]
