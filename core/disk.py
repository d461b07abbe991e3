"""Reading and writing whole files, and the user's own data folder."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from core.errors import InputError, file_errors
from core.limits import MEGABYTE


def data_folder() -> Path:
    return Path(os.environ.get("HEADLAND_HOME") or platformdirs.user_data_dir("Headland", appauthor=False))


def read_file(path: Path, most: int) -> bytes:
    with file_errors("read", path):
        if path.stat().st_size > most:
            raise InputError(f"{path.name} is larger than the limit of {most // MEGABYTE:,} MB.")
        return path.read_bytes()


def as_text(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    # In this order, and not by likelihood: a short UTF-8 file with “P₂O₅” in it looks much like Windows text.
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.part")
    with file_errors("write", path):
        scratch.touch()
        try:
            yield scratch
            if path.is_file():
                shutil.copymode(path, scratch)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


def write_file(path: Path, content: bytes) -> None:
    """Write the file whole, or leave what was there."""
    with replacing(path) as scratch, scratch.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def write_user_file(name: str, content: bytes) -> None:
    folder = data_folder()
    with file_errors("create", folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / name, content)
