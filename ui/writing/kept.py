"""The dialogs for keeping a passage, and for choosing one that was kept."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from core.model.book import Book
from core.model.excerpts import Excerpt
from core.model.passages import as_passage
from core.model.writing import live_values
from reports.filing.kept_passages import keep_passage, kept_passages, remove_passage
from ui.dialogs import messages
from ui.widgets.basics import button, label, row, size_dialog, stack
from ui.writing.view import PassageView

_WHAT_IS_KEPT = (
    "It is kept on this computer, for any workbook. Live figures will show the next client's values. "
    "Names and numbers that you typed, and pictures, stay as they are."
)


def ask_line(parent: QWidget, title: str, prompt: str, text: str = "") -> str:
    dialog, line = QDialog(parent), QLineEdit(text)
    dialog.setWindowTitle(title)
    line.setAccessibleName(title)
    line.selectAll()
    line.returnPressed.connect(dialog.accept)
    answers = row(None, button("Cancel", dialog.reject), button("OK", dialog.accept, "primary"))
    dialog.setLayout(stack(label(prompt), line, answers, margins=(14, 14)))
    dialog.setMinimumWidth(440)
    return _answer(dialog, lambda: line.text().strip())


def _answer(dialog: QDialog, read: Callable[[], str]) -> str:
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise messages.Cancelled
    return read()


def keep(parent: QWidget, excerpt: Excerpt, suggested: str) -> str:
    """Ask for a name, keep the excerpt under it, and return it."""
    taken = kept_passages()
    name = ask_line(parent, "Keep this passage", f"Name the passage. {_WHAT_IS_KEPT}", suggested)
    if name in taken:
        messages.ask(parent, f"You already keep a passage named “{name}”.", "Replace it")
    keep_passage(name, excerpt)
    return name


def choose(parent: QWidget, book: Book) -> Excerpt:
    dialog = KeptPassages(parent, book)
    return dialog.passages[_answer(dialog, lambda: dialog.names.currentItem().text())]


class KeptPassages(QDialog):
    """Each passage is previewed as it would read in this workbook."""

    def __init__(self, parent: QWidget, book: Book) -> None:
        offered = live_values(book)
        passages = {name: each.fitted_to(offered) for name, each in kept_passages().items()}
        super().__init__(parent)
        self.setWindowTitle("Kept passages")
        self._book, self.passages = book, passages
        files = {key: content for each in passages.values() for key, content in each.files.items()}
        self.names, self.preview = QListWidget(), PassageView(files.__getitem__)
        self.names.setAccessibleName("Kept passages")
        self.names.setFixedWidth(220)
        self.names.addItems(list(passages))
        self.names.setCurrentRow(0)
        self.preview.setAccessibleName("Preview")
        self.preview.setPlaceholderText("None is kept yet. In any entry, choose Insert › Keep this passage.")
        self._needing_one = button("Remove", self._remove), button("Insert", self.accept, "primary")
        remove, insert = self._needing_one
        buttons = row(remove, None, button("Cancel", self.reject), insert)
        self.setLayout(stack(row(self.names, self.preview), buttons, margins=(14, 14)))
        size_dialog(self, 820, 480)
        self.names.itemSelectionChanged.connect(self._show)
        self.names.itemActivated.connect(self.accept)
        self._show()

    def _show(self) -> None:
        chosen = self.names.selectedItems()
        passage = self.passages[chosen[0].text()].passage if chosen else as_passage(None)
        self.preview.show_figures(self._book, passage)
        self.preview.show_passage(passage)
        for each in self._needing_one:
            each.setEnabled(bool(chosen))

    def _remove(self) -> None:
        name = self.names.currentItem().text()
        messages.ask(self, f"Remove “{name}” from your kept passages? This cannot be undone.", "Remove")
        remove_passage(name)
        self.names.takeItem(self.names.currentRow())
        self._show()
