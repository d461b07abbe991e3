"""The workbook file: SQLite with a rollback journal, so that the one file is always the whole workbook."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import pydantic_core

from core.attachments import digest
from core.book import Change
from core.disk import is_read_only
from core.errors import InputError, NotSaved, file_errors
from core.history import HistoryEntry
from core.locking import NAME_TOO_LONG, TransactionLock, name_is_too_long

APPLICATION_ID = int.from_bytes(b"HDLD")
FORMAT_VERSION = 2
"""Format 2 only adds tables and entries, so format 1 is read as it is, and is marked as 2 when it is next saved."""

_HEADER = 100
_TABLES = {
    "records": ("kind TEXT NOT NULL", "id TEXT NOT NULL", "data JSON NOT NULL", "PRIMARY KEY (kind, id)"),
    "files": ("sha256 TEXT NOT NULL", "content BLOB NOT NULL", "PRIMARY KEY (sha256)"),
    "history": ("number INTEGER NOT NULL", "entry TEXT NOT NULL", "PRIMARY KEY (number)"),
}
"""Each table's columns, and then its key."""
_PRAGMAS = (
    "synchronous=FULL",
    "secure_delete=ON",
    "trusted_schema=OFF",
    "ignore_check_constraints=ON",
    "cell_size_check=ON",
)
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only, or the file was moved",
    "SQLITE_CANTOPEN": "the file or its folder is missing or read-only",
    "SQLITE_BUSY": "another program is using the file",
    "SQLITE_IOERR": "the disk is full or disconnected, or reported an error",
}


