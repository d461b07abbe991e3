"""NR 113.07 and 113.11(1): the site, Table 3, winter, and treatment."""

import pytest

from tests.worksheets.septage.support import SITE, business, pour
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, result
from tools import example_files
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import LimeReceipt
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField

READINGS = {"first_ph": 12, "second_ph": 12, "first_temperature": 25, "second_temperature": 25, "minutes": 30}
LIMED = {"pathogens": "lime", "vectors": "lime", **READINGS}
WINTER = {"day": "2026-01-15", "wintry": True, "method": "surface"}
METHODS = ("surface", "incorporated", "injected")
SEPARATIONS = ("septage.load-separations", "septage.site-separations")
# The entry, the slope, whether the load is limed, and the least figure for each method.
TABLE_3 = [
    ("bedrock", 2, False, (3, 3, 3)),
    ("water_table", 2, False, (36, 36, 36)),
    ("community_well", 2, False, (1000, 1000, 1000)),
    ("well", 2, False, (250, 250, 250)),
    ("home", 2, False, (500, 500, 200)),
    ("home", 2, True, (500, 200, 200)),
    ("willing", 2, False, (250, 200, 100)),
    ("willing", 2, True, (250, 100, 100)),
    ("school", 2, False, (1000, 1000, 500)),
    ("water", 6, False, (200, 150, 100)),
    ("water", 6.1, False, (None, 200, 150)),
    ("dry_run", 6, False, (100, 50, 25)),
    ("dry_run", 6.1, False, (None, 100, 50)),
    ("line", 2, False, (50, 25, 25)),
]
CELLS = [(*row[:3], method, least) for row in TABLE_3 for method, least in zip(METHODS, row[3], strict=True) if least]


def approved(made, **entries):
    made.enter(Approval, site=SITE, **entries)
    return made


@pytest.mark.parametrize(("entry", "slope", "limed", "method", "least"), CELLS)
def test_each_cell_of_table_3(entry, slope, limed, method, least):
    rules = SEPARATIONS[:1] if entry in ("home", "willing") and not limed else SEPARATIONS
    for figure, status in ((least - 0.1, NOT_MET), (least, MET), (least + 0.1, MET)):
        made = business(slope=slope, methods=method, **{entry: figure})
        pour(made, method=method, hours=6, **LIMED if limed else {})
        assert {result(made, rule) for rule in rules} == {status}


@pytest.mark.parametrize(("over", "status"), [(-0.1, MET), (0, MET), (0.1, NOT_MET)])
@pytest.mark.parametrize(("method", "most"), list(zip(METHODS, (6, 12, 12), strict=True)))
def test_the_slopes_of_table_3(method, most, over, status):
    made = pour(business(slope=most + over, methods=method), method=method, hours=6)
    assert {result(made, rule) for rule in SEPARATIONS} == {status}


@pytest.mark.parametrize("blank", ["slope", "bedrock", "water_table", "clear"])
def test_table_3_needs_each_figure(blank):
    made = pour(business(**{blank: None}))
    assert {result(made, rule) for rule in SEPARATIONS} == {NEEDS_INPUT}


@pytest.mark.parametrize(("hours", "status"), [(6, MET), (6.1, NOT_MET), (None, NEEDS_INPUT)])
def test_late_incorporation_takes_the_surface_distances(hours, status):
    assert result(pour(business(line=25), method="incorporated", hours=hours), SEPARATIONS[0]) is status


@pytest.mark.parametrize("ph", [9, None])
def test_the_shorter_distance_is_only_for_a_load_shown_to_be_stabilized(ph):
    made = pour(business(home=200), method="incorporated", hours=1, **LIMED | {"second_ph": ph})
    assert result(made, SEPARATIONS[0]) is not MET


@pytest.mark.parametrize(
    ("site", "status"),
    [
        *(({"permeability": each}, MET) for each in (5.9, 6)),
        ({"permeability": 6.1}, NEEDS_INPUT),
        *(({"permeability": 6.1, "water_held": each}, NOT_MET) for each in (4.9, 5)),
        ({"permeability": 6.1, "water_held": 5.1}, MET),
        ({"surface_permeability": 0.19}, NOT_MET),
        *(({"surface_permeability": each}, MET) for each in (0.2, 0.21)),
        *(({each: False}, NOT_MET) for each in ("farmland", "dry")),
        *(({each: None}, NEEDS_INPUT) for each in ("permeability", "surface_permeability", "farmland", "dry")),
    ],
)
def test_the_soil(site, status):
    made = pour(business(**site), method="surface")
    assert (result(made, "septage.load-soil"), result(made, "septage.site-soil")) == (status, status)


