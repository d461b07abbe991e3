"""The operator's answers, the plan's paragraphs, and DNR's approvals."""

import pytest

from core.programs.catalog import sheets_of
from tests.worksheets.compost.support import assert_usable, blank, example, in_tier
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, missing, status
from tools.example_compost import LEAVES
from worksheets.compost.program import COMPOST
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Move, Outgoing, Reading, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient
from worksheets.compost.records.monitoring import Inspection, LeachateSample, Sampling
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.plan import Cost, Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.shared.map.records import Shape
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.windrows import Heap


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


@pytest.mark.parametrize(
    ("rule", "kind", "fields"),
    [
        ("compost.plan-a", Site, "street county section"),
        ("compost.plan-b", Narrative, "project area_served"),
        ("compost.plan-c", Narrative, "facility routes land_use drawings"),
        ("compost.plan-d", Narrative, "preparation"),
        ("compost.plan-h", Narrative, "ratio temperature moisture oxygen ph stability aerobic upsets"),
        ("compost.plan-i", Narrative, "vehicles equipment"),
        ("compost.plan-j", Narrative, "markets specifications"),
        ("compost.plan-k", Narrative, "residue disposal"),
        ("compost.plan-l", Narrative, "pad"),
        ("compost.plan-m", Narrative, "sampling"),
        ("compost.plan-n", Narrative, "storm_water"),
        ("compost.plan-o", Narrative, "zoning"),
        ("compost.plan-p", Narrative, "amending"),
        ("compost.cover-letter", Letter, "to request"),
        ("compost.site-inspection", Letter, "inspected"),
        ("compost.engineer", Letter, "certification"),
        ("compost.engineer", Engineer, "name license"),
        ("compost.annual-facility", Applicant, "legal_name signer"),
        ("compost.storm-water-permit", Practice, "disturbed"),
    ],
)
def test_required_entries(rule, kind, fields):
    site = example()
    assert status(site, rule) is MET
    site.remove(Shape)
    site.enter(kind, **dict.fromkeys(fields.split()))
    assert missing(site, rule) == set(fields.split())


def test_sub_7_needs_no_pad_and_no_seal():
    site = in_tier("7")
    assert status(site, "compost.plan-l") is status(site, "compost.engineer") is NOT_APPLICABLE


@pytest.mark.parametrize("tier", "234")
def test_every_exemption_depends_on_being_free_of_nuisance(tier):
    site = in_tier(tier)
    site.enter(Practice, nuisance=False)
    found = {each.status for sheet in sheets_of(site.book) for each in sheet.findings(site.book)}
    assert NOT_MET in found


@pytest.mark.parametrize(("acres", "expected"), [("0.99", MET), (1, NEEDS_APPROVAL), (2, NEEDS_APPROVAL)])
def test_storm_water_permit(acres, expected):
    site = in_tier("7")
    site.enter(Practice, disturbed=acres, storm_permit=None)
    assert status(site, "compost.storm-water-permit") is expected


@pytest.mark.parametrize(
    ("rule", "entries", "expected"),
    [
        ("compost.plan-approval", {"approved": "2025-09-02"}, MET),
        ("compost.plan-approval", {"approved": "2025-09-03"}, NOT_MET),
        ("compost.plan-approval", {"approved": None}, NOT_MET),
        ("compost.plan-approval", {"built_from": None}, NEEDS_INPUT),
        ("compost.documentation", {"documentation_approved": "2026-01-06"}, NOT_MET),
        ("compost.documentation", {"documentation_approved": None}, NOT_MET),
        ("compost.documentation", {"documentation_asked": None}, NEEDS_INPUT),
        ("compost.documentation", {"documentation_asked": False}, NOT_APPLICABLE),
        ("compost.documentation-license", {"documentation_approved": "2025-12-19"}, MET),
        ("compost.documentation-license", {"documentation_approved": "2025-12-20"}, NOT_MET),
        ("compost.license", {"licensed": "2026-01-05"}, MET),
        ("compost.license", {"licensed": "2026-01-06"}, NOT_MET),
        ("compost.license", {"licensed": None}, NOT_MET),
    ],
)
def test_order_of_approvals(rule, entries, expected):
    site = example()
    site.enter(Approval, **entries)
    assert status(site, rule) is expected


def test_a_license_dated_in_the_future_is_not_yet_held():
    site = in_tier("n")
    site.enter(Approval, licensed="2027-06-01", opened="2027-07-01")
    assert status(site, "compost.license") is not MET


