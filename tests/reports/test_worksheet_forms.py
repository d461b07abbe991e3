"""Worksheets 3, 4 and 5 as they are handed in, and the checklist alone."""

import pytest

from core.model.book import Settings
from core.model.edits import Edit
from core.storage.workbook import blank_content
from reports.documents.catalog import reports_of
from reports.documents.parts import Certification, Form, Table, Ticks, flattened
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.documents.siting.worksheet3 import worksheet_3
from reports.documents.siting.worksheet4 import worksheet_4
from reports.documents.siting.worksheet5 import worksheet_5
from reports.filing.rechecking import recheck
from reports.pdf.document import render
from tests.support import example_content, page_texts
from tests.worksheets.support import MET, NOT_MET, dairy, permitted
from tools.entry import Typist
from worksheets.shared.land.fields import CropField
from worksheets.siting.records.runoff import ManurePile
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase
from worksheets.spreading.calc.spreading_map import BARRED, NOT_HELD, spreading_plan
from worksheets.spreading.records.farm import Plan
from worksheets.storage.records.construction import Certification as Certified

CHECKLIST = REPORTS["checklist"]


def example(*programs):
    farm = Typist(example_content())
    if programs:
        farm.book.apply(Edit(farm.book, "").set(farm.book.form(Settings), Settings.programs, programs).changes())
    return farm


def lines_of(section):
    return [part.line for part in flattened([section]) if isinstance(part, Certification)]


def boxes_of(section):
    """Whether each check box on the worksheet's forms is ticked, by its words."""
    cells = (box.value for part in flattened([section]) if isinstance(part, Form) for r in part.rows for box in r.boxes)
    return {words: ticked for cell in cells if isinstance(cell, Ticks) for words, ticked in cell.options}


def is_ticked(section, beginning):
    (ticked,) = (ticked for words, ticked in boxes_of(section).items() if words.startswith(beginning))
    return ticked


def checklist_of(farm):
    printout = Printout(farm.book, CHECKLIST)
    pdf = render(printout, 1, farm.files.__getitem__)
    return printout, pdf, page_texts(pdf)


@pytest.mark.parametrize(
    ("worksheet", "number", "lines"),
    [
        (worksheet_3, 3, ["worksheet-3-applicant", "checklist-planner", "checklist-applicant"]),
        (worksheet_4, 4, ["worksheet-4-engineer"]),
        (worksheet_5, 5, ["worksheet-5-applicant", "worksheet-5-engineer"]),
    ],
)
def test_each_is_certified_by_its_signers_or_under_a_permit_by_the_applicant(worksheet, number, lines):
    section, waived = worksheet(dairy().book), worksheet(permitted(dairy()).book)
    assert (section.anchor, section.new_page, lines_of(section)) == (f"worksheet-{number}", True, lines)
    assert lines_of(waived) == [f"worksheet-{number}-applicant"]
    assert [is_ticked(each, "A copy of the operator's WPDES permit") for each in (section, waived)] == [False, True]
    signatures = (part for part in flattened([section, waived]) if isinstance(part, Certification))
    assert all(each.statement.startswith("I certify") for each in signatures)


@pytest.mark.parametrize("worksheet", [worksheet_3, worksheet_4, worksheet_5])
def test_an_empty_workbook_ticks_nothing(worksheet):
    assert not any(boxes_of(worksheet(Typist(blank_content(["siting"])).book)).values())


def test_worksheet_3_has_its_lettered_columns_and_numbered_lines_in_order():
    parts = list(flattened([worksheet_3(dairy().book)]))
    storage = next(part for part in parts if isinstance(part, Table))
    assert [each.letter for each in storage.columns] == ["", "A", "B", "C", "D", "E"]
    numbers = [row.number for part in parts if isinstance(part, Form) for row in part.rows if row.number]
    assert numbers == ["1", "2a", "2b", "2c", "3", "4", "5", "6"]


