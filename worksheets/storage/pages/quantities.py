"""The page of each storage's earthwork, liner and concrete."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.earthwork import Quantities, cubic_yards, earthwork_fields, is_begun, quantities
from worksheets.storage.calc.ground import ground_of
from worksheets.storage.calc.structures import designed, nothing_designed
from worksheets.storage.pages.elevations import GROUND_IS_LEVEL
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades

_VOLUMES: list[Column[Quantity]] = [
    Column("Item", lambda volume: volume.label, width=2),
    Column("Volume (ft³)", lambda volume: volume, numeric=True),
    Column("Volume (yd³)", cubic_yards, numeric=True),
]


def is_estimated(book: Book, structure: Structure) -> bool:
    """Whether its quantities are wanted. Storage that already stands may give its embankment only to have it drawn."""
    if not is_begun(book, structure):
        return False
    return structure.is_new_or_altered.is_true or isinstance(quantities(book, structure), Quantities)


def _structure(book: Book, structure: Structure) -> Iterator[Block]:
    work, grades = book.slot(Earthwork, structure), book.slot(Grades, structure)
    if fields := earthwork_fields(book, structure):
        if grades.ground.is_blank or not work.height.is_blank:
            yield from (work.height, grades.along, grades.across, Hint(GROUND_IS_LEVEL))
        yield from (field.of(work) for field in fields)
    if isinstance(found := quantities(book, structure), Quantities):
        yield from (Boxes(found.areas), Table("Quantities", found.volumes, _VOLUMES))
        yield Note(f"{ground_of(book, structure).assumption} A negative surplus is soil to borrow.")
    elif is_begun(book, structure) or not fields:
        yield Note(found)


def layout(book: Book) -> Iterator[Block]:
    yield Hint(nothing_designed(book) or "Optional. A storage has quantities once all its entries here are made.")
    for structure in designed(book):
        blocks = list(_structure(book, structure))
        yield Section(book.name(structure), blocks, printed=is_estimated(book, structure), key=structure.id)


def has_work_to_build(book: Book) -> bool:
    return any(each.is_new_or_altered.is_true or is_begun(book, each) for each in designed(book))


def _are_worked_out(book: Book) -> bool:
    begun = [quantities(book, each) for each in designed(book) if is_estimated(book, each)]
    return bool(begun) and all(isinstance(each, Quantities) for each in begun)


QUANTITIES = Sheet("storage-quantities", "Quantities", part="Storage design", layout=layout, is_filled=_are_worked_out)
