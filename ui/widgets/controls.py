"""A line of text and a drop-down list, shared by forms, tables and dialogs."""

import time
from collections.abc import Collection
from datetime import datetime
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QToolTip,
    QWidget,
)

from core.errors import quoted
from core.limits import TEXT_CHARACTERS
from core.model.fields import DateField, Field, TextField, TimeField
from core.values.dates import show_date, show_time
from core.values.spellings import Spellings, begun_by
from ui.widgets.basics import tip

CONTROL = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
"""On macOS the Control key is Qt's Meta."""
SECOND_THOUGHT_SECONDS = 1.5
"""After this pause, a key that cannot continue a typed choice begins another."""
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock, Qt.Key.Key_AltGr)


def is_character(event: QKeyEvent) -> bool:
    """Whether the key types text. Control with Alt does: it is how Windows reports the AltGr key."""
    # On Windows, `~` on one of these flags clears all the others too.
    keys = Qt.KeyboardModifier
    held = event.modifiers() & (keys.ControlModifier | keys.AltModifier | keys.MetaModifier)
    is_command = held in (keys.ControlModifier, keys.MetaModifier)
    return bool(event.text()) and event.text().isprintable() and not is_command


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
    """A drop-down list. Typed text that names no item, or several, leaves the choice as it was."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=12)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._typed, self._typed_at, self._before = "", 0.0, -1
        self.is_stepping = False
        """Whether a key, and not the open list, is changing the choice."""
        self.view().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Close the open list at a letter, since Qt's own search would stop at the first item that begins alike."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.text().isalnum():
            self.hidePopup()
            return QApplication.sendEvent(self, event)
        return False

    def showPopup(self) -> None:
        self._typed = ""
        super().showPopup()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if ends_entry(event):
            self._typed = ""
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, paused = event.text(), time.monotonic() - self._typed_at > SECOND_THOUGHT_SECONDS
        if event.key() == Qt.Key.Key_Backspace and self._typed:
            self._choose_named(self._typed[:-1])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._typed and len(self._matches()) != 1:
            # A dialog must not go ahead with a choice that the user was trying to change.
            self._choose_named(self._typed)
            self._typed = ""
        elif is_character(event) and (key != " " or (self._typed and not paused)):
            if not self._typed or (paused and not begun_by(self._typed + key, self._labels())):
                self._typed, self._before = "", self.currentIndex()
            self._choose_named(self._typed + key)
        else:
            if event.key() not in _MODIFIER_KEYS:
                self._typed = ""
            self.is_stepping = True
            super().keyPressEvent(event)
            self.is_stepping = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _labels(self) -> dict[int, str]:
        return {index: self.itemText(index) for index in range(self.count())}

    def _matches(self) -> list[int]:
        named = Spellings(labels := self._labels()).find(self._typed.strip())
        return begun_by(self._typed, labels) if named is None else [named]

    def _choose_named(self, text: str) -> None:
        self._typed = text
        matches = self._matches() if text else []
        doubt = f"{quoted(text)} matches {len(matches) or 'no'} choices." if text and len(matches) != 1 else ""
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), doubt and tip(doubt), self)
        if (index := matches[0] if len(matches) == 1 else self._before) != self.currentIndex():
            self.setCurrentIndex(index)
            self.activated.emit(index)
        self._typed_at = time.monotonic()
