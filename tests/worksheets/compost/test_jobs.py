"""What the compost and log-keeping jobs show, and the answers that serve two pages."""

import pytest

from core.layout.blocks import offers
from core.model.book import Settings
from core.model.edits import Edit
from core.model.writing import live_values
from core.programs.catalog import all_findings, sheets_of
from core.rules.verdicts import Status
from reports.documents.catalog import report_named
from reports.documents.compost.paragraphs import paragraph_sections
from reports.documents.compost.records_findings import open_in_period
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.worksheets.compost.support import blank, day, example, in_tier, load, taking
from tests.worksheets.support import finding, unreachable
from worksheets.catalog import CATALOG
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.location import Separation
from worksheets.compost.records.monitoring import Sampling
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Stock
from worksheets.compost.records.plan import Letter, Narrative
from worksheets.compost.rules.monitoring import condition_of_approval
from worksheets.compost.terms import Tier


def pages(site, job):
    site.book.apply(Edit(site.book, "Take on a job").set(site.book.form(Settings), Settings.jobs, (job,)).changes())
    return [each.key for each in sheets_of(site.book)]


@pytest.mark.parametrize("job", ["plan-of-operation", "compost-logs"])
def test_a_site_that_does_not_exist_is_not_asked_for_an_annual_report(job):
    assert "annual" not in pages(blank(), job)


def test_an_open_site_is_asked_for_it_with_its_records_and_not_with_its_plan():
    assert "annual" in pages(example(), "compost-logs")
    assert "annual" not in pages(example(), "plan-of-operation")


def test_only_a_plan_that_may_be_approved_asks_for_the_approval():
    assert "approvals" not in pages(blank(), "plan-of-operation")
    assert "approvals" in pages(example(), "plan-of-operation")


def test_a_small_site_is_not_asked_for_a_plan():
    assert {"location", "closure", "plan", "letter"}.isdisjoint(pages(in_tier(Tier.SMALL), "plan-of-operation"))


@pytest.mark.parametrize("name", ["plan-of-operation", "compost-logs", "spreading-logs", "septage-logs"])
def test_a_job_has_every_rule_of_its_documents(name):
    job = CATALOG.jobs[name]
    printed = {rule for report in job.reports for sheet in REPORTS[report].sheets for rule in sheet.rules}
    assert printed <= {rule for step in job.steps for rule in step.rules}


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({}, None),
        ({"frequency": "rule"}, "once for each 2,000 tons or 4,000 cy produced"),
        ({"frequency": "sta"}, "as often as the Seal of Testing Assurance"),
        ({"frequency": "approved"}, None),
        ({"frequency": "approved", "approved": 3}, "3 times a year"),
    ],
)
def test_the_plan_words_the_frequency_that_monitoring_goes_by(entries, words):
    site = blank()
    site.enter(Sampling, **entries)
    said = live_values(site.book)["sampling.frequency"].value().value
    assert said is None if words is None else said.startswith(words)


@pytest.mark.parametrize(("on_farm", "permitted"), [(None, None), (True, None), (False, False)])
def test_only_a_site_on_a_farm_has_to_say_whether_that_has_a_permit(on_farm, permitted):
    site = blank()
    site.enter(Operation, on_farm=on_farm)
    assert site.book.form(Operation).permitted_farm.value is permitted


def test_an_amendments_letter_has_no_usual_request():
    site = blank()
    assert "approve this plan" in site.book.form(Letter).request.value
    site.enter(Approval, approved="2025-08-12")
    assert site.book.form(Letter).request.is_blank


def test_the_plan_prints_the_frequency_that_its_prose_leaves_out():
    site = example()
    site.enter(Sampling, frequency="sta")
    site.enter(Narrative, sampling="It is tested for metals.")
    (section,) = (each for each in paragraph_sections(site.book) if each.anchor == "plan-m")
    said = "".join(span if isinstance(span, str) else span.words for span in section.parts[0].spans)
    assert said.endswith("is sampled as often as the Seal of Testing Assurance program requires.")


