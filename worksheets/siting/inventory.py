"""The list of livestock structures on which the setbacks and worksheets 2 to 5 all draw."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.book import Book, derived, has_rows
from core.fields import YesNoField
from core.layout import Block, Hint, Section, Table, column
from core.logic import Fact, all_of, answered, at_most, holds
from core.records import Form
from core.sheets import Sheet
from core.traced import Traced
from core.verdicts import Remedy, Verdict, require
from worksheets.site.structures import AREA, WASTE_KINDS, Stage, Structure, standing
from worksheets.siting.law import ApprovalLaw
from worksheets.siting.storage.capacity import area_of
from worksheets.siting.storage.vessels import is_as_enclosed_as_its_kind, storages

INVENTORY = Sheet("structures", "Livestock structures", "ATCP 51.01, 51.30(1)", short="Structures")


class Inventory(Form, table="inventory", title="Structure list"):
    all_listed = YesNoField("The list and the maps show the same structures, and leave none out")


@derived
def inventory_is_whole(book: Book) -> Fact:
    """A test of every structure proves nothing until they are all listed and sorted into kinds."""
    structures = book.rows(Structure)
    described = answered(*(entry for each in structures for entry in (each.name, each.kind, each.stage)))
    enclosed = (is_as_enclosed_as_its_kind(book, each) for each in storages(book))
    return all_of(has_rows(Structure, structures), described, *enclosed, book.form(Inventory).all_listed)


@INVENTORY.rule("siting.structures", "ATCP 51.30(1)", "Every structure is listed once")
def structures_listed(book: Book) -> Verdict:
    names = [each.name for each in book.rows(Structure) if each.name.value]
    repeated = [name for name in names if len(book.called(Structure, name.text)) > 1]
    distinct = holds(not repeated, *repeated, otherwise=lambda: f"Two structures are named {repeated[0].text}.")
    return require(inventory_is_whole(book) & distinct, "List each structure once, under its own name and kind.")


def _minor_alterations(book: Book) -> Sequence[Structure]:
    return [structure for structure in standing(book) if structure.stage.value is Stage.MINOR]


@INVENTORY.rule("siting.minor-alteration", "ATCP 51.01(40)", "An alteration is only minor", each=_minor_alterations)
def minor_alteration(book: Book, structure: Structure) -> Verdict:
    law = ApprovalLaw.of(book)
    if structure.kind.value in WASTE_KINDS:
        minor = (at_most(structure.growth, 0) & ~structure.new_liner).resting_on(law.storage_alteration)
    else:
        minor = answered(structure.kind) & at_most(structure.growth, law.material_growth)
    remedy = Remedy("Mark it as substantially altered", [(structure, Structure.stage, Stage.ALTERED)])
    return require(minor, "That is a substantial alteration.", remedies=lambda: [remedy])


@INVENTORY.layout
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
    for structure in _minor_alterations(book):
        entries: list[Traced[Any]] = [structure.growth.labelled("Largest growth in area, capacity or animal units")]
        if structure.kind.value in WASTE_KINDS:
            entries.append(structure.new_liner)
        yield Section(f"Minor alteration: {book.name(structure)}", entries, citation="ATCP 51.01(40)", key=structure.id)
