"""NR 243.14(6) to (8) and NR 243.141: winter spreading, emergencies and headland stacks."""

import pytest

from tests.worksheets.spreading.support import FIELD, LIQUID, SOLID, YEARS, crop, farm, ledge, plan, spread
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, findings, result
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.records import Emergency
from worksheets.spreading.records.winter import Stack

cases = pytest.mark.parametrize
SOLID_RULES = ("spreading.winter-solid", "spreading.winter-solid-period")
LIQUID_RULES = ("spreading.winter-liquid-frozen", "spreading.winter-liquid-snow", "spreading.winter-liquid-period")
SOLID_SITE, SOLID_RATE = "spreading.winter-solid-site", "spreading.winter-solid-rate"
LIQUID_SITE, LIQUID_RATE = "spreading.winter-liquid-site", "spreading.winter-liquid-rate"
APPROVED = "spreading.winter-site-approved"
JANUARY, FEBRUARY = "2026-01-15", "2026-02-15"
SURFACE, AT_ONCE, INJECTED = {"method": "surface"}, {"method": "incorporated", "hours": 0}, {"method": "injected"}
FROZEN = SURFACE | {"date": JANUARY, "frozen": True}
ON_FROST, IN_EMERGENCY = SOLID | FROZEN, LIQUID | FROZEN | {"emergency": "Breach"}
BREACH = {"approved": "2025-12-10", "ends": "2026-03-31", "reported": "2025-12-15"}
SITE = {"slope": 1, "saturation": 10, "bedrock": 10, "well": 2000, "lake": 2000, "stream": 2000, "channel": 2000}
STACK = {"site": "Knoll", "begun": "2026-02-01", "field": FIELD, "removed": "2026-05-01", "solids": 25, "volume": 5000}
SOUND = {"wintry": True, "approved": "2026-01-01", "sound": True, "susceptible": False, "tile": 100}


def cafo(emergency=(), **field):
    made = farm(cafo=True, **field)
    made.enter(Emergency, name="Breach", **BREACH | {"storage_kept": True, "unforeseen": True} | dict(emergency))
    return made


def stacked(made, **entries):
    made.enter(Source, name="Litter", solids=60)
    made.enter(Stack, **STACK | SITE | SOUND | entries)
    return made


def verdict(made, rules, table):
    found = {result(made, rule) for rule in rules}
    if NOT_MET in found or NEEDS_INPUT in found:
        return "no" if NOT_MET in found else "ask"
    return "yes" if result(made, table) is NOT_APPLICABLE else "table"


@cases(
    ("snow", "frozen", "expected"),
    [
        *((snow, False, "yes yes yes yes") for snow in (0, 0.9)),
        *((snow, True, "table no yes yes") for snow in (0, 0.9)),
        *((snow, frozen, "table no yes yes") for snow in (1, 4) for frozen in (False, True)),
        *((4.1, frozen, "table no no no") for frozen in (False, True)),
        (None, False, "table ask ask ask"),
        (0, None, "table ask yes yes"),
    ],
)
def test_solid_manure_on_the_surface_or_incorporated_in_january_and_february(snow, frozen, expected):
    ways = [way | {"date": day} for way in (SURFACE, AT_ONCE) for day in (JANUARY, FEBRUARY)]
    farms = [spread(cafo(slope=10), SOLID, snow=snow, frozen=frozen, **way) for way in ways]
    assert [verdict(made, SOLID_RULES, SOLID_SITE) for made in farms] == expected.split()


@cases(
    ("snow", "frozen", "expected"),
    [
        *((snow, False, "yes yes yes") for snow in (0, 0.9)),
        *((snow, True, "no yes yes") for snow in (0, 0.9)),
        *((snow, frozen, "no yes yes") for snow in (1, 4) for frozen in (False, True)),
        *((4.1, frozen, "no no yes") for frozen in (False, True)),
    ],
)
@cases("day", [JANUARY, FEBRUARY])
def test_liquid_manure_on_the_surface_incorporated_or_injected(snow, frozen, expected, day):
    expected = ["no", *expected.split()[1:]] if day == FEBRUARY else expected.split()
    for way, usual in zip((SURFACE, AT_ONCE, INJECTED), expected, strict=True):
        for emergency, answer in [(None, usual), ("Breach", usual.replace("no", "table"))]:
            made = spread(cafo(), date=day, snow=snow, frozen=frozen, emergency=emergency, **way)
            assert verdict(made, LIQUID_RULES, LIQUID_SITE) == answer


