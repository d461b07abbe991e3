"""The certified log and the annual report: what each embeds, counts and prints."""

from datetime import date

import pytest

from core.model.book import Book, Extent, Settings
from core.model.edits import Edit
from reports.documents.catalog import report_named
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.documents.septage.reports import SEPTAGE_REPORTS
from reports.pdf.document import render
from tests.support import RELEASED, page_texts
from tests.worksheets.septage.support import (
    SITE,
    business,
    filed,
    log_load,
    nitrogen_rows,
)
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, result
from worksheets.catalog import CATALOG
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import Season


def rechecked(printout):
    return Book(CATALOG, printout.records, date(2030, 1, 1), extent=Extent.FILING)


def said(findings):
    return [(each.rule.id, each.subject_name, each.status, each.message) for each in findings]


def flawed():
    """Too much in a week that spans two months, a split load, and one with no method."""
    hauler = log_load(log_load(business(), 7000, "2026-05-30"), 7000, "2026-06-02", unloaded=6500)
    return log_load(log_load(hauler, 500, "2026-06-20", method=None), 4000, "2026-11-15", strip="B")


@pytest.mark.parametrize("sound", [True, False], ids=["the example", "a flawed log"])
@pytest.mark.parametrize("report", SEPTAGE_REPORTS, ids=lambda each: each.name)
def test_a_report_is_rechecked_from_its_own_records(example, report, sound):
    book = (example if sound else flawed()).book
    for subject in list(report.subjects.listed(book))[:: 1 + 2 * sound] if report.subjects else [""]:
        printout = Printout(book, report.about(subject))
        again = rechecked(printout)
        assert said(report.findings_of(again)) == said(printout.findings)
        figures = [[each.value for each in report.figures_of(one).values()] for one in (again, book)]
        assert figures[0] == figures[1]


@pytest.mark.parametrize("first", ["8:30", "9:00"])
def test_a_certified_log_counts_another_vehicles_earlier_load(first):
    hauler = business()
    hauler.enter(Vehicle, name="Truck 2", operator="Example Driver 2")
    log_load(log_load(hauler, 7000, vehicle="Truck 2", disposed_at=first), 7000)
    printout = Printout(hauler.book, report_named(hauler.book, "septage-log", "Truck 1 2026-06"))
    assert [each.status for each in printout.findings if each.rule.id == "septage.weekly-rate"] == [NOT_MET]


@pytest.mark.parametrize("sound", [True, False], ids=["the example", "a flawed log"])
def test_the_annual_report_embeds_no_customer_or_service_location(example, sound):
    book = (example if sound else flawed()).book
    private = {each.raw(row) for row in book.rows(Load) for each in (Load.customer, Load.location, Load.description)}
    embedded = repr(
        [(row.values, row.unreadable) for row in Printout(book, report_named(book, "septage-annual")).records]
    )
    assert private - {None}
    assert [each for each in private if each and each in embedded] == []


@pytest.mark.parametrize(
    ("day", "signable"),
    [
        pytest.param("2026-12-30", False, id="before the last day"),
        pytest.param("2026-12-31", False, id="on the last day"),
        pytest.param("2027-01-01", True, id="in the new year"),
    ],
)
def test_the_annual_report_is_a_draft_until_its_year_has_ended(example, day, signable):
    example.enter(Settings, as_of=day)
    assert (Printout(example.book, report_named(example.book, "septage-annual", "2026")).lacking == []) is signable


def test_the_annual_report_keeps_each_crop_years_acres():
    hauler = log_load(log_load(business(), 10_000), 10_000, "2026-11-15", strip="B", acres=2)
    hauler.book = rechecked(Printout(hauler.book, report_named(hauler.book, "septage-annual", "2026")))
    assert nitrogen_rows(hauler) == [(10_000, 26), (5000, 13)]


def test_a_log_with_no_spreading_does_not_deny_that_the_business_has_sites(example):
    printout = Printout(example.book, report_named(example.book, "septage-log", "Truck 1 2026-01"))
    (found,) = (each for each in printout.findings if each.rule.id == "septage.procedures")
    assert found.message == "These records name no land application site."


