"""The page of as-built surveys, with each design beside what was built, and of deviations from the design."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import has_survey, may_predate_alteration, survey_is_started, surveyed
from worksheets.storage.calc.comparison import Compared, entries_compared, results_compared
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.structures import shape_of, storages
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.as_built import AsBuilt, BuiltStage, RimShot
from worksheets.storage.records.construction import Deviation
from worksheets.storage.records.structures import Shape
from worksheets.storage.rules.as_built import deviations_listed, survey_is_whole
from worksheets.storage.rules.certification import deviation


def _survey(book: Book, structure: Structure) -> Iterator[Block]:
    survey = book.slot(AsBuilt, structure)
    yield from (survey.date, survey.by)
    if survey_is_started(book, structure) and may_predate_alteration(book, structure):
        yield survey.of_alteration
    if not has_survey(book, structure):
        return
    yield from as_built_notes(book, structure)
    columns: list[Column[Compared]] = [
        Column("Item", lambda row: row.item, width=1.6),
        Column("Designed", lambda row: row.designed.text, numeric=True),
        Column("Built", lambda row: row.built, numeric=True),
    ]
    yield Table("Measurements", entries_compared(book, structure), columns)
    difference: Column[Compared] = Column("Difference", lambda row: row.difference, numeric=True)
    yield Table("Results", results_compared(book, structure), [*columns, difference])
    yield from (survey.details, survey.drawings, survey.all_listed)


def layout(book: Book) -> Iterator[Block]:
    yield Hint("Leave this page empty until a storage is built. From its first entry, a survey replaces the design.")
    for structure in storages(book):
        entries = list(_survey(book, structure))
        yield Section(book.name(structure), entries, printed=has_survey(book, structure), key=structure.id)
    has_stages = any(shape_of(book, each) is Shape.SURVEYED for each in surveyed(book))
    for kind, is_asked in ((RimShot, bool(surveyed(book))), (BuiltStage, has_stages)):
        if is_asked or book.rows(kind):
            columns = [column(field) for field in kind.fields.values()]
            yield Section(kind.title, [Table(kind.title, book.rows(kind), columns, kind=kind)])
    columns = [column(field, width=2.2 if field is Deviation.name else 1.2) for field in Deviation.fields.values()]
    deviations = Table(Deviation.title, book.rows(Deviation), columns, kind=Deviation)
    yield Section(Deviation.title, [deviations], citation="ATCP 51.18(6)")
    if book.rows(Deviation):
        yield other_programs(book).began_populating()


SURVEYS = Sheet(
    "storage-as-built",
    "As built",
    "ATCP 51.18(5), (6)",
    part="Storage design",
    layout=layout,
    rules=[survey_is_whole, deviations_listed, deviation],
)
