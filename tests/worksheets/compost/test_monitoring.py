"""NR 502.12(15)(a): the schedules of samples and inspections."""

from contextlib import closing

import pytest

from core.model.book import Settings
from core.storage.workbook import Workbook
from tests.worksheets.compost.support import (
    TESTED,
    assert_usable,
    batch,
    day,
    example,
    in_tier,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    finding,
    missing,
    paper,
    status,
)
from worksheets.catalog import CATALOG
from worksheets.compost.calc.schedules import samples_needed, samples_taken
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.monitoring import Inspection, LeachateSample, Sampling
from worksheets.compost.terms import Tier


def producing(tons, yards, frequency="rule", taken=()):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Sampling, frequency=frequency)
    batch(site, "A", tons=tons, yards=yards)
    for number, when in enumerate(taken):
        site.enter(Sample, name=f"S{number}", date=when)
    return site


@pytest.mark.parametrize(
    ("tons", "yards", "frequency", "needed"),
    [
        pytest.param(4100, 7000, "rule", 3, id="over 4,000 tons"),
        pytest.param(0, 0, "rule", 1, id="nothing produced"),
        pytest.param(2000, 4000, "rule", 1, id="at both limits"),
        pytest.param(2001, 4000, "rule", 2, id="a ton over"),
        pytest.param(2000, 4001, "rule", 2, id="a yard over"),
        pytest.param(2000, None, "rule", None, id="volume unknown"),
        pytest.param(6200, 1, "sta", 4, id="STA at 6,200 tons"),
        pytest.param(6201, 1, "sta", 6, id="STA over 6,200 tons"),
        pytest.param(17_500, 1, "sta", 6, id="STA at 17,500 tons"),
        pytest.param(17_501, 1, "sta", 12, id="STA over 17,500 tons"),
        pytest.param(4100, 7000, "approved", 3, id="approval claimed with no letter"),
        pytest.param(1, 1, None, None, id="no frequency chosen"),
    ],
)
def test_samples_needed(tons, yards, frequency, needed):
    assert samples_needed(producing(tons, yards, frequency).book, 2026).value == needed


@pytest.mark.parametrize(("count", "expected"), [(2, NOT_MET), (3, MET)])
def test_sampling(count, expected):
    site = producing(4100, 7000, taken=[*(day(130 + each) for each in range(count)), "2027-01-04"])
    assert status(site, "compost.sampling") is expected


def test_a_year_with_no_sample_fails_whatever_was_produced():
    assert status(producing(None, None), "compost.sampling") is NOT_MET


def test_quarterly_samples_cannot_all_be_taken_in_one_week():
    site = producing(5000, 9000, "sta", [*(day(200 + each) for each in range(4)), "2027-01-04"])
    site.enter(Batch, name="A", started="2025-10-01", finished="2026-01-05")
    assert status(site, "compost.sampling") is not MET


def test_compost_sold_with_no_sample_and_no_batch_is_not_met():
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Sampling, frequency="rule")
    site.enter(Outgoing, date=day(0), use="sold", tons=3000, class_a=False)
    assert status(site, "compost.sampling") is not MET


@pytest.mark.parametrize(
    ("rule", "kind", "entries"),
    [
        pytest.param("compost.leachate-sampling", LeachateSample, None, id="leachate"),
        pytest.param("compost.storm-inspections", Inspection, {"storm_water": False}, id="storm water"),
        pytest.param("compost.discharge-inspections", Inspection, {"other_discharges": False}, id="other discharges"),
    ],
)
def test_a_missed_period(rule, kind, entries):
    site = example()
    assert status(site, rule) is MET
    if entries:
        site.enter(kind, date="2026-11-18", **entries)
    else:
        site.remove(kind, "Nov 18, 2026")
    assert status(site, rule) is NOT_MET
    site.enter(Settings, as_of="2026-12-31")
    assert status(site, rule) is MET
    site.enter(Approval, opened=None)
    assert missing(site, rule) == {"opened"}


