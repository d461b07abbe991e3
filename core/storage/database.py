"""The connection to a workbook file, with SQLite's errors put into words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from core.errors import InputError
from core.storage.locking import NAME_TOO_LONG, TransactionLock, name_is_too_long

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


def address_of(path: PurePath, *, locking: bool = True) -> str:
    """The path is escaped whole, since SQLite refuses the server name that a network path has in a file URI."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw{'' if locking else '&nolock=1'}"


def is_sound(connection: Connection) -> bool:
    return connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok"


class Database:
    """It opens the file on first use, and lets one thread use it at a time: backups and reports read from another."""

    def __init__(self, path: Path, *, locking: bool = True) -> None:
        self.path = path
        self._lock = TransactionLock(path) if locking else None
        address = address_of(path.absolute(), locking=self._lock is not None and not self._lock.is_needed)
        # The driver would begin a transaction only at the first write, so `transaction` begins each one itself.
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False),
            poolclass=NullPool,
        )
        self._connection: Connection | None = None
        self._turn = threading.RLock()

    def close(self) -> None:
        """The next use opens the file afresh."""
        with self._turn:
            if self._connection:
                self._connection.close()
            self._connection = None

    def damaged(self, error_type: type[InputError] = InputError) -> InputError:
        return error_type(f"{self.path.name} is damaged. It has been left as it is; open one of its backups.")

    @contextmanager
    def transaction(self, action: str, error_type: type[InputError] = InputError) -> Iterator[Connection]:
        """Commit the block's work whole or not at all. A failure says “Cannot {action} {file}”, and why."""
        with self.connected(action, error_type) as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def connected(self, action: str, error_type: type[InputError] = InputError) -> Iterator[Connection]:
        """Use the file outside a transaction."""
        try:
            with self._turn, self._lock.held(error_type) if self._lock else nullcontext():
                connection = self._connect()
                with connection.begin():
                    yield connection
        except (DBAPIError, sqlite3.Error) as error:
            code = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
            if code.startswith("SQLITE_IOERR") and os.path.exists(self.path):  # noqa: PTH110
                # A drive that has come back does not know the handle that was open when it went.
                self.close()
            raise self._explained(code, action, error_type) from error

    def copy_to(self, target: Path) -> None:
        """Make a consistent copy in an empty file, and check it."""
        with self.transaction("copy") as source, closing(Database(target, locking=False)) as database:
            copy = database._connect()
            _driver_of(source).backup(_driver_of(copy))
            if not is_sound(copy):
                raise self.damaged()

    def _connect(self) -> Connection:
        if self._connection is None:
            self._connection = self._engine.connect()
            try:
                with self._connection.begin():
                    for pragma in _PRAGMAS:
                        self._connection.exec_driver_sql(f"PRAGMA {pragma}")
            except DBAPIError:
                self.close()
                raise
        return self._connection

    def _explained(self, code: str, action: str, error_type: type[InputError]) -> InputError:
        cause = next((cause for prefix, cause in _CAUSES.items() if code.startswith(prefix)), None)
        if code.startswith("SQLITE_CANTOPEN") and name_is_too_long(self.path):
            cause = NAME_TOO_LONG
        return error_type(f"Cannot {action} {self.path.name}: {cause}.") if cause else self.damaged(error_type)


def _driver_of(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver
