"""NRCS 590: what the editions share, and the 2015 edition."""

from core.model.edits import Edit
from tests.worksheets.spreading.support import (
    LIQUID,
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
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, result
from worksheets.shared.land.crops import CropYear
from worksheets.spreading.records.applications import Fertilizer
from worksheets.spreading.records.manure import Source

SURFACE = {"method": "surface", "depth": None}
WINTER = SURFACE | {"date": "2026-01-15", "frozen": True}
NITROGEN = "spreading.nitrogen"


@cases(("rate", "expected"), [(32_999, MET), (33_000, MET), (33_001, NOT_MET), (None, NEEDS_INPUT)])
@cases("enter", [spread, plan])
def test_manure_nitrogen_is_held_to_the_crops_need(enter, rate, expected):
    assert check(enter(farm(), rate=rate), NITROGEN) is expected


@cases(
    ("date", "rate"),
    [
        case("a second-year credit", "2025-05-04", 29_000),
        case("a third-year credit", "2024-05-04", 31_000),
        case("last fall, for the same crop", "2025-10-15", 13_000),
    ],
)
@cases(("extra", "expected"), [(0, MET), (1, NOT_MET)])
def test_earlier_manure_counts_though_it_is_entered_later(date, rate, extra, expected):
    made = spread(spread(farm(), rate=rate + extra), date=date, rate=20_000)
    assert check(made, NITROGEN) is expected


@cases(
    ("first", "second", "expected"),
    [
        case("two halves side by side", (20, "A"), (20, "B"), MET),
        case("the same strip twice", (20, "A"), (20, " a"), NOT_MET),
        case("two halves with no names", (20, None), (20, None), NEEDS_INPUT),
        case("one half with no name", (20, "A"), (20, None), NEEDS_INPUT),
        case("too large to lie apart, though named", (21, "A"), (20, "B"), NOT_MET),
        case("too large to lie apart", (21, None), (20, None), NOT_MET),
        case("one acre and the whole field", (1, "A"), (40, None), NOT_MET),
        case("no acres", (None, "A"), (20, "B"), NEEDS_INPUT),
    ],
)
def test_parts_of_a_field_add_up_only_where_they_overlap(first, second, expected):
    made = farm()
    for acres, strip in (first, second):
        spread(made, rate=20_000, acres=acres, strip=strip)
    assert check(made, NITROGEN) is expected


@cases(("pounds", "expected"), [(149, MET), (150, MET), (151, NOT_MET), (None, NEEDS_INPUT)])
@cases(("date", "rule"), [("2026-05-01", NITROGEN), ("2026-05-10", "spreading.fertilizer-nitrogen")])
def test_fertilizer_and_manure_share_the_need(date, rule, pounds, expected):
    assert check(fertilize(spread(farm()), date=date, nitrogen=pounds), rule) is expected


def test_an_undated_application_leaves_the_total_unknown():
    assert check(spread(spread(farm()), date=None), NITROGEN) is NEEDS_INPUT


def test_a_plans_credit_counts_against_next_years_fertilizer():
    made = fertilize(plan(farm(), rate=30_000), date="2028-05-10", nitrogen=165)
    crop(made, 2028, crop="corn-silage", goal=20)
    assert NOT_MET in (check(made, NITROGEN), check(made, "spreading.fertilizer-nitrogen"))


@cases(
    ("field", "expected"),
    [
        case("under four years old", {"tested": "2022-05-05"}, MET),
        case("four years old to the day", {"tested": "2022-05-04"}, MET),
        case("a day too old", {"tested": "2022-05-03"}, NOT_MET),
        case("taken the day after", {"tested": "2026-05-05"}, NEEDS_INPUT),
        case("undated", {"tested": None}, NEEDS_INPUT),
        case("no phosphorus figure", {"soil_p": None}, NEEDS_INPUT),
        case("one sample short", {"samples": 7}, NOT_MET),
        case("samples blank", {"samples": None}, NEEDS_INPUT),
        case("acres that call for a ninth sample", {"acres": "40.1"}, NOT_MET),
        case("non-responsive, with four", {"samples": 4, "non_responsive": True}, MET),
        case("non-responsive, with three", {"samples": 3, "non_responsive": True}, NOT_MET),
        case("non-responsive, seven on 100 acres", {"samples": 7, "non_responsive": True, "acres": 100}, MET),
        case("non-responsive, seven on 101 acres", {"samples": 7, "non_responsive": True, "acres": 101}, NOT_MET),
    ],
)
def test_the_soil_test_is_recent_and_has_enough_samples(field, expected):
    assert check(spread(farm(**field)), "spreading.soil-test") is expected


@cases(("loss", "expected"), [("2.9", MET), (3, MET), ("3.1", NOT_MET), (None, NEEDS_INPUT)])
@cases("rule", ["spreading.soil-loss", "spreading.tolerable-loss"])
def test_soil_loss_may_equal_t(rule, loss, expected):
    assert check(spread(farm(soil_loss=loss)), rule) is expected


@cases(
    ("rule", "entries", "expected"),
    [
        ("spreading.runoff", {}, MET),
        ("spreading.runoff", {"ran_off": True}, NOT_MET),
        ("spreading.runoff", {"ran_off": None}, NEEDS_INPUT),
        ("spreading.conditions", {"soil": "wet"}, MET),
        ("spreading.conditions", {"soil": "saturated"}, NOT_MET),
        ("spreading.conditions", {"soil": None}, NEEDS_INPUT),
        ("spreading.conditions", WINTER | {"snow": 2, "melting": True}, NOT_MET),
        ("spreading.conditions", {"date": "2026-03-15", "melting": True}, NOT_MET),
    ],
)
def test_conditions_on_the_day(rule, entries, expected):
    assert check(spread(farm(), **entries), rule) is expected


@cases(
    ("grown", "field", "entries", "expected"),
    [
        case("nitrogen for corn", "corn-silage", {}, {}, NOT_MET),
        case("potash alone", "corn-silage", {}, {"nitrogen": 0, "potash": 50}, MET),
        case("frost not recorded", "corn-silage", {}, {"frozen": None}, NEEDS_INPUT),
        case("on winter wheat", "winter-wheat", {}, {}, MET),
        case("on grass pasture", "grass-pasture", {}, {}, MET),
        case("on grass hay", "grass-hay", {}, {}, NOT_MET),
        case("crop blank", None, {}, {}, NEEDS_INPUT),
        case("on wheat near a stream", "winter-wheat", {"stream": 300}, {}, NOT_MET),
        case("on wheat near a conduit", "winter-wheat", {"conduit": 300}, {}, NOT_MET),
        case("potash near a stream", "corn-silage", {"stream": 300}, {"nitrogen": 0, "potash": 50}, NOT_MET),
    ],
)
def test_fertilizer_in_winter(grown, field, entries, expected):
    made = fertilize(farm(**field), **{"date": "2026-01-15", "frozen": True, "nitrogen": 20} | entries)
    crop(made, 2026, crop=grown)
    assert check(made, "spreading.fertilizer-winter") is expected


@cases(
    ("sited", "slope", "expected"),
    [
        case("sited, on 9%", True, 9, MET),
        case("sited, on more than 9%", True, 9.1, NOT_MET),
        case("sited, slope blank", True, None, NEEDS_INPUT),
        case("not sited, on more than 9%", False, 9.1, MET),
    ],
)
def test_a_sited_farms_winter_fertilizer_keeps_off_steep_slopes(sited, slope, expected):
    made = fertilize(farm(sited=sited, slope=slope), date="2026-01-15", frozen=True, nitrogen=20)
    crop(made, 2026, crop="winter-wheat")
    assert check(made, "spreading.fertilizer-winter") is expected


@cases(
    ("rule", "feature", "feet"),
    [
        ("spreading.2015-conduits", "conduit", 50),
        ("spreading.2015-conduits", "private_well", 50),
        ("spreading.2015-public-wells", "community_well", 1000),
        ("spreading.2015-public-wells", "public_well", 100),
        ("spreading.2015-winter-setbacks", "conduit", 300),
        ("spreading.2015-winter-setbacks", "private_well", 300),
        ("spreading.2015-winter-setbacks", "stream", 300),
        ("spreading.2015-winter-setbacks", "lake", 1000),
    ],
)
def test_ground_at_exactly_a_setback_is_inside_it(rule, feature, feet):
    fields = [*({feature: feet + step} for step in (-1, 0, 1)), {"clear": None}]
    assert [check(spread(farm(**each), **WINTER), rule) for each in fields] == [NOT_MET, NOT_MET, MET, NEEDS_INPUT]


@cases(("coliform", "expected"), [(499_999, MET), (500_000, NOT_MET)])
def test_treated_manure_may_go_near_a_public_well(coliform, expected):
    made = spread(farm(community_well=500))
    made.enter(Source, name="Pond", coliform=coliform)
    assert check(made, "spreading.2015-public-wells") is expected


@cases(("hours", "expected"), [(23, MET), (24, MET), (25, NOT_MET), (None, NEEDS_INPUT)])
def test_manure_on_mapped_land_is_buried_within_a_day(hours, expected):
    assert check(spread(farm(features="mapped"), SOLID, hours=hours), "spreading.2015-mapped-area") is expected


@cases(
    ("field", "entries", "expected"),
    [
        case("30% cover", {}, {"cover": 30}, NOT_MET),
        case("31% cover", {}, {"cover": 31}, MET),
        case("cover blank", {}, {"cover": None}, NEEDS_INPUT),
        case("an established crop", {}, {"established": True, "cover": None, "date": "2026-06-20"}, MET),
        case("incorporated in 72 hours", {}, {"method": "incorporated", "hours": 72, "depth": 4}, MET),
        case("incorporated in 73 hours", {}, {"method": "incorporated", "hours": 73}, NOT_MET),
        case("a buffer", {"features": "buffered"}, {}, MET),
        case("no-till, seven days before planting", {"no_till": True}, {"date": "2026-05-18"}, MET),
        case("no-till, eight days before planting", {"no_till": True}, {"date": "2026-05-17"}, NOT_MET),
        case("outside the area", {"stream": 301}, {}, NOT_APPLICABLE),
    ],
)
def test_land_near_water_needs_one_practice(field, entries, expected):
    made = spread(farm(**{"stream": 300} | field), **SURFACE | {"cover": 0, "pre_tillage": False} | entries)
    for year in YEARS:
        crop(made, year, tillage="none")
    assert check(made, "spreading.2015-near-water") is expected


@cases(("rate", "expected"), [(11_999, MET), (12_000, MET), (12_001, NOT_MET), (None, NEEDS_INPUT)])
@cases("field", [{"lake": 1000}, {"features": "tiled"}])
def test_liquid_left_on_the_surface_is_limited(field, rate, expected):
    assert check(spread(farm(**field), **SURFACE, rate=rate), "spreading.2015-surface-rate") is expected


@cases(("date", "expected"), [("2026-05-10", NOT_MET), ("2026-05-11", MET), ("2026-04-28", NOT_MET)])
def test_surface_applications_are_a_week_apart(date, expected):
    made = spread(spread(farm(features="tiled"), **SURFACE), **SURFACE, date=date)
    assert check(made, "spreading.2015-surface-rate") is expected


@cases(
    ("feet", "date", "expected"),
    [
        (5, "2026-01-31", MET),
        (5, "2026-02-01", NOT_MET),
        (5, "2026-03-31", NOT_MET),
        (5, "2026-04-01", MET),
        ("5.1", "2026-02-01", NOT_APPLICABLE),
        (None, "2026-02-01", NEEDS_INPUT),
    ],
)
def test_no_liquid_over_shallow_dolomite_in_late_winter(feet, date, expected):
    made = spread(farm(silurian=True, bedrock=feet), **WINTER | {"date": date})
    assert check(made, "spreading.2015-late-winter") is expected


@cases(
    ("manure", "goal", "most"),
    [
        case("held by volume", LIQUID, 20, 7000),
        case("held by phosphate", SOLID, 20, 15),
        case("held by removal", SOLID, 10, 9),
    ],
)
def test_winter_rate_is_the_least_of_volume_phosphate_and_removal(manure, goal, most):
    made = [spread(farm(), manure, **WINTER, rate=rate) for rate in (most - 1, most, most + 1, None)]
    for each in made:
        crop(each, 2026, goal=goal)
    assert [check(each, "spreading.2015-winter-rate") for each in made] == [MET, MET, NOT_MET, NEEDS_INPUT]


@cases(("date", "expected"), [("2025-12-20", NOT_MET), ("2025-03-01", MET)])
def test_a_winter_runs_across_the_new_year(date, expected):
    made = spread(spread(farm(), **WINTER, rate=4000), **WINTER | {"date": date}, rate=4000)
    assert check(made, "spreading.2015-winter-rate") is expected


@cases(
    ("field", "practices", "entries", "expected"),
    [
        case("a slope of 6%", {"slope": 6}, "none", {}, NOT_APPLICABLE),
        case("steeper, with only a low rate", {"slope": "6.1"}, "none", {}, NOT_MET),
        case("slope blank", {"slope": None}, "none", {"rate": 4000}, NEEDS_INPUT),
        case("practices blank", {}, None, {}, NEEDS_INPUT),
        case("strips and a low rate", {}, "contour-strips", {"rate": 3500}, ADVICE),
        case("strips and a higher rate", {}, "contour-strips", {"rate": 3501}, NOT_MET),
        case("residue on a tilled field", {}, "residue", {}, NOT_MET),
        case("half the field", {}, "half", {"acres": 20}, ADVICE),
        case("over half the field", {}, "half", {"acres": 21}, NOT_MET),
        case("a quarter of the field", {}, "quarter", {"acres": 10}, ADVICE),
        case("over a quarter of the field", {}, "quarter", {"acres": 11}, NOT_MET),
        case(
            "contour tillage and a setback from channels",
            {"slope": 2, "features": "channels", "channel": 201},
            "none",
            {"rate": 4000},
            MET,
        ),
        case(
            "at exactly the setback from channels",
            {"slope": 2, "features": "channels", "channel": 200},
            "none",
            {"rate": 4000},
            NOT_MET,
        ),
        case(
            "too steep for contour tillage to count",
            {"slope": 6, "features": "channels", "channel": 201},
            "none",
            {"rate": 4000},
            NOT_MET,
        ),
    ],
)
def test_two_runoff_practices_in_winter(field, practices, entries, expected):
    made = spread(farm(**{"slope": 7} | field), **WINTER | entries)
    crop(made, 2026, practices=practices)
    assert check(made, "spreading.2015-winter-practices") is expected


def test_a_field_with_channels_must_give_their_distance_to_claim_the_setback():
    made = spread(farm(features="channels"), **WINTER, rate=4000)
    crop(made, 2026, practices="none")
    assert check(made, "spreading.2015-winter-practices") is NEEDS_INPUT


@cases(
    ("soil", "solids", "entries", "pounds"),
    [
        case("P soil in October", "p", 5, {"date": "2026-10-01"}, 90),
        case("R soil that is cold", "r", 5, {"soil_temperature": 49}, 90),
        case("P soil under a crop", "p", 5, {"established": True}, 120),
        case("thin manure in October with an inhibitor", "p", 4, {"date": "2026-10-01", "inhibitor": True}, 90),
        case("the same under a crop", "p", 4, {"date": "2026-10-01", "inhibitor": True, "established": True}, 120),
        case("W soil", "w", 5, {}, 120),
        case("thin manure on W soil", "w", 4, {}, 90),
        case("the same with an inhibitor", "w", 4, {"inhibitor": True}, 120),
    ],
)
def test_fall_manure_nitrogen_on_soil_that_leaches(soil, solids, entries, pounds):
    def outcome(rate):
        made = spread(farm(leaching=soil), **{"date": "2026-09-30", "soil_temperature": 50} | entries, rate=rate)
        made.enter(Source, name="Pond", solids=solids)
        if entries.get("established"):
            crop(made, 2027, cover_crop="2026-09-10")
        return check(made, "spreading.2015-fall-nitrogen")

    assert [outcome(rate) for rate in (pounds * 200, pounds * 200 + 1, None)] == [MET, NOT_MET, NEEDS_INPUT]


@cases(
    ("field", "degrees", "expected"),
    [
        case("P soil at 50 degrees", {"leaching": "p"}, 50, NOT_MET),
        case("temperature blank", {"leaching": "p"}, None, NEEDS_INPUT),
        case("restriction blank", {"leaching": None}, 50, NEEDS_INPUT),
        case("rock within 20 in", {"bedrock": "1.6"}, 50, NOT_MET),
        case("rock beyond 20 in", {"bedrock": "1.7"}, 50, NOT_APPLICABLE),
    ],
)
def test_fall_manure_waits_for_october_or_cold_soil(field, degrees, expected):
    made = spread(farm(**field), date="2026-09-30", soil_temperature=degrees)
    assert check(made, "spreading.2015-fall-nitrogen") is expected


def test_manure_after_harvest_is_fall_manure_whatever_crop_year_is_typed():
    made = spread(farm(leaching="p"), date="2026-10-15", year=2026, rate=30_000)
    crop(made, 2026, harvested="2026-09-20")
    assert check(made, "spreading.2015-fall-nitrogen") is NOT_MET


@cases(
    ("before", "planted", "expected"),
    [
        case("sown next spring", "corn-silage", "2027-04-20", NOT_MET),
        case("planting date blank", "corn-silage", None, NEEDS_INPUT),
        case("sown this fall", "corn-silage", "2026-09-12", MET),
        case("standing from last year", "grass-hay", None, MET),
    ],
)
def test_a_perennial_not_yet_sown_does_not_raise_the_fall_limit(before, planted, expected):
    made = spread(farm(leaching="p"), date="2026-09-10", soil_temperature=65, rate=24_000)
    crop(made, 2026, crop=before)
    crop(made, 2027, crop="grass-hay", planted=planted)
    assert check(made, "spreading.2015-fall-nitrogen") is expected


@cases(
    ("grown", "day", "harvested", "expected"),
    [
        ("winter-wheat", "06-30", None, NOT_APPLICABLE),
        ("winter-wheat", "07-01", None, NEEDS_INPUT),
        ("winter-wheat", "08-31", None, NEEDS_INPUT),
        ("winter-wheat", "09-01", None, NOT_APPLICABLE),
        ("winter-wheat", "08-15", "2026-07-25", NOT_APPLICABLE),
        ("corn-silage", "07-01", None, NOT_APPLICABLE),
    ],
)
@cases(("enter", "rule"), [(spread, "spreading.crop-year"), (fertilize, "spreading.fertilizer-crop-year")])
def test_in_summer_a_small_grains_harvest_date_is_asked_for(enter, rule, grown, day, harvested, expected):
    made = enter(farm(), date=f"2026-{day}")
    crop(made, 2026, crop=grown, harvested=harvested)
    assert check(made, rule) is expected


@cases(("spreadable", "expected"), [(40, NOT_APPLICABLE), (41, NOT_MET)])
def test_the_log_does_not_pass_on_more_acres_than_the_field_has(spreadable, expected):
    assert check(spread(farm(spreadable=spreadable), acres=spreadable), "spreading.field-records") is expected


def test_the_log_does_not_choose_between_two_crops_of_one_year():
    made = spread(farm())
    made.book.apply(Edit(made.book, "").set(crop(made, 2027), CropYear.year, 2026).changes())
    assert check(made, "spreading.field-records") is NOT_MET


@cases(
    ("field", "pounds", "phosphate", "expected"),
    [
        case("35 lb in a blend", {"leaching": "p"}, 35, 10, MET),
        case("36 lb in a blend", {"leaching": "p"}, 36, 10, MET),
        case("37 lb in a blend", {"leaching": "p"}, 37, 10, NOT_MET),
        case("nitrogen blank", {"leaching": "p"}, None, 10, NEEDS_INPUT),
        case("nitrogen alone", {"leaching": "p"}, 20, 0, NOT_MET),
        case("over shallow bedrock", {"bedrock": 5}, 37, 10, NOT_MET),
        case("near a community well", {"community_well": 1000}, 37, 10, NOT_MET),
        case("beyond both", {"bedrock": "5.1", "community_well": 1001}, 37, 10, NOT_APPLICABLE),
    ],
)
def test_fall_fertilizer_on_soil_that_leaches(field, pounds, phosphate, expected):
    made = fertilize(farm(**field), date="2026-10-15", nitrogen=pounds, phosphate=phosphate)
    assert check(made, "spreading.2015-fall-fertilizer") is expected


def test_a_blend_is_no_excuse_where_the_soil_needs_no_phosphorus():
    made = fertilize(farm(leaching="p", soil_p=150), date="2026-10-15", nitrogen=36, phosphate=1, potash=0)
    assert check(made, "spreading.2015-fall-fertilizer") is not MET


@cases(
    ("field", "status"),
    [({"conduit": 51}, MET), ({"conduit": 50}, NOT_MET), ({"soil_loss": 4}, NOT_MET), ({"clear": None}, NEEDS_INPUT)],
)
def test_fertilizer_keeps_off_conduits_and_eroding_fields(field, status):
    made = farm(**field)
    made.enter(Fertilizer, date="2026-05-04", field="North", nitrogen=10, phosphate=0, frozen=False, snow=0)
    assert result(made, "spreading.fertilizer-site") is status
