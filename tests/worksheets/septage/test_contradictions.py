"""No septage rule passes while another record says otherwise, and none fails a load for what came after it."""

from datetime import date

import pytest

from core.model.book import Book
from core.model.edits import Edit
from reports.documents.catalog import report_named
from reports.documents.printout import Printout
from tests.worksheets.septage.support import (
    LIMED_ON_THE_SURFACE,
    NEXT,
    SITE,
    WINTER,
    approved,
    business,
    filed,
    log_load,
)
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, outcome, paper, result, unreachable
from tools import example_files
from worksheets.catalog import CATALOG
from worksheets.septage.calc.next_load import gallons_left_on
from worksheets.septage.calc.waiting_periods import waits_on
from worksheets.septage.records.annual import AcresUsed
from worksheets.septage.records.business import Business, Outlet, Vehicle
from worksheets.septage.records.loads import LimeReceipt, NextLoad
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField
from worksheets.septage.rules.next_load import fit_on

FARMER = {"farmer": True, "land_proven": "2020-01-01", "registration": "1", "reports_servicing": True}


def farm():
    hauler = log_load(business(), waste="septic-tank")
    hauler.enter(Business, **FARMER)
    hauler.enter(Request, site=SITE, own_farm=True)
    return approved(hauler, sent=None, approved=None)


def keep_entry(hauler, rule):
    for conflict in outcome(hauler, rule).verdict.turning.conflicts:
        reason = type(conflict.settlement).reason
        hauler.book.apply(Edit(hauler.book, "").set(conflict.settlement, reason, "DNR's letter says so.").changes())


def test_a_business_with_128_loads_from_customers_is_no_farmer(example):
    example.enter(Business, **FARMER)
    assert "7 service locations" in outcome(example, "septage.farmer").message
    assert {result(example, each) for each in ("septage.farmer", "septage.business")} == {NOT_MET}
    assert filed(example, "septage-annual", "2026", "septage.year-logged") == {NOT_MET}
    embedded = Printout(example.book, report_named(example.book, "septage-annual", "2026")).records
    assert "Example Road" not in repr(embedded)


@pytest.mark.parametrize(
    ("load", "status"),
    [
        pytest.param({}, MET, id="the same tank"),
        pytest.param({"waste": "flush-water", "location": "The shed"}, MET, id="flush water from elsewhere"),
        pytest.param({"location": "200 Example Lane"}, NOT_MET, id="another location"),
        pytest.param({"customer": "Example Neighbor"}, NOT_MET, id="another customer"),
        pytest.param({"waste": "holding-tank"}, NOT_MET, id="a holding tank"),
    ],
)
def test_a_farmers_second_load_must_be_from_the_same_septic_tank(load, status):
    hauler = log_load(farm(), day="2026-08-01", **{"waste": "septic-tank"} | load)
    hauler.enter(Business, license="SY-0000", operator="Example Farmer")
    assert (result(hauler, "septage.business") is NOT_MET) is (status is NOT_MET)
    assert (result(hauler, "septage.approval") is NEEDS_INPUT) is (status is NOT_MET)
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.notice") == {MET if status is MET else NEEDS_INPUT}


def test_a_farmer_who_spreads_on_a_neighbors_land_has_no_exception():
    hauler = approved(farm(), sent="2025-01-01", approved="2025-01-20")
    hauler.enter(Request, site=SITE, own_farm=False)
    assert result(hauler, "septage.farmer") is NOT_MET


@pytest.mark.parametrize(("gallons", "status"), [(3000, MET), (11_000, NOT_MET)])
def test_a_farmer_over_the_weekly_rate_does_not_follow_all_septage_law(gallons, status):
    assert result(log_load(farm(), gallons, "2026-06-02", waste="septic-tank"), "septage.farmer") is status


def test_no_vehicle_carries_an_approval_that_is_not_on_record(example):
    example.enter(Approval, site="Site 7", approved=None)
    assert result(example, "septage.records-kept") is NOT_MET


def test_a_vehicle_that_hauls_tanks_is_not_only_for_restrooms(example):
    example.enter(Vehicle, name="Truck 1", restrooms=True)
    assert result(example, "septage.vehicle") is NOT_MET


