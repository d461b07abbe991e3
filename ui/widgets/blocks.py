"""A layout's blocks as widgets. Each edit composes the layout again; the widgets that it still has stay."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QLineEdit, QSizePolicy, QWidget

from core.files.disk import write_file
from core.layout.blocks import Action, Block, Boxes, Command, Daily, Hint, Note, Prose, Section, Table, offers
from core.layout.charts import Chart
from core.model.edits import why_unreadable
from core.model.writing import Written
from core.rules.verdicts import Status
from core.values.quantities import Quantity
from core.values.spellings import normalize_name
from core.values.traced import PlaceKey, Traced
from ui import preferences
from ui.dialogs import importing
from ui.dialogs.messages import choose_target, guarded
from ui.session import Session
from ui.widgets.basics import button, label, literal, row, set_mark, show_text, stack, tip
from ui.widgets.block_view import BlockView, captioned
from ui.widgets.commands import CommandView
from ui.widgets.day_picker import DayPicker
from ui.widgets.editors import ChoiceEditor, LineEditor, ParagraphEditor, TicksEditor, YesNoEditor, editor_for
from ui.widgets.entries import stand_in_note
from ui.widgets.figures import BoxesView, ChartView, FigureLine
from ui.widgets.practice import PersonPicker, names_a_person, offers_under
from ui.widgets.table_form import RowForm
from ui.widgets.table_model import Marks, TableModel
from ui.widgets.table_view import TableView

if TYPE_CHECKING:
    from ui.writing.editor import PassageEditor

_PATIENCE_MS = 900
_FILTER_FROM = 10
_SWITCH_KEY = "Ctrl+G"


def _prose_editor(session: Session, entry: Written) -> PassageEditor:
    from ui.writing.editor import PassageEditor

    return PassageEditor(session, entry)


class InputLine(BlockView):
    def __init__(self, session: Session, block: Traced[Any]) -> None:
        super().__init__(session, block)
        self.editor = editor = (
            _prose_editor(session, block) if isinstance(block, Written) else editor_for(session, block)
        )
        self.caption, self.unit, self.problem = label(), label(role="muted", wrap=False), label(role="error")
        self.source = label(role="muted")
        self.problem.hide()
        self.source.hide()
        if isinstance(editor, YesNoEditor | ChoiceEditor | TicksEditor):
            editor.widget.setEnabled(session.editable)
        field = editor.place.field
        helped = (
            [label(field.help, "muted")] if field and field.help and not isinstance(editor, ParagraphEditor) else []
        )
        self.pickers: list[PersonPicker] = []
        if isinstance(editor, LineEditor) and names_a_person(session.book, editor.place):
            self.pickers.append(PersonPicker(session, editor.place, editor.line))
        if editor.full_width:
            self.setLayout(stack(self.caption, editor.widget, self.source, self.problem, spacing=4))
        else:
            stretches = (
                editor.widget.sizePolicy().horizontalPolicy() != QSizePolicy.Policy.Fixed
                and editor.widget.maximumWidth() > 1000
            )
            entry = row(editor.widget) if stretches else row(editor.widget, self.unit, None)
            words = QWidget()
            words.setLayout(stack(self.caption, *helped, spacing=0))
            self.setLayout(captioned(words, entry, self.source, *self.pickers, self.problem))
        # Half of a date is not yet a mistake, so the reason waits for a pause.
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_problem)

    def show_block(self, block: Traced[Any], marks: Marks) -> None:
        editor = self.editor
        editor.show(block)
        show_text(self.source, stand_in_note(self.session.book, block))
        for picker in self.pickers:
            picker.refresh()
        if self.caption.text() != block.label:
            self.caption.setText(block.label)
            (editor.widget.focusProxy() or editor.widget).setAccessibleName(block.label)
        self.unit.setText(block.unit if isinstance(block, Quantity) else "")
        finding = marks.get(editor.place.key)
        self._mark = finding.status if finding else None
        self.setToolTip(tip(finding.headline if finding else ""))
        if editor.widget.hasFocus() and self.problem.isHidden() and why_unreadable(self.session.book, editor.place):
            self._patience.start()
        else:
            self._show_problem()

    def focus_on(self, key: PlaceKey) -> QWidget | None:
        if key != self.editor.place.key:
            return None
        self.editor.focus()
        return self

    def _show_problem(self) -> None:
        editor = self.editor
        show_text(self.problem, problem := why_unreadable(self.session.book, editor.place))
        set_mark(editor.marked, str(Status.NOT_MET if problem else self._mark or ""))


class Words(BlockView):
    def __init__(self, session: Session, block: Note | Hint | Prose) -> None:
        super().__init__(session, block)
        self.words = label(role="" if isinstance(block, Prose) else "muted")
        self.setLayout(stack(self.words))

    def show_block(self, block: Note | Hint | Prose, marks: Marks) -> None:
        self.words.setText(block.text)


class ActionView(BlockView):
    def __init__(self, session: Session, block: Action) -> None:
        super().__init__(session, block)
        self.remedy, self.button = block.remedy, button("", self._act)
        self.button.setEnabled(session.editable)
        self.setLayout(row(self.button, None))

    def _act(self) -> None:
        keys = [place.key for place in self.remedy.places]
        self.session.remedy(self.remedy)
        self.session.led_to.emit(keys)

    def show_block(self, block: Action, marks: Marks) -> None:
        self.remedy = block.remedy
        self.button.setText(literal(block.remedy.description))


class TableBlock(BlockView):
    """A table that is too wide is a short list with a form for the chosen row, unless the user prefers its grid."""

    def __init__(self, session: Session, block: Table[Any]) -> None:
        super().__init__(session, block)
        self.model, self._row_count = TableModel(session, block, self), 0
        self.view, self.empty, self.problem = TableView(self.model), label(role="muted"), label(role="error")
        self.advice, self.guide = label(), label("Choose a row to see all its entries.", "muted")
        self._marks: Marks = {}
        self._is_too_wide = self._as_list = self._showing = False
        self._preference = f"table-{normalize_name(block.name)}"
        self.switch = button("", self.switch_view, "link")
        self.switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.switch.setToolTip(tip(QKeySequence(_SWITCH_KEY).toString(QKeySequence.SequenceFormat.NativeText)))
        shortcut = QShortcut(QKeySequence(_SWITCH_KEY), self, self.switch_view)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.search = QLineEdit(placeholderText="Filter rows")
        # The icon of the first such button loads every image format that Qt has, which would hold up the start.
        self.search.textEdited.connect(lambda: self.search.setClearButtonEnabled(True))
        self.search.setAccessibleName(f"Filter {block.name}")
        self.search.setFixedWidth(130)
        self.search.textChanged.connect(self.model.filter)
        self.view.filter_wanted.connect(self.search.show)
        self.view.filter_wanted.connect(self.search.setFocus)
        actions, under_form = [], []
        if block.kind and block.is_open:
            under_form = [button("Add another row", self._add_row, "link")]
            under_form[0].setEnabled(session.editable)
            actions = [
                button("Add a row", self._add_row, "link"),
                button("Delete selected rows", self.view.delete_rows, "link"),
            ]
        if kind := block.kind:
            actions += [
                button("Import…", lambda: importing.import_table(self, session, kind), "link"),
                button("Save a template…", lambda: importing.save_table_template(self, kind), "link"),
            ]
            self.view.pasted_table.connect(
                lambda grid: guarded(self, lambda: importing.import_table(self, session, kind, grid))
            )
        for action in actions:
            # The table's keys and the File menu do the same, so these are no stops between one input and the next.
            action.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            action.setEnabled(session.editable)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.form = RowForm(self.view, BlockStack(session, spacing=6), *under_form)
        self.view.row_chosen.connect(self._show_form)
        self.view.row_opened.connect(self._open_row)
        self.view.verticalScrollBar().rangeChanged.connect(self._keep_row_in_view)
        tools = row(*actions, self.switch, None, self.search, spacing=4)
        self.caption = label(role="caption")
        self.caption.hide()
        lines = (self.caption, self.view, self.empty, self.problem, self.advice, self.guide, tools, self.form)
        self.offers = offers_under(session, block.kind)
        self.setLayout(stack(*lines, *self.offers, spacing=3))

    def stand_under(self, heading: str) -> None:
        """Messages call a table by its title, so that is shown where the heading does not give it."""
        table = self.model.table
        title = table.kind.title if table.kind and table.is_open else ""
        show_text(self.caption, "" if title.casefold() in heading.casefold() else title)

    def show_block(self, block: Table[Any], marks: Marks) -> None:
        self._marks, self._showing = marks, True
        try:
            self.model.show(block, marks)
            self._choose_view()
            self.view.show_as(self._as_list, marks)
        finally:
            self._showing = False
        opens_at_top = self._row_count == 0 and block.kind is not None and bool(block.kind.key)
        if block.is_open and len(block.rows) > self._row_count + 1 and not opens_at_top:
            QTimer.singleShot(0, self, self._show_newest)
        self._row_count = len(block.rows)
        self.view.setVisible(bool(self.model.rows) or bool(block.rows))
        show_text(self.empty, "" if self.model.rows or block.rows else block.empty)
        show_text(self.problem, "\n".join(self.model.problems()))
        show_text(self.advice, "\n".join(self.model.advice()))
        self.search.setVisible(len(block.rows) >= _FILTER_FROM or bool(self.search.text()) or self.search.hasFocus())
        self.switch.setText("Show the full grid" if self._as_list else "Show as a list")
        self.switch.setVisible(self._is_too_wide and bool(self.model.rows))
        for offer in self.offers:
            offer.refresh()
        self._show_form()

    def linger(self, marks: Marks) -> None:
        self.model.hold_still()

    def switch_view(self) -> None:
        """Go from the list to the grid or back, at the same entry, and remember the choice."""
        if not self._is_too_wide:
            return
        had_focus, key = self._has_focus, self.form.body.place_in_focus()
        if had_focus:
            self.view.setFocus()
            key = key or (None if self._as_list else self.view.current_key)
        self.session.end_typing()
        self._as_list = not self._as_list
        preferences.keep(self._preference, "list" if self._as_list else "grid")
        self.show_block(self.model.table, self._marks)
        if key and (target := self.focus_on(key)):
            self.view.moved.emit(target)

    def focus_on(self, key: PlaceKey) -> QWidget | None:
        if self.model.table.find(key) is None:
            return None
        self.search.clear()
        if self._has_focus and self._as_list:
            self.view.setFocus()
        index = self.model.position_of(key)
        if index and self._as_list:
            entry = self.model.look(index.row(), index.column()).key
            self.view.go_to(index)
            self._show_form(entry)
            if entry and (line := self.form.body.focus_on(entry)):
                return line
        elif index:
            self.view.show_as(False, self._marks, keep=index.column())
            self.view.go_to(index)
        self.view.setFocus(Qt.FocusReason.ShortcutFocusReason)
        return self.view

    @property
    def _has_focus(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def _choose_view(self) -> None:
        """A table that grows too wide becomes a list, but never under the user's hands."""
        if not (self._is_too_wide or self.model.table.grid or self._has_focus) and self.view.is_too_wide:
            self._is_too_wide, self._as_list = True, preferences.recall(self._preference) != "grid"

    def _show_form(self, keep: PlaceKey | None = None) -> None:
        if self._showing:
            return
        if self.form.show_row(self._marks, keep):
            for first, second in pairwise([self.view, *tab_stops(self.form)]):
                QWidget.setTabOrder(first, second)
        self.guide.setVisible(self._as_list and self._row_count > 0 and self.form.isHidden())

    def _add_row(self) -> None:
        assert self.model.table.kind
        self.session.end_typing()
        if target := self.focus_on((self.model.table.kind.table, "", "")):
            self.view.moved.emit(target)

    def _open_row(self, typed: QKeyEvent | None) -> None:
        """What is typed on a row goes to the entry of the cell that was clicked, as it would in the grid."""
        within: QWidget | None = self.form.body
        if typed and not self.model.is_new_row(self.view.currentIndex().row()):
            self._show_form(key := self.view.current_key)
            within = self.form.body.focus_on(key) if key else None
        if within and (first := next((each for each in tab_stops(within) if each.isEnabled()), None)):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            if typed:
                QApplication.sendEvent(first, typed)
            self.view.moved.emit(first)

    def _keep_row_in_view(self) -> None:
        if self.form.has_focus:
            self.view.scrollTo(self.view.currentIndex())

    def _show_newest(self) -> None:
        """A log opens at its newest rows, and shows those just imported, unless the cursor was sent to a row."""
        if not self._has_focus:
            self.view.scrollToBottom()


