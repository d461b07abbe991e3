"""NR 113.09: each rate below, at and above its limit, and blank."""

import pytest

from tests.worksheets.septage.support import (
    GREASE,
    NORTH,
    SITE,
    business,
    log_load,
)
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    outcome,
    paper,
    result,
)
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField

AROUND_THE_LIMIT = pytest.mark.parametrize(
    ("over", "status"),
    [(-1, MET), (0, MET), (1, NOT_MET), (None, NEEDS_INPUT)],
    ids=["under the limit", "at the limit", "over the limit", "blank"],
)
BOTH_WEEKLY_RULES = pytest.mark.parametrize("rule", ["septage.load-rate", "septage.weekly-rate"])


def plus(limit, over):
    return None if over is None else limit + over


@AROUND_THE_LIMIT
@BOTH_WEEKLY_RULES
@pytest.mark.parametrize(
    ("site", "load", "limit"),
    [
        pytest.param({}, {}, 13_000, id="the standard rate"),
        pytest.param({"weekly": 27_000, "texture": "sandy-loam"}, {}, 27_000, id="approved on sandy loam"),
        pytest.param({"weekly": 30_000, "slope": 6}, {}, 27_000, id="an approval above what the rule allows"),
        pytest.param(
            {"weekly": 27_000, "texture": "clay-loam"}, {}, 20_000, id="clay loam allows less than was approved"
        ),
        pytest.param(
            {"weekly": 15_000}, {"method": "incorporated", "hours": 6}, 15_000, id="approved and incorporated in time"
        ),
        pytest.param(
            {"weekly": 27_000},
            {"method": "incorporated", "hours": 6.1},
            13_000,
            id="approved but incorporated too late",
        ),
        pytest.param({"weekly": 27_000}, {"method": "surface"}, 13_000, id="approved but left on the surface"),
        pytest.param({"weekly": 27_000, "slope": 6.1}, {}, 13_000, id="approved but too steep"),
    ],
)
def test_the_weekly_rate(rule, site, load, limit, over, status):
    assert result(log_load(business(**site), plus(limit, over), **load), rule) is status


@BOTH_WEEKLY_RULES
@pytest.mark.parametrize(
    ("site", "load"),
    [
        pytest.param({"slope": None}, {}, id="slope unknown"),
        pytest.param({"texture": None}, {}, id="texture unknown"),
        pytest.param({}, {"method": None}, id="method unknown"),
    ],
)
def test_a_higher_rate_needs_its_conditions(rule, site, load):
    assert result(log_load(business(weekly=27_000, **site), 14_000, **load), rule) is NEEDS_INPUT


@pytest.mark.parametrize(
    ("approved", "status"), [("2026-05-31", MET), ("2026-06-01", MET), ("2026-06-02", NOT_MET), (None, NOT_MET)]
)
def test_a_higher_rate_holds_from_its_approval(approved, status):
    hauler = log_load(business(weekly=27_000), 14_000)
    hauler.enter(Approval, site=SITE, rate_approved=approved)
    assert result(hauler, "septage.weekly-rate") is status


def test_a_week_with_a_surface_load_has_the_standard_rate():
    hauler = log_load(log_load(business(weekly=27_000), 7000, method="surface"), 7000, "2026-06-02")
    assert result(hauler, "septage.weekly-rate") is NOT_MET


@pytest.mark.parametrize("blank", ["disposed", "acres", "gallons"])
def test_an_incomplete_load_leaves_the_week_unknown(blank):
    assert result(log_load(log_load(business(), **{blank: None})), "septage.weekly-rate") is NEEDS_INPUT


@AROUND_THE_LIMIT
@pytest.mark.parametrize(
    ("site", "limit"),
    [
        pytest.param({"need": 50}, 19_230, id="a need of 50 lb"),
        pytest.param({"need": 150, "other_n": 50}, 38_461, id="other nitrogen is taken off"),
        pytest.param({"crop": "Alfalfa", "kind": "legume", "need": 0}, 76_923, id="a legume takes 200 lb"),
        pytest.param({"kind": "soybeans", "other_n": 40}, 38_461, id="soybeans take 140 lb less other nitrogen"),
        pytest.param({"use": "low", "need": 99}, 38_076, id="a low use field under 100 lb"),
        pytest.param(
            {"use": "low", "kind": "legume", "need": 50}, 19_230, id="a legume on a low use field has only its need"
        ),
    ],
)
def test_the_yearly_nitrogen(site, limit, over, status):
    assert result(log_load(business(**site), plus(limit, over)), "septage.yearly-rate") is status


