"""Compost records that contradict a statement or one another."""

import pytest

from core.model.edits import Edit
from reports.documents.catalog import report_named
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.compost.support import assert_usable, batch, day, example, hot_windrow, in_tier, log, statuses
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    finding,
    missing,
    paper,
    status,
)
from tools.example_compost import FOOD
from worksheets.catalog import CATALOG
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.schedules import samples_needed, samples_taken
from worksheets.compost.records.annual import Year
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Result, Sample
from worksheets.compost.records.logs import Batch, Move, OpeningStock, Outgoing, Reading, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.monitoring import LeachateSample, Sampling
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.standards import Practice
from worksheets.shared.site.facility import Permit

TESTED, PROCESS, LIMITS = "Windrow 26-B", "compost.class-a-process", "compost.class-a-limits"


def filed(site, name, subject, rule):
    """The rule's status in the report, which must be the same when the report is rechecked."""
    printout = Printout(site.book, report_named(site.book, name, subject))
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    both = (*printout.findings, *issued.report.findings_of(issued.book))
    (found,) = {each.status for each in both if each.rule.id == rule}
    return found


@pytest.mark.parametrize(("tons", "expected"), [(124, MET), (125, MET), (126, NOT_MET), (None, NEEDS_INPUT)])
def test_a_batch_of_100_tons_covers_125(tons, expected):
    batch(site := in_tier("n"), "A", tons=100)
    site.enter(Outgoing, date=day(130), batch="A", tons=tons)
    assert status(site, "compost.batch-balance") is expected
    assert_usable(site)


def test_class_a_sold_far_beyond_the_batch_fails_the_claim_and_the_report():
    site = example()
    site.enter(Outgoing, date="2026-09-10", use="sold", batch=TESTED, tons=1, yards=95_000, class_a=True)
    assert status(site, "compost.batch-balance", TESTED) is NOT_MET
    assert NOT_MET in statuses(site, "compost.class-a-claim")
    for rule in ("compost.annual-sent", "compost.annual-class-a"):
        assert status(site, rule, "2026") is filed(site, "compost-annual", "2026", rule) is NOT_MET


@pytest.mark.parametrize(
    ("yards", "stock", "expected"), [(125, None, MET), (126, None, NEEDS_INPUT), (126, 0, NOT_MET), (126, 1, MET)]
)
def test_compost_from_no_batch_is_held_to_all_that_was_made(yards, stock, expected):
    batch(site := in_tier("n"), "A", yards=100)
    site.enter(OpeningStock, yards=stock)
    site.enter(Outgoing, date=day(130), yards=yards)
    assert status(site, "compost.ledger-balance") is expected
    assert_usable(site)


def test_a_receipt_of_20000_tons_of_food_fails_and_so_does_its_years_total():
    site = example()
    site.enter(Receipt, date="2026-01-06", material=FOOD, tons=20_000)
    assert status(site, "compost.receipt-size") is status(site, "compost.site-volume") is NOT_MET
    assert filed(site, "compost-annual", "2026", "compost.annual-received") is NOT_MET


@pytest.mark.parametrize(("yards", "expected"), [(2799, ADVICE), (2800, ADVICE), (2801, NOT_MET)])
def test_a_load_may_be_twice_its_materials_1400_cy(yards, expected):
    (site := example()).enter(Receipt, date="2026-01-06", material=FOOD, yards=yards)
    assert status(site, "compost.receipt-size") is expected


@pytest.mark.parametrize(
    ("loads", "expected"),
    [
        ([(0, 50)], MET),
        ([(0, 25), (0, 26)], NOT_MET),
        ([(0, 50), (1, 50), (29, 50)], MET),
        ([(0, 50), (1, 50), (2, 50), (29, 1)], NOT_MET),
        ([(0, 50), (1, 50), (2, 50), (30, 1)], MET),
    ],
)
def test_receipts_beyond_50_cy_end_a_small_sites_exemption(loads, expected):
    site = in_tier("3")
    for offset, yards in loads:
        site.enter(Receipt, date=day(offset), material="food", yards=yards)
    assert status(site, "compost.tier") is expected
    assert owes(site.book, "annual").value is (expected is NOT_MET)


