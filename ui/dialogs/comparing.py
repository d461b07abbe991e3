"""The window that shows what differs between two workbooks or filings."""

from collections.abc import Sequence

from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from core.programs.comparing import Comparison
from ui.widgets.basics import button, label, row, size_dialog, stack

_MOST_LISTED, _MOST_FITTED, _NOTES_SHOWN = 2000, 300, 4
COMPARABLE = "Workbook, its JSON, or a Headland PDF (*.headland *.json *.pdf)"


def listing(name: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> QTableWidget:
    """A table of plain text that is only read."""
    table = QTableWidget(len(rows), len(headings))
    table.setAccessibleName(name)
    table.setHorizontalHeaderLabels(list(headings))
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    for down, cells in enumerate(rows):
        for across, text in enumerate(cells):
            table.setItem(down, across, QTableWidgetItem(text[:1000]))
    if len(rows) <= _MOST_FITTED:
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


class ComparisonDialog(QDialog):
    """With an `action`, it asks whether to make the changes that it shows."""

    def __init__(
        self,
        parent: QWidget,
        comparison: Comparison,
        sides: tuple[str, str],
        action: str = "",
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("What changes" if action else "What differs")
        self.tabs = QTabWidget()
        for title, differences in comparison.parts.items():
            first = ["Requirement", "Citation"] if title == "Findings" else ["Where", "What"]
            cut = f", first {_MOST_LISTED:,} shown" if len(differences) > _MOST_LISTED else ""
            table = listing(title, [*first, *sides], differences[:_MOST_LISTED])
            table.setColumnHidden(0, title == "Figures")
            self.tabs.addTab(table, f"{title} ({len(differences):,}{cut})")
        counts = [len(each) for each in comparison.parts.values()]
        self.tabs.setCurrentIndex(len(counts) - 1 if action else next((i for i, n in enumerate(counts) if n), 0))
        opening = f"From “{sides[0]}” to “{sides[1]}”." if comparison.differs else "Nothing differs."
        if notes:
            self.tabs.addTab(listing("Notes", ["Note"], [[each] for each in notes]), f"Notes ({len(notes):,})")
        more = ["The rest are under Notes."] * (len(notes) > _NOTES_SHOWN)
        self.summary = label("\n".join([opening, *notes[:_NOTES_SHOWN], *more]))
        buttons = (
            [button("Cancel", self.reject), button(action, self.accept, "primary")]
            if action
            else [button("Close", self.accept)]
        )
        buttons[-1].setEnabled(not action or comparison.differs)
        self.setLayout(stack(self.summary, self.tabs, row(None, *buttons), margins=(14, 14)))
        size_dialog(self, 1040, 620)

    def asked(self) -> bool:
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted
