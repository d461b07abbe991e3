"""Blanks with the habits of forms that are made in a word processor. The wording is made up."""

import pytest

from reports.documents.embedded import read_embedded
from reports.filing.rechecking import page_disagreements
from tests.reports.forms.blanks import Sheet, application
from tests.reports.forms.test_forms import filled, matched, text_in
from tests.support import page_texts
from worksheets.catalog import CATALOG


def shown_on(sheet):
    form, boxes = matched(sheet)
    pdf = filled(form)
    return {name: text_in(pdf, spot) for name, spot in boxes.items()}, pdf


def ruled(sheet, edges, rows):
    """A table with every cell ruled. A cell is its words, or a list that holds the name of its field."""
    for row in rows:
        for left, right, cell in zip(edges, edges[1:], row, strict=False):
            sheet.canvas.rect(left, 792 - sheet.y - 22, right - left, 22)
            if isinstance(cell, list):
                sheet.box(cell[0], left + 2, sheet.y + 2, right - left - 4, 18)
            else:
                sheet.text(left + 3, sheet.y + 14, cell, bold=row is rows[0])
        sheet.y += 22
    sheet.y += 20


def line(sheet, name, words, after=""):
    sheet.text(40, sheet.y + 11, words)
    left = 44 + sheet.canvas.stringWidth(words, "Helvetica", 8)
    sheet.box(name, left, sheet.y, 80)
    sheet.text(left + 84, sheet.y + 11, after)
    sheet.y += 40


def test_a_table_with_an_example_row_and_printed_factors_is_filled():
    (sheet := Sheet()).new_page("Worksheet 1 - Animal Units")
    rows = [
        ["", "Livestock Type", "Factor", "No. of Head", "Animal Units"],
        ["Example", "Milking & Dry Cows", "1.4 x", "800", "= 1120 AU"],
        ["Dairy", "Milking and Dry Cows", "1.4 x", ["cows"], ["cow units"]],
        ["", "Calves (up to 400 lbs.)", "0.2 x", ["calves"], ["calf units"]],
        ["", "Calves (under 600 lbs.)", "0.5 x", ["beef"], ["beef units"]],
    ]
    ruled(sheet, [40, 100, 300, 390, 480, 572], rows)
    line(sheet, "total", "Total Animal Units for Entire Facility =")
    assert shown_on(sheet)[0] == {
        "cows": "985",
        "cow units": "1,379",
        "calves": "300",
        "calf units": "60",
        "beef": "",
        "beef units": "",
        "total": "1,783.9 AU",
    }


def test_a_lettered_column_never_takes_its_neighbor():
    (sheet := Sheet()).new_page("Worksheet 3 - Waste and Nutrient Management")
    sheet.text(40, sheet.y, "Part A. Waste Generation and Storage Summary", 11, bold=True)
    sheet.y += 10
    headings = ["Description of Storage", "Column A: Storage Capacity", "Column D: Total Avg. Annual Volume"]
    ruled(sheet, [40, 200, 380, 572], [headings, *([[f"{each}{n}"] for each in "nad"] for n in (1, 2))])
    form, boxes = matched(sheet)
    assert [text_in(filled(form), boxes[name]) for name in ("n1", "n2")] == ["Pond A", "Pond B"]
    assert boxes["d1"].value.endswith("D Total yearly volume")


def test_lines_are_known_by_their_arithmetic_and_a_printed_unit_is_not_repeated():
    (sheet := Sheet()).new_page("Worksheet 3, Part B - Land Base")
    line(sheet, "share", "2a. Percent of waste applied to land:", "%")
    line(sheet, "units", "3. Multiply the percent in line 2a by the number in line 1. Result:")
    line(sheet, "acres", "4. Total acres of cropland currently available:", "acres")
    line(sheet, "ratio", "5. Divide the figure in line 4 by that in line 3:")
    sheet.new_page("Worksheet 3, Part B - Land Base")
    line(sheet, "inverse", "5. Divide the figure in line 3 by that in line 4:")
    shown, pdf = shown_on(sheet)
    assert shown == {"share": "100", "units": "1,783.9 AU", "acres": "2,450", "ratio": "1.37 acres/AU", "inverse": ""}
    assert page_disagreements(read_embedded(CATALOG, pdf, "filing.pdf"), pdf, "filing.pdf") == []


def test_an_owner_who_is_on_the_form_in_full_is_not_continued():
    pages = page_texts(filled(matched(application(owners=1))[0]))
    continued = " ".join(pages[2:]).partition("Principal owners or officers")[2].partition("Area map")[0]
    assert "Example Partner" in continued and "Example Operator" not in continued


@pytest.mark.parametrize(
    ("words", "expected"), [("Range # (E or W)", "24 E"), ("Range E/W", "24 E"), ("Range #", "24")]
)
def test_a_range_has_its_side_where_the_box_asks_for_both(words, expected):
    (sheet := Sheet()).new_page("Application for Local Approval")
    sheet.item("7. Description of Proposed Livestock Facility", ["Town #", words, "Section"])
    assert shown_on(sheet)[0][f"7 {words}"] == expected
