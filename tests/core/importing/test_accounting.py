"""Nothing that decides a value is guessed, and everything in a file is accounted for."""

import io
import zipfile
from datetime import date

import pytest

from core.importing import memory
from core.importing.delimited import text_grid
from core.importing.matching import match_grid
from core.importing.planning import plan_import
from core.model.book import Book
from core.storage.examples import example_content
from reports.spreadsheet.inputs import table_csv
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField

HEAD = "Date,Field,Acres,Source,Amount,Unit,Weather\n"


def log(*days, weather=None):
    rows = zip(days, weather or ["Sun"] * len(days), strict=True)
    return HEAD + "".join(f"{day},01,20,Pond,1000,gal,{sky}\n" for day, sky in rows)


def cells(text):
    return [[each or None for each in line.split(",")] for line in text.splitlines()]


@pytest.fixture(autouse=True)
def farm(load):
    load("fields", "Field\n01\n02")
    load("sources", "Source\nPond")


@pytest.mark.parametrize(
    ("days", "options", "first"),
    [
        pytest.param(("5/4/2026", "1/12/2026"), (), "May 4, 2026", id="month first by default"),
        pytest.param(("5/4/2026", "25/4/2026", "26/4/2026"), (), "Apr 5, 2026", id="two dates prove it"),
        pytest.param(("25/4/2026",), (), "Apr 25, 2026", id="nothing is at stake"),
        pytest.param(("5/4/2026", "19/10/2026"), ("--dates", "dmy"), "Apr 5, 2026", id="said to be day first"),
        pytest.param(("26/06/08", "26/06/09"), ("--dates", "ymd"), "Jun 8, 2026", id="said to be year first"),
        pytest.param(("2026/6/8", "6/9/2026"), (), "Jun 8, 2026", id="a whole year first"),
    ],
)
def test_the_order_of_dates(load, days, options, first):
    load("applications", log(*days), *options)
    assert load.rows("applications", "date")[0] == (first,)


def test_a_heading_may_state_the_order(load):
    load("applications", log("5/4/2026").replace("Date", "Date (dd/mm/yyyy)"))
    assert load.rows("applications", "date") == [("Apr 5, 2026",)]


@pytest.mark.parametrize(
    ("days", "ways"),
    [
        (("26/06/08", "26/06/11"), ["Jun 26, 2008 to Jun 26, 2011", "Jun 8, 2026 to Jun 11, 2026", "--dates dmy|ymd"]),
        (("5/4/2026", "1/12/2026", "19/10/2026"), ["May 4, 2026 to “19/10/2026”", "Apr 5, 2026 to Oct 19, 2026"]),
        ((*(f"5/{day}/2026" for day in range(1, 13)), "19/5/2026", "20/5/2026"), ["--dates mdy|dmy"]),
        (("5.4.2026",), ["--dates mdy|dmy"]),
    ],
)
def test_an_open_order_is_a_question(load, days, ways):
    result = load("applications", log(*days))
    assert (result.status, [each for each in ways if each not in result.err]) == (2, [])


@pytest.mark.parametrize(
    ("column", "value", "number_format", "stored"),
    [
        ("slope", 0.5, '0.0"%"', "0.5"),
        ("slope", 1, r"0\%", "1"),
        ("slope", 0.04, "0%", "4"),
        ("slope", 0.04, "0.0 %;[Red]-0.0 %", "4"),
        ("slope", 4, "0_%", "4"),
        ("acres", 10, '0.0" ac"', "10"),
        ("acres", 1200, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', "1,200"),
        ("acres", 10, '0.0" ha"', None),
        ("acres", 10, 'General" ha"', None),
        ("bedrock", 30, '0" ft"', "30"),
        ("bedrock", 30, '0" in"', None),
        ("bedrock", 30, r"0\"", None),
        ("bedrock", 30, '">"0', None),
    ],
)
def test_a_number_format_counts_as_the_same_text_would(load, column, value, number_format, stored):
    book = load.spreadsheet(Data=[["Field", CropField.fields[column].label], ["01", value]])
    book.active["B2"].number_format = number_format
    assert load("fields", book).status == (0 if stored else 2)
    assert load.rows("fields", column)[0] == (stored or "",)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("Field,Area (ha)\n01,10", ("--column", "Area=Acres"), "the heading says ha"),
        ("Field,Rock_m\n01,10", ("--column", "2=Depth to bedrock"), "the heading says m"),
        ("Field,Acres,Depth to bedrock,Unit\n01,10,30,in", (), "is in in"),
    ],
)
def test_no_match_overrides_a_stated_unit(load, data, options, cause):
    assert cause in load("fields", data, *options).err


def test_a_remembered_match_gives_way_to_another_unit(load):
    memory.remember(CropField, {"Area (ha)": CropField.acres})
    assert "Columns left out: “Area (ha)”." in load("fields", "Field,Area (ha),Slope\n01,10,2").out


def test_a_heading_may_give_the_unit_of_an_amount(load):
    load("applications", "Date,Field,Amount (tons)\n5/4/2026,01,90")
    assert load.rows("applications", "amount", "unit") == [("90", "Tons")]
    assert "gives both" in load("applications", "Date,Field,Rate (tons/ac),Unit\n5/4/2026,01,9,gal").err


