"""An open workbook as the widgets see it: every change goes through here and is announced once."""

import gc
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from datetime import date, datetime
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from core.errors import InputError, NotSaved
from core.model.book import Book
from core.model.edits import Edit
from core.model.filings import Filing
from core.model.history import Difference
from core.model.records import Record
from core.rules.verdicts import Remedy
from core.storage.workbook import Workbook
from core.values.traced import Place, PlaceKey
from reports.filing.filings import out_of_date
from reports.filing.practice import Practice
from ui import background
from ui.threads import start_detached

_PAUSE_MS = 80
_UPKEEP_MS = 10 * 60 * 1000


class Session(QObject):
    changed = Signal()
    typed = Signal()
    """Instead of `changed` for a keystroke; `changed` follows at the next pause, or when the editor is left."""
    reported = Signal(str)
    """What was saved, or undone."""
    led_to = Signal(object)
    """The places where the user is likely to type next, the likeliest first."""
    failed = Signal(str)
    """Why an entry was not saved; empty once every entry is."""

    def __init__(self, workbook: Workbook, parent: QObject) -> None:
        super().__init__(parent)
        self.workbook = workbook
        self.book: Book = workbook.book
        self.editable = not workbook.read_only
        self.practice = Practice()
        """The letterhead and the people that the pages offer."""
        self.edits = 0
        self._comparison = background.Latest[dict[str, list[Difference]]]()
        self.entering: PlaceKey | None = None
        """Where an entry is being made. Until it ends, it is one step of Undo, and no layout takes its editor away."""
        self.entry_number = 0
        """Tells an entry from the next one at the same place."""
        self._layout_waits = False
        self.held: dict[Hashable, Callable[[Book], Edit]] = {}
        """Entries that the file would not take. Each is tried again with the next, and goes into any copy."""
        self._upkeep = QTimer(self, interval=_UPKEEP_MS)
        self._upkeep.timeout.connect(self._keep_up)
        self._upkeep.start()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._catch_up)

    def apply(self, edit: Edit, *, undoable: bool = True) -> None:
        """For an action that the user asked for: a refusal is raised."""
        self.require_saved()
        self._close_entry()
        self._save(edit, undoable=undoable)

    def offer(self, practice: Practice) -> None:
        """Have the pages offer this practice. A filing under review, like any read-only workbook, is offered none."""
        if self.editable:
            self.practice = practice
            self._compose()

    def attempt(self, key: Hashable, make: Callable[[Book], Edit]) -> bool:
        """For entries as they are typed: a refusal is shown in a banner, and the text stays in its editor."""
        self.held[key] = make
        return self.retry()

    def retry(self) -> bool:
        """Save the held entries in the order in which they were made."""
        refusal = ""
        while self.held:
            make = self.held.pop(key := next(iter(self.held)))
            try:
                self._save(make(self.book))
            except NotSaved as error:
                self.held = {key: make} | self.held
                entries = "Your entry is" if len(self.held) == 1 else f"Your {len(self.held)} entries are"
                self.failed.emit(f"Not saved. {error} {entries} held until you try again or save a copy.")
                return False
            except InputError as error:
                refusal = f"Not saved. {error}"
        self.failed.emit(refusal)
        return not refusal

    def require_saved(self) -> None:
        """Anything else could delete or change the row that a held entry is for."""
        if self.held:
            raise NotSaved("An earlier entry is not saved yet. First choose Try again or Save a copy, above the page.")

    def is_at_risk(self) -> bool:
        """Whether some of the work may be only in this window, so that a copy must rescue all of it."""
        try:
            self.workbook.store.require_unchanged()
        except NotSaved:
            return True
        return bool(self.held)

    def erase_history(self, leftovers: Sequence[Record]) -> None:
        self.require_saved()
        self._close_entry()
        try:
            self.workbook.erase_history(leftovers)
        finally:
            self._compose()
        self.reported.emit("The history is erased.")

    def with_held(self) -> Book:
        """A copy of the book as it would be had every entry been saved."""
        book = self.book.draft()
        for make in self.held.values():
            with suppress(InputError):
                book.apply(make(book).changes())
        return book

    def begin_entry(self, place: Place) -> None:
        self._close_entry()
        self.entering = place.key

    def type(self, place: Place, text: str) -> bool:
        self._continue_entry(place)
        today, before = date.today(), self.workbook.before_typing
        return self.attempt(place.key, lambda book: Edit.typed(book, place, text, today, before(place.key)))

    def set(
        self, place: Place, value: object, *, typing: bool = False, unreadable: str = "", files: Sequence[bytes] = ()
    ) -> bool:
        def make(book: Book) -> Edit:
            assert place.field
            edit = Edit(book, f"Change {book.describe(place)}")
            edit.typing = place.key if typing else None
            for content in files:
                edit.keep_file(content)
            return edit.set(place.record, place.field, value, unreadable).tidy(place)

        if not typing:
            self._close_entry()
        self._continue_entry(place)
        return self.attempt(place.key, make)

    def postpone_layout(self) -> None:
        """Have the page composed again when the entry ends, because part of its layout is waiting for that."""
        self._layout_waits = True

    def end_typing(self) -> None:
        self._close_entry()
        if self._layout_waits:
            self._pause.start()
            if QGuiApplication.mouseButtons():
                # The click that ends the entry must first land on what it was aimed at.
                return
        self.settle()

    def _continue_entry(self, place: Place) -> None:
        if self.entering != place.key:
            self.begin_entry(place)

    def _close_entry(self) -> None:
        self.workbook.end_typing()
        self.entering = None
        self.entry_number += 1

    def settle(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._catch_up()

    def _compose(self) -> None:
        self._layout_waits = False
        self.changed.emit()

    def _catch_up(self) -> None:
        self._compose()
        # Python would otherwise choose its own moment, which is as often in the middle of a keystroke.
        if gc.get_count()[0] > gc.get_threshold()[0] / 2:
            gc.collect(1)

    def cancel_typing(self, place: Place) -> None:
        if self.held:
            self.held.pop(place.key, None)
            self.retry()
        elif self.workbook.done and self.workbook.done[-1].typing == place.key:
            self.undo()
        self.end_typing()

    def remedy(self, remedy: Remedy) -> None:
        edit = Edit(self.book, remedy.description)
        for record, field, value in remedy.entries:
            edit.set(record, field, value)
        self.apply(edit)

    def undo(self) -> None:
        self.require_saved()
        self._close_entry()
        self._announce(f"Undone: {self.workbook.undo().description}")

    def redo(self) -> None:
        self.require_saved()
        self._close_entry()
        self._announce(f"Redone: {self.workbook.redo().description}")

    def close(self) -> None:
        self._upkeep.stop()
        self._pause.stop()
        self.blockSignals(True)
        try:
            if self.workbook.changed_since_backup:
                background.wait_for_drive(None, "Making a backup…", self.workbook.back_up)
        finally:
            self.workbook.close()

    def changes_since_filings(self) -> Future[dict[str, list[Difference]]]:
        """By each kept filing's id. A long log takes seconds to compare, so this is done in the background."""
        if not self.book.rows(Filing):
            nothing = Future[dict[str, list[Difference]]]()
            nothing.set_result({})
            return nothing
        state, read = (self.edits, self.book.as_of.value), self.workbook.store.file
        return self._comparison.of(state, lambda: partial(out_of_date, self.book.copy(), read))

    def _save(self, edit: Edit, *, undoable: bool = True) -> None:
        if self.workbook.apply(edit, undoable=undoable):
            what = "" if edit.typing else f" · {edit.description}"
            self._announce(f"Saved {datetime.now():%H:%M}{what}", typing=edit.typing is not None)

    def _announce(self, report: str, *, typing: bool = False) -> None:
        self.edits += 1
        self.failed.emit("")
        self.reported.emit(report)
        if typing:
            self.typed.emit()
            self._pause.start()
        else:
            self._pause.stop()
            self._compose()

    def _keep_up(self) -> None:
        if self.workbook.changed_since_backup:
            start_detached(self.workbook.back_up)
        self.book.set_today(date.today())
        self.changed.emit()
