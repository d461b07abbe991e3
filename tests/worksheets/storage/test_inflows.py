"""What goes into storage, and whether the list can be relied on."""

import pytest

from core.layout.blocks import Action, flattened
from tests.worksheets.storage.support import GALLONS, T4, farm_with, manure, pit
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_MET, apply, finding, status, structure, unreachable
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.routing import yearly_volume
from worksheets.storage.pages.inflows import INFLOWS
from worksheets.storage.records.climate import Climate, Weather
from worksheets.storage.records.sources import Drainage, Hauling, Leachate, Washwater, WasteEstimate, WasteSource
from worksheets.storage.records.structures import Design, Storage


def typed(farm, **entries):
    usual = {"kind": "wastewater", "species": "dairy", "volume": 1000, "measure": "gal", "storage": "Pond"}
    farm.enter(WasteSource, name="Typed", **usual | entries)
    farm.enter(WasteEstimate, herd_size=140)
    return farm


def cubic_feet(farm):
    return float(yearly_volume(farm.book, structure(farm, "Pond")).value) / GALLONS


@pytest.mark.parametrize(("share", "expected"), [("39.9", NOT_MET), (40, MET), ("40.1", NOT_MET), (None, NOT_MET)])
def test_shares_add_up_to_the_herd(share, expected):
    farm = pit(400)
    manure(farm, "Cows", share=60)
    manure(farm, "Others", share=share, storage="Pond")
    assert status(farm, "siting.design-herd") is status(farm, "siting.design-days") is expected


@pytest.mark.parametrize(("head", "expected"), [(0, MET), (1, NOT_MET), (None, NEEDS_INPUT)])
@pytest.mark.parametrize("livestock", ["dairy-calves", "goats"])
def test_every_type_kept_is_counted(livestock, head, expected):
    farm = pit(400)
    farm.enter(HerdGroup, animal_type=livestock, head=head, note="Example")
    assert status(farm, "siting.design-herd") is expected


@pytest.mark.parametrize(("units", "expected"), [(139, NOT_MET), (140, MET), (141, MET), (None, NEEDS_INPUT)])
def test_typed_volumes_are_for_the_herd_requested(units, expected):
    farm = typed(pit(400))
    farm.enter(WasteEstimate, herd_size=units)
    assert status(farm, "siting.design-herd") is expected


def test_manure_is_not_listed_twice():
    assert status(typed(pit(400), kind="animal"), "siting.design-herd") is NOT_MET


@pytest.mark.parametrize(("answer", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_every_source_is_attested(answer, expected):
    farm = pit(400)
    farm.enter(WasteEstimate, all_listed=answer)
    assert status(farm, "siting.design-sources") is status(farm, "siting.design-days") is expected


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({}, MET, id="complete"),
        pytest.param({"hauled": True}, NOT_MET, id="both stored and hauled"),
        pytest.param({"confirmed": False}, NEEDS_INPUT, id="rates not confirmed"),
        pytest.param({"bedding": 5}, NEEDS_INPUT, id="bedding with no material"),
        *(
            pytest.param({name: None}, NEEDS_INPUT, id=f"{name} is blank")
            for name in ("confirmed", "source", "bedding", "storage", "animal_type")
        ),
        pytest.param(
            {"animal": "boar", "dilution": "diluted", "volume": None}, NEEDS_INPUT, id="no diluted rate for this animal"
        ),
        # The eleven months other than June are 335 days, or 91.78% of the year.
        pytest.param({"grazing": "jun", "collected": "91.7"}, NOT_MET, id="less collected than while housed"),
        pytest.param({"grazing": "jun", "collected": "91.8"}, MET, id="just what is collected while housed"),
    ],
)
def test_a_group_of_animals(entries, expected):
    farm = pit(400)
    manure(farm, "Cows", **entries)
    assert status(farm, "siting.design-source", "Cows") is expected
    assert (status(farm, "siting.design-days") is MET) == (expected is MET)
    assert unreachable(farm) == []


SOURCES = [
    pytest.param(Washwater, {"animal_type": "dairy-cows", "rate": 5}, 100 * 5 * 365 / GALLONS, id="wash water"),
    pytest.param(Leachate, {"tons": 1000, "month": "sep"}, 500, id="leachate"),
    pytest.param(Drainage, {"area": 1200, "surface": "paved", "runoff": 50}, 50 * 35.23, id="drained area"),
    pytest.param(
        Hauling,
        {"species": "dairy", "volume": 1000, "measure": "gal", "herd": 70},
        2000 / GALLONS,
        id="hauling records",
    ),
]


