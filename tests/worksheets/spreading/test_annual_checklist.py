"""DATCP's annual checklist: what the year's records decide, and what is left to the planner."""

import pytest

from core.layout.blocks import offers
from tests.support import example_content
from tests.worksheets.spreading.support import SOLID, farm, fertilize, plan, spread
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, result
from tools.entry import Typist
from worksheets.jobs.season import SEASON_JOB
from worksheets.shared.land.fields import CropField
from worksheets.shared.replies import Reply
from worksheets.shared.site.people import Planner
from worksheets.spreading.pages.checklist import ANNUAL_CHECKLIST
from worksheets.spreading.records.checklist import AnnualChecklist, ItemAnswer, answers_for
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Estimate, Source
from worksheets.spreading.rules.checklist import answer_to, evidence_in_words

YES, NO, NA = Reply.YES, Reply.NO, Reply.NOT_APPLICABLE
WINTER = {"date": "2027-01-10", "method": "surface", "hours": None, "depth": None, "frozen": True}


def replies(made, *numbers, year=2027):
    return [answer_to(made.book, made.book.slot(ItemAnswer, str(year), each)).reply for each in numbers]


def say(made, item, reply, year=2027):
    return made.enter(ItemAnswer, year=str(year), item=item, reply=reply)


def test_no_finding_opens_until_a_checklist_is_started():
    made = plan(farm(soil_loss=9))
    assert ANNUAL_CHECKLIST.findings(made.book) == []
    made.enter(AnnualChecklist, year="2027", kind="initial")
    assert result(made, "spreading.checklist-heading") is NEEDS_INPUT
    assert result(made, "spreading.checklist-item") is NOT_MET
    made.enter(AnnualChecklist, year="2027", kind=None)
    assert ANNUAL_CHECKLIST.findings(made.book) == []


def test_the_dairys_checklist_is_complete():
    made = Typist(example_content())
    assert result(made, "spreading.checklist-heading") is MET
    assert result(made, "spreading.checklist-item") is MET


def test_an_empty_plan_is_never_a_yes():
    made = spread(farm())
    for answer in answers_for(made.book, 2027):
        say(made, answer.number, "yes")
    assert {answer_to(made.book, each).reply for each in answers_for(made.book, 2027)} == {None}


def test_a_sound_plan_answers_only_what_its_rules_test_whole():
    made = plan(farm())
    assert replies(made, "1b", "1i", "1j", "1m", "1n") == [YES] * 5
    assert replies(made, "1c", "1f", "1o", "1q", "1r", "1s", "2c", "2f") == [NA] * 8
    assert replies(made, "1a", "1d", "1e", "1g", "1k", "1l", "1p", "2a", "2b") == [None] * 9


@pytest.mark.parametrize(
    ("field", "number", "expected"),
    [
        ({"soil_loss": 4}, "1j", NO),
        ({"soil_loss": None}, "1j", None),
        ({"tested": "2022-01-01"}, "1b", NO),
        ({"samples": None}, "1b", None),
        ({"private_well": 40}, "1m", NO),
        ({"community_well": 900}, "1n", NO),
        ({"clear": None}, "1m", None),
        ({"clear": None}, "1r", None),
        ({"stream": 200}, "1r", YES),
    ],
)
def test_a_failure_is_a_no_and_a_blank_is_open(field, number, expected):
    assert replies(plan(farm(**field)), number) == [expected]


def test_the_planner_cannot_answer_over_a_failure_or_a_blank():
    made = plan(farm(soil_loss=None), rate=60_000)
    say(made, "1e", "yes")
    say(made, "1j", "yes")
    assert replies(made, "1e", "1j") == [NO, None]


def test_a_failure_counts_only_in_its_own_crop_year():
    made = plan(spread(farm(), rate=34_000))
    say(made, "1e", "yes")
    assert (replies(made, "1e", year=2026), replies(made, "1e")) == ([NO], [YES])


def test_an_answer_is_not_carried_into_the_next_year():
    made = plan(spread(farm()))
    say(made, "1k", "yes", 2026)
    assert (replies(made, "1k", year=2026), replies(made, "1k")) == ([YES], [None])


def test_winter_setbacks_are_told_apart():
    assert replies(plan(farm(stream=200), SOLID, **WINTER), "2c", "2e") == [NO, YES]
    assert replies(plan(farm(private_well=200), SOLID, **WINTER), "2c", "2e") == [YES, NO]


@pytest.mark.parametrize("gap", [{"field": None}, {"date": None}, {"source": None}, {"acres": 400}])
def test_an_unsound_entry_keeps_the_items_on_applications_open(gap):
    assert replies(plan(plan(farm()), **gap), "1m", "2f") == [None, None]


def test_fertilizer_near_water_is_left_to_the_planner():
    assert replies(fertilize(spread(farm(stream=200)), nitrogen=10), "1r", year=2026) == [None]


def test_a_record_contradicts_the_planners_own_answer():
    made = plan(farm(), SOLID, **WINTER)
    made.enter(Plan, laboratory=False)
    made.enter(CropField, name="North", features="channels")
    for number, reply in (("1a", "yes"), ("1e", "na"), ("1k", "na"), ("2a", "na")):
        answer = say(made, number, reply)
        assert answer_to(made.book, answer).verdict.status is NOT_MET
        assert "the records say otherwise" in evidence_in_words(made.book, answer)
    assert replies(made, "1a", "1e", "1k", "2a") == [NO, None, None, None]


def test_a_planners_no_stands_over_the_records():
    made = plan(farm())
    say(made, "1j", "no")
    assert replies(made, "1j") == [NO]


@pytest.mark.parametrize(("tested", "expected"), [("2024-01-01", NA), ("2022-01-01", None), (None, None)])
def test_a_sited_farm_may_pass_over_interim_soil_tests_only_if_every_field_is_tested(tested, expected):
    made = plan(farm(sited=True, tested=tested))
    say(made, "1c", "na")
    assert replies(made, "1c") == [expected]


def test_a_row_with_no_date_is_no_plan_for_any_year():
    made = plan(farm(), date=None)
    say(made, "1k", "yes")
    assert replies(made, "1j", "1k") == [None, None]


def test_a_winter_plan_that_supposes_a_thaw_does_not_pass_over_the_winter_items():
    assert replies(plan(farm(stream=200), SOLID, **WINTER | {"frozen": False}), "2c") == [None]


def test_land_whose_lease_ends_before_the_season_does_not_show_enough_acres():
    made = Typist(example_content())
    assert replies(made, "1h") == [YES]
    made.enter(CropField, name="Creek", tenure="rented", agreed_to="2027-03-01")
    assert replies(made, "1h") == [None]


def test_the_jobs_own_steps_take_the_yearly_amounts_and_the_planner():
    made = plan(farm())
    made.enter(Plan, livestock=True)
    book = made.book

    def is_offered(entry):
        return any(offers(step.blocks(book), entry.place.key) for step in SEASON_JOB.steps_in(book))

    assert is_offered(book.rows(Source)[0].yearly) and is_offered(book.form(Planner).name)
    made.enter(AnnualChecklist, year="2027", kind="initial")
    assert is_offered(book.form(Estimate).herd_size) and is_offered(book.form(Estimate).all_listed)
