"""Small builders. Labels are plain text, so that what users type is never taken for markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ui.dialogs.messages import guarded
from ui.scaling import FRAME_HEIGHT

L = TypeVar("L", bound=QBoxLayout)
Item = QWidget | QLayout | None
"""None stretches."""


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    made.setText(text)
    if wrap:
        # One long word must not widen the page.
        made.setMinimumWidth(1)
    return made


def literal(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt gives Enter to a dialog's default button, even while Cancel has the focus."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = _Button(text)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: guarded(made.window(), action))
    return made


def frame(role: str, layout: QLayout) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def _filled(layout: L, items: tuple[Item, ...], spacing: int, margins: tuple[int, int]) -> L:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def stack(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def scrolling(layout: QLayout) -> QScrollArea:
    area, body = QScrollArea(), QWidget()
    body.setLayout(layout)
    area.setWidget(body)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def show_text(target: QLabel, text: str) -> None:
    """Set a label that takes no room while it is empty."""
    target.setText(text)
    target.setVisible(bool(text))


def set_mark(widget: QWidget, mark: str) -> None:
    set_look(widget, "mark", mark)


def set_look(widget: QWidget, name: str, value: str) -> None:
    """Set a property that the style sheet selects by."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


class Banner(QFrame):
    """One quiet line with any actions, hidden while it has nothing to say."""

    def __init__(self, *actions: QPushButton) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.message = label()
        layout = row(self.message, *actions, margins=(10, 4))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str) -> None:
        self.message.setText(text)
        self.setVisible(bool(text))


def size_dialog(dialog: QDialog, width: int, height: int) -> None:
    """On a short screen, such as a laptop's at 150%, it is made shorter, to keep its buttons above the taskbar."""
    dialog.resize(width, min(height, dialog.screen().availableSize().height() - FRAME_HEIGHT))


def take_height(widget: QWidget, height: int) -> None:
    """Qt makes room one parent at a time, and meanwhile paints the widget over what is below it. So all are told."""
    if widget.minimumHeight() == widget.maximumHeight() == height:
        return
    widget.setFixedHeight(height)
    inner = widget
    while (outer := inner.parentWidget()) is not None and not isinstance(outer, QScrollArea):
        outer.updateGeometry()
        inner = outer
