"""Made-up files in the forms that data loggers and yard sheets have."""

from datetime import datetime

import pytest

from core.importing import memory
from worksheets.compost.records.logs import Reading

B1 = ("--set", "Batch=B1")
COLUMNS = ("date", "time", "probe", "fahrenheit", "celsius")
BUTTON = """1-Wire/iButton Part Number: DS1922T
Sample Rate:  Every 720 minute(s)

Date/Time,Unit,Value
6/14/26 7:00:00 AM,F,104.5
6/14/26 7:00:00 PM,C,58
"""
TOA5 = """"TOA5","Pad","CR300","1001","CR300.Std.10","CPU:pad.CR300","2002","Hourly"
"TIMESTAMP","RECORD","BattV_Min","PTemp_C_Avg","AirTC_Avg","Pile_Avg(1)","Pile_Avg(2)","Pile_Max(1)","Pile_Std(1)"
"TS","RN","Volts","Deg C","Deg C","Deg C","Deg C","Deg C","Deg C"
"","","Min","Avg","Avg","Avg","Avg","Max","Std"
"2026-06-14 01:00:00",0,12.8,21,19,56.4,57,60,0.2
"2026-06-14 02:00:00",1,12.8,21,19,"NAN",-7999,60,0.2
"2026-06-14 03:00:00",2,12.8,21,19,"NAN",58,60,0.2
"""
WIDE = """Date,Time,Weather,Probe 1,Probe 2,Average,Air temp,Turn
6/14/2026,8:00,Sunny,141,128,134.5,70,
6/15/2026,8:10,Rain,144,,144,65,Yes
"""
JUNE_14, SEVEN = "Jun 14, 2026", "7:00 AM"


@pytest.fixture(autouse=True)
def batches(load):
    load("batches", "Batch\nB1\nB2\nB1 east")


@pytest.mark.parametrize(
    ("data", "readings", "said"),
    [
        pytest.param(
            '\ufeff"Plot Title: Windrow 4"\n"#","Date Time, GMT-05:00","Temp, °F (LGR S/N: 12, SEN S/N: 12)",'
            '"End Of File (LGR S/N: 12)"\n1,06/14/26 07:00:00 AM,132.418,\n2,06/14/26 07:00:27 AM,,Logged\n',
            [(JUNE_14, SEVEN, "12", "132.418", "")],
            ["above the headings: row 1.", "an event, or no reading: row 4.", "End Of File"],
            id="HOBOware",
        ),
        pytest.param(
            '"#","Date Time, GMT-05:00","Temp, °C (LGR S/N: 1, SEN S/N: 2, LBL: core)",'
            '"Temp, °C (LGR S/N: 1, SEN S/N: 3)",'
            '"Temp, °C (LGR S/N: 1, SEN S/N: 4, LBL: ambient)","DewPt, °C (LGR S/N: 1)"\n'
            "1,06/14/26 07:00:00 AM,56,57,20,12\n2,06/14/26 07:00:27 AM,-888.88,-888.88,20,12\n",
            [(JUNE_14, SEVEN, "core", "", "56"), (JUNE_14, SEVEN, "3", "", "57")],
            ["DewPt", "no reading: row 3"],
            id="HOBOware with several sensors",
        ),
        pytest.param(
            'Serial Number:10000001 --\n\nDate Time - GMT -05:00,"Temp, (*F)","RH, (%)",Host Connect,EOF,\n'
            "2026-06-14 07:00:00,134.20,91.10, , ,\n2026-06-14 08:02:10, , ,Logged, ,\n",
            [(JUNE_14, SEVEN, "", "134.20", "")],
            ["row 5"],
            id="HOBOmobile",
        ),
        pytest.param(
            BUTTON,
            [(JUNE_14, SEVEN, "", "104.5", ""), (JUNE_14, "7:00 PM", "", "", "58")],
            ["row 1, row 2"],
            id="iButton",
        ),
        pytest.param(
            TOA5,
            [
                (JUNE_14, "1:00 AM", "Pile_Avg(1)", "", "56.4"),
                (JUNE_14, "1:00 AM", "Pile_Avg(2)", "", "57"),
                (JUNE_14, "3:00 AM", "Pile_Avg(2)", "", "58"),
            ],
            ["PTemp_C_Avg", "AirTC_Avg", "Pile_Max", "no reading: row 6", "no reading in row 7"],
            id="TOA5",
        ),
        pytest.param(
            "B1,Time,Fahrenheit(°F),High Alarm(°F),dew point(°F),Serial Number\n"
            "1,2026-06-14 07:00:00,133.0,160,90,0104\n2,2026-06-14 19:00:00,136.0,160,90\n".encode("cp1252"),
            [(JUNE_14, SEVEN, "", "133.0", ""), (JUNE_14, "7:00 PM", "", "136.0", "")],
            ["High Alarm"],
            id="EasyLog named for its batch",
        ),
        pytest.param(
            ",Temperature (°F),\nDate,North,South\n6/14/2026,140,141\n",
            [(JUNE_14, "", "Temperature North", "140", ""), (JUNE_14, "", "Temperature South", "141", "")],
            [],
            id="a heading that spans its probes",
        ),
        pytest.param(
            "Date,Probe 1,Probe 2\n,°F,°C\n6/14/2026,140,60\n",
            [(JUNE_14, "", "Probe 1", "140", ""), (JUNE_14, "", "Probe 2", "", "60")],
            [],
            id="a row of units",
        ),
    ],
)
def test_a_file_comes_in_with_only_its_batch_named(load, data, readings, said):
    result = load("temperatures", data, *B1)
    assert (result.err, load.rows("temperatures", *COLUMNS)) == ("", readings)
    assert [each for each in said if each not in result.out] == []


