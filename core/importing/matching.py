"""Finding a sheet's headings, and what each of its columns holds."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any, NamedTuple, TypeAlias

from core.errors import InputError, quoted
from core.importing import memory
from core.importing.cells import MARK, exchanged_fields
from core.importing.grids import Grid, GridCell, cell_at
from core.importing.headings import Heading, contradicts, fields_called, narrowed, read_headings, same_but_for_unit
from core.model.book import Book
from core.model.fields import Field, NumberField, TimeField
from core.model.records import Record
from core.values.dates import split_time
from core.values.spellings import normalize_name
from core.values.unit_names import names_a_unit, standard_unit

_HEADING_WITHIN = 60
_UNIT_COLUMN = re.compile(r"(?i)(?!.*\b(?:map|soil|management|mgmt|land|animal) unit)(.*\s)?(units?|uom)")
"""A map unit or a management unit is no unit of measurement."""
BARE_NUMBER = re.compile(r"\s*-?[\d.,]+\s*")
_IN_BRACKETS = re.compile(r"[(\[](.*)[)\]]")
_NOT_A_VALUE = re.compile(r"(?i)|[(\[].*[)\]]|TS|units?:?|y(es)?/no?|[mdyhs]+([/.: -][mdyhs]+)+")
"""What a row of units may have under a name or a date. TS is a Campbell logger's mark for its timestamp."""
_PROCESSING = {"", "Smp", "Avg", "Min", "Max", "Tot", "Std", "TMn", "TMx", "SMM", "WVc", "Med"}
"""How a Campbell logger worked each column out, which it says in the row under the units."""


@dataclass(frozen=True)
class AnyUnit:
    """One of several fields that differ only in their unit. The data decides which, or else the user."""

    fields: tuple[Field[Any, Any], ...]

    @property
    def label(self) -> str:
        return self.fields[0].label

    @property
    def heading(self) -> str:
        return f"{self.label} ({' or '.join(each.unit for each in self.fields)})"


Target: TypeAlias = Field[Any, Any] | AnyUnit


def fields_of(target: Target | None) -> tuple[Field[Any, Any], ...]:
    return target.fields if isinstance(target, AnyUnit) else (target,) if target else ()


class RowLayout(NamedTuple):
    """The columns that make one row of the table out of a row of the sheet."""

    columns: tuple[int, ...]
    given: dict[Field[Any, Any], str]
    """Text for the fields that a heading stands for, such as the name of a probe."""


