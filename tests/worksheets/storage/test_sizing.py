"""The least size that reaches a target, and the largest herd."""

import pytest

from core.layout.blocks import Table, flattened
from tests.worksheets.storage.support import GALLONS, T4, add, farm_with, manure, pit
from tests.worksheets.support import MET, apply, status, structure
from worksheets.storage.calc import sizing
from worksheets.storage.pages.calculations import CALCULATIONS
from worksheets.storage.pages.days import DAYS
from worksheets.storage.records.structures import Design


def pond_days(length, depth, cows=1000):
    """Floor 115 ft wide, slopes of 3, a 5 in storm and Dane County's 35.23 in a year."""
    full, top = depth - 1, (length + 6 * depth) * (115 + 6 * depth)
    room = 115 * length * full + 3 * (115 + length) * full**2 + 12 * full**3 - top * 5 / 12
    return room * 365 / (cows * 730 + top * 35.23 / 12)


@pytest.mark.parametrize("target", [30, 180, 365])
def test_the_least_size_is_least(target):
    farm = farm_with(cows=1000, **T4, target=target)
    length, depth = (
        sizing.least_size(farm.book, structure(farm, "Pond"), each) for each in (Design.length, Design.depth)
    )
    assert length == next(n for n in range(1, 3000) if pond_days(n, 12) >= target)
    assert depth * 10 == next(n for n in range(11, 600) if pond_days(200, n / 10) >= target)


@pytest.mark.parametrize(("field", "least"), [(Design.length, 180), (Design.depth, 19)])
def test_an_exact_fit_is_enough(field, least):
    farm = pit(100)
    assert sizing.least_size(farm.book, structure(farm, "Pond"), field) == least


def test_no_depth_will_do_once_the_sides_meet():
    farm = farm_with(cows=1000, **T4 | {"measured_at": "rim"})
    assert sizing.least_size(farm.book, structure(farm, "Pond"), Design.depth) is None


@pytest.mark.parametrize("days", [180, "200.5"])
@pytest.mark.parametrize("index", [0, 1])
def test_each_resizing_settles_the_finding(index, days):
    farm = farm_with(cows=1000, **T4, marker=8, days=days)
    apply(farm, sizing.resizings(farm.book, structure(farm, "Pond"))[index])
    assert status(farm, "siting.design-days") is MET


@pytest.mark.parametrize(("days", "units"), [(90, 70), (100, 77), (180, 140), (360, 280)])
def test_the_largest_herd(days, units):
    farm = pit(days)
    assert sizing.largest_herd(farm.book, structure(farm, "Pond")).value == units


def test_rain_does_not_grow_with_the_herd():
    farm = farm_with(**T4)
    largest = max(units for units in range(1, 3000) if pond_days(200, 12, units / 1.4) >= 180)
    assert sizing.largest_herd(farm.book, structure(farm, "Pond")).value == largest


def test_the_largest_herd_on_existing_storage():
    farm = add(pit(100, stage="existing"), "New", shape="pit", length=500, width=20, depth=11)
    manure(farm, "Cows", share=50)
    manure(farm, "Others", share=50, storage="New")
    assert sizing.largest_herd_today(farm.book).value == 77


def calculated(farm):
    tables = (block for block in flattened(CALCULATIONS.blocks(farm.book)) if isinstance(block, Table))
    return {step.label: step.result for table in tables for step in table.rows}


def test_manure_that_is_not_yet_known_is_not_shown_as_none():
    manure(farm := pit(400), "Cows", bedding=None)
    table = next(each for each in flattened(DAYS.blocks(farm.book)) if isinstance(each, Table))
    assert table.columns[-1].cell(structure(farm, "Pond")) == ""


def test_the_calculation_sheets_check_the_largest_herd():
    """The pit takes 140 AU for 100 days: 77 AU for 181.8, and 78 for 179.5."""
    lines = calculated(pit(100))
    assert lines["Largest herd, Pond"] == "77 AU"
    assert lines["Days of storage with that herd, Pond"] == "181 days"
    assert lines["Days of storage with 1 AU more, Pond"] == "179 days"


def test_the_calculation_sheets_give_each_months_inflow():
    """200 ft³ of manure a day, and Dane County's 1.32 in and 4.75 in on 50,864 ft²."""
    lines = calculated(farm_with(**T4))
    for month, days, inches in (("February", 28, 1.32), ("June", 30, 4.75)):
        assert lines[f"Entering Pond in {month}"] == f"{(200 * days + 50_864 * inches / 12) * GALLONS:,.0f} gal"
