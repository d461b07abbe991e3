"""The answer before unloading, and the gallons left."""

from decimal import Decimal

import pytest

from core.layout.blocks import Note, Section, Table, flattened
from core.storage.workbook import blank_content
from tests.worksheets.septage.support import (
    FROZEN,
    GREASE,
    NEXT,
    SITE,
    business,
    log_load,
)
from tests.worksheets.support import MET, NEEDS_INPUT
from tools.entry import Typist
from worksheets.septage.calc.next_load import gallons_left_on
from worksheets.septage.pages.before_unloading import BEFORE_UNLOADING
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import NextLoad
from worksheets.septage.records.sites import Approval, Request, SeptageField
from worksheets.septage.rules.next_load import fit_on


def answer_shown(book, site):
    (table,) = (each for each in flattened(BEFORE_UNLOADING.blocks(book)) if isinstance(each, Table))
    shown = table.columns[1].cell(site)
    return shown.status, shown


def asked(hauler, question, **load):
    hauler.enter(Approval, site=SITE, winter="2025-01-20")
    hauler.enter(NextLoad, **NEXT | {"width": 10} | load)
    return question(hauler.book, hauler.book.rows(SeptageField)[0])


@pytest.mark.parametrize(
    ("site", "before", "load", "rate", "acres", "feet"),
    [
        pytest.param({}, 0, {}, 13_000, "0.24", 1046, id="fresh ground"),
        pytest.param({}, 7000, {}, 6000, "0.5", 2178, id="anywhere after 7,000 gal"),
        pytest.param({}, 7000, {"strip": "a"}, 6000, "0.5", 2178, id="the same strip in lower case"),
        pytest.param({}, 7000, {"strip": "B"}, 13_000, "0.24", 1046, id="another strip"),
        pytest.param({}, 7000, {"disposed": "2026-05-26"}, 6000, "0.5", 2178, id="six days before the other load"),
        pytest.param({}, 7000, {"disposed": "2026-06-07"}, 6000, "0.5", 2178, id="six days after the other load"),
        pytest.param({}, 7000, {"disposed": "2026-06-08"}, 13_000, "0.24", 1046, id="seven days after the other load"),
        pytest.param({"need": 26}, 7000, {"disposed": "2026-07-01"}, 3000, "1", 4356, id="the year's nitrogen binds"),
        pytest.param({}, 0, GREASE, 4300, "0.7", 3050, id="grease alone"),
        pytest.param({}, 0, FROZEN, 9999, "0.31", 1351, id="frozen ground"),
        pytest.param({}, 0, {"gallons": 78_000, "width": 20}, 13_000, "6", 13_068, id="a load that fills the site"),
    ],
)
def test_the_highest_rate_least_acres_and_driving_length(site, before, load, rate, acres, feet):
    hauler = business(**site)
    fit = asked(log_load(hauler, before) if before else hauler, fit_on, **load)
    assert (fit.status, fit.rate.value, fit.acres.value, fit.length.value) == (MET, rate, Decimal(acres), feet)


@pytest.mark.parametrize("blank", NEXT)
def test_a_blank_entry_gives_no_answer(blank):
    assert asked(business(), fit_on, **{blank: None}).status is NEEDS_INPUT


@pytest.mark.parametrize("blank", ["site", "disposed", "acres", "gallons"])
def test_an_incomplete_load_in_the_log_gives_no_answer(blank):
    assert asked(log_load(business(), **{blank: None}), fit_on).status is NEEDS_INPUT


@pytest.mark.parametrize(
    ("site", "load"),
    [
        pytest.param({}, {"gallons": 78_001}, id="more than the site holds"),
        pytest.param({}, {"disposed": "2025-01-19"}, id="before the site's approval"),
        pytest.param({}, GREASE | {"method": "surface"}, id="grease on the surface"),
        pytest.param({}, FROZEN | {"waste": "septic-tank", "pumping": "routine"}, id="routine pumping in winter"),
        pytest.param({"well": 249}, {}, id="too near a well"),
        pytest.param({"dry": False}, {}, id="ground that ponds"),
        pytest.param({"other_n": 200}, {}, id="no nitrogen left to supply"),
        pytest.param({"methods": "surface"}, {}, id="a method that is not approved"),
        pytest.param(
            {"methods": "incorporated"},
            {"method": "incorporated", "hours": 48, "pathogens": "lime"},
            id="incorporated too late",
        ),
        pytest.param({"unburdened": False}, {}, id="sludge or a protected site"),
        pytest.param({"unburdened": None}, {}, id="sludge unknown"),
        pytest.param({"tested": "2022-06-02"}, {}, id="an expired soil test"),
        pytest.param({"tested": "2030-01-01"}, {}, id="a soil test in the future"),
    ],
)
def test_no_go_where_the_load_may_be_unlawful(site, load):
    assert asked(business(**site), fit_on, **load).status is not MET