@pytest.mark.parametrize("job", ["plan-of-operation", "compost-logs"])
def test_a_site_that_needs_a_license_is_shown_its_date(job):
    site = example()
    pages(site, job)
    date = site.book.form(Approval).licensed.place.key
    assert any(offers(step.blocks(site.book), date) for step in CATALOG.jobs[job].steps_in(site.book))


def statuses_in(job, site, rule):
    pages(site, job)
    return [each.status for each in all_findings(site.book) if each.rule.id == rule]


@pytest.mark.parametrize("job", ["plan-of-operation", "compost-logs"])
@pytest.mark.parametrize(
    ("material", "rule"),
    [
        pytest.param(("food", 4000), "compost.plan-approval", id="no approved plan"),
        pytest.param(("food", 4000), "compost.license", id="no license"),
        pytest.param(("yard", 1001), "compost.yard-inspection", id="a yard site that was not inspected"),
        pytest.param(("yard", 1001), "compost.license", id="a yard site with no license"),
    ],
)
def test_a_new_site_that_opens_without_an_approval_fails_in_either_job(job, material, rule):
    site = taking(material, new_or_expanded=True, expands=False)
    site.enter(Approval, opened="2026-01-05", built_from="2025-10-01")
    assert statuses_in(job, site, rule) == [Status.NOT_MET]


def test_a_broken_condition_of_approval_fails_in_the_records_job():
    site = example()
    site.enter(Condition, number="9", text="Turn only on calm days.", kept=False)
    assert Status.NOT_MET in statuses_in("compost-logs", site, condition_of_approval.id)


@pytest.mark.parametrize("job", ["plan-of-operation", "compost-logs"])
def test_a_small_site_is_asked_for_no_approval(job):
    assert "approvals" not in pages(in_tier(Tier.SMALL), job)


def test_building_before_approval_fails_in_the_plans_job_before_the_plan_is_issued():
    site = taking(("food", 4000), expands=False)
    site.enter(Approval, built_from="2026-10-01")
    assert statuses_in("plan-of-operation", site, "compost.plan-approval") == [Status.NOT_MET]


@pytest.mark.parametrize("job", ["plan-of-operation", "compost-logs"])
@pytest.mark.parametrize("tier", [Tier.SMALL, Tier.FARM, Tier.FARM_PLUS, Tier.YARD, Tier.SSCM, Tier.NONEXEMPT])
def test_a_step_offers_each_entry_that_a_running_site_is_asked_for(job, tier):
    site = in_tier(tier)
    site.enter(Stock, finished=None)
    site.enter(Approval, opened="2026-01-05")
    pages(site, job)
    assert unreachable(site) == []


@pytest.mark.parametrize(("report", "subject"), [("plan-of-operation", None), ("compost-records", "2026")])
def test_a_broken_condition_of_approval_is_listed_in_print(report, subject):
    site = example()
    site.enter(Condition, number="1", kept=False)
    findings = Printout(site.book, report_named(site.book, report, subject)).findings
    assert [each.rule.id for each in findings if each.status.is_open] == [condition_of_approval.id]


@pytest.mark.parametrize(
    ("period", "is_listed"), [("2025", False), ("2026-01-01..2026-01-31", True), ("2026-02-01..2026-02-28", False)]
)
def test_the_records_list_a_late_license_only_for_the_days_without_it(period, is_listed):
    site = example()
    site.enter(Approval, opened="2026-01-05", licensed="2026-02-01")
    assert ("compost.license" in {each.rule.id for each in open_in_period(site.book, period)}) is is_listed


def test_a_failed_setback_does_not_mark_the_piles_that_set_the_tier():
    site = example()
    site.enter(Separation, feature="private-well", distance=100)
    marked = {place.record.table for each in all_findings(site.book) if each.status.is_open for place in each.marked}
    assert Separation.table in marked
    assert marked.isdisjoint({"compost-piles", "feedstocks"})


def test_a_load_opened_on_the_day_with_no_times_took_under_a_day():
    site = load("food", bags="Plastic bags", time=None, opened=day(0))
    assert "at most: 23.98 hours" in finding(site, "compost.bags").message
