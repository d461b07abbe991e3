"""No siting rule passes while another entry in the workbook says otherwise."""

import pytest

from core.errors import InputError
from core.gis.outlines import Outline
from core.model.book import Settings
from core.model.edits import Edit
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.pdf.document import render
from tests.support import example_content
from tests.worksheets.map.support import point
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    PERMIT,
    apply,
    barn,
    dairy,
    finding,
    odor_farm,
    paper,
    permitted,
    sized,
    status,
    structure,
    unreachable,
)
from tools.entry import Typist
from tools.make_examples import dairy_draft
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import Layer, Shape, Survey, footprint, shapes_on
from worksheets.shared.site.facility import Permit, Regime
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.expansion import expansion_of
from worksheets.siting.records.application import OdorPlan, TrainingPlan
from worksheets.siting.records.approval import EarlierApproval, Ordinance
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.odor import InnovativePractice, OdorSource
from worksheets.siting.records.runoff import Diversion, FeedStorage, ManurePile
from worksheets.siting.records.setbacks import SetbackException
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.spreading.records.farm import Plan, Prohibitions
from worksheets.spreading.records.manure import Source, Stock
from worksheets.spreading.records.winter import Stack
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.sources import Drainage, WasteSource
from worksheets.storage.records.structures import PumpOut, Storage

SCORE, PRACTICES, CHECKLIST = "siting.odor-score", "siting.odor-practices", "siting.checklist"
OVERFLOW, STRUCTURES, SHARES = "siting.no-overflow", "siting.structures", "siting.disposal-shares"
FUTURE = "2027-04-01"


@pytest.fixture
def farm():
    return Typist(example_content())


def remove(farm, *rows):
    farm.book.apply(Edit(farm.book, "").remove(*rows).changes())


def draw_on(farm, name, layer):
    middle = footprint(farm.book, structure(farm, name)).centroid
    farm.enter(Shape, layer=layer, outline=point(middle.x, middle.y))


def redraw(farm, shape, outline):
    farm.book.apply(Edit(farm.book, "").set(shape, Shape.outline, outline).changes())


def keep_with_a_reason(farm, found):
    for conflict in found.verdict.turning.conflicts:
        reason = conflict.settlement.fields["reason"]
        farm.book.apply(Edit(farm.book, "").set(conflict.settlement, reason, "It changes with this project.").changes())


def pond(area, feet=50, practices=None, code="WSLT"):
    return ("Pond", "storage", code, area, practices, feet)


