"""The Rule tables page: compare each table with the published rule, then confirm or correct it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
)

from core.files.disk import write_file
from core.model.book import Book
from core.model.edits import Edit
from core.programs.catalog import all_findings, programs_of
from core.rules.law import BASIS_WORDS, Basis, Cell, Check, RuleTable, Scope, Table, rule_tables, show_value
from core.rules.verdicts import Status
from core.storage import reviews
from core.values.dates import show_date
from core.values.shorthand import Shorthand
from ui import preferences, theme
from ui.dialogs import messages
from ui.pages.page import Page
from ui.session import Session
from ui.widgets.basics import Banner, button, frame, label, row, show_text, stack
from ui.widgets.controls import TextLine
from ui.widgets.table_model import Marks

_FILES = "Checked rule tables (*.json)"
_VALUE = 2


def _in_use(book: Book) -> set[str]:
    """Its programs' own tables, and any other that was changed or that leaves a result provisional."""
    own = (table for each in programs_of(book) for law in each.laws for table in law.of(book).tables.values())
    changed = (table for table in rule_tables(book).values() if table.changed)
    borrowed = {source.table for finding in all_findings(book) for source in finding.unverified}
    return {table.shipped.id for table in (*own, *changed)} | borrowed


def _bases(table: RuleTable) -> set[Basis]:
    return {table.basis, *(row.basis for row in table.rows.values() if row.basis)}


def _signatures(table: Table) -> list[str]:
    """Who has checked the table, or how much of it, and who entered its local values."""
    counts = Counter((check.by.text, check.on.text, check.note.text) for check in table.checks.values())
    whole = len(table.checkable)
    lines = [
        f"{Scope.CHECKED.label}{f' ({count} of {whole} entries)' * (count < whole)}: {by}, {on}. {note}"
        for (by, on, note), count in counts.items()
    ]
    local = table.local
    return [*lines, f"{local.scope.text}: {local.by.text}, {local.on.text}. {local.note.text}"] if local else lines


class RuleTablesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tables = QListWidget()
        self.tables.setWordWrap(True)
        self.tables.setAccessibleName("Rule tables")
        self.tables.setFixedWidth(330)
        self.tables.setSpacing(2)
        self.tables.setIconSize(QSize(16, 16))
        self.tables.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        shipped = [table.shipped for table in rule_tables(session.book).values()]
        shipped.sort(key=lambda each: ("unverified" not in _bases(each), len(each.cells) < 20, not each.cells))
        self.ids = [each.id for each in shipped]
        for _ in self.ids:
            self.tables.addItem(QListWidgetItem())
        self.others = QCheckBox("List other programs' tables too")
        self.others.clicked.connect(lambda: self.refresh({}))
        self.typed: dict[tuple[str, Cell], str] = {}
        """Values typed but not yet confirmed, kept while other tables are looked at."""

        self.summary, self.title, self.about, self.standing = (
            label(role="muted"),
            label(role="heading"),
            label(),
            label(),
        )
        self.about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.difference = Banner(button("Use mine", self._use_own, "link"))
        self.grid = QTableWidget(0, 4)
        self.grid.setAccessibleName("Values")
        self.grid.setHorizontalHeaderLabels(["Entry", "As shipped", "Your value", "Basis"])
        self.grid.verticalHeader().hide()
        self.grid.setTabKeyNavigation(False)
        self.grid.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for across, width in enumerate((110, 100, 190), 1):
            self.grid.setColumnWidth(across, width)
        self.by, self.on, self.note = QLineEdit(preferences.recall("checker")), TextLine(Check.on), QLineEdit()
        self.on.setText(show_date(date.today()))
        for line, name in ((self.by, "Your name"), (self.on, "Date"), (self.note, "Source or note (optional)")):
            line.setPlaceholderText(name)
            line.setAccessibleName(name)
        self.on.setFixedWidth(110)
        self.confirm = button("Confirm for all my workbooks", lambda: self.review(Scope.CHECKED), "primary")
        self.local = button("Use as a local ordinance's value", lambda: self.review(Scope.LOCAL))
        self.withdraw = button("Withdraw", self._withdraw)

        signing = stack(row(self.by, self.on, self.note), row(self.confirm, self.local, None, self.withdraw))
        if not session.editable:
            for each in (self.by, self.on, self.note, self.confirm):
                each.setEnabled(False)
            self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
            signing.addWidget(label("To confirm or correct a table, open a workbook that you can change.", "muted"))
        detail = stack(self.title, self.about, self.standing, self.difference, self.grid, signing, margins=(16, 12))
        sharing = (button("Take in a colleague's checks…", self._take_in), button("Save my checks…", self._pass_on))
        sharing[0].setEnabled(session.editable)
        heading = row(label("Rule tables", "title", wrap=False), None, *sharing)
        self.setLayout(
            stack(
                heading,
                self.summary,
                row(stack(self.tables, self.others), frame("card", detail), spacing=12),
                margins=(18, 14),
            )
        )
        self.tables.setCurrentRow(0)
        self.tables.currentRowChanged.connect(self._show_table)
        self.grid.itemChanged.connect(self._note_typed)

    @property
    def table(self) -> Table:
        return rule_tables(self.session.book)[self.ids[self.tables.currentRow()]]

    def select(self, ids: Sequence[str]) -> None:
        if ids:
            if self.tables.isRowHidden(self.ids.index(ids[0])):
                self.others.click()
            self.tables.setCurrentRow(self.ids.index(ids[0]))

    def refresh(self, marks: Marks) -> None:
        tables = rule_tables(self.session.book)
        listed = set(tables) if self.others.isChecked() else _in_use(self.session.book)
        if self.table.shipped.id not in listed:
            self.tables.setCurrentRow(min(map(self.ids.index, listed)))
        for index, id in enumerate(self.ids):
            table, item = tables[id], self.tables.item(index)
            item.setHidden(id not in listed)
            item.setText(f"{table.shipped.title}{' (changed)' if table.changed else ''}")
            item.setIcon(QIcon(theme.status_icon(Status.NEEDS_INPUT if table.awaits_check else Status.MET)))
        count = sum(tables[id].awaits_check for id in listed)
        self.summary.setText(
            f"{count} of {len(listed)} have model-recalled entries that are not yet checked. Compare one with the "
            "published rule, correct anything that differs, and confirm it. Results that use it then stop being "
            "provisional."
        )
        self._show_table()

    def review(self, scope: Scope) -> None:
        table, book = self.table, self.session.book
        typed = {cell: text for (id, cell), text in self.typed.items() if id == table.shipped.id}
        on = Shorthand(date.today()).full_date(self.on.text().strip())
        signed = self.by.text(), on, self.note.text()
        if scope is Scope.CHECKED:
            edit = reviews.confirming(book, table, typed, *signed)
        else:
            local = reviews.local_values(book, table, typed, *signed)
            edit = Edit(book, f"{scope.label}: {table.shipped.title}").put(local)
        self.session.workbook.require_writable()
        preferences.keep("checker", self.by.text())
        self.typed = {key: text for key, text in self.typed.items() if key[0] != table.shipped.id}
        self.note.clear()
        self._apply(edit)

    def _apply(self, edit: Edit) -> None:
        self.session.apply(edit)
        self.refresh({})

    def _show_table(self) -> None:
        table, shipped = self.table, self.table.shipped
        self.title.setText(shipped.title)
        self.about.setText(
            "\n".join(filter(None, [f"{shipped.citation} · {shipped.edition}", shipped.source, shipped.note]))
        )
        signed = _signatures(table)
        but = ", except where a row says otherwise" if len(_bases(shipped)) > 1 else ""
        show_text(self.standing, "\n".join(signed) or f"Basis: {BASIS_WORDS[shipped.basis].lower()}{but}.")
        yours = "; ".join(
            f"{shipped.cell_label(*cell)} {check.value.text}" for cell, check in reviews.differing_own(table).items()
        )
        self.difference.say(f"This workbook's values are in use. Yours differ: {yours}" if yours else "")
        self.withdraw.setEnabled(self.session.editable and bool(signed))
        self.withdraw.setText("Withdraw the local value" if table.local else "Withdraw the check")
        self.local.setEnabled(self.session.editable and bool(shipped.cells))
        self._fill_grid(table)

    def _fill_grid(self, table: Table) -> None:
        if self.grid.state() == QTableWidget.State.EditingState:
            # New items would replace what is being typed. The grid is filled again when that is entered.
            return
        shipped, lines = table.shipped, []
        for cell in shipped.cells:
            voucher, unit = table.voucher(*cell), shipped.unit(*cell)
            basis = BASIS_WORDS[shipped.basis_of(cell[0])]
            basis = basis if voucher is None else "Local ordinance" if voucher is table.local else "Checked"
            basis = "Typed, not yet confirmed" if (shipped.id, cell) in self.typed else basis
            in_use = self.typed.get((shipped.id, cell), show_value(table.value(*cell)))
            entry = "\n".join(
                filter(None, [shipped.cell_label(*cell) + (f" ({unit})" if unit else ""), shipped.rows[cell[0]].note])
            )
            lines.append((entry, show_value(shipped.shipped(*cell)), in_use, basis))
        lines = lines or [(each.label, "", "", "") for each in shipped.rows.values()]
        lines = lines or [("This requirement has no figures. Compare the heading above with the rule.", "", "", "")]
        self.grid.blockSignals(True)
        self.grid.setRowCount(len(lines))
        for down, line in enumerate(lines):
            for across, text in enumerate(line):
                item = QTableWidgetItem(text)
                if across != _VALUE or not shipped.cells:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                    item.setBackground(theme.qcolor("computed"))
                else:
                    item.setBackground(theme.qcolor("field" if text == line[1] else "notice"))
                self.grid.setItem(down, across, item)
        for across in range(1, 4):
            self.grid.setColumnHidden(across, not shipped.cells)
        self.grid.blockSignals(False)

    def _note_typed(self, item: QTableWidgetItem) -> None:
        shipped = self.table.shipped
        self.typed[shipped.id, shipped.cells[item.row()]] = item.text()
        QTimer.singleShot(0, self, lambda: self._fill_grid(self.table))

    def _use_own(self) -> None:
        own = reviews.differing_own(self.table).values()
        self._apply(Edit(self.session.book, f"Use my check of {self.table.shipped.title}").put(*own))

    def _withdraw(self) -> None:
        self._apply(reviews.withdrawing(self.session.book, self.table))

    def _take_in(self) -> None:
        theirs = reviews.read_checks(messages.choose_file(self, "Take in checked rule tables", _FILES))
        reviews.keep_own(theirs)
        book = self.session.book
        self._apply(Edit(book, "Take in checked rule tables").put(*reviews.checks_to_adopt(book)))
        messages.tell(self, f"Checked figures taken in for all your workbooks: {len(theirs)}.", warning=False)

    def _pass_on(self) -> None:
        path = messages.choose_target(self, "Save my checked rule tables", "Checked rule tables.json", _FILES)
        write_file(path, reviews.dump_checks(reviews.own_checks().values()))
