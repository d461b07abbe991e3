"""Tons received, produced and sent out in a year. Volumes are converted only where there is no scale weight."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.days import Day
from core.values.quantities import Quantity, total
from core.values.units import POUNDS_PER_TON
from worksheets.compost.calc import materials
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Stock

Measured = Receipt | Outgoing | Batch


class Tonnage(NamedTuple):
    """The tons in some rows: those that were weighed, plus those converted from a volume."""

    name: str
    weighed: Quantity
    yards: Quantity
    density: Quantity | None
    tons: Quantity


def tonnage(name: str, rows: Sequence[Measured], density: Quantity) -> Tonnage:
    by_volume = [row for row in rows if row.tons.value is None and row.yards.value is not None]
    weighed = total(row.tons for row in rows if row.tons.value is not None or row.yards.value is None).named(
        "Weighed", "tons", 1
    )
    yards = total(row.yards for row in by_volume).named("Measured by volume", "cy", 0)
    tons = weighed + yards * density / POUNDS_PER_TON if by_volume else weighed
    return Tonnage(name, weighed, yards, density if by_volume else None, tons.named(name, "tons", 1))


@derived
def loads_in(book: Book, feedstock: Feedstock, year: int) -> Sequence[Receipt]:
    loads = book.where(Receipt, Receipt.material, feedstock.id)
    return [load for load in loads if (day := Receipt.date.raw(load)) and day.year == year]


@derived
def received(book: Book, year: int) -> Sequence[Tonnage]:
    loads = ((each, loads_in(book, each, year)) for each in book.rows(Feedstock))
    return [
        tonnage(" · ".join(dict.fromkeys([book.name(each), each.type.text])), rows, materials.density(book, each))
        for each, rows in loads
        if rows
    ]


def tons_received(book: Book, year: int) -> Quantity:
    return total(each.tons for each in received(book, year)).named("Total", "tons", 1)


def finished_in(book: Book, year: int) -> list[Batch]:
    return [batch for batch in book.rows(Batch) if batch.finished.value and batch.finished.value.year == year]


def finishing_dates(book: Book) -> list[Day]:
    """The finishing date of each batch that produced compost. One that is blank could be in any year."""
    return [batch.finished for batch in book.rows(Batch) if has_quantity(batch)]


@derived
def produced(book: Book, year: int) -> Tonnage:
    return tonnage("Compost produced", finished_in(book, year), book.form(Stock).density)


def yards_of(book: Book, batches: Sequence[Batch]) -> Quantity:
    return total(compost_volumes(book, batches)).named("Compost produced, by volume", "cy", 0)


@derived
def sent_in(book: Book, year: int) -> Sequence[Outgoing]:
    return [row for row in book.rows(Outgoing) if (day := Outgoing.date.raw(row)) and day.year == year]


@derived
def years_with_records(book: Book) -> Sequence[int]:
    days = [Receipt.date.raw(load) for load in book.rows(Receipt)]
    days += [
        *(Outgoing.date.raw(row) for row in book.rows(Outgoing)),
        *(batch.finished.value for batch in book.rows(Batch)),
    ]
    return sorted({day.year for day in days if day})


def compost_volumes(book: Book, rows: Sequence[Batch | Outgoing]) -> list[Quantity]:
    """Each row's volume, as measured or as converted from its weight."""
    density = book.form(Stock).density
    return [row.yards.otherwise(row.tons * POUNDS_PER_TON / density) for row in rows]


def has_quantity(row: Measured) -> bool:
    """Whether the row has a weight or a volume of more than zero."""
    return bool(row.tons.value or row.yards.value)
