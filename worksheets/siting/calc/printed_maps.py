"""The area map and the site map of a siting application, printed from what is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.quantities import Quantity
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.distances import reach_in_words
from worksheets.shared.map.plan import Plan
from worksheets.shared.map.printed import LANDMARKS, map_plan, marks_on
from worksheets.shared.map.records import Layer
from worksheets.siting.calc.map_measures import facility
from worksheets.siting.law import ApplicationLaw

_FACILITY = tuple(each for each in Layer if each not in (Layer.FIELD, Layer.BARRED))


class SitingMaps(NamedTuple):
    """At its full radius the buildings are too small to read, so each map is followed by a closer view."""

    area: Sequence[Plan] = ()
    site: Sequence[Plan] = ()


def _from_structures(feet: Quantity) -> tuple[Quantity, str]:
    return feet, f"{reach_in_words(feet)} from the structures"


@derived
def siting_maps(book: Book) -> SitingMaps:
    """The maps of items 9 and 10. There are none until every structure is drawn."""
    if (ground := facility(book, None)) is None:
        return SitingMaps()
    reach, odor = ApplicationLaw.of(book).map_reach.number, OdorLaw.of(book)
    area, site, contours, homes, dense = map(
        _from_structures,
        (reach("area"), reach("site"), reach("contours"), odor.neighbor_reach, odor.density.number("radius")),
    )
    with_neighbors = marks_on(book, _FACILITY, (*LANDMARKS, Layer.NEIGHBOR))
    close = ground.envelope.buffer(ground.envelope.length / 60)
    return SitingMaps(
        area=[
            map_plan(book, "Area map", ground, marks_on(book, _FACILITY, LANDMARKS), area, homes),
            map_plan(book, "Area map: neighbors", ground, with_neighbors, homes, dense),
        ],
        site=[
            map_plan(book, "Site map", ground, marks_on(book, _FACILITY, _FACILITY), site, contours),
            map_plan(book, "Site map: structures", close, marks_on(book, _FACILITY, _FACILITY)),
        ],
    )
