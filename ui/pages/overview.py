"""The overview: headline figures, what is left to do, and the next dates."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout

from core.files import faults
from core.layout.blocks import Block, Boxes, Column, Section, Table
from core.model.book import Book, Settings
from core.programs.catalog import (
    Deadline,
    all_figures,
    all_findings,
    catalog_of,
    coming_deadlines,
    findings_on,
    sheets_of,
)
from core.programs.sheets import Sheet
from core.rules.findings import Finding, tally, worst_status
from core.rules.verdicts import Status
from ui import theme
from ui.dialogs.settling import kept_entries
from ui.pages.page import BlockPage
from ui.session import Session
from ui.widgets.basics import button, frame, label, row, stack
from ui.widgets.blocks import BlockStack
from ui.widgets.table_model import Marks

BROKEN = (Status.NEEDS_INPUT, 0, "This page met an error")
_DATES_SHOWN = 5
_STANDINGS = {Status.MET: "Done", Status.ADVICE: "See the advice"}


class OverviewPage(BlockPage):
    def __init__(
        self, session: Session, go_to: Callable[[str], None], next_problem: Callable[[], None], broken: Container[str]
    ) -> None:
        self._broken = broken
        self.figures, self.progress, grid = BlockStack(session), label(), QGridLayout()
        self.next = button("Go to the next thing to do", next_problem, "primary")
        self.sign = button("Preview and sign", partial(go_to, "reports"), "primary")
        self.lines = {}
        sheets = sheets_of(session.book)
        for index, sheet in enumerate(sheets):
            link, standing = button(sheet.short, partial(go_to, sheet.key), "link"), label(role="muted")
            across, down = divmod(index, (len(sheets) + 1) // 2)
            grid.addWidget(link, down, 2 * across)
            grid.addWidget(standing, down, 2 * across + 1)
            grid.setColumnStretch(2 * across + 1, 1)
            self.lines[sheet] = (link, standing)
        grid.setVerticalSpacing(3)
        summary = row(self.progress, self.next, self.sign)
        summary.setStretch(0, 1)
        to_do = frame("card", stack(label("What is left to do", "heading"), summary, grid, margins=(16, 12)))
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
        for sheet, (link, standing) in self.lines.items():
            status, _, words = standing_of(book, sheet, self._broken)
            link.setIcon(QIcon(theme.status_icon(status)))
            done = "Excused" if sheet.is_waived(book) else _STANDINGS.get(status or Status.NOT_APPLICABLE, "")
            standing.setText(words or done)
        self.show_blocks([*kept_entries(book), *self._dates()], marks)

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
    return sheet_status(book, sheet) if findings else None, len(unsettled), tally(unsettled)
