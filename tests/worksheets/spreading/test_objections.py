"""Answers about the farm that its other records contradict."""

from reports.documents.catalog import report_named
from reports.documents.printout import Printout
from tests.support import example_content
from tests.worksheets.spreading.support import GROUND, case, cases, farm, fertilize, on_bedrock, plan, spread
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, PERMIT, outcome, result
from tools.entry import Typist
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Permit, Regime
from worksheets.shared.site.herd import HerdGroup
from worksheets.siting.records.runoff import AnimalLot, Nonpoint
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Stock


@cases(
    ("rule", "kind", "entries", "named"),
    [
        case("an overflow on worksheet 5", "spreading.no-overflow", Nonpoint, {"no_overflow": False}, "Nonpoint"),
        case(
            "more on hand than the pond holds",
            "spreading.no-overflow",
            Stock,
            {"source": "Pond A", "date": "2026-11-30", "amount": 9_000_000},
            "Pond A",
        ),
        case(
            "bare banks on worksheet 5", "spreading.livestock-access", Nonpoint, {"banks_protected": False}, "Nonpoint"
        ),
        case(
            "a lot that runs off",
            "spreading.no-direct-runoff",
            AnimalLot,
            {"structure": "Heifer lot", "phosphorus": 90},
            "Heifer lot",
        ),
        case("a field that erodes", "spreading.plan", CropField, {"name": "Ridge", "soil_loss": 9}, "Ridge"),
        case(
            "an old soil test",
            "spreading.plan",
            CropField,
            {"name": "Upper ledge", "tested": "2020-01-01"},
            "Upper ledge",
        ),
        case("a plan that has not begun", "spreading.plan", Plan, {"since": 2028}, "2028"),
        case("no permit, though one is listed", "spreading.regime", Regime, {"permitted": False}, PERMIT),
        case("no livestock, though a herd is listed", "spreading.regime", Plan, {"livestock": False}, "cows"),
    ],
)
def test_a_record_of_the_dairy_contradicts_a_yes_and_is_named(rule, kind, entries, named):
    made = Typist(example_content())
    assert result(made, rule) is MET
    made.enter(kind, **entries)
    found = outcome(made, rule)
    assert (found.status, named in found.message) == (NOT_MET, True)


def test_not_sited_beside_a_siting_application_is_open():
    (made := Typist(example_content())).enter(Plan, sited=False)
    assert result(made, "spreading.regime") is NEEDS_INPUT


def test_a_plan_is_not_followed_where_the_log_passes_the_crops_need():
    assert result(spread(farm(), rate=40_000), "spreading.plan") is NOT_MET


@cases(("enter", "expected"), [case("spread", spread, NOT_MET), case("only planned", plan, MET)])
def test_a_years_log_answers_for_what_was_spread_and_not_for_what_is_planned(enter, expected):
    made = enter(spread(farm(), date="2026-05-04"), date="2026-12-01", rate=40_000)
    assert result(made, "spreading.plan") is NOT_MET
    printout = Printout(made.book, report_named(made.book, "spreading-log", "2026"))
    assert [each.status for each in printout.findings if each.rule.id == "spreading.plan"] == [expected]


@cases(
    ("field", "expected"),
    [
        ({}, MET),
        ({"tested": "2015-01-01"}, NOT_MET),
        ({"samples": 1}, NOT_MET),
        ({"soil_loss": 9}, NOT_MET),
        case("a test that ran out after the day", {"tested": "2022-08-01"}, MET),
    ],
)
def test_a_years_log_answers_for_a_field_that_had_only_fertilizer(field, expected):
    made = farm(**field)
    made.enter(CropField, name="South", **GROUND)
    fertilize(spread(made, field="South"), nitrogen=50)
    printout = Printout(made.book, report_named(made.book, "spreading-log", "2026"))
    assert [each.status for each in printout.findings if each.rule.id == "spreading.plan"] == [expected]


def test_a_plan_does_not_guard_bedrock_where_thin_soil_is_not_ranked():
    assert result(spread(on_bedrock(4, ranked=False)), "spreading.plan") is NOT_MET


@cases(("feet", "expected"), [("4.9", NOT_MET), (5, MET), (None, MET)])
def test_ground_that_is_spread_to_the_bank_belies_the_tillage_setback(feet, expected):
    assert result(farm(stream=feet), "spreading.banks") is expected


@cases(("permit", "expected"), [({}, MET), ({"in_force": False}, NOT_MET), ({"issued": "2026-12-02"}, NOT_MET)])
def test_a_large_herds_permit_is_not_held_where_the_one_listed_is_not(permit, expected):
    made = farm(cafo=True)
    made.enter(HerdGroup, animal_type="beef_cattle", head=1000)
    made.enter(Permit, number=PERMIT, **{"issued": "2026-01-01", "in_force": True} | permit)
    assert result(made, "spreading.cafo-size") is expected


@cases(("head", "is_open"), [(999, False), (1000, True)])
def test_a_large_herd_with_no_permit_is_tried_under_nr_243(head, is_open):
    made = spread(farm(soil_p=250))
    made.enter(HerdGroup, animal_type="beef_cattle", head=head)
    assert result(made, "spreading.cafo-phosphorus").is_open is is_open


def test_a_permit_holder_does_not_escape_the_prohibitions_by_keeping_no_livestock():
    (made := farm(cafo=True)).enter(Permit, number=PERMIT, in_force=True)
    assert result(made, "spreading.no-overflow") is NEEDS_INPUT
