"""No statement about a storage is met while another record says otherwise."""

import pytest

from core.model.book import Extent
from core.programs.catalog import all_findings
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.worksheets.storage.support import GALLONS, cafo, example, farm_with, pit
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    dairy,
    finding,
    missing,
    status,
    structure,
    unreachable,
)
from worksheets.shared.site.facility import Permit, Regime, Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.runoff import Nonpoint
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.spreading.records.manure import Source
from worksheets.storage.records.construction import Boring, Certification, Construction, Deviation, Inspection
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.soils import LinerCriteria
from worksheets.storage.records.sources import Drainage, Hauling, Manure
from worksheets.storage.records.structures import Design, PumpOut, Reduction, Storage

EXISTING, NEW, UNLINED = "siting.existing-storage", "siting.new-storage", "siting.unlined-storage"
CAPACITY, RESERVE, RECORD = "siting.storage-capacity", "siting.storage-reserve", "siting.storage-record"
CAFO, DAYS, INSPECTION = "siting.cafo-storage", "siting.design-days", "siting.storage-inspection"
A, B = {"structure": "Pond A"}, {"structure": "Pond B"}


def keep_entries(farm, rule, subject):
    for conflict in finding(farm, rule, subject).verdict.turning.conflicts:
        key = {field.name: field.raw(conflict.settlement) for field in conflict.settlement.key}
        farm.enter(type(conflict.settlement), **key, reason="Surveyed.")


def stocked(*amounts, **source):
    """A typed pond with 1,000,000 gal above a reserve of 231,000 ft³, which is 1,728,000 gal."""
    farm = dairy()
    farm.enter(Storage, **A, capacity=2_728_000, top_area=231_000, storm_runoff=0, days_needed=1)
    for number, amount in enumerate(amounts):
        farm.enter(Source, name=f"Liquid {number}", storage="Pond A", **source)
        stocks = farm.book.catalog.tables["manure-stocks"]
        farm.enter(stocks, source=f"Liquid {number}", date="2026-11-30", amount=amount)
    return farm


@pytest.mark.parametrize(
    ("amounts", "expected"),
    [
        pytest.param([999_999], MET, id="a gallon under"),
        pytest.param([1_000_000], MET, id="exactly full"),
        pytest.param([1_000_001], NOT_MET, id="a gallon over"),
        pytest.param([None], MET, id="amount is blank"),
        pytest.param([600_000, 400_001], NOT_MET, id="two sources together over"),
    ],
)
def test_manure_on_hand_stays_out_of_the_reserve(amounts, expected):
    farm = stocked(*amounts)
    assert status(farm, RESERVE, "Pond A") is status(farm, CAPACITY, "Pond A") is expected


@pytest.mark.parametrize(("tons", "expected"), [(4000, MET), (4001, NOT_MET)])
def test_tons_on_hand_at_8_lb_a_gallon_are_converted(tons, expected):
    assert status(stocked(tons, basis="lb/ton", density=8), RESERVE, "Pond A") is expected


def test_an_overfull_pond_names_the_measurement():
    assert "Manure on hand · Liquid 0" in finding(stocked(9_000_000), RESERVE, "Pond A").message


def test_the_reserve_is_not_kept_while_worksheet_5_admits_overflow():
    farm = dairy()
    farm.enter(Nonpoint, no_overflow=False)
    assert status(farm, RESERVE, "Pond A") is NOT_MET


def without_november():
    farm = example()
    farm.enter(PumpOut, **B, month="nov", emptied=None)
    return farm


def test_a_pond_that_overflows_is_certified_for_nothing_that_rests_on_its_size():
    farm = without_november()
    assert [status(farm, rule, "Pond B") for rule in (CAPACITY, RESERVE, NEW)] == [NOT_MET] * 3
    assert [status(farm, rule, "Pond A") for rule in (CAPACITY, RESERVE, EXISTING)] == [MET] * 3
    assert status(farm, DAYS, "Pond B") is NEEDS_INPUT
    assert "365 days from the planned pump-outs" in finding(farm, DAYS, "Pond B").message


