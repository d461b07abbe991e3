"""A sheet of cells, as every reader of tables gives it, and the limits on its size."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from core import limits
from core.errors import InputError
from core.values.numbers import plain

MOST_ROWS = limits.IMPORT_ROWS + 1
"""The limit on rows, counting the headings."""


class Number(NamedTuple):
    """A spreadsheet's own number, which has no notation to doubt. As text, it is what its number format shows."""

    value: Decimal
    width: int = 0
    """The digits shown by a format such as 000."""
    places: int = 0
    """The decimals shown by a format such as 0.00. A number that has more keeps them."""
    before: str = ""
    after: str = ""
    """The words that the format shows after the digits, such as a unit."""

    def __str__(self) -> str:
        whole, _, decimals = plain(self.value).partition(".")
        digits = f"{whole.zfill(self.width)}.{decimals.ljust(self.places, '0')}".removesuffix(".")
        return f"{self.before}{digits}{self.after}"


class Fault(NamedTuple):
    """A cell that holds no value, though it is not empty."""

    cause: str

    def __str__(self) -> str:
        return self.cause


GridCell: TypeAlias = str | Number | Fault


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Sequence[Sequence[GridCell]]
    delimiter: str = ""
    """What separates the cells of a text file. A spreadsheet has none."""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    """Indexes into `rows`."""
    hidden_columns: frozenset[int] = frozenset()
    filled_down: frozenset[int] = frozenset()
    """The columns in which a merged cell was copied into each row that it spans."""

    @property
    def american(self) -> bool:
        """False where semicolons separate the cells, as they do in countries with a decimal comma."""
        return self.delimiter != ";"

    @property
    def is_empty(self) -> bool:
        return not any(str(cell).strip() for row in self.rows for cell in row)


def cell_at(row: Sequence[GridCell], column: int) -> GridCell:
    """The cell in this column, which is empty if the row stops short of it."""
    return row[column] if column < len(row) else ""


def past_limit(name: str, most: int, what: str) -> InputError:
    return InputError(f"{name} has more than the limit of {most:,} {what}.")


def within_limits(rows: Iterable[Sequence[GridCell]], name: str) -> Iterator[Sequence[GridCell]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        if number > MOST_ROWS:
            raise past_limit(name, limits.IMPORT_ROWS, "rows")
        if (cells := cells + len(row)) > limits.IMPORT_CELLS:
            raise past_limit(name, limits.IMPORT_CELLS, "cells, counting empty ones")
        if len(row) > limits.IMPORT_COLUMNS and any(row[limits.IMPORT_COLUMNS :]):
            raise past_limit(name, limits.IMPORT_COLUMNS, "columns")
        yield row
