"""A2809's needs, credits and removal, manure analyses, soil tests, and the pages on which they are entered."""

from datetime import date
from decimal import Decimal

from core.values.traced import blank_places
from tests.worksheets.spreading.support import FIELD, SOLID, case, cases, crop, farm, spread
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_MET, missing, result
from worksheets.septage.calc.crops import kind_of
from worksheets.septage.records.sites import CropKind, SeptageField
from worksheets.shared.land.crops import CROPS, CropYear, needs_of, nutrient_removed
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample, soil_test
from worksheets.spreading.calc.history import history_of
from worksheets.spreading.calc.manure import manure_on
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.records.applications import Fertilizer
from worksheets.spreading.records.manure import Analysis, Source

RICH = {"solids": 5, "nitrogen": 40, "phosphate": 4, "basis": "lb/1000 gal"}


def needs(before, grown, field=None, **entries):
    made = farm(**field or {})
    crop(made, 2025, crop=before)
    return needs_of(made.book, crop(made, 2026, crop=grown, **entries))


def last_application(made):
    return history_of(made.book, *made.book.rows(CropField)).done[-1]


def sample(made, day, *ppm, first=1):
    for number, each in enumerate(ppm, first):
        made.enter(SoilSample, field=FIELD, date=day, number=number, soil_p=each, organic_matter=3)
    return made


def untested():
    return farm(soil_p=None, organic_matter=None, tested=None, samples=None)


@cases(
    ("group", "before", "rates"),
    [
        ("high", "corn-grain", [190, 165, 150, 135, 210]),
        ("high", "soybean", [140, 120, 105, 90, 160]),
        ("medium", "alfalfa", [145, 125, 115, 105, 160]),
        ("medium", "oats", [130, 100, 85, 70, 150]),
        ("irrigated", "soybean", [215, 200, 185, 175, 230]),
        ("sandy", "soybean", [140, 130, 120, 110, 150]),
    ],
)
def test_corn_nitrogen_follows_table_6_1(group, before, rates):
    found = [needs(before, "corn-grain", {"soil_group": group}, ratio=each) for each in ("0.05", None, "0.15", "0.20")]
    typed = needs(before, "corn-grain", {"soil_group": group}, need=300)
    assert [*(each.need.value for each in found), typed.ceiling.value] == rates


@cases(
    ("before", "grown", "field", "pounds"),
    [
        ("corn-grain", "winter-wheat", {}, 60),
        ("soybean", "winter-wheat", {}, 45),
        ("soybean", "spring-wheat", {"soil_group": "sandy"}, 80),
        ("corn-grain", "corn-grain", {"soil_group": None}, None),
        ("corn-grain", "corn-grain", {"organic_matter": 25}, None),
        ("corn-grain", "soybean", {}, None),
        (None, "corn-grain", {}, None),
        *(
            ("corn-grain", "oats", {"organic_matter": humus}, pounds)
            for humus, pounds in [("1.9", 60), (2, 40), ("9.94", 40), ("9.95", 20), (20, 20), ("20.1", 0), (None, None)]
        ),
    ],
)
def test_nitrogen_need_of_other_crops_and_soils(before, grown, field, pounds):
    assert needs(before, grown, field).need.value == pounds


@cases(
    ("before", "grown", "group", "stand", "pounds"),
    [
        case("good tall alfalfa", "alfalfa", "corn-grain", "high", "good-tall", 190),
        case("fair short alfalfa", "alfalfa", "corn-grain", "high", "fair-short", 120),
        case("poor short alfalfa on sand", "alfalfa", "corn-grain", "sandy", "poor-short", 40),
        case("alfalfa of unknown stand", "alfalfa", "corn-grain", "high", None, None),
        case("good short clover", "clover", "corn-grain", "high", "good-short", 120),
        case("alfalfa that is kept", "alfalfa", "alfalfa", "high", None, 0),
        case("soybean before corn", "soybean", "corn-grain", "high", None, 0),
        case("soybean before oats", "soybean", "oats", "high", None, 20),
        case("peas on loam", "pea", "corn-grain", "high", None, 20),
        case("peas on sand", "pea", "corn-grain", "sandy", None, 0),
    ],
)
def test_first_year_legume_credit(before, grown, group, stand, pounds):
    assert needs(before, grown, {"soil_group": group}, stand=stand).legume_credit.value == pounds


