"""No septage rule passes while another record says otherwise, and none fails a load for what came after it."""

from datetime import date

import pytest

from core.model.book import Book, Extent
from core.model.edits import Edit
from core.programs.catalog import all_findings
from reports.documents.catalog import report_named
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from tests.support import RELEASED
from tests.worksheets.septage.support import SITE, business, pour
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    outcome,
    paper,
    result,
    unreachable,
)
from tools import example_files
from worksheets.catalog import CATALOG
from worksheets.septage.calc.next_load import gallons_left_on
from worksheets.septage.pages.waiting_periods import waits_on
from worksheets.septage.records.annual import AcresUsed
from worksheets.septage.records.business import Business, Outlet, Vehicle
from worksheets.septage.records.loads import LimeReceipt, Load, NextLoad
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField
from worksheets.septage.rules.next_load import fit_on

FARMER = {"farmer": True, "land_proven": "2020-01-01", "registration": "1", "reports_servicing": True}
READINGS = {"first_ph": 12, "second_ph": 12, "first_temperature": 25, "second_temperature": 25, "minutes": 30}
LIMED = {"method": "surface", "pathogens": "lime", "vectors": "lime", **READINGS}
WINTER = {"day": "2026-01-15", "wintry": True, "method": "surface"}
NEXT = {"disposed": "2026-06-03", "waste": "holding-tank", "gallons": 3000, "method": "injected", "wintry": False}


def approved(made, **entries):
    made.enter(Approval, site=SITE, **entries)
    return made


def farm():
    made = pour(business(), waste="septic-tank")
    made.enter(Business, **FARMER)
    made.enter(Request, site=SITE, own_farm=True)
    return approved(made, sent=None, approved=None)


def keep_entry(made, rule):
    for conflict in outcome(made, rule).verdict.turning.conflicts:
        reason = type(conflict.settlement).reason
        made.book.apply(Edit(made.book, "").set(conflict.settlement, reason, "DNR's letter says so.").changes())


def filed(made, name, subject, rule):
    """The rule's statuses in a report, which its embedded records must give again, word for word."""
    printout = Printout(made.book, report := report_named(made.book, name, subject))
    assert len({(row.table, row.id) for row in printout.records}) == len(printout.records)
    again = report.findings_of(Book(CATALOG, printout.records, date(2030, 1, 1), extent=Extent.FILING))
    assert list(map(str, again)) == list(map(str, printout.findings))
    return {each.status for each in again if each.rule.id == rule}


def with_id(made, id):
    """Give the load that was typed last this id."""
    row = [each for each in made.book.rows(Load) if each.id.isdecimal()][-1]
    made.book.apply(Edit(made.book, "").remove(row).put(Load(id, row.values)).changes())
    return made


def test_the_example_has_nothing_open(example):
    assert [str(each) for each in all_findings(example.book) if each.status.is_open] == []


def test_the_released_filing_rechecks_as_it_was_signed():
    filing = read_embedded(CATALOG, (RELEASED / "format-1" / "septage.pdf").read_bytes(), "septage")
    assert {each.status for each in filing.report.findings_of(filing.book)} == {MET}
    assert [each.value for each in filing.report.figures_of(filing.book).values()] == [106_100, 88_600]


def test_a_log_embeds_no_acceptance_or_nutrients_that_count_for_nothing(example):
    records = Printout(example.book, report_named(example.book, "septage-log", "Truck 2 2026-10")).records
    assert {"accepted", "other_nutrients"}.isdisjoint(name for row in records for name in row.values)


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
        ({}, MET),
        ({"waste": "flush-water", "location": "The shed"}, MET),
        ({"location": "200 Example Lane"}, NOT_MET),
        ({"customer": "Example Neighbor"}, NOT_MET),
        ({"waste": "holding-tank"}, NOT_MET),
    ],
)
def test_a_farmers_second_load_must_be_from_the_same_septic_tank(load, status):
    made = pour(farm(), day="2026-08-01", **{"waste": "septic-tank"} | load)
    made.enter(Business, license="SY-0000", operator="Example Farmer")
    assert (result(made, "septage.business") is NOT_MET) is (status is NOT_MET)
    assert (result(made, "septage.approval") is NEEDS_INPUT) is (status is NOT_MET)
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.notice") == {MET if status is MET else NEEDS_INPUT}