# fmt: off
ONE_ENTRY = {
    "overflow admitted on the spreading pages": (Prohibitions, {"no_overflow": False}, OVERFLOW, None, NOT_MET),
    "bare banks admitted": (Prohibitions, {"banks": False}, "siting.stream-access", None, NOT_MET),
    "a pile near water admitted": (Prohibitions, {"no_piles": False}, "siting.piles-listed", None, NEEDS_INPUT),
    "direct runoff admitted": (Prohibitions, {"no_runoff": False}, "siting.lot-conduit", None, NEEDS_INPUT),
    "a field loses 9 tons of soil": (CropField, {"name": "Ridge", "soil_loss": 9}, CHECKLIST, None, NOT_MET),
    "no current plan": (Plan, {"current": False}, CHECKLIST, None, NOT_MET),
    "an uncertified laboratory": (Plan, {"laboratory": False}, CHECKLIST, None, NOT_MET),
    "the 2005 edition is switched off": (Plan, {"sited": False}, CHECKLIST, None, NOT_MET),
    "a new pond 20 ft from a well": (
        Structure, {"name": "Pond B", "private_well": 20}, "siting.water-setbacks", None, NOT_MET),
    "an existing barn built next year": (Structure, {"name": "Barn 1", "built": FUTURE}, STRUCTURES, None, NOT_MET),
    "an existing barn that grows by half": (
        Structure, {"name": "Barn 1", "growth": 50}, "siting.minor-alteration", None, NOT_MET),
    "a coded barn listed as a parlor": (Structure, {"name": "Barn 1", "kind": "other"}, SCORE, None, NEEDS_INPUT),
    "a barn left out as one hutch": (
        OdorSource, {"structure": "Barn 1", "left_out": "hutches", "hutches": 1}, "siting.odor-left-out", "Barn 1",
        NOT_MET),
    "leachate that is not collected": (
        FeedStorage, {"structure": "Silage pad", "collected": False}, "siting.feed-discharge", "Silage pad", NOT_MET),
    "an unpaved pad that drains as a paved one": (
        FeedStorage, {"structure": "Bunkers", "paved": False, "collected": False}, "siting.paved-feed-leachate",
        "Bunkers", NEEDS_INPUT),
    "a tenth is spread, and the log has more": (LandBase, {"spread": 10, "sold": 90}, SHARES, None, NOT_MET),
    "nothing is spread, beside a log": (LandBase, {"spread": 0, "sold": 100}, "siting.land-base", None, NOT_MET),
    "nine tenths are spread": (LandBase, {"spread": 90, "sold": 10}, SHARES, None, MET),
    "a cover on an open pond": (
        OdorSource, {"structure": "Pond B", "practices": "F4"}, PRACTICES, "Pond B", NEEDS_INPUT),
    "digestion with no digester": (
        OdorSource, {"structure": "Pond B", "practices": "E1"}, PRACTICES, "Pond B", NEEDS_INPUT),
    "compost in a pond": (OdorSource, {"structure": "Pond B", "practices": "E3"}, PRACTICES, "Pond B", NEEDS_INPUT),
    "aeration of a stack": (
        OdorSource, {"structure": "Stacking pad", "practices": "F1"}, PRACTICES, "Stacking pad", NEEDS_INPUT),
}
# fmt: on


@pytest.mark.parametrize(("kind", "entries", "rule", "subject", "expected"), ONE_ENTRY.values(), ids=ONE_ENTRY)
def test_one_entry_against_the_finished_dairy(farm, kind, entries, rule, subject, expected):
    assert status(farm, rule, subject) in (MET, None)
    farm.enter(kind, **entries)
    assert status(farm, rule, subject) is expected
    assert not [each for each in unreachable(farm) if each[0] == rule]


def test_no_overflow_is_not_met_while_the_monthly_balance_overflows(farm):
    remove(farm, farm.book.slot(PumpOut, structure(farm, "Pond B"), "may"))
    found = finding(farm, OVERFLOW)
    assert found.status is NOT_MET
    assert "Pond B" in found.message
    assert status(farm, "siting.feed-leachate-disposal") is NOT_MET


def test_no_overflow_is_not_met_while_more_is_on_hand_than_fits(farm):
    farm.enter(Stock, source="Pond A", date="2026-11-30", amount=9_000_000)
    assert status(farm, OVERFLOW) is NOT_MET


def test_concrete_storage_with_a_clay_liner_does_not_pass_at_150_ft_from_a_well():
    farm = dairy()
    farm.enter(Structure, name="Pond B", material="concrete", private_well=150)
    assert status(farm, "siting.private-well", "Pond B") is MET
    farm.enter(Construction, structure="Pond B", liner="clay")
    assert status(farm, "siting.private-well", "Pond B") is NEEDS_INPUT


def test_no_overflow_waits_for_the_pump_outs(farm):
    farm.remove(PumpOut)
    assert status(farm, OVERFLOW) is NEEDS_INPUT


def test_a_standing_stack_is_listed_as_a_pile(farm):
    farm.enter(Stack, site="South headland", begun="2026-02-02", removed=None)
    assert status(farm, "siting.piles-listed") is NEEDS_INPUT
    farm.enter(ManurePile, name="south headland")
    assert status(farm, "siting.piles-listed") is MET


def test_a_roof_that_drains_into_storage_near_water_is_not_diverted(farm):
    farm.remove(Shape)
    farm.enter(Structure, name="Pond A", stream=200)
    assert status(farm, "siting.clean-water", "Pond A") is MET
    farm.enter(Drainage, name="Barn roof", area=1000, surface="roof", runoff=100, storage="Pond A")
    assert status(farm, "siting.clean-water", "Pond A") is NOT_MET


