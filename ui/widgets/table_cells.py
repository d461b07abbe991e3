"""Painting a table's cells, and typing in them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, QPersistentModelIndex, QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QKeyEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.model.fields import TextField
from core.rules.verdicts import Status
from ui import theme
from ui.widgets.controls import TextLine, ends_entry
from ui.widgets.table_model import MOST_ROWS_READ, Index

if TYPE_CHECKING:
    from ui.widgets.table_view import TableView

PADDING, CHEVRON, ICON = 6, 12, 21
WRAP = Qt.TextFlag.TextWordWrap
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter | WRAP for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self.view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, box, state = self.view.cells, option.rect, option.state
        look = self.view.look(index.row(), index.column())
        failing = look.mark in (Status.NOT_MET, Status.NEEDS_APPROVAL)
        selected = state & QStyle.StateFlag.State_Selected and (self.view.is_active or self.view.is_list)
        shade = "selected" if selected else "failing" if failing else "field" if look.is_input else "computed"
        painter.fillRect(box, theme.qcolor(shade))
        if look.mark:
            painter.fillRect(
                QRect(box.topLeft(), QSize(3, box.height())), theme.qcolor(look.mark if failing else "wanted")
            )
        painter.save()
        if look.bold or look.faint:
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold if look.bold else QFont.Weight.Normal)
            font.setItalic(look.faint)
            painter.setFont(font)
        painter.setPen(theme.qcolor("not_met" if look.problem else "muted" if look.faint else "text"))
        side = _RIGHT if model.table.columns[index.column()].numeric else _LEFT
        inner = box.adjusted(PADDING, 0, -PADDING - CHEVRON * look.is_listed, 0)
        if look.icon:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(QRect(inner.left(), box.center().y() - 7, 16, 16), theme.status_icon(look.icon))
            inner.adjust(ICON, 0, 0, 0)
        text = look.text[:600]
        if len(model.rows) > MOST_ROWS_READ:
            text = painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, inner.width())
        painter.drawText(inner, side, text)
        if look.is_listed and model.session.editable:
            x, y = box.right() - 10, box.center().y() + 1
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.qcolor("edge"), 1.3))
            painter.drawPolyline([QPointF(x - 3, y - 1.5), QPointF(x, y + 1.5), QPointF(x + 3, y - 1.5)])
        if state & QStyle.StateFlag.State_HasFocus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(theme.qcolor("focus"), 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = self.view.cells
        self._place = place = model.place(index.row(), index.column())
        assert place
        editor = TextLine(place.field, parent)
        editor.setText(model.data(index, Qt.ItemDataRole.EditRole))
        if isinstance(field := place.field, TextField) and field.suggests:
            others = (row for row in model.session.book.rows(type(place.record)) if row is not place.record)
            editor.suggest(set(filter(None, map(field.raw, others))))
        cell = QPersistentModelIndex(index)
        editor.textEdited.connect(lambda: model.setData(cell, editor.text()))
        model.session.begin_entry(place)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor keeps what is being typed."""

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        """Each keystroke has already been saved."""

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and isinstance(editor, QWidget):
            steps = {Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
            if event.key() in (*steps, Qt.Key.Key_Escape):
                if event.key() == Qt.Key.Key_Escape and self._place:
                    self.view.cells.session.cancel_typing(self._place)
                if self.view.state() == QAbstractItemView.State.EditingState:
                    self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
                if event.key() in steps:
                    self.view.step(
                        steps[Qt.Key(event.key())], returning=event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down)
                    )
                return True
        if event.type() == QEvent.Type.FocusOut and isinstance(event, QFocusEvent) and not ends_entry(event):
            return False
        return super().eventFilter(editor, event)
