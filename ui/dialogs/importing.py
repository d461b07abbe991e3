"""The import dialog: choose a source, correct the column matching, see what would happen, then import it whole."""

import textwrap
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QDialog,
    QFormLayout,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.importing.delimited import text_grid
from core.importing.grids import Grid, cell_at
from core.importing.headings import importable_fields, same_but_for_unit
from core.importing.matching import AnyUnit, Matching, Target
from core.importing.planning import Plan
from core.importing.questions import Question, questions
from core.importing.request import ImportRequest
from core.importing.sources import read_grids
from core.importing.templates import save_template
from core.model.records import Record
from ui import theme
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.session import Session
from ui.widgets.basics import button, label, row, size_dialog, stack, tip
from ui.widgets.controls import Combo

_ROWS_PREVIEWED = 200
_CELL_MARGINS, _LIST_MARGINS, _WIDEST_COLUMN = 16, 40, 240
_KINDS = "Tables and logger files (*.csv *.xlsx *.tsv *.txt *.dat);;All files (*)"


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, kind: type[Record]) -> None:
        super().__init__(parent)
        self.session, self.kind = session, kind
        self.request: ImportRequest | None = None
        self.plan: Plan | None = None
        self.setWindowTitle(f"Import: {kind.title}")
        self.sheets, self.preview = Combo(), QTableWidget()
        self.sheets.setAccessibleName("Sheet")
        self.sheets.activated.connect(lambda: messages.guarded(self, self._show_sheet))
        self.take_sheet = QCheckBox("Import this sheet")
        self.take_sheet.clicked.connect(self._take_sheet)
        self.take_sheet.hide()
        self.preview.setAccessibleName("Preview")
        self.preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.replace = QCheckBox("Replace the table: remove rows that are not in this data")
        self.replace.clicked.connect(self._replan)
        self.questions: dict[str, Combo] = {}
        """What the data leaves open, by the words that ask it."""
        self._question_rows = QFormLayout()
        self.outcome = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcome.setAccessibleName("Outcome")
        self.outcome.setFixedHeight(130)
        self.outcome.setPlainText(
            f"Headings that match by themselves: {', '.join(f.heading for f in importable_fields(kind))}."
        )
        self.confirm = button("Import", self._import, "primary")
        self.confirm.setEnabled(False)
        self.confirm.setDefault(True)
        self.setLayout(
            stack(
                row(
                    button("Choose a file…", self.choose_file),
                    button("Paste", self.paste),
                    self.sheets,
                    self.take_sheet,
                ),
                label(
                    "The list at the top of each column says what it holds. Your corrections are remembered.", "muted"
                ),
                self._question_rows,
                self.preview,
                self.outcome,
                row(self.replace, None, button("Cancel", self.reject), self.confirm),
                margins=(14, 14),
            )
        )
        size_dialog(self, 1200, 640)

    @property
    def sheet(self) -> Matching:
        """The sheet in the preview."""
        assert self.request
        return self.request.sheets[self.sheets.currentIndex()]

    def choose_file(self) -> None:
        path = messages.choose_file(self, self.windowTitle(), _KINDS)
        self.load(in_background(self, "Reading the file…", lambda: read_grids(path)))

    def paste(self) -> None:
        self.load([text_grid(QGuiApplication.clipboard().text(), "the clipboard")])

    def load(self, grids: list[Grid]) -> None:
        self.request = request = ImportRequest(self.session.book.copy(), self.kind, grids)
        while self.questions:
            self._question_rows.removeRow(self.questions.popitem()[1])
        self.sheets.clear()
        self.sheets.addItems([sheet.grid.name for sheet in request.sheets])
        self.sheets.setCurrentText(request.taken()[0].grid.name)
        self.take_sheet.setVisible(len(request.sheets) > 1)
        self._show_sheet()
        (self.confirm if self.confirm.isEnabled() else next(iter(self.questions.values()), self.preview)).setFocus()

    def _show_sheet(self) -> None:
        sheet, table = self.sheet, self.preview
        rows, targets = sheet.body[:_ROWS_PREVIEWED], _targets(self.kind)
        table.clear()
        table.setRowCount(len(rows) + 1)
        table.setColumnCount(len(sheet.headings))
        table.setVerticalHeaderLabels(["", *(str(sheet.heading_row + 2 + down) for down in range(len(rows)))])
        for across, matched in enumerate(sheet.fields):
            heading = QTableWidgetItem(textwrap.shorten(sheet.headings[across], 28, placeholder="…"))
            heading.setToolTip(tip(sheet.headings[across]))
            table.setHorizontalHeaderItem(across, heading)
            choice = Combo()
            choice.setAccessibleName(f"What the column {sheet.headings[across]} holds")
            choice.addItems([target.heading if target else "Leave out" for target in targets])
            if across in map(sheet.unit_column, range(len(sheet.fields))):
                choice.setItemText(0, "Units")
            choice.setCurrentIndex(targets.index(matched))
            choice.activated.connect(partial(self._rematch, across))
            table.setCellWidget(0, across, choice)
            for down, cells in enumerate(rows, 1):
                table.setItem(down, across, QTableWidgetItem(str(cell_at(cells, across))[:200]))
            self._fit_column(across)
        self._plan()

    def _fit_column(self, across: int) -> None:
        """Make a column just wide enough for its cells and its match, so that most files show without scrolling."""
        table, choice = self.preview, self.preview.cellWidget(0, across)
        assert isinstance(choice, Combo)
        metrics = choice.fontMetrics()
        cells = (table.item(down, across) for down in range(1, table.rowCount()))
        widest = max((metrics.horizontalAdvance(each.text()) for each in cells if each), default=0)
        widths = (
            widest + _CELL_MARGINS,
            metrics.horizontalAdvance(choice.currentText()) + _LIST_MARGINS,
            table.horizontalHeader().sectionSizeHint(across),
        )
        table.setColumnWidth(across, min(max(widths), _WIDEST_COLUMN))
        choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + _LIST_MARGINS)

    def _rematch(self, across: int, chosen: int) -> None:
        """Match a column, on this sheet and on each other that has the same headings."""
        assert self.request
        for sheet in self.request.sheets:
            if sheet.headings == self.sheet.headings:
                sheet.fields[across] = _targets(self.kind)[chosen]
        self._fit_column(across)
        self._replan()

    def _take_sheet(self, taken: bool) -> None:
        assert self.request
        self.request.chosen[self.sheet.grid.name] = taken
        self._replan()

    def _replan(self) -> None:
        messages.guarded(self, self._plan)

    def _plan(self) -> None:
        self.plan = None
        self.confirm.setEnabled(False)
        if (request := self.request) is None:
            return
        request.replace = self.replace.isChecked()
        taken = request.taken()
        self.take_sheet.setChecked(any(each is self.sheet for each in taken))
        if not taken:
            self.outcome.setPlainText("No sheet is chosen.")
            return
        self.plan = plan = in_background(self, "Checking the rows…", request.plan)
        self._show_questions(asked := list(questions(request, plan)))
        self.outcome.setPlainText("\n".join(_outcome(plan, asked)))
        self.confirm.setEnabled(not plan.refusals)
        refused = {
            (each.row - self.sheet.heading_row - 1, each.column)
            for each in plan.refusals
            if self.take_sheet.isChecked() and each.sheet in ("", self.sheet.grid.name)
        }
        for down in range(1, self.preview.rowCount()):
            for across in range(self.preview.columnCount()):
                if item := self.preview.item(down, across):
                    item.setBackground(theme.qcolor("failing" if (down, across) in refused else "card"))

    def _show_questions(self, asked: list[Question]) -> None:
        """A question that is already shown keeps its list, and so its answer and the focus."""
        for question in asked:
            if question.words not in self.questions:
                choice = self.questions[question.words] = Combo()
                choice.setAccessibleName(question.words)
                choice.addItems(["", *question.options.values()])
                choice.activated.connect(partial(self._answer, question))
                self._question_rows.addRow(question.words, choice)
        for words, choice in self.questions.items():
            self._question_rows.setRowVisible(choice, any(each.words == words for each in asked))

    def _answer(self, question: Question, chosen: int) -> None:
        question.answer(["", *question.options][chosen])
        self._replan()

    def _import(self) -> None:
        assert self.plan
        assert self.request
        wait_for_drive(self, "Making a backup…", self.session.workbook.back_up)
        self.session.apply(self.plan.edit)
        self.accept()
        self.request.remember()