def test_a_load_received_before_the_license_is_not_licensed():
    site = example()
    site.enter(Receipt, date="2025-11-03", material=LEAVES, tons=5, bags="none")
    assert status(site, "compost.license") is not MET


def test_receipts_with_no_license_and_no_opening_date_stay_open():
    site = example()
    site.enter(Approval, licensed=None, opened=None)
    assert status(site, "compost.license") in (NOT_MET, NEEDS_INPUT)


def test_a_site_inspection_still_to_come():
    site = example()
    site.enter(Letter, inspected="2027-01-09")
    assert status(site, "compost.site-inspection") is NOT_MET


@pytest.mark.parametrize(("kept", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_condition(kept, expected):
    site = example()
    site.enter(Condition, number="1", kept=kept)
    assert status(site, "compost.condition") is expected


def test_an_empty_workbook_meets_nothing():
    site = blank()
    assert [
        each.rule.id for sheet in sheets_of(site.book) for each in sheet.findings(site.book) if each.status is MET
    ] == []
    assert_usable(site)


@pytest.mark.parametrize("kind", COMPOST.tables, ids=lambda kind: kind.table)
def test_emptying_a_table_leaves_the_workbook_usable(kind):
    site = example()
    site.remove(kind)
    assert_usable(site)


@pytest.mark.parametrize(
    "kind",
    [Feedstock, Ingredient, Heap, Batch, Move, Receipt, Reading, Outgoing, Sample, Inspection, LeachateSample, Cost],
    ids=lambda kind: kind.table,
)
def test_a_nearly_empty_row_leaves_the_workbook_usable(kind):
    site = example()
    filled = {
        Feedstock: {"on_site": 0},
        Ingredient: {"weight": 0},
        Heap: {"width": 0},
        Batch: {"class_a": True},
        Move: {"date": "2026-06-01"},
        Receipt: {"tons": 0},
        Reading: {"turned": True},
        Outgoing: {"class_a": True},
        Sample: {"certified": True},
        Inspection: {"work_needed": True},
        LeachateSample: {"bod": 0},
        Cost: {"price": 0},
    }[kind]
    site.enter(kind, **{field.name: None for field in kind.key} | filled)
    assert_usable(site)


def test_the_project_is_not_described_until_a_material_is_listed():
    site = blank()
    site.enter(Narrative, project="A yard", area_served="The town")
    assert status(site, "compost.plan-b") is NEEDS_INPUT


@pytest.mark.parametrize("rule", ["compost.documentation", "compost.license"])
def test_the_first_load_logged_does_not_vouch_for_an_empty_opening_date(rule):
    site = example()
    site.enter(Approval, opened="2025-10-01")
    assert status(site, rule) is NOT_MET
    site.enter(Approval, opened=None)
    assert missing(site, rule) == {"opened"}


@pytest.mark.parametrize(
    ("opened", "received", "expected"),
    [
        ("2026-01-05", "2025-12-18", NOT_MET),
        ("2026-01-05", "2025-12-19", MET),
        ("2026-01-05", "2025-12-20", MET),
        (None, "2025-12-18", NOT_MET),
        (None, "2025-12-20", NEEDS_INPUT),
    ],
)
def test_construction_is_documented_before_the_first_load(opened, received, expected):
    site = example()
    site.enter(Approval, documentation_approved="2025-12-19", opened=opened)
    site.enter(Receipt, date=received, material=LEAVES, tons=5, bags="none")
    assert status(site, "compost.documentation") is expected


@pytest.mark.parametrize(
    ("done", "expected"), [("2026-02-28", MET), ("2026-03-01", MET), ("2026-03-02", NOT_MET), (None, NOT_MET)]
)
def test_a_first_load_counts_as_opening(done, expected):
    yard, planned = in_tier("6"), in_tier("7")
    yard.enter(Receipt, date="2026-03-01", material="yard", tons=5)
    yard.enter(Letter, inspected=done)
    planned.enter(Receipt, date="2026-03-01", material="food", tons=5)
    planned.enter(Approval, approved=done)
    assert status(yard, "compost.yard-inspection") is (NEEDS_INPUT if expected is MET else NOT_MET)
    yard.enter(Approval, opened="2026-04-01")
    assert status(yard, "compost.yard-inspection") is expected
    assert status(planned, "compost.plan-approval") is (NEEDS_INPUT if expected is MET else NOT_MET)


@pytest.mark.parametrize("rule", ["compost.license", "compost.documentation", "compost.storm-inspections"])
def test_an_undated_load_may_be_the_first(rule):
    site = example()
    site.enter(Receipt, material=LEAVES, tons=5)
    assert missing(site, rule) == {"date"}