def test_a_batch_larger_than_the_tier_contradicts_it():
    batch(site := in_tier("3"), "A", yards=51)
    assert status(site, "compost.tier") is NOT_MET


@pytest.mark.parametrize(("spread", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_a_farm_that_sells_compost_says_where_it_went(spread, expected):
    (site := in_tier("4")).enter(Outgoing, date=day(0), use="sold", tons=1)
    site.enter(Operation, buyers_spread=spread)
    assert status(site, "compost.tier") is expected
    assert_usable(site)


def test_a_farm_with_a_permit_in_force_is_a_permitted_farm():
    (site := in_tier("4")).enter(Permit, number="WI-0000000", in_force=True)
    assert status(site, "compost.tier") is NOT_MET


@pytest.mark.parametrize(
    ("entries", "expected"),
    [({"built_from": "2012-12-31"}, MET), ({"built_from": "2013-01-01"}, NOT_MET), ({"opened": "2027-01-09"}, NOT_MET)],
)
def test_a_site_that_was_just_built_or_is_yet_to_open_is_new(entries, expected):
    (site := in_tier("n")).enter(Operation, new_or_expanded=False)
    site.enter(Approval, **entries)
    assert status(site, "compost.tier") is expected
    assert owes(site.book, "pad").value is (expected is NOT_MET)


def test_a_farms_receipts_outrank_what_it_expects_to_bring_in():
    (site := in_tier("5")).enter(Feedstock, name="food", yearly=10, density=1000)
    for offset in (0, 60, 120):
        site.enter(Receipt, date=day(offset), material="food", yards=3334)
    assert status(site, "compost.off-site-total") is NEEDS_APPROVAL


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ({"coliform": 2_000_000, "salmonella": "<3"}, NOT_MET),
        ({"salmonella": 9}, NOT_MET),
        ({"dewar": 40}, NEEDS_APPROVAL),
        ({"respirometry": 9, "dewar": 40, "solvita": 2}, NOT_MET),
    ],
)
def test_a_passing_test_does_not_cancel_a_failing_one(results, expected):
    site = example()
    for parameter, result in results.items():
        site.enter(Result, sample="C26-1", parameter=parameter, result=result)
    assert status(site, LIMITS, TESTED) is expected


def test_a_failing_sample_from_no_batch_may_be_this_ones():
    (site := example()).enter(Sample, name="Loose", date="2026-09-01")
    site.enter(Result, sample="Loose", parameter="lead", result=9000)
    assert missing(site, LIMITS, TESTED) == {"batch"}
    assert filed(site, "class-a-certificate", TESTED, LIMITS) is NEEDS_INPUT


@pytest.mark.parametrize(("answer", "rule"), [("aerobic", PROCESS), ("separated", "compost.class-a-materials")])
def test_a_no_on_the_standards_page_counts_against_class_a(answer, rule):
    (site := example()).enter(Practice, **{answer: False})
    assert status(site, rule, TESTED) is filed(site, "class-a-certificate", TESTED, rule) is NOT_MET


@pytest.mark.parametrize(
    ("entries", "counted"),
    [
        ({"batch": "Windrow 26-F", "date": "2026-12-01"}, 2),
        ({"batch": "Windrow 26-A", "date": "2026-05-14"}, 2),
        ({"batch": "Windrow 26-A", "date": "2026-05-15"}, 3),
        ({"batch": "Windrow 26-A", "date": "2026-05-15", "certified": False}, 2),
        ({"batch": TESTED, "date": "2026-08-17"}, 2),
        ({"date": "2026-05-14"}, 2),
    ],
)
def test_only_a_separate_sample_of_finished_compost_counts(entries, counted):
    (site := example()).enter(Sample, name="Third", **entries)
    site.enter(Batch, name="Windrow 26-A", tons=3000)
    assert samples_taken(site.book, 2026).value == counted
    assert (status(site, "compost.sampling") is NOT_MET) is (counted < 3)


