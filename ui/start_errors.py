"""Showing why Headland could not start, where no console would.

This module imports only the standard library at first, because any other import may be what failed.
"""

import io
import os
import stat
import subprocess
import sys
from contextlib import suppress

_TITLE = "Headland"
_WINDOWS_ERROR_ICON = 0x10


class MissingStream(io.StringIO):
    """A stand-in for a standard stream that a windowed program was not given."""


def has_no_console(*, opening_window: bool) -> bool:
    """Whether an error that is only printed would go unseen.

    A desktop's launcher sends the window's output to a log or discards it. A command's output may be sent there on
    purpose, by a script that a dialog would hold up.
    """
    if sys.stderr is None or isinstance(sys.stderr, MissingStream):
        return True
    try:
        return opening_window and not (sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode))
    except OSError:
        return False


def show_start_error(cause: str, details: str = "") -> None:
    """Show the cause in Qt's message box, or in the system's if Qt cannot be loaded."""
    text = f"Headland could not start.\n\n{cause}"
    try:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QApplication, QMessageBox
    except Exception:
        show_system_message(text)
        return
    _application = QApplication.instance() or QApplication([])
    box = QMessageBox(QMessageBox.Icon.Critical, _TITLE, text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    box.exec()


def show_system_message(text: str) -> None:
    """Show a message without Qt. Outside Windows, the first of the desktops' dialog programs that is installed does."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _WINDOWS_ERROR_ICON)
        return
    for command in (
        ["osascript", "-e", "on run argv", "-e", "display alert (item 1 of argv)", "-e", "end run", text],
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", text],
        ["kdialog", "--title", _TITLE, "--error", text],
        ["xmessage", "-center", text],
    ):
        with suppress(OSError):
            subprocess.run(command, check=False)
            return
