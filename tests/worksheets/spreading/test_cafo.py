"""NR 243.14(2), (4) and (5), and what each entry in the log must record."""

from tests.worksheets.spreading.support import FIELD, LIQUID, SOLID, YEARS, case, cases, crop, farm, plan, spread
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, result
from worksheets.shared.land.fields import CropField
from worksheets.shared.setbacks import distance_to
from worksheets.spreading.records.applications import Fertilizer
from worksheets.spreading.records.manure import Source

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
        case("no runoff", "spreading.cafo-runoff", {}, MET),
        case("it ran off", "spreading.cafo-runoff", {"ran_off": True}, NOT_MET),
        case("runoff not recorded", "spreading.cafo-runoff", {"ran_off": None}, NEEDS_INPUT),
        case("wet soil", "spreading.cafo-conditions", {"soil": "wet"}, MET),
        case("saturated soil", "spreading.cafo-conditions", {"soil": "saturated"}, NOT_MET),
        case("soil not recorded", "spreading.cafo-conditions", {"soil": None}, NEEDS_INPUT),
        case("snowmelt", "spreading.cafo-conditions", {"melting": True}, NOT_MET),
        case(
            "snow, with snowmelt not recorded", "spreading.cafo-conditions", {"melting": None, "snow": 2}, NEEDS_INPUT
        ),
        case(
            "neither snow nor snowmelt recorded",
            "spreading.cafo-conditions",
            {"melting": None, "snow": None},
            NEEDS_INPUT,
        ),
        case("on the surface with no rain forecast", "spreading.cafo-forecast", SURFACE, MET),
        case("on the surface before runoff", "spreading.cafo-forecast", SURFACE | {"runoff_forecast": True}, NOT_MET),
        case("some rain, with runoff not recorded", "spreading.cafo-forecast", SURFACE | {"rain": 0.5}, NEEDS_INPUT),
        case("no forecast recorded", "spreading.cafo-forecast", SURFACE | {"rain": None}, NEEDS_INPUT),
        case("injected before runoff", "spreading.cafo-forecast", {"runoff_forecast": True}, NOT_APPLICABLE),
        case(
            "incorporated an hour later, before runoff",
            "spreading.cafo-forecast",
            {"runoff_forecast": True, "method": "incorporated", "hours": 1},
            NOT_MET,
        ),
        case("a full row by hose", "spreading.daily-log", {}, MET),
        case("neither hose nor loads", "spreading.daily-log", {"metered": None}, NEEDS_INPUT),
        case("no weather", "spreading.daily-log", {"weather": None}, NEEDS_INPUT),
        case("hauled by the load", "spreading.daily-log", {"metered": None, "loads": 20, "spreader": 6000}, MET),
        case("a full entry", "spreading.entry", {}, MET),
        case("more acres than the field", "spreading.entry", {"acres": 40.1}, NOT_MET),
        case("no acres covered", "spreading.entry", {"acres": 0}, NOT_MET),
        case("acres blank", "spreading.entry", {"acres": None}, NEEDS_INPUT),
        case("unit blank", "spreading.entry", {"unit": None}, NEEDS_INPUT),
        case("incorporated, with no hours", "spreading.entry", {"method": "incorporated"}, NEEDS_INPUT),
        case("an amount that agrees with the rate", "spreading.entry", {"amount": 120_000}, MET),
        case("an amount of twice the rate", "spreading.entry", {"amount": 240_000}, NOT_MET),
        case("dated tomorrow", "spreading.entry", {"date": "2026-12-02"}, NOT_MET),
        case("the wrong crop year", "spreading.entry", {"year": 2025}, NOT_MET),
        case("no field", "spreading.entry-placed", {"field": None}, NEEDS_INPUT),
        case("no source", "spreading.entry-placed", {"source": None}, NEEDS_INPUT),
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