def refuse_newer(name: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(f"{name} is in format {version}, from a newer Headland. Update Headland to open it.")


def address_of(path: PurePath, *, locking: bool = True) -> str:
    """Escaped whole, since SQLite refuses the server name that a network path has in an ordinary file URI."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw{'' if locking else '&nolock=1'}"


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: tuple[int, ...] = ()
        """The file's identity, size, times and mode when it was last known to be as this store left it."""
        self._lock = TransactionLock(path)
        self._address = address_of(path.absolute(), locking=not self._lock.is_needed)
        self._fingerprint = 0
        """What tells the content that this store left in the file from any other version of it."""
        self._connection: sqlite3.Connection | None = None
        self._turn = threading.RLock()
        """Backups and reports read from another thread."""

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
        with self._transaction("create") as connection:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            for name, parts in _TABLES.items():
                connection.execute(f"CREATE TABLE {name} ({', '.join(parts)})")

    def close(self) -> None:
        """The next use opens the file afresh."""
        with self._turn:
            if self._connection:
                self._connection.close()
            self._connection = None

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

    def rows(self) -> Iterator[tuple[str, Any]]:
        with self._transaction("read") as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged()
            stored = deque(connection.execute("SELECT kind, data FROM records"))
        try:
            # Each text is let go once it is read, so that a long log is not held twice.
            while stored:
                kind, data = stored.popleft()
                yield kind, pydantic_core.from_json(data)
        except (ValueError, TypeError) as error:
            raise self._damaged() from error

    def file(self, sha256: str) -> bytes:
        content = next(iter(self._column("SELECT content FROM files WHERE sha256 = ?", sha256)), None)
        if content is None:
            raise InputError(
                f"{self.path.name} no longer holds that file. If it was removed in another window, open the workbook "
                "again. Otherwise, open one of its backups."
            )
        if not isinstance(content, bytes) or digest(content) != sha256:
            raise self._damaged()
        return content

    def digests(self) -> list[str]:
        return self._column("SELECT sha256 FROM files")

    def history(self, latest: int | None = None) -> list[HistoryEntry]:
        """Oldest first."""
        entries = self._column(
            "SELECT entry FROM history ORDER BY number DESC LIMIT ?", -1 if latest is None else latest
        )
        try:
            return [HistoryEntry.model_validate_json(entry) for entry in reversed(entries)]
        except ValueError as error:
            raise self._damaged() from error

    def commit(
        self,
        changes: Sequence[Change],
        files: Mapping[str, bytes],
        history: Iterable[HistoryEntry],
        replacing: int | None = None,
    ) -> int | None:
        """Write one edit in one transaction. Gives its number in the history, which later typing may replace."""
        put = [(new.table, new.id, pydantic_core.to_json(new.to_json()).decode()) for _, new in changes if new]
        dropped = [(old.table, old.id) for old, new in changes if old and not new]
        number = None
        with self._writing() as connection:
            if connection.execute("PRAGMA user_version").fetchone() != (FORMAT_VERSION,):
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            connection.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", put)
            connection.executemany("DELETE FROM records WHERE kind = ? AND id = ?", dropped)
            connection.executemany("INSERT OR IGNORE INTO files VALUES (?, ?)", files.items())
            for entry in map(HistoryEntry.model_dump_json, history):
                number = connection.execute(
                    "INSERT OR REPLACE INTO history VALUES (?, ?)", (replacing, entry)
                ).lastrowid
        return number

    def may_hold_deleted_bytes(self) -> bool:
        """Whether the file has free pages from format 1, which did not overwrite what it deleted."""
        return self._column("PRAGMA user_version") == [1] and self._column("PRAGMA freelist_count") != [0]

    def erase(self, files: Iterable[str], *, history: bool = False) -> None:
        """Overwrite the files with these digests, and the history if asked, and then compact the workbook."""
        with self._writing() as connection:
            connection.executemany("DELETE FROM files WHERE sha256 = ?", [(sha256,) for sha256 in files])
            if history:
                connection.execute("DELETE FROM history")
        self.require_unchanged()
        # SQLite cannot compact a file inside a transaction. It does so whole or not at all.
        with self._connected("compact", NotSaved) as connection:
            connection.execute("VACUUM")
        self._restamp()

    def copy_to(self, target: Path) -> None:
        """Make a consistent copy, and check it."""
        address = address_of(target.absolute(), locking=False)
        with self._transaction("copy") as connection, closing(sqlite3.connect(address, uri=True)) as copy:
            connection.backup(copy)
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged()

    def _read_fingerprint(self) -> int:
        with self._transaction("read") as connection:
            return _fingerprint_of(connection)

    def _restamp(self) -> None:
        if self._stamp:
            with suppress(OSError):
                self._stamp = _stamp_of(self.path)

    def _check_tables(self) -> None:
        """A trigger, view, index, virtual table or computed column would run someone else's SQL."""
        listing = (
            "SELECT name, upper(substr(sql, 1, 13)) FROM sqlite_master"
            " WHERE sql IS NOT NULL AND NOT (type = 'table' AND name GLOB 'sqlite_stat[14]')"
        )
        columns = "SELECT name, hidden FROM pragma_table_xinfo(?)"
        with self._transaction("read") as connection:
            if Counter(connection.execute(listing)) != Counter((name, "CREATE TABLE ") for name in _TABLES) or any(
                connection.execute(columns, (name,)).fetchall() != [(each.split()[0], 0) for each in parts[:-1]]
                for name, parts in _TABLES.items()
            ):
                raise InputError(f"{self.path.name} is not opened, because another program has altered its tables.")

    def _damaged(self, kind: type[InputError] = InputError) -> InputError:
        return kind(f"{self.path.name} is damaged. It has been left as it is; open one of its backups.")

    def _column(self, query: str, *parameters: object) -> list[Any]:
        with self._transaction("read") as connection:
            return [value for (value,) in connection.execute(query, parameters)]

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(self._address, uri=True, isolation_level=None, check_same_thread=False)
            try:
                for pragma in _PRAGMAS:
                    self._connection.execute(f"PRAGMA {pragma}")
            except sqlite3.Error:
                self.close()
                raise
        return self._connection

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction on a file that nothing else has changed, and remember the version that it leaves."""
        self.require_unchanged()
        with self._transaction("save to", NotSaved) as connection:
            yield connection
            fingerprint = _fingerprint_of(connection) if self._stamp else 0
        self._fingerprint = fingerprint
        self._restamp()

    @contextmanager
    def _transaction(self, action: str, kind: type[InputError] = InputError) -> Iterator[sqlite3.Connection]:
        with self._connected(action, kind) as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def _connected(self, action: str, kind: type[InputError]) -> Iterator[sqlite3.Connection]:
        try:
            with self._turn, self._lock.held(kind), self._connect() as connection:
                yield connection
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "")
            cause = next((cause for prefix, cause in _CAUSES.items() if code.startswith(prefix)), None)
            if code.startswith("SQLITE_CANTOPEN") and name_is_too_long(self.path):
                cause = NAME_TOO_LONG
            if code.startswith("SQLITE_IOERR") and os.path.exists(self.path):  # noqa: PTH110
                # A drive that has come back does not know the handle that was open when it went.
                self.close()
            raise (kind(f"Cannot {action} {self.path.name}: {cause}.") if cause else self._damaged(kind)) from error


def version_of(path: Path) -> object:
    """It differs after any save. SQLite's header counts them, where a file system's clock is too coarse to."""
    with path.open("rb") as stream:
        return _stamp_of(path), stream.read(_HEADER)


def _fingerprint_of(connection: sqlite3.Connection) -> int:
    """Tell one version of a workbook from another.

    Every edit writes the history's last entry, so that entry stands for the records. With no history, the records
    themselves are read. The stored files count too, because a version that has erased one cannot serve this one's Undo.
    """
    last_edit = connection.execute("SELECT number, entry FROM history ORDER BY number DESC LIMIT 1").fetchone()
    records = last_edit or sum(map(hash, connection.execute("SELECT kind, id, data FROM records")))
    return hash((records, frozenset(connection.execute("SELECT sha256 FROM files"))))


def _stamp_of(path: Path) -> tuple[int, ...]:
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_mode
