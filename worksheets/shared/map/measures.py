"""How the map gives an entry: it stands in for an empty one, and is a second source for a typed one.

Each program lists its own measures among its contributions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from core.model.book import Book, derived
from core.model.conflicts import reconciled, unconfirmed
from core.model.fields import Field
from core.model.hooks import Contribution, Hook
from core.model.records import Record
from core.model.schema import SECOND_SOURCES, SecondSource
from core.values.quantities import Quantity, constant
from core.values.traced import Traced
from worksheets.shared.map.distances import (
    Span,
    to_drawn,
)
from worksheets.shared.map.records import Layer, Shape, Survey, has_map, reach_of, unlisted

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


class MapMeasure:
    """One entry that the map can give. A subclass says how, and where its rules differ from the plain ones here."""

    def __init__(self, field: Field[Any, Any]) -> None:
        self.field = field

    def measured(self, book: Book, row: Any) -> Traced[Any] | None:
        """What the map gives for this row, or None where too little is drawn."""
        raise NotImplementedError

    def disagrees(self, book: Book, row: Any, typed: Any, measured: Traced[Any]) -> bool:
        """Whether a typed value and the map's cannot both be right."""
        return bool(typed != measured.value)

    def limit_broken(self, book: Book, row: Any, typed: Any) -> Quantity | None:
        """A limit that the drawn shapes set and the typed value breaks, where the map is too incomplete to measure."""
        return None

    def standing_in(self, book: Book, row: Any, measured: Quantity) -> Quantity:
        """The map's figure as it takes the place of an empty entry, with any doubt that it leaves."""
        return measured

    def layers_relied_on(self, book: Book) -> Sequence[Layer]:
        """The layers that must be confirmed complete for this measure to hold."""
        return ()

    def differs_from_map(self, book: Book, row: Record, entry: Traced[Any], measured: Traced[Any]) -> bool:
        return not (entry.is_blank or measured.is_blank) and self.disagrees(book, row, entry.value, measured)

    def reconcile(self, book: Book, entry: Traced[Any]) -> Traced[Any]:
        """An empty entry takes the map's value. One that is typed may be in conflict with it."""
        assert entry.place
        if not has_map(book):
            return entry
        row = entry.place.record
        measured = self.measured(book, row)
        if not entry.is_blank:
            if measured is not None and self.differs_from_map(book, row, entry, measured):
                return reconciled(book, entry, measured, "the map", stands_in=True)
            return reconciled(book, entry, self.limit_broken(book, row, entry.value), "what is drawn on the map")
        if measured is None:
            return entry
        value = entry.otherwise(measured)
        return self.standing_in(book, row, value) if isinstance(value, Quantity) else value


class PlainMeasure(MapMeasure):
    """A measure that one function gives exactly, so that any other typed value disagrees with it."""

    def __init__(self, field: Field[Any, Any], measure: Callable[[Book, Any], Traced[Any] | None]) -> None:
        super().__init__(field)
        self._measure = measure

    def measured(self, book: Book, row: Any) -> Traced[Any] | None:
        return self._measure(book, row)


class DistanceToNearest(MapMeasure):
    """The distance to the nearest feature on some layers, where a nearer one may not be drawn."""

    def layers(self, row: Any) -> tuple[Layer, ...]:
        """The layers that this row's distance is measured to."""
        raise NotImplementedError

    def ground(self, book: Book, row: Any) -> BaseGeometry | None:
        """The ground that this row's distance is measured from."""
        raise NotImplementedError

    def is_from(self, book: Book, row: Any, shape: Shape) -> bool:
        """Whether this shape is part of that ground."""
        raise NotImplementedError

    def disagrees(self, book: Book, row: Any, typed: Any, measured: Traced[Any]) -> bool:
        """With nothing drawn as near, the map gives only the least distance, and until it is complete only the most."""
        if not isinstance(measured, Span):
            return bool(typed < measured.value)
        if reach_of(book, *self.layers(row)) is None:
            return bool(typed > measured.value)
        return bool(typed != measured.value)

    def limit_broken(self, book: Book, row: Any, typed: Any) -> Quantity | None:
        nearest = to_drawn(book, self.ground(book, row), layers) if (layers := self.layers(row)) else None
        return nearest if nearest is not None and typed > nearest.value else None

    def standing_in(self, book: Book, row: Any, measured: Quantity) -> Quantity:
        return awaiting_layers(book, measured, self.layers(row))


def awaiting_layers(book: Book, distance: Quantity, layers: Sequence[Layer]) -> Quantity:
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


_MEASURES = Hook[MapMeasure]()


def measured_on_the_map(*measures: MapMeasure) -> Iterator[Contribution]:
    """What a program contributes so that the map gives these entries."""
    for measure in measures:
        yield _MEASURES.filled_by(measure)
        yield SECOND_SOURCES.filled_by(SecondSource(measure.field, measure.reconcile))


@derived
def map_measures(book: Book) -> Mapping[Field[Any, Any], MapMeasure]:
    """Every program's measures, by the entry that each gives."""
    return {measure.field: measure for measure in book.contributed(_MEASURES)}


def layers_relied_on(book: Book) -> Sequence[Layer]:
    """The layers that some measure needs to be complete, with those that distances are measured to first."""
    measures = sorted(map_measures(book).values(), key=lambda each: not isinstance(each, DistanceToNearest))
    return list(dict.fromkeys(layer for measure in measures for layer in measure.layers_relied_on(book)))