@pytest.mark.parametrize("crop", ["Corn", "Field corn", "corn for silage", "Wheat", "Carrots"])
@pytest.mark.parametrize(("gallons", "status"), [(19_230, MET), (19_231, NEEDS_INPUT), (76_924, NOT_MET)])
def test_a_crop_that_is_no_legume_does_not_take_the_legume_rate(crop, gallons, status):
    # 50 lb is 19,230 gal an acre, and a legume's 200 lb is 76,923.
    assert result(log_load(business(crop=crop, kind="legume", need=50), gallons), "septage.yearly-rate") is status


def test_a_mixed_stand_may_be_called_a_legume():
    hauler = log_load(business(crop="Alfalfa and grass", kind="legume", need=0), 76_923)
    assert result(hauler, "septage.yearly-rate") is MET


def test_a_years_kind_with_no_crop_of_its_own_is_held_to_the_usual_crop():
    hauler = log_load(business(need=50), 60_000)
    hauler.enter(Season, site=SITE, year=2026, kind="legume", need=50, other_n=0)
    assert result(hauler, "septage.yearly-rate") is NEEDS_INPUT


@pytest.mark.parametrize(("gallons", "status"), [(88_461, MET), (88_462, NEEDS_INPUT)])
def test_a_need_of_900_lb_passes_no_more_than_the_230_of_a2809(gallons, status):
    assert result(log_load(business(need=900), gallons), "septage.yearly-rate") is status


@pytest.mark.parametrize(("gallons", "status"), [(19_230, MET), (19_231, NEEDS_INPUT)])
def test_no_other_nitrogen_beside_a_note_of_150_lb(gallons, status):
    hauler = log_load(business(), gallons)
    hauler.enter(Season, site=SITE, year=2026, other_nutrients="Starter, 20 lb N; urea, 130 lbs/ac of N; 40 lb K")
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.yearly-rate") == {status}


def test_carrots_are_not_harvested_as_a_crop_off_the_soil():
    hauler = log_load(business())
    hauler.enter(Season, site=SITE, year=2026, crop="Carrots", part="any-crop", harvested="2026-09-01")
    assert result(hauler, "septage.harvest-wait") is NEEDS_INPUT


@pytest.mark.parametrize(("day", "status"), [("2027-01-10", MET), ("2027-01-11", NOT_MET)])
def test_a_harvest_is_not_dated_in_the_future(day, status):
    hauler = business()
    hauler.enter(Season, site=SITE, year=2027, harvested=day)
    assert result(hauler, "septage.season") is status


@pytest.mark.parametrize(
    ("found", "gallons", "status"),
    [
        pytest.param(None, 13_000, MET, id="the standard rate"),
        pytest.param(None, 13_001, NEEDS_INPUT, id="over the standard with no finding by DNR"),
        pytest.param(None, 27_001, NOT_MET, id="over the rate in the letter"),
        pytest.param("clay", 13_001, NOT_MET, id="DNR found clay"),
        pytest.param("loam", 13_001, NEEDS_INPUT, id="DNR found loam against the site's clay"),
    ],
)
def test_clay_has_no_higher_weekly_rate(found, gallons, status):
    hauler = approved(log_load(business(texture="clay", weekly=27_000), gallons), texture=found)
    assert (result(hauler, "septage.weekly-rate"), unreachable(hauler)) == (status, [])
    assert result(hauler, "septage.rate-approval").is_open


def test_the_loam_that_dnr_found_stands_with_a_reason():
    hauler = approved(log_load(business(texture="clay", weekly=27_000), 27_000), texture="loam")
    keep_entry(hauler, "septage.weekly-rate")
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {MET}


def test_a_higher_rate_asked_for_on_clay_is_for_dnr_to_decide(example):
    example.enter(SeptageField, name="Site 7", texture="clay")
    example.enter(Request, site="Site 7", higher_rate=20_000, support=paper(example))
    assert result(example, "septage.rate-request") is NEEDS_APPROVAL


def test_a_locations_customer_stands_in_whichever_row_came_first():
    assert result(log_load(log_load(business(), customer=None), day="2026-07-01"), "septage.service-record") is MET


