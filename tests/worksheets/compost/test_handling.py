"""NR 502.12(10)(b): how soon a load is debagged, mixed in and covered."""

import pytest

from tests.worksheets.compost.support import (
    assert_usable,
    day,
    example,
    load,
    statuses,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    status,
)
from worksheets.compost.records.logs import Receipt


@pytest.mark.parametrize(
    ("kind", "bags", "opened", "at", "expected"),
    [
        pytest.param("food", "noncompostable", 1, "7:59 AM", MET, id="a minute early"),
        pytest.param("food", "noncompostable", 1, "8:00 AM", MET, id="at 24 hours"),
        pytest.param("food", "compostable", 1, "8:01 AM", NOT_MET, id="a minute late"),
        pytest.param("food", "compostable", 1, None, NEEDS_INPUT, id="next day at no stated time"),
        pytest.param("food", "compostable", 0, None, MET, id="the same day"),
        pytest.param("food", "compostable", 2, None, NOT_MET, id="two days later"),
        pytest.param("food", "compostable", -1, None, NOT_MET, id="before it arrived"),
        pytest.param("food", "compostable", None, None, NEEDS_INPUT, id="not yet opened"),
        pytest.param("leaves", "compostable", 9, None, NOT_APPLICABLE, id="leaves in compostable bags"),
        pytest.param("leaves", "noncompostable", 9, None, NOT_MET, id="leaves in plastic bags"),
        pytest.param("food", None, None, None, NEEDS_INPUT, id="bags left blank"),
    ],
)
def test_bags(kind, bags, opened, at, expected):
    site = load(kind, bags=bags, opened=None if opened is None else day(opened), opened_at=at)
    assert status(site, "compost.bags") is expected
    assert_usable(site)


@pytest.mark.parametrize("kind", ["grass", "produce"])
@pytest.mark.parametrize(
    ("odor", "days", "at", "expected"),
    [
        pytest.param(False, 3, "7:59 AM", MET, id="a minute early"),
        pytest.param(False, 3, "8:00 AM", MET, id="at 72 hours"),
        pytest.param(False, 3, "8:01 AM", NOT_MET, id="a minute late"),
        pytest.param(False, 3, None, NEEDS_INPUT, id="third day at no stated time"),
        pytest.param(True, 1, "8:00 AM", MET, id="odor, at 24 hours"),
        pytest.param(True, 1, "8:01 AM", NOT_MET, id="odor, a minute late"),
        pytest.param(None, 0, None, MET, id="odor blank, the same day"),
        pytest.param(None, 2, None, NEEDS_INPUT, id="odor blank, second day"),
        pytest.param(None, 4, None, NOT_MET, id="odor blank, fourth day"),
    ],
)
def test_grass(kind, odor, days, at, expected):
    assert status(load(kind, odor=odor, mixed=day(days), mixed_at=at), "compost.grass") is expected


@pytest.mark.parametrize("kind", ["food", "fish", "manure", "carcasses"])
@pytest.mark.parametrize(
    ("mixed", "cover", "expected"),
    [
        pytest.param(day(0), 6, MET, id="6 inches of cover"),
        pytest.param(day(0), 7, MET, id="7 inches of cover"),
        pytest.param(day(0), "5.9", NOT_MET, id="too little cover"),
        pytest.param(day(0), None, NEEDS_INPUT, id="cover blank"),
        pytest.param(day(1), None, NOT_MET, id="the next day"),
        pytest.param(None, 6, NEEDS_INPUT, id="not yet mixed in"),
        pytest.param(None, 2, NOT_MET, id="not yet mixed in, and too little cover"),
    ],
)
def test_same_day(kind, mixed, cover, expected):
    assert status(load(kind, mixed=mixed, cover=cover), "compost.same-day") is expected


def test_a_load_of_today_is_not_late():
    assert status(load("food", date="2027-01-08"), "compost.same-day") is ADVICE
    assert status(load("grass", date="2027-01-08", odor=False), "compost.grass") is ADVICE


@pytest.mark.parametrize("rule", ["compost.same-day", "compost.grass"])
def test_a_load_of_unknown_material_does_not_comply(rule):
    site = example()
    site.enter(Receipt, date=day(0), tons=1, bags="none", mixed=day(9))
    assert statuses(site, rule) == {NEEDS_INPUT}


@pytest.mark.parametrize(("done", "expected"), [("2027-01-08", MET), ("2027-01-09", NOT_MET)])
def test_handling_that_is_yet_to_happen(done, expected):
    site = load(
        "grass", date="2027-01-08", bags="noncompostable", odor=False, opened=done, mixed=done, opened_at="8:00"
    )
    assert status(site, "compost.bags") is status(site, "compost.grass") is expected
    assert status(load("food", date=done, mixed=done, cover=6), "compost.same-day") is expected
