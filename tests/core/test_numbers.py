from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.values.dates import parse_date, parse_time, show_date, show_time
from core.values.numbers import Notation, notation_shown_by, parse_number, show_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1,200", "1200"), (" 1200.50 ", "1200.50"), (".5", "0.5"), ("5.", "5"), ("1 200", "1200"), ("−3", "-3"),
     ("350 ft", "350"), ("350 feet", "350"), ("350'", "350"), ("-0", "0"), ("9.85E+02", "985"), ("1\u00a0200", "1200")],
)  # fmt: skip
def test_numbers_as_people_type_them(text, expected):
    assert str(parse_number(text, "ft")) == expected


@pytest.mark.parametrize(
    "text", ["abc", "1,20", "0,500", "1.2.3", "nan", "inf", "1e3", "12 m", "3-5", "-", ".", "9" * 40, "<5"]
)
def test_text_that_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text, "ft")


def test_a_number_that_reads_two_ways_needs_the_files_notation():
    with pytest.raises(InputError, match=r"1200 or 1\.2"):
        parse_number("1,200", notation=Notation.UNKNOWN)
    assert notation_shown_by(["1,200", "2,5"]) is Notation.COMMA
    assert notation_shown_by(["2.5", "2,5"]) is Notation.UNKNOWN
    assert parse_number("1.200,5", notation=Notation.COMMA) == Decimal("1200.5")


@given(st.decimals(0, 10**12, places=4))
def test_a_shown_number_reads_back(number):
    assert parse_number(show_number(number)) == number


@pytest.mark.parametrize(
    ("value", "limit", "shown"),
    [("19.96", 20, "19.96"), ("20.04", 20, "20.04"), ("20", 20, "20.0"), ("19.25", 20, "19.3")],
)
def test_rounding_never_shows_a_figure_as_its_limit(value, limit, shown):
    assert show_number(Decimal(value), 1, [Decimal(limit)]) == shown


@pytest.mark.parametrize(
    "text", ["6/7/2017", "06/07/17", "2017-06-07", "Jun 7, 2017", "7 June 2017", "7-Jun-17", "6/7/2017 8:00 AM"]
)
def test_dates_as_people_type_them(text):
    assert parse_date(text) == date(2017, 6, 7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2/30/2026", "calendar"), ("13/1/2026", "no month 13"), ("5.4.2026", "day or the month"), ("June 2026", "a day"),
     ("6/7", "a year"), ("46000", "not a date"), ("2026-13-01", "not a date"), ("soon", "calendar")],
)  # fmt: skip
def test_impossible_and_ambiguous_dates_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_date(text)


@given(st.dates(date(1800, 1, 1), date(2199, 1, 1)))
def test_a_shown_date_reads_back(day):
    assert parse_date(show_date(day)) == day


@given(st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    for read, kind in ((parse_number, Decimal), (parse_date, date)):
        try:
            assert isinstance(read(text), kind)
        except InputError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("7:30 AM", "7:30 AM"), ("19:30", "7:30 PM"), ("12 am", "12:00 AM"), ("12:05:09p", "12:05:09 PM")],
)
def test_times_as_people_type_them(text, shown):
    assert show_time(parse_time(text)) == shown


@pytest.mark.parametrize("text", ["7", "730", "25:00", "13:00 PM", "7:60", "noon"])
def test_text_that_is_no_time_is_refused(text):
    with pytest.raises(InputError, match="not a time"):
        parse_time(text)
