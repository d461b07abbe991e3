"""Proposing a plan. The small farm's corn needs 165 lb N. Injected, 1,000 gal gives 5 lb, and 1 lb next year."""

import random
from datetime import date

import pytest

from core.programs.catalog import all_findings
from core.rules.verdicts import Status
from core.storage.examples import example_content
from tests.worksheets.spreading.support import FIELD, GROUND, YEARS, check, farm, fertilize, plan, spread
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Regime
from worksheets.spreading.calc.season import manure_for
from worksheets.spreading.planning import proposal
from worksheets.spreading.planning.offers import Offer
from worksheets.spreading.planning.proposal import propose
from worksheets.spreading.planning.shortfall import shortfall_of
from worksheets.spreading.planning.storage import Store
from worksheets.spreading.planning.supplies import supplies_of
from worksheets.spreading.records.applications import Origin, Planned
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Source, Stock
from worksheets.spreading.records.season import SpreadingWindow

SPRING = {"source": "Pond", "name": "Spring", "first": "Apr 15", "last": "May 15", "pre_tillage": True, "depth": 4}


def making(gallons, highest=60_000, **options):
    made = farm(**options)
    made.remove(Source, "Pack")
    made.enter(Source, name="Pond", yearly=gallons)
    made.enter(SpreadingWindow, **SPRING, lowest=3000, highest=highest, step=500)
    return made


def add_field(made, name, crop="corn-silage", **entries):
    made.enter(CropField, name=name, **GROUND | entries)
    for year in YEARS:
        made.enter(CropYear, field=name, year=year, crop=crop, goal=20, p_index=2, tillage="contour")
    made.enter(CropYear, field=name, year=YEARS[0], previous=crop, carryover=0)


def rates(made, found):
    return [(made.book.text(row.field), row.rate.value) for row in found.added]


def accept(made, year=2027):
    found = propose(made.book, year)
    made.book.apply(found.edit.changes())
    return found


def against(book):
    return {(each.key, each.status) for each in all_findings(book) if each.is_adverse}


def test_a_years_manure_goes_on_whole_fields_and_the_book_is_left_alone():
    made = making(400_000)
    found = propose(made.book, 2027)
    (row,) = found.added
    assert (row.rate.value, row.acres.value, row.date.value) == (10_000, 40, date(2027, 4, 30))
    assert row.origin.value is Origin.PROPOSED
    assert not found.unplaced
    assert not made.book.rows(Planned)


def test_what_no_field_can_take_is_stated_with_its_limit_and_the_acres_lacking():
    made = making(2_000_000)
    found = accept(made)
    assert rates(made, found) == [(FIELD, 33_000)]
    (left,) = found.unplaced
    assert (left.amount.value, left.acres_lacking) == (2_000_000 - 40 * 33_000, 21)
    assert "Nitrogen within the crop's need" in left.limits[0].words
    assert left.words.endswith("“Nitrogen within the crop's need” stands in the way on 1 field.")
    assert [each.words for each in shortfall_of(made.book, 2027).unplaced] == [left.words]


def test_rates_keep_to_the_window_and_are_rounded_down():
    made = making(2_000_000, highest=12_300)
    assert rates(made, propose(made.book, 2027)) == [(FIELD, 12_000)]
    made = making(100_000)
    found = propose(made.book, 2027)
    assert not found.added
    assert "100,000 gal on hand is too little to cover a field" in found.unplaced[0].words


def test_two_windows_share_one_fields_room():
    made = making(4_000_000, highest=20_000)
    made.enter(SpreadingWindow, **SPRING | {"name": "Early", "first": "Apr 1", "last": "Apr 10"}, highest=20_000)
    assert sorted(rate for _, rate in rates(made, propose(made.book, 2027))) == [13_000, 20_000]


def test_room_is_left_for_later_fertilizer_and_for_next_years_plan():
    made = fertilize(making(2_000_000), date="2027-06-10", nitrogen=65)
    assert rates(made, propose(made.book, 2027)) == [(FIELD, 20_000)]
    made = making(2_000_000, rotation_years=5)
    made.enter(CropYear, field=FIELD, year=2028, crop="corn-silage", goal=20, p_index=2, tillage="contour")
    plan(made, date="2028-05-01", rate=31_000)
    assert rates(made, propose(made.book, 2027)) == [(FIELD, 10_000)]


def test_the_field_that_needs_phosphorus_comes_first():
    made = making(400_000, soil_p=90)
    add_field(made, "Lean", soil_p=8)
    add_field(made, "Rich", soil_p=70)
    assert rates(made, propose(made.book, 2027)) == [("Lean", 10_000)]


def test_only_proposed_rows_are_replaced():
    made = making(800_000)
    add_field(made, "South")
    plan(made, rate=5000)
    first = accept(made)
    assert rates(made, first) == [("South", 15_000)]
    assert not propose(made.book, 2027).edit.changes()
    made.enter(Source, name="Pond", yearly=600_000)
    second = propose(made.book, 2027)
    assert ([row.id for row in second.removed], rates(made, second)) == ([first.added[0].id], [("South", 10_000)])
    made.book.apply(second.edit.set(second.added[0], Planned.origin, Origin.PINNED).changes())
    made.enter(Source, name="Pond", yearly=400_000)
    assert not propose(made.book, 2027).edit.changes()


