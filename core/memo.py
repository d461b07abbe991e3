"""Remembered results, each forgotten when something that it read changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self._reads: dict[Hashable, set[Hashable]] = {}
        self._readers: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._running: list[set[Hashable]] = []

    def read(self, source: Hashable) -> None:
        """Note that the result being computed depends on this source."""
        if self._running:
            self._running[-1].add(source)

    def recall(self, key: Any, compute: Callable[..., T], *arguments: object) -> T:
        if self._running:
            self._running[-1].add(key)
        if key not in self._results:
            reads: set[Hashable] = set()
            self._running.append(reads)
            try:
                self._results[key] = compute(*arguments)
            finally:
                self._running.pop()
            self._reads[key] = reads
            for source in reads:
                self._readers[source].add(key)
        result: T = self._results[key]
        return result

    def sources(self) -> Iterable[Hashable]:
        """Everything that the remembered results read."""
        return self._readers.keys()

    def forget(self, changed: Iterable[Hashable]) -> None:
        pending = list(changed)
        while pending:
            for key in self._readers.pop(pending.pop(), ()):
                del self._results[key]
                for source in self._reads.pop(key):
                    if readers := self._readers.get(source):
                        readers.discard(key)
                pending.append(key)