@pytest.mark.parametrize(
    ("name", "layer", "rule"),
    [
        ("Heifer lot", "karst", "siting.lot-conduit"),
        ("Heifer lot", "stream", "siting.stream-access"),
        ("Barn 2", "wetland", "siting.water-setbacks"),
    ],
)
def test_a_feature_drawn_under_a_structure_contradicts_the_answer(farm, name, layer, rule):
    draw_on(farm, name, layer)
    assert status(farm, rule) is NOT_MET


@pytest.mark.parametrize(("layer", "rule"), [("neighbor", "siting.neighbors"), ("structure", STRUCTURES)])
def test_something_drawn_and_not_listed_contradicts_the_list_and_the_score(farm, layer, rule):
    farm.enter(Shape, layer=layer, outline=Outline.of("area", [(900, 0), (950, 0), (950, 50), (900, 50)]))
    assert (status(farm, rule), status(farm, SCORE)) == (NOT_MET, NOT_MET)


def test_a_printed_map_with_no_contours_does_not_show_them(farm):
    remove(farm, *shapes_on(farm.book, Layer.CONTOUR))
    assert (status(farm, "siting.site-map"), status(farm, "siting.area-map")) == (NEEDS_INPUT, NEEDS_INPUT)


def test_feed_leachate_needs_feed_storage_on_the_list(farm):
    farm.remove(Structure, "Bunkers", "Silage pad")
    assert status(farm, STRUCTURES) is NOT_MET


def test_a_herd_needs_housing_or_a_lot():
    assert status(odor_farm(pond(10_000)), STRUCTURES) is NOT_MET


@pytest.mark.parametrize(("tons", "expected"), [(182, NEEDS_INPUT), ("182.5", MET), (183, MET), (None, NEEDS_INPUT)])
def test_typed_waste_is_weighed_against_a_quarter_of_what_the_herd_excretes(tons, expected):
    farm = dairy(sheep=1000)  # 1,000 × 4 lb × 365 ÷ 2,000 = 730 tons
    farm.enter(WasteSource, name="Sheep pack", kind="animal", species="sheep", volume=tons, measure="tons")
    assert status(farm, "siting.waste-covers-herd") is expected


def test_a_filing_keeps_the_objections_and_none_of_the_log_or_the_private_notes(farm):
    farm.enter(CropField, name="Ridge", soil_loss=9)
    farm.enter(Prohibitions, no_overflow=False)
    farm.enter(OdorSource, structure="Pond B", practices="E4; F6")
    printed = render(Printout(farm.book, REPORTS["application"]), 1, farm.files.__getitem__)
    filing = read_embedded(CATALOG, printed, "it")
    found = {each.rule.id: each.status for each in filing.report.findings_of(filing.book) if each.status.is_open}
    assert [found[rule] for rule in (CHECKLIST, OVERFLOW, PRACTICES)] == [NOT_MET, NOT_MET, NEEDS_INPUT]
    assert {"applications", "fertilizer", "crops", "prohibitions"}.isdisjoint(row.table for row in filing.book)
    assert not [answer for answer in filing.book.rows(Answer) if answer.note.value]


def test_a_checklist_that_is_not_applicable_throughout_is_not_met(farm):
    for question in Question:
        farm.enter(Answer, question=question, reply="yes" if question == "3a" else "na")
    assert status(farm, CHECKLIST) is NOT_MET


def test_soil_loss_counts_against_the_checklist_without_the_spreading_pages(farm):
    farm.book.apply(Edit(farm.book, "").set(farm.book.form(Settings), Settings.programs, ("siting",)).changes())
    assert status(farm, CHECKLIST) is MET
    farm.enter(CropField, name="Ridge", soil_loss=9)
    assert status(farm, CHECKLIST) is NOT_MET


