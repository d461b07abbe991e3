"""How each storage is built and what was found at it: liners, separations, borings, inspections and deviations."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from reports.documents.distances import completeness_of_the_map, to_nearest_or_none
from reports.documents.entries import entered_table, facts_given
from reports.documents.parts import Box, Facts, Part, Section, column
from reports.documents.sentences import either, fact, statements
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.records.construction import Boring, Construction, Deviation, Inspection
from worksheets.storage.rules.certification import separations, storages_with_a_record

_LOGS: dict[type[Record], str] = {
    Boring: "Soil borings, with depths from the top of each",
    Inspection: "Inspections",
    Deviation: "Deviations from the filed design, under s. ATCP 51.18(6)",
}
_WORDY = (Boring.soils, Inspection.notes, Deviation.name)


def construction(book: Book) -> Iterator[Part]:
    for structure in storages_with_a_record(book):
        yield Section(book.name(structure), list(_record(book, structure)), citation="ATCP 51.18(2), (3)")
    for kind, caption in _LOGS.items():
        named, *others = (column(each, width=2.5 if each in _WORDY else 1) for each in kind.fields.values())
        yield from entered_table(book.rows(kind), [named], others, caption)
    yield from completeness_of_the_map(book)


def _record(book: Book, structure: Structure) -> Iterator[Part]:
    record, distances = book.slot(Construction, structure), separations(book, structure)
    boxes = [
        *facts_given(structure.material),
        fact(record.liner),
        *facts_given(record.details),
        *(fact(each) if each.is_blank else Box(to_nearest_or_none(each), each.label) for each in distances),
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
