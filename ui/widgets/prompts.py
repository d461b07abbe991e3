"""Small dialogs that ask for a few entries, or for one choice."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from ui.dialogs.messages import Cancelled
from ui.widgets.basics import button, label, row, stack
from ui.widgets.controls import Combo

T = TypeVar("T")


def form(parent: QWidget, title: str, rows: Mapping[str, QWidget], read: Callable[[], T], note: str = "") -> T:
    """Show a dialog, which stays open while `read` refuses what was typed."""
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


def one_of(parent: QWidget, question: str, options: Mapping[str, T]) -> T:
    choice = Combo()
    choice.addItems(list(options))
    choice.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
    return form(parent, "Headland", {question: choice}, lambda: options[choice.currentText()])