@dataclass
class Matching:
    """What each column of one sheet holds. Each row of the sheet becomes one row of the table."""

    kind: type[Record]
    grid: Grid
    heading_row: int
    """The index of the last row of headings, or -1 if there is none."""
    fields: list[Target | None]
    """One for each column; None leaves the column out."""
    titles: Sequence[str] = ()
    """The headings, where they are not simply those of the heading row."""
    notes: Sequence[str] = ()
    heading_depth: int = 1
    """How many rows the headings take."""
    fixed: dict[Field[Any, Any], str] = dataclasses.field(default_factory=dict)
    """Text for every row, for a field that has no column, such as the batch that a logger's file belongs to."""
    unit: str = ""
    """The user's answer for the columns whose unit the data does not state."""

    @property
    def headings(self) -> list[str]:
        return list(self.titles) or _texts(self.grid.rows[self.heading_row])

    @cached_property
    def parsed_headings(self) -> list[Heading]:
        return read_headings(self.headings)

    @property
    def body(self) -> Sequence[Sequence[GridCell]]:
        return self.grid.rows[self.heading_row + 1 :]

    @property
    def preamble(self) -> Sequence[Sequence[GridCell]]:
        return self.grid.rows[: max(0, self.heading_row + 1 - self.heading_depth)]

    @cached_property
    def loose_text(self) -> dict[int, str]:
        """By row number, the text above the headings, and that of each row below them that has only one cell."""
        above = {number: "; ".join(filter(None, _texts(row))) for number, row in enumerate(self.preamble, 1)}
        rows = enumerate(self.body, self.heading_row + 2)
        below = {number: "".join(_texts(row)) for number, row in rows if len(row) - row.count("") == 1}
        return {number: text for number, text in (above | below).items() if text}

    @property
    def matched(self) -> int:
        return len({field for field in self.fields if field})

    def has(self, field: Field[Any, Any]) -> bool:
        """Whether the sheet itself gives this field."""
        in_a_column = any(field in fields_of(each) for each in self.fields)
        return in_a_column or any(field in layout.given for layout in self.layouts())

    def supplies(self, field: Field[Any, Any]) -> bool:
        """Whether every row gets this field, from the sheet or from the user."""
        return field in self.fixed or self.has(field)

    @property
    def has_values(self) -> bool:
        """Whether a column is matched besides those that name or date a row. A plain list of names needs none."""
        naming = (*self.kind.key, *self.kind.dated_by)
        is_a_list = all(target or text in ("", MARK) for text, target in zip(self.headings, self.fields, strict=True))
        has_only_names = all(each in naming for each in exchanged_fields(self.kind))
        needs_none = bool(self.kind.key) and (is_a_list or has_only_names)
        return needs_none or any(target and target not in naming for target in self.fields)

    @property
    def probe_columns(self) -> set[int]:
        """The columns that each give a row of their own. Only a sheet of readings has any."""
        return set()

    def layouts(self) -> list[RowLayout]:
        return [RowLayout(tuple(index for index, target in enumerate(self.fields) if target), {})]

    def unit_column(self, column: int) -> int | None:
        """The column that states this one's unit, row by row.

        It stands to the right, or else to the left. Where the sheet has no other numbers, it may stand anywhere.
        """
        for other in (column + 1, column - 1):
            if other in self.unit_columns and (other > column or other == 0 or not self._holds_numbers(other - 1)):
                return other
        is_alone = not any(self._holds_numbers(other) for other in range(len(self.fields)) if other != column)
        return self.unit_columns[0] if self.unit_columns and is_alone else None

    @property
    def unit_columns(self) -> list[int]:
        pairs = enumerate(zip(self.headings, self.fields, strict=True))
        return [index for index, (text, target) in pairs if not target and _UNIT_COLUMN.fullmatch(text)]

    def _holds_numbers(self, column: int) -> bool:
        """Whether the column has a number in its first row, whatever it is matched to."""
        return any(BARE_NUMBER.fullmatch(str(cell_at(row, column))) for row in self.body[:1])

    def field_called(self, heading: str) -> Field[Any, Any] | None:
        found = fields_called(self.kind, Heading.read(heading))
        return found[0] if len(found) == 1 else None

    def fix(self, heading: str, text: str) -> None:
        """Give one value for all rows, for a column that the sheet lacks."""
        field = self.field_called(heading)
        if field is None and _UNIT_COLUMN.fullmatch(heading) and names_a_unit(text):
            self.unit = standard_unit(text)
        elif field is None or field in self.fields:
            raise InputError(f"{quoted(heading)} is not a column of {self.kind.title} that the data lacks.")
        else:
            self.fixed[field] = text

    def assign(self, choices: Sequence[tuple[str, str]]) -> None:
        """Say what some columns hold. Each is given by its heading or number, with a field's heading or nothing."""
        chosen = {self._column_called(column): self._assigned_field(heading) for column, heading in choices}
        taken = {each for field in chosen.values() if field for each in self.displaced_by(field)}
        self.fields = [
            chosen.get(index, None if taken.intersection(fields_of(own)) else own)
            for index, own in enumerate(self.fields)
        ]

    def displaced_by(self, field: Field[Any, Any]) -> Sequence[Field[Any, Any]]:
        """The fields whose columns are left out once the user assigns another column to this one."""
        return (field,)

    def _assigned_field(self, heading: str) -> Field[Any, Any] | None:
        if heading.strip() and self.field_called(heading) is None:
            raise InputError(f"{quoted(heading)} is not a column of {self.kind.title}.")
        return self.field_called(heading) if heading.strip() else None

    def _column_called(self, name: str) -> int:
        numbered = list(enumerate(self.parsed_headings))
        found = [
            index for index, each in numbered if normalize_name(name) in (normalize_name(each.text), str(index + 1))
        ]
        found = found or [index for index, each in numbered if normalize_name(name) == normalize_name(each.name)]
        if len(found) != 1:
            raise InputError(f"The data has {len(found) or 'no'} columns called {quoted(name)}. Give its number.")
        return found[0]

    def remember(self, automatic: Sequence[Target | None]) -> None:
        """Keep the matches that differ from the automatic ones, for the next file with these headings."""
        if self.heading_row >= 0:
            columns = zip(self.headings, self.fields, automatic, strict=True)
            changed = {text: fields_of(own)[0] if own else None for text, own, before in columns if own != before}
            memory.remember(self.kind, changed)


