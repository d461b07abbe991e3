"""The application and worksheets 1 and 2, as the county receives them."""

import re

import pytest

from core.storage.workbook import blank_content
from reports.documents.embedded import embed, parse_embedded
from reports.documents.parts import Form, Table, Ticks, flattened
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.pdf.document import render
from tests.support import example_content, page_texts
from tests.worksheets.support import dairy, permitted
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.approval import Proposal
from worksheets.siting.records.odor import Distance, OdorChoices
from worksheets.siting.records.setbacks import SetbackException

LOCAL_SETBACKS = "The structures comply with local property line and road setbacks: ATCP 51.12(1)"
STORAGE_SETBACKS = "The waste storage structures comply with ATCP 51.12(2)"


def printout_of(farm, report="application"):
    return Printout(farm.book, REPORTS[report])


def pages_of(farm, report="application"):
    return page_texts(render(printout_of(farm, report), 1, farm.files.__getitem__))


def rows_of(parts):
    return [row for part in flattened(parts) if isinstance(part, Form) for row in part.rows]


def ticked(farm, report="application"):
    cells = (box.value for row in rows_of(printout_of(farm, report).parts) for box in row.boxes)
    return [label for cell in cells if isinstance(cell, Ticks) for label, is_ticked in cell.options if is_ticked]


def page_with(pages, words):
    """The number of the first page after the contents that has these words."""
    return next(number for number, text in enumerate(pages, 1) if number > 2 and words in text)


@pytest.fixture(scope="module")
def pages():
    return pages_of(Typist(example_content()))


def test_the_cover_says_who_asks_whom_for_what(pages):
    for words in (
        "Example Dairy LLC asks Example County to approve an expanded livestock facility of 1,783.9 animal units",
        "100 Example Road, Town of Example",
        "NE quarter of section 14, T23N, R24E",
        "each standard of ch. ATCP 51 is met, or does not apply",
    ):
        assert words in pages[0]


def test_the_items_and_worksheets_are_in_the_forms_order():
    _, _, form, *worksheets = printout_of(dairy()).parts
    assert [row.number for row in rows_of([form]) if row.number] == [str(number) for number in range(1, 17)]
    assert [each.anchor for each in worksheets] == [f"worksheet-{number}" for number in range(1, 6)]


def test_the_example_has_at_most_30_pages_before_its_attachments(pages):
    assert page_with(pages, "Other entries that the checks read") <= 30


@pytest.mark.parametrize(
    ("end", "certification"),
    [
        ("Copy of the permit", "I certify that this application, with its worksheets"),
        ("The count includes every related facility", "I certify that this worksheet gives the most livestock"),
        ("The operator agrees to carry out each practice", "I certify that the structures, neighbors, distances"),
    ],
)
def test_a_certification_is_on_the_page_where_its_part_ends(pages, end, certification):
    assert page_with(pages, end) == page_with(pages, certification)


def test_the_form_sends_the_reader_to_the_right_pages(pages):
    form = " ".join(pages[2 : page_with(pages, "For office use only")])
    maps = [page_with(pages, caption) for caption in ("Figure 1. Area map", "Figure 3. Site map")]
    assert re.findall(r"Drawn to scale See page ?(\d+)", form) == list(map(str, maps))
    (odor,) = re.findall(r"Odor management ☑\sEnclosed See page ?(\d+)", form)
    assert pages[int(odor) - 1].startswith("Worksheet 2 · Odor management")


def test_words_stand_where_the_maps_figure_would_mislead(pages):
    assert "none within 2 miles" in pages[page_with(pages, "Location of the livestock structures") - 1]
    assert not [words for words in ("10,560", "(map)", "Entered in full") if words in " ".join(pages)]


def test_table_a_has_its_columns_in_lettered_order():
    tables = [part for part in flattened(printout_of(dairy(), "worksheet-2").parts) if isinstance(part, Table)]
    assert ["".join(each.letter for each in table.columns) for table in tables[:3]] == ["ABCDEFGH"] * 3
    # 60,000 ft² is 6.00 units; 4 × 6.00 × 0.8 = 19.2; and 19.2 × 1,070 ft = 20,544.
    assert "Barn 1 DBSC 4 60,000 6.00 A1 0.8 19.2 1,070 20,544" in " ".join(pages_of(dairy(), "worksheet-2"))


def test_a_setback_is_certified_only_where_it_is_kept_or_excepted():
    farm = dairy()
    assert {LOCAL_SETBACKS, STORAGE_SETBACKS} <= {*ticked(farm)}
    farm.enter(Structure, name="Barn 1", property_line=199)
    farm.enter(SetbackException, structure="Barn 1", predates=False)
    assert {LOCAL_SETBACKS, STORAGE_SETBACKS} & {*ticked(farm)} == {STORAGE_SETBACKS}
    assert "Not every requirement is shown to be met" in pages_of(farm)[0]
    farm.enter(SetbackException, structure="Barn 1", predates=True)
    assert LOCAL_SETBACKS in ticked(farm)
    assert "Exception to a setback: Barn 1" in [row.title for row in rows_of(printout_of(farm).parts)]


def test_an_empty_application_certifies_no_setback():
    assert not {LOCAL_SETBACKS, STORAGE_SETBACKS} & {*ticked(Typist(blank_content(["siting"])))}


def test_item_16_shows_where_a_permit_stands_in():
    assert [ticked(farm).count("WPDES permit in its place") for farm in (dairy(), permitted(dairy()))] == [0, 3]


def smaller(cows, project):
    farm = dairy()
    farm.enter(HerdGroup, animal_type="dairy-cows", head=cows, head_today=0)
    farm.enter(Proposal, project=project)
    return farm


def remote():
    farm = dairy()
    for row in farm.book.rows(Distance):
        farm.enter(Distance, structure=farm.book.text(row.structure), neighbor=farm.book.text(row.neighbor), feet=3000)
    farm.enter(OdorChoices, residences=0)
    return farm


@pytest.mark.parametrize(
    ("make", "paragraph", "names_neighbors"),
    [
        (lambda: smaller(10, "new"), "(a)", False),
        (lambda: smaller(300, "expanded"), "(b)", False),
        (remote, "(c)", True),
    ],
)
def test_an_exempt_facility_ticks_its_exemption_and_has_no_score(make, paragraph, names_neighbors):
    farm = make()
    text = " ".join(pages_of(farm, "worksheet-2"))
    assert [label[:3] for label in ticked(farm, "worksheet-2") if label.startswith(("(", "None"))] == [paragraph]
    assert "qualifies for the exemption that is checked above" in text and "Table B. Separation score" not in text
    assert ("Residence E1" in text) is names_neighbors


@pytest.mark.parametrize("report", ["application", "worksheet-1", "worksheet-2"])
def test_the_embedded_data_gives_the_same_boxes_and_signature_lines(report):
    farm = Typist(example_content())
    printout = printout_of(farm, report)
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    assert ticked(issued, report) == ticked(farm, report)
    assert [each.line for each in printout_of(issued, report).signatures] == [each.line for each in printout.signatures]
