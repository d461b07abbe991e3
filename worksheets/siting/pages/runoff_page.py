"""TODO Worksheet 5, assembled from its parts, with its two signatures."""

from collections.abc import Iterator

from core.layout.blocks import Block, Note, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.shared.site.signatures import applicant_signs, engineer_signs
from worksheets.siting.law import RunoffLaw
from worksheets.siting.pages.filing import waived_sheet
from worksheets.siting.pages.runoff_animal_lots import lot_sections
from worksheets.siting.pages.runoff_feed_storage import feed_sections
from worksheets.siting.pages.runoff_nonpoint import nonpoint_sections
from worksheets.siting.records.runoff_page import RunoffEngineer
from worksheets.siting.rules.runoff_page import engineer
from worksheets.siting.rules.runoff_sheet import runoff_permit_exemption


def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_5.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_5)
        return
    law = RunoffLaw.of(book)
    yield Note(
        f"Near water means within {law.lake_distance} of a navigable lake or {law.stream_distance} of such a stream."
    )
    for sections in (lot_sections, feed_sections, nonpoint_sections):
        yield from sections(book)
    yield Section("Who certifies", [book.form(RunoffEngineer).separate], printed=False)
    yield applicant_signs(book, "worksheet-5", "Worksheet 5: the facility's lots, feed storage and runoff commitments.")
    covers = "Worksheet 5 only: the runoff results and design certifications that it lists."
    yield from engineer_signs(engineer(book), "worksheet-5", covers)


WORKSHEET_5 = Sheet(
    "worksheet-5",
    "Worksheet 5 · Runoff management",
    "ATCP 51.20",
    short="5  Runoff",
    waiver=runoff_permit_exemption,
    layout=layout,
    rules=["RULES"],
)
