"""Long work, run off the interface thread behind a progress dialog with Cancel."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from ui.dialogs.messages import Cancelled
from ui.threads import start_detached, uncollected

T = TypeVar("T")

_QUIET_MS = 250
_worker = ThreadPoolExecutor(1, "headland")


def start(work: Callable[[], T]) -> Future[T]:
    return _worker.submit(copy_context().run, uncollected, work)


class Latest(Generic[T]):
    """One piece of work, which is started again only when what it depends on has changed, or it did not succeed."""

    def __init__(self) -> None:
        self._state: object = None
        self._future: Future[T] | None = None

    def of(self, state: object, prepare: Callable[[], Callable[[], T]]) -> Future[T]:
        """`prepare` runs on this thread, where it may copy the book, and gives the work."""
        if future := self._future:
            has_failed = future.cancelled() or (future.done() and future.exception())
            if state == self._state and not has_failed:
                return future
            future.cancel()
        self._state, self._future = state, start(prepare())
        return self._future


def _wait(future: Future[Any], give_up: Callable[[QEventLoop], object], flags: QEventLoop.ProcessEventsFlag) -> None:
    loop, poll = QEventLoop(), QTimer()
    poll.timeout.connect(lambda: loop.quit() if future.done() else None)
    poll.start(10)
    give_up(loop)
    loop.exec(flags)
    poll.stop()


class _Progress:
    """How far the work has come. The worker writes it, and the dialog reads it."""

    def __init__(self) -> None:
        self.share, self.is_abandoned = 0.0, False

    def __call__(self, share: float) -> None:
        if self.is_abandoned:
            raise Cancelled
        self.share = share


def _after_a_moment(future: Future[T]) -> Future[T]:
    """Work that is quick ends before any dialog is shown."""
    flags = QEventLoop.ProcessEventsFlag
    _wait(future, lambda loop: QTimer.singleShot(_QUIET_MS, loop, loop.quit), flags.ExcludeUserInputEvents)
    return future


def in_background(parent: QWidget, doing: str, work: Callable[[], T], *, may_cancel: bool = True) -> T:
    """The work must change nothing, and read only a copy of the book: Cancel just stops waiting for its result."""
    return _result_behind_progress(parent, doing, _after_a_moment(start(work)), may_cancel=may_cancel)


def wait_for(parent: QWidget, doing: str, future: Future[T]) -> T:
    """Likewise, for work that was started earlier."""
    return _result_behind_progress(parent, doing, future if future.done() else _after_a_moment(future), may_cancel=True)


def with_progress(parent: QWidget, doing: str, work: Callable[[Callable[[float], None]], T]) -> T:
    """Likewise, for work that reports the share of it that is done. After Cancel, its next report stops it."""
    done = _Progress()
    future = start(lambda: work(done))
    try:
        return _result_behind_progress(parent, doing, _after_a_moment(future), may_cancel=True, done=done)
    finally:
        done.is_abandoned = True


def _follow(dialog: QProgressDialog, done: _Progress) -> None:
    # The dialog's own `setValue` would run the event loop from inside this timer.
    dialog.setBar(bar := QProgressBar(dialog, maximum=100, value=0))
    timer = QTimer(dialog, interval=100)
    timer.timeout.connect(lambda: bar.setValue(int(done.share * 100)))
    timer.start()


def wait_for_drive(parent: QWidget | None, doing: str, work: Callable[[], T]) -> T:
    """Do work on a drive that may never answer. After Cancel, the work holds up nothing else."""
    future = start_detached(work)
    wait([future], _QUIET_MS / 1000)
    return _result_behind_progress(parent, doing, future, may_cancel=True)


def _result_behind_progress(
    parent: QWidget | None, doing: str, future: Future[T], *, may_cancel: bool, done: _Progress | None = None
) -> T:
    flags = QEventLoop.ProcessEventsFlag
    if not future.done():
        progress = QProgressDialog(doing, "Cancel", 0, 0, parent.window() if parent else None)
        progress.setWindowTitle("Headland")
        progress.setWindowModality(Qt.WindowModality.ApplicationModal)
        if done:
            _follow(progress, done)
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
