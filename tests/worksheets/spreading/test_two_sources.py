"""Typed soil, crop and manure figures against their second sources, and each application on what was known then."""

from tests.support import example_content
from tests.worksheets.spreading.support import (
    FIELD,
    SOLID,
    YEARS,
    case,
    cases,
    check,
    crop,
    farm,
    fertilize,
    plan,
    spread,
)
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    findings,
    missing,
    outcome,
    unreachable,
)
from tools.entry import Typist
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.site.herd import HerdGroup
from worksheets.spreading.records.applications import Application
from worksheets.spreading.records.manure import Analysis, Source

CAFO_P, NITROGEN, TESTED = "spreading.cafo-phosphorus", "spreading.nitrogen", "spreading.soil-test"
POND = {"source": "Pond", "solids": 5, "nitrogen": 10, "phosphate": 4, "basis": "lb/1000 gal"}


def sampled(made, day, ppm, count=8, humus=3):
    made.enter(SoilSample, field=FIELD, date=day, soil_p=ppm, organic_matter=humus, averaged=count)
    return made


def is_in_conflict(made, rule):
    found = outcome(made, rule)
    return found.status is NEEDS_INPUT and bool(found.verdict.turning)


def long_rotation(*indexes, **field):
    """Six years of corn silage from 2024, at 150 ppm. Any four years may take 144 lb of P₂O₅, or 36 tons of Pack."""
    made = farm(cafo=True, soil_p=150, rotation_years=6, **field)
    for year, index in zip(range(2024, 2030), indexes or [2] * 6, strict=True):
        crop(made, year, crop="corn-silage", goal=20, p_index=index)
    return made


def test_typed_40_ppm_against_that_days_samples_of_260_shows_both():
    made = spread(sampled(farm(cafo=True, soil_p=40), "2024-01-01", 260))
    assert is_in_conflict(made, CAFO_P)
    assert all(figure in outcome(made, CAFO_P).message for figure in ("40 ppm", "260"))


def test_a_kept_entry_passes_once_it_has_a_reason():
    made = spread(sampled(farm(cafo=True, soil_p=40), "2024-01-01", 260))
    (conflict,) = outcome(made, CAFO_P).verdict.turning.conflicts
    made.enter(type(conflict.settlement), **conflict.settlement.values, reason="Those samples are the next farm's.")
    assert check(made, CAFO_P) is NOT_APPLICABLE


@cases(
    ("day", "ppm", "expected"),
    [
        case("both are under the limit", "2024-01-01", 99, NOT_APPLICABLE),
        case("high samples over a year apart", "2022-12-31", 260, NOT_APPLICABLE),
        case("high samples within a year", "2023-01-01", 260, NEEDS_INPUT),
    ],
)
def test_samples_count_against_a_typed_test_within_a_year_if_the_verdict_turns(day, ppm, expected):
    assert check(spread(sampled(farm(cafo=True, soil_p=40), day, ppm)), CAFO_P) is expected


def test_eight_samples_typed_where_three_are_listed():
    assert is_in_conflict(spread(sampled(farm(), "2024-01-01", 30, count=3)), TESTED)


def test_lean_organic_matter_typed_against_the_samples_buys_no_nitrogen():
    """Oats need 60 lb under 2% and 40 lb above. 10,000 gal injected bring 50."""
    made = sampled(farm(organic_matter=1), "2024-01-01", 30)
    crop(made, 2026, crop="oats")
    assert is_in_conflict(spread(made, rate=10_000), NITROGEN)


@cases(("ppm", "expected"), [("29.9", NEEDS_INPUT), (30, MET)])
def test_a_field_that_tests_low_is_not_non_responsive(ppm, expected):
    assert check(spread(farm(soil_p=ppm, samples=4, non_responsive=True)), TESTED) is expected


def test_a_retest_asks_for_the_earlier_test_and_one_row_settles_it():
    made = spread(farm(cafo=True, soil_p=250, tested="2026-10-20"))
    assert [missing(made, rule) for rule in (TESTED, CAFO_P)] == [{"soil-samples"}] * 2
    assert not unreachable(made)
    sampled(made, "2023-10-20", 90)
    assert [check(made, rule) for rule in (TESTED, CAFO_P)] == [MET, NOT_APPLICABLE]


def test_a_retest_typed_over_the_test_between_does_not_fail_on_an_expired_one():
    assert check(spread(sampled(farm(tested="2026-10-20"), "2019-10-20", 30)), TESTED) is NEEDS_INPUT


