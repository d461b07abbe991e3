"""The 2005 edition of NRCS 590, on a sited farm."""

from tests.worksheets.spreading.support import FIELD, LIQUID, SOLID, case, cases, check, crop, farm, spread
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome
from worksheets.spreading.records.applications import Fertilizer
from worksheets.spreading.records.manure import Source

SURFACE = {"method": "surface", "depth": None}
WINTER = SURFACE | {"date": "2026-01-15", "frozen": True}
AROUND_THE_LIMIT = [MET, MET, NOT_MET, NEEDS_INPUT]


def sited(**field):
    return farm(sited=True, **field)


def around(most):
    return most - 1, most, most + 1, None


@cases(
    ("field", "expected"),
    [
        ({"private_well": 49}, NOT_MET),
        ({"private_well": 50}, NOT_MET),
        ({"private_well": 51}, MET),
        ({"clear": None}, NEEDS_INPUT),
        ({"private_well": 50, "sited": False}, NOT_APPLICABLE),
        ({"private_well": 50, "sited": None}, NEEDS_INPUT),
    ],
)
def test_setback_from_drinking_water_wells(field, expected):
    assert check(spread(farm(**{"sited": True} | field)), "spreading.2005-wells") is expected


@cases(
    ("field", "hours", "expected"),
    [
        case("in 72 hours", {"conduit": 200}, 72, MET),
        case("in 73 hours", {"conduit": 200}, 73, NOT_MET),
        case("hours blank", {"conduit": 200}, None, NEEDS_INPUT),
        case("beyond 200 ft", {"conduit": 201}, 73, NOT_APPLICABLE),
        case("downslope", {"conduit": 200, "side": "downslope"}, 73, NOT_APPLICABLE),
        case("a well counts on any side", {"private_well": 200, "side": "downslope"}, 73, NOT_MET),
    ],
)
def test_manure_upslope_of_a_conduit_is_incorporated(field, hours, expected):
    assert check(spread(sited(**field), SOLID, hours=hours), "spreading.2005-upslope") is expected


@cases(("features", "steepest"), [("none", 9), ("contoured", 12)])
def test_steepest_slope_in_winter(features, steepest):
    made = [spread(sited(slope=slope, features=features), **WINTER) for slope in around(steepest)]
    assert [check(each, "spreading.2005-winter-site") for each in made] == AROUND_THE_LIMIT


@cases("field", [{"lake": 1000}, {"stream": 300}])
def test_nothing_near_water_in_winter(field):
    assert check(spread(sited(**field), **WINTER), "spreading.2005-winter-site") is NOT_MET


@cases(("manure", "most"), [case("held by volume", LIQUID, 7000), case("held by removal", SOLID, 18)])
def test_winter_rate_is_held_to_volume_and_removal(manure, most):
    made = [spread(sited(), manure, **WINTER, rate=rate) for rate in around(most)]
    assert [check(each, "spreading.2005-winter-rate") for each in made] == AROUND_THE_LIMIT
    assert outcome(made[0], "spreading.2005-winter-rate").unverified


@cases(
    ("texture", "cover", "most"),
    [
        ("clay-loam", 29, 3000),
        ("clay", 30, 5000),
        ("sandy-clay", 29, 5000),
        ("silt-loam", 30, 7500),
        ("sandy-loam", 29, 7000),
        ("muck", 30, 10_000),
    ],
)
def test_table_1_limits_liquid_left_near_water(texture, cover, most):
    made = [spread(sited(stream=300, texture=texture), **SURFACE, cover=cover, rate=rate) for rate in around(most)]
    assert [check(each, "spreading.2005-surface-rate") for each in made] == AROUND_THE_LIMIT
    assert outcome(made[0], "spreading.2005-surface-rate").unverified


@cases(("solids", "expected"), [("11.9", NOT_MET), (12, NOT_APPLICABLE), (None, NEEDS_INPUT)])
def test_table_1_counts_manure_under_twelve_percent_as_liquid(solids, expected):
    made = spread(sited(stream=300), **SURFACE, cover=0, rate=6000)
    made.enter(Source, name="Pond", solids=solids)
    assert check(made, "spreading.2005-surface-rate") is expected


@cases(("date", "expected"), [("2026-05-10", NOT_MET), ("2026-05-11", MET)])
def test_table_1_applications_are_a_week_apart(date, expected):
    made = spread(spread(sited(stream=300), **SURFACE, date=date), **SURFACE)
    assert check(made, "spreading.2005-surface-rate") is expected


