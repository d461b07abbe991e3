"""NR 243.14(2), (4) and (5), and what each entry in the log must record."""

import pytest

from tests.worksheets.spreading.support import FIELD, SOLID, YEARS, crop, farm, plan, spread
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, result
from worksheets.shared.land.fields import CropField
from worksheets.shared.setbacks import distance_to
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.records import Fertilizer

cases = pytest.mark.parametrize
NEAR_WATER, PHOSPHORUS = "spreading.cafo-near-water", "spreading.cafo-phosphorus"
SURFACE = {"method": "surface", "cover": 30, "pre_tillage": False}


def cafo(**field):
    return farm(cafo=True, **field)


def by_stream(option, **field):
    made = cafo(**{"stream": 200, "water_option": option, "no_till": True, "features": "buffered"} | field)
    for year in YEARS:
        crop(made, year, tillage="none")
    return made


@cases(
    ("rule", "entries", "expected"),
    [
        ("spreading.cafo-runoff", {}, MET),
        ("spreading.cafo-runoff", {"ran_off": True}, NOT_MET),
        ("spreading.cafo-runoff", {"ran_off": None}, NEEDS_INPUT),
        ("spreading.cafo-conditions", {"soil": "wet"}, MET),
        ("spreading.cafo-conditions", {"soil": "saturated"}, NOT_MET),
        ("spreading.cafo-conditions", {"soil": None}, NEEDS_INPUT),
        ("spreading.cafo-conditions", {"melting": True}, NOT_MET),
        ("spreading.cafo-conditions", {"melting": None, "snow": 2}, NEEDS_INPUT),
        ("spreading.cafo-conditions", {"melting": None, "snow": None}, NEEDS_INPUT),
        ("spreading.cafo-forecast", SURFACE, MET),
        ("spreading.cafo-forecast", SURFACE | {"runoff_forecast": True}, NOT_MET),
        ("spreading.cafo-forecast", SURFACE | {"rain": 0.5}, NEEDS_INPUT),
        ("spreading.cafo-forecast", SURFACE | {"rain": None}, NEEDS_INPUT),
        ("spreading.cafo-forecast", {"runoff_forecast": True}, NOT_APPLICABLE),
        ("spreading.cafo-forecast", {"runoff_forecast": True, "method": "incorporated", "hours": 1}, NOT_MET),
        ("spreading.daily-log", {}, MET),
        ("spreading.daily-log", {"metered": None}, NEEDS_INPUT),
        ("spreading.daily-log", {"weather": None}, NEEDS_INPUT),
        ("spreading.daily-log", {"metered": None, "loads": 20, "spreader": 6000}, MET),
        ("spreading.entry", {}, MET),
        ("spreading.entry", {"acres": 40.1}, NOT_MET),
        ("spreading.entry", {"acres": 0}, NOT_MET),
        ("spreading.entry", {"acres": None}, NEEDS_INPUT),
        ("spreading.entry", {"unit": None}, NEEDS_INPUT),
        ("spreading.entry", {"method": "incorporated"}, NEEDS_INPUT),
        ("spreading.entry", {"amount": 120_000}, MET),
        ("spreading.entry", {"amount": 240_000}, NOT_MET),
        ("spreading.entry", {"date": "2026-12-02"}, NOT_MET),
        ("spreading.entry", {"year": 2025}, NOT_MET),
        ("spreading.entry-placed", {"field": None}, NEEDS_INPUT),
        ("spreading.entry-placed", {"source": None}, NEEDS_INPUT),
    ],
)
def test_the_entry_decides(rule, entries, expected):
    assert result(spread(cafo(), **entries), rule) is expected


@cases(("typed", "label"), [(None, "To a lake, at least"), (3000, "To a lake")])
def test_a_distance_that_was_not_measured_says_so(typed, label):
    assert distance_to(farm(lake=typed).book.rows(CropField)[0], CropField.lake).label == label


def test_manure_spread_before_planting_cannot_be_booked_to_the_next_crop():
    made = spread(spread(cafo(), rate=25000), rate=25000, year=2027)
    assert any(result(made, rule).is_open for rule in ("spreading.entry", "spreading.nitrogen"))


@cases(("harvested", "expected"), [("2025-10-14", NOT_MET), (None, NOT_MET), ("2025-10-15", MET)])
def test_manure_spread_after_harvest_cannot_be_booked_to_the_crop_that_is_off(harvested, expected):
    # Each brings 125 lb N. Of the first, only 25 lb would count toward the 165 of 2026 if it went to 2025.
    made = spread(spread(cafo(), rate=25000), date="2025-10-15", rate=25000, year=2025)
    crop(made, 2025, harvested=harvested)
    assert [result(made, rule) for rule in ("spreading.entry", "spreading.nitrogen")] == [expected, expected]