class DailyView(BlockView):
    def __init__(self, session: Session, block: Daily) -> None:
        super().__init__(session, block)
        self.block = block
        self.marks: Marks = {}
        self.picker = DayPicker(session.book.as_of.or_latest)
        self.picker.take_keys(self)
        self.table = TableBlock(session, self._grid)
        self.picker.changed.connect(self._turn_the_page)
        self.setLayout(
            stack(self.picker, self.table, row(button("Save a blank sheet…", self._save_sheet, "link"), None))
        )

    def show_block(self, block: Daily, marks: Marks) -> None:
        self.block, self.marks = block, marks
        self.table.show_block(self._grid, marks)

    @property
    def _grid(self) -> Table[Any]:
        return replace(self.block.table_on(self.picker.day), grid=True)

    def focus_on(self, key: PlaceKey) -> QWidget | None:
        """Turn to the day of an entry that has a cell here. A record that is wanted starts at the first cell."""
        table, id, name = key
        if table != self.block.kind.table:
            return None
        if not name and self.table.model.table.rows:
            view = self.table.view
            view.go_to(view.cells.index(0, 1))
            view.setFocus(Qt.FocusReason.ShortcutFocusReason)
            return view
        if not (name and (day := self.block.day_of(id)) and self.block.table_on(day).find(key)):
            return None
        self.picker.choose(day)
        return self.table.focus_on(key)

    def _turn_the_page(self) -> None:
        view = self.table.view
        if editor := view.indexWidget(view.currentIndex()):
            view.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        self.session.end_typing()
        self.show_block(self.block, self.marks)
        view.go_to(view.cells.index(0, 1))

    def _save_sheet(self) -> None:
        from reports.spreadsheet.day_sheet import day_sheet

        path = choose_target(self, "Save a blank sheet", f"{self.block.title}.xlsx", "Excel (*.xlsx)")
        write_file(path, day_sheet(self.block, self.picker.day))


