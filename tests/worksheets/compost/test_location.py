"""NR 502.12(8): where a site may be."""

import pytest

from core.gis.outlines import Outline
from tests.worksheets.compost.support import (
    assert_usable,
    draw,
    example,
    in_tier,
    taking,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    finding,
    findings,
    paper,
    status,
)
from worksheets.compost.records.location import Separation, Setting
from worksheets.compost.terms import Tier
from worksheets.shared.map.records import Layer, Shape


def distance(site, feature, feet, **entries):
    row = site.enter(Separation, feature=feature, distance=feet, **entries)
    return finding(site, "compost.distance", site.book.name(row))


@pytest.mark.parametrize(
    ("feature", "small", "large"),
    [
        ("groundwater", 5, 5),
        ("private-well", 250, 250),
        ("public-well", 1200, 1200),
        ("stream", 250, 250),
        ("highway", 1000, 1000),
        ("jet-runway", 10_000, 10_000),
        ("piston-runway", 5000, 5000),
        ("lake", 250, 500),
        ("neighbor", 100, 250),
    ],
)
@pytest.mark.parametrize("tier", [Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT], ids=lambda tier: tier.name)
def test_distances(tier, feature, small, large):
    site, limit = in_tier(tier), small if tier in (Tier.FARM_PLUS, Tier.YARD) else large
    site.enter(Setting, screened=False)
    for feet, expected in ((limit - 1, NOT_MET), (limit, NOT_MET), (limit + 1, MET), (None, NEEDS_INPUT)):
        found = distance(site, feature, feet)
        assert found.status is expected
        assert found.unverified


@pytest.mark.parametrize(
    ("waived", "attached", "expected"),
    [
        pytest.param("2026-01-01", True, NOT_APPLICABLE, id="dated with its letter"),
        pytest.param("2026-01-01", False, NOT_MET, id="no letter"),
        pytest.param(None, True, NOT_MET, id="no date"),
        pytest.param("2027-06-01", True, NOT_MET, id="dated in the future"),
    ],
)
def test_waiver(waived, attached, expected):
    site = example()
    assert distance(site, "lake", 10, waived=waived, waiver=paper(site) if attached else None).status is expected


@pytest.mark.parametrize(("screened", "expected"), [(True, NOT_APPLICABLE), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_screening(screened, expected):
    site = example()
    site.enter(Setting, screened=screened)
    assert distance(site, "highway", 10).status is expected
    assert distance(site, "stream", 10).status is NOT_MET


@pytest.mark.parametrize(("inside", "expected"), [(True, NOT_MET), (False, MET), (None, NEEDS_INPUT)])
def test_floodplain(inside, expected):
    site = example()
    site.enter(Setting, in_floodplain=inside)
    assert status(site, "compost.floodplain") is expected


@pytest.mark.parametrize(("listed", "expected"), [(True, NOT_APPLICABLE), (False, NEEDS_INPUT), (None, NEEDS_INPUT)])
def test_only_a_whole_list_shows_what_a_site_does_not_take(listed, expected):
    site = taking(("leaves", 30_000), all_listed=listed)
    assert distance(site, "jet-runway", 10).status is expected
    assert status(site, "compost.animal-access") is status(site, "compost.closure-estimate") is expected
    assert_usable(site)


@pytest.mark.parametrize(
    ("gap", "typed", "expected"),
    [
        pytest.param(40, 400, NEEDS_INPUT, id="drawn nearer than typed"),
        pytest.param(400, 400, MET, id="drawn as typed"),
        pytest.param(400, None, NEEDS_INPUT, id="nothing typed"),
    ],
)
def test_a_pile_with_no_pad_disputes_a_typed_distance_and_stands_in_for_none(gap, typed, expected):
    site = in_tier(Tier.SSCM)
    draw(site, Layer.WINDROW, 0, 0, 100, 16)
    site.enter(Shape, layer="private-well", outline=Outline.of("point", [(-gap, 8)]))
    site.enter(Separation, feature="private-well", distance=typed)
    (found,) = (each for each in findings(site, "compost.distance") if each.subject.id == "private-well")
    assert found.status is expected
