"""What a storage's empty entries take from its other entries."""

from core.model.book import Book
from core.model.stand_ins import by_default
from core.values.choices import Choice
from core.values.logic import Fact, more_than
from core.values.quantities import Quantity
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.structures import Kind
from worksheets.storage.calc.structures import shape_of
from worksheets.storage.records.sources import WasteEstimate
from worksheets.storage.records.structures import Design, Measure, Storage

_ENCLOSED = (Kind.UNDER_BARN, Kind.DIGESTER)


def _enclosed(book: Book, storage: Storage) -> Fact | None:
    """That it is a pit or digester, unless it has dimensions: its shape and roof then say the rest."""
    structure = book.follow(storage.structure)
    if structure is None or structure.kind.value not in _ENCLOSED or shape_of(book, structure):
        return None
    return structure.kind.is_(*_ENCLOSED)


def _unit(book: Book, storage: Storage) -> Choice[Measure] | None:
    return None if (enclosed := _enclosed(book, storage)) is None else Choice(Measure.GALLONS, parts=(enclosed,))


def _is_open(book: Book, storage: Storage) -> Fact | None:
    return None if (enclosed := _enclosed(book, storage)) is None else ~enclosed


def _herd_noted(book: Book, estimate: WasteEstimate) -> Quantity | None:
    """A herd that has since been lowered may have been mistyped, and would hide an increase. The user is then asked."""
    noted = estimate.herd_noted
    return None if noted.is_blank or more_than(noted, animal_units(book)).is_true else noted


STORAGE_DEFAULTS = (
    by_default(WasteEstimate.herd_size, _herd_noted),
    by_default(Design.other_side, lambda book, design: design.slope),
    by_default(Design.end, lambda book, design: design.slope),
    by_default(Design.other_end, lambda book, design: design.end),
    by_default(Storage.measure, _unit),
    by_default(Storage.is_open, _is_open),
)
