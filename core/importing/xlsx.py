"""Reading Excel workbooks, with what each cell's number format, and each merged or hidden range, says about it."""

import io
import re
import warnings
import zipfile
from collections.abc import Container
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from typing import Any
from xml.parsers import expat

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from core import limits
from core.errors import InputError
from core.files.archives import pieces, reject_zip_bomb
from core.importing.grids import MOST_ROWS, Fault, Grid, GridCell, Number, cell_at, past_limit, within_limits

_FORMAT_TOKEN = re.compile(
    r"""(?x) "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | [_*]. | \[[^\]]*\]
    | (?P<digits>(?i:General)|[0\#?@][0\#?@,.]*(?:[Ee][+-]0+)?) | (?P<percent>%) | (?P<end>;) | (?P<bare>.)"""
)
_PUNCTUATION = " ()+-./$"
"""A format shows these around a number without changing what it means."""
_PADDING = re.compile(r"[#?,]*(0*)(?:\.(0*)[#?]*)?")
_MULTIPLES = {1: re.compile(r"(?i)\s*(k|thousands?)\b"), 2: re.compile(r"\s*(MM?|(?i:mil|millions?))\b")}


def spreadsheet_grids(content: bytes, name: str, only: Container[str] | None) -> list[Grid]:
    """One grid for each sheet, or for each of those that are named."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            reject_zip_bomb(archive, limits.UNPACKED_SPREADSHEET_BYTES, name)
            _count_rows(archive, name)
        with warnings.catch_warnings():
            # openpyxl warns of formatting that it would lose on saving; nothing is saved here.
            warnings.simplefilter("ignore", UserWarning)
            results, formulas = _open(content, results=True), _open(content, results=False)
            wanted = [sheet for sheet in results.worksheets if only is None or sheet.title in only]
            return [_grid(sheet, formulas[sheet.title], name) for sheet in wanted]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(f"{name} is damaged, or is not an .xlsx spreadsheet.") from error


def _count_rows(archive: zipfile.ZipFile, name: str) -> None:
    """Parsing a million rows takes most of a minute, and counting their tags a second."""
    for part in (each for each in archive.infolist() if each.file_size > len(b"<row/>") * MOST_ROWS):
        rows, text = 0, b""
        for piece in pieces(archive, part):
            text = text[-len(b"<row") :] + piece
            if (rows := rows + text.count(b"<row ") + text.count(b"<row>")) > MOST_ROWS:
                raise past_limit(name, limits.IMPORT_ROWS, "rows")


def _open(content: bytes, *, results: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)


def _grid(sheet: Any, formulas: Any, name: str) -> Grid:
    rows, layout = _sheet_rows(sheet, formulas, name), _Layout.of(sheet)
    return Grid(
        sheet.title,
        rows,
        hidden=sheet.sheet_state != "visible",
        hidden_rows=frozenset(layout.hidden_rows),
        hidden_columns=frozenset(layout.hidden_columns),
        filled_down=_fill_down(rows, layout.merged),
    )


@dataclass
class _Layout:
    """What openpyxl leaves out when it streams a sheet. Loading the sheet whole would take many times the memory."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[CellRange] = field(default_factory=list)
    _row: int = 0

    @classmethod
    def of(cls, sheet: Any) -> "_Layout":
        layout, parser = cls(), expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = layout._note
        with sheet._get_source() as source:
            parser.ParseFile(source)
        return layout

    def _note(self, tag: str, attributes: dict[str, str]) -> None:
        if tag.endswith(" row"):
            self._row = int(attributes.get("r", self._row + 1))
            if attributes.get("hidden") in ("1", "true"):
                self.hidden_rows.add(self._row - 1)
        elif tag.endswith(" col") and attributes.get("hidden") in ("1", "true"):
            last = min(int(attributes["max"]), limits.IMPORT_COLUMNS)
            self.hidden_columns.update(range(max(int(attributes["min"]), 1) - 1, last))
        elif tag.endswith(" mergeCell"):
            self.merged.append(CellRange(attributes["ref"]))


def _fill_down(rows: list[list[GridCell]], merged: list[CellRange]) -> frozenset[int]:
    """Copy each merged cell into the other rows that it spans. The result is the columns in which that was done."""
    reached: dict[int, int] = {}
    for cells in sorted(merged, key=lambda each: each.min_row):
        top, column = cells.min_row - 1, cells.min_col - 1
        if cells.max_row == cells.min_row or not reached.get(column, 0) <= top < len(rows):
            continue
        if (value := cell_at(rows[top], column)) != "":
            reached[column] = cells.max_row
            # A row that has nothing of its own is only there to make the merged cell taller.
            for row in filter(any, rows[top + 1 : cells.max_row]):
                row += [""] * (column + 1 - len(row))
                row[column] = value
    return frozenset(reached)


def _sheet_rows(results: Any, formulas: Any, name: str) -> list[list[GridCell]]:
    valueless: set[tuple[int, int]] = set()

    def read(cell: Any) -> GridCell:
        if cell is EMPTY_CELL:
            return ""
        if cell.value is None and cell.data_type == "n":
            valueless.add((cell.row, cell.column))
        return _cell(cell)

    for sheet in (results, formulas):
        sheet.reset_dimensions()
    rows: list[Any] = list(within_limits(([read(cell) for cell in row] for row in results.iter_rows()), name))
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
            # Fifteen digits are all that a spreadsheet shows; the rest is binary noise.
            return _as_shown(Decimal(f"{value:.15g}"), cell.number_format)
        case datetime() if value.time() == time() and "h" not in cell.number_format.lower():
            return value.date().isoformat()
        case datetime():
            # A column that adds an hour to the cell above drifts to 23:59:59.997, which is shown as the next day.
            return (value + timedelta(seconds=0.5)).isoformat(timespec="seconds")
        case date() | time():
            return value.isoformat()
    return str(unescape(str(value)))


def _as_shown(value: Decimal, number_format: str) -> Number:
    shown = _one_as_shown(number_format)
    return Number(value * shown.value, *shown[1:])


@cache
def _one_as_shown(number_format: str) -> Number:
    """The number 1 in this format: what the format multiplies by, the zeros that it pads with, and its words.

    A percent sign multiplies by 100 unless it is quoted or escaped, when it is a word like any other.
    """
    scale, words, digits = Decimal(1), ["", ""], ""
    for token in _FORMAT_TOKEN.finditer(number_format):
        if token["end"]:
            break
        digits = digits or token["digits"] or ""
        scale *= 100 if token["percent"] else 1
        words[bool(digits)] += token["quoted"] or token["escaped"] or token["percent"] or token["bare"] or ""
    before, after = (each if each.strip(_PUNCTUATION) else "" for each in words)
    # Each comma after the digits divides what is shown by 1,000. A word such as K undoes that, and a unit does not.
    if after and (commas := len(digits) - len(digits.rstrip(","))):
        if commas in _MULTIPLES and (multiple := _MULTIPLES[commas].match(after)):
            return Number(scale, before=before, after=after[multiple.end() :])
        scale /= 1000**commas
    padded = _PADDING.fullmatch(digits)
    return Number(scale, len(padded[1]) if padded else 0, len(padded[2] or "") if padded else 0, before, after)