def test_a_plan_cannot_rest_on_samples_dated_in_the_future():
    made = plan(sampled(farm(cafo=True, soil_p=250), "2027-03-01", 40))
    assert [check(made, rule) for rule in (TESTED, CAFO_P)] == [NOT_MET, NEEDS_APPROVAL]


@cases(("granted", "expected"), [("2026-12-01", MET), ("2026-12-02", NEEDS_APPROVAL)])
def test_an_approval_dated_in_the_future_is_none(granted, expected):
    assert check(plan(farm(cafo=True, soil_p=250, high_p_approval=granted)), CAFO_P) is expected


@cases("field", [{}, {"cafo_start": 2024}, {"cafo_p_index": 3}])
def test_the_next_four_years_begin_with_the_application(field):
    expected = NEEDS_INPUT if field else NOT_MET
    assert check(spread(long_rotation(1, 1, 8, 8, 8, 8, **field)), CAFO_P) is expected


def test_high_years_that_are_past_do_not_bar_manure():
    assert check(spread(long_rotation(12, 12, 2, 2, 2, 2)), CAFO_P) is MET


@cases(
    ("first", "tons", "expected"),
    [
        case("at the limit", 2024, 16, MET),
        case("over it, in the fourth year", 2024, 17, NOT_MET),
        case("over it, in the second year", 2026, 17, NOT_MET),
    ],
)
def test_the_four_years_that_earlier_manure_began_still_bind(first, tons, expected):
    made = spread(long_rotation(), SOLID, date=f"{first}-05-01", rate=20)
    assert check(plan(made, SOLID, rate=tons), CAFO_P) is expected


@cases(("index", "expected"), [(2, MET), (20, NOT_MET)])
def test_a_year_past_those_listed_repeats_the_round_before(index, expected):
    assert check(plan(long_rotation(index, 2, 2, 2, 2, 2)), CAFO_P) is expected


def test_a_low_index_for_the_period_against_a_high_one_for_the_same_rotation():
    made = spread(farm(cafo=True, soil_p=150, p_index=9, cafo_p_index=2))
    assert is_in_conflict(made, CAFO_P)


@cases(
    ("entries", "tons", "expected"),
    [
        case("a goal 15% over the yields", {"goal": 23}, 37, MET),
        case("a higher goal that the rate needs", {"goal": 24}, 37, NEEDS_INPUT),
        case("a higher goal that it does not need", {"goal": 24}, 36, MET),
        case("a yield of a crop not yet grown", {"goal": 20, "harvest": 40}, 37, NOT_MET),
        case("a removal typed far higher", {"removal": 200, "source": "Plan"}, 37, NEEDS_INPUT),
    ],
)
def test_a_goal_or_a_removal_past_the_yields_buys_no_phosphorus(entries, tons, expected):
    """Four years of 20 tons allow 144 lb, which 36 tons of Pack bring. A goal of 23 in one year allows 149.4."""
    made = farm(cafo=True, soil_p=150)
    crop(made, 2025, harvest=20)
    crop(made, 2027, **entries)
    assert check(spread(made, SOLID, rate=tons), CAFO_P) is expected


def test_a_field_with_no_yields_is_held_to_the_farms_best():
    made = farm(cafo=True, soil_p=150)
    made.enter(CropField, name="South")
    made.enter(CropYear, field="South", year=2025, crop="corn-silage", harvest=20)
    crop(made, 2027, goal=60)
    assert is_in_conflict(spread(made, SOLID, rate=40), CAFO_P)


@cases(
    ("year", "entries"),
    [
        case("a yield for next year", 2027, {"harvest": 20}),
        case("harvested tomorrow", 2026, {"harvest": 20, "harvested": "2026-12-02"}),
        case("harvested before planting", 2026, {"harvested": "2026-05-01"}),
        case("harvested the year before", 2026, {"harvested": "2025-10-01", "planted": None}),
        case("planted the year after", 2026, {"planted": "2027-05-01"}),
    ],
)
def test_a_crops_dates_and_yield_must_be_possible(year, entries):
    crop(made := farm(), year, **entries)
    assert check(made, "spreading.crop") is NOT_MET


