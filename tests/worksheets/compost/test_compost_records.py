"""Receipts' clocks, the schedules, the ledger and the annual report."""

from contextlib import closing

import pytest

from core.model.book import Settings
from core.storage.workbook import Workbook
from tests.worksheets.compost.support import assert_usable, batch, day, example, in_tier, statuses, taking
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, finding, missing, status
from worksheets.catalog import CATALOG
from worksheets.compost.calc.schedules import samples_needed
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.monitoring import Inspection, LeachateSample, Sampling


def load(kind, **entries):
    site = taking((kind, 30_000))
    usual = {"date": day(0), "time": "8:00 AM", "material": kind or "unknown", "tons": 1, "bags": "none"}
    site.enter(Receipt, **usual | entries)
    return site


@pytest.mark.parametrize(
    ("kind", "bags", "opened", "at", "expected"),
    [
        ("food", "noncompostable", 1, "7:59 AM", MET),
        ("food", "noncompostable", 1, "8:00 AM", MET),
        ("food", "compostable", 1, "8:01 AM", NOT_MET),
        ("food", "compostable", 1, None, NEEDS_INPUT),
        ("food", "compostable", 0, None, MET),
        ("food", "compostable", 2, None, NOT_MET),
        ("food", "compostable", -1, None, NOT_MET),
        ("food", "compostable", None, None, NEEDS_INPUT),
        ("leaves", "compostable", 9, None, NOT_APPLICABLE),
        ("leaves", "noncompostable", 9, None, NOT_MET),
        ("food", None, None, None, NEEDS_INPUT),
    ],
)
def test_bags(kind, bags, opened, at, expected):
    site = load(kind, bags=bags, opened=None if opened is None else day(opened), opened_at=at)
    assert status(site, "compost.bags") is expected
    assert_usable(site)


@pytest.mark.parametrize("kind", ["grass", "produce"])
@pytest.mark.parametrize(
    ("odor", "days", "at", "expected"),
    [
        (False, 3, "7:59 AM", MET),
        (False, 3, "8:00 AM", MET),
        (False, 3, "8:01 AM", NOT_MET),
        (False, 3, None, NEEDS_INPUT),
        (True, 1, "8:00 AM", MET),
        (True, 1, "8:01 AM", NOT_MET),
        (None, 0, None, MET),
        (None, 2, None, NEEDS_INPUT),
        (None, 4, None, NOT_MET),
    ],
)
def test_grass(kind, odor, days, at, expected):
    assert status(load(kind, odor=odor, mixed=day(days), mixed_at=at), "compost.grass") is expected


@pytest.mark.parametrize("kind", ["food", "fish", "manure", "carcasses"])
@pytest.mark.parametrize(
    ("mixed", "cover", "expected"),
    [
        (day(0), 6, MET),
        (day(0), 7, MET),
        (day(0), "5.9", NOT_MET),
        (day(0), None, NEEDS_INPUT),
        (day(1), None, NOT_MET),
        (None, 6, NEEDS_INPUT),
        (None, 2, NOT_MET),
    ],
)
def test_same_day(kind, mixed, cover, expected):
    assert status(load(kind, mixed=mixed, cover=cover), "compost.same-day") is expected


def test_a_load_of_today_is_not_late():
    assert status(load("food", date="2027-01-08"), "compost.same-day") is ADVICE
    assert status(load("grass", date="2027-01-08", odor=False), "compost.grass") is ADVICE


@pytest.mark.parametrize("rule", ["compost.same-day", "compost.grass"])
def test_a_load_of_unknown_material_does_not_comply(rule):
    site = example()
    site.enter(Receipt, date=day(0), tons=1, bags="none", mixed=day(9))
    assert statuses(site, rule) == {NEEDS_INPUT}


@pytest.mark.parametrize("field", ["date", "material", "tons"])
def test_receipt(field):
    assert status(load("yard"), "compost.receipt") is MET
    assert missing(load("yard", **{field: None}), "compost.receipt") == {field}


@pytest.mark.parametrize(
    ("when", "expected"),
    [("2026-11-30", MET), ("2026-12-01", MET), ("2026-12-02", NOT_MET), ("2072-01-08", NOT_MET), (None, NEEDS_INPUT)],
)
def test_a_receipt_or_sale_in_the_future_does_not_pass(when, expected):
    (site := load("yard", date=when)).enter(Settings, as_of="2026-12-01")
    site.enter(Outgoing, date=when, use="sold", tons=1, class_a=False)
    assert status(site, "compost.receipt") is expected
    assert status(site, "compost.ledger-entry") is expected


