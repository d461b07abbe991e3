"""NR 502.04(1), and NR 502.12(10) and (11): the operator's answers, and the records that contradict them."""

import pytest

from core.programs.catalog import sheets_of
from tests.worksheets.compost.support import (
    LATE_FOOD,
    LATE_GRASS,
    assert_usable,
    draw,
    example,
    in_tier,
    keep,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    finding,
    missing,
    result,
    status,
)
from tools.example_compost import FOOD, LEAVES
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.location import Separation, Setting
from worksheets.compost.records.logs import Batch, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.monitoring import Inspection, Sampling
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.plan import Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Tier
from worksheets.shared.map.records import Layer, Shape

ODOR = LATE_GRASS | {"mixed": "2026-06-01", "odor": True}
UNDONE = {"date": "2026-07-01", "storm_water": True, "work_needed": True}


@pytest.mark.parametrize(
    ("rule", "kind", "field"),
    [
        *(
            (rule, Practice, field)
            for rule, field in {
                "compost.surface-water": "surface_water",
                "compost.wetlands": "wetlands",
                "compost.groundwater": "groundwater",
                "compost.species": "species",
                "compost.gas": "gas",
                "compost.air": "air",
                "compost.source-separated": "separated",
                "compost.prompt-handling": "prompt",
                "compost.animal-access": "animals",
                "compost.size-reduction": "size",
                "compost.aeration": "aerobic",
                "compost.equipment": "equipment",
                "compost.wetting": "wetted",
                "compost.stabilized": "stable",
                "compost.sharps": "sharps",
                "compost.toxins": "toxins",
                "compost.marketing": "marketed",
                "compost.nuisance": "nuisance",
                "compost.runoff-area": "vegetated",
                "compost.erosion": "controls",
                "compost.ponding": "sloped",
                "compost.improvements": "improved",
                "compost.room": "room",
            }.items()
        ),
        ("compost.leachate", Pad, "collected"),
        ("compost.leachate", Pad, "treated"),
        ("compost.results-public", Sampling, "public"),
        ("compost.plan-c", Narrative, "drawings_show"),
    ],
)
def test_attested(rule, kind, field):
    site = example()
    assert status(site, rule) is MET
    site.enter(kind, **{field: False})
    assert status(site, rule) is NOT_MET
    site.enter(kind, **{field: None})
    assert missing(site, rule) == {field}


@pytest.mark.parametrize("tier", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM], ids=lambda tier: tier.name)
def test_every_exemption_depends_on_being_free_of_nuisance(tier):
    site = in_tier(tier)
    site.enter(Practice, nuisance=False)
    found = {each.status for sheet in sheets_of(site.book) for each in sheet.findings(site.book)}
    assert NOT_MET in found


@pytest.mark.parametrize(("acres", "expected"), [("0.99", MET), (1, NEEDS_APPROVAL), (2, NEEDS_APPROVAL)])
def test_storm_water_permit(acres, expected):
    site = in_tier(Tier.SSCM)
    site.enter(Practice, disturbed=acres, storm_permit=None)
    assert status(site, "compost.storm-water-permit") is expected