def _outcome(plan: Plan, asked: list[Question]) -> list[str]:
    """What the import would do, or what holds it up. What a question asks for is not also reported as a fault."""
    if not plan.refusals:
        return [f"Rows: {plan.summary}.", *plan.notes]
    lines = [
        f"Answer “{each.words}” above."
        if each.options
        else f"“{each.words}” has nothing to choose from. Add one to the workbook first."
        for each in asked
        if each.flag
    ]
    faults = [str(each) for each in plan.refusals if not (each.is_asked and lines)]
    return [*lines, "Nothing can be imported until these are settled:", *faults] if faults else lines


def _targets(kind: type[Record]) -> list[Target | None]:
    """What a column can be matched to. None leaves it out."""
    fields = importable_fields(kind)
    alike = dict.fromkeys(same_but_for_unit(kind, field) for field in fields)
    return [None, *fields, *(AnyUnit(each) for each in alike if len(each) > 1)]


def import_table(parent: QWidget, session: Session, kind: type[Record], pasted: Grid | None = None) -> None:
    session.workbook.require_writable()
    dialog = ImportDialog(parent.window(), session, kind)
    if pasted:
        dialog.load([pasted])
    dialog.exec()
    dialog.deleteLater()


def save_table_template(parent: QWidget, kind: type[Record]) -> None:
    save_template(
        kind, messages.choose_target(parent, "Save a template", f"{kind.title}.xlsx", "Excel (*.xlsx);;CSV (*.csv)")
    )
