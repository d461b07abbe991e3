"""Days of storage, alone and in series, and the monthly balance."""

import pytest

from tests.worksheets.storage.support import GALLONS, T4, add, cafo, farm_with, manure, pit
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    status,
    structure,
    unreachable,
)
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import balance
from worksheets.storage.calc.levels import days_of_storage
from worksheets.storage.records.climate import Month
from worksheets.storage.records.sources import Washwater
from worksheets.storage.records.structures import PumpOut, Reduction, Storage

PLAN = {
    "had_full": True,
    "for_expansion": True,
    "notice": "2026-01-15",
    "approved": "2026-03-01",
    "restored": "2028-01-15",
}


def emptied(farm, *months, name="Pond"):
    for month in months:
        farm.enter(PumpOut, structure=name, month=month, emptied=True)
    return farm


def in_series(upper, lower, share=100):
    """Two pits, sized in days of the whole herd's manure. This share enters the upper one."""
    farm = add(pit(lower), "Upper", flows_to="Pond", shape="pit", length=upper, width=20, depth=11)
    manure(farm, "Cows", storage="Upper", share=share)
    manure(farm, "Others", storage="Pond", share=100 - share)
    return farm


def beside_typed(**entries):
    """A typed tank takes 273,039 gal in 365 days, so 134,649 gal in 180."""
    farm = cafo(add(pit(400), "Tank"))
    usual = {"measure": "gal", "capacity": 150_000, "is_open": False, "top_area": 2000}
    farm.enter(Storage, structure="Tank", **usual | entries)
    manure(farm, "Cows", share=50)
    manure(farm, "Others", share=50, storage="Tank")
    return farm


@pytest.mark.parametrize(
    ("days", "expected"),
    [(179, MET), (180, MET), (181, NEEDS_APPROVAL), (198, NEEDS_APPROVAL), (199, NOT_MET), (None, NEEDS_INPUT)],
)
def test_the_operators_days(days, expected):
    farm = pit(180)
    farm.enter(Storage, structure="Pond", days_needed=days)
    assert status(farm, "siting.design-days") is expected


@pytest.mark.parametrize("days", [59, 60, 150, 179, 180, 181, 183, 210, 365])
def test_whole_days_are_not_lost_to_rounding(days):
    farm = pit(days)
    farm.enter(Storage, structure="Pond", days_needed=days)
    assert days_of_storage(farm.book, structure(farm, "Pond")).value == days
    assert status(farm, "siting.design-days") is MET


@pytest.mark.parametrize(("days", "expected"), [("179.9", NOT_MET), (180, MET), (181, MET), (None, NEEDS_INPUT)])
def test_only_a_permitted_cafo_needs_180_days(days, expected):
    assert status(cafo(pit(days)), "siting.cafo-storage") is expected
    assert status(pit(days), "siting.cafo-storage") is NOT_APPLICABLE


def test_a_lower_marker_counts():
    assert status(cafo(pit(180, marker="9.99")), "siting.cafo-storage") is NOT_MET


@pytest.mark.parametrize(
    ("days", "entries", "expected"),
    [
        pytest.param("149.9", {}, NOT_MET, id="under 150 days"),
        pytest.param(150, {}, MET, id="exactly 150 days"),
        pytest.param(151, {"restored": "2028-01-16"}, NOT_MET, id="restored a day past the limit"),
        pytest.param(151, {"restored": "2026-12-01"}, MET, id="restored today"),
        pytest.param(151, {"restored": "2026-11-30"}, NOT_MET, id="restoring is overdue"),
        pytest.param(151, {"approved": "2026-12-02"}, NOT_MET, id="approved tomorrow"),
        *(pytest.param(151, {name: None}, NOT_MET, id=f"no {name} on record") for name in ("notice", "approved")),
        *(pytest.param(151, {name: False}, NOT_MET, id=f"{name} is no") for name in ("had_full", "for_expansion")),
        *(
            pytest.param(151, {name: None}, NEEDS_INPUT, id=f"{name} is blank")
            for name in ("had_full", "for_expansion", "restored")
        ),
    ],
)
def test_150_days_during_an_expansion(days, entries, expected):
    farm = cafo(pit(days))
    farm.enter(Reduction, **PLAN | entries)
    assert status(farm, "siting.cafo-storage") is expected


def test_wash_water_that_is_not_stored_fails():
    farm = cafo(pit(400))
    farm.enter(Washwater, name="Parlor", animal_type="dairy-cows", rate=5, hauled=True)
    assert status(farm, "siting.cafo-storage", "Parlor") is NOT_MET


def test_diluted_manure_that_is_not_stored_fails():
    farm = cafo(pit(20))
    manure(farm, "Cows", share=10)
    manure(farm, "Hauled", share=90, hauled=True, dilution="diluted", volume=None)
    assert status(farm, "siting.cafo-storage", "Hauled") is NOT_MET


