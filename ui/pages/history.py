"""The history of edits, erasing it, and the way to the backups."""

from operator import itemgetter

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core.layout.blocks import Column, Hint, Table
from core.model.filings import Filing
from core.model.history import WHAT_ERASING_KEEPS, WHAT_ERASING_REMOVES, entry_differences
from core.rules.law import Check, Review
from core.storage.backups import backup_folder
from reports.filing.sending import leftovers
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.pages.page import BlockPage
from ui.session import Session
from ui.widgets.basics import button, label, row
from ui.widgets.table_model import Marks

_EDITS_SHOWN = 500
_CHANGES_SHOWN = 10
_HEADINGS = {"When": 1.1, "Edit": 1.8, "Entry": 2.4, "Old value": 1.4, "New value": 1.4}


class HistoryPage(BlockPage):
    def __init__(self, session: Session) -> None:
        backups = QWidget()
        words = label("Headland keeps checked backups on this computer. Each one opens like any workbook.", "muted")
        backups.setLayout(
            line := row(
                words, button("Show the backups", self._show_backups), button("Erase the history…", self._erase)
            )
        )
        line.setStretch(0, 1)
        super().__init__(session, "History", "", backups)

    def refresh(self, marks: Marks) -> None:
        rows: list[tuple[str, ...]] = []
        for entry in reversed(self.session.workbook.store.history(_EDITS_SHOWN)):
            start = (f"{entry.at.astimezone():%Y-%m-%d %H:%M}", entry.description)
            if any(each.table in (Filing.table, Review.table, Check.table) for each in entry.changes):
                rows.append((*start, "", "", ""))
            elif len(entry.changes) > _CHANGES_SHOWN:
                rows.append((*start, f"Rows changed: {len(entry.changes):,}", "", ""))
            else:
                rows += [
                    (*start, f"{d.where}: {d.what}", d.old, d.new) for d in entry_differences(self.session.book, entry)
                ]
        columns = [
            Column[tuple[str, ...]](heading, itemgetter(index), width=width)
            for index, (heading, width) in enumerate(_HEADINGS.items())
        ]
        hint = Hint(
            f"The latest {_EDITS_SHOWN} edits, newest first. File › Export as JSON with the history gives all of them."
        )
        self.show_blocks([hint, Table("History", rows, columns, empty="Nothing has been edited yet.")], marks)

    def _erase(self) -> None:
        workbook, book = self.session.workbook, self.session.book.copy()
        workbook.require_erasable()
        self.session.require_saved()
        question = f"Erase the history of {workbook.path.name}?"
        messages.ask(self, "\n\n".join([question, WHAT_ERASING_REMOVES, WHAT_ERASING_KEEPS]), "Erase the history")
        self.session.erase_history(in_background(self, "Reading…", lambda: leftovers(book)))

    def _show_backups(self) -> None:
        workbook = self.session.workbook
        if workbook.changed_since_backup or not backup_folder(workbook.path).exists():
            wait_for_drive(self, "Making a backup…", workbook.back_up)
        QDesktopServices.openUrl(QUrl.fromLocalFile(backup_folder(workbook.path)))
