"""A2809's chapters 5 and 7. Expected rates are its printed cells, or its formulas worked by hand."""

import math
from decimal import Decimal

import pytest

from tests.worksheets.spreading.support import FIELD, YEARS, cases, crop, farm
from worksheets.shared.land.crops import CROPS
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import LimeSupply, Liming, lime_applied
from worksheets.shared.land.recommendations import Nutrient, recommended
from worksheets.shared.land.soil_tests import SoilSample, soil_test
from worksheets.shared.law import Fertility

N, P, K, LIME = Nutrient
RATES = Fertility.rates.shipped
SAMPLED = {"soil_p": None, "organic_matter": None, "tested": None, "samples": None}
SAND = {"soil_group": "sandy", "texture": "sand"}


def growing(name, goal, **field):
    made = farm(**field)
    for year in YEARS:
        crop(made, year, crop=name, goal=goal)
    return made


def rate(made, nutrient, year=2026):
    value = recommended(made.book, made.book.rows(CropField)[0], year, nutrient).value
    return None if value is None else float(value)


def sample(made, date="2025-10-01", **results):
    for number, row in enumerate(zip(*results.values(), strict=True)):
        entries = {"soil_p": 20} | dict(zip(results, row, strict=True))
        made.enter(SoilSample, field=FIELD, date=date, number=number, **entries)
    return made


def test_nitrogen_is_the_figure_that_the_rules_use():
    made = farm()
    assert rate(made, N) == 165
    crop(made, 2026, need=400)
    assert rate(made, N) == 210
    assert [rate(made, each, 2035) for each in Nutrient] == [None] * 4


@cases(
    ("name", "goal", "field", "phosphate", "potash"),
    [
        ("corn-grain", 180, {"soil_p": 9, "soil_k": 69}, 110, 95),
        ("corn-grain", 180, {"soil_p": 10, "soil_k": 70}, 100, 80),
        ("corn-grain", 190, {"soil_p": 15.4, "soil_k": 100.5}, 100, 50),
        ("corn-grain", 190.5, {"soil_p": 20, "soil_k": 130}, 75, 60),
        ("corn-grain", 180, {"soil_p": 30, "soil_k": 161}, 35, 15),
        ("corn-grain", 180, {"soil_p": 31, "soil_k": 191}, 0, 0),
        ("corn-grain", 180, {"soil_p": 31, "soil_k": 191, "irrigated": True}, 35, 15),
        ("corn-grain", 180, {"soil_p": 31, "soil_k": 131, **SAND}, 70, 0),
        ("corn-grain", 180, {"soil_p": 31, "soil_k": 130, "texture": "muck"}, 70, 25),
        ("corn-silage", 24, {"soil_p": 26, "soil_k": 140}, 40, 185),
        ("soybean", 50, {"soil_p": 12, "soil_k": 150}, 70, 35),
        ("potato-450", 400, {"soil_p": 500, "soil_k": 221}, 55, 30),
        ("potato-450", 400, {"soil_p": 121, "soil_k": 101, **SAND}, 30, 230),
        ("corn-grain", 300, {"soil_p": 12, "soil_k": 150}, 114 + 30, 44),
        ("corn-grain", 50, {"soil_p": 18, "soil_k": 200}, 19, 0),
        ("corn-grain", 180, {"soil_p": 18}, 70, None),
        ("corn-grain", None, {"soil_p": 18, "soil_k": 120}, None, None),
        ("corn-grain", 180, {"soil_k": 120, "soil_group": None}, None, None),
    ],
)
def test_phosphate_and_potash(name, goal, field, phosphate, potash):
    made = growing(name, goal, **field)
    assert (rate(made, P), rate(made, K)) == (phosphate, potash)


def test_the_most_demanding_crop_of_the_rotation_sets_the_classes():
    made = growing("corn-grain", 180, soil_p=24)
    assert rate(made, P) == 35
    crop(made, 2028, crop="alfalfa")
    assert rate(made, P) == 35
    crop(made, 2024, crop="alfalfa")
    assert rate(made, P) == 70


def test_straw_has_its_own_rows():
    made = growing("winter-wheat", 70, soil_p=20, soil_k=120)
    crop(made, 2026, straw=1)
    assert [rate(made, each, year) for year in (2025, 2026) for each in (P, K)] == [35, 25, 45, 80]


