"""The box in which a passage is typed: its keys, its clicks and its clipboard."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QToolTip, QWidget

from core.errors import InputError
from core.files.attachments import FileReader
from core.model.excerpts import Excerpt
from core.model.passages import Passage
from ui.widgets.basics import tip
from ui.widgets.controls import CONTROL, ends_entry, is_character, leaves_undo_to_the_workbook
from ui.writing import clipboard, commands, conversion
from ui.writing.formats import (
    LIST_STYLES,
    LIVE_OBJECT,
    PICTURE_OBJECT,
    Shape,
    blocks_of,
    figure_in,
    gaps_in,
    ordinary,
)
from ui.writing.view import PassageView

_Keys, _Move = QKeySequence.StandardKey, QTextCursor.MoveOperation
_DELETIONS = {
    _Keys.DeleteStartOfWord: _Move.PreviousWord,
    _Keys.DeleteEndOfWord: _Move.NextWord,
    _Keys.DeleteEndOfLine: _Move.EndOfBlock,
}


class PassageBox(PassageView):
    edited = Signal()
    """The user has done something that may have changed the text."""
    step_ended = Signal()
    """What follows is another step of Undo."""
    left = Signal()
    pasted = Signal(QMimeData)
    picture_opened = Signal()

    def __init__(self, read_file: FileReader) -> None:
        super().__init__(read_file)
        self.starter = False
        """Whether the text is yet to be accepted."""
        self._depth = 0
        self._lists: object = None
        self.textChanged.connect(self._announce)

    def passage(self) -> Passage:
        return conversion.read(self.document(), starter=self.starter)

    def selection(self) -> Passage:
        return conversion.read_selection(commands.with_whole_gaps(self.textCursor()), starter=self.starter)

    def show_passage(self, passage: Passage) -> None:
        self.starter = passage.starter
        with self._quietly():
            super().show_passage(passage)

    def change(self, command: Callable[[QTextCursor], object]) -> None:
        """Run a command at the cursor, as one step of Undo."""
        if self.isReadOnly():
            return
        self.step_ended.emit()
        with self._quietly():
            command(cursor := self.textCursor())
            self.setTextCursor(cursor)
        self._announce()
        self.step_ended.emit()

    def select_next_gap(self, after: int | None = None) -> None:
        after = self.textCursor().selectionEnd() if after is None else after
        if gaps := [gap for block in blocks_of(self.document()) for gap in gaps_in(block)]:
            self.select(*next((gap for gap in gaps if gap[0] >= after), gaps[0]))

    def cut(self) -> None:
        self.copy()
        self.change(commands.remove_selection)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Other programs get the text, with each live figure's present value."""
        # One that Python made would crash the program at its exit, if it were still on the clipboard. Qt's own fills
        # itself in when it is first read, and can be emptied only after that.
        data, passage = super().createMimeDataFromSelection(), self.selection()
        data.text()
        data.clear()
        data.setText(passage.plain(self.words))
        with suppress(InputError):
            clipboard.add_excerpt(data, Excerpt.of(passage, self.read_file))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return clipboard.can_paste(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if not self.isReadOnly():
            self.pasted.emit(source)

    def event(self, event: QEvent) -> bool:
        if leaves_undo_to_the_workbook(event):
            return False
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._takes_tab(event):
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (marks := self._format_at(event.pos())).objectType() == LIVE_OBJECT:
            span = figure_in(marks)
            QToolTip.showText(event.globalPos(), tip(f"{span.text}: {self.figures.get(span.live) or 'not known'}"))
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.textCursor()
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif event.matches(_Keys.Cut):
            self.cut()
        elif event.matches(_Keys.InsertParagraphSeparator):
            self.change(commands.end_paragraph)
        elif key == Qt.Key.Key_Backspace and commands.is_at_marker(cursor):
            self.change(commands.remove_marker)
        elif reach := _reach(event):
            self._delete(cursor, reach)
        elif is_character(event) or key == Qt.Key.Key_Tab or event.matches(_Keys.InsertLineSeparator):
            with self._typing():
                super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self.isReadOnly() or not (event.commitString() or event.preeditString()):
            super().inputMethodEvent(event)
        else:
            with self._typing():
                super().inputMethodEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setTextCursor(commands.with_whole_gaps(self.textCursor()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._format_at(point := event.position().toPoint()).objectType() == PICTURE_OBJECT:
            self.setTextCursor(self.cursorForPosition(point))
            self.picture_opened.emit()
        else:
            super().mouseDoubleClickEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if ends_entry(event):
            self.left.emit()

    def _format_at(self, point: QPoint) -> QTextFormat:
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return self.document().documentLayout().formatAt(point + scrolled)

    def _takes_tab(self, event: QKeyEvent) -> bool:
        """Tab goes from cell to cell, and nests a list item from its start. Elsewhere, or with Ctrl, it leaves."""
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) or self.isReadOnly():
            return False
        back = event.key() == Qt.Key.Key_Backtab or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        cursor, by = self.textCursor(), -1 if back else 1
        if event.modifiers() & CONTROL:
            QWidget.focusNextPrevChild(self, not back)
        elif cursor.currentTable() and commands.is_at_end_of_tabs(cursor, by):
            if not back:
                self.change(commands.remove_spare_row)
            return False
        elif cursor.currentTable():
            self.change(lambda at: commands.step_cell(at, by))
        elif cursor.atBlockStart() and commands.can_nest(Shape.of(cursor.block()), by):
            self.change(lambda at: commands.nest(at, by))
        else:
            return False
        return True

    def _delete(self, cursor: QTextCursor, reach: QTextCursor.MoveOperation) -> None:
        """A key never takes part of a gap, nor a whole table that the cursor is only beside."""
        if not cursor.hasSelection():
            cell = commands.cell_of(cursor)
            cursor.movePosition(reach, QTextCursor.MoveMode.KeepAnchor)
            if commands.cell_of(cursor) != cell or "\ufdd0" in cursor.selectedText():
                return
        with self._quietly():
            commands.remove_selection(cursor)
            self.setTextCursor(cursor)
        self._announce()

    @contextmanager
    def _typing(self) -> Iterator[None]:
        """What is typed replaces any gap that it touches, and is ordinary text."""
        with self._quietly():
            cursor, marks = self.textCursor(), ordinary(self.currentCharFormat())
            commands.remove_selection(cursor)
            cursor.setCharFormat(marks)
            self.setTextCursor(cursor)
            yield
        self._announce()

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _announce(self) -> None:
        if self._depth:
            return
        document = self.document()
        layout = conversion.list_layout(document)
        if layout != self._lists and any(shape.style in LIST_STYLES for shape, _ in layout):
            with self._quietly():
                (cursor := QTextCursor(document)).beginEditBlock()
                conversion.number_lists(document)
                cursor.endEditBlock()
            self._lists = conversion.list_layout(document)
        self.edited.emit()


def _reach(event: QKeyEvent) -> QTextCursor.MoveOperation | None:
    """How far this key deletes, if it does."""
    single = {Qt.Key.Key_Backspace.value: _Move.PreviousCharacter, Qt.Key.Key_Delete.value: _Move.NextCharacter}
    return next((move for keys, move in _DELETIONS.items() if event.matches(keys)), single.get(event.key()))
