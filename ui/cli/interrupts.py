"""Ctrl+C during a command."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from ui.start_errors import MissingStream


@contextmanager
def quiet_interrupts() -> Iterator[Callable[[], None]]:
    """Where Ctrl+C would end the process outright, let it unwind the block first, and print nothing more.

    A library may turn the interrupt into an error of its own, or swallow it, so no later message could be trusted.
    The function that is given raises an interrupt that was swallowed.
    """
    if signal.getsignal(signal.SIGINT) is not signal.SIG_DFL:
        yield lambda: None
        return
    interrupted = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        interrupted = True
        sys.stdout = sys.stderr = MissingStream()
        raise KeyboardInterrupt

    def stop_if_asked() -> None:
        if interrupted:
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop_if_asked
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop_if_asked()
