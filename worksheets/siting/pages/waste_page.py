"""TODO Worksheet 3, assembled from its parts."""

from collections.abc import Iterator

from core.layout.blocks import Block
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.siting.pages.filing import waived_sheet
from worksheets.siting.pages.waste_part_a import part_a
from worksheets.siting.pages.waste_part_b import part_b
from worksheets.siting.pages.waste_part_c import part_c
from worksheets.siting.rules.waste_sheet import waste_permit_exemption


def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_3.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_3)
        return
    for part in (part_a, part_b, part_c):
        yield from part(book)


WORKSHEET_3 = Sheet(
    "worksheet-3",
    "Worksheet 3 · Waste and nutrient management",
    "ATCP 51.16",
    short="3  Waste and land",
    waiver=waste_permit_exemption,
    layout=layout,
    rules=["RULES"],
)
