"""Dimensions, stated figures and the marked operating level."""

import pytest

from tests.worksheets.storage.support import T4, cafo, farm_with, pit
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, status
from worksheets.shared.site.facility import Permit, Storm
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.sources import Drainage
from worksheets.storage.records.structures import Design, StagePoint, Storage

TANK = {"shape": "tank", "length": 100, "width": 100, "depth": 11}


def surveyed(*points):
    farm = farm_with(shape="surveyed")
    for elevation, area, volume in points:
        farm.enter(StagePoint, structure="Pond", elevation=elevation, area=area, volume=volume)
    return farm


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"solids": "11.9"}, MET, id="solids below the rim"),
        pytest.param({"solids": 12}, NOT_MET, id="solids at the rim"),
        pytest.param({"solids": 13}, NOT_MET, id="solids above the rim"),
        pytest.param({"measured_at": "rim", "width": 73}, MET, id="sides nearly meet"),
        pytest.param({"measured_at": "rim", "width": 72}, NOT_MET, id="sides meet"),
        pytest.param({"ramps": 137_999}, MET, id="ramps nearly cover the floor"),
        pytest.param({"ramps": 138_000}, NOT_MET, id="ramps cover the floor"),
        pytest.param({"depth": 0}, NOT_MET, id="no depth"),
        *(
            pytest.param({name: None}, NEEDS_INPUT, id=f"{name} is blank")
            for name in (*T4, "solids", "ramps", "roofed")
            if name != "shape"
        ),
    ],
)
def test_dimensions_are_possible(entries, expected):
    farm = farm_with(**T4 | entries)
    assert status(farm, "siting.design-dimensions") is expected
    assert expected is MET or status(farm, "siting.design-days") is not MET


@pytest.mark.parametrize(
    ("volume", "expected"), [(10_200, MET), (10_201, NOT_MET), (9804, MET), (9803, NOT_MET), (None, MET)]
)
def test_a_survey_fits_its_areas(volume, expected):
    assert status(surveyed((800, 1000, 0), (810, 1000, volume)), "siting.design-dimensions") is expected


def test_a_volume_below_the_surveyed_floor_is_not_storage():
    farm = surveyed((800, 1000, 100_000), (810, 1000, 110_000))
    assert status(farm, "siting.design-days") is not MET


@pytest.mark.parametrize("solids", [0, "0.01"])
def test_a_sump_adds_no_days(solids):
    assert status(cafo(pit(170, sumps=2000, solids=solids)), "siting.cafo-storage") is NOT_MET


@pytest.mark.parametrize(
    ("share", "expected"), [(989, NOT_MET), (990, MET), (1010, MET), (1011, NOT_MET), (None, None)]
)
@pytest.mark.parametrize(("kind", "key", "name"), [(Storage, "structure", "top_area"), (Structure, "name", "area")])
def test_a_stated_area_is_within_one_percent(kind, key, name, share, expected):
    farm = farm_with(**TANK)
    farm.enter(kind, **{key: "Pond", name: share and share * 10})
    assert status(farm, "siting.design-stated") is expected


@pytest.mark.parametrize(
    ("capacity", "expected"), [(814_628, NOT_MET), (814_629, MET), (831_085, MET), (831_086, NOT_MET)]
)
def test_a_stated_capacity_is_within_one_percent(capacity, expected):
    farm = farm_with(**TANK)
    farm.enter(Storage, structure="Pond", capacity=capacity)
    assert status(farm, "siting.design-stated") is expected


@pytest.mark.parametrize(
    ("stage", "built", "permitted", "highest"),
    [
        pytest.param("new", None, False, 9.58, id="new"),
        pytest.param("altered", "2000-01-01", False, 9.58, id="old but altered now"),
        pytest.param("existing", "2010-12-31", False, 10, id="built before 2011"),
        pytest.param("existing", "2011-01-01", False, 9.58, id="built in 2011"),
        pytest.param("existing", None, False, 9.58, id="age is unknown"),
        pytest.param("existing", "2010-12-31", True, 9.58, id="old, at a permitted CAFO"),
        pytest.param("existing", "2010-12-31", None, 9.58, id="old, permit unanswered"),
    ],
)
def test_the_marker_leaves_a_foot_and_any_storm(stage, built, permitted, highest):
    farm = farm_with(**TANK, stage=stage)
    farm.enter(Structure, name="Pond", built=built)
    farm.enter(Permit, number="WI-0000000", in_force=permitted)
    for step, expected in ((-0.01, MET), (0, MET), (0.01, NOT_MET)):
        farm.enter(Design, structure="Pond", marker=f"{highest + step:.2f}")
        assert status(farm, "siting.operating-level") is expected


def test_the_marker_waits_for_the_storm():
    farm = farm_with(**TANK, marker=5)
    farm.enter(Storm, depth=None)
    assert status(farm, "siting.operating-level") is NEEDS_INPUT


def test_the_marker_waits_for_a_drained_area_to_be_routed():
    farm = farm_with(**TANK, marker="9.5")
    farm.enter(Drainage, name="Lot", area=50_000, surface="paved", runoff=100, storage="Pond")
    assert status(farm, "siting.operating-level") is NOT_MET
    farm.enter(Drainage, name="Lot", storage=None)
    assert status(farm, "siting.operating-level") is not MET
