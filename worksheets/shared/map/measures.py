"""What the map measures. Each measure stands in for an empty entry, and is a second source for a typed one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import partial
from typing import TYPE_CHECKING, Any

from core.gis.outlines import together
from core.gis.pictures import bearing
from core.layout.charts import Point
from core.model.book import Book, derived
from core.model.conflicts import reconciled, unconfirmed
from core.model.fields import Field, NumberField
from core.model.records import Record
from core.model.schema import SecondSource
from core.values.choices import Choice, Option
from core.values.logic import at_most, less_than
from core.values.numbers import rounded
from core.values.quantities import Quantity, constant
from core.values.traced import MEASURED, Place, Traced
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.compost.records.location import Separation
from worksheets.compost.records.sizing import Pad
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.records import (
    TRACING_ERROR,
    Layer,
    Shape,
    Survey,
    compost_site,
    features,
    footprint,
    footprints,
    ground_of,
    has_map,
    owner_of,
    reach_of,
    shapes_on,
)
from worksheets.shared.site.neighbors import Building, Direction, Neighbor, Standing
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.map_measures import facility
from worksheets.siting.calc.odor_records import members_of
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.odor_records import Bearing, Cluster, ClusterGap, Distance, Surroundings
from worksheets.siting.records.setbacks import SetbackException
from worksheets.spreading.calc.spreadable import KEPT_FROM, spreadable_ground
from worksheets.storage.calc.drawn_size import drawn_area, from_its_outline, is_designed
from worksheets.storage.records.construction import Construction

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


FROM_STRUCTURES: dict[Field[Any, Any], tuple[Layer, ...]] = {
    Structure.property_line: (Layer.PROPERTY,),
    Structure.road: (Layer.ROAD, Layer.HIGHWAY),
    Structure.private_well: (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL),
    Structure.municipal_well: (Layer.COMMUNITY_WELL,),
    Structure.lake: (Layer.LAKE,),
    Structure.stream: (Layer.STREAM,),
}
FROM_COMPOST: dict[str, tuple[Layer, ...]] = {
    "private-well": (Layer.PRIVATE_WELL,),
    "public-well": (Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL),
    "stream": (Layer.STREAM,),
    "highway": (Layer.HIGHWAY, Layer.PARK),
    "jet-runway": (Layer.JET_RUNWAY,),
    "piston-runway": (Layer.PISTON_RUNWAY,),
    "lake": (Layer.LAKE,),
    "neighbor": (Layer.PROPERTY,),
}
_COUNTED = {Surroundings.residences: Building.RESIDENCE, Surroundings.high_use: Building.HIGH_USE}
_NOT_COUNTED = (Standing.OWNED, Standing.EXCLUDED, Standing.LATER)
_NOISE_PLACES, _ON_A_BOUNDARY = 2, 0.5
FEET_APART = 5
"""No rule sets it. It is about what tracing an aerial photo can tell apart."""


class Span(Quantity):
    """A distance, with the two things that it is between."""

    __slots__ = ("between",)
    between: tuple[BaseGeometry, BaseGeometry]

    @property
    def line(self) -> list[Point]:
        import shapely

        return [(x, y) for x, y in shapely.shortest_line(*self.between).coords]


def _whole(number: float, toward: str = ROUND_FLOOR, places: int = 0) -> Decimal:
    """Distances and acres are rounded down and areas up, so that rounding never makes a pass."""
    return rounded(rounded(Decimal(number), places + _NOISE_PLACES), places, toward)


def _span(one: BaseGeometry | None, other: BaseGeometry | None, toward: str = ROUND_FLOOR) -> Span | None:
    if one is None or other is None:
        return None
    span = Span(_whole(one.distance(other), toward), MEASURED, unit="ft")
    span.between = one, other
    return span


@derived
def parcels(book: Book) -> BaseGeometry | None:
    """The land inside the property lines, if each of them is drawn as an area."""
    outlines = [outline for each in shapes_on(book, Layer.PROPERTY) if (outline := each.outline.value)]
    areas = [each.geometry for each in outlines if each.kind == "area"]
    return together(areas) if areas and len(areas) == len(outlines) else None


def _to_drawn(book: Book, ground: BaseGeometry | None, layers: tuple[Layer, ...]) -> Span | None:
    span = _span(ground, features(book, layers))
    land = parcels(book) if span is not None and Layer.PROPERTY in layers else None
    if span is not None and land is not None and not land.covers(ground):
        span.value = Decimal(0)
    return span


def _to_nearest(book: Book, ground: BaseGeometry | None, layers: tuple[Layer, ...]) -> Quantity | None:
    """With nothing drawn as near, it is as far as the layers are confirmed, and with neither it is not known."""
    if ground is None:
        return None
    span, reach = _to_drawn(book, ground, layers), reach_of(book, *layers)
    if reach is not None and (span is None or span.value is None or span.value > reach):
        return Quantity(_whole(reach), MEASURED, unit="ft")
    return span


@derived
def _from_structure(book: Book, layers: tuple[Layer, ...], structure: Structure) -> Quantity | None:
    found = _to_nearest(book, footprint(book, structure), layers)
    if found is None or isinstance(found, Span) or not {Layer.PROPERTY, Layer.ROAD} & set(layers):
        return found
    # New storage may be “no closer” than its companion, which the least that the companion's can be does not show.
    short = less_than(found, ApplicationLaw.of(book).storage_setback).value
    return None if short and book.where(SetbackException, SetbackException.companion, structure.id) else found


def _from_compost_site(book: Book, row: Separation) -> Quantity | None:
    """Piles with no pad are only part of the site, so they dispute a typed distance and stand in for none."""
    if row.id not in FROM_COMPOST:
        return None
    if (site := compost_site(book)) is not None:
        return _to_nearest(book, site, FROM_COMPOST[row.id])
    nearest = _to_drawn(book, ground_of(shapes_on(book, Layer.WINDROW)), FROM_COMPOST[row.id])
    return nearest if nearest is not None and less_than(nearest, Separation.distance.typed(row)).value else None


def to_drawn_karst(book: Book, structure: Structure) -> Span | None:
    """It stands in for no entry, since the map cannot say whether the feature is uphill or down."""
    karst = features(book, (Layer.KARST,))
    return None if karst is None else _span(footprint(book, structure), karst)


def _karst_as_drawn(book: Book, entry: Traced[Any]) -> Traced[Any]:
    """The certification record's distance, in conflict with karst that is drawn nearer."""
    assert entry.place
    record = entry.place.record
    assert isinstance(record, Construction)
    structure = book.follow(record.structure) if entry.value is not None else None
    drawn = to_drawn_karst(book, structure) if structure else None
    nearer = drawn is not None and drawn.value is not None and drawn.value + FEET_APART < (entry.value or 0)
    return reconciled(book, entry, drawn, "the map") if nearer else entry


