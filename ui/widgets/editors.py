"""One editor for each kind of field. Each saves as it is changed, and shows whatever the workbook holds."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from core.files.attachments import Attachment
from core.limits import TEXT_CHARACTERS
from core.model.fields import (
    ChoicesField,
    DateField,
    FilesField,
    LinkField,
    NumberField,
    OptionsField,
    TextField,
    TimeField,
    YearField,
    YesNoField,
)
from core.values.traced import Place, Traced
from ui.dialogs import attaching
from ui.session import Session
from ui.widgets.basics import button, clear, literal, row, set_look, stack, tip
from ui.widgets.controls import Combo, TextLine, ends_entry, leaves_undo_to_the_workbook, stamp_for
from ui.widgets.entries import editable_text, entered_text, options_for, stands_in
from ui.widgets.typed_choices import TypedChoice


class Editor:
    """The part that every editor shares. `widget` takes the focus."""

    widget: QWidget
    full_width = False
    """Whether it stands under its label instead of beside it."""

    def __init__(self, session: Session, value: Traced[Any]) -> None:
        self.session, self.value = session, value

    @property
    def place(self) -> Place:
        assert self.value.place
        return self.value.place

    @property
    def marked(self) -> QWidget:
        """The widget that shows a finding's mark."""
        return self.widget

    def focus(self) -> None:
        self.widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def show(self, value: Traced[Any]) -> None:
        self.value = value
        self._show()
        for each in self._styled():
            set_look(each, "source", "stand-in" * stands_in(value))

    def _styled(self) -> Iterable[QWidget]:
        """The widgets that look different while the value is a stand-in."""
        return (self.widget,)

    def _show(self) -> None:
        raise NotImplementedError


class _Typed(Editor):
    """Text is left exactly as it is being typed, and tidied only when the editor is left."""

    _unsaved = False
    _shown: str | None = None

    def typed(self, text: str) -> None:
        self._unsaved = not self.session.type(self.place, text)
        book, place = self.session.book, self.place
        assert place.field
        # The entry may have made a saved row of a table's blank one.
        saved = book.get(type(place.record), place.record.id)
        self._shown = entered_text(book, place.field.of(saved) if saved else self.value)

    def left(self, event: QFocusEvent) -> None:
        if ends_entry(event):
            if self._unsaved:
                self.typed(self._text())
            self.session.end_typing()
            if not self._unsaved and self._text() != self._shown:
                self._set_text(self._shown or "")

    def _show(self) -> None:
        text = entered_text(self.session.book, self.value)
        if text != self._shown:
            self._set_text(text)
        self._shown = text

    def _text(self) -> str:
        raise NotImplementedError

    def _set_text(self, text: str) -> None:
        raise NotImplementedError


class _Line(TextLine):
    def __init__(self, editor: _Typed) -> None:
        super().__init__(editor.place.field)
        self._editor = editor

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.text() == entered_text(book := self._editor.session.book, value := self._editor.value):
            self.setText(editable_text(book, value))
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._editor.left(event)


class LineEditor(_Typed):
    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        self.widget = self.line = _Line(self)
        self.line.setReadOnly(not session.editable)
        self.line.textEdited.connect(self.typed)
        if isinstance(self.place.field, NumberField | DateField | TimeField | YearField):
            self.line.setFixedWidth(130)
        if isinstance(self.place.field, NumberField):
            self.line.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def _show(self) -> None:
        super()._show()
        stand_in = self.value.text if self.value.parts else ""
        self.line.setPlaceholderText(
            stand_in + self.value.remark or "month/day/year" * isinstance(self.place.field, DateField)
        )

    def _text(self) -> str:
        return self.line.text()

    def _set_text(self, text: str) -> None:
        self.line.setText(text)
        self.line.setCursorPosition(0)


class _Paragraphs(QPlainTextEdit):
    def __init__(self, editor: _Typed) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._editor = editor
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_workbook(event) else super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._editor.left(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (stamp := stamp_for(event, self._editor.place.field)) and not self.isReadOnly():
            self.insertPlainText(stamp)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        lines = min(14, max(2, int(self.document().size().height())))
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 14)


class ParagraphEditor(_Typed):
    full_width = True

    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        self.widget = self.box = _Paragraphs(self)
        self.box.setReadOnly(not session.editable)
        self._setting = False
        self.box.textChanged.connect(lambda: None if self._setting else self.typed(self._text()))

    def _show(self) -> None:
        super()._show()
        assert self.place.field
        self.box.setPlaceholderText(self.value.text if stands_in(self.value) else self.place.field.help)

    def _text(self) -> str:
        return self.box.toPlainText()

    def _set_text(self, text: str) -> None:
        self._setting = True
        self.box.setPlainText(text)
        self._setting = False


class _ListKeys(QObject):
    """Lets a list's widget be answered by typing or pasting, and ends the entry when the widget is left."""

    def __init__(self, editor: Editor, *widgets: QWidget) -> None:
        super().__init__(editor.widget)
        self._editor, self._typed = editor, TypedChoice(editor.session)
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and isinstance(event, QFocusEvent):
            if ends_entry(event) and self._editor.session.entering == self._editor.place.key:
                self._editor.session.end_typing()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take(watched, event)
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # The Edit menu would otherwise take this key.
            event.setAccepted(pastes := event.matches(QKeySequence.StandardKey.Paste))
            return pastes
        return False

    def _take(self, watched: QObject, event: QKeyEvent) -> bool:
        editor = self._editor
        nothing_to_take_back = event.key() == Qt.Key.Key_Escape and editor.session.entering != editor.place.key
        if isinstance(watched, QCheckBox) or nothing_to_take_back:
            return False
        if event.matches(QKeySequence.StandardKey.Paste):
            self._typed.begin(editor.value, QGuiApplication.clipboard().text().strip()[:TEXT_CHARACTERS])
            editor.session.end_typing()
        elif not self._typed.take(editor.value, event):
            if event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
                return False
            editor.session.set(editor.place, None)
        editor.session.settle()
        return True


