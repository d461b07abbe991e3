"""An entry as a spreadsheet's cell, and the names and marks by which an exported workbook is read back."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import date, time
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeAlias

from core.model.book import Book
from core.model.fields import Field, FilesField
from core.model.passages import Passage
from core.model.records import Form, Record
from core.programs.catalog import programs_of
from core.values.numbers import plain

Value: TypeAlias = str | Decimal | date | time

ANSWERS, INDEX = "In · Answers", "Headland index"
"""The sheet that holds every form's entries, and the hidden one that lists what was exported."""
ANSWER = "Answer"
MARK = "Headland row"
"""Heads the hidden column that says which row each is, and what it held."""
FORMATTED = "formatted"
"""Ends the mark of an entry of formatted prose. Its cell shows only the words, so it is never read back."""
_LONGEST_NAME, _LONGEST_TEXT, _DIGITS, FIRST_YEAR = 31, 32_767, 15, 1901
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def exchanged_tables(book: Book) -> list[type[Record]]:
    """Those of the workbook's programs, and any other that has rows, each after the tables that it names."""
    chosen = {kind for program in programs_of(book) for kind in program.tables}
    kinds = [kind for kind in book.catalog.tables.values() if kind.table not in book.catalog.own_tables]
    ordered: dict[type[Record], None] = {}

    def add(kind: type[Record], within: tuple[type[Record], ...] = ()) -> None:
        for each in kind.fields.values():
            if (named := getattr(each, "to", None)) and named not in (kind, *within):
                add(named, (kind, *within))
        ordered[kind] = None

    for kind in kinds:
        if (kind in chosen or book.rows(kind)) and not kind.internal:
            add(kind)
    return list(ordered)


def sheet_name(title: str) -> str:
    return re.sub(r"[\[\]:*?/\\]", "", title)[:_LONGEST_NAME].strip(" '")


def input_sheet(kind: type[Record]) -> str:
    return ANSWERS if issubclass(kind, Form) else sheet_name(f"In · {kind.title}")


def exchanged_fields(kind: type[Record]) -> list[Field[Any, Any]]:
    """The file goes to clients and reviewers, so private entries stay behind."""
    return [each for each in kind.fields.values() if not (isinstance(each, FilesField) or each.private)]


def field_exported_as(kind: type[Record], heading: str) -> Field[Any, Any] | None:
    """The field of an exported column, which an earlier version may have labeled in other words."""
    fields = exchanged_fields(kind)
    present = (each for each in fields if each.heading == heading)
    earlier = (each for each in fields if heading.removesuffix(f" ({each.unit})") in each.also)
    return next(present, None) or next(earlier, None)


def is_formatted(record: Record, field: Field[Any, Any]) -> bool:
    return isinstance(field.raw(record), Passage)


def cell_of(book: Book, record: Record, field: Field[Any, Any]) -> Value:
    if (value := field.raw(record)) is None:
        return record.unreadable.get(field.name, "")[:_LONGEST_TEXT]
    if isinstance(value, (Decimal, time)) or (isinstance(value, date) and value.year >= FIRST_YEAR):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return Decimal(value)
    return book.text(field.typed(record))[:_LONGEST_TEXT]


def cells_of(book: Book, rows: Iterable[Record], field: Field[Any, Any]) -> Iterator[Value]:
    """One column's cells. A choice or a link that many rows share is put into words once."""
    worded: dict[str, Value] = {}
    for row in rows:
        if not isinstance(value := field.raw(row), str):
            yield cell_of(book, row, field)
        elif value in worded:
            yield worded[value]
        else:
            yield worded.setdefault(value, cell_of(book, row, field))


@lru_cache(maxsize=4096)
def as_read(value: Value) -> str:
    """What the cell gives when the file is read again."""
    if isinstance(value, Decimal):
        return plain(Decimal(f"{float(value):.{_DIGITS}g}"))
    return value.strip() if isinstance(value, str) else value.isoformat()


def fingerprint(texts: Iterable[str]) -> str:
    return hashlib.blake2s("\0".join(texts).encode(errors="replace"), digest_size=5).hexdigest()


def guarded_text(text: str) -> str:
    """In a CSV file, an apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded_text(text: str) -> str:
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text
