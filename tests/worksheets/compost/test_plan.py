"""NR 502.12(13): the plan's paragraphs, its letter and its checklist."""

import pytest

from tests.worksheets.compost.support import (
    blank,
    checklist,
    erase,
    example,
    in_tier,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    missing,
    paper,
    status,
)
from tools.example_compost import FOOD, LEAVES
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Tier
from worksheets.shared.map.records import Layer, Shape
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Engineer


@pytest.mark.parametrize(
    ("rule", "kind", "fields"),
    [
        ("compost.plan-a", Site, ["street", "county", "section"]),
        ("compost.plan-b", Narrative, ["project", "area_served"]),
        ("compost.plan-c", Narrative, ["facility", "routes", "land_use", "drawings"]),
        ("compost.plan-d", Narrative, ["preparation"]),
        (
            "compost.plan-h",
            Narrative,
            ["ratio", "temperature", "moisture", "oxygen", "ph", "stability", "aerobic", "upsets"],
        ),
        ("compost.plan-i", Narrative, ["vehicles", "equipment"]),
        ("compost.plan-j", Narrative, ["markets", "specifications"]),
        ("compost.plan-k", Narrative, ["residue", "disposal"]),
        ("compost.plan-l", Narrative, ["pad"]),
        ("compost.plan-m", Narrative, ["sampling"]),
        ("compost.plan-n", Narrative, ["storm_water"]),
        ("compost.plan-o", Narrative, ["zoning"]),
        ("compost.plan-p", Narrative, ["amending"]),
        ("compost.cover-letter", Letter, ["to", "request"]),
        ("compost.site-inspection", Letter, ["inspected"]),
        ("compost.engineer", Letter, ["certification"]),
        ("compost.engineer", Engineer, ["name", "license"]),
        ("compost.annual-facility", Applicant, ["legal_name", "signer"]),
        ("compost.storm-water-permit", Practice, ["disturbed"]),
    ],
)
def test_required_entries(rule, kind, fields):
    site = example()
    assert status(site, rule) is MET
    site.remove(Shape)
    site.enter(kind, **dict.fromkeys(fields))
    assert missing(site, rule) == set(fields)


def test_sub_7_needs_no_pad_and_no_seal():
    site = in_tier(Tier.SSCM)
    assert status(site, "compost.plan-l") is status(site, "compost.engineer") is NOT_APPLICABLE


def test_the_project_is_not_described_until_a_material_is_listed():
    site = blank()
    site.enter(Narrative, project="A yard", area_served="The town")
    assert status(site, "compost.plan-b") is NEEDS_INPUT


@pytest.mark.parametrize("text", ["TBD", "?", "N/A"])
@pytest.mark.parametrize(
    ("letter", "kind", "fields"),
    [
        ("a", Site, ["street", "county"]),
        ("b", Narrative, ["project", "area_served"]),
        ("c", Narrative, ["facility", "routes", "land_use"]),
        ("d", Narrative, ["preparation"]),
        ("h", Narrative, ["ratio", "temperature", "moisture", "oxygen", "ph", "stability", "aerobic", "upsets"]),
        ("i", Narrative, ["vehicles", "equipment"]),
        ("j", Narrative, ["markets", "specifications"]),
        ("k", Narrative, ["residue", "disposal"]),
        ("L", Narrative, ["pad"]),
        ("m", Narrative, ["sampling"]),
        ("o", Narrative, ["zoning"]),
        ("p", Narrative, ["amending"]),
    ],
)
def test_a_placeholder_answers_no_paragraph(letter, kind, fields, text):
    site = example()
    site.enter(kind, **dict.fromkeys(fields, text))
    assert missing(site, f"compost.plan-{letter.lower()}") == set(fields)
    assert checklist(site)[f"(13)({letter})"] == "Incomplete"


def test_a_placeholder_is_no_letter_certification_or_source():
    site = example()
    site.enter(Letter, to="TBD", request="?", certification="to follow")
    site.enter(Feedstock, name=FOOD, source="TBD")
    assert missing(site, "compost.cover-letter") == {"to", "request"}
    assert missing(site, "compost.engineer") == {"certification"}
    assert checklist(site)["(13)(e)"] == "Incomplete"


def test_none_describes_no_equipment_but_may_answer_for_zoning():
    site = example()
    site.enter(Narrative, equipment="None.", zoning="None.")
    assert (status(site, "compost.plan-i"), status(site, "compost.plan-o")) == (NEEDS_INPUT, MET)


@pytest.mark.parametrize(("rule", "field"), [("compost.plan-d", "preparation"), ("compost.plan-k", "residue")])
def test_none_is_no_answer_once_loads_come_in_plastic_bags(rule, field):
    site = example()
    site.enter(Narrative, **{field: "None"})
    assert status(site, rule) is MET
    site.enter(Receipt, date="2026-06-01", material=LEAVES, tons=1, bags="noncompostable", opened="2026-06-01")
    assert status(site, rule) is NOT_MET


def test_the_materials_are_not_identified_until_all_are_listed():
    site = example()
    site.enter(Operation, all_listed=False)
    assert missing(site, "compost.plan-b") == {"all_listed", "project"}, "The prose gives the tier, now unknown."


@pytest.mark.parametrize("layer", [Layer.ROUTE, Layer.PROPERTY, Layer.WINDROW])
def test_a_map_that_is_the_only_drawing_has_to_show_what_is_claimed(layer):
    site = example()
    erase(site, site.book.where(Shape, Shape.layer, layer))
    assert status(site, "compost.plan-c") is NOT_MET
    site.enter(Narrative, drawings=paper(site))
    assert status(site, "compost.plan-c") is MET