def test_worksheet_4_ticks_no_option_that_is_denied_and_shows_the_denial():
    farm = dairy()
    farm.enter(Certified, structure="Pond A", option="d", good_repair=False)
    section = worksheet_4(farm.book)
    assert [letter for letter in "abcde" if is_ticked(section, f"({letter})")] == []
    assert boxes_of(section)["Is in good condition and repair (answered no)"] is False


@pytest.mark.parametrize(("feet", "promised"), [(301, True), (300, False), (None, False)])
def test_worksheet_5_promises_only_what_the_piles_bear_out(feet, promised):
    farm = dairy()
    entries = {"volume": 2000, "depth": 40, "confined": False, "lake": 5000, "diverted": False}
    farm.enter(ManurePile, name="Example pile", stream=feet, **entries)
    section = worksheet_5(farm.book)
    assert is_ticked(section, "No unconfined manure pile") is promised
    assert is_ticked(section, "Runoff is diverted from each") is promised


def test_the_spreading_map_marks_fields_that_may_not_be_used():
    farm = example()
    farm.enter(CropField, name="Ridge", tenure="none")
    marked = {each.label: each.look for each in spreading_plan(farm.book).marks if each.look in (BARRED, NOT_HELD)}
    assert marked == {
        "Lower ledge (barred)": BARRED,
        "Old lease (lease ended)": NOT_HELD,
        "Ridge (no agreement)": NOT_HELD,
    }


@pytest.mark.parametrize(
    ("program", "offered"), [("siting", True), ("spreading", True), ("compost", False), ("septage", False)]
)
def test_the_checklist_is_offered_but_is_never_the_main_report(program, offered):
    names = [each.name for each in reports_of(Typist(blank_content([program])).book)]
    assert names[1:].count("checklist") == offered


@pytest.mark.parametrize("program", ["siting", "spreading"])
def test_the_checklist_takes_two_pages_and_checks_again_from_them(program):
    printout, pdf, pages = checklist_of(example(program))
    assert (len(pages), printout.lacking) == (2, [])
    assert [each.line for each in printout.signatures] == ["checklist-planner", "checklist-applicant"]
    again = recheck("it", pdf)
    assert again.filing.book.form(Settings).programs.value == (program,)
    assert [(each.rule.id, each.status) for each in again.findings] == [
        ("siting.checklist", MET),
        ("siting.checklist-heading", MET),
        ("siting.planner", MET),
    ]
    assert again.disagreements == []


def test_a_no_does_not_hide_a_blank_and_nor_does_the_exemption():
    farm = dairy(sows=100)
    assert lines_of(worksheet_3(farm.book)) == ["worksheet-3-applicant"]
    farm.enter(Answer, question="2", reply="no")
    farm.enter(Answer, question="7", reply=None)
    assert Printout(farm.book, CHECKLIST).lacking == ["These questions have no answer, or one that is in doubt: 7."]


def test_each_contradicted_answer_is_named_on_the_checklist_and_found_again():
    farm = example("spreading")
    farm.enter(LandBase, spread=None, sold=None, other=None)
    farm.enter(Plan, laboratory=False)
    farm.enter(Answer, question="3b", reply="na")
    farm.enter(Answer, question="2", reply="na")
    farm.enter(Answer, question="7", reply="no")
    printout, pdf, pages = checklist_of(farm)
    text = " ".join(pages[-1].split())
    assert len(pages) == 2
    for words in ("(Question 2): the records say otherwise", "(Question 3a): the records say", "7 is answered no"):
        assert words in text
    again = recheck("it", pdf)
    assert again.findings[0].status is NOT_MET
    assert list(map(str, again.findings)) == list(map(str, printout.findings))


def test_two_contradictions_still_fit_on_two_pages():
    farm = example()
    for question in ("2", "5"):
        farm.enter(Answer, question=question, reply="na")
    _, _, pages = checklist_of(farm)
    assert len(pages) == 2
    assert " ".join(pages[1].split()).count("the records say otherwise") == 2
