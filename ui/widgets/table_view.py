"""A table that behaves as a spreadsheet does: keyboard entry, blocks, fill down, sort and multi-row delete.

One that is too wide can instead be a short list, in which rows are only chosen.
"""

import csv
import io
from collections.abc import Callable, Iterable

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QTableView,
    QWidget,
)

from core.errors import InputError
from core.importing.delimited import text_grid
from core.importing.grids import Grid
from core.importing.matching import match_grid
from core.layout.columns import shared_widths
from core.values.traced import PlaceKey
from ui.dialogs.deleting import delete_records
from ui.dialogs.messages import guarded
from ui.widgets.basics import take_height
from ui.widgets.controls import CONTROL, ends_entry, stamp_for
from ui.widgets.table_cells import CHEVRON, ICON, PADDING, WRAP, CellDelegate
from ui.widgets.table_choices import CellChoices
from ui.widgets.table_columns import LAPTOP_ROOM, in_grid, in_list, rating
from ui.widgets.table_lead import LeadColumns
from ui.widgets.table_model import MOST_ROWS_READ, Index, Look, Marks, TableModel

ROW_HEIGHT = 28
_MOST_ROWS_IN_VIEW = _ROWS_MEASURED = 24
_ROWS_WHEN_SCROLLING = 14
"""Few enough that its headings, its sideways scroll bar and its buttons fit on a laptop's screen together."""
_ROWS_IN_LIST = 8
"""Few enough that the start of the form is in view below them."""
_LEAST_COLUMN, _WIDE_COLUMN = 58, 78
_VISIBLE = QAbstractItemView.ScrollHint.EnsureVisible
_TRIGGER = QAbstractItemView.EditTrigger
_EDITS = _TRIGGER.DoubleClicked | _TRIGGER.SelectedClicked | _TRIGGER.EditKeyPressed | _TRIGGER.AnyKeyPressed


