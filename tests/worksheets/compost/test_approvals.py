"""The order of inspection, approval, construction, licensing and opening."""

import pytest

from tests.worksheets.compost.support import (
    example,
    in_tier,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    missing,
    status,
)
from tools.example_compost import LEAVES
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Letter
from worksheets.compost.terms import Tier


@pytest.mark.parametrize(
    ("rule", "entries", "expected"),
    [
        pytest.param("compost.plan-approval", {"approved": "2025-09-02"}, MET, id="plan approved as building began"),
        pytest.param("compost.plan-approval", {"approved": "2025-09-03"}, NOT_MET, id="plan approved a day late"),
        pytest.param("compost.plan-approval", {"approved": None}, NOT_MET, id="plan never approved"),
        pytest.param("compost.plan-approval", {"built_from": None}, NEEDS_INPUT, id="building not dated"),
        pytest.param(
            "compost.documentation", {"documentation_approved": "2026-01-06"}, NOT_MET, id="documented after opening"
        ),
        pytest.param("compost.documentation", {"documentation_approved": None}, NOT_MET, id="never documented"),
        pytest.param(
            "compost.documentation", {"documentation_asked": None}, NEEDS_INPUT, id="not said whether DNR asked"
        ),
        pytest.param("compost.documentation", {"documentation_asked": False}, NOT_APPLICABLE, id="DNR did not ask"),
        pytest.param(
            "compost.documentation-license", {"documentation_approved": "2025-12-19"}, MET, id="documented as licensed"
        ),
        pytest.param(
            "compost.documentation-license",
            {"documentation_approved": "2025-12-20"},
            NOT_MET,
            id="documented after licensing",
        ),
        pytest.param("compost.license", {"licensed": "2026-01-05"}, MET, id="licensed on opening"),
        pytest.param("compost.license", {"licensed": "2026-01-06"}, NOT_MET, id="licensed a day late"),
        pytest.param("compost.license", {"licensed": None}, NOT_MET, id="never licensed"),
    ],
)
def test_order_of_approvals(rule, entries, expected):
    site = example()
    site.enter(Approval, **entries)
    assert status(site, rule) is expected


def test_a_license_dated_in_the_future_is_not_yet_held():
    site = in_tier(Tier.NONEXEMPT)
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
        pytest.param("2026-01-05", "2025-12-18", NOT_MET, id="load the day before"),
        pytest.param("2026-01-05", "2025-12-19", MET, id="load the same day"),
        pytest.param("2026-01-05", "2025-12-20", MET, id="load the day after"),
        pytest.param(None, "2025-12-18", NOT_MET, id="load before, opening blank"),
        pytest.param(None, "2025-12-20", NEEDS_INPUT, id="load after, opening blank"),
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
    yard, planned = in_tier(Tier.YARD), in_tier(Tier.SSCM)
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


@pytest.mark.parametrize(("inspected", "expected"), [("2025-08-12", MET), ("2025-08-13", NOT_MET)])
def test_the_site_is_inspected_no_later_than_the_plan_is_approved(inspected, expected):
    site = example()
    site.enter(Letter, inspected=inspected)
    assert status(site, "compost.site-inspection") is expected


def test_a_later_construction_date_does_not_hide_opening_before_approval():
    (site := example()).enter(Operation, expands=False)
    site.enter(Approval, approved="2026-03-01", built_from="2026-04-01")
    assert status(site, "compost.plan-approval") is NOT_MET


def test_a_report_approved_after_opening_shows_that_one_was_asked_for():
    (site := example()).enter(Approval, documentation_asked=False, documentation_approved="2026-02-01")
    assert status(site, "compost.documentation") is NOT_MET


@pytest.mark.parametrize(("day", "expected"), [("2025-09-01", NOT_MET), ("2025-09-02", MET)])
def test_construction_is_not_documented_before_it_begins(day, expected):
    (site := example()).enter(Approval, documentation_approved=day)
    assert status(site, "compost.documentation") is status(site, "compost.documentation-license") is expected
