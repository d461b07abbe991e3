from decimal import Decimal

import pytest

from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    dairy,
    finding,
    missing,
    status,
    structure,
)
from worksheets.shared.site.facility import Permit, Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import duration, rating, usable_capacity
from worksheets.storage.calc.routing import yearly_volume
from worksheets.storage.records.construction import Certification
from worksheets.storage.records.sources import WasteEstimate, WasteSource
from worksheets.storage.records.structures import Storage

CAPACITY, RESERVE, DURATION = "siting.storage-capacity", "siting.storage-reserve", "siting.storage-duration"
GALLONS_PER_CUBIC_FOOT = 1728 / 231


def tanks(*rows):
    """Covered tanks, each with one source: (name, capacity, gallons a day). The operator needs 100 days."""
    farm = dairy()
    farm.remove(WasteSource)
    farm.remove(Structure, "Pond A", "Pond B", "Stacking pad")
    for name, capacity, daily in rows:
        farm.enter(Structure, name=name, kind="storage", stage="existing", area=5000)
        farm.enter(Storage, structure=name, measure="gal", capacity=capacity, is_open=False, days_needed=100)
        farm.enter(WasteSource, name=name, kind="animal", species="dairy", measure="gal", storage=name)
        farm.enter(WasteSource, name=name, volume=daily * 365)
    return farm


@pytest.mark.parametrize(
    ("rain", "runoff", "kept"),
    [
        pytest.param(5, 0, 50_864, id="the foot governs"),
        pytest.param(12, 0, 50_864, id="the two are equal"),
        pytest.param(12, 1, 50_865, id="runoff tips it to the storm"),
        pytest.param(5, 39_693, 60_886, id="runoff governs"),
        pytest.param(18, 0, 76_296, id="rain governs"),
    ],
)
def test_the_reserve_is_the_greater_of_a_foot_and_the_storm(rain, runoff, kept):
    farm = dairy()
    farm.enter(Storm, depth=rain)
    farm.enter(Storage, structure="Pond A", capacity=round(432_816 * GALLONS_PER_CUBIC_FOOT))
    farm.enter(Storage, structure="Pond A", top_area=50_864, storm_runoff=runoff)
    pond = structure(farm, "Pond A")
    figures = (rating(farm.book, pond).reserve, usable_capacity(farm.book, pond))
    assert [round(float(each.value) / GALLONS_PER_CUBIC_FOOT) for each in figures] == [kept, 432_816 - kept]


@pytest.mark.parametrize(("capacity", "expected"), [(299, NOT_MET), (300, NOT_MET), (301, MET), (None, NEEDS_INPUT)])
def test_a_reserve_of_300_tons_fits_inside_an_open_stack(capacity, expected):
    farm = dairy()
    farm.enter(Storage, structure="Stacking pad", is_open=True, top_area=10_000, storm_runoff=0, density=60)
    farm.enter(Storage, structure="Stacking pad", capacity=capacity)
    farm.enter(Certification, structure="Stacking pad", keeps_reserve=True)
    assert rating(farm.book, structure(farm, "Stacking pad")).reserve.value == 300
    assert status(farm, RESERVE, "Stacking pad") is expected


@pytest.mark.parametrize("field", ["measure", "capacity", "is_open", "top_area", "storm_runoff"])
def test_a_blank_about_a_pond_is_not_zero(field):
    farm = dairy()
    farm.enter(Storage, structure="Pond A", **{field: None})
    for rule in (CAPACITY, RESERVE, DURATION):
        assert missing(farm, rule, "Pond A") == {field}


@pytest.mark.parametrize("field", ["depth", "source"])
def test_the_reserve_needs_the_storm(field):
    farm = dairy()
    farm.enter(Storm, **{field: None})
    assert missing(farm, RESERVE, "Pond A") == {field}


