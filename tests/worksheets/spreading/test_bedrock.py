"""NR 151.075: manure on Silurian bedrock."""

from tests.worksheets.spreading.support import (
    FIELD,
    LIQUID,
    SOLID,
    YEARS,
    case,
    cases,
    crop,
    farm,
    on_bedrock,
    plan,
    spread,
    under_cover,
)
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome, result
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.applications import Today
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Analysis, Source
from worksheets.spreading.rules.advice import Answer, advice

OPTION, WORKED_IN = "spreading.bedrock-option", "spreading.bedrock-incorporation"
PRE_TILLAGE, SURFACE_RATE = "spreading.bedrock-pre-tillage", "spreading.bedrock-surface-rate"
SURFACE = {"method": "surface", "depth": None, "pre_tillage": False}
TABLE_1 = {
    "sand": (6750, 6750, 13500),
    "sandy-loam": (13500, 13500, 27000),
    "loam": (13500, 13500, 27000),
    "silt-loam": (13500, 13500, 27000),
    "clay-loam": (13500, 13500, 20000),
    "clay": (6750, 6750, 13500),
    "silt": (6750, 6750, 13500),
    "muck": (6750, 6750, 13500),
}


def no_till(feet, **field):
    made = on_bedrock(feet, no_till=True, **field)
    for year in YEARS:
        crop(made, year, tillage="none")
    return made


def today(made, **entries):
    day = {"date": "2026-05-04", "source": "Pond", "method": "injected", "depth": 4, "pre_tillage": True}
    made.enter(Today, **day | {"frozen": False, "snow": 0, "soil": "dry", "rain": 0} | entries)
    return advice(made.book, made.book.rows(CropField)[0])


@cases(
    ("rule", "entry", "expected"),
    [
        case(
            "depth of soil", "spreading.bedrock-depth", "bedrock", {1.9: NOT_MET, 2: MET, 20: MET, 20.1: NOT_APPLICABLE}
        ),
        case("water table", "spreading.bedrock-water-table", "water_table", {23: NOT_MET, 24: NOT_MET, 25: MET}),
        case(
            "how the depth was found", "spreading.bedrock-verified", "bedrock_found", {"assumed": NOT_MET, "map": MET}
        ),
        case("ranking", "spreading.bedrock-ranked", "ranked", {False: NOT_MET, True: MET}),
        case("off Silurian bedrock", "spreading.bedrock-depth", "silurian", {False: NOT_APPLICABLE}),
    ],
)
def test_the_field_decides(rule, entry, expected):
    made = spread(on_bedrock(1.5 if entry == "silurian" else 4))
    for value, status in (expected | {None: NEEDS_INPUT}).items():
        made.enter(CropField, name=FIELD, **{entry: value})
        assert result(made, rule) is status, value


@cases(("day", "expected"), [("2018-06-30", NOT_APPLICABLE), ("2018-07-01", NOT_MET)])
def test_the_standards_bind_from_july_2018(day, expected):
    assert result(spread(on_bedrock(1), date=day), "spreading.bedrock-depth") is expected


@cases(
    ("rule", "feet", "entries", "expected"),
    [
        case("frost on thin soil", "spreading.bedrock-winter", 4.9, {"frozen": True}, NOT_MET),
        case("a trace of snow at 5 ft", "spreading.bedrock-winter", 5, {"snow": 0.1}, NOT_MET),
        case("frost on deeper soil", "spreading.bedrock-winter", 5.1, {"frozen": True}, NOT_APPLICABLE),
        case("bare and thawed", "spreading.bedrock-winter", 5, {}, MET),
        case("snow not recorded", "spreading.bedrock-winter", 5, {"snow": None}, NEEDS_INPUT),
        case("frost not recorded", "spreading.bedrock-winter", 5, {"frozen": None}, NEEDS_INPUT),
        case("under an inch forecast", "spreading.bedrock-forecast", 5, {"rain": 0.9}, MET),
        case("an inch forecast", "spreading.bedrock-forecast", 5, {"rain": 1}, MET),
        case("over an inch forecast", "spreading.bedrock-forecast", 5, {"rain": 1.1}, NOT_MET),
        case("no forecast recorded", "spreading.bedrock-forecast", 5, {"rain": None}, NEEDS_INPUT),
        case("heavy rain on deeper soil", "spreading.bedrock-forecast", 5.1, {"rain": 2}, NOT_APPLICABLE),
        case("it stayed put", "spreading.bedrock-retained", 10, {}, MET),
        case("it ran off", "spreading.bedrock-retained", 10, {"ran_off": True}, NOT_MET),
        case("runoff not recorded", "spreading.bedrock-retained", 10, {"ran_off": None}, NEEDS_INPUT),
    ],
)
def test_conditions_on_the_day(rule, feet, entries, expected):
    assert result(spread(on_bedrock(feet), **entries), rule) is expected


