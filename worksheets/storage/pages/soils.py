"""The page of liners, the criteria for them, and the borings that show whether each site meets those."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.model.fields import Field
from core.programs.sheets import Sheet
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import SLABS, has_sump, liner_of
from worksheets.storage.calc.construction import SEPARATIONS
from worksheets.storage.calc.liner_criteria import Criterion, criteria_of, least_shown, minimums_set
from worksheets.storage.calc.soils import placed_thickness
from worksheets.storage.calc.structures import storages
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.construction import Boring, Construction, Liner
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.soils import LinerCriteria, SoilLayer, Subgrade
from worksheets.storage.rules.certification import is_recorded, storages_with_a_record
from worksheets.storage.rules.soils import boring_log, held_to_criteria, meets_criteria

_BORING_COLUMNS: tuple[Field[Any, Any], ...] = (
    *(Boring.structure, Boring.name, Boring.date, Boring.along, Boring.across, Boring.ground, Boring.floor),
    *(Boring.depth, Boring.saturation, Boring.bedrock),
)
_WITHOUT_LAYERS = (Boring.soils, Boring.fines, Boring.plasticity)


def _comparison(book: Book, structure: Structure, criteria: LinerCriteria) -> Table[Criterion]:
    columns: list[Column[Criterion]] = [
        Column("Criterion", lambda each: each.label, width=2),
        Column("Required", lambda each: each.required(criteria)),
        Column("Provided", lambda each: each.provided(book, structure, criteria).words, width=1.3),
        Column("Governed by", lambda each: each.provided(book, structure, criteria).source, width=1.2),
    ]
    return Table(f"{book.name(structure)}: required and provided", minimums_set(criteria), columns)


def _under_the_floor(book: Book, structure: Structure) -> Iterator[Block]:
    liner, earthwork = liner_of(book, structure).value, book.slot(Earthwork, structure)
    if liner in SLABS:
        yield earthwork.concrete
    if liner is not Liner.EARTH:
        yield earthwork.liner
    if has_sump(book, structure):
        yield book.slot(Subgrade, structure).sump
    if placed_thickness(book, structure).value:
        yield from (book.slot(Subgrade, structure).fines, book.slot(Subgrade, structure).plasticity)


def _structure(book: Book, structure: Structure) -> Iterator[Block]:
    record = book.slot(Construction, structure)
    yield from as_built_notes(book, structure)
    yield from (record.liner, record.details)
    for separation in SEPARATIONS:
        yield separation.of(record)
        if shown := least_shown(book, structure, separation):
            yield Hint(f"{shown.source} shows the least: {shown.words}. Leave the entry empty to use the borings.")
    yield structure.private_well
    is_from_worksheet_4 = record.karst.is_answer and Construction.karst.typed(record).is_blank
    if not is_from_worksheet_4:
        yield record.karst
    if book.rows(LinerCriteria):
        yield book.slot(Subgrade, structure).criteria
    if structure in held_to_criteria(book):
        yield from _under_the_floor(book, structure)
    if criteria := criteria_of(book, structure):
        yield _comparison(book, structure, criteria)


def _borings(book: Book) -> Iterator[Block]:
    yield Hint("Depths are from the top of each boring. One that found no saturation or bedrock counts to its bottom.")
    columns = [*map(column, _BORING_COLUMNS), *(column(each, applies=lambda row: False) for each in _WITHOUT_LAYERS)]
    telling = (Boring.depth, Boring.floor, Boring.saturation, Boring.bedrock)
    yield Table(Boring.title, book.rows(Boring), columns, kind=Boring, lead=2, telling=telling)
    widths = zip(SoilLayer.fields.values(), (1.3, 0.7, 0.7, 1.5, 1.8, 0.7, 0.9), strict=True)
    columns = [column(field, width=width) for field, width in widths]
    yield Table(SoilLayer.title, book.rows(SoilLayer), columns, kind=SoilLayer, lead=2)


def _criteria(book: Book) -> Iterator[Block]:
    yield Hint("Headland does not hold the tables of NRCS 313. Enter the minimums for each liner from your own copy.")
    columns = [column(each) for each in LinerCriteria.fields.values()]
    telling = (LinerCriteria.liner, LinerCriteria.edition, LinerCriteria.source)
    yield Table(LinerCriteria.title, book.rows(LinerCriteria), columns, kind=LinerCriteria, telling=telling)


def layout(book: Book) -> Iterator[Block]:
    yield Section("Soil borings", list(_borings(book)))
    if not storages(book):
        yield Hint("Each waste storage on the Structures page gets a section here. None is listed yet.")
    for structure in storages(book):
        entries = list(_structure(book, structure))
        yield Section(
            book.name(structure), entries, printed=structure in storages_with_a_record(book), key=structure.id
        )
    yield Section(LinerCriteria.title, list(_criteria(book)))


SOILS = Sheet(
    "storage-soils",
    "Soils and liners",
    "ATCP 51.18(2), (3)",
    short="Soils",
    part="Storage design",
    layout=layout,
    rules=[boring_log, is_recorded, meets_criteria],
)
