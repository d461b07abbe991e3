"""TODO Application items 9 and 10: the area map and the site map."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Note, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.siting.pages.printed_maps import siting_maps
from worksheets.siting.records.maps import Maps


def layout(book: Book) -> Iterator[Block]:
    maps = book.form(Maps)
    yield Hint(
        "Once every structure is on the site map, Headland prints both maps. Or attach each as a legible scale map "
        "or aerial photo: a PDF page keeps its size and scale."
    )
    drawn = siting_maps(book)
    note = [Note("The map that Headland prints from the drawing follows below.")] if drawn else []
    yield Section("9. Area map", [*note, maps.area_map, maps.area_map_shows])
    yield Section("10. Site map", [*note, maps.site_map, maps.site_map_shows])
    yield from drawn


MAPS = Sheet(
    "maps",
    "Area map and site map",
    "Appendix A, items 9 and 10",
    short="Maps",
    layout=layout,
    rules=["RULES"],
)
