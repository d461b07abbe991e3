"""The annual checklist on paper, checked again from its PDF, and on a blank whose wording is made up."""

import pytest

from reports.documents.catalog import report_named
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.filing.filings import fresh_pdf
from reports.filing.rechecking import page_disagreements
from reports.forms.blanks import open_blank
from reports.forms.filling import MappedForm
from reports.forms.matching import propose
from tests.reports.forms.blanks import Sheet
from tests.reports.forms.test_forms import text_in
from tests.support import example_content, page_texts
from tests.worksheets.spreading.support import farm, plan
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.spreading.records.checklist import ItemAnswer


def printout_of(made, year="2027"):
    return Printout(made.book, report_named(made.book, "nutrient-checklist", year))


def statuses(printout):
    return {each.key: each.status for each in printout.findings}


@pytest.fixture(scope="module")
def example():
    return printout_of(Typist(example_content()))


def test_the_dairys_checklist_can_be_signed_and_checked_again_alone(example):
    assert example.lacking == [] and [each.line for each in example.signatures] == ["nutrient-checklist-planner"]
    pdf = fresh_pdf(example, example_content().files.get)
    assert "model-recalled" in " ".join(page_texts(pdf)[0].split())
    filing = read_embedded(CATALOG, pdf, "checklist.pdf")
    assert statuses(filing.printout) == statuses(example)
    assert page_disagreements(filing, pdf, "checklist.pdf") == []


def test_a_checklist_that_is_not_started_is_a_draft_with_its_own_years_failures():
    made = plan(farm(soil_loss=4))
    made.enter(ItemAnswer, year="2026", item="1k", reply="yes", basis="Last year's walk.")
    printout = printout_of(made)
    pdf = fresh_pdf(printout, {}.get)
    text = " ".join(" ".join(page_texts(pdf)).split())
    assert "DRAFT" in text and "Soil loss is within T" in text and "Last year" not in text
    assert statuses(read_embedded(CATALOG, pdf, "checklist.pdf").printout) == statuses(printout)


def test_it_fills_a_blank(example):
    (sheet := Sheet()).new_page("Nutrient Management Checklist")
    sheet.item("1. Farm", ["County", "Growing season year"])
    columns = {460: "Yes", 500: "No", 540: "NA"}
    for x, answer in columns.items():
        sheet.text(x - 2, sheet.y + 10, answer, bold=True)
    sheet.y += 14
    for words in (
        "1j. Soil loss is within T on the critical soil of each field over the rotation",
        "2c. In winter, manure on frozen or snow-covered ground stays out of the SWQMA",
        "1k. The herd is vaccinated every spring",
    ):
        sheet.text(40, sheet.y + 13, words)
        for x, answer in columns.items():
            sheet.box(f"{words.partition('.')[0]} {answer}", x, sheet.y + 5, 10, 10, check=True)
        sheet.y += 20
    blank = open_blank("blank.pdf", sheet.pdf())
    proposed = propose(blank, example)
    pdf = fresh_pdf(example, example_content().files.get, MappedForm(blank, proposed))
    spots = {
        name: next(each for each in proposed.boxes if each.rect.holds(x, y)) for name, (_, x, y) in sheet.boxes.items()
    }
    shown = {name: text for name, spot in spots.items() if (text := text_in(pdf, spot))}
    assert shown.pop("1 County") and shown == {"1 Growing season year": "2027", "1j Yes": "X", "2c NA": "X"}


def test_it_is_signed_by_the_planner_and_verifies(example, headland, certificates, tmp_path):
    (pdf := tmp_path / "checklist.pdf").write_bytes(fresh_pdf(example, example_content().files.get))
    assert headland("sign", pdf, "--role", "planner", "--certificate", certificates["planner"]).status == 0
    verified = headland("verify", pdf)
    assert verified.status == 0 and "nutrient-checklist-planner: unaltered" in verified.out
