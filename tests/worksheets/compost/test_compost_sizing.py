"""Piles, the pad, leachate and the closure estimate."""

import pytest

from tests.worksheets.compost.support import assert_usable, example, in_tier, taking
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, missing, status
from worksheets.compost.calc.closure import proof_needed
from worksheets.compost.calc.pad import leachate_volume
from worksheets.compost.calc.piles import pile_volume, volume_per_acre
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Pad, Stock
from worksheets.compost.records.plan import Cost, Estimate
from worksheets.shared.map.records import Shape
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.windrows import Heap


def piled(**entries):
    site = in_tier("n")
    usual = {"stage": "active", "shape": "half-round", "count": 1, "length": 270, "width": 12, "height": 6, "aisle": 14}
    site.enter(Stock, skipped="staging;curing;finished")
    return site, site.enter(Heap, name="Row", **usual | entries)


def test_half_round_windrows_an_acre():
    site, heap = piled()
    assert round(volume_per_acre(site.book, heap).value) == 3509


@pytest.mark.parametrize(
    ("shape", "yards"),
    [("half-round", 565.49), ("parabola", 480), ("trapezoid", 480), ("triangle", 360), ("block", 720), ("cone", 8.38)],
)
def test_volumes(shape, yards):
    site, heap = piled(shape=shape, top=4)
    assert float(pile_volume(site.book, heap).value) == pytest.approx(yards, abs=0.01)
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
    site.enter(Heap, name="Another", stage="active")
    site.enter(Pad, area=100, working_area=100)
    assert status(site, rule) is NOT_MET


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
        ("manure", 48, True, NOT_MET),
        ("manure", "48.1", True, MET),
        ("manure", "47.9", True, NOT_MET),
        ("manure", None, True, NEEDS_INPUT),
        ("manure", 48, None, NEEDS_INPUT),
        ("manure", 48, False, NOT_APPLICABLE),
        ("leaves", 48, True, NEEDS_APPROVAL),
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


@pytest.mark.parametrize(("kind", "limit"), [("food", 5000), ("manure", 10_000), ("yard", 40_000)])
@pytest.mark.parametrize("over", [-1, 0, 1])
def test_closure_triggers(kind, limit, over):
    site = taking((kind, limit + over))
    site.enter(Approval, licensed="2026-01-01")
    expected = (NEEDS_INPUT, NOT_MET) if over > 0 else (NOT_APPLICABLE, NOT_APPLICABLE)
    assert (status(site, "compost.closure-estimate"), status(site, "compost.financial-proof")) == expected
    assert_usable(site)


@pytest.mark.parametrize(("finished", "asked"), [(1, "dated"), (None, "finished")])
def test_finished_compost_counts_toward_closure(finished, asked):
    site = taking(("food", 5000))
    site.enter(Stock, finished=finished)
    assert asked in missing(site, "compost.closure-estimate")


def estimated(**entries):
    site = in_tier("n")
    site.enter(Cost, item="Hauling", quantity=10_000, unit="cy", price=1, source="Example Hauling")
    site.enter(
        Estimate, **{"dated": "2026-06-01", "whole": True, "method": "bond", "inflation": 5, "earnings": 10} | entries
    )
    return site


@pytest.mark.parametrize(("method", "dollars"), [("bond", 11_550), ("account", 10_500)])
def test_proof(method, dollars):
    site = estimated(method=method)
    assert proof_needed(site.book).value == dollars
    assert status(site, "compost.closure-estimate") is MET


def test_an_estimate_over_ten_years_old_is_not_met():
    assert status(estimated(dated="2016-06-01"), "compost.closure-estimate") is not MET


@pytest.mark.parametrize(
    ("dated", "expected"), [("2017-01-09", MET), ("2017-01-08", MET), ("2017-01-07", NOT_MET), (None, NEEDS_INPUT)]
)
def test_an_estimate_lasts_ten_years_to_the_day(dated, expected):
    assert status(estimated(dated=dated), "compost.closure-estimate") is expected


def test_piles_of_materials_listed_at_no_volume_leave_the_thresholds_open():
    site, _ = piled(count=20)
    site.enter(Feedstock, name="food", on_site=0)
    assert status(site, "compost.closure-estimate") is NEEDS_INPUT


@pytest.mark.parametrize(("dated", "expected"), [("2027-01-07", MET), ("2027-01-08", MET), ("2027-01-09", NOT_MET)])
def test_an_estimate_that_is_yet_to_be_made(dated, expected):
    assert status(estimated(dated=dated), "compost.closure-estimate") is expected