def _pad_area(book: Book, _: Pad) -> Quantity | None:
    ground = ground_of(shapes_on(book, Layer.PAD))
    return None if ground is None else Quantity(_whole(round(ground.area, 1), ROUND_CEILING), MEASURED, unit="ft²")


def _in_acres(ground: BaseGeometry | None, *setbacks: Quantity) -> Quantity | None:
    if ground is None:
        return None
    acres = _whole(ground.area / float(SQUARE_FEET_PER_ACRE.value or 1), places=1)
    return Quantity(acres, MEASURED, (Quantity(acres).given(*setbacks),) if setbacks else (), unit="acres")


def _spreadable(book: Book, field: CropField) -> Quantity | None:
    left = spreadable_ground(book, field)
    return None if left is None else _in_acres(left.ground, *left.setbacks)


@derived
def _to_neighbor(book: Book, row: Distance) -> Quantity | None:
    structure, neighbor = book.follow(row.structure), book.follow(row.neighbor)
    return _span(footprint(book, structure), footprint(book, neighbor)) if structure and neighbor else None


def _to_companion(book: Book, row: SetbackException) -> Quantity | None:
    """This gap has a most, not a least, so it is rounded up."""
    one, other = book.follow(row.structure), book.follow(row.companion)
    return _span(footprint(book, one), footprint(book, other), ROUND_CEILING) if one and other else None