@pytest.mark.parametrize("name", ["worksheet-4", "storage-design"])
def test_a_filing_rechecks_to_the_same_contradictions(name):
    farm, report = without_november(), REPORTS[name]
    farm.enter(Boring, **A, name="B-1", bedrock=15)
    filed = farm.book.copy(records=Printout(farm.book, report).records, extent=Extent.FILING)
    there, here = ([(each.heading, each.status) for each in report.findings_of(book)] for book in (filed, farm.book))
    assert there == here


def test_a_marker_above_the_operating_level_does_not_keep_the_reserve():
    farm = example()
    farm.enter(Design, **A, marker="13.9")
    assert status(farm, RESERVE, "Pond A") is NOT_MET


@pytest.mark.parametrize(("stated", "expected"), [(1_000_000, NOT_MET), (9_000_000, MET), (None, MET)])
def test_a_stated_capacity_that_would_fall_short_counts(stated, expected):
    farm = example()
    farm.enter(Storage, **A, capacity=stated)
    assert status(farm, CAPACITY, "Pond A") is expected


@pytest.mark.parametrize(("capacity", "expected"), [(103_680_000, MET), (103_680_001, NOT_MET)])
def test_an_open_pond_is_at_most_60_ft_deep(capacity, expected):
    farm = stocked()
    farm.enter(Storage, **A, capacity=capacity)
    assert status(farm, CAPACITY, "Pond A") is expected


@pytest.mark.parametrize(("runoff", "expected"), [(0, NOT_APPLICABLE), (1, MET)])
def test_storage_that_takes_runoff_is_open(runoff, expected):
    farm = dairy()
    farm.enter(Storage, **A, is_open=False, storm_runoff=runoff)
    assert status(farm, RESERVE, "Pond A") is expected


def under_option(option, **record):
    farm = dairy()
    farm.enter(Structure, name="Pond A", material="concrete", built="2020-01-01")
    farm.enter(Certification, **A, option=option, table_1=True, table_5=True, above_ground=True)
    farm.enter(Certification, **A, soils_record="The soils report")
    farm.enter(Construction, **A, **record)
    return farm


@pytest.mark.parametrize(
    ("option", "record", "expected"),
    [
        pytest.param("d", {"saturation": "1.9"}, NOT_MET, id="table 1, too near saturation"),
        pytest.param("d", {"bedrock": "1.9"}, NOT_MET, id="table 1, too near bedrock"),
        pytest.param("d", {"saturation": 2, "bedrock": 2}, MET, id="table 1, 2 ft from both"),
        pytest.param("d", {"karst": 0}, NOT_MET, id="table 1, on karst"),
        pytest.param("c", {"saturation": 0}, NOT_MET, id="to standards, in saturation"),
        pytest.param("c", {"saturation": 1}, MET, id="to standards, above saturation"),
        pytest.param("c", {"sound": False}, NOT_MET, id="recorded as unsound"),
        pytest.param("e", {"bedrock": 0}, NOT_MET, id="table 5, on bedrock"),
        pytest.param("e", {"saturation": 0}, MET, id="table 5 asks nothing of saturation"),
        pytest.param("a", {"liner": "in-place"}, NOT_MET, id="concrete with no liner but earth"),
        pytest.param("a", {"liner": "clay"}, NEEDS_INPUT, id="concrete with a clay liner"),
        pytest.param("a", {"liner": "concrete"}, MET, id="concrete with a concrete liner"),
    ],
)
def test_an_option_against_the_certification_record(option, record, expected):
    assert status(under_option(option, **record), EXISTING) is expected


