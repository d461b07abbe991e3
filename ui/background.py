"""Long work, run off the interface thread behind a progress dialog with Cancel."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from ui.dialogs import Cancelled

T = TypeVar("T")

_QUIET_MS = 250
_worker = ThreadPoolExecutor(1, "headland")


def _uncollected(work: Callable[[], T]) -> T:
    # A collection on this thread could destroy a widget, which Qt allows only on its own.
    gc.disable()
    try:
        return work()
    finally:
        gc.enable()


def start(work: Callable[[], T]) -> Future[T]:
    return _worker.submit(copy_context().run, _uncollected, work)


def _wait(future: Future[Any], give_up: Callable[[QEventLoop], object], flags: QEventLoop.ProcessEventsFlag) -> None:
    loop, poll = QEventLoop(), QTimer()
    poll.timeout.connect(lambda: loop.quit() if future.done() else None)
    poll.start(10)
    give_up(loop)
    loop.exec(flags)
    poll.stop()


def in_background(parent: QWidget, doing: str, work: Callable[[], T], *, may_cancel: bool = True) -> T:
    """The work must change nothing, and read only a copy of the book: Cancel just stops waiting for its result."""
    future, flags = start(work), QEventLoop.ProcessEventsFlag
    _wait(future, lambda loop: QTimer.singleShot(_QUIET_MS, loop, loop.quit), flags.ExcludeUserInputEvents)
    if not future.done():
        progress = QProgressDialog(doing, "Cancel", 0, 0, parent.window())
        progress.setWindowTitle("Headland")
        progress.setWindowModality(Qt.WindowModality.ApplicationModal)
        if may_cancel:
            progress.show()
            _wait(future, lambda loop: progress.canceled.connect(loop.quit), flags.AllEvents)
        else:
            progress.setCancelButton(None)
            progress.show()
            _wait(future, lambda loop: None, flags.ExcludeUserInputEvents)
        cancelled = (may_cancel and progress.wasCanceled()) or not future.done()
        progress.hide()
        progress.deleteLater()
        if cancelled:
            future.cancel()
            raise Cancelled
    return future.result()
