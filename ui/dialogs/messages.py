"""Messages and file choosers."""

import os
import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLabel, QMessageBox, QPlainTextEdit, QWidget

from core.errors import InputError
from core.files.disk import check_target, file_name, write_file
from core.files.file_use import one_action
from ui import preferences

ATTACHMENTS = "PDF, JPEG or PNG (*.pdf *.jpg *.jpeg *.png)"
PDFS = "PDF (*.pdf)"
WORD_FILES = "Word document (*.docx)"


class Cancelled(Exception):
    """The user backed out of a step."""


def tell(parent: QWidget | None, text: str, details: str = "", *, warning: bool = True) -> None:
    box = QMessageBox(
        QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information, "Headland", "", parent=parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    box.exec()


def ask(parent: QWidget, text: str, *actions: str) -> str:
    box = QMessageBox(QMessageBox.Icon.Warning, "Headland", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    buttons = {action: box.addButton(action, QMessageBox.ButtonRole.AcceptRole) for action in actions}
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    for action, button in buttons.items():
        if box.clickedButton() is button:
            return action
    raise Cancelled


def passage(parent: QWidget, title: str, paragraphs: Sequence[str], text: str = "") -> str:
    """Ask for a few sentences, under some paragraphs of plain text."""
    dialog = QInputDialog(parent)
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
    dialog.setWindowTitle(title)
    dialog.setLabelText("".join(f"<p>{escape(each)}</p>" for each in paragraphs))
    for words in dialog.findChildren(QLabel):
        words.setWordWrap(True)
    for box in dialog.findChildren(QPlainTextEdit):
        box.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        box.setTabChangesFocus(True)
    dialog.resize(520, 300)
    dialog.setTextValue(text)
    if not dialog.exec():
        raise Cancelled
    return dialog.textValue()


def guarded(parent: QWidget | None, action: Callable[[], object]) -> None:
    """Run something that the user asked for, and show the cause if it cannot be done."""
    try:
        with one_action():
            action()
    except InputError as error:
        tell(parent, str(error))
    except Cancelled:
        pass


def _folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return preferences.starting_folder(documents)


def _chosen(name: str) -> Path:
    if not name:
        raise Cancelled
    preferences.keep("folder", str(Path(name).parent))
    return Path(name)


def choose_file(parent: QWidget, title: str, kinds: str) -> Path:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(_folder()), f"{kinds};;All files (*)")[0])


def choose_folder(parent: QWidget, title: str) -> Path:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, str(_folder())))


def choose_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return [_chosen(name) for name in QFileDialog.getOpenFileNames(parent, title, str(_folder()), kinds)[0] or [""]]


def choose_target(parent: QWidget, title: str, name: str, kinds: str, *, new: bool = False) -> Path:
    """Ask where to write a file that is yet to be made, and refuse at once a place that may not be written."""
    path = _ask_for_target(parent, title, name, kinds)
    check_target(path, new=new)
    return path


def save_as(parent: QWidget, title: str, name: str, kinds: str, content: bytes) -> Path:
    """Ask where to write content that is ready, and write it. A signed PDF may go over an earlier stage of itself."""
    write_file(path := _ask_for_target(parent, title, name, kinds), content)
    return path


def _ask_for_target(parent: QWidget, title: str, name: str, kinds: str) -> Path:
    """The suggested name's ending is added to a name that has none of the kinds offered."""
    endings, (stem, dot, ending) = re.findall(r"\*(\.\w+)", kinds), name.rpartition(".")
    suggested = file_name(stem, dot + ending) if dot + ending.lower() in endings else file_name(name, endings[0])
    path = _chosen(QFileDialog.getSaveFileName(parent, title, str(_folder() / suggested), kinds)[0])
    if path.suffix.lower() in endings:
        return path
    completed = path.with_name(path.name + Path(suggested).suffix)
    if os.path.lexists(completed):
        raise InputError(f"{completed.name} already exists. Choose it by its full name to replace it.")
    return completed
