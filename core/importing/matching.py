"""Finding a grid's heading row, and which field each column holds."""

import dataclasses
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.disk import data_folder, write_user_file
from core.errors import InputError, quoted
from core.fields import Field, FilesField, squeezed
from core.importing.grids import Grid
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
    fields: list[Field[Any, Any] | None]
    """One for each column; None leaves the column out."""
    fixed: dict[Field[Any, Any], str] = dataclasses.field(default_factory=dict)
    """Text for every row, for a field that has no column, such as the batch that a logger's file belongs to."""

    def fix(self, heading: str, text: str) -> None:
        if (field := _field(self.kind, heading, {})) is None or field in self.fields:
            raise InputError(f"{quoted(heading)} is not a column of {self.kind.title} that the data lacks.")
        self.fixed[field] = text

    @property
    def headings(self) -> list[str]:
        return [" ".join(str(cell).split()) for cell in self.grid.rows[self.heading_row]]

    @property
    def matched(self) -> int:
        return len({field for field in self.fields if field})


def importable_fields(kind: type[Record]) -> list[Field[Any, Any]]:
    return [field for field in kind.fields.values() if not isinstance(field, FilesField)]


def match_grid(kind: type[Record], grid: Grid) -> Matching:
    """Take as headings the early row that names the most fields, which passes over any title."""
    filled = [index for index, row in enumerate(grid.rows) if any(str(cell).strip() for cell in row)]
    if not filled:
        raise InputError(f"{grid.name} is empty.")
    remembered = _memory().get(kind.table, {})
    candidates = [
        Matching(kind, grid, index, [_field(kind, str(cell), remembered) for cell in grid.rows[index]])
        for index in filled[:_HEADING_WITHIN]
    ]
    return max(candidates, key=lambda each: (each.matched, sum(map(bool, each.headings)) * (not each.matched)))


def match_grids(kind: type[Record], grids: Sequence[Grid]) -> list[Matching]:
    """A matching for each sheet that has anything on it, the best first."""
    filled = [grid for grid in grids if any(str(cell).strip() for row in grid.rows for cell in row)]
    if not filled:
        raise InputError("There is nothing to import: the file is empty.")
    return sorted((match_grid(kind, grid) for grid in filled), key=lambda matching: -matching.matched)


def remember(matching: Matching) -> None:
    """Keep the user's corrections for the next file with these headings."""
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
