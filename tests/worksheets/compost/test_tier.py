"""NR 502.12(1) to (7): the tier, the duties that follow, and the records that contradict it."""

import pytest

from tests.worksheets.compost.support import (
    assert_usable,
    batch,
    blank,
    day,
    draw,
    in_tier,
    taking,
)
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    finding,
    status,
)
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Stock
from worksheets.compost.terms import Duty, Tier
from worksheets.shared.map.records import Layer
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.windrows import Pile

TIERS = [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM, Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT]
"""The tiers of subs. (2) to (7), and nonexempt."""
FARM = {"on_farm": True, "landspread": True}


@pytest.mark.parametrize(
    ("materials", "operation", "tier"),
    [
        pytest.param([("food", 500, "household")], {"household_site": True}, Tier.HOUSEHOLD, id="household at home"),
        pytest.param([("food", 500, "household")], {"household_site": False}, Tier.SSCM, id="household elsewhere"),
        pytest.param([("food", 500, "household")], {}, None, id="household site left blank"),
        pytest.param([("food", 49)], {}, Tier.SMALL, id="49 cy"),
        pytest.param([("food", 50)], {}, Tier.SMALL, id="50 cy"),
        pytest.param([("food", 51)], {}, Tier.SSCM, id="51 cy"),
        pytest.param([("food", None)], {}, None, id="volume blank"),
        pytest.param([(None, 10)], {}, None, id="type blank"),
        pytest.param([], {}, None, id="no materials"),
        pytest.param([("food", 10)], {"all_listed": False}, None, id="list not whole"),
        pytest.param([("food", 10)], {"all_listed": None}, None, id="list not said to be whole"),
        pytest.param([("carcasses", 10)], {}, Tier.NONEXEMPT, id="carcasses off a farm"),
        pytest.param([("carcasses", 10, "farm")], FARM, Tier.FARM, id="carcasses on a farm"),
        pytest.param([("manure", 99_000, "farm")], FARM, Tier.FARM, id="a farm's own manure"),
        pytest.param(
            [("manure", 6000, "farm")],
            {"on_farm": True, "landspread": False},
            Tier.NONEXEMPT,
            id="manure not landspread",
        ),
        pytest.param([("manure", 6000, "farm")], {"on_farm": True}, None, id="landspreading left blank"),
        pytest.param([("manure", 6000, None)], FARM, None, id="origin blank"),
        pytest.param([("manure", 6000, "farm"), ("food", 4000)], FARM, Tier.FARM_PLUS, id="farm at 10,000 cy"),
        pytest.param([("manure", 6000, "farm"), ("food", 4001)], FARM, Tier.NONEXEMPT, id="farm over 10,000 cy"),
        pytest.param(
            [("manure", 600, "farm"), ("carcasses", 1)], FARM, Tier.NONEXEMPT, id="farm that brings in carcasses"
        ),
        pytest.param([("yard", 19_000), ("wood", 1000)], {}, Tier.YARD, id="yard at 20,000 cy"),
        pytest.param([("yard", 19_000), ("wood", 1001)], {}, Tier.NONEXEMPT, id="yard over 20,000 cy"),
        pytest.param([("yard", 4999), ("food", 1)], {}, Tier.SSCM, id="with food at 5,000 cy"),
        pytest.param([("yard", 5000), ("food", 1)], {}, Tier.NONEXEMPT, id="with food over 5,000 cy"),
        pytest.param([("food", 10), ("other-waste", 1)], {}, Tier.OTHER, id="other waste"),
        pytest.param(
            [("manure", 9000, "farm")],
            {"permitted_farm": True, "program": "wpdes"},
            Tier.WPDES,
            id="under the WPDES permit",
        ),
    ],
)
def test_tier(materials, operation, tier):
    site = taking(*materials, **operation)
    assert tier_of(site.book).value == tier
    assert status(site, "compost.tier") is {None: NEEDS_INPUT, Tier.OTHER: NEEDS_APPROVAL}.get(tier, MET)
    assert_usable(site)


@pytest.mark.parametrize(("yards", "exempt"), [(50, True), (51, False)])
def test_finished_compost_is_left_out_of_the_tier(yards, exempt):
    site = taking(("food", yards))
    site.enter(Stock, finished=30)
    assert (tier_of(site.book).value is Tier.SMALL) is exempt
    assert bool(finding(site, "compost.tier").unverified) is not exempt