@cases("blank", ["snow", "frozen", "method"])
def test_a_blank_allows_no_liquid_on_the_surface(blank):
    made = spread(cafo(), **SURFACE | {"date": JANUARY, "frozen": blank == "method", blank: None})
    assert verdict(made, LIQUID_RULES, LIQUID_SITE) == "ask"


@cases(("day", "barred"), [("01-31", False), ("02-01", True), ("03-31", True), ("04-01", False)])
def test_the_high_risk_period(day, barred):
    made = spread(spread(cafo(), ON_FROST, date=f"2026-{day}"), date=f"2026-{day}", **SURFACE)
    assert {result(made, rules[-1]) for rules in (SOLID_RULES, LIQUID_RULES)} == {NOT_MET if barred else NOT_APPLICABLE}


def test_incorporation_in_the_period_gets_a_caution():
    assert result(spread(cafo(), SOLID, date=FEBRUARY, frozen=True), SOLID_RULES[1]) is ADVICE


def test_solid_manure_is_not_incorporated_in_deep_snow_even_later():
    assert result(spread(cafo(), SOLID, date=JANUARY, snow=6, hours=2), SOLID_RULES[0]).is_open


@cases(
    ("manure", "rule", "slope", "limits"),
    [
        (ON_FROST, SOLID_SITE, 6, (1000, 300, 200, 300)),
        (ON_FROST, SOLID_SITE, 6.1, (2000, 600, 400, 600)),
        (ON_FROST, SOLID_SITE, 9, (2000, 600, 400, 600)),
        (IN_EMERGENCY, LIQUID_SITE, 2, (1000, 300, 200, 300)),
        (IN_EMERGENCY, LIQUID_SITE, 6, (1000, 300, 200, 300)),
    ],
)
def test_the_setbacks_of_tables_4_and_5(manure, rule, slope, limits):
    made = spread(cafo(slope=slope), manure)
    for features, feet in zip(("lake", "stream inlet", "channel wetland", "conduit private_well"), limits, strict=True):
        for feature in features.split():
            for distance, expected in [(feet - 1, NOT_MET), (feet, NOT_MET), (feet + 1, MET)]:
                made.enter(CropField, name=FIELD, **{feature: distance})
                assert result(made, rule) is expected, (feature, distance)


@cases(
    ("manure", "field", "tillage", "expected"),
    [
        (ON_FROST, {"slope": 9.1}, "contour", NOT_MET),
        (ON_FROST, {"slope": None}, "contour", NEEDS_INPUT),
        (ON_FROST, {"clear": None}, "contour", NEEDS_INPUT),
        (ON_FROST, {"slope": 2}, "plowed", MET),
        (ON_FROST, {"slope": 2.1}, "plowed", NOT_MET),
        (ON_FROST, {}, "none", NOT_MET),
        (ON_FROST, {}, None, NEEDS_INPUT),
        (ON_FROST, {"no_till": True}, "none", MET),
        (IN_EMERGENCY, {"slope": 6.1}, "contour", NOT_MET),
        (IN_EMERGENCY, {"slope": None}, "contour", NEEDS_INPUT),
        (IN_EMERGENCY, {"slope": 2}, "plowed", MET),
        (IN_EMERGENCY, {"slope": 2.1}, "plowed", NOT_MET),
        (IN_EMERGENCY, {"no_till": True}, "none", NOT_MET),
    ],
)
def test_the_slope_and_tillage_of_tables_4_and_5(manure, field, tillage, expected):
    made = spread(cafo(**field), manure)
    for year in YEARS:
        crop(made, year, tillage=tillage)
    assert result(made, SOLID_SITE if manure is ON_FROST else LIQUID_SITE) is expected