@pytest.mark.parametrize(
    ("question", "entry", "applies", "does_not"),
    [
        pytest.param("1b", "features", "channels", "none", id="flow channels to map"),
        pytest.param("1c", "private_well", 50, 51, id="a well within 50 ft"),
        pytest.param("1d", "slope", "9.1", 9, id="a slope over 9%"),
        pytest.param("1d", "lake", 1000, 1001, id="a lake within 1,000 ft"),
        pytest.param("1e", "conduit", 200, 201, id="a conduit within 200 ft"),
        pytest.param("1f", "community_well", 1000, 1001, id="a municipal well within 1,000 ft"),
        pytest.param("1f", "leaching", "p", "none", id="permeable soil"),
        pytest.param("7", "features", "channels", "tiled", id="flow channels to cover"),
        pytest.param("8b", "stream", 300, 301, id="a stream within 300 ft"),
    ],
)
def test_not_applicable_is_contradicted_by_a_field_with_that_ground(question, entry, applies, does_not):
    farm = dairy()
    farm.enter(Answer, question=question, reply="na")
    for value, expected in ((applies, NOT_MET), (does_not, MET), (None, MET)):
        farm.enter(CropField, name="Example field", tenure="owned", acres=5000, **{entry: value})
        assert status(farm, CHECKLIST) is expected


def test_an_old_soil_test_is_excused_by_assuming_high_phosphorus(farm):
    farm.enter(CropField, name="Example field", tenure="owned", acres=10, tested="2015-01-01", soil_p=30, samples=2)
    assert "Question 3a" in finding(farm, CHECKLIST).message
    farm.enter(Answer, question="3b", reply="yes")
    assert "Question 3a" not in finding(farm, CHECKLIST).message


def test_a_typed_400_ft_does_not_pass_where_the_map_gives_40(farm):
    (line,) = shapes_on(farm.book, Layer.PROPERTY)
    redraw(farm, line, Outline.of("area", [(-640, -520), (1000, -520), (1000, 960), (-640, 960)]))
    farm.enter(Structure, name="Pond B", property_line=400)
    assert status(farm, "siting.storage-line-setback", "Pond B") is NEEDS_INPUT


def test_barns_typed_at_a_hundredth_of_their_drawn_area_do_not_pass_the_score(farm):
    (home,) = farm.book.where(Shape, Shape.neighbor, farm.book.called(Neighbor, "Residence E1")[0].id)
    redraw(farm, home, point(1420, 60))
    farm.enter(Structure, name="Barn 1", area=600)
    farm.enter(Structure, name="Barn 2", area=480)
    assert status(farm, SCORE) is NEEDS_INPUT


def test_a_lot_is_not_far_from_water_on_a_stream_layer_that_is_not_confirmed(farm):
    farm.enter(Survey, whole=";".join(each for each in farm.book.form(Survey).whole.ticked if each != "stream"))
    assert status(farm, "siting.lot-phosphorus") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("name", "rule"),
    [("Pond B", "siting.storage-road-setback"), ("Heifer lot", "siting.lot-phosphorus"), (None, SCORE)],
)
def test_the_drafts_deliberate_mistakes_are_not_met(name, rule):
    assert status(dairy_draft(), rule, name) is NOT_MET


def test_a_permit_exempts_nothing_while_the_farm_is_said_to_have_none():
    farm = permitted(dairy())
    farm.enter(Regime, permitted=False)
    assert status(farm, "siting.waste-permit-exemption") is NOT_APPLICABLE


def test_a_filing_date_in_the_future_does_not_bring_a_future_approval_forward():
    farm = odor_farm(barn())
    farm.enter(Timeline, filed="2027-06-01")
    farm.enter(
        InnovativePractice, name="Example", structure="Barn", multiplier="0.5", approved=FUTURE, approval=paper(farm)
    )
    assert status(farm, "siting.innovative-practice") is NEEDS_APPROVAL
    farm.enter(Neighbor, name="Example Cabin", standing="excluded", agreed=FUTURE)
    assert status(farm, "siting.neighbors") is NOT_MET
    farm.enter(Permit, number=PERMIT, issued=FUTURE)
    assert status(farm, "siting.waste-permit-exemption") is NOT_APPLICABLE