def direction_between(book: Book, start: BaseGeometry | None, end: BaseGeometry | None) -> Choice[Option] | None:
    """From middle to middle. On the boundary between two directions, the one with the smaller wind multiplier."""
    if start is None or end is None:
        return None
    first, second = start.centroid, end.centroid
    degrees, compass = bearing((first.x, first.y), (second.x, second.y)), list(Direction)
    sectors = (round((degrees + off) / 360 * len(compass)) for off in (0, -_ON_A_BOUNDARY, _ON_A_BOUNDARY))
    toward = (compass[each % len(compass)] for each in sectors)
    return Choice(min(toward, key=lambda each: OdorLaw.of(book).wind.number(each).value or 0), MEASURED)


def _toward(book: Book, cluster: Cluster | None, neighbor: Neighbor | None) -> Choice[Option] | None:
    home = footprint(book, neighbor) if neighbor else None
    return None if home is None else direction_between(book, facility(book, cluster), home)


def _between_clusters(book: Book, row: ClusterGap) -> Quantity | None:
    one, other = book.follow(row.cluster), book.follow(row.other)
    return _span(facility(book, one), facility(book, other)) if one and other else None


@derived
def _nearby(book: Book, building: Building, counts: Surroundings) -> Quantity | None:
    """A count rests on what is not drawn, so it waits until every neighbor is confirmed to be."""
    radius, reach = OdorLaw.of(book).density.number("radius"), reach_of(book, Layer.NEIGHBOR)
    if reach is None or radius.value is None or reach < radius.value:
        return None
    ground, count = facility(book, counts if isinstance(counts, Cluster) else None), 0
    if unlisted(book, Layer.NEIGHBOR):
        return None
    for neighbor in book.rows(Neighbor):
        if neighbor.standing.value not in _NOT_COUNTED:
            if (span := _span(ground, footprint(book, neighbor))) is None or span.value is None:
                return None
            if span.value <= radius.value and neighbor.building.value is None:
                return None
            count += span.value <= radius.value and neighbor.building.value is building
    return None if ground is None else Quantity(Decimal(count), MEASURED)


def _drawn_nearby(book: Book, building: Building, counts: Record) -> Quantity:
    """The fewest that there can be: the neighbors that are drawn, near the structures that are drawn."""
    radius = OdorLaw.of(book).density.number("radius")
    members = members_of(book, counts if isinstance(counts, Cluster) else None)
    ground = footprints(book, [each for each in members if footprint(book, each) is not None])
    counted = (each for each in book.rows(Neighbor) if each.standing.value not in _NOT_COUNTED)
    spans = (_span(ground, footprint(book, each)) for each in counted if each.building.value is building)
    return Quantity(Decimal(sum(each is not None and bool(at_most(each, radius).value) for each in spans)), MEASURED)


@derived
def unlisted(book: Book, layer: Layer) -> Sequence[Shape]:
    """Shapes that should each stand for a row, and stand for none."""
    return [each for each in shapes_on(book, layer) if owner_of(book, each) is None]


def _with(measure: Callable[[Book, Any, Any], Quantity | None], first: object, book: Book, row: Any) -> Quantity | None:
    return measure(book, first, row)


MEASURES: dict[Field[Any, Any], Callable[[Book, Any], Traced[Any] | None]] = {
    **{entry: partial(_with, _from_structure, layers) for entry, layers in FROM_STRUCTURES.items()},
    Structure.area: lambda book, row: None if is_designed(book, row) else drawn_area(book, row),
    SetbackException.companion_gap: _to_companion,
    Distance.feet: _to_neighbor,
    Neighbor.direction: lambda book, row: _toward(book, None, row),
    Bearing.direction: lambda book, row: _toward(book, book.follow(row.cluster), book.follow(row.neighbor)),
    ClusterGap.gap: _between_clusters,
    **{entry: partial(_with, _nearby, building) for entry, building in _COUNTED.items()},
    Separation.distance: _from_compost_site,
    Pad.area: _pad_area,
    CropField.acres: lambda book, field: _in_acres(footprint(book, field)),
    CropField.spreadable: _spreadable,
}


def _layers_measured_to(place: Place) -> tuple[Layer, ...]:
    if place.field is Separation.distance:
        return FROM_COMPOST.get(place.record.id, ())
    return FROM_STRUCTURES.get(place.field, ()) if place.field else ()


