from datetime import date
from decimal import Decimal

import pytest

from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    dairy,
    finding,
    missing,
    sized,
    status,
)
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.people import Planner
from worksheets.siting.calc.waste_and_nutrients import acre_ratio, required_ratio
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.siting.rules.waste_and_nutrients import sampling_deadlines
from worksheets.storage.records.sources import WasteEstimate, WasteSource

EXEMPTION, CHECKLIST, PLANNER = "siting.checklist-exemption", "siting.checklist", "siting.planner"
COVERS = "siting.waste-covers-herd"
EXEMPT, NOT_EXEMPT = MET, NOT_APPLICABLE


@pytest.mark.parametrize(("size", "expected"), [("1783.8", NOT_MET), ("1783.9", MET), (1800, MET), (None, NEEDS_INPUT)])
def test_waste_is_estimated_for_the_herd_requested(size, expected):
    farm = dairy()
    farm.enter(WasteEstimate, herd_size=size)
    assert status(farm, COVERS) is expected


def test_each_species_has_its_waste():
    farm = dairy()
    farm.enter(WasteEstimate, herd_size=2000)
    farm.enter(HerdGroup, animal_type="goats", head=10)
    for volume, expected in ((0, NOT_MET), (None, NEEDS_INPUT), (5, MET)):
        farm.enter(WasteSource, name="Goat pack", kind="animal", species="goats", volume=volume, measure="tons")
        assert status(farm, COVERS) is expected


def test_no_waste_source_is_a_blank():
    farm = dairy()
    farm.remove(WasteSource)
    assert missing(farm, COVERS) == {"waste-sources"}


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({}, MET, id="stored"),
        pytest.param({"storage": None, "hauled": True}, MET, id="hauled"),
        pytest.param({"storage": None}, NEEDS_INPUT, id="no destination"),
        pytest.param({"storage": None, "hauled": False}, NEEDS_INPUT, id="neither stored nor hauled"),
        pytest.param({"hauled": True}, NOT_MET, id="both stored and hauled"),
        pytest.param({"storage": "Old pit"}, NOT_MET, id="sent to storage that is closing"),
        pytest.param({"storage": "Stacking pad"}, NOT_MET, id="gallons sent to a stack"),
        pytest.param({"volume": None}, NEEDS_INPUT, id="volume is blank"),
        pytest.param({"measure": None}, NEEDS_INPUT, id="unit is blank"),
    ],
)
def test_waste_source(entries, expected):
    farm = dairy()
    farm.enter(WasteSource, name="Parlor water", **entries)
    assert status(farm, "siting.waste-source", "Parlor water") is expected


@pytest.mark.parametrize(
    ("spread", "sold", "other", "ways", "expected"),
    [
        pytest.param(100, 0, 0, None, MET, id="all spread"),
        pytest.param(60, 30, 10, "Example digester", MET, id="other ways described"),
        pytest.param(60, 30, 10, None, NEEDS_INPUT, id="other ways not described"),
        pytest.param(0, 100, 0, None, NEEDS_INPUT, id="none spread and not described"),
        pytest.param(60, "39.9", 0, None, NOT_MET, id="under 100"),
        pytest.param(60, "40.1", 0, None, NOT_MET, id="over 100"),
        pytest.param(100, None, None, None, MET, id="one share is the whole"),
        pytest.param(99, None, 0, None, NEEDS_INPUT, id="a share is blank"),
    ],
)
def test_shares_add_to_100(spread, sold, other, ways, expected):
    farm = dairy()
    farm.enter(LandBase, spread=spread, sold=sold, other=other, other_ways=ways)
    assert status(farm, "siting.disposal-shares") is expected


def test_shares_past_100_fail_while_another_is_blank():
    farm = dairy()
    farm.enter(LandBase, spread=100, sold=40, other=None)
    assert status(farm, "siting.disposal-shares") is NOT_MET


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({}, MET, id="acres and a map"),
        pytest.param({"acres": 0}, NOT_MET, id="no acres"),
        pytest.param({"acres": None}, NEEDS_INPUT, id="acres are blank"),
        pytest.param({"spreading_map": None}, NEEDS_INPUT, id="no map"),
        pytest.param({"spread": None}, NEEDS_INPUT, id="share spread is blank"),
        pytest.param({"spread": 0, "acres": None}, NOT_APPLICABLE, id="nothing is spread"),
    ],
)
def test_land_base(entries, expected):
    farm = dairy()
    farm.enter(LandBase, **entries)
    assert status(farm, "siting.land-base") is expected


@pytest.mark.parametrize(
    ("livestock", "head", "acres"),
    [
        ("dairy_cows", 300, 630),
        ("beef_cattle", 100, 150),
        ("market_pigs", 250, 100),
        ("sheep", 1000, 200),
        ("goats", 1000, 200),
        ("layers", 10_000, 250),
        ("dry_lot_ducks", 10_000, 250),
        ("turkeys", 10_000, 990),
    ],
)
def test_the_acre_ratio_is_an_exemption_and_never_a_failure(livestock, head, acres):
    farm = dairy(**{livestock: head})
    for entry, exemption, checklist in (
        (acres + 1, EXEMPT, NOT_APPLICABLE),
        (acres, EXEMPT, NOT_APPLICABLE),
        (acres - 1, NOT_EXEMPT, MET),
        (None, NEEDS_INPUT, NEEDS_INPUT),
    ):
        farm.enter(LandBase, acres=entry)
        assert [status(farm, rule) for rule in (EXEMPTION, CHECKLIST, PLANNER)] == [exemption, checklist, checklist]