class _Answer(QFrame):
    """One tab stop: the arrows and Space answer it, as typing does."""

    def __init__(self, editor: YesNoEditor) -> None:
        super().__init__()
        self._editor = editor
        self.setProperty("role", "answer")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        answers = {key.Key_Left: True, key.Key_Right: False, key.Key_Space: not self._editor.value.value}
        if event.key() in answers:
            self._editor.answer(answers[key(event.key())])
        else:
            super().keyPressEvent(event)


class YesNoEditor(Editor):
    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        self.widget = _Answer(self)
        self.buttons = {True: QPushButton("Yes"), False: QPushButton("No")}
        for answer, each in self.buttons.items():
            each.setCheckable(True)
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.clicked.connect(partial(self._clicked, answer))
        self.widget.setLayout(row(*self.buttons.values(), spacing=1))
        _ListKeys(self, self.widget)

    def answer(self, answer: bool | None) -> None:
        self.session.set(self.place, answer)
        self._show()

    def _clicked(self, answer: bool, checked: bool = False) -> None:
        self.widget.setFocus()
        self.answer(None if self.value.value is answer and not stands_in(self.value) else answer)

    def _styled(self) -> Iterable[QWidget]:
        return self.buttons.values()

    def _show(self) -> None:
        for answer, each in self.buttons.items():
            each.setChecked(self.value.value is answer)


class ChoiceEditor(Editor):
    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        self.widget = self.combo = Combo()
        self._options: list[tuple[str, object]] = []
        self.combo.activated.connect(self._chosen)
        _ListKeys(self, self.combo)

    def _chosen(self, index: int) -> None:
        # Stepping through the list with the arrow keys is one entry.
        self.session.set(self.place, self._options[index][1], typing=self.combo.is_stepping)
        self._show()

    def _show(self) -> None:
        options = [("", None), *options_for(self.session.book, self.value)]
        if options != self._options:
            self._options = options
            self.combo.clear()
            self.combo.addItems([text for text, _ in options])
        assert self.place.field
        self.combo.setPlaceholderText(unreadable := self.place.record.unreadable.get(self.place.field.name, ""))
        chosen = next((index for index, (_, each) in enumerate(options) if each == self.value.value), 0)
        self.combo.setCurrentIndex(-1 if unreadable else chosen)


class TicksEditor(Editor):
    full_width = True

    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        self.boxes = {option: QCheckBox(literal(text)) for text, option in options_for(session.book, value)}
        self.widget = QWidget()
        self.widget.setLayout(stack(*self.boxes.values(), spacing=5, margins=(9, 5)))
        self.widget.setFocusProxy(next(iter(self.boxes.values())))
        for box in self.boxes.values():
            box.setMinimumWidth(1)
            box.clicked.connect(self._ticked)
        _ListKeys(self, *self.boxes.values())

    def focus(self) -> None:
        min(self.boxes.values(), key=QCheckBox.isChecked).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _styled(self) -> Iterable[QWidget]:
        return self.boxes.values()

    def _ticked(self) -> None:
        self.session.set(self.place, tuple(option for option, box in self.boxes.items() if box.isChecked()) or None)
        self._show()

    def _show(self) -> None:
        for option, box in self.boxes.items():
            box.setChecked(option in (self.value.value or ()))


class FilesEditor(Editor):
    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        self.widget, self._list = QWidget(), stack(spacing=0)
        self.attach = button("Attach…", lambda: attaching.attach(self.widget, session, self.place))
        self.attach.setEnabled(session.editable)
        self.widget.setLayout(stack(row(self.attach, None), self._list, spacing=2))
        self.widget.setFocusProxy(self.attach)
        self._listed: object = ()

    @property
    def marked(self) -> QWidget:
        return self.attach

    def _detach(self, attachment: Attachment) -> None:
        self.attach.setFocus()
        attaching.detach(self.session, self.place, attachment)

    def _show(self) -> None:
        if (files := attaching.attached(self.place)) == self._listed:
            return
        self._listed = files
        clear(self._list)
        stops = [self.attach]
        for each in files:
            name = self.attach.fontMetrics().elidedText(each.label, Qt.TextElideMode.ElideMiddle, 250)
            view = button(literal(name), partial(attaching.view, self.widget, self.session, self.place, each), "link")
            view.setToolTip(tip(f"View {each.name}"))
            remove = button("Remove", partial(self._detach, each), "link")
            remove.setAccessibleName(f"Remove {each.name}")
            remove.setEnabled(self.session.editable)
            line = QWidget()
            line.setLayout(row(view, remove, None))
            self._list.addWidget(line)
            stops += [view, remove]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)


def editor_for(session: Session, value: Traced[Any]) -> Editor:
    match value.place and value.place.field:
        case TextField(long=True):
            return ParagraphEditor(session, value)
        case YesNoField():
            return YesNoEditor(session, value)
        case ChoicesField():
            return TicksEditor(session, value)
        case OptionsField() | LinkField():
            return ChoiceEditor(session, value)
        case FilesField():
            return FilesEditor(session, value)
    return LineEditor(session, value)