@cases(("slope", "solids", "expected"), [(6, 12, MET), (7, 19, NOT_MET), (7, 20, NOT_MET), (7, 20.1, MET)])
def test_the_solids_of_table_4(slope, solids, expected):
    made = spread(cafo(slope=slope), ON_FROST)
    made.enter(Source, name="Pack", solids=solids)
    assert result(made, SOLID_SITE) is expected


@cases(
    ("manure", "slope", "phosphate", "most"),
    [
        (ON_FROST, 6, 4, 15),
        (ON_FROST, 9, 4, 15),
        (IN_EMERGENCY, 2, 4, 7000),
        (IN_EMERGENCY, 2.1, 4, 3500),
        (IN_EMERGENCY, 2, 10, 6000),
        (IN_EMERGENCY, 6, 10, 3000),
    ],
)
@cases(("over", "expected"), [(-1, MET), (0, MET), (1, NOT_MET), (None, NEEDS_INPUT)])
def test_rates_are_summed_across_the_new_year(manure, slope, phosphate, most, over, expected):
    made = spread(cafo(slope=slope), manure, rate=None if over is None else most / 2 + over)
    spread(made, manure, date="2025-12-20", rate=most / 2)
    made.enter(Source, name=manure["source"], phosphate=phosphate)
    assert result(made, SOLID_RATE if manure is ON_FROST else LIQUID_RATE) is expected


def test_each_winter_has_its_own_total():
    assert result(spread(spread(cafo(), ON_FROST, rate=15), ON_FROST, date="2026-11-30", rate=15), SOLID_RATE) is MET


def test_a_plan_counts_the_winter_so_far():
    made = spread(cafo(), ON_FROST, date="2026-11-30", rate=10)
    assert result(plan(made, ON_FROST, date="2027-01-10", rate=6), SOLID_RATE) is NOT_MET


@cases(("tons", "expected"), [(8, MET), (8.1, NOT_MET)])
def test_fall_manure_comes_off_the_next_crops_budget(tons, expected):
    assert result(spread(spread(cafo(), date="2025-10-15", rate=10000), ON_FROST, rate=tons), SOLID_RATE) is expected


@cases(("manure", "use", "other"), [(ON_FROST, "solid", "emergency"), (IN_EMERGENCY, "emergency", "solid")])
def test_the_field_is_approved_and_of_low_risk(manure, use, other):
    for uses, index, expected in [
        (use, 4, MET),
        (use, 4.1, NOT_MET),
        (use, None, NEEDS_INPUT),
        (other, 3, NOT_MET),
        (None, 3, NOT_MET),
    ]:
        assert result(spread(cafo(winter_uses=uses, winter_index=index), manure), APPROVED) is expected


def test_a_plan_waits_for_the_fields_approval():
    assert result(plan(cafo(winter_index=2), ON_FROST, date="2027-01-10"), APPROVED) is NEEDS_APPROVAL


def test_approval_for_solid_manure_does_not_cover_manure_of_unknown_form():
    made = spread(cafo(winter_uses="solid", winter_index=2), IN_EMERGENCY)
    made.enter(Source, name="Pond", solids=None)
    assert result(made, APPROVED) is NEEDS_INPUT


@cases(
    ("entries", "qualifies", "excuses"),
    [
        ({}, MET, MET),
        ({"reported": "2025-12-16"}, NOT_MET, NOT_MET),
        ({"reported": None}, NOT_MET, NOT_MET),
        ({"approved": None}, NOT_MET, NOT_MET),
        ({"storage_kept": False}, NOT_MET, NOT_MET),
        ({"unforeseen": None}, NEEDS_INPUT, NEEDS_INPUT),
        ({"ends": None}, NEEDS_INPUT, NEEDS_INPUT),
        ({"ends": "2026-01-14"}, MET, NOT_MET),
        ({"approved": "2026-01-16", "reported": "2026-01-17"}, MET, NOT_MET),
    ],
)
def test_an_emergency(entries, qualifies, excuses):
    made = spread(cafo(entries), IN_EMERGENCY)
    assert (result(made, "spreading.emergency"), result(made, LIQUID_RULES[0])) == (qualifies, excuses)


