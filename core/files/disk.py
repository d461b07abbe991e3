"""Reading and writing whole files, and the user's own data folder. No other module writes a file."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import platformdirs

from core.errors import InputError, file_errors
from core.files.file_use import has_another_use, note_use
from core.files.irreplaceable import irreplaceable_kind, is_journal_of_a_workbook, loses_json_workbook, only_adds_to_pdf
from core.limits import MEGABYTE

_ILLEGAL_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\u202a-\u202e\u2066-\u2069]')
"""What Windows forbids, and the marks that reverse text and so disguise an ending."""
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *(\.|$)")
_LONGEST_STEM = 120

FileContent = bytes | Callable[[Path], None]
"""A file's bytes, or a function that fills the empty file it is given, as SQLite must."""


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
    note_use(path)
    with file_errors("read", path):
        if path.stat().st_size > most:
            raise InputError(f"{path.name} is larger than the limit of {most // MEGABYTE:,} MB.")
        return path.read_bytes()


def as_text(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    # In this order, and not by likelihood: a short UTF-8 file with “P₂O₅” in it looks much like Windows text.
    return (content and UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


def write_file(path: Path, content: FileContent, *, new: bool = False, private: bool = False) -> None:
    """Write the file whole, or leave what was there. It refuses every target that `check_target` refuses.

    A `new` file replaces nothing at all. A `private` file can be read only by its owner.
    """
    check_target(path, content if isinstance(content, bytes) else None, new=new)
    with file_errors("write", path):
        target, rollback = path.resolve(), _rollback.get()
        original = _copy_aside(target) if rollback and target.exists() else None
        try:
            _replace(target, content, private=private)
        except BaseException:
            _discard(original)
            raise
    if rollback:
        rollback.written.append((target, original))
    note_use(path)


def write_user_file(name: str | Path, content: FileContent) -> None:
    """Write a file that Headland keeps for itself in the data folder. A command that later fails does not undo it."""
    path = data_folder() / name
    make_folder(path.parent)
    with file_errors("write", path):
        _refuse_by_content(path)
        _replace(path.resolve(), content)


def make_folder(folder: Path) -> None:
    with file_errors("create", folder):
        folder.mkdir(parents=True, exist_ok=True)


def check_target(path: Path, content: bytes | None = None, *, new: bool = False) -> None:
    """Raise an error that says why, if the path may not be written. Call it to refuse before any long work.

    Given the `content`, it allows a PDF to be replaced by one that only adds to it, which is what signing does.
    """
    with file_errors("write", path):
        if new and os.path.lexists(path):
            raise InputError(f"{path} already exists. Choose another name.")
        if content is not None and _is_writable_file(path):
            if only_adds_to_pdf(path, content):
                return
            if loses_json_workbook(path, content):
                raise _refusal(path, "a workbook")
        _refuse_by_content(path)
        if has_another_use(path):
            raise _refusal(path, "a file that Headland is also reading or writing")


def _refuse_by_content(path: Path) -> None:
    if _is_writable_file(path) and (kind := irreplaceable_kind(path)):
        raise _refusal(path, kind)
    if is_journal_of_a_workbook(path.resolve()):
        raise _refusal(path, "a workbook's journal")


def _refusal(path: Path, kind: str) -> InputError:
    return InputError(f"{path.name} is {kind}, so it is not overwritten. Choose another name.")


def _is_writable_file(path: Path) -> bool:
    """Give False if nothing is at the path, and raise an error if it holds anything but a writable, regular file."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        path.parent.stat()
        return False
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or pipe"
        raise InputError(f"Cannot write {path}: it is {kind}, not a file.")
    if is_read_only(path):
        raise InputError(f"Cannot write {path}: it is read-only.")
    return True


class Rollback:
    """The files written inside `all_or_nothing`, each with a copy of the file that it replaced, if any."""

    def __init__(self) -> None:
        self.written: list[tuple[Path, Path | None]] = []

    def undo(self) -> None:
        """Put every target back as it was."""
        while self.written:
            target, original = self.written.pop()
            with file_errors("restore", target):
                if original:
                    original.replace(target)
                else:
                    target.unlink(missing_ok=True)


_rollback: ContextVar[Rollback | None] = ContextVar("rollback", default=None)


@contextmanager
def all_or_nothing() -> Iterator[Rollback]:
    """Undo each `write_file` of the block if it raises an error. Inside another such block, it joins that one."""
    if outer := _rollback.get():
        yield outer
        return
    token = _rollback.set(rollback := Rollback())
    try:
        yield rollback
    except BaseException:
        rollback.undo()
        raise
    finally:
        _rollback.reset(token)
    for _, original in rollback.written:
        _discard(original)


def _replace(target: Path, content: FileContent, *, private: bool = False) -> None:
    """Fill a scratch file and rename it, so that the target is at every moment either the old file or the new."""
    scratch = _scratch_beside(target, content, private=private)
    try:
        scratch.replace(target)
    except BaseException:
        _discard(scratch)
        raise
    _flush_folder(target.parent)


def _scratch_beside(target: Path, content: FileContent, *, private: bool = False) -> Path:
    """Make a hidden file that has this content and the target's permissions."""
    scratch = target.with_name(f".{secrets.token_hex(6)}.part")
    scratch.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        # The target may not exist yet, and many network shares and memory sticks refuse chmod.
        with suppress(OSError):
            shutil.copymode(target, scratch)
        if isinstance(content, bytes):
            with scratch.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
        else:
            content(scratch)
    except BaseException:
        _discard(scratch)
        raise
    return scratch


def _copy_aside(target: Path) -> Path:
    found, copy = target.stat(), _scratch_beside(target, target.read_bytes())
    with suppress(OSError):
        os.utime(copy, ns=(found.st_atime_ns, found.st_mtime_ns))
    return copy


def _discard(scratch: Path | None) -> None:
    if scratch:
        with suppress(OSError):
            scratch.unlink()


def _flush_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows and some network drives cannot do this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
