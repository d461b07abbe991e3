"""NR 113.11(3)(a) and (b): the annual figures, and when they are due."""

from decimal import Decimal

import pytest

from core.rules.findings import worst_status
from core.storage.workbook import blank_content
from tests.worksheets.septage.support import (
    business,
    hauled,
    log_load,
    nitrogen_rows,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_MET,
    outcome,
    result,
)
from tools.entry import Typist
from worksheets.septage.calc.annual import annual_gallons, applied, hauled_elsewhere
from worksheets.septage.pages.annual import ANNUAL
from worksheets.septage.records.annual import Submission, YearShown


def test_a_load_is_reported_in_the_year_of_its_disposal():
    hauler = log_load(
        log_load(business(), 1000, "2025-12-31", disposed="2026-01-02"), 2000, "2026-12-31", disposed="2027-01-01"
    )
    hauler.enter(YearShown, year=2026)
    gallons = annual_gallons(log_load(hauler, 4000).book, 2026)
    assert (gallons.brought_forward.value, gallons.collected.value, gallons.carried_over.value) == (1000, 6000, 2000)
    assert (applied(hauler.book).value, result(hauler, "septage.reconciled")) == (Decimal(5000), MET)


@pytest.mark.parametrize(
    ("sent", "status"),
    [("2026-01-30", MET), ("2026-01-31", MET), ("2026-02-01", NOT_MET), ("2025-12-31", NOT_MET), (None, NOT_MET)],
)
def test_the_reports_are_due_on_january_31(sent, status):
    hauler = log_load(business(), day="2025-06-01")
    hauler.enter(Submission, year=2025, sent=sent)
    assert result(hauler, "septage.reported") is status


def test_the_annual_figures_leave_out_flush_water_and_other_years():
    hauler = hauled(log_load(log_load(business(), 3000), 2000, strip="B"), 700)
    log_load(log_load(hauler, 100, waste="flush-water"), 900, "2025-06-01")
    assert (applied(hauler.book).value, hauled_elsewhere(hauler.book).value) == (5000, 700)
    assert (annual_gallons(hauler.book, 2026).collected.value, result(hauler, "septage.reconciled")) == (5700, MET)
    assert nitrogen_rows(hauler) == [(2500, Decimal("6.5"))]


def test_flush_water_adds_no_acres_to_the_annual_rate():
    assert nitrogen_rows(log_load(log_load(business(), 10_000), 100, waste="flush-water", strip="B")) == [(10_000, 26)]


def test_each_crop_years_rate_is_on_its_own_acres():
    assert nitrogen_rows(log_load(log_load(business(), 10_000), 10_000, "2026-11-15", strip="B")) == [(10_000, 26)] * 2


@pytest.mark.parametrize(("rest", "status"), [(999, NOT_MET), (1000, MET), (1001, NOT_MET)])
def test_a_split_load_is_reconciled(rest, status):
    assert result(hauled(log_load(business(), 3000, unloaded=2000), 0, unloaded=rest), "septage.reconciled") is status


@pytest.mark.parametrize("year", [2025, 2026])
def test_a_load_split_across_the_new_year_is_reconciled(year):
    hauler = log_load(business(), 3000, "2025-12-31", unloaded=2000)
    hauled(hauler, 0, day="2025-12-31", disposed="2026-01-02", unloaded=1000).enter(YearShown, year=year)
    assert result(hauler, "septage.reconciled") is MET


@pytest.mark.parametrize("blank", ["gallons", "disposed", "site", "waste", "method"])
def test_an_incomplete_load_leaves_the_year_unknown(blank):
    hauler = log_load(log_load(business()), **{blank: None})
    assert (applied(hauler.book).value, result(hauler, "septage.reconciled")) == (None, NEEDS_INPUT)


def test_an_empty_workbook_has_not_done_its_annual_reports():
    found = ANNUAL.findings(Typist(blank_content(["septage"])).book)
    assert worst_status(found) is NEEDS_INPUT
    assert MET not in [each.status for each in found]


def test_an_unsent_report_does_not_read_as_sent():
    found = outcome(log_load(business()), "septage.reported")
    assert ("went in" in found.heading, "not yet sent" in found.message) == (False, True)
