"""Named rotations, rolling on, and the years that a field lacks."""

import pytest

from core.layout.blocks import Action, Note, flattened, offers
from core.model.edits import Edit
from core.rules.checking import rule_findings
from tests.worksheets.spreading.support import FIELD, GROUND, crop, farm
from tests.worksheets.support import MET, NEEDS_INPUT, result
from worksheets.joins.next_client import carried
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.rotations import crop_row
from worksheets.spreading.calc.season import Season
from worksheets.spreading.pages.rotations import ROTATIONS
from worksheets.spreading.records.rotations import FieldRotation, Rotation, RotationYear
from worksheets.spreading.rules.rotations import every_year


def with_rotation(made, **choice):
    made.enter(Rotation, name="Cash")
    for number, (grown, goal) in enumerate([("corn-grain", 180), ("soybean", 55), ("corn-silage", None)], 1):
        made.enter(RotationYear, rotation="Cash", number=number, crop=grown, goal=goal, tillage="none")
    made.enter(FieldRotation, **{"field": FIELD, "rotation": "Cash", "since": 2027, "number": 1} | choice)
    return made


def buttons(made):
    blocks = flattened(ROTATIONS.blocks(made.book))
    return {each.remedy.description.split()[0]: each.remedy for each in blocks if isinstance(each, Action)}


def press(made, word):
    edit = Edit(made.book, "")
    for entry in buttons(made)[word].entries:
        edit.set(*entry)
    made.book.apply(edit.changes())


def grown(made, name=FIELD):
    rows = (row for row in made.book.rows(CropYear) if made.book.text(row.field) == name)
    return {row.year.value: (row.crop.value, row.goal.value) for row in rows if row.year.value >= 2027}


def test_a_rotation_fills_a_new_field_from_the_chosen_place():
    made = farm()
    south = made.enter(CropField, name="South")
    press(with_rotation(made, field="South", number=2), "Fill")
    assert grown(made, "South") == {2027: ("soybean", 55), 2028: ("corn-silage", None), 2029: ("corn-grain", 180)}
    assert (south.rotation_start.value, south.rotation_years.value) == (2027, 3)
    assert list(buttons(made)) == ["Roll"]


def test_a_crop_is_replaced_only_when_asked_and_loses_its_p_index():
    made = with_rotation(farm())
    crop(made, 2027, phosphate_need=65, potash_need=145, lime_need=2)
    press(made, "Fill")
    assert grown(made) == {2027: ("corn-silage", 20), 2028: ("soybean", 55), 2029: ("corn-silage", 20)}
    press(made, "Replace")
    assert crop(made, 2027).values.keys().isdisjoint({"phosphate_need", "potash_need", "lime_need"})
    assert grown(made)[2027] == ("corn-grain", 180)
    assert crop(made, 2027).p_index.is_blank and crop(made, 2026).p_index.value == 2
    (field,) = made.book.rows(CropField)
    assert field.rotation_years.value == 3 and field.soil_loss.is_blank


@pytest.mark.parametrize("entries", [{"harvest": 21}, {"harvested": "2026-09-20"}])
def test_a_harvested_crop_is_never_replaced(entries):
    made = with_rotation(farm(), since=2026)
    row = crop(made, 2026, **entries)
    press(made, "Replace")
    assert row.crop.value == "corn-silage" and grown(made)[2027] == ("soybean", 55)


def test_a_past_year_is_never_replaced():
    made = with_rotation(farm(), since=2025)
    press(made, "Replace")
    assert [crop(made, year).crop.value for year in (2025, 2026)] == ["corn-silage", "soybean"]


@pytest.mark.parametrize("choice", [{"since": None}, {"number": None}, {"number": 4}])
def test_an_incomplete_choice_fills_nothing(choice):
    assert list(buttons(with_rotation(farm(), **choice))) == ["Roll"]


def test_a_rotation_with_a_gap_fills_nothing():
    made = with_rotation(farm())
    made.enter(RotationYear, rotation="Cash", number=5, crop="oats")
    assert list(buttons(made)) == ["Roll"]


def test_rolling_on_repeats_the_last_round_and_copies_no_measurement():
    made = farm()
    made.enter(Season, year=2027)
    crop(made, 2024, crop="oats", goal=80, harvest=85, residue=30)
    made.enter(CropField, name="Given up", **GROUND | {"tenure": "rented", "agreed_to": "2027-12-31"})
    made.enter(CropYear, field="Given up", year=2024, crop="oats")
    made.enter(CropField, name="New")
    notes = [each.text for each in flattened(ROTATIONS.blocks(made.book)) if isinstance(each, Note)]
    assert notes == ["No rotation gives a crop for 2028 on: New."]
    press(made, "Roll")
    assert made.book.form(Season).year.value == 2028
    assert grown(made) == {2028: ("oats", 80)} | dict.fromkeys([2027, 2029, 2030, 2031], ("corn-silage", 20))
    assert set(crop(made, 2028).values) == {"field", "year", "crop", "goal", "tillage"}
    assert grown(made, "Given up") == grown(made, "New") == {}


def test_rolling_on_follows_the_named_rotation_and_keeps_what_is_entered():
    made = with_rotation(farm())
    made.enter(Season, year=2027)
    crop(made, 2029, crop="oats")
    press(made, "Roll")
    assert [grown(made)[year] for year in (2028, 2029, 2030)] == [("soybean", 55), ("oats", None), ("corn-grain", 180)]


def test_one_finding_asks_for_every_missing_year_in_the_grid():
    made = farm()
    assert result(made, "spreading.crop-years") is MET
    made.remove(CropYear, *(f"{FIELD} · {year}" for year in (2024, 2026, 2027)))
    assert result(made, "spreading.crop-years") is NEEDS_INPUT
    (finding,) = rule_findings(made.book, every_year)
    assert [place.record.year.value for place in finding.missing] == [2024, 2026, 2027]
    assert all(offers(ROTATIONS.blocks(made.book), place.key) for place in finding.missing)


def test_a_blank_year_never_takes_the_id_of_a_row_that_was_moved():
    book = farm().book
    field = book.rows(CropField)[0]
    book.apply(Edit(book, "").set(moved := crop_row(book, field, 2030), CropYear.year, 2031).changes())
    assert crop_row(book, field, 2030).id != moved.id


def test_the_next_client_gets_the_rotations_without_goals_or_fields():
    records = list(carried(with_rotation(farm()).book, same_place=False, texts=()))
    (rotation,) = (each for each in records if isinstance(each, Rotation))
    years = [(each.rotation.value, each.crop.value, each.goal.value) for each in records if type(each) is RotationYear]
    assert years == [(rotation.id, each, None) for each in ("corn-grain", "soybean", "corn-silage")]
    assert not any(isinstance(each, FieldRotation | CropYear) for each in records)
