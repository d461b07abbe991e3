"""“New client like this one”: the user reads what could be kept, and ticks it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from core.model.book import Book
from core.model.fields import Field
from core.storage.exchange import Content
from core.storage.workbook import Workbook
from core.values.numbers import with_unit
from reports.filing.next_client import content_like
from ui.dialogs.messages import Cancelled
from ui.widgets.basics import button, label, row, size_dialog, stack
from worksheets.joins.next_client import PLANS, place_entries, plan_texts

TITLE = "New client like this one"
_KEPT = (
    "The new workbook has the same jobs, letterhead, planner and engineer. "
    "It has none of this client's facts, attestations, attachments, history or filings."
)
_TEXTS = "Tick the plan texts that are true of the new client too. This client's names become gaps to fill."


def _lines(entries: Mapping[Field[Any, Any], Any]) -> list[str]:
    return [f"{field.label}: {with_unit(field.format(value), field.unit)}" for field, value in entries.items()]


def _branch(parent: QTreeWidget | QTreeWidgetItem, title: str, texts: Mapping[Field[Any, Any], Any]) -> QTreeWidgetItem:
    """A line whose tick covers those under it, and which holds their texts for reading."""
    item = QTreeWidgetItem(parent, [title])
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
    item.setCheckState(0, Qt.CheckState.Unchecked)
    item.setData(0, Qt.ItemDataRole.UserRole, "\n\n".join(_lines(texts)))
    return item


class NextClient(QDialog):
    def __init__(self, parent: QWidget, book: Book) -> None:
        place, texts = place_entries(book), plan_texts(book)
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.same_place = QCheckBox("The new client is in the same county, and under the same local government")
        self.plans, self._items = QTreeWidget(), dict[Field[Any, Any], QTreeWidgetItem]()
        self.plans.setHeaderHidden(True)
        self.plans.setAccessibleName("Plan texts")
        every = _branch(self.plans, "All of these", texts)
        for form, fields in PLANS.values():
            if written := [field for field in fields if field in texts]:
                plan = _branch(every, form.title, {field: texts[field] for field in written})
                self._items |= {field: _branch(plan, field.label, {field: texts[field]}) for field in written}
        every.setExpanded(True)
        self.reading = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.reading.setAccessibleName("The text as it would be kept")
        self.plans.currentItemChanged.connect(self._read)
        self.plans.setCurrentItem(every)
        facts = QPlainTextEdit("\n".join(_lines(place)), readOnly=True, tabChangesFocus=True)
        facts.setAccessibleName("What is kept for a client in the same place")
        facts.setFixedHeight(130)
        done = button("Make the workbook…", self.accept, "primary")
        done.setDefault(True)
        parts: list[QWidget | QLayout] = [label(_KEPT)]
        if place:
            parts += (self.same_place, facts)
        if texts:
            parts += (label(_TEXTS), row(self.plans, self.reading))
        self.setLayout(stack(*parts, row(None, button("Cancel", self.reject), done), margins=(16, 16)))
        size_dialog(self, 780, 560 if texts else 0)

    @property
    def texts(self) -> list[Field[Any, Any]]:
        return [field for field, item in self._items.items() if item.checkState(0) == Qt.CheckState.Checked]

    def _read(self, item: QTreeWidgetItem | None) -> None:
        self.reading.setPlainText(item.data(0, Qt.ItemDataRole.UserRole) if item else "")


def ask_what_to_keep(parent: QWidget, workbook: Workbook) -> Content:
    dialog = NextClient(parent, workbook.book)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled
    same_place = dialog.same_place.isChecked()
    return content_like(workbook.book, workbook.store.file, same_place=same_place, texts=dialog.texts)
