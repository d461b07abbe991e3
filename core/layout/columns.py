"""How wide a table's columns are, and how too many of them are divided."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from core.layout.blocks import Column, column
from core.model.fields import ChoicesField, DateField, Field, LinkField, OptionsField, TextField, TimeField
from core.values.traced import Traced

T = TypeVar("T")
StandIns = Mapping[Field[Any, Any], Callable[[Any], Traced[Any]]]
AskedOf = Mapping[Field[Any, Any], Callable[[Any], bool]]
"""For each field that only some rows are asked for, which rows. These scan long logs, so they read `raw` values."""


def width_for(field: Field[Any, Any]) -> float:
    """The relative width that a column of this kind of entry needs."""
    if isinstance(field, TextField) and field.suggests:
        return 1.9
    if isinstance(field, ChoicesField):
        return 2.6
    if isinstance(field, OptionsField):
        return min(2.1, 0.5 + max(len(option.label) for option in field.options) / 14)
    if isinstance(field, TimeField):
        return 1.0
    return 1.4 if isinstance(field, LinkField | TextField) else 1.25 if isinstance(field, DateField) else 0.8


def columns_for(
    fields: Iterable[Field[Any, Any]], stand_ins: StandIns | None = None, asked_of: AskedOf | None = None
) -> list[Column[Any]]:
    """Each as wide as its kind of entry needs."""
    return [
        column(field, width=width_for(field), cell=(stand_ins or {}).get(field), applies=(asked_of or {}).get(field))
        for field in fields
    ]


def shared_widths(room: int, shares: list[float], least: list[int]) -> list[int]:
    """Widths in proportion to the shares, except that none is under its least."""
    fixed: set[int] = set()
    while True:
        free = [index for index in range(len(shares)) if index not in fixed]
        unit = (room - sum(least[index] for index in fixed)) / (sum(shares[index] for index in free) or 1)
        if not (narrow := {index for index in free if shares[index] * unit < least[index]}):
            break
        fixed |= narrow
    widths = [least[index] if index in fixed else int(share * unit) for index, share in enumerate(shares)]
    widths[0] += max(0, room - sum(widths))
    return widths


def in_even_parts(columns: Sequence[T], lead: int, most: int) -> Iterator[list[T]]:
    """The columns in even parts of at most this many. Each part begins with the `lead` columns, which name a row."""
    naming, rest = columns[:lead], columns[lead:]
    count = math.ceil(len(rest) / (most - lead)) or 1
    for part in range(count):
        yield [*naming, *rest[part * len(rest) // count : (part + 1) * len(rest) // count]]
