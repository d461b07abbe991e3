"""How each storage is built and what was found at it: liners, distances, inspections and deviations."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from reports.documents.distances import completeness_of_the_map
from reports.documents.entries import entered_table, facts_given
from reports.documents.parts import Box, Part, column
from reports.documents.sentences import either, fact, statements
from reports.documents.storage.side_by_side import side_by_side
from reports.documents.storage.soils import separation_facts, soil_liner_facts
from worksheets.joins.map_layers import BEARING_ON_STORAGE
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.calc.as_built import liner_of
from worksheets.storage.records.construction import Construction, Deviation, Inspection
from worksheets.storage.rules.certification import storages_with_a_record

_LOGS: dict[type[Record], str] = {
    Inspection: "Inspections",
    Deviation: "Deviations from the filed design, under s. ATCP 51.18(6)",
}
_WORDY = (Inspection.notes, Deviation.name)


def construction(book: Book) -> Iterator[Part]:
    recorded = storages_with_a_record(book)
    if recorded:
        yield side_by_side(book, recorded, lambda each: _record(book, each), "Liners, distances and use")
    yield from completeness_of_the_map(book, BEARING_ON_STORAGE)
    for structure in (each for each in recorded if each.stage.value is not Stage.NEW):
        record = book.slot(Construction, structure)
        showing = [each for each in (record.sound, record.long_term, record.future_use) if not each.is_blank]
        yield from statements(f"Of {book.name(structure)}, the owner", showing)
    for kind, caption in _LOGS.items():
        # An inspection's photographs are in its own report.
        fields = (each for each in kind.fields.values() if each is not Inspection.photographs)
        named, *others = (column(each, width=2.5 if each in _WORDY else 1) for each in fields)
        yield from entered_table(book.rows(kind), [named], others, caption)


def _record(book: Book, structure: Structure) -> Iterator[Box]:
    record = book.slot(Construction, structure)
    yield from (
        *facts_given(structure.material),
        fact(liner_of(book, structure), Construction.liner.label),
        *facts_given(record.details),
    )
    yield from (*soil_liner_facts(book, structure), *separation_facts(book, structure))
    yield from facts_given(record.photographs)
    if structure.stage.value is not Stage.NEW:
        yield from facts_given(record.last_used, record.shown)
        if not record.ceased.is_blank:
            yield Box(either(record.ceased, "Has ceased", "Continues"), "The operation that used it")
