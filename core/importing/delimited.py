"""Reading CSV files and pasted text."""

import csv
import re
from collections.abc import Iterator

from core import limits
from core.errors import InputError
from core.importing.cells import unguarded_text
from core.importing.grids import MOST_ROWS, Grid, past_limit, within_limits

_SNIFFED_LINES = 50
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_MOST_DELIMITERS = 1_000_000
"""In one row, with those that are only text. A row is counted before it is split, which takes far more memory."""


def text_grid(text: str, name: str, delimiter: str = "") -> Grid:
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        raise InputError(f"{name} is not a CSV or .xlsx file: it holds a NUL byte.")
    delimiter = delimiter or _delimiter(text)
    if max(text.count("\n"), text.count("\r")) >= MOST_ROWS or text.count(delimiter) > limits.IMPORT_CELLS // 2:
        # It may be past a limit, so it is read through once without keeping anything.
        for _ in within_limits(_text_rows(text, name, delimiter), name):
            pass
    rows = list(within_limits(_text_rows(text, name, delimiter), name))
    if "'" in text:
        rows = [[unguarded_text(str(cell)) for cell in row] for row in rows]
    return Grid(name, rows, delimiter)


def _text_rows(text: str, name: str, delimiter: str) -> Iterator[list[str]]:
    delimiters = 0

    def lines() -> Iterator[str]:
        nonlocal delimiters
        for match in _LINE.finditer(text):
            if (delimiters := delimiters + text.count(delimiter, *match.span())) > _MOST_DELIMITERS:
                raise past_limit(name, limits.IMPORT_COLUMNS, "columns")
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


def swallows_rows(cell: str, delimiter: str, columns: int) -> bool:
    """Whether a stray quotation mark, such as a ditto mark, has drawn other cells or rows into this cell.

    A note may run over several lines, but its lines are not cut into cells: in prose, a space follows a comma.
    """
    if cell.strip() == delimiter or ("\n" not in cell and "\r" not in cell):
        return cell.strip() == delimiter
    lines = cell.splitlines()
    tight = re.compile(rf"{re.escape(delimiter)}(?! )")
    cuts = sum(len(tight.findall(line)) for line in lines)
    is_cut_into_cells = cuts >= max(1, (columns - 1) // 2) and any(delimiter in line for line in lines[1:])
    return is_cut_into_cells or (columns > 3 and any(line.count(delimiter) == columns - 1 for line in lines[1:]))
