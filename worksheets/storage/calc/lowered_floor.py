"""Entries that are measured to the floor, where it was built lower than it was designed."""

from typing import Any

from core.model.book import Book
from core.model.conflicts import reconciled, unconfirmed
from core.model.schema import SECOND_SOURCES, SecondSource
from core.values.logic import more_than
from core.values.quantities import Quantity, greatest
from core.values.traced import Traced
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import has_survey
from worksheets.storage.calc.elevations import floor_as_designed, floor_elevation
from worksheets.storage.calc.shapes import FLOOR
from worksheets.storage.calc.structures import basin_as_designed, basin_of
from worksheets.storage.records.construction import Boring, Construction

_SOURCE = "the floor as built"


def lowered_by(book: Book, structure: Structure) -> Quantity:
    """In a design with depths alone, any added depth is taken as dug."""
    grade, basin = floor_as_designed(book, structure), basin_of(book, structure)
    if grade.is_blank and basin and not basin.is_stack:
        return basin.depth - basin_as_designed(book, structure, {})[0].depth
    return grade - floor_elevation(book, structure)


def _surveyed_for(book: Book, entry: Traced[Any]) -> Structure | None:
    """The surveyed storage that a typed entry is about."""
    assert entry.place and entry.place.field
    record = entry.place.record
    assert isinstance(record, Construction | Boring)
    structure = None if entry.place.field.raw(record) is None else book.follow(record.structure)
    return structure if structure and has_survey(book, structure) else None


def _separation(book: Book, entry: Traced[Any]) -> Traced[Any]:
    assert isinstance(entry, Quantity)
    if (structure := _surveyed_for(book, entry)) is None:
        return entry
    if (floor := floor_elevation(book, structure)).is_blank:
        return unconfirmed(book, entry, FLOOR, "The as-built survey does not yet give the floor.", floor)
    drop = lowered_by(book, structure)
    return reconciled(book, entry, greatest(entry - drop, FLOOR), _SOURCE) if more_than(drop, 0).is_true else entry


def _depth_to_floor(book: Book, entry: Traced[Any]) -> Traced[Any]:
    """A boring with a ground elevation is held to the built floor by that."""
    assert isinstance(entry, Quantity) and entry.place
    if (structure := _surveyed_for(book, entry)) is None or not Boring.ground.of(entry.place.record).is_blank:
        return entry
    drop = lowered_by(book, structure)
    return reconciled(book, entry, entry + drop, _SOURCE) if more_than(drop, 0).is_true else entry


LOWERED_FLOOR = (
    SECOND_SOURCES.filled_by(SecondSource(Construction.saturation, _separation)),
    SECOND_SOURCES.filled_by(SecondSource(Construction.bedrock, _separation)),
    SECOND_SOURCES.filled_by(SecondSource(Boring.floor, _depth_to_floor)),
)
