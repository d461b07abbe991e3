"""NR 113.07(3)(d) and (e): lime, injection, incorporation, and the wait before a harvest."""

import pytest

from tests.worksheets.septage.support import (
    LIMED,
    READINGS,
    SITE,
    business,
    log_load,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    outcome,
    result,
)
from worksheets.septage.records.sites import Season


@pytest.mark.parametrize(
    ("change", "status"),
    [
        pytest.param({}, MET, id="exactly at each limit"),
        pytest.param({"minutes": 31, "first_ph": 12.1}, MET, id="above the limits"),
        pytest.param({"second_ph": 12.3, "second_temperature": 15}, MET, id="a cold reading that corrects to 12"),
        *(
            pytest.param({each: figure - 0.001}, NOT_MET, id=f"{each} just too low")
            for each, figure in READINGS.items()
        ),
        *(pytest.param({each: None}, NEEDS_INPUT, id=f"{each} left blank") for each in READINGS),
        pytest.param({"pathogens": None, "vectors": None}, NEEDS_INPUT, id="no option chosen"),
    ],
)
def test_lime_holds_ph_12_for_30_minutes(change, status):
    hauler = log_load(business(), method="surface", **LIMED | change)
    assert (result(hauler, "septage.pathogens"), result(hauler, "septage.vectors")) == (status, status)


@pytest.mark.parametrize(
    ("method", "vectors", "hours", "status"),
    [
        pytest.param("injected", "injected", None, MET, id="injected"),
        pytest.param("surface", "injected", None, NOT_MET, id="injection claimed for a surface load"),
        pytest.param("surface", "incorporated", 1, NOT_MET, id="incorporation claimed for a surface load"),
        *(
            pytest.param("incorporated", "incorporated", each, MET, id=f"incorporated after {each} hours")
            for each in (5.9, 6)
        ),
        pytest.param("incorporated", "incorporated", 6.1, NOT_MET, id="incorporated too late"),
        pytest.param("incorporated", "incorporated", None, NEEDS_INPUT, id="hours unknown"),
    ],
)
def test_vectors_are_kept_off_by_soil(method, vectors, hours, status):
    assert result(log_load(business(), method=method, vectors=vectors, hours=hours), "septage.vectors") is status


@pytest.mark.parametrize(
    ("day", "status"),
    [("2026-05-31", NOT_APPLICABLE), ("2026-06-30", NOT_MET), ("2026-07-01", NOT_MET), ("2026-07-02", MET)],
)
def test_no_harvest_for_30_days(day, status):
    hauler = log_load(business())
    hauler.enter(Season, site=SITE, year=2026, harvested=day)
    assert result(hauler, "septage.harvest-wait") is status


@pytest.mark.parametrize(("part", "status"), [("any-crop", MET), ("roots", NOT_MET), (None, NEEDS_INPUT)])
def test_pathogens_are_not_shown_to_be_reduced_until_the_wait_is(part, status):
    hauler = log_load(business())
    hauler.enter(Season, site=SITE, year=2026, crop="Market garden", part=part, harvested="2026-09-01")
    assert (result(hauler, "septage.harvest-wait"), result(hauler, "septage.pathogens")) == (status, status)


@pytest.mark.parametrize(
    ("season", "last_barred", "first_allowed"),
    [
        pytest.param(
            {"crop": "Cabbage", "part": "touching"},
            "2023-08-01",
            "2023-08-02",
            id="food that touches the soil waits 14 months",
        ),
        pytest.param({"crop": "Carrots", "part": "roots"}, "2025-08-01", "2025-08-02", id="roots wait 38 months"),
        pytest.param({"crop": "Potatoes"}, "2025-08-01", "2025-08-02", id="potatoes are known to be roots"),
        pytest.param({"crop": "Sod", "part": "turf"}, "2023-06-01", "2023-06-02", id="turf waits a year"),
    ],
)
def test_food_and_turf_wait_longer(season, last_barred, first_allowed):
    for day, status in ((last_barred, NOT_MET), (first_allowed, MET)):
        hauler = log_load(business(), day="2022-06-01")
        hauler.enter(Season, site=SITE, year=day[:4], harvested=day, **season)
        assert result(hauler, "septage.harvest-wait") is status


@pytest.mark.parametrize(("day", "status"), [("2024-02-01", NOT_MET), ("2024-02-02", MET)])
def test_roots_are_harvested_20_months_after_septage_that_lay_on_the_surface(day, status):
    hauler = log_load(business(crop="Potatoes", worked_in="2022-10-01"), day="2022-06-01", method="surface")
    hauler.enter(Season, site=SITE, year=2024, harvested=day)
    assert result(hauler, "septage.harvest-wait") is status


@pytest.mark.parametrize("crop", ["Carrots", "Snap beans", None])
@pytest.mark.parametrize(("day", "status"), [("2022-07-01", NOT_MET), ("2025-08-01", NEEDS_INPUT), ("2025-08-02", MET)])
def test_a_harvest_of_unknown_kind_passes_only_after_the_longest_wait(crop, day, status):
    hauler = log_load(business(crop=crop), day="2022-06-01")
    hauler.enter(Season, site=SITE, year=day[:4], harvested=day)
    assert result(hauler, "septage.harvest-wait") is status


@pytest.mark.parametrize(
    ("ph", "status", "corrected"),
    [
        pytest.param("12.3", NOT_MET, "11.85", id="corrects to under 12"),
        pytest.param("12.5", MET, "12.05", id="corrects to over 12"),
    ],
)
def test_ph_is_corrected_to_25_degrees(ph, status, corrected):
    readings = {"first_ph": ph, "second_ph": ph, "first_temperature": 10, "second_temperature": 10, "minutes": 30}
    found = outcome(log_load(business(), pathogens="lime", **readings), "septage.pathogens")
    assert (found.status, corrected in found.message) == (status, True)
