"""A second process for reading other people's PDFs, which ends when one takes too much memory or time.

PDFium cannot be stopped once it is called, and ends its process if memory runs out. Only Linux enforces a cap on a
process's memory, so this process watches its own use, in the same way on every system.
"""

from __future__ import annotations

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from core import limits
from core.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

_OUT_OF_MEMORY, _OUT_OF_TIME = 71, 72
_SECONDS_BETWEEN_LOOKS = 0.02


class _Task(NamedTuple):
    work: Callable[[], Any]
    most_bytes: int
    most_seconds: float


class _Reader:
    """The process, as the one that started it sees it. It serves one task after another."""

    def __init__(self) -> None:
        # Windows can only spawn, so every system does.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        try:
            with theirs:
                self.process.start()
            # On Windows, the pipe stays open if the process ends before it has taken its end.
            if self.pipe not in wait([self.pipe, self.process.sentinel]):
                raise EOFError
            self.pipe.recv()
        except (EOFError, OSError) as error:
            raise InputError("Headland could not start the process in which it reads a PDF.") from error

    def end(self) -> int | None:
        """Gives the exit code."""
        self.process.kill()
        self.process.join()
        self.pipe.close()
        return self.process.exitcode


_turn = threading.Lock()
_reader: _Reader | None = None
_is_confined = False


def confined(name: str, work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
    """Do work on the named file in the second process, which is started on first use.

    The work, its result and its errors must be fit for pickling. Its module is imported there, so keep that light.
    """
    global _reader
    if _is_confined:
        return work(*arguments, **options)
    task = _Task(partial(work, *arguments, **options), limits.PDF_MEMORY_BYTES, limits.PDF_MINUTES * 60)
    with _turn:
        reader, _reader = _reader if _reader and _reader.process.is_alive() else _Reader(), None
        try:
            reader.pipe.send(task)
            result: T
            result, failure = reader.pipe.recv()
        except (EOFError, OSError) as error:
            reader.process.join(1)
            raise InputError(_refusal(name, reader.end())) from error
        except BaseException:
            # After Ctrl+C, the answer that is still to come would be taken for the next file's.
            reader.end()
            raise
        _reader = reader
    if failure:
        raise failure
    return result


def _refusal(name: str, exit_code: int | None) -> str:
    if exit_code == _OUT_OF_MEMORY:
        return (
            f"Reading {name} takes more than the limit of {limits.PDF_MEMORY_BYTES // limits.MEGABYTE:,} MB of memory."
        )
    if exit_code == _OUT_OF_TIME:
        return f"Reading {name} takes longer than the limit of {limits.PDF_MINUTES} minutes."
    return f"{name} is damaged, or needs more memory than this computer has free."


def _serve(pipe: Any) -> None:
    global _is_confined
    _is_confined = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send("Ready")
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(task: _Task) -> tuple[Any, Exception | None]:
    done = threading.Event()
    threading.Thread(target=_watch, args=(task, done), daemon=True).start()
    try:
        return task.work(), None
    except MemoryError:
        os._exit(1)
    except Exception as error:
        return None, error
    finally:
        done.set()


def _watch(task: _Task, done: threading.Event) -> None:
    deadline, parent = time.monotonic() + task.most_seconds, multiprocessing.parent_process()
    while not done.wait(_SECONDS_BETWEEN_LOOKS):
        if _most_memory_used() > task.most_bytes:
            os._exit(_OUT_OF_MEMORY)
        if time.monotonic() > deadline or not (parent and parent.is_alive()):
            os._exit(_OUT_OF_TIME)


if sys.platform == "win32":

    class _MemoryCounters(ctypes.Structure):
        """Windows' PROCESS_MEMORY_COUNTERS."""

        _fields_ = (
            ("size_and_faults", ctypes.c_uint32 * 2),
            ("peak_working_set", ctypes.c_size_t),
            ("others", ctypes.c_size_t * 6),
            ("peak_committed", ctypes.c_size_t),
        )

    def _most_memory_used() -> int:
        counters, this_process = _MemoryCounters(), ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, ctypes.byref(counters), ctypes.sizeof(counters))
        return int(max(counters.peak_working_set, counters.peak_committed))

elif sys.platform == "linux":

    def _most_memory_used() -> int:
        # `getrusage` would count the peak of the process that started this one.
        return int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024

else:

    def _most_memory_used() -> int:
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
