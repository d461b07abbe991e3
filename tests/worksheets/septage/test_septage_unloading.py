"""The answer before unloading, the gallons left, and the waiting periods."""

from datetime import date
from decimal import Decimal

import pytest

from core.layout.blocks import Note, Section, Table, flattened
from core.model.book import Book
from core.rules.law import Review
from core.storage.workbook import blank_content
from core.values.dates import show_date
from reports.documents.catalog import report_named
from reports.documents.printout import Printout
from reports.pdf.document import render
from tests.support import page_texts
from tests.worksheets.septage.support import SITE, business, pour
from tests.worksheets.support import MET, NEEDS_INPUT
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.septage.calc.next_load import gallons_left_on
from worksheets.septage.pages.before_unloading import BEFORE_UNLOADING
from worksheets.septage.pages.waiting_periods import waits_on
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import NextLoad
from worksheets.septage.records.sites import Approval, Request, SeptageField
from worksheets.septage.rules.next_load import fit_on

NEXT = {"disposed": "2026-06-03", "waste": "holding-tank", "gallons": 3000, "method": "injected", "wintry": False}
LIMED = {"pathogens": "lime", "first_ph": 12, "second_ph": 12, "first_temperature": 25, "second_temperature": 25}
GREASE, WINTER = {"waste": "grease", "grease": 100}, {"wintry": True, "method": "surface"}
# From June 1, 2026: the day after 30 days, 14 months, 38 months and a year.
WAITS = dict.fromkeys(("any-crop", "grazing", "low-access"), "Jul 2, 2026")
WAITS |= {"touching": "Aug 2, 2027", "roots": "Aug 2, 2029", "turf": "Jun 2, 2027", "high-access": "Jun 2, 2027"}


def asked(made, question, **load):
    made.enter(Approval, site=SITE, winter="2025-01-20")
    made.enter(NextLoad, **NEXT | {"width": 10} | load)
    return question(made.book, made.book.rows(SeptageField)[0])


def waits(made):
    return waits_on(made.book, made.book.rows(SeptageField)[0])


@pytest.mark.parametrize(
    ("site", "before", "load", "rate", "acres", "feet"),
    [
        ({}, 0, {}, 13_000, "0.24", 1046),
        ({}, 7000, {}, 6000, "0.5", 2178),
        ({}, 7000, {"strip": "a"}, 6000, "0.5", 2178),
        ({}, 7000, {"strip": "B"}, 13_000, "0.24", 1046),
        ({}, 7000, {"disposed": "2026-05-26"}, 6000, "0.5", 2178),
        ({}, 7000, {"disposed": "2026-06-07"}, 6000, "0.5", 2178),
        ({}, 7000, {"disposed": "2026-06-08"}, 13_000, "0.24", 1046),
        ({"need": 26}, 7000, {"disposed": "2026-07-01"}, 3000, "1", 4356),
        ({}, 0, GREASE, 4300, "0.7", 3050),
        ({}, 0, WINTER, 9999, "0.31", 1351),
        ({}, 0, {"gallons": 78_000, "width": 20}, 13_000, "6", 13_068),
    ],
)
def test_the_highest_rate_least_acres_and_driving_length(site, before, load, rate, acres, feet):
    made = business(**site)
    fit = asked(pour(made, before) if before else made, fit_on, **load)
    assert (fit.status, fit.rate.value, fit.acres.value, fit.length.value) == (MET, rate, Decimal(acres), feet)


@pytest.mark.parametrize("blank", NEXT)
def test_a_blank_entry_gives_no_answer(blank):
    assert asked(business(), fit_on, **{blank: None}).status is NEEDS_INPUT


@pytest.mark.parametrize("blank", ["site", "disposed", "acres", "gallons"])
def test_an_incomplete_load_in_the_log_gives_no_answer(blank):
    assert asked(pour(business(), **{blank: None}), fit_on).status is NEEDS_INPUT


