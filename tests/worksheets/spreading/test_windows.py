"""Spreading windows, pinning, and a plan's move to the log."""

from datetime import date
from decimal import Decimal

import pytest

from core.errors import InputError
from core.model.book import Book
from core.model.edits import Edit
from core.storage.examples import example_content
from worksheets.catalog import CATALOG
from worksheets.spreading.calc.carrying_out import carried_out
from worksheets.spreading.calc.windows import why_unusable, windows_of
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.records.applications import Application, Origin, Planned
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.season import SpreadingWindow

TODAY = date(2026, 12, 1)


@pytest.fixture
def book():
    content = example_content(CATALOG, "dairy")
    return Book(CATALOG, (each for each in content.records if not isinstance(each, SpreadingWindow)), TODAY, TODAY)


def typed(book, row, **texts):
    edit = Edit(book, "")
    for name, text in texts.items():
        edit.enter(row, row.fields[name], text)
    book.apply(edit.changes())
    return book.get(type(row), row.id)


def window(book, **texts):
    return typed(book, SpreadingWindow.new(), source="Pond A", name="Ours", **texts)


def windows(book, source="Pond A"):
    return windows_of(book, book.called(Source, source)[0], 2027)


def test_a_source_with_no_window_has_the_fall_before_and_the_spring(book):
    assert [(each.days, each.is_default) for each in windows(book)] == [
        ("Oct 15, 2026 to Nov 20, 2026", True),
        ("Apr 15, 2027 to May 15, 2027", True),
    ]
    assert windows(book, "Heifer pack")[0].rates == "5 to 30 tons/acre, by 1"


@pytest.mark.parametrize(
    ("first", "last", "days"),
    [
        ("6/30", "Jul 10", (date(2027, 6, 30), date(2027, 7, 10))),
        ("July 1", "8/1/2024", (date(2026, 7, 1), date(2026, 8, 1))),
        ("Nov 1", "Mar 1", (date(2026, 11, 1), date(2027, 3, 1))),
    ],
)
def test_the_farms_own_window_replaces_the_defaults_and_is_dated_in_the_crop_year(book, first, last, days):
    window(book, first=first, last=last, method="surface", depth="5", highest="8,000")
    (own,) = windows(book)
    assert (own.first, own.last, own.lowest, own.highest, own.is_default) == (*days, 3000, 8000, False)
    assert "depth" not in own.handling


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        ({"last": "Feb 29"}, "Last day"),
        ({"highest": "lots"}, "Highest rate"),
        ({"depth": "deep"}, "Depth"),
        ({"first": "Mar 10"}, "Method"),
        ({"first": "Nov 1", "last": "Apr 10"}, "Method"),
        ({"step": "0"}, "more than 0"),
        ({"lowest": "3100", "highest": "3400"}, "No multiple"),
    ],
)
def test_a_window_that_makes_no_sense_is_not_used_and_brings_back_no_default(book, texts, why):
    row = window(book, **{"first": "Apr 1", "last": "May 1"} | texts)
    assert why in why_unusable(row)
    assert windows(book) == []


def test_only_a_change_pins_a_proposed_row(book):
    row = book.rows(Planned)[0]
    assert typed(book, row, origin="", rate="6000").origin.value is None
    assert typed(book, row, origin="Proposed", rate="6,000").origin.value is Origin.PROPOSED
    assert typed(book, row, rate="6500").origin.value is Origin.PINNED


def test_the_plan_is_not_done_while_a_row_fails(book):
    assert SEASON_PLAN.is_filled(book)
    typed(book, book.rows(Planned)[0], rate="90,000")
    assert not SEASON_PLAN.is_filled(book)


def test_the_log_takes_what_was_planned_and_never_the_conditions_that_were_supposed(book):
    plan = typed(book, book.rows(Planned)[0], frozen="no", snow="0", soil_temperature="45", cover="60").fixed()
    book.apply(carried_out(book, plan, {Application.rate: Decimal(6400)}).changes())
    logged = book.rows(Application)[-1]
    assert book.get(Planned, plan.id) is None
    assert (logged.date.value, logged.rate.value, logged.field.value) == (TODAY, 6400, plan.field.value)
    assert logged.values.keys().isdisjoint({"frozen", "snow", "soil_temperature", "cover", "soil", "rain", "origin"})


@pytest.mark.parametrize("day", [None, date(2026, 12, 2)])
def test_a_plan_is_not_logged_for_a_day_to_come(book, day):
    with pytest.raises(InputError, match="day on which it was spread"):
        carried_out(book, book.rows(Planned)[0], {Application.date: day})