@pytest.mark.parametrize(
    ("rule", "kind", "entries"),
    [
        pytest.param("compost.surface-water", Pad, {"collected": False}, id="surface water: runoff not collected"),
        pytest.param("compost.surface-water", Pad, {"capacity": 1000}, id="surface water: small basin"),
        pytest.param("compost.surface-water", Setting, {"in_floodplain": True}, id="surface water: floodplain"),
        pytest.param("compost.surface-water", Practice, {"vegetated": False}, id="surface water: no vegetated area"),
        pytest.param(
            "compost.surface-water",
            Separation,
            {"feature": "stream", "distance": 20},
            id="surface water: near a stream",
        ),
        pytest.param("compost.groundwater", Pad, {"surface": "none"}, id="groundwater: no pad"),
        pytest.param(
            "compost.groundwater",
            Separation,
            {"feature": "groundwater", "distance": 2},
            id="groundwater: high water table",
        ),
        pytest.param(
            "compost.groundwater", Feedstock, {"name": FOOD, "off_pad": True}, id="groundwater: food off the pad"
        ),
        pytest.param("compost.prompt-handling", Receipt, LATE_FOOD, id="handling: late food"),
        pytest.param("compost.prompt-handling", Receipt, LATE_GRASS, id="handling: late grass"),
        pytest.param("compost.animal-access", Receipt, LATE_FOOD, id="animals: late food"),
        pytest.param(
            "compost.aeration", Batch, {"name": "Windrow 26-A", "aerobic": False}, id="aeration: anaerobic batch"
        ),
        pytest.param(
            "compost.nuisance", Batch, {"name": "Windrow 26-A", "aerobic": False}, id="nuisance: anaerobic batch"
        ),
        pytest.param("compost.nuisance", Receipt, ODOR, id="nuisance: odor"),
        pytest.param("compost.erosion", Inspection, UNDONE, id="erosion: work undone"),
        pytest.param("compost.improvements", Inspection, UNDONE, id="improvements: work undone"),
        pytest.param("compost.room", Pad, {"working_area": 1000}, id="room: small site"),
        pytest.param(
            "compost.room", Feedstock, {"name": LEAVES, "on_site": 30_000}, id="room: more leaves than the piles hold"
        ),
        pytest.param(
            "compost.marketing", Batch, {"name": "Windrow 26-A", "tons": 5000}, id="marketing: compost piles up"
        ),
        pytest.param("compost.leachate", Pad, {"surface": "none"}, id="leachate: no pad"),
        pytest.param("compost.leachate", Pad, {"capacity": 0}, id="leachate: no capacity"),
        pytest.param("compost.pad-area", Pad, {"surface": "none"}, id="pad area: no pad"),
        pytest.param("compost.plan-b", Feedstock, {"name": FOOD, "yearly": 500}, id="project: far more food received"),
        pytest.param("compost.plan-k", Narrative, {"disposal": "None"}, id="waste: no disposal site"),
        pytest.param("compost.plan-l", Pad, {"surface": "none"}, id="pad design: no pad"),
        pytest.param("compost.plan-l", Pad, {"surface": "clay"}, id="pad design: another material"),
        pytest.param("compost.plan-m", Narrative, {"sampling": "No sampling is planned."}, id="sampling: none planned"),
    ],
)
def test_a_statement_fails_once_a_record_contradicts_it(rule, kind, entries):
    site = example()
    assert status(site, rule) is MET
    site.enter(kind, **entries)
    assert result(site, rule).is_open
    assert "otherwise" in finding(site, rule).message
    assert_usable(site)


@pytest.mark.parametrize(
    ("rule", "entries"),
    [
        pytest.param("compost.animal-access", LATE_GRASS, id="grass attracts no animals"),
        pytest.param(
            "compost.nuisance", ODOR | {"date": "2026-01-06", "mixed": "2026-01-06"}, id="odor of over a year ago"
        ),
    ],
)
def test_a_load_that_does_not_bear_on_a_standard_leaves_it_met(rule, entries):
    site = example()
    site.enter(Receipt, **entries)
    assert status(site, rule) is MET


@pytest.mark.parametrize(
    ("rule", "layer"),
    [("compost.wetlands", Layer.WETLAND), ("compost.groundwater", Layer.KARST), ("compost.surface-water", Layer.LAKE)],
)
@pytest.mark.parametrize("corner", [pytest.param((100, 100), id="pad"), pytest.param((250, -90), id="basin")])
def test_a_site_drawn_over_a_feature_does_not_protect_it(rule, layer, corner):
    site = example()
    draw(site, layer, 2000, 0, 50, 50)
    assert status(site, rule) is MET
    draw(site, layer, *corner, 50, 50)
    assert status(site, rule) is NOT_MET


@pytest.mark.parametrize(("typed", "drawn"), [(20_000, True), (87_120, False)])
def test_half_an_acre_disturbed_for_a_larger_pad_does_not_spare_the_storm_water_permit(typed, drawn):
    site = example()
    site.enter(Pad, area=typed)
    site.enter(Practice, disturbed="0.5", storm_permit=None)
    if not drawn:
        site.remove(Shape)
    assert status(site, "compost.storm-water-permit") is NEEDS_INPUT
    keep(site, "compost.storm-water-permit")
    assert status(site, "compost.storm-water-permit") is MET


def test_a_pile_with_no_pad_that_is_drawn_in_a_wetland_contradicts_its_protection():
    site = in_tier(Tier.SSCM)
    site.enter(Practice, wetlands=True)
    draw(site, Layer.WINDROW, 0, 0, 100, 16)
    draw(site, Layer.WETLAND, 50, 0, 100, 100)
    assert status(site, "compost.wetlands") is NOT_MET


@pytest.mark.parametrize(
    ("day", "expected"),
    [("2025-09-02", MET), ("2025-09-03", NEEDS_APPROVAL), ("2028-01-01", NEEDS_APPROVAL), (None, ADVICE)],
)
def test_the_storm_water_permit_comes_no_later_than_construction(day, expected):
    (site := example()).enter(Practice, storm_permitted=day)
    assert status(site, "compost.storm-water-permit") is expected
    assert_usable(site)


def test_with_no_date_of_construction_the_storm_water_permit_comes_before_the_site_opens():
    (site := example()).enter(Approval, built_from=None, licensed=None, opened="2026-01-05")
    site.enter(Practice, storm_permitted="2026-01-06")
    assert status(site, "compost.storm-water-permit") is NEEDS_APPROVAL
