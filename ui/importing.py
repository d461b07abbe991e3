"""The import dialog: choose a source, correct the column matching, see what would happen, then import it whole."""

from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QDialog,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.fields import Field, LinkField
from core.importing.grids import Grid, read_grids, text_grid
from core.importing.matching import Matching, importable_fields, match_grids, remember
from core.importing.planning import Plan, is_needed, plan_import
from core.importing.templates import save_template
from core.records import Record
from ui import dialogs, theme
from ui.background import in_background
from ui.session import Session
from ui.widgets.basics import button, clear, label, row, stack
from ui.widgets.controls import Combo

_ROWS_PREVIEWED = 200
_KINDS = "CSV or Excel (*.csv *.xlsx *.tsv *.txt)"


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, kind: type[Record]) -> None:
        super().__init__(parent)
        self.session, self.kind = session, kind
        self.matchings: list[Matching] = []
        self.plan: Plan | None = None
        self.setWindowTitle(f"Import: {kind.title}")
        self.sheets, self.preview = Combo(), QTableWidget()
        self.sheets.setAccessibleName("Sheet")
        self.sheets.activated.connect(lambda: dialogs.guarded(self, self._show_sheet))
        self.preview.setAccessibleName("Preview")
        self.preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.replace = QCheckBox("Replace the table: remove rows that are not in this data")
        self.replace.clicked.connect(lambda: dialogs.guarded(self, self._plan))
        self.absent = row()
        self.outcome = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcome.setAccessibleName("Outcome")
        self.outcome.setFixedHeight(110)
        self.outcome.setPlainText(
            f"Headings that match by themselves: {', '.join(f.heading for f in importable_fields(kind))}."
        )
        self.confirm = button("Import", self._import, "primary")
        self.confirm.setEnabled(False)
        self.setLayout(
            stack(
                row(button("Choose a file…", self.choose_file), button("Paste", self.paste), self.sheets),
                label(
                    "The list at the top of each column says what it holds. Your corrections are remembered.", "muted"
                ),
                self.absent,
                self.preview,
                self.outcome,
                row(self.replace, None, button("Cancel", self.reject), self.confirm),
                margins=(14, 14),
            )
        )
        self.resize(960, 600)

    @property
    def matching(self) -> Matching:
        return self.matchings[self.sheets.currentIndex()]

    def choose_file(self) -> None:
        path = dialogs.choose_file(self, self.windowTitle(), _KINDS)
        self.load(in_background(self, "Reading the file…", lambda: read_grids(path)))

    def paste(self) -> None:
        self.load([text_grid(QGuiApplication.clipboard().text(), "the clipboard")])

    def load(self, grids: list[Grid]) -> None:
        self.matchings = match_grids(self.kind, grids)
        self.sheets.clear()
        self.sheets.addItems([matching.grid.name for matching in self.matchings])
        self._show_sheet()
        if self.confirm.isEnabled():
            self.confirm.setFocus()

    def _show_sheet(self) -> None:
        matching, table = self.matching, self.preview
        first = matching.heading_row + 1
        rows = matching.grid.rows[first : first + _ROWS_PREVIEWED]
        fields: list[Field[Any, Any] | None] = [None, *importable_fields(self.kind)]
        table.clear()
        table.setRowCount(len(rows) + 1)
        table.setColumnCount(len(matching.headings))
        table.setHorizontalHeaderLabels(matching.headings)
        table.setVerticalHeaderLabels(["", *(str(first + down) for down in range(1, len(rows) + 1))])
        for across, matched in enumerate(matching.fields):
            choice = Combo()
            choice.setAccessibleName(f"What the column {matching.headings[across]} holds")
            choice.addItems([field.heading if field else "Leave out" for field in fields])
            choice.setCurrentIndex(fields.index(matched))
            choice.activated.connect(partial(self._rematch, across, fields))
            table.setCellWidget(0, across, choice)
            table.setColumnWidth(across, 190)
            for down, cells in enumerate(rows, 1):
                table.setItem(down, across, QTableWidgetItem(str(cells[across])[:200] if across < len(cells) else ""))
        self._ask_for_absent()
        self._plan()

    def _ask_for_absent(self) -> None:
        """A logger's file does not name its batch, so the user does."""
        clear(self.absent)
        for link in self.kind.fields.values():
            if isinstance(link, LinkField) and link not in self.matching.fields and is_needed(self.kind, link):
                choice = Combo()
                choice.setAccessibleName(words := f"{link.label} for every row")
                choice.addItems(["", *map(self.session.book.name, link.candidates(self.session.book))])
                choice.textActivated.connect(partial(self._fix, link))
                self.absent.addWidget(label(words, wrap=False))
                self.absent.addWidget(choice)

    def _fix(self, link: Field[Any, Any], text: str) -> None:
        self.matching.fixed = {each: value for each, value in (self.matching.fixed | {link: text}).items() if value}
        dialogs.guarded(self, self._plan)

    def _rematch(self, across: int, fields: list[Field[Any, Any] | None], chosen: int) -> None:
        self.matching.fields[across] = fields[chosen]
        dialogs.guarded(self, self._plan)

    def _plan(self) -> None:
        self.plan = None
        self.confirm.setEnabled(False)
        if not self.matchings:
            return
        book, matching, replace = self.session.book.copy(), self.matching, self.replace.isChecked()
        self.plan = plan = in_background(
            self, "Checking the rows…", lambda: plan_import(book, matching, replace=replace)
        )
        lines = ["Nothing can be imported until these are corrected:", *map(str, plan.refusals)]
        self.outcome.setPlainText("\n".join(lines if plan.refusals else [f"Rows: {plan.summary}.", *plan.notes]))
        self.confirm.setEnabled(not plan.refusals)
        refused = {(refusal.row - matching.heading_row - 1, refusal.column) for refusal in plan.refusals}
        for down in range(1, self.preview.rowCount()):
            for across in range(self.preview.columnCount()):
                if item := self.preview.item(down, across):
                    item.setBackground(theme.qcolor("failing" if (down, across) in refused else "card"))

    def _import(self) -> None:
        assert self.plan
        in_background(self, "Making a backup…", self.session.workbook.back_up)
        self.session.apply(self.plan.edit)
        self.accept()
        remember(self.matching)


def import_table(parent: QWidget, session: Session, kind: type[Record], pasted: Grid | None = None) -> None:
    session.workbook.require_writable()
    dialog = ImportDialog(parent.window(), session, kind)
    if pasted:
        dialog.load([pasted])
    dialog.exec()
    dialog.deleteLater()


def save_table_template(parent: QWidget, kind: type[Record]) -> None:
    save_template(
        kind, dialogs.choose_target(parent, "Save a template", f"{kind.table}.xlsx", "Excel (*.xlsx);;CSV (*.csv)")
    )