def test_a_pond_measured_in_tons_is_still_liquid():
    farm = cafo(farm_with(cows=2000, **T4, days=30))
    assert status(farm, "siting.cafo-storage") is NOT_MET
    farm.enter(Storage, structure="Pond", measure="tons")
    assert status(farm, "siting.cafo-storage") in (NOT_MET, NEEDS_INPUT, NEEDS_APPROVAL)


def test_a_cafo_without_dimensions_is_told_so():
    assert status(cafo(farm_with()), "siting.cafo-unchecked") is ADVICE
    assert status(farm_with(), "siting.cafo-unchecked") is status(cafo(pit(180)), "siting.cafo-unchecked") is None


@pytest.mark.parametrize(("days", "expected"), [(59, ADVICE), (60, None), (61, None), (None, None)])
def test_a_stack_lasts_february_and_march(days, expected):
    farm = farm_with(shape="pad", length=days, width=20, depth=11, slope=0, roofed=True)
    assert status(farm, "siting.cafo-solid-storage") is None
    assert status(cafo(farm), "siting.cafo-solid-storage") is expected


@pytest.mark.parametrize(
    ("upper", "lower", "share", "days"),
    [
        pytest.param(30, 150, 100, 180, id="all enters upstream, enough"),
        pytest.param(30, 149, 100, 179, id="all enters upstream, a day short"),
        pytest.param(500, 90, 50, 180, id="half enters below, enough"),
        pytest.param(500, 89, 50, 178, id="half enters below, short"),
    ],
)
def test_room_upstream_holds_only_what_enters_there(upper, lower, share, days):
    farm = cafo(in_series(upper, lower, share))
    assert days_of_storage(farm.book, structure(farm, "Pond")).value == days
    assert status(farm, "siting.cafo-storage") is (MET if days == 180 else NOT_MET)


def test_a_circle_does_not_pass():
    farm = in_series(400, 400, 50)
    farm.enter(Storage, structure="Pond", flows_to="Upper")
    assert status(farm, "siting.design-days", "Pond") is NOT_MET


# The top foot of 2,000 ft² is 14,961 gal.
@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"capacity": 149_610}, NOT_MET, id="a gallon short"),
        pytest.param({"capacity": 149_611}, MET, id="just enough"),
        *(
            pytest.param({name: None}, NEEDS_INPUT, id=f"{name} is blank")
            for name in ("capacity", "top_area", "is_open", "measure")
        ),
    ],
)
def test_a_typed_structure_beside_a_designed_one(entries, expected):
    farm = beside_typed(**entries)
    assert status(farm, "siting.cafo-storage", "Tank") is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize("top", [0, 20])
def test_a_typed_top_area_smaller_than_the_surface_does_not_pass(top, is_open):
    farm = beside_typed(capacity=140_000, top_area=top, is_open=is_open, storm_runoff=0)
    farm.enter(Structure, name="Tank", area=2000)
    assert status(farm, "siting.cafo-storage", "Tank") is not MET


def test_an_open_typed_structure_needs_its_rain():
    """Its 2,000 ft² take 21,660 gal in 180 days, and it has 4,156 gal to spare."""
    farm = beside_typed(capacity=160_000, is_open=True, storm_runoff=0)
    assert status(farm, "siting.cafo-storage", "Tank") is not MET


@pytest.mark.parametrize(("days", "expected"), [("183.9", NOT_MET), (184, MET), (185, MET), (None, NEEDS_INPUT)])
def test_may_to_october_is_184_days(days, expected):
    assert status(emptied(pit(days), "apr", "oct"), "siting.storage-balance") is expected


def test_the_balance_needs_a_plan():
    assert status(pit(4000), "siting.storage-balance") is NEEDS_INPUT


@pytest.mark.parametrize(("days", "month"), [(29, "nov"), (91, "jan"), (150, "mar"), (152, "apr"), (364, "oct")])
def test_the_first_month_over(days, month):
    farm = emptied(pit(days), "oct")
    year = balance(farm.book, structure(farm, "Pond"))
    assert year.first_over.month is Month(month)
    assert float(sum(each.over for each in year.periods)) == pytest.approx((365 - days) * 200 * GALLONS)


@pytest.mark.parametrize(("amount", "expected"), [(546_077, NOT_MET), (546_078, MET)])
def test_a_plan_removes_all_that_comes_in(amount, expected):
    farm = pit(4000)
    farm.enter(PumpOut, structure="Pond", month="oct", amount=amount)
    assert status(farm, "siting.storage-balance") is expected


def test_emptying_a_pit_into_a_pond_does_not_make_the_waste_vanish():
    farm = emptied(in_series(40, 10), *Month, name="Upper")
    assert status(farm, "siting.storage-balance") is not MET


def test_a_share_left_on_pasture_needs_its_months():
    """Housed from November to April, the herd fills 181 days of storage whatever it leaves on pasture."""
    farm = emptied(pit(100), "apr", "oct")
    manure(farm, "Cows", collected=50, grazing="may, jun, jul, aug, sep, oct")
    assert status(farm, "siting.storage-balance") is NOT_MET
    manure(farm, "Cows", grazing=None)
    assert status(farm, "siting.storage-balance") is not MET