def test_a_certified_log_takes_no_credit_for_tillage_after_a_later_load():
    hauler = business(crop="Potatoes", worked_in="2022-12-15")
    log_load(log_load(hauler, day="2022-06-01", method="surface"), day="2022-08-15", method="surface")
    hauler.enter(Season, site=SITE, year=2024, harvested="2024-09-01")
    printout = Printout(hauler.book, report_named(hauler.book, "septage-log", "Truck 1 2022-06"))
    assert [each.status for each in printout.findings if each.rule.id == "septage.harvest-wait"] == [NOT_MET]


def test_a_certified_log_counts_another_vehicles_load_on_snow():
    hauler = business()
    hauler.enter(Vehicle, name="Truck 2", operator="Example Driver 2")
    log_load(log_load(hauler, 5000, "2026-01-05", vehicle="Truck 2", snow=2), 5000, "2026-01-15", wintry=True)
    printout = Printout(hauler.book, report_named(hauler.book, "septage-log", "Truck 1 2026-01"))
    assert [each.status for each in printout.findings if each.rule.id == "septage.winter-rate"] == [NOT_MET]


def test_a_short_log_has_both_signatures_on_one_page_and_no_rules_for_fields(example):
    printout = Printout(example.book, report_named(example.book, "septage-log", "Truck 2 2026-12"))
    pages = page_texts(render(printout, 1, example.files.get))
    assert [page.count("certification · Revision") for page in pages if "certification · Revision" in page] == [2]
    assert "septage.weekly-rate" not in [each.rule.id for each in printout.findings]
    assert len(pages) <= 4


@pytest.mark.parametrize(
    ("day", "in_doubt"),
    [pytest.param("2026-05-31", True, id="the day before"), pytest.param("2026-06-02", False, id="the day after")],
)
def test_a_certified_log_knows_of_another_vehicles_load_with_no_place(day, in_doubt):
    hauler = log_load(log_load(business(), 7000), 7000, day, site=None, vehicle="Truck 2", customer="Example Neighbor")
    printout = Printout(hauler.book, report_named(hauler.book, "septage-log", "Truck 1 2026-06"))
    weekly = [each.status for each in printout.findings if each.rule.id == "septage.weekly-rate"]
    assert weekly == ([] if in_doubt else [MET])
    assert any("names no field" in reason for reason in printout.lacking) is in_doubt
    assert "Example Neighbor" not in repr(list(printout.book))


def with_id(hauler, id):
    """Give the load that was typed last this id."""
    row = [each for each in hauler.book.rows(Load) if each.id.isdecimal()][-1]
    hauler.book.apply(Edit(hauler.book, "").remove(row).put(Load(id, row.values)).changes())
    return hauler


def test_the_released_filing_rechecks_as_it_was_signed():
    filing = read_embedded(CATALOG, (RELEASED / "format-1" / "septage.pdf").read_bytes(), "septage")
    assert {each.status for each in filing.report.findings_of(filing.book)} == {MET}
    assert [each.value for each in filing.report.figures_of(filing.book).values()] == [106_100, 88_600]


def test_a_log_embeds_no_acceptance_or_nutrients_that_count_for_nothing(example):
    records = Printout(example.book, report_named(example.book, "septage-log", "Truck 2 2026-10")).records
    assert {"accepted", "other_nutrients"}.isdisjoint(name for row in records for name in row.values)


@pytest.mark.parametrize("id", ["other-1", "total-000"])
def test_no_id_exempts_a_load(id):
    hauler = with_id(log_load(business(), 900_000), id)
    assert result(hauler, "septage.weekly-rate") is NOT_MET
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {NOT_MET}


def test_an_id_like_a_totals_does_not_drop_an_incomplete_load_from_the_year():
    hauler = with_id(log_load(log_load(business()), None), "total-000")
    assert filed(hauler, "septage-annual", "2026", "septage.reconciled") == {NEEDS_INPUT}


def test_an_id_like_that_of_a_counted_load_does_not_drop_either():
    hauler = with_id(log_load(business(), 7000, "2026-05-31"), "a")
    with_id(log_load(hauler, 7000), "other-a")
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {NOT_MET}
