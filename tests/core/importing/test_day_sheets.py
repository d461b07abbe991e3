"""The sheet for the yard, filled in and imported."""

from datetime import date

import openpyxl
import pytest

HEADINGS = "Batch,Probe 1 (°F),Probe 2 (°F),Probe 3 (°F),Turned,Initials,Time,Moisture (%),Oxygen (%),Note"
TITLE = "Temperature and turning sheet\nExample Compost LLC\n"
FIRST, SECOND = "B1,141,142,,Yes,JD,,55,,\nB2,,,,,,,,,\n", "B1,,,,,,,,,\nB2,,133,,,AB,,,,Wet\n"
COLUMNS = ("batch", "date", "fahrenheit", "turned", "initials")
READINGS = [
    ("B1", "Jun 14, 2026", "141", "Yes", "JD"),
    ("B1", "Jun 14, 2026", "142", "", "JD"),
    ("B2", "Jun 15, 2026", "133", "", "AB"),
]


@pytest.fixture(autouse=True)
def batches(load):
    load("batches", "Batch\nB1\nB2")


def two_days(first="Date,6/14/2026", second="Date,6/15/2026"):
    return f"{TITLE}{first}\n{HEADINGS}\n{FIRST}\n{TITLE}{second}\n\n{HEADINGS}\n{SECOND}"


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(two_days(), id="the date beside its label"),
        pytest.param(two_days("Date: 6/14/2026", "Date: 6/15/2026"), id="in one cell"),
        pytest.param(two_days("2026-06-14", '"Monday, June 15, 2026"'), id="with no label"),
        pytest.param(two_days().replace(HEADINGS, HEADINGS.upper(), 1), id="headings in another case"),
        pytest.param(f"Date,6/14/2026\n{HEADINGS}\n{FIRST}Date,6/15/2026\n{SECOND}", id="headings only once"),
    ],
)
def test_several_days_import_once_however_often_they_are_given(load, data):
    for _ in range(2):
        assert load("temperatures", data).status == 0
        assert load.rows("temperatures", *COLUMNS) == READINGS


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(two_days(second="Date,"), id="an empty date"),
        pytest.param(two_days(second=""), id="no line for the date"),
        pytest.param(two_days(second="Date,soon"), id="no real date"),
        pytest.param(two_days().replace("B2,,133", "B9,,133"), id="an unknown batch"),
    ],
)
def test_a_day_that_cannot_be_placed_refuses_the_file(load, data):
    assert load("temperatures", data).status == 2
    assert load.rows("temperatures", *COLUMNS) == []


def test_a_reading_that_was_typed_takes_what_the_sheet_adds(load):
    load("temperatures", "Batch,Date,Probe,Temperature (°F)\nB1,6/14/2026,1,141")
    load("temperatures", two_days())
    assert load.rows("temperatures", *COLUMNS) == READINGS


def test_moisture_in_words_is_left_out(load):
    load("temperatures", "Batch,Date,Temperature (°F),Moisture\nB1,6/14/2026,141,damp")
    assert load.rows("temperatures", "fahrenheit", "moisture") == [("141", "")]


def test_the_exported_sheet_imports_with_a_tab_for_each_day(load, headland, tmp_path):
    path = tmp_path / "yard.xlsx"
    assert headland("export", load.path, path, "--report", "yard-sheet").status == 0
    book = openpyxl.load_workbook(path)
    first, second = book.active, book.copy_worksheet(book.active)
    second.title = "Monday"
    assert [cell.value for cell in first[4]] == HEADINGS.split(",")
    first["B2"], first["B5"], first["C5"], first["E5"], first["F5"] = date(2026, 6, 14), 141, 142, "y", "JD"
    second["B2"], second["C6"], second["F6"] = date(2026, 6, 15), 133, "AB"
    assert load("temperatures", book).status == 0
    assert load.rows("temperatures", "probe") == [("1",), ("2",), ("2",)]
    assert load.rows("temperatures", *COLUMNS) == READINGS


def one_day(*rows):
    return "\n".join(["Date,6/14/2026", HEADINGS, *rows])


@pytest.mark.parametrize(
    ("row", "column", "sheet", "workbook"),
    [
        pytest.param("B1,141,124,,Yes,JD,,,,", "Probe 2 (°F)", "124 °F", "142 °F", id="a temperature"),
        pytest.param("B1,114,142,,Yes,JD,7:00,,,", "Probe 1 (°F)", "114 °F", "141 °F", id="with a time added"),
        pytest.param("B1,141,142,,No,JD,,,,", "Turned", "No", "Yes", id="a turning"),
    ],
)
def test_a_correction_on_either_side_is_neither_a_second_reading_nor_undone(load, row, column, sheet, workbook):
    load("temperatures", two_days())
    said = load("temperatures", one_day(row)).err
    assert f"Row 3, column “{column}”: the sheet has “{sheet}”, and the workbook has “{workbook}”" in said
    assert load.rows("temperatures", *COLUMNS) == READINGS


@pytest.mark.parametrize(("first", "second"), [("", ""), ("7:00", "15:00")])
def test_a_second_round_is_added_wherever_it_stands_on_the_sheet(load, first, second):
    load("temperatures", one_day(morning := f"B1,141,,,,,{first},,,"))
    load("temperatures", one_day(f"B1,120,,,,,{second},,,", morning))
    assert sorted(load.rows("temperatures", "fahrenheit")) == [("120",), ("141",)]


def test_a_note_corrected_in_the_workbook_stays(load):
    load("temperatures", "Batch,Date,Probe,Temperature (°F),Note\nB1,6/14/2026,1,141,Dry")
    assert "stay as in the workbook: 1." in load("temperatures", one_day("B1,141,,,,,,,,Wet")).out
    assert load.rows("temperatures", "note") == [("Dry",)]
