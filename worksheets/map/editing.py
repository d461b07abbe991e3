"""Adding shapes to the map, by hand or from a GIS file, and giving them back as one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from core.book import Book
from core.charts import Point
from core.edits import Edit
from core.errors import InputError, quoted
from core.gis.outlines import LEAST_CORNERS, Outline, outlines_of
from core.records import Record
from worksheets.map.records import LINKS, SUBJECTS, Backdrop, Layer, Shape, Survey, has_map, name_of, shapes_on

if TYPE_CHECKING:
    import pyproj
    from shapely.geometry.base import BaseGeometry

    from core.gis.files import Collection
    from core.gis.ground import Origin

_LAYERS = {each.value: each for each in Layer}
_ENCLOSED = (
    *SUBJECTS,
    Layer.NEIGHBOR,
    Layer.PROPERTY,
    Layer.LAKE,
    Layer.WETLAND,
    Layer.KARST,
    Layer.BARRED,
    Layer.PARK,
)
"""Where a line that closes on itself means the ground inside it."""
_STACKED = (Layer.STRUCTURE, Layer.NEIGHBOR)
"""Where two things may share an outline, as a barn and the pit under it do."""
_SAME_PLACE_FEET = 0.5
_UNTIED = (
    "This map is not tied to the earth. On “Map layers”, enter the latitude and longitude of its origin, "
    "which is the cross on the map."
)


def check_outline(layer: Layer, outline: Outline) -> None:
    if layer in SUBJECTS and outline.kind != "area":
        raise InputError(
            f"A {layer.label.lower()} is measured from its edge, so it must be an area, not a {outline.kind}."
        )
    if layer is Layer.BARRED and outline.kind != "area":
        raise InputError(f"Ground that is not to be spread must be an area. A {outline.kind} takes off no acres.")
    if outline.kind == "area" and not outline.geometry.area:
        raise InputError("That outline encloses no ground.")


def add_shapes(edit: Edit, drawn: Iterable[tuple[Layer, str, Outline]]) -> list[Shape]:
    """A name that its layer's table lacks adds a row there."""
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


def needs_a_layer(collections: Sequence[Collection]) -> bool:
    return any(feature.layer not in _LAYERS for each in collections for feature in each.features)


def _outlines_on(layer: Layer, geometry: BaseGeometry) -> list[Outline]:
    def filled(outline: Outline) -> Outline:
        corners = outline.rings[0]
        closed = outline.kind == "line" and corners[0] == corners[-1] and len(set(corners)) >= LEAST_CORNERS["area"]
        return Outline.of("area", corners[:-1]) if closed and layer in _ENCLOSED else outline

    outlines = [filled(each) for each in outlines_of(geometry)]
    # KML pairs an area with a point to carry its label.
    labelled = layer in (*SUBJECTS, Layer.PROPERTY, Layer.BARRED) and any(each.kind == "area" for each in outlines)
    return [each for each in outlines if not (labelled and each.kind == "point")]


def _repeated(shapes: Sequence[Shape], outlines: Sequence[Outline]) -> Iterator[Shape]:
    """Projecting a shape out and back moves it a little."""
    import shapely

    tree = shapely.STRtree([each.geometry for each in outlines])
    for shape in shapes if outlines else ():
        assert shape.outline.value
        ground = shape.outline.value.geometry
        near = tree.geometries[tree.query(ground, "dwithin", _SAME_PLACE_FEET)]
        if (shapely.hausdorff_distance(ground, near) < _SAME_PLACE_FEET).any():
            yield shape


def import_shapes(book: Book, name: str, collections: Sequence[Collection], layer: Layer | None) -> Edit:
    """Each collection has its system by now. A feature replaces the shapes of its row, and any that it repeats."""
    from core.gis.ground import projected

    edit, origin = Edit(book, f"Import {name}"), None
    drawn: list[tuple[Layer, str, Outline]] = []
    named: set[tuple[Layer, str]] = set()
    repeated = defaultdict[Layer, list[Outline]](list)
    homes = Counter[str]()
    for system, features in collections:
        assert system
        middle = features[0].geometry.centroid
        origin = origin or tie_to_the_earth(edit, (middle.x, middle.y), system)
        geometries = projected([each.geometry for each in features], system, origin.system)
        for feature, geometry in zip(features, geometries, strict=True):
            if (own := _LAYERS.get(feature.layer, layer)) is None:
                raise InputError(f"{name} does not say what {quoted(feature.name)} is. Choose a layer for it.")
            called = feature.name or (f"{name.rpartition('.')[0]} {len(drawn) + 1}" if own in LINKS else "")
            if own is Layer.NEIGHBOR and feature.layer not in _LAYERS:
                # Density counts buildings, and an owner's name may be on several.
                homes[called.casefold()] += 1
                called += f" ({count})" if (count := homes[called.casefold()]) > 1 else ""
            outlines = _outlines_on(own, geometry)
            drawn += [(own, called, each) for each in outlines]
            # Another file's “Well” is another well.
            if called and (own in LINKS or feature.layer in _LAYERS):
                named.add((own, called.casefold()))
            if not (own in _STACKED and feature.name):
                repeated[own] += outlines
    for each_layer in Layer:
        shapes = shapes_on(book, each_layer)
        edit.remove(*(each for each in shapes if (each_layer, name_of(book, each).casefold()) in named))
        edit.remove(*_repeated(shapes, repeated[each_layer]))
    add_shapes(edit, drawn)
    return edit


def export_shapes(book: Book, ending: str, code: int | None = None) -> bytes:
    """Only shapefiles may be in another system than latitude and longitude."""
    from core.gis import files
    from core.gis.ground import LONGITUDE_AND_LATITUDE, projected, system_of

    if not (shapes := shapes_on(book, *Layer)):
        raise InputError("Nothing is drawn on the map.")
    if (origin := origin_of(book)) is None:
        raise InputError(_UNTIED)
    system = system_of(code if code and ending == ".zip" else LONGITUDE_AND_LATITUDE)
    drawn = projected([outline.geometry for each in shapes if (outline := each.outline.value)], origin.system, system)
    features = [
        files.Feature(name_of(book, each), str(each.layer.value), ground)
        for each, ground in zip(shapes, drawn, strict=True)
    ]
    if ending in (".kml", ".kmz"):
        return files.kml(features) if ending == ".kml" else files.zipped({"doc.kml": files.kml(features)})
    return files.shapefiles(features, system) if ending == ".zip" else files.geojson(features)