@cases(("entries", "expected"), [({}, MET), ({"phosphate": None}, NEEDS_INPUT), ({"year": 2024}, NOT_MET)])
def test_a_fertilizer_entry(entries, expected):
    made = farm()
    made.enter(Fertilizer, **{"date": "2026-05-01", "field": FIELD, "nitrogen": 10, "phosphate": 10} | entries)
    assert result(made, "spreading.fertilizer-entry") is expected


@cases(
    ("rule", "field", "expected"),
    [
        ("spreading.agreement", {"tenure": "none"}, NOT_MET),
        ("spreading.agreement", {"tenure": "rented"}, NEEDS_INPUT),
        ("spreading.agreement", {"tenure": "rented", "agreed_to": "2026-05-03"}, NOT_MET),
        ("spreading.agreement", {"tenure": "rented", "agreed_to": "2026-05-04"}, MET),
        ("spreading.cafo-soil-depth", {"water_table": 23}, NOT_MET),
        ("spreading.cafo-soil-depth", {"water_table": 24}, NEEDS_APPROVAL),
        ("spreading.cafo-soil-depth", {"water_table": 25}, MET),
        ("spreading.cafo-soil-depth", {"water_table": None}, NEEDS_INPUT),
        ("spreading.cafo-soil-depth", {"bedrock": 1.9}, NOT_MET),
        ("spreading.cafo-soil-depth", {"bedrock": 2}, NEEDS_APPROVAL),
        ("spreading.cafo-soil-depth", {"bedrock": 2.1}, MET),
        ("spreading.cafo-soil-depth", {"bedrock": None}, NEEDS_INPUT),
        ("spreading.cafo-setbacks", {"clear": None}, NEEDS_INPUT),
        ("spreading.cafo-near-water", {"clear": None}, NEEDS_INPUT),
    ],
)
def test_the_field_decides(rule, field, expected):
    assert result(spread(cafo(**field)), rule) is expected


@cases(("permitted", "expected"), [(True, NOT_MET), (False, NOT_APPLICABLE), (None, NEEDS_INPUT)])
def test_only_a_permit_brings_in_the_rules(permitted, expected):
    assert result(spread(farm(cafo=permitted, conduit=50)), "spreading.cafo-setbacks") is expected


@cases(("feature", "feet"), [("conduit", 100), ("private_well", 100), ("public_well", 100), ("community_well", 1000)])
@cases(("beyond", "expected"), [(-1, NOT_MET), (0, NOT_MET), (1, MET)])
def test_setbacks(feature, feet, beyond, expected):
    assert result(spread(cafo(**{feature: feet + beyond})), "spreading.cafo-setbacks") is expected


@cases(("feet", "expected"), [(4.9, NOT_MET), (5, NOT_MET), (5.1, NOT_APPLICABLE), (None, NEEDS_INPUT)])
def test_no_snow_over_sixty_inches_of_soil(feet, expected):
    assert result(spread(cafo(bedrock=feet), snow=0.5), "spreading.cafo-thin-soil") is expected


@cases(("nitrogen", "expected"), [(10, MET), (None, NEEDS_INPUT)])
def test_rates_come_from_an_analysis(nitrogen, expected):
    made = spread(cafo())
    made.enter(Source, name="Pond", nitrogen=nitrogen)
    assert result(made, "spreading.cafo-analysis") is expected


@cases(("feature", "feet"), [("lake", 1000), ("stream", 300), ("inlet", 300)])
@cases(("beyond", "expected"), [(-1, NEEDS_INPUT), (0, NEEDS_INPUT), (1, NOT_APPLICABLE)])
def test_an_option_is_asked_for_near_water(feature, feet, beyond, expected):
    assert result(spread(cafo(**{feature: feet + beyond})), NEAR_WATER) is expected


@cases(("option", "feet"), [("worked-in", 25), ("no-till", 25), ("buffer", 35), ("filter", 21), ("setback", 100)])
@cases("feature", ["lake", "stream", "inlet", "wetland"])
def test_each_options_strip(option, feet, feature):
    inside = MET if (option, feature) == ("setback", "wetland") else NOT_MET
    for distance, expected in [(feet - 1, inside), (feet, inside), (feet + 1, MET)]:
        assert result(spread(by_stream(option, **{feature: distance})), NEAR_WATER) is expected


