"""Asking for each fact once: what an empty entry takes from the rest of the workbook.

A program lists these among its contributions. They apply wherever the entry is read, so no rule, page or document knows
of them, and the window shows the value in the empty box. Never give one to an attestation, or a guess to a measurement.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import Field
from core.model.hooks import Contribution
from core.model.schema import SECOND_SOURCES, SecondSource
from core.values.traced import Traced

Elsewhere: TypeAlias = Callable[[Book, Any], Traced[Any] | None]
"""Takes the book and the entry's row, and gives the value, or None where there is none for that row."""


def by_default(field: Field[Any, Any], source: Elsewhere) -> Contribution:
    """An empty entry takes the source's value. One that is typed may differ from it, as two addresses may."""

    def fill(book: Book, entry: Traced[Any]) -> Traced[Any]:
        assert entry.place
        other = source(book, entry.place.record) if entry.is_blank else None
        return entry if other is None or other.is_blank else entry.otherwise(other)

    return SECOND_SOURCES.filled_by(SecondSource(field, fill, is_default=True))


def same_fact(field: Field[Any, Any], source: Elsewhere, where: str) -> Contribution:
    """An empty entry takes the source's value. One that is typed and differs is in conflict with it.

    Where two entries stand in for each other, each source reads the other with `Field.typed`.
    """

    def reconcile(book: Book, entry: Traced[Any]) -> Traced[Any]:
        assert entry.place
        other = source(book, entry.place.record)
        return entry if other is None or other.is_blank else reconciled(book, entry, other, where, stands_in=True)

    return SECOND_SOURCES.filled_by(SecondSource(field, reconcile))
