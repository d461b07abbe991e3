"""Feedstocks, mixes and the solver."""

from decimal import Decimal

import pytest

from reports.documents.catalog import report_named
from reports.documents.printout import Printout
from tests.worksheets.compost.support import (
    LATE_GRASS,
    assert_usable,
    change,
    checklist,
    erase,
    example,
    in_tier,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    apply,
    missing,
    status,
)
from tools.example_compost import FOOD, WOOD
from worksheets.compost.calc.mixes import all_mixes, mix_moisture, mix_ratio
from worksheets.compost.calc.solver import solve
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.terms import Tier

RULE = "compost.carbon-nitrogen"


def mixed(*rows, **targets):
    """A row is (lb, moisture, carbon, nitrogen), and all of each is available."""
    site = in_tier(Tier.NONEXEMPT)
    site.remove(Feedstock)
    for number, (pounds, moisture, carbon, nitrogen) in enumerate(rows):
        name = f"Material {number}"
        site.enter(
            Feedstock,
            name=name,
            type="yard",
            origin="off-site",
            on_site=30_000,
            moisture=moisture,
            carbon=carbon,
            nitrogen=nitrogen,
        )
        site.enter(Ingredient, mix="Example mix", material=name, weight=pounds, available=pounds)
    site.enter(Mix, name="Example mix", **{"ph": 6} | targets)
    return site


def figures(site):
    (mix,) = all_mixes(site.book)
    values = mix_ratio(site.book, mix).value, mix_moisture(site.book, mix).value
    return tuple(None if each is None else float(each) for each in values)


def solved(site):
    return solve(site.book, *all_mixes(site.book))


def test_ratio_is_by_dry_mass():
    assert figures(mixed((50, 0, 40, 1), (10, 0, 10, 1), (2, 0, 25, 1)))[0] == pytest.approx(34.7, abs=0.05)


def test_autumn_mix():
    site = mixed((12000, 69, 36, "2.4"), (9000, 38, "48.6", "0.9"), (2500, 40, "50.4", "0.09"))
    assert figures(site) == pytest.approx((34.13, 54.04), abs=0.005)
    assert status(site, RULE) is MET


def test_hen_manure_and_sawdust():
    site = mixed((1000, 69, 48, 8), (700, 39, 50, "0.24"))
    assert figures(site)[0] == pytest.approx(14.03, abs=0.005)
    assert status(site, RULE) is NOT_MET
    site.enter(Feedstock, name="Material 1", literature="sawdust", carbon=None)
    assert figures(site)[0] == pytest.approx(23.30, abs=0.005)
    assert status(site, RULE) is NEEDS_APPROVAL
    assert status(site, "compost.impossible-carbon", "Material 1") is ADVICE


@pytest.mark.parametrize(
    ("carbon", "expected", "advice"),
    [
        ("19.96", NOT_MET, None),
        (20, MET, None),
        (40, MET, None),
        (45, MET, ADVICE),
        (None, NEEDS_INPUT, None),
    ],
)
def test_ratio_limits(carbon, expected, advice):
    site = mixed((100, 65, carbon, 1))
    assert (status(site, RULE), status(site, "compost.best-ratio")) == (expected, advice)


@pytest.mark.parametrize(("moisture", "advice"), [(49, ADVICE), (50, None), (60, None), (65, ADVICE)])
def test_moisture_is_only_advice(moisture, advice):
    site = mixed((100, moisture, 45, 1))
    assert (status(site, RULE), status(site, "compost.best-moisture")) == (MET, advice)


@pytest.mark.parametrize(
    "row",
    [
        pytest.param((0, 50, 40, 1), id="no weight"),
        pytest.param((None, 50, 40, 1), id="weight blank"),
        pytest.param((9, None, 40, 1), id="moisture blank"),
        pytest.param((9, 50, 40, None), id="nitrogen blank"),
        pytest.param((9, 50, 40, 0), id="no nitrogen"),
        pytest.param((9, 100, 40, 1), id="all water"),
    ],
)
def test_a_mix_that_cannot_be_worked_out(row):
    site = mixed(row)
    assert status(site, RULE) is NEEDS_INPUT
    assert_usable(site)


def test_a_mix_by_volume():
    site = mixed((None, 50, 40, 1), (1000, 50, 20, 2))
    site.enter(Ingredient, mix="Example mix", material="Material 0", volume=2)
    assert missing(site, RULE) >= {"density"}
    site.enter(Feedstock, name="Material 0", density=500)
    assert figures(site) == (20, 50)


def test_a_deleted_material_leaves_the_mix():
    site = mixed((100, 50, 40, 1), (900, 50, 20, 4))
    site.remove(Feedstock, "Material 1")
    assert figures(site) == (40, 50)
    assert_usable(site)


@pytest.mark.parametrize("field", ["moisture", "carbon", "nitrogen", "ph", "source"])
def test_feedstock_data(field):
    site = example()
    assert status(site, "compost.feedstock-data", FOOD) is MET
    site.enter(Feedstock, name=FOOD, **{field: None})
    assert missing(site, "compost.feedstock-data", FOOD) == {field}


def test_mix_data():
    assert status(mixed((9, 50, 40, 1)), "compost.mix-data") is MET
    assert missing(mixed((9, 50, 40, 1), ph=None), "compost.mix-data") == {"ph"}


