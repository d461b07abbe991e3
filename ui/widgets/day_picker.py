"""Choosing the day that a table shows."""

from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from core.errors import InputError
from core.values import dates
from core.values.shorthand import Shorthand, Tense
from ui.widgets.basics import button, label, row, show_text, stack

_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_TURNS = {-1: ("Previous day", "Alt+Left"), 1: ("Next day", "Alt+Right")}


class DayPicker(QWidget):
    changed = Signal()

    def __init__(self, day: date) -> None:
        super().__init__()
        self.day = day
        self.line, self.weekday, self.problem = QLineEdit(), label(role="muted", wrap=False), label(role="error")
        self.line.setAccessibleName("Date of the readings")
        self.line.setFixedWidth(120)
        self.line.editingFinished.connect(self._read)
        self.buttons = {by: button(words, partial(self.step, by)) for by, (words, _) in _TURNS.items()}
        for each in self.buttons.values():
            # Keys do the same, so Tab goes straight from the date to the table.
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        line = row(label("Date", wrap=False), self.line, *self.buttons.values(), self.weekday, None)
        self.setLayout(stack(line, self.problem, spacing=2))
        self._show("")

    def take_keys(self, within: QWidget) -> None:
        """Turn the day by its shortcuts, wherever in `within` the focus is."""
        for by, (_, keys) in _TURNS.items():
            shortcut = QShortcut(QKeySequence(keys), within, self.buttons[by].click)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.buttons[by].setToolTip(shortcut.key().toString(QKeySequence.SequenceFormat.NativeText))

    def step(self, days: int) -> None:
        self._read()
        self.choose(self.day + timedelta(days))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if days := _STEPS.get(Qt.Key(event.key())):
            self.step(days)
        else:
            super().keyPressEvent(event)

    def _read(self) -> None:
        try:
            self.choose(dates.parse_date(Shorthand(date.today(), Tense.PAST).full_date(self.line.text().strip())))
        except InputError as error:
            # The date that is shown must always be the one that the table is filling.
            self._show(str(error))

    def choose(self, day: date) -> None:
        before, self.day = self.day, min(max(day, dates.EARLIEST), dates.LATEST)
        self._show("")
        if self.day != before:
            self.changed.emit()

    def _show(self, problem: str) -> None:
        self.line.setText(dates.show_date(self.day))
        self.weekday.setText(f"{self.day:%A}" + ", today" * (self.day == date.today()))
        show_text(self.problem, problem)
