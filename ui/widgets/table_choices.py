"""Answering a table's list cells, from a menu or by typing."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent
from PySide6.QtWidgets import QMenu

from core.fields import ChoicesField, FilesField
from core.traced import Traced
from ui import attaching
from ui.dialogs import guarded
from ui.widgets.basics import literal
from ui.widgets.entries import options_for

if TYPE_CHECKING:
    from ui.widgets.table_view import TableView

_ONE_WORD_SECONDS = 1.5


class _Menu(QMenu):
    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view = view

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing or Tab goes to the cell, as if the menu were not open."""
        if event.text().isalnum() or event.key() == Qt.Key.Key_Tab:
            self.close()
            self._view.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def _named(options: Sequence[tuple[str, object]], typed: str) -> object:
    """The one choice that begins so. A single letter names only a choice that has it as its code, as “R: …” does."""
    start = typed if len(typed) > 1 else f"{typed}:"
    matches = [option for label, option in options if label.startswith(start)]
    return matches[0] if len(matches) == 1 else None


class CellChoices:
    def __init__(self, view: TableView) -> None:
        self.view, self.session, self.menu = view, view.cells.session, _Menu(view)
        self._single = QActionGroup(self.menu)
        self._typed, self._typed_at = "", 0.0

    def add(self, text: str, command: Callable[[], object]) -> QAction:
        action: QAction = self.menu.addAction(text, lambda: guarded(self.view, command))
        return action

    def open(self, index: QModelIndex) -> None:
        cells = self.view.cells
        cell = cells.cell(index.row(), index.column())
        if not (
            isinstance(cell, Traced)
            and (place := cell.place)
            and place.field
            and cells.look(index.row(), index.column()).is_listed
        ):
            return
        self.menu.clear()
        if isinstance(place.field, FilesField):
            self.add("Attach…", partial(attaching.attach, self.view, self.session, place))
            for each in attaching.attached(place):
                self.add(literal(f"View {each.name}"), partial(attaching.view, self.view, self.session, each))
                self.add(literal(f"Remove {each.name}"), partial(attaching.detach, self.session, place, each))
        else:
            entered, ticks = place.field.raw(place.record), isinstance(place.field, ChoicesField)
            for text, option in options_for(self.session.book, cell):
                action = self.add(literal(text), partial(self._choose, cell, option))
                action.setCheckable(True)
                if not ticks:
                    self._single.addAction(action)
                action.setChecked(option in (entered or ()) if ticks else option == entered)
            self.menu.addSeparator()
            self.add("Clear", partial(cells.write, "Clear a cell", [(index.row(), index.column(), "")]))
        self.menu.popup(self.view.viewport().mapToGlobal(self.view.visualRect(index).bottomLeft()))

    def take(self, index: QModelIndex, event: QKeyEvent) -> bool:
        """Act on a key pressed in a list cell; False if it is not one for the list."""
        cell = self.view.cells.cell(index.row(), index.column())
        assert isinstance(cell, Traced) and cell.place
        if time.monotonic() - self._typed_at > _ONE_WORD_SECONDS:
            self._typed = ""
        if event.key() == Qt.Key.Key_Escape:
            self._typed = ""
            self.session.cancel_typing(cell.place)
        elif event.key() == Qt.Key.Key_F2 or (event.key() == Qt.Key.Key_Space and not self._typed):
            self.open(index)
        elif event.text() and event.text().isprintable():
            self._typed, self._typed_at = self._typed + event.text().casefold(), time.monotonic()
            self._follow_typing(cell)
        else:
            return False
        return True

    def forget(self) -> None:
        self._typed = ""
        self.session.workbook.end_typing()

    def _follow_typing(self, cell: Traced[Any]) -> None:
        """Letters pick the first choice that begins with them, or has a word that does; else nothing."""
        assert cell.place
        options = [(label.casefold(), option) for label, option in options_for(self.session.book, cell)]
        matches = [option for label, option in options if label.startswith(self._typed)]
        if isinstance(cell.place.field, ChoicesField):
            if not matches:
                self._typed = self._typed[-1].strip(",; ")
            if (named := _named(options, self._typed)) and not _named(options, self._typed[:-1]):
                self._choose(cell, named)
            return
        matches += [option for label, option in options if f" {self._typed}" in label]
        if matches:
            self.session.set(cell.place, matches[0], typing=True)
        elif not self._typed.endswith(" "):
            typed = self._typed
            self.session.cancel_typing(cell.place)
            self._typed = typed
            self.session.reported.emit(f"No choice matches “{typed}”. Space opens the list.")

    def _choose(self, cell: Traced[Any], option: object) -> None:
        assert cell.place
        if isinstance(field := cell.place.field, ChoicesField):
            ticked = set(cell.value or ()) ^ {option}
            option = tuple(each for each in field.options if each in ticked) or None
        self.session.set(cell.place, option)