@pytest.mark.parametrize(
    ("kind", "entries", "expected"),
    [
        pytest.param(Storage, {"is_open": False}, NOT_APPLICABLE, id="covered storage"),
        pytest.param(Storage, {"top_area": 0}, NOT_MET, id="no top area"),
        pytest.param(Certification, {"keeps_reserve": False}, NOT_MET, id="reserve will not be kept"),
        pytest.param(Certification, {"keeps_reserve": None}, NEEDS_INPUT, id="promise is unanswered"),
    ],
)
def test_reserve(kind, entries, expected):
    farm = dairy()
    farm.enter(kind, structure="Pond A", **entries)
    assert status(farm, RESERVE, "Pond A") is expected


def test_a_top_area_smaller_than_the_full_surface_does_not_pass():
    farm = dairy()
    farm.enter(Structure, name="Pond A", area=76_000)
    farm.enter(Storage, structure="Pond A", top_area=8_160)
    assert status(farm, RESERVE, "Pond A") is not MET


@pytest.mark.parametrize(("capacity", "expected"), [(99_999, NOT_MET), (100_000, MET), (100_001, MET)])
def test_capacity_meets_the_need(capacity, expected):
    farm = tanks(("Tank", capacity, 1000))
    found = finding(farm, CAPACITY)
    assert (found.status, found.comparison.margin) == (expected, capacity - 100_000)
    assert status(farm, "siting.no-overflow") is expected


def test_the_reserve_does_not_count_toward_the_need():
    farm = tanks(("Tank", 100_000, 1000))
    farm.enter(Storage, structure="Tank", is_open=True, top_area=5000, storm_runoff=0)
    assert status(farm, CAPACITY) is NOT_MET


def test_no_least_number_of_days_is_imposed_but_the_need_is_stated():
    farm = tanks(("Tank", 10_000, 1000))
    farm.enter(Storage, structure="Tank", days_needed=10)
    assert (status(farm, CAPACITY), status(farm, DURATION)) == (MET, MET)
    farm.enter(Storage, structure="Tank", days_needed=None)
    assert missing(farm, CAPACITY) == missing(farm, "siting.no-overflow") == {"days_needed"}


def test_duration_is_rounded_down_as_in_the_forms_example():
    farm = tanks(("Tank", 5_000_000, 0))
    farm.enter(WasteSource, name="Tank", volume=7_000_000)
    assert duration(farm.book, structure(farm, "Tank")).value == 260


def test_storage_that_receives_nothing_has_no_duration():
    farm = tanks(("Tank", 1000, 0))
    assert duration(farm.book, structure(farm, "Tank")).value is None
    assert status(farm, DURATION) is MET


@pytest.mark.parametrize(
    ("upper", "lower", "expected"),
    [
        pytest.param(40_000, 110_000, MET, id="together just enough"),
        pytest.param(40_000, 109_999, NOT_MET, id="together a gallon short"),
        pytest.param(900_000, 50_000, MET, id="room to spare upstream, enough below"),
        pytest.param(900_000, 49_999, NOT_MET, id="room to spare upstream, short below"),
    ],
)
def test_room_upstream_cannot_hold_what_enters_downstream(upper, lower, expected):
    farm = tanks(("Upper", upper, 1000), ("Lower", lower, 500))
    farm.enter(Storage, structure="Upper", flows_to="Lower")
    found = finding(farm, CAPACITY)
    assert (found.subject_name, found.status) == ("Lower", expected)
    assert yearly_volume(farm.book, structure(farm, "Lower")).value == Decimal(1500 * 365)


@pytest.mark.parametrize("onward", ["Upper", "Lower"])
def test_waste_may_not_flow_in_a_circle(onward):
    farm = tanks(("Upper", 900_000, 1000), ("Lower", 900_000, 500))
    farm.enter(Storage, structure="Upper", flows_to="Lower")
    farm.enter(Storage, structure="Lower", flows_to=onward)
    assert status(farm, DURATION, "Lower") is NOT_MET


def test_storage_may_not_empty_into_one_that_is_closing():
    farm = dairy()
    farm.enter(Storage, structure="Pond A", flows_to="Old pit")
    assert (status(farm, DURATION, "Pond A"), status(farm, CAPACITY, "Pond A")) == (NOT_MET, NOT_MET)


def test_no_storage_passes_while_a_source_has_nowhere_to_go():
    farm = dairy()
    farm.remove(Structure, "Pond B")
    assert missing(farm, CAPACITY, "Pond A") == {"storage"}


