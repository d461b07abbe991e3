"""Asking for the few numbers that a map's tool needs."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from core.book import Book
from core.errors import InputError
from core.fields import NumberField, Reading
from ui.dialogs import Cancelled
from ui.widgets.basics import button, row, stack


def numbers(parent: QWidget, book: Book, title: str, entries: Sequence[NumberField]) -> list[float]:
    """Only an angle may be left empty, for zero."""
    dialog, form, lines = QDialog(parent), QFormLayout(), [QLineEdit() for _ in entries]
    answers: list[float] = []

    def accept() -> None:
        values = [entry.read(line.text(), Reading(book)) for entry, line in zip(entries, lines, strict=True)]
        for entry, value in zip(entries, values, strict=True):
            if not value and entry.unit != "°":
                raise InputError(f"{entry.label} must be more than 0.")
        answers.extend(float(each or 0) for each in values)
        dialog.accept()

    for entry, line in zip(entries, lines, strict=True):
        form.addRow(entry.heading, line)
    done = button("OK", accept, "primary")
    done.setDefault(True)
    dialog.setWindowTitle(title)
    dialog.setLayout(stack(form, row(None, button("Cancel", dialog.reject), done), margins=(16, 16)))
    dialog.exec()
    dialog.deleteLater()
    if not answers:
        raise Cancelled
    return answers
