"""NRCS 590's two phosphorus strategies."""

from tests.worksheets.spreading.support import FIELD, SOLID, YEARS, case, cases, check, crop, farm, fertilize, spread
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.farm import Plan

PHOSPHORUS = "spreading.phosphorus"


def by_soil_test(ppm):
    made = farm(soil_p=ppm)
    made.enter(Plan, strategy="soil-test")
    return made


@cases(
    ("typed", "yearly", "expected"),
    [
        case("typed 6, and the years agree", 6, (6, 6, 6, 7), MET),
        case("typed 6 against years of 9", 6, (9, 9, 9, 9), NEEDS_INPUT),
        case("typed 3 against three years of 12", 3, (12, 12, 12, None), NEEDS_INPUT),
        case("typed 3, and the known years allow it", 3, (4, 4, None, None), MET),
        case("typed over 6", "6.1", (2, 2, 2, 2), NOT_MET),
        case("a mean of 6", None, (6, 6, 6, 6), MET),
        case("a mean that rounds to 6", None, (6, 6, 6, 7), NEEDS_APPROVAL),
        case("a mean that rounds to 7", None, (6, 6, 7, 7), NOT_MET),
        case("a year is blank", None, (2, 2, 2, None), NEEDS_INPUT),
    ],
)
def test_the_rotations_p_index_is_six_or_less(typed, yearly, expected):
    made = spread(farm(p_index=typed))
    for year, index in zip(YEARS, yearly, strict=True):
        crop(made, year, p_index=index)
    assert check(made, PHOSPHORUS) is expected


@cases(
    ("ppm", "tons", "expected"),
    [
        ("49.6", 73, MET),
        (50, 72, MET),
        (50, 73, NOT_MET),
        (100, 72, MET),
        ("100.1", 54, MET),
        ("100.1", 55, NOT_MET),
        (None, 1, NEEDS_INPUT),
    ],
)
def test_soil_test_strategy_holds_phosphate_to_removal(ppm, tons, expected):
    assert check(spread(by_soil_test(ppm), SOLID, rate=tons), PHOSPHORUS) is expected


@cases(("pounds", "expected"), [(267, MET), (268, MET), (269, NOT_MET), (None, NEEDS_INPUT)])
@cases(("date", "rule"), [("2024-05-01", PHOSPHORUS), ("2027-05-01", "spreading.fertilizer-phosphorus")])
def test_fertilizer_counts_in_the_rotations_balance(date, rule, pounds, expected):
    assert check(fertilize(spread(by_soil_test(60), SOLID), date=date, phosphate=pounds), rule) is expected


@cases("blank", ["rotation_start", "rotation_years"])
def test_the_balance_needs_the_rotation(blank):
    made = spread(by_soil_test(60))
    made.enter(CropField, name=FIELD, **{blank: None})
    assert check(made, PHOSPHORUS) is NEEDS_INPUT


def test_phosphorus_needs_a_strategy():
    made = spread(farm())
    made.enter(Plan, strategy=None)
    assert check(made, PHOSPHORUS) is NEEDS_INPUT