def test_alfalfa_kept_over_three_years_takes_a_fifth_more_potash():
    made = growing("alfalfa", 5, soil_k=120)
    crop(made, 2024, crop="alfalfa-seeding", goal=2)
    assert (rate(made, K, 2024), rate(made, K)) == (105, 360)
    crop(made, 2027, crop="corn-grain")
    assert rate(made, K) == 300


def test_a_crop_that_the_tables_lack_takes_a_typed_need_with_its_source():
    made = growing("other", 5, soil_k=120, ph=5, buffer_ph=6)
    assert [rate(made, each) for each in (P, K, LIME)] == [None] * 3
    crop(made, 2026, phosphate_need=12, potash_need=34, lime_need=2)
    assert [rate(made, each) for each in (P, K, LIME)] == [None] * 3
    crop(made, 2026, source="Example Lab's report")
    assert [rate(made, each) for each in (P, K, LIME)] == [12, 34, 2]


@cases(
    ("results", "nutrient", "expected"),
    [
        ({"soil_k": (100, 220)}, K, 75),
        ({"soil_k": (100, 100, 220)}, K, 185),
        ({"soil_k": (100, 100, 200, 200)}, K, 145),
        ({"soil_k": (100, 100, 100, 200, 200)}, K, 185),
        ({"soil_k": (130, 130, 280)}, K, 35),
        ({"soil_k": (100, 200), "averaged": (4, None)}, K, 185),
        ({"soil_p": (16, 16, 31)}, P, 95),
        ({"soil_p": (20, 20, 80)}, P, 0),
    ],
)
def test_high_samples_are_left_out_of_a_low_mean(results, nutrient, expected):
    assert rate(sample(farm(**SAMPLED), **results), nutrient) == expected


def test_the_rules_keep_the_plain_mean():
    book = sample(farm(**SAMPLED), soil_p=(16, 16, 31)).book
    assert soil_test(book, book.rows(CropField)[0], None).phosphorus.value == 21


def test_a_typed_result_gives_way_to_a_later_test():
    made = sample(farm(soil_k=100, ph=5, buffer_ph=6), soil_k=(250,))
    assert (rate(made, K, 2025), rate(made, K), rate(made, LIME)) == (185, 0, None)


def test_importing_again_for_the_buffer_ph_adds_no_samples():
    made = sample(sample(farm(**SAMPLED), ph=(5.2, 5.2)), ph=(5.2, 5.2), buffer_ph=(6.4, 6.4))
    assert soil_test(made.book, made.book.rows(CropField)[0], None).samples.value == 2
    assert rate(made, LIME) == 4


@cases(
    ("name", "field", "grade", "tons"),
    [
        # 72.7 − 7.59 × 6.4 − 3.78 × 5.2 = 4.468
        ("corn-grain", {"ph": 5.2, "buffer_ph": 6.4}, None, 4),
        ("corn-grain", {"ph": 5.2, "buffer_ph": 6.4}, "80-89", 3.5),
        ("corn-grain", {"ph": 5.2, "buffer_ph": 6.4, "plow_depth": 8}, None, 5),
        ("corn-grain", {"ph": 5.2, "buffer_ph": 6.4, "plow_depth": 9}, None, 6),
        ("corn-grain", {"ph": 5.2, "buffer_ph": 6.4, "plow_depth": 10}, None, 7),
        # 195 − 28.4 × 6.6 + 0.144 × 6.0 = 8.424
        ("alfalfa", {"ph": 6.0, "buffer_ph": 6.6}, None, 8),
        ("alfalfa", {"ph": 5.0, "buffer_ph": 6.0}, None, 12),
        ("alfalfa", {"ph": 5.0, "buffer_ph": 6.0, "texture": "muck"}, None, None),
        # 51.0 − 5.40 × 6.0 − 2.67 × 5.0 = 5.25
        ("corn-grain", {"ph": 5.0, "buffer_ph": 6.0, "texture": "muck"}, None, 5),
        # 36.1 − 3.29 × 6.0 − 2.67 × 4.6 = 4.078
        ("potato-450", {"ph": 4.6, "buffer_ph": 6.0}, None, 4.1),
        ("potato-450", {"ph": 4.6, "buffer_ph": 6.0, "target_ph": "ph-6-0"}, None, 8),
        ("corn-grain", {"ph": 5.8}, None, 0),
        ("corn-grain", {"ph": 5.7}, None, None),
        ("corn-grain", {}, None, None),
        ("corn-grain", {"ph": 5.7, "buffer_ph": 7.0}, None, 2),
        ("corn-grain", {"ph": 5.7, "buffer_ph": 7.0}, "80-89", 1.5),
        ("corn-grain", {"ph": 5.7, "buffer_ph": 7.0, "organic_matter": 0.9, **SAND}, None, 1),
        ("corn-grain", {"ph": 6.2, "surface_ph": 5.5}, None, 1),
    ],
)
def test_lime(name, field, grade, tons):
    made = growing(name, 5, **field)
    made.enter(LimeSupply, grade=grade)
    assert rate(made, LIME) == tons