def test_exactly_500_units_has_no_exemption():
    found = finding(dairy(dairy_cows=201, large_heifers=164, dairy_calves=191), EXEMPTION)
    assert found.status is NOT_EXEMPT
    assert found.unverified


@pytest.mark.parametrize(("units", "expected"), [("499.9", EXEMPT), (500, NOT_EXEMPT)])
@pytest.mark.parametrize("spread", [100, 10, 0])
def test_the_size_test_counts_the_whole_herd(units, spread, expected):
    farm = sized(units)
    farm.enter(LandBase, spread=spread, sold=100 - spread, other_ways="Example composter")
    assert status(farm, EXEMPTION) is expected


@pytest.mark.parametrize(
    ("acres", "anyway", "exemption", "doubt"),
    [
        pytest.param(299, None, NOT_EXEMPT, None, id="short even for half"),
        pytest.param(300, None, EXEMPT, NEEDS_APPROVAL, id="enough only for half"),
        pytest.param(599, True, EXEMPT, ADVICE, id="enough only for half, checklist filed"),
        pytest.param(600, None, EXEMPT, None, id="enough for the whole herd"),
    ],
)
def test_half_the_waste_of_400_units_is_spread(acres, anyway, exemption, doubt):
    farm = sized(400)
    farm.enter(LandBase, spread=50, sold=50, acres=acres, files_anyway=anyway)
    assert acre_ratio(farm.book).value == Decimal(acres) / 200
    assert (status(farm, EXEMPTION), status(farm, "siting.ratio-divisor")) == (exemption, doubt)


@pytest.mark.parametrize(
    ("acres", "exemption", "note"),
    [
        pytest.param(249, NOT_EXEMPT, None, id="short of the weighted acres"),
        pytest.param(250, NOT_EXEMPT, ADVICE, id="at the weighted acres"),
        pytest.param(299, NOT_EXEMPT, ADVICE, id="just short of the strictest ratio"),
        pytest.param(300, EXEMPT, None, id="at the strictest ratio"),
    ],
)
def test_the_strictest_species_decides(acres, exemption, note):
    farm = dairy(beef_cattle=100, market_pigs=250, turkeys=0)
    farm.enter(LandBase, acres=acres)
    assert required_ratio(farm.book).value == Decimal("1.5")
    assert (status(farm, EXEMPTION), status(farm, "siting.mixed-species")) == (exemption, note)


def test_the_questions_are_those_of_the_form():
    assert " ".join(Question) == "1a 1b 1c 1d 1e 1f 2 3a 3b 3c 4 5 6 7 8a 8b 9"


@pytest.mark.parametrize("question", [question for question in Question if not question.startswith("3")])
def test_each_question_is_answered_yes_or_not_applicable(question):
    farm = dairy()
    always_applies = question in ("1a", "2", "4", "5", "6", "9")
    for reply, expected in (
        ("yes", MET),
        ("na", NOT_MET if always_applies else MET),
        ("no", NOT_MET),
        (None, NEEDS_INPUT),
    ):
        farm.enter(Answer, question=question, reply=reply)
        assert status(farm, CHECKLIST) is expected


@pytest.mark.parametrize(
    ("replies", "expected", "reminder"),
    [
        pytest.param(("yes", "na", "na"), MET, None, id="sampled"),
        pytest.param(("na", "yes", "na"), MET, ADVICE, id="assumed high"),
        pytest.param(("na", "na", "yes"), MET, ADVICE, id="estimated"),
        pytest.param(("na", "na", "na"), NOT_MET, None, id="no way is used"),
        pytest.param(("yes", None, "na"), NEEDS_INPUT, None, id="one is unanswered"),
    ],
)
def test_soil_levels_are_found_one_way_or_another(replies, expected, reminder):
    farm = dairy()
    farm.enter(Timeline, decided="2026-06-15", outcome="granted")
    for question, reply in zip(("3a", "3b", "3c"), replies, strict=True):
        farm.enter(Answer, question=question, reply=reply)
    assert (status(farm, CHECKLIST), status(farm, "siting.soil-sampling")) == (expected, reminder)
    assert [each.due.value for each in sampling_deadlines(farm.book)] == ([date(2027, 6, 15)] if reminder else [])


def test_a_checklist_filed_by_choice_is_checked():
    farm = sized(100)
    farm.enter(LandBase, files_anyway=True)
    farm.enter(Answer, question="2", reply="no")
    assert status(farm, CHECKLIST) is NOT_MET


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param({"is_operator": True}, id="says so"),
        pytest.param({"is_operator": True, "name": None}, id="says so, unnamed"),
        pytest.param({"name": "example  operator"}, id="has the signer's name"),
        pytest.param({"name": "Example Partner", "is_operator": None}, id="has an owner's name"),
    ],
)
def test_the_planner_is_not_the_operator(entries):
    farm = dairy()
    farm.enter(Planner, **entries)
    found = finding(farm, PLANNER)
    assert (found.status, found.citation) == (NOT_MET, "ATCP 51.16(1)(a)2.")


@pytest.mark.parametrize("field", ["name", "credential", "is_operator"])
def test_the_planner_is_named_and_qualified(field):
    farm = dairy()
    farm.enter(Planner, **{field: None})
    assert missing(farm, PLANNER) == {field}


@pytest.mark.parametrize(
    ("sold", "expected"), [(89, NOT_APPLICABLE), (90, MET), (91, NOT_APPLICABLE), (None, NEEDS_INPUT)]
)
def test_spreading_nothing_exempts_only_once_all_the_waste_is_accounted_for(sold, expected):
    farm = sized(420)
    farm.enter(LandBase, spread=0, sold=sold, other=10, other_ways="Hauled to a digester.")
    assert status(farm, "siting.checklist-exemption") is expected
