"""NR 113.07(3)(d)2.: the first days allowed after septage, on the page and in print."""

from datetime import date
from decimal import Decimal

import pytest

from core.model.book import Book
from core.rules.law import Review
from core.values.dates import show_date
from reports.documents.catalog import report_named
from reports.documents.parts import Table, flattened
from reports.documents.printout import Printout
from reports.pdf.document import render
from tests.support import page_texts
from tests.worksheets.septage.support import (
    LIMED,
    SITE,
    business,
    log_load,
)
from worksheets.catalog import CATALOG
from worksheets.septage.calc.waiting_periods import waits_on
from worksheets.septage.records.sites import SeptageField

# From June 1, 2026: the day after 30 days, 14 months, 38 months and a year.
WAITS = dict.fromkeys(("any-crop", "grazing", "low-access"), "Jul 2, 2026")
WAITS |= {"touching": "Aug 2, 2027", "roots": "Aug 2, 2029", "turf": "Jun 2, 2027", "high-access": "Jun 2, 2027"}


def waits(hauler):
    return waits_on(hauler.book, hauler.book.rows(SeptageField)[0])


def test_the_waits_run_from_the_last_load():
    assert waits(log_load(log_load(business()), day="2026-04-01")) == WAITS


@pytest.mark.parametrize(
    ("minutes", "lifted"),
    [
        pytest.param(30, True, id="held long enough"),
        pytest.param(29, False, id="held too briefly"),
        pytest.param(None, False, id="time unknown"),
    ],
)
def test_lime_lifts_the_last_four_waits(minutes, lifted):
    none = dict.fromkeys(("grazing", "turf", "high-access", "low-access"), "No wait") if lifted else {}
    assert waits(log_load(business(), **LIMED | {"minutes": minutes})) == WAITS | none


@pytest.mark.parametrize(
    ("method", "tilled", "first"),
    [
        pytest.param("surface", "2026-09-30", date(2029, 8, 2), id="tilled a day short of four months"),
        pytest.param("surface", "2026-10-01", date(2028, 2, 2), id="tilled at four months"),
        pytest.param("surface", "2026-10-02", date(2028, 2, 2), id="tilled after four months"),
        pytest.param("surface", None, date(2029, 8, 2), id="tillage unknown"),
        pytest.param("injected", "2026-10-02", date(2029, 8, 2), id="injected, so never on the surface"),
    ],
)
def test_root_crops_wait_less_after_four_months_on_the_surface(method, tilled, first):
    assert waits(log_load(business(worked_in=tilled), method=method))["roots"] == show_date(first)


def test_tillage_that_is_yet_to_happen_shortens_no_wait():
    hauler = log_load(business(worked_in="2027-04-01"), day="2026-12-01", method="surface")
    assert waits(hauler)["roots"] == "Feb 2, 2030"


def test_an_earlier_surface_load_may_have_been_tilled_in_before_the_last():
    hauler = log_load(log_load(business(worked_in="2026-12-15"), method="surface"), day="2026-08-15", method="surface")
    assert waits(hauler)["roots"] == WAITS["roots"]


@pytest.mark.parametrize("blank", ["disposed", "site"])
def test_the_waits_are_unknown_while_a_load_has_no_date_or_place(blank):
    hauler = log_load(log_load(business()), day="2026-08-01", **{blank: None})
    assert set(waits(hauler).values()) == {"Not known"}


@pytest.mark.parametrize(
    ("tilled", "later"),
    [
        pytest.param(None, {}, id="no tillage"),
        pytest.param("2026-12-15", {}, id="tilled"),
        pytest.param("2026-12-15", {"site": None}, id="tilled, with a load that names no place"),
    ],
)
def test_the_printed_waits_are_worked_again_from_their_own_records(tilled, later):
    hauler = log_load(log_load(business(worked_in=tilled), day="2026-04-01"), method="surface")
    log_load(hauler, day="2026-08-01", method="surface", **LIMED, **later)
    printout = Printout(hauler.book, report_named(hauler.book, "waiting-periods"))
    again = Book(CATALOG, printout.records, date(2030, 1, 1))
    assert waits_on(again, again.rows(SeptageField)[0]) == waits(hauler)
    assert "Example Household" not in repr(printout.records)
    tables = [each.caption for each in flattened(printout.parts) if isinstance(each, Table)]
    assert ("Tillage" in tables) is bool(tilled)


@pytest.mark.parametrize(
    ("place", "known"),
    [
        pytest.param("West", True, id="a later load on another site"),
        pytest.param(None, False, id="a later load that names no place"),
    ],
)
def test_the_waits_are_printed_for_one_site_or_for_all(place, known):
    hauler = log_load(business())
    hauler.enter(SeptageField, name="West")
    log_load(hauler, day="2026-08-01", site=place)
    every, one = (Printout(hauler.book, report_named(hauler.book, "waiting-periods", each)) for each in (None, SITE))
    assert [[site.name.value for site in each.book.rows(SeptageField)] for each in (every, one)] == [
        [SITE, "West"],
        [SITE],
    ]
    assert waits_on(one.book, one.book.rows(SeptageField)[0]) == (WAITS if known else dict.fromkeys(WAITS, "Not known"))


def test_the_printed_waits_name_and_embed_a_local_value():
    hauler = log_load(business())
    signed = {"by": "Example County", "on": "2026-01-01", "cells": {"grazing.value": Decimal(60)}}
    hauler.enter(Review, rule_table="nr113.waits", scope="local", **signed)
    printout = Printout(hauler.book, report_named(hauler.book, "waiting-periods"))
    again = Book(CATALOG, printout.records, date(2030, 1, 1))
    assert waits_on(again, again.rows(SeptageField)[0])["grazing"] == "Aug 1, 2026"
    assert "Graze: 60 (as shipped: 30)" in " ".join(page_texts(render(printout, 1, hauler.files.get)))
