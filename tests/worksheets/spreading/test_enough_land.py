"""Enough land for the herd requested, manure accounted for, and what the fields tell the siting worksheets."""

from tests.support import example_content
from tests.worksheets.spreading.support import FIELD, GROUND, case, cases, farm, spread
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, findings, result, sized, status
from tools.entry import Typist
from worksheets.shared.land.fields import CropField, acres_available
from worksheets.shared.site.herd import HerdGroup
from worksheets.siting.calc.waste_and_nutrients import acres_for_spreading
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase
from worksheets.spreading.calc.reconciliation import account_of
from worksheets.spreading.calc.supply import supplied
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Analysis, Estimate, Source, Stock
from worksheets.spreading.rules.land import can_take

NITROGEN, PHOSPHORUS, RECONCILED = "spreading.land-nitrogen", "spreading.land-phosphorus", "spreading.reconciled"


def herd(gallons=100_000, today=100, **field):
    """100 AU. Forty acres take 6,600 lb N, and 1,000 gal of Pond bring 6.5 lb with later years' credits."""
    made = farm(**field)
    made.enter(HerdGroup, animal_type="beef_cattle", head=100, head_today=today)
    made.enter(Estimate, all_listed=True, herd_size=100)
    made.enter(Source, name="Pond", yearly=gallons)
    made.enter(Source, name="Pack", retired=True)
    return made


def example():
    return Typist(example_content())


@cases(("gallons", "expected"), [(1_015_384, MET), (1_015_385, NOT_MET), (None, NEEDS_INPUT)])
def test_the_fields_take_the_nitrogen(gallons, expected):
    assert result(herd(gallons), NITROGEN) is expected


def test_acres_to_add_are_like_those_that_count():
    """Two million gallons bring 13,000 lb. The 6,400 lb too many need 39 acres at 165 lb."""
    made = herd(2_000_000)
    made.enter(CropField, name="By the well", **GROUND | {"acres": 590, "soil_loss": 9})
    (found,) = findings(made, NITROGEN)
    assert found.fix.startswith("Add about 39 acres")


def test_what_the_fields_take_is_blank_until_one_is_known():
    assert can_take(herd(None).book, "phosphate", known_only=True).value is None


@cases(
    ("ppm", "cafo", "most"),
    [
        case("all of removal at 50 ppm", 50, False, 720_000),
        case("three quarters of it above 100 ppm", 101, False, 540_000),
        case("half of it at a CAFO", 100, True, 360_000),
    ],
)
def test_the_fields_take_the_phosphorus(ppm, cafo, most):
    made = [herd(gallons, soil_p=ppm, cafo=cafo) for gallons in (most - 1, most, most + 1, None)]
    for each in made:
        each.enter(Plan, strategy="soil-test")
    assert [result(each, PHOSPHORUS) for each in made] == [MET, MET, NOT_MET, NEEDS_INPUT]


@cases(
    ("field", "acres"),
    [
        case("part is spreadable", {"spreadable": 30}, 30),
        case("more spreadable acres than acres", {"spreadable": 50}, 40),
        case("no agreement", {"tenure": "none"}, 0),
        case("under 2 ft over Silurian bedrock", {"silurian": True, "bedrock": "1.9"}, 0),
        case("Silurian, depth blank", {"silurian": True, "bedrock": None}, None),
        case("Silurian, water at 24 in", {"silurian": True, "bedrock": 20, "water_table": 24}, 0),
        case("Silurian, water at 25 in", {"silurian": True, "bedrock": 20, "water_table": 25}, 40),
        case("Silurian, water table blank", {"silurian": True, "bedrock": 20, "water_table": None}, None),
        case("water at 24 in over deeper rock", {"silurian": True, "bedrock": 21, "water_table": 24}, 40),
        case("under 2 ft over other rock", {"bedrock": "1.9"}, 40),
        case("tenure blank", {"tenure": None}, None),
        case("rented, with no end date", {"tenure": "rented"}, None),
        case("the last day of the lease", {"tenure": "rented", "agreed_to": "2026-12-01"}, 40),
        case("the lease ended yesterday", {"tenure": "rented", "agreed_to": "2026-11-30"}, 0),
        case(
            "the agreement begins tomorrow",
            {"tenure": "agreement", "agreed_from": "2026-12-02", "agreed_to": "2030-01-01"},
            0,
        ),
    ],
)
def test_only_land_under_a_current_agreement_counts(field, acres):
    book = herd(**field).book
    assert acres_available(book).value == acres
    assert can_take(book, "nitrogen").value == (acres and acres * 165)


@cases(
    "field",
    [
        {"soil_loss": 4},
        {"p_index": 7},
        {"conduit": 50},
        {"silurian": True, "bedrock": "1.9"},
        {"cafo": True, "soil_p": 200},
        {"community_well": 1000},
        {"public_well": 100},
    ],
)
def test_land_that_may_take_no_manure_is_left_out(field):
    made = herd(**field)
    assert [result(made, rule) for rule in (NITROGEN, PHOSPHORUS)] == [NOT_MET, NOT_MET]


@cases("blank", ["soil_loss", "soil_group", "rotation_years", "acres", "clear"])
def test_land_that_is_not_described_is_not_counted(blank):
    made = herd(**{blank: None})
    assert [result(made, rule) for rule in (NITROGEN, PHOSPHORUS)] == [NEEDS_INPUT, NEEDS_INPUT]


