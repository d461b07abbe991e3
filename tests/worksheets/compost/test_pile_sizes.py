"""The sizes of piles, against one another, the map and the site."""

import pytest

from tests.worksheets.compost.support import (
    assert_usable,
    checklist,
    draw,
    example,
    in_tier,
    keep,
    piled,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_MET,
    missing,
    status,
)
from worksheets.compost.calc.piles import pile_volume, volume_per_acre
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Pad, Stock
from worksheets.compost.terms import Tier
from worksheets.shared.map.records import Layer
from worksheets.shared.site.windrows import Pile


def test_half_round_windrows_an_acre():
    site, pile = piled()
    assert round(volume_per_acre(site.book, pile).value) == 3509


@pytest.mark.parametrize(
    ("shape", "yards"),
    [("half-round", 565.49), ("parabola", 480), ("trapezoid", 480), ("triangle", 360), ("block", 720), ("cone", 8.38)],
)
def test_volumes(shape, yards):
    site, pile = piled(shape=shape, top=4)
    assert float(pile_volume(site.book, pile).value) == pytest.approx(yards, abs=0.01)
    assert status(site, "compost.pile-sizes") is MET


@pytest.mark.parametrize("field", ["stage", "shape", "count", "length", "width", "height"])
def test_a_pile_with_a_blank(field):
    site, _ = piled(**{field: None})
    assert missing(site, "compost.pile-sizes") == {field}
    assert_usable(site)


@pytest.mark.parametrize(("rule", "field"), [("compost.working-area", "working_area"), ("compost.pad-area", "area")])
@pytest.mark.parametrize(("area", "expected"), [(7019, NOT_MET), (7020, MET), (7021, MET), (None, NEEDS_INPUT)])
def test_ground(rule, field, area, expected):
    site, _ = piled()
    site.enter(Pad, **{field: area})
    assert status(site, rule) is expected


@pytest.mark.parametrize("rule", ["compost.working-area", "compost.pad-area"])
def test_one_pile_too_large_decides_though_another_is_blank(rule):
    site, _ = piled()
    site.enter(Pile, name="Another", stage="active")
    site.enter(Pad, area=100, working_area=100)
    assert status(site, rule) is NOT_MET


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"length": 240}, MET, id="a little shorter"),
        pytest.param({"length": 130}, NEEDS_INPUT, id="half as long"),
        pytest.param({"width": 8}, NEEDS_INPUT, id="half as wide"),
        pytest.param({"count": 7}, NEEDS_INPUT, id="one fewer"),
    ],
)
def test_eight_windrows_drawn_260_by_16_against_their_typed_size(entries, expected):
    site = example()
    site.enter(Pile, name="Windrows", **entries)
    assert status(site, "compost.pile-sizes") is expected
    if expected is not MET:
        keep(site, "compost.pile-sizes")
        assert status(site, "compost.pile-sizes") is MET


def test_a_cone_drawn_60_ft_across_is_not_30():
    site = example()
    site.enter(Pile, name="Screened compost", width=30)
    assert status(site, "compost.pile-sizes") is NEEDS_INPUT


def test_a_drawn_pile_with_no_row_is_not_sized():
    site = example()
    draw(site, Layer.WINDROW, 10, 10, 50, 10)
    assert status(site, "compost.pile-sizes") is NOT_MET


@pytest.mark.parametrize(("drawn", "expected"), [(100, MET), (110, MET), (111, NEEDS_INPUT)])
def test_a_yard_site_with_no_plan_is_held_to_its_drawn_piles(drawn, expected):
    site = in_tier(Tier.YARD)
    site.enter(Pile, name="Row", stage="active", shape="triangle", count=1, length=100, width=10, height=5, aisle=10)
    assert status(site, "compost.drawn-piles") is None
    draw(site, Layer.WINDROW, 0, 0, drawn, 10, heap="Row")
    assert status(site, "compost.drawn-piles") is expected


@pytest.mark.parametrize("name", ["Receiving bunker", "Curing rows", "Screened compost"])
def test_a_stage_with_no_pile_is_asked_for(name):
    site = example()
    site.remove(Pile, name)
    assert missing(site, "compost.pile-sizes") == {"compost-piles"}
    assert checklist(site)["(13)(g)"] == "Incomplete"
    assert_usable(site)


@pytest.mark.parametrize(
    ("name", "stage", "finished", "expected"),
    [
        pytest.param("Curing rows", "curing", None, MET, id="no curing pile"),
        pytest.param("Receiving bunker", "staging", None, NOT_MET, id="no staging pile, but loads wait"),
        pytest.param("Screened compost", "finished", 0, MET, id="no finished pile or stock"),
        pytest.param("Screened compost", "finished", 900, NOT_MET, id="no finished pile, but a stock"),
    ],
)
def test_a_stage_said_to_have_no_pile_is_checked_against_what_is_stored(name, stage, finished, expected):
    site = example()
    site.remove(Pile, name)
    site.enter(Stock, skipped=stage, finished=finished)
    assert status(site, "compost.pile-sizes") is expected


@pytest.mark.parametrize(("yards", "expected"), [(5999, MET), (6000, MET), (6001, NOT_MET), (None, NEEDS_INPUT)])
def test_a_6000_cy_bunker_against_the_most_on_site(yards, expected):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Pile, name="Bunker", stage="active", shape="block", count=1, length=270, width=60, height=10)
    site.enter(Feedstock, name="food", on_site=yards)
    assert status(site, "compost.pile-capacity") is expected


def test_more_finished_compost_than_its_piles_hold():
    site = example()
    site.enter(Stock, finished=1300)
    assert status(site, "compost.pile-capacity") is NOT_MET
