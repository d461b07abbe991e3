"""A line of text and a drop-down list, shared by forms, tables and dialogs."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from core.dates import show_date, show_time
from core.fields import DateField, Field, TextField, TimeField
from core.limits import TEXT_CHARACTERS


def leaves_undo_to_the_workbook(event: QEvent) -> bool:
    """Qt's text editors would claim Undo and Redo for a history of their own."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


def ends_entry(event: QFocusEvent) -> bool:
    """Whether the user has moved on, and has not just opened a menu or looked at another window."""
    return event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


def stamp_for(event: QKeyEvent, field: Field[Any, Any] | None) -> str:
    """The text that Ctrl+; enters: the time in a time field, and otherwise today's date. It is empty for other keys."""
    if event.key() not in (Qt.Key.Key_Semicolon, Qt.Key.Key_Colon):
        return ""
    if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return ""
    now = datetime.now()
    if isinstance(field, TimeField):
        return show_time(now.time().replace(second=0))
    return show_date(now.date()) if isinstance(field, DateField | TextField) else ""


class TextLine(QLineEdit):
    def __init__(self, field: Field[Any, Any] | None, parent: QWidget | None = None) -> None:
        # One more than the limit, so that a longer paste is refused and not cut.
        super().__init__(parent, maxLength=TEXT_CHARACTERS + 1)
        self._field, self._typed = field, ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (stamp := stamp_for(event, self._field)) and not self.isReadOnly():
            if not isinstance(self._field, TextField):
                self.selectAll()
            self.insert(stamp)
        else:
            super().keyPressEvent(event)

    def suggest(self, known: Collection[str]) -> None:
        """As a spreadsheet does, finish what is typed once only one known text begins with it.

        What may be whole as it stands is left alone: “Pass 1” beside “Pass 10”, “20 Lane” beside “20 Lane Unit 2”.
        """

        def finish(text: str) -> None:
            grew, self._typed = len(text) > len(self._typed), text
            matches = [each for each in known if each.casefold().startswith(text.casefold())]
            rest = matches[0][len(text) :] if len(matches) == 1 else ""
            if grew and rest[:1].isalpha() and self.cursorPosition() == len(text):
                self.setText(text + rest)
                self.setSelection(len(text), len(matches[0]))

        self.textEdited.connect(finish)

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_workbook(event) else super().event(event)


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=12)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._searching = QTimer(self, singleShot=True, interval=QApplication.keyboardInputInterval())
        self.is_stepping = False
        """Whether a key, and not the open list, is changing the choice."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A space within a name that is being typed goes on with the search, and does not open the list."""
        if event.key() == Qt.Key.Key_Space and self._searching.isActive():
            event = QKeyEvent(event.type(), Qt.Key.Key_unknown, event.modifiers(), " ")
        if event.text().isprintable() and event.text() and event.key() != Qt.Key.Key_Space:
            self._searching.start()
        self.is_stepping = True
        super().keyPressEvent(event)
        self.is_stepping = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
