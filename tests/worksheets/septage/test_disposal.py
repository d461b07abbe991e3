"""NR 113.07(1): approved sites and outlets, and frozen or snow covered ground."""

import pytest

from tests.worksheets.septage.support import (
    LIMED,
    METHODS,
    PLANT,
    WINTER,
    approved,
    business,
    hauled,
    log_load,
)
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    result,
)
from worksheets.septage.records.business import Outlet


@pytest.mark.parametrize(
    ("approval", "status"),
    [
        pytest.param({"approved": "2026-06-01"}, MET, id="approved that day"),
        pytest.param({"approved": "2026-06-02"}, NOT_MET, id="approved a day late"),
        pytest.param({"approved": None}, NOT_MET, id="never approved"),
        pytest.param({"county_program": None}, NEEDS_INPUT, id="county program unknown"),
        pytest.param({"county_program": True}, NOT_MET, id="no approval under a county program"),
        pytest.param(
            {"county_program": True, "county_approved": "2026-06-01"}, MET, id="approved by the county that day"
        ),
    ],
)
def test_the_site_is_approved_first(approval, status):
    assert result(approved(log_load(business()), **approval), "septage.site-approved") is status


@pytest.mark.parametrize(
    ("method", "hours", "status"),
    [
        pytest.param("incorporated", 6, MET, id="incorporated in time"),
        pytest.param("surface", None, NOT_MET, id="left on the surface"),
        pytest.param("incorporated", 48, NOT_MET, id="incorporated too late"),
    ],
)
def test_a_site_approved_only_for_incorporation(method, hours, status):
    hauler = log_load(business(methods="incorporated"), method=method, hours=hours, **LIMED)
    assert result(hauler, "septage.site-approved") is status


@pytest.mark.parametrize(
    ("load", "winter", "status"),
    [
        pytest.param({}, "2026-01-15", MET, id="holding tank, site approved that day"),
        pytest.param({}, "2026-01-16", NOT_MET, id="site approved a day late"),
        pytest.param({}, None, NOT_MET, id="site not approved for winter"),
        pytest.param({"wintry": None}, None, NEEDS_INPUT, id="frost and snow unknown"),
        pytest.param(
            {"waste": "septic-tank", "pumping": "routine"}, "2025-10-01", NOT_MET, id="routine pumping of a septic tank"
        ),
        pytest.param({"waste": "septic-tank", "pumping": "emergency"}, "2025-10-01", MET, id="emergency pumping"),
        pytest.param({"waste": "septic-tank", "pumping": "frequent"}, "2025-10-01", MET, id="frequent pumping"),
        pytest.param({"waste": "septic-tank"}, "2025-10-01", NEEDS_INPUT, id="reason for pumping unknown"),
        pytest.param({"waste": "portable-restroom"}, "2025-10-01", NEEDS_APPROVAL, id="portable restroom waste"),
    ],
)
def test_what_may_go_on_frozen_ground(load, winter, status):
    assert result(approved(log_load(business(), **WINTER | load), winter=winter), "septage.winter-waste") is status


@pytest.mark.parametrize(
    ("site", "load", "status"),
    [
        *(pytest.param({"slope": each}, {}, MET, id=f"slope of {each}%") for each in (1.9, 2)),
        *(pytest.param({"slope": each}, {}, NEEDS_APPROVAL, id=f"slope of {each}% with no plan") for each in (2.1, 6)),
        pytest.param({"slope": 6.1}, {}, NOT_MET, id="too steep even for a plan"),
        pytest.param(
            {"slope": 2.1},
            {"waste": "septic-tank", "pumping": "emergency"},
            NOT_MET,
            id="emergency pumping allows no plan",
        ),
        *(pytest.param({"water": each}, {}, NOT_MET, id=f"{each} ft from water") for each in (749, 750)),
        pytest.param({"water": 751}, {}, MET, id="just beyond the setback from water"),
        pytest.param({"clear": 750}, {}, MET, id="all else is beyond 750 ft"),
        pytest.param({"clear": 700}, {}, NEEDS_INPUT, id="all else is beyond 700 ft, so the water's distance is asked"),
        pytest.param({"dry": False}, {}, NOT_MET, id="ground that ponds"),
        *(pytest.param({each: None}, {}, NEEDS_INPUT, id=f"{each} left blank") for each in ("slope", "clear")),
        *(
            pytest.param({}, {"method": each, "hours": 1}, NOT_MET, id=f"{each} on frozen ground")
            for each in METHODS[1:]
        ),
    ],
)
def test_the_field_in_winter(site, load, status):
    assert result(log_load(business(**site), **WINTER | load), "septage.winter-site") is status


@pytest.mark.parametrize(("gallons", "status"), [(4999, MET), (5000, NOT_MET), (5001, NOT_MET), (None, NEEDS_INPUT)])
def test_a_winter_takes_less_than_10000_gallons(gallons, status):
    hauler = log_load(business(), 5000, **WINTER | {"day": "2025-12-01"})
    assert result(log_load(hauler, gallons, **WINTER), "septage.winter-rate") is status


@pytest.mark.parametrize(("snow", "status"), [(None, NOT_APPLICABLE), (0, NOT_APPLICABLE), (0.1, NOT_MET)])
def test_any_depth_of_snow_is_snow_cover(snow, status):
    hauler = log_load(business(water=300), 10_000, **WINTER | {"wintry": False}, snow=snow)
    assert {result(hauler, f"septage.winter-{each}") for each in ("waste", "site", "rate")} == {status}


@pytest.mark.parametrize(
    ("outlet", "status"),
    [
        pytest.param({}, MET, id="a permitted plant"),
        pytest.param({"permit": None}, NEEDS_INPUT, id="a plant with no permit"),
        pytest.param({"kind": "other"}, NOT_MET, id="another outlet, not approved"),
        pytest.param({"kind": "other", "approved": "2026-06-01"}, MET, id="another outlet, approved that day"),
        pytest.param({"kind": "other", "approved": "2026-06-02"}, NOT_MET, id="another outlet, approved a day late"),
    ],
)
def test_the_outlet_may_take_the_load(outlet, status):
    hauler = hauled(business(), 1000)
    hauler.enter(Outlet, name=PLANT, **outlet)
    assert result(hauler, "septage.outlet-approved") is status


@pytest.mark.parametrize(
    ("waste", "approved", "status"),
    [
        pytest.param("grease", None, MET, id="grease"),
        pytest.param("septic-tank", None, NEEDS_APPROVAL, id="other septage, not approved"),
        pytest.param("septic-tank", "2026-06-01", MET, id="other septage, approved that day"),
        pytest.param("septic-tank", "2026-06-02", NEEDS_APPROVAL, id="other septage, approved a day late"),
        pytest.param(None, None, NEEDS_INPUT, id="waste type unknown"),
    ],
)
def test_the_rule_names_a_landfill_only_for_grease(waste, approved, status):
    hauler = hauled(business(), 1000, waste=waste)
    hauler.enter(Outlet, name=PLANT, kind="landfill", approved=approved)
    assert result(hauler, "septage.outlet-approved") is status