@pytest.mark.parametrize(("granted", "expected"), [("2020-01-01", MET), (FUTURE, NOT_MET), (None, NEEDS_INPUT)])
def test_a_later_neighbor_is_left_out_only_under_an_approval_that_was_granted(granted, expected):
    farm = odor_farm(barn())
    farm.enter(EarlierApproval, name="Example", granted=granted, animal_units=900, under_chapter=True)
    farm.enter(Neighbor, name="Example Cabin", standing="later")
    assert status(farm, "siting.neighbors") is expected


@pytest.mark.parametrize(
    ("decided", "populated"),
    [
        pytest.param(FUTURE, None, id="granted in the future"),
        pytest.param("2026-06-01", "2026-05-31", id="populated the day before"),
    ],
)
def test_a_grant_comes_before_the_check_and_before_populating(decided, populated):
    farm = dairy()
    farm.enter(Timeline, outcome="granted", decided=decided, began_populating=populated, began_building="2026-06-01")
    assert status(farm, "siting.timely-start") is NEEDS_APPROVAL


def test_no_expansion_starts_from_a_grant_in_the_future():
    farm = dairy()
    farm.enter(Timeline, outcome="granted", decided=FUTURE)
    with pytest.raises(InputError):
        expansion_of(farm.book)


def test_the_states_copy_is_not_sent_before_the_decision():
    farm = dairy()
    farm.enter(Timeline, decided="2026-06-01", state_copy_sent="2026-05-01")
    assert status(farm, "siting.date-order") is NOT_MET


@pytest.mark.parametrize(("setback", "expected"), [(200, MET), (5000, NOT_MET)])
def test_stricter_standards_are_not_met_while_a_stricter_setback_fails(setback, expected):
    farm = dairy()
    farm.enter(Ordinance, stricter=True, stricter_standards="Setbacks.", meets_stricter=True, line_setback=setback)
    assert status(farm, "siting.local-standards") is expected


def test_a_barn_built_next_year_does_not_predate_the_setback():
    farm = dairy()
    farm.enter(Structure, name="Barn 1", road=10, built=FUTURE)
    farm.enter(SetbackException, structure="Barn 1", predates=True)
    assert status(farm, "siting.road-setback", "Barn 1") is NOT_MET


@pytest.mark.parametrize(("today", "expected"), [(999, NOT_APPLICABLE), (1000, NEEDS_INPUT), (None, NOT_APPLICABLE)])
def test_a_request_for_900_units_spares_no_open_score_while_1000_are_kept(today, expected):
    farm = sized(900)
    farm.enter(HerdGroup, animal_type="beef-cattle", head_today=today)
    farm.enter(TrainingPlan, presenters=None)
    assert status(farm, SCORE) is expected


def test_a_facility_with_only_new_structures_is_not_exempt_as_an_expansion():
    farm = odor_farm(barn(9_000_000, 50), beef_cattle=900)
    assert status(farm, SCORE) is NOT_APPLICABLE
    farm.enter(Structure, name="Barn", stage="new")
    assert status(farm, SCORE) is NEEDS_INPUT


@pytest.mark.parametrize(("top", "expected"), [(None, MET), (20_000, MET), (200_000, NEEDS_INPUT)])
def test_a_ponds_area_is_weighed_against_its_top_area(top, expected):
    farm = odor_farm(pond(10_000))
    farm.enter(Storage, structure="Pond", top_area=top)
    assert status(farm, SCORE) is expected


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({}, MET, id="they agree"),
        pytest.param({"surface": "unpaved"}, NEEDS_INPUT, id="drains as unpaved"),
        pytest.param({"area": 400_000}, NEEDS_INPUT, id="twice the area drains"),
    ],
)
def test_a_paved_lot_is_weighed_against_the_area_that_drains_from_it(entries, expected):
    # Near the neighbor the score is 505 + 80 less the odor: 4 × 20 passes, but 6 × 20 and 4 × 40 do not.
    farm = odor_farm(("Lot", "lot", "ALPV", 200_000, None, 50))
    farm.enter(Drainage, name="Lot runoff", structure="Lot", **entries)
    assert status(farm, SCORE) is expected


