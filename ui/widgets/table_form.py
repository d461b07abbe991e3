"""The form for the row that is chosen in a table's short list."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from core.layout.blocks import Block, Prose
from core.values.traced import PlaceKey, Traced
from ui.widgets.basics import label, row, stack
from ui.widgets.table_columns import is_wanted, labelled
from ui.widgets.table_model import Marks
from ui.widgets.table_view import TableView

if TYPE_CHECKING:
    from ui.widgets.blocks import BlockStack


class RowForm(QFrame):
    def __init__(self, view: TableView, body: BlockStack, *actions: QWidget) -> None:
        super().__init__()
        self.view, self.body, self.title = view, body, label(role="heading")
        self._row: object = None
        """The identity of the row that is shown."""
        self._kept: set[PlaceKey] = set()
        """Entries that were gone to. They stay until another row is chosen, whether or not they apply."""
        self.setLayout(stack(self.title, body, row(*actions, None), margins=(0, 6)))
        self.hide()

    @property
    def has_focus(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def show_row(self, marks: Marks, keep: PlaceKey | None = None) -> bool:
        """Show the list's current row, or nothing if it has none. Returns whether any widget came, went or moved."""
        cells, down = self.view.cells, self.view.currentIndex().row()
        chosen = cells.identity(down) if self.view.is_list and down >= 0 and not cells.is_footer(down) else None
        if chosen != self._row:
            self._row, self._kept = chosen, set()
            if self.has_focus:
                # Its row is gone, and the next key is not to land in another's.
                self.view.setFocus()
        focused = self.body.place_in_focus()
        self._kept.update(filter(None, (keep, focused)))
        rearranged = self.body.show_blocks([] if chosen is None else list(self._lines(down, marks)), marks)
        if chosen is not None:
            names = (cells.look(down, across).text for across in range(cells.table.lead))
            self.title.setText("New row" if cells.is_new_row(down) else " · ".join(filter(None, names)))
        self.setVisible(chosen is not None)
        return rearranged

    def delete_rows(self) -> None:
        self.view.delete_rows()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.view.setFocus(Qt.FocusReason.ShortcutFocusReason)
        else:
            super().keyPressEvent(event)

    def _lines(self, down: int, marks: Marks) -> Iterator[Block]:
        cells = self.view.cells
        for across, column in enumerate(cells.table.columns):
            cell = cells.cell(down, across)
            if isinstance(cell, Traced) and cell.place:
                if cell.place.key in self._kept or is_wanted(column, [cells.rows[down]], marks):
                    yield labelled(column, cell)
            elif self.view.isColumnHidden(across) and not cells.is_new_row(down):
                if isinstance(cell, Traced):
                    yield labelled(column, cell)
                elif cell:
                    yield Prose(f"{column.heading}: {cell}")
