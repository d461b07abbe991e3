"""TODO The list of livestock structures on which the setbacks and worksheets 2 to 5 all draw."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.traced import Traced
from worksheets.shared.site.structures import AREA, WASTE_KINDS, Structure
from worksheets.siting.records.inventory import Inventory
from worksheets.siting.rules.inventory import is_not_yet_built, minor_alterations
from worksheets.storage.calc.capacity import area_of


def layout(book: Book) -> Iterator[Block]:
    columns = [
        column(Structure.name, width=1.6),
        column(Structure.kind, width=1.2),
        column(Structure.stage, width=1.3),
        column(Structure.area, cell=lambda row: area_of(book, row)),
    ]
    yield Section(
        "Structures",
        [
            Hint(
                "List every barn, parlor, feed storage, animal lot and waste storage once, as the facility will be "
                "when it is finished. Pastures, winter grazing areas and machine sheds do not count."
            ),
            Table("Structures", book.rows(Structure), columns, kind=Structure),
            Hint(AREA),
            book.form(Inventory).all_listed,
        ],
    )
    for structure in book.rows(Structure):
        if is_not_yet_built(book, structure).is_true:
            yield structure.built.labelled(f"{book.name(structure)} was built")
    for structure in minor_alterations(book):
        entries: list[Traced[Any]] = [structure.growth.labelled("Largest growth in area, capacity or animal units")]
        if structure.kind.value in WASTE_KINDS:
            entries.append(structure.new_liner)
        yield Section(f"Minor alteration: {book.name(structure)}", entries, citation="ATCP 51.01(40)", key=structure.id)


INVENTORY = Sheet(
    "structures",
    "Livestock structures",
    "ATCP 51.01, 51.30(1)",
    short="Structures",
    layout=layout,
    rules=["RULES"],
)
