"""The one kind of error that is shown to users as it stands."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(Exception):
    """Something the user gave cannot be used. The message names the cause in one line."""


class NotSaved(InputError):
    """The edit was sound, but the workbook's file did not take it. The same edit may succeed later."""


_IN_USE = (5, 32, 33)
"""Windows' codes for a file that another program has open. Replacing one gives 5, as a read-only one does."""


@contextmanager
def file_errors(action: str, path: Path) -> Iterator[None]:
    """Turn the operating system's refusal into a message that names the file."""
    try:
        yield
    except OSError as error:
        in_use = getattr(error, "winerror", None) in _IN_USE and os.path.isfile(path)  # noqa: PTH113
        advice = " If it is open in another program, such as Acrobat or Excel, close it there and try again." * in_use
        raise InputError(f"Cannot {action} {path}: {error.strerror or error}.{advice}") from error


def quoted(text: str, most: int = 40) -> str:
    """A user's text, short enough and flat enough for a one-line message."""
    flat = " ".join(text.split())
    return f"“{flat[:most]}…”" if len(flat) > most else f"“{flat}”"