@pytest.mark.parametrize(("built", "expected"), [("2004-10-31", MET), ("2004-11-01", NOT_MET), (None, NOT_MET)])
def test_only_storage_older_than_the_2004_edition_may_have_had_no_separation(built, expected):
    farm = under_option("c", bedrock=0)
    farm.enter(Structure, name="Pond A", built=built)
    assert status(farm, EXISTING) is expected


@pytest.mark.parametrize(
    ("boring", "expected"),
    [
        pytest.param({"bedrock": 1}, NOT_MET, id="bedrock near the surface"),
        pytest.param({"bedrock": 9, "floor": 8}, NOT_MET, id="bedrock near the floor"),
        pytest.param({"fines": 9}, NOT_MET, id="too few fines"),
        pytest.param({"fines": 10}, MET, id="enough fines"),
    ],
)
def test_table_1_against_a_boring_alone(boring, expected):
    farm = under_option("d", saturation=8)
    farm.enter(Boring, **A, name="B-1", **boring)
    assert status(farm, EXISTING) is expected


def test_a_pond_is_not_entirely_above_ground():
    farm = under_option("e")
    assert status(farm, EXISTING) is MET
    farm.enter(Design, **A, shape="pond")
    assert status(farm, EXISTING) is NOT_MET


@pytest.mark.parametrize(("ground", "expected"), [(800, MET), ("800.1", NOT_MET)])
def test_a_floor_below_the_ground_is_not_entirely_above_it(ground, expected):
    farm = under_option("e")
    farm.enter(Grades, **A, floor=800, ground=ground)
    assert status(farm, EXISTING) is expected


def test_storage_built_after_the_filing_is_not_existing_under_any_option():
    farm = under_option("c")
    farm.enter(Structure, name="Pond A", built="2026-12-02")
    assert status(farm, EXISTING) is NOT_MET


@pytest.mark.parametrize(
    ("material", "liner", "expected"),
    [("concrete", "in-place", NOT_MET), ("unlined-earth", "clay", NOT_MET), ("lined-earth", "concrete", MET)],
)
def test_the_liner_fits_the_material(material, liner, expected):
    farm = example()
    farm.enter(Structure, name="Pond B", material=material)
    farm.enter(Construction, **B, liner=liner)
    assert status(farm, RECORD, "Pond B") is status(farm, NEW, "Pond B") is expected


def with_a_typed_separation():
    """Pond B is 12 ft deep, its record has 7 ft to saturation and bedrock, and its one boring is 20 ft deep.

    No liner criteria are listed, since a boring with no floor could not show that they are met.
    """
    farm = example()
    farm.remove(LinerCriteria, *(each.name.text for each in farm.book.rows(LinerCriteria)))
    farm.remove(Boring, "Pond B · B-2", "Pond B · B-3")
    farm.enter(Boring, **B, name="B-2", depth=20, bedrock=19)
    farm.enter(Construction, **B, saturation=7, bedrock=7)
    return farm


@pytest.mark.parametrize(
    ("boring", "expected"),
    [
        pytest.param({"bedrock": 20}, MET, id="bedrock at the boring's end"),
        pytest.param({"bedrock": "20.1"}, NOT_MET, id="bedrock below the boring's end"),
        pytest.param({"bedrock": 19}, MET, id="leaves the recorded 7 ft"),
        pytest.param({"bedrock": "18.9"}, NEEDS_INPUT, id="leaves less than 7 ft"),
        pytest.param({"bedrock": 15, "floor": 8}, MET, id="a shallower floor leaves 7 ft"),
        pytest.param({"saturation": 3}, NEEDS_INPUT, id="saturation above the floor"),
        pytest.param({"bedrock": None}, MET, id="no bedrock found"),
    ],
)
def test_a_recorded_separation_against_a_boring(boring, expected):
    farm = with_a_typed_separation()
    farm.enter(Boring, **B, name="B-2", **boring)
    assert status(farm, RECORD, "Pond B") is status(farm, NEW, "Pond B") is expected