def test_a_field_or_a_source_with_too_little_data_is_named():
    made = making(400_000)
    add_field(made, "Untested", soil_p=None)
    made.enter(Source, name="Lagoon", basis="lb/1000 gal")
    found = propose(made.book, 2027)
    assert rates(made, found) == [(FIELD, 10_000)]
    assert [(each.name, CropField.soil_p.label in each.why) for each in found.left_out] == [("Untested", True)]
    assert [each.words for each in found.unplaced] == ["Lagoon: It cannot be planned. Needs: Yearly amount (Lagoon)."]


def test_no_more_is_drawn_than_will_be_on_hand():
    made = making(365 * 4000)
    made.enter(Stock, source="Pond", date="2026-12-01", amount=0)
    found = propose(made.book, 2027)
    assert rates(made, found) == [(FIELD, 150 * 4000 / 40)]
    assert "is made after the last hauling day" in found.unplaced[0].words


def test_what_is_left_of_a_source_that_is_no_longer_made_is_placed():
    made = making(None)
    made.enter(Source, name="Pond", retired=True)
    made.enter(Stock, source="Pond", date="2026-12-01", amount=200_000)
    assert rates(made, propose(made.book, 2027)) == [(FIELD, 5000)]


def test_an_answer_that_the_window_lacks_is_asked_for_there():
    made = making(200_000, silurian=True, bedrock=4)
    made.enter(SpreadingWindow, **SPRING | {"pre_tillage": None})
    (note,) = propose(made.book, 2027).left_out
    assert note.why.startswith("Needs: Pre-tillage. Give it in the spreading window")


def test_a_standing_crop_is_not_torn_up():
    made = making(200_000)
    made.remove(CropField)
    add_field(made, "Hay", "grass-hay")
    assert "tear up" in propose(made.book, 2027).unplaced[0].limits[0].why
    made.enter(SpreadingWindow, source="Pond", name="After first cut", first="Jun 1", last="Jun 15", method="surface")
    assert rates(made, propose(made.book, 2027)) == [("Hay", 5000)]


def test_storage_fills_on_the_day_that_arithmetic_gives():
    store = Store(date(2027, 1, 1), date(2027, 1, 31), 500, 100, 2000, {date(2027, 1, 21): 300}, is_measured=True)
    assert store.overflow() == (date(2027, 1, 16), 500 + 3000 - 300 - 2000)
    assert store.spare(date(2027, 1, 11)) == 1500
    assert store._replace(draws={date(2027, 1, 13): 1500}).spare(date(2027, 1, 11)) == 200


def test_a_row_that_the_ordinary_check_fails_is_cut_back(monkeypatch):
    def too_generous(*arguments, offer_of=proposal.offer_of):
        offer = offer_of(*arguments)
        return offer._replace(most=80) if isinstance(offer, Offer) else offer

    monkeypatch.setattr(proposal, "offer_of", too_generous)
    made = making(2_000_000)
    assert rates(made, accept(made)) == [(FIELD, 32_000)]
    assert not against(made.book)


def test_progress_rises_and_can_cancel():
    made, shares = making(400_000), []
    propose(made.book, 2027, shares.append)
    assert (shares, shares[-1]) == (sorted(shares), 1)

    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        propose(made.book, 2027, cancel)


def test_the_dairys_manure_is_placed_or_accounted_for():
    made = Typist(example_content(CATALOG, "dairy"))
    made.remove(Planned)
    made.remove(SpreadingWindow)
    assert next(each.fills for each in shortfall_of(made.book, 2027).unplaced if each.name == "Pond A")
    found = accept(made)
    assert not any(each.fills for each in found.unplaced if each.name == "Pond A")
    assert found.added
    assert not against(made.book)
    stated = {each.name: each.amount.value for each in found.unplaced}
    for source in made.book.rows(Source):
        left = manure_for(made.book, source, 2027).unplaced.value
        assert stated.get(source.name.text, 0) == max(round(left), 0)