def test_a_report_from_before_the_emergency_is_no_report_of_it():
    assert result(cafo({"reported": "2024-12-15"}), "spreading.emergency").is_open


@cases(
    ("entries", "expected"),
    [
        ({"solids": 15.9}, NOT_MET),
        ({"solids": 16}, MET),
        ({"solids": None}, NEEDS_INPUT),
        ({"solids": 32, "wintry": False}, NOT_MET),
        ({"solids": 32.1, "wintry": False}, MET),
        ({"wintry": None}, NEEDS_INPUT),
        ({"removed": "2026-10-01"}, MET),
        ({"removed": "2026-10-02"}, NOT_MET),
        ({"removed": None}, NOT_MET),
        ({"removed": "2025-11-01"}, NOT_MET),
        ({"approved": "2026-02-02"}, NOT_MET),
        ({"approved": None}, NOT_MET),
    ],
)
def test_a_stacks_solids_stay_and_approval(entries, expected):
    assert result(stacked(cafo(), **entries), "spreading.stack") is expected


@cases(
    ("entry", "dry", "wet", "step"),
    [
        ("volume", 40000, 15000, 1),
        ("slope", 6, 3, 0.1),
        ("saturation", 3, 3, -0.1),
        ("bedrock", 3, 5, -0.1),
        ("well", 250, 250, -1),
        ("lake", 1000, 1000, -1),
        ("stream", 300, 500, -1),
        ("channel", 100, 300, -1),
        ("tile", 40, 40, -1),
    ],
)
def test_a_stacks_site(entry, dry, wet, step):
    made = cafo()
    for solids, limit in [(32.1, dry), (32, wet)]:
        for value, expected in [(limit - step, MET), (limit, MET), (limit + step, NOT_MET), (None, NEEDS_INPUT)]:
            assert result(stacked(made, solids=solids, **{entry: value}), "spreading.stack-site") is expected


@cases(("solids", "year", "expected"), [(40, 2025, NOT_MET), (40, 2024, MET), (25, 2024, NOT_MET), (25, 2023, MET)])
def test_a_site_rests_between_stacks(solids, year, expected):
    made = stacked(stacked(cafo(), solids=solids), solids=solids, begun=f"{year}-02-01")
    assert result(made, "spreading.stack-site") is expected


@cases(("earlier", "expected"), [("2025-06-01", NOT_MET), ("2024-06-01", MET), (None, NEEDS_INPUT)])
def test_a_site_rests_by_the_calendar_too(earlier, expected):
    made = stacked(stacked(cafo(), solids=40, begun="2026-07-15"), solids=40, begun=earlier)
    assert findings(made, "spreading.stack-site")[0].status is expected


@cases("depth", ["saturation", "bedrock"])
@cases(("feet", "expected"), [(2, MET), (None, NEEDS_INPUT)])
def test_a_stack_is_not_taken_to_be_on_deep_soil(depth, feet, expected):
    assert result(stacked(farm(), **{depth: feet}), "spreading.stack-water-area") is expected


@cases(("entry", "feet"), [("lake", 1000), ("stream", 300), ("well", 250)])
def test_no_stack_in_a_water_quality_management_area(entry, feet):
    for value, expected in [(feet - 1, NOT_MET), (feet, NOT_MET), (feet + 1, MET), (None, NEEDS_INPUT)]:
        assert result(stacked(farm(), **{entry: value}), "spreading.stack-water-area") is expected


@cases("entries", [{"susceptible": True}, {"bedrock": 1.9}, {"saturation": 1.9}])
def test_no_stack_on_a_susceptible_site(entries):
    assert result(stacked(farm(), **entries), "spreading.stack-water-area") is NOT_MET


@cases(("feet", "expected"), [(4.9, NOT_MET), (5, NOT_MET), (5.1, MET), (None, NEEDS_INPUT)])
def test_no_winter_stack_on_thin_silurian_soil(feet, expected):
    assert result(stacked(ledge(6), bedrock=feet), "spreading.stack-bedrock") is expected
