"""A second process that checks a large workbook's logs from the end, while the first checks them from the start.

The first never waits for it. Whatever the second does not deliver, for any reason, the first does itself.
"""

from __future__ import annotations

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core import faults
from core.book import Book
from core.law import Review
from core.store import version_of
from core.stretches import Stretches
from core.workbook import SUFFIX
from reports.results import Results

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

LEAST_BYTES = 5_000_000
"""A smaller workbook is checked by the time that a second process has read it."""


@contextmanager
def second_core(path: Path, as_of: date | None) -> Iterator[Callable[[Book], None] | None]:
    """Enter it before the file is read. If a second process starts, it gives what to call with the book."""
    with ExitStack() as stack:
        share = None
        with suppress(OSError):
            if path.suffix.lower() == SUFFIX and path.stat().st_size >= LEAST_BYTES and (os.cpu_count() or 1) > 1:
                share = _start(stack, path, as_of)
        yield share


def _start(stack: ExitStack, path: Path, as_of: date | None) -> Callable[[Book], None] | None:
    import multiprocessing

    if multiprocessing.parent_process():
        # Many files are being checked side by side, so the cores are taken.
        return None
    context, version = multiprocessing.get_context("spawn"), version_of(path)
    inbox, outbox = context.Pipe(duplex=False)
    stack.enter_context(inbox)
    with outbox:
        process = context.Process(target=_from_the_end, args=(path, as_of, outbox, gc.get_threshold()), daemon=True)
        process.start()
    stack.callback(process.join)
    stack.callback(process.kill)
    return partial(_from_the_start, path, version, inbox, process.kill)


def _grounds(path: Path, book: Book) -> object:
    """All that the results rest on. The file is looked at after it was read, so a save in between shows."""
    return version_of(path), book.as_of.value, [review.to_json() for review in book.rows(Review)]


def _from_the_end(path: Path, as_of: date | None, outbox: Connection, threshold: tuple[int, ...]) -> None:
    # A pipe holds little, and the first process is often busy, so a thread does the sending.
    from concurrent.futures import ThreadPoolExecutor
    from multiprocessing import parent_process

    first = parent_process()
    gc.set_threshold(*threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The first process meets any error again, and reports it.
    with suppress(Exception), ThreadPoolExecutor(1) as post:
        if (book := Results.of(path, as_of).book).memo.follows:
            return
        grounds, stretches = _grounds(path, book), Stretches(book)
        for start in reversed(stretches.starts):
            # What the first stretch leaves behind is mostly needed for the others too.
            with nullcontext() if start == stretches.starts[-1] else book.memo.briefly():
                packed = stretches.packed(start)
            if faults.count() or not (first and first.is_alive()):
                return
            post.submit(outbox.send, (grounds, start, packed))


def _from_the_start(path: Path, version: object, inbox: Connection, stop: Callable[[], None], book: Book) -> None:
    # What is left undone here is done by the check that follows, which also reports any error.
    with suppress(Exception):
        # Text that cannot be read puts in doubt whatever read it, and only this process could follow that.
        if version_of(path) == version and not book.memo.follows:
            grounds, stretches = _grounds(path, book), Stretches(book)
            stretches.check_the_rest()
            pending = deque(stretches.starts)
            while pending:
                if not inbox.poll():
                    stretches.check(pending.popleft())
                elif (delivery := inbox.recv())[:2] == (grounds, pending.pop()):
                    stretches.accept(*delivery[1:])
                else:
                    break
    stop()