@pytest.mark.parametrize(
    ("capacity", "second", "status"),
    [
        pytest.param(3000, 999, MET, id="under the tank's size"),
        pytest.param(3000, 1000, MET, id="a full tank"),
        pytest.param(3000, 1001, NOT_MET, id="over the tank's size"),
        pytest.param(None, 10_001, NEEDS_INPUT, id="more than any tanker, with no size entered"),
        pytest.param(3000, None, NEEDS_INPUT, id="one stop's gallons unknown"),
    ],
)
def test_the_stops_unloaded_together_fit_the_tank(capacity, second, status):
    hauler = log_load(log_load(log_load(business(), 2000), second), 3000, disposed_at="11:00")
    hauler.enter(Vehicle, name="Truck 1", capacity=capacity)
    assert (result(hauler, "septage.tank-size"), unreachable(hauler)) == (status, [])
    assert status in filed(hauler, "septage-log", "Truck 1 2026-06", "septage.tank-size")


def test_an_ordinary_load_needs_no_tank_size():
    assert not result(log_load(business(), 12_000), "septage.tank-size").is_open


@pytest.mark.parametrize(("rest", "status"), [(None, NEEDS_INPUT), (13_000, MET)])
def test_fewer_gallons_disposed_of_cure_no_rate_until_the_rest_is_logged(rest, status):
    hauler = log_load(business(), 14_000, unloaded=1000)
    hauler.enter(Outlet, name="Example Plant", kind="treatment-plant", permit="WI-0000001")
    log_load(hauler, 0, unloaded=rest, site=None, outlet="Example Plant", disposed_at="11:00")
    assert result(hauler, "septage.weekly-rate") is status


@pytest.mark.parametrize(("gallons", "status"), [(78_000, MET), (78_001, NOT_MET)])
def test_sixty_acres_on_a_site_of_six_thin_no_rate(gallons, status):
    assert result(log_load(business(), gallons, acres=60), "septage.weekly-rate") is status


@pytest.mark.parametrize(("acres", "status"), [(4, MET), (4.1, NOT_MET)])
def test_the_annual_report_uses_no_more_acres_than_eight_half_acre_strips(example, acres, status):
    example.enter(AcresUsed, site="Site 2 north", year=2026, acres=acres)
    assert filed(example, "septage-annual", "2026", "septage.land-report") == {MET, status}


def test_acres_used_on_a_site_with_no_load_show_that_the_log_is_not_whole(example):
    example.enter(AcresUsed, site="Site 9", year=2026, acres=3)
    assert filed(example, "septage-annual", "2026", "septage.year-logged") == {NOT_MET}


@pytest.mark.parametrize(("unloaded_at", "status"), [("8:29", NOT_MET), ("8:30", MET)])
def test_lime_is_not_held_for_longer_than_the_load_was_aboard(unloaded_at, status):
    hauler = log_load(business(), disposed_at=unloaded_at, **LIMED_ON_THE_SURFACE)
    assert {result(hauler, each) for each in ("septage.pathogens", "septage.vectors")} == {status}
    again = Book(CATALOG, Printout(hauler.book, report_named(hauler.book, "waiting-periods")).records, date(2030, 1, 1))
    assert waits_on(again, again.rows(SeptageField)[0])["grazing"] == ("No wait" if status is MET else "Jul 2, 2026")


@pytest.mark.parametrize("load", [{}, LIMED_ON_THE_SURFACE], ids=["restrictions", "lime"])
@pytest.mark.parametrize(("day", "status"), [("2026-07-01", NOT_MET), ("2026-07-02", MET)])
def test_no_pathogen_option_is_met_by_a_load_harvested_within_30_days(load, day, status):
    hauler = log_load(business(), **load)
    hauler.enter(Season, site=SITE, year=2026, harvested=day)
    assert result(hauler, "septage.pathogens") is status


