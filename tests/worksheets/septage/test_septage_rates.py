"""NR 113.09: each rate below, at and above its limit, and blank."""

import pytest

from tests.worksheets.septage.support import SITE, business, pour
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome, result
from worksheets.septage.records.sites import Approval, Season

AROUND = pytest.mark.parametrize(("over", "status"), [(-1, MET), (0, MET), (1, NOT_MET), (None, NEEDS_INPUT)])
WEEKLY = pytest.mark.parametrize("rule", ["septage.load-rate", "septage.weekly-rate"])
GREASE = {"waste": "grease", "grease": 100}


def plus(limit, over):
    return None if over is None else limit + over


@AROUND
@WEEKLY
@pytest.mark.parametrize(
    ("site", "load", "limit"),
    [
        ({}, {}, 13_000),
        ({"weekly": 27_000, "texture": "sandy-loam"}, {}, 27_000),
        ({"weekly": 30_000, "slope": 6}, {}, 27_000),
        ({"weekly": 27_000, "texture": "clay-loam"}, {}, 20_000),
        ({"weekly": 15_000}, {"method": "incorporated", "hours": 6}, 15_000),
        ({"weekly": 27_000}, {"method": "incorporated", "hours": 6.1}, 13_000),
        ({"weekly": 27_000}, {"method": "surface"}, 13_000),
        ({"weekly": 27_000, "slope": 6.1}, {}, 13_000),
    ],
)
def test_the_weekly_rate(rule, site, load, limit, over, status):
    assert result(pour(business(**site), plus(limit, over), **load), rule) is status


@WEEKLY
@pytest.mark.parametrize(("site", "load"), [({"slope": None}, {}), ({"texture": None}, {}), ({}, {"method": None})])
def test_a_higher_rate_needs_its_conditions(rule, site, load):
    assert result(pour(business(weekly=27_000, **site), 14_000, **load), rule) is NEEDS_INPUT


@pytest.mark.parametrize(
    ("approved", "status"), [("2026-05-31", MET), ("2026-06-01", MET), ("2026-06-02", NOT_MET), (None, NOT_MET)]
)
def test_a_higher_rate_holds_from_its_approval(approved, status):
    made = pour(business(weekly=27_000), 14_000)
    made.enter(Approval, site=SITE, rate_approved=approved)
    assert result(made, "septage.weekly-rate") is status


def test_a_week_with_a_surface_load_has_the_standard_rate():
    made = pour(pour(business(weekly=27_000), 7000, method="surface"), 7000, "2026-06-02")
    assert result(made, "septage.weekly-rate") is NOT_MET


@pytest.mark.parametrize("blank", ["disposed", "acres", "gallons"])
def test_an_incomplete_load_leaves_the_week_unknown(blank):
    assert result(pour(pour(business(), **{blank: None})), "septage.weekly-rate") is NEEDS_INPUT


@AROUND
@pytest.mark.parametrize(
    ("site", "limit"),
    [
        ({"need": 50}, 19_230),
        ({"need": 150, "other_n": 50}, 38_461),
        ({"crop": "Alfalfa", "kind": "legume", "need": 0}, 76_923),
        ({"kind": "soybeans", "other_n": 40}, 38_461),
        ({"use": "low", "need": 99}, 38_076),
        ({"use": "low", "kind": "legume", "need": 50}, 19_230),
    ],
)
def test_the_yearly_nitrogen(site, limit, over, status):
    assert result(pour(business(**site), plus(limit, over)), "septage.yearly-rate") is status


@pytest.mark.parametrize("blank", ["need", "other_n"])
def test_the_yearly_rate_needs_the_nitrogen(blank):
    assert result(pour(business(**{blank: None})), "septage.yearly-rate") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("gallons", "status"), [(38_461, MET), (38_462, NEEDS_APPROVAL), (39_000, NEEDS_APPROVAL), (39_001, NOT_MET)]
)
def test_between_the_formula_and_table_4(gallons, status):
    assert result(pour(business(use="low", need=100), gallons), "septage.yearly-rate") is status


def test_a_crop_year_longer_than_365_days_is_totalled():
    made = pour(pour(business(need=52), 11_000, "2025-07-02"), 11_000, "2026-08-01")
    for year, day in ((2025, "07-01"), (2026, "10-01")):
        made.enter(Season, site=SITE, year=year, harvested=f"{year}-{day}")
    assert result(made, "septage.yearly-rate") is NOT_MET


@pytest.mark.parametrize("crop", ["Soybeans", None])
def test_a_years_own_kind_of_crop_replaces_the_usual_one(crop):
    made = pour(business(crop="Alfalfa", kind="legume"), 53_847)
    made.enter(Season, site=SITE, year=2026, crop=crop, kind="soybeans", other_n=0)
    assert result(made, "septage.yearly-rate") is NOT_MET


