"""What the window remembers between runs. No key or password is among it.

The data folder and every remembered path may be on a drive that is slow, gone or denied, so the interface thread never
touches them here.
"""

import atexit
import json
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from core.errors import InputError
from core.files.disk import data_folder, read_file, write_user_file
from core.limits import MEGABYTE
from ui.threads import start_detached

Values = dict[str, str]

_MOST_RECENT = 8
_PATIENCE_SECONDS = 0.25
_PATIENCE_AT_EXIT_SECONDS = 2


def _parse(content: bytes) -> Values:
    """Read Qt's INI format, whose escapes are those of JSON, and pass over any line that is damaged.

    QSettings is not used, because it reaches for the disk on the interface thread.
    """
    values = {}
    for line in content.splitlines():
        with suppress(ValueError):
            key, text = line.decode().split("=", 1)
            value = json.loads(text if text.startswith('"') else f'"{text}"')
            if "\0" not in value:
                values[key] = value
    return values


def _format(values: Values) -> bytes:
    lines = (f"{key}={json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())
    return f"[General]\n{''.join(lines)}".encode(errors="backslashreplace")


class _PreferenceFile:
    """The preferences as last read, with the changes that are still to be saved."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stored: Values = {}
        self._unsaved: list[Callable[[Values], Values]] = []
        self._lock = threading.Lock()
        self._exchange: Future[None] | None = None
        self._is_slow = False
        atexit.register(self._save_at_exit)

    def values(self) -> Values:
        self._synchronize()
        with self._lock:
            return self._with_changes()

    def change(self, changed: Callable[[Values], Values]) -> None:
        """Make a change. It is a function of the values, so that what another window has saved is kept."""
        with self._lock:
            self._unsaved.append(changed)
        self._synchronize()

    def _with_changes(self) -> Values:
        values = dict(self._stored)
        for changed in self._unsaved:
            values |= changed(values)
        return values

    def _synchronize(self) -> None:
        """Read and save in the background. A drive that has once kept the window waiting is not waited for again."""
        if not self._exchange or self._exchange.done():
            self._exchange = start_detached(self._read_and_save)
        if not self._is_slow:
            self._is_slow = not wait([self._exchange], _PATIENCE_SECONDS).done

    def _read_and_save(self) -> None:
        with suppress(InputError, OSError):
            stored = _parse(read_file(self._path, MEGABYTE)) if self._path.exists() else {}
            with self._lock:
                self._stored = stored
            while self._unsaved:
                with self._lock:
                    values, count = self._with_changes(), len(self._unsaved)
                write_user_file(self._path, _format(values))
                with self._lock:
                    self._stored, self._unsaved = values, self._unsaved[count:]

    def _save_at_exit(self) -> None:
        if self._unsaved and self._exchange:
            wait([self._exchange], _PATIENCE_AT_EXIT_SECONDS)


@cache
def _file_in(folder: Path) -> _PreferenceFile:
    return _PreferenceFile(folder.absolute() / "window.ini")


def recall(key: str, default: str = "") -> str:
    return _file_in(data_folder()).values().get(key, default)


def keep(key: str, value: str) -> None:
    _file_in(data_folder()).change(lambda values: {key: value})


def recent_files() -> list[Path]:
    """The workbooks last opened, the latest first. Whether they are still there is found out only on opening one."""
    return [Path(line) for line in recall("recent").splitlines()[:_MOST_RECENT] if line]


def add_recent(path: Path) -> None:
    _change_recent(lambda names: [str(path.absolute()), *names])


def forget_recent(path: Path) -> None:
    _change_recent(lambda names: [name for name in names if name != str(path.absolute())])


def _change_recent(changed: Callable[[list[str]], list[str]]) -> None:
    def change(values: Values) -> Values:
        names = dict.fromkeys(changed(values.get("recent", "").splitlines()))
        return {"recent": "\n".join(list(names)[:_MOST_RECENT])}

    _file_in(data_folder()).change(change)


def starting_folder(documents: str) -> Path:
    """Where a file chooser starts: the folder last used or else `documents`, if it can be listed without delay."""
    for folder in dict.fromkeys((recall("folder", documents), documents)):
        with suppress(OSError, ValueError):
            start_detached(partial(_try_listing, folder)).result(_PATIENCE_SECONDS)
            return Path(folder)
    return Path.home()


def _try_listing(folder: str) -> None:
    with os.scandir(folder) as entries:
        next(entries, None)