@cases(
    ("field", "before", "entries", "gallons"),
    [
        case("a need typed for oats", {}, {}, {"crop": "oats", "need": 200}, 8001),
        case("a need typed for alfalfa", {}, {}, {"crop": "alfalfa", "goal": 2, "need": 900}, 32_001),
        case("a potato row above its goal", {}, {}, {"crop": "potato-650", "goal": 350}, 24_001),
        case("no legume credit typed", {}, {"crop": "alfalfa"}, {"stand": "poor-short", "legume_credit": 0}, 15_001),
        case("another previous crop typed", {}, {"crop": "soybean"}, {"previous": "corn-grain"}, 24_001),
        case("sand in a loamy soil group", {"texture": "sand"}, {}, {}, 26_001),
        case("loam in a sandy soil group", {"soil_group": "irrigated"}, {}, {}, 33_001),
    ],
)
def test_nitrogen_that_only_the_kinder_source_allows_is_open(field, before, entries, gallons):
    """1,000 gal bring 5 lb. The other source allows 40, 160, 120, 165 − 90, 120, 130 and 165 lb."""

    def given(rate):
        made = farm(**field)
        crop(made, 2025, **before)
        crop(made, 2026, source="Plan", **entries)
        return spread(made, rate=rate)

    assert check(given(gallons - 1), NITROGEN) is MET
    assert is_in_conflict(given(gallons), NITROGEN)


def test_last_years_soybeans_typed_as_the_previous_crop_count_against_its_row():
    crop(made := farm(), 2026, previous="soybean")
    assert check(spread(made, rate=24_001), NITROGEN) is NOT_MET


def test_sand_with_no_nitrogen_restriction_is_tried_as_permeable():
    made = spread(farm(texture="sand", soil_group="sandy"), date="2026-09-10", soil_temperature=65)
    assert is_in_conflict(made, "spreading.2015-fall-nitrogen")


@cases(("pounds", "expected"), [("4.9", NEEDS_INPUT), (5, MET)])
def test_an_analysis_under_a_quarter_of_the_book_value_is_in_doubt(pounds, expected):
    """Dairy slurry has 24 lb at 6% solids, so 20 lb at 5%. Half of 20 lb in 20,000 gal is past corn's 165."""
    (made := farm()).enter(Source, name="Pond", nitrogen=pounds)
    assert check(spread(made, rate=20_000), NITROGEN) is expected


@cases("shown_by", ["herd", "book value"])
def test_swine_manure_typed_as_cattles(shown_by):
    """30,000 gal bring 150 lb from cattle and 195 from swine."""
    made = spread(farm(), rate=30_000)
    if shown_by == "herd":
        made.enter(HerdGroup, animal_type="sows", head=10)
    else:
        made.enter(Source, name="Pond", typical="swine-indoor")
    assert is_in_conflict(made, NITROGEN)


@cases(("density", "expected"), [(9, NOT_MET), (20, NEEDS_INPUT)])
def test_liquid_manure_is_not_far_heavier_than_water(density, expected):
    """160 tons are 38,369 gal of water, which bring 192 lb. At 9 lb a gallon they bring 178, and at 20 only 80."""
    (made := farm()).enter(Source, name="Pond", density=density)
    assert check(spread(made, unit="ton", rate=160), NITROGEN) is expected


def test_solid_manure_is_not_drawn_from_a_pond_unquestioned():
    (made := Typist(example_content())).enter(Source, name="Pond B", state="solid", solids=15)
    assert is_in_conflict(made, "spreading.source")


def test_a_later_analysis_neither_fails_nor_passes_earlier_manure():
    made = spread(farm(), rate=10_000)
    made.enter(Source, name="Pond", nitrogen=None)
    made.enter(Analysis, **POND | {"nitrogen": 40}, sampled="2026-06-01")
    assert missing(made, NITROGEN) == {"nitrogen"}


def test_an_analysis_dated_in_the_future_fails_and_is_not_used():
    made = plan(farm(), rate=40_000)
    made.enter(Analysis, **POND | {"nitrogen": 6}, sampled="2026-12-02")
    assert [check(made, rule) for rule in ("spreading.analysis", NITROGEN)] == [NOT_MET, NOT_MET]


def test_solid_manure_does_not_go_by_hose():
    assert missing(spread(farm(cafo=True), SOLID, loads=None), "spreading.daily-log") == {"loads", "spreader"}


@cases(("acres", "expected"), [(0, NOT_MET), (40, MET), (41, NOT_MET)])
def test_fertilizer_covers_no_more_than_the_field(acres, expected):
    assert check(fertilize(farm(), acres=acres), "spreading.fertilizer-entry") is expected


def test_the_dairys_typed_p_index_of_3_against_years_that_average_7_8():
    made = Typist(example_content())
    for year, index in zip(range(YEARS[0], 2030), (1, 2, 10, 10, 12, 12), strict=True):
        made.enter(CropYear, field="East forty", year=year, p_index=index)
    made.enter(CropField, name="East forty", p_index=3)
    made.enter(Application, date="2026-04-29", field="East forty", acres=40, source="Pond A", rate=7000, unit="gal")
    (found,) = (each for each in findings(made, "spreading.phosphorus") if each.status.is_open)
    assert "7.8" in found.message