@pytest.mark.parametrize(("answer", "status"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_fit_ground_with_no_sludge(answer, status):
    made = pour(business(unburdened=answer), fit=answer)
    rules = ("septage.ground-fit", "septage.site-limits", "septage.load-site-limits")
    assert {result(made, rule) for rule in rules} == {status}


@pytest.mark.parametrize(
    ("sent", "status"), [("2026-05-24", MET), ("2026-05-25", MET), ("2026-05-26", NOT_MET), (None, NEEDS_INPUT)]
)
def test_seven_days_of_notice(sent, status):
    assert result(approved(pour(business()), sent=sent), "septage.notice") is status


@pytest.mark.parametrize(
    ("approval", "status"),
    [
        ({"approved": "2026-06-01"}, MET),
        ({"approved": "2026-06-02"}, NOT_MET),
        ({"approved": None}, NOT_MET),
        ({"county_program": None}, NEEDS_INPUT),
        ({"county_program": True}, NOT_MET),
        ({"county_program": True, "county_approved": "2026-06-01"}, MET),
    ],
)
def test_the_site_is_approved_first(approval, status):
    assert result(approved(pour(business()), **approval), "septage.site-approved") is status


@pytest.mark.parametrize(
    ("method", "hours", "status"), [("incorporated", 6, MET), ("surface", None, NOT_MET), ("incorporated", 48, NOT_MET)]
)
def test_a_site_approved_only_for_incorporation(method, hours, status):
    made = pour(business(methods="incorporated"), method=method, hours=hours, **LIMED)
    assert result(made, "septage.site-approved") is status


@pytest.mark.parametrize(
    ("waste", "proven", "statuses"),
    [
        ("septic-tank", "2026-06-01", (MET, NOT_APPLICABLE)),
        ("septic-tank", "2026-06-02", (NEEDS_INPUT, NOT_MET)),
        ("holding-tank", "2026-06-01", (NEEDS_INPUT, NOT_MET)),
    ],
)
def test_a_farmers_own_septic_tank_once_the_land_is_proven(waste, proven, statuses):
    made = approved(pour(business(), waste=waste), sent=None, approved=None)
    made.enter(Business, farmer=True, land_proven=proven)
    made.enter(Request, site=SITE, own_farm=True)
    assert (result(made, "septage.notice"), result(made, "septage.site-approved")) == statuses


@pytest.mark.parametrize(("acres", "status"), [(0, NOT_MET), (5.9, MET), (6, MET), (6.1, NOT_MET), (None, NEEDS_INPUT)])
def test_the_acres_covered(acres, status):
    assert result(pour(business(), acres=acres), "septage.load-acres") is status


@pytest.mark.parametrize(
    ("tested", "status"), [("2022-06-02", MET), ("2022-06-01", MET), ("2022-05-31", NOT_MET), (None, NEEDS_INPUT)]
)
def test_a_soil_test_lasts_four_years(tested, status):
    assert result(pour(business(tested=tested)), "septage.load-soil-test") is status


@pytest.mark.parametrize(
    ("load", "winter", "status"),
    [
        ({}, "2026-01-15", MET),
        ({}, "2026-01-16", NOT_MET),
        ({}, None, NOT_MET),
        ({"wintry": None}, None, NEEDS_INPUT),
        ({"waste": "septic-tank", "pumping": "routine"}, "2025-10-01", NOT_MET),
        ({"waste": "septic-tank", "pumping": "emergency"}, "2025-10-01", MET),
        ({"waste": "septic-tank", "pumping": "frequent"}, "2025-10-01", MET),
        ({"waste": "septic-tank"}, "2025-10-01", NEEDS_INPUT),
        ({"waste": "portable-restroom"}, "2025-10-01", NEEDS_APPROVAL),
    ],
)
def test_what_may_go_on_frozen_ground(load, winter, status):
    assert result(approved(pour(business(), **WINTER | load), winter=winter), "septage.winter-waste") is status


@pytest.mark.parametrize(
    ("site", "load", "status"),
    [
        *(({"slope": each}, {}, MET) for each in (1.9, 2)),
        *(({"slope": each}, {}, NEEDS_APPROVAL) for each in (2.1, 6)),
        ({"slope": 6.1}, {}, NOT_MET),
        ({"slope": 2.1}, {"waste": "septic-tank", "pumping": "emergency"}, NOT_MET),
        *(({"water": each}, {}, NOT_MET) for each in (749, 750)),
        ({"water": 751}, {}, MET),
        ({"dry": False}, {}, NOT_MET),
        *(({each: None}, {}, NEEDS_INPUT) for each in ("slope", "clear")),
        *(({}, {"method": each, "hours": 1}, NOT_MET) for each in METHODS[1:]),
    ],
)
def test_the_field_in_winter(site, load, status):
    assert result(pour(business(**site), **WINTER | load), "septage.winter-site") is status


@pytest.mark.parametrize(("gallons", "status"), [(4999, MET), (5000, NOT_MET), (5001, NOT_MET), (None, NEEDS_INPUT)])
def test_a_winter_takes_less_than_10000_gallons(gallons, status):
    made = pour(business(), 5000, **WINTER | {"day": "2025-12-01"})
    assert result(pour(made, gallons, **WINTER), "septage.winter-rate") is status


@pytest.mark.parametrize(
    ("snow", "lanes", "status"),
    [(5.9, False, MET), (6, False, MET), (6.1, False, NOT_MET), (6.1, True, MET), (None, False, NEEDS_INPUT)],
)
def test_lanes_in_deep_snow(snow, lanes, status):
    assert result(pour(business(), **WINTER, snow=snow, lanes=lanes), "septage.snow-lanes") is status


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, MET),
        ({"minutes": 31, "first_ph": 12.1}, MET),
        ({"second_ph": 12.3, "second_temperature": 15}, MET),
        *(({each: figure - 0.001}, NOT_MET) for each, figure in READINGS.items()),
        *(({each: None}, NEEDS_INPUT) for each in READINGS),
        ({"pathogens": None, "vectors": None}, NEEDS_INPUT),
    ],
)
def test_lime_holds_ph_12_for_30_minutes(change, status):
    made = pour(business(), method="surface", **LIMED | change)
    assert (result(made, "septage.pathogens"), result(made, "septage.vectors")) == (status, status)


