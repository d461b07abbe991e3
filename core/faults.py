"""Errors of Headland's own: each is written down, and none may count as a pass."""

import logging
import traceback
from contextlib import suppress
from datetime import datetime

from core.disk import write_user_file
from core.errors import InputError
from core.verdicts import Status, Verdict

LOG_NAME = "last-error.txt"
_logger = logging.getLogger(__name__)
_logger.addHandler(logging.NullHandler())
_noted: set[str] = set()


def note(error: BaseException) -> str:
    """Gives the details. A fault that a long log meets in every row is written once."""
    details = "".join(traceback.format_exception(error))
    _logger.error(details)
    if details not in _noted:
        _noted.add(details)
        with suppress(InputError):
            write_user_file(LOG_NAME, f"{datetime.now()}\n{details}".encode())
    return details


def undecided(error: Exception) -> Verdict:
    """In place of the verdict of a rule that broke. It keeps a report from being signed."""
    note(error)
    return Verdict(
        Status.NEEDS_INPUT,
        message=f"Headland met an error of its own in this check ({type(error).__name__}), so it is undecided.",
        fix=f"The details are in {LOG_NAME}, in Headland's data folder.",
    )