class TableView(QTableView):
    moved = Signal(object)
    filter_wanted = Signal()
    pasted_table = Signal(object)
    """A pasted Grid that has headings, and so is an import."""
    row_chosen = Signal()
    row_opened = Signal(object)
    """The user goes from the list into the row's form, with any key that is to be typed there."""

    def __init__(self, cells: TableModel) -> None:
        super().__init__()
        self.cells = cells
        self.is_list = False
        self._shows_marks = False
        self.choices = CellChoices(self)
        self._tabbed_from: int | None = None
        self._is_on_clicked_cell = False
        """A list shows no cell cursor, so only a click says which entry typing is meant for."""
        self.setModel(cells)
        self.setItemDelegate(CellDelegate(self))
        self.setAccessibleName(cells.table.name)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter | Qt.AlignmentFlag(WRAP.value))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        header.sectionPressed.disconnect()
        self.setEditTriggers(_EDITS)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._context_menu)
        cells.reshaped.connect(self.fit)
        cells.modelAboutToBeReset.connect(self._note_position)
        cells.modelReset.connect(self._restore_position)
        self._position: tuple[int, int, PlaceKey | None, object] = (-1, -1, None, None)
        self.lead = LeadColumns(self) if cells.table.wide else None

    @property
    def is_active(self) -> bool:
        return self.hasFocus() or self.choices.menu.isVisible()

    @property
    def shown(self) -> list[int]:
        return [across for across in range(self.cells.columnCount()) if not self.isColumnHidden(across)]

    @property
    def current_key(self) -> PlaceKey | None:
        return self._key_at(self.currentIndex())

    @property
    def is_too_wide(self) -> bool:
        """Whether all its columns would not fit on a laptop. No window's size counts, so resizing changes no view."""
        self.ensurePolished()
        bar = self._bar_width() * (len(self.cells.rows) > _MOST_ROWS_IN_VIEW)
        return sum(self._least_widths(range(self.cells.columnCount()))) > LAPTOP_ROOM - bar

    def look(self, down: int, across: int) -> Look:
        """A list has no menus. With no column for a row's status, it shows the worst mark on any of its entries."""
        look = self.cells.look(down, across)
        if not self.is_list:
            return look
        marked = self._shows_marks and across == 0 and not self.cells.is_new_row(down)
        icon = self.cells.worst_mark(down) if marked else None
        return look._replace(is_listed=False, is_input=True, icon=icon or look.icon)

    def show_as(self, is_list: bool, marks: Marks, keep: int = -1) -> None:
        """Be the list or the grid, with the columns that it now has. A grid keeps the cursor's column, and `keep`."""
        table, every, current = self.cells.table, range(self.cells.columnCount()), self.currentIndex()
        if is_list:
            shown = in_list(table, self._least_widths(every, rows=()), LAPTOP_ROOM - self._bar_width() - 3 * ICON)
            self._shows_marks = not rating(table)
            self.viewport().update()
        else:
            shown = sorted({*in_grid(table, marks), current.column(), keep} - {-1})
        if (is_list, shown) == (self.is_list, self.shown):
            return
        self.is_list = is_list
        for across in every:
            self.setColumnHidden(across, across not in shown)
        behavior = QAbstractItemView.SelectionBehavior
        self.setSelectionBehavior(behavior.SelectRows if is_list else behavior.SelectItems)
        self.setEditTriggers(_TRIGGER.NoEditTriggers if is_list else _EDITS)
        self.setTabKeyNavigation(not is_list)
        self.fit()
        if current.isValid():
            self.go_to(current)

    def _bar_width(self) -> int:
        return self.verticalScrollBar().sizeHint().width()

    def _least_widths(self, columns: Iterable[int], rows: Iterable[int] | None = None) -> list[int]:
        """Room for each word of a heading, and for the numbers in these rows, or else in the first and last."""
        cells, metrics, widths = self.cells, self.fontMetrics(), []
        every = range(len(cells.rows))
        measured = {*every[:_ROWS_MEASURED], *every[-_ROWS_MEASURED:]} if rows is None else set(rows)
        for across in columns:
            column = cells.table.columns[across]
            needs = [_LEAST_COLUMN, *(metrics.horizontalAdvance(word[:16]) + 16 for word in column.heading.split())]
            if column.numeric:
                longest = max((cells.look(down, across).text[:16] for down in measured), key=len, default="")
                needs.append(metrics.horizontalAdvance(longest) + 2 * PADDING + 4 + ICON * bool(column.advice))
            widths.append(max(*needs, round(column.width * _WIDE_COLUMN) * cells.table.wide))
        return widths

    def fit(self) -> None:
        """Share the width among the columns, and be tall enough for the rows, so that the page scrolls and not this."""
        cells, metrics, shown = self.cells, self.fontMetrics(), self.shown
        columns = [cells.table.columns[across] for across in shown]
        most, in_view = (_ROWS_IN_LIST, _ROWS_IN_LIST) if self.is_list else (_MOST_ROWS_IN_VIEW, _ROWS_WHEN_SCROLLING)
        scrolls = len(cells.rows) > most
        self.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAlwaysOn if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        room = self.width() - 2 * self.frameWidth() - scrolls * self._bar_width()
        least = self._least_widths(shown)
        least[0] += ICON * (self.is_list and self._shows_marks)
        widths = shared_widths(room, [each.width for each in columns], least)
        for across, width in zip(shown, widths, strict=True):
            self.setColumnWidth(across, width)

        def height(text: str, width: int) -> int:
            return metrics.boundingRect(QRect(0, 0, width - 2 * PADDING - 1, 0), WRAP, text[:600]).height() + 10

        heading = max(height(each.heading, width - 2) for each, width in zip(columns, widths, strict=True))
        self.horizontalHeader().setFixedHeight(heading)
        for down in range(len(cells.rows) if len(cells.rows) <= MOST_ROWS_READ else 0):
            looks = ((self.look(down, across), width) for across, width in zip(shown, widths, strict=True))
            tallest = max(
                (
                    height(look.text, width - CHEVRON * look.is_listed - ICON * bool(look.icon))
                    for look, width in looks
                    if " " in look.text
                ),
                default=0,
            )
            self.setRowHeight(down, max(ROW_HEIGHT, tallest))
        body = sum(map(self.rowHeight, range(in_view if scrolls else len(cells.rows))))
        bar = self.horizontalScrollBar().sizeHint().height() * (sum(widths) > room)
        take_height(self, heading + body + bar + 2 * self.frameWidth())
        if self.lead:
            self.lead.follow()

    def scrollTo(self, index: Index, hint: QAbstractItemView.ScrollHint = _VISIBLE) -> None:
        super().scrollTo(index, hint)
        if self.lead and index.isValid():
            self.lead.uncover(index.column())

    def go_to(self, index: QModelIndex) -> None:
        """Select only this cell, or in a list its row. Qt would add to the selection while Ctrl is still held."""
        flags = QItemSelectionModel.SelectionFlag
        only = flags.ClearAndSelect | flags.Rows if self.is_list else flags.ClearAndSelect
        self.selectionModel().setCurrentIndex(index.siblingAtColumn(0) if self.is_list else index, only)

    def begin_at(self, index: QModelIndex) -> None:
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self.setCurrentIndex(index)
        self._tabbed_from = None

    def step(self, rows: int, *, returning: bool = False) -> None:
        """As in a spreadsheet, Enter after a run of Tabs goes back to the column where the run began."""
        self.cells.session.end_typing()
        current = self.currentIndex()
        across = self._tabbed_from if returning and self._tabbed_from is not None else current.column()
        if (target := self.cells.index(current.row() + rows, across)).isValid():
            self.go_to(target)
        self._tabbed_from = None

    def copy(self) -> None:
        if selected := self.selectedIndexes():
            rows, columns = (
                sorted({part(index) for index in selected}) for part in (QModelIndex.row, QModelIndex.column)
            )
            text = io.StringIO()
            lines = (
                [self.cells.look(down, across).text for across in columns]
                for down in rows
                if not self.cells.is_new_row(down)
            )
            csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(lines)
            QGuiApplication.clipboard().setText(text.getvalue())

    def cut(self) -> None:
        self.copy()
        self.clear_cells()

    def paste(self) -> None:
        text, cells = QGuiApplication.clipboard().text(), self.cells
        grid, selected = text_grid(text, "the clipboard", "\t"), self.selectedIndexes()
        if not text.strip() or not selected:
            return
        if self._has_headings(grid):
            self.pasted_table.emit(grid)
            return
        if self.is_list:
            raise InputError("Choose “Show the full grid” to paste cells. A block with headings can be pasted here.")
        if [len(line) for line in grid.rows] == [1]:
            self._write("Paste", [(index.row(), index.column(), str(grid.rows[0][0])) for index in selected])
            return
        top, left = min(index.row() for index in selected), min(index.column() for index in selected)
        too_long = not cells.table.is_open and top + len(grid.rows) > cells.existing
        onward = [across for across in self.shown if across >= left]
        if too_long or max(map(len, grid.rows)) > len(onward):
            raise InputError("The pasted block runs past the edge of the table, so nothing was pasted.")
        block = (
            (top + down, onward[across], str(cell))
            for down, line in enumerate(grid.rows)
            for across, cell in enumerate(line)
        )
        self._write("Paste", block)

    def start_filter(self) -> None:
        self.filter_wanted.emit()

    def clear_cells(self) -> None:
        self._write("Clear cells", [(index.row(), index.column(), "") for index in self.selectedIndexes()])

    def fill_down(self) -> None:
        """From the top of the selection or, for one row, from the row above."""
        if not (selected := [index for index in self.selectedIndexes() if not self.cells.is_new_row(index.row())]):
            return
        rows = {index.row() for index in selected}
        source = max(0, min(rows) - (len(rows) == 1))
        texts = ((index, self.cells.data(index.siblingAtRow(source), Qt.ItemDataRole.EditRole)) for index in selected)
        self._write("Fill down", [(index.row(), index.column(), text) for index, text in texts])

    def delete_rows(self) -> None:
        session = self.cells.session
        if self.cells.table.is_open and (
            records := self.cells.records({index.row() for index in self.selectedIndexes()})
        ):
            delete_records(self, session, records)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.ShortcutFocusReason:
            self._tabbed_from = None
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            # A table with no input has no cell for Tab to find, and would hold the focus unseen.
            self.go_to(self.currentIndex() if self.currentIndex().isValid() else self.cells.index(0, 0))
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if ends_entry(event) and not self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.cells.session.end_typing()
        self.viewport().update()

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab goes from input to input, and out of the table after the last."""
        actions = QAbstractItemView.CursorAction
        if self.hasFocus():
            self.cells.session.end_typing()
        if action not in (actions.MoveNext, actions.MovePrevious):
            self._tabbed_from = None
            return super().moveCursor(action, modifiers)
        if self._tabbed_from is None and self.currentIndex().isValid():
            self._tabbed_from = self.currentIndex().column()
        width, current = self.cells.columnCount(), self.currentIndex()
        start = current.row() * width + current.column() if current.isValid() else -1
        onward = (
            range(start + 1, len(self.cells.rows) * width) if action == actions.MoveNext else range(start - 1, -1, -1)
        )
        in_view = (divmod(position, width) for position in onward if not self.isColumnHidden(position % width))
        inputs = (position for position in in_view if self.cells.look(*position).is_input)
        return next((self.cells.index(*position) for position in inputs), QModelIndex())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._tabbed_from = None
        index = self.indexAt(event.position().toPoint())
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if self.is_list:
            self._is_on_clicked_cell = plain_click and index == self.currentIndex()
            if plain_click and index.isValid() and self.cells.is_new_row(index.row()):
                self.row_opened.emit(None)
        elif plain_click and index.isValid() and index == self.currentIndex() and len(self.selectedIndexes()) == 1:
            self.choices.open(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        listed = index.isValid() and self.look(index.row(), index.column()).is_listed
        place = self.cells.place(index.row(), index.column()) if index.isValid() else None
        pressed = QKeySequence(event.keyCombination())
        command = next((command for _, keys, command in self._commands() if pressed in keys), None)
        if event.text() and not event.modifiers() & CONTROL:
            # A cell that has been scrolled out of sight is not to change unseen.
            self.scrollTo(index)
        if listed and self.choices.take(index, event):
            pass
        elif command:
            guarded(self, command)
        elif self.is_list and index.isValid() and self._opens_row(event):
            pass
        elif place and not self.is_list and stamp_for(event, place.field):
            self.edit(index)
            if editor := self.indexWidget(index):
                QApplication.sendEvent(editor, event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(1, returning=True)
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and event.modifiers() & CONTROL:
            QWidget.focusNextPrevChild(self, event.key() == Qt.Key.Key_Tab)
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab moves on without opening the next cell, and only once a row that was just begun has its successor."""
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint)
        self.cells.session.end_typing()
        if hint in (hints.EditNextItem, hints.EditPreviousItem):
            self.focusNextPrevChild(hint == hints.EditNextItem)

    def keyboardSearch(self, search: str) -> None:
        """Typing in a computed cell does not jump elsewhere."""

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._is_on_clicked_cell = False
        self.cells.cursor = (current.row(), current.column()) if current.isValid() else None
        if (key := self._key_at(previous)) and key == self.cells.session.entering:
            self.cells.session.end_typing()
        if self.is_list and current.row() != previous.row():
            self.row_chosen.emit()
        if self.hasFocus() and not QGuiApplication.mouseButtons():
            self.moved.emit(self)

    def _opens_row(self, event: QKeyEvent) -> bool:
        """Enter goes into a row's form. So does typing in the last row, which adds one, or on a cell just clicked."""
        is_text = event.text().strip() and event.text().isprintable() and not event.modifiers() & CONTROL
        typed = is_text and (self._is_on_clicked_cell or self.cells.is_new_row(self.currentIndex().row()))
        if opens := bool(typed) or event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self._is_on_clicked_cell = False
            self.row_opened.emit(event if typed else None)
        return opens

    def _write(self, description: str, texts: Iterable[tuple[int, int, str]]) -> None:
        if self.is_list:
            raise InputError("Choose “Show the full grid” to change several cells at once.")
        self.scrollTo(self.currentIndex())
        self.cells.write(description, texts)

    def _commands(self) -> list[tuple[str, list[QKeySequence], Callable[[], None]]]:
        standard = QKeySequence.StandardKey
        cut = ("Cut", QKeySequence.keyBindings(standard.Cut), self.cut)
        copy = ("Copy", QKeySequence.keyBindings(standard.Copy), self.copy)
        paste = ("Paste", QKeySequence.keyBindings(standard.Paste), self.paste)
        clear = ("Clear", [QKeySequence("Del"), QKeySequence("Backspace")], self.clear_cells)
        fill = ("Fill down", [QKeySequence("Ctrl+D")], self.fill_down)
        commands = [copy, paste] if self.is_list else [cut, copy, paste, clear, fill]
        return (
            [*commands, ("Delete rows", [QKeySequence("Ctrl+-")], self.delete_rows)]
            if self.cells.table.is_open
            else commands
        )

    def _context_menu(self, point: QPoint) -> None:
        menu = self.choices.menu
        menu.clear()
        for text, keys, command in self._commands():
            self.choices.add(f"{text}\t{keys[0].toString(QKeySequence.SequenceFormat.NativeText)}", command)
        menu.popup(self.viewport().mapToGlobal(point))

    def _has_headings(self, grid: Grid) -> bool:
        kind = self.cells.table.kind
        return kind is not None and len(grid.rows) > 1 and match_grid(self.cells.session.book, kind, grid).matched > 1

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        self.horizontalHeader().setSortIndicatorShown(column >= 0)
        self.cells.sort(column, order)
        self.scrollToTop()

    def _key_at(self, index: Index) -> PlaceKey | None:
        return self.cells.look(index.row(), index.column()).key if index.isValid() else None

    def _note_position(self) -> None:
        current = self.currentIndex()
        row = self.cells.identity(current.row()) if current.isValid() else None
        self._position = (current.row(), current.column(), self._key_at(current), row)

    def _restore_position(self) -> None:
        """The cursor follows its entry to wherever that now stands. If the entry is gone, the cursor stays put."""
        cells, (down, across, key, row) = self.cells, self._position
        if self.is_list and (found := cells.row_of(row)) is not None:
            down, across, key = found, 0, None
        in_place = cells.index(min(down, cells.rowCount() - 1), min(across, cells.columnCount() - 1))
        index = in_place if key in (None, self._key_at(in_place)) else (key and cells.position_of(key)) or in_place
        if index.isValid():
            self.go_to(index)
