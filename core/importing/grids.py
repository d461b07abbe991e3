"""CSV files, spreadsheets and pasted text, each read into a grid of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from core import limits
from core.archives import pieces, require_modest
from core.cells import unguarded_text
from core.disk import as_text, read_file
from core.errors import InputError
from core.numbers import plain

_SNIFFED_LINES = 50
_MOST_ROWS = limits.IMPORT_ROWS + 1
"""With the headings."""
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_MOST_DELIMITERS = 1_000_000
"""In one row, with those that are only text. A row is counted before it is split, which takes far more memory."""


class Number(NamedTuple):
    """A spreadsheet's own number, which has no notation to doubt."""

    value: Decimal
    percent: bool = False
    width: int = 0
    """Digits shown by a format such as 000."""

    def __str__(self) -> str:
        return f"{plain(self.value * 100)}%" if self.percent else plain(self.value).zfill(self.width)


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
    american: bool = True
    """False where semicolons separate the cells, as they do in countries with a decimal comma."""


def read_grids(path: Path, only: Container[str] | None = None) -> list[Grid]:
    """One grid for a text file. For a spreadsheet, one for each sheet that is named, or else for each visible one."""
    content = read_file(path, limits.IMPORT_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path.name} is an old or password-protected Excel file. Save it as a plain .xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _read_spreadsheet(content, path.name, only)
    return [text_grid(as_text(content), path.name)]


def text_grid(text: str, name: str, delimiter: str = "") -> Grid:
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        raise InputError(f"{name} is not a CSV or .xlsx file: it holds a NUL byte.")
    delimiter = delimiter or _delimiter(text)
    if max(text.count("\n"), text.count("\r")) >= _MOST_ROWS or text.count(delimiter) > limits.IMPORT_CELLS // 2:
        # It may be past a limit, so it is read through once without keeping anything.
        for _ in _within_limits(_text_rows(text, name, delimiter), name):
            pass
    rows = list(_within_limits(_text_rows(text, name, delimiter), name))
    if "'" in text:
        rows = [[unguarded_text(str(cell)) for cell in row] for row in rows]
    return Grid(name, rows, american=delimiter != ";")


def _text_rows(text: str, name: str, delimiter: str) -> Iterator[list[str]]:
    delimiters = 0

    def lines() -> Iterator[str]:
        nonlocal delimiters
        for match in _LINE.finditer(text):
            if (delimiters := delimiters + text.count(delimiter, *match.span())) > _MOST_DELIMITERS:
                raise _past(name, limits.IMPORT_COLUMNS, "columns")
            yield match[0]

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            delimiters = 0
            yield row
    except csv.Error as error:
        too_long = f"a cell is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
        cause = too_long if "field limit" in str(error) else error
        raise InputError(f"{name}, row {reader.line_num}: {cause}.") from error


def _delimiter(text: str) -> str:
    from clevercsv import Sniffer

    sample = "\n".join(text[:20_000].splitlines()[:_SNIFFED_LINES])
    dialect = Sniffer().sniff(sample, delimiters=[",", ";", "\t", "|"]) if sample.strip() else None
    return (dialect and dialect.delimiter) or ","


def _past(name: str, most: int, what: str) -> InputError:
    return InputError(f"{name} has more than the limit of {most:,} {what}.")


def _within_limits(rows: Iterable[Sequence[GridCell]], name: str) -> Iterator[Sequence[GridCell]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        if number > _MOST_ROWS:
            raise _past(name, limits.IMPORT_ROWS, "rows")
        if (cells := cells + len(row)) > limits.IMPORT_CELLS:
            raise _past(name, limits.IMPORT_CELLS, "cells, counting empty ones")
        if len(row) > limits.IMPORT_COLUMNS and any(row[limits.IMPORT_COLUMNS :]):
            raise _past(name, limits.IMPORT_COLUMNS, "columns")
        yield row


def _count_rows(archive: zipfile.ZipFile, name: str) -> None:
    """Parsing a million rows takes most of a minute, and counting their tags a second."""
    for part in (each for each in archive.infolist() if each.file_size > len(b"<row/>") * _MOST_ROWS):
        rows, text = 0, b""
        for piece in pieces(archive, part):
            text = text[-len(b"<row") :] + piece
            if (rows := rows + text.count(b"<row ") + text.count(b"<row>")) > _MOST_ROWS:
                raise _past(name, limits.IMPORT_ROWS, "rows")


def _read_spreadsheet(content: bytes, name: str, only: Container[str] | None) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            require_modest(archive, limits.UNPACKED_SPREADSHEET_BYTES, name)
            _count_rows(archive, name)
        with warnings.catch_warnings():
            # openpyxl warns of formatting that it would lose on saving; nothing is saved here.
            warnings.simplefilter("ignore", UserWarning)
            results, formulas = _open(content, results=True), _open(content, results=False)
            sheets = results.worksheets
            visible = [
                each.title for each in sheets if (each.sheet_state == "visible" if only is None else each.title in only)
            ]
            return [Grid(title, _sheet_rows(results[title], formulas[title], name)) for title in visible]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(f"{name} is damaged, or is not an .xlsx spreadsheet.") from error


def _open(content: bytes, *, results: bool) -> Any:
    import openpyxl

    return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)


def _sheet_rows(results: Any, formulas: Any, name: str) -> list[Sequence[GridCell]]:
    from openpyxl.cell.read_only import EMPTY_CELL

    valueless: set[tuple[int, int]] = set()

    def read(cell: Any) -> GridCell:
        if cell is EMPTY_CELL:
            return ""
        if cell.value is None and cell.data_type == "n":
            valueless.add((cell.row, cell.column))
        return _cell(cell)

    for sheet in (results, formulas):
        sheet.reset_dimensions()
    rows: list[Any] = list(_within_limits(([read(cell) for cell in row] for row in results.iter_rows()), name))
    for row in formulas.iter_rows() if valueless else ():
        for cell in row:
            if cell.data_type == "f" and (cell.row, cell.column) in valueless:
                rows[cell.row - 1][cell.column - 1] = Fault("a formula that has never been calculated")
    return rows


def _cell(cell: Any) -> GridCell:
    match value := cell.value:
        case None:
            return ""
        case _ if cell.data_type == "e":
            return Fault(f"the error {value}")
        case bool():
            return "Yes" if value else "No"
        case int() | float():
            style = cell.number_format
            # Fifteen digits are all that a spreadsheet shows; the rest is binary noise.
            return Number(Decimal(f"{value:.15g}"), "%" in style, len(style) if set(style) == {"0"} else 0)
        case datetime() if value.time() == time() and "h" not in cell.number_format.lower():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
    from openpyxl.utils.escape import unescape

    return str(unescape(str(value)))
