"""NR 243.14(6) to (8): a CAFO's winter spreading, and its emergencies."""

from tests.worksheets.spreading.support import (
    BREACH,
    FIELD,
    LIQUID,
    SOLID,
    YEARS,
    case,
    cases,
    crop,
    farm,
    plan,
    spread,
)
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome, result
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.winter import Emergency

SOLID_RULES = ("spreading.winter-solid", "spreading.winter-solid-period")
LIQUID_RULES = ("spreading.winter-liquid-frozen", "spreading.winter-liquid-snow", "spreading.winter-liquid-period")
SOLID_SITE, SOLID_RATE = "spreading.winter-solid-site", "spreading.winter-solid-rate"
LIQUID_SITE, LIQUID_RATE = "spreading.winter-liquid-site", "spreading.winter-liquid-rate"
APPROVED = "spreading.winter-site-approved"
JANUARY, FEBRUARY = "2026-01-15", "2026-02-15"
SURFACE, AT_ONCE, INJECTED = {"method": "surface"}, {"method": "incorporated", "hours": 0}, {"method": "injected"}
FROZEN = SURFACE | {"date": JANUARY, "frozen": True}
ON_FROST, IN_EMERGENCY = SOLID | FROZEN, LIQUID | FROZEN | {"emergency": "Breach"}


def cafo(emergency=(), **field):
    made = farm(cafo=True, **field)
    made.enter(Emergency, name="Breach", **BREACH | {"storage_kept": True, "unforeseen": True} | dict(emergency))
    return made


ALLOWED, BY_TABLE, BARRED, UNKNOWN = "allowed", "allowed within the table", "barred", "unknown"


def ruling(made, rules, table_rule):
    """What the rules on frost, snow and season make of the application, and whether Table 4 or 5 then applies."""
    found = {result(made, rule) for rule in rules}
    if NOT_MET in found:
        return BARRED
    if NEEDS_INPUT in found:
        return UNKNOWN
    return ALLOWED if result(made, table_rule) is NOT_APPLICABLE else BY_TABLE


def ground(snow, frozen):
    return {"snow": snow, "frozen": frozen}


THAWED = [ground(snow=0, frozen=False), ground(snow=0.9, frozen=False)]
FROST = [ground(snow=0, frozen=True), ground(snow=0.9, frozen=True)]
SNOW = [ground(snow, frozen) for snow in (1, 4) for frozen in (False, True)]
DEEP_SNOW = [ground(snow=4.1, frozen=False), ground(snow=4.1, frozen=True)]
SNOW_BLANK, FROST_BLANK = [ground(snow=None, frozen=False)], [ground(snow=0, frozen=None)]


@cases(
    ("grounds", "way", "in_january", "in_february"),
    [
        case("left on thawed ground", THAWED, SURFACE, ALLOWED, ALLOWED),
        case("left on frost", FROST, SURFACE, BY_TABLE, BARRED),
        case("left on 1 to 4 in of snow", SNOW, SURFACE, BY_TABLE, BARRED),
        case("left on deep snow", DEEP_SNOW, SURFACE, BY_TABLE, BARRED),
        case("left, with snow blank", SNOW_BLANK, SURFACE, BY_TABLE, UNKNOWN),
        case("left, with frost blank", FROST_BLANK, SURFACE, BY_TABLE, UNKNOWN),
        case("incorporated in thawed ground", THAWED, AT_ONCE, ALLOWED, ALLOWED),
        case("incorporated through frost", FROST, AT_ONCE, ALLOWED, ALLOWED),
        case("incorporated through 1 to 4 in of snow", SNOW, AT_ONCE, ALLOWED, ALLOWED),
        case("incorporated through deep snow", DEEP_SNOW, AT_ONCE, BARRED, BARRED),
        case("incorporated, with snow blank", SNOW_BLANK, AT_ONCE, UNKNOWN, UNKNOWN),
        case("incorporated, with frost blank", FROST_BLANK, AT_ONCE, ALLOWED, ALLOWED),
    ],
)
def test_solid_manure_in_winter(grounds, way, in_january, in_february):
    for entries in grounds:
        for day, expected in [(JANUARY, in_january), (FEBRUARY, in_february)]:
            made = spread(cafo(slope=10), SOLID, date=day, **entries, **way)
            assert ruling(made, SOLID_RULES, SOLID_SITE) == expected, (entries, day)


