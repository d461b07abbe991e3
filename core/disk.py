"""Reading and writing whole files, and the user's own data folder."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from core.errors import InputError, file_errors
from core.limits import MEGABYTE

_ILLEGAL_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\u202a-\u202e\u2066-\u2069]')
"""What Windows forbids, and the marks that reverse text and so disguise an ending."""
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *(\.|$)")
_LONGEST_STEM = 120


def file_name(stem: str, ending: str) -> str:
    """A name that any system takes, from text such as a site's name."""
    legal = _ILLEGAL_IN_NAMES.sub("", " ".join(stem.split()))
    short = legal.encode(errors="ignore")[:_LONGEST_STEM].decode(errors="ignore").strip(". ") or "Untitled"
    return f"{'_' * bool(_DEVICE.match(short))}{short}{ending}"


def is_read_only(path: Path) -> bool:
    """The mark counts even for an administrator, whom the system would let past it."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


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
    return (content and UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.part")
    with file_errors("write", path):
        if path.is_file() and is_read_only(path):
            raise InputError(f"Cannot write {path}: it is read-only.")
        scratch.touch()
        try:
            yield scratch
            if path.is_file():
                shutil.copymode(path, scratch)
            scratch.replace(path)
        finally:
            with suppress(OSError):
                scratch.unlink()
    _flush_folder(path.parent)


def _flush_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows and some network drives cannot do this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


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
