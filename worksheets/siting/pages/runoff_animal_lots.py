"""TODO ATCP 51.20(1) and (2): animal lots."""

from collections.abc import Iterator

from core.layout.blocks import Block, Note, Section
from core.model.book import Book
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.runoff_animal_lots import existing_rename, lots, new_or_altered_rename
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff_animal_lots import Lot
from worksheets.siting.records.runoff_sheet import Diversion


def _questions(book: Book, structure: Structure) -> Iterator[Block]:
    lot = book.slot(Lot, structure)
    yield from (structure.lake, structure.stream)
    if structure.is_new_or_altered.is_true:
        yield from (lot.specifications, lot.meets_635)
    else:
        yield from (lot.phosphorus, lot.barny_run, lot.printout, lot.alterations)
    if len(lots(book)) > 1:
        yield lot.joins
    yield from (lot.to_conduit, book.slot(Diversion, structure).diverted)


def lot_sections(book: Book) -> Iterator[Block]:
    if not lots(book):
        yield Section("Animal lots", [], citation="ATCP 51.20(1), (2)", folded="No animal lot is listed.")
    elif len(lots(book)) > 1:
        yield Note(
            "Lots count as one if they drain to the same treatment area, or if their runoff meets or reaches the same "
            f"water within {RunoffLaw.of(book).lot_convergence} of a treatment area."
        )
    for structure in (*new_or_altered_rename(book), *existing_rename(book)):
        title = f"Animal lot: {book.name(structure)} ({structure.stage.text.lower() or 'status not entered'})"
        yield Section(title, list(_questions(book, structure)), citation="ATCP 51.20(1), (2)", key=structure.id)
