"""The lock that lets only one window or command change a workbook at a time."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.disk import is_read_only


class WorkbookLock:
    """A locked file beside the workbook. The system releases it when the process ends, however it ends."""

    def __init__(self, workbook: Path) -> None:
        self._workbook = workbook
        self._lock = FileLock(workbook.resolve().with_name(f".{workbook.resolve().name}.lock"), thread_local=False)

    def claim(self) -> str:
        """Take the lock. The result says why the workbook cannot be changed, and is empty if it can."""
        if is_read_only(self._workbook):
            return "The file is read-only."
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return "It is open in another Headland window."
        except OSError as error:
            if error.errno == errno.ENOSPC:
                return "The disk is full."
            if os.path.lexists(lock := Path(self._lock.lock_file)):
                return f"The file {lock.name} beside it cannot be used. If nobody has the workbook open, delete that."
            return "Its folder is read-only."
        return ""

    def release(self) -> None:
        """Give up the lock, if it is held, and remove its file."""
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
