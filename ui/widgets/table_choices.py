"""Answering a table's list cells, from a menu or by typing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent
from PySide6.QtWidgets import QMenu

from core.model.fields import ChoicesField, FilesField
from core.values.traced import Traced
from ui.dialogs import attaching
from ui.dialogs.messages import guarded
from ui.widgets.basics import literal
from ui.widgets.entries import options_for
from ui.widgets.typed_choices import TypedChoice

if TYPE_CHECKING:
    from ui.widgets.table_view import TableView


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


class CellChoices:
    def __init__(self, view: TableView) -> None:
        self.view, self.session, self.menu = view, view.cells.session, _Menu(view)
        self._single = QActionGroup(self.menu)
        self._typed = TypedChoice(self.session)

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
                self.add(literal(f"View {each.label}"), partial(attaching.view, self.view, self.session, place, each))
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
        if self.session.editable and not isinstance(cell.place.field, FilesField) and self._typed.take(cell, event):
            return True
        if opens := event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Space):
            self.open(index)
        return opens

    def _choose(self, cell: Traced[Any], option: object) -> None:
        assert cell.place
        if isinstance(field := cell.place.field, ChoicesField):
            ticked = set(cell.value or ()) ^ {option}
            option = tuple(each for each in field.options if each in ticked) or None
        self.session.set(cell.place, option)
        self.session.end_typing()
