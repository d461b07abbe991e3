"""NR 502.12(1) to (8): the tier, its duties, and where a site may be."""

import pytest

from tests.worksheets.compost.support import assert_usable, blank, in_tier, taking
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, finding, status
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Stock
from worksheets.shared.site.windrows import Heap

FARM = {"on_farm": True, "landspread": True}


@pytest.mark.parametrize(
    ("materials", "operation", "tier"),
    [
        ([("food", 500, "household")], {"household_site": True}, "2"),
        ([("food", 500, "household")], {"household_site": False}, "7"),
        ([("food", 500, "household")], {}, None),
        ([("food", 49)], {}, "3"),
        ([("food", 50)], {}, "3"),
        ([("food", 51)], {}, "7"),
        ([("food", None)], {}, None),
        ([(None, 10)], {}, None),
        ([], {}, None),
        ([("food", 10)], {"all_listed": False}, None),
        ([("food", 10)], {"all_listed": None}, None),
        ([("carcasses", 10)], {}, "n"),
        ([("carcasses", 10, "farm")], FARM, "4"),
        ([("manure", 99_000, "farm")], FARM, "4"),
        ([("manure", 6000, "farm")], {"on_farm": True, "landspread": False}, "n"),
        ([("manure", 6000, "farm")], {"on_farm": True}, None),
        ([("manure", 6000, None)], FARM, None),
        ([("manure", 6000, "farm"), ("food", 4000)], FARM, "5"),
        ([("manure", 6000, "farm"), ("food", 4001)], FARM, "n"),
        ([("manure", 600, "farm"), ("carcasses", 1)], FARM, "n"),
        ([("yard", 19_000), ("wood", 1000)], {}, "6"),
        ([("yard", 19_000), ("wood", 1001)], {}, "n"),
        ([("yard", 4999), ("food", 1)], {}, "7"),
        ([("yard", 5000), ("food", 1)], {}, "n"),
        ([("food", 10), ("other-waste", 1)], {}, "502.08"),
        ([("manure", 9000, "farm")], {"permitted_farm": True, "program": "wpdes"}, "243"),
    ],
)
def test_tier(materials, operation, tier):
    site = taking(*materials, **operation)
    assert tier_of(site.book).value == tier
    assert status(site, "compost.tier") is {None: NEEDS_INPUT, "502.08": NEEDS_APPROVAL}.get(tier, MET)
    assert_usable(site)


@pytest.mark.parametrize(("yards", "exempt"), [(50, True), (51, False)])
def test_finished_compost_is_left_out_of_the_tier(yards, exempt):
    site = taking(("food", yards))
    site.enter(Stock, finished=30)
    assert (tier_of(site.book).value == "3") is exempt
    assert bool(finding(site, "compost.tier").unverified) is not exempt


def test_piles_larger_than_the_list_of_materials_set_the_tier():
    site = taking(("food", 10))
    site.enter(Heap, name="Bin", stage="active", shape="block", count=1, length=51, width=9, height=3)
    assert tier_of(site.book).value == "7"


@pytest.mark.parametrize("tier", "234567n")
def test_duties(tier):
    owing = {
        "performance": "34567n",
        "operating": "3567n",
        "design": "4567n",
        "pad": "n",
        "plan": "7n",
        "seal": "n",
        "documentation": "n",
        "sampling": "n",
        "annual": "67n",
        "location": "567n",
        "inspection": "67n",
        "license": "67n",
        "records": "567n",
        "closure": "67n",
    }
    book = in_tier(tier).book
    assert {duty: owes(book, duty).value for duty in owing} == {duty: tier in tiers for duty, tiers in owing.items()}


@pytest.mark.parametrize(
    ("rule", "excused"),
    [
        ("compost.location-exemption", "234"),
        ("compost.standards-exemption", ""),
        ("compost.closure-exemption", "23456"),
        ("compost.plan-exemption", "23456"),
        ("compost.letter-exemption", "23456"),
        ("compost.approvals-exemption", "234"),
        ("compost.monitoring-exemption", "234"),
        ("compost.annual-exemption", "2345"),
    ],
)
def test_excused_pages(rule, excused):
    assert "".join(tier for tier in "234567n" if status(in_tier(tier), rule) is MET) == excused
    assert status(blank(), rule) is not MET


def test_an_existing_site_is_excused_only_from_what_binds_new_ones():
    book = taking(("food", 6000), new_or_expanded=False).book
    assert not any(owes(book, duty).value for duty in ("location", "pad", "plan"))
    assert all(owes(book, duty).value for duty in ("operating", "license", "sampling", "annual"))


@pytest.mark.parametrize(("program", "expected"), [(None, NEEDS_APPROVAL), ("nr-502", None), ("wpdes", None)])
def test_permitted_farm(program, expected):
    assert status(taking(("manure", 900), permitted_farm=True, program=program), "compost.permitted-farm") is expected


def test_carcasses_on_a_farm():
    site = taking(("carcasses", 90, "farm"), **FARM)
    assert status(site, "compost.farm-carcasses") is NEEDS_APPROVAL
    assert owes(site.book, "location").value and owes(site.book, "operating").value
    assert status(in_tier("4"), "compost.farm-carcasses") is None


@pytest.mark.parametrize(("tons", "expected"), [(4999, MET), (5000, MET), (5001, NEEDS_APPROVAL), (None, NEEDS_INPUT)])
def test_off_site_total(tons, expected):
    site = in_tier("5")
    site.enter(Feedstock, name="food", yearly=tons, density=1000)
    assert status(site, "compost.off-site-total") is expected


@pytest.mark.parametrize(("yards", "expected"), [(1000, NOT_APPLICABLE), (1001, NOT_MET)])
def test_yard_site_opened_without_an_inspection(yards, expected):
    site = taking(("yard", yards))
    site.enter(Approval, opened="2026-01-05")
    assert status(site, "compost.yard-inspection") is expected


def test_a_processing_facility_is_not_excused_from_the_performance_standards():
    site = taking(("other-waste", 100))
    assert status(site, "compost.groundwater") is NEEDS_INPUT
    assert_usable(site)
