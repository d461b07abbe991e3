"""Starting the window."""

import gc
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core.errors import InputError
from core.files import faults
from ui import preferences, theme
from ui.dialogs import messages
from ui.scaling import scaled_to_fit
from ui.shell.window import MainWindow
from ui.start_errors import has_no_console, show_system_message

_reporting = False
_RETRY_MS = 200


class Application(QApplication):
    asked_to_open = Signal(Path)

    def event(self, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.asked_to_open.emit(Path(event.file()))
            return True
        return super().event(event)


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Show what no handler caught, once, and keep the window open."""
    global _reporting
    if _reporting or isinstance(error, messages.Cancelled):
        return
    _reporting = True
    try:
        if isinstance(error, InputError):
            messages.tell(None, str(error))
            return
        words = "Headland met an error of its own. Your entries are saved, but do not rely on this page's findings."
        messages.tell(None, words, faults.note(error))
    finally:
        _reporting = False


def _report_qt_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt ends the process when it cannot load the libraries for the screen, so its last words are shown without it."""
    print(message, file=sys.stderr, flush=True)
    if kind is QtMsgType.QtFatalMsg and has_no_console(opening_window=True):
        show_system_message(f"Headland could not start.\n\n{message}")


def start_application() -> Application:
    # Each keystroke makes thousands of short-lived traced values, which Python's default would keep stopping to scan.
    gc.set_threshold(50_000)
    # What is loaded by now lasts, and the first collection would stop to scan it all.
    gc.freeze()
    qInstallMessageHandler(_report_qt_message)
    with scaled_to_fit():
        app = Application(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setApplicationName("Headland")
    theme.apply_theme(preferences.recall("theme", "system"))
    return app


def _open_when_free(window: MainWindow, path: Path) -> None:
    """A dialog that is open belongs to the present workbook, which must not be closed beneath it."""
    if QApplication.activeModalWidget():
        QTimer.singleShot(_RETRY_MS, window, partial(_open_when_free, window, path))
    else:
        messages.guarded(window, partial(window.open_path, path))


def open_window(path: Path | None) -> int:
    app = start_application()
    sys.excepthook = _report
    window = MainWindow()
    room = window.screen().availableSize()
    window.show() if room.width() > window.width() and room.height() > window.height() + 60 else window.showMaximized()
    app.asked_to_open.connect(partial(_open_when_free, window))
    if path:
        QTimer.singleShot(0, partial(_open_when_free, window, path))
    return app.exec()