@cases(
    ("group", "stand", "pounds"),
    [("high", "fair-tall", 50), ("high", "poor-tall", 0), ("sandy", "good-tall", 0), ("high", None, None)],
)
def test_second_year_legume_credit(group, stand, pounds):
    made = farm(soil_group=group)
    crop(made, 2024, crop="alfalfa")
    crop(made, 2025, stand=stand)
    assert needs_of(made.book, crop(made, 2026)).legume_credit.value == pounds


@cases(
    ("entries", "phosphate", "potash"),
    [
        case("the yield goal", {}, "72", "166"),
        case("a harvest of half the goal", {"harvest": 10}, "36", "83"),
        case("a failed crop", {"harvest": 0}, "0", "0"),
        case("grain with its stover", {"crop": "corn-grain", "goal": 200, "straw": 2}, "85.2", "122"),
        case("alfalfa", {"crop": "alfalfa", "goal": 5}, "65", "300"),
    ],
)
def test_removal_is_yield_times_table_4_2(entries, phosphate, potash):
    row = crop(made := farm(), 2026, **entries)
    assert [nutrient_removed(made.book, row, each).value for each in ("phosphate", "potash")] == [
        Decimal(phosphate),
        Decimal(potash),
    ]


@cases(
    ("year", "entries", "expected"),
    [
        case("a need at the top of the range", 2026, {"need": 210, "source": "Plan"}, MET),
        case("a need above the range", 2026, {"need": 211, "source": "Plan"}, NOT_MET),
        case("a typed need with no source", 2026, {"need": 200}, NEEDS_INPUT),
        case("no yield goal", 2026, {"goal": None}, NEEDS_INPUT),
        case("the first year with no carryover", 2024, {"carryover": None}, NEEDS_INPUT),
    ],
)
def test_a_crop_has_its_figures(year, entries, expected):
    crop(made := farm(), year, **entries)
    assert result(made, "spreading.crop") is expected


def test_a_typed_need_for_corn_stops_at_the_top_of_the_range():
    assert needs("corn-grain", "corn-grain", need=300).allowance.value == 210


def test_a_typed_need_for_wheat_cannot_be_several_times_the_table():
    crop(made := farm(), 2026, crop="winter-wheat", need=300, source="Plan")
    assert result(made, "spreading.crop") is not MET


@cases(("goal", "advised"), [(22, False), (23, False), ("23.1", True), (None, False)])
def test_a_yield_goal_should_be_within_fifteen_percent_of_recent_yields(goal, advised):
    made = farm()
    for year, tons in ((2024, 18), (2025, 20), (2026, 22)):
        crop(made, year, harvest=tons)
    crop(made, 2027, goal=goal)
    assert (result(made, "spreading.yield-goal") is ADVICE) is advised


def test_a2809s_worked_example_for_solid_dairy_manure():
    made = farm()
    made.enter(Source, name="Book", typical="dairy-solid")
    left = SOLID | {"source": "Book", "method": "surface"}
    application = last_application(spread(spread(made, left, rate=15), left, rate=20, date="2025-05-04"))
    assert application.nitrogen.value == Decimal("33.75")
    assert application.nitrogen_total.most == 18
    assert application.phosphate.value * Decimal("0.8") == 48


@cases(
    ("animal", "solids", "shares"),
    [
        ("cattle", 11, [50, 40, 40, 30]),
        ("cattle", "11.1", [35, 30, 30, 25]),
        ("swine", 5, [65, 50, 50, 40]),
        ("poultry", 5, [60, 55, 55, 50]),
        (None, 5, [None] * 4),
    ],
)
def test_first_year_nitrogen_follows_table_9_1(animal, solids, shares):
    def available(hours):
        made = spread(farm(), method="incorporated", hours=hours, rate=10_000)
        made.enter(Source, name="Pond", animal=animal, solids=solids)
        return last_application(made).nitrogen.value

    assert [available(hours) for hours in ("0.9", 1, 72, 73, None)] == [*shares, None]