@pytest.mark.parametrize(
    ("site", "load"),
    [
        ({}, {"gallons": 78_001}),
        ({}, {"disposed": "2025-01-19"}),
        ({}, GREASE | {"method": "surface"}),
        ({}, WINTER | {"waste": "septic-tank", "pumping": "routine"}),
        ({"well": 249}, {}),
        ({"dry": False}, {}),
        ({"other_n": 200}, {}),
        ({"methods": "surface"}, {}),
        ({"methods": "incorporated"}, {"method": "incorporated", "hours": 48, "pathogens": "lime"}),
        ({"unburdened": False}, {}),
        ({"unburdened": None}, {}),
        ({"tested": "2022-06-02"}, {}),
        ({"tested": "2030-01-01"}, {}),
    ],
    ids=str,
)
def test_no_go_where_the_load_may_be_unlawful(site, load):
    assert asked(business(**site), fit_on, **load).status is not MET


def test_no_go_before_a_farmers_land_is_proven_or_approved():
    made = business()
    made.enter(Business, farmer=True, land_proven="2026-07-01")
    made.enter(Request, site=SITE, own_farm=True)
    made.enter(Approval, site=SITE, approved=None)
    assert asked(made, fit_on, waste="septic-tank").status is not MET


@pytest.mark.parametrize(
    ("site", "load", "week", "year"),
    [
        ({}, {}, 6 * 13_000 - 7000, 6 * 76_923 - 7000),
        ({}, {"disposed": "2026-06-08"}, 6 * 13_000, 6 * 76_923 - 7000),
        ({"use": "low"}, {}, 6 * 13_000 - 7000, 6 * 39_000 - 7000),
        ({"need": 26}, {}, 53_000, 53_000),
        ({"weekly": 8000}, {}, 6 * 8000 - 7000, 6 * 76_923 - 7000),
        ({"need": 0}, {}, 0, 0),
        ({"need": None}, {}, None, None),
        ({}, {"disposed": None}, None, None),
    ],
)
def test_the_gallons_left(site, load, week, year):
    room = asked(pour(business(**site), 7000), gallons_left_on, **load)
    assert (room.week.value, room.year.value) == (week, year)


@pytest.mark.parametrize(("load", "most"), [(GREASE, 6 * 4300), (WINTER, 6 * 10_000 - 1)])
def test_the_gallons_left_keep_to_the_limits_on_grease_and_winter(load, most):
    assert asked(business(), gallons_left_on, **load).week.value <= most


def test_the_gallons_left_after_a_surface_load_keep_to_the_standard_rate():
    made = pour(business(weekly=27_000), 6000, acres=6, method="surface")
    assert asked(made, gallons_left_on).week.value == 6 * 13_000 - 6000


def test_the_gallons_left_are_unknown_while_a_load_has_no_place():
    assert asked(pour(business(), site=None), gallons_left_on).week.value is None


def test_the_waits_run_from_the_last_load():
    assert waits(pour(pour(business()), day="2026-04-01")) == WAITS


@pytest.mark.parametrize(("minutes", "lifted"), [(30, True), (29, False), (None, False)])
def test_lime_lifts_the_last_four_waits(minutes, lifted):
    none = dict.fromkeys(("grazing", "turf", "high-access", "low-access"), "No wait") if lifted else {}
    assert waits(pour(business(), **LIMED, minutes=minutes)) == WAITS | none


@pytest.mark.parametrize(
    ("method", "tilled", "first"),
    [
        ("surface", "2026-09-30", date(2029, 8, 2)),
        ("surface", "2026-10-01", date(2028, 2, 2)),
        ("surface", "2026-10-02", date(2028, 2, 2)),
        ("surface", None, date(2029, 8, 2)),
        ("injected", "2026-10-02", date(2029, 8, 2)),
    ],
)
def test_root_crops_wait_less_after_four_months_on_the_surface(method, tilled, first):
    assert waits(pour(business(worked_in=tilled), method=method))["roots"] == show_date(first)


def test_tillage_that_is_yet_to_happen_shortens_no_wait():
    made = pour(business(worked_in="2027-04-01"), day="2026-12-01", method="surface")
    assert waits(made)["roots"] == "Feb 2, 2030"


def test_an_earlier_surface_load_may_have_been_tilled_in_before_the_last():
    made = pour(pour(business(worked_in="2026-12-15"), method="surface"), day="2026-08-15", method="surface")
    assert waits(made)["roots"] == WAITS["roots"]