@pytest.mark.parametrize(
    ("yards", "most", "noted"),
    [(99, 100, False), (100, 100, False), (101, 100, True), (None, 100, False), (101, None, False)],
)
def test_a_receipt_larger_than_the_most_on_site(yards, most, noted):
    site = in_tier("n")
    site.enter(Feedstock, name="Fallen leaves", type="leaves", on_site=most)
    site.enter(Receipt, date=day(0), material="Fallen leaves", tons=1, yards=yards)
    assert (ADVICE in statuses(site, "compost.receipt-size")) is noted


@pytest.mark.parametrize("field", ["date", "use", "tons", "class_a"])
def test_ledger_entry(field):
    site = example()
    site.enter(Outgoing, **{"date": day(0), "use": "sold", "tons": 1, "class_a": False, field: None})
    assert missing(site, "compost.ledger-entry") == missing(site, "compost.annual-sent", "2026") == {field}


def producing(tons, yards, frequency="rule", taken=()):
    site = in_tier("n")
    site.enter(Sampling, frequency=frequency)
    batch(site, "A", tons=tons, yards=yards)
    for number, when in enumerate(taken):
        site.enter(Sample, name=f"S{number}", date=when)
    return site


@pytest.mark.parametrize(
    ("tons", "yards", "frequency", "needed"),
    [
        (4100, 7000, "rule", 3),
        (0, 0, "rule", 1),
        (2000, 4000, "rule", 1),
        (2001, 4000, "rule", 2),
        (2000, 4001, "rule", 2),
        (2000, None, "rule", None),
        (6200, 1, "sta", 4),
        (6201, 1, "sta", 6),
        (17_500, 1, "sta", 6),
        (17_501, 1, "sta", 12),
        (4100, 7000, "approved", 3),
        (1, 1, None, None),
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
    site = in_tier("n")
    site.enter(Sampling, frequency="rule")
    site.enter(Outgoing, date=day(0), use="sold", tons=3000, class_a=False)
    assert status(site, "compost.sampling") is not MET


def test_compost_produced_on_no_date_is_asked_about():
    site = example()
    site.enter(Batch, name="Windrow 26-A", finished=None, tons=9000)
    assert missing(site, "compost.annual-received", "2026") == {"finished"}


@pytest.mark.parametrize(
    ("rule", "kind", "entries"),
    [
        ("compost.leachate-sampling", LeachateSample, None),
        ("compost.storm-inspections", Inspection, {"storm_water": False}),
        ("compost.discharge-inspections", Inspection, {"other_discharges": False}),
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
    site = in_tier("n")
    site.enter(Approval, opened="2026-11-10")
    site.enter(LeachateSample, date=done)
    site.enter(Inspection, date=done, storm_water=True, other_discharges=True)
    for rule in ("compost.leachate-sampling", "compost.storm-inspections", "compost.discharge-inspections"):
        assert status(site, rule) is expected


@pytest.mark.parametrize(("opened", "expected"), [("2027-01-08", MET), ("2027-01-09", NOT_APPLICABLE)])
def test_a_site_that_is_yet_to_open_has_kept_no_schedule(opened, expected):
    site = in_tier("n")
    site.enter(Approval, opened=opened)
    assert status(site, "compost.storm-inspections") is expected


def test_compost_produced_on_no_date_may_need_more_samples():
    site = producing(100, 200, taken=[day(130), "2027-01-04"])
    assert status(site, "compost.sampling") is MET
    batch(site, "B", tons=9000, finished=None)
    site.enter(Outgoing, use="sold", tons=3000)
    assert missing(site, "compost.sampling") == {"finished", "date"}


@pytest.mark.parametrize(("done", "expected"), [("2027-01-08", MET), ("2027-01-09", NOT_MET)])
def test_handling_that_is_yet_to_happen(done, expected):
    site = load(
        "grass", date="2027-01-08", bags="noncompostable", odor=False, opened=done, mixed=done, opened_at="8:00"
    )
    assert status(site, "compost.bags") is status(site, "compost.grass") is expected
    assert status(load("food", date=done, mixed=done, cover=6), "compost.same-day") is expected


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
