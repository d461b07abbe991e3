"""The one kind of error that is shown to users as it stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(Exception):
    """Something the user gave cannot be used. The message names the cause in one line."""


@contextmanager
def file_errors(action: str, path: Path) -> Iterator[None]:
    """Turn the operating system's refusal into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {action} {path}: {error.strerror or error}.") from error


def quoted(text: str, most: int = 40) -> str:
    """A user's text, short enough and flat enough for a one-line message."""
    flat = " ".join(text.split())
    return f"“{flat[:most]}…”" if len(flat) > most else f"“{flat}”"