@pytest.mark.parametrize("blank", ["disposed", "site"])
def test_the_waits_are_unknown_while_a_load_has_no_date_or_place(blank):
    made = pour(pour(business()), day="2026-08-01", **{blank: None})
    assert set(waits(made).values()) == {"Not known"}


@pytest.mark.parametrize(
    ("load", "limed"),
    [
        ({}, False),
        ({"method": "surface"}, True),
        ({"method": "incorporated", "hours": 6, "pathogens": "restrictions"}, False),
        ({"method": "incorporated", "hours": 6, "pathogens": "lime"}, True),
        ({"method": "incorporated", "hours": 6.1, "pathogens": "restrictions"}, True),
        (WINTER, True),
    ],
)
def test_a_go_states_its_conditions(load, limed):
    made = business()
    assert asked(made, fit_on, **load).answer == ("Go, if limed" if limed else "Go, if fit")
    (note,) = (each.text for each in flattened(BEFORE_UNLOADING.blocks(made.book)) if isinstance(each, Note))
    assert ("pH 12" in note, "saturated" in note, "lanes" in note) == (limed, True, load is WINTER)


def test_a_refusal_does_not_read_as_an_approval():
    words = asked(business(methods="surface"), fit_on).words
    assert words.startswith("Approval of the site and method")
    assert "was approved" not in words


def test_the_next_loads_gallons_are_not_those_of_one_stop():
    assert "location" not in NextLoad.gallons.help


@pytest.mark.parametrize(("tilled", "later"), [(None, {}), ("2026-12-15", {}), ("2026-12-15", {"site": None})])
def test_the_printed_waits_are_worked_again_from_their_own_records(tilled, later):
    made = pour(pour(business(worked_in=tilled), day="2026-04-01"), method="surface")
    pour(made, day="2026-08-01", method="surface", minutes=30, **LIMED, **later)
    printout = Printout(made.book, report_named(made.book, "waiting-periods"))
    again = Book(CATALOG, printout.records, date(2030, 1, 1))
    assert waits_on(again, again.rows(SeptageField)[0]) == waits(made)
    assert "Example Household" not in repr(printout.records)
    tables = [each.name for _, blocks in printout.pages for each in flattened(blocks) if isinstance(each, Table)]
    assert ("Tillage" in tables) is bool(tilled)


@pytest.mark.parametrize(("place", "known"), [("West", True), (None, False)])
def test_the_waits_are_printed_for_one_site_or_for_all(place, known):
    made = pour(business())
    made.enter(SeptageField, name="West")
    pour(made, day="2026-08-01", site=place)
    every, one = (Printout(made.book, report_named(made.book, "waiting-periods", each)) for each in (None, SITE))
    assert [[site.name.value for site in each.book.rows(SeptageField)] for each in (every, one)] == [
        [SITE, "West"],
        [SITE],
    ]
    assert waits_on(one.book, one.book.rows(SeptageField)[0]) == (WAITS if known else dict.fromkeys(WAITS, "Not known"))


def test_no_bars_are_shown_until_there_is_a_figure():
    def cards(made):
        return [
            each.title
            for each in BEFORE_UNLOADING.blocks(made.book)
            if isinstance(each, Section) and "left" in each.title
        ]

    made = business()
    assert cards(Typist(blank_content(["septage"]))) == cards(made) == []
    asked(made, gallons_left_on)
    assert len(cards(made)) == 2


def test_the_printed_waits_name_and_embed_a_local_value():
    made = pour(business())
    signed = {"by": "Example County", "on": "2026-01-01", "cells": {"grazing.value": Decimal(60)}}
    made.enter(Review, rule_table="nr113.waits", scope="local", **signed)
    printout = Printout(made.book, report_named(made.book, "waiting-periods"))
    again = Book(CATALOG, printout.records, date(2030, 1, 1))
    assert waits_on(again, again.rows(SeptageField)[0])["grazing"] == "Aug 1, 2026"
    assert "Graze: 60 (as shipped: 30)" in " ".join(page_texts(render(printout, 1, made.files.get)))
