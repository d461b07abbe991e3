"""Adding shapes to the map, tying the map to the earth, and giving it back as a GIS file."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from core.errors import InputError
from core.gis.outlines import Outline
from core.layout.charts import Point
from core.model.book import Book
from core.model.edits import Edit
from core.model.records import Record
from worksheets.shared.map.records import LINKS, SUBJECTS, Backdrop, Layer, Shape, Survey, has_map, name_of, shapes_on
from worksheets.shared.site.windrows import Pile

if TYPE_CHECKING:
    import pyproj

    from core.gis.ground import Origin


_UNTIED = (
    "This map is not tied to the earth. On “Map layers”, enter the latitude and longitude of its origin, "
    "which is the cross on the map."
)


def check_outline(layer: Layer, outline: Outline) -> None:
    """Refuse an outline that cannot be measured on this layer."""
    if layer in SUBJECTS and outline.kind != "area":
        raise InputError(
            f"A {layer.label.lower()} is measured from its edge, so it must be an area, not a {outline.kind}."
        )
    if layer is Layer.BARRED and outline.kind != "area":
        raise InputError(f"Ground that is not to be spread must be an area. A {outline.kind} takes off no acres.")
    if outline.kind == "area" and not outline.geometry.area:
        raise InputError("That outline encloses no ground.")


def typed_size(book: Book, layer: Layer, name: str) -> tuple[str, str]:
    """The length and width that are entered for the pile of this name. Either is empty where it is not known."""
    pile = next(iter(book.called(Pile, name)), None) if layer is Layer.WINDROW else None
    return (pile.length.text, pile.width.text) if pile else ("", "")


def add_shapes(edit: Edit, drawn: Iterable[tuple[Layer, str, Outline]]) -> list[Shape]:
    """Add these shapes to the map. A name that its layer's table lacks adds a row there."""
    owners: dict[tuple[Layer, str], Record] = {}
    shapes = []
    for layer, name, outline in drawn:
        check_outline(layer, outline)
        values: dict[str, object] = {"name": name.strip() or None}
        if link := LINKS.get(layer):
            if not name.strip():
                raise InputError(f"Give the {layer.label.lower()} a name first, or choose one from the list.")
            if (key := (layer, name.casefold())) not in owners:
                known = edit.book.called(link.to, name)
                owners[key] = known[0] if known else link.to.new(name=name)
                edit.put(*([] if known else [owners[key]]))
            values = {link.name: owners[key].id}
        shapes.append(Shape.new(layer=layer, outline=outline, **values))
    edit.put(*shapes)
    return shapes


def origin_of(book: Book) -> Origin | None:
    from core.gis.ground import Origin

    survey = book.form(Survey)
    longitude, latitude = survey.longitude.value, survey.latitude.value
    return None if longitude is None or latitude is None else Origin(float(longitude), float(latitude))


def tie_to_the_earth(edit: Edit, point: Point, system: pyproj.CRS, *, with_picture: bool = True) -> Origin:
    """The map's origin. Only a map with nothing on it can take one from a file."""
    from core.gis.ground import origin_at

    book = edit.book
    if origin := origin_of(book):
        return origin
    if has_map(book) or (with_picture and book.form(Backdrop).picture.value):
        raise InputError(_UNTIED)
    origin = origin_at(point, system)
    for entry, degrees in zip((Survey.longitude, Survey.latitude), origin, strict=True):
        edit.set(book.form(Survey), entry, Decimal(str(degrees)))
    return origin


def export_shapes(book: Book, ending: str, code: int | None = None) -> bytes:
    """The map as a GIS file. Only shapefiles may be in another system than latitude and longitude."""
    from core.gis import geojson, kml, shapefiles
    from core.gis.features import Feature
    from core.gis.files import zipped
    from core.gis.ground import LONGITUDE_AND_LATITUDE, projected, system_of

    if not (shapes := shapes_on(book, *Layer)):
        raise InputError("Nothing is drawn on the map.")
    if (origin := origin_of(book)) is None:
        raise InputError(_UNTIED)
    system = system_of(code if code and ending == ".zip" else LONGITUDE_AND_LATITUDE)
    drawn = projected([outline.geometry for each in shapes if (outline := each.outline.value)], origin.system, system)
    features = [
        Feature({"name": name_of(book, each), "layer": str(each.layer.value)}, ground)
        for each, ground in zip(shapes, drawn, strict=True)
    ]
    if ending in (".kml", ".kmz"):
        return kml.write(features) if ending == ".kml" else zipped({"doc.kml": kml.write(features)})
    return zipped(shapefiles.write(features, system)) if ending == ".zip" else geojson.write(features)
