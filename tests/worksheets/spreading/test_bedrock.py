"""NR 151.075: manure on Silurian bedrock."""

import pytest

from tests.worksheets.spreading.support import FIELD, LIQUID, SOLID, YEARS, crop, farm, ledge, plan, spread, under_cover
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome, result
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Analysis, Source
from worksheets.spreading.records.records import Today
from worksheets.spreading.rules.advice import Answer, advice

cases = pytest.mark.parametrize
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
    made = ledge(feet, no_till=True, **field)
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
        ("spreading.bedrock-depth", "bedrock", {1.9: NOT_MET, 2: MET, 20: MET, 20.1: NOT_APPLICABLE}),
        ("spreading.bedrock-water-table", "water_table", {23: NOT_MET, 24: NOT_MET, 25: MET}),
        ("spreading.bedrock-verified", "bedrock_found", {"assumed": NOT_MET, "map": MET}),
        ("spreading.bedrock-ranked", "ranked", {False: NOT_MET, True: MET}),
        ("spreading.bedrock-depth", "silurian", {False: NOT_APPLICABLE}),
    ],
)
def test_the_field_decides(rule, entry, expected):
    made = spread(ledge(1.5 if entry == "silurian" else 4))
    for value, status in (expected | {None: NEEDS_INPUT}).items():
        made.enter(CropField, name=FIELD, **{entry: value})
        assert result(made, rule) is status, value


@cases(("day", "expected"), [("2018-06-30", NOT_APPLICABLE), ("2018-07-01", NOT_MET)])
def test_the_standards_bind_from_july_2018(day, expected):
    assert result(spread(ledge(1), date=day), "spreading.bedrock-depth") is expected


@cases(
    ("rule", "feet", "entries", "expected"),
    [
        ("spreading.bedrock-winter", 4.9, {"frozen": True}, NOT_MET),
        ("spreading.bedrock-winter", 5, {"snow": 0.1}, NOT_MET),
        ("spreading.bedrock-winter", 5.1, {"frozen": True}, NOT_APPLICABLE),
        ("spreading.bedrock-winter", 5, {}, MET),
        ("spreading.bedrock-winter", 5, {"snow": None}, NEEDS_INPUT),
        ("spreading.bedrock-winter", 5, {"frozen": None}, NEEDS_INPUT),
        ("spreading.bedrock-forecast", 5, {"rain": 0.9}, MET),
        ("spreading.bedrock-forecast", 5, {"rain": 1}, MET),
        ("spreading.bedrock-forecast", 5, {"rain": 1.1}, NOT_MET),
        ("spreading.bedrock-forecast", 5, {"rain": None}, NEEDS_INPUT),
        ("spreading.bedrock-forecast", 5.1, {"rain": 2}, NOT_APPLICABLE),
        ("spreading.bedrock-retained", 10, {}, MET),
        ("spreading.bedrock-retained", 10, {"ran_off": True}, NOT_MET),
        ("spreading.bedrock-retained", 10, {"ran_off": None}, NEEDS_INPUT),
    ],
)
def test_conditions_on_the_day(rule, feet, entries, expected):
    assert result(spread(ledge(feet), **entries), rule) is expected


@cases(("feet", "expected"), [(5, NOT_MET), (5.1, NOT_APPLICABLE)])
def test_ranking_is_needed_up_to_five_feet(feet, expected):
    assert result(spread(ledge(feet, ranked=False)), "spreading.bedrock-ranked") is expected


