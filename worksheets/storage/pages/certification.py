"""The page of standards, last use and inspections."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Hint, Section, Table, column
from core.model.book import Book
from core.model.records import Record
from core.programs.sheets import Sheet
from core.values.logic import Fact
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.calc.structures import storages
from worksheets.storage.records.construction import Construction, Inspection
from worksheets.storage.rules.certification import (
    inspected,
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


def _log(book: Book, kind: type[Record], widths: Sequence[float], citation: str = "") -> Section:
    columns = [column(field, width=width) for field, width in zip(kind.fields.values(), widths, strict=True)]
    return Section(kind.title, [Table(kind.title, book.rows(kind), columns, kind=kind)], citation=citation)


def layout(book: Book) -> Iterator[Block]:
    if not storages(book):
        yield Hint("Each waste storage on the Structures page gets a section here. None is listed yet.")
    for structure in storages(book):
        entries = list(_structure(book, structure))
        yield Section(
            book.name(structure), entries, printed=structure in storages_with_a_record(book), key=structure.id
        )
    yield _log(book, Inspection, (1.2, 1.1, 1.3, 2.4, 1.4, 1.2, 1.1))


RECORD = Sheet(
    "storage-record",
    "Certification record",
    "ATCP 51.18, NR 151.05",
    short="Certification record",
    part="Storage design",
    layout=layout,
    rules=[inspected, idle_storage],
)
