"""The farm as a whole: its plan, prohibitions and size, and the P Index of NR 151.04."""

from decimal import Decimal

from core.programs.catalog import all_figures
from tests.support import example_content
from tests.worksheets.spreading.support import YEARS, case, cases, crop, farm, on_bedrock
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome, result
from tools.entry import Typist
from worksheets.shared.site.cafo_units import combined_units, individual_units
from worksheets.shared.site.herd import HerdGroup, Unlisted
from worksheets.siting.records.runoff import ManurePile
from worksheets.spreading.records.farm import Plan, Prohibitions
from worksheets.spreading.records.winter import Stack

AVERAGE, YEARLY = "spreading.p-index-average", "spreading.p-index-year"
ANSWERS = [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)]
AWAY = {"lake": 1001, "stream": 301, "well": 251, "saturation": 2, "bedrock": 2, "susceptible": False}


def herd(cafo=False, **head):
    made = farm(cafo=cafo)
    for livestock, count in head.items():
        made.enter(HerdGroup, animal_type=livestock, head=count)
    return made


@cases(
    ("rule", "entry"),
    [
        *(("spreading.plan", entry) for entry in ("current", "laboratory", "pathogens", "approved")),
        ("spreading.wells", "wells"),
        ("spreading.borings", "backfilled"),
        ("spreading.banks", "banks"),
    ],
)
def test_the_plans_answers(rule, entry):
    made = on_bedrock(10, cafo=True)
    for answer, expected in ANSWERS:
        made.enter(Plan, **{entry: answer})
        assert result(made, rule) is expected


@cases(("regime", "expected"), [({}, MET), ({"cafo": None}, NEEDS_INPUT), ({"sited": None}, NEEDS_INPUT)])
def test_the_regime_is_asked_for(regime, expected):
    assert result(farm(**regime), "spreading.regime") is expected


@cases(
    ("rule", "entry"),
    [
        ("spreading.no-overflow", "no_overflow"),
        ("spreading.no-piles", "no_piles"),
        ("spreading.no-direct-runoff", "no_runoff"),
        ("spreading.livestock-access", "banks"),
    ],
)
def test_the_prohibitions_bind_a_farm_with_livestock(rule, entry):
    assert result(farm(), rule) is NOT_APPLICABLE
    made = herd(sheep=10)
    for answer, expected in ANSWERS:
        made.enter(Prohibitions, **{entry: answer})
        assert result(made, rule) is expected


@cases(("removed", "expected"), [(None, NOT_MET), ("2026-11-20", MET), ("2027-04-01", NOT_MET)])
def test_a_stack_still_standing_by_a_stream_outweighs_the_answer(removed, expected):
    made = herd(sheep=10)
    made.enter(Prohibitions, no_piles=True)
    made.enter(Stack, site="Knoll", begun="2026-11-01", stream=100, removed=removed)
    assert result(made, "spreading.no-piles") is expected


@cases(("entries", "expected"), [({}, MET), *(({name: None}, NEEDS_INPUT) for name in AWAY)])
def test_the_answer_on_piles_waits_for_a_standing_stacks_site(entries, expected):
    made = herd(sheep=10)
    made.enter(Prohibitions, no_piles=True)
    made.enter(Stack, site="Knoll", begun="2026-11-01", **AWAY | entries)
    assert result(made, "spreading.no-piles") is expected


@cases(
    ("entries", "expected"),
    [
        ({}, NOT_MET),
        *((each, MET) for each in ({"volume": 174}, {"depth": 1.9}, {"confined": True}, {"stream": 301})),
        *(({name: None}, NEEDS_INPUT) for name in ("volume", "depth", "confined", "stream")),
    ],
)
def test_a_pile_on_worksheet_5_outweighs_the_answer(entries, expected):
    made = Typist(example_content())
    made.enter(
        ManurePile, name="Heap", **{"volume": 175, "depth": 2, "confined": False, "lake": 2000, "stream": 300} | entries
    )
    assert result(made, "spreading.no-piles") is expected


def test_veal_calves_are_livestock_whatever_the_farm_answered():
    (made := farm()).enter(Unlisted, veal=1000)
    assert result(made, "spreading.cafo-size") is NOT_MET


@cases(("silurian", "expected"), [(True, NOT_MET), (None, NEEDS_INPUT), (False, MET)])
def test_a_plan_that_ignores_bedrock_passes_only_where_there_is_none(silurian, expected):
    (made := farm(silurian=silurian)).enter(Plan, pathogens=False)
    assert result(made, "spreading.plan") is expected


