"""Find anything: a search box over the window."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QFont, QFontMetrics, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QMenuBar,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from core.programs.catalog import catalog_of
from core.programs.findable import findable
from core.programs.searching import Hit, Kind, search
from core.rules.law import rule_tables
from reports.documents.catalog import reports_of
from ui import theme
from ui.dialogs.messages import guarded
from ui.shell.leading import lead_to_hit
from ui.widgets.basics import label, stack
from ui.widgets.table_model import Index

if TYPE_CHECKING:
    from ui.shell.window import MainWindow

FIND_ANYTHING = "Find an&ything…"
_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole
_SLICE_SECONDS = 0.03
_MOVING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _commands(menu: QMenuBar | QMenu, *path: str) -> Iterator[Hit]:
    for action in menu.actions():
        if action.isSeparator() or not action.isEnabled() or action.text() == FIND_ANYTHING:
            continue
        name = re.sub(r"&(.)", r"\1", action.text())
        if isinstance(submenu := action.menu(), QMenu):
            submenu.aboutToShow.emit()
            yield from _commands(submenu, *path, name)
        else:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            where = " · ".join(filter(None, [path[0], keys]))
            yield Hit(Kind.COMMAND, " › ".join([*path[1:], name]), where, target=action)


def _everything(window: MainWindow) -> Iterator[Hit | None]:
    book, lines = window.session.book, window.open.sidebar.lines
    yield from _commands(window.menuBar())
    for key, line in lines.items():
        if key not in catalog_of(book).sheets:
            yield Hit(Kind.PAGE, line.text(), page=key)
    for report in reports_of(book) if "reports" in lines else ():
        yield Hit(Kind.REPORT, report.heading(book), page="reports", target=report, citation=report.authority)
    for id, table in rule_tables(book).items():
        yield Hit(Kind.RULE_TABLE, table.shipped.title, page="rule-tables", target=id, citation=table.shipped.citation)
    yield from findable(book, window.open.sheets_in_view())


class _Line(QStyledItemDelegate):
    """A title over its details, both as plain text."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, small = option.rect.adjusted(10, 5, -10, -5), QFont(option.font)
        small.setPixelSize(12)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.qcolor("selected"))
        for text, font, color, side in (
            (index.data(), option.font, "text", Qt.AlignmentFlag.AlignTop),
            (index.data(_DETAIL), small, "muted", Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(theme.qcolor(color))
            line = QFontMetrics(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, side, line)
        painter.restore()


class Finder(QFrame):
    """It opens first and reads the workbook afterwards, in slices. Nothing can be edited while it is open."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("finder")
        self._window = window
        self.listed: list[Hit] = []
        self._hits: list[Hit] = []
        self._unread = _everything(window)
        self._reading = QTimer(self, interval=0)
        self._reading.timeout.connect(self._read_on)
        self.box = QLineEdit(placeholderText="Find a page, entry, row, citation, report or command")
        self.box.setAccessibleName("Find anything")
        self.box.textChanged.connect(lambda: self._list(keep=None))
        self.results, self.hint = QListWidget(), label(role="muted")
        self.results.setAccessibleName("Results")
        self.results.setItemDelegate(_Line(self.results))
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.itemClicked.connect(self._choose)
        self.setLayout(stack(self.box, self.results, self.hint, margins=(12, 12)))
        self.resize(700, 480)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 60)))

    @property
    def is_reading(self) -> bool:
        return self._reading.isActive()

    def open(self) -> None:
        self._window.session.settle()
        self._reading.start()
        self._list(keep=None)
        self.show()
        self.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVING:
            self.results.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish_reading()
            self._choose()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._reading.stop()
        super().closeEvent(event)

    def _read_on(self) -> None:
        end = time.monotonic() + _SLICE_SECONDS
        for hit in self._unread:
            if hit:
                self._hits.append(hit)
            if time.monotonic() > end:
                break
        else:
            self._reading.stop()
        row = self.results.currentRow()
        self._list(keep=self.listed[row] if row > 0 else None)

    def _list(self, keep: Hit | None) -> None:
        """A result that the user has moved to stays chosen while more arrive."""
        if (listed := search(self._hits, self.box.text())) != self.listed:
            self.listed = listed
            self.results.clear()
            for hit in listed:
                details = filter(None, [hit.kind.value, hit.out_of_view, hit.citation, hit.where])
                QListWidgetItem(hit.title, self.results).setData(_DETAIL, " · ".join(details))
        self.results.setCurrentRow(listed.index(keep) if keep in listed else 0)
        done = "Up and Down choose, Enter goes there, and Esc closes." if listed else "Nothing matches."
        self.hint.setText("Searching…" if self.is_reading else done)

    def _finish_reading(self) -> None:
        """A quick typist gets the best match, and not the best so far."""
        while self.is_reading and self.results.currentRow() <= 0:
            self._read_on()

    def _choose(self) -> None:
        if self.listed:
            hit = self.listed[self.results.currentRow()]
            self.close()
            guarded(self._window, partial(lead_to_hit, self._window, hit))