def test_a_separation_kept_with_a_reason_stands_until_the_boring_changes():
    farm = with_a_typed_separation()
    farm.enter(Boring, **B, name="B-2", bedrock=15)
    assert unreachable(farm) == []
    keep_entries(farm, RECORD, "Pond B")
    assert status(farm, RECORD, "Pond B") is status(farm, NEW, "Pond B") is MET
    farm.enter(Boring, **B, name="B-2", bedrock=14)
    assert status(farm, NEW, "Pond B") is NEEDS_INPUT


def unlined(farm):
    farm.enter(Structure, name="Pond A", material="unlined-earth")
    farm.enter(StorageSite, **A, karst_below=5280, karst_above=5280, channel=0, soil_depth=10)
    farm.enter(StorageSite, **A, layer_thickness=5, layer_fines=15)
    return farm


@pytest.mark.parametrize(
    ("kind", "entries", "expected"),
    [
        pytest.param(Boring, {"name": "B-1", "bedrock": 1}, NEEDS_INPUT, id="shallow bedrock"),
        pytest.param(Boring, {"name": "B-1", "saturation": "4.9"}, NEEDS_INPUT, id="saturation inside the layer"),
        pytest.param(Boring, {"name": "B-1", "saturation": 5}, MET, id="saturation below the layer"),
        pytest.param(Boring, {"name": "B-1", "fines": "9.9"}, NEEDS_INPUT, id="too few fines"),
        pytest.param(Boring, {"name": "B-1", "fines": 10}, MET, id="enough fines"),
        pytest.param(Construction, {"bedrock": 0}, NEEDS_INPUT, id="recorded as on bedrock"),
    ],
)
def test_typed_soil_against_the_borings_and_the_record(kind, entries, expected):
    farm = unlined(dairy())
    farm.enter(Structure, name="Pond A", private_well=900, municipal_well=9000)
    farm.enter(kind, **A, **entries)
    assert status(farm, UNLINED, "Pond A") is expected


def test_karst_drawn_at_an_unlined_pond_outranks_the_distances_typed():
    farm = unlined(example())
    farm.enter(Construction, **A, liner="in-place")
    shapes = farm.book.catalog.tables["map-shapes"]
    (pond,) = farm.book.where(shapes, shapes.structure, structure(farm, "Pond A").id)
    farm.enter(shapes, layer="karst", name="Sinkhole", outline=pond.outline.value)
    found = finding(farm, UNLINED, "Pond A")
    assert found.status is NOT_MET
    assert "drawn 0 ft away" in found.message


@pytest.mark.parametrize(
    ("entries", "own", "certified"),
    [
        pytest.param({}, None, MET, id="nothing entered"),
        pytest.param({"condition": "sound"}, MET, MET, id="sound"),
        pytest.param({"condition": "sound", "date": "2026-12-02"}, NOT_MET, MET, id="inspected in the future"),
        pytest.param({"condition": "needs-repair"}, NOT_MET, NOT_MET, id="needs repair"),
        pytest.param({"condition": "failing"}, NOT_MET, NOT_MET, id="failing"),
        pytest.param(
            {"condition": "failing", "repaired": "2026-05-31"}, NOT_MET, NOT_MET, id="repaired before the inspection"
        ),
        pytest.param({"condition": "failing", "repaired": "2026-06-01"}, MET, MET, id="repaired that day"),
        pytest.param(
            {"condition": "failing", "repaired": "2026-12-02"}, NOT_MET, NOT_MET, id="repair is still to come"
        ),
    ],
)
def test_a_defect_found_stands_until_it_is_repaired(entries, own, certified):
    farm = dairy()
    visit = farm.book.name(farm.enter(Inspection, **A, **{"date": "2026-06-01"} | entries))
    assert (status(farm, INSPECTION, visit), status(farm, EXISTING)) == (own, certified)


