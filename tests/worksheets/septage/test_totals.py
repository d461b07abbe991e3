"""Worked cases of NR 113.09, and totals on the same ground across strips and the calendar's boundaries."""

from itertools import permutations

import pytest

from core.importing.delimited import text_grid
from core.importing.matching import match_grid
from core.importing.planning import plan_import
from core.storage.workbook import blank_content
from tests.worksheets.septage.support import (
    business,
    log_load,
)
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, findings, outcome, result, unreachable
from tools.entry import Typist
from worksheets.catalog import CATALOG

TABLES = {
    "septage-fields": "Field,Approved acres,Use,Crop,Crop N need (lb/ac),Other N (lb/ac),Slope (%),Soil texture,"
    """Approved weekly rate (gal/ac)
Site 4 east,6,High,Corn,140,20,3,Silt loam,
Site 7,2.5,Low,Grass hay,130,0,5,Clay loam,
""",
    "septage-loads": "Service date,Vehicle,Service location,Waste type,Gallons,Grease (%),Disposal date,Field,"
    """Acres covered,Method,Frozen or snow covered
6/1/2026,Truck 1,100 Example Road,Septic tank,"3,000",0,6/1/2026,Site 4 east,0.5,Injected,no
6/2/2026,Truck 1,200 Example Road,Holding tank,"3,500",0,6/2/2026,Site 4 east,0.5,Injected,no
6/9/2026,Truck 2,300 Example Street,Grease interceptor,"2,200",100,6/9/2026,Site 7,0.5,Injected,no
""",
}


@pytest.fixture
def imported():
    hauler = Typist(blank_content(["septage"]))
    for table, text in TABLES.items():
        planned = plan_import(hauler.book, match_grid(hauler.book, CATALOG.tables[table], text_grid(text, table)))
        assert (planned.refusals, planned.notes) == ([], [])
        hauler.book.apply(planned.edit.changes())
    return hauler


def figures(hauler, rule):
    return [(each.status, each.comparison.actual.value, each.comparison.limit.value) for each in findings(hauler, rule)]


@pytest.mark.parametrize(("need", "gallons"), [(100, 38_461), (140, 53_846), (200, 76_923)])
def test_the_yearly_agronomic_rate(need, gallons):
    assert figures(log_load(business(need=need)), "septage.yearly-rate") == [(MET, 3000, gallons)]


@pytest.mark.parametrize("need", [0, 200, None])
def test_soybeans_take_at_most_140_pounds(need):
    assert figures(log_load(business(crop="Soybeans", need=need)), "septage.yearly-rate") == [(MET, 3000, 53_846)]


def test_two_loads_that_may_share_half_an_acre(imported):
    assert figures(imported, "septage.load-rate")[:2] == [(MET, 6000, 13_000), (MET, 7000, 13_000)]
    assert figures(imported, "septage.weekly-rate")[1] == (MET, 13_000, 13_000)
    assert figures(imported, "septage.yearly-rate")[1] == (MET, 13_000, 46_153)


def test_grease_over_its_rate(imported):
    assert figures(imported, "septage.grease-rate") == [(NOT_MET, 4400, 4300)]
    assert outcome(imported, "septage.grease-rate").citation == "NR 113.09(6)(b)"


def test_all_that_is_asked_for_can_be_entered(imported):
    assert unreachable(imported) == []
    assert unreachable(Typist(blank_content(["septage"]))) == []


@pytest.mark.parametrize(
    ("slope", "approved", "status"),
    [
        pytest.param(6, 27_000, MET, id="approved on a 6% slope"),
        pytest.param(6, None, NOT_MET, id="not approved"),
        pytest.param(7, 27_000, NOT_MET, id="approved but too steep"),
    ],
)
def test_a_higher_weekly_rate(slope, approved, status):
    hauler = log_load(log_load(business(slope=slope, weekly=approved), 10_000), 10_000, "2026-06-03")
    assert result(hauler, "septage.weekly-rate") is status


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        pytest.param("2026-06-06", "2026-06-08", NOT_MET, id="across a weekend"),
        pytest.param("2026-06-28", "2026-07-04", NOT_MET, id="six days apart across a month's end"),
        pytest.param("2026-06-28", "2026-07-05", MET, id="seven days apart across a month's end"),
        pytest.param("2025-12-27", "2026-01-02", NOT_MET, id="six days apart across the new year"),
        pytest.param("2025-12-26", "2026-01-02", MET, id="seven days apart across the new year"),
    ],
)
@pytest.mark.parametrize("order", [1, -1], ids=["entered in order", "entered backward"])
def test_any_seven_days_across_a_week_a_month_and_a_year(first, second, status, order):
    hauler = business()
    for day in (first, second)[::order]:
        log_load(hauler, 7000, day)
    found = outcome(hauler, "septage.weekly-rate")
    assert found.status is status
    assert status is MET or str(found.subject.disposed.value) == second


@pytest.mark.parametrize(("last", "status"), [("2026-05-31", NOT_MET), ("2026-06-01", MET)])
def test_any_365_days_in_any_order_of_entry(last, status):
    # 52 lb of nitrogen is 20,000 gal an acre.
    for days in permutations(["2025-06-01", "2025-08-01", last]):
        hauler = business(need=52)
        for day in days:
            log_load(hauler, 7000, day)
        assert result(hauler, "septage.yearly-rate") is status


@pytest.mark.parametrize(
    ("strips", "acres", "status"),
    [
        pytest.param(("A", "A"), 1, NOT_MET, id="the same strip"),
        pytest.param(("A", "B"), 1, MET, id="different strips"),
        pytest.param(("A", None), 1, NEEDS_INPUT, id="one strip unnamed"),
        pytest.param((None, None), 1, NEEDS_INPUT, id="both unnamed"),
        pytest.param((None, None), 4, NOT_MET, id="unnamed and too large not to overlap"),
        pytest.param(("A", "B"), 4, NOT_MET, id="named apart but too large not to overlap"),
    ],
)
def test_a_strip_is_asked_for_only_where_overlap_would_change_the_result(strips, acres, status):
    hauler = business()
    for strip in strips:
        log_load(hauler, 7000 * acres, strip=strip, acres=acres)
    assert result(hauler, "septage.weekly-rate") is status
    assert {place.field.name for place in outcome(hauler, "septage.weekly-rate").missing} <= {"strip"}
