"""The order, certification and calculations of the storage design."""

import re

import pytest

from reports.documents import parts
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.support import dairy_content, example_content, words_of
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.soils import LinerCriteria, Subgrade
from worksheets.storage.records.structures import Design, StagePoint, Storage


def design_of(farm):
    return Printout(farm.book, REPORTS["storage-design"])


@pytest.fixture(scope="module")
def design():
    return design_of(Typist(example_content()))


def test_the_summary_and_the_seal_come_before_the_chapters(design):
    cover, scope, summary, contents, *_ = design.parts
    assert isinstance(cover, parts.Cover)
    assert isinstance(contents, parts.Contents)
    assert [scope.heading, summary.heading] == ["1. Scope and standards", "2. Summary and certification"]
    assert design.signatures == [seal := summary.parts[-1]]
    assert seal.line == "storage-design-engineer"
    assert seal.statement.words.startswith("I certify that this design and evaluation of Pond A, Pond B and Stacking")


def test_required_stands_beside_provided(design):
    # 8,274,566 gal a year × 210 ÷ 365 is 4,760,709 gal.
    assert "Pond A Design capacity 4,760,709 gal 5,290,491 gal Met" in words_of(design)
    assert "Days of storage 210 days 233 days Met" in words_of(design)
    assert "Floor above bedrock at least 5 ft 11 ft Met Boring B-1" in words_of(design)


def test_it_names_the_engineer_and_where_its_figures_come_from(design):
    text = words_of(design)
    cover = {box.caption: box.value for box in design.parts[0].facts}
    assert cover["Engineer"].words == "Example Engineer, Example Engineering Inc."
    assert "NOAA NCEI nClimDiv county normals, 1981 to 2010" in text


def test_the_least_fines_are_credited_to_the_soil_that_has_them():
    # The clay liner is 3 ft thick with 72% fines, and the till under it has 68%.
    (farm := Typist(example_content())).enter(LinerCriteria, name="Example clay", thickness="3.5")
    assert "68% Met Boring B-1" in words_of(design_of(farm))
    farm.enter(Subgrade, structure="Pond A", fines=60)
    assert "60% Met The soil liner" in words_of(design_of(farm))


def test_a_typed_separation_shares_its_row_with_those_from_the_borings():
    (farm := Typist(example_content())).enter(Construction, structure="Pond A", bedrock=10)
    assert "Floor above bedrock 10 ft 13.2 ft, in boring B-2" in words_of(design_of(farm))


def test_a_design_that_falls_short_says_so_and_its_seal_claims_nothing():
    farm = Typist(example_content())
    farm.enter(Storage, structure="Pond A", days_needed=300)
    text = words_of(design_of(farm))
    assert "Days of storage 300 days 233 days Not met" in text
    assert "I do not certify that the requirements are met" in text
    assert "to the best of my professional knowledge" not in text


def test_each_formula_is_given_once_and_then_only_its_numbers(design):
    text = words_of(design)
    # Pond A is 340 ft by 240 ft at the rim, and 14 ft deep at 2.5:1, so its floor is 270 ft by 170 ft.
    assert "Floor area Af = Lf × Wf = 270 ft × 170 ft 45,900 ft²" in text
    assert text.count("Af = Lf × Wf") == 1
    assert "= 81,600 ft² × 4.6 in ÷ 12 in/ft" in text
    assert [each for each in ("greatest of", "max(max", "(map)", "?") if each in text] == []


def test_each_substitution_gives_its_result_when_it_is_worked_from_the_page(design):
    steps = [
        step for part in parts.flattened(design.parts) if isinstance(part, parts.Calculation) for step in part.steps
    ]
    worked = 0
    for step in steps:
        sums = re.sub(r"(?<=\d),(?=\d)|(?<=\d) (?:[a-z][a-z²³/]*|AU)", "", step.formula.rpartition("= ")[2])
        sums = sums.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", ";": ",", "%": "/100"}))
        if re.fullmatch(r"(max|min|[\d.,+*/() -])+", sums):
            assert eval(sums) == pytest.approx(float(step.result.value), rel=0.002), step
            worked += 1
    assert worked > 80


def test_the_design_reads_the_same_from_its_embedded_data(design):
    issued = parse_embedded(CATALOG, embed(design, 1), "it")
    assert words_of(Printout(issued.book, issued.report)) == words_of(design)


def test_once_a_storage_is_surveyed_the_report_says_that_it_shows_it_as_built():
    farm = Typist(example_content())
    farm.enter(AsBuilt, structure="Pond A", length=336)
    text = words_of(design_of(farm))
    assert "The figures for Pond A are as built" in text
    assert "Length (ft) 336 360 120" in text
    assert "Lf = L − Ze × D = 336 ft − 5 × 14 ft 266 ft" in text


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
