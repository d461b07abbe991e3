"""TODO ATCP 51.20(4) to (7): the nonpoint pollution standards."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.model.fields import Field
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.runoff_nonpoint import Nonpoint, Pile
from worksheets.siting.records.runoff_sheet import Diversion
from worksheets.storage.calc.vessels import storages


def nonpoint_sections(book: Book) -> Iterator[Block]:
    promises = book.form(Nonpoint)
    near_water: list[Column[Structure]] = [
        Column("Waste storage", book.name, width=1.6),
        column(Structure.lake),
        column(Structure.stream),
        Column("Runoff diverted", lambda row: book.slot(Diversion, row).diverted),
    ]
    storage = Table("Waste storage and water", storages(book), near_water, empty="The facility has no waste storage.")
    yield Section("Waste storage", [storage, promises.no_overflow], citation="ATCP 51.20(4), (5)")
    fields: list[Field[Any, Any]] = [Pile.volume, Pile.depth, Pile.confined, Pile.lake, Pile.stream, Pile.diverted]
    piles = Table("Manure piles", book.rows(Pile), [column(Pile.name, width=1.6), *map(column, fields)], kind=Pile)
    hint = Hint("Manure inside storage, housing or a barnyard runoff control is not a pile.")
    yield Section("Manure piles", [hint, piles, promises.piles_listed], citation="ATCP 51.20(4), (6)")
    yield Section("Surface water", [promises.banks_protected], citation="ATCP 51.20(7)")
