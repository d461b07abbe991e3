"""A book's one cache. Each result is remembered until something that it read changes."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Item = TypeVar("Item")
_UNKNOWN: Any = object()


class OutOfTime(BaseException):
    """The work was broken off. What it finished is remembered, so asking again carries on from there.

    Like an interrupt it is no error, and passes through whatever catches a rule's errors.
    """


class Noted(NamedTuple):
    """A result that carries notes, which every computation that reads it takes on. Few results have any."""

    value: Any
    notes: set[Any]


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self._readers: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        """The results that read each source. One that is already gone is at worst forgotten once too often."""
        self.is_frozen = False
        """Whether the book will never be edited, so that no result need note what it read."""
        self.computing: Hashable | None = None
        """The key of the result that whatever is read just now goes into."""
        self._notes: set[Any] | None = None
        """What the running computation has noted so far."""
        self.supposed: frozenset[Any] = frozenset()
        """The notes that are taken the other way just now. See `supposing`."""
        self._supposed_results: dict[Hashable, Any] = {}
        self._deadline = math.inf

    def read(self, source: Hashable) -> None:
        """Record that the result being computed depends on this source."""
        if not self.is_frozen and self.computing is not None:
            self._readers[source].add(self.computing)

    def recall(self, key: Hashable | type, compute: Callable[..., T], *arguments: object) -> T:
        """The result with this key, which is computed if it is not remembered."""
        if not self.is_frozen and self.computing is not None:
            self._readers[key].add(self.computing)
        result: T = self._results.get(key, _UNKNOWN)
        if result is _UNKNOWN or type(result) is Noted:
            return self.recall_in(self._results, key, key, compute, arguments)
        return result

    def recall_in(
        self,
        results: dict[Any, Any],
        key: Hashable,
        owner: Hashable | None,
        compute: Callable[..., T],
        arguments: tuple[object, ...],
    ) -> T:
        """Recall one of `results`, which are all forgotten with the result whose key is `owner`."""
        result = results.get(key, _UNKNOWN)
        if self.supposed and (result is _UNKNOWN or (type(result) is Noted and result.notes & self.supposed)):
            if (result := self._supposed_results.get((id(results), key), _UNKNOWN)) is _UNKNOWN:
                # `results` is held too, so that no other dictionary can take its id.
                result = self._supposed_results[id(results), key] = compute(*arguments), results
            supposed: T = result[0]
            return supposed
        if result is _UNKNOWN:
            outer = self.computing, self._notes
            self.computing, self._notes = owner, None
            try:
                result = compute(*arguments)
                result = results[key] = Noted(result, self._notes) if self._notes else result
            finally:
                self.computing, self._notes = outer
        if type(result) is Noted:
            self.noted().update(result.notes)
            result = result.value
        value: T = result
        return value

    def note(self, note: Hashable) -> None:
        """Attach something to the result being computed, and to every result that reads that one."""
        self.noted().add(note)

    def noted(self) -> set[Any]:
        """The notes of the running computation so far."""
        if self._notes is None:
            if self.computing is None:
                return set()
            self._notes = set()
        return self._notes

    @contextmanager
    def noting(self) -> Iterator[set[Any]]:
        """Gather the notes of some work. Those still in the set at the end go on to the running computation."""
        outer, notes = self._notes, set[Any]()
        self._notes = notes
        try:
            yield notes
        finally:
            self._notes = outer
            if notes:
                self.noted().update(notes)

    @contextmanager
    def supposing(self, notes: frozenset[Any]) -> Iterator[None]:
        """Meanwhile a result that carries any of these notes is worked out afresh, and nothing new is remembered."""
        self.supposed = notes
        try:
            yield
        finally:
            self.supposed, self._supposed_results = frozenset(), {}

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Let `paced` break off the work in this block once it has taken this long."""
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = math.inf

    def paced(self, work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """Work through a long run of remembered results, stopping after a new one if the time is up."""
        for item in items:
            known = len(self._results)
            yield work(item)
            if len(self._results) > known and time.monotonic() > self._deadline:
                raise OutOfTime

    def clear(self) -> None:
        self._results.clear()
        self._readers.clear()

    def forget(self, changed: Iterable[Hashable]) -> None:
        """Forget every result that read one of these sources, directly or through another result.

        A computation that raised has no result, but whatever caught its error is forgotten all the same.
        """
        if self.is_frozen:
            raise TypeError("A frozen book cannot be edited. Edit a draft of it.")
        pending = list(changed)
        while pending:
            for key in self._readers.pop(pending.pop(), ()):
                self._results.pop(key, None)
                pending.append(key)


class Watcher(Memo):
    """The memo of a frozen book, which keeps what was read and not by what."""

    def __init__(self) -> None:
        super().__init__()
        self.is_frozen = True
        self.sources: set[Hashable] = set()

    def read(self, source: Hashable) -> None:
        self.sources.add(source)
