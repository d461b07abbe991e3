"""Need, credits and balance, against the examples of A2809 chapter 9 and arithmetic done by hand."""

from decimal import Decimal

import pytest

from core.values.traced import blank_places
from tests.worksheets.spreading.support import FIELD, SOLID, crop, farm, fertilize, plan, spread
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import Liming
from worksheets.shared.land.recommendations import Nutrient
from worksheets.spreading.calc.nutrient_balance import balance_of
from worksheets.spreading.calc.purchases import to_buy
from worksheets.spreading.calc.season import Season, manure_for, season_year
from worksheets.spreading.pages.nutrient_balance import NUTRIENT_BALANCE
from worksheets.spreading.records.manure import Source

N, P2O5, K2O, LIME = Nutrient.N, Nutrient.P2O5, Nutrient.K2O, Nutrient.LIME
ON_THE_SURFACE = SOLID | {"method": "surface", "hours": None, "depth": None}


def balance(made, nutrient, year=2027):
    return balance_of(made.book, made.book.rows(CropField)[0], year, nutrient)


def pond(made, year=2027):
    made.enter(Source, name="Pond", yearly=500_000)
    source = next(each for each in made.book.rows(Source) if each.name.value == "Pond")
    return [each.value for each in manure_for(made.book, source, year)]


def as_in_a2809():
    """Page 76 takes solid dairy manure to have 9, 4 and 8 lb a ton."""
    made = farm()
    made.enter(Source, name="Pack", solids=33, nitrogen=9, phosphate=4, potash=8)
    return made


@pytest.mark.parametrize(("nutrient", "credit"), [(N, "34"), (P2O5, "48"), (K2O, "96")])
def test_first_year_credits_of_a2809s_first_example(nutrient, credit):
    assert balance(spread(as_in_a2809(), ON_THE_SURFACE, rate=15), nutrient, 2026).manure.text == credit


@pytest.mark.parametrize(("nutrient", "earlier", "in_all"), [(N, 18, 52), (P2O5, 0, 48), (K2O, 0, 96)])
def test_two_years_credits_of_a2809s_second_example(nutrient, earlier, in_all):
    made = spread(spread(as_in_a2809(), ON_THE_SURFACE, rate=20, date="2025-05-04"), ON_THE_SURFACE, rate=15)
    found = balance(made, nutrient, 2026)
    assert found.manure_credit.value == earlier
    assert round(found.manure_credit.value + found.manure.value) == in_all


@pytest.mark.parametrize(("applied", "credit"), [(2026, "3"), (2025, "1.5"), (2024, "0")])
def test_manure_earns_a_credit_for_two_more_years(applied, credit):
    assert balance(spread(farm(), date=f"{applied}-05-04"), N).manure_credit.value == Decimal(credit)


def test_what_is_short_is_the_need_less_every_credit():
    made = fertilize(plan(spread(spread(farm()), date="2026-10-20")), date="2027-05-10", nitrogen=20)
    crop(made, 2027, legume_credit=40, carryover=7)
    assert [each.value for each in balance(made, N)] == [165, 40, 3 + 7, 15 + 15, 20, 65]


def test_a_field_that_is_over_is_short_by_less_than_nothing():
    assert balance(fertilize(farm(), date="2027-05-10", nitrogen=200), N).short.value == -35


def test_part_of_a_field_is_averaged_over_all_of_it():
    made = fertilize(plan(farm(spreadable=30), acres=10), date="2027-05-10", nitrogen=20, acres=20)
    found = balance(fertilize(made, date="2027-05-11", nitrogen=8), N)
    assert (found.manure.value, found.fertilizer.value) == (Decimal("3.75"), 10 + 8)


def test_a_plan_whose_day_has_passed_is_not_counted():
    made = plan(spread(farm(), date="2026-10-21"), date="2026-10-20")
    assert balance(made, N).manure.value == 15
    assert pond(made) == [500_000, 120_000, 0, 380_000]