@cases(
    ("field", "entries", "expected"),
    [
        case("30% cover", {}, {"cover": 30}, NOT_MET),
        case("31% cover", {}, {"cover": 31}, MET),
        case("cover blank", {}, {"cover": None}, NEEDS_INPUT),
        case("incorporated in 72 hours", {}, {"method": "incorporated", "hours": 72, "depth": 4}, MET),
        case("incorporated in 73 hours", {}, {"method": "incorporated", "hours": 73}, NOT_MET),
        case("a buffer", {"features": "buffered"}, {}, MET),
        case("no-till is none of them", {"no_till": True}, {"date": "2026-05-20"}, NOT_MET),
    ],
)
def test_a_sited_farm_needs_one_of_four_practices_near_water(field, entries, expected):
    made = spread(sited(stream=300, **field), **SURFACE | {"cover": 0} | entries)
    assert check(made, "spreading.2005-near-water") is expected


@cases(
    ("up", "planted", "expected"),
    [
        case("a cover crop, the day before planting", "2025-10-01", "2026-05-05", MET),
        case("on the day of planting", "2025-10-01", "2026-05-04", NOT_MET),
        case("planting date blank", "2025-10-01", None, NEEDS_INPUT),
        case("only the crop itself", None, "2026-04-10", NOT_MET),
    ],
)
def test_the_years_own_crop_is_no_cover_crop(up, planted, expected):
    made = spread(sited(stream=300), **SURFACE, cover=10, established=True)
    crop(made, 2026, cover_crop=up, planted=planted)
    assert check(made, "spreading.2005-near-water") is expected


def test_a_thin_perennial_stand_is_none_of_the_four_practices():
    made = spread(sited(stream=300), **SURFACE, cover=10, established=None)
    crop(made, 2026, crop="alfalfa", planted=None)
    assert check(made, "spreading.2005-near-water") is not MET


@cases(
    ("entries", "pounds"),
    [({"date": "2026-09-16"}, 90), ({"soil_temperature": 50}, 120), ({"inhibitor": True}, 120)],
)
@cases("field", [{"leaching": "p"}, {"community_well": 1000}, {"water_table": 11}])
def test_fall_manure_nitrogen_on_restricted_land(field, entries, pounds):
    entries = {"date": "2026-09-15", "soil_temperature": 51} | entries
    made = [spread(sited(**field), **entries, rate=rate) for rate in around(pounds * 200)]
    assert [check(each, "spreading.2005-fall-nitrogen") for each in made] == AROUND_THE_LIMIT


@cases(("degrees", "expected"), [(50, MET), (51, NOT_MET), (None, NEEDS_INPUT)])
def test_an_inhibitor_does_not_excuse_solid_manure_on_warm_soil(degrees, expected):
    made = spread(sited(leaching="p"), SOLID, date="2026-09-15", soil_temperature=degrees, inhibitor=True)
    assert check(made, "spreading.2005-fall-nitrogen") is expected


def test_september_manure_on_a_perennial_is_limited_before_its_last_cut_too():
    made = spread(sited(leaching="p"), date="2026-09-20", soil_temperature=60, established=True, rate=25_000)
    crop(made, 2026, crop="grass-hay", harvested="2026-10-20")
    assert check(made, "spreading.2005-fall-nitrogen") is NOT_MET


@cases(
    ("grown", "passes", "expected"),
    [
        case("29 lb on wheat", "winter-wheat", [29], MET),
        case("30 lb on wheat", "winter-wheat", [30], MET),
        case("31 lb on wheat", "winter-wheat", [31], NOT_MET),
        case("31 lb in two passes", "winter-wheat", [16, 15], NOT_MET),
        case("nitrogen blank", "winter-wheat", [None], NEEDS_INPUT),
        case("any for corn", "corn-grain", [1], NOT_MET),
        case("crop blank", None, [1], NEEDS_INPUT),
    ],
)
def test_fall_fertilizer_is_only_for_a_fall_seeded_crop(grown, passes, expected):
    made = sited(leaching="p")
    crop(made, 2027, crop=grown, planted=None)
    for pounds in passes:
        made.enter(Fertilizer, date="2026-09-20", field=FIELD, nitrogen=pounds, phosphate=10, frozen=False, snow=0)
    assert check(made, "spreading.2005-fall-fertilizer") is expected
