"""TODO Application items 9 and 10: the area map and the site map."""

from collections.abc import Iterator
from typing import Any

from core.model.book import Book
from core.programs.evidence import Objection, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, require
from core.values.choices import Choices, Option
from core.values.logic import answered, asking_for
from core.values.traced import Traced
from worksheets.shared.map.records import Layer, footprint, or_drawn, shapes_on
from worksheets.shared.objections import doubt
from worksheets.shared.site.neighbors import Neighbor
from worksheets.siting.calc.map_measures import facility
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.maps import AreaMapItem, Maps, SiteMapItem


def _not_drawn(book: Book, attached: Traced[Any]) -> Iterator[Objection]:
    """Objects to what the map that Headland prints would lack. Headland cannot see into a map that is attached."""
    if attached.value or facility(book, None) is None:
        return
    if not shapes_on(book, Layer.CONTOUR):
        yield doubt("No contour is drawn. Draw them, or attach a map that has them.", attached)
    if attached.place and attached.place.field is Maps.area_map:
        for neighbor in book.rows(Neighbor):
            if footprint(book, neighbor) is None:
                yield doubt(f"{book.name(neighbor)} is not drawn. Draw it, or attach a map that has it.", attached)


def _shows_all(book: Book, entry: Traced[Any], shown: Choices[Option], items: type[Option]) -> Verdict:
    attached = or_drawn(entry, facility(book, None))
    if not (lacking := [item.label for item in items if item not in shown.ticked]):
        return require(answered(attached) & upheld(book, answered(shown), _not_drawn, entry))
    # An unticked box is a question not yet answered, so the list counts as blank until it is full.
    unticked = asking_for(shown)
    message = f"Not ticked: {'; '.join(lacking)}." if shown.ticked else ""
    return Verdict(Status.NEEDS_INPUT, answered(attached) & unticked, message=message)


@rule("siting.area-map", "ATCP 51.12(6)", "Item 9: area map", rests_on=ApplicationLaw.area_map)
def area_map(book: Book) -> Verdict:
    """The application must include an area map that shows everything listed in item 9 of the form."""
    maps = book.form(Maps)
    return _shows_all(book, maps.area_map, maps.area_map_shows, AreaMapItem)


@rule("siting.site-map", "ATCP 51.12(6)", "Item 10: site map", rests_on=ApplicationLaw.site_map)
def site_map(book: Book) -> Verdict:
    """The application must include a site map that shows everything listed in item 10 of the form."""
    maps = book.form(Maps)
    return _shows_all(book, maps.site_map, maps.site_map_shows, SiteMapItem)
