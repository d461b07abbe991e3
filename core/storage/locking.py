"""The locks that keep two programs from changing one workbook at once, even on a file system that has no locks.

Such a file system, a network drive as a rule, gets marker files instead. A marker names its process, and is taken over
when that process is known to have ended.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from core.errors import InputError
from core.files.disk import is_read_only

NAME_TOO_LONG = "its name or path is too long. Shorten the name, or use a folder with a shorter path"

_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL}
_WINDOWS_NAME_TOO_LONG = 206
_SQLITE_LONGEST_PATH = 512
_UNUSED_BYTE = 2**30 + 512
"""The first byte after those that SQLite locks. It is in a page that never holds data."""
_TRANSACTION_WAIT_SECONDS = 5


def _beside(workbook: Path, ending: str) -> Path:
    real = Path(os.path.realpath(workbook))
    return real.with_name(f".{real.name}.{ending}")


def name_is_too_long(workbook: Path) -> bool:
    """Whether the workbook's path leaves no room for its journal, which has the longest name of the files beside it."""
    journal = f"{os.path.realpath(workbook)}-journal"
    try:
        os.lstat(journal)
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG or getattr(error, "winerror", None) == _WINDOWS_NAME_TOO_LONG:
            return True
    return sys.platform != "win32" and len(os.fsencode(journal)) > _SQLITE_LONGEST_PATH


def supports_sqlite_locks(path: Path) -> bool:
    """Whether the file's file system has the byte-range locks that SQLite uses."""
    try:
        with path.open("rb", buffering=0) as stream:
            if sys.platform == "win32":
                import msvcrt

                stream.seek(_UNUSED_BYTE)
                msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.lockf(stream, fcntl.LOCK_SH | fcntl.LOCK_NB, 1, _UNUSED_BYTE)
    except OSError as error:
        return error.errno not in _NO_LOCKS
    return True


class TransactionLock:
    """A stand-in for SQLite's own locks, held for one transaction.

    Without it, a reader would take the journal of a save in progress for that of a crash, and roll the save back.
    """

    def __init__(self, workbook: Path) -> None:
        self._workbook = workbook
        self.is_needed = not supports_sqlite_locks(workbook)
        self._marker = SoftFileLock(_beside(workbook, "busy"), _TRANSACTION_WAIT_SECONDS, thread_local=False)

    @contextmanager
    def held(self, refusal: type[InputError]) -> Iterator[None]:
        """Hold the lock during the block, or raise `refusal` if another program keeps it."""
        with ExitStack() as stack:
            try:
                if self.is_needed and self._workbook.parent.is_dir():
                    stack.enter_context(self._marker)
            except Timeout as error:
                advice = _advice_to_delete(self._marker)
                raise refusal(f"Another program is using {self._workbook.name}. {advice}") from error
            except OSError:
                # A folder that takes no marker takes no journal either, so the workbook can only be read.
                pass
            yield


class WorkbookLock:
    """The right to change a workbook, held by one window or command for as long as it has the workbook open."""

    def __init__(self, workbook: Path) -> None:
        self._workbook = workbook
        self._lock = FileLock(_beside(workbook, "lock"), thread_local=False, fallback_to_soft=False)
        self._marker = SoftFileLock(_beside(workbook, "open"), thread_local=False)

    def claim(self) -> str:
        """Take the lock. The result says why the workbook cannot be changed, and is empty if it can."""
        if is_read_only(self._workbook):
            return "The file is read-only."
        if name_is_too_long(self._workbook):
            return f"{NAME_TOO_LONG[0].upper()}{NAME_TOO_LONG[1:]}."
        lock: BaseFileLock = self._lock
        try:
            # A marker may also come from another computer, which reaches the same folder without locks.
            if not self._take_system_lock() or os.path.lexists(self._marker.lock_file):
                lock = self._marker
                lock.acquire(blocking=False)
        except OSError as error:
            self.release()
            return self._explain(error, lock)
        return ""

    def release(self) -> None:
        """Give up the lock, if it is held, and remove its file."""
        self._marker.release()
        if self._lock.is_locked:
            self._lock.release()
            self._remove_lock_file()

    def _take_system_lock(self) -> bool:
        """Take the lock that ends with the process. The result is False if the file system has no such locks."""
        existed = os.path.lexists(self._lock.lock_file)
        try:
            self._lock.acquire(blocking=False)
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            if not existed:
                self._remove_lock_file()
        return self._lock.is_locked

    def _remove_lock_file(self) -> None:
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def _explain(self, error: OSError, lock: BaseFileLock) -> str:
        if isinstance(error, Timeout):
            in_use = "It is open in another Headland window."
            return f"{in_use} {_advice_to_delete(lock)}" if lock is self._marker else in_use
        if error.errno == errno.ENOSPC:
            return "The disk is full."
        if os.path.lexists(lock.lock_file):
            return f"Its lock cannot be used. {_advice_to_delete(lock)}"
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return "Its folder is read-only."
        return f"Its folder takes no new file: {error.strerror or error}."


def _advice_to_delete(lock: BaseFileLock) -> str:
    return f"If nobody has the workbook open, delete the file {Path(lock.lock_file).name} beside it."
