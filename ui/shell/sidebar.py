"""The list of pages, each with its status and the number of findings open on it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.rules.verdicts import Status
from ui import theme
from ui.shell.contents import Part
from ui.widgets.table_model import Index

_KEY, _STATUS, _COUNT = (Qt.ItemDataRole.UserRole + offset for offset in range(3))
_TALLEST, _SHORTEST = 29, 22


class _Line(QStyledItemDelegate):
    height = _TALLEST

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self.height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, middle, font = option.rect, Qt.AlignmentFlag.AlignVCenter, QFont(option.font)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if not index.data(_KEY):
            font.setPixelSize(11)
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(theme.qcolor("muted"))
            painter.drawText(box.adjusted(8, box.height() - 21, 0, 0).translated(0, 1), middle, index.data().upper())
            painter.restore()
            return
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(theme.qcolor("focus" if option.state & QStyle.StateFlag.State_HasFocus else "selected"))
            painter.setBrush(theme.qcolor("selected"))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 5, 5)
        painter.setPen(theme.qcolor("text"))
        room = box.adjusted(30, 0, -10 - option.fontMetrics.horizontalAdvance(index.data(_COUNT) or ""), 0)
        words = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, middle, words)
        if status := index.data(_STATUS):
            painter.drawPixmap(QRect(box.left() + 7, box.center().y() - 7, 16, 16), theme.status_icon(Status(status)))
            painter.setPen(theme.qcolor(status))
            painter.drawText(box.adjusted(0, 0, -8, 0), middle | Qt.AlignmentFlag.AlignRight, index.data(_COUNT))
        painter.restore()


class Sidebar(QListWidget):
    chosen = Signal(str)
    went_in = Signal()
    """The keyboard asks for the page's first input."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setAccessibleName("Pages")
        self.setFixedWidth(206)
        self._line = _Line(self)
        self.setItemDelegate(self._line)
        self.lines: dict[str, QListWidgetItem] = {}
        self.parts: Sequence[Part] = ()
        self._shown: dict[str, tuple[Status | None, int, str]] = {}
        self.currentItemChanged.connect(lambda: self.chosen.emit(self.key))

    @property
    def key(self) -> str:
        """Of the line that is chosen."""
        return str(item.data(_KEY)) if (item := self.currentItem()) else ""

    @property
    def steps(self) -> Part | None:
        """The job's part that holds the chosen line, if one does."""
        return next((part for part in self.parts if part.job and any(self.key == key for key, _ in part.lines)), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit(event.size().height())
        super().resizeEvent(event)

    def _fit(self, room: int) -> None:
        """On a short screen the lines close up before the list scrolls."""
        height = max(_SHORTEST, min(_TALLEST, room // max(1, self.count())))
        if height != self._line.height:
            self._line.height = height
            self.scheduleDelayedItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.went_in.emit()
        else:
            super().keyPressEvent(event)

    def show_parts(self, parts: Sequence[Part]) -> None:
        """The chosen line stays chosen, and each line keeps its status."""
        if parts == self.parts:
            return
        chosen, scrolled, statuses = self.key, self.verticalScrollBar().value(), self._shown
        self.parts, self.lines, self._shown = parts, {}, {}
        with QSignalBlocker(self):
            self.clear()
            for part in parts:
                if part.heading:
                    QListWidgetItem(part.heading, self).setFlags(Qt.ItemFlag.NoItemFlags)
                for number, (key, text) in enumerate(part.lines, 1):
                    self.lines[key] = QListWidgetItem(f"{number}. {text}" if part.job else text, self)
                    self.lines[key].setData(_KEY, key)
            if chosen in self.lines:
                self.setCurrentItem(self.lines[chosen])
        for key, status in statuses.items():
            self.show_status(key, *status)
        self._fit(self.viewport().height())
        self.verticalScrollBar().setValue(scrolled)

    def show_status(self, key: str, status: Status | None, count: int = 0, words: str = "") -> None:
        if key in self.lines and self._shown.get(key) != (status, count, words):
            self._shown[key] = (status, count, words)
            item, words = self.lines[key], words or (status.label if status else "")
            item.setData(_STATUS, status and status.value)
            item.setData(_COUNT, str(count or ""))
            item.setToolTip(words)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words)
