"""Answers about the ground, the crop and the weather, against the farm's other records."""

from tests.support import example_content
from tests.worksheets.spreading.support import (
    BREACH,
    FIELD,
    GROUND,
    YEARS,
    ask,
    case,
    cases,
    check,
    crop,
    farm,
    fertilize,
    on_bedrock,
    plan,
    spread,
    stacked,
    under_cover,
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
    result,
    unreachable,
)
from tools.entry import Typist
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.herd import HerdGroup
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.notices import Case
from worksheets.spreading.records.winter import Emergency
from worksheets.spreading.rules.advice import Answer

SURFACE = {"method": "surface", "depth": None, "pre_tillage": False}
WORKED_IN, SETBACKS = "spreading.bedrock-incorporation", "spreading.bedrock-setbacks"
SURFACE_RATE = "spreading.bedrock-surface-rate"


def open_rules(made):
    return {each.rule.id for each in APPLICATIONS.findings(made.book) if each.status.is_open}


@cases(("clear", "expected"), [(999, NEEDS_INPUT), (1000, MET), (1001, MET), (None, NEEDS_INPUT)])
def test_all_else_beyond_a_setback_clears_it_and_less_asks_for_the_distance(clear, expected):
    assert result(spread(on_bedrock(10, clear=clear)), SETBACKS) is expected


def test_a_well_at_exactly_its_setback_is_within_it():
    assert result(spread(on_bedrock(10, community_well=1000)), SETBACKS) is NOT_MET


@cases(("hours", "expected"), [(0, NOT_APPLICABLE), (1, NEEDS_APPROVAL)])
def test_liquid_tilled_in_at_once_is_not_held_to_the_surface_cap(hours, expected):
    assert check(spread(on_bedrock(4), method="incorporated", hours=hours, rate=7000), SURFACE_RATE) is expected


@cases(
    ("entries", "expected"),
    [
        case("no cover before planting", {"cover": 0}, NOT_MET),
        case("no cover after planting", {"cover": 0, "date": "2026-06-20"}, NOT_MET),
        case("some cover before planting", {"cover": 80}, NEEDS_INPUT),
        case("on the day of planting", {"date": "2026-05-25"}, NEEDS_INPUT),
        case("after planting", {"date": "2026-06-20"}, NOT_APPLICABLE),
        case("after harvest", {"date": "2026-10-20"}, NEEDS_INPUT),
    ],
)
def test_an_established_crop_on_ground_that_is_planted_on_may_25(entries, expected):
    made = spread(on_bedrock(4), established=True, **SURFACE | entries)
    assert (check(made, WORKED_IN), unreachable(made)) == (expected, [])


def test_a_crop_claimed_before_planting_asks_for_the_cover_crop_which_settles_it():
    made = spread(on_bedrock(4), established=True, **SURFACE)
    assert missing(made, WORKED_IN) == {"cover_crop"}
    assert check(under_cover(made), WORKED_IN) is NOT_APPLICABLE


@cases(("tillage", "expected"), [("none", NOT_APPLICABLE), ("plowed", NEEDS_INPUT)])
def test_last_years_alfalfa_stands_until_it_is_plowed(tillage, expected):
    made = spread(on_bedrock(4), established=True, **SURFACE)
    crop(made, 2025, crop="alfalfa")
    crop(made, 2026, tillage=tillage)
    assert check(made, WORKED_IN) is expected


@cases("tilled", [{"pre_tillage": True}, {"pre_tillage": False, "method": "incorporated", "hours": 0}])
@cases(
    ("day", "expected"),
    [
        case("four crops back", "2023-05-01", False),
        case("three crops back", "2024-05-01", True),
        case("this crop", "2026-05-01", True),
        case("the day after", "2026-05-05", False),
    ],
)
def test_tillage_in_the_log_of_the_last_three_crops_ends_long_term_no_till(tilled, day, expected):
    made = spread(spread(on_bedrock(4, no_till=True), date=day, **tilled), **SURFACE)
    for year in YEARS:
        crop(made, year, tillage="none")
    assert (WORKED_IN in open_rules(made)) is expected


def test_a_log_with_no_depths_is_clean_where_the_surface_would_do():
    made = farm(cafo=True, sited=True)
    for day in ("04", "05", "20"):
        spread(made, date=f"2026-05-{day}", depth=None)
    assert open_rules(made) == set()


