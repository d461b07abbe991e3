"""The map's small questions."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QFormLayout, QInputDialog, QLineEdit, QWidget

from core.book import Book
from core.errors import InputError
from core.fields import NumberField, Reading
from ui.dialogs import Cancelled
from ui.widgets.basics import button, row, stack

T = TypeVar("T")


def one_of(parent: QWidget, question: str, options: Mapping[str, T]) -> T:
    answer, accepted = QInputDialog.getItem(parent, "Site map", question, list(options), editable=False)
    if not accepted:
        raise Cancelled
    return options[answer]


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
