"""An open workbook: the one path by which any change is saved, applied and undone."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core.errors import InputError, NotSaved
from core.files.disk import write_file
from core.model.book import Book, Change, Extent, Settings
from core.model.edits import Edit, alters
from core.model.history import HistoryEntry
from core.model.records import Record, keep_new_ids_after
from core.programs.catalog import Catalog
from core.storage.backups import back_up, is_backup
from core.storage.exchange import Content, read_records
from core.storage.locking import NAME_TOO_LONG, WorkbookLock, name_is_too_long
from core.storage.reviews import checks_to_adopt
from core.storage.store import Store
from core.storage.versions import FORMAT_VERSION
from core.values.traced import PlaceKey

SUFFIX = ".headland"


def blank_content(programs: Sequence[str], jobs: Sequence[str] = ()) -> Content:
    chosen = {"programs": tuple(dict.fromkeys(programs)), "jobs": tuple(dict.fromkeys(jobs)) or None}
    return Content([Settings.new(identity=uuid.uuid4().hex, **chosen)])


def create_workbook(path: Path, content: Content) -> None:
    def fill(empty: Path) -> None:
        with closing(Store(empty)) as store:
            store.create_tables()
            store.commit([Change(None, record) for record in content.records], content.files, content.history)

    if name_is_too_long(path):
        raise InputError(f"Cannot create {path.name}: {NAME_TOO_LONG}.")
    write_file(path, fill, new=True)


def adopt_checks(book: Book) -> Book:
    """Lay the user's checked rule tables over a book that will not be saved."""
    book.apply(Change(None, check) for check in checks_to_adopt(book))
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
        self.stays_whole = is_backup(path)
        """Nothing is ever erased from a backup, or from a copy that will itself be deleted."""
        self._has_been_backed_up = False
        self._erase_on_closing = False
        self._lock = WorkbookLock(path)
        self.read_only = self._lock.claim() if write else "It was opened only to be read."
        """Why the workbook cannot be changed; empty if it can."""
        try:
            if not self.read_only:
                self.store.watch()
            version = self.store.version()
            records = read_records(catalog, self.store.rows(), path.name, version)
            self._is_in_old_format = version < FORMAT_VERSION
            self._migrated = [Change(None, each) for each in records if version == 1 and each.changed_in_format_2]
            """Rows that the first change writes too, since it gives the file the current format's number."""
            self.book = Book(catalog, records, date.today(), as_of, extent)
            if self.read_only:
                adopt_checks(self.book)
            else:
                self._erase_removed_files()
                keep_new_ids_after(self.book)
                self._adopt()
                self._erase_on_closing = not self.read_only
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        try:
            if self._erase_on_closing:
                self._erase_on_closing = False
                self._erase_removed_files()
        finally:
            self.store.close()
            self._lock.release()

    def apply(self, edit: Edit, *, undoable: bool = True) -> list[Change]:
        """Save the edit, then make it in memory. If saving fails, nothing has changed."""
        if not (changes := edit.changes()):
            return []
        burst = self._entry_at(edit.typing)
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

    def _entry_at(self, key: PlaceKey | None) -> Step | None:
        return self.done[-1] if key and self.done and self.done[-1].typing == key else None

    def before_typing(self, key: PlaceKey) -> list[Record]:
        """The rows that the unfinished entry at this place has changed, as they were before its first key."""
        entry = self._entry_at(key)
        return [old for old, _ in entry.changes if old] if entry else []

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
        self.changed_since_backup, self._has_been_backed_up = False, True
        return backup

    def erase_history(self, leftovers: Sequence[Record]) -> Path:
        """Erase the history, the removed files and these leftover rows, which ends Undo. Return a backup of them."""
        self.require_erasable()
        self.store.require_unchanged()
        backup = self.back_up()
        self.done.clear()
        self.undone.clear()
        self.apply(Edit(self.book, "Remove leftover rows").remove(*leftovers), undoable=False)
        removed = self._removed_files()
        self.added_files = {sha256: each for sha256, each in self.added_files.items() if sha256 not in removed}
        self.store.erase(removed, history=True)
        return backup

    def content(self) -> Content:
        """Return every record, file and history entry. `reports.filing.sending` gives what is fit to send."""
        return Content.of(self.book.records(), self.store.file, self.store.history())

    def require_writable(self) -> None:
        if self.read_only:
            # A filing is shown from a scratch copy, whose name the user has never seen.
            name = "This" if self.book.extent is Extent.FILING else self.path.name
            raise InputError(f"{name} cannot be changed. {self.read_only}")

    def require_erasable(self) -> None:
        self.require_writable()
        if self.stays_whole:
            raise InputError("The history of a backup or a what-if copy is not erased. Open the workbook itself.")

    def _removed_files(self) -> set[str]:
        """Return the digests of the stored files that no row attaches. A kept filing is such a row."""
        tables = self.book.catalog.tables.values()
        kinds = (kind for kind in tables if any(each.may_hold_files for each in kind.fields.values()))
        attached = {each.sha256 for kind in kinds for row in self.book.rows(kind) for each in row.attachments()}
        return set(self.store.digests()) - attached

    def _erase_removed_files(self) -> None:
        """Erase removed files once a backup has them. This is for opening and closing, when Undo can reach nothing.

        If the backup or the erasing fails, the workbook is still whole, and the next opening tries again.
        """
        if self.stays_whole:
            return
        with suppress(InputError):
            self.store.require_unchanged()
            if (removed := self._removed_files()) or self.store.may_hold_deleted_bytes():
                if self.changed_since_backup or not self._has_been_backed_up:
                    self.back_up()
                self.store.erase(removed)

    def _save(
        self, changes: Sequence[Change], files: dict[str, bytes], entry: HistoryEntry, replacing: int | None = None
    ) -> int | None:
        self.require_writable()
        if self._is_in_old_format and not self._has_been_backed_up:
            self._back_up_before_migrating()
        number = self.store.commit([*self._migrated, *changes], files, [entry], replacing)
        self._migrated, self._is_in_old_format = [], False
        self.book.apply(changes)
        self.added_files |= files
        self.changed_since_backup = True
        return number

    def _back_up_before_migrating(self) -> None:
        self.store.require_unchanged()
        try:
            self.back_up()
        except InputError as error:
            raise NotSaved(f"{self.path.name} needs a backup before it is upgraded to this version. {error}") from error

    def _adopt(self) -> None:
        adoption = Edit(self.book, "Take in the figures checked on this computer")
        try:
            self.adopted = len(self.apply(adoption.put(*checks_to_adopt(self.book)), undoable=False))
        except NotSaved as error:
            self.read_only = str(error)
            adopt_checks(self.book)


def _joined(earlier: Sequence[Change], later: Sequence[Change]) -> list[Change]:
    joined = {(change.record.table, change.record.id): change for change in earlier}
    for change in later:
        key = (change.record.table, change.record.id)
        joined[key] = Change(joined.get(key, change).old, change.new)
    return [change for change in joined.values() if alters(change)]