@pytest.mark.parametrize(("kind", "entries", "added"), SOURCES)
def test_a_source_adds_its_volume_and_needs_each_entry(kind, entries, added):
    farm = pit(400)
    farm.enter(kind, name="More", storage="Pond", **entries)
    assert cubic_feet(farm) == pytest.approx(73_000 + added)
    assert status(farm, "siting.design-source", "More") is MET
    for name in entries:
        farm.enter(kind, name="More", **entries | {name: None})
        assert status(farm, "siting.design-source", "More") is NEEDS_INPUT
        assert status(farm, "siting.design-days") is not MET


@pytest.mark.parametrize(("inches", "credited"), [(None, 0), (2, 2), ("4.17", 4.17), (9, 4.17)])
def test_rain_falls_on_the_top_and_evaporation_leaves_the_floor(inches, credited):
    farm = farm_with(**T4)
    farm.enter(Weather, month="jul", evaporation=inches)
    assert cubic_feet(farm) == pytest.approx(73_000 + (272 * 187 * 35.23 - 200 * 115 * credited) / 12)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({}, NOT_MET, id="rain beside a diluted volume"),
        pytest.param({"water_is_extra": False}, NOT_MET, id="said not to be extra"),
        pytest.param({"water_is_extra": True}, MET, id="said to be extra"),
        pytest.param({"rain_listed": True}, MET, id="rain left to the sources"),
    ],
)
def test_dilution_is_counted_once(entries, expected):
    farm = farm_with(**T4, **entries)
    manure(farm, "Cows", dilution="diluted", volume=None)
    assert status(farm, "siting.design-dilution") is expected


@pytest.mark.parametrize(("claimed", "expected"), [(True, NOT_MET), (False, None), (None, None)])
def test_rain_is_left_out_only_if_a_source_includes_it(claimed, expected):
    farm = farm_with(**T4, rain_listed=claimed)
    assert status(farm, "siting.design-rain") is expected
    assert status(farm, "siting.design-days") is (expected or MET)
    assert status(typed(farm, kind="other", volume=1_200_000), "siting.design-rain") is (expected and MET)


@pytest.mark.parametrize(("claimed", "words"), [(False, "is not counted"), (True, "which is 219,616 gal a year")])
def test_the_rain_on_a_typed_pond_is_asked_for_and_one_button_adds_it(claimed, words):
    # Dane County's 35.23 in on 10,000 ft² is 219,615.6 gal.
    farm = farm_with(**T4)
    farm.enter(Structure, name="Old", kind="storage", stage="existing")
    size = {"measure": "gal", "capacity": 500_000, "is_open": True, "top_area": 10_000, "storm_runoff": 0}
    farm.enter(Storage, structure="Old", days_needed=30, **size)
    farm.enter(Design, structure="Old", rain_listed=claimed)
    typed(farm, kind="other", volume=1_000, storage="Old")
    assert words in finding(farm, "siting.design-days", "Old").message

    def buttons():
        return [each for each in flattened(INFLOWS.blocks(farm.book)) if isinstance(each, Action)]

    (button,) = buttons()
    apply(farm, button.remedy)
    assert farm.book.rows(WasteSource)[-1].volume.value == 219_616
    assert status(farm, "siting.design-days", "Old") is MET
    assert buttons() == []


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param({"kind": "other", "volume": 0}, id="empty source"),
        pytest.param({"kind": "leachate"}, id="leachate"),
    ],
)
def test_an_empty_source_or_leachate_does_not_include_the_rain(entries):
    assert status(typed(farm_with(**T4, rain_listed=True), **entries), "siting.design-rain") is not MET


@pytest.mark.parametrize(
    ("kind", "entries", "expected"),
    [
        pytest.param(Storm, {}, MET, id="complete"),
        pytest.param(Storm, {"depth": None}, NEEDS_INPUT, id="no storm depth"),
        pytest.param(Storm, {"source": None}, NEEDS_INPUT, id="no source for the storm"),
        pytest.param(Climate, {"county": None}, NEEDS_INPUT, id="no county"),
        pytest.param(
            Weather, {"month": "jul", "precipitation": 3}, NEEDS_INPUT, id="typed precipitation with no source"
        ),
        pytest.param(Weather, {"month": "jul", "evaporation": 3}, NEEDS_INPUT, id="typed evaporation with no source"),
    ],
)
def test_weather_has_a_source(kind, entries, expected):
    farm = farm_with(**T4)
    farm.enter(kind, **entries)
    assert status(farm, "siting.design-weather") is expected


@pytest.mark.parametrize(("inches", "expected"), [("3.9", ADVICE), (4, None), (7, None), ("7.1", ADVICE), (None, None)])
def test_an_unlikely_storm_is_queried(inches, expected):
    farm = farm_with(**T4)
    farm.enter(Storm, depth=inches)
    assert status(farm, "siting.design-storm") is expected