class SectionView(BlockView):
    def __init__(self, session: Session, block: Section) -> None:
        super().__init__(session, block)
        self.setProperty("role", "card")
        self.title, self.citation = label(role="heading"), label(role="muted", wrap=False)
        self.body = BlockStack(session, spacing=8)
        heading = row(self.title, self.citation)
        heading.setStretch(0, 1)
        self.setLayout(stack(heading, self.body, margins=(16, 12)))

    def show_block(self, block: Section, marks: Marks) -> None:
        self.title.setText(block.title)
        self.citation.setText(block.citation)
        blocks = [Note(f"Does not apply. {block.folded}")] if block.folded else block.blocks
        self.rearranged = self.body.show_blocks(blocks, marks)
        for view in self.body.views.values():
            if isinstance(view, TableBlock):
                view.stand_under(block.title)

    def linger(self, marks: Marks) -> None:
        self.rearranged = self.body.show_blocks([], marks)

    def focus_on(self, key: PlaceKey) -> QWidget | None:
        return self.body.focus_on(key)


def _kind(block: Block) -> tuple[type[BlockView], object]:
    """The view for a block, and what makes it the same block as before."""
    match block:
        case Traced():
            return (InputLine, block.place.key) if block.place else (FigureLine, "")
        case Section():
            return SectionView, block.key or block.title
        case Table():
            return TableBlock, block.name
        case Daily():
            return DailyView, block.title
        case Boxes():
            return BoxesView, len(block.items)
        case Chart():
            return ChartView, block.name
        case Action():
            return ActionView, ""
        case Command():
            return CommandView, block.label
        case Prose():
            return Words, "prose"
    return Words, ""