@cases(
    ("feet", "manure", "hours", "depth", "paragraph"),
    [
        (2, LIQUID, 24, 4, "(10)(b)2."),
        (3, LIQUID, 24, 4, "(10)(b)2."),
        (3.1, LIQUID, 24, 6, "(11)(b)2."),
        (5, LIQUID, 24, 6, "(11)(b)2."),
        (5.1, LIQUID, 24, 6, "(12)(a)2."),
        (20, LIQUID, 24, 6, "(12)(a)2."),
        (2, SOLID, 72, 4, "(10)(a)1."),
        (3, SOLID, 72, 4, "(10)(a)1."),
        (3.1, SOLID, 72, 6, "(11)(a)1."),
        (5, SOLID, 72, 6, "(11)(a)1."),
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
        found = outcome(spread(ledge(feet), manure, method="incorporated", hours=after, depth=inches), WORKED_IN)
        assert (found.status, found.citation) == (expected, f"NR 151.075{paragraph}")


@cases("rule", [WORKED_IN, OPTION, PRE_TILLAGE, SURFACE_RATE])
def test_solid_manure_has_no_paragraph_below_five_feet(rule):
    assert result(spread(ledge(5.1), SOLID, rate=30, **SURFACE), rule) is NOT_APPLICABLE


@cases("rule", [WORKED_IN, OPTION, PRE_TILLAGE, SURFACE_RATE])
def test_a_blank_depth_or_form_passes_nothing(rule):
    assert result(spread(ledge(None), **SURFACE), rule) is NEEDS_INPUT
    made = spread(ledge(4), **SURFACE)
    made.enter(Source, name="Pond", solids=None)
    assert result(made, rule) is NEEDS_INPUT


@cases(
    ("cafo", "solids", "expected"),
    [(False, 11, NOT_MET), (False, 11.1, NOT_APPLICABLE), (True, 11.9, NOT_MET), (True, 12, NOT_APPLICABLE)],
)
def test_the_line_between_liquid_and_solid_depends_on_the_permit(cafo, solids, expected):
    made = spread(ledge(4, cafo=cafo), pre_tillage=False)
    made.enter(Source, name="Pond", solids=solids)
    assert result(made, PRE_TILLAGE) is expected


@cases("feet", [3, 5, 20])
def test_pre_tillage_and_the_two_exemptions(feet):
    for tilled, expected in [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)]:
        assert result(spread(ledge(feet), pre_tillage=tilled), PRE_TILLAGE) is expected
    for made, expected in [
        (spread(ledge(feet), **SURFACE), (NOT_MET, NOT_MET)),
        (spread(no_till(feet), **SURFACE), (NOT_APPLICABLE, NOT_APPLICABLE)),
        (spread(under_cover(ledge(feet)), established=True, **SURFACE), (NOT_APPLICABLE, NOT_APPLICABLE)),
        (spread(ledge(feet), established=None, **SURFACE), (NEEDS_INPUT, NEEDS_INPUT)),
        (spread(ledge(feet, erosion_exemption="2025-01-01"), **SURFACE), (NOT_APPLICABLE, NOT_MET)),
    ]:
        assert (result(made, PRE_TILLAGE), result(made, WORKED_IN)) == expected


def test_an_erosion_exemption_does_not_reach_back():
    assert result(spread(ledge(4, erosion_exemption="2026-10-01"), pre_tillage=False), PRE_TILLAGE) is NOT_MET


def test_a_perennial_is_not_established_before_it_is_planted():
    made = spread(ledge(4), established=None, **SURFACE)
    crop(made, 2026, crop="alfalfa", planted="2026-08-10")
    assert result(made, WORKED_IN).is_open


@cases(("before", "expected"), [("grass-hay", NOT_APPLICABLE), ("corn-silage", NEEDS_INPUT)])
def test_hay_that_follows_corn_is_not_taken_to_be_standing(before, expected):
    made = spread(ledge(4), established=None, date="2025-10-20", **SURFACE)
    crop(made, 2025, crop=before)
    crop(made, 2026, crop="grass-hay", planted=None)
    assert result(made, WORKED_IN) is expected


@cases(("plowed", "expected"), [(2026, NOT_MET), (2025, NOT_MET), (2024, NOT_MET), (2023, NOT_APPLICABLE)])
def test_a_field_plowed_for_any_of_three_crops_is_not_in_long_term_no_till(plowed, expected):
    made = spread(no_till(4), **SURFACE)
    crop(made, plowed, tillage="plowed")
    assert result(made, WORKED_IN) is expected


def test_silurian_bedrock_within_twenty_feet_cannot_be_deeper():
    made = spread(ledge(25, bedrock_found="assumed"), **SURFACE)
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
    assert result(spread(ledge(feet), rate=cap + 1, method="incorporated", hours=24), SURFACE_RATE) is NEEDS_APPROVAL
    assert result(spread(ledge(feet), rate=cap + 1), SURFACE_RATE) is NOT_APPLICABLE


@cases("texture", TABLE_1)
@cases(("column", "feet"), list(enumerate([3, 5, 20])))
def test_table_1(texture, column, feet):
    most = TABLE_1[texture][column]
    for rate, expected in [(most - 1, MET), (most, MET), (most + 1, NOT_MET)]:
        assert result(spread(ledge(feet, texture=texture), rate=rate), OPTION) is expected


def test_table_1_needs_the_texture():
    assert result(spread(ledge(4, texture=None), rate=10000), OPTION) is NEEDS_INPUT


@cases(
    ("feet", "earlier", "expected"),
    [
        (4, "2026-05-04", NOT_MET),
        (4, "2026-04-28", NOT_MET),
        (4, "2026-04-27", MET),
        (4, None, NEEDS_INPUT),
        (3, "2025-10-01", NOT_MET),
        (3, "2025-05-05", NEEDS_APPROVAL),
        (3, "2025-05-04", MET),
    ],
)
@cases("order", [1, -1])
def test_table_1_is_by_the_year_on_the_thinnest_soil_and_otherwise_by_the_week(feet, earlier, expected, order):
    made = ledge(feet)
    for day in [earlier, "2026-05-04"][::order]:
        spread(made, date=day, rate=7000)
    assert result(made, OPTION if earlier else "spreading.entry-placed") is expected
    assert earlier or result(made, OPTION) is NEEDS_INPUT


@cases(
    ("acres", "strips", "expected"),
    [
        (20, ("East", "West"), MET),
        (20, ("East", "east"), NOT_MET),
        (20, (None, None), NEEDS_INPUT),
        (20, ("East", None), NEEDS_INPUT),
        (21, (None, None), NOT_MET),
        (21, ("East", "West"), NOT_MET),
        (None, ("East", "West"), NEEDS_INPUT),
    ],
)
def test_parts_of_a_field_add_up_where_they_overlap(acres, strips, expected):
    made = ledge(4)
    for strip in strips:
        spread(made, rate=7000, acres=acres, strip=strip)
    assert result(made, OPTION) is expected


def test_a_plan_counts_what_is_logged():
    assert result(plan(spread(ledge(3), date="2026-10-15", rate=7000), rate=7000), OPTION) is NOT_MET


@cases("feet", [3, 5])
@cases(("tons", "expected"), [(14.9, MET), (15, MET), (15.1, NOT_MET), (None, NEEDS_INPUT)])
def test_fifteen_tons_a_year(feet, tons, expected):
    assert result(spread(ledge(feet), SOLID, rate=tons), OPTION) is expected


@cases(("density", "tons", "expected"), [(8, 54, MET), (8, 54.1, NOT_MET), (None, 5, NEEDS_INPUT)])
def test_liquid_logged_in_tons_is_held_to_gallons(density, tons, expected):
    made = spread(ledge(4), unit="ton", rate=tons)
    made.enter(Source, name="Pond", density=density)
    assert result(made, OPTION) is expected


BEYOND_OPTION_A = [(3, LIQUID, 14000), (5, LIQUID, 14000), (20, LIQUID, 28000), (3, SOLID, 16), (5, SOLID, 16)]


@cases(("feet", "manure", "rate"), BEYOND_OPTION_A)
def test_the_timing_option(feet, manure, rate):
    for day, expected in [("05-14", NOT_MET), ("05-15", MET), ("05-25", MET), ("05-26", NEEDS_APPROVAL)]:
        assert result(spread(ledge(feet), manure, rate=rate, date=f"2026-{day}"), OPTION) is expected
    made = spread(under_cover(ledge(feet)), manure, rate=rate, established=True)
    assert result(made, OPTION) is MET
    crop(made, 2026, need=10)
    assert result(made, OPTION) is NOT_MET


@cases(("feet", "manure", "rate"), BEYOND_OPTION_A)
def test_the_treatment_option(feet, manure, rate):
    made = spread(ledge(feet), manure, rate=rate)
    for count, expected in [(499_999, MET), (500_000, NOT_MET), (500_001, NOT_MET), (None, NOT_MET)]:
        made.enter(Source, name=manure["source"], coliform=count)
        assert result(made, OPTION) is expected


def test_a_later_sample_does_not_show_that_earlier_manure_was_treated():
    made = spread(ledge(4), rate=14000)
    made.enter(Source, name="Pond", nitrogen=None)
    figures = {"solids": 5, "nitrogen": 10, "phosphate": 4, "basis": "lb/1000 gal", "coliform": 1000}
    made.enter(Analysis, source="Pond", sampled="2026-11-01", **figures)
    assert result(made, OPTION).is_open


@cases("manure", [LIQUID, SOLID])
def test_the_crops_need_caps_the_rate_option(manure):
    made = spread(ledge(4), manure)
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
        ("spreading.closed-depression", {"depression": 100}, {"depression": 101}),
        ("spreading.slope-to-depression", {"slope": 6, "features": "to-depression"}, {"slope": 5.9}),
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
        assert result(spread(under_cover(ledge(10, **inside)), **entries), rule) is expected
    assert result(spread(farm(**inside), **SURFACE), rule) is NOT_MET
    assert result(spread(ledge(10, **inside | outside), **SURFACE), rule) is NOT_APPLICABLE


def test_today_gives_what_table_1_leaves():
    given = today(spread(ledge(4, texture="clay"), date="2026-05-01", rate=3000))
    assert (given.answer, given.rate.value) == (Answer.CONDITIONS, 3750)


@cases(("feet", "expected"), [(1.9, Answer.NO), (None, Answer.UNKNOWN)])
def test_today_is_no_go_on_soil_that_may_be_too_thin(feet, expected):
    assert today(ledge(feet)).answer is expected


def test_today_speaks_of_a_contaminated_well():
    made = ledge(10)
    made.enter(Plan, wells=False)
    assert today(made, established=True, method="surface", pre_tillage=False).answer is not Answer.GO
