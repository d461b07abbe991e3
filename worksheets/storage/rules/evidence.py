"""TODO What the liner, the borings and the inspections show of a storage."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.evidence import has_defect
from worksheets.storage.records.construction import Condition, Inspection


def defects(book: Book, structure: Structure, *conditions: Condition) -> Iterator[Objection]:
    for inspection in book.where(Inspection, Inspection.structure, structure.id):
        yield from shown_by(book, inspection, has_defect(book, inspection, *conditions))
