from datetime import date

import pytest

from core.model.book import Settings
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NOT_MET, status
from tools.entry import Typist
from worksheets.siting.calc.deadlines import deadlines
from worksheets.siting.records.deadlines import Timeline

GRANTED = {"decided": "2020-03-02", "outcome": "granted"}


def dated(as_of="2026-12-01", **dates):
    farm = Typist()
    farm.enter(Settings, as_of=as_of)
    farm.enter(Timeline, **dates)
    return farm


def due(citation, **dates):
    return [each.due.value.isoformat() for each in deadlines(dated(**dates).book) if each.citation == citation]


def test_a_filed_application():
    dates = {"filed": "2017-06-07", "found_complete": "2017-07-30", "decided": "2017-09-21"}
    assert due("ATCP 51.30(5)", **dates) == ["2017-07-22"]
    assert due("ATCP 51.32(1)", **dates) == ["2017-10-28"]
    assert due("ATCP 51.34 Note", **dates) == ["2017-10-21"]


@pytest.mark.parametrize(
    ("citation", "dates", "expected"),
    [
        pytest.param("ATCP 51.30(5)", {"items_supplied": "2020-01-01"}, ["2020-01-15"], id="late items"),
        pytest.param("ATCP 51.30(6)", {"found_complete": "2020-01-01"}, ["2020-01-15"], id="notice to neighbors"),
        pytest.param("ATCP 51.32(1)", {"found_complete": "2020-01-01"}, ["2020-03-31"], id="decision"),
        pytest.param(
            "ATCP 51.32(1)",
            {"found_complete": "2020-01-01", "extended_to": "2020-06-01"},
            ["2020-06-01"],
            id="decision extended",
        ),
        pytest.param(
            "ATCP 51.32(1)",
            {"found_complete": "2020-01-01", "extended_to": "2020-02-01"},
            ["2020-03-31"],
            id="extension to an earlier day",
        ),
        pytest.param("ATCP 51.34(5)", GRANTED, ["2020-04-01"], id="copy to DATCP"),
        pytest.param(
            "ATCP 51.34 Note",
            {**GRANTED, "local_appeal_ended": "2020-05-01"},
            ["2020-05-31"],
            id="appeal after a local appeal",
        ),
        pytest.param("ATCP 51.34 Note", {"board_notice": "2020-05-01"}, ["2020-05-31"], id="record to the board"),
        pytest.param("ATCP 51.34 Note", {"record_received": "2020-05-01"}, ["2020-06-30"], id="board's decision"),
        pytest.param("ATCP 51.36", GRANTED, ["2027-03-02"], id="record kept"),
        pytest.param("ATCP 51.08(2)(a)", GRANTED, ["2022-03-02"], id="start populating"),
        pytest.param("ATCP 51.08(2)(b)", GRANTED, ["2022-03-02"], id="start building"),
        pytest.param(
            "ATCP 51.08(2)(a)", {**GRANTED, "decided": "2020-02-29"}, ["2022-02-28"], id="granted on a leap day"
        ),
        pytest.param("ATCP 51.08(2)(a)", {**GRANTED, "appealed": "2020-03-10"}, [], id="appeal pending"),
        pytest.param(
            "ATCP 51.08(2)(a)",
            {**GRANTED, "appealed": "2020-03-10", "appeal_ended": "2020-08-01"},
            ["2022-08-01"],
            id="appeal ended",
        ),
        pytest.param("ATCP 51.08(2)(a)", {**GRANTED, "outcome": "denied"}, [], id="denied"),
    ],
)
def test_clock(citation, dates, expected):
    assert due(citation, **dates) == expected


def test_no_clock_runs_before_filing():
    assert deadlines(dated().book) == []


def test_the_90_days_do_not_start_on_filing():
    (only,) = deadlines(dated(filed="2020-01-01").book)
    assert only.due.value == date(2020, 2, 15)


@pytest.mark.parametrize(
    ("as_of", "notice", "expected"),
    [
        pytest.param("2017-07-22", None, None, id="on the last day"),
        pytest.param("2017-07-23", None, ADVICE, id="a day late"),
        pytest.param("2017-07-23", "2017-07-01", None, id="notice was given"),
    ],
)
def test_overdue(as_of, notice, expected):
    assert status(dated(as_of, filed="2017-06-07", found_incomplete=notice), "siting.overdue") is expected


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        pytest.param({"filed": "2020-01-01", "found_complete": "2020-01-01"}, None, id="same day"),
        pytest.param({"filed": "2020-01-02", "found_complete": "2020-01-01"}, NOT_MET, id="complete before filing"),
        pytest.param({"filed": "2020-01-02", "appeal_ended": "2020-01-01"}, NOT_MET, id="appeal ended before filing"),
    ],
)
def test_date_order(dates, expected):
    assert status(dated(**dates), "siting.date-order") is expected


@pytest.mark.parametrize(
    ("as_of", "populating", "building", "expected"),
    [
        pytest.param("2022-03-02", None, None, ADVICE, id="not begun, on the last day"),
        pytest.param("2022-03-03", None, None, NEEDS_APPROVAL, id="not begun, a day late"),
        pytest.param("2023-01-01", "2022-03-02", "2022-03-02", MET, id="both begun on the last day"),
        pytest.param("2023-01-01", "2022-03-03", "2022-03-02", NEEDS_APPROVAL, id="populating a day late"),
        pytest.param("2023-01-01", "2022-03-02", None, NEEDS_APPROVAL, id="building never begun"),
    ],
)
def test_two_years_to_start(as_of, populating, building, expected):
    farm = dated(as_of, **GRANTED, began_populating=populating, began_building=building)
    assert status(farm, "siting.timely-start") is expected


@pytest.mark.parametrize(("began", "expected"), [("2021-05-31", MET), ("2021-06-01", MET), ("2021-06-02", ADVICE)])
def test_a_start_that_is_only_planned_is_no_start(began, expected):
    farm = dated("2021-06-01", **GRANTED, began_populating=began, began_building="2021-01-01")
    assert status(farm, "siting.timely-start") is expected
