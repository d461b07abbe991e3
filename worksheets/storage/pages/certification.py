"""The page of standards and last use."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.logic import Fact
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.calc.structures import storages
from worksheets.storage.records.construction import Construction
from worksheets.storage.rules.certification import (
    storages_with_a_record,
)
from worksheets.storage.rules.closure import idle_storage, in_use


def _showing(record: Construction) -> list[Fact]:
    return [record.sound, record.long_term, record.future_use]


def _structure(book: Book, structure: Structure) -> Iterator[Block]:
    record = book.slot(Construction, structure)
    yield from (record.standards, record.photographs)
    if structure.stage.value is not Stage.NEW:
        yield from (record.last_used, record.ceased)
        if in_use(book, structure).is_false or record.shown.is_answer or record.sound.is_false:
            yield from _showing(record)
            yield record.shown


def layout(book: Book) -> Iterator[Block]:
    if not storages(book):
        yield Hint("Each waste storage on the Structures page gets a section here. None is listed yet.")
    for structure in storages(book):
        entries = list(_structure(book, structure))
        yield Section(
            book.name(structure), entries, printed=structure in storages_with_a_record(book), key=structure.id
        )


RECORD = Sheet(
    "storage-record",
    "Certification record",
    "ATCP 51.18, NR 151.05",
    short="Certification record",
    part="Storage design",
    layout=layout,
    rules=[idle_storage],
)