@cases(
    ("harvested", "expected"),
    [
        case("harvested the day before", "2025-10-14", NOT_MET),
        case("no harvest date", None, NOT_MET),
        case("harvested that day", "2025-10-15", MET),
    ],
)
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
        case("no agreement", "spreading.agreement", {"tenure": "none"}, NOT_MET),
        case("rented, with no end date", "spreading.agreement", {"tenure": "rented"}, NEEDS_INPUT),
        case(
            "the lease ended the day before",
            "spreading.agreement",
            {"tenure": "rented", "agreed_to": "2026-05-03"},
            NOT_MET,
        ),
        case("the last day of the lease", "spreading.agreement", {"tenure": "rented", "agreed_to": "2026-05-04"}, MET),
        case("water at 23 in", "spreading.cafo-soil-depth", {"water_table": 23}, NOT_MET),
        case("water at exactly 24 in", "spreading.cafo-soil-depth", {"water_table": 24}, NEEDS_APPROVAL),
        case("water at 25 in", "spreading.cafo-soil-depth", {"water_table": 25}, MET),
        case("water table blank", "spreading.cafo-soil-depth", {"water_table": None}, NEEDS_INPUT),
        case("rock at 1.9 ft", "spreading.cafo-soil-depth", {"bedrock": 1.9}, NOT_MET),
        case("rock at exactly 2 ft", "spreading.cafo-soil-depth", {"bedrock": 2}, NEEDS_APPROVAL),
        case("rock at 2.1 ft", "spreading.cafo-soil-depth", {"bedrock": 2.1}, MET),
        case("bedrock blank", "spreading.cafo-soil-depth", {"bedrock": None}, NEEDS_INPUT),
        case("no distances for the setbacks", "spreading.cafo-setbacks", {"clear": None}, NEEDS_INPUT),
        case("no distances to water", "spreading.cafo-near-water", {"clear": None}, NEEDS_INPUT),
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
        case("option 1 on the surface", "worked-in", {}, SURFACE, NOT_MET),
        case("option 1 incorporated at once", "worked-in", {}, {"method": "incorporated", "hours": 0}, MET),
        case("option 1 incorporated an hour later", "worked-in", {}, {"method": "incorporated", "hours": 1}, NOT_MET),
        case("option 2 on 30% residue", "no-till", {}, SURFACE, MET),
        case("option 2 on 29% residue", "no-till", {}, SURFACE | {"cover": 29}, NOT_MET),
        case("option 2 with residue blank", "no-till", {}, SURFACE | {"cover": None}, NEEDS_INPUT),
        case("option 2 on a tilled field", "no-till", {"no_till": False}, SURFACE, NOT_MET),
        case("option 2 with no-till blank", "no-till", {"no_till": None}, SURFACE, NEEDS_INPUT),
        case("option 2 with texture blank", "no-till", {"texture": None}, SURFACE, NEEDS_INPUT),
        case("option 2 with solid manure", "no-till", {}, SOLID | SURFACE, NOT_MET),
        case("option 3 with solid manure", "buffer", {}, SOLID | SURFACE, MET),
        case("option 4 on 29% residue", "filter", {}, SURFACE | {"cover": 29}, NOT_MET),
        case("option 5 on bare ground", "setback", {}, SURFACE | {"cover": 0, "rate": 12000}, MET),
        case("option 6 with no approval", "other", {}, {}, NEEDS_APPROVAL),
        case("option 6 approved that day", "other", {"water_approval": "2026-05-04"}, {}, MET),
        case("option 6 approved a day late", "other", {"water_approval": "2026-05-05"}, {}, NEEDS_APPROVAL),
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
        case("99 ppm", {"soil_p": 99}, NOT_APPLICABLE),
        case("100 ppm", {"soil_p": 100}, MET),
        case("199 ppm", {"soil_p": 199}, MET),
        case("200 ppm with no approval", {"soil_p": 200}, NOT_MET),
        case("no soil test", {"soil_p": None}, NEEDS_INPUT),
        case("200 ppm approved that day", {"soil_p": 200, "high_p_approval": "2026-05-04"}, MET),
        case("200 ppm approved a day late", {"soil_p": 200, "high_p_approval": "2026-05-05"}, NOT_MET),
        case("approved, with a P Index of 7", {"soil_p": 200, "high_p_approval": "2026-01-01", "p_index": 7}, NOT_MET),
        case("a P Index of 6", {"soil_p": 100, "p_index": 6}, MET),
        case("a P Index of 6.1", {"soil_p": 100, "p_index": 6.1}, NOT_MET),
        case("no rotation", {"soil_p": 100, "rotation_years": None}, NEEDS_INPUT),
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


def high_in_phosphorus(ppm, index):
    made = farm(cafo=True, soil_p=ppm)
    for year in YEARS:
        crop(made, year, p_index=index)
    return made


@cases(("rate", "status"), [(36_000, MET), (36_001, NOT_MET)])
def test_half_of_removal_at_an_index_of_six(rate, status):
    # Four crops remove 288 lb, and 36,000 gal bring 144.
    assert result(spread(high_in_phosphorus(150, 6), rate=rate), "spreading.cafo-phosphorus") is status


@cases(("enter", "status"), [(plan, NEEDS_APPROVAL), (spread, NOT_MET)])
def test_two_hundred_ppm_with_no_approval(enter, status):
    made = enter(high_in_phosphorus(200, 4), LIQUID, rate=28_800)
    assert result(made, "spreading.cafo-phosphorus") is status
    made.enter(CropField, name="North", high_p_approval="2026-01-01")
    assert result(made, "spreading.cafo-phosphorus") is MET
