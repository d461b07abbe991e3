"""Two sources for one fact.

An entry is used as it is typed, but each computation that reads it remembers what the other source gives.
`core.rules.weighing` then tries the rule on both. The user ends a conflict by correcting one source, or by keeping the
entry with a reason.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from core.model.book import Book
from core.model.fields import TextField
from core.model.records import Slot
from core.values.numbers import plain, with_unit
from core.values.quantities import Quantity
from core.values.traced import Place, Traced

V = TypeVar("V", bound=Traced[Any])


class Settlement(Slot, table="settlements", title="Entries kept against another source"):
    """Both values are part of its key, so it lapses when either one changes."""

    entry = TextField("Entry")
    kept = TextField("Value kept")
    other = TextField("Other value")
    row = TextField("Row")
    reason = TextField("Reason", long=True, help="A reason is printed in the filing. Empty it to withdraw the choice.")
    key = (entry, kept, other, row)

    @property
    def table_of_row(self) -> str:
        return self.entry.text.partition(".")[0]

    def name_in(self, book: Book) -> str:
        table, _, name = self.entry.text.partition(".")
        if (kind := book.catalog.tables.get(table)) is None or name not in kind.fields:
            return ""
        row = None if kind is Settlement else book.get(kind, self.row.text)
        return book.describe(Place(row, kind.fields[name])) if row else f"{kind.fields[name].label} ({kind.title})"


@dataclass(frozen=True, order=True)
class Conflict:
    """An entry's value, and another that the same fact may have."""

    id: str
    used: Traced[Any] = field(compare=False)
    other: Traced[Any] = field(compare=False)
    source: str = field(compare=False)
    """What gives the other value, such as “the map”. For an unconfirmed value, a sentence on what is unconfirmed."""
    settlement: Settlement | None = field(default=None, compare=False)
    """None for an unconfirmed value, which no reason can make good."""
    stands_in: bool = field(default=False, compare=False)
    """Whether emptying the entry would give the other value."""
    confirmed_by: Traced[Any] | None = field(default=None, compare=False)

    @property
    def place(self) -> Place:
        assert self.used.place
        return self.used.place

    @property
    def direction(self) -> tuple[object, ...]:
        """Conflicts with the same direction push a result the same way, such as distances that may be shorter."""
        if isinstance(self.used, Quantity):
            lower = (self.other.value or 0) < (self.used.value or 0)
            return self.used.unit or self.place.key[2], lower, self.settlement is None
        return self.place.key[::2]

    @property
    def used_text(self) -> str:
        return _shown(self.used, self.used)

    @property
    def other_text(self) -> str:
        return _shown(self.other, self.used)

    @property
    def other_with_source(self) -> str:
        return f"{self.other_text} from {self.source}"

    def words(self, book: Book) -> str:
        if self.settlement is None:
            return f"{book.describe(self.place)}: {self.used_text}. {self.source}"
        return f"{book.describe(self.place)}: {self.used_text} as entered, but {self.other_with_source}."


class Settled(NamedTuple):
    """A conflict in which the user has kept the entry, with a reason."""

    conflict: Conflict

    @property
    def reason(self) -> Traced[str]:
        assert self.conflict.settlement
        return self.conflict.settlement.reason


def reconciled(book: Book, entry: V, other: Traced[Any] | None, source: str, *, stands_in: bool = False) -> V:
    """The entry, in conflict with another source's value unless they are equal or either one is blank.

    With `stands_in`, that value is also used while the entry is empty.
    """
    if other is None:
        return entry
    if entry.value is None:
        return entry.otherwise(other) if stands_in else entry  # type: ignore[arg-type]
    if other.value is None or other.value == entry.value:
        return entry
    settlement = settlement_of(book, entry, other)
    conflict = Conflict(settlement.id, entry, other, source, settlement, stands_in)
    if settlement.reason.is_answer:
        book.memo.note(Settled(conflict))
        return entry
    return _as_supposed(book, conflict, entry)


def settlement_of(book: Book, entry: Traced[Any], other: Traced[Any]) -> Settlement:
    """The row that holds, or would hold, the reason for keeping this entry against that value."""
    assert entry.place
    table, row, name = entry.place.key
    return book.slot(Settlement, f"{table}.{name}", _stored(entry.value), _stored(other.value), row)


def unconfirmed(book: Book, entry: V, worst: V, why: str, confirmed_by: Traced[Any]) -> V:
    """A value that can fail a rule, but passes one only if the worst that it could be would pass too."""
    assert entry.place
    if entry.value is None or entry.value == worst.value:
        return entry
    return _as_supposed(book, Conflict("|".join(entry.place.key), entry, worst, why, confirmed_by=confirmed_by), entry)


def settled_in(notes: set[Any]) -> list[Settled]:
    """The settled conflicts among what a computation noted."""
    return sorted(note for note in notes if isinstance(note, Settled))


def _as_supposed(book: Book, conflict: Conflict, entry: V) -> V:
    book.memo.note(conflict)
    if conflict not in book.memo.supposed:
        return entry
    return replace(entry, value=conflict.other.value, parts=(conflict.other,))


def _stored(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return plain(value) if isinstance(value, Decimal) else str(value)


def _shown(value: Traced[Any], entry: Traced[Any]) -> str:
    if isinstance(value, Quantity) and isinstance(entry, Quantity):
        return with_unit(value.shown(entry), entry.unit)
    return f"“{value.text}”"
