"""The items that only have to be filled in: applicant, structures, maps and plans."""

import pytest

from core.model.edits import Edit
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    apply,
    dairy,
    finding,
    missing,
    status,
    structure,
)
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Owner
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import Inventory, Maps, OdorPlan, ResponsePlan, TrainingPlan
from worksheets.siting.records.approval import Ordinance, Proposal

REQUIRED = [
    pytest.param(
        "siting.applicant",
        Applicant,
        ["legal_name", "entity", "contact", "phone", "street", "municipality", "county", "state", "zip"],
        id="applicant",
    ),
    pytest.param(
        "siting.facility",
        Site,
        [
            "premises",
            "street",
            "municipality",
            "county",
            "zip",
            "township",
            "range",
            "range_side",
            "section",
            "quarter",
        ],
        id="location",
    ),
    pytest.param("siting.facility", Proposal, ["project"], id="new or expanded"),
    pytest.param("siting.facility", Ordinance, ["government"], id="local government"),
    pytest.param("siting.signer", Applicant, ["signer", "signer_title"], id="signer"),
    pytest.param("siting.area-map", Maps, ["area_map", "area_map_shows"], id="area map"),
    pytest.param("siting.site-map", Maps, ["site_map", "site_map_shows"], id="site map"),
    pytest.param(
        "siting.training-plan",
        TrainingPlan,
        ["nutrients", "odor", "runoff", "handling", "safety", "incidents"],
        id="training topics",
    ),
    pytest.param(
        "siting.training-plan",
        TrainingPlan,
        ["trainees", "jobs", "format", "frequency", "presenters", "attendance"],
        id="training details",
    ),
    pytest.param(
        "siting.response-plan",
        ResponsePlan,
        ["overflow", "failure", "transport", "movement", "mortality", "complaints"],
        id="incidents",
    ),
    pytest.param(
        "siting.response-plan",
        ResponsePlan,
        ["contact_phone", "responders", "emergency", "recording", "reporting"],
        id="response contacts and procedures",
    ),
    pytest.param(
        "siting.odor-plan",
        OdorPlan,
        ["included", "conflict", "dust", "leachate", "water", "carcasses"],
        id="odor plan topics",
    ),
]


@pytest.mark.parametrize(("rule", "form", "fields"), REQUIRED)
def test_each_required_entry_is_asked_for(rule, form, fields):
    whole = finding(dairy(), rule)
    assert whole.status is MET
    assert whole.unverified
    for field in fields:
        farm = dairy()
        # Named nowhere else, so that no phone or title stands in.
        farm.enter(Applicant, contact="Example Agent", signer="Example Officer")
        farm.enter(ResponsePlan, contact="Example Foreman")
        farm.enter(form, **{field: None})
        assert missing(farm, rule) == {field}


def test_another_type_of_business_is_described():
    farm = dairy()
    farm.enter(Applicant, entity="other")
    assert missing(farm, "siting.applicant") == {"other_entity"}


def test_owners_are_listed_unless_the_applicant_is_an_individual():
    farm = dairy()
    assert status(farm, "siting.owners") is MET
    farm.enter(Owner, name="Example Partner", phone=None)
    assert missing(farm, "siting.owners") == {"phone"}
    farm.remove(Owner)
    assert missing(farm, "siting.owners") == {"owners"}
    farm.enter(Applicant, entity="individual")
    assert "“LLC” from the legal name" in finding(farm, "siting.owners").message
    farm.enter(Applicant, legal_name="Example Operator")
    assert status(farm, "siting.owners") is NOT_APPLICABLE


def test_a_map_with_an_item_unticked_is_not_complete():
    farm = dairy()
    farm.enter(Maps, site_map_shows="structures; surroundings; contours; scale")
    assert missing(farm, "siting.site-map") == {"site_map_shows"}


@pytest.mark.parametrize(("sessions", "expected"), [("0.5", NOT_MET), (1, MET), (2, MET)])
def test_training_is_at_least_yearly(sessions, expected):
    farm = dairy()
    farm.enter(TrainingPlan, frequency=sessions)
    assert status(farm, "siting.training-plan") is expected


def test_rare_training_fails_whatever_else_is_blank():
    farm = dairy()
    farm.enter(TrainingPlan, frequency=0, presenters=None)
    assert status(farm, "siting.training-plan") is NOT_MET


def test_the_odor_plan_is_optional():
    farm = dairy()
    farm.enter(OdorPlan, included=False, dust=None)
    assert status(farm, "siting.odor-plan") is NOT_APPLICABLE


@pytest.mark.parametrize(("answer", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_every_structure_is_listed(answer, expected):
    farm = dairy()
    farm.enter(Inventory, all_listed=answer)
    assert status(farm, "siting.structures") is expected


@pytest.mark.parametrize("field", ["kind", "stage"])
def test_every_structure_is_sorted(field):
    farm = dairy()
    farm.enter(Structure, name="Old pit", **{field: None})
    assert missing(farm, "siting.structures") == {field}


def test_an_empty_list_of_structures_is_a_blank():
    farm = dairy()
    farm.remove(Structure)
    assert missing(farm, "siting.structures") == {"structures"}


def test_two_structures_may_not_share_a_name():
    farm = dairy()
    farm.book.apply(Edit(farm.book, "").set(structure(farm, "Barn 2"), Structure.name, "barn 1").changes())
    assert status(farm, "siting.structures") is NOT_MET


@pytest.mark.parametrize(
    ("name", "growth", "new_liner", "expected"),
    [
        pytest.param("Barn 1", "19.9", None, MET, id="barn grows under 20%"),
        pytest.param("Barn 1", 20, None, MET, id="barn grows exactly 20%"),
        pytest.param("Barn 1", "20.1", None, NOT_MET, id="barn grows over 20%"),
        pytest.param("Barn 1", None, None, NEEDS_INPUT, id="barn's growth is blank"),
        pytest.param("Pond A", 0, False, MET, id="pond gains nothing"),
        pytest.param("Pond A", "0.1", None, NOT_MET, id="pond gains any capacity"),
        pytest.param("Pond A", None, True, NOT_MET, id="pond gains a liner"),
        pytest.param("Pond A", 0, None, NEEDS_INPUT, id="pond's liner is unanswered"),
    ],
)
def test_minor_alteration(name, growth, new_liner, expected):
    farm = dairy()
    farm.enter(Structure, name=name, stage="minor-alteration", growth=growth, new_liner=new_liner)
    found = finding(farm, "siting.minor-alteration")
    assert (found.status, bool(found.unverified)) == (expected, name == "Pond A")


def test_too_much_growth_is_remedied_by_calling_it_substantial():
    farm = dairy()
    farm.enter(Structure, name="Barn 1", stage="minor-alteration", growth=21)
    apply(farm, finding(farm, "siting.minor-alteration").remedies[0])
    assert structure(farm, "Barn 1").stage.value == "altered"
