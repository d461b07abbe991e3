"""NR 151.09: whether a standard can be enforced on a field, and whether it is met."""

from tests.worksheets.spreading.support import FIELD, case, cases, check, farm, on_bedrock, spread
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, outcome, result
from worksheets.shared.land.fields import CropField
from worksheets.spreading.pages.enforcement import is_met
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.notices import Case
from worksheets.spreading.records.winter import Stack

CASE = {"field": FIELD, "standard": "151.075", "cropland": "existing", "once_met": False, "eligible": True}


@cases(
    ("entries", "paragraph", "enforceable"),
    [
        case("new cropland", {"cropland": "new"}, "(d)", True),
        case("once met", {"once_met": True}, "(b)", True),
        case("no eligible costs", {"eligible": False}, "(c)2.", True),
        case("a storage permit requires the plan", {"standard": "151.07", "storage_permit": True}, "(c)3.", True),
        case("a storage permit under another standard", {"storage_permit": True}, "(c)1.", False),
        case("an offer with no notice", {"offer": 70}, "(c)1.", False),
        case("an offer of 69%", {"offer": 69, "notice": "2026-01-01"}, "(c)1.", False),
        case("an offer of 70%", {"offer": 70, "notice": "2026-01-01"}, "(c)1.", True),
        case("89% in hardship", {"offer": 89, "notice": "2026-01-01", "hardship": True}, "(c)1.", False),
        case("90% in hardship", {"offer": 90, "notice": "2026-01-01", "hardship": True}, "(c)1.", True),
    ],
)
def test_enforceability(entries, paragraph, enforceable):
    made = farm()
    made.enter(Case, **CASE | entries)
    found = outcome(made, "spreading.enforceable")
    assert (found.status, found.citation) == (ADVICE, f"NR 151.09(3){paragraph}")
    assert found.verdict.message.startswith("Enforceable") is enforceable


@cases("blank", ["cropland", "once_met", "eligible"])
def test_a_blank_leaves_enforceability_unknown(blank):
    made = farm()
    made.enter(Case, **CASE | {blank: None})
    assert result(made, "spreading.enforceable") is NEEDS_INPUT


@cases(
    ("due", "expected"), [("2026-03-01", ADVICE), ("2026-03-02", None), ("2029-01-01", None), ("2029-01-02", ADVICE)]
)
def test_a_notice_allows_sixty_days_to_three_years(due, expected):
    made = farm()
    made.enter(Case, **CASE, notice="2026-01-01", due=due)
    assert result(made, "spreading.notice-period") is expected


@cases(
    ("standard", "kind", "entries", "expected"),
    [
        case("bedrock, all in order", "151.075", Plan, {}, MET),
        case("bedrock, too little soil", "151.075", CropField, {"name": FIELD, "bedrock": 1}, NOT_MET),
        case("bedrock, a contaminated well", "151.075", Plan, {"wells": False}, NOT_MET),
        case("bedrock, a plan that ignores pathogens", "151.075", Plan, {"pathogens": False}, NOT_MET),
        case("bedrock, no current plan", "151.075", Plan, {"current": False}, NOT_MET),
        case("bedrock, a field that erodes", "151.075", CropField, {"name": FIELD, "soil_loss": 4}, NOT_MET),
        case(
            "bedrock, a winter stack on thin soil",
            "151.075",
            Stack,
            {"site": "A", "begun": "2026-02-01", "field": FIELD, "bedrock": 4, "wintry": True},
            NOT_MET,
        ),
        case("nutrients, all in order", "151.07", Plan, {}, MET),
        case("nutrients, no current plan", "151.07", Plan, {"current": False}, NOT_MET),
    ],
)
def test_a_standard_is_met_only_if_all_of_it_is(standard, kind, entries, expected):
    made = spread(on_bedrock(10))
    made.enter(kind, **entries)
    assert is_met(made.book, made.enter(Case, **CASE | {"standard": standard})).status is expected


@cases(
    ("standard", "field", "plan", "expected"),
    [
        case("erosion, within T", "151.02", {}, {}, MET),
        case("erosion, above T", "151.02", {"soil_loss": 4}, {}, NOT_MET),
        case("erosion, on a farm with no current plan", "151.02", {}, {"current": False}, MET),
        case("tillage, which only an answer shows", "151.03", {}, {}, NOT_APPLICABLE),
        case("tillage, up to the bank", "151.03", {"stream": 4}, {}, NOT_MET),
        case("P Index, in order", "151.04", {}, {}, MET),
        case("P Index, with nutrients applied to water", "151.04", {}, {"banks": False}, NOT_MET),
        case("nutrients, within a setback of the 2015 edition", "151.07", {"conduit": 50}, {}, NOT_MET),
        case("nutrients, on too little soil", "151.07", {"silurian": True, "bedrock": "1.9"}, {}, MET),
    ],
)
def test_each_standard_answers_to_its_own_rules(standard, field, plan, expected):
    made = spread(farm(**field))
    made.enter(Plan, **plan)
    assert is_met(made.book, made.enter(Case, **CASE | {"standard": standard})).status is expected


def test_enforceability_is_not_judged_until_a_case_is_entered():
    assert check(farm(), "spreading.enforceable") is NOT_APPLICABLE


def test_a_plan_that_dnr_has_not_approved_does_not_hide_that_it_may_not_be_current():
    made = spread(farm(cafo=True))
    made.enter(Plan, current=None, approved=False)
    assert is_met(made.book, made.enter(Case, **CASE | {"standard": "151.07"})).status is NEEDS_INPUT
