"""Waiting for a drive to answer before the window uses it, so that one that hangs can be canceled."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import InputError, file_errors
from core.storage.reviews import own_checks
from ui import preferences
from ui.background import wait_for_drive


def reach_file(parent: QWidget, path: Path) -> None:
    """Wait until the file can be read. One that is gone is taken off the list of recent files."""

    def read() -> None:
        with path.open("rb") as stream:
            stream.read(1)

    with file_errors("open", path):
        try:
            wait_for_drive(parent, f"Waiting for {path.name}…", read)
        except FileNotFoundError:
            preferences.forget_recent(path)
            raise


def reach_data_folder(parent: QWidget) -> None:
    """Wait until the data folder answers. A refusal is an answer, and is reported by the step that needs the folder."""
    with suppress(InputError):
        wait_for_drive(parent, "Waiting for Headland's data folder…", own_checks)
