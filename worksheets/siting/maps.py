"""Application items 9 and 10: the area map and the site map."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Hint, Note, Section
from core.model.book import Book
from core.model.fields import ChoicesField, FilesField
from core.model.records import Form
from core.programs.evidence import Objection, upheld
from core.programs.sheets import Sheet
from core.rules.verdicts import Status, Verdict, require
from core.values.choices import Choices, Option
from core.values.logic import answered, asking_for
from core.values.traced import Traced
from worksheets.map.printed import or_drawn, siting_maps
from worksheets.map.records import Layer, facility, footprint, shapes_on
from worksheets.siting.elsewhere import doubt
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.odor.records import Neighbor

MAPS = Sheet("maps", "Area map and site map", "Appendix A, items 9 and 10", short="Maps")

AreaMapItem = ApplicationLaw.area_map.shipped.options()
SiteMapItem = ApplicationLaw.site_map.shipped.options()


class Maps(Form, table="maps", title="Maps"):
    area_map = FilesField("Area map")
    area_map_shows = ChoicesField("The area map shows", AreaMapItem)
    site_map = FilesField("Site map")
    site_map_shows = ChoicesField("The site map shows", SiteMapItem)


def _not_drawn(book: Book, attached: Traced[Any]) -> Iterator[Objection]:
    """What the map that Headland prints would lack. It cannot see into a map that is attached."""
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


@MAPS.rule("siting.area-map", "ATCP 51.12(6)", "Item 9: area map", rests_on=ApplicationLaw.area_map)
def area_map(book: Book) -> Verdict:
    maps = book.form(Maps)
    return _shows_all(book, maps.area_map, maps.area_map_shows, AreaMapItem)


@MAPS.rule("siting.site-map", "ATCP 51.12(6)", "Item 10: site map", rests_on=ApplicationLaw.site_map)
def site_map(book: Book) -> Verdict:
    maps = book.form(Maps)
    return _shows_all(book, maps.site_map, maps.site_map_shows, SiteMapItem)


@MAPS.layout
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