def test_a_row_of_units_is_part_of_the_heading(load):
    result = load("fields", "Field,Acres,Slope,Depth to bedrock\n,ac,(%),(m)\n01,10,2,30")
    assert "“Depth to bedrock (m)”" in result.out
    assert load.rows("fields", "acres", "slope", "bedrock")[0] == ("10", "2", "")
    load("soil-samples", "Field,Sample date,pH,K,P\n,,,mg/kg (ppm),mg/kg (ppm)\n01,10/14/2025,6.6,112,38")
    assert load.rows("soil-samples", "soil_p", "soil_k") == [("38", "112")]


@pytest.mark.parametrize(
    "aside",
    [
        "Total acres,22,",
        "Average,11,2.5",
        "Home farm total,22,",
        "Total north side,22,",
        ",22,",
        "Rented until spring - check lease,,",
        "Prepared 5/1/26",
        "-----",
    ],
)
def test_totals_and_remarks_are_named_and_are_no_fields(load, aside):
    assert "row 4" in load("fields", f"Field,Acres,Slope (%)\nA,10,2\nB,12,3\n{aside}\nC,5,1").out
    assert load.rows("fields", "name")[2:] == [("A",), ("B",), ("C",)]


@pytest.mark.parametrize("row", ["Mean Creek,7,1", "Max's forty,7,1", "North of the barn,,"])
def test_a_field_with_such_a_word_in_its_name_is_a_field(load, row):
    assert "2 added" in load("fields", f"Field,Acres,Slope (%)\nA,10,2\n{row}").out


@pytest.mark.parametrize("aside", [",,40,,2000,,", "May total,,40,,2000,,", "5/5/2026,Subtotal,40,,,,", "Pump broke"])
def test_a_logs_sums_and_remarks_are_named(load, aside):
    result = load("applications", log("5/4/2026", "5/5/2026") + aside)
    assert ("2 added" in result.out, "row 4" in result.out) == (True, True)


def test_a_row_with_no_date_that_is_no_sum_is_refused(load):
    assert "Row 3, column “Date”" in load("applications", log("5/4/2026") + ",,7,,300,,").err


@pytest.mark.parametrize(
    ("weather", "row"), [(('"Light rain', "Sun", "Sun"), 2), (("Sun", '"', '"'), 3), (('"Rain', "Sun", '2"'), 2)]
)
def test_a_stray_quotation_mark_swallows_no_rows(load, weather, row):
    result = load("applications", log("5/4/2026", "5/5/2026", "5/6/2026", weather=weather))
    assert f"Row {row}, column “Weather”: a quotation mark" in result.err


def test_a_quoted_note_may_run_over_lines(load):
    assert "1 added" in load("applications", log("5/4/2026", weather=['"Cold, wet,\nthen dry, warm, calm"'])).out


def test_every_sheet_that_fits_comes_in_and_the_rest_are_named(load):
    book = load.spreadsheet(
        May=cells(log("5/4/2026")),
        June=[row[:-1] for row in cells(log("6/4/2026", "6/5/2026"))],
        Starter=cells("Date,Field,Acres,Product,N\n5/1/2026,01,20,Urea,40"),
        Planned=cells(log("9/4/2026")),
        Totals=cells("Field,Acres,Amount\n01,60,3000"),
        Old=cells(log("5/4/2020")),
    )
    book["Old"].sheet_state = "hidden"
    said = load("applications", book).out
    assert "3 added" in said
    assert "Sheets left out: “Starter”, “Planned”, “Totals”, “Old” (hidden)." in said
    assert "1 added" in load("applications", book, "--sheet", "old").out


def test_two_sheets_that_give_one_key_are_refused(load):
    rows = [["Field", "Acres"], ["01", 4]]
    result = load("fields", load.spreadsheet(Old=rows, New=rows))
    assert "Sheet “New”, row 2, column “Field”: it repeats row 2 of the sheet “Old”" in result.err


def test_merged_cells_fill_down_and_hidden_rows_are_named(load):
    book = load.spreadsheet(Log=cells(log("5/4/2026", "", "")))
    book.active.merge_cells("A2:A4")
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
    said = load("applications", book).out
    assert load.rows("applications", "date") == [("May 4, 2026",)] * 3
    assert ("imported: row 3." in said, "imported: “Acres”." in said) == (True, True)


def test_a_format_that_could_be_misread_is_refused_by_name(load):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "OpenDocument spreadsheet (.ods). Open it and save" in load("herd", stream.getvalue()).err
    assert "(.xls)" in load("herd", b"\xd0\xcf\x11\xe0").err


@pytest.mark.parametrize("example", ["dairy", "compost", "septage"])
def test_replacing_each_table_with_its_own_export_changes_nothing(example):
    book = Book(CATALOG, example_content(CATALOG, example).records, date(2027, 1, 10))
    for table, kind in CATALOG.importable.items():
        if book.rows(kind):
            plan = plan_import(
                book, match_grid(book, kind, text_grid(table_csv(book, kind).decode(), table)), replace=True
            )
            assert (table, plan.refusals, plan.edit.changes()) == (table, [], [])


def test_replace_counts_what_goes_in_other_tables(load):
    load("crops", "Field,Crop year\n01,2026\n01,2027")
    load("applications", log("5/4/2026"))
    said = load("fields", "Field\n02", "--replace", "--dry-run").out
    assert [each for each in ("1 removed", "2 rows of Crops", "1 row of Applications") if each not in said] == []
