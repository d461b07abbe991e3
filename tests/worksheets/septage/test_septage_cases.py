"""Cases whose answers follow from the rule's words, and totals across the calendar's boundaries."""

from decimal import Decimal
from itertools import permutations

import pytest

from core.importing.delimited import text_grid
from core.importing.matching import match_grid
from core.importing.planning import plan_import
from core.storage.workbook import blank_content
from tests.worksheets.septage.support import business, pour
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, findings, outcome, result, unreachable
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.septage.calc.annual import annual_gallons, applied
from worksheets.septage.records.annual import YearShown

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
    made = Typist(blank_content(["septage"]))
    for table, text in TABLES.items():
        planned = plan_import(made.book, match_grid(made.book, CATALOG.tables[table], text_grid(text, table)))
        assert (planned.refusals, planned.notes) == ([], [])
        made.book.apply(planned.edit.changes())
    return made


def figures(made, rule):
    return [(each.status, each.comparison.actual.value, each.comparison.limit.value) for each in findings(made, rule)]


@pytest.mark.parametrize(("need", "gallons"), [(100, 38_461), (140, 53_846), (200, 76_923)])
def test_the_yearly_agronomic_rate(need, gallons):
    assert figures(pour(business(need=need)), "septage.yearly-rate") == [(MET, 3000, gallons)]


@pytest.mark.parametrize("need", [0, 200, None])
def test_soybeans_take_at_most_140_pounds(need):
    assert figures(pour(business(crop="Soybeans", need=need)), "septage.yearly-rate") == [(MET, 3000, 53_846)]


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


@pytest.mark.parametrize(("slope", "approved", "status"), [(6, 27_000, MET), (6, None, NOT_MET), (7, 27_000, NOT_MET)])
def test_a_higher_weekly_rate(slope, approved, status):
    made = pour(pour(business(slope=slope, weekly=approved), 10_000), 10_000, "2026-06-03")
    assert result(made, "septage.weekly-rate") is status


@pytest.mark.parametrize(("ph", "status", "corrected"), [("12.3", NOT_MET, "11.85"), ("12.5", MET, "12.05")])
def test_ph_is_corrected_to_25_degrees(ph, status, corrected):
    readings = {"first_ph": ph, "second_ph": ph, "first_temperature": 10, "second_temperature": 10, "minutes": 30}
    found = outcome(pour(business(), pathogens="lime", **readings), "septage.pathogens")
    assert (found.status, corrected in found.message) == (status, True)


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2026-06-06", "2026-06-08", NOT_MET),
        ("2026-06-28", "2026-07-04", NOT_MET),
        ("2026-06-28", "2026-07-05", MET),
        ("2025-12-27", "2026-01-02", NOT_MET),
        ("2025-12-26", "2026-01-02", MET),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_any_seven_days_across_a_week_a_month_and_a_year(first, second, status, order):
    made = business()
    for day in (first, second)[::order]:
        pour(made, 7000, day)
    found = outcome(made, "septage.weekly-rate")
    assert found.status is status
    assert status is MET or str(found.subject.disposed.value) == second


@pytest.mark.parametrize(("last", "status"), [("2026-05-31", NOT_MET), ("2026-06-01", MET)])
def test_any_365_days_in_any_order_of_entry(last, status):
    # 52 lb of nitrogen is 20,000 gal an acre.
    for days in permutations(["2025-06-01", "2025-08-01", last]):
        made = business(need=52)
        for day in days:
            pour(made, 7000, day)
        assert result(made, "septage.yearly-rate") is status


@pytest.mark.parametrize(
    ("strips", "acres", "status"),
    [
        ("AA", 1, NOT_MET),
        ("AB", 1, MET),
        ("A ", 1, NEEDS_INPUT),
        ("  ", 1, NEEDS_INPUT),
        ("  ", 4, NOT_MET),
        ("AB", 4, NOT_MET),
    ],
)
def test_a_strip_is_asked_for_only_where_overlap_would_change_the_result(strips, acres, status):
    made = business()
    for strip in strips:
        pour(made, 7000 * acres, strip=strip.strip() or None, acres=acres)
    assert result(made, "septage.weekly-rate") is status
    assert {place.field.name for place in outcome(made, "septage.weekly-rate").missing} <= {"strip"}


def test_a_load_is_reported_in_the_year_of_its_disposal():
    made = pour(pour(business(), 1000, "2025-12-31", disposed="2026-01-02"), 2000, "2026-12-31", disposed="2027-01-01")
    made.enter(YearShown, year=2026)
    books = annual_gallons(pour(made, 4000).book, 2026)
    assert (books.brought_forward.value, books.collected.value, books.carried_over.value) == (1000, 6000, 2000)
    assert (applied(made.book).value, result(made, "septage.reconciled")) == (Decimal(5000), MET)
