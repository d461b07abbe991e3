"""NR 113.11: the business's papers, the daily log and the annual figures."""

from decimal import Decimal

import pytest

from core.layout.blocks import Table, flattened
from core.rules.findings import worst_status
from core.storage.workbook import blank_content
from core.values.traced import places
from tests.worksheets.septage.support import SITE, business, nitrogen_rows, pour
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, outcome, paper, result
from tools.entry import Typist
from worksheets.septage.calc.annual import annual_gallons, applied, hauled_elsewhere
from worksheets.septage.calc.business import identity
from worksheets.septage.pages.annual import ANNUAL
from worksheets.septage.pages.daily_log import DAILY_LOG, standing
from worksheets.septage.records.annual import AcresUsed, Submission, Year, YearShown
from worksheets.septage.records.business import Business, Certification, Outlet, Vehicle
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField

NORTH, PLANT, TRUCK = "Site 2 north", "Example Treatment Plant", {"vehicle": "Truck 1", "through": "2026-12-31"}
PAPERS = ("map", "soil_map", "evaluation", "ownership", "acceptance", "form", "accepted", "landowner")
KEYS = {SeptageField: {"name": NORTH}, Request: {"site": NORTH}, Approval: {"site": NORTH}, Outlet: {"name": PLANT}}
KEYS |= {Season: {"site": NORTH, "year": 2026}, AcresUsed: {"site": NORTH, "year": 2026}, Year: {"year": 2026}}
KEYS |= {Vehicle: {"name": "Truck 1"}, Certification: TRUCK, Business: {}}


def hauled(made, gallons, **entries):
    made.enter(Outlet, name=PLANT, kind="treatment-plant", permit="WI-0000001")
    return pour(made, gallons, site=None, outlet=PLANT, **entries)


@pytest.mark.parametrize(
    ("rule", "kind", "entries", "status"),
    [
        *(("septage.business", Business, {each: None}, NEEDS_INPUT) for each in ("license", "operator", "farmer")),
        *(("septage.procedures", Business, {each: None}, NEEDS_INPUT) for each in ("pathogen_sop", "vector_sop")),
        *(("septage.wording", Business, {each: None}, NEEDS_INPUT) for each in ("wording", "driver_wording")),
        ("septage.records-kept", Business, {"kept": False}, NOT_MET),
        ("septage.records-kept", Business, {"in_vehicle": None}, NEEDS_INPUT),
        ("septage.vehicle", Vehicle, {"operator": None}, NEEDS_INPUT),
        ("septage.certified", Certification, {"by_charge": None}, NEEDS_INPUT),
        ("septage.certified", Certification, {"by_operator": "2026-12-30"}, NOT_MET),
        ("septage.certified", Certification, {"by_operator": "2026-12-31"}, MET),
        ("septage.certified", Certification, {"by_charge": "2027-01-11"}, NOT_MET),
        ("septage.site", SeptageField, {"acres": 0}, NOT_MET),
        *(("septage.site", SeptageField, {each: None}, NEEDS_INPUT) for each in ("acres", "use", "need")),
        ("septage.high-use", SeptageField, {"tested": "2023-01-10"}, MET),
        ("septage.high-use", SeptageField, {"tested": "2023-01-09"}, NOT_MET),
        ("septage.high-use", Request, {"borings": None}, NEEDS_INPUT),
        *(("septage.request", Request, {each: None}, NEEDS_INPUT) for each in PAPERS),
        ("septage.approval", Approval, {"approved": None}, NEEDS_APPROVAL),
        ("septage.approval", Approval, {"approved": "2025-03-24"}, NOT_MET),
        ("septage.approval", Request, {"accepted": "2025-03-25"}, MET),
        ("septage.approval", Request, {"accepted": "2025-03-26"}, NOT_MET),
        ("septage.approval", Approval, {"county_program": True}, NEEDS_APPROVAL),
        ("septage.rate-approval", SeptageField, {"weekly": 27_000, "slope": 6}, MET),
        ("septage.rate-approval", SeptageField, {"weekly": 27_001}, NOT_MET),
        ("septage.rate-approval", SeptageField, {"slope": 6.1}, NOT_MET),
        ("septage.rate-approval", Approval, {"rate_letter": None}, NEEDS_INPUT),
        ("septage.rate-approval", Approval, {"rate_approved": "2027-01-11"}, NOT_MET),
        ("septage.season", Season, {"harvested": "2025-10-02"}, NOT_MET),
        ("septage.season", Season, {"crop": "Corn"}, NEEDS_INPUT),
        ("septage.year-logged", Year, {"all_logged": False}, NOT_MET),
        ("septage.year-logged", Year, {"all_logged": None}, NEEDS_INPUT),
        ("septage.land-report", AcresUsed, {"acres": 4}, MET),
        ("septage.land-report", AcresUsed, {"acres": 4.1}, NOT_MET),
        ("septage.land-report", AcresUsed, {"acres": 0.1}, ADVICE),
        ("septage.land-report", SeptageField, {"need": None}, NEEDS_INPUT),
        ("septage.outlet-report", Outlet, {"permit": None}, NEEDS_INPUT),
    ],
    ids=str,
)
def test_one_change_to_the_complete_example(example, rule, kind, entries, status):
    assert result(example, rule) is MET
    example.enter(kind, **KEYS[kind] | entries)
    assert result(example, rule) is status