@pytest.mark.parametrize("blank", ["need", "other_n"])
def test_the_yearly_rate_needs_the_nitrogen(blank):
    assert result(log_load(business(**{blank: None})), "septage.yearly-rate") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("gallons", "status"), [(38_461, MET), (38_462, NEEDS_APPROVAL), (39_000, NEEDS_APPROVAL), (39_001, NOT_MET)]
)
def test_between_the_formula_and_table_4(gallons, status):
    assert result(log_load(business(use="low", need=100), gallons), "septage.yearly-rate") is status


def test_a_crop_year_longer_than_365_days_is_totalled():
    hauler = log_load(log_load(business(need=52), 11_000, "2025-07-02"), 11_000, "2026-08-01")
    for year, day in ((2025, "07-01"), (2026, "10-01")):
        hauler.enter(Season, site=SITE, year=year, harvested=f"{year}-{day}")
    assert result(hauler, "septage.yearly-rate") is NOT_MET


@pytest.mark.parametrize("crop", ["Soybeans", None])
def test_a_years_own_kind_of_crop_replaces_the_usual_one(crop):
    hauler = log_load(business(crop="Alfalfa", kind="legume"), 53_847)
    hauler.enter(Season, site=SITE, year=2026, crop=crop, kind="soybeans", other_n=0)
    assert result(hauler, "septage.yearly-rate") is NOT_MET


@AROUND_THE_LIMIT
@pytest.mark.parametrize(
    ("load", "limit"),
    [
        pytest.param({}, 39_000, id="no grease"),
        pytest.param({"grease": 25}, 39_000, id="a mix of 25% grease"),
        pytest.param(GREASE, 12_900, id="grease alone"),
    ],
)
def test_a_low_use_field(load, limit, over, status):
    hauler = log_load(log_load(business(use="low"), 4000, "2026-05-01", **load), plus(limit - 4000, over), **load)
    assert result(hauler, "septage.low-use") is status


@pytest.mark.parametrize(("use", "status"), [("high", NOT_APPLICABLE), (None, NEEDS_INPUT)])
def test_table_4_binds_only_a_low_use_field(use, status):
    assert result(log_load(business(use=use), 39_001), "septage.low-use") is status


@AROUND_THE_LIMIT
def test_grease_left_on_the_surface(over, status):
    hauler = log_load(business(), 500, waste="grease", grease=plus(25, over), method="surface")
    log_load(hauler, 2500, waste="septic-tank", grease=plus(25, over), method="surface")
    assert result(hauler, "septage.grease-mix") is status


@pytest.mark.parametrize(("hours", "status"), [(6, MET), (7, NOT_MET), (None, NEEDS_INPUT)])
def test_grease_that_is_incorporated(hours, status):
    assert result(log_load(business(), **GREASE, method="incorporated", hours=hours), "septage.grease-mix") is status


@AROUND_THE_LIMIT
@pytest.mark.parametrize(
    ("share", "limit"),
    [
        pytest.param(100, 4300, id="grease alone"),
        pytest.param(26, 4300, id="over the mix, so all of it counts"),
        pytest.param(25, 17_200, id="a mix counts by its share"),
    ],
)
def test_grease_in_one_application(share, limit, over, status):
    assert result(log_load(business(), plus(limit, over), grease=share), "septage.grease-rate") is status


def test_all_that_is_collected_from_an_interceptor_is_grease():
    # 1,100 gal on a quarter acre is 4,400 gal an acre, whatever else is in the truck.
    hauler = log_load(business(weekly=27_000), 1100, acres=0.25, waste="grease", grease=25)
    assert result(log_load(hauler, 3300, acres=0.25, waste="septic-tank"), "septage.grease-rate") is not MET


@AROUND_THE_LIMIT
def test_grease_in_a_week(over, status):
    hauler = log_load(log_load(business(), 2000, **GREASE), plus(2300, over), "2026-06-07", **GREASE)
    assert result(hauler, "septage.grease-week") is status


@pytest.mark.parametrize(("ponded", "status"), [(False, MET), (True, NOT_MET), (None, NEEDS_INPUT)])
def test_ponding(ponded, status):
    assert result(log_load(business(), ponded=ponded), "septage.ponding") is status


@pytest.mark.parametrize(
    ("rule", "doubtful"),
    [
        pytest.param("septage.weekly-rate", False, id="weekly rate is read in the rule"),
        pytest.param("septage.grease-rate", False, id="grease rate is read in the rule"),
        pytest.param("septage.low-use", True, id="low use rests on Table 4"),
        pytest.param("septage.grease-week", True, id="grease in a week rests on Table 4"),
        pytest.param("septage.load-separations", True, id="separations rest on Table 3"),
    ],
)
def test_results_from_tables_3_and_4_are_marked_unverified(rule, doubtful):
    assert outcome(log_load(business(use="low"), **GREASE), rule).is_doubtful is doubtful