@AROUND
@pytest.mark.parametrize(("load", "limit"), [({}, 39_000), ({"grease": 25}, 39_000), (GREASE, 12_900)])
def test_a_low_use_field(load, limit, over, status):
    made = pour(pour(business(use="low"), 4000, "2026-05-01", **load), plus(limit - 4000, over), **load)
    assert result(made, "septage.low-use") is status


@pytest.mark.parametrize(("use", "status"), [("high", NOT_APPLICABLE), (None, NEEDS_INPUT)])
def test_table_4_binds_only_a_low_use_field(use, status):
    assert result(pour(business(use=use), 39_001), "septage.low-use") is status


@AROUND
def test_grease_left_on_the_surface(over, status):
    made = pour(business(), 500, waste="grease", grease=plus(25, over), method="surface")
    pour(made, 2500, waste="septic-tank", grease=plus(25, over), method="surface")
    assert result(made, "septage.grease-mix") is status


@pytest.mark.parametrize(("hours", "status"), [(6, MET), (7, NOT_MET), (None, NEEDS_INPUT)])
def test_grease_that_is_incorporated(hours, status):
    assert result(pour(business(), **GREASE, method="incorporated", hours=hours), "septage.grease-mix") is status


@AROUND
@pytest.mark.parametrize(("share", "limit"), [(100, 4300), (26, 4300), (25, 17_200)])
def test_grease_in_one_application(share, limit, over, status):
    assert result(pour(business(), plus(limit, over), grease=share), "septage.grease-rate") is status


def test_all_that_is_collected_from_an_interceptor_is_grease():
    # 1,100 gal on a quarter acre is 4,400 gal an acre, whatever else is in the truck.
    made = pour(business(weekly=27_000), 1100, acres=0.25, waste="grease", grease=25)
    assert result(pour(made, 3300, acres=0.25, waste="septic-tank"), "septage.grease-rate") is not MET


@AROUND
def test_grease_in_a_week(over, status):
    made = pour(pour(business(), 2000, **GREASE), plus(2300, over), "2026-06-07", **GREASE)
    assert result(made, "septage.grease-week") is status


@pytest.mark.parametrize(("ponded", "status"), [(False, MET), (True, NOT_MET), (None, NEEDS_INPUT)])
def test_ponding(ponded, status):
    assert result(pour(business(), ponded=ponded), "septage.ponding") is status


@pytest.mark.parametrize(
    ("rule", "doubtful"),
    [
        ("septage.weekly-rate", False),
        ("septage.grease-rate", False),
        ("septage.low-use", True),
        ("septage.grease-week", True),
        ("septage.load-separations", True),
    ],
)
def test_results_from_tables_3_and_4_are_marked_unverified(rule, doubtful):
    assert outcome(pour(business(use="low"), **GREASE), rule).is_doubtful is doubtful


@pytest.mark.parametrize(("unloaded_at", "status"), [("9:00", NEEDS_INPUT), ("11:00", MET)])
def test_each_row_of_a_mixed_load_needs_its_grease_share(unloaded_at, status):
    made = pour(business(), 500, waste="grease", grease=20)
    assert result(pour(made, 2000, waste="septic-tank", disposed_at=unloaded_at), "septage.grease-rate") is status


@pytest.mark.parametrize(("septage", "status"), [(3001, MET), (3000, MET), (2999, NOT_MET), (None, NEEDS_INPUT)])
def test_the_rows_of_a_mix_bear_out_its_share_of_grease(septage, status):
    made = pour(business(), 1000, waste="grease", grease=20, method="surface")
    assert result(made, "septage.grease-mix") is NOT_MET
    pour(made, septage, waste="septic-tank", grease=20, method="surface")
    assert result(made, "septage.grease-mix") is status


@AROUND
@WEEKLY
def test_a_weekly_rate_approved_below_the_standard_binds(rule, over, status):
    assert result(pour(business(weekly=8000), plus(8000, over)), rule) is status


@AROUND
@pytest.mark.parametrize(("crop", "kind"), [("Soybeans", "legume"), ("Late soybeans", "legume"), ("Soybeans", "other")])
def test_soybeans_keep_their_limit_whatever_kind_is_chosen(crop, kind, over, status):
    assert result(pour(business(crop=crop, kind=kind), plus(53_846, over)), "septage.yearly-rate") is status


@pytest.mark.parametrize(("site", "weekly", "grease"), [(SITE, NOT_MET, NOT_MET), (None, None, None)])
def test_no_rule_for_fields_passes_while_a_load_names_no_place(site, weekly, grease):
    made = pour(pour(business(), 7000), 7000, "2026-06-02", site=site, **GREASE)
    assert (result(made, "septage.weekly-rate"), result(made, "septage.grease-rate")) == (weekly, grease)
    assert result(made, "septage.disposal-record") is (MET if site else NEEDS_INPUT)


def test_a_lone_row_of_unknown_waste_may_be_all_grease():
    assert result(pour(business(), waste=None, grease=20, method="surface"), "septage.grease-mix") is NEEDS_INPUT
