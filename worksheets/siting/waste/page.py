"""Worksheet 3, assembled from its parts."""

from collections.abc import Iterator

from core.layout.blocks import Block
from core.model.book import Book
from worksheets.siting.filing import waived_sheet
from worksheets.siting.waste.part_a import part_a
from worksheets.siting.waste.part_b import part_b
from worksheets.siting.waste.part_c import part_c
from worksheets.siting.waste.sheet import WORKSHEET_3

__all__ = ["WORKSHEET_3"]


@WORKSHEET_3.layout
def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_3.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_3)
        return
    for part in (part_a, part_b, part_c):
        yield from part(book)
