"""TODO NR 502.12(13): the plan of operation's own paragraphs. Pars. (e) to (g) are the pages on mixes and sizing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from core.model.book import Book
from core.model.records import inputs
from core.values.traced import Traced
from worksheets.compost.calc.materials import yearly_tons, yearly_volume
from worksheets.compost.records.plan import Narrative
from worksheets.shared.site.facility import Site


class Paragraph(NamedTuple):
    letter: str
    title: str
    entries: Callable[[Book, Narrative], Sequence[Traced[Any]]]

    @property
    def citation(self) -> str:
        return f"NR 502.12(13)({self.letter})"


def property_location(book: Book) -> list[Traced[Any]]:
    return inputs(book.form(Site), omit=[Site.name, Site.premises])


# fmt: off
PARAGRAPHS = (
    Paragraph("a", "Location", lambda book, _: property_location(book)),
    Paragraph("b", "The project", lambda book, n: [n.project, n.area_served, yearly_tons(book), yearly_volume(book)]),
    Paragraph("c", "The facility", lambda _, n: [n.facility, n.routes, n.land_use, n.drawings, n.drawings_show]),
    Paragraph("d", "Preparing the material", lambda _, n: [n.preparation]),
    Paragraph("h", "Process control", lambda _, n: [
        n.ratio, n.temperature, n.moisture, n.oxygen, n.ph, n.stability, n.aerobic, n.upsets]),
    Paragraph("i", "Vehicles and equipment", lambda _, n: [n.vehicles, n.equipment]),
    Paragraph("j", "Markets", lambda _, n: [n.markets, n.specifications]),
    Paragraph("k", "Waste that will not compost", lambda _, n: [n.residue, n.disposal]),
    Paragraph("L", "The pad", lambda _, n: [n.pad]),
    Paragraph("m", "Sampling", lambda _, n: [n.sampling]),
    Paragraph("n", "Storm water", lambda _, n: [n.storm_water]),
    Paragraph("o", "Zoning and permits", lambda _, n: [n.zoning]),
    Paragraph("p", "Amendments", lambda _, n: [n.amending]),
)
# fmt: on
