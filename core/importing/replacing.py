"""Recognizing a table's rows in a file that replaces them, so that each keeps what no file could have carried."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial

from core.importing.cells import as_read, exchanged_fields
from core.model.records import Record, Slot

_Pair = tuple[Record, Record]
"""An old row, and the new row that is the same record."""


def carried_over(old: Iterable[Record], new: Sequence[Record], given: Collection[object] = ()) -> list[Record]:
    """Return the `new` rows in order, each with the id, attachments and private entries of the old row that it is.

    `old` is every row that the replace takes out, and `new` is every row of the file, made by `kind.of(values)`. Both
    are of one table, with or without a key. `given` is the fields that the file has a column or a fixed value for: a
    private entry among them is the file's to set or empty. A new row that is no old row comes back as it is.

        rows = carried_over(stale.values(), rows, [*matching.fields, *matching.fixed])
        updated = sum(stale.pop(row.id, None) is not None for row in rows)
        edit.put(*rows).remove(*stale.values())

    Rows are paired by all that they hold, then by their key. A log has no key, so its changed row is paired only if
    it alone has its name, such as a structure and a date, and most of its entries agree. Where it is in doubt which
    row is which, none is paired, and `core.model.removals.losses` reports what goes with the old ones.
    """
    old = [row.fixed() for row in old]
    if not (old and new):
        return list(new)
    kind = type(new[0])
    exchanged = exchanged_fields(kind)
    withheld = {name for name, each in kind.fields.items() if each not in exchanged and each not in given}
    origins = {row: origin for origin, row in _unchanged(old, new, withheld)}
    if len(origins) < min(len(old), len(new)):
        taken = set(origins.values())
        origins |= {row: origin for origin, row in _changed(old, new) if row not in origins and origin not in taken}
    return [_merged(origins[row], row, withheld) if row in origins else row for row in new]


def _comparable(value: object) -> Hashable:
    """Reduce a value to what survives a trip through a spreadsheet."""
    if isinstance(value, Decimal):
        return as_read(value)
    return " ".join(value.split()) if isinstance(value, str) else value


def _content(withheld: Collection[str], row: Record) -> Hashable:
    return frozenset((name, _comparable(value)) for name, value in row.values.items() if name not in withheld)


def _name(row: Record) -> tuple[str, ...]:
    return tuple(str(_comparable(row.values.get(part.name, ""))).casefold() for part in row.naming())


def _alike(
    old: Iterable[Record], new: Iterable[Record], by: Callable[[Record], Hashable]
) -> Iterable[tuple[list[Record], list[Record]]]:
    """Group the old and the new rows for which `by` gives the same result."""
    groups = defaultdict[Hashable, tuple[list[Record], list[Record]]](lambda: ([], []))
    for side, rows in enumerate((old, new)):
        for row in rows:
            groups[by(row)][side].append(row)
    return groups.values()


def _unchanged(old: Sequence[Record], new: Sequence[Record], withheld: Collection[str]) -> Iterator[_Pair]:
    """Pair rows that hold the same. If twins differ in what is withheld and one is gone, nothing says which."""
    for before, after in _alike(old, new, partial(_content, withheld)):
        if len(after) >= len(before) or len({frozenset(row.only(withheld).values.items()) for row in before}) == 1:
            yield from zip(before, after, strict=False)


def _changed(old: Sequence[Record], new: Sequence[Record]) -> Iterator[_Pair]:
    """Pair rows whose name is theirs alone, both in the table and in the file."""
    for before, after in _alike(old, new, _name):
        if len(before) == len(after) == 1 and (before[0].key or _is_corrected(before[0], after[0])):
            yield before[0], after[0]


def _is_corrected(old: Record, new: Record) -> bool:
    """Whether a log's row is fully named, and agrees with the old one in most of the entries that both have."""
    shared = old.values.keys() & new.values.keys()
    agreeing = sum(_comparable(old.values[name]) == _comparable(new.values[name]) for name in shared)
    return all(_name(old)) and agreeing > len(shared) / 2


def _merged(old: Record, new: Record, withheld: Collection[str]) -> Record:
    # A slot's id is made of its key, so the key keeps its spelling. A number keeps the digits that a spreadsheet drops.
    key = {part.name for part in old.key} if isinstance(old, Slot) else ()
    kept = {
        name: value
        for name, value in old.values.items()
        if name in withheld
        or name in key
        or (isinstance(value, Decimal) and _comparable(value) == _comparable(new.values.get(name)))
    }
    return type(old)(old.id, {**new.values, **kept}, old.only(withheld).unreadable)
