"""NR 502.12(12): the pad and leachate."""

import pytest

from tests.worksheets.compost.support import (
    draw,
    example,
    keep,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    finding,
    paper,
    status,
)
from worksheets.compost.calc.pad import leachate_volume
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Pad
from worksheets.shared.map.records import Layer, Shape
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Pile


@pytest.mark.parametrize(
    ("surface", "expected"),
    [
        ("asphalt", MET),
        ("concrete", MET),
        ("clay", MET),
        ("other", NEEDS_APPROVAL),
        ("none", NOT_MET),
        (None, NEEDS_INPUT),
    ],
)
def test_pad(surface, expected):
    site = example()
    site.enter(Pad, surface=surface)
    assert status(site, "compost.pad") is expected


@pytest.mark.parametrize(
    ("kind", "carbon", "off", "expected"),
    [
        pytest.param("manure", 48, True, NOT_MET, id="ratio of 30"),
        pytest.param("manure", "48.1", True, MET, id="ratio just over 30"),
        pytest.param("manure", "47.9", True, NOT_MET, id="ratio just under 30"),
        pytest.param("manure", None, True, NEEDS_INPUT, id="carbon blank"),
        pytest.param("manure", 48, None, NEEDS_INPUT, id="storage left blank"),
        pytest.param("manure", 48, False, NOT_APPLICABLE, id="stored on the pad"),
        pytest.param("leaves", 48, True, NEEDS_APPROVAL, id="leaves at a ratio of 30"),
    ],
)
def test_off_pad(kind, carbon, off, expected):
    site = example()
    site.enter(
        Feedstock, name="Stored", type=kind, origin="off-site", on_site=9, carbon=carbon, nitrogen="1.6", off_pad=off
    )
    assert status(site, "compost.off-pad", "Stored") is expected


@pytest.mark.parametrize(("gallons", "expected"), [(260_680, NOT_MET), (260_682, MET), (None, NEEDS_INPUT)])
def test_leachate_capacity(gallons, expected):
    site = example()
    site.remove(Shape)
    site.enter(Pad, area=80_000, basin_area=7120, capacity=gallons)
    assert round(leachate_volume(site.book).value) == 260_681
    assert status(site, "compost.leachate-capacity") is expected


def test_capacity_too_small_for_the_pad_alone_fails_with_the_basin_blank():
    site = example()
    site.enter(Pad, basin_area=None, capacity=1000)
    assert status(site, "compost.leachate-capacity") is NOT_MET


@pytest.mark.parametrize(("depth", "expected"), [("4.0", ADVICE), ("4.1", None), (None, None)])
def test_storm_depth(depth, expected):
    site = example()
    site.enter(Storm, depth=depth)
    assert status(site, "compost.storm-depth") is expected


def test_a_pad_typed_at_half_its_drawn_area_opens_the_leachate_capacity_until_it_is_kept():
    site = example()
    site.enter(Pad, area=87_120, capacity=320_000)
    assert status(site, "compost.leachate-capacity") is NEEDS_INPUT
    assert "168,000" in finding(site, "compost.leachate-capacity").message
    assert status(site, "compost.pad-area") is MET
    keep(site, "compost.leachate-capacity")
    assert status(site, "compost.leachate-capacity") is status(site, "compost.surface-water") is MET


@pytest.mark.parametrize("rule", ["compost.pad-area", "compost.working-area"])
def test_a_site_drawn_too_small_for_its_piles_is_open(rule):
    site = example()
    site.remove(Shape)
    draw(site, Layer.PAD, 0, 0, 100, 100)
    assert status(site, rule) is NEEDS_INPUT


def test_a_storm_lower_than_any_countys_does_not_pass_the_capacity():
    site = example()
    site.enter(Pad, capacity=200_000)
    site.enter(Storm, depth=1)
    assert status(site, "compost.leachate-capacity") is NEEDS_INPUT


def test_a_windrow_drawn_off_the_pad_is_not_on_it():
    site = example()
    site.enter(Pile, name="Aerated pile", count=2)
    draw(site, Layer.WINDROW, 600, 60, 100, 24, heap="Aerated pile")
    assert status(site, "compost.pad-area") is status(site, "compost.leachate") is NOT_MET


@pytest.mark.parametrize(("off_pad", "expected"), [(True, MET), (None, NOT_MET)])
def test_a_leaf_stockpile_off_the_pad_takes_none_of_it(off_pad, expected):
    site = example()
    sizes = {"shape": "block", "count": 1, "length": 500, "width": 200, "height": 4, "aisle": 0}
    site.enter(Pile, name="Leaves", stage="staging", off_pad=off_pad, **sizes)
    assert status(site, "compost.pad-area") is expected


@pytest.mark.parametrize(
    ("dated", "expected"), [("2027-01-08", MET), ("2027-01-09", NEEDS_APPROVAL), (None, NEEDS_APPROVAL)]
)
def test_another_pad_material_needs_a_dated_approval(dated, expected):
    site = example()
    site.enter(Pad, surface="other", approval=paper(site), approved=dated)
    assert status(site, "compost.pad") is expected