def _identified(blocks: Sequence[Block]) -> dict[object, Block]:
    """The blocks, each under a key that it will have again when the layout is next composed."""
    seen: Counter[object] = Counter()
    identified: dict[object, Block] = {}
    for block in blocks:
        seen[kind := _kind(block)] += 1
        identified[kind, seen[kind]] = block
    return identified


def _discard(views: Iterable[BlockView]) -> None:
    for view in views:
        view.hide()
        view.deleteLater()


class BlockStack(QWidget):
    def __init__(self, session: Session, spacing: int = 12) -> None:
        super().__init__()
        self.session = session
        self.views: dict[object, BlockView] = {}
        self._layout = stack(spacing=spacing)
        self.setLayout(self._layout)

    def show_blocks(self, blocks: Sequence[Block], marks: Marks) -> bool:
        """Returns whether any widget came, went or moved. The view in which an entry is being made never goes."""
        wanted = _identified(blocks)
        lingering = self._keep_entry(wanted)
        views: dict[object, BlockView] = {}
        for key, block in wanted.items():
            views[key] = view = self.views.get(key) or _kind(block)[0](self.session, block)
            if view.parent() is None:
                view.setParent(self)
            try:
                view.show_block(block, marks)
            except BaseException:
                # A long check may break off here. A view that is in no layout yet would lie over the page for good.
                _discard(each for name, each in views.items() if name not in self.views)
                raise
        if lingering:
            self.session.postpone_layout()
            self.views[lingering].linger(marks)
            old, order = list(self.views), list(views)
            above = next((key for key in reversed(old[: old.index(lingering)]) if key in views), None)
            order.insert(order.index(above) + 1 if above else 0, lingering)
            views = {key: views.get(key) or self.views[key] for key in order}
        if rearranged := list(views) != list(self.views):
            self._arrange(views)
        return rearranged or any(isinstance(view, SectionView) and view.rearranged for view in views.values())

    def focus_on(self, key: PlaceKey) -> QWidget | None:
        return next((found for view in self.views.values() if (found := view.focus_on(key))), None)

    def place_in_focus(self) -> PlaceKey | None:
        focus = self.window().focusWidget() or self
        lines = (view for view in self.views.values() if isinstance(view, InputLine) and view.isAncestorOf(focus))
        return next((line.editor.place.key for line in lines), None)

    def _keep_entry(self, wanted: dict[object, Block]) -> object:
        """The key of the view that must linger because an entry is being made in it, if there is one.

        Where that view's block has only been renamed, the view is given to the renamed block instead.
        """
        entering, focus = self.session.entering, self.window().focusWidget()
        if entering is None or focus is None:
            return None
        key = next((key for key, view in self.views.items() if view.isAncestorOf(focus)), None)
        if key is None or key in wanted:
            return None
        for new_key, block in wanted.items():
            if new_key not in self.views and type(self.views[key]) is _kind(block)[0] and offers([block], entering):
                self.views = {new_key if each == key else each: view for each, view in self.views.items()}
                return None
        return key

    def _arrange(self, views: dict[object, BlockView]) -> None:
        old, self.views = self.views, views
        for view in old.values():
            self._layout.removeWidget(view)
        _discard(view for key, view in old.items() if key not in views)
        for view in views.values():
            self._layout.addWidget(view)
            view.show()


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The inputs inside a widget, in the order in which they are read."""
    if isinstance(widget, BlockStack):
        children: Sequence[QWidget] = list(widget.views.values())
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    else:
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in children:
        yield from tab_stops(child)