def test_a_blank_volume_is_not_zero():
    farm = dairy()
    farm.enter(WasteSource, name="Parlor water", volume=None)
    assert missing(farm, CAPACITY, "Pond A") == {"volume"}


def test_tons_are_never_added_to_gallons():
    farm = dairy()
    farm.enter(WasteSource, name="Parlor water", measure="tons")
    assert yearly_volume(farm.book, structure(farm, "Pond A")).value is None
    assert status(farm, CAPACITY, "Pond A") is NOT_MET


def test_a_duration_spoilt_by_mixed_units_points_to_an_entry():
    farm = dairy()
    farm.enter(WasteSource, name="Parlor water", measure="tons")
    found = finding(farm, DURATION, "Pond A")
    assert found.status is NOT_MET or found.missing


@pytest.mark.parametrize(
    ("units", "expected"), [("1783.8", NOT_MET), ("1783.9", MET), (1784, MET), (None, NEEDS_INPUT)]
)
def test_volumes_for_a_smaller_herd_do_not_show_that_storage_is_enough(units, expected):
    farm = dairy()
    farm.enter(WasteEstimate, herd_size=units)
    assert (status(farm, CAPACITY, "Pond A"), status(farm, "siting.no-overflow")) == (expected, expected)
    assert status(farm, "siting.odor-source", "Pond A") is expected


@pytest.mark.parametrize(("top", "expected"), [(4999, NOT_MET), (5000, MET), (5001, MET), (None, NEEDS_INPUT)])
def test_too_small_a_top_area_upstream_does_not_make_room(top, expected):
    farm = tanks(("Upper", 90_000, 1000), ("Lower", 110_000, 500))
    farm.enter(Storage, structure="Upper", flows_to="Lower", is_open=True, top_area=top, storm_runoff=0)
    assert status(farm, CAPACITY) is expected


@pytest.mark.parametrize(("top", "expected"), [(4999, NOT_MET), (5000, MET), (5001, MET), (None, NEEDS_INPUT)])
def test_too_small_a_top_area_does_not_make_storage_long_term(top, expected):
    farm = tanks(("Tank", 900_000, 1000))
    farm.enter(Storage, structure="Tank", is_open=True, top_area=top, storm_runoff=0)
    assert status(farm, "siting.odor-source", "Tank") is expected


@pytest.mark.parametrize(
    ("capacity", "built", "expected"),
    [
        pytest.param(152_987, "2011-01-01", ADVICE, id="a gallon short of both"),
        pytest.param(152_988, "2011-01-01", None, id="holds both"),
        pytest.param(152_989, "2011-01-01", None, id="holds more than both"),
        pytest.param(152_987, "2010-12-31", None, id="built before the storm was added"),
        pytest.param(152_987, None, ADVICE, id="age is unknown"),
        pytest.param(137_402, "2011-01-01", None, id="already fails worksheet 4"),
        pytest.param(None, "2011-01-01", None, id="capacity is blank"),
    ],
)
def test_typed_storage_that_holds_the_foot_or_the_storm_but_not_both(capacity, built, expected):
    """It needs 100,000 gal. A foot over 5,000 ft² is 37,402.6 gal, and a 5 in storm 15,584.4 gal, or 52,987.01 both."""
    farm = tanks(("Tank", capacity, 1000))
    farm.remove(Permit)
    farm.enter(HerdGroup, animal_type="dairy-cows", head=300)
    farm.enter(Storm, depth=5)
    farm.enter(Structure, name="Tank", built=built)
    farm.enter(Storage, structure="Tank", is_open=True, top_area=5000, storm_runoff=0)
    assert status(farm, "siting.storage-margin") is expected


@pytest.mark.parametrize(("depth", "expected"), [("3.9", ADVICE), (4, None), (7, None), ("7.1", ADVICE), (None, None)])
def test_an_unlikely_storm_is_queried_for_typed_storage_too(depth, expected):
    farm = dairy()
    farm.enter(Storm, depth=depth)
    assert status(farm, "siting.design-storm") is expected