@pytest.mark.parametrize(("day", "expected"), [("2026-05-31", NOT_MET), ("2026-06-02", MET), ("2026-12-02", NOT_MET)])
def test_a_later_sound_inspection_clears_a_defect(day, expected):
    farm = dairy()
    farm.enter(Inspection, **A, date="2026-06-01", condition="failing")
    farm.enter(Inspection, **A, date=day, by="Pat Example", condition="sound")
    assert status(farm, EXISTING) is expected


def test_leaking_storage_is_not_kept_on_a_showing():
    farm = pit(180, stage="existing")
    showing = {"sound": True, "long_term": True, "future_use": True, "shown": "2026-01-01"}
    farm.enter(Construction, structure="Pond", last_used="2020-01-01", ceased=False, **showing)
    farm.enter(Certification, structure="Pond", sound=False)
    assert status(farm, "siting.idle-storage") is NOT_MET


@pytest.mark.parametrize(
    ("rule", "name"), [(NEW, "Pond B"), ("siting.closed-storage", "Old pit"), (EXISTING, "Pond A")]
)
def test_an_unsettled_deviation_counts_against_the_certification(rule, name):
    farm = dairy()
    farm.enter(Deviation, name="Thinner liner", structure=name, material=True)
    assert status(farm, rule, name) is NOT_MET
    farm.enter(Deviation, name="Thinner liner", rectified="2026-12-01")
    assert status(farm, rule, name) is MET


@pytest.mark.parametrize(
    ("authorized", "made", "expected"),
    [
        pytest.param("2026-06-01", None, MET, id="authorized that day"),
        pytest.param("2026-06-02", None, NEEDS_INPUT, id="authorized later, not known when made"),
        pytest.param("2026-06-02", "2026-05-01", NOT_MET, id="made before and authorized later"),
        pytest.param("2026-07-01", "2026-06-02", MET, id="made only afterward"),
    ],
)
def test_a_deviation_is_settled_before_populating_on_1_june(authorized, made, expected):
    farm = dairy()
    farm.enter(Timeline, began_populating="2026-06-01")
    farm.enter(Deviation, name="Thinner liner", **B, material=True, authorized=authorized, made=made)
    assert status(farm, "siting.design-deviation") is expected
    assert unreachable(farm) == []


# At 1.43 AU a cow, 700 cows are a large CAFO and 699 are not.
@pytest.mark.parametrize(("cows", "expected"), [(699, NOT_APPLICABLE), (700, NOT_MET), (3000, NOT_MET)])
def test_a_herd_of_cafo_size_owes_180_days_with_no_permit_listed(cows, expected):
    assert status(pit(180, cows=cows), CAFO) is expected


def test_the_example_tripled_owes_180_days_whatever_it_says_of_a_permit():
    farm = example()
    farm.remove(Permit)
    farm.enter(Regime, permitted=False)
    farm.enter(HerdGroup, animal_type="dairy-cows", head=3000)
    assert status(farm, CAFO, "Pond A") is NOT_MET


# 100 cows make 269,298.7 gal in 180 days.
@pytest.mark.parametrize(("capacity", "expected"), [(269_298, NOT_MET), (269_299, None), (None, None)])
def test_typed_storage_can_fail_the_180_days(capacity, expected):
    farm = cafo(farm_with())
    farm.enter(Storage, structure="Pond", measure="gal", capacity=capacity, is_open=False)
    assert status(farm, CAFO) is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize(("solids", "expected"), [("11.9", NOT_MET), (12, None)])
def test_a_pit_measured_in_tons_does_not_escape_if_its_manure_is_liquid(solids, expected):
    farm = cafo(pit(20))
    farm.enter(Storage, structure="Pond", measure="tons")
    farm.enter(Source, name="Pit", storage="Pond", solids=solids)
    assert status(farm, CAFO) is expected


