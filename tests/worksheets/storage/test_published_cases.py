"""T1 to T6 are the answers of NRCS's and UW-Extension's worked examples. T7 and T8 are worked by hand."""

import math
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.values.quantities import constant
from tests.worksheets.storage.support import GALLONS, T4, farm_with, manure, near
from tests.worksheets.support import structure
from tools.entry import Typist
from worksheets.shared.site.herd import HerdGroup
from worksheets.storage.calc.balance import MonthPlan, settled_year
from worksheets.storage.calc.capacity import rating
from worksheets.storage.calc.climate import runoff_depth
from worksheets.storage.calc.levels import additive_volume, level_under, levels, maximum_operating_level
from worksheets.storage.calc.manure import bedding_volume, manure_volume, volume_with_bedding
from worksheets.storage.calc.routing import stream_of
from worksheets.storage.calc.shapes import Basin, Circle, Contour, Rectangle, Survey, prismoid
from worksheets.storage.calc.structures import basin_of
from worksheets.storage.calc.water import washwater_volume
from worksheets.storage.records.climate import Month
from worksheets.storage.records.sources import Drainage, Washwater
from worksheets.storage.records.structures import StagePoint


def basin(**design):
    farm = farm_with(**design)
    return basin_of(farm.book, structure(farm, "Pond"))


def days_of(yearly, days):
    return float(yearly.value) * days / 365


def test_t1_manure_and_wastewater():
    farm = farm_with(cows=650, **T4)
    farm.enter(HerdGroup, animal_type="large-heifers", head=150)
    groups = [manure(farm, "Cows", volume="1.82"), manure(farm, "Heifers", animal_type="large-heifers", volume="1.3")]
    water = farm.enter(Washwater, name="Parlor", animal_type="dairy-cows", share="76.923077", rate=0.84 * GALLONS)
    assert round(sum(days_of(manure_volume(farm.book, each), 180) for each in groups)) == 248_040
    assert round(days_of(washwater_volume(farm.book, water), 180)) == 75_600


@pytest.mark.parametrize(
    ("length", "width", "depth", "expected"),
    [
        *[(500, 100, 6, 367_392), (400, 100, 6, 296_592), (425, 100, 6, 314_292), (425, 100, "6.2", 326_903)],
        *[(200, 115, "9.8", 327_452), (200, 115, 12, 432_816)],
    ],
)
def test_t2_and_t4_ponds(length, width, depth, expected):
    assert near(basin(**T4 | {"length": length, "width": width, "depth": depth}).gross, expected)


def test_t3_a_stack_with_bedding():
    farm = farm_with(cows=144, **T4)
    group = manure(farm, "Cows", volume="1.3", bedding="3.1", material="sawdust")
    assert round(days_of(manure_volume(farm.book, group), 120)) == 22_464
    assert round(days_of(bedding_volume(farm.book, group), 120)) == 2_232
    assert round(days_of(volume_with_bedding(farm.book, group), 120)) == 24_696


def test_t5_unequal_slopes():
    areas = (constant(a) * constant(b) for a, b in ((52, 127), ("79.5", "157.5"), ("106.9", 188)))
    assert near(prismoid(constant("12.2"), *areas), 156_132, 1)
    # The published middle width is rounded up from 79.45 ft.
    exact = 12.2 / 6 * (52 * 127 + 4 * 79.45 * 157.5 + 106.9 * 188)
    slopes = {"slope": 2, "other_side": "2.5", "end": 2, "other_end": 3}
    assert near(basin(**T4 | slopes | {"length": 127, "width": 52, "depth": "12.2"}).gross, exact)
    rim = {"measured_at": "rim", "length": 188, "width": "106.9", "depth": "12.2"}
    assert near(basin(**T4 | slopes | rim).gross, exact)


@pytest.mark.parametrize(("collected", "tons"), [(None, 1095), (83, 909)])
def test_t6_tons_collected(collected, tons):
    farm = farm_with(cows=50, **T4)
    group = manure(farm, "Cows", weight=120, collected=collected, storage=None, hauled=True)
    assert near(stream_of(farm.book, group).yearly, tons)


def test_t7_one_foot_of_freeboard_is_not_enough():
    farm = farm_with(**T4)
    book, pond = farm.book, structure(farm, "Pond")
    rated = rating(book, pond)
    assert (rated.top_area.value, rated.kept_empty.value) == (50_864, 50_864)
    assert near(levels(book, pond).margin, 49_499)
    assert near(rated.storm, 21_193)
    assert near(rated.usable, 381_952 * GALLONS, 4)
    assert level_under(basin_of(book, pond), rated.kept_empty, "").value == Decimal("10.97")
    assert near(additive_volume(book, pond), 362_124 * GALLONS, 4)
    assert maximum_operating_level(book, pond).value == Decimal("10.55")


def test_t8_the_storm_governs():
    farm = farm_with(**T4)
    farm.enter(Drainage, name="Lot", area=100_000, surface="paved", runoff=100, storage="Pond")
    book, pond = farm.book, structure(farm, "Pond")
    assert near(rating(book, pond).kept_empty, 60_886)
    assert near(rating(book, pond).usable, 371_930 * GALLONS, 4)
    assert near(additive_volume(book, pond), 322_431 * GALLONS, 4)


