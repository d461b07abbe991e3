"""Feedstocks, mixes and the solver."""

from decimal import Decimal

import pytest

from tests.worksheets.compost.support import assert_usable, example, in_tier
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, apply, missing, status
from tools.example_compost import FOOD
from worksheets.compost.calc.mixes import all_mixes, mix_moisture, mix_ratio
from worksheets.compost.calc.solver import solve
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix

RULE = "compost.carbon-nitrogen"


def mixed(*rows, **targets):
    """A row is (lb, moisture, carbon, nitrogen), and all of each is available."""
    site = in_tier("n")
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
    "row", [(0, 50, 40, 1), (None, 50, 40, 1), (9, None, 40, 1), (9, 50, 40, None), (9, 50, 40, 0), (9, 100, 40, 1)]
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
        {"target_moisture": 80},
        {"target_moisture": 30},
        {"target_ratio": 10},
        {"target_ratio": 90},
        {"target_ratio": 50, "target_moisture": 75},
    ],
)
def test_solver_offers_nothing_for_a_target_out_of_reach(targets):
    assert solved(mixed((10, 77, 45, 3), (100, 35, 48, "0.8"), **targets)).remedy is None


@pytest.mark.parametrize("pounds", [0, None])
def test_solver_with_nothing_available(pounds):
    assert solved(mixed((pounds, 77, 45, 3), (pounds, 35, 48, "0.8"), target_ratio=30)).remedy is None


def test_solver_does_not_offer_plain_water_as_a_mix():
    assert solved(mixed((10, 77, 45, 3), (100, 100, None, None), target_ratio=30)).remedy is None
