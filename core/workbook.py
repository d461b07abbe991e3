"""An open workbook: the one path by which any change is saved, applied and undone."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core.backups import back_up
from core.book import Book, Change, Extent, Settings
from core.disk import write_file
from core.edits import Edit, alters
from core.errors import InputError, NotSaved
from core.exchange import Content, read_records
from core.history import HistoryEntry
from core.locking import NAME_TOO_LONG, WorkbookLock, name_is_too_long
from core.programs import Catalog
from core.reviews import reviews_to_adopt
from core.store import Store
from core.traced import PlaceKey

SUFFIX = ".headland"


def blank_content(programs: Sequence[str]) -> Content:
    return Content([Settings.new(identity=uuid.uuid4().hex, programs=tuple(dict.fromkeys(programs)))])


def create_workbook(path: Path, content: Content) -> None:
    def fill(empty: Path) -> None:
        with closing(Store(empty)) as store:
            store.create_tables()
            store.commit([Change(None, record) for record in content.records], content.files, content.history)

    if name_is_too_long(path):
        raise InputError(f"Cannot create {path.name}: {NAME_TOO_LONG}.")
    write_file(path, fill, new=True)


def adopt_reviews(book: Book) -> Book:
    """Lay the user's checked rule tables over a book that will not be saved."""
    book.apply(Change(None, review) for review in reviews_to_adopt(book))
    return book


@dataclass
class Step:
    description: str
    changes: list[Change]
    typing: PlaceKey | None = None
    history_number: int | None = None
    outside: Callable[[bool], None] | None = None


class Workbook:
    def __init__(
        self,
        path: Path,
        catalog: Catalog,
        *,
        write: bool = True,
        as_of: date | None = None,
        extent: Extent = Extent.WHOLE,
    ) -> None:
        self.path = path
        self.store = Store.open(path)
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.changed_since_backup = False
        self.added_files: dict[str, bytes] = {}
        """Kept so that a copy can have them even after another version has overwritten the file."""
        self.adopted = 0
        """How many of the user's checked rule tables it took in on opening."""
        self._lock = WorkbookLock(path)
        self.read_only = self._lock.claim() if write else "It was opened only to be read."
        """Why the workbook cannot be changed; empty if it can."""
        try:
            if not self.read_only:
                self.store.watch()
            self.book = Book(catalog, read_records(catalog, self.store.rows(), path.name), date.today(), as_of, extent)
            if self.read_only:
                adopt_reviews(self.book)
            else:
                self._adopt()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.store.close()
        self._lock.release()

    def apply(self, edit: Edit, *, undoable: bool = True) -> list[Change]:
        """Save the edit, then make it in memory. If saving fails, nothing has changed."""
        if not (changes := edit.changes()):
            return []
        burst = self.done[-1] if edit.typing and self.done and self.done[-1].typing == edit.typing else None
        whole = _joined(burst.changes, changes) if burst else changes
        entry = HistoryEntry.now(edit.description, whole)
        number = self._save(changes, edit.files, entry, burst.history_number if burst else None)
        if undoable:
            if burst:
                self.done.pop()
            if whole:
                self.done.append(
                    Step(burst.description if burst else edit.description, whole, edit.typing, number, edit.outside)
                )
            self.undone.clear()
        if edit.outside:
            edit.outside(True)
        return changes

    def end_typing(self) -> None:
        """Make the next keystroke a step of its own."""
        if self.done:
            self.done[-1].typing = None

    def undo(self) -> Step:
        step = self.done[-1]
        changes = [change.reversed() for change in reversed(step.changes)]
        self._save(changes, {}, HistoryEntry.now(f"Undo: {step.description}", changes))
        step.typing = None
        self.undone.append(self.done.pop())
        self.end_typing()
        if step.outside:
            step.outside(False)
        return step

    def redo(self) -> Step:
        step = self.undone[-1]
        self._save(step.changes, {}, HistoryEntry.now(f"Redo: {step.description}", step.changes))
        self.done.append(self.undone.pop())
        if step.outside:
            step.outside(True)
        return step

    def back_up(self) -> Path:
        backup = back_up(self.store)
        self.changed_since_backup = False
        return backup

    def content(self) -> Content:
        files = {sha256: self.store.file(sha256) for sha256 in self.store.digests()}
        return Content(self.book.records(), files, self.store.history())

    def require_writable(self) -> None:
        if self.read_only:
            raise InputError(f"{self.path.name} cannot be changed. {self.read_only}")

    def _save(
        self, changes: Sequence[Change], files: dict[str, bytes], entry: HistoryEntry, replacing: int | None = None
    ) -> int | None:
        self.require_writable()
        number = self.store.commit(changes, files, [entry], replacing)
        self.book.apply(changes)
        self.added_files |= files
        self.changed_since_backup = True
        return number

    def _adopt(self) -> None:
        adoption = Edit(self.book, "Take in the rule tables checked on this computer")
        try:
            self.adopted = len(self.apply(adoption.put(*reviews_to_adopt(self.book)), undoable=False))
        except NotSaved as error:
            self.read_only = str(error)
            adopt_reviews(self.book)


def _joined(earlier: Sequence[Change], later: Sequence[Change]) -> list[Change]:
    joined = {(change.record.table, change.record.id): change for change in earlier}
    for change in later:
        key = (change.record.table, change.record.id)
        joined[key] = Change(joined.get(key, change).old, change.new)
    return [change for change in joined.values() if alters(change)]