def test_leachate_is_yearly_after_four_quarters():
    site = example()
    site.enter(Settings, as_of="2028-01-01")
    assert status(site, "compost.leachate-sampling") is NOT_MET
    site.enter(LeachateSample, date="2027-12-31", bod=100)
    assert status(site, "compost.leachate-sampling") is MET
    assert missing(site, "compost.leachate-sample", "Dec 31, 2027") == {
        "cod",
        "ph",
        "conductivity",
        "nitrate",
        "solids",
    }


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ({}, MET),
        ({"work_done": None}, NOT_MET),
        ({"work_needed": None}, NEEDS_INPUT),
        ({"work_done": "2026-06-01"}, NOT_MET),
        ({"work_done": "2027-06-01"}, NOT_MET),
    ],
    ids=["done", "undone", "blank", "before-inspection", "future"],
)
def test_inspection_work(entries, expected):
    site = example()
    site.enter(Inspection, date="2026-06-18", **entries)
    assert status(site, "compost.inspection-work", "Jun 18, 2026") is expected


@pytest.mark.parametrize(
    ("second", "expected"), [("2026-03-31", NOT_MET), ("2026-04-01", ADVICE), ("2026-07-01", NOT_MET)]
)
def test_each_quarter_needs_its_own_sample(second, expected):
    site = producing(5000, 9000, "sta", ["2026-01-05", second, "2026-09-30", "2026-12-31"])
    site.enter(Batch, name="A", started="2025-10-01", finished="2026-01-05")
    assert status(site, "compost.sampling") is expected


@pytest.mark.parametrize(("received", "expected"), [("2025-12-31", NOT_MET), ("2026-01-01", MET)])
@pytest.mark.parametrize("rule", ["compost.leachate-sampling", "compost.storm-inspections"])
def test_schedules_run_from_a_load_before_the_opening_date(rule, received, expected):
    site = example()
    site.enter(Receipt, date=received, material="Fall leaves", tons=5, bags="none")
    assert status(site, rule) is expected


@pytest.mark.parametrize(("done", "expected"), [("2026-11-09", NOT_MET), ("2026-11-10", MET), ("2026-11-11", MET)])
def test_monitoring_before_the_site_opened_does_not_count(done, expected):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Approval, opened="2026-11-10")
    site.enter(LeachateSample, date=done)
    site.enter(Inspection, date=done, storm_water=True, other_discharges=True)
    for rule in ("compost.leachate-sampling", "compost.storm-inspections", "compost.discharge-inspections"):
        assert status(site, rule) is expected


@pytest.mark.parametrize(("opened", "expected"), [("2027-01-08", MET), ("2027-01-09", NOT_APPLICABLE)])
def test_a_site_that_is_yet_to_open_has_kept_no_schedule(opened, expected):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Approval, opened=opened)
    assert status(site, "compost.storm-inspections") is expected


def test_compost_produced_on_no_date_may_need_more_samples():
    site = producing(100, 200, taken=[day(130), "2027-01-04"])
    assert status(site, "compost.sampling") is MET
    batch(site, "B", tons=9000, finished=None)
    site.enter(Outgoing, use="sold", tons=3000)
    assert missing(site, "compost.sampling") == {"finished", "date"}


def test_a_missed_inspection_leads_to_its_log_and_not_to_the_opening_date():
    site = example()
    site.remove(Inspection)
    found = finding(site, "compost.storm-inspections")
    assert (found.status, found.places[0].key) == (NOT_MET, ("storm-inspections", "", ""))


def test_the_inspection_columns_keep_their_shorter_headings(headland, tmp_path):
    headland("new", book := tmp_path / "yard.headland", "--program", "compost")
    (data := tmp_path / "data.csv").write_text("Date,Storm water and controls,Other discharges\n5/1/2026,yes,no\n")
    assert headland("import", book, "storm-inspections", data).status == 0
    with closing(Workbook(book, CATALOG)) as workbook:
        (row,) = workbook.book.rows(Inspection)
        assert (row.storm_water.value, row.other_discharges.value) == (True, False)


@pytest.mark.parametrize(
    ("entries", "counted"),
    [
        pytest.param({"batch": "Windrow 26-F", "date": "2026-12-01"}, 2, id="of a running batch"),
        pytest.param({"batch": "Windrow 26-A", "date": "2026-05-14"}, 2, id="the day before it was finished"),
        pytest.param({"batch": "Windrow 26-A", "date": "2026-05-15"}, 3, id="the day it was finished"),
        pytest.param(
            {"batch": "Windrow 26-A", "date": "2026-05-15", "certified": False}, 2, id="by an uncertified laboratory"
        ),
        pytest.param({"batch": TESTED, "date": "2026-08-17"}, 2, id="of a batch already sampled that day"),
        pytest.param({"date": "2026-05-14"}, 2, id="of no batch, before any was finished"),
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
