"""The workbook file: SQLite with a rollback journal, so that the one file is always the whole workbook."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import pydantic_core
from sqlalchemy import Connection, Executable, bindparam, select

from core.errors import InputError, NotSaved, file_errors
from core.files.attachments import digest
from core.files.disk import is_read_only
from core.model.book import Change
from core.model.history import HistoryEntry
from core.storage.database import Database, is_sound
from core.storage.tables import (
    APPLICATION_ID,
    FILES,
    HISTORY,
    RECORDS,
    create_tables,
    format_of,
    has_only_own_tables,
    migrate,
)
from core.storage.versions import refuse_newer

_HEADER = 100
_PUT_RECORD = RECORDS.insert().prefix_with("OR REPLACE")
_DROP_RECORD = RECORDS.delete().where(RECORDS.c.kind == bindparam("kind"), RECORDS.c.id == bindparam("id"))
_KEEP_FILE = FILES.insert().prefix_with("OR IGNORE")
_DROP_FILE = FILES.delete().where(FILES.c.sha256 == bindparam("sha256"))
_DIGESTS = select(FILES.c.sha256)
_PUT_HISTORY = HISTORY.insert().prefix_with("OR REPLACE")
_LAST_EDIT = select(HISTORY).order_by(HISTORY.c.number.desc()).limit(1)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path)
        self._stamp: tuple[int, ...] = ()
        """The file's identity, size, times and mode when it was last known to be as this store left it."""
        self._fingerprint = 0
        """What tells the content that this store left in the file from any other version of it."""

    @classmethod
    def open(cls, path: Path) -> Store:
        # The header is read by hand so that SQLite never touches a file that is not ours.
        with file_errors("open", path), path.open("rb") as stream:
            header = stream.read(_HEADER)
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise InputError(f"{path.name} is not a Headland workbook.")
        refuse_newer(path.name, int.from_bytes(header[60:64]))
        store = cls(path)
        try:
            store._check_tables()
        except InputError:
            store.close()
            raise
        return store

    def create_tables(self) -> None:
        with self.database.transaction("create") as connection:
            create_tables(connection)

    def close(self) -> None:
        """The next use opens the file afresh."""
        self.database.close()

    def watch(self) -> None:
        """From now on, save only to a file that nothing else has changed."""
        with file_errors("open", self.path):
            self._stamp, self._fingerprint = _stamp_of(self.path), self._read_fingerprint()

    def require_unchanged(self) -> None:
        """A sync client may touch the file, or put back the same content, and no harm is done."""
        refusal = f"Cannot save to {self.path.name}: the file"
        try:
            if not self._stamp or (stamp := _stamp_of(self.path)) == self._stamp:
                return
            if is_read_only(self.path):
                raise NotSaved(f"{refusal} has been made read-only.")
        except OSError as error:
            raise NotSaved(f"{refusal} was moved or deleted, or its drive is disconnected.") from error
        if stamp[0] == self._stamp[0]:
            # It may have been overwritten where it stands, and SQLite would go on trusting the pages that it has read.
            self.close()
        try:
            with closing(Store.open(self.path)) as found:
                same = found._read_fingerprint() == self._fingerprint
        except InputError as error:
            raise NotSaved(f"{refusal} was changed by another program. {error}") from error
        if not same:
            raise NotSaved(f"{refusal} was replaced by another version, perhaps by a sync service.")
        self.close()
        self._stamp = stamp

    def version(self) -> int:
        with self.database.transaction("read") as connection:
            return format_of(connection)

    def rows(self) -> Iterator[tuple[str, Any]]:
        with self.database.transaction("read") as connection:
            if not is_sound(connection):
                raise self.database.damaged()
            stored = deque(connection.execute(select(RECORDS.c.kind, RECORDS.c.data)))
        try:
            # Each text is let go once it is read, so that a long log is not held twice.
            while stored:
                kind, data = stored.popleft()
                yield kind, pydantic_core.from_json(data)
        except (ValueError, TypeError) as error:
            raise self.database.damaged() from error

    def file(self, sha256: str) -> bytes:
        content = next(iter(self._column(select(FILES.c.content).where(FILES.c.sha256 == sha256))), None)
        if content is None:
            raise InputError(
                f"{self.path.name} no longer holds that file. If it was removed in another window, open the workbook "
                "again. Otherwise, open one of its backups."
            )
        if not isinstance(content, bytes) or digest(content) != sha256:
            raise self.database.damaged()
        return content

    def digests(self) -> list[str]:
        return self._column(_DIGESTS)

    def history(self, latest: int | None = None) -> list[HistoryEntry]:
        """Oldest first."""
        entries = self._column(select(HISTORY.c.entry).order_by(HISTORY.c.number.desc()).limit(latest))
        try:
            return [HistoryEntry.model_validate_json(entry) for entry in reversed(entries)]
        except ValueError as error:
            raise self.database.damaged() from error

    def commit(
        self,
        changes: Sequence[Change],
        files: Mapping[str, bytes],
        history: Iterable[HistoryEntry],
        replacing: int | None = None,
    ) -> int | None:
        """Write one edit in one transaction. Gives its number in the history, which later typing may replace."""
        put = [
            {"kind": new.table, "id": new.id, "data": pydantic_core.to_json(new.to_json()).decode()}
            for _, new in changes
            if new
        ]
        dropped = [{"kind": old.table, "id": old.id} for old, new in changes if old and not new]
        number = None
        with self._writing() as connection:
            migrate(connection)
            _for_each(connection, _PUT_RECORD, put)
            _for_each(connection, _DROP_RECORD, dropped)
            _for_each(connection, _KEEP_FILE, [{"sha256": key, "content": content} for key, content in files.items()])
            for entry in map(HistoryEntry.model_dump_json, history):
                number = connection.execute(_PUT_HISTORY, {"number": replacing, "entry": entry}).lastrowid
        return number

    def may_hold_deleted_bytes(self) -> bool:
        """Whether the file has free pages from format 1, which did not overwrite what it deleted."""
        with self.database.transaction("read") as connection:
            return format_of(connection) == 1 and connection.exec_driver_sql("PRAGMA freelist_count").scalar() != 0

    def erase(self, files: Iterable[str], *, history: bool = False) -> None:
        """Overwrite the files with these digests, and the history if asked, and then compact the workbook."""
        with self._writing() as connection:
            _for_each(connection, _DROP_FILE, [{"sha256": sha256} for sha256 in files])
            if history:
                connection.execute(HISTORY.delete())
        self.require_unchanged()
        # SQLite cannot compact a file inside a transaction. It does so whole or not at all.
        with self.database.connected("compact", NotSaved) as connection:
            connection.exec_driver_sql("VACUUM")
        self._restamp()

    def _read_fingerprint(self) -> int:
        with self.database.transaction("read") as connection:
            return _fingerprint_of(connection)

    def _restamp(self) -> None:
        if self._stamp:
            with suppress(OSError):
                self._stamp = _stamp_of(self.path)

    def _check_tables(self) -> None:
        with self.database.transaction("read") as connection:
            if not has_only_own_tables(connection):
                raise InputError(f"{self.path.name} is not opened, because another program has altered its tables.")

    def _column(self, query: Executable) -> list[Any]:
        with self.database.transaction("read") as connection:
            return list(connection.scalars(query))

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """Open a transaction on a file that nothing else has changed, and remember the version that it leaves."""
        self.require_unchanged()
        with self.database.transaction("save to", NotSaved) as connection:
            yield connection
            fingerprint = _fingerprint_of(connection) if self._stamp else 0
        self._fingerprint = fingerprint
        self._restamp()


def _for_each(connection: Connection, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        connection.execute(statement, rows)


def _fingerprint_of(connection: Connection) -> int:
    """Tell one version of a workbook from another.

    Every edit writes the history's last entry, so that entry stands for the records. With no history, the records
    themselves are read. The stored files count too, because a version that has erased one cannot serve this one's Undo.
    """
    last_edit = connection.execute(_LAST_EDIT).first()
    records = last_edit or sum(map(hash, connection.execute(select(RECORDS))))
    return hash((records, frozenset(connection.scalars(_DIGESTS))))


def _stamp_of(path: Path) -> tuple[int, ...]:
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_mode
