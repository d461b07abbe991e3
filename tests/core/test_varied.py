"""One row that stands for many."""

from datetime import date
from decimal import Decimal

import pytest

from core.logic import answered, at_most
from core.quantities import Quantity, constant
from core.traced import Source, unverified
from core.varied import Differ, as_one, by_row, merged
from worksheets.spreading.records import Application, Wetness


def rows(name, *values):
    return tuple(Application.new(**{name: value}) for value in values)


def parts_of(some, work):
    with pytest.raises(Differ) as raised:
        work(as_one(some))
    return [[some.index(row) for row in part] for part in raised.value.parts(some)]


def test_a_test_that_all_rows_pass_or_all_fail_is_decided_at_once():
    row = as_one(rows("acres", 10, 20, 30))
    assert [at_most(row.acres * 2, limit).value for limit in (60, 19)] == [True, False]
    assert answered(row.acres).value is True


def test_rows_are_parted_on_either_side_of_a_limit():
    assert parts_of(rows("acres", 10, 21, 20), lambda row: at_most(row.acres, 20)) == [[0, 2], [1]]


def test_a_blank_is_never_taken_for_its_neighbors_value():
    assert parts_of(rows("acres", 10, None, 20), lambda row: row.acres) == [[0, 2], [1]]


def test_choices_and_answers_part_the_rows_as_soon_as_their_values_are_read():
    assert parts_of(rows("soil", "dry", "wet", "dry"), lambda row: row.soil.value) == [[0, 2], [1]]
    assert parts_of(rows("frozen", True, False), lambda row: row.frozen) == [[0], [1]]


def test_a_question_about_choices_parts_only_rows_that_answer_it_differently():
    soils = rows("soil", "dry", "wet", "dry")
    assert as_one(soils).soil.is_(Wetness.SATURATED).value is False
    assert as_one(soils).soil.is_(Wetness.DRY, Wetness.WET).value is True
    soaked = rows("soil", "dry", "saturated", "wet")
    assert parts_of(soaked, lambda row: row.soil.is_(Wetness.SATURATED)) == [[0, 2], [1]]
    assert parts_of(rows("soil", "dry", None, "wet"), lambda row: row.soil.is_(Wetness.SATURATED)) == [[0, 2], [1]]


def test_merged_values_are_compared_row_by_row_and_rest_on_them_all():
    low, high = constant(1), Quantity(Decimal(3), origin=Source("table", "Table", "NR 151", unverified=True))
    assert at_most(merged([low, high, low]), 3).value is True
    assert unverified([merged([low, high, low])]) == [high.origin]
    assert parts_of(rows("acres", 1, 1, 1), lambda _: at_most(merged([low, high, low]), 2)) == [[0, 2], [1]]


def test_blanks_from_different_places_are_not_merged():
    one, other = Quantity(None), Quantity(None)
    assert parts_of(rows("acres", 1, 1, 1), lambda _: merged([one, other, one])) == [[0, 2], [1]]


def test_looking_a_value_up_or_printing_it_parts_the_rows():
    days = rows("date", date(2025, 1, 1), date(2026, 1, 1), date(2025, 6, 1))
    assert parts_of(days, lambda row: row.date.value.year in {2025}) == [[0, 2], [1]]
    assert parts_of(days, lambda row: f"{row.date.value}") == [[0], [1], [2]]


def test_a_part_has_its_own_values_whatever_was_read_of_the_whole():
    some = [Application.new(acres=acres, snow=1) for acres in (10, 20, 30)]
    whole = as_one(some)
    assert [at_most(whole.acres, 30).value, whole.snow.value] == [True, 1]
    part = as_one(some[:2], whole)
    assert [at_most(part.acres, 20).value, part.snow.value] == [True, 1]


def test_each_row_gets_its_own_result():
    some = rows("acres", 10, None, 40, 0)
    shares = by_row(some, lambda part: (as_one(part).acres / as_one(part).acres * 3).value)
    assert [shares[row] for row in some] == [Decimal(3), None, Decimal(3), None]
    halves = by_row(some, lambda part: (as_one(part).acres / 2).value)
    assert [halves[row] for row in some] == [Decimal(5), None, Decimal(20), Decimal(0)]