def test_a_receipt_for_no_lime_is_none():
    hauler = log_load(business(), **LIMED_ON_THE_SURFACE)
    copy = hauler.attach("Lime.pdf", example_files.paper("Receipt", "Lime."))
    hauler.enter(LimeReceipt, date="2026-05-01", pounds=0, copy=copy)
    assert result(hauler, "septage.lime-receipts") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("site", "status"),
    [
        *(
            pytest.param({each: 0}, NOT_MET, id=f"{each} at no distance")
            for each in ("water", "dry_run", "water_table")
        ),
        pytest.param({"crop": "Fallow"}, NEEDS_INPUT, id="fallow called farmland"),
        pytest.param(
            {"surface_permeability": 7}, NEEDS_INPUT, id="slowest permeability too fast and above the fastest"
        ),
        pytest.param({"permeability": 0.1}, NEEDS_INPUT, id="fastest permeability too slow and below the slowest"),
        pytest.param({"surface_permeability": 3}, MET, id="out of order but passing either way"),
    ],
)
def test_the_soils_answers_against_the_sites_other_entries(site, status):
    hauler = log_load(business(**site), method="surface")
    assert (result(hauler, "septage.site-soil"), result(hauler, "septage.load-soil")) == (status, status)


@pytest.mark.parametrize(("day", "status"), [("2026-05-01", MET), ("2026-07-01", NEEDS_INPUT)])
def test_a_load_that_ponded_opens_the_site_and_only_later_loads(day, status):
    hauler = log_load(log_load(business(), ponded=True), day=day)
    assert result(hauler, "septage.load-soil") is status
    assert filed(hauler, "septage-log", f"Truck 1 {day[:7]}", "septage.load-soil") == {status}
    assert filed(hauler, "site-request", SITE, "septage.site-soil") == {NEEDS_INPUT}
    keep_entry(hauler, "septage.site-soil")
    assert (result(hauler, "septage.site-soil"), result(hauler, "septage.load-soil")) == (MET, MET)


@pytest.mark.parametrize(
    ("year", "note", "load", "site"),
    [
        pytest.param(2024, "Biosolids", MET, MET, id="two crop years before the load"),
        pytest.param(2025, "Biosolids", NOT_MET, MET, id="the crop year before the load"),
        pytest.param(2026, "Plant sludge, 2 tons", NOT_MET, NOT_MET, id="the load's own crop year"),
        pytest.param(2027, "Biosolids", MET, NOT_MET, id="the crop year after the load"),
        pytest.param(2026, "No sludge", MET, MET, id="a note that denies sludge"),
    ],
)
def test_sludge_among_the_other_nutrients_counts_for_two_crop_years(year, note, load, site):
    hauler = log_load(business())
    hauler.enter(Season, site=SITE, year=year, other_nutrients=note)
    assert (result(hauler, "septage.load-site-limits"), result(hauler, "septage.site-limits")) == (load, site)


def test_no_county_program_beside_the_countys_later_approval():
    assert result(approved(log_load(business()), county_approved="2026-07-01"), "septage.site-approved") is NOT_MET


def test_no_county_program_beside_another_site_in_that_county(example):
    example.enter(Approval, site="Site 9", county_program=True, county_approved="2025-04-08")
    assert result(example, "septage.approval") is NEEDS_APPROVAL
    assert NOT_MET in filed(example, "septage-log", "Truck 1 2026-06", "septage.site-approved")


@pytest.mark.parametrize(("day", "status"), [("2026-01-15", NEEDS_INPUT), ("2026-01-14", MET)])
def test_bare_ground_on_the_day_that_another_load_found_it_frozen(day, status):
    hauler = approved(log_load(business(), 1000, **WINTER), winter="2025-01-20")
    assert result(log_load(hauler, 1000, day, disposed_at="11:00"), "septage.winter-site") is status


def test_plowed_lanes_are_a_sign_of_snow():
    assert result(log_load(business(), lanes=True), "septage.winter-waste") is NEEDS_INPUT


@pytest.mark.parametrize(("last", "status"), [("2025-07-16", MET), ("2025-07-15", NOT_MET)])
def test_a_tank_last_pumped_six_months_before_is_not_pumped_more_often(last, status):
    hauler = approved(log_load(business(), day=last, waste="septic-tank"), winter="2025-01-20")
    log_load(hauler, waste="septic-tank", pumping="frequent", **WINTER)
    assert filed(hauler, "septage-log", "Truck 1 2026-01", "septage.winter-waste") == {status}