def test_a_farmer_who_spreads_on_a_neighbors_land_has_no_exception():
    made = approved(farm(), sent="2025-01-01", approved="2025-01-20")
    made.enter(Request, site=SITE, own_farm=False)
    assert result(made, "septage.farmer") is NOT_MET


@pytest.mark.parametrize(("gallons", "status"), [(3000, MET), (11_000, NOT_MET)])
def test_a_farmer_over_the_weekly_rate_does_not_follow_all_septage_law(gallons, status):
    assert result(pour(farm(), gallons, "2026-06-02", waste="septic-tank"), "septage.farmer") is status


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
    assert result(pour(business(crop=crop, kind="legume", need=50), gallons), "septage.yearly-rate") is status


def test_a_mixed_stand_may_be_called_a_legume():
    made = pour(business(crop="Alfalfa and grass", kind="legume", need=0), 76_923)
    assert result(made, "septage.yearly-rate") is MET


def test_a_years_kind_with_no_crop_of_its_own_is_held_to_the_usual_crop():
    made = pour(business(need=50), 60_000)
    made.enter(Season, site=SITE, year=2026, kind="legume", need=50, other_n=0)
    assert result(made, "septage.yearly-rate") is NEEDS_INPUT


@pytest.mark.parametrize(("gallons", "status"), [(88_461, MET), (88_462, NEEDS_INPUT)])
def test_a_need_of_900_lb_passes_no_more_than_the_230_of_a2809(gallons, status):
    assert result(pour(business(need=900), gallons), "septage.yearly-rate") is status


@pytest.mark.parametrize(("gallons", "status"), [(19_230, MET), (19_231, NEEDS_INPUT)])
def test_no_other_nitrogen_beside_a_note_of_150_lb(gallons, status):
    made = pour(business(), gallons)
    made.enter(Season, site=SITE, year=2026, other_nutrients="Starter, 20 lb N; urea, 130 lbs/ac of N; 40 lb K")
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.yearly-rate") == {status}


def test_carrots_are_not_harvested_as_a_crop_off_the_soil():
    made = pour(business())
    made.enter(Season, site=SITE, year=2026, crop="Carrots", part="any-crop", harvested="2026-09-01")
    assert result(made, "septage.harvest-wait") is NEEDS_INPUT


@pytest.mark.parametrize(("day", "status"), [("2027-01-10", MET), ("2027-01-11", NOT_MET)])
def test_a_harvest_is_not_dated_in_the_future(day, status):
    made = business()
    made.enter(Season, site=SITE, year=2027, harvested=day)
    assert result(made, "septage.season") is status


@pytest.mark.parametrize(
    ("found", "gallons", "status"),
    [
        (None, 13_000, MET),
        (None, 13_001, NEEDS_INPUT),
        (None, 27_001, NOT_MET),
        ("clay", 13_001, NOT_MET),
        ("loam", 13_001, NEEDS_INPUT),
    ],
)
def test_clay_has_no_higher_weekly_rate(found, gallons, status):
    made = approved(pour(business(texture="clay", weekly=27_000), gallons), texture=found)
    assert (result(made, "septage.weekly-rate"), unreachable(made)) == (status, [])
    assert result(made, "septage.rate-approval").is_open


def test_the_loam_that_dnr_found_stands_with_a_reason():
    made = approved(pour(business(texture="clay", weekly=27_000), 27_000), texture="loam")
    keep_entry(made, "septage.weekly-rate")
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {MET}


def test_a_higher_rate_asked_for_on_clay_is_for_dnr_to_decide(example):
    example.enter(SeptageField, name="Site 7", texture="clay")
    example.enter(Request, site="Site 7", higher_rate=20_000, support=paper(example))
    assert result(example, "septage.rate-request") is NEEDS_APPROVAL


