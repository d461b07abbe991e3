"""NR 502.12(10)(h): the results and temperatures that show compost to be unstable or harmful."""

import json
from datetime import date, timedelta

import pytest

from reports.documents.catalog import report_named
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.compost.support import (
    LATE_FOOD,
    batch,
    change,
    day,
    example,
    log,
)
from tests.worksheets.support import (
    MET,
    NOT_MET,
    finding,
    status,
)
from worksheets.catalog import CATALOG
from worksheets.compost.records.laboratory import Result, Sample
from worksheets.compost.records.logs import Batch, Move, Outgoing, Reading, Receipt
from worksheets.compost.records.monitoring import Inspection


def readings_of(site, name):
    return site.book.where(Reading, Reading.batch, site.book.called(Batch, name)[0].id)


@pytest.mark.parametrize(
    ("rule", "parameter", "figure", "expected"),
    [
        ("compost.toxins", "lead", "9000", NOT_MET),
        ("compost.toxins", "lead", "301", NOT_MET),
        ("compost.toxins", "lead", ">300", NOT_MET),
        ("compost.toxins", "lead", "Fail", NOT_MET),
        ("compost.toxins", "lead", "300", MET),
        ("compost.toxins", "lead", "100", MET),
        ("compost.toxins", "lead", "<500", MET),
        ("compost.toxins", "lead", None, MET),
        ("compost.toxins", "chromium", "360", MET),
        ("compost.toxins", "chromium", "361", NOT_MET),
        ("compost.toxins", "coliform", "2000000", NOT_MET),
        ("compost.toxins", "salmonella", "40", NOT_MET),
        ("compost.stabilized", "coliform", "2000000", NOT_MET),
        ("compost.stabilized", "respirometry", "5", MET),
        ("compost.stabilized", "respirometry", "18", NOT_MET),
        ("compost.stabilized", "solvita", "2", MET),
        ("compost.sharps", "contaminants", "3", MET),
        ("compost.sharps", "contaminants", "3.1", NOT_MET),
        ("compost.source-separated", "contaminants", "12", NOT_MET),
    ],
)
def test_a_laboratory_result_counts_once_it_is_well_past_class_a(rule, parameter, figure, expected):
    site = example()
    site.enter(Result, sample="C26-1", parameter=parameter, result=figure)
    assert status(site, rule) is expected


@pytest.mark.parametrize(("retested", "expected"), [("2026-09-01", MET), ("2026-09-20", NOT_MET)])
def test_a_retest_clears_pathogens_only_before_any_compost_leaves(retested, expected):
    site = example()
    site.enter(Result, sample="C26-1", parameter="coliform", result="50000")
    site.enter(Sample, name="Again", date=retested, batch="Windrow 26-B")
    site.enter(Result, sample="Again", parameter="coliform", result="10")
    assert status(site, "compost.toxins") is expected


@pytest.mark.parametrize("name", ["Windrow 26-A", "Windrow 26-B", "Pile 26-C", "Windrow 26-D"])
def test_compost_that_never_got_warm_is_not_stabilized(name):
    site = example()
    change(site, readings_of(site, name), Reading.fahrenheit, 70)
    found = finding(site, "compost.stabilized")
    assert found.status is NOT_MET
    assert name in found.message
    assert name in {site.book.name(place.record) for place in found.places}


def test_a_batch_that_is_still_running_may_be_cold():
    site = example()
    change(site, readings_of(site, "Windrow 26-F"), Reading.fahrenheit, 70)
    assert status(site, "compost.stabilized") is MET


def test_a_cool_batch_that_is_not_class_a_is_cleared_by_its_own_sample():
    site = example()
    change(site, readings_of(site, "Windrow 26-B"), Reading.fahrenheit, 110)
    site.enter(Batch, name="Windrow 26-B", class_a=False)
    assert status(site, "compost.stabilized") is MET


@pytest.mark.parametrize(
    ("hot", "cold", "expected"),
    [
        pytest.param(range(14), range(14, 30), NOT_MET, id="14 hot days"),
        pytest.param(range(15), range(15, 30), MET, id="15 hot days"),
        pytest.param((0, 7, 14), (21, 28), MET, id="read once a week"),
        pytest.param((), (0,), MET, id="one cold reading on the first day"),
        pytest.param((), range(60, 90), MET, id="read only while curing"),
    ],
)
def test_a_windrow_is_not_stabilized_only_if_its_readings_rule_it_out(hot, cold, expected):
    site = example()
    batch(site, "Trial", class_a=False)
    log(site, "Trial", hot, turned=hot)
    log(site, "Trial", cold, degrees=100, turned=cold)
    assert status(site, "compost.stabilized") is expected


def test_compost_that_left_on_its_fifth_day_is_not_stabilized():
    site = example()
    site.enter(Outgoing, date=date(2026, 1, 12) + timedelta(4), use="sold", batch="Windrow 26-A", yards=5)
    assert status(site, "compost.stabilized") is NOT_MET


def test_heat_after_a_merge_counts_for_what_was_merged():
    site = example()
    batch(site, "Cold", class_a=False, finished=None)
    log(site, "Cold", range(20), degrees=90, turned=[3])
    batch(site, "Hot", start=20, class_a=False)
    site.enter(Move, source="Cold", target="Hot", date=day(20))
    log(site, "Hot", range(20, 40), turned=range(20, 30))
    assert status(site, "compost.stabilized") is MET


@pytest.mark.parametrize("rule", ["compost.aeration", "compost.stabilized"])
def test_a_finished_windrow_that_was_never_turned(rule):
    site = example()
    change(site, readings_of(site, "Windrow 26-A"), Reading.turned, False)
    assert status(site, rule) is NOT_MET


def test_a_filing_carries_the_objections_and_none_of_the_logs():
    site = example()
    change(site, readings_of(site, "Windrow 26-A"), Reading.fahrenheit, 70)
    site.enter(Result, sample="C26-1", parameter="lead", result="9000")
    site.enter(Receipt, **LATE_FOOD)
    printout = Printout(site.book, report := report_named(site.book, "plan-of-operation"))
    source = embed(printout, 1)
    logs = {kind.table for kind in (Batch, Reading, Receipt, Outgoing, Sample, Result, Inspection)}
    assert logs.isdisjoint(table for table, rows in json.loads(source)["tables"].items() if rows)
    assert b"Landscaping" not in source
    rechecked = report.findings_of(parse_embedded(CATALOG, source, "Plan").book)
    assert [(each.key, each.status) for each in rechecked] == [(each.key, each.status) for each in printout.findings]