@pytest.mark.parametrize(("over", "status"), [(-1, MET), (0, MET), (1, NOT_MET)])
@pytest.mark.parametrize(("texture", "most"), [("loam", 27_000), ("clay-loam", 20_000)])
def test_a_request_for_a_higher_rate(example, texture, most, over, status):
    example.enter(SeptageField, name=NORTH, texture=texture)
    example.enter(Request, site=NORTH, higher_rate=most + over, support=paper(example))
    assert result(example, "septage.rate-request") is status


@pytest.mark.parametrize(
    ("proven", "reports", "status"),
    [
        ("2026-01-01", True, MET),
        ("2026-01-01", False, NOT_MET),
        ("2026-01-01", None, NEEDS_INPUT),
        (None, True, NEEDS_APPROVAL),
        ("2027-01-11", True, NOT_MET),
    ],
)
def test_a_farmers_exception(proven, reports, status):
    made = business()
    made.enter(Business, farmer=True, land_proven=proven, reports_servicing=reports)
    assert result(made, "septage.farmer") is status


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        ({}, MET),
        *(({each: None}, NEEDS_INPUT) for each in ("serviced", "serviced_at", "vehicle", "location", "customer")),
        *(({each: None}, NEEDS_INPUT) for each in ("description", "waste", "gallons")),
        ({"vehicle": "Truck 9"}, NEEDS_INPUT),
        ({"day": "2027-01-11"}, NOT_MET),
    ],
)
def test_the_record_of_a_servicing(entries, status):
    assert result(pour(business(), **entries), "septage.service-record") is status


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        ({}, MET),
        *(({each: None}, NEEDS_INPUT) for each in ("disposed", "disposed_at", "site")),
        *((each, NOT_MET) for each in ({"disposed": "2026-05-31"}, {"disposed_at": "7:59"}, {"gallons": 0})),
    ],
)
def test_the_record_of_a_disposal(entries, status):
    assert result(pour(business(), **entries), "septage.disposal-record") is status


@pytest.mark.parametrize(
    ("outlet", "status"),
    [
        ({}, MET),
        ({"permit": None}, NEEDS_INPUT),
        ({"kind": "other"}, NOT_MET),
        ({"kind": "other", "approved": "2026-06-01"}, MET),
        ({"kind": "other", "approved": "2026-06-02"}, NOT_MET),
    ],
)
def test_the_outlet_may_take_the_load(outlet, status):
    made = hauled(business(), 1000)
    made.enter(Outlet, name=PLANT, **outlet)
    assert result(made, "septage.outlet-approved") is status


@pytest.mark.parametrize(
    ("sent", "status"),
    [("2026-01-30", MET), ("2026-01-31", MET), ("2026-02-01", NOT_MET), ("2025-12-31", NOT_MET), (None, NOT_MET)],
)
def test_the_reports_are_due_on_january_31(sent, status):
    made = pour(business(), day="2025-06-01")
    made.enter(Submission, year=2025, sent=sent)
    assert result(made, "septage.reported") is status


def test_the_annual_figures_leave_out_flush_water_and_other_years():
    made = hauled(pour(pour(business(), 3000), 2000, strip="B"), 700)
    pour(pour(made, 100, waste="flush-water"), 900, "2025-06-01")
    assert (applied(made.book).value, hauled_elsewhere(made.book).value) == (5000, 700)
    assert (annual_gallons(made.book, 2026).collected.value, result(made, "septage.reconciled")) == (5700, MET)
    assert nitrogen_rows(made) == [(2500, Decimal("6.5"))]


def test_flush_water_adds_no_acres_to_the_annual_rate():
    assert nitrogen_rows(pour(pour(business(), 10_000), 100, waste="flush-water", strip="B")) == [(10_000, 26)]


def test_each_crop_years_rate_is_on_its_own_acres():
    assert nitrogen_rows(pour(pour(business(), 10_000), 10_000, "2026-11-15", strip="B")) == [(10_000, 26)] * 2


