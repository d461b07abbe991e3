"""What the drawing shows against a statement."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from core.programs.evidence import Objection, shown_by
from core.values.logic import Fact
from core.values.quantities import Quantity
from worksheets.shared.map.records import Layer, features, footprint


def drawn_on(book: Book, record: Record, *layers: Layer, within: Quantity | None = None) -> Iterator[Objection]:
    """Objects for each of these layers that the structure or field touches, or comes this near."""
    if (ground := footprint(book, record)) is None:
        return
    feet, where = (0, "on") if within is None else (within.value or 0, f"within {within} of")
    for layer in layers:
        if (drawn := features(book, (layer,))) is not None and ground.distance(drawn) <= feet:
            named = Fact(True, parts=tuple(field.of(record) for field in record.naming()))
            yield from shown_by(book, record, named, f"It is drawn {where} a {layer.label.lower()}.")
