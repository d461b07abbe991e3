"""Remembered results, each forgotten when something that it read changes."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Self, TypeVar, overload

T = TypeVar("T")
Item = TypeVar("Item")
_UNKNOWN: Any = object()


class OutOfTime(BaseException):
    """The work was broken off. What it finished is remembered, so asking again carries on from there.

    Like an interrupt it is no error, and passes through whatever catches a rule's errors.
    """


class kept(Generic[T]):
    """A property that is worked out once. Python 3.11's `cached_property` takes a lock, which a long log would feel."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: object, kind: type) -> T: ...
    def __get__(self, owner: object, kind: type) -> Self | T:
        if owner is None:
            return self
        value = owner.__dict__[self.name] = self.compute(owner)
        return value


class Memo:
    def __init__(self, owner: Any = None, *, follows: bool = True) -> None:
        self.owner = owner
        self._deadline = math.inf
        self._results: dict[Hashable, Any] = {}
        self._readers: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        """It may still name a reader whose result is gone. At worst, that result is later forgotten once too often."""
        self.running: list[set[Hashable]] = []
        """What each computation under way has read so far."""
        self.follows = follows
        """Without it, nothing notes what it reads and any change forgets everything. It is for a single look."""
        self.put_off: Container[object] = ()
        """Long work that is not to begin yet, and raises `OutOfTime` instead."""
        self._notes: dict[Hashable, set[Any]] = {}
        """For the few results that noted something, directly or through another result: those notes."""
        self._noting: list[set[Any]] = []
        self.supposed: frozenset[Any] = frozenset()
        """The notes that are taken the other way just now. See `supposing`."""
        self._supposed_results: dict[Hashable, Any] = {}

    def read(self, source: Hashable) -> None:
        """Note that the result being computed depends on this source."""
        if self.running:
            self.running[-1].add(source)

    def note(self, note: Hashable) -> None:
        """Attach something to the result being computed, and to every result that reads that one."""
        if self._noting:
            self._noting[-1].add(note)

    def noted(self) -> set[Any]:
        """The notes of the running computation so far."""
        return self._noting[-1] if self._noting else set()

    @contextmanager
    def noting(self) -> Iterator[set[Any]]:
        """Gather the notes of some work. Those still in the set at the end go on to the running computation."""
        notes: set[Any] = set()
        self._noting.append(notes)
        try:
            yield notes
        finally:
            self._noting.pop()
            self.noted().update(notes)

    @contextmanager
    def supposing(self, notes: frozenset[Any]) -> Iterator[None]:
        """Meanwhile a result that carries any of these notes is worked out afresh, and nothing new is remembered."""
        self.supposed = notes
        try:
            yield
        finally:
            self.supposed, self._supposed_results = frozenset(), {}

    def recall(self, key: Any, compute: Callable[..., T], *arguments: object) -> T:
        if self.running:
            self.running[-1].add(key)
        result: T = self._results.get(key, _UNKNOWN)
        notes = self._notes.get(key) if self._notes else None
        if self.supposed and (result is _UNKNOWN or not self.supposed.isdisjoint(notes or ())):
            if (result := self._supposed_results.get(key, _UNKNOWN)) is _UNKNOWN:
                result = self._supposed_results[key] = compute(*arguments)
            return result
        if result is _UNKNOWN:
            self._noting.append(notes := set())
            try:
                result = self._followed(key, compute, arguments) if self.follows else compute(*arguments)
            finally:
                self._noting.pop()
            self._results[key] = result
            if notes:
                self._notes[key] = notes
            elif self._notes:
                self._notes.pop(key, None)
        if notes and self._noting:
            self._noting[-1] |= notes
        return result

    def _followed(self, key: Hashable, compute: Callable[..., T], arguments: tuple[object, ...]) -> T:
        reads: set[Hashable] = set()
        self.running.append(reads)
        try:
            result = compute(*arguments)
        except Exception:
            # Whatever catches the error is then tried again once one of these changes.
            for outer in self.running[-2:-1]:
                outer |= reads
            raise
        finally:
            self.running.pop()
        for source in reads:
            self._readers[source].add(key)
        return result

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = math.inf

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """For a single look: what is worked out meanwhile is not remembered afterward."""
        known = len(self._results)
        yield
        while len(self._results) > known:
            self._results.popitem()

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
        if not self.follows:
            self._results.clear()
        while pending:
            self._notes.pop(gone := pending.pop(), None)
            for key in self._readers.pop(gone, ()):
                if self._results.pop(key, _UNKNOWN) is not _UNKNOWN:
                    pending.append(key)