@pytest.mark.parametrize(("granted", "needed"), [("2026-12-31", 1), ("2027-01-01", 2), (None, None)])
def test_an_approved_frequency_counts_from_the_year_of_its_approval(granted, needed):
    site = example()
    site.enter(Sampling, frequency="approved", approved=1, approval=paper(site), approved_on=granted)
    assert samples_needed(site.book, 2026).value == needed
    assert_usable(site)


@pytest.mark.parametrize(
    ("offset", "time", "expected"),
    [
        (2, "3:00 PM", NEEDS_APPROVAL),
        (2, None, NEEDS_APPROVAL),
        (2, "7:30 AM", NOT_MET),
        (2, "6:00 AM", NOT_MET),
        (7, "3:00 PM", NOT_MET),
    ],
)
def test_a_windrow_may_dip_only_after_it_is_turned(offset, time, expected):
    hot_windrow(site := in_tier("n"), "A")
    log(site, "A", [offset], 125, time=time)
    assert status(site, PROCESS) is status(site, "compost.class-a-readings") is expected
    assert filed(site, "class-a-certificate", "A", PROCESS) is expected


def test_a_dip_that_class_a_does_not_rest_on_needs_no_approval():
    batch(site := in_tier("n"), "A")
    log(site, "A", range(16), turned=range(6))
    log(site, "A", [0], 125, time="3:00 PM")
    assert (status(site, PROCESS), status(site, "compost.class-a-readings")) == (MET, None)


def test_a_certificate_keeps_a_cold_reading_from_before_the_turning():
    hot_windrow(site := in_tier("n"), "A")
    log(site, "A", [2], 130, time="6:00 AM")
    log(site, "A", [2], 120, time="3:00 PM")
    assert filed(site, "class-a-certificate", "A", PROCESS) is NOT_MET


def test_the_temperatures_page_is_open_while_class_a_lacks_a_days_reading():
    site = example()
    site.book.apply(Edit(site.book, "").remove(*site.book.where(Reading, Reading.date, day(-52))).changes())
    assert status(site, "compost.class-a-readings", TESTED) is NOT_MET


def test_an_id_that_begins_with_total_does_not_excuse_a_class_a_claim():
    site = example()
    row = Outgoing("total-1", Outgoing.new(date=day(0), use="sold", tons=1, class_a=True).values)
    site.book.apply(Edit(site.book, "").put(row).changes())
    rule = "compost.annual-class-a"
    assert status(site, rule, "2026") is filed(site, "compost-annual", "2026", rule) is NOT_MET


@pytest.mark.parametrize("moved", ["2026-08-02", "2026-12-12", "2027-02-01"])
def test_a_merge_falls_between_its_sources_start_and_its_batchs_finish(moved):
    (site := example()).enter(Move, source="Windrow 26-D", target="Curing 26-DE", date=moved)
    assert status(site, "compost.batch", "Curing 26-DE") is NOT_MET


def test_nothing_is_finished_or_sampled_in_the_future():
    (site := example()).enter(Batch, name="Windrow 26-F", finished="2027-01-09")
    site.enter(Sample, name="C26-1", date="2027-01-09")
    site.enter(LeachateSample, date="2027-01-09")
    assert status(site, "compost.batch", "Windrow 26-F") is status(site, "compost.sample-tested", "C26-1") is NOT_MET
    assert status(site, "compost.leachate-sample", "Jan 9, 2027") is NOT_MET


def test_a_later_construction_date_does_not_hide_opening_before_approval():
    (site := example()).enter(Operation, expands=False)
    site.enter(Approval, approved="2026-03-01", built_from="2026-04-01")
    assert status(site, "compost.plan-approval") is NOT_MET


def test_a_report_approved_after_opening_shows_that_one_was_asked_for():
    (site := example()).enter(Approval, documentation_asked=False, documentation_approved="2026-02-01")
    assert status(site, "compost.documentation") is NOT_MET


def test_none_is_no_answer_to_a_condition_about_the_annual_report():
    (site := example()).enter(Year, year="2026", additions="None")
    found = finding(site, "compost.annual-additions", "2026")
    assert (found.status, "Conditions of approval" in found.message) == (NOT_MET, True)