@pytest.mark.parametrize("id", ["other-1", "total-000"])
def test_no_id_exempts_a_load(id):
    made = with_id(pour(business(), 900_000), id)
    assert result(made, "septage.weekly-rate") is NOT_MET
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {NOT_MET}


def test_an_id_like_a_totals_does_not_drop_an_incomplete_load_from_the_year():
    made = with_id(pour(pour(business()), None), "total-000")
    assert filed(made, "septage-annual", "2026", "septage.reconciled") == {NEEDS_INPUT}


def test_an_id_like_that_of_a_counted_load_does_not_drop_either():
    made = with_id(pour(business(), 7000, "2026-05-31"), "a")
    with_id(pour(made, 7000), "other-a")
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {NOT_MET}


def test_a_locations_customer_stands_in_whichever_row_came_first():
    assert result(pour(pour(business(), customer=None), day="2026-07-01"), "septage.service-record") is MET


@pytest.mark.parametrize(
    ("capacity", "second", "status"),
    [
        (3000, 999, MET),
        (3000, 1000, MET),
        (3000, 1001, NOT_MET),
        (None, 10_001, NEEDS_INPUT),
        (3000, None, NEEDS_INPUT),
    ],
)
def test_the_stops_unloaded_together_fit_the_tank(capacity, second, status):
    made = pour(pour(pour(business(), 2000), second), 3000, disposed_at="11:00")
    made.enter(Vehicle, name="Truck 1", capacity=capacity)
    assert (result(made, "septage.tank-size"), unreachable(made)) == (status, [])
    assert status in filed(made, "septage-log", "Truck 1 2026-06", "septage.tank-size")


def test_an_ordinary_load_needs_no_tank_size():
    assert not result(pour(business(), 12_000), "septage.tank-size").is_open


@pytest.mark.parametrize(("rest", "status"), [(None, NEEDS_INPUT), (13_000, MET)])
def test_fewer_gallons_disposed_of_cure_no_rate_until_the_rest_is_logged(rest, status):
    made = pour(business(), 14_000, unloaded=1000)
    made.enter(Outlet, name="Example Plant", kind="treatment-plant", permit="WI-0000001")
    pour(made, 0, unloaded=rest, site=None, outlet="Example Plant", disposed_at="11:00")
    assert result(made, "septage.weekly-rate") is status


@pytest.mark.parametrize(("gallons", "status"), [(78_000, MET), (78_001, NOT_MET)])
def test_sixty_acres_on_a_site_of_six_thin_no_rate(gallons, status):
    assert result(pour(business(), gallons, acres=60), "septage.weekly-rate") is status


@pytest.mark.parametrize(("acres", "status"), [(4, MET), (4.1, NOT_MET)])
def test_the_annual_report_uses_no_more_acres_than_eight_half_acre_strips(example, acres, status):
    example.enter(AcresUsed, site="Site 2 north", year=2026, acres=acres)
    assert filed(example, "septage-annual", "2026", "septage.land-report") == {MET, status}


def test_acres_used_on_a_site_with_no_load_show_that_the_log_is_not_whole(example):
    example.enter(AcresUsed, site="Site 9", year=2026, acres=3)
    assert filed(example, "septage-annual", "2026", "septage.year-logged") == {NOT_MET}


@pytest.mark.parametrize(("unloaded_at", "status"), [("8:29", NOT_MET), ("8:30", MET)])
def test_lime_is_not_held_for_longer_than_the_load_was_aboard(unloaded_at, status):
    made = pour(business(), disposed_at=unloaded_at, **LIMED)
    assert {result(made, each) for each in ("septage.pathogens", "septage.vectors")} == {status}
    again = Book(CATALOG, Printout(made.book, report_named(made.book, "waiting-periods")).records, date(2030, 1, 1))
    assert waits_on(again, again.rows(SeptageField)[0])["grazing"] == ("No wait" if status is MET else "Jul 2, 2026")


