"""An existing site that expands, with each record judged under the tier of its day."""

import pytest

from core.model.book import Settings
from core.programs.catalog import all_findings
from reports.documents.catalog import report_named, reports_of
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.compost.support import (
    assert_usable,
    example,
    hot_windrow,
    taking,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    finding,
    missing,
    status,
)
from worksheets.catalog import CATALOG
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.monitoring import Inspection, Sampling
from worksheets.compost.records.operation import CurrentVolume, Operation
from worksheets.compost.records.piles import Stock
from worksheets.compost.records.plan import Letter
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.annual import report_years
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant

CHANGEOVER = "compost.changeover"
PLAN = "compost.plan-approval"


def yard_site_that_proposes_food(yards=8000):
    """It was licensed and opened under sub. (6), and has the records of 2026."""
    site = taking(("leaves", yards), ("food", 6000))
    site.enter(Site, name="Example Yard", street="1 Example Rd", municipality="Example", county="Example", zip="53000")
    site.enter(Applicant, legal_name="Example LLC", signer="Example Operator", signer_title="Manager")
    site.enter(Approval, licensed="2025-12-19", opened="2026-01-05")
    site.enter(Stock, density=1000)
    site.enter(Sampling, frequency="rule", public=True)
    hot_windrow(site, "A", class_a=False, tons=10)
    for month in (2, 5, 8, 11):
        site.enter(Receipt, date=f"2026-{month:02}-10", material="leaves", tons=5, bags="none")
        site.enter(Inspection, date=f"2026-{month:02}-11", storm_water=True, other_discharges=True, work_needed=False)
    site.enter(Outgoing, date="2026-10-05", use="given", batch="A", tons=8, class_a=False)
    return site


def expanding(changeover="2027-06-01", leaves=8000, food=0):
    site = yard_site_that_proposes_food()
    site.enter(Operation, expands=True, changeover=changeover)
    site.enter(CurrentVolume, material="leaves", on_site=leaves)
    site.enter(CurrentVolume, material="food", on_site=food)
    return site


def failed(site):
    return {each.rule.id for each in all_findings(site.book) if each.status is NOT_MET}


def annual_lacks(site):
    return Printout(site.book, report_named(site.book, "compost-annual", "2026")).lacking


def test_a_yard_site_that_proposes_food_fails_nothing_and_can_sign_last_years_report():
    site = expanding()
    assert (failed(site), annual_lacks(site)) == (set(), [])
    assert (status(site, CHANGEOVER), status(site, PLAN), status(site, "compost.license")) == (MET, ADVICE, MET)
    assert status(site, "compost.leachate-sampling") is NOT_APPLICABLE
    assert status(site, "compost.storm-inspections") is MET
    assert_usable(site)


@pytest.mark.parametrize("yards", [8000, 25_000])
def test_records_of_a_smaller_operation_with_no_changeover_ask_for_it(yards):
    site = yard_site_that_proposes_food(yards)
    assert (failed(site), annual_lacks(site)) == (set(), [])
    for rule in (CHANGEOVER, PLAN, "compost.sampling", "compost.leachate-sampling"):
        assert missing(site, rule) == {"changeover", "expands"}
    assert_usable(site)


def test_a_site_that_says_it_is_not_expanding_is_judged_from_its_opening():
    (site := yard_site_that_proposes_food()).enter(Operation, expands=False)
    assert {PLAN, "compost.sampling", "compost.leachate-sampling"} <= failed(site)


def test_food_taken_without_approval_after_a_year_of_leaves_fails_only_what_had_to_come_first():
    (site := yard_site_that_proposes_food()).enter(Settings, as_of="2027-02-20")
    site.enter(Receipt, date="2027-02-15", material="food", tons=1)
    assert (failed(site), annual_lacks(site)) == ({PLAN, "compost.financial-proof"}, [])
    assert status(site, CHANGEOVER) is status(site, "compost.sampling") is NEEDS_INPUT


def test_a_duty_that_both_tiers_owe_is_not_excused():
    for site in (yard_site_that_proposes_food(), expanding()):
        site.remove(Inspection)
        site.enter(Approval, licensed="2026-01-06")
        assert failed(site) == {"compost.license", "compost.storm-inspections", "compost.discharge-inspections"}


@pytest.mark.parametrize(
    ("entries", "needed"),
    [
        pytest.param({"changeover": None}, "changeover", id="no changeover date"),
        pytest.param({"food": None}, "on_site", id="no current volume of food"),
    ],
)
def test_an_expansion_that_is_half_described_asks_for_the_rest(entries, needed):
    site = expanding(**entries)
    assert missing(site, CHANGEOVER) == missing(site, PLAN) == {needed}
    assert_usable(site)


@pytest.mark.parametrize(("received", "expected"), [("2026-11-30", NOT_MET), ("2026-12-01", MET), ("2026-12-02", MET)])
def test_food_received_before_the_changeover_contradicts_it(received, expected):
    site = expanding("2026-12-01")
    site.enter(Approval, approved="2026-12-01", built_from="2026-12-01")
    site.enter(Receipt, date=received, material="food", tons=1)
    assert status(site, CHANGEOVER) is status(site, PLAN) is expected


def test_a_later_changeover_does_not_excuse_the_samples_owed_since_food_came():
    site = expanding()
    site.enter(Receipt, date="2026-03-01", material="food", tons=1)
    assert {CHANGEOVER, PLAN, "compost.sampling", "compost.leachate-sampling"} <= failed(site)
    assert "Mar 1, 2026" in finding(site, CHANGEOVER).message


