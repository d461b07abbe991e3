from decimal import Decimal

import pytest

from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_MET,
    dairy,
    finding,
    missing,
    permitted,
    sized,
    status,
)
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.siting.calc.approval import head_that_fit, next_threshold
from worksheets.siting.records.application import HerdScope
from worksheets.siting.records.approval import Ordinance, Proposal

# fmt: off
FACTORS = {
    "dairy-cows": "1.4", "large-heifers": "1.1", "small-heifers": "0.6", "dairy-calves": "0.2",
    "beef-cattle": "1.0", "beef-calves": "0.5", "bulls": "1.4",
    "market-pigs": "0.4", "small-pigs": "0.1", "sows": "0.4", "boars": "0.5",
    "layers": "0.01", "broilers": "0.005", "overflow-broilers": "0.01", "liquid-poultry": "0.033",
    "wet-lot-ducks": "0.2", "dry-lot-ducks": "0.01", "turkeys": "0.018", "sheep": "0.1", "goats": "0.1",
}
# fmt: on
RESTATED = {"dairy-cows", "small-heifers", "beef-cattle", "market-pigs"}


def test_the_rows_are_those_of_the_form():
    assert list(Livestock) == list(FACTORS)


@pytest.mark.parametrize(("livestock", "factor"), FACTORS.items())
def test_factor(livestock, factor):
    farm = dairy(**{livestock: 1000})
    assert animal_units(farm.book).value == 1000 * Decimal(factor)
    assert bool(finding(farm, "siting.animal-units").unverified) is (livestock not in RESTATED)


@pytest.mark.parametrize(
    ("head", "units", "provisional"),
    [
        pytest.param({"market_pigs": 2499}, "999.6", False, id="pigs"),
        pytest.param({"market_pigs": 2499, "sows": 0}, "999.6", False, id="pigs and no sows"),
        pytest.param(
            {"dairy_cows": 201, "large_heifers": 164, "dairy_calves": 191}, "500", True, id="a dairy of exactly 500"
        ),
        pytest.param(
            {"dairy_cows": 985, "large_heifers": 223, "small_heifers": 166, "dairy_calves": 300, "market_pigs": 0},
            "1783.9",
            True,
            id="the example dairy",
        ),
    ],
)
def test_total_is_exact(head, units, provisional):
    farm = dairy(**head)
    found = finding(farm, "siting.animal-units")
    assert (animal_units(farm.book).value, found.status) == (Decimal(units), MET)
    assert bool(found.unverified) is provisional


def test_a_blank_head_count_is_not_zero():
    farm = dairy(dairy_cows=100)
    farm.enter(HerdGroup, animal_type="bulls", head_today=2)
    assert animal_units(farm.book).value is None
    assert missing(farm, "siting.animal-units") == {"head"}


def test_no_herd_is_a_blank_and_an_empty_herd_fails():
    farm = dairy(dairy_cows=0)
    assert status(farm, "siting.animal-units") is NOT_MET
    farm.remove(HerdGroup)
    assert missing(farm, "siting.animal-units") == {"herd"}


@pytest.mark.parametrize(("answer", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_related_facilities(answer, expected):
    farm = dairy()
    farm.enter(HerdScope, includes_related=answer)
    assert status(farm, "siting.related-facilities") is expected


@pytest.mark.parametrize(("today", "expected"), [(99, None), (100, None), (101, ADVICE), (None, None)])
def test_fewer_than_today(today, expected):
    farm = dairy(dairy_cows=100)
    farm.enter(HerdGroup, animal_type="dairy-cows", head_today=today)
    assert status(farm, "siting.fewer-than-today") is expected


def new_facility(units):
    farm = sized(units)
    farm.enter(Proposal, project="new")
    farm.remove(Permit)
    return farm


def room(farm, livestock):
    head = head_that_fit(farm.book, farm.book.slot(HerdGroup, livestock))
    return None if head is None else head.value


@pytest.mark.parametrize(
    ("units", "limit", "steers", "cows"),
    [
        pytest.param(400, 500, 99, 71, id="well under 500"),
        pytest.param(486, 500, 13, 9, id="a whole number of cows from 500"),
        pytest.param("499.9", 500, 0, 0, id="just under 500"),
        pytest.param(500, 1000, 499, 357, id="at 500"),
        pytest.param("998.5", 1000, 1, 1, id="just under 1,000"),
        pytest.param(1000, None, None, None, id="past every threshold"),
    ],
)
def test_room_stays_under_a_threshold_that_may_not_be_reached(units, limit, steers, cows):
    farm = new_facility(units)
    threshold = next_threshold(farm.book)
    assert (threshold and threshold.limit.value) == limit
    assert (room(farm, "beef-cattle"), room(farm, "dairy-cows")) == (steers, cows)


@pytest.mark.parametrize(("units", "steers"), [(700, 20), (720, 0), (721, 278)])
def test_room_runs_up_to_the_size_allowed_without_approval(units, steers):
    farm = sized(units)
    farm.enter(Proposal, baseline=600)
    assert room(farm, "beef-cattle") == steers


@pytest.mark.parametrize(
    ("permit", "units", "steers"),
    [
        pytest.param(1500, 1400, 100, id="under the permit"),
        pytest.param(1500, 1500, 0, id="at the permit"),
        pytest.param(1000, 990, 9, id="permit equals a State threshold"),
    ],
)
def test_room_under_a_permit(permit, units, steers):
    farm = permitted(new_facility(units), animal_units=permit)
    assert room(farm, "beef-cattle") == steers


@pytest.mark.parametrize(("adopted", "steers"), [("2003-07-18", 100), ("2003-07-19", 199)])
def test_room_under_a_lower_local_threshold_only_if_it_stands(adopted, steers):
    farm = new_facility(300)
    farm.enter(Ordinance, own_threshold=True, threshold=400, threshold_zoned=True, threshold_adopted=adopted)
    assert room(farm, "beef-cattle") == steers


def test_no_room_is_stated_for_a_blank_herd():
    assert room(dairy(dairy_cows=None), "dairy-cows") is None
