"""The area map and the site map of a siting application, printed from what is drawn."""

from collections.abc import Sequence

from core.layout.blocks import Block, Column, Section, Table
from core.model.book import Book, derived
from core.values.quantities import Quantity
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.printed import LANDMARKS, map_section, marks_on
from worksheets.shared.map.records import Layer
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.map_measures import facility
from worksheets.siting.law import ApplicationLaw

_FACILITY = tuple(each for each in Layer if each not in (Layer.FIELD, Layer.BARRED))


def _from_structures(feet: Quantity) -> tuple[Quantity, str]:
    return feet, f"{feet} from the structures"


@derived
def siting_maps(book: Book) -> Sequence[Block]:
    """At its full radius the buildings are too small to read, so each map has a closer view as well."""
    if (ground := facility(book, None)) is None:
        return []
    reach, odor = ApplicationLaw.of(book).map_reach.number, OdorLaw.of(book)
    area, site, homes, dense = map(
        _from_structures, (reach("area"), reach("site"), odor.neighbor_reach, odor.density.number("radius"))
    )
    columns = [
        Column[Structure]("Structure", book.name),
        Column[Structure]("Type", lambda row: row.kind.text),
        Column[Structure]("Status", lambda row: row.stage.text),
    ]
    return [
        map_section(book, "Area map", ground, marks_on(book, _FACILITY, LANDMARKS), area, homes),
        map_section(
            book, "Area map: neighbors", ground, marks_on(book, _FACILITY, (*LANDMARKS, Layer.NEIGHBOR)), homes, dense
        ),
        map_section(
            book, "Site map", ground, marks_on(book, _FACILITY, _FACILITY), site, _from_structures(reach("contours"))
        ),
        map_section(
            book,
            "Site map: structures",
            ground.envelope.buffer(ground.envelope.length / 60),
            marks_on(book, _FACILITY, _FACILITY),
        ),
        Section("Structures on the maps", [Table("Structures on the maps", book.rows(Structure), columns)]),
    ]
