"""The sheet on which worksheet 5's parts register their rules, and the tests that they share."""

from core.model.book import Book
from core.model.fields import YesNoField
from core.model.records import Slot
from core.programs.sheets import Sheet
from core.values.logic import Fact, at_most
from worksheets.site.structures import NearWater, structure_link
from worksheets.siting.filing import permit_waiver
from worksheets.siting.law import RunoffLaw

WORKSHEET_5 = Sheet(
    "worksheet-5",
    "Worksheet 5 · Runoff management",
    "ATCP 51.20",
    short="5  Runoff",
    waiver=permit_waiver("siting.runoff-permit-exemption", "ATCP 51.20(10)", "worksheet 5", RunoffLaw.permit_exemption),
)


class Diversion(Slot, table="diversions", title="Clean water diversions"):
    structure = structure_link("Structure")
    diverted = YesNoField("Surface runoff is diverted from it")
    key = (structure,)


def is_near_water(book: Book, thing: NearWater) -> Fact:
    """The exact distance counts as within."""
    law = RunoffLaw.of(book)
    return at_most(thing.lake, law.lake_distance) | at_most(thing.stream, law.stream_distance)