@cases(
    ("field", "entries", "rule"),
    [
        case("near a stream", {"stream": 50, "water_option": "worked-in"}, {}, "spreading.cafo-near-water"),
        case("before runoff", {}, {"rain": 2, "runoff_forecast": True}, "spreading.cafo-forecast"),
        case("over drains", {"features": "tiled"}, {"rate": 13_000}, "spreading.2015-surface-rate"),
        case("on mapped land", {"features": "mapped"}, {}, "spreading.2015-mapped-area"),
        case("beside a depression", {"depression": 50}, {}, "spreading.closed-depression"),
        case("in March", {}, {"date": "2026-03-15"}, "spreading.winter-liquid-period"),
    ],
)
@cases("method", [{}, {"method": "incorporated", "hours": 0}])
def test_a_blank_depth_is_asked_for_where_the_surface_would_fail(field, entries, rule, method):
    assert rule not in open_rules(spread(farm(cafo=True, **field), **entries | method))
    assert "depth" in missing(spread(farm(cafo=True, **field), depth=None, **entries | method), rule)


@cases(("rate", "expected"), [(6750, False), (6751, True)])
def test_a_blank_depth_under_a_crop_is_asked_for_only_above_the_surface_cap(rate, expected):
    made = spread(under_cover(on_bedrock(4)), established=True, depth=None, rate=rate)
    assert (SURFACE_RATE in open_rules(made)) is expected


@cases(
    ("harsh", "rule"),
    [
        ({"frozen": True}, "spreading.bedrock-winter"),
        ({"snow": 3}, "spreading.bedrock-winter"),
        ({"rain": 2}, "spreading.bedrock-forecast"),
    ],
)
@cases(("day", "expected"), [("2026-05-04", {MET, NEEDS_INPUT}), ("2026-05-03", {MET})])
def test_weather_logged_on_another_field_disputes_only_that_day(harsh, rule, day, expected):
    made = spread(spread(on_bedrock(4)), date="2026-05-20")
    made.enter(CropField, name="South", **GROUND)
    assert result(made, rule) is MET
    spread(made, field="South", date=day, **harsh)
    assert {each.status for each in findings(made, rule)} == expected


def test_frost_under_fertilizer_disputes_that_days_manure_but_no_plan():
    assert (
        result(fertilize(spread(on_bedrock(4)), date="2026-05-04", frozen=True), "spreading.bedrock-winter")
        is NEEDS_INPUT
    )
    assert result(fertilize(plan(on_bedrock(4)), date="2027-05-04", frozen=True), "spreading.bedrock-winter") is MET


@cases(("degrees", "expected"), [(31, NEEDS_INPUT), (32, MET), (33, MET), (None, MET)])
def test_soil_below_freezing_disputes_thawed_ground(degrees, expected):
    made = spread(spread(on_bedrock(4), soil_temperature=degrees), date="2026-05-20")
    assert result(made, "spreading.bedrock-winter") is expected


@cases("leaching", ["r", "w"])
def test_a_shallow_soil_class_disputes_a_deep_depth(leaching):
    assert result(spread(farm(cafo=True, leaching=leaching)), "spreading.cafo-soil-depth") is NEEDS_INPUT


@cases(("texture", "expected"), [("sand", NEEDS_INPUT), ("loamy-sand", NEEDS_INPUT), ("sandy-loam", NOT_APPLICABLE)])
def test_sand_with_no_nitrogen_restriction_is_weighed_as_permeable(texture, expected):
    # 20,000 gal bring 100 lb of nitrogen, and 90 are allowed in October on permeable soil.
    made = spread(farm(texture=texture), date="2026-10-05", rate=20_000)
    assert check(made, "spreading.2015-fall-nitrogen") is expected


def test_not_silurian_inside_a_depression_in_silurian_bedrock():
    made = spread(farm(depression=0))
    assert (result(made, "spreading.bedrock-verified"), result(made, "spreading.field")) == (NOT_MET, NOT_MET)


@cases(("standard", "expected"), [("151.075", NOT_MET), ("151.02", NOT_APPLICABLE)])
def test_not_silurian_under_a_notice_for_silurian_bedrock(standard, expected):
    made = spread(farm())
    made.enter(Case, field=FIELD, standard=standard, notice="2026-01-05")
    assert check(made, "spreading.bedrock-verified") is expected


@cases("ticks", [{"features": "none;buffered"}, {"leaching": "none;p"}])
def test_none_ticked_beside_another_fails(ticks):
    assert result(farm(**ticks), "spreading.field") is NOT_MET


def test_a_channel_at_no_distance_is_a_channel_in_the_field():
    made = spread(farm(channel=0), date="2026-01-15", frozen=True, **SURFACE)
    crop(made, 2026, tillage="plowed", practices="none")
    assert result(made, "spreading.2015-winter-practices") is NOT_MET


@cases(("tillage", "expected"), [("contour", MET), ("plowed", NOT_MET)])
def test_a_contoured_field_that_was_plowed_off_the_contour(tillage, expected):
    made = spread(farm(sited=True, slope=11, features="contoured"), date="2026-01-15", frozen=True, **SURFACE)
    crop(made, 2026, tillage=tillage)
    assert result(made, "spreading.2005-winter-site") is expected


