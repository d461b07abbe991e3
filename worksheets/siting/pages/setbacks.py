"""The page of setbacks, which is item 11 of the application."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.fields import NumberField
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Structure, new_or_altered, standing
from worksheets.siting.calc.approval import state_ceiling
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.setbacks import WaterCertification
from worksheets.siting.rules import setbacks
from worksheets.siting.rules.setback_exceptions import exception_entries
from worksheets.siting.rules.setbacks import (
    LINE,
    ROAD,
)
from worksheets.storage.calc.structures import measure_of, shape_of, storages


def _distances(book: Book) -> Table[Structure]:
    def if_storage(field: NumberField) -> Column[Structure]:
        return Column(
            field.heading,
            lambda row: field.of(row) if row in storages(book) else "",
            numeric=True,
            help=field.help,
        )

    columns: list[Column[Structure]] = [
        Column("Structure", book.name, width=1.6),
        Column("Status", lambda row: row.stage.text, width=1.1),
        column(Structure.property_line),
        column(Structure.road),
        column(Structure.private_well),
        *([if_storage(Structure.municipal_well)] if storages(book) else []),
    ]
    return Table("Distances", standing(book), columns, empty="No structure is listed yet.", grid=True)


def _construction(book: Book, storage: Structure) -> Iterator[Block]:
    yield storage.material.labelled(f"Material of {book.name(storage)}")
    if storage.kind.value is Kind.STORAGE and storage.is_fabricated.is_true and not shape_of(book, storage):
        yield measure_of(book, storage).labelled(f"{book.name(storage)} is measured in")


def layout(book: Book) -> Iterator[Block]:
    ordinance, certified = book.form(Ordinance), book.form(WaterCertification)
    line, road = state_ceiling(book, LINE.column), state_ceiling(book, ROAD.column)
    limits: list[Block] = [ordinance.line_setback, ordinance.road_setback, ordinance.storage_setback]
    if not line.is_blank:
        limits.append(
            Note(f"At this size an ordinance may require up to {line} from property lines and {road} from roads.")
        )
    limits.append(Note(f"The State's own setback for waste storage is {ApplicationLaw.of(book).storage_setback}."))
    yield Section("11. Setbacks in the local ordinance", limits, citation="ATCP 51.12(1), (2)")
    materials = [entry for each in new_or_altered(*WASTE_KINDS)(book) for entry in _construction(book, each)]
    hint = Hint(
        "Measure from the nearest edge. Well distances are needed for new and substantially altered structures."
    )
    yield Section("Distances", [hint, _distances(book), *materials])
    for structure in standing(book):
        if questions := list(exception_entries(book, structure)):
            yield Section(f"Exceptions: {book.name(structure)}", questions, key=structure.id)
    yield Section(
        "Certification", [certified.shoreland, certified.floodplain, certified.wells], citation="ATCP 51.12(3) to (6)"
    )


SETBACKS = Sheet("setbacks", "Setbacks", "ATCP 51.12; Appendix A, item 11", layout=layout, rules=rules_in(setbacks))
