"""The commands of a passage's editor, as a toolbar, as shortcuts and as its context menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextCursor
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton, QWidget

from core.model.passages import ParagraphStyle
from core.model.writing import live_text, live_values
from ui.dialogs.messages import guarded
from ui.widgets.basics import literal
from ui.writing import commands
from ui.writing.formats import Shape, is_bold

if TYPE_CHECKING:
    from ui.writing.editor import PassageEditor

_STYLES: dict[ParagraphStyle, tuple[str, str]] = {
    "subheading": ("Subheading", "Ctrl+Shift+H"),
    "bullet": ("Bullets", "Ctrl+Shift+L"),
    "numbered": ("Numbers", "Ctrl+Shift+K"),
}
_TABLE_COMMANDS: dict[str, Callable[[QTextCursor], None]] = {
    "Add a row above": partial(commands.add_row, after=False),
    "Add a row below": partial(commands.add_row, after=True),
    "Add a column to the left": partial(commands.add_column, after=False),
    "Add a column to the right": partial(commands.add_column, after=True),
    "Delete this row": commands.remove_row,
    "Delete this column": commands.remove_column,
    "Delete the table": commands.remove_table,
}


class Toolbar(QToolBar):
    def __init__(self, editor: PassageEditor) -> None:
        super().__init__()
        self._editor, self._box = editor, editor.box
        self._bold = self._toggle("Bold", commands.toggle_bold, "Ctrl+B", "B")
        self._italic = self._toggle("Italic", commands.toggle_italic, "Ctrl+I", "I")
        self._styles = {
            style: self._toggle(name, partial(commands.toggle_style, style=style), keys)
            for style, (name, keys) in _STYLES.items()
        }
        self._nesting = {
            by: self._add(self, name, partial(self._box.change, partial(commands.nest, by=by)), keys, sign)
            for by, name, keys, sign in ((-1, "Nest less", "Ctrl+Shift+M", "←"), (1, "Nest more", "Ctrl+M", "→"))
        }
        self.addSeparator()
        fillers = {"Table": self._table_menu, "Insert figure": self._figure_menu, "Insert": self._insert_menu}
        self.menus = {title: self._menu(title, fill) for title, fill in fillers.items()}
        self.next_gap = self._add(self, "Next gap", editor.go_to_next_gap, "Ctrl+G")
        self._plain = self._add(self._box, "Paste as plain text", editor.paste_plain, "Ctrl+Shift+V")
        self._box.cursorPositionChanged.connect(self._show_state)
        self._box.currentCharFormatChanged.connect(self._show_state)
        self._box.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._box.customContextMenuRequested.connect(self._pop_up)
        self._show_state()

    def _add(self, to: QWidget, name: str, run: Callable[[], object], keys: str = "", sign: str = "") -> QAction:
        action = QAction(literal(name), to)
        action.triggered.connect(lambda: self._run(run))
        to.addAction(action)
        if keys:
            action.setShortcut(QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.setIconText(sign or name)
            action.setToolTip(f"{name} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
            self._box.addAction(action)
        if to is self:
            self._button(action).setAccessibleName(name)
        return action

    def _button(self, action: QAction) -> QToolButton:
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def _toggle(self, name: str, command: Callable[[QTextCursor], None], keys: str, sign: str = "") -> QAction:
        action = self._add(self, name, partial(self._box.change, command), keys, sign)
        action.setCheckable(True)
        self._button(action).setObjectName(name.lower())
        return action

    def _menu(self, title: str, fill: Callable[[QMenu], None]) -> QMenu:
        def refill() -> None:
            for submenu in menu.findChildren(QMenu):
                submenu.deleteLater()
            menu.clear()
            fill(menu)

        menu = QMenu(title, self)
        menu.aboutToShow.connect(refill)
        self.addAction(menu.menuAction())
        self._button(menu.menuAction()).setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return menu

    def _run(self, run: Callable[[], object]) -> None:
        self._box.setFocus()
        guarded(self.window(), run)
        self._show_state()

    def _show_state(self) -> None:
        marks, shape = self._box.currentCharFormat(), Shape.of(self._box.textCursor().block())
        self._bold.setChecked(is_bold(marks))
        self._italic.setChecked(marks.fontItalic())
        for style, action in self._styles.items():
            action.setChecked(shape.style == style)
        for by, action in self._nesting.items():
            action.setEnabled(commands.can_nest(shape, by))

    def _table_menu(self, menu: QMenu) -> None:
        in_table = bool(self._box.textCursor().currentTable())
        self._add(menu, "Insert a table", partial(self._box.change, commands.add_table)).setEnabled(not in_table)
        menu.addSeparator()
        for name, command in _TABLE_COMMANDS.items():
            self._add(menu, name, partial(self._box.change, command)).setEnabled(in_table)

    def _figure_menu(self, menu: QMenu) -> None:
        """Figures with labels such as “Summer mix: C:N” are gathered under what they are about."""
        groups = {"": menu}
        for each in live_values(self._editor.session.book).values():
            about, _, name = each.label.rpartition(": ")
            if about not in groups:
                groups[about] = menu.addMenu(literal(about))
            value = menu.fontMetrics().elidedText(live_text(each.value()), Qt.TextElideMode.ElideRight, 260)
            words = f"{name[:1].upper()}{name[1:]}\t{value or 'not known yet'}"
            self._add(groups[about], words, partial(self._editor.insert_figure, each))
        if menu.isEmpty():
            menu.addAction("This workbook has no figures to insert").setEnabled(False)

    def _insert_menu(self, menu: QMenu) -> None:
        editor = self._editor
        self._add(menu, "Picture…", editor.insert_picture)
        at_picture = commands.picture_at(self._box.textCursor()) is not None
        self._add(menu, "Picture's caption…", editor.change_caption).setEnabled(at_picture)
        menu.addSeparator()
        self._add(menu, "Starter text", editor.insert_starter).setEnabled(editor.starter() is not None)
        self._add(menu, "Kept passage…", editor.insert_kept)
        menu.addSeparator()
        what = "the selection" if self._box.textCursor().hasSelection() else "this passage"
        self._add(menu, f"Keep {what} for other clients…", editor.keep).setEnabled(editor.value.value is not None)

    def _pop_up(self, point: QPoint) -> None:
        menu, box = QMenu(self._box), self._box
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editable, selected = not box.isReadOnly(), box.textCursor().hasSelection()
        self._add(menu, "Cut", box.cut).setEnabled(selected and editable)
        self._add(menu, "Copy", box.copy).setEnabled(selected)
        if editable:
            self._add(menu, "Paste", box.paste)
            menu.addAction(self._plain)
            menu.addSeparator()
            for each in self.menus.values():
                menu.addMenu(each)
        menu.popup(box.viewport().mapToGlobal(point))
