"""Any program's sheet as a page."""

from collections.abc import Callable, Sequence

from core.programs.catalog import findings_on
from core.programs.sheets import Sheet
from core.rules.findings import Finding
from ui.pages.page import BlockPage
from ui.session import Session
from ui.widgets.basics import Banner, button
from ui.widgets.table_model import Marks


class SheetPage(BlockPage):
    def __init__(self, session: Session, sheet: Sheet, check_tables: Callable[[Sequence[str]], None]) -> None:
        self.banner = Banner(button("Open the rule tables", lambda: check_tables(self._unverified), "link"))
        super().__init__(session, sheet.title, sheet.citation)
        self.frame.addWidget(self.banner)
        self.sheet = sheet
        self._unverified: list[str] = []

    def findings(self) -> Sequence[Finding] | None:
        found = findings_on(self.session.book, self.sheet)
        return found if found or self.sheet.rules else None

    def refresh(self, marks: Marks) -> None:
        book = self.session.book
        self._lay_out(marks)
        self._unverified = list(
            dict.fromkeys(s.table for finding in self.sheet.findings(book) for s in finding.unverified)
        )
        count = len(self._unverified)
        tables = "one rule table" if count == 1 else f"{count} rule tables"
        self.banner.say(
            f"This page uses entries of {tables} that are not yet checked against the published rule." if count else ""
        )

    def _lay_out(self, marks: Marks) -> None:
        self.show_blocks(self.sheet.blocks(self.session.book), marks)