def test_loads_beyond_the_current_tier_contradict_it():
    site = expanding(leaves=50)
    site.enter(Receipt, date="2026-03-01", material="leaves", yards=51)
    assert status(site, CHANGEOVER) is NOT_MET


def test_a_current_operation_of_nothing_is_no_operation():
    assert status(expanding(leaves=0), CHANGEOVER) is NOT_MET


@pytest.mark.parametrize(
    ("granted", "began", "expected"),
    [
        pytest.param("2026-01-04", None, MET, id="approved before opening"),
        pytest.param("2026-01-05", None, MET, id="approved on opening"),
        pytest.param("2026-01-06", None, NEEDS_INPUT, id="approved after opening, perhaps in a smaller tier"),
        pytest.param("2026-01-06", "2026-01-05", NOT_MET, id="in this tier since opening"),
        pytest.param("2026-01-06", "2026-01-06", MET, id="grew into this tier on approval"),
        pytest.param(None, None, NEEDS_INPUT, id="no approval entered"),
    ],
)
def test_food_in_the_current_operation_needs_a_plan_of_its_own(granted, began, expected):
    site = expanding(leaves=4000, food=100)
    site.enter(Approval, approved_before=granted, current_since=began)
    assert status(site, "compost.current-plan") is expected
    assert_usable(site)


@pytest.mark.parametrize(
    ("rule", "entry"),
    [
        (PLAN, "approved"),
        ("compost.documentation", "documentation_approved"),
        ("compost.site-inspection", "inspected"),
        ("compost.storm-water-permit", "storm_permitted"),
    ],
)
def test_a_step_taken_for_the_first_opening_does_not_serve_an_expansion(rule, entry):
    site = example()
    assert status(site, rule) is MET
    assert entry in missing(expanded(site), rule)


def expanded(site, changeover="2026-12-20"):
    site.enter(Operation, expands=True, changeover=changeover)
    for material in site.book.rows(Feedstock):
        site.enter(CurrentVolume, material=material.name.text, on_site=material.on_site.value)
    return site


@pytest.mark.parametrize(
    ("dates", "needed"),
    [
        pytest.param({"opened": None}, "opened", id="the opening is not dated"),
        pytest.param({"opened": "2020-05-01", "approved_before": "2025-08-12"}, "inspected", id="before the last plan"),
    ],
)
def test_an_inspection_must_be_shown_to_be_the_expansions(dates, needed):
    site = expanded(example())
    site.enter(Approval, approved=None, **dates)
    assert missing(site, "compost.site-inspection") == {needed}


def test_an_expansions_storm_water_permit_need_not_come_before_the_first_license():
    site = expanded(example(), "2027-09-01")
    site.enter(Approval, built_from=None)
    site.enter(Practice, storm_permitted="2026-12-15")
    assert status(site, "compost.storm-water-permit") is MET


def test_a_plan_that_was_approved_before_a_smaller_first_phase_opened_is_the_expansions():
    site = expanding("2026-04-01")
    site.enter(Approval, approved="2025-08-12", built_from="2025-09-02")
    site.enter(Letter, inspected="2025-04-15")
    assert status(site, PLAN) is status(site, "compost.site-inspection") is MET


def test_a_yard_sites_first_inspection_does_not_serve_its_expansion():
    site = taking(("yard", 15_000), expands=True, changeover="2026-12-20")
    site.enter(CurrentVolume, material="yard", on_site=2000)
    site.enter(Approval, opened="2020-05-01")
    site.enter(Letter, inspected="2020-03-01")
    assert missing(site, "compost.yard-inspection") == {"inspected"}
    site.enter(Letter, inspected="2026-11-01")
    assert status(site, "compost.yard-inspection") is MET


@pytest.mark.parametrize(("changeover", "expected"), [("2026-12-31", NOT_MET), ("2027-01-01", MET)])
def test_leachate_is_sampled_from_the_quarter_of_the_changeover(changeover, expected):
    assert status(expanding(changeover), "compost.leachate-sampling") is expected


@pytest.mark.parametrize(("changeover", "expected"), [("2026-10-05", NOT_MET), ("2026-10-06", MET)])
def test_compost_is_sampled_from_the_changeover(changeover, expected):
    assert status(expanding(changeover), "compost.sampling") is expected


def test_a_changeover_that_has_passed_needs_the_approval():
    (site := expanding()).enter(Settings, as_of="2027-06-01")
    assert status(site, PLAN) is NOT_MET


def test_a_small_site_owes_no_license_or_report_until_it_expands():
    site = expanding(leaves=50)
    site.enter(Approval, licensed=None)
    site.remove(Inspection)
    assert (failed(site), list(report_years(site.book))) == (set(), [2027])


def test_a_site_that_has_always_taken_food_is_not_asked():
    (site := example()).enter(Approval, approved=None)
    site.enter(Feedstock, name="Straw", type="crop", origin="off-site", on_site=10)
    assert (status(site, CHANGEOVER), status(site, PLAN)) == (None, NOT_MET)


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(yard_site_that_proposes_food, id="expansion not described"),
        pytest.param(expanding, id="from a yard site"),
        pytest.param(lambda: expanding(leaves=1), id="from a small site"),
    ],
)
def test_each_report_of_an_expanding_site_rechecks_from_its_own_data(make):
    book = make().book
    for report in reports_of(book):
        issued = parse_embedded(CATALOG, embed(printout := Printout(book, report), 1), "it")
        rechecked = {each.key: each.status for each in issued.report.findings_of(issued.book)}
        assert rechecked == {each.key: each.status for each in printout.findings}
        assert report.name != "plan-of-operation" or not issued.book.rows(Receipt)
