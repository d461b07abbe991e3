"""What one row of the log owes to the others."""

from reports.documents.parts import Table, flattened
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.worksheets.spreading.support import cases, check, farm, spread
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, findings, missing, result
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.spreading.pages.applications import standing
from worksheets.spreading.records.applications import Application
from worksheets.spreading.records.farm import Plan


def statuses(made):
    return [standing(made.book, row).status for row in made.book.rows(Application)]


@cases(
    ("day", "expected"),
    [("2026-05-03", NEEDS_INPUT), ("2026-05-04", NEEDS_INPUT), ("2026-05-05", MET), (None, NEEDS_INPUT)],
)
def test_a_row_is_not_met_while_one_that_it_may_count_has_no_field(day, expected):
    assert statuses(spread(spread(farm(), date="2026-05-04"), field=None, date=day)) == [expected, NEEDS_INPUT]


def test_a_failure_stands_beside_a_row_with_no_field():
    assert statuses(spread(spread(farm(), rate=33_001), field=None)) == [NOT_MET, NEEDS_INPUT]


def test_a_row_is_not_met_while_a_later_soil_sample_has_no_field():
    made = spread(farm())
    made.enter(SoilSample, date="2026-10-01", soil_p=300)
    assert statuses(made) == [NEEDS_INPUT]


@cases(("rate", "expected"), [(26_999, MET), (27_000, MET), (27_001, NOT_MET)])
def test_a_row_for_next_years_crop_counts_the_credit_of_a_later_one_for_this_years(rate, expected):
    # A tenth of the later row's 300 lb N comes in its second year. That leaves 135 of 165 lb, at 5 in 1,000 gal.
    made = spread(spread(farm(), date="2025-07-05", year=2026, rate=rate), date="2025-07-10", rate=30_000)
    assert statuses(made) == [expected, MET]


@cases(("depth", "expected"), [(None, NEEDS_INPUT), (0, NOT_MET), (4, MET)])
def test_injection_through_snow_needs_its_depth(depth, expected):
    assert statuses(spread(farm(cafo=True), date="2026-02-10", frozen=True, snow=6, depth=depth)) == [expected]


@cases(("period", "listed"), [("Crop year", 2), ("Calendar year", 1)])
def test_a_fall_row_with_no_field_is_listed_in_the_next_crop_years_log(period, listed):
    made = spread(spread(farm()), field=None, date="2025-10-01")
    made.enter(Plan, period=period)
    parts = flattened(Printout(made.book, REPORTS["spreading-log"].about("2026")).parts)
    (log,) = (each for each in parts if isinstance(each, Table) and each.caption == "Manure applied")
    assert len(log.rows) == listed


def test_rows_that_lack_the_same_columns_share_one_finding():
    made = farm()
    for day in (4, 5, 6):
        spread(made, date=f"2026-05-0{day}", ran_off=None)
    (found,) = findings(made, "spreading.runoff")
    assert (found.status, found.subject_name, found.alike) == (NEEDS_INPUT, "May 4, 2026 · North", 2)


def test_a_row_with_no_source_keeps_every_other_row_from_reading_as_a_pass():
    made = spread(spread(farm()), date="2026-04-01", source=None)
    assert result(made, "spreading.entry-placed") is NEEDS_INPUT
    assert result(made, "spreading.nitrogen") is NEEDS_INPUT
    assert findings(made, "spreading.runoff") == []


@cases("blank", ["date", "field", "source"])
def test_only_an_entry_that_lacks_its_date_field_or_source_is_asked_for_it(blank):
    made = spread(farm())
    assert check(made, "spreading.entry-placed") is NOT_APPLICABLE
    assert missing(spread(made, **{blank: None}), "spreading.entry-placed") == {blank}
