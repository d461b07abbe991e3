"""More on hand than a storage holds, and more spread or planned than a source has."""

from tests.support import example_content
from tests.worksheets.spreading.support import cases, farm, plan, spread
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, finding, result, status, unreachable
from tools.entry import Typist
from worksheets.shared.site.herd import HerdGroup
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.spreading.records.applications import Planned
from worksheets.spreading.records.manure import Estimate, Source, Stock
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.structures import Design, Storage

FITS, COVERS = "spreading.stock-fits", "spreading.source-covers"


def herd():
    """Pond makes 292,000 gal a year, which is 1,000 gal a day in a wet one. It has no storage."""
    made = farm()
    made.enter(HerdGroup, animal_type="beef_cattle", head=100, head_today=100)
    made.enter(Estimate, all_listed=True, herd_size=100)
    made.enter(Source, name="Pond", yearly=292_000)
    made.enter(Source, name="Pack", retired=True)
    return made


def dairy(*plans):
    """Pond A holds about 6.2 million gal, and had 900,000 on Nov 30, 2026."""
    made = Typist(example_content())
    for day, gallons in plans:
        made.enter(Planned, date=day, field="West", acres=320, source="Pond A", amount=gallons, unit="gal")
    return made


@cases(("gallons", "expected"), [(4_999_999, MET), (5_000_000, MET), (5_000_001, NOT_MET), (None, NEEDS_INPUT)])
def test_what_is_on_hand_fits_the_storage(gallons, expected):
    made = dairy()
    made.enter(Design, structure="Pond A", shape=None)
    made.enter(Storage, structure="Pond A", measure="gal", capacity=6_000_000)
    made.enter(AsBuilt, structure="Pond A", capacity=5_000_000)
    made.enter(Stock, source="Pond A", date="2025-11-30", amount=gallons)
    assert status(made, FITS, "Pond A") is expected


@cases(
    ("entries", "expected"),
    [({"date": "2026-12-02"}, NOT_MET), ({"date": None}, NEEDS_INPUT), ({"source": None}, NEEDS_INPUT)],
)
def test_a_measurement_has_its_source_and_a_day_that_has_come(entries, expected):
    (made := herd()).enter(Stock, **{"source": "Pond", "date": "2026-12-01", "amount": 0} | entries)
    assert result(made, FITS) is expected
    assert not unreachable(made)


@cases(("gallons", "expected"), [(163_999, MET), (164_000, MET), (164_001, NOT_MET), (None, NEEDS_INPUT)])
def test_a_plan_takes_what_is_on_hand_and_what_comes_in_by_then(gallons, expected):
    """May 4 is 154 days off."""
    (made := herd()).enter(Stock, source="Pond", date="2026-12-01", amount=10_000)
    assert result(plan(made, rate=None, amount=gallons), COVERS) is expected


@cases(("gallons", "expected"), [(657_000, MET), (657_001, NOT_MET), (None, NEEDS_INPUT)])
def test_a_years_log_takes_a_year_stored_and_a_year_received(gallons, expected):
    assert result(spread(herd(), date="2025-05-04", rate=None, amount=gallons), COVERS) is expected


@cases(("left", "expected"), [(50_000, MET), (50_001, NOT_MET)])
def test_what_is_left_between_measurements_was_received(left, expected):
    """20,000 and 200 days' 200,000, less 120,000 spread and 50,000 sold."""
    made = spread(herd())
    made.enter(Stock, source="Pond", date="2026-01-01", amount=20_000)
    made.enter(Stock, source="Pond", date="2026-07-20", amount=left, transferred=50_000)
    assert result(made, COVERS) is expected


def test_a_source_that_is_no_longer_made_gives_only_what_is_left():
    made = plan(herd(), source="Pack", unit="ton", rate=5)
    assert status(made, COVERS, "Pack") is NEEDS_INPUT
    for tons, expected in ((200, MET), (199, NOT_MET)):
        made.enter(Stock, source="Pack", date="2026-12-01", amount=tons)
        assert status(made, COVERS, "Pack") is expected


def test_a_plan_of_17_million_gal_from_a_pond_of_6_names_the_row():
    found = finding(dairy(("2027-04-29", 14_620_000)), COVERS, "Pond A")
    assert found.status is NOT_MET
    assert "West" in found.message


@cases(("gallons", "expected"), [(6_000_000, MET), (7_000_000, NOT_MET)])
def test_a_pond_that_is_full_gains_no_more_by_waiting(gallons, expected):
    assert status(dairy(("2029-04-29", gallons)), COVERS, "Pond A") is expected


def test_a_yearly_amount_typed_far_over_the_design_covers_no_plan():
    made = dairy(("2027-04-29", 3_500_000))
    assert status(made, COVERS, "Pond A") is NOT_MET
    made.enter(Source, name="Pond A", yearly=50_000_000)
    assert status(made, COVERS, "Pond A") is NEEDS_INPUT


def test_land_is_not_enough_on_a_yearly_amount_that_the_log_belies():
    made = spread(herd())
    assert result(made, "spreading.land-nitrogen") is MET
    made.enter(Source, name="Pond", yearly=1000)
    assert result(made, "spreading.land-nitrogen") is NOT_MET


def test_a_small_share_spread_on_worksheet_3_is_weighed_against_the_log():
    """Forty acres take the nitrogen in about a million gal, and the log has two."""
    made = spread(herd(), rate=50_000)
    made.enter(Source, name="Pond", yearly=2_000_000)
    made.enter(LandBase, spread=5)
    assert result(made, "spreading.land-nitrogen") is NEEDS_INPUT
