"""Running work off the interface thread."""

import gc
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from core.stack import with_roomy_stack

T = TypeVar("T")

_working: set[int] = set()
_working_lock = threading.Lock()


def uncollected(work: Callable[[], T]) -> T:
    """Do the work with garbage collection off. A collection here could destroy a widget, which only Qt's thread may."""
    with _working_lock:
        _working.add(threading.get_ident())
        gc.disable()
    try:
        return with_roomy_stack(work)
    finally:
        with _working_lock:
            _working.remove(threading.get_ident())
            if not _working:
                gc.enable()


def start_detached(work: Callable[[], T]) -> Future[T]:
    """Start work on a drive that may never answer. It has its own thread, so it holds up no other work and no exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(uncollected(work))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