def test_land_with_no_soil_phosphorus_test_cannot_show_room_for_phosphorus():
    assert result(herd(soil_p=None, tested=None, samples=None), PHOSPHORUS) is NEEDS_INPUT


@cases(
    ("entries", "expected"),
    [
        ({"herd_size": 99}, NOT_MET),
        ({"herd_size": None}, NEEDS_INPUT),
        ({"all_listed": False}, NOT_MET),
        ({"all_listed": None}, NEEDS_INPUT),
    ],
)
def test_the_estimate_covers_the_herd_requested(entries, expected):
    (made := herd(today=50)).enter(Estimate, **entries)
    assert result(made, NITROGEN) is expected


def test_the_supply_uses_the_latest_analysis():
    made = herd()
    made.enter(Analysis, source="Pond", sampled="2026-06-01", solids=5, nitrogen=20, phosphate=9, basis="lb/1000 gal")
    assert [supplied(made.book, each).value for each in ("nitrogen", "phosphate")] == [1300, 900]


def test_a_farm_with_no_livestock_needs_no_land():
    assert result(farm(), NITROGEN) is NOT_APPLICABLE


def test_the_example_has_enough_land_until_its_herd_grows():
    made = example()
    assert [result(made, rule) for rule in (NITROGEN, PHOSPHORUS)] == [MET, MET]
    made.enter(HerdGroup, animal_type="dairy-cows", head=9000)
    assert [result(made, rule) for rule in (NITROGEN, PHOSPHORUS)] == [NOT_MET, NOT_MET]


def test_every_storage_that_is_emptied_needs_a_source():
    (made := example()).enter(Source, name="Heifer pack", retired=True)
    assert result(made, NITROGEN) is NOT_MET


def test_typed_amounts_far_below_the_storage_design_do_not_pass():
    made = example()
    made.enter(Estimate, herd_size=5000)
    for source in made.book.rows(Source):
        made.enter(Source, name=source.name.text, storage=None, yearly=1000)
    assert result(made, NITROGEN) is not MET


@cases(("rate", "expected"), [(2249, ADVICE), (2250, MET), (2750, MET), (2751, ADVICE), (None, NEEDS_INPUT)])
@cases(("gallons", "today"), [(100_000, 100), (200_000, 50)])
def test_manure_spread_is_within_a_tenth_of_what_todays_herd_makes(gallons, today, rate, expected):
    assert result(spread(herd(gallons, today), rate=rate), RECONCILED) is expected


def test_the_account_runs_between_the_last_two_measurements():
    made = spread(spread(herd(365_000), rate=1000), date="2026-01-01")
    made.enter(Stock, source="Pond", date="2026-07-20", amount=150_000, transferred=20_000)
    made.enter(Stock, source="Pond", date="2025-01-01", amount=0)
    made.enter(Stock, source="Pond", date="2026-01-01", amount=15_000)
    account = account_of(made.book, *made.book.called(Source, "Pond"))
    assert [each.value for each in account[2:]] == [200_000, 40_000, 20_000, 135_000, 5000]


def test_old_measurements_do_not_vouch_for_the_years_since():
    made = spread(herd(365_000), rate=30_000)
    made.enter(Stock, source="Pond", date="2024-01-01", amount=0)
    made.enter(Stock, source="Pond", date="2024-01-11", amount=10_000)
    assert result(made, RECONCILED) is not MET


def test_amounts_typed_for_a_larger_herd_are_scaled_to_todays():
    (made := spread(herd(200_000), rate=2500)).enter(Estimate, herd_size=200)
    assert result(made, RECONCILED) is MET


def test_worksheet_3b_takes_its_acres_from_the_fields():
    # Lower ledge, of 18 acres, has under 2 ft of soil.
    made = example()
    assert acres_for_spreading(made.book).value == 2468 - 18
    made.enter(CropField, name="West", agreed_to="2026-11-30")
    assert acres_for_spreading(made.book).value == 2450 - 320


@cases(("acres", "expected"), [(2449, MET), (2450, MET), (2451, NOT_MET), (None, MET)])
def test_typed_acres_may_not_pass_the_fields(acres, expected):
    (made := example()).enter(LandBase, acres=acres)
    assert status(made, "siting.land-base") is expected


def test_the_checklist_exemption_does_not_rest_on_acres_that_the_fields_contradict():
    made = sized(400)
    made.enter(LandBase, acres=2000)
    made.enter(CropField, name=FIELD, acres=40, tenure="owned")
    assert status(made, "siting.checklist-exemption") is not MET


@cases(
    ("reply", "loss", "expected"),
    [
        case("yes, within T", "yes", 3, MET),
        case("yes, above T", "yes", 4, NOT_MET),
        case("yes, with soil loss blank", "yes", None, NEEDS_INPUT),
        case("N/A, within T", "na", 3, NOT_MET),
        case("N/A, above T", "na", 4, NOT_MET),
    ],
)
def test_the_records_bear_out_a_checklist_answer(reply, loss, expected):
    (made := farm(sited=True, soil_loss=loss)).enter(Answer, question="2", reply=reply)
    assert [each.status for each in findings(made, "spreading.evidence")] == [expected]
