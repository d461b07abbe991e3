"""Turning a matched grid into one edit, or into the reasons that it cannot be imported."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from core.book import Book
from core.cells import MARK
from core.dates import split_time
from core.edits import Edit, warning_before_removing
from core.errors import InputError, quoted
from core.fields import DateField, Field, LinkField, NumberField, Reading, TimeField
from core.importing.grids import Fault, GridCell, Number
from core.importing.matching import Matching, fields_called, importable_fields
from core.numbers import Notation, notation_shown_by
from core.records import Record

_MOST_REFUSALS = 200
_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum)\W*", re.IGNORECASE)


class Refusal(NamedTuple):
    row: int
    """As the spreadsheet numbers it."""
    column: int
    heading: str
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {quoted(self.heading) if self.heading else self.column + 1}: {self.cause}"


@dataclass
class Plan:
    edit: Edit
    refusals: list[Refusal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    removed: int = 0

    @property
    def summary(self) -> str:
        return f"{self.added:,} added, {self.updated:,} updated, {self.removed:,} removed"


def plan_import(book: Book, matching: Matching, *, replace: bool = False) -> Plan:
    """The edit may be applied only if there are no refusals."""
    kind = matching.kind
    plan = Plan(Edit(book, f"Import {kind.title} from {matching.grid.name}"), list(_heading_refusals(matching)))
    if plan.refusals:
        return plan
    known = {_key(kind, record.values): record for record in book.rows(kind)} if kind.key else {}
    fixed = {
        each: each.read(text, Reading(book)) for each, text in matching.fixed.items() if each not in matching.fields
    }
    # Data for one batch replaces that batch's rows alone.
    scope = {each.name: value for each, value in fixed.items() if isinstance(each, LinkField)}.items()
    stale = {record.id: record for record in book.rows(kind) if scope <= record.values.items()} if replace else {}
    added: list[Record] = []
    first_seen: dict[Hashable, int] = {}
    for number, values in _read_rows(book, matching, {each.name: value for each, value in fixed.items()}, plan):
        key = _key(kind, values) if kind.key else None
        if kind.key and first_seen.setdefault(key, number) != number:
            column = next((index for index, match in enumerate(matching.fields) if match in kind.key), 0)
            cause = f"it repeats row {first_seen[key]}. Combine the two, or tell them apart."
            plan.refusals.append(Refusal(number, column, matching.headings[column], cause))
        elif old := known.get(key):
            stale.pop(old.id, None)
            plan.edit.put(_updated(old, values, replace))
            plan.updated += 1
        else:
            added.append(kind.of({name: value for name, value in values.items() if value is not None}))
            plan.edit.put(added[-1])
            plan.added += 1
    if not (plan.added or plan.updated or plan.refusals):
        plan.refusals.append(Refusal(matching.heading_row + 1, 0, matching.headings[0], "no rows follow the headings."))
    if not kind.key and not replace and (repeats := _repeats(book, kind, added)):
        plan.notes.append(f"Warning: {repeats:,} of these rows repeat ones already there. They are added all the same.")
    plan.edit.remove(*stale.values())
    plan.removed = len(stale)
    if warning := warning_before_removing(book, stale.values()):
        plan.notes.append(f"Warning: {warning}")
    plan.notes += matching.notes
    if left_out := [
        quoted(h)
        for h, match in zip(matching.headings, matching.fields, strict=True)
        if h not in ("", MARK) and not match
    ]:
        plan.notes.append(f"Columns left out: {', '.join(left_out)}.")
    return plan


def _repeats(book: Book, kind: type[Record], added: Sequence[Record]) -> int:
    there = {frozenset(record.values.items()) for record in book.rows(kind)}
    return sum(frozenset(record.values.items()) in there for record in added) if there else 0


def _key(kind: type[Record], values: Mapping[str, Any]) -> Hashable:
    return tuple(str(values.get(part.name)).casefold() for part in kind.key)


def _updated(old: Record, values: Mapping[str, Any], replace: bool) -> Record:
    """The row keeps its id, so that what refers to it still does. Attachments cannot be imported, so they stay."""
    kind = type(old)
    overwritten = {each.name for each in importable_fields(kind)} if replace else values.keys()
    kept = {name: value for name, value in old.values.items() if name not in overwritten}
    unreadable = {name: text for name, text in old.unreadable.items() if name not in overwritten}
    return kind(old.id, kept | {name: value for name, value in values.items() if value is not None}, unreadable)


def _heading_refusals(matching: Matching) -> Iterator[Refusal]:
    row, headings = matching.heading_row + 1, matching.headings
    absent = [
        each.heading
        for each in matching.kind.fields.values()
        if is_needed(matching.kind, each) and each not in (*matching.fields, *matching.fixed)
    ]
    for each in matching.kind.required:
        if matching.matched and each not in (*matching.fields, *matching.fixed):
            cause = " ".join(["say which column holds it.", *matching.notes])
            yield Refusal(max(row, 1), 0, each.heading, cause)
    if not matching.matched:
        expected = ", ".join(each.heading for each in importable_fields(matching.kind))
        yield Refusal(row, 0, headings[0], f"no heading is recognized. The headings are: {expected}.")
    elif absent:
        yield Refusal(
            row, 0, absent[0], "this column is needed and is not there. Add it, or give one value for all rows."
        )
    elif matching.matched == len(matching.kind.key) < sum(each not in ("", MARK) for each in headings):
        column = next(index for index, match in enumerate(matching.fields) if headings[index] and not match)
        others = ", ".join(each.heading for each in importable_fields(matching.kind) if each not in matching.fields)
        yield Refusal(row, column, headings[column], f"no column of values is recognized. The headings are: {others}.")
    for column, heading in enumerate(headings):
        if len(alike := fields_called(matching.kind, heading)) > 1 and not set(alike) & set(matching.fields):
            yield Refusal(
                row, column, heading, f"it could be {' or '.join(each.heading for each in alike)}. Say which."
            )
    for match, count in Counter(filter(None, matching.fields)).items():
        if count > 1:
            column = matching.fields.index(match)
            yield Refusal(row, column, headings[column], f"{count} columns hold “{match.label}”. Keep one.")


def _read_rows(
    book: Book, matching: Matching, fixed: Mapping[str, Any], plan: Plan
) -> Iterator[tuple[int, dict[str, Any]]]:
    columns = [(index, match) for index, match in enumerate(matching.fields) if match]
    body, headings = matching.grid.rows[matching.heading_row + 1 :], matching.headings
    dated = (
        row[index] for row in body for index, match in columns if isinstance(match, DateField) and index < len(row)
    )
    reading = Reading(book, _notation(matching, body), None)
    stamps = [
        (matching.fields.index(each.on), each)
        for each in matching.kind.fields.values()
        if isinstance(each, TimeField) and each not in matching.fields and each.on in matching.fields
    ]
    # Each field's column and, where a cell may be a timestamp, which half of it to take.
    parts = [(index, match, 0 if isinstance(match, DateField) else None) for index, match in columns]
    parts += [(index, match, 1) for index, match in stamps]
    keys = [index for index, match in columns if match in matching.kind.key]
    width = max(index for index, heading in enumerate(headings) if heading) + 1

    @cache
    def read(match: Field[Any, Any], cell: GridCell) -> object:
        """A log repeats its dates, names and readings, so each is read once."""
        if (value := value_of(cell, match, reading)) is None and is_needed(matching.kind, match):
            raise InputError("it is empty, and each row needs one.")
        return value

    for number, row in enumerate(body, matching.heading_row + 2):
        texts = [str(cell).strip() for cell in row] + [""] * (len(headings) - len(row))
        if not any(texts[index] for index, _ in columns) or all(
            texts[index] == headings[index] for index, _ in columns
        ):
            continue
        if _TOTAL.fullmatch(next(filter(None, texts))) or any(_TOTAL.fullmatch(texts[index]) for index in keys):
            plan.notes.append(f"Row {number} is a total, and is left out.")
            continue
        refused, values = len(plan.refusals), dict(fixed)
        for index, match, part in parts:
            cell = row[index] if index < len(row) else ""
            if part is not None and isinstance(cell, str):
                cell = split_time(cell)[part]
            try:
                values[match.name] = read(match, cell)
            except InputError as error:
                plan.refusals.append(Refusal(number, index, headings[index], str(error)))
        if len(row) > len(headings) and any(texts[width:]):
            cause = "the row has more cells than there are headings. Put quotes around a value that holds a comma."
            plan.refusals.append(Refusal(number, len(headings), "", cause))
        if len(plan.refusals) >= _MOST_REFUSALS:
            return
        if len(plan.refusals) == refused:
            yield number, values


def is_needed(kind: type[Record], match: Field[Any, Any]) -> bool:
    return match in kind.key or (isinstance(match, LinkField) and match.owner)


def _notation(matching: Matching, body: Sequence[Sequence[GridCell]]) -> Notation:
    numeric = [index for index, match in enumerate(matching.fields) if isinstance(match, NumberField)]
    cells = (row[index] for row in body for index in numeric if index < len(row))
    if matching.grid.american:
        return Notation.POINT
    return notation_shown_by(cell for cell in cells if isinstance(cell, str))


def value_of(cell: GridCell, match: Field[Any, Any], reading: Reading) -> object:
    if isinstance(cell, Fault):
        raise InputError(f"the cell holds {cell.cause}. Correct it, recalculate and save the file.")
    return match.read(str(cell), Reading(reading.book) if isinstance(cell, Number) else reading)