def test_hoboconnect_takes_the_sheet_of_data_and_names_the_others(load):
    moment = datetime(2026, 6, 14, 7)
    book = load.spreadsheet(
        Data=[["#", "Date-Time (CST/CDT)", "Ch: 1 - Temperature   (°F) ", "Light , lux"], [1, moment, 133.5, 0]],
        Events=[["#", "Date-Time (CST/CDT)", "Host Connected"], [1, moment, "Logged"]],
        Details=[["Devices"], ["Device Info", "Product", "MX2201"]],
    )
    assert "Sheets left out: “Events”, “Details”." in load("temperatures", book, *B1).out
    assert load.rows("temperatures", "date", "time", "fahrenheit") == [(JUNE_14, SEVEN, "133.5")]


def test_probes_with_no_unit_are_asked_about_and_then_come_in_whole(load):
    assert "--set Unit=F|C" in load("temperatures", WIDE, *B1).err
    assert "“Average”, “Air temp”" in load("temperatures", WIDE, *B1, "--set", "Unit=F").out
    assert load.rows("temperatures", "probe", "fahrenheit", "turned") == [
        ("Probe 1", "141", ""),
        ("Probe 2", "128", ""),
        ("Probe 1", "144", "Yes"),
    ]


def test_naming_one_probes_column_takes_that_one_alone(load):
    load("temperatures", WIDE, *B1, "--column", "Probe 2=Temperature (°F)", "--set", "Probe=south")
    assert load.rows("temperatures", "probe", "fahrenheit") == [("south", "128"), ("south", "")]


def test_a_third_probe_is_not_a_unit(load):
    assert "no unit" in load("temperatures", "Date,Temp A,Temp B,Temp C\n6/14/2026,100,101,102\n", *B1).err


def test_a_column_for_each_batch(load):
    data = "Date,B1 (°F),B1 east (°F),B2 (°F),B2 turned,Turned\n6/14/2026,140,141,,yes,yes\n"
    assert "Columns left out: “Turned”." in load("temperatures", data).out
    assert load.rows("temperatures", "batch", "fahrenheit", "turned") == [
        ("B1", "140", ""),
        ("B1 east", "141", ""),
        ("B2", "", "Yes"),
    ]
    assert "1 added, 0 updated, 1 removed" in load("temperatures", "Date,B1 (°F)\n6/15/2026,9\n", "--replace").out


@pytest.mark.parametrize("options", [(), B1])
def test_a_column_for_an_unknown_batch_goes_to_no_other(load, options):
    assert "“B3 (°F)”" in load("temperatures", "Date,B2 (°F),B3 (°F)\n6/14/2026,140,90\n", *options).err


def test_a_sheet_for_each_batch(load):
    rows = [["Date", "Temp (°F)"], ["6/14/2026", 140]]
    load("temperatures", load.spreadsheet(B1=rows, B2=rows))
    assert load.rows("temperatures", "batch") == [("B1",), ("B2",)]


@pytest.mark.parametrize("options", [(), ("--column", "Value=Temperature (°C)")])
def test_a_column_of_units_outranks_a_remembered_or_forced_match(load, options):
    memory.remember(Reading, {"Value": Reading.celsius})
    load("temperatures", BUTTON, *B1, *options)
    assert load.rows("temperatures", "fahrenheit", "celsius") == [("104.5", ""), ("", "58")]


def test_a_unit_is_never_remembered(load):
    memory.remember(Reading, {"Core": Reading.celsius})
    assert "no unit" in load("temperatures", "Date,Core\n6/14/2026,104.5\n", *B1).err


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("Date,Probe A (°C)\n7/1/2026,58\n", ("--column", "2=Temperature (°F)"), "the heading says °C"),
        ("Date,Temp (°F),Unit\n7/1/2026,58,C\n", (), "both °C and °F"),
        ("Date,Unit,Value\n7/1/2026,K,330\n", (), "is in K"),
        ("Date,Unit,Value\n7/1/2026,%RH,90\n", (), "has no unit"),
        ("Logged,Temp (°F)\n7/1/2026,140\n", (), "column “Date”: this column is needed"),
        ("Time,Temp (°F)\n7:00,140\n", (), "column “Date”: this column is needed"),
        ("Date,Temp (°F)\n7/1/2026,140\n,141\n", (), "Row 3, column “Date”: it is empty"),
        ("Date,Time,North,Turn\n7/1/2026,7:00,140,\n", (), "“North”: no column of values"),
        ("Date,Temp (°F)\n7/1/2026,NAN\n", (), "no rows of values"),
        ("Date,Temp (°F)\n01/06/2026,140\n02/06/2026,140\n", (), "Jun 1, 2026 to Jun 2, 2026"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(load, data, options, cause):
    assert cause in load("temperatures", data, *B1, *options).err
    assert load.rows("temperatures") == []
