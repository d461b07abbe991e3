"""The overview: headline figures, what is left to do, and the next dates."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton

from core.files import faults
from core.layout.blocks import Block, Boxes, Column, Section, Table, offers
from core.model.book import Book, Settings
from core.programs.catalog import (
    Deadline,
    all_figures,
    all_findings,
    catalog_of,
    coming_deadlines,
    findings_on,
    jobs_of,
    scope_in_words,
    sheets_of,
)
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from core.rules.findings import Finding, tally, worst_status
from core.rules.verdicts import Status
from ui import theme
from ui.dialogs.settling import kept_entries
from ui.pages.page import BlockPage
from ui.session import Session
from ui.widgets.basics import button, clear, frame, label, literal, row, show_text, stack
from ui.widgets.blocks import BlockStack
from ui.widgets.table_model import Marks

BROKEN = (Status.NEEDS_INPUT, 0, "This page met an error")
_DATES_SHOWN = 5
_STANDINGS = {Status.MET: "Done", Status.ADVICE: "See the advice"}


class OverviewPage(BlockPage):
    def __init__(
        self,
        session: Session,
        go_to: Callable[[str], None],
        next_problem: Callable[[], None],
        go_to_report: Callable[[], None],
        broken: Container[str],
    ) -> None:
        self._go_to, self._broken = go_to, broken
        self.figures, self.progress, self.scope = BlockStack(session), label(), label(role="muted")
        self.next = button("Go to the next thing to do", next_problem, "primary")
        self.sign = button("Preview and sign", go_to_report, "primary")
        self.lines: dict[Sheet, tuple[QPushButton, QLabel]] = {}
        self._grid = grid = QGridLayout()
        grid.setVerticalSpacing(3)
        summary = row(self.progress, self.next, self.sign)
        summary.setStretch(0, 1)
        to_do = frame(
            "card", stack(label("What is left to do", "heading"), self.scope, summary, grid, margins=(16, 12))
        )
        super().__init__(session, "", "Overview", self.figures, to_do)

    def findings(self) -> Sequence[Finding]:
        return [finding for finding in all_findings(self.session.book) if finding.status.rank <= Status.ADVICE.rank]

    def refresh(self, marks: Marks) -> None:
        book = self.session.book
        self.title.setText(catalog_of(book).site_name(book) or "New workbook")
        self.figures.show_blocks([Boxes(list(all_figures(book).values()))], marks)
        unsettled = [finding for finding in all_findings(book) if finding.status.is_open]
        self.progress.setText(
            f"{tally(unsettled)}." if unsettled else "Nothing is open. Every entry is saved as you type."
        )
        self.next.setVisible(bool(unsettled))
        self.sign.setVisible(not unsettled)
        jobs = (f"{job.title}: {progress_of(book, job)}." for job in jobs_of(book))
        show_text(self.scope, "\n".join(filter(None, [scope_in_words(book), *jobs])))
        self._list(sheets_of(book))
        steps = {step for job in jobs_of(book) for step in job.steps}
        for sheet, (link, standing) in self.lines.items():
            link.setText(literal(sheet.step_name if sheet in steps else sheet.short))
            status, _, words = standing_of(book, sheet, self._broken)
            link.setIcon(QIcon(theme.status_icon(status)))
            done = "Excused" if sheet.is_waived(book) else _STANDINGS.get(status or Status.NOT_APPLICABLE, "")
            standing.setText(words or done)
        self.show_blocks([*kept_entries(book), *self._dates()], marks)

    def _list(self, sheets: Sequence[Sheet]) -> None:
        if sheets == list(self.lines):
            return
        clear(self._grid)
        self.lines = {}
        for index, sheet in enumerate(sheets):
            link, standing = button("", partial(self._go_to, sheet.key), "link"), label(role="muted")
            across, down = divmod(index, (len(sheets) + 1) // 2)
            self._grid.addWidget(link, down, 2 * across)
            self._grid.addWidget(standing, down, 2 * across + 1)
            self._grid.setColumnStretch(2 * across + 1, 1)
            self.lines[sheet] = (link, standing)
        for first, second in pairwise([self.sign, *(link for link, _ in self.lines.values())]):
            self.setTabOrder(first, second)

    def _dates(self) -> Iterator[Block]:
        book = self.session.book
        columns: list[Column[Deadline]] = [
            Column("Step", lambda each: each.title, width=3),
            Column("Who", lambda each: each.who, width=1.3),
            Column("Due", lambda each: each.due.text),
            Column("Status", lambda each: each.standing(book.as_of)),
        ]
        table = Table("Next dates", coming_deadlines(book)[:_DATES_SHOWN], columns, empty="Nothing is due.")
        yield Section("Next dates", [table, book.form(Settings).as_of])


def progress_of(book: Book, job: Job) -> str:
    """A step with nothing to check is not counted."""
    bearing = {finding.key for finding in job.bearing_on_it(book)}
    steps = {step: findings_on(book, step) for step in job.steps_in(book)}
    pages = {
        step: found
        for step, found in steps.items()
        if step.is_filled or any(each.status is not Status.NOT_APPLICABLE for each in found)
    }
    bearing -= {finding.key for found in pages.values() for finding in found}
    done = sum(
        not any(each.status.is_open for each in found) and _is_filled(book, step) for step, found in pages.items()
    )
    return f"{done} of {len(pages)} pages done" + f", {len(bearing)} open on other pages" * bool(bearing)


def _is_filled(book: Book, sheet: Sheet) -> bool:
    """A step that has no rule for its entries is not done while another page's finding asks for one of them."""
    if sheet.is_filled is None:
        return True
    asked = (place for finding in all_findings(book) if finding.status.is_open for place in finding.missing)
    return sheet.is_filled(book) and not offers(sheet.blocks(book), *(place.key for place in asked))


def sheet_status(book: Book, sheet: Sheet) -> Status:
    """A tick means that the page is done: not that it is excused, nor that its steps are still to come."""
    return Status.NOT_APPLICABLE if sheet.is_waived(book) else worst_status(findings_on(book, sheet))


def standing_of(book: Book, sheet: Sheet, broken: Container[str]) -> tuple[Status | None, int, str]:
    """The page's status, and what is open on it as a number and in words."""
    try:
        findings = findings_on(book, sheet)
    except Exception as error:
        faults.note(error)
        return BROKEN
    if sheet.key in broken:
        return BROKEN
    unsettled = [each for each in findings if each.status.is_open]
    if sheet.is_filled and not unsettled:
        return Status.MET if _is_filled(book, sheet) else None, 0, ""
    return sheet_status(book, sheet) if findings else None, len(unsettled), tally(unsettled)
