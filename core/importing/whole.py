"""Taking back a whole spreadsheet that Headland exported, after someone else has filled it in.

Only what was changed in the spreadsheet is taken. A row that was left alone there keeps any later edit made here.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import InputError, quoted
from core.importing.cells import (
    ANSWER,
    ANSWERS,
    FORMATTED,
    INDEX,
    MARK,
    as_read,
    cell_of,
    exchanged_fields,
    exchanged_tables,
    field_exported_as,
    fingerprint,
    input_sheet,
    is_formatted,
)
from core.importing.entries import value_of
from core.importing.grids import Grid, GridCell
from core.importing.matching import Matching, Target, match_grid
from core.importing.planning import plan_import
from core.importing.replacing import carried_over
from core.importing.sources import read_grids
from core.model.book import Book, Settings
from core.model.edits import Edit, warning_before_removing
from core.model.fields import Field, Reading
from core.model.records import Form, Record, Slot
from core.model.removals import losses
from core.programs.catalog import catalog_of
from core.programs.comparing import changes_between

_Name = tuple[str, ...]
"""The cells that name a row, such as its structure and date."""


@dataclass
class Return:
    """The edit may be applied only if there are no refusals."""

    edit: Edit
    after: Book
    refusals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Mark(NamedTuple):
    id: str
    fingerprint: str

    @classmethod
    def read(cls, row: Sequence[GridCell], column: int | None) -> "_Mark":
        return cls(*(_text(row, column).rpartition("#")[::2]))


def _cell(row: Sequence[GridCell], column: int | None) -> GridCell:
    return row[column] if column is not None and column < len(row) else ""


def _text(row: Sequence[GridCell], column: int | None) -> str:
    return str(_cell(row, column)).strip()


def read_return(book: Book, path: Path) -> Return:
    kinds = {
        input_sheet(kind): kind for kind in book.catalog.tables.values() if kind.table not in book.catalog.own_tables
    }
    grids = {grid.name: grid for grid in read_grids(path, only={*kinds, INDEX})}
    if (index := grids.pop(INDEX, None)) is None or not index.rows:
        raise InputError(f"{path.name} is not a spreadsheet that Headland exported. Import it one table at a time.")
    (_, identity, programs, *_), *listed = ([*map(str, row), "", "", ""] for row in index.rows)
    own = identity == book.form(Settings).identity.text
    exported = {(table, id) for table, id, *_ in listed} if own else set()
    after, settings = book.draft(), book.form(Settings)
    wanted = {*(settings.programs.value or ()), *programs.split()}
    on = tuple(each for each in catalog_of(book).programs if each in wanted)
    if set(on) != set(settings.programs.value or ()):
        after.apply(Edit(after, "").set(settings, Settings.programs, on).changes())
    taken = Return(Edit(book, f"Import {path.name}"), after)
    gone: list[Record] = []
    for kind in exchanged_tables(after):
        if not issubclass(kind, Form) and (grid := grids.get(input_sheet(kind))):
            gone += _take_table(book, taken, kind, grid, exported)
    if answers := grids.get(ANSWERS):
        _take_answers(book, taken, answers)
    after.apply(Edit(after, "").remove(*gone).changes())
    taken.edit.make(changes_between(book, after))
    if lost := losses(taken.edit):
        taken.notes.insert(0, f"This import removes data: {'; '.join(lost)}.")
    if warning := warning_before_removing(book, gone):
        taken.notes.insert(0, f"Warning: {warning}")
    return taken


def _enter(
    book: Book, taken: Return, edit: Edit, record: Record, entry: Field[Any, Any], cell: GridCell, where: str
) -> None:
    if str(cell).strip() != as_read(cell_of(book, record, entry)):
        try:
            edit.set(record, entry, value_of(cell, entry, Reading(taken.after)))
        except InputError as error:
            taken.refusals.append(f"{where}: {error}")


def _take_table(
    book: Book, taken: Return, kind: type[Record], grid: Grid, exported: set[tuple[str, str]]
) -> list[Record]:
    """Rows that came from this workbook are compared with it, and the rest are imported. Gives those deleted."""
    headings = [str(cell).strip() for cell in next(iter(grid.rows), ())]
    own: list[Target | None] = [None if each == MARK else field_exported_as(kind, each) for each in headings]
    matching = Matching(kind, grid, 0, own) if MARK in headings else match_grid(taken.after, kind, grid)
    marks = matching.headings.index(MARK) if MARK in matching.headings else None
    columns = {each: matching.fields.index(each) for each in exchanged_fields(kind) if each in matching.fields}
    edit, rest, seen = Edit(taken.after, ""), list(grid.rows), set[str]()
    body = range(matching.heading_row + 1, len(rest))
    texts = {down: [_text(rest[down], columns.get(each)) for each in exchanged_fields(kind)] for down in body}
    prints = {down: fingerprint(each) for down, each in texts.items() if any(each)}
    found = {down: mark for down in body if (kind.table, (mark := _Mark.read(rest[down], marks)).id) in exported}
    sent = [row for row in book.rows(kind) if (kind.table, row.id) in exported]
    paired = _paired(prints, found)
    if not kind.key:
        changed = {down: mark for down, mark in paired.items() if prints[down] != mark.fingerprint}
        intact = {mark.id for down, mark in paired.items() if down not in changed}
        names = {down: tuple(_text(rest[down], columns.get(each)) for each in kind.naming()) for down in changed}
        for down in _slid(changed, names, {row.id: _name_of(book, row) for row in sent if row.id not in intact}):
            del paired[down]
    for down, mark in paired.items():
        row, record, unchanged = rest[down], book.get(kind, mark.id), prints[down] == mark.fingerprint
        if not unchanged and (record is None or _is_rekeyed(book, record, columns, row)):
            continue
        seen.add(mark.id)
        rest[down] = ()
        if record and _print_of(book, record) not in (mark.fingerprint, prints[down]):
            outcome = (
                "so the workbook's is kept" if unchanged else "and the spreadsheet's whole row replaces that change"
            )
            taken.notes.append(f"{grid.name}, row {down + 1}: changed in the workbook since the export, {outcome}.")
        for each, across in columns.items() if record and not unchanged else ():
            where = f"{grid.name}, row {down + 1}, column {quoted(matching.headings[across])}"
            _enter(book, taken, edit, record, each, _cell(row, across), where)  # type: ignore[arg-type]
    taken.after.apply(edit.changes())
    touched = _import_the_rest(taken, replace(matching, grid=replace(grid, rows=rest)))
    if marks is None:
        return []
    seen |= touched
    gone = [row for row in sent if row.id not in seen]
    if not kind.key and any(rest[down] for down in found if down in prints):
        # Some rows were parted from their marks, so a row that seems new may be one that seems deleted.
        return _reunite(
            taken.after, gone, [row for row in taken.after.rows(kind) if row.id in touched], matching.fields
        )
    return gone


def _reunite(
    after: Book, gone: Sequence[Record], added: Sequence[Record], given: Collection[Target | None]
) -> list[Record]:
    """Put each added row in the place of the deleted row that it is, if any. Return the rows that are still gone."""
    rows = [row.fixed() for row in carried_over(gone, added, given)]
    after.apply(Edit(after, "").remove(*added).put(*rows).changes())
    kept = {row.id for row in rows}
    return [row for row in gone if row.id not in kept]


def _paired(prints: Mapping[int, str], marks: Mapping[int, _Mark]) -> dict[int, _Mark]:
    """The mark of each row, once only. Copying a row copies its mark, and sorting may leave the marks behind.

    A row that is unchanged is known by what it holds. Once any has moved, the mark beside a changed row proves nothing.
    """
    owners = {mark: down for down, mark in marks.items() if prints.get(down) == mark.fingerprint}
    stayed, free = set(owners.values()), defaultdict[str, list[_Mark]](list)
    for mark in dict.fromkeys(each for each in marks.values() if each not in owners):
        free[mark.fingerprint].append(mark)
    for down, held in prints.items():
        if down not in stayed and free[held]:
            owners[free[held].pop()] = down
    if len(owners) == len(stayed):
        for down, mark in marks.items():
            if down in prints and down not in stayed:
                owners.setdefault(mark, down)
    return {down: mark for mark, down in sorted(owners.items(), key=lambda each: each[1])}


def _slid(marks: Mapping[int, _Mark], names: Mapping[int, _Name], unclaimed: Mapping[str, _Name]) -> list[int]:
    """Find the changed rows of a log that lie beside another row's mark, and so must not get its attachments.

    Such a row no longer has the name that goes with its mark, but that of another row which is unaccounted for.
    """
    others = set(unclaimed.values())
    return [down for down, mark in marks.items() if names[down] in others and names[down] != unclaimed.get(mark.id)]


def _print_of(book: Book, record: Record) -> str:
    return fingerprint(as_read(cell_of(book, record, each)) for each in exchanged_fields(type(record)))


def _name_of(book: Book, record: Record) -> _Name:
    return tuple(as_read(cell_of(book, record, each)) for each in record.naming())


def _is_rekeyed(book: Book, record: Record, columns: dict[Field[Any, Any], int], row: Sequence[GridCell]) -> bool:
    """A slot is its key, so with another key it is another row."""
    keys = record.key if isinstance(record, Slot) else ()
    return any(_text(row, columns.get(each)) != as_read(cell_of(book, record, each)) for each in keys)


def _import_the_rest(taken: Return, matching: Matching) -> frozenset[str]:
    body = matching.grid.rows[matching.heading_row + 1 :]
    if not any(_text(row, across) for row in body for across, match in enumerate(matching.fields) if match):
        return frozenset()
    plan = plan_import(taken.after, matching)
    taken.refusals += [f"{matching.grid.name}, {str(each)[0].lower()}{str(each)[1:]}" for each in plan.refusals]
    taken.notes += [f"{matching.grid.name}: {note}" for note in plan.notes]
    taken.after.apply(plan.edit.changes())
    return plan.edit.ids()


def _take_answers(book: Book, taken: Return, grid: Grid) -> None:
    """Each row is one entry of a form: its value, and then its mark."""
    edit = Edit(taken.after, "")
    if (headings := next((row for row in grid.rows if MARK in row), None)) is None:
        taken.refusals.append(f"{grid.name} has lost its hidden column “{MARK}”. Copy the answers into a new export.")
        return
    marks = headings.index(MARK)
    answers = headings.index(ANSWER) if ANSWER in headings else marks - 1
    own = book.form(Settings).identity.text == _text(headings, marks + 1)
    for number, row in enumerate(grid.rows, 1):
        mark = _Mark.read(row, marks)
        table, name, form, *_ = f"{mark.id}..".split(".")
        kind = book.catalog.tables.get(table)
        if kind and issubclass(kind, Form) and table not in book.catalog.own_tables and name in kind.fields:
            if (own and fingerprint([_text(row, answers)]) == mark.fingerprint) or not (own or _text(row, answers)):
                continue
            where = f"{grid.name}, row {number}"
            record, entry = book.form(kind), kind.fields[name]
            if form != FORMATTED and not is_formatted(record, entry):
                _enter(book, taken, edit, record, entry, _cell(row, answers), where)
            elif _text(row, answers) != as_read(cell_of(book, record, entry)):
                taken.notes.append(
                    f"Warning: {where} is not taken. “{entry.label}” is formatted text, which a cell cannot carry. "
                    "Enter it in Headland, or in the report's Word file."
                )
    taken.after.apply(edit.changes())
