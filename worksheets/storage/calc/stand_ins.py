"""What a storage's empty entries take from its other entries."""

from core.model.book import Book
from core.model.stand_ins import by_default
from core.values.choices import Choice
from core.values.logic import Fact
from worksheets.shared.site.structures import Kind, Material, Structure
from worksheets.storage.calc.structures import shape_of
from worksheets.storage.records.structures import Design, Measure, Storage

_ENCLOSED = (Kind.UNDER_BARN, Kind.DIGESTER)


def _without_dimensions(book: Book, storage: Storage) -> Structure | None:
    """Storage with dimensions takes its unit from its shape, and is open unless it has a roof."""
    structure = book.follow(storage.structure)
    return structure if structure and not shape_of(book, structure) else None


def _unit(book: Book, storage: Storage) -> Choice[Measure] | None:
    """A pit, a digester and an earthen pond hold liquid."""
    if (structure := _without_dimensions(book, storage)) is None:
        return None
    if structure.kind.value in _ENCLOSED:
        return Choice(Measure.GALLONS, parts=(structure.kind,))
    is_earthen = structure.material.value in (Material.LINED_EARTH, Material.UNLINED_EARTH)
    return Choice(Measure.GALLONS, parts=(structure.material,)) if is_earthen else None


def _is_open(book: Book, storage: Storage) -> Fact | None:
    """A pit or digester is enclosed by definition."""
    structure = _without_dimensions(book, storage)
    return ~structure.kind.is_(*_ENCLOSED) if structure and structure.kind.value in _ENCLOSED else None


STORAGE_DEFAULTS = (
    by_default(Design.other_side, lambda book, design: design.slope),
    by_default(Design.end, lambda book, design: design.slope),
    by_default(Design.other_end, lambda book, design: design.end),
    by_default(Storage.measure, _unit),
    by_default(Storage.is_open, _is_open),
)