@cases(
    ("livestock", "mixed", "alone"),
    [
        ("dairy-calves", 200, 0),
        ("dairy-cows", 1400, 1430),
        ("large-heifers", 1100, 1000),
        ("small-heifers", 600, 1000),
        ("beef-cattle", 1000, 1000),
        ("bulls", 1400, 1000),
        ("small-pigs", 100, 100),
        ("market-pigs", 400, 400),
        ("sows", 400, 400),
        ("boars", 500, 400),
        ("layers", 10, "12.3"),
        ("broilers", 5, 8),
        ("liquid-poultry", 33, "33.3"),
        ("wet-lot-ducks", 200, 200),
        ("dry-lot-ducks", 10, "33.3"),
        ("turkeys", 18, 18),
        ("sheep", 100, 100),
    ],
)
def test_the_animal_units_of_a_thousand_head(livestock, mixed, alone):
    book = herd(**{livestock: 1000}).book
    assert (combined_units(book).value, individual_units(book).value) == (mixed, Decimal(alone))


@cases(
    ("head", "expected"),
    [
        ({"beef_cattle": 900}, NOT_APPLICABLE),
        ({"beef_cattle": 999}, ADVICE),
        ({"beef_cattle": 1000}, NOT_MET),
        ({"beef_cattle": 1000, "cafo": True}, MET),
        ({"beef_cattle": 1000, "cafo": None}, NEEDS_INPUT),
        ({"beef_cattle": None, "sheep": 1}, NEEDS_INPUT),
        ({"dairy_cows": 699}, ADVICE),
        ({"dairy_cows": 700}, NOT_MET),
        ({"large_heifers": 100, "small_heifers": 900}, NOT_MET),
        ({"dairy_cows": 500, "beef_cattle": 300}, NOT_MET),
        ({"turkeys": 55000}, ADVICE),
        ({"goats": 100}, NEEDS_INPUT),
    ],
)
def test_the_higher_total_makes_a_large_cafo(head, expected):
    assert result(herd(**head), "spreading.cafo-size") is expected


@cases(
    ("rule", "field", "expected"),
    [
        ("spreading.fields", {}, MET),
        ("spreading.field", {}, MET),
        ("spreading.field", {"spreadable": 41}, NOT_MET),
        ("spreading.field", {"silurian": None}, NEEDS_INPUT),
        ("spreading.field-tested", {}, MET),
        ("spreading.field-tested", {"tested": "2022-11-30"}, NOT_MET),
        ("spreading.tolerable-loss", {"soil_loss": 3}, MET),
        ("spreading.tolerable-loss", {"soil_loss": 3.1}, NOT_MET),
        ("spreading.tolerable-loss", {"soil_loss": None}, NEEDS_INPUT),
    ],
)
def test_a_field_by_itself(rule, field, expected):
    assert result(farm(**field), rule) is expected


@cases(
    ("indexes", "average", "yearly"),
    [
        case("an average under 6", (5, 6, 6, 6), MET, MET),
        case("one year at 12", (12, 4, 4, 4), MET, MET),
        case("one year over 12", (12.1, 2, 2, 2), MET, NOT_MET),
        case("an average over 6", (7, 7, 7, 6), NOT_MET, MET),
        case("one year blank", (2, None, 2, 2), NEEDS_INPUT, NEEDS_INPUT),
        case("one year over 12 and another blank", (13, None, 2, 2), NEEDS_INPUT, NOT_MET),
    ],
)
def test_the_p_index(indexes, average, yearly):
    made = farm()
    for year, index in zip(YEARS, indexes, strict=True):
        crop(made, year, p_index=index)
    assert (result(made, AVERAGE), result(made, YEARLY)) == (average, yearly)


def test_a_mean_just_over_six_does_not_pass():
    made = farm()
    for year in YEARS:
        crop(made, year, p_index=6.1)
    assert result(made, AVERAGE).is_open


@cases(("year", "expected"), [(2019, MET), (2020, NOT_MET)])
def test_the_accounting_period_is_eight_years(year, expected):
    made = farm()
    made.enter(Plan, since=2015)
    for each in range(2015, 2024):
        crop(made, each, p_index=13 if each == year else 2)
    assert result(made, YEARLY) is expected


@cases(("since", "expected"), [(None, NEEDS_INPUT), (2030, NOT_APPLICABLE)])
@cases("rule", [AVERAGE, YEARLY])
def test_no_p_index_is_met_without_an_accounting_period(since, expected, rule):
    made = farm()
    made.enter(Plan, since=since)
    assert result(made, rule) is expected


def test_a_lease_date_does_not_shorten_the_period_of_an_owned_field():
    made = farm(agreed_from="2026-01-01")
    crop(made, 2025, p_index=15)
    assert result(made, YEARLY) is NOT_MET


def test_seven_hundred_cows_are_a_large_cafo():
    made = farm()
    made.enter(HerdGroup, animal_type="dairy-cows", head=700)
    figures = all_figures(made.book)
    assert (figures["cafo_combined_units"].value, figures["cafo_individual_units"].value) == (980, Decimal(1001))
    found = outcome(made, "spreading.cafo-size")
    assert (found.status, bool(found.unverified)) == (NOT_MET, True)


def test_horses_and_veal_calves_count_under_the_permit_rule():
    made = farm()
    made.enter(Plan, livestock=True)
    made.enter(Unlisted, veal=600, horses=350)
    figures = all_figures(made.book)
    assert (figures["cafo_combined_units"].value, figures["cafo_individual_units"].value) == (1000, 700)
