"""Made-up sheets as operators and planners keep them, in which a value could go to the wrong batch, unit or row."""

from datetime import datetime

import pytest

B1 = ("--set", "Batch=B1", "--set", "Unit=F")
DAY = [["Date", "Temp (°F)"], ["6/14/2026", 140]]


@pytest.fixture(autouse=True)
def site(load):
    load("batches", "Batch\nB1\nB2\n3\n7")
    load("feedstocks", "Material\nLeaves")


@pytest.mark.parametrize(
    ("data", "readings"),
    [
        (",B1,,B2,\nDate,Probe 1,Probe 2,Probe 1,Probe 2\n6/14/26,140,141,100,101", "B1 140, B1 141, B2 100, B2 101"),
        (",Air,Pile\nDate,Temp (°F),Temp (°F)\n6/14/26,70,140", "B1 140"),
        ("Site,Air Strip Road,Pad 2\nDate,Probe 1,Probe 2\n6/14/26,140,141", "B1 140, B1 141"),
        ('Date,"Temp, °F (SEN S/N: 1, LBL: B1)","Temp, °F (SEN S/N: 2, LBL: B2)"\n6/14/26,140,100', "B1 140, B2 100"),
        (
            "Date,Temp (1 ft),Temp at 3 ft,Temp 48 in depth,Probe depth\n6/14/26,120,130,140,36",
            "B1 120, B1 130, B1 140",
        ),
        ("Date,Core (°F),Outside edge (°F)\n6/14/26,140,100", "B1 140, B1 100"),
        ("Date,Temp,Change (°F),Required (°F),Days over 131°F,Temp OK?\n6/14/26,140,3,131,4,Yes", "B1 140"),
        ("Date,3 ft (°F),7 AM temp (°F)\n6/14/26,140,141", "B1 140, B1 141"),
        ("Date,3 (°F),7 probe 1 (°F)\n6/14/26,140,141", "3 140, 7 141"),
        ("Date,Temp\n6/14/26,140°", "B1 140"),
        ("Date,Temp,Notes\n6/14/26,140,\n6/15/26,142,\n6/16/26,141,avg", "B1 140, B1 142, B1 141"),
    ],
)
def test_each_reading_goes_to_its_own_batch_and_nothing_else_is_one(load, data, readings):
    assert load("temperatures", data, *B1).err == ""
    assert ", ".join(map(" ".join, load.rows("temperatures", "batch", "fahrenheit"))) == readings


def test_a_column_of_batches_is_known_by_its_names(load):
    data = "Date,Windrow,Temp (°F)\n6/14/26,B1,140\n6/14/26,B2,100"
    assert load("temperatures", data, *B1).err
    load("temperatures", data)
    assert load.rows("temperatures", "batch", "fahrenheit") == [("B1", "140"), ("B2", "100")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Batch B1\nDate,Temp\n6/14/26,140\nBatch B2\nDate,Temp\n6/14/26,100", "the rows of “B2” seem to begin here"),
        ("Date,Time,Temp\n6/14/26,7:00,140\n,15:00,140", "each row needs a date"),
        ("Date,Temp\n6/14/26,140\n6/15/26,142\n,141", "each row needs a date"),
    ],
)
def test_a_reading_is_neither_misplaced_nor_taken_for_an_average(load, data, cause):
    assert cause in load("temperatures", data, *B1).err


def test_a_sheet_for_an_unknown_batch_goes_to_no_other(load):
    assert "Sheet “B9”" in load("temperatures", load.spreadsheet(B1=DAY, B9=DAY), *B1).err


def test_summary_and_weather_sheets_hold_no_readings(load):
    said = load("temperatures", load.spreadsheet(June=DAY, Summary=DAY, Weather=DAY), *B1).out
    assert ("1 added" in said, "Sheets left out: “Summary”, “Weather”." in said) == (True, True)


def test_a_time_that_has_drifted_is_read_as_the_spreadsheet_shows_it(load):
    load("temperatures", load.spreadsheet(June=[DAY[0], [datetime(2026, 6, 14, 23, 59, 59, 997000), 140]]), *B1)
    assert load.rows("temperatures", "date", "time") == [("Jun 15, 2026", "12:00 AM")]