@pytest.mark.parametrize(("rest", "status"), [(999, NOT_MET), (1000, MET), (1001, NOT_MET)])
def test_a_split_load_is_reconciled(rest, status):
    assert result(hauled(pour(business(), 3000, unloaded=2000), 0, unloaded=rest), "septage.reconciled") is status


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ({"unloaded": 1000}, MET),
        ({"unloaded": 1000, "day": "2026-06-02"}, MET),
        ({"unloaded": 999}, NOT_MET),
        ({"unloaded": 1001}, NOT_MET),
        ({"unloaded": 1000, "vehicle": "Truck 2"}, NOT_MET),
        ({"unloaded": 1000, "day": "2026-07-01"}, NOT_MET),
        ({}, NOT_MET),
    ],
)
def test_the_rest_of_a_split_load_is_logged(rest, status):
    made = hauled(pour(business(), 3000, "2026-06-01", unloaded=2000), 0, **{"day": "2026-06-01"} | rest)
    assert result(made, "septage.split-load") is status
    assert standing(made.book, made.book.rows(Load)[0]).status is status


def test_a_split_load_needs_the_gallons_collected():
    assert result(pour(business(), None, unloaded=2000), "septage.split-load") is NEEDS_INPUT


def test_a_split_load_is_checked_again_when_its_other_row_changes():
    made = pour(business(), 3000, "2026-06-01", unloaded=2000)
    assert result(made, "septage.split-load") is NOT_MET
    assert result(hauled(made, 0, day="2026-06-09", unloaded=1000), "septage.split-load") is MET


def test_a_rate_points_to_the_gallons_of_a_load_that_is_not_split():
    (row,) = pour(business()).book.rows(Load)
    assert [place.field for place in places([row.rate])] == [Load.gallons, Load.acres]


@pytest.mark.parametrize("year", [2025, 2026])
def test_a_load_split_across_the_new_year_is_reconciled(year):
    made = pour(business(), 3000, "2025-12-31", unloaded=2000)
    hauled(made, 0, day="2025-12-31", disposed="2026-01-02", unloaded=1000).enter(YearShown, year=year)
    assert result(made, "septage.reconciled") is MET


@pytest.mark.parametrize("blank", ["gallons", "disposed", "site", "waste", "method"])
def test_an_incomplete_load_leaves_the_year_unknown(blank):
    made = pour(pour(business()), **{blank: None})
    assert (applied(made.book).value, result(made, "septage.reconciled")) == (None, NEEDS_INPUT)


def test_an_empty_workbook_has_not_done_its_annual_reports():
    found = ANNUAL.findings(Typist(blank_content(["septage"])).book)
    assert worst_status(found) is NEEDS_INPUT
    assert MET not in [each.status for each in found]


def test_an_unsent_report_does_not_read_as_sent():
    found = outcome(pour(business()), "septage.reported")
    assert ("went in" in found.heading, "not yet sent" in found.message) == (False, True)


def test_the_name_is_asked_for_in_the_words_on_its_box():
    made = business()
    found = outcome(made, "septage.business")
    assert identity(made.book)[0].label.startswith(found.needs(found.missing[0]))


def test_the_daily_log_begins_with_what_a_driver_looks_for():
    table = next(each for each in flattened(DAILY_LOG.blocks(business().book)) if isinstance(each, Table))
    first = [Load.serviced, Load.location, Load.vehicle, Load.gallons, Load.site, Load.outlet]
    assert [each.field for each in table.columns[:6]] == first


@pytest.mark.parametrize(
    ("waste", "approved", "status"),
    [
        ("grease", None, MET),
        ("septic-tank", None, NEEDS_APPROVAL),
        ("septic-tank", "2026-06-01", MET),
        ("septic-tank", "2026-06-02", NEEDS_APPROVAL),
        (None, None, NEEDS_INPUT),
    ],
)
def test_the_rule_names_a_landfill_only_for_grease(waste, approved, status):
    made = hauled(business(), 1000, waste=waste)
    made.enter(Outlet, name=PLANT, kind="landfill", approved=approved)
    assert result(made, "septage.outlet-approved") is status


def test_an_undated_load_is_not_shown_to_be_certified(example):
    example.enter(Load, vehicle="Truck 1", gallons=1000)
    assert result(example, "septage.certified") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("gallons", "day", "status"),
    [
        (7000, "2026-05-31", NEEDS_INPUT),
        (7000, "2026-06-01", NEEDS_INPUT),
        (7000, "2026-06-02", MET),
        (7000, "2023-06-01", MET),
        (13_001, "2026-05-31", NOT_MET),
    ],
)
def test_a_load_is_not_checked_off_after_one_that_names_no_place(gallons, day, status):
    made = pour(pour(business(), gallons), 7000, day, site=None)
    assert standing(made.book, made.book.rows(Load)[0]).status is status
    assert result(made, "septage.totals-known") is NEEDS_INPUT


@pytest.mark.parametrize(("accepted", "status"), [("2025-01-01", MET), ("2025-01-02", NOT_MET), (None, NEEDS_INPUT)])
def test_an_approval_needs_the_day_of_the_landowners_acceptance(accepted, status):
    made = business()
    made.enter(Request, site=SITE, accepted=accepted)
    assert result(made, "septage.approval") is status
