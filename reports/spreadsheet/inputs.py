"""The sheets that are typed in: one for each table, and one for every form's answers."""

import csv
import io
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from core.importing.cells import (
    ANSWER,
    ANSWERS,
    FORMATTED,
    INDEX,
    MARK,
    as_read,
    cell_of,
    cells_of,
    exchanged_fields,
    fingerprint,
    guarded_text,
    input_sheet,
    is_formatted,
)
from core.layout.columns import columns_for
from core.model.book import Book, Settings
from core.model.fields import (
    ChoicesField,
    DateField,
    Field,
    LinkField,
    NumberField,
    OptionsField,
    TextField,
    YesNoField,
)
from core.model.records import Form, Record
from core.model.writing import PassageField
from core.values.traced import PlaceKey
from reports.spreadsheet.changes import Changes
from reports.spreadsheet.page import LAST_ROW, Page, Pages

_TAB = "#DCB45A"
_NAMES_OFFERED, _LONGEST_HELP = 5000, 255


class Inputs:
    def __init__(self, book: Book, pages: Pages, kinds: Sequence[type[Record]]) -> None:
        self.book, self.pages, self.kinds = book, pages, kinds
        self._downs: dict[tuple[str, str], int] = {}
        self._numbers: dict[tuple[str, str], tuple[Page, int]] = {}
        """The row of each record by its table and id, and the column of each number by its table and name."""
        self._answered_at: dict[PlaceKey, str] = {}
        self._lists: dict[tuple[str, ...], int] = {}
        self._answers = pages.add(ANSWERS, [26, 58, 34, 0], _TAB)
        self._tables = {
            kind: pages.add(
                input_sheet(kind), [max(11, 12 * each.width) for each in columns_for(exchanged_fields(kind))], _TAB
            )
            for kind in kinds
            if not issubclass(kind, Form)
        }
        self._index = pages.add(INDEX, [20])

    def address(self, entry: PlaceKey) -> str:
        """The cell of a form's entry or of a table's number, once it is laid out. Any other has an empty one."""
        table, id, name = entry
        if (table, name) in self._numbers and (table, id) in self._downs:
            page, across = self._numbers[table, name]
            return page.address(self._downs[table, id], across)
        return self._answered_at.get(entry, "")

    def lay_out(self, changes: Changes | None = None) -> None:
        """Give each entry its cell. A blank to fill in has no results to go out of date, and so no `changes`."""
        settings = self.book.form(Settings)
        self._index.line(["Workbook", settings.identity.text, " ".join(settings.programs.value or ())])
        self._write_answers(changes)
        for kind, page in self._tables.items():
            self._lay_out_table(kind, page, changes)
        for options, across in self._lists.items():
            for down, option in enumerate(options):
                self._index.sheet.write_string(down, across, option)
        self._index.sheet.hide()

    def write_rows(self, changes: Changes | None = None) -> None:
        for kind, page in self._tables.items():
            fields, rows = exchanged_fields(kind), self.book.rows(kind)
            numbers = [_kept_as(field) for field in fields]
            for record, *values in zip(rows, *(cells_of(self.book, rows, field) for field in fields), strict=True):
                for across, value in enumerate(values):
                    if value != "":
                        page.put(across, value, "input", number=numbers[across])
                page.put(len(fields), mark := f"{record.id}#{fingerprint(map(as_read, values))}")
                if changes:
                    changes.copy_row(kind.table, page.row, [*values, mark])
                page.next()
                self._index.line([kind.table, record.id])

    def _write_answers(self, changes: Changes | None) -> None:
        page = self._answers
        page.headings(["Form", "Entry", ANSWER, MARK])
        page.sheet.write_string(0, 4, self.book.form(Settings).identity.text)
        page.sheet.set_column(3, 4, None, None, {"hidden": True})
        for kind in (kind for kind in self.kinds if issubclass(kind, Form)):
            form = self.book.form(kind)
            for field in exchanged_fields(kind):
                value = cell_of(self.book, form, field)
                self._answered_at[kind.table, form.id, field.name] = page.address(page.row, 2)
                if changes:
                    changes.watch_entry(kind.table, field.name, page.address(page.row, 2), value)
                self._validate(page, field, (page.row, 2, page.row, 2))
                formatted = is_formatted(form, field)
                page.put(2, value, "plain" if formatted else "input", number=_kept_as(field))
                page.put(3, f"{kind.table}.{field.name}{f'.{FORMATTED}' * formatted}#{fingerprint([as_read(value)])}")
                page.line([kind.title, field.heading + " (formatted: change it in Headland or Word)" * formatted])

    def _lay_out_table(self, kind: type[Record], page: Page, changes: Changes | None) -> None:
        fields, rows = exchanged_fields(kind), self.book.rows(kind)
        page.headings([*(each.heading for each in fields), MARK])
        page.sheet.set_column(len(fields), len(fields), None, None, {"hidden": True})
        for across, field in enumerate(fields):
            # The whole column looks like an input, so an empty cell need not be written.
            look = self.pages.format("input", _kept_as(field) or "General")
            page.sheet.set_column(across, across, page.widths[across], look)
            self._validate(page, field, (1, across, LAST_ROW, across))
            if isinstance(field, NumberField):
                self._numbers[kind.table, field.name] = page, across
        self._downs |= {(kind.table, record.id): down for down, record in enumerate(rows, page.row)}
        if changes:
            changes.watch_table(kind.table, page, [each.name for each in fields], len(rows))
        if rows:
            # Sorting through the filter keeps each row with its hidden mark.
            page.sheet.autofilter(0, 0, len(rows), len(fields))

    def _choices(self, field: Field[Any, Any]) -> str:
        if isinstance(field, LinkField):
            naming = exchanged_fields(field.to).index(field.to.key[0]) if len(field.to.key) == 1 else None
            if naming is None or (page := self._tables.get(field.to)) is None:
                return ""
            return f"={page.span(1, naming, _NAMES_OFFERED, naming)}"
        if isinstance(field, OptionsField):
            options = tuple(
                field.format((each,) if isinstance(field, ChoicesField) else each) for each in field.options
            )
        elif isinstance(field, YesNoField):
            options = ("Yes", "No")
        else:
            return ""
        across = self._lists.setdefault(options, len(self._lists) + 4)
        return f"={self._index.span(0, across, len(options) - 1, across)}"

    def _validate(self, page: Page, field: Field[Any, Any], cells: tuple[int, int, int, int]) -> None:
        several = isinstance(field, ChoicesField)
        help = f"{'Separate several with semicolons. ' * several}{field.help}"[:_LONGEST_HELP]
        rule = (
            {"validate": "list", "source": source, "show_error": not several}
            if (source := self._choices(field))
            else {}
        )
        if rule or help:
            page.sheet.data_validation(*cells, {"validate": "any", **rule, "input_message": help})


def _kept_as(field: Field[Any, Any]) -> str:
    """A name typed into a text cell stays as it is typed, so that field 01 does not become 1."""
    is_text = isinstance(field, TextField | PassageField | LinkField)
    return "@" if is_text else "m/d/yyyy" if isinstance(field, DateField) else ""


def table_csv(book: Book, kind: type[Record]) -> bytes:
    fields, text = exchanged_fields(kind), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(each.heading for each in fields)
    for cells in zip(*(cells_of(book, book.rows(kind), each) for each in fields), strict=True):
        writer.writerow(
            guarded_text(each) if isinstance(each, str) else f"{each:f}" if isinstance(each, Decimal) else each
            for each in cells
        )
    # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
    return text.getvalue().encode("utf-8-sig")