@cases(("density", "pounds"), [(8, 25), (None, None)])
def test_tons_of_a_manure_analyzed_in_gallons_need_its_density(density, pounds):
    made = spread(farm(), unit="ton", rate=10)
    made.enter(Source, name="Pond", density=density)
    assert last_application(made).total_nitrogen.value == pounds


@cases(("reported", "pounds"), [("oxides", 4), ("elements", Decimal("9.16")), ("available", None)])
def test_phosphate_is_read_as_the_laboratory_reported_it(reported, pounds):
    source = (made := farm()).enter(Source, name="Pond", reported=reported)
    assert manure_on(made.book, source, None).phosphate.value == pounds


@cases(("sampled", "expected"), [("2026-05-04", NOT_MET), ("2026-05-05", MET), (None, NEEDS_INPUT)])
def test_an_application_uses_the_analysis_of_its_day(sampled, expected):
    made = spread(farm(), rate=10_000)
    made.enter(Analysis, source="Pond", sampled=sampled, **RICH)
    assert result(made, "spreading.nitrogen") is expected


@cases(
    ("entries", "expected"),
    [
        case("liquid, as its solids say", {"state": "liquid"}, MET),
        case("solid, against its solids", {"state": "solid"}, NOT_MET),
        case("no nitrogen", {"nitrogen": None}, NEEDS_INPUT),
        case("no unit", {"basis": None}, NEEDS_INPUT),
        case("first-year figures", {"reported": "available"}, NOT_MET),
        case("a book value in another unit", {"typical": "dairy-solid", "nitrogen": None}, NOT_MET),
    ],
)
def test_a_source_is_described(entries, expected):
    (made := farm()).enter(Source, name="Pond", **entries)
    assert result(made, "spreading.source") is expected


@cases("solids", [4, 8])
def test_thin_manures_book_value_does_not_stand_for_slurry(solids):
    (made := farm()).enter(Source, name="Book", typical="dairy-liquid", solids=solids)
    assert result(made, "spreading.source") is not MET


@cases(("entries", "expected"), [({}, MET), ({"sampled": None}, NEEDS_INPUT), ({"phosphate": None}, NEEDS_INPUT)])
def test_a_later_analysis_is_complete(entries, expected):
    (made := farm()).enter(Analysis, **RICH | {"source": "Pond", "sampled": "2026-04-01"} | entries)
    assert result(made, "spreading.analysis") is expected


@cases(("day", "ppm"), [(date(2023, 1, 1), 30), (date(2026, 3, 31), 45), (date(2026, 4, 1), 120)])
def test_the_latest_sampling_by_the_day_stands(day, ppm):
    made = sample(sample(farm(tested="2022-01-01"), "2026-04-01", 110, 130), "2024-04-01", 40, 50)
    assert soil_test(made.book, *made.book.rows(CropField), day).phosphorus.value == ppm


@cases(
    ("day", "count", "expected"),
    [
        case("four years old to the day", "2022-12-01", 8, MET),
        case("a day too old", "2022-11-30", 8, NOT_MET),
        case("dated tomorrow", "2026-12-02", 8, NOT_MET),
        case("one sample short", "2026-01-01", 7, NOT_MET),
        case("undated", None, 8, NEEDS_INPUT),
    ],
)
def test_a_field_has_a_current_soil_test(day, count, expected):
    assert result(sample(untested(), day, *[30] * count), "spreading.field-tested") is expected


@cases("later", [case("the same four", []), case("the same four and a fifth", [35])])
def test_samples_entered_twice_count_once(later):
    made = sample(sample(untested(), "2026-01-01", 31, 32, 33, 34), "2026-01-01", 31, 32, 33, 34, *later)
    assert result(made, "spreading.field-tested") is NOT_MET