def test_an_approval_dated_after_the_check_does_not_cover_a_plan():
    made = plan(farm(cafo=True, stream=50, water_option="other", water_approval="2027-01-01"))
    assert result(made, "spreading.cafo-near-water") is NEEDS_APPROVAL


@cases(
    ("dates", "expected"),
    [
        case("in order", {}, MET),
        case("approved tomorrow", {"approved": "2026-12-02", "ends": "2026-12-20", "reported": None}, NOT_MET),
        case("reported tomorrow", {"approved": "2026-11-30", "ends": "2026-12-20", "reported": "2026-12-02"}, NOT_MET),
        case("over before it was approved", {"ends": "2025-12-09"}, NOT_MET),
    ],
)
def test_an_emergencys_dates_are_past_and_in_order(dates, expected):
    made = farm(cafo=True)
    made.enter(Emergency, name="Breach", storage_kept=True, unforeseen=True, **BREACH | dates)
    assert result(made, "spreading.emergency") is expected


def test_180_days_were_not_kept_by_storage_that_is_too_small():
    made = Typist(example_content())
    made.enter(Emergency, name="Breach", storage_kept=True, unforeseen=True, **BREACH)
    assert result(made, "spreading.emergency") is MET
    made.enter(HerdGroup, animal_type="dairy-cows", head=3000)
    assert "180 days of storage were maintained" in outcome(made, "spreading.emergency").message
    assert result(made, "spreading.emergency") is NOT_MET


def test_a_stack_on_deep_soil_in_a_field_of_thin_soil_is_open():
    assert result(stacked(on_bedrock(4), bedrock=20), "spreading.stack-bedrock") is NEEDS_INPUT
    assert result(stacked(farm(water_table=12)), "spreading.stack-water-area") is NEEDS_INPUT


def test_a_winter_stack_on_thin_soil_in_a_field_that_is_wrongly_said_to_be_off_silurian_bedrock():
    assert result(stacked(farm(silurian=False, bedrock=4), bedrock=4), "spreading.stack-bedrock") is MET
    in_a_depression = farm(silurian=False, bedrock=4, depression=0)
    assert result(stacked(in_a_depression, bedrock=4), "spreading.stack-bedrock") is NOT_MET


def test_a_stack_said_to_be_off_frost_on_a_day_that_is_logged_as_frozen():
    made = stacked(on_bedrock(4), bedrock=4, wintry=False)
    assert result(made, "spreading.stack-bedrock") is MET
    assert result(spread(made, date="2026-02-01", frozen=True), "spreading.stack-bedrock") is NEEDS_INPUT


def test_a_stack_that_is_drier_than_every_source_is_open():
    made = stacked(farm(cafo=True), wintry=False, solids=60)
    assert result(made, "spreading.stack") is MET
    made.remove(Source, "Litter")
    assert result(made, "spreading.stack") is NEEDS_INPUT


def test_a_stack_is_not_spread_in_the_future():
    made = stacked(farm(cafo=True), begun="2026-11-20", removed="2026-12-02")
    assert result(made, "spreading.stack") is NOT_MET


def test_no_go_on_a_day_that_the_log_shows_as_frozen():
    made = on_bedrock(4)
    made.enter(CropField, name="South", **GROUND)
    assert ask(made).answer is Answer.CONDITIONS
    assert ask(spread(made, field="South", frozen=True)).answer is Answer.UNKNOWN


def test_todays_rate_is_the_lower_of_two_sources():
    # Permeable soil may have 90 lb in October, which 18,000 gal bring.
    assert ask(farm(texture="sand"), date="2026-10-05").rate.value == 18_000


@cases(("depth", "expected"), [(3.9, NEEDS_APPROVAL), (4, MET), (4.1, MET), (None, NEEDS_INPUT)])
def test_liquid_goes_through_deep_snow_only_at_the_depth_of_injection(depth, expected):
    made = spread(farm(cafo=True), date="2026-01-15", snow=6, depth=depth)
    assert result(made, "spreading.winter-liquid-snow") is expected


def test_a_plan_to_till_first_cannot_rely_on_no_till():
    made = plan(on_bedrock(4, no_till=True), **SURFACE | {"pre_tillage": True})
    for year in YEARS:
        crop(made, year, tillage="none")
    assert result(made, WORKED_IN) is NOT_MET


def test_fall_nitrogen_on_a_claimed_crop_asks_for_the_cover_crop():
    # 24,000 gal bring the 120 lb that a standing crop allows.
    made = spread(farm(leaching="p"), date="2026-10-05", rate=24_000, established=True)
    assert missing(made, "spreading.2015-fall-nitrogen") == {"cover_crop"}
