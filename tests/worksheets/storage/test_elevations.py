"""Levels as elevations, and the checks on them."""

from decimal import Decimal

import pytest

from tests.worksheets.storage.support import T4, farm_with, pit
from tests.worksheets.support import findings
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.elevations import key_elevations
from worksheets.storage.calc.structures import basin_of
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.structures import StagePoint, Storage
from worksheets.storage.rules.elevations import ELEVATION_RULES, benchmarked, elevations_agree, rim_keeps_runoff_out

MARK = {"description": "Nail in a post", "elevation": 100, "datum": "Assumed"}


def graded(farm, **grades):
    farm.enter(Grades, structure="Pond", **grades)
    return farm


def elevations(farm):
    found = key_elevations(farm.book, farm.book.rows(Structure)[0])
    return found and [each.value for each in found]


def status(farm, rule):
    return "".join(finding.status.value for finding in findings(farm, rule.id))


def surveyed():
    farm = farm_with(shape="surveyed", roofed=True)
    for elevation in (90, 100):
        farm.enter(StagePoint, structure="Pond", elevation=elevation, area=1000)
    return farm


def test_depths_alone_have_no_elevations_and_no_findings():
    farm = farm_with(**T4)
    assert elevations(farm) is None
    assert [status(farm, rule) for rule in ELEVATION_RULES] == ["", "", ""]


@pytest.mark.parametrize(("depth", "floor", "rim"), [(11, 800, None), (11, None, 811), (None, 800, 811)])
def test_any_two_of_depth_floor_and_rim_give_the_levels(depth, floor, rim):
    farm = graded(pit(100, depth=depth, solids="0.5"), floor=floor, rim=rim)
    assert elevations(farm) == [800, Decimal("800.5"), 810, 811]
    assert basin_of(farm.book, farm.book.rows(Structure)[0]).gross.value == 100 * 20 * 11


def test_a_survey_brings_its_own_elevations():
    farm = surveyed()
    assert elevations(farm) == [90, 90, 99, 100]
    assert status(graded(farm, floor=90, rim=100), elevations_agree) == "met"
    assert status(graded(farm, rim=101), elevations_agree) == "not_met"


@pytest.mark.parametrize("missing", MARK)
def test_elevations_need_a_benchmark_and_datum(missing):
    farm = graded(farm_with(**T4), floor=90)
    farm.enter(Benchmark, **MARK | {missing: None})
    assert status(farm, benchmarked) == "needs_input"
    farm.enter(Benchmark, **MARK)
    assert status(farm, benchmarked) == "met"


def test_the_ground_alone_places_nothing():
    farm = graded(farm_with(**T4), ground=90)
    farm.enter(Benchmark, **MARK)
    assert status(farm, benchmarked) == status(farm, rim_keeps_runoff_out) == "needs_input"


@pytest.mark.parametrize(
    ("depth", "rim", "height", "expected"),
    [
        (12, 102, None, "met"),
        (12, "102.01", None, "not_met"),
        (12, "101.99", None, "not_met"),
        (None, 89, None, "not_met"),
        (12, 102, 4, "met"),
        (12, None, 5, "not_met"),
    ],
)
def test_what_is_stated_twice_must_agree(depth, rim, height, expected):
    farm = graded(farm_with(**T4 | {"depth": depth}), floor=90, rim=rim, ground=98)
    farm.enter(Earthwork, structure="Pond", height=height)
    assert status(farm, elevations_agree) == expected


@pytest.mark.parametrize(
    ("grades", "top_width", "expected"),
    [
        ({"ground": 102}, None, "met"),
        ({"ground": "102.01"}, None, "needs_input"),
        # The rim's far corner is 136 ft along and 93.5 ft across, so the ground there is 3.655 ft higher.
        ({"ground": "98.34", "along": 2, "across": -1}, None, "met"),
        ({"ground": "98.35", "along": 2, "across": -1, "diverted": False, "counted": False}, None, "not_met"),
        ({"ground": "98.34", "along": 2, "across": -1}, 10, "needs_input"),
        ({"ground": 95, "along": 2}, None, "needs_input"),
        ({"ground": 103, "diverted": True}, None, "met"),
    ],
)
def test_ground_above_the_rim_sends_runoff_in(grades, top_width, expected):
    farm = graded(farm_with(**T4), floor=90, **grades)
    farm.enter(Earthwork, structure="Pond", top_width=top_width)
    assert status(farm, rim_keeps_runoff_out) == expected


def test_runoff_that_is_said_to_be_counted_must_be_listed():
    farm = graded(farm_with(**T4), floor=90, ground=103, diverted=False, counted=True)
    assert status(farm, rim_keeps_runoff_out) == "not_met"
    farm.enter(Storage, structure="Pond", storm_runoff=500)
    assert status(farm, rim_keeps_runoff_out) == "met"


def test_the_ground_at_a_round_rim_and_at_a_surveyed_one():
    tank = graded(farm_with(shape="round-tank", diameter=100, depth=10), floor=90, along=3, across=-4)
    assert status(graded(tank, ground="97.5"), rim_keeps_runoff_out) == "met"
    assert status(graded(tank, ground="97.6"), rim_keeps_runoff_out) == "needs_input"
    assert status(graded(surveyed(), ground=95), rim_keeps_runoff_out) == "met"
    assert status(graded(surveyed(), ground=95, along=1, across=0), rim_keeps_runoff_out) == "needs_input"


@pytest.mark.parametrize(("floor", "rim", "expected"), [(91, "101.5", "met"), (89, "101.4", "needs_input")])
def test_the_ground_stays_where_the_design_put_it_when_the_rim_is_built_low(floor, rim, expected):
    farm = graded(farm_with(shape="tank", length=60, width=40, depth=12), floor=90)
    farm.enter(Earthwork, structure="Pond", height="0.5")
    farm.enter(AsBuilt, structure="Pond", date="2026-12-01", by="Example Surveyor")
    farm.enter(AsBuilt, structure="Pond", length=60, width=40, ramps=0, floor=floor, rim=rim)
    assert status(farm, rim_keeps_runoff_out) == expected


@pytest.mark.parametrize(("typed", "printed"), [("822", "822.00"), ("824.5", "824.50"), ("812.125", "812.125")])
def test_a_typed_elevation_is_printed_to_the_hundredth_and_never_rounded(typed, printed):
    assert Benchmark.of({}).with_value(Benchmark.elevation, Decimal(typed)).elevation.text == printed