@cases(("feet", "expected"), [(5, NOT_MET), (5.1, NOT_APPLICABLE)])
def test_ranking_is_needed_up_to_five_feet(feet, expected):
    assert result(spread(on_bedrock(feet, ranked=False)), "spreading.bedrock-ranked") is expected


@cases(
    ("feet", "manure", "hours", "depth", "paragraph"),
    [
        case("liquid on 2 ft", 2, LIQUID, 24, 4, "(10)(b)2."),
        case("liquid on 3 ft", 3, LIQUID, 24, 4, "(10)(b)2."),
        case("liquid on 3.1 ft", 3.1, LIQUID, 24, 6, "(11)(b)2."),
        case("liquid on 5 ft", 5, LIQUID, 24, 6, "(11)(b)2."),
        case("liquid on 5.1 ft", 5.1, LIQUID, 24, 6, "(12)(a)2."),
        case("liquid on 20 ft", 20, LIQUID, 24, 6, "(12)(a)2."),
        case("solid on 2 ft", 2, SOLID, 72, 4, "(10)(a)1."),
        case("solid on 3 ft", 3, SOLID, 72, 4, "(10)(a)1."),
        case("solid on 3.1 ft", 3.1, SOLID, 72, 6, "(11)(a)1."),
        case("solid on 5 ft", 5, SOLID, 72, 6, "(11)(a)1."),
    ],
)
def test_hours_and_depth_of_incorporation(feet, manure, hours, depth, paragraph):
    for after, inches, expected in [
        (hours - 1, depth - 1, MET),
        (hours, depth, MET),
        (hours + 1, depth, NOT_MET),
        (hours, depth + 0.1, NOT_MET),
        (None, depth, NEEDS_INPUT),
        (hours, None, NEEDS_INPUT),
    ]:
        found = outcome(spread(on_bedrock(feet), manure, method="incorporated", hours=after, depth=inches), WORKED_IN)
        assert (found.status, found.citation) == (expected, f"NR 151.075{paragraph}")


@cases("rule", [WORKED_IN, OPTION, PRE_TILLAGE, SURFACE_RATE])
def test_solid_manure_has_no_paragraph_below_five_feet(rule):
    assert result(spread(on_bedrock(5.1), SOLID, rate=30, **SURFACE), rule) is NOT_APPLICABLE


@cases("rule", [WORKED_IN, OPTION, PRE_TILLAGE, SURFACE_RATE])
def test_a_blank_depth_or_form_passes_nothing(rule):
    assert result(spread(on_bedrock(None), **SURFACE), rule) is NEEDS_INPUT
    made = spread(on_bedrock(4), **SURFACE)
    made.enter(Source, name="Pond", solids=None)
    assert result(made, rule) is NEEDS_INPUT


@cases(
    ("cafo", "solids", "expected"),
    [
        case("11% is liquid with no permit", False, 11, NOT_MET),
        case("11.1% is solid with no permit", False, 11.1, NOT_APPLICABLE),
        case("11.9% is liquid at a CAFO", True, 11.9, NOT_MET),
        case("12% is solid at a CAFO", True, 12, NOT_APPLICABLE),
    ],
)
def test_the_line_between_liquid_and_solid_depends_on_the_permit(cafo, solids, expected):
    made = spread(on_bedrock(4, cafo=cafo), pre_tillage=False)
    made.enter(Source, name="Pond", solids=solids)
    assert result(made, PRE_TILLAGE) is expected


@cases("feet", [3, 5, 20])
def test_pre_tillage_and_the_two_exemptions(feet):
    for tilled, expected in [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)]:
        assert result(spread(on_bedrock(feet), pre_tillage=tilled), PRE_TILLAGE) is expected
    for made, expected in [
        (spread(on_bedrock(feet), **SURFACE), (NOT_MET, NOT_MET)),
        (spread(no_till(feet), **SURFACE), (NOT_APPLICABLE, NOT_APPLICABLE)),
        (spread(under_cover(on_bedrock(feet)), established=True, **SURFACE), (NOT_APPLICABLE, NOT_APPLICABLE)),
        (spread(on_bedrock(feet), established=None, **SURFACE), (NEEDS_INPUT, NEEDS_INPUT)),
        (spread(on_bedrock(feet, erosion_exemption="2025-01-01"), **SURFACE), (NOT_APPLICABLE, NOT_MET)),
    ]:
        assert (result(made, PRE_TILLAGE), result(made, WORKED_IN)) == expected


