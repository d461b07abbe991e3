"""Made-up sheets whose meaning lies partly in a title, a section heading, a number format or a time zone."""

import pytest

B1 = ("--set", "Batch=B1")
RECEIPT = "Date,Material,Weight\n5/1/26,Leaves,3000"
READING = "Date,Temp\n6/14/26,60"


@pytest.fixture(autouse=True)
def site(load):
    load("batches", "Batch\nB1")
    load("feedstocks", "Material\nLeaves")
    load("fields", "Field\n01")


@pytest.mark.parametrize(
    ("table", "note", "data"),
    [
        ("receipts", "All weights in pounds", RECEIPT),
        ("receipts", "Receipts 2026 (lbs)", RECEIPT),
        ("receipts", "May 2026 lbs", RECEIPT),
        ("receipts", "Scale 2 - lbs", RECEIPT),
        ("receipts", "Units:,kg", RECEIPT),
        ("receipts", "POUNDS RECEIVED IN MAY", RECEIPT),
        ("receipts", "All material in metric tons", RECEIPT),
        ("receipts", "Weights in pounds; totals in tons", RECEIPT),
        ("receipts", "All weights in pounds", RECEIPT.replace("Weight", "Weight (tons)")),
        ("fields", "Depths in inches", "Field,Depth to bedrock\nA,30"),
        ("fields", "Slopes in degrees", "Field,Slope\nA,3"),
        ("fields", "Results in lbs per acre", "Field,Soil test P\nA,80"),
        ("applications", "All amounts in pounds", "Date,Field,Amount\n5/4/26,01,90"),
        ("applications", "In thousands of gallons", "Date,Field,Amount\n5/4/26,01,90"),
        ("applications", "Spread (gal/ac)", "Date,Field,Amount\n5/4/26,01,90"),
    ],
)
def test_a_note_of_another_unit_is_quoted_in_a_refusal(load, table, note, data):
    assert f"row 1 says “{note.replace(',', '; ')}”" in load(table, f"{note}\n{data}").err


def test_a_footnote_or_a_sheets_name_states_a_unit_too(load):
    assert "row 3 says" in load("receipts", f"{RECEIPT}\n* Weights in pounds").err
    rows = [line.split(",") for line in RECEIPT.splitlines()]
    assert "the sheet's name says" in load("receipts", load.spreadsheet(**{"May (lbs)": rows})).err


@pytest.mark.parametrize(
    ("note", "weight"),
    [
        ("All weights in tons", "3"),
        ("Green Acres, Miles Road, Pound WI", "3"),
        ("Loads over 500 lbs received in May", "3"),
        ("Weights in tons and volumes in gallons", "3"),
        ("Weights in pounds unless marked", "3 tons"),
    ],
)
def test_a_note_that_agrees_or_is_about_something_else_refuses_nothing(load, note, weight):
    load("receipts", f"{note}\n{RECEIPT.replace('3000', weight)}")
    assert load.rows("receipts", "tons") == [("3",)]


def test_a_title_gives_the_unit_of_amounts(load):
    assert "read in gal, since row 1" in load("applications", "In gallons\nDate,Field,Amount\n5/4/26,01,900").out
    assert load.rows("applications", "amount", "unit") == [("900", "Gallons")]


@pytest.mark.parametrize("note", ["Temperatures in °C", "Yard log (deg C)", "Air in °F; piles in Celsius"])
def test_a_title_gives_the_scale_and_no_answer_overrides_it(load, note):
    for forced in (("--set", "Unit=F"), ("--column", "Temp=Temperature (°F)")):
        assert "row 1 says" in load("temperatures", f"{note}\n{READING}", *B1, *forced).err
    load("temperatures", f"{note}\n{READING}", *B1)
    assert load.rows("temperatures", "fahrenheit", "celsius") == [("", "60")]


@pytest.mark.parametrize(
    "data",
    [
        f"Keep above 55 °C\n{READING}",
        f"Air in °C\n{READING}",
        f"Temperatures in C\n{READING}",
        f"Circle one: °F or °C\n{READING}",
        f"{READING}\nNew probe reads in °C\n6/15/26,58",
    ],
)
def test_a_note_that_leaves_the_scale_open_leaves_the_question(load, data):
    assert "--set Unit=F|C" in load("temperatures", data, *B1).err


@pytest.mark.parametrize("name", ["Low", "Overnight low", "Hi", "Air", "Ambient", "Amb.", "Outside", "Wind chill"])
def test_the_weather_is_no_reading_in_a_column_or_in_a_row(load, name):
    assert name in load("temperatures", f"Date,Core (°F),{name} (°F)\n6/14/26,140,55", *B1).out
    for heading in ("Probe", "Location"):
        data = f"Date,{heading},Temp (°F)\n6/15/26,Probe low,141\n6/15/26,{name},55"
        assert f"row 3 (“{name}”)" in load("temperatures", data, *B1).out
    assert load.rows("temperatures", "fahrenheit") == [("140",), ("141",), ("141",)]