RUNOFF = {
    "1.0": (0.00, 0.08, 0.17, 0.32, 0.56, 0.79),
    "4.0": (1.33, 2.04, 2.46, 2.92, 3.43, 3.77),
    "4.5": (1.67, 2.46, 2.91, 3.40, 3.92, 4.26),
    "5.0": (2.04, 2.89, 3.37, 3.88, 4.42, 4.76),
    "6.0": (2.81, 3.78, 4.30, 4.85, 5.41, 5.76),
}


@pytest.mark.parametrize("rain", RUNOFF)
def test_tr_55_table_2_1(rain):
    book = Typist().book
    for number, expected in zip((70, 80, 85, 90, 95, 98), RUNOFF[rain], strict=True):
        assert near(runoff_depth(book, constant(rain), constant(number), ""), expected, 0.0051)


def test_rain_that_soaks_in_gives_no_runoff():
    assert runoff_depth(Typist().book, constant(1), constant(50), "").value == 0


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        pytest.param({"shape": "round-tank", "diameter": 100, "depth": 16}, math.pi * 50**2 * 16, id="round tank"),
        pytest.param({"shape": "tank", "length": 100, "width": 40, "depth": 10}, 40_000, id="rectangular tank"),
        pytest.param(
            {"shape": "pit", "length": 100, "width": 40, "depth": 8, "ramps": 1000, "sumps": 200},
            31_200,
            id="pit with ramps and sumps",
        ),
        pytest.param(
            T4 | {"shape": "round-pond", "diameter": 100, "depth": 10},
            math.pi * 10 / 3 * (50**2 + 50 * 80 + 80**2),
            id="round pond",
        ),
        pytest.param(
            {"shape": "pad", "length": 100, "width": 40, "depth": 6, "slope": 0, "end": 2, "other_end": 0},
            (100 - 6) * 40 * 6,
            id="stacking pad",
        ),
    ],
)
def test_other_shapes(design, expected):
    assert near(basin(**design).gross, expected)


def test_a_survey_of_t4_agrees_with_its_dimensions():
    farm = farm_with(shape="surveyed")
    for depth in (12, 0, 4, 8):
        area, volume = (200 + 6 * depth) * (115 + 6 * depth), 23_000 * depth + 945 * depth**2 + 12 * depth**3
        farm.enter(StagePoint, structure="Pond", elevation=850 + depth, area=area, volume=volume)
    pond = structure(farm, "Pond")
    assert near(rating(farm.book, pond).usable, 381_952 * GALLONS, 4)
    assert near(additive_volume(farm.book, pond), 362_124 * GALLONS, 400)


def feet(low, high):
    return st.decimals(low, high, places=1).map(constant)


slopes = st.tuples(feet(0, 4), feet(0, 4))
_SURVEY = [(0, 900, 0), (10, 2500, 16_300), (20, 4900, 52_700)]
outlines = st.one_of(
    st.builds(Rectangle, feet(20, 500), feet(20, 500), slopes, slopes),
    st.builds(Rectangle, feet(170, 500), feet(170, 500), slopes, slopes, st.just(True)),
    st.builds(Circle, feet(20, 300), slopes),
    st.just(Survey([Contour(*map(constant, row)) for row in _SURVEY])),
)
basins = st.builds(Basin, outlines, feet(10, 20), feet(0, 2), feet(0, 1500), feet(0, 500))
hundredths = st.decimals("0.01", "9.99", places=2)


@given(basins, hundredths, hundredths)
def test_volume_rises_with_depth(basin, one, other):
    assert (
        basin.volume(constant(min(one, other))).value < basin.volume(constant(max(one, other) + Decimal("0.01"))).value
    )


@given(basins, hundredths)
def test_the_level_for_a_volume_inverts_it(basin, level):
    volume = basin.volume(constant(level))
    assert basin.level_for(volume).value == level
    assert basin.level_for(volume - 1).value == level - Decimal("0.01")


volumes = st.integers(0, 5000).map(Decimal)
plans = st.builds(MonthPlan, volumes, st.one_of(st.just(Decimal(0)), st.none(), volumes), st.integers(1, 4))


@given(st.integers(0, 50_000).map(Decimal), st.lists(plans, min_size=12, max_size=12))
def test_the_balance_conserves_water_and_repeats(room, twelve):
    year = settled_year(room, dict(zip(Month, twelve, strict=True)))
    for period, following in zip(year, [*year[1:], year[0]], strict=True):
        assert period.start + period.inflow - period.pumped - period.over == pytest.approx(
            period.end, abs=Decimal("1e-6")
        )
        assert following.start == pytest.approx(period.end, abs=Decimal("1e-6"))
        assert 0 <= period.end <= room
    assert sum(plan.inflow for plan in twelve) == pytest.approx(
        sum(p.pumped + p.over for p in year), abs=Decimal("1e-6")
    )
