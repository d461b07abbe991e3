"""The same work on many files, shared among the processor's cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.stack import with_roomy_stack

T = TypeVar("T")

FILES_A_PROCESS = 10
"""Starting a process takes about as long as checking this many."""
_MOST_PROCESSES = 4


def for_each_file(work: Callable[[Path], T], paths: Sequence[Path]) -> Iterator[T]:
    """The results, in order. Both the work and its results must be fit for pickling."""
    processes = min(os.cpu_count() or 1, len(paths) // FILES_A_PROCESS, _MOST_PROCESSES)
    if processes < 2:
        yield from map(partial(_then_collect, work), paths[:-1])
        yield from map(work, paths[-1:])
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Windows can only spawn, so every system does.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), gc.set_threshold, gc.get_threshold())
    try:
        yield from pool.map(partial(_then_collect, work), paths)
    finally:
        pool.shutdown(cancel_futures=True)


def _then_collect(work: Callable[[Path], T], path: Path) -> T:
    """A workbook refers to itself, and a command seldom collects by itself."""
    result = with_roomy_stack(partial(work, path))
    gc.collect(0)
    return result
