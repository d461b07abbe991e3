"""What the site map gives for the setbacks and for worksheet 2."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_CEILING, Decimal
from typing import TYPE_CHECKING, Any

from core.gis.pictures import bearing
from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.model.schema import SecondSource
from core.values.choices import Choice, Option
from core.values.logic import answered, at_most, less_than
from core.values.quantities import Quantity
from core.values.traced import MEASURED, Traced
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.distances import (
    Span,
    parcels,
    span_between,
    to_nearest,
)
from worksheets.shared.map.measures import DistanceToNearest, MapMeasure, PlainMeasure, awaiting_layers
from worksheets.shared.map.records import (
    Layer,
    Shape,
    footprint,
    footprints,
    has_map,
    owner_of,
    reach_of,
    shapes_on,
    unlisted,
)
from worksheets.shared.site.neighbors import Building, Direction, Neighbor, Standing
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.odor_score import members_of
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.odor import Bearing, Cluster, ClusterGap, Distance, Surroundings
from worksheets.siting.records.setbacks import SetbackException
from worksheets.storage.calc.drawn_size import from_its_outline

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


_NOT_COUNTED = (Standing.OWNED, Standing.EXCLUDED, Standing.LATER)
_ON_A_BOUNDARY = 0.5
"""A bearing within this many degrees of the line between two directions is taken to be on it."""


@derived
def facility(book: Book, cluster: Cluster | None) -> BaseGeometry | None:
    """The ground under a cluster's structures, or with None under all of them."""
    return footprints(book, members_of(book, cluster))


class _FromStructure(DistanceToNearest):
    def __init__(self, field: NumberField, *layers: Layer) -> None:
        super().__init__(field)
        self._layers = layers

    def layers(self, row: Structure) -> tuple[Layer, ...]:
        return self._layers

    def ground(self, book: Book, row: Structure) -> BaseGeometry | None:
        return footprint(book, row)

    def is_from(self, book: Book, row: Structure, shape: Shape) -> bool:
        return owner_of(book, shape) is row

    def measured(self, book: Book, row: Structure) -> Quantity | None:
        return _from_structure(book, self._layers, row)

    def standing_in(self, book: Book, row: Structure, measured: Quantity) -> Quantity:
        return from_its_outline(book, row, super().standing_in(book, row, measured))

    def layers_relied_on(self, book: Book) -> Sequence[Layer]:
        return self._layers if shapes_on(book, Layer.STRUCTURE) and shapes_on(book, *self._layers) else ()


@derived
def _from_structure(book: Book, layers: tuple[Layer, ...], structure: Structure) -> Quantity | None:
    found = to_nearest(book, footprint(book, structure), layers)
    if found is None or isinstance(found, Span) or not {Layer.PROPERTY, Layer.ROAD} & set(layers):
        return found
    # New storage may be “no closer” than its companion, which the least that the companion's can be does not show.
    short = less_than(found, ApplicationLaw.of(book).storage_setback).is_true
    return None if short and book.where(SetbackException, SetbackException.companion, structure.id) else found


def _to_companion(book: Book, row: SetbackException) -> Quantity | None:
    """This gap has a most, not a least, so it is rounded up."""
    one, other = book.follow(row.structure), book.follow(row.companion)
    return span_between(footprint(book, one), footprint(book, other), ROUND_CEILING) if one and other else None


class _ToNeighbor(MapMeasure):
    def measured(self, book: Book, row: Distance) -> Quantity | None:
        return _to_neighbor(book, row)

    def standing_in(self, book: Book, row: Distance, measured: Quantity) -> Quantity:
        distance, structure = awaiting_layers(book, measured, (Layer.NEIGHBOR,)), book.follow(row.structure)
        return from_its_outline(book, structure, distance) if structure else distance


@derived
def _to_neighbor(book: Book, row: Distance) -> Quantity | None:
    structure, neighbor = book.follow(row.structure), book.follow(row.neighbor)
    return span_between(footprint(book, structure), footprint(book, neighbor)) if structure and neighbor else None


def direction_between(book: Book, start: BaseGeometry | None, end: BaseGeometry | None) -> Choice[Option] | None:
    """The direction from middle to middle. Between two directions, it is the one with the smaller wind multiplier."""
    if start is None or end is None:
        return None
    first, second = start.centroid, end.centroid
    degrees, compass = bearing((first.x, first.y), (second.x, second.y)), list(Direction)
    sectors = (round((degrees + off) / 360 * len(compass)) for off in (0, -_ON_A_BOUNDARY, _ON_A_BOUNDARY))
    toward = (compass[each % len(compass)] for each in sectors)
    winds = {each: OdorLaw.of(book).wind.number(each) for each in toward}
    compared = tuple(winds.values()) if len(winds) > 1 else ()
    return Choice(min(winds, key=lambda each: winds[each].value or 0), MEASURED, compared)