def differs_from_map(book: Book, entry: Traced[Any], measured: Traced[Any]) -> bool:
    """Whether the typed value and the map's cannot both be right."""
    assert entry.place and entry.place.field
    field, typed, drawn = entry.place.field, entry.value, measured.value
    if typed is None or drawn is None or not isinstance(measured, Quantity):
        return typed is not None and drawn not in (None, typed)
    if field.unit == "ft":
        layers = _layers_measured_to(entry.place)
        # The map gives only the least that it can be, or else only the most, since a nearer feature may not be drawn.
        if not isinstance(measured, Span):
            return bool(typed < drawn)
        if layers and reach_of(book, *layers) is None:
            return bool(typed > drawn)
    if field in (CropField.acres, CropField.spreadable):
        # A field may have barred ground that is not drawn.
        over = typed - drawn if field is CropField.spreadable else abs(typed - drawn)
        return bool(over > drawn * TRACING_ERROR)
    return bool(typed != drawn)


def _bound_broken(book: Book, entry: Traced[Any]) -> Quantity | None:
    """What is drawn limits a typed distance or count, even where the map is too incomplete to measure it."""
    assert entry.place and entry.value is not None
    field, row = entry.place.field, entry.place.record
    if isinstance(field, NumberField) and field in _COUNTED:
        fewest = _drawn_nearby(book, _COUNTED[field], row)
        return fewest if entry.value < fewest.value else None
    if not (layers := _layers_measured_to(entry.place)):
        return None
    nearest = _to_drawn(book, compost_site(book) if field is Separation.distance else footprint(book, row), layers)
    return nearest if nearest is not None and entry.value > nearest.value else None


def with_the_map(book: Book, entry: Traced[Any]) -> Traced[Any]:
    """An empty entry takes the map's value. One that is typed may be in conflict with it."""
    assert entry.place and entry.place.field
    if not has_map(book):
        return entry
    measured = MEASURES[entry.place.field](book, entry.place.record)
    if entry.value is not None:
        if measured is not None and differs_from_map(book, entry, measured):
            return reconciled(book, entry, measured, "the map", stands_in=True)
        return reconciled(book, entry, _bound_broken(book, entry), "what is drawn on the map")
    if measured is None:
        return entry
    value = entry.otherwise(measured)
    layers = (Layer.NEIGHBOR,) if entry.place.field is Distance.feet else _layers_measured_to(entry.place)
    if not layers or not isinstance(value, Quantity):
        return value
    distance, row = distance_to_layers(book, value, layers), entry.place.record
    start = book.follow(row.structure) if isinstance(row, Distance) else row
    return from_its_outline(book, start, distance) if isinstance(start, Structure) else distance


def distance_to_layers(book: Book, distance: Quantity, layers: Sequence[Layer]) -> Quantity:
    """A distance that the map gave for an entry. It cannot pass a rule until its layers are confirmed complete."""
    survey = book.form(Survey)
    if Layer.NEIGHBOR in layers and unlisted(book, Layer.NEIGHBOR):
        why = "A nearer one may be a building that is drawn on the map and is no listed neighbor."
        return unconfirmed(book, distance, constant(0, "ft"), why, survey.whole)
    if reach_of(book, *layers) is not None:
        return distance
    lacking = [each.label.lower() for each in layers if each.value not in survey.whole.ticked]
    what = " or ".join(lacking) or "any distance"
    why = f"A nearer one may not be drawn: the map is not confirmed complete for {what}."
    return unconfirmed(book, distance, constant(0, "ft"), why, survey.whole if lacking else survey.reach)


SOURCES = (
    *(SecondSource(entry, with_the_map) for entry in MEASURES),
    SecondSource(Construction.karst, _karst_as_drawn),
)


def layers_relied_on(book: Book) -> Sequence[Layer]:
    """Each group of layers in which something is drawn and measured to."""
    groups = [*FROM_STRUCTURES.values()] if shapes_on(book, Layer.STRUCTURE) else []
    groups += FROM_COMPOST.values() if shapes_on(book, Layer.PAD) else ()
    layers = [layer for group in groups if shapes_on(book, *group) for layer in group]
    # Until these are confirmed, such a field has no spreadable acres.
    fields = (book.follow(each.field) for each in shapes_on(book, Layer.FIELD))
    if any(each and CropField.spreadable.raw(each) is None and CropField.acres.raw(each) is None for each in fields):
        layers += KEPT_FROM
    return list(dict.fromkeys(layers))
