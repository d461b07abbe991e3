"""What is left of a drawn field outside the setbacks that hold all year and for every method."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from core.gis.outlines import together
from core.model.book import Book, derived
from core.rules.law import consulted
from core.values.quantities import Quantity, constant, greatest
from worksheets.shared.land.fields import CropField, Side, WaterOption
from worksheets.shared.law import CafoLaw, CroplandLaw
from worksheets.shared.map.records import Layer, features, footprint, reach_of
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.law import Standard2015

if TYPE_CHECKING:
    from shapely import STRtree
    from shapely.geometry.base import BaseGeometry


_WATER = (Layer.STREAM, Layer.LAKE, Layer.WETLAND)
KEPT_FROM = (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL, Layer.KARST, *_WATER, Layer.BARRED)
_ROUNDNESS = 64


class Spreadable(NamedTuple):
    ground: BaseGeometry
    setbacks: Sequence[Quantity]


def _setbacks(book: Book, field: CropField) -> Iterator[tuple[Layer, Quantity]]:
    """A rule counts until an answer rules it out."""
    standard = Standard2015.of(book).setbacks.number
    yield from ((layer, standard("conduit")) for layer in (Layer.PRIVATE_WELL, Layer.KARST))
    yield from ((Layer.PUBLIC_WELL, standard("public")), (Layer.COMMUNITY_WELL, standard("community")))
    if is_cafo(book).value is not False:
        law, option = CafoLaw.of(book), field.water_option.value
        rows = {Layer.PRIVATE_WELL: "private", Layer.PUBLIC_WELL: "public", Layer.COMMUNITY_WELL: "community"}
        yield from ((layer, law.general.number(row)) for layer, row in (rows | {Layer.KARST: "conduit"}).items())
        beside = law.water_area.number(option if option and option is not WaterOption.OTHER else WaterOption.SETBACK)
        yield from ((layer, beside) for layer in _WATER)
    if field.silurian.value is not False:
        bedrock = CroplandLaw.of(book).setbacks.number
        yield from ((layer, bedrock("private")) for layer in (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL))
        yield Layer.COMMUNITY_WELL, bedrock("community")
        yield Layer.KARST, bedrock(field.side.value or Side.UPSLOPE)


@derived
def _drawn_fields(book: Book) -> tuple[Mapping[str, int], STRtree]:
    """Each field's place in the list, and an index of their ground in that order."""
    import shapely

    fields = book.rows(CropField)
    places = {each.id: place for place, each in enumerate(fields)}
    return places, shapely.STRtree([footprint(book, each) or shapely.Polygon() for each in fields])


@derived
def _drawn_on(book: Book, layer: Layer) -> STRtree:
    import shapely

    return shapely.STRtree(shapely.get_parts(features(book, (layer,))))


@derived
def spreadable_ground(book: Book, field: CropField) -> Spreadable | None:
    """None until each layer that could cut into the field is confirmed as far as its setback.

    Ground that two fields share counts for the first.
    """
    if (ground := footprint(book, field)) is None or (reach := reach_of(book, *KEPT_FROM)) is None:
        return None
    places, fields = _drawn_fields(book)
    for place in sorted(fields.query(ground, "intersects")):
        if place < places[field.id]:
            ground = ground.difference(fields.geometries[place])
    setbacks, used = list(_setbacks(book, field)), []
    for layer in KEPT_FROM:
        setback = greatest(constant(0), *(feet for each, feet in setbacks if each is layer))
        if setback.value is None or setback.value > reach:
            return None
        feet, drawn = float(setback.value), _drawn_on(book, layer)
        if len(drawn.geometries):
            consulted(book, setback)
        if len(near := drawn.query(ground, "dwithin", feet)):
            ground = ground.difference(together(drawn.geometries[near]).buffer(feet, quad_segs=_ROUNDNESS))
            used.append(setback.named(f"Setback: {layer.label.lower()}", "ft"))
    return Spreadable(ground, used)
