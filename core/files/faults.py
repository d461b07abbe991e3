"""Errors of Headland's own: each is written down, and none may count as a pass."""

import logging
import traceback
from contextlib import suppress
from datetime import datetime

from core.errors import InputError
from core.files.disk import data_folder, write_user_file

LOG_NAME = "last-error.txt"
_logger = logging.getLogger(__name__)
_logger.addHandler(logging.NullHandler())
_noted: set[object] = set()
_count = 0
WHERE_NOTED = f"The details are in {LOG_NAME}, in Headland's data folder."
UNRELIABLE = f"Headland met an error of its own, so do not rely on this result. {WHERE_NOTED}"


def note(error: BaseException) -> str:
    """Gives the details. A fault that a long log meets in every row is written once."""
    global _count
    _count += 1
    details = "".join(traceback.format_exception(error))
    _logger.error(details)
    if (seen := (data_folder(), details)) not in _noted:
        _noted.add(seen)
        with suppress(InputError):
            write_user_file(LOG_NAME, f"{datetime.now()}\n{details}".encode(errors="replace"))
    return details


def count() -> int:
    """How many have been met since the process began."""
    return _count


def explained(error: Exception, where: str) -> str:
    """Write the error down, and give what to show in place of the result."""
    if isinstance(error, InputError):
        return str(error)
    note(error)
    return f"Headland met an error of its own {where} ({type(error).__name__}). {WHERE_NOTED}"