def test_solver_finds_the_leaves_for_wet_grass():
    site = mixed((10, 77, None, None), (100, 35, None, None), target_moisture=60)
    apply(site, solved(site).remedy)
    assert [row.weight.value for row in site.book.rows(Ingredient)] == [10, Decimal("6.8")]


def test_solver_reaches_both_targets():
    site = mixed(
        (12000, 69, 36, "2.4"),
        (30000, 38, "48.6", "0.9"),
        (6000, 40, "50.4", "0.09"),
        target_ratio=32,
        target_moisture=55,
    )
    apply(site, solved(site).remedy)
    assert figures(site) == pytest.approx((32, 55), abs=0.01)


@pytest.mark.parametrize("pounds", [1, 3, 7, 1000])
def test_solving_for_the_legal_minimum_meets_it(pounds):
    site = mixed((pounds, 69, 48, 8), (9000, 39, 50, "0.24"), target_ratio=20)
    apply(site, solved(site).remedy)
    assert status(site, RULE) is MET


@pytest.mark.parametrize(
    "targets",
    [
        pytest.param({"target_moisture": 80}, id="too wet"),
        pytest.param({"target_moisture": 30}, id="too dry"),
        pytest.param({"target_ratio": 10}, id="ratio too low"),
        pytest.param({"target_ratio": 90}, id="ratio too high"),
        pytest.param({"target_ratio": 50, "target_moisture": 75}, id="not both at once"),
    ],
)
def test_solver_offers_nothing_for_a_target_out_of_reach(targets):
    assert solved(mixed((10, 77, 45, 3), (100, 35, 48, "0.8"), **targets)).remedy is None


@pytest.mark.parametrize("pounds", [0, None])
def test_solver_with_nothing_available(pounds):
    assert solved(mixed((pounds, 77, 45, 3), (pounds, 35, 48, "0.8"), target_ratio=30)).remedy is None


def test_solver_does_not_offer_plain_water_as_a_mix():
    assert solved(mixed((10, 77, 45, 3), (100, 100, None, None), target_ratio=30)).remedy is None


@pytest.mark.parametrize("weighed_as_none", [False, True])
def test_food_that_is_in_no_mix_leaves_paragraph_f_open(weighed_as_none):
    site = example()
    rows = site.book.where(Ingredient, Ingredient.material, site.book.called(Feedstock, FOOD)[0].id)
    if weighed_as_none:
        change(site, rows, Ingredient.weight, 0)
    else:
        erase(site, rows)
    assert status(site, "compost.mix-data", FOOD) is status(site, "compost.carbon-nitrogen", FOOD) is NEEDS_INPUT
    assert checklist(site)["(13)(f)"] == "Incomplete"
    assert_usable(site)


def test_wood_in_no_mix_cannot_lower_a_ratio():
    site = example()
    erase(site, site.book.where(Ingredient, Ingredient.material, site.book.called(Feedstock, WOOD)[0].id))
    assert status(site, "compost.carbon-nitrogen", WOOD) is None


def test_a_mix_with_no_measured_ph_is_complete_on_its_ingredients():
    site = example()
    site.enter(Mix, name="Autumn mix", ph=None)
    assert status(site, "compost.mix-data", "Autumn mix") is MET
    assert Printout(site.book, report_named(site.book, "plan-of-operation")).lacking == []
    site.enter(Feedstock, name=FOOD, ph=None)
    assert missing(site, "compost.mix-data", "Autumn mix") == {"ph"}


def test_grass_put_into_a_batch_whose_mix_has_none():
    site = example()
    site.enter(Receipt, **LATE_GRASS | {"date": "2026-12-01", "mixed": "2026-12-01", "batch": "Windrow 26-F"})
    assert status(site, "compost.carbon-nitrogen", "Autumn mix") is NOT_MET
    assert status(site, "compost.carbon-nitrogen", "Summer mix") is MET


@pytest.mark.parametrize(("yards", "expected"), [(8, MET), (800, NEEDS_INPUT)])
def test_six_tons_of_food_against_its_typed_volume(yards, expected):
    site = example()
    site.enter(Ingredient, mix="Autumn mix", material=FOOD, volume=yards)
    assert status(site, "compost.carbon-nitrogen", "Autumn mix") is expected


@pytest.mark.parametrize(("row", "expected"), [("food-waste-garbage", MET), ("straw-general", NEEDS_INPUT)])
def test_food_takes_its_chemistry_only_from_a_row_for_food(row, expected):
    site = example()
    site.enter(Feedstock, name=FOOD, literature=row, carbon=None, nitrogen=None)
    assert status(site, "compost.carbon-nitrogen", "Autumn mix") is expected
    assert status(site, "compost.feedstock-data", FOOD) is expected
    assert_usable(site)


@pytest.mark.parametrize(("tons", "expected"), [(99, NOT_MET), (100, MET), (101, MET), (None, None)])
def test_a_year_of_100_tons_at_10_to_1_needs_100_tons_at_30_to_1(tons, expected):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Feedstock, name="food", yearly=100, moisture=50, carbon=10, nitrogen=1)
    site.enter(Feedstock, name="Straw", type="crop", on_site=9, yearly=tons, moisture=50, carbon=30, nitrogen=1)
    assert status(site, "compost.yearly-ratio") is expected


@pytest.mark.parametrize(("carbon", "expected"), [(60, None), ("60.1", ADVICE)])
def test_more_than_60_percent_carbon_is_not_credible(carbon, expected):
    assert status(mixed((100, 50, carbon, 1)), "compost.impossible-carbon") is expected
