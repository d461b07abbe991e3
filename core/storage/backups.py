"""Checked, rolling copies of each workbook, in the user's data folder."""

import hashlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from core.errors import file_errors
from core.files.disk import data_folder, write_user_file
from core.storage.store import Store
from core.storage.versions import FORMAT_VERSION

KEEP_LATEST = 10
KEEP_DAYS = 20
_OLD_FORMAT = " before the upgrade"


def _all_backups() -> Path:
    return data_folder() / "backups"


def backup_folder(workbook: Path) -> Path:
    place = hashlib.sha256(bytes(workbook.resolve())).hexdigest()[:8]
    return _all_backups() / f"{workbook.stem[:60]}-{place}"


def back_up(store: Store) -> Path:
    folder = backup_folder(store.path)
    with file_errors("make a backup in", folder):
        mark = _OLD_FORMAT if store.version() < FORMAT_VERSION else ""
        target = folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{mark}.headland"
        write_user_file(target.relative_to(data_folder()), store.database.copy_to)
        _thin(folder)
    return target


def backups_of(workbook: Path) -> list[Path]:
    """The latest first."""
    return sorted(backup_folder(workbook).glob("*.headland"), reverse=True)


def is_backup(path: Path) -> bool:
    return path.resolve().is_relative_to(_all_backups().resolve())


def backup_time(copy: Path) -> str:
    return copy.stem[:19].replace(".", ":")


def _thin(folder: Path) -> None:
    """Keep the latest few, the last of each of the latest days of changes, and the last in an older format."""
    copies = sorted(folder.glob("*.headland"))
    last_of_day = {copy.name[:10]: copy for copy in copies}
    in_old_format = [copy for copy in copies if copy.stem.endswith(_OLD_FORMAT)]
    kept = {*copies[-KEEP_LATEST:], *list(last_of_day.values())[-KEEP_DAYS:], *in_old_format[-1:]}
    for copy in copies:
        if copy not in kept:
            # Windows will not delete one that is open. It goes the next time.
            with suppress(OSError):
                copy.unlink()