def test_an_erosion_exemption_does_not_reach_back():
    assert result(spread(on_bedrock(4, erosion_exemption="2026-10-01"), pre_tillage=False), PRE_TILLAGE) is NOT_MET


def test_a_perennial_is_not_established_before_it_is_planted():
    made = spread(on_bedrock(4), established=None, **SURFACE)
    crop(made, 2026, crop="alfalfa", planted="2026-08-10")
    assert result(made, WORKED_IN).is_open


@cases(("before", "expected"), [("grass-hay", NOT_APPLICABLE), ("corn-silage", NEEDS_INPUT)])
def test_hay_that_follows_corn_is_not_taken_to_be_standing(before, expected):
    made = spread(on_bedrock(4), established=None, date="2025-10-20", **SURFACE)
    crop(made, 2025, crop=before)
    crop(made, 2026, crop="grass-hay", planted=None)
    assert result(made, WORKED_IN) is expected


@cases(("plowed", "expected"), [(2026, NOT_MET), (2025, NOT_MET), (2024, NOT_MET), (2023, NOT_APPLICABLE)])
def test_a_field_plowed_for_any_of_three_crops_is_not_in_long_term_no_till(plowed, expected):
    made = spread(no_till(4), **SURFACE)
    crop(made, plowed, tillage="plowed")
    assert result(made, WORKED_IN) is expected


def test_silurian_bedrock_within_twenty_feet_cannot_be_deeper():
    made = spread(on_bedrock(25, bedrock_found="assumed"), **SURFACE)
    assert [result(made, rule) for rule in ("spreading.field", "spreading.bedrock-verified")] == [NOT_MET, NOT_MET]
    assert today(made).answer is Answer.NO


def test_a_field_that_drains_to_a_depression_is_asked_for_its_slope():
    made = spread(farm(features="to-depression", slope=None), **SURFACE)
    assert result(made, "spreading.slope-to-depression") is NEEDS_INPUT


@cases("feet", [3, 5])
def test_cover_does_not_silently_excuse_solid_manure(feet):
    assert result(spread(no_till(feet), SOLID, **SURFACE), WORKED_IN) is NEEDS_APPROVAL


@cases(("feet", "cap"), [(3, 6750), (5, 6750), (5.1, 10000)])
def test_the_cap_on_each_surface_application(feet, cap):
    for rate, expected in [(cap - 1, MET), (cap, MET), (cap + 1, NOT_MET), (None, NEEDS_INPUT)]:
        assert result(spread(no_till(feet), rate=rate, **SURFACE), SURFACE_RATE) is expected
    assert (
        result(spread(on_bedrock(feet), rate=cap + 1, method="incorporated", hours=24), SURFACE_RATE) is NEEDS_APPROVAL
    )
    assert result(spread(on_bedrock(feet), rate=cap + 1), SURFACE_RATE) is NOT_APPLICABLE


@cases("texture", TABLE_1)
@cases(("column", "feet"), [case("2 to 3 ft", 0, 3), case("3 to 5 ft", 1, 5), case("5 to 20 ft", 2, 20)])
def test_table_1(texture, column, feet):
    most = TABLE_1[texture][column]
    for rate, expected in [(most - 1, MET), (most, MET), (most + 1, NOT_MET)]:
        assert result(spread(on_bedrock(feet, texture=texture), rate=rate), OPTION) is expected


def test_table_1_needs_the_texture():
    assert result(spread(on_bedrock(4, texture=None), rate=10000), OPTION) is NEEDS_INPUT


@cases(
    ("feet", "earlier", "expected"),
    [
        case("4 ft, the same day", 4, "2026-05-04", NOT_MET),
        case("4 ft, six days before", 4, "2026-04-28", NOT_MET),
        case("4 ft, seven days before", 4, "2026-04-27", MET),
        case("4 ft, undated", 4, None, NEEDS_INPUT),
        case("3 ft, the same crop year", 3, "2025-10-01", NOT_MET),
        case("3 ft, another crop year within 365 days", 3, "2025-05-05", NEEDS_APPROVAL),
        case("3 ft, a full year before", 3, "2025-05-04", MET),
    ],
)
@cases("order", [case("entered in order", 1), case("entered in reverse", -1)])
def test_table_1_is_by_the_year_on_the_thinnest_soil_and_otherwise_by_the_week(feet, earlier, expected, order):
    made = on_bedrock(feet)
    for day in [earlier, "2026-05-04"][::order]:
        spread(made, date=day, rate=7000)
    assert result(made, OPTION if earlier else "spreading.entry-placed") is expected
    assert earlier or result(made, OPTION) is NEEDS_INPUT


