"""An open workbook as the widgets see it: every change goes through here and is announced once."""

from collections.abc import Callable
from datetime import date, datetime

from PySide6.QtCore import QObject, QTimer, Signal

from core.book import Book
from core.edits import Edit
from core.errors import InputError
from core.traced import Place
from core.verdicts import Remedy
from core.workbook import Workbook
from ui import background

_PAUSE_MS = 80
_UPKEEP_MS = 10 * 60 * 1000


class Session(QObject):
    changed = Signal()
    typed = Signal()
    """Instead of `changed` for a keystroke; `changed` follows at the next pause, or when the editor is left."""
    reported = Signal(str)
    """What was saved, or undone."""
    led_to = Signal(object)
    """The place where the user is likely to type next."""
    failed = Signal(str)
    """Why an entry was not saved; empty once saving works again."""

    def __init__(self, workbook: Workbook, parent: QObject) -> None:
        super().__init__(parent)
        self.workbook = workbook
        self.book: Book = workbook.book
        self.editable = not workbook.read_only
        self.edits = 0
        self._upkeep = QTimer(self, interval=_UPKEEP_MS)
        self._upkeep.timeout.connect(self._keep_up)
        self._upkeep.start()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.changed)

    def apply(self, edit: Edit, *, undoable: bool = True) -> None:
        """For an action that the user asked for: a refusal is raised."""
        if self.workbook.apply(edit, undoable=undoable):
            what = "" if edit.typing else f" · {edit.description}"
            self._announce(f"Saved {datetime.now():%H:%M}{what}", typing=edit.typing is not None)

    def attempt(self, make: Callable[[], Edit]) -> bool:
        """For entries as they are typed: a refusal is shown in a banner, and the text stays in its editor."""
        try:
            self.apply(make())
        except InputError as error:
            self.failed.emit(f"Not saved. {error}")
            return False
        return True

    def type(self, place: Place, text: str) -> bool:
        return self.attempt(lambda: Edit.typed(self.book, place, text))

    def set(self, place: Place, value: object, *, typing: bool = False) -> bool:
        edit, field = Edit(self.book, f"Change {self.book.describe(place)}"), place.field
        assert field
        edit.typing = place.key if typing else None
        return self.attempt(lambda: edit.set(place.record, field, value))

    def end_typing(self) -> None:
        self.workbook.end_typing()
        self.settle()

    def settle(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self.changed.emit()

    def cancel_typing(self, place: Place) -> None:
        if self.workbook.done and self.workbook.done[-1].typing == place.key:
            self.undo()

    def remedy(self, remedy: Remedy) -> None:
        edit = Edit(self.book, remedy.description)
        for record, field, value in remedy.entries:
            edit.set(record, field, value)
        self.apply(edit)

    def undo(self) -> None:
        self._announce(f"Undone: {self.workbook.undo().description}")

    def redo(self) -> None:
        self._announce(f"Redone: {self.workbook.redo().description}")

    def close(self) -> None:
        self._upkeep.stop()
        self._pause.stop()
        self.blockSignals(True)
        try:
            if self.workbook.changed_since_backup:
                background.start(self.workbook.back_up).result()
        finally:
            self.workbook.close()

    def _announce(self, report: str, *, typing: bool = False) -> None:
        self.edits += 1
        self.failed.emit("")
        self.reported.emit(report)
        if typing:
            self._pause.start()
            self.typed.emit()
        else:
            self._pause.stop()
            self.changed.emit()

    def _keep_up(self) -> None:
        if self.workbook.changed_since_backup:
            background.start(self.workbook.back_up)
        self.book.set_today(date.today())
        self.changed.emit()
