"""The spreading map, printed from the drawn fields and their setbacks."""

from collections.abc import Sequence

from core.layout.blocks import Block
from core.model.book import Book, derived
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.looks import Look
from worksheets.shared.map.plan import Mark
from worksheets.shared.map.printed import LANDMARKS, map_section, marks_on
from worksheets.shared.map.records import Layer, all_fields, footprint
from worksheets.spreading.calc.spreadable import KEPT_FROM, spreadable_ground

_NOT_SPREAD = Look("Setback, or not to be spread", "not_met", "failing", weight=0.3)


@derived
def spreading_map(book: Book) -> Sequence[Block]:
    if (ground := all_fields(book)) is None:
        return []
    fields = ((footprint(book, each), spreadable_ground(book, each)) for each in book.rows(CropField))
    barred = [
        Mark(whole.difference(left.ground), _NOT_SPREAD) for whole, left in fields if whole and left and left.setbacks
    ]
    around = marks_on(book, (*KEPT_FROM, *LANDMARKS, Layer.STRUCTURE), LANDMARKS)
    return [
        map_section(book, "Spreading map", ground, [*marks_on(book, [Layer.FIELD], [Layer.FIELD]), *barred, *around])
    ]