@pytest.mark.parametrize(("unloaded_at", "status"), [("9:00", NEEDS_INPUT), ("11:00", MET)])
def test_each_row_of_a_mixed_load_needs_its_grease_share(unloaded_at, status):
    hauler = log_load(business(), 500, waste="grease", grease=20)
    assert result(log_load(hauler, 2000, waste="septic-tank", disposed_at=unloaded_at), "septage.grease-rate") is status


@pytest.mark.parametrize(("septage", "status"), [(3001, MET), (3000, MET), (2999, NOT_MET), (None, NEEDS_INPUT)])
def test_the_rows_of_a_mix_bear_out_its_share_of_grease(septage, status):
    hauler = log_load(business(), 1000, waste="grease", grease=20, method="surface")
    assert result(hauler, "septage.grease-mix") is NOT_MET
    log_load(hauler, septage, waste="septic-tank", grease=20, method="surface")
    assert result(hauler, "septage.grease-mix") is status


@AROUND_THE_LIMIT
@BOTH_WEEKLY_RULES
def test_a_weekly_rate_approved_below_the_standard_binds(rule, over, status):
    assert result(log_load(business(weekly=8000), plus(8000, over)), rule) is status


@AROUND_THE_LIMIT
@pytest.mark.parametrize(
    ("crop", "kind"),
    [
        pytest.param("Soybeans", "legume", id="called a legume"),
        pytest.param("Late soybeans", "legume", id="late soybeans called a legume"),
        pytest.param("Soybeans", "other", id="called no legume"),
    ],
)
def test_soybeans_keep_their_limit_whatever_kind_is_chosen(crop, kind, over, status):
    assert result(log_load(business(crop=crop, kind=kind), plus(53_846, over)), "septage.yearly-rate") is status


@pytest.mark.parametrize(
    ("site", "weekly", "grease"),
    [
        pytest.param(SITE, NOT_MET, NOT_MET, id="both loads name the site"),
        pytest.param(None, None, None, id="one load names no place"),
    ],
)
def test_no_rule_for_fields_passes_while_a_load_names_no_place(site, weekly, grease):
    hauler = log_load(log_load(business(), 7000), 7000, "2026-06-02", site=site, **GREASE)
    assert (result(hauler, "septage.weekly-rate"), result(hauler, "septage.grease-rate")) == (weekly, grease)
    assert result(hauler, "septage.disposal-record") is (MET if site else NEEDS_INPUT)


def test_a_lone_row_of_unknown_waste_may_be_all_grease():
    assert result(log_load(business(), waste=None, grease=20, method="surface"), "septage.grease-mix") is NEEDS_INPUT


@pytest.mark.parametrize(("acres", "status"), [(0, NOT_MET), (5.9, MET), (6, MET), (6.1, NOT_MET), (None, NEEDS_INPUT)])
def test_the_acres_covered(acres, status):
    assert result(log_load(business(), acres=acres), "septage.load-acres") is status


@pytest.mark.parametrize(
    ("tested", "status"), [("2022-06-02", MET), ("2022-06-01", MET), ("2022-05-31", NOT_MET), (None, NEEDS_INPUT)]
)
def test_a_soil_test_lasts_four_years(tested, status):
    assert result(log_load(business(tested=tested)), "septage.load-soil-test") is status


@pytest.mark.parametrize(
    ("since", "status"), [("2026-05-31", MET), ("2026-06-01", MET), ("2026-06-02", NOT_MET), (None, NEEDS_INPUT)]
)
def test_a_load_from_before_the_latest_soil_test_needs_an_earlier_one(since, status):
    hauler = log_load(business(tested="2026-10-01"))
    if since:
        hauler.enter(SeptageField, name=SITE, tested_since=since)
    assert result(hauler, "septage.load-soil-test") is status


@pytest.mark.parametrize(("over", "status"), [(-1, MET), (0, MET), (1, NOT_MET)])
@pytest.mark.parametrize(("texture", "most"), [("loam", 27_000), ("clay-loam", 20_000)])
def test_a_request_for_a_higher_rate(example, texture, most, over, status):
    example.enter(SeptageField, name=NORTH, texture=texture)
    example.enter(Request, site=NORTH, higher_rate=most + over, support=paper(example))
    assert result(example, "septage.rate-request") is status


@pytest.mark.parametrize(
    ("destination", "status"),
    [
        pytest.param({"site": SITE}, None, id="a field"),
        pytest.param({"site": None, "disposed": None}, None, id="not yet disposed of"),
        pytest.param({"site": None}, NEEDS_INPUT, id="disposed of at no place"),
    ],
)
def test_a_fields_totals_are_known_once_each_disposal_names_its_place(destination, status):
    assert result(log_load(business(), **destination), "septage.totals-known") is status