@cases(
    ("field", "expected"),
    [
        ({"spreadable": 40}, MET),
        ({"spreadable": 41}, NOT_MET),
        ({"acres": 0}, NOT_MET),
        ({"acres": None}, NEEDS_INPUT),
        ({"tenure": "rented"}, NEEDS_INPUT),
        ({"silurian": True, "bedrock": None}, NEEDS_INPUT),
    ],
)
def test_a_field_is_described(field, expected):
    assert result(farm(**field), "spreading.field") is expected


@cases(("rule", "kind"), [("spreading.fields", CropField), ("spreading.crops", CropYear), ("spreading.source", Source)])
def test_an_empty_table_needs_input(rule, kind):
    made = farm()
    assert result(made, rule) is MET
    made.remove(kind)
    assert result(made, rule) is NEEDS_INPUT


@cases(("key", "legume"), [("mixed-pasture", False), ("legume-pasture", True)])
def test_only_pasture_that_is_over_30_percent_legume_is_a_legume(key, legume):
    site = farm().enter(SeptageField, name="Site", crop=CROPS.rows[key].label)
    assert (kind_of(site).value is CropKind.LEGUME) is legume


def test_pasture_with_some_legume_leaves_a_credit_and_has_no_tabled_need():
    assert needs("mixed-pasture", "corn-grain", stand="poor-short").legume_credit.value == 90
    assert needs("mixed-pasture", "mixed-pasture").need.value is None


@cases(
    ("tested", "expected"),
    [
        case("undated", None, NEEDS_INPUT),
        case("older than the samples", "2024-01-01", NOT_MET),
        case("of the same day", "2026-01-01", NEEDS_INPUT),
        case("a month later", "2026-02-01", NEEDS_INPUT),
    ],
)
def test_an_undated_figure_does_not_hide_samples_that_test_high(tested, expected):
    made = spread(sample(farm(cafo=True, soil_p=30, tested=tested), "2026-01-01", *[220] * 8))
    assert result(made, "spreading.cafo-phosphorus") is expected
    assert tested or missing(made, "spreading.cafo-phosphorus") == {"tested"}


@cases(
    ("kind", "entries", "blank"),
    [
        case("a soil sample with no field", SoilSample, {"date": "2026-01-01", "soil_p": 220}, "field"),
        case("a soil sample with no date", SoilSample, {"field": FIELD, "soil_p": 220}, "date"),
        case("fertilizer with no field", Fertilizer, {"date": "2026-01-01", "nitrogen": 200, "phosphate": 0}, "field"),
        case("an analysis with no source", Analysis, {"source": None, "sampled": "2026-01-01", **RICH}, "source"),
    ],
)
def test_a_row_that_could_belong_to_the_application_holds_back_its_pass(kind, entries, blank):
    (made := spread(farm())).enter(kind, **entries)
    assert result(made, "spreading.nitrogen") is not MET
    assert blank in {place.field.name for each in APPLICATIONS.findings(made.book) for place in each.missing}


@cases(
    ("entries", "expected"),
    [
        ({"legume_credit": 190}, MET),
        ({"legume_credit": 189}, ADVICE),
        ({"removal": 72}, MET),
        ({"removal": 73}, ADVICE),
    ],
)
def test_a_typed_figure_that_allows_more_than_a2809_is_pointed_out(entries, expected):
    made = farm()
    crop(made, 2026, crop="alfalfa", need=200, source="Plan")
    crop(made, 2027, stand="good-tall", source="Plan", **entries)
    assert result(made, "spreading.crop") is expected


def test_an_empty_previous_crop_is_all_that_its_years_ask_for():
    made = farm()
    first = crop(made, 2024, previous=None)
    for row in (first, crop(made, 2025)):
        asked = blank_places([needs_of(made.book, row).allowance])
        assert [place.key for place in asked] == [first.previous.place.key]


def test_a_legume_is_asked_for_its_need_and_the_crop_after_alfalfa_for_the_stand():
    for grown, name in (("soybean", "need"), ("corn-grain", "stand")):
        asked = blank_places([needs("alfalfa" if name == "stand" else "corn-grain", grown).allowance])
        assert [place.field.name for place in asked] == [name]
