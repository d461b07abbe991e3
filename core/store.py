"""The workbook file: SQLite with a rollback journal, so that the one file is always the whole workbook."""

from __future__ import annotations

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import pydantic_core
import sqlalchemy as sa

from core.attachments import digest
from core.book import Change
from core.disk import is_read_only
from core.errors import InputError, NotSaved, file_errors
from core.history import HistoryEntry

APPLICATION_ID = int.from_bytes(b"HDLD")
FORMAT_VERSION = 1

_schema = sa.MetaData()
_records = sa.Table(
    "records",
    _schema,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("data", sa.JSON, nullable=False),
)
_files = sa.Table(
    "files",
    _schema,
    sa.Column("sha256", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
_history = sa.Table(
    "history",
    _schema,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
)
_PUT_RECORD = _records.insert().prefix_with("OR REPLACE")
_DROP_RECORD = _records.delete().where(_records.c.kind == sa.bindparam("k"), _records.c.id == sa.bindparam("i"))
_PUT_FILE = _files.insert().prefix_with("OR IGNORE")
_PUT_HISTORY = _history.insert().prefix_with("OR REPLACE")

_LAST_EDIT = sa.select(_history).order_by(_history.c.number.desc()).limit(1)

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


def address_of(path: PurePath) -> str:
    """Escaped whole, since SQLite refuses the server name that a network path has in an ordinary file URI."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: tuple[int, ...] = ()
        """The file's identity, size, times and mode when it was last known to be as this store left it."""
        self._last_edit = 0
        address = address_of(path.absolute())
        self._engine = sa.create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False),
            poolclass=sa.QueuePool,
            json_serializer=lambda row: pydantic_core.to_json(row).decode(),
        )
        sa.event.listen(self._engine, "connect", _configure)
        sa.event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))

    @classmethod
    def open(cls, path: Path) -> Store:
        # The header is read by hand so that SQLite never touches a file that is not ours.
        with file_errors("open", path), path.open("rb") as stream:
            header = stream.read(100)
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
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
            _schema.create_all(connection)

    def close(self) -> None:
        self._engine.dispose()

    def watch(self) -> None:
        """From now on, save only to a file that nothing else has changed."""
        with file_errors("open", self.path):
            self._stamp, self._last_edit = _stamp_of(self.path), self._read_last_edit()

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
            self._engine.dispose()
        try:
            with closing(Store.open(self.path)) as found:
                same = found._read_last_edit() == self._last_edit
        except InputError as error:
            raise NotSaved(f"{refusal} was changed by another program. {error}") from error
        if not same:
            raise NotSaved(f"{refusal} was replaced by another version, perhaps by a sync service.")
        self._engine.dispose()
        self._stamp = stamp

    def rows(self) -> list[tuple[str, Any]]:
        with self._transaction("read") as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self._damaged()
            try:
                return [(kind, data) for kind, data in connection.execute(sa.select(_records.c.kind, _records.c.data))]
            except (ValueError, TypeError, RecursionError) as error:
                raise self._damaged() from error

    def file(self, sha256: str) -> bytes:
        with self._transaction("read") as connection:
            content: bytes | None = connection.scalar(sa.select(_files.c.content).where(_files.c.sha256 == sha256))
        if not isinstance(content, bytes) or digest(content) != sha256:
            raise self._damaged()
        return content

    def digests(self) -> list[str]:
        with self._transaction("read") as connection:
            return list(connection.scalars(sa.select(_files.c.sha256)))

    def history(self, latest: int | None = None) -> list[HistoryEntry]:
        """Oldest first."""
        query = sa.select(_history.c.entry).order_by(_history.c.number.desc()).limit(latest)
        with self._transaction("read") as connection:
            entries = connection.scalars(query).all()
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
        put = [{"kind": new.table, "id": new.id, "data": new.to_json()} for _, new in changes if new]
        dropped = [{"k": old.table, "i": old.id} for old, new in changes if old and not new]
        contents = [{"sha256": sha256, "content": content} for sha256, content in files.items()]
        number, last_edit = None, self._last_edit
        self.require_unchanged()
        with self._transaction("save to", NotSaved) as connection:
            for statement, rows in ((_PUT_RECORD, put), (_DROP_RECORD, dropped), (_PUT_FILE, contents)):
                if rows:
                    connection.execute(statement, rows)
            for entry in history:
                row = {"number": replacing, "entry": entry.model_dump_json()}
                number = connection.execute(_PUT_HISTORY, row).lastrowid
                last_edit = hash((number, row["entry"]))
        if self._stamp:
            self._last_edit = last_edit
            with suppress(OSError):
                self._stamp = _stamp_of(self.path)
        return number

    def copy_to(self, target: Path) -> None:
        """Make a consistent copy, and check it."""
        with self._transaction("copy") as connection, closing(sqlite3.connect(target)) as copy:
            source: Any = connection.connection.driver_connection
            source.backup(copy)
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged()

    def _read_last_edit(self) -> int:
        """Every save writes the history's last entry, so that entry tells one version of the file from another."""
        with self._transaction("read") as connection:
            return hash(tuple(connection.execute(_LAST_EDIT).first() or ()))

    def _check_tables(self) -> None:
        """A trigger, view, index, virtual table or computed column would run someone else's SQL."""
        listing = (
            "SELECT name, upper(substr(sql, 1, 13)) FROM sqlite_master"
            " WHERE sql IS NOT NULL AND NOT (type = 'table' AND name GLOB 'sqlite_stat[14]')"
        )
        columns = "SELECT name, hidden FROM pragma_table_xinfo(?)"
        with self._transaction("read") as connection:
            found = Counter(map(tuple, connection.exec_driver_sql(listing)))
            if found != Counter((name, "CREATE TABLE ") for name in _schema.tables) or any(
                list(map(tuple, connection.exec_driver_sql(columns, (name,)))) != [(each.name, 0) for each in table.c]
                for name, table in _schema.tables.items()
            ):
                raise InputError(f"{self.path.name} is not opened, because another program has altered its tables.")

    def _damaged(self, kind: type[InputError] = InputError) -> InputError:
        return kind(f"{self.path.name} is damaged. It has been left as it is; open one of its backups.")

    @contextmanager
    def _transaction(self, action: str, kind: type[InputError] = InputError) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            code = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
            cause = next((cause for prefix, cause in _CAUSES.items() if code.startswith(prefix)), None)
            if code.startswith("SQLITE_IOERR") and os.path.exists(self.path):  # noqa: PTH110
                # A drive that has come back does not know the handle that was open when it went.
                self._engine.dispose()
            raise (kind(f"Cannot {action} {self.path.name}: {cause}.") if cause else self._damaged(kind)) from error


def _stamp_of(path: Path) -> tuple[int, ...]:
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_mode


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("synchronous=FULL", "trusted_schema=OFF", "ignore_check_constraints=ON", "cell_size_check=ON"):
        connection.execute(f"PRAGMA {pragma}")
