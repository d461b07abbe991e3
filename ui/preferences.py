"""What the window remembers between runs. No key or password is among it."""

from pathlib import Path

from PySide6.QtCore import QSettings

from core.disk import data_folder

_MOST_RECENT = 8


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: str = "") -> str:
    return str(_settings().value(key, default))


def keep(key: str, value: str) -> None:
    _settings().setValue(key, value)


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("recent").splitlines() if Path(line).is_file()]


def add_recent(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))
    keep("recent", "\n".join(map(str, paths[:_MOST_RECENT])))
