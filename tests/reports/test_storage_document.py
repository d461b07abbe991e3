"""The order, certification and calculations of the storage design."""

import pytest

from reports.documents import parts
from reports.documents.catalog import REPORTS
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.support import dairy_content, example_content, words_of
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.storage.records.structures import Design, StagePoint, Storage


def design_of(farm):
    return Printout(farm.book, REPORTS["storage-design"])


@pytest.fixture(scope="module")
def design():
    return design_of(Typist(example_content()))


def test_the_design_opens_with_its_summary_and_ends_with_the_seal(design):
    cover, _, *chapters = design.parts
    assert isinstance(cover, parts.Cover)
    assert [each.heading for each in chapters] == [
        "1. Scope and summary",
        "2. What goes into storage",
        "3. Volumes and levels",
        "4. Days of storage",
        "5. Liners, soils and inspections",
        "6. Certification",
    ]
    assert design.signatures == [seal := chapters[-1].parts[-1]]
    assert seal.line == "storage-design-engineer"
    assert seal.statement.startswith("I certify")
    assert "for these structures: Pond A; Pond B; Stacking pad." in words_of(design)


def test_each_step_gives_its_formula_in_words_and_then_in_numbers(design):
    text = words_of(design)
    # Pond A is 340 ft by 240 ft at the rim, and 14 ft deep at 2.5:1, so its floor is 270 ft by 170 ft.
    assert "Floor area Inside area at the floor = 270 ft × 170 ft 45,900 ft²" in text
    assert "= 81,600 ft² × 4.6 in ÷ 12 in/ft" in text
    assert "= 48,000 ft² × 30.97 in ÷ 12 in/ft × 80% 99,104 ft³" in text
    assert [each for each in ("greatest of", "round down (", "(map)", "?") if each in text] == []


def test_the_design_reads_the_same_from_its_embedded_data(design):
    issued = parse_embedded(CATALOG, embed(design, 1), "it")
    assert words_of(Printout(issued.book, issued.report)) == words_of(design)


def test_typed_volumes_alone_leave_nothing_to_seal():
    typed = design_of(Typist(dairy_content()))
    assert typed.signatures == []
    assert "no design to certify" in words_of(typed)


def test_a_surveyed_pond_that_empties_into_a_typed_one():
    farm = Typist(dairy_content())
    farm.enter(Design, structure="Pond A", shape="surveyed", solids=0, roofed=False)
    farm.enter(Storage, structure="Pond A", flows_to="Pond B")
    for elevation in (100, 110):
        farm.enter(StagePoint, structure="Pond A", elevation=elevation, area=10_000)
    text = words_of(design_of(farm))
    assert "With Pond B" in text
    assert "110 10,000 100,000" in text
    assert "This storage has no dimensions here" in text
