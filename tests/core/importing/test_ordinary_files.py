"""Each table that an example fills, saved in each of the ways that people save one."""

import csv
import io
from datetime import date, time
from decimal import Decimal
from functools import cache

import openpyxl
import pytest

from core.importing.cells import cell_of, exchanged_fields
from core.importing.delimited import text_grid
from core.importing.request import ImportRequest
from core.importing.sources import read_grids
from core.model.book import Book
from core.model.fields import NumberField, YesNoField
from core.storage.examples import example_content
from worksheets.catalog import CATALOG
from worksheets.compost.records.logs import Reading as Temperature
from worksheets.shared.land.fields import CropField

BOOKS = [
    Book(CATALOG, example_content(CATALOG, name).records, date(2027, 1, 10)) for name in ("dairy", "compost", "septage")
]
FILLED = {name: book for book in BOOKS for name, kind in CATALOG.importable.items() if book.rows(kind)}


@cache
def table(name):
    book, kind = FILLED[name], CATALOG.importable[name]
    fields, records = exchanged_fields(kind), book.rows(kind)[:3]
    return fields, records, [[cell_of(book, record, each) for each in fields] for record in records]


def as_text(name, spell=lambda field, value: None):
    fields, _, rows = table(name)

    def text(field, value):
        return value != "" and (spell(field, value) or (f"{value:f}" if isinstance(value, Decimal) else str(value)))

    return [
        [each.heading for each in fields],
        *([text(*cell) or "" for cell in zip(fields, row, strict=True)] for row in rows),
    ]


def saved(rows, encoding="utf-8", delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def numbers(spell):
    return lambda name: as_text(name, lambda field, value: isinstance(field, NumberField) and spell(field, value))


def dates(style):
    return lambda name: saved(as_text(name, lambda _, value: isinstance(value, date) and value.strftime(style)))


def answers(yes, no):
    return lambda name: saved(
        as_text(name, lambda field, value: isinstance(field, YesNoField) and {"Yes": yes, "No": no}[value])
    )


def excel(name):
    """On a second sheet, with Excel's own numbers, dates and percentages."""
    fields, _, rows = table(name)
    book = openpyxl.Workbook()
    book.active.append(["Notes for the client"])
    sheet = book.create_sheet("Data")
    sheet.append([each.heading for each in fields])
    for down, row in enumerate(rows, 2):
        for across, (field, value) in enumerate(zip(fields, row, strict=True), 1):
            percent = isinstance(value, Decimal) and getattr(field, "unit", "") == "%"
            cell = sheet.cell(down, across, value / 100 if percent else value)
            if percent or isinstance(value, time):
                cell.number_format = "0.0%" if percent else "h:mm"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def with_comma(field, value):
    # Two places, since “1,200” alone could be either.
    return f"{value:.{max(2, -value.as_tuple().exponent + (value.as_tuple().exponent == -3))}f}".replace(".", ",")


FLAT = str.maketrans("₂₄₅", "245")
WAYS = {
    "clean": lambda name: saved(as_text(name)),
    "title": lambda name: saved([["Example Dairy LLC"], ["Printed in March"], [], *as_text(name)]),
    "empty rows": lambda name: saved([each for row in as_text(name) for each in (row, [""] * len(row), [])]),
    "totals": lambda name: saved([*as_text(name), ["Total", *["12"] * (len(table(name)[0]) - 1)]]),
    "upper case": lambda name: saved([[each.upper() for each in as_text(name)[0]], *as_text(name)[1:]]),
    "reversed": lambda name: saved([row[::-1] for row in as_text(name)]),
    "extra column": lambda name: saved(
        [["ok" if down else "Initialed", *row] for down, row in enumerate(as_text(name))]
    ),
    "spaces": lambda name: saved([[f" {cell}\u00a0 " for cell in row] for row in as_text(name)]),
    "semicolons": lambda name: saved(numbers(with_comma)(name), delimiter=";"),
    "thousands": lambda name: saved(numbers(lambda _, value: f"{value:,f}")(name)),
    "units": lambda name: saved(numbers(lambda field, value: f"{value:f}{field.unit}")(name)),
    "Y": answers("Y", "n"),
    "x": answers("x", "0"),
    "TRUE": answers("TRUE", "FALSE"),
    "slashes": dates("%m/%d/%Y"),
    "month named": dates("%d %B %Y"),
    "short month": dates("%d-%b-%y"),
    "byte-order mark": lambda name: saved(as_text(name), "utf-8-sig"),
    "UTF-16": lambda name: saved(as_text(name), "utf-16", "\t"),
    "Windows": lambda name: saved([[each.translate(FLAT) for each in row] for row in as_text(name)], "cp1252"),
    "Excel": excel,
}


@pytest.mark.parametrize("name", FILLED)
def test_every_way_gives_the_rows_that_were_saved(name, tmp_path):
    fields, records, _ = table(name)
    wanted = [[each.raw(record) for each in fields] for record in records]
    kind, book = CATALOG.importable[name], FILLED[name]
    taken_out = {(name, each.id) for each in records}
    emptied = book.copy(records=[each for each in book if (each.table, each.id) not in taken_out])
    for way, save in WAYS.items():
        (path := tmp_path / "data").write_bytes(save(name))
        plan = ImportRequest(emptied, kind, read_grids(path)).plan()
        assert list(map(str, plan.refusals)) == [], way
        assert [[each.raw(change.new) for each in fields] for change in plan.edit.changes()] == wanted, way


def planned(kind, text, book=BOOKS[1]):
    return ImportRequest(book, kind, [text_grid(text, "data")]).plan()


def test_field_01_stays_01():
    assert [each.new.name.value for each in planned(CropField, "Field,Acres\n01,4\n1,5\n").edit.changes()] == [
        "01",
        "1",
    ]


BATCH = BOOKS[1].text(BOOKS[1].rows(Temperature)[0].batch)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Batch,Date,Temperature (°F)\n{BATCH},5.4.2026,140\n", "day"),
        (f"Batch,Date,Temperature\n{BATCH},5/4/2026,60\n", "°C"),
    ],
)
def test_what_is_ambiguous_is_named(text, cause):
    assert cause in " ".join(map(str, planned(Temperature, text).refusals))


def test_the_same_log_twice_warns(headland, tmp_path):
    headland("new", site := tmp_path / "site.headland", "--example", "compost")
    (data := tmp_path / "log.csv").write_text(f"Batch,Date,Temperature (°F)\n{BATCH},5/4/2026,138\n", "utf-8")
    assert "repeat" not in headland("import", site, "temperatures", data).out
    assert "1 of these rows repeat" in headland("import", site, "temperatures", data).out
