"""The columns that name a wide table's rows, kept in view while it scrolls sideways."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from ui import theme
from ui.widgets.table_cells import WRAP

if TYPE_CHECKING:
    from ui.widgets.table_view import TableView


class LeadColumns(QWidget):
    """Only a picture of them. A click scrolls the real ones back, and goes to the cell that was pictured."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self.view = view
        self.hide()
        for bar in (view.horizontalScrollBar(), view.verticalScrollBar()):
            bar.valueChanged.connect(self.follow)
        view.cells.dataChanged.connect(self.follow)

    def follow(self) -> None:
        view, edge = self.view, self.view.frameWidth()
        width = sum(map(view.columnWidth, range(view.cells.table.lead)))
        self.setGeometry(edge, edge, width, view.horizontalHeader().height() + view.viewport().height())
        self.setVisible(view.horizontalScrollBar().value() > 0)
        self.raise_()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view = self.view
        view.horizontalScrollBar().setValue(0)
        point = view.viewport().mapFromGlobal(event.globalPosition().toPoint())
        if point.y() >= 0 and (index := view.indexAt(point)).isValid():
            view.begin_at(index)

    def uncover(self, across: int) -> None:
        """Bring a column out from under these, and leave none half hidden: “Not met” could read as “met”."""
        view, bar = self.view, self.view.horizontalScrollBar()
        if across < view.cells.table.lead:
            bar.setValue(0)
        elif bar.value():
            first = min(across, view.columnAt(self.width() - 1) + 1)
            bar.setValue(view.horizontalHeader().sectionPosition(first) - self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        view, top, left = self.view, self.view.horizontalHeader().height(), 0
        last = view.rowAt(view.viewport().height() - 1)
        rows = range(max(0, view.rowAt(0)), view.cells.rowCount() if last < 0 else last + 1)
        option = QStyleOptionViewItem()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.qcolor("line"))
            for across, column in enumerate(view.cells.table.columns[: view.cells.table.lead]):
                width = view.columnWidth(across)
                for down in rows:
                    option.rect = QRect(left, top + view.rowViewportPosition(down), width - 1, view.rowHeight(down) - 1)
                    view.itemDelegate().paint(painter, option, view.cells.index(down, across))
                painter.fillRect(heading := QRect(left, 0, width - 1, top - 1), theme.qcolor("computed"))
                painter.setPen(theme.qcolor("muted"))
                painter.drawText(heading, Qt.AlignmentFlag.AlignCenter | WRAP, column.heading)
                left += width