def test_piles_larger_than_the_list_of_materials_set_the_tier():
    site = taking(("food", 10))
    site.enter(Pile, name="Bin", stage="active", shape="block", count=1, length=51, width=9, height=3)
    assert tier_of(site.book).value is Tier.SSCM


@pytest.mark.parametrize("tier", TIERS, ids=lambda tier: tier.name)
def test_duties(tier):
    owing = {
        Duty.PERFORMANCE_STANDARDS: [Tier.SMALL, Tier.FARM, Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.OPERATING_STANDARDS: [Tier.SMALL, Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.DESIGN_STANDARDS: [Tier.FARM, Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.PAD: [Tier.NONEXEMPT],
        Duty.PLAN: [Tier.SSCM, Tier.NONEXEMPT],
        Duty.SEAL: [Tier.NONEXEMPT],
        Duty.DOCUMENTATION: [Tier.NONEXEMPT],
        Duty.SAMPLING: [Tier.NONEXEMPT],
        Duty.ANNUAL_REPORT: [Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.LOCATION: [Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.SITE_INSPECTION: [Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.LICENSE: [Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.RECORDS: [Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
        Duty.CLOSURE: [Tier.YARD, Tier.SSCM, Tier.NONEXEMPT],
    }
    book = in_tier(tier).book
    assert {duty: owes(book, duty).value for duty in owing} == {duty: tier in tiers for duty, tiers in owing.items()}


@pytest.mark.parametrize(
    ("rule", "excused"),
    [
        ("compost.location-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM]),
        ("compost.standards-exemption", []),
        ("compost.closure-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM, Tier.FARM_PLUS, Tier.YARD]),
        ("compost.plan-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM, Tier.FARM_PLUS, Tier.YARD]),
        ("compost.letter-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM, Tier.FARM_PLUS, Tier.YARD]),
        ("compost.approvals-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM]),
        ("compost.monitoring-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM]),
        ("compost.annual-exemption", [Tier.HOUSEHOLD, Tier.SMALL, Tier.FARM, Tier.FARM_PLUS]),
    ],
)
def test_excused_pages(rule, excused):
    assert [tier for tier in TIERS if status(in_tier(tier), rule) is MET] == excused
    assert status(blank(), rule) is not MET


def test_an_existing_site_is_excused_only_from_what_binds_new_ones():
    book = taking(("food", 6000), new_or_expanded=False).book
    assert not any(owes(book, duty).value for duty in (Duty.LOCATION, Duty.PAD, Duty.PLAN))
    assert all(
        owes(book, duty).value for duty in (Duty.OPERATING_STANDARDS, Duty.LICENSE, Duty.SAMPLING, Duty.ANNUAL_REPORT)
    )


@pytest.mark.parametrize(("program", "expected"), [(None, NEEDS_APPROVAL), ("nr-502", None), ("wpdes", None)])
def test_permitted_farm(program, expected):
    assert status(taking(("manure", 900), permitted_farm=True, program=program), "compost.permitted-farm") is expected


def test_carcasses_on_a_farm():
    site = taking(("carcasses", 90, "farm"), **FARM)
    assert status(site, "compost.farm-carcasses") is NEEDS_APPROVAL
    assert owes(site.book, Duty.LOCATION).value and owes(site.book, Duty.OPERATING_STANDARDS).value
    assert status(in_tier(Tier.FARM), "compost.farm-carcasses") is None


@pytest.mark.parametrize(("tons", "expected"), [(4999, MET), (5000, MET), (5001, NEEDS_APPROVAL), (None, NEEDS_INPUT)])
def test_off_site_total(tons, expected):
    site = in_tier(Tier.FARM_PLUS)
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


@pytest.mark.parametrize(
    ("loads", "expected"),
    [
        pytest.param([(0, 50)], MET, id="50 cy in a day"),
        pytest.param([(0, 25), (0, 26)], NOT_MET, id="51 cy in a day"),
        pytest.param([(0, 50), (1, 50), (29, 50)], MET, id="150 cy in 30 days"),
        pytest.param([(0, 50), (1, 50), (2, 50), (29, 1)], NOT_MET, id="151 cy in 30 days"),
        pytest.param([(0, 50), (1, 50), (2, 50), (30, 1)], MET, id="151 cy in 31 days"),
    ],
)
def test_receipts_beyond_50_cy_end_a_small_sites_exemption(loads, expected):
    site = in_tier(Tier.SMALL)
    for offset, yards in loads:
        site.enter(Receipt, date=day(offset), material="food", yards=yards)
    assert status(site, "compost.tier") is expected
    assert owes(site.book, Duty.ANNUAL_REPORT).value is (expected is NOT_MET)


def test_a_batch_larger_than_the_tier_contradicts_it():
    batch(site := in_tier(Tier.SMALL), "A", yards=51)
    assert status(site, "compost.tier") is NOT_MET


@pytest.mark.parametrize(("spread", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_a_farm_that_sells_compost_says_where_it_went(spread, expected):
    (site := in_tier(Tier.FARM)).enter(Outgoing, date=day(0), use="sold", tons=1)
    site.enter(Operation, buyers_spread=spread)
    assert status(site, "compost.tier") is expected
    assert_usable(site)


def test_a_farm_with_a_permit_in_force_is_a_permitted_farm():
    (site := in_tier(Tier.FARM)).enter(Permit, number="WI-0000000", in_force=True)
    assert status(site, "compost.tier") is NOT_MET


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"built_from": "2012-12-31"}, MET, id="built in the year of the revision"),
        pytest.param({"built_from": "2013-01-01"}, NOT_MET, id="built the year after"),
        pytest.param({"opened": "2012-12-31"}, MET, id="opened in the year of the revision"),
        pytest.param({"opened": "2013-01-01"}, NOT_MET, id="opened the year after"),
        pytest.param({"opened": "2027-01-09"}, NOT_MET, id="opens tomorrow"),
    ],
)
def test_a_site_that_was_just_built_or_is_yet_to_open_is_new(entries, expected):
    (site := in_tier(Tier.NONEXEMPT)).enter(Operation, new_or_expanded=False)
    site.enter(Approval, **entries)
    assert status(site, "compost.tier") is expected
    assert owes(site.book, Duty.PAD).value is (expected is NOT_MET)


@pytest.mark.parametrize("tier", [Tier.SMALL, Tier.FARM])
def test_a_site_that_owes_nothing_for_being_new_may_say_that_it_is_not(tier):
    (site := in_tier(tier)).enter(Operation, new_or_expanded=False)
    site.enter(Approval, opened="2020-05-01")
    assert status(site, "compost.tier") is MET


def test_a_farms_receipts_outrank_what_it_expects_to_bring_in():
    (site := in_tier(Tier.FARM_PLUS)).enter(Feedstock, name="food", yearly=10, density=1000)
    for offset in (0, 60, 120):
        site.enter(Receipt, date=day(offset), material="food", yards=3334)
    assert status(site, "compost.off-site-total") is NEEDS_APPROVAL


@pytest.mark.parametrize(("length", "expected"), [(100, MET), (500, MET), (501, NEEDS_INPUT)])
def test_a_pile_of_10_cy_a_foot_drawn_past_5000_cy_opens_the_tier(length, expected):
    site = in_tier(Tier.SSCM)
    site.enter(Pile, name="Bay", stage="active", shape="block", count=1, length=100, width=27, height=10, aisle=0)
    draw(site, Layer.WINDROW, 0, 0, length, 27, heap="Bay")
    assert status(site, "compost.tier") is expected


def test_composting_under_a_wpdes_permit_is_excused_from_the_standards():
    site = taking(("manure", 9000, "farm"), permitted_farm=True, program="wpdes")
    assert status(site, "compost.standards-exemption") is MET


@pytest.mark.parametrize(("yards", "expected"), [(2000, None), (2001, NOT_MET)])
def test_a_days_loads_fit_within_the_4000_cy_on_site(yards, expected):
    site = in_tier(Tier.SSCM)
    site.enter(Receipt, date=day(0), material="food", yards=2000)
    site.enter(Receipt, date=day(0), material="food", yards=yards)
    assert status(site, "compost.site-volume") is expected