@pytest.mark.parametrize("load", [{}, LIMED], ids=["restrictions", "lime"])
@pytest.mark.parametrize(("day", "status"), [("2026-07-01", NOT_MET), ("2026-07-02", MET)])
def test_no_pathogen_option_is_met_by_a_load_harvested_within_30_days(load, day, status):
    made = pour(business(), **load)
    made.enter(Season, site=SITE, year=2026, harvested=day)
    assert result(made, "septage.pathogens") is status


def test_a_receipt_for_no_lime_is_none():
    made = pour(business(), **LIMED)
    copy = made.attach("Lime.pdf", example_files.paper("Receipt", "Lime."))
    made.enter(LimeReceipt, date="2026-05-01", pounds=0, copy=copy)
    assert result(made, "septage.lime-receipts") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("site", "status"),
    [
        *(({each: 0}, NOT_MET) for each in ("water", "dry_run", "water_table")),
        ({"crop": "Fallow"}, NEEDS_INPUT),
        ({"surface_permeability": 7}, NEEDS_INPUT),
        ({"permeability": 0.1}, NEEDS_INPUT),
        ({"surface_permeability": 3}, MET),
    ],
)
def test_the_soils_answers_against_the_sites_other_entries(site, status):
    made = pour(business(**site), method="surface")
    assert (result(made, "septage.site-soil"), result(made, "septage.load-soil")) == (status, status)


@pytest.mark.parametrize(("day", "status"), [("2026-05-01", MET), ("2026-07-01", NEEDS_INPUT)])
def test_a_load_that_ponded_opens_the_site_and_only_later_loads(day, status):
    made = pour(pour(business(), ponded=True), day=day)
    assert result(made, "septage.load-soil") is status
    assert filed(made, "septage-log", f"Truck 1 {day[:7]}", "septage.load-soil") == {status}
    assert filed(made, "site-request", SITE, "septage.site-soil") == {NEEDS_INPUT}
    keep_entry(made, "septage.site-soil")
    assert (result(made, "septage.site-soil"), result(made, "septage.load-soil")) == (MET, MET)


@pytest.mark.parametrize(
    ("year", "note", "load", "site"),
    [
        (2024, "Biosolids", MET, MET),
        (2025, "Biosolids", NOT_MET, MET),
        (2026, "Plant sludge, 2 tons", NOT_MET, NOT_MET),
        (2027, "Biosolids", MET, NOT_MET),
        (2026, "No sludge", MET, MET),
    ],
)
def test_sludge_among_the_other_nutrients_counts_for_two_crop_years(year, note, load, site):
    made = pour(business())
    made.enter(Season, site=SITE, year=year, other_nutrients=note)
    assert (result(made, "septage.load-site-limits"), result(made, "septage.site-limits")) == (load, site)


def test_no_county_program_beside_the_countys_later_approval():
    assert result(approved(pour(business()), county_approved="2026-07-01"), "septage.site-approved") is NOT_MET


def test_no_county_program_beside_another_site_in_that_county(example):
    example.enter(Approval, site="Site 9", county_program=True, county_approved="2025-04-08")
    assert result(example, "septage.approval") is NEEDS_APPROVAL
    assert NOT_MET in filed(example, "septage-log", "Truck 1 2026-06", "septage.site-approved")


@pytest.mark.parametrize(("day", "status"), [("2026-01-15", NEEDS_INPUT), ("2026-01-14", MET)])
def test_bare_ground_on_the_day_that_another_load_found_it_frozen(day, status):
    made = approved(pour(business(), 1000, **WINTER), winter="2025-01-20")
    assert result(pour(made, 1000, day, disposed_at="11:00"), "septage.winter-site") is status


def test_plowed_lanes_are_a_sign_of_snow():
    assert result(pour(business(), lanes=True), "septage.winter-waste") is NEEDS_INPUT