def _texts(row: Sequence[GridCell]) -> list[str]:
    return [" ".join(str(cell).split()) for cell in row]


def match_headings(kind: type[Record], headings: Sequence[str]) -> list[Target | None]:
    remembered = memory.recall(kind)
    return [_target(kind, heading, remembered) for heading in read_headings(headings)]


def _target(kind: type[Record], heading: Heading, remembered: dict[str, Field[Any, Any] | None]) -> Target | None:
    """A remembered match says what a column holds, but never its unit: the next file's may be another."""
    fields = fields_called(kind, heading)
    if (key := normalize_name(heading.text)) in remembered:
        if (field := remembered[key]) is None:
            return None
        fields = [each for each in same_but_for_unit(kind, field) if not contradicts(kind, heading, each)] or fields
    if len(fields) > 1:
        return AnyUnit(tuple(fields)) if all(each.unit for each in fields) else None
    return fields[0] if fields else None


class HasOwnFormat(Record):
    """A table that other programs write in a format whose headings do not tell its columns."""

    @classmethod
    def recognize(cls, book: Book, grid: Grid) -> Matching | None:
        """The sheet's columns, or None if it is not in that format."""
        raise NotImplementedError


def match_grid(book: Book, kind: type[Record], grid: Grid) -> Matching:
    """The sheet's matching, in the table's own way where it has one."""
    if grid.is_empty:
        raise InputError(f"{grid.name} is empty.")
    own = kind.recognize(book, grid) if issubclass(kind, HasOwnFormat) else None
    return own or match_by_headings(kind, grid)


def match_by_headings(kind: type[Record], grid: Grid) -> Matching:
    """Take as headings the early row, or pair of rows, that names the most fields, which passes over any preamble."""
    rows = (index for index, row in enumerate(grid.rows) if any(str(cell).strip() for cell in row))
    filled = list(islice(rows, _HEADING_WITHIN))
    candidates = [Matching(kind, grid, index, match_headings(kind, _texts(grid.rows[index]))) for index in filled]
    best = max(candidates, key=lambda each: (each.matched, sum(map(bool, each.headings))))
    if with_units := _with_row_of_units(best):
        # A second row of headings, such as "Soil loss t/ac" under "Rot avg", may have units in it too.
        joined = _on_two_levels(kind, grid, best.heading_row + 1)
        names_more = len(set(match_headings(kind, joined.headings)) - {None}) > with_units.matched
        return _with_dated_times(joined if names_more else with_units)
    pairs = [
        _on_two_levels(kind, grid, lower)
        for lower in filled
        if lower - 1 in filled and 0 <= lower - best.heading_row <= 1
    ]
    best = max([best, *pairs], key=lambda each: each.matched)
    return _with_dated_times(_with_row_of_units(best) or _with_units_above(best))


