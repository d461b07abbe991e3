"""NR 502.12(15)(b): the annual report."""

import pytest

from core.model.book import Settings
from tests.worksheets.compost.support import assert_usable, day, example, taking
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, missing, status
from worksheets.compost.calc.production import received
from worksheets.compost.records.annual import Submission, Year
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.shared.site.facility import Site


def test_tons_received_come_from_volume_only_where_unweighed():
    site = taking(("yard", 30_000))
    site.enter(Receipt, date=day(0), material="yard", tons=3, yards=999)
    site.enter(Receipt, date=day(1), material="yard", yards=10)
    assert missing(site, "compost.annual-received", "2026") >= {"density"}
    site.enter(Feedstock, name="yard", density=400)
    assert [each.tons.value for each in received(site.book, 2026)] == [5]


def test_annual_attachments():
    site = example()
    assert status(site, "compost.annual-analyses", "2026") is status(site, "compost.annual-additions", "2026") is MET
    site.enter(Sample, name="C26-1", report=None)
    site.enter(Year, year="2026", additions=None)
    assert missing(site, "compost.annual-analyses", "2026") == {"report"}
    assert missing(site, "compost.annual-additions", "2026") == {"additions"}


@pytest.mark.parametrize(
    ("today", "sent", "expected"),
    [
        pytest.param("2027-03-01", None, ADVICE, id="unsent on the day it is due"),
        pytest.param("2027-03-02", None, NOT_MET, id="unsent the day after"),
        pytest.param("2027-04-01", "2027-03-01", MET, id="sent on the day it is due"),
        pytest.param("2027-04-01", "2027-03-02", NOT_MET, id="sent a day late"),
    ],
)
def test_annual_due(today, sent, expected):
    site = example()
    site.enter(Settings, as_of=today)
    site.enter(Submission, year="2026", sent=sent)
    assert status(site, "compost.annual-due", "2026") is expected


@pytest.mark.parametrize("sent", ["2026-02-20", "2027-02-20"])
def test_a_report_sent_before_its_year_ended_or_not_yet(sent):
    site = example()
    site.enter(Submission, year="2026", sent=sent)
    assert status(site, "compost.annual-due", "2026") is not MET


@pytest.mark.parametrize(
    ("sent", "expected"), [("2026-12-31", NOT_MET), ("2027-01-01", MET), ("2027-01-08", MET), ("2027-01-09", NOT_MET)]
)
def test_a_report_counts_from_new_year_until_today(sent, expected):
    site = example()
    site.enter(Submission, year="2026", sent=sent)
    assert status(site, "compost.annual-due", "2026") is expected


@pytest.mark.parametrize(("kind", "expected"), [("food", NEEDS_INPUT), ("yard", NOT_APPLICABLE)])
def test_an_existing_site_reports_what_its_plan_approval_adds(kind, expected):
    site = taking((kind, 6000), new_or_expanded=False)
    site.enter(Approval, opened="2026-01-05")
    assert status(site, "compost.annual-additions", "2026") is expected
    assert_usable(site)


def test_an_undated_sample_may_belong_in_any_years_report():
    site = example()
    site.enter(Sample, name="C26-1", date=None, report=None)
    assert missing(site, "compost.annual-analyses", "2026") == {"date"}


@pytest.mark.parametrize("rule", ["compost.annual-received", "compost.annual-sent", "compost.annual-class-a"])
def test_the_complete_example_reports_its_tons(rule):
    assert status(example(), rule, "2026") is MET


def test_the_report_needs_the_facilitys_address():
    site = example()
    assert status(site, "compost.annual-facility") is MET
    site.enter(Site, street=None)
    assert missing(site, "compost.annual-facility") == {"street"}