@pytest.mark.parametrize(
    ("method", "vectors", "hours", "status"),
    [
        ("injected", "injected", None, MET),
        ("surface", "injected", None, NOT_MET),
        ("surface", "incorporated", 1, NOT_MET),
        *(("incorporated", "incorporated", each, MET) for each in (5.9, 6)),
        ("incorporated", "incorporated", 6.1, NOT_MET),
        ("incorporated", "incorporated", None, NEEDS_INPUT),
    ],
)
def test_vectors_are_kept_off_by_soil(method, vectors, hours, status):
    assert result(pour(business(), method=method, vectors=vectors, hours=hours), "septage.vectors") is status


@pytest.mark.parametrize(("bought", "status"), [("2026-06-01", MET), ("2026-06-02", NEEDS_INPUT), (None, NEEDS_INPUT)])
def test_a_lime_receipt_from_before_the_load(bought, status):
    made = pour(business(), method="surface", **LIMED)
    made.enter(LimeReceipt, date=bought, copy=made.attach("Lime.pdf", example_files.paper("Receipt", "Lime.")))
    assert result(made, "septage.lime-receipts") is status


@pytest.mark.parametrize(
    ("day", "status"), [("05-31", NOT_APPLICABLE), ("06-30", NOT_MET), ("07-01", NOT_MET), ("07-02", MET)]
)
def test_no_harvest_for_30_days(day, status):
    made = pour(business())
    made.enter(Season, site=SITE, year=2026, harvested=f"2026-{day}")
    assert result(made, "septage.harvest-wait") is status


@pytest.mark.parametrize(
    ("season", "last_barred", "first_allowed"),
    [
        ({"crop": "Cabbage", "part": "touching"}, "2023-08-01", "2023-08-02"),
        ({"crop": "Carrots", "part": "roots"}, "2025-08-01", "2025-08-02"),
        ({"crop": "Potatoes"}, "2025-08-01", "2025-08-02"),
        ({"crop": "Sod", "part": "turf"}, "2023-06-01", "2023-06-02"),
    ],
)
def test_food_and_turf_wait_longer(season, last_barred, first_allowed):
    for day, status in ((last_barred, NOT_MET), (first_allowed, MET)):
        made = pour(business(), day="2022-06-01")
        made.enter(Season, site=SITE, year=day[:4], harvested=day, **season)
        assert result(made, "septage.harvest-wait") is status


@pytest.mark.parametrize(("day", "status"), [("2024-02-01", NOT_MET), ("2024-02-02", MET)])
def test_roots_are_harvested_20_months_after_septage_that_lay_on_the_surface(day, status):
    made = pour(business(crop="Potatoes", worked_in="2022-10-01"), day="2022-06-01", method="surface")
    made.enter(Season, site=SITE, year=2024, harvested=day)
    assert result(made, "septage.harvest-wait") is status


@pytest.mark.parametrize("crop", ["Carrots", "Snap beans", None])
@pytest.mark.parametrize(("day", "status"), [("2022-07-01", NOT_MET), ("2025-08-01", NEEDS_INPUT), ("2025-08-02", MET)])
def test_a_harvest_of_unknown_kind_passes_only_after_the_longest_wait(crop, day, status):
    made = pour(business(crop=crop), day="2022-06-01")
    made.enter(Season, site=SITE, year=day[:4], harvested=day)
    assert result(made, "septage.harvest-wait") is status


@pytest.mark.parametrize(("snow", "status"), [(None, NOT_APPLICABLE), (0, NOT_APPLICABLE), (0.1, NOT_MET)])
def test_any_depth_of_snow_is_snow_cover(snow, status):
    made = pour(business(water=300), 10_000, **WINTER | {"wintry": False}, snow=snow)
    assert {result(made, f"septage.winter-{each}") for each in ("waste", "site", "rate")} == {status}


@pytest.mark.parametrize(
    ("since", "status"), [("2026-05-31", MET), ("2026-06-01", MET), ("2026-06-02", NOT_MET), (None, NEEDS_INPUT)]
)
def test_a_load_from_before_the_latest_soil_test_needs_an_earlier_one(since, status):
    made = pour(business(tested="2026-10-01"))
    if since:
        made.enter(SeptageField, name=SITE, tested_since=since)
    assert result(made, "septage.load-soil-test") is status
