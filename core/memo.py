"""Remembered results, each forgotten when something that it read changes."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Item = TypeVar("Item")


class OutOfTime(BaseException):
    """The work was broken off. What it finished is remembered, so asking again carries on from there.

    Like an interrupt it is no error, and passes through whatever catches a rule's errors.
    """


class kept(Generic[T]):
    """A property that is worked out once. Python 3.11's `cached_property` takes a lock, which a long log would feel."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, owner: object, kind: type) -> T:
        value = owner.__dict__[self.name] = self.compute(owner)
        return value


class Memo:
    def __init__(self, owner: Any = None) -> None:
        self.owner = owner
        self._deadline = math.inf
        self._results: dict[Hashable, Any] = {}
        self._reads: dict[Hashable, set[Hashable]] = {}
        self._readers: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._running: list[set[Hashable]] = []
        self._doubts: dict[Hashable, set[Any]] = {}
        """For the few results that read a doubtful source, directly or not: those sources."""

    def read(self, source: Hashable) -> None:
        """Note that the result being computed depends on this source."""
        if self._running:
            self._running[-1].add(source)

    def doubt(self, source: Hashable) -> None:
        """Mark a source as doubtful, until it is next forgotten."""
        self._doubts[source] = {source}

    def doubts(self) -> set[Any]:
        """The doubtful sources behind what the running computation has read so far."""
        return {each for source in self._doubts.keys() & self._running[-1] for each in self._doubts[source]}

    def recall(self, key: Any, compute: Callable[..., T], *arguments: object) -> T:
        if self._running:
            self._running[-1].add(key)
        if key not in self._results:
            reads: set[Hashable] = set()
            self._running.append(reads)
            try:
                self._results[key] = compute(*arguments)
                if self._doubts and (doubts := self.doubts()):
                    self._doubts[key] = doubts
            except Exception:
                # Whatever catches the error is then tried again once one of these changes.
                for outer in self._running[-2:-1]:
                    outer |= reads
                raise
            finally:
                self._running.pop()
            self._reads[key] = reads
            for source in reads:
                self._readers[source].add(key)
        result: T = self._results[key]
        return result

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = math.inf

    def paced(self, work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """For a long run of remembered results: `within` may break it off after one that was new."""
        for item in items:
            known = len(self._results)
            yield work(item)
            if len(self._results) > known and time.monotonic() > self._deadline:
                raise OutOfTime

    def sources(self) -> Iterable[Hashable]:
        """Everything that the remembered results read."""
        return self._readers.keys()

    def forget(self, changed: Iterable[Hashable]) -> None:
        pending = list(changed)
        while pending:
            self._doubts.pop(gone := pending.pop(), None)
            for key in self._readers.pop(gone, ()):
                del self._results[key]
                for source in self._reads.pop(key):
                    if readers := self._readers.get(source):
                        readers.discard(key)
                pending.append(key)