def test_a_turning_on_the_airs_row_is_kept(load):
    load("temperatures", "Date,Probe,Temp (°F),Turned\n6/14/26,Air,55,Yes\n6/14/26,1,140,", *B1)
    assert load.rows("temperatures", "fahrenheit", "turned") == [("", "Yes"), ("140", "")]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Home farm,\nA,10\nB,12", "A B"),
        ("A,10\nTract 12\nB,12", "A B"),
        ("Uphill,\nA,10\nDownhill,\nB,12", "A B"),
        ("Rented\nHome farm\nA,10", "A"),
        ("A,10\nB2,\nC,12", "A B2 C"),
        ("North,\nSouth,\nEast,10", "North South East"),
        ("A,10\nMarsh,\nTotal,10", "A Marsh"),
    ],
)
def test_a_section_heading_is_no_field_and_a_bare_name_is_one(load, rows, names):
    assert load("fields", f"Field,Acres\n{rows}").err == ""
    assert load.rows("fields", "name")[1:] == [(each,) for each in names.split()]


def test_a_row_that_could_be_a_section_heading_is_named(load):
    assert "row 2 (“Home farm”)" in load("fields", "Field,Acres\nHome farm,\nA,10").out
    assert "“Marsh” could be a name, or a heading" in load("fields", "Field,Acres\nA,10\nMarsh,\nB,12").err


def formatted(load, rows, **formats):
    book = load.spreadsheet(Data=rows)
    for cell, number_format in formats.items():
        book.active[cell].number_format = number_format
    return book


def test_a_name_keeps_the_zeros_that_its_format_shows(load):
    rows = [["Field", "Acres"], [1.1, 10], [1.1, 12], [2.125, 5], [3.5, 5]]
    load("fields", formatted(load, rows, A2="0.00", B2="0.00", A4="0.00", A5="00.00"))
    assert load.rows("fields", "name", "acres")[1:] == [("1.10", "10"), ("1.1", "12"), ("2.125", "5"), ("03.50", "5")]
    load("applications", formatted(load, [["Date", "Field", "Acres"], ["5/4/26", 1.1, 5]], B2="#,##0.00"))
    assert load.rows("applications", "field") == [("1.10",)]


@pytest.mark.parametrize(
    ("number_format", "stored"),
    [
        ('#,##0,"K"', ("198,400", "")),
        ('0.0,," M"', ("198,400", "")),
        ("#,##0,", ("198,400", "")),
        (r'0,\k" gal"', ("198,400", "Gallons")),
        ('0.0," tons"', ("198.4", "Tons")),
    ],
)
def test_a_format_in_thousands_gives_the_amount_that_it_shows(load, number_format, stored):
    load("applications", formatted(load, [["Date", "Field", "Amount"], ["5/4/26", "01", 198400]], C2=number_format))
    assert load.rows("applications", "amount", "unit") == [stored]


@pytest.mark.parametrize(
    "data",
    [
        "Timestamp,Temp (°F)\n2026-06-14T23:30:00-05:00,140",
        "Timestamp,Temp (°F)\n2026-06-14T23:30-05,140",
        "Timestamp,Temp (°F)\n2026-06-14T23:30:00.000Z,140",
        "Time,Temp (°F)\n2026-06-14 23:30:00 -0500,140",
        "Date,Temp (°F)\n6/14/26 11:30 PM CDT,140",
        "Date,Time,Temp (°F)\n6/14/26,23:30:00+01:00,140",
        "Date,Time,Temp (°F)\n6/14/26,23:30 UTC-5,140",
    ],
)
def test_a_time_with_a_zone_is_the_clock_time_as_written(load, data):
    load("temperatures", data, *B1)
    assert load.rows("temperatures", "date", "time") == [("Jun 14, 2026", "11:30 PM")]


def test_a_span_of_time_is_no_offset(load):
    assert "not a time" in load("temperatures", "Date,Time,Temp (°F)\n6/14/26,07:00-08:00,140", *B1).err


def test_a_unit_per_acre_goes_with_a_rate_and_never_with_an_amount(load):
    assert "unit of a rate" in load("applications", "Date,Field,Amount,Unit\n5/4/26,01,9000,gal/ac").err
    assert "unit of a rate" in load("applications", "Date,Field,Rate,Amount,Unit\n5/4/26,01,,9000,gal/ac").err
    assert load("applications", "Date,Field,Rate,Unit\n5/4/26,01,9,1000 gal/ac").err
    load("applications", "Date,Field,Rate,Unit\n5/4/26,01,9000,gal/ac\n5/5/26,01,20,Tons per acre\n5/6/26,01,8,T/A")
    assert load.rows("applications", "rate", "unit") == [("9,000", "Gallons"), ("20", "Tons"), ("8", "Tons")]