@cases(
    ("acres", "strips", "expected"),
    [
        case("two halves side by side", 20, ("East", "West"), MET),
        case("the same strip twice", 20, ("East", "east"), NOT_MET),
        case("two halves with no names", 20, (None, None), NEEDS_INPUT),
        case("one half with no name", 20, ("East", None), NEEDS_INPUT),
        case("too large to lie apart", 21, (None, None), NOT_MET),
        case("too large to lie apart, though named", 21, ("East", "West"), NOT_MET),
        case("no acres", None, ("East", "West"), NEEDS_INPUT),
    ],
)
def test_parts_of_a_field_add_up_where_they_overlap(acres, strips, expected):
    made = on_bedrock(4)
    for strip in strips:
        spread(made, rate=7000, acres=acres, strip=strip)
    assert result(made, OPTION) is expected


def test_a_plan_counts_what_is_logged():
    assert result(plan(spread(on_bedrock(3), date="2026-10-15", rate=7000), rate=7000), OPTION) is NOT_MET


@cases("feet", [3, 5])
@cases(("tons", "expected"), [(14.9, MET), (15, MET), (15.1, NOT_MET), (None, NEEDS_INPUT)])
def test_fifteen_tons_a_year(feet, tons, expected):
    assert result(spread(on_bedrock(feet), SOLID, rate=tons), OPTION) is expected


@cases(("density", "tons", "expected"), [(8, 54, MET), (8, 54.1, NOT_MET), (None, 5, NEEDS_INPUT)])
def test_liquid_logged_in_tons_is_held_to_gallons(density, tons, expected):
    made = spread(on_bedrock(4), unit="ton", rate=tons)
    made.enter(Source, name="Pond", density=density)
    assert result(made, OPTION) is expected


BEYOND_OPTION_A = [
    case("liquid on 3 ft", 3, LIQUID, 14000),
    case("liquid on 5 ft", 5, LIQUID, 14000),
    case("liquid on 20 ft", 20, LIQUID, 28000),
    case("solid on 3 ft", 3, SOLID, 16),
    case("solid on 5 ft", 5, SOLID, 16),
]


@cases(("feet", "manure", "rate"), BEYOND_OPTION_A)
def test_the_timing_option(feet, manure, rate):
    for day, expected in [("05-14", NOT_MET), ("05-15", MET), ("05-25", MET), ("05-26", NEEDS_APPROVAL)]:
        assert result(spread(on_bedrock(feet), manure, rate=rate, date=f"2026-{day}"), OPTION) is expected
    made = spread(under_cover(on_bedrock(feet)), manure, rate=rate, established=True)
    assert result(made, OPTION) is MET
    crop(made, 2026, need=10)
    assert result(made, OPTION) is NOT_MET


@cases(("feet", "manure", "rate"), BEYOND_OPTION_A)
def test_the_treatment_option(feet, manure, rate):
    made = spread(on_bedrock(feet), manure, rate=rate)
    for count, expected in [(499_999, MET), (500_000, NOT_MET), (500_001, NOT_MET), (None, NOT_MET)]:
        made.enter(Source, name=manure["source"], coliform=count)
        assert result(made, OPTION) is expected


def test_a_later_sample_does_not_show_that_earlier_manure_was_treated():
    made = spread(on_bedrock(4), rate=14000)
    made.enter(Source, name="Pond", nitrogen=None)
    figures = {"solids": 5, "nitrogen": 10, "phosphate": 4, "basis": "lb/1000 gal", "coliform": 1000}
    made.enter(Analysis, source="Pond", sampled="2026-11-01", **figures)
    assert result(made, OPTION).is_open


@cases("manure", [case("liquid", LIQUID), case("solid", SOLID)])
def test_the_crops_need_caps_the_rate_option(manure):
    made = spread(on_bedrock(4), manure)
    crop(made, 2026, need=5)
    assert result(made, OPTION) is NOT_MET