def test_no_go_before_a_farmers_land_is_proven_or_approved():
    hauler = business()
    hauler.enter(Business, farmer=True, land_proven="2026-07-01")
    hauler.enter(Request, site=SITE, own_farm=True)
    hauler.enter(Approval, site=SITE, approved=None)
    assert asked(hauler, fit_on, waste="septic-tank").status is not MET


@pytest.mark.parametrize(
    ("site", "load", "week", "year"),
    [
        pytest.param({}, {}, 6 * 13_000 - 7000, 6 * 76_923 - 7000, id="in the same week"),
        pytest.param({}, {"disposed": "2026-06-08"}, 6 * 13_000, 6 * 76_923 - 7000, id="in the next week"),
        pytest.param({"use": "low"}, {}, 6 * 13_000 - 7000, 6 * 39_000 - 7000, id="a low use field"),
        pytest.param({"need": 26}, {}, 53_000, 53_000, id="the year's nitrogen binds the week"),
        pytest.param({"weekly": 8000}, {}, 6 * 8000 - 7000, 6 * 76_923 - 7000, id="a lower weekly rate"),
        pytest.param({"need": 0}, {}, 0, 0, id="no nitrogen need"),
        pytest.param({"need": None}, {}, None, None, id="need unknown"),
        pytest.param({}, {"disposed": None}, None, None, id="date unknown"),
    ],
)
def test_the_gallons_left(site, load, week, year):
    room = asked(log_load(business(**site), 7000), gallons_left_on, **load)
    assert (room.week.value, room.year.value) == (week, year)


@pytest.mark.parametrize(
    ("load", "most"),
    [pytest.param(GREASE, 6 * 4300, id="grease alone"), pytest.param(FROZEN, 6 * 10_000 - 1, id="frozen ground")],
)
def test_the_gallons_left_keep_to_the_limits_on_grease_and_winter(load, most):
    assert asked(business(), gallons_left_on, **load).week.value <= most


def test_the_gallons_left_after_a_surface_load_keep_to_the_standard_rate():
    hauler = log_load(business(weekly=27_000), 6000, acres=6, method="surface")
    assert asked(hauler, gallons_left_on).week.value == 6 * 13_000 - 6000


def test_the_gallons_left_are_unknown_while_a_load_has_no_place():
    assert asked(log_load(business(), site=None), gallons_left_on).week.value is None


@pytest.mark.parametrize(
    ("load", "limed"),
    [
        pytest.param({}, False, id="injected"),
        pytest.param({"method": "surface"}, True, id="on the surface"),
        pytest.param(
            {"method": "incorporated", "hours": 6, "pathogens": "restrictions"},
            False,
            id="incorporated under site restrictions",
        ),
        pytest.param({"method": "incorporated", "hours": 6, "pathogens": "lime"}, True, id="incorporated with lime"),
        pytest.param(
            {"method": "incorporated", "hours": 6.1, "pathogens": "restrictions"}, True, id="incorporated too late"
        ),
        pytest.param(FROZEN, True, id="frozen ground"),
    ],
)
def test_a_go_states_its_conditions(load, limed):
    hauler = business()
    assert asked(hauler, answer_shown, **load) == (MET, "Go, if limed" if limed else "Go, if suitable")
    (note,) = (each.text for each in flattened(BEFORE_UNLOADING.blocks(hauler.book)) if isinstance(each, Note))
    assert ("pH 12" in note, "saturated" in note, "lanes" in note) == (limed, True, load is FROZEN)


def test_a_refusal_does_not_read_as_an_approval():
    words = asked(business(methods="surface"), fit_on).words
    assert words.startswith("Approval of the site and method")
    assert "was approved" not in words


def test_the_next_loads_gallons_are_not_those_of_one_stop():
    assert "location" not in NextLoad.gallons.help


def test_no_bars_are_shown_until_there_is_a_figure():
    def cards(hauler):
        return [
            each.title
            for each in BEFORE_UNLOADING.blocks(hauler.book)
            if isinstance(each, Section) and "left" in each.title
        ]

    hauler = business()
    assert cards(Typist(blank_content(["septage"]))) == cards(hauler) == []
    asked(hauler, gallons_left_on)
    assert len(cards(hauler)) == 2