@cases(
    ("grounds", "way", "in_january", "in_february"),
    [
        case("left on thawed ground", THAWED, SURFACE, ALLOWED, BARRED),
        case("left on frost or snow", FROST + SNOW + DEEP_SNOW, SURFACE, BARRED, BARRED),
        case("incorporated through up to 4 in of snow", THAWED + FROST + SNOW, AT_ONCE, ALLOWED, ALLOWED),
        case("incorporated through deep snow", DEEP_SNOW, AT_ONCE, BARRED, BARRED),
        case("injected in any ground", THAWED + FROST + SNOW + DEEP_SNOW, INJECTED, ALLOWED, ALLOWED),
    ],
)
@cases("emergency", [case("no emergency", None), case("an emergency lifts the bar", "Breach")])
def test_liquid_manure_in_winter(grounds, way, in_january, in_february, emergency):
    for entries in grounds:
        for day, usual in [(JANUARY, in_january), (FEBRUARY, in_february)]:
            made = spread(cafo(), date=day, emergency=emergency, **entries, **way)
            expected = BY_TABLE if emergency and usual == BARRED else usual
            assert ruling(made, LIQUID_RULES, LIQUID_SITE) == expected, (entries, day)


@cases("blank", ["snow", "frozen", "method"])
def test_a_blank_allows_no_liquid_on_the_surface(blank):
    made = spread(cafo(), **SURFACE | {"date": JANUARY, "frozen": blank == "method", blank: None})
    assert ruling(made, LIQUID_RULES, LIQUID_SITE) == UNKNOWN


@cases(("day", "barred"), [("01-31", False), ("02-01", True), ("03-31", True), ("04-01", False)])
def test_the_high_risk_period(day, barred):
    made = spread(spread(cafo(), ON_FROST, date=f"2026-{day}"), date=f"2026-{day}", **SURFACE)
    assert {result(made, rules[-1]) for rules in (SOLID_RULES, LIQUID_RULES)} == {NOT_MET if barred else NOT_APPLICABLE}


def test_incorporation_in_the_period_gets_a_caution():
    assert result(spread(cafo(), SOLID, date=FEBRUARY, frozen=True), SOLID_RULES[1]) is ADVICE


def test_solid_manure_is_not_incorporated_in_deep_snow_even_later():
    assert result(spread(cafo(), SOLID, date=JANUARY, snow=6, hours=2), SOLID_RULES[0]).is_open


FEATURES = {
    "lakes": ["lake"],
    "streams": ["stream", "inlet"],
    "channels": ["channel", "wetland"],
    "conduits": ["conduit", "private_well"],
}
NARROW = {"lakes": 1000, "streams": 300, "channels": 200, "conduits": 300}
WIDE = {"lakes": 2000, "streams": 600, "channels": 400, "conduits": 600}


@cases(
    ("manure", "rule", "slope", "limits"),
    [
        case("solid on 6%", ON_FROST, SOLID_SITE, 6, NARROW),
        case("solid on 6.1%", ON_FROST, SOLID_SITE, 6.1, WIDE),
        case("solid on 9%", ON_FROST, SOLID_SITE, 9, WIDE),
        case("liquid on 2%", IN_EMERGENCY, LIQUID_SITE, 2, NARROW),
        case("liquid on 6%", IN_EMERGENCY, LIQUID_SITE, 6, NARROW),
    ],
)
def test_the_setbacks_of_tables_4_and_5(manure, rule, slope, limits):
    made = spread(cafo(slope=slope), manure)
    for kind, feet in limits.items():
        for feature in FEATURES[kind]:
            for distance, expected in [(feet - 1, NOT_MET), (feet, NOT_MET), (feet + 1, MET)]:
                made.enter(CropField, name=FIELD, **{feature: distance})
                assert result(made, rule) is expected, (feature, distance)


@cases(
    ("manure", "field", "tillage", "expected"),
    [
        case("solid, too steep", ON_FROST, {"slope": 9.1}, "contour", NOT_MET),
        case("solid, slope blank", ON_FROST, {"slope": None}, "contour", NEEDS_INPUT),
        case("solid, distances blank", ON_FROST, {"clear": None}, "contour", NEEDS_INPUT),
        case("solid, plowed and level", ON_FROST, {"slope": 2}, "plowed", MET),
        case("solid, plowed off the contour on a slope", ON_FROST, {"slope": 2.1}, "plowed", NOT_MET),
        case("solid, not tilled", ON_FROST, {}, "none", NOT_MET),
        case("solid, tillage blank", ON_FROST, {}, None, NEEDS_INPUT),
        case("solid, long-term no-till", ON_FROST, {"no_till": True}, "none", MET),
        case("liquid, too steep", IN_EMERGENCY, {"slope": 6.1}, "contour", NOT_MET),
        case("liquid, slope blank", IN_EMERGENCY, {"slope": None}, "contour", NEEDS_INPUT),
        case("liquid, plowed and level", IN_EMERGENCY, {"slope": 2}, "plowed", MET),
        case("liquid, plowed off the contour on a slope", IN_EMERGENCY, {"slope": 2.1}, "plowed", NOT_MET),
        case("liquid, long-term no-till", IN_EMERGENCY, {"no_till": True}, "none", NOT_MET),
    ],
)
def test_the_slope_and_tillage_of_tables_4_and_5(manure, field, tillage, expected):
    made = spread(cafo(**field), manure)
    for year in YEARS:
        crop(made, year, tillage=tillage)
    assert result(made, SOLID_SITE if manure is ON_FROST else LIQUID_SITE) is expected


