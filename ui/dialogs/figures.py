"""The dialog that lists the unchecked figures of one report, to tick or correct against the published rule."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QFrame, QLabel, QLineEdit, QWidget

from core.rules.figures import Figure, count_in_words
from core.rules.law import RuleTable
from core.storage import reviews
from core.values.dates import show_date
from ui import preferences
from ui.dialogs import messages
from ui.session import Session
from ui.widgets.basics import Banner, button, frame, label, row, scrolling, size_dialog, stack

_HOW = (
    "A language model recalled these. Compare each with your own copy of the rule. Enter ticks it and moves on; "
    "type over a value that differs. The Down arrow passes one by, and it stays provisional."
)
_ALREADY_SIGNED = "This revision has been signed. Saving a tick makes a new revision, which everyone must sign again."
_STEPS: dict[int, int] = {Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_VALUE_WIDTH, _UNIT_WIDTH = 110, 110


def unchecked_words(count: int) -> str:
    return f"{count_in_words(count)} that it rests on {'is' if count == 1 else 'are'} not checked." if count else ""


def _selectable(text: str, role: str = "") -> QLabel:
    made = label(text, role)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def _wording(table: RuleTable) -> str:
    """What there is to compare in a table besides its values."""
    rows = "; ".join(each.label for each in table.rows.values())
    return f"Its wording and its list of rows: {rows}." if rows else table.note or table.title


class FigureLine(QFrame):
    """One figure with its tick. Typing another value ticks it."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.figure, shipped = figure, figure.table.shipped
        self.tick, self.value = QCheckBox(), QLineEdit(figure.text)
        self.tick.setAccessibleName(f"Checked: {figure.label}")
        self.value.setAccessibleName(" ".join([figure.label, figure.unit]))
        self.value.setFixedWidth(_VALUE_WIDTH)
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.value.textEdited.connect(lambda: self.tick.setChecked(True))
        unit = label(figure.unit, "muted")
        unit.setFixedWidth(_UNIT_WIDTH)
        if figure.is_wording:
            layout = row(self.tick, label(_wording(shipped)))
        else:
            words = "\n".join(filter(None, [figure.label, shipped.rows[figure.cell[0]].note]))
            layout = row(self.tick, label(words), self.value, unit)
        layout.setStretch(1, 1)
        layout.setContentsMargins(4, 2, 4, 2)
        self.setLayout(layout)
        self.setFocusProxy(self.tick if figure.is_wording else self.value)


class FiguresDialog(QDialog):
    """The ticks are saved together, as one edit, for this workbook and all the user's others."""

    def __init__(self, parent: QWidget, session: Session, figures: Sequence[Figure], *, signed: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check the figures used")
        self.session, self.lines = session, [FigureLine(figure) for figure in figures]
        self.by, self.progress, warning = (
            QLineEdit(preferences.recall("checker")),
            label(role="muted", wrap=False),
            Banner(),
        )
        self.by.setAccessibleName("Your name")
        self.by.setFixedWidth(260)
        self.save = button("Save the ticks", self._save, "primary")
        by_citation = groupby(self.lines, lambda line: line.figure.table.shipped.citation)
        self.list = scrolling(stack(*(_card(list(lines)) for _, lines in by_citation), None))
        self.setLayout(
            stack(
                label(_HOW),
                warning,
                row(label("Your name", wrap=False), self.by, None),
                self.list,
                row(self.progress, None, button("Cancel", self.reject), self.save),
                margins=(16, 14),
            )
        )
        warning.say(_ALREADY_SIGNED * signed)
        size_dialog(self, 900, 640)
        self.by.installEventFilter(self)
        for line in self.lines:
            line.tick.installEventFilter(self)
            line.value.installEventFilter(self)
            line.tick.toggled.connect(self._show_progress)
        self._show_progress()
        self._go_to(self.lines[0] if self.by.text() else self.by)

    @property
    def ticked(self) -> list[FigureLine]:
        return [line for line in self.lines if line.tick.isChecked()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS):
            return False
        stops: list[QWidget] = [self.by, *self.lines, self.save]
        here = next((line for line in self.lines if watched in (line.tick, line.value)), None)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if event.isAutoRepeat():
                # A key that is held down must not vouch for figures that nobody has read.
                return True
            if here:
                here.tick.setChecked(True)
        self._go_to(stops[max(stops.index(here or self.by) + _STEPS[event.key()], 0)])
        return True

    def reject(self) -> None:
        messages.guarded(self, self._discard)

    def _discard(self) -> None:
        if self.ticked:
            messages.ask(self, "Your ticks are not saved yet.", "Discard them")
        super().reject()

    def _go_to(self, stop: QWidget) -> None:
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(stop, FigureLine):
            middle = stop.mapTo(self.list.widget() or self, stop.rect().center())
            self.list.ensureVisible(0, middle.y(), 0, self.list.height() // 2)

    def _show_progress(self) -> None:
        self.progress.setText(f"{len(self.ticked)} of {len(self.lines)} ticked. Ticks are kept for all your workbooks.")

    def _save(self) -> None:
        if typed := {line.figure: line.value.text() for line in self.ticked}:
            description = f"Check {count_in_words(len(typed))}"
            edit = reviews.checking(self.session.book, description, typed, self.by.text(), show_date(date.today()))
            self.session.apply(edit)
            preferences.keep("checker", self.by.text())
        self.accept()


def _card(lines: Sequence[FigureLine]) -> QFrame:
    """The lines of one citation, under where to look for them."""
    first = lines[0].figure.table.shipped
    layout, said = stack(_selectable(first.citation, "heading"), spacing=2, margins=(12, 8)), set[str]()
    for table, own in groupby(lines, lambda line: line.figure.table):
        shipped, listed = table.shipped, list(own)
        if (where := f"{shipped.edition} · {shipped.source}") not in said:
            said.add(where)
            layout.addWidget(_selectable(where, "muted"))
        about = [shipped.title * (listed[-1].figure.label != shipped.title or listed[-1].figure.is_wording)]
        about += [shipped.note] if shipped.rows else []
        if any(about):
            layout.addSpacing(4)
            layout.addWidget(label(". ".join(filter(None, about))))
        for line in listed:
            layout.addWidget(line)
    return frame("card", layout)