@pytest.mark.parametrize(("logged", "nitrogen", "planned"), [({}, 15, 0), ({"strip": "East"}, 30, 120_000)])
def test_a_plan_for_today_that_is_logged_counts_once(logged, nitrogen, planned):
    made = plan(spread(farm(), date="2026-12-01", **logged), date="2026-12-01")
    assert (balance(made, N).manure.value, pond(made)[2]) == (nitrogen, planned)


def test_one_logged_row_stands_for_only_one_plan():
    made = plan(plan(spread(farm(), date="2026-12-01"), date="2026-12-01"), date="2026-12-01")
    assert balance(made, N).manure.value == 30


@pytest.mark.parametrize(("blank", "asked"), [("date", "date"), ("source", "source"), ("rate", "amount")])
def test_an_incomplete_plan_leaves_the_balance_and_the_manure_blank(blank, asked):
    made = plan(farm(), **{blank: None})
    assert [each.field.name for each in blank_places([balance(made, N).short])] == [asked]
    assert pond(made)[2:] == [None, None]


def test_manure_on_no_field_leaves_what_is_not_placed_blank():
    assert pond(plan(farm(), field=None))[3] is None


def test_fertilizer_with_no_potash_entered_is_not_taken_to_have_none():
    made = fertilize(farm(), date="2027-05-10")
    assert (balance(made, K2O).fertilizer.value, balance(made, P2O5).fertilizer.value) == (None, 0)


def test_a_year_with_no_crop_has_no_balance():
    assert balance(farm(), N, 2028).short.value is None


@pytest.mark.parametrize(
    ("day", "short", "tons"), [("2026-10-01", 1, 1 * 40), ("2027-04-01", 1, 3 * 40), ("2027-10-01", 3, 3 * 40)]
)
def test_lime_is_short_by_what_its_crop_year_is_not_given(day, short, tons):
    crop(made := farm(), 2027, lime_need=3, source="Example Lab")
    made.enter(Liming, field=FIELD, date=day, rate=2)
    assert (balance(made, LIME).short.value, to_buy(made.book, 2027, LIME).amount.value) == (short, tons)


@pytest.mark.parametrize(
    ("day", "nitrogen", "pounds"), [("2026-11-01", 65, 100 * 40), ("2027-05-10", 65, 165 * 40), ("2026-11-01", 200, 0)]
)
def test_what_is_to_buy_is_what_is_short_and_what_is_still_to_come(day, nitrogen, pounds):
    assert to_buy(fertilize(farm(), date=day, nitrogen=nitrogen).book, 2027, N).amount.value == pounds


def test_no_nitrogen_is_bought_for_a_legume():
    crop(made := farm(), 2027, crop="alfalfa", goal=5, need=205)
    assert to_buy(made.book, 2027, N).amount.value == 0


def test_a_field_with_no_balance_is_left_out_of_the_total_by_name():
    made = farm()
    made.enter(CropField, name="South", acres=10, tenure="owned")
    made.enter(CropField, name="Lapsed", acres=10, tenure="rented", agreed_to="2025-12-31")
    amount, left_out = to_buy(made.book, 2027, N)
    assert (amount.value, [each.name.value for each in left_out]) == (165 * 40, ["South"])
    assert amount.label == "N to buy, 1 of 2 fields"
    assert to_buy(made.book, 2027, K2O).amount.value is None


def test_the_season_is_the_next_one_until_another_is_typed():
    made = farm()
    assert (made.book.form(Season).year.text, season_year(made.book)) == ("2027", 2027)
    made.enter(Season, year=2029)
    assert season_year(made.book) == 2029


def test_a_blank_balance_opens_no_finding():
    made = farm()
    assert balance(made, K2O).short.value is None
    assert not NUTRIENT_BALANCE.findings(made.book)


def test_lime_with_no_date_leaves_the_balance_blank():
    crop(made := farm(), 2027, lime_need=3, source="Example Lab")
    made.enter(Liming, field=FIELD, date=None, rate=2)
    assert balance(made, LIME).short.value is None