def _toward(book: Book, cluster: Cluster | None, neighbor: Neighbor | None) -> Choice[Option] | None:
    home = footprint(book, neighbor) if neighbor else None
    return None if home is None else direction_between(book, facility(book, cluster), home)


def _direction_from_facility(book: Book, neighbor: Neighbor) -> Choice[Option] | None:
    return _toward(book, None, neighbor)


def _direction_from_cluster(book: Book, row: Bearing) -> Choice[Option] | None:
    return _toward(book, book.follow(row.cluster), book.follow(row.neighbor))


def _between_clusters(book: Book, row: ClusterGap) -> Quantity | None:
    one, other = book.follow(row.cluster), book.follow(row.other)
    return span_between(facility(book, one), facility(book, other)) if one and other else None


class _BuildingsNearby(MapMeasure):
    def __init__(self, field: NumberField, building: Building) -> None:
        super().__init__(field)
        self._building = building

    def measured(self, book: Book, row: Surroundings) -> Quantity | None:
        return _count_nearby(book, self._building, row)

    def limit_broken(self, book: Book, row: Surroundings, typed: Decimal) -> Quantity | None:
        """There are at least the neighbors that are drawn, near the structures that are drawn."""
        radius = OdorLaw.of(book).density.number("radius")
        members = members_of(book, row if isinstance(row, Cluster) else None)
        ground = footprints(book, [each for each in members if footprint(book, each) is not None])
        counted = (each for each in book.rows(Neighbor) if each.standing.value not in _NOT_COUNTED)
        spans = (
            span_between(ground, footprint(book, each)) for each in counted if each.building.value is self._building
        )
        fewest = sum(each is not None and at_most(each, radius).is_true for each in spans)
        return Quantity(Decimal(fewest), MEASURED, (answered(radius),)) if typed < fewest else None


@derived
def _count_nearby(book: Book, building: Building, counts: Surroundings) -> Quantity | None:
    """A count rests on what is not drawn, so it waits until every neighbor is confirmed to be."""
    radius, reach = OdorLaw.of(book).density.number("radius"), reach_of(book, Layer.NEIGHBOR)
    if reach is None or radius.value is None or reach < radius.value:
        return None
    ground, count = facility(book, counts if isinstance(counts, Cluster) else None), 0
    if unlisted(book, Layer.NEIGHBOR):
        return None
    for neighbor in book.rows(Neighbor):
        if neighbor.standing.value not in _NOT_COUNTED:
            if (span := span_between(ground, footprint(book, neighbor))) is None or span.value is None:
                return None
            if span.value <= radius.value and neighbor.building.is_blank:
                return None
            count += span.value <= radius.value and neighbor.building.value is building
    return None if ground is None else Quantity(Decimal(count), MEASURED, (answered(radius),))


def _ownership_as_drawn(book: Book, entry: Traced[Any]) -> Traced[Any]:
    """A building beyond the property line is another owner's, unless a reason says why not."""
    assert entry.place
    if entry.value is not Standing.OWNED or not has_map(book):
        return entry
    home, land = footprint(book, entry.place.record), parcels(book)
    if home is None or land is None or land.intersects(home):
        return entry
    return reconciled(book, entry, Choice(Standing.AFFECTED, MEASURED), "the map, where it is beyond the property line")


SITING_MEASURES = (
    _FromStructure(Structure.property_line, Layer.PROPERTY),
    _FromStructure(Structure.road, Layer.ROAD, Layer.HIGHWAY),
    _FromStructure(Structure.private_well, Layer.PRIVATE_WELL, Layer.PUBLIC_WELL),
    _FromStructure(Structure.municipal_well, Layer.COMMUNITY_WELL),
    _FromStructure(Structure.lake, Layer.LAKE),
    _FromStructure(Structure.stream, Layer.STREAM),
    PlainMeasure(SetbackException.companion_gap, _to_companion),
    _ToNeighbor(Distance.feet),
    PlainMeasure(Neighbor.direction, _direction_from_facility),
    PlainMeasure(Bearing.direction, _direction_from_cluster),
    PlainMeasure(ClusterGap.gap, _between_clusters),
    _BuildingsNearby(Surroundings.residences, Building.RESIDENCE),
    _BuildingsNearby(Surroundings.high_use, Building.HIGH_USE),
)
OWNERSHIP_AS_DRAWN = SecondSource(Neighbor.standing, _ownership_as_drawn)
"""The map never stands in for a neighbor's standing, but a drawing can dispute it."""
