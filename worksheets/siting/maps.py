"""Application items 9 and 10: the area map and the site map."""

from collections.abc import Iterator
from typing import Any

from core.book import Book
from core.fields import ChoicesField, FilesField
from core.layout import Block, Hint, Note, Section
from core.logic import answered, asking_for
from core.records import Form
from core.sheets import Sheet
from core.traced import Traced
from core.values import Choices, Option
from core.verdicts import Status, Verdict, require
from worksheets.map.printed import or_drawn, siting_maps
from worksheets.map.records import facility
from worksheets.siting.law import ApplicationLaw

MAPS = Sheet("maps", "Area map and site map", "Appendix A, items 9 and 10", short="Maps")

AreaMapItem = ApplicationLaw.area_map.shipped.options()
SiteMapItem = ApplicationLaw.site_map.shipped.options()


class Maps(Form, table="maps", title="Maps"):
    area_map = FilesField("Area map")
    area_map_shows = ChoicesField("The area map shows", AreaMapItem)
    site_map = FilesField("Site map")
    site_map_shows = ChoicesField("The site map shows", SiteMapItem)


def _shows_all(attached: Traced[Any], shown: Choices[Option], items: type[Option]) -> Verdict:
    if not (lacking := [item.label for item in items if item not in shown.ticked]):
        return require(answered(attached, shown))
    # An unticked box is a question not yet answered, so the list counts as blank until it is full.
    unticked = asking_for(shown)
    message = f"Not ticked: {'; '.join(lacking)}." if shown.ticked else ""
    return Verdict(Status.NEEDS_INPUT, answered(attached) & unticked, message=message)


@MAPS.rule("siting.area-map", "ATCP 51.12(6)", "Item 9: area map", rests_on=ApplicationLaw.area_map)
def area_map(book: Book) -> Verdict:
    maps = book.form(Maps)
    return _shows_all(or_drawn(maps.area_map, facility(book, None)), maps.area_map_shows, AreaMapItem)


@MAPS.rule("siting.site-map", "ATCP 51.12(6)", "Item 10: site map", rests_on=ApplicationLaw.site_map)
def site_map(book: Book) -> Verdict:
    maps = book.form(Maps)
    return _shows_all(or_drawn(maps.site_map, facility(book, None)), maps.site_map_shows, SiteMapItem)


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