def spanned_titles(upper: Sequence[GridCell], lower: Sequence[GridCell]) -> list[str]:
    """Headings on two rows, joined. An upper one spans the columns to its right, as a merged cell does."""
    spanning, titles = "", []
    for top, bottom in zip_longest(_texts(upper), _texts(lower), fillvalue=""):
        spanning = top or (bottom and spanning)
        titles.append(bottom if spanning == bottom else f"{spanning} {bottom}".strip())
    return titles


def _on_two_levels(kind: type[Record], grid: Grid, lower: int) -> Matching:
    titles = spanned_titles(*grid.rows[lower - 1 : lower + 1])
    bottoms = _texts([cell_at(grid.rows[lower], index) for index in range(len(titles))])
    joined, alone = match_headings(kind, titles), match_headings(kind, bottoms)
    fields = [whole or (None if part in joined else part) for whole, part in zip(joined, alone, strict=True)]
    return Matching(kind, grid, lower, fields, titles, heading_depth=2)


def _with_row_of_units(matching: Matching) -> Matching | None:
    """The matching with the next row as part of its headings, if that row holds units and no values."""
    rows, headings, below = matching.grid.rows, matching.headings, matching.heading_row + 1
    texts = _texts([cell_at(rows[below], index) for index in range(len(headings))]) if below < len(rows) else []
    texts = ["" if text in (heading, "-") else narrowed(text) for text, heading in zip(texts, headings, strict=False)]
    units = [found[1] if (found := _IN_BRACKETS.fullmatch(text)) else text for text in texts]
    naming = (text for text, target in zip(texts, matching.fields, strict=False) if target and not _is_number(target))
    if any(re.fullmatch(r"[\d.,/: -]+", text) for text in texts) or not all(map(_NOT_A_VALUE.fullmatch, naming)):
        return None
    if not any(names_a_unit(unit) and not unit[0].isdigit() for unit in units):
        return None
    titles = [
        f"{heading} ({standard_unit(unit) if names_a_unit(unit) else unit})" if unit and unit != "TS" else heading
        for heading, unit in zip(headings, units, strict=True)
    ]
    depth = 2 if below + 1 < len(rows) and set(_texts(rows[below + 1])) <= _PROCESSING else 1
    with_unit = match_headings(matching.kind, titles)
    fields = [
        new if names_a_unit(unit) else new or old
        for new, old, unit in zip(with_unit, matching.fields, units, strict=True)
    ]
    return Matching(
        matching.kind, matching.grid, below + depth - 1, fields, titles, heading_depth=matching.heading_depth + depth
    )


def _with_units_above(matching: Matching) -> Matching:
    """The matching with any unit that stands by itself over a heading, as "Pounds" may over "Weight"."""
    if matching.heading_depth > 1 or matching.heading_row < 1:
        return matching
    units = [text.strip("()[]") for text in _texts(matching.grid.rows[matching.heading_row - 1])]
    if not all(len(unit) > 1 and names_a_unit(standard_unit(unit)) for unit in units if unit):
        return matching
    titles = matching.headings
    for column, (unit, target) in enumerate(zip(units, matching.fields, strict=False)):
        if unit and target and _is_number(target) and not matching.parsed_headings[column].unit:
            titles[column] += f" ({unit})"
    if titles == matching.headings:
        return matching
    return dataclasses.replace(matching, fields=match_headings(matching.kind, titles), titles=titles, heading_depth=2)


def _is_number(target: Target) -> bool:
    return isinstance(fields_of(target)[0], NumberField)


def _with_dated_times(matching: Matching) -> Matching:
    """A column of times that holds the date too, on a sheet with no other date, is the column of dates."""
    for column, target in enumerate(matching.fields):
        if isinstance(target, TimeField) and target.on not in matching.fields:
            texts = (str(cell_at(row, column)) for row in matching.body[:_HEADING_WITHIN])
            if any(split_time(text)[1] for text in texts):
                matching.fields[column] = target.on
    return matching