# To its rim it holds 176 days for 100 cows, so 181.4 for 97 and 179.6 for 98. At 170 ft it holds 187 for 100.
@pytest.mark.parametrize(
    ("length", "stage", "today", "expected"),
    [
        pytest.param(160, "existing", 97, MET, id="had just over 180 days"),
        pytest.param(160, "existing", 98, NOT_MET, id="had just under 180 days"),
        pytest.param(160, "new", 50, NOT_MET, id="no storage stood before"),
        pytest.param(170, "existing", 99, MET, id="herd grows by one cow"),
        pytest.param(170, "existing", 100, NOT_MET, id="herd does not grow"),
    ],
)
def test_150_days_are_for_a_herd_that_grows_and_has_had_180(length, stage, today, expected):
    farm = cafo(pit(length, stage=stage))
    dates = {"notice": "2026-01-15", "approved": "2026-03-01", "restored": "2028-01-15"}
    farm.enter(Reduction, had_full=True, for_expansion=True, **dates)
    farm.enter(HerdGroup, animal_type="dairy-cows", head_today=today)
    assert status(farm, CAFO) is expected


# The pit holds 39,600 ft³, and takes in 6,200 in October and 73,000 in a year.
@pytest.mark.parametrize(
    ("cubic_feet", "expected"),
    [
        pytest.param({"oct": 45_799}, MET, id="a month's amount fits"),
        pytest.param({"oct": 45_801}, NOT_MET, id="a month's amount is too much"),
        pytest.param({"jan": 37_533, "may": 37_533, "oct": 37_533}, MET, id="the year's amounts fit"),
        pytest.param({"jan": 37_534, "may": 37_534, "oct": 37_534}, NOT_MET, id="the year's amounts are too much"),
        pytest.param({"oct": 0}, None, id="nothing is pumped"),
    ],
)
def test_no_more_is_pumped_out_than_can_be_there(cubic_feet, expected):
    farm = pit(180)
    for month, amount in cubic_feet.items():
        farm.enter(PumpOut, structure="Pond", month=month, amount=round(amount * GALLONS))
    assert status(farm, "siting.pump-outs") is expected


def test_a_pump_out_waits_for_the_dimensions():
    farm = pit(None)
    farm.enter(PumpOut, structure="Pond", month="oct", amount=1000)
    assert missing(farm, "siting.pump-outs") == {"length"}


def test_a_drained_area_typed_smaller_than_its_lot_does_not_buy_days():
    farm = pit(190)
    farm.enter(Structure, name="Lot", kind="lot", stage="existing", area=20_000)
    farm.enter(Drainage, name="Lot", structure="Lot", area=10, surface="paved", runoff=100, storage="Pond")
    assert status(farm, DAYS) is NEEDS_INPUT
    keep_entries(farm, DAYS, "Pond")
    assert status(farm, DAYS) is MET


@pytest.mark.parametrize(("today", "expected"), [(1000, MET), (100, NEEDS_INPUT)])
def test_hauling_records_are_not_shrunk_by_a_herd_that_is_not_there(today, expected):
    farm = pit(180)
    farm.remove(Manure)
    farm.enter(HerdGroup, animal_type="dairy-cows", head_today=today)
    farm.enter(Hauling, name="Log", species="dairy", volume=2_000_000, measure="gal", herd=1400, storage="Pond")
    assert status(farm, DAYS) is expected


def test_a_storm_of_1_in_does_not_pass_a_marker_that_a_likely_one_fails():
    farm = pit(180, shape="tank", marker="9.9")
    farm.enter(Storm, depth=1)
    assert status(farm, "siting.operating-level") is NEEDS_INPUT


def test_not_every_source_is_listed_while_an_animal_type_has_none():
    farm = pit(180)
    farm.enter(HerdGroup, animal_type="large-heifers", head=50)
    assert status(farm, "siting.design-sources") is NOT_MET


def test_the_example_contradicts_nothing():
    assert [str(each) for each in all_findings(example().book) if each.status.is_open] == []