@pytest.mark.parametrize(
    ("data", "tons"),
    [
        ("Date,Material,Weight,Notes\n5/1/26,Leaves,3,\n5/1/26,Leaves,4,\n5/1/26,,7,Daily total", ["3", "4"]),
        ("Date,Material,Weight,Notes\n5/1/26,Leaves,3,\n5/1/26,Leaves,4,total", ["3", "4"]),
        ("Hauler,Date,Weight,Into batch\nMax Hauling,5/1/26,3,\nCount Farms,5/2/26,4,", ["3", "4"]),
        ("Date,Material,Weight,Notes,Units\n5/1/26,Leaves,3000,,lb", []),
        (",,Pounds\nDate,Material,Weight\n5/1/26,Leaves,3000", [""]),
        (",,Tons\nDate,Material,Weight\n5/1/26,Leaves,3", ["3"]),
    ],
)
def test_receipts_have_no_weight_added_lost_or_taken_in_another_unit(load, data, tons):
    load("receipts", data)
    assert load.rows("receipts", "tons") == [(each,) for each in tons]


@pytest.mark.parametrize("total", ["Total cropland,31.0,", "All fields,30.8,"])
def test_map_units_are_no_units_and_totals_are_no_fields(load, total):
    load("fields", f"Field,Acres,Map unit\nA,10.4,Ha\nAll Saints,20.4,Mi\n{total}")
    assert load.rows("fields", "name", "acres") == [("A", "10.4"), ("All Saints", "20.4")]


def test_a_laboratorys_average_is_no_sample(load):
    load("fields", "Field\nA")
    load("soil-samples", "Field,Sample,Sampled,P (ppm)\nA,1,5/1/26,45\nA,2,5/1/26,55\nA,Avg,5/1/26,50")
    assert load.rows("soil-samples", "soil_p") == [("45",), ("55",)]


def test_a_dash_in_a_row_of_units_means_no_unit(load):
    load("fields", "Field,Acres,Slope\n-,-,%\nA,10,2")
    assert load.rows("fields", "name", "acres", "slope") == [("A", "10", "2")]


HEADINGS = "Batch,Time,Probe 1,Probe 2,Turned,Moisture"


@pytest.mark.parametrize(
    "sheet",
    [
        f"{HEADINGS}\n,,°F,°F,,%\nROWS",
        f"{HEADINGS}\n,hh:mm,(°F),(°F),Y/N,%\nROWS",
        f"{HEADINGS}\n,,\uff08°F\uff09,\uff08°F\uff09,,%\nROWS",
        "Batch,Time,Probe 1\uff08°F\uff09,Probe 2\uff08°F\uff09,Turned,Moisture\uff08%\uff09\nROWS",
        "Batch,Time,Probe 1 (°F),Probe 2 (°F),Turned,Moisture (%)\nROWS\nTotal,,282,284,,111",
    ],
    ids=["units", "units and hints", "full-width units", "full-width brackets", "totals"],
)
def test_rows_of_units_and_totals_cost_a_yard_sheet_nothing(load, sheet):
    day = sheet.replace("ROWS", "B1,7:00,140,141,Y,55\nB2,7:10,142,143,N,56")
    assert load("temperatures", f"Date: 6/14/26\n{day}\nDate: 6/15/26\n{day}").err == ""
    readings = [("B1", "1", "140", "55"), ("B1", "2", "141", "55"), ("B2", "1", "142", "56"), ("B2", "2", "143", "56")]
    assert sorted(load.rows("temperatures", "date", "batch", "probe", "fahrenheit", "moisture")) == [
        (date, *each) for date in ("Jun 14, 2026", "Jun 15, 2026") for each in readings
    ]


def test_a_later_day_in_other_units_is_refused(load):
    first, second = (f"{HEADINGS}\n,,°{unit},°{unit},,%\nB1,7:00,60,61,Y,55" for unit in "FC")
    assert load("temperatures", f"Date: 6/14/26\n{first}\nDate: 6/15/26\n{second}").err
    assert not load.rows("temperatures", "batch")
