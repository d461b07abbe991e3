"""Reading one cell of a matched sheet: which field it fills, in which unit, and with what value."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from core.errors import InputError, quoted
from core.importing.grids import Fault, GridCell, Number, cell_at
from core.importing.headings import is_own_name, same_but_for_unit, unit_choice, unit_of
from core.importing.matching import AnyUnit, Matching, fields_of
from core.importing.series import NO_READING
from core.importing.unit_notes import UnitNote, noted_unit, unit_notes
from core.model.book import Book
from core.model.fields import DateField, Field, LinkField, NumberField, Reading, TextField, TimeField
from core.model.records import Record
from core.model.writing import PassageField
from core.values.dates import DateOrder, split_time
from core.values.numbers import Notation, notation_shown_by, split_unit
from core.values.unit_names import names_a_unit, standard_unit

Entries = tuple[tuple[Field[Any, Any], Any], ...]
_PER_ACRE = "/acres"
_OFFSET = r"[+\u2212-](?:0\d|1[0-4])(?::?(?:00|30|45))?"
_ZONE = re.compile(rf"(?i)(?<=[\dm])\s*(?:Z|{_OFFSET}|\(?(?:[ECMP][SD]T|(?:UTC|GMT)(?:\s*[+\u2212-][\d:]+)?)\)?)\s*$")
_SPAN_OF_TIME = re.compile(r"(?i)\s*\d\d?(:\d\d)?\s*([ap]m)?\s*-\d\d(:\d\d)?\s*")
"""With no date and no seconds, "07:00-08:00" is a span of time, and has no offset from UTC."""


def is_needed(kind: type[Record], field: Field[Any, Any]) -> bool:
    """Whether an imported row is refused without this field."""
    return field in kind.key or (isinstance(field, LinkField) and field.owner)


def value_of(cell: GridCell, field: Field[Any, Any], reading: Reading) -> object:
    if isinstance(cell, Fault):
        raise InputError(f"the cell holds {cell.cause}. Correct it, recalculate and save the file.")
    if isinstance(cell, Number) and not isinstance(field, TextField | PassageField | LinkField):
        # A format's trailing zeros are part of a name such as 1.10, and no part of a value.
        cell = cell._replace(places=0)
    text = str(cell)
    if isinstance(field, NumberField) and not field.unit:
        digits, unit = split_unit(text)
        if unit and (standard_unit(unit) == unit_of(field) or unit.lower() in field.label.lower().split()):
            text = digits
    return field.read(text, Reading(reading.book) if isinstance(cell, Number) else reading)


@lru_cache(maxsize=2048)
def _without_zone(time: str) -> str:
    return _ZONE.sub("", time)


def _is_rate(field: Field[Any, Any]) -> bool:
    return "per acre" in field.label


class CellReader:
    def __init__(self, book: Book, matching: Matching, order: DateOrder | None) -> None:
        self.matching, self._kind, self._probes = matching, matching.kind, matching.probe_columns
        self.reading = Reading(book, _notation(matching), order)
        self._times = {
            each.on: each
            for each in self._kind.fields.values()
            if isinstance(each, TimeField) and each not in (*matching.fields, *matching.fixed)
        }
        """The times that a column of dates may carry."""
        self._notes = unit_notes(matching)
        self.notes_followed: set[UnitNote] = set()
        self._choice = unit_choice(self._kind)
        self._rates = [index for index, each in enumerate(matching.fields) if any(map(_is_rate, fields_of(each)))]
        has_rates = self._choice and self._choice in matching.fields and any(map(_is_rate, self._kind.fields.values()))
        self._rate_units = matching.fields.index(self._choice) if has_rates else None
        """The column of units, where one of them may be per acre."""
        # A log repeats its dates, names and readings, so each is read once.
        self.entries, self._value = cache(self._read_entries), cache(self._read_value)

    def misplaced_rate_unit(self, texts: Sequence[str]) -> int | None:
        """The column in which the row gives a unit such as gal/ac, if it has no rate for that to be the unit of."""
        if (column := self._rate_units) is None or any(texts[index] for index in self._rates):
            return None
        return column if standard_unit(texts[column]).endswith(_PER_ACRE) else None

    def _read_entries(self, column: int, cell: GridCell, row_unit: str) -> Entries:
        """The fields that one cell fills. A timestamp fills two, and so does an amount that states its unit."""
        field = fields_of(self.matching.fields[column])[0]
        if isinstance(field, NumberField):
            is_blank = not str(cell).strip() or (column in self._probes and NO_READING.fullmatch(str(cell).strip()))
            return ((field, None),) if is_blank else self._read_number(column, cell, row_unit)
        if column == self._rate_units and (unit := standard_unit(str(cell))).endswith(_PER_ACRE):
            cell = unit.removesuffix(_PER_ACRE)
        if isinstance(field, TimeField) and isinstance(cell, str) and not _SPAN_OF_TIME.fullmatch(cell):
            cell = _without_zone(cell)
        if isinstance(field, DateField) and isinstance(cell, str):
            day, time = split_time(cell)
            clock = self._times.get(field)
            carried = ((clock, self._value(clock, _without_zone(time))),) if clock else ()
            return (field, self._value(field, day)), *carried
        return ((field, self._value(field, cell)),)

    def _read_number(self, column: int, cell: GridCell, row_unit: str) -> Entries:
        target = self.matching.fields[column]
        field = fields_of(target)[0]
        if column in self._probes and str(cell).endswith("°"):
            # A degree sign by itself does not say which scale is meant.
            cell = cell._replace(after="") if isinstance(cell, Number) else str(cell).removesuffix("°")
        digits, own_unit = split_unit(str(cell))
        heading = self.matching.parsed_headings[column]
        in_heading = "" if is_own_name(heading, field) and not field.unit else heading.unit
        stated = {standard_unit(each) for each in (in_heading, row_unit, own_unit) if each and names_a_unit(each)}
        if len(stated) > 1:
            raise InputError(f"{quoted(str(cell))} is said to be in both {' and '.join(sorted(stated))}.")
        unit = next(iter(stated), "")
        if column in self._notes and not (row_unit or own_unit):
            unit = self._unit_by_notes(column, unit)
        if unit and not unit_of(field) and (choice := self._choice):
            per_row = unit.removesuffix(_PER_ACRE) if _is_rate(field) else unit
            bare = cell._replace(after="") if isinstance(cell, Number) else digits if own_unit else cell
            return (field, self._value(field, bare)), (choice, self._value(choice, per_row))
        if isinstance(target, AnyUnit) and not (unit := unit or self.matching.unit):
            raise InputError(f"{quoted(str(cell))} has no unit. Say whether it is {target.heading}.")
        fitting = [each for each in same_but_for_unit(self._kind, field) if unit_of(each) == unit] if unit else [field]
        if not fitting:
            wanted = " or ".join(unit_of(each) for each in same_but_for_unit(self._kind, field)) or "a plain number"
            raise InputError(f"{quoted(str(cell))} is in {unit}, and “{field.label}” takes {wanted}. Convert it first.")
        return ((fitting[0], self._value(fitting[0], cell)),)

    def _unit_by_notes(self, column: int, in_heading: str) -> str:
        """The unit of a bare number in a column that a note bears on. Each such note has to agree with it."""
        target, notes = self.matching.fields[column], self._notes[column]
        assert target
        field, takes = fields_of(target)[0], [unit_of(each) for each in fields_of(target)]
        unit = in_heading or (self.matching.unit if isinstance(target, AnyUnit) else takes[0]) or noted_unit(notes)
        per_row = unit.removesuffix(_PER_ACRE) if _is_rate(field) else unit
        fits = unit in takes if takes[0] else self._choice and self._choice.spellings.find(per_row)
        for note in notes:
            if note.unit != unit or not fits:
                wanted = (
                    f"is read in {unit}"
                    if fits
                    else f"takes {' or '.join(takes) or 'the unit in a column headed Unit'}"
                )
                raise InputError(
                    f"{note.source}, and “{field.label}” {wanted}. "
                    "Convert the numbers, or remove that note if it is not about them."
                )
        self.notes_followed.update(notes)
        return unit

    def _read_value(self, field: Field[Any, Any], cell: GridCell) -> object:
        if (value := value_of(cell, field, self.reading)) is None and is_needed(self._kind, field):
            raise InputError("it is empty, and each row needs one.")
        return value


def _notation(matching: Matching) -> Notation:
    if matching.grid.american:
        return Notation.POINT
    numeric = [
        i for i, target in enumerate(matching.fields) if target and isinstance(fields_of(target)[0], NumberField)
    ]
    cells = (cell_at(row, index) for row in matching.body for index in numeric)
    return notation_shown_by(cell for cell in cells if isinstance(cell, str))