@cases(
    ("slope", "solids", "expected"),
    [
        case("12% solids on a gentle slope", 6, 12, MET),
        case("19% on a steeper one", 7, 19, NOT_MET),
        case("20% on a steeper one", 7, 20, NOT_MET),
        case("20.1% on a steeper one", 7, 20.1, MET),
    ],
)
def test_the_solids_of_table_4(slope, solids, expected):
    made = spread(cafo(slope=slope), ON_FROST)
    made.enter(Source, name="Pack", solids=solids)
    assert result(made, SOLID_SITE) is expected


@cases(
    ("manure", "slope", "phosphate", "most"),
    [
        case("solid on 6%, held by phosphate", ON_FROST, 6, 4, 15),
        case("solid on 9%, held by phosphate", ON_FROST, 9, 4, 15),
        case("liquid on 2%, held by volume", IN_EMERGENCY, 2, 4, 7000),
        case("liquid on 2.1%, held by volume", IN_EMERGENCY, 2.1, 4, 3500),
        case("rich liquid on 2%, held by phosphate", IN_EMERGENCY, 2, 10, 6000),
        case("rich liquid on 6%, held by phosphate", IN_EMERGENCY, 6, 10, 3000),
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


@cases(
    ("manure", "use", "other"),
    [
        case("solid manure", ON_FROST, "solid", "emergency"),
        case("liquid in an emergency", IN_EMERGENCY, "emergency", "solid"),
    ],
)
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
        case("in order", {}, MET, MET),
        case("reported a day late", {"reported": "2025-12-16"}, NOT_MET, NOT_MET),
        case("never reported", {"reported": None}, NOT_MET, NOT_MET),
        case("never approved", {"approved": None}, NOT_MET, NOT_MET),
        case("storage was not kept", {"storage_kept": False}, NOT_MET, NOT_MET),
        case("cause not answered", {"unforeseen": None}, NEEDS_INPUT, NEEDS_INPUT),
        case("no last day", {"ends": None}, NEEDS_INPUT, NEEDS_INPUT),
        case("over the day before", {"ends": "2026-01-14"}, MET, NOT_MET),
        case("approved the day after", {"approved": "2026-01-16", "reported": "2026-01-17"}, MET, NOT_MET),
    ],
)
def test_an_emergency(entries, qualifies, excuses):
    made = spread(cafo(entries), IN_EMERGENCY)
    assert (result(made, "spreading.emergency"), result(made, LIQUID_RULES[0])) == (qualifies, excuses)


def test_a_report_from_before_the_emergency_is_no_report_of_it():
    assert result(cafo({"reported": "2024-12-15"}), "spreading.emergency").is_open


@cases(("day", "barred"), [("2026-01-31", False), ("2026-02-01", True), ("2026-03-31", True), ("2026-04-01", False)])
def test_solid_manure_on_frozen_ground(day, barred):
    made = spread(farm(cafo=True, winter_uses="solid", winter_index=1), SOLID, method="surface", frozen=True, date=day)
    assert (result(made, "spreading.winter-solid-period") is NOT_MET) is barred
    assert (result(made, "spreading.winter-solid-rate") is MET) is not barred


@cases(("snow", "status"), [(4, MET), ("4.5", NOT_MET)])
def test_solid_manure_incorporated_through_snow(snow, status):
    assert result(spread(farm(cafo=True), SOLID, date="2026-01-10", snow=snow), "spreading.winter-solid") is status


def test_surface_liquid_in_march_on_bare_ground():
    found = outcome(spread(farm(cafo=True), method="surface", date="2026-03-15"), "spreading.winter-liquid-period")
    assert (found.status, found.citation) == (NOT_MET, "NR 243.14(7)(c)")


def test_injection_at_no_depth_is_surface_spreading():
    made = spread(farm(cafo=True), date="2026-01-10", frozen=True, depth=0)
    assert result(made, "spreading.winter-liquid-frozen") is NOT_MET


@cases(("depth", "status"), [("0.5", NEEDS_APPROVAL), ("3.9", NEEDS_APPROVAL), (4, MET)])
@cases(
    ("rule", "day"),
    [
        ("liquid-frozen", {"date": "2026-01-10", "frozen": True}),
        ("liquid-snow", {"date": "2026-01-10", "snow": 1}),
        ("liquid-period", {"date": "2026-03-15"}),
        ("solid", {"date": "2026-01-10", "frozen": True, **SOLID, "method": "injected", "hours": None}),
    ],
)
def test_shallow_injection_does_not_meet_a_winter_rule(rule, day, depth, status):
    assert result(spread(farm(cafo=True), **day | {"depth": depth}), f"spreading.winter-{rule}") is status


def test_shallow_injection_is_not_questioned_where_the_surface_would_do():
    made = spread(farm(cafo=True), date="2026-01-10", snow="0.5", depth=2)
    assert result(made, "spreading.winter-liquid-snow") is MET
