"""Finding a grid's heading row, and which field each column holds."""

import dataclasses
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from core.cells import input_sheet
from core.disk import data_folder, write_user_file
from core.errors import InputError, quoted
from core.fields import Field, FilesField, squeezed
from core.importing.grids import Grid, GridCell
from core.numbers import is_unit
from core.records import Record

_MEMORY_FILE = "column-matches.json"
_HEADING_WITHIN = 30
_UNIT_AT_END = re.compile(r"(.+?)\s*[(\[]([^()\[\]]+)[)\]]\W*")


@dataclass
class Matching:
    kind: type[Record]
    grid: Grid
    heading_row: int
    """The last row of headings; -1 if there is none."""
    fields: list[Field[Any, Any] | None]
    """One for each column; None leaves the column out."""
    fixed: dict[Field[Any, Any], str] = dataclasses.field(default_factory=dict)
    """Text for every row, for a field that has no column, such as the batch that a logger's file belongs to."""
    titles: Sequence[str] = ()
    """The headings, where they are not simply those of the heading row."""
    notes: Sequence[str] = ()

    def fix(self, heading: str, text: str) -> None:
        if (field := _field(self.kind, heading, {})) is None or field in self.fields:
            raise InputError(f"{quoted(heading)} is not a column of {self.kind.title} that the data lacks.")
        self.fixed[field] = text

    def assign(self, column: str, heading: str) -> None:
        """Say what a column holds. It is given by its heading, or by its number."""
        names = [(squeezed(each), str(number)) for number, each in enumerate(self.headings, 1)]
        found = [index for index, each in enumerate(names) if squeezed(column) in each]
        if len(found) != 1:
            raise InputError(f"The data has {len(found) or 'no'} columns called {quoted(column)}. Give its number.")
        if (field := _field(self.kind, heading, {})) is None:
            raise InputError(f"{quoted(heading)} is not a column of {self.kind.title}.")
        self.fields = [
            field if index in found else None if own is field else own for index, own in enumerate(self.fields)
        ]

    @property
    def headings(self) -> list[str]:
        return list(self.titles) or _texts(self.grid.rows[self.heading_row])

    @property
    def matched(self) -> int:
        return len({field for field in self.fields if field})


def importable_fields(kind: type[Record]) -> list[Field[Any, Any]]:
    return [field for field in kind.fields.values() if not isinstance(field, FilesField)]


def _texts(row: Sequence[GridCell]) -> list[str]:
    return [" ".join(str(cell).split()) for cell in row]


def match_headings(kind: type[Record], headings: Sequence[str]) -> list[Field[Any, Any] | None]:
    corrections = _memory().get(kind.table, {})
    return [_field(kind, heading, corrections) for heading in headings]


def _two_levels(kind: type[Record], grid: Grid, lower: int) -> Matching:
    """Headings on two rows. An upper one spans the columns to its right, as a merged cell does."""
    spanning, ways = "", []
    for top, bottom in zip_longest(*map(_texts, grid.rows[lower - 1 : lower + 1]), fillvalue=""):
        spanning = top or (bottom and spanning)
        ways.append([f"{spanning} {bottom}".strip(), bottom])
    joined, alone = (match_headings(kind, each) for each in zip(*ways, strict=True))
    fields = [whole or (None if part in joined else part) for whole, part in zip(joined, alone, strict=True)]
    return Matching(kind, grid, lower, fields, titles=[each[0] for each in ways])


def match_grid(kind: type[Record], grid: Grid) -> Matching:
    """Take as headings the early row, or pair of rows, that names the most fields, which passes over any title."""
    rows = (index for index, row in enumerate(grid.rows) if any(str(cell).strip() for cell in row))
    if not (filled := list(islice(rows, _HEADING_WITHIN))):
        raise InputError(f"{grid.name} is empty.")
    if own := kind.recognize(grid):
        return own
    candidates = [Matching(kind, grid, index, match_headings(kind, _texts(grid.rows[index]))) for index in filled]
    best = max(candidates, key=lambda each: (each.matched, sum(map(bool, each.headings)) * (not each.matched)))
    pairs = [
        _two_levels(kind, grid, lower) for lower in filled if lower - 1 in filled and 0 <= lower - best.heading_row <= 1
    ]
    return max([best, *pairs], key=lambda each: each.matched)


def match_grids(kind: type[Record], grids: Sequence[Grid]) -> list[Matching]:
    """A matching for each sheet that has anything on it, the best first."""
    filled = [grid for grid in grids if any(str(cell).strip() for row in grid.rows for cell in row)]
    if not filled:
        raise InputError("There is nothing to import: the file is empty.")
    filled = [grid for grid in filled if grid.name == input_sheet(kind)] or filled
    return sorted((match_grid(kind, grid) for grid in filled), key=lambda matching: -matching.matched)


def remember(matching: Matching) -> None:
    """Keep the user's corrections for the next file with these headings."""
    if matching.heading_row < 0:
        return
    memory = _memory()
    matches = memory.setdefault(matching.kind.table, {})
    for heading, field in zip(matching.headings, matching.fields, strict=True):
        if field is not _field(matching.kind, heading, {}):
            matches[squeezed(heading)] = field.name if field else ""
        else:
            matches.pop(squeezed(heading), None)
    matches.pop("", None)
    write_user_file(_MEMORY_FILE, json.dumps(memory, indent=1).encode())


def _field(kind: type[Record], heading: str, remembered: dict[str, str]) -> Field[Any, Any] | None:
    if (name := remembered.get(squeezed(heading))) is not None:
        return kind.fields.get(name)
    return found[0] if len(found := fields_called(kind, heading)) == 1 else None


def fields_called(kind: type[Record], heading: str) -> list[Field[Any, Any]]:
    """More than one where a heading leaves out the unit that tells them apart."""
    with_unit = _UNIT_AT_END.fullmatch(heading.strip())

    def fits(field: Field[Any, Any]) -> bool:
        names = {squeezed(name) for name in (field.label, field.name, *field.also)}
        if with_unit and squeezed(with_unit[1]) in names and is_unit(with_unit[2], field.unit):
            return True
        return squeezed(heading) in {*names, *(name + squeezed(field.unit) for name in names)}

    return [field for field in importable_fields(kind) if fits(field)]


def _memory() -> dict[str, dict[str, str]]:
    try:
        memory: dict[str, dict[str, str]] = json.loads((data_folder() / _MEMORY_FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return memory