def test_the_crops_of_the_next_four_years_set_the_target():
    made = farm(ph=6.0, buffer_ph=6.6)
    crop(made, 2029, crop="alfalfa-seeding")
    assert (rate(made, LIME, 2025), rate(made, LIME, 2026)) == (0, 8)


@cases(
    ("ph", "buffer", "tons"),
    [
        ((5.2, 6.5, 6.5), (6.4, None, None), 0),
        ((5.2, 6.5), (6.4, None), 4),
        # 7.504 twice, and 0.673, which is left out.
        ((5.2, 5.2, 5.2), (6.0, 6.0, 6.9), 8),
        ((5.2, 5.2), (6.0, 6.9), 4),
    ],
)
def test_lime_is_averaged_over_the_samples_that_need_it(ph, buffer, tons):
    assert rate(sample(farm(**SAMPLED), ph=ph, buffer_ph=buffer), LIME) == tons


def test_lime_is_not_recommended_again_until_a_test_can_show_it():
    made = farm(ph=5.2, buffer_ph=6.4)
    made.enter(Liming, field=FIELD, date="2024-04-01", rate=4)
    assert [rate(made, LIME, year) for year in YEARS] == [4, 0, 0, 0]
    sample(made, "2025-10-01", ph=(5.2,), buffer_ph=(6.4,))
    sample(made, "2026-10-01", ph=(5.2,), buffer_ph=(6.4,))
    assert [rate(made, LIME, year) for year in YEARS] == [4, 0, 0, 4]


def test_grades_convert_as_in_the_example_on_page_35():
    made = farm()
    made.enter(LimeSupply, grade="80-89")
    made.enter(Liming, field=FIELD, date="2025-10-15", rate=4, grade="60-69")
    applied = [lime_applied(made.book, made.book.rows(CropField)[0], year).text for year in (2025, 2026)]
    assert applied == ["0.0", "3.1"]


def test_every_listed_crop_has_rates_and_a_demand():
    listed = set(CROPS.rows) - {"other"}
    assert set(Fertility.demands.shipped.rows) == listed
    assert {tag for row in RATES.rows.values() for tag in row.tags} == {*listed, "straw"}


def _nearest_five(pounds):
    return 5 * math.floor(pounds / 5 + Decimal("0.5"))


@pytest.mark.parametrize("nutrient", ["phosphate", "potash"])
def test_table_7_4_agrees_with_table_4_2_and_the_method_of_chapter_7(nutrient):
    """Optimum is the removal at mid-band. The classes above are shares of it, and those below add to it."""
    for band, row in RATES.rows.items():
        name = min(row.tags - {"straw"})
        prefix = "p_" if nutrient == "phosphate" else "k_"
        cell = {key.removeprefix(prefix): value for key, value in row.model_extra.items()}
        # Seeding alfalfa is printed with the rates of seeding clover, whose band starts at 1 ton.
        lowest = 1 if name == "alfalfa-seeding" else cell["least"]
        removed = Decimal(lowest + cell["most"]) / 2 * CROPS.shipped(name, nutrient)
        if "straw" in row.tags:
            removed += Fertility.demands.shipped.shipped(name, "straw") * CROPS.shipped(name, f"straw_{nutrient}")
        if name.startswith("potato"):
            assert abs(cell["o"] - cell["eh"] - removed) <= 5, band
            continue
        assert abs(cell["o"] - removed) <= 5, band
        assert (cell["h"], cell["eh"]) == (_nearest_five(Decimal(cell["o"]) / 2), 0), band
        if nutrient == "phosphate":
            assert (cell["vl"], cell["l"]) == (cell["o"] + 40, cell["o"] + 30), band
        else:
            low = {1: 30, 2: 40}[Fertility.demands.shipped.shipped(name, "level")]
            assert (cell["vl"], cell["l"]) == (cell["o"] + low + 15, cell["o"] + low), band
            assert abs(cell["vh"] - cell["o"] / 4) <= 2.5, band
