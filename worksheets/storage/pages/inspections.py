"""The page of inspections: who looked at each storage and when, the checklist, and the photographs."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.inspections import checklist, inspections_of, items_entered
from worksheets.storage.records.construction import Inspection
from worksheets.storage.records.inspections import NOT_PRESCRIBED, CheckedItem, Photograph
from worksheets.storage.rules.inspections import existing_storages, inspected


def _checklists(book: Book, structure: Structure) -> Iterator[Block]:
    """The latest inspection's, and any earlier one that was filled in."""
    columns: list[Column[CheckedItem]] = [
        Column("Item", lambda row: row.item.text, width=2),
        column(CheckedItem.found, width=1.3),
        column(CheckedItem.note, width=2.6),
        column(CheckedItem.repaired),
    ]
    for rank, inspection in enumerate(reversed(inspections_of(book, structure))):
        if rank == 0 or items_entered(book, inspection):
            rows, title = checklist(book, structure, inspection), f"Checklist: {book.name(inspection)}"
            table = Table(title, rows, columns, kind=CheckedItem, grid=True)
            yield Section(title, [table], key=inspection.id)


def _log(book: Book) -> Section:
    hint = Hint(
        "Existing storage is certified on an inspection made since it was built or last altered. Enter its date, who "
        "made it and the condition found. For a blank checklist, export the report “Storage inspection: field copy”."
    )
    columns = [
        *(column(Inspection.structure, width=1.2), column(Inspection.date, width=1.1)),
        *(column(Inspection.by, width=1.3), column(Inspection.condition, width=1.3)),
        *(column(Inspection.notes, width=2), column(Inspection.repaired), column(Inspection.photographs, width=1.2)),
    ]
    return Section(Inspection.title, [hint, Table(Inspection.title, book.rows(Inspection), columns, kind=Inspection)])


def layout(book: Book) -> Iterator[Block]:
    for structure in existing_storages(book):
        yield Section(book.name(structure), [structure.material, structure.built], key=f"{structure.id}-inspected")
    yield _log(book)
    if not book.rows(Inspection):
        return
    yield Hint(f"{NOT_PRESCRIBED} The inspection report needs it filled in; worksheet 4 does not.")
    for structure in book.rows(Structure):
        yield from _checklists(book, structure)
    columns = [
        column(Photograph.inspection, width=1.5),
        column(Photograph.caption, width=3),
        column(Photograph.picture),
    ]
    yield Section(Photograph.title, [Table(Photograph.title, book.rows(Photograph), columns, kind=Photograph)])


INSPECTIONS = Sheet(
    "storage-inspections",
    "Inspection",
    "ATCP 51.18(1), (2)",
    part="Storage design",
    layout=layout,
    rules=[inspected],
)
