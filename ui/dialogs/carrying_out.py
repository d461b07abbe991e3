"""“Log a planned application”: it asks for what was different, and for the day's conditions."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from core.errors import InputError
from core.model.book import Book
from core.model.fields import Field, Reading
from core.model.records import Record
from core.values.shorthand import Shorthand, Tense
from ui.session import Session
from ui.widgets.basics import button, label, row, scrolling, show_text, size_dialog, stack, tip
from ui.widgets.entries import options_for
from worksheets.spreading.calc.carrying_out import KNOWN_ON_THE_DAY, as_planned, carried_out
from worksheets.spreading.records.applications import Application, Planned
from worksheets.spreading.records.winter import Emergency


class _Entries(QWidget):
    """Entries of a row that is not yet in the workbook."""

    def __init__(self, book: Book) -> None:
        super().__init__()
        self.book, self._form = book, QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.boxes: dict[Field[Any, Any], QComboBox | QLineEdit] = {}

    def ask(self, entries: Mapping[Field[Any, Any], Any]) -> None:
        while self._form.rowCount():
            self._form.removeRow(0)
        draft = Application.new(**{field.name: value for field, value in entries.items()})
        self.boxes = {field: self._box(field, draft) for field in entries}
        for field, box in self.boxes.items():
            box.setAccessibleName(field.heading)
            box.setToolTip(tip(field.help))
            self._form.addRow(label(field.heading, wrap=False), box)

    def _box(self, field: Field[Any, Any], draft: Record) -> QComboBox | QLineEdit:
        text = self.book.text(entry := field.of(draft))
        if not (options := options_for(self.book, entry)):
            return QLineEdit(text)
        combo = QComboBox()
        combo.addItems(["", *(words for words, _ in options)])
        combo.setCurrentText(text)
        return combo

    def read(self) -> dict[Field[Any, Any], Any]:
        today = self.book.as_of.or_latest
        reading, entries = Reading(self.book, shorthand=Shorthand(today, Tense.PAST)), {}
        for field, box in self.boxes.items():
            try:
                entries[field] = field.read(box.text() if isinstance(box, QLineEdit) else box.currentText(), reading)
            except InputError as error:
                box.setFocus()
                raise InputError(f"{field.label}: {error}") from error
        return entries


class LoggingDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Log a planned application")
        self.session, book = session, session.book
        self._plans = sorted(book.rows(Planned), key=lambda plan: plan.date.or_latest)
        self.choice, self.planned, self.day = QComboBox(), _Entries(book), _Entries(book)
        self.choice.setAccessibleName("Planned application")
        self.choice.addItems(
            [f"{each.date.text} · {book.text(each.field)} · {book.text(each.source)}" for each in self._plans]
        )
        self.problem = label(role="error")
        self.problem.hide()
        sides = row(
            stack(label("As planned", "heading"), label("Change what was different.", "muted"), self.planned, None),
            stack(label("On the day", "heading"), label("None of these is assumed.", "muted"), self.day, None),
            spacing=24,
            margins=(8, 4),
        )
        self.done_button = button("Move it to the log", self._log, "primary")
        foot = row(None, button("Cancel", self.reject), self.done_button)
        self.setLayout(stack(self.choice, scrolling(sides), self.problem, foot, margins=(14, 14)))
        has_emergencies = bool(book.rows(Emergency))
        self.day.ask({each: None for each in KNOWN_ON_THE_DAY if each is not Application.emergency or has_emergencies})
        self._show_plan()
        self.choice.currentIndexChanged.connect(self._show_plan)
        size_dialog(self, 820, 680)

    @property
    def _plan(self) -> Planned:
        return self._plans[self.choice.currentIndex()]

    def _show_plan(self) -> None:
        self.planned.ask(as_planned(self.session.book, self._plan))
        stops = [self.choice, *self.planned.boxes.values(), *self.day.boxes.values(), self.done_button]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)

    def _log(self) -> None:
        """A refusal leaves the dialog open, with all that was typed."""
        try:
            self.session.apply(carried_out(self.session.book, self._plan, self.planned.read() | self.day.read()))
        except InputError as error:
            show_text(self.problem, str(error))
        else:
            self.accept()


def log_a_plan(parent: QWidget, session: Session) -> None:
    session.end_typing()
    dialog = LoggingDialog(parent, session)
    dialog.exec()
    dialog.deleteLater()