@cases(
    ("feature", "feet", "field"),
    [
        ("community_well", 1000, {}),
        ("public_well", 250, {"side": "downslope"}),
        ("private_well", 250, {"side": "downslope"}),
        ("conduit", 300, {}),
        ("conduit", 300, {"side": "upslope"}),
        ("conduit", 100, {"side": "downslope"}),
        ("channel", 100, {"features": "to-conduit"}),
    ],
)
def test_setbacks(feature, feet, field):
    made = spread(no_till(10, **field))
    for distance, expected in [(feet - 1, NOT_MET), (feet, NOT_MET), (feet + 1, MET)]:
        made.enter(CropField, name=FIELD, **{feature: distance})
        assert result(made, "spreading.bedrock-setbacks") is expected
    made.enter(CropField, name=FIELD, clear=None, **{feature: None})
    assert result(made, "spreading.bedrock-setbacks") is NEEDS_INPUT


@cases(
    ("rule", "inside", "outside"),
    [
        case("beside a depression", "spreading.closed-depression", {"depression": 100}, {"depression": 101}),
        case(
            "on a slope that drains to one",
            "spreading.slope-to-depression",
            {"slope": 6, "features": "to-depression"},
            {"slope": 5.9},
        ),
    ],
)
def test_closed_depressions(rule, inside, outside):
    for entries, expected in [
        ({}, MET),
        (SURFACE, NOT_MET),
        (SURFACE | {"established": True}, NOT_APPLICABLE),
        ({"method": "incorporated", "hours": 24, "before_rain": True}, MET),
        ({"method": "incorporated", "hours": 25, "before_rain": True}, NOT_MET),
        ({"method": "incorporated", "hours": 24, "before_rain": False}, NOT_MET),
        ({"method": "incorporated", "hours": 24}, NEEDS_INPUT),
    ]:
        assert result(spread(under_cover(on_bedrock(10, **inside)), **entries), rule) is expected
    assert result(spread(farm(**inside), **SURFACE), rule) is NOT_MET
    assert result(spread(on_bedrock(10, **inside | outside), **SURFACE), rule) is NOT_APPLICABLE


def test_today_gives_what_table_1_leaves():
    given = today(spread(on_bedrock(4, texture="clay"), date="2026-05-01", rate=3000))
    assert (given.answer, given.rate.value) == (Answer.CONDITIONS, 3750)


@cases(("feet", "expected"), [(1.9, Answer.NO), (None, Answer.UNKNOWN)])
def test_today_is_no_go_on_soil_that_may_be_too_thin(feet, expected):
    assert today(on_bedrock(feet)).answer is expected


def test_today_speaks_of_a_contaminated_well():
    made = on_bedrock(10)
    made.enter(Plan, wells=False)
    assert today(made, established=True, method="surface", pre_tillage=False).answer is not Answer.GO


@cases(("rate", "status"), [(6750, MET), (6751, NOT_MET)])
def test_surface_liquid_on_an_established_crop(rate, status):
    found = outcome(
        spread(on_bedrock(4), method="surface", established=True, rate=rate), "spreading.bedrock-surface-rate"
    )
    assert (found.status, found.citation) == (status, "NR 151.075(11)(c)")


@cases(
    ("feet", "manure", "entries", "rule", "citation"),
    [
        case("pre-tillage on 3 ft", 3, LIQUID, {}, PRE_TILLAGE, "NR 151.075(10)(b)1."),
        case("pre-tillage on 20 ft", 20, LIQUID, {}, PRE_TILLAGE, "NR 151.075(12)(a)1."),
        case("the rate of liquid on 20 ft", 20, LIQUID, {}, OPTION, "NR 151.075(12)(a)3.a."),
        case(
            "the timing of liquid on 20 ft",
            20,
            LIQUID,
            {"rate": 28000, "date": "2026-05-20"},
            OPTION,
            "NR 151.075(12)(a)3.b.",
        ),
        case("the rate of solid on 3 ft", 3, SOLID, {}, OPTION, "NR 151.075(10)(a)2.a."),
        case(
            "the timing of solid on 5 ft", 5, SOLID, {"rate": 16, "date": "2026-05-20"}, OPTION, "NR 151.075(11)(a)2.b."
        ),
        case("the surface cap on 3 ft", 3, LIQUID, SURFACE, SURFACE_RATE, "NR 151.075(10)(c)"),
        case("the surface cap on 20 ft", 20, LIQUID, SURFACE, SURFACE_RATE, "NR 151.075(12)(b)"),
    ],
)
def test_the_band_and_the_form_choose_the_paragraph(feet, manure, entries, rule, citation):
    found = outcome(spread(on_bedrock(feet), manure, **entries), rule)
    assert (found.status, found.citation) == (MET, citation)
