"""Worksheet 4, handed in alone, is about storage and nothing else."""

import re

import pytest

from reports.documents.assembly import Document
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.support import example_content, words_of
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import Layer, Shape, Survey
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure


def worksheet_4(farm):
    return Printout(farm.book, REPORTS["worksheet-4"])


def verdicts(printout):
    return [(each.heading, each.status) for each in printout.findings]


@pytest.mark.parametrize("material", [None, "unlined-earth"])
def test_it_holds_nothing_about_neighbors_runways_or_crop_fields(material):
    farm = Typist(example_content())
    if material:
        # Unlined storage is measured to the wells on the map.
        farm.enter(Structure, name="Pond B", material=material, private_well=None, municipal_well=None)
    printout = worksheet_4(farm)
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    assert not issued.book.rows(Neighbor)
    assert not issued.book.rows(CropField)
    assert not [each for each in issued.book.rows(Shape) if each.layer.value in (Layer.NEIGHBOR, Layer.FIELD)]
    assert "private-well" in issued.book.form(Survey).whole.ticked
    everything = f"{words_of(printout)} {Document(printout, 1).parts[-1]} {[each.values for each in issued.book]}"
    assert re.findall("neighbor|residence|runway|spreadable|home north", everything, re.IGNORECASE) == []
    assert verdicts(Printout(issued.book, issued.report)) == verdicts(printout)


def test_a_storage_that_is_too_near_a_well_is_still_reported():
    farm = Typist(example_content())
    farm.enter(Structure, name="Pond B", private_well=20)
    assert [each for each in worksheet_4(farm).findings if each.status.is_open and each.subject_name == "Pond B"]


def test_a_drawn_structure_that_is_not_listed_is_still_reported():
    farm = Typist(example_content())
    drawn = next(each for each in farm.book.rows(Shape) if each.layer.value is Layer.STRUCTURE)
    farm.enter(Shape, layer="structure", name="Old lagoon", outline=drawn.outline.value)
    (stray,) = [each for each in worksheet_4(farm).findings if each.status.is_open]
    assert "Old lagoon is drawn, but is not linked" in stray.message