@pytest.mark.parametrize(("last", "status"), [("2025-07-16", MET), ("2025-07-15", NOT_MET)])
def test_a_tank_last_pumped_six_months_before_is_not_pumped_more_often(last, status):
    made = approved(pour(business(), day=last, waste="septic-tank"), winter="2025-01-20")
    pour(made, waste="septic-tank", pumping="frequent", **WINTER)
    assert filed(made, "septage-log", "Truck 1 2026-01", "septage.winter-waste") == {status}


def test_an_interceptor_that_is_logged_as_a_holding_tank_passes_no_rule_on_grease():
    made = pour(business(), 5000, description="Kitchen interceptor", method="surface")
    assert {result(made, each) for each in ("septage.grease-mix", "septage.grease-rate")} == {NEEDS_INPUT}


@pytest.mark.parametrize(("first", "status"), [("2026-05-25", MET), ("2026-06-02", NOT_MET), (None, NOT_MET)])
def test_a_load_before_a_renewal_rests_on_the_first_approval(first, status):
    made = approved(pour(business()), sent="2026-10-01", approved="2026-11-01", first_sent=first, first_approved=first)
    assert {result(made, each) for each in ("septage.notice", "septage.site-approved")} == {status}


@pytest.mark.parametrize(("accepted", "status"), [("2026-05-25", MET), ("2026-05-26", NOT_MET)])
def test_the_notice_runs_from_the_landowners_acceptance(accepted, status):
    made = pour(business())
    made.enter(Request, site=SITE, accepted=accepted)
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.notice") == {status}


@pytest.mark.parametrize(
    ("now", "earlier", "gallons", "status"),
    [
        (27_000, 15_000, 15_000, MET),
        (27_000, 15_000, 15_001, NOT_MET),
        (27_000, 8000, 8001, NOT_MET),
        (8000, None, 13_000, MET),
        (8000, None, 13_001, NOT_MET),
    ],
)
def test_a_new_weekly_rate_neither_fails_nor_excuses_an_earlier_load(now, earlier, gallons, status):
    made = pour(business(weekly=now), gallons)
    approved(made, rate_approved="2026-09-01", earlier_rate=earlier, earlier_rate_approved=earlier and "2025-01-20")
    assert filed(made, "septage-log", "Truck 1 2026-06", "septage.weekly-rate") == {status}


@pytest.mark.parametrize(
    "dates", [{"winter": "2027-01-11"}, {"managed": "2027-01-11"}, {"first_approved": "2025-04-09"}], ids=str
)
def test_an_approval_in_the_future_or_out_of_order(example, dates):
    example.enter(Approval, site="Site 7", **dates)
    assert result(example, "septage.approval") is NOT_MET


def test_an_outlet_approved_in_the_future_takes_no_load():
    made = business()
    made.enter(Outlet, name="Example Digester", kind="other", approved="2027-02-01")
    pour(made, day="2027-03-01", site=None, outlet="Example Digester")
    assert result(made, "septage.outlet-approved") is NOT_MET


def test_soil_tests_are_not_kept_up_since_after_the_latest(example):
    example.enter(SeptageField, name="Site 2 north", tested_since="2025-03-21")
    assert result(example, "septage.high-use") is NOT_MET


def test_before_unloading_gives_the_lower_of_two_sources_rates():
    # Corn's 26 lb is 10,000 gal an acre, of which 7,000 are used. A legume would be left the week's 6,000.
    made = pour(business(kind="legume", need=26), 7000)
    made.enter(NextLoad, **NEXT)
    (site,) = made.book.rows(SeptageField)
    assert (fit_on(made.book, site).rate.value, gallons_left_on(made.book, site).year.value) == (3000, 53_000)
    made.enter(SeptageField, name=SITE, crop="Alfalfa")
    assert fit_on(made.book, site).rate.value == 6000


def test_before_unloading_gives_no_go_that_turns_on_two_sources():
    made = pour(business(), ponded=True)
    made.enter(NextLoad, **NEXT)
    fit = fit_on(made.book, made.book.rows(SeptageField)[0])
    assert (fit.status, "a load that ponded" in fit.words) == (NEEDS_INPUT, True)
