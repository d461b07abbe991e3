"""The page that is drawn on, and the layout of the one that says how complete the drawing is."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Note, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.shared.map.records import Survey, has_map

SITE_MAP = Sheet("site-map", "Site map", part="Map")


def layers_layout(book: Book) -> Iterator[Block]:
    survey, drawn = book.form(Survey), has_map(book)
    yield Hint("An empty layer proves nothing until it is ticked here. Then its features count as being this far away.")
    note = Note(
        "A value marked “(map)” is measured on the site map, in ground feet, from edge to edge. "
        "One that equals the distance below means that nothing is nearer."
    )
    yield Section("Layers", [note, survey.reach, survey.whole], printed=drawn)
    hint = Hint(
        "The origin is the cross on the map. The first GIS file or world file sets it, if nothing is drawn yet."
    )
    yield Section("Latitude and longitude", [hint, survey.latitude, survey.longitude], printed=False)
