"""Asking for the few entries that a map's tool needs."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from core.book import Book
from core.errors import InputError
from core.fields import NumberField, Reading
from ui.dialogs import Cancelled
from ui.widgets.basics import button, label, row, stack

T = TypeVar("T")


def form(parent: QWidget, title: str, rows: Mapping[str, QWidget], read: Callable[[], T], note: str = "") -> T:
    """It stays open while `read` refuses what was typed."""
    dialog, lines = QDialog(parent), QFormLayout()
    answers: list[T] = []

    def accept() -> None:
        answers.append(read())
        dialog.accept()

    for caption, widget in rows.items():
        lines.addRow(caption, widget)
    if note:
        lines.addRow(label(note, "muted"))
    done = button("OK", accept, "primary")
    done.setDefault(True)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(440)
    dialog.setLayout(stack(lines, row(None, button("Cancel", dialog.reject), done), margins=(16, 16)))
    dialog.exec()
    dialog.deleteLater()
    if not answers:
        raise Cancelled
    return answers[0]


def read_numbers(book: Book, lines: Mapping[NumberField, QLineEdit]) -> list[float]:
    """Only an angle may be left empty, for zero."""
    values = {entry: entry.read(line.text(), Reading(book)) for entry, line in lines.items()}
    for entry, value in values.items():
        if not value and entry.unit != "°":
            raise InputError(f"{entry.label} must be more than 0.")
    return [float(each or 0) for each in values.values()]


def numbers(parent: QWidget, book: Book, title: str, entries: Sequence[NumberField]) -> list[float]:
    lines = {entry: QLineEdit() for entry in entries}
    return form(
        parent, title, {entry.heading: line for entry, line in lines.items()}, lambda: read_numbers(book, lines)
    )
