"""Starting the window."""

import gc
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from core import faults
from core.errors import InputError
from ui import dialogs, preferences, theme
from ui.window import MainWindow

_reporting = False


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Show what no handler caught, once, and keep the window open."""
    global _reporting
    if _reporting or isinstance(error, dialogs.Cancelled):
        return
    _reporting = True
    try:
        if isinstance(error, InputError):
            dialogs.tell(None, str(error))
            return
        words = "Headland met an error of its own. Your entries are saved, but do not rely on this page's findings."
        dialogs.tell(None, words, faults.note(error))
    finally:
        _reporting = False


def start_application() -> QApplication:
    # Each keystroke makes thousands of short-lived traced values, which Python's default would keep stopping to scan.
    gc.set_threshold(50_000)
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Headland")
    theme.apply_theme(preferences.recall("theme", "system"))
    return app


def open_window(path: Path | None) -> int:
    app = start_application()
    sys.excepthook = _report
    window = MainWindow()
    room = window.screen().availableSize()
    window.show() if room.width() > window.width() and room.height() > window.height() + 60 else window.showMaximized()
    if path:
        QTimer.singleShot(0, lambda: dialogs.guarded(window, partial(window.open_path, path)))
    return app.exec()
