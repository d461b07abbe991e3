"""How each storage is built and what was found at it: liners, separations, borings, inspections and deviations."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from reports.documents.parts import Box, Facts, Part, Section, Table, column
from reports.documents.sentences import distance_in_words, either, fact, facts_given, statements
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.records.construction import Boring, Construction, Deviation, Inspection
from worksheets.storage.rules.certification import separations, storages_with_a_record


def construction(book: Book) -> Iterator[Part]:
    for structure in storages_with_a_record(book):
        yield Section(book.name(structure), list(_record(book, structure)), citation="ATCP 51.18(2), (3)")
    yield from _log(
        book, Boring, "Soil borings, with depths from the top of each", (1.3, 0.8, 0.7, 2, 0.7, 1, 1.1, 0.9, 0.7)
    )
    yield from _log(book, Inspection, "Inspections", (1.2, 1.1, 1.3, 2.4, 1.4, 1.2, 1.1))
    yield from _log(
        book, Deviation, "Deviations from the filed design, under s. ATCP 51.18(6)", (2.2, 1.2, 0.9, 1.2, 1.2, 1.2)
    )


def _record(book: Book, structure: Structure) -> Iterator[Part]:
    record = book.slot(Construction, structure)
    boxes = [
        *facts_given(structure.material),
        fact(record.liner),
        *facts_given(record.details),
        *(Box(distance_in_words(book, each), each.label) for each in separations(book, structure)),
        *facts_given(record.standards, record.photographs),
    ]
    if structure.stage.value is Stage.NEW:
        yield Facts(boxes)
        return
    boxes += facts_given(record.last_used, record.shown)
    if not record.ceased.is_blank:
        boxes.append(Box(either(record.ceased, "Has ceased", "Continues"), "The operation that used it"))
    yield Facts(boxes)
    showing = [each for each in (record.sound, record.long_term, record.future_use) if not each.is_blank]
    yield from statements("The owner", showing)


def _log(book: Book, kind: type[Record], caption: str, widths: tuple[float, ...]) -> Iterator[Part]:
    """A table of records, without the columns that are empty in all of them."""
    if rows := book.rows(kind):
        fields = zip(kind.fields.values(), widths, strict=True)
        used = [
            column(field, width=width)
            for field, width in fields
            if any(field.name in {*row.values, *row.unreadable} for row in rows)
        ]
        yield from [Table(rows, used, caption=caption)] if used else []
