"""The drawings of a compost site, printed from the site map."""

from collections.abc import Sequence

from core.layout.blocks import Block
from core.model.book import Book, derived
from core.values.units import FEET_PER_MILE
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.law import SiteLaw
from worksheets.shared.map.printed import map_section, marks_on
from worksheets.shared.map.records import Layer


@derived
def compost_drawings(book: Book) -> Sequence[Block]:
    if (ground := compost_site(book)) is None:
        return []
    radius, others = (
        SiteLaw.of(book).land_use_radius,
        [each for each in Layer if each not in (Layer.WINDROW, Layer.PAD)],
    )
    around = (radius * FEET_PER_MILE, f"{radius} from the site")
    return [
        map_section(
            book,
            "Site drawing",
            ground.buffer(ground.length / 40),
            marks_on(book, list(Layer), [*others, Layer.WINDROW]),
        ),
        map_section(book, "Site drawing: land nearby", ground, marks_on(book, list(Layer), others), around),
    ]