def random_farm(chance):
    pick = chance.choice
    made = farm(cafo=pick([True, False]), sited=pick([True, False]))
    made.enter(Regime, permitted=pick([True, False]))
    made.enter(Plan, strategy=pick(["p-index", "soil-test"]))
    for number in range(4):
        ground = {"acres": pick([12, 25, 40]), "soil_p": pick([10, 60, 120, 220, None]), "slope": pick([2, 8])}
        ground |= {"silurian": pick([True, False]), "bedrock": pick(["1.5", "2.5", 4, 12, 30])}
        ground |= {"leaching": pick(["none", "none", "r"]), "stream": pick([None, None, 120])}
        add_field(made, name := f"Field {number}", pick(["corn-silage", "corn-silage", "grass-hay"]), **ground)
        if pick([True, False]):
            spread(made, field=name, acres=ground["acres"], rate=pick([3000, 12_000]), date="2026-10-20")
        if pick([True, False, False]):
            plan(made, field=name, acres=ground["acres"], rate=pick([3000, 20_000]), date="2027-05-20")
    for source, unit in (("Pond", 1000), ("Pack", 1)):
        made.enter(Source, name=source, yearly=unit * pick([300, 1500, 6000]))
        for name, first, last in chance.sample(
            [("A", "Dec 1", "Dec 20"), ("B", "Mar 1", "Apr 9"), ("C", "May 1", "Jun 9")], 2
        ):
            method = pick(["surface", "incorporated", "injected" if source == "Pond" else "surface"])
            made.enter(SpreadingWindow, source=source, name=name, first=first, last=last, method=method)
    return made


@pytest.mark.parametrize("seed", range(12))
def test_no_proposal_adds_a_failure(seed):
    made = random_farm(random.Random(seed))
    before, again = against(made.book), propose(made.book, 2027)
    found = accept(made)
    assert found.added
    assert against(made.book) <= before
    assert [row.values for row in found.added] == [row.values for row in again.added]


def in_winter(first, last, **options):
    made = making(2_000_000, **options)
    made.remove(SpreadingWindow)
    made.enter(SpreadingWindow, source="Pond", name="Winter", first=first, last=last, method="surface")
    return made


def test_a_winter_row_is_tried_on_frozen_ground_and_keeps_to_the_winter_rate():
    (row,) = propose(in_winter("Jan 5", "Jan 25").book, 2027).added
    assert (row.frozen.value, row.rate.value) == (True, 7000)


@pytest.mark.parametrize("options", [{"cafo": True}, {"stream": 200}, {"silurian": True, "bedrock": 4}])
@pytest.mark.parametrize("days", [("Dec 5", "Dec 25"), ("Mar 1", "Mar 31")])
def test_nothing_is_proposed_in_winter_that_frost_would_forbid(days, options):
    assert not propose(in_winter(*days, **options).book, 2027).added


@pytest.mark.parametrize(("day", "is_open"), [("2027-01-15", True), ("2027-04-15", False)])
def test_a_plan_for_winter_does_not_pass_by_supposing_a_thaw(day, is_open):
    made = plan(farm(cafo=True), date=day, method="surface", depth=None)
    assert check(made, "spreading.winter-liquid-frozen").is_open is is_open


@pytest.mark.parametrize(
    ("origin", "logged", "planned"),
    [
        ("proposed", {}, 0),
        ("pinned", {}, 0),
        (None, {}, 120_000),
        ("pinned", {"acres": 10}, 120_000),
        ("pinned", {"date": "2026-11-10"}, 120_000),
    ],
)
def test_a_proposed_row_that_is_spread_early_in_its_window_counts_once(origin, logged, planned):
    made = making(800_000)
    made.enter(SpreadingWindow, **SPRING | {"name": "Late", "first": "Nov 15", "last": "Dec 15"}, method="injected")
    plan(spread(made, **{"date": "2026-11-20"} | logged), date="2026-12-05", origin=origin)
    (supply,) = supplies_of(made.book, 2027)
    assert manure_for(made.book, supply.source, 2027).planned.value == sum(supply.store.draws.values()) == planned


def test_a_field_that_was_spread_in_a_window_gets_no_second_row_there():
    made = making(800_000)
    made.enter(SpreadingWindow, **SPRING | {"first": "Nov 15", "last": "Dec 15"}, method="injected")
    assert not propose(spread(made, date="2026-11-20").book, 2027).added


def test_a_row_for_the_rest_of_a_field_is_still_to_spread():
    made = making(800_000)
    made.enter(SpreadingWindow, **SPRING | {"first": "Nov 15", "last": "Dec 15"}, method="injected")
    plan(spread(made, date="2026-11-20", acres=25), date="2026-12-05", acres=15, origin="pinned")
    assert manure_for(made.book, made.book.rows(Source)[0], 2027).planned.value == 15 * 3000


@pytest.mark.parametrize(("logged", "status"), [("2026-11-20", Status.ADVICE), ("2026-11-10", Status.MET)])
def test_an_entered_row_that_may_be_spread_already_is_pointed_out(logged, status):
    made = making(800_000)
    made.enter(SpreadingWindow, **SPRING | {"first": "Nov 15", "last": "Dec 15"}, method="injected")
    assert check(plan(spread(made, date=logged), date="2026-12-05"), "spreading.plan-logged") is status


def test_everything_that_a_field_lacks_is_named_at_once():
    made = making(200_000, soil_group=None, clear=None, soil_loss=None, tolerable=None, soil_p=None)
    (note,) = propose(made.book, 2027).left_out
    lacking = (CropField.soil_group, CropField.clear, CropField.soil_loss, CropField.tolerable, CropField.soil_p)
    assert [each.label for each in lacking if each.label not in note.why] == []
