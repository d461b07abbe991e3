"""NR 502.12(15)(b): the annual report."""

import pytest

from core.model.book import Settings
from core.model.edits import Edit
from reports.documents.catalog import report_named
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.compost.support import (
    TESTED,
    assert_usable,
    day,
    example,
    filed,
    hot_windrow,
    in_tier,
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
    result,
    status,
)
from worksheets.catalog import CATALOG
from worksheets.compost.calc.production import received
from worksheets.compost.records.annual import Submission, Year
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.terms import Tier
from worksheets.shared.site.facility import Site


def test_compost_produced_on_no_date_is_asked_about():
    site = example()
    site.enter(Batch, name="Windrow 26-A", finished=None, tons=9000)
    assert missing(site, "compost.annual-received", "2026") == {"finished"}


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
        pytest.param("2027-03-01", None, ADVICE, id="unsent on the due date"),
        pytest.param("2027-03-02", None, NOT_MET, id="unsent a day later"),
        pytest.param("2027-04-01", "2027-03-01", MET, id="sent on the due date"),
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


def test_an_id_that_begins_with_total_does_not_excuse_a_class_a_claim():
    site = example()
    row = Outgoing("total-1", Outgoing.new(date=day(0), use="sold", tons=1, class_a=True).values)
    site.book.apply(Edit(site.book, "").put(row).changes())
    rule = "compost.annual-class-a"
    assert status(site, rule, "2026") is filed(site, "compost-annual", "2026", rule) is NOT_MET


def test_none_is_no_answer_to_a_condition_about_the_annual_report():
    (site := example()).enter(Year, year="2026", additions="None")
    found = finding(site, "compost.annual-additions", "2026")
    assert (found.status, "Conditions of approval" in found.message) == (NOT_MET, True)


@pytest.mark.parametrize(("tons", "is_refused"), [(20, False), (21, True)])
def test_a_first_year_makes_at_most_twice_the_10_tons_received(tons, is_refused):
    site = in_tier(Tier.YARD)
    site.enter(Approval, opened="2026-01-05")
    site.enter(Receipt, date="2026-02-01", material="yard", tons=10)
    hot_windrow(site, "A", class_a=False, tons=tons)
    assert (result(site, "compost.annual-received") is NOT_MET) is is_refused


def test_a_year_of_batches_with_no_receipt_is_not_reported_as_nothing_received():
    (site := example()).remove(Receipt)
    assert result(site, "compost.annual-received") is NOT_MET


def test_a_small_site_asked_for_its_changeover_is_asked_in_its_overdue_report_too():
    site = taking(("leaves", 40), ("food", 6000))
    site.enter(Settings, as_of="2027-04-01")
    site.enter(Receipt, date="2026-02-01", material="leaves", tons=1)
    printout = Printout(site.book, report_named(site.book, "compost-annual", "2026"))
    printed = [each.status for each in printout.findings if each.rule.id == "compost.annual-due"]
    assert printed == [status(site, "compost.annual-due")] == [NEEDS_INPUT]
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    rechecked = {each.key: each.status for each in issued.report.findings_of(issued.book)}
    assert rechecked == {each.key: each.status for each in printout.findings}


@pytest.mark.parametrize(
    ("source", "expected"),
    [pytest.param(TESTED, MET, id="a class A batch"), pytest.param("Windrow 26-A", NOT_MET, id="another batch")],
)
def test_tons_reported_as_class_a_come_from_a_class_a_batch(source, expected):
    site = example()
    site.enter(Outgoing, date="2026-09-10", use="sold", batch=source, tons=1, class_a=True)
    assert status(site, "compost.annual-class-a", "2026") is expected


@pytest.mark.parametrize("rule", ["compost.annual-received", "compost.annual-sent", "compost.annual-class-a"])
def test_the_complete_example_reports_its_tons(rule):
    assert status(example(), rule, "2026") is MET


def test_the_report_needs_the_facilitys_address():
    site = example()
    assert status(site, "compost.annual-facility") is MET
    site.enter(Site, street=None)
    assert missing(site, "compost.annual-facility") == {"street"}