def test_liquid_storage_is_no_solid_stack_under_a_permit():
    farm = odor_farm(pond(10_000, code="WSSS"))
    farm.enter(Storage, structure="Pond", measure="gal")
    assert status(farm, "siting.odor-source") is NOT_MET


def test_the_code_for_broilers_needs_a_note_where_only_layers_are_kept():
    assert status(odor_farm(barn(code="PBLT"), layers=150_000), "siting.odor-source") is NEEDS_INPUT


def test_pigs_need_swine_housing_or_a_note():
    farm = odor_farm(barn(20_000), dairy_cows=1000, market_pigs=500)
    assert status(farm, SCORE) is NEEDS_INPUT
    farm.enter(OdorSource, structure="Barn", reason="The pigs are on pasture.")
    assert status(farm, SCORE) is MET


def test_an_under_barn_pit_needs_housing_with_a_pit_or_a_note():
    farm = odor_farm(barn(), ("Pit", "under-barn", None, 5000, None, 1000))
    assert status(farm, SCORE) is NEEDS_INPUT
    assert not [each for each in unreachable(farm) if each[0] == SCORE]
    farm.enter(OdorSource, structure="Barn", code="DBSS")
    assert status(farm, SCORE) is MET


@pytest.mark.parametrize(("solids", "expected"), [("1.9", MET), (2, NEEDS_INPUT), ("2.1", NEEDS_INPUT), (None, MET)])
def test_separation_is_weighed_against_the_manures_solids(farm, solids, expected):
    farm.enter(OdorSource, structure="Pond B", practices="E4; F6")
    farm.enter(Source, name="Pond B", solids=solids)
    assert status(farm, PRACTICES, "Pond B") is expected


def test_moisture_control_with_no_diversion_is_open_until_it_is_kept_with_a_reason():
    farm = odor_farm(("Lot", "lot", "ALPV", 250_000, "I1", 50))
    farm.enter(Diversion, structure="Lot", diverted=False)
    assert (status(farm, SCORE), status(farm, PRACTICES)) == (NEEDS_INPUT, NEEDS_INPUT)
    keep_with_a_reason(farm, finding(farm, SCORE))
    assert (status(farm, SCORE), status(farm, PRACTICES)) == (MET, MET)


def test_a_practice_that_the_records_speak_against_can_be_removed_from_its_finding(farm):
    farm.enter(OdorSource, structure="Pond B", practices="F4; G1")
    (remedy,) = finding(farm, PRACTICES, "Pond B").remedies
    apply(farm, remedy)
    assert farm.book.slot(OdorSource, structure(farm, "Pond B")).practices.ticked == ("G1",)


@pytest.mark.parametrize(
    ("kind", "entries"), [(TrainingPlan, {"presenters": None}), (OdorPlan, {"included": None})], ids=["plan", "credit"]
)
def test_a_short_score_keeps_its_shortfall_and_fixes_while_another_entry_is_blank(kind, entries):
    farm = odor_farm(pond(75_000))  # 505 + 80 − 13 × 7.5 = 487.5
    farm.enter(kind, **entries)
    found = finding(farm, SCORE)
    assert found.status is NEEDS_INPUT
    assert "487.5" in found.message
    assert "Still needed" in found.message
    assert "12.5 short" in found.fix
    assert found.remedies


def test_a_fix_says_which_practice_it_removes():
    remedies = finding(odor_farm(pond(150_000, practices="F6")), SCORE).remedies
    assert "F1 Aeration on Pond (removes F6 Bottom fill)" in {each.description.split(":")[0] for each in remedies}
    assert all(("removes" in each.description) == each.description.startswith("F") for each in remedies)
