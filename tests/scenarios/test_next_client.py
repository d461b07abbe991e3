"""“New client like this one” keeps the practice, and nothing of the last client."""

import json
from contextlib import closing
from datetime import date

import pytest
from PySide6.QtCore import Qt

from core.model.book import Book
from core.model.edits import Edit
from core.model.passages import Paragraph, Passage, Span
from core.storage.examples import example_content
from core.storage.workbook import Workbook, create_workbook
from reports.filing.next_client import content_like
from worksheets.catalog import CATALOG
from worksheets.compost.records.plan import Narrative
from worksheets.joins.client_names import ClientNames
from worksheets.joins.next_client import PLANS, plan_texts
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner
from worksheets.siting.records.application import ResponsePlan, TrainingPlan
from worksheets.siting.records.approval import Ordinance
from worksheets.spreading.records.season import SpreadingWindow

PRACTICE = {"workbook", "firm", "planner", "engineer", "liner-criteria", "rotations", "rotation-years"}
PLACE = {"ordinance", "site", "climate", "storm"}
TEXTS = {"training-plan", "response-plan", "odor-plan", "compost-plan", "maintenance-plan", "maintenance-tasks"}


def strings(value):
    if isinstance(value, dict | list):
        return {text for each in (value.values() if isinstance(value, dict) else value) for text in strings(each)}
    return {value} if isinstance(value, str) and len(value) > 4 else set()


def stored(path):
    with closing(Workbook(path, CATALOG, write=False)) as workbook:
        return workbook.content()


@pytest.mark.parametrize("example", ["dairy", "compost"])
def test_no_value_of_the_last_client_is_in_the_new_files_bytes(headland, tmp_path, example):
    new, most = tmp_path / "new.headland", tmp_path / "most.headland"
    create_workbook(old := tmp_path / "old.headland", content := example_content(CATALOG, example))
    headland("new", empty := tmp_path / "empty.headland", "--program", *CATALOG.programs)
    assert headland("new", new, "--like", old).status == 0
    ours = json.dumps([each.to_json() for each in content.records if each.table in PRACTICE - {"workbook"}])
    theirs = strings([each.to_json() for each in content.records if each.table not in PRACTICE])
    data, blank = new.read_bytes(), empty.read_bytes()
    assert len(theirs) > 100
    assert [each for each in theirs if each.encode() in data and each.encode() not in blank and each not in ours] == []
    made = stored(new)
    assert {each.table for each in made.records} <= PRACTICE
    assert not made.history
    assert made.records[0].values.get("identity") not in strings([each.to_json() for each in content.records])

    assert headland("new", most, "--like", old, "--same-place", "--texts", *PLANS).status == 0
    made = stored(most)
    assert PRACTICE < {each.table for each in made.records} | PRACTICE <= PRACTICE | PLACE | TEXTS
    assert set(made.files) == {
        file.sha256 for each in made.records if each.table == "firm" for file in each.attachments()
    }
    answers = {name for each in made.records for name, value in each.values.items() if isinstance(value, bool)}
    assert answers <= {"requires_approval", "own_threshold", "threshold_zoned", "stricter"}
    for name in ("Example Dairy", "Example Organics", "Example Compost Yard", "Example Operator", "00 Example Road"):
        assert name.encode() not in most.read_bytes()


def test_a_text_that_names_the_last_client_needs_input(blank):
    spans = (Span(text="At 12 Mill "), Span(text="Lane", bold=True), Span(text=" we turn "))
    live = (Span(text="Quill mix: moisture", live="mix.moisture:1"), Span(text="Pad area", live="pad.area"))
    records = (
        Applicant.new(legal_name="Quillby Farms LLC", contact="Pat Zorn", phone="920-555-0100"),
        Site.new(street="12 Mill Lane"),
        ResponsePlan.new(
            overflow="Call Pat at (920) 555 0100, and QUILLBY's office.", failure="Stop the farm's pumps."
        ),
        Narrative.new(aerobic=Passage(blocks=(Paragraph(spans=(*spans, *live)),)), ph="A meter is used weekly."),
    )
    blank.apply(Edit(blank.book, "").put(*records))
    content = content_like(blank.book, blank.store.file, same_place=False, texts=plan_texts(blank.book))
    said = json.dumps([each.to_json() for each in content.records])
    assert [each for each in ("Pat", "0100", "QUILL", "Quill", "Mill", "Lane", "mix.moisture") if each in said] == []
    assert "pad.area" in said
    book = blank.book.copy(records=content.records)
    assert not book.form(ResponsePlan).overflow.is_answer
    assert book.form(ResponsePlan).failure.value == "Stop the farm's pumps."
    assert book.form(Narrative).ph.text == "A meter is used weekly."
    assert not book.form(Narrative).ph.is_answer


def test_a_planner_who_is_the_operator_is_not_kept(blank):
    for is_operator in (False, True):
        blank.apply(Edit(blank.book, "").put(Planner.new(name="Pat Example", is_operator=is_operator)))
        content = content_like(blank.book, blank.store.file, same_place=True, texts=())
        kept = [each.values for each in content.records if isinstance(each, Planner)]
        assert kept == ([] if is_operator else [{"name": "Pat Example"}])


def test_a_planner_whose_firm_is_the_facility_is_not_kept(blank):
    staff = Planner.new(name="Pat Example", firm="Example Dairy")
    blank.apply(Edit(blank.book, "").put(Site.new(name="Example Dairy"), staff))
    content = content_like(blank.book, blank.store.file, same_place=True, texts=())
    assert not any(isinstance(each, Planner) for each in content.records)


def test_the_window_keeps_what_is_ticked(user, dairy_path, tmp_path):
    user.open(dairy_path)
    government = user.book.form(Ordinance).government.value

    def steps(dialog):
        assert not dialog.texts
        dialog.same_place.click()
        dialog.plans.topLevelItem(0).child(0).setCheckState(0, Qt.CheckState.Checked)
        user.click("Make the workbook…", dialog)

    user.paths.append(tmp_path / "next.headland")
    user.in_dialog(lambda: user.choose("File", "New client like this one"), steps)
    form = user.book.form
    assert (form(Ordinance).government.value, form(Site).county.value) == (government, "Example")
    assert not form(TrainingPlan).safety.is_blank
    assert form(ResponsePlan).overflow.is_blank
    assert form(Applicant).is_blank


def test_the_options_need_like(headland, tmp_path):
    assert headland("new", tmp_path / "a.headland", "--program", "siting", "--same-place").status == 2


def test_a_spreading_windows_name_is_an_ordinary_word_and_a_fields_is_not():
    book = Book(CATALOG, [SpreadingWindow.new(name="Spring"), CropField.new(name="Ridge")], date(2026, 12, 1))
    assert ClientNames(book).out_of_text("Each spring, on the ridge.") == (
        "Each spring, on the [insert the new name or detail]."
    )