@cases(
    ("option", "field", "entries", "expected"),
    [
        ("worked-in", {}, SURFACE, NOT_MET),
        ("worked-in", {}, {"method": "incorporated", "hours": 0}, MET),
        ("worked-in", {}, {"method": "incorporated", "hours": 1}, NOT_MET),
        ("no-till", {}, SURFACE, MET),
        ("no-till", {}, SURFACE | {"cover": 29}, NOT_MET),
        ("no-till", {}, SURFACE | {"cover": None}, NEEDS_INPUT),
        ("no-till", {"no_till": False}, SURFACE, NOT_MET),
        ("no-till", {"no_till": None}, SURFACE, NEEDS_INPUT),
        ("no-till", {"texture": None}, SURFACE, NEEDS_INPUT),
        ("no-till", {}, SOLID | SURFACE, NOT_MET),
        ("buffer", {}, SOLID | SURFACE, MET),
        ("filter", {}, SURFACE | {"cover": 29}, NOT_MET),
        ("setback", {}, SURFACE | {"cover": 0, "rate": 12000}, MET),
        ("other", {}, {}, NEEDS_APPROVAL),
        ("other", {"water_approval": "2026-05-04"}, {}, MET),
        ("other", {"water_approval": "2026-05-05"}, {}, NEEDS_APPROVAL),
    ],
)
def test_each_options_practice(option, field, entries, expected):
    assert result(spread(by_stream(option, **field), **entries), NEAR_WATER) is expected


def test_the_buffer_option_needs_a_buffer():
    assert result(spread(by_stream("buffer", features="none", no_till=False), **SURFACE), NEAR_WATER).is_open


@cases(
    ("texture", "most"),
    [
        *((each, 5000) for each in ("clay", "silty-clay", "silty-clay-loam", "clay-loam")),
        *((each, 7500) for each in ("sandy-clay", "sandy-clay-loam", "loam", "silt-loam", "silt")),
        *((each, 10000) for each in ("sand", "loamy-sand", "sandy-loam", "peat", "muck")),
    ],
)
def test_table_3(texture, most):
    for rate, expected in [(most - 1, MET), (most, MET), (most + 1, NOT_MET)]:
        assert result(spread(by_stream("no-till", texture=texture), rate=rate, **SURFACE), NEAR_WATER) is expected


@cases(("earlier", "expected"), [("2026-05-04", NOT_MET), ("2026-04-28", NOT_MET), ("2026-04-27", MET)])
def test_surface_applications_are_a_week_apart(earlier, expected):
    assert result(spread(spread(by_stream("no-till"), **SURFACE), date=earlier, **SURFACE), NEAR_WATER) is expected


@cases(
    ("field", "expected"),
    [
        ({"soil_p": 99}, NOT_APPLICABLE),
        ({"soil_p": 100}, MET),
        ({"soil_p": 199}, MET),
        ({"soil_p": 200}, NOT_MET),
        ({"soil_p": None}, NEEDS_INPUT),
        ({"soil_p": 200, "high_p_approval": "2026-05-04"}, MET),
        ({"soil_p": 200, "high_p_approval": "2026-05-05"}, NOT_MET),
        ({"soil_p": 200, "high_p_approval": "2026-01-01", "p_index": 7}, NOT_MET),
        ({"soil_p": 100, "p_index": 6}, MET),
        ({"soil_p": 100, "p_index": 6.1}, NOT_MET),
        ({"soil_p": 100, "rotation_years": None}, NEEDS_INPUT),
    ],
)
def test_soil_high_in_phosphorus(field, expected):
    assert result(spread(cafo(**field)), PHOSPHORUS) is expected


def test_a_plan_on_the_highest_soil_waits_for_approval():
    assert result(plan(cafo(soil_p=200)), PHOSPHORUS) is NEEDS_APPROVAL


@cases("add", [spread, plan])
@cases(("gallons", "expected"), [(15999, MET), (16000, MET), (16001, NOT_MET), (None, NEEDS_INPUT)])
def test_manure_supplies_half_of_four_years_removal(add, gallons, expected):
    """Half of 4 × 72 lb is 144 lb, and 20 tons bring 80 of them."""
    made = spread(cafo(soil_p=150), SOLID, date="2024-05-01", rate=20)
    made.enter(Fertilizer, date="2025-05-01", field=FIELD, nitrogen=0, phosphate=50)
    assert result(add(made, rate=gallons), PHOSPHORUS) is expected


@cases(("index", "expected"), [(6, MET), (7, NOT_MET), (None, NEEDS_INPUT)])
def test_a_long_rotations_average_does_not_stand_for_four_years(index, expected):
    made = spread(cafo(soil_p=150, rotation_years=6, p_index=2))
    for year in range(2026, 2030):
        crop(made, year, crop="corn-silage", goal=20, p_index=index)
    assert result(made, PHOSPHORUS) is expected