def test_an_interceptor_that_is_logged_as_a_holding_tank_passes_no_rule_on_grease():
    hauler = log_load(business(), 5000, description="Kitchen interceptor", method="surface")
    assert {result(hauler, each) for each in ("septage.grease-mix", "septage.grease-rate")} == {NEEDS_INPUT}


@pytest.mark.parametrize(("first", "status"), [("2026-05-25", MET), ("2026-06-02", NOT_MET), (None, NOT_MET)])
def test_a_load_before_a_renewal_rests_on_the_first_approval(first, status):
    hauler = approved(
        log_load(business()), sent="2026-10-01", approved="2026-11-01", first_sent=first, first_approved=first
    )
    assert {result(hauler, each) for each in ("septage.notice", "septage.site-approved")} == {status}


@pytest.mark.parametrize(("accepted", "status"), [("2026-05-25", MET), ("2026-05-26", NOT_MET)])
def test_the_notice_runs_from_the_landowners_acceptance(accepted, status):
    hauler = log_load(business())
    hauler.enter(Request, site=SITE, accepted=accepted)
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.notice") == {status}


@pytest.mark.parametrize(
    ("now", "earlier", "gallons", "status"),
    [
        pytest.param(27_000, 15_000, 15_000, MET, id="at the earlier higher rate"),
        pytest.param(27_000, 15_000, 15_001, NOT_MET, id="over the earlier higher rate"),
        pytest.param(27_000, 8000, 8001, NOT_MET, id="over an earlier lower rate"),
        pytest.param(8000, None, 13_000, MET, id="a later lower rate does not bind"),
        pytest.param(8000, None, 13_001, NOT_MET, id="over the standard before a lower rate"),
    ],
)
def test_a_new_weekly_rate_neither_fails_nor_excuses_an_earlier_load(now, earlier, gallons, status):
    hauler = log_load(business(weekly=now), gallons)
    approved(hauler, rate_approved="2026-09-01", earlier_rate=earlier, earlier_rate_approved=earlier and "2025-01-20")
    assert filed(hauler, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {status}


@pytest.mark.parametrize(
    "dates",
    [
        pytest.param({"winter": "2027-01-11"}, id="winter approval in the future"),
        pytest.param({"managed": "2027-01-11"}, id="management plan in the future"),
        pytest.param({"first_approved": "2025-04-09"}, id="first approval after its renewal"),
    ],
)
def test_an_approval_in_the_future_or_out_of_order(example, dates):
    example.enter(Approval, site="Site 7", **dates)
    assert result(example, "septage.approval") is NOT_MET


def test_an_outlet_approved_in_the_future_takes_no_load():
    hauler = business()
    hauler.enter(Outlet, name="Example Digester", kind="other", approved="2027-02-01")
    log_load(hauler, day="2027-03-01", site=None, outlet="Example Digester")
    assert result(hauler, "septage.outlet-approved") is NOT_MET


def test_soil_tests_are_not_kept_up_since_after_the_latest(example):
    example.enter(SeptageField, name="Site 2 north", tested_since="2025-03-21")
    assert result(example, "septage.high-use") is NOT_MET


def test_before_unloading_gives_the_lower_of_two_sources_rates():
    # Corn's 26 lb is 10,000 gal an acre, of which 7,000 are used. A legume would be left the week's 6,000.
    hauler = log_load(business(kind="legume", need=26), 7000)
    hauler.enter(NextLoad, **NEXT)
    (site,) = hauler.book.rows(SeptageField)
    assert (fit_on(hauler.book, site).rate.value, gallons_left_on(hauler.book, site).year.value) == (3000, 53_000)
    hauler.enter(SeptageField, name=SITE, crop="Alfalfa")
    assert fit_on(hauler.book, site).rate.value == 6000


def test_before_unloading_gives_no_go_that_turns_on_two_sources():
    hauler = log_load(business(), ponded=True)
    hauler.enter(NextLoad, **NEXT)
    fit = fit_on(hauler.book, hauler.book.rows(SeptageField)[0])
    assert (fit.status, "a load that ponded" in fit.words) == (NEEDS_INPUT, True)
