"""The file in which soil laboratories deliver results: six known columns, and then the results in any order."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.importing.grids import Grid, GridCell
from core.values.spellings import normalize_name

LEADING = ("LabID", "LabSmplID", "SmplDate", "FarmName", "FSAFarm", "FieldName")
_MISSING = re.compile(r"-99(\.0*)?")
_DATE = re.compile(r"\d{1,2}/\d{1,2}/\d{4}|\d{4}-\d\d-\d\d")


class LaboratoryFile(NamedTuple):
    grid: Grid
    """Without its comments, or its marks for a missing result."""
    heading_row: int
    """-1 if it has none."""
    titles: list[str]

    @property
    def field_names(self) -> list[str]:
        """Each once. There are none unless every row is a dated sample, since a report's title may hold a date too."""
        rows = [texts for row in self.grid.rows[self.heading_row + 1 :] if any(texts := _texts(row))]
        if any(len(row) < len(LEADING) or (self.heading_row < 0 and not _DATE.fullmatch(row[2])) for row in rows):
            return []
        return list(dict.fromkeys(name for row in rows if (name := row[len(LEADING) - 1])))


def _texts(row: Sequence[GridCell]) -> list[str]:
    return [str(cell).strip() for cell in row]


def _without_marks(row: Sequence[GridCell]) -> Sequence[GridCell]:
    if row and str(row[0]).lstrip().startswith("//"):
        return []
    return ["" if _MISSING.fullmatch(str(cell).strip()) else cell for cell in row]


def laboratory_file(grid: Grid) -> LaboratoryFile | None:
    rows = [_without_marks(row) for row in grid.rows]
    top, texts = next(((index, _texts(row)) for index, row in enumerate(rows) if any(map(str, row))), (0, []))
    if len(texts) <= len(LEADING):
        return None
    if normalize_name(texts[0]) == normalize_name(LEADING[0]):
        return LaboratoryFile(replace(grid, rows=rows), top, texts)
    results = (f"Column {each + 1}" for each in range(len(LEADING), max(map(len, rows))))
    return LaboratoryFile(replace(grid, rows=rows), -1, [*LEADING, *results]) if _DATE.fullmatch(texts[2]) else None
