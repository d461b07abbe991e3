"""The user's own checks of the rule tables' figures: kept once for all workbooks, and passed on as a file."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path

from core.errors import InputError
from core.files.disk import data_folder, read_file, write_user_file
from core.limits import MEGABYTE
from core.model.book import Book
from core.model.edits import Edit
from core.model.fields import DateField, NumberField, Reading
from core.programs.catalog import programs_of
from core.rules.figures import Figure
from core.rules.law import Cell, Check, Review, RuleTable, Scope, Table, Value, cell_key, show_value
from core.storage.exchange import invalid, json_bytes
from core.storage.json_text import read_json
from core.storage.versions import FORMAT_VERSION

FORMAT = "headland-rule-tables"
_OWN_FILE = "rule-tables.json"


def dump_checks(checks: Iterable[Check]) -> bytes:
    return json_bytes({"format": FORMAT, "version": FORMAT_VERSION, "checks": [each.to_json() for each in checks]})


def read_checks(path: Path) -> list[Check]:
    """The checks in a file. Format 1 has `reviews` instead, each of a whole table."""
    document = read_json(read_file(path, 10 * MEGABYTE), str(path), FORMAT, "a file of checked rule tables")
    if not isinstance(rows := document.get("checks", document.get("reviews")), list):
        raise InputError(f"{path} holds no list of checks.")
    try:
        if "checks" in document:
            return [Check.from_json(row) for row in rows]
        return [check for row in rows for check in Review.from_json(row).as_checks()]
    except ValueError as error:
        raise invalid(str(path), "", error) from error


def own_checks() -> dict[str, Check]:
    """The user's checks. A data folder that denies access has none, so its figures stay provisional."""
    path = data_folder() / _OWN_FILE
    return {check.id: check for check in read_checks(path)} if os.path.exists(path) else {}  # noqa: PTH110


def keep_own(added: Iterable[Check] = (), withdrawn: Iterable[Check] = ()) -> None:
    gone = {check.id for check in withdrawn}
    checks = {id: check for id, check in own_checks().items() if id not in gone} | {check.id: check for check in added}
    write_user_file(_OWN_FILE, dump_checks(checks.values()))


def _own_change(added: Sequence[Check], withdrawn: Sequence[Check]) -> Callable[[bool], None]:
    """For `Edit.outside`: a check is the user's as well as the workbook's, so undoing it takes back both."""
    own = own_checks()
    before = [own[check.id] for check in (*added, *withdrawn) if check.id in own]
    return lambda forward: keep_own(added, withdrawn) if forward else keep_own(before, added)


def checks_to_adopt(book: Book) -> list[Check]:
    """The user's checks of cells in this workbook's tables that it has no check of. The workbook's own always win."""
    if not (own := own_checks()):
        return []
    laws = dict.fromkeys(law for program in programs_of(book) for law in (*program.laws, *program.borrowed_laws))
    return [
        check
        for law in laws
        for table in law.of(book).tables.values()
        for cell, check in _seen_with(table, own.values()).checks.items()
        if cell not in table.checks and book.get(Check, check.id) is None
    ]


def _seen_with(table: Table, checks: Iterable[Check]) -> Table:
    """The table under these checks alone."""
    return Table(table.shipped, (), (check for check in checks if check.rule_table.value == table.shipped.id))


def checking(book: Book, description: str, typed: Mapping[Figure, str], by: str, on: str, note: str = "") -> Edit:
    """Tick these figures, each with its value as it was read in the published rule, for all the user's workbooks."""
    reading, checks = Reading(book), []
    signed = _signature(reading, by, on, note)
    for figure, text in typed.items():
        shipped = figure.table.shipped
        value = None if figure.is_wording else _read_cell(shipped, figure.cell, text, reading)
        if value is not None or figure.is_wording:
            checks.append(Check.new(rule_table=shipped.id, cell=cell_key(*figure.cell), value=value, **signed))
    made = {check.id for check in checks}
    emptied = [check.fixed() for figure in typed if (check := figure.check) and check.id not in made]
    edit = Edit(book, description).put(*checks).remove(*emptied)
    edit.outside = _own_change(checks, emptied)
    return edit


def confirming(book: Book, table: Table, typed: Mapping[Cell, str], by: str, on: str, note: str = "") -> Edit:
    """Tick a table's wording and all its cells, some of which may have been typed over."""
    cells = (table.shipped.wording, *table.shipped.cells)
    texts = {Figure(table, cell): typed.get(cell, show_value(table.published(*cell))) for cell in cells}
    edit = checking(book, f"{Scope.CHECKED.label}: {table.shipped.title}", texts, by, on, note)
    return edit.remove(book.slot(Review, table.shipped.id, Scope.CHECKED))


def withdrawing(book: Book, table: Table) -> Edit:
    """Take back a table's local values or, if it has none, every check of it."""
    edit = Edit(book, f"Withdraw: {table.shipped.title}")
    if table.local:
        return edit.remove(table.local)
    checks = [check.fixed() for check in table.checks.values()]
    edit.outside = _own_change([], checks)
    return edit.remove(*checks, book.slot(Review, table.shipped.id, Scope.CHECKED))


def local_values(book: Book, table: Table, typed: Mapping[Cell, str], by: str, on: str, note: str = "") -> Review:
    """A local ordinance's values, from the cells that were typed over."""
    shipped, reading, cells = table.shipped, Reading(book), {}
    signed = _signature(reading, by, on, note)
    for cell in shipped.cells:
        value = _read_cell(shipped, cell, typed[cell], reading) if cell in typed else table.value(*cell)
        if value is not None and value != table.published(*cell):
            cells[cell_key(*cell)] = value
    if not cells:
        raise InputError("Type the ordinance's value in the “Your value” column first.")
    return Review.new(rule_table=shipped.id, scope=Scope.LOCAL, cells=cells, **signed)


def _signature(reading: Reading, by: str, on: str, note: str) -> dict[str, object]:
    if not by.strip() or not on.strip():
        raise InputError("A check is kept with a name and a date. Enter both.")
    return {
        field.name: field.read(text, reading) for field, text in ((Check.by, by), (Check.on, on), (Check.note, note))
    }


def _read_cell(shipped: RuleTable, cell: Cell, text: str, reading: Reading) -> Value | None:
    label, original, unit = shipped.cell_label(*cell), shipped.shipped(*cell), shipped.unit(*cell)
    period = unit in ("days", "months", "years")
    field = (
        DateField(label)
        if isinstance(original, date)
        else NumberField(label, unit, most=1000 if period else 10**9, whole=period)
    )
    try:
        value = field.read(text, reading)
    except InputError as error:
        raise InputError(f"{label}: {error}") from error
    if value is None and original is not None:
        raise InputError(f"{label} cannot be empty.")
    return value


def differing_own(table: Table) -> dict[Cell, Check]:
    """The user's checks that found another value than the workbook's own did."""
    own = _seen_with(table, own_checks().values())
    return {
        cell: check
        for cell, check in own.checks.items()
        if cell in table.checks and own.published(*cell) != table.published(*cell)
    }
