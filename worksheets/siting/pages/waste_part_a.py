"""TODO Worksheet 3, part A: waste by source and storage, and how long the storage lasts."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Table
from core.model.book import Book
from worksheets.shared.site.structures import Structure
from worksheets.siting.rules.waste_part_a import sources
from worksheets.storage.calc.capacity import duration, usable_capacity
from worksheets.storage.calc.routing import is_worked_out, streams_through, worked_streams, yearly_volume
from worksheets.storage.calc.vessels import storages
from worksheets.storage.pages.inflows import stream_totals, typed_sources
from worksheets.storage.records.inflow import Stream, WasteEstimate
from worksheets.storage.records.vessels import unit_of


def _generated(book: Book) -> Iterator[Block]:
    typed: list[Block] = [typed_sources(book), book.form(WasteEstimate).herd_size]
    if is_worked_out(book):
        columns: list[Column[Stream]] = [
            Column("Source", lambda row: row.name, width=2),
            Column("Type", lambda row: row.kind.label if row.kind else ""),
            Column("Yearly volume", lambda row: row.yearly, numeric=True),
            Column("Unit", lambda row: row.measure.value or "", width=0.5),
        ]
        yield Hint("These follow the herd. Change them under Storage design, on the page “What goes in”.")
        yield Table("Sources from the design", worked_streams(book), columns)
    else:
        yield Hint(
            "List each source once, for the full herd requested, with the rain that falls into open storage. "
            "Or have them worked out under Storage design."
        )
    yield from typed if sources(book) or not is_worked_out(book) else ()
    yield from stream_totals(book)


def part_a(book: Book) -> Iterator[Block]:
    yield Section("Part A. Waste generated", list(_generated(book)), citation="Columns B and C")
    units: list[Column[Structure]] = [
        Column("Storage", book.name, width=1.3),
        Column("Unit", lambda row: unit_of(book, row), width=0.5),
        Column("A. Usable capacity", lambda row: usable_capacity(book, row), numeric=True),
        Column("B. Sources", lambda row: "; ".join(each.name for each in streams_through(book, row)), width=2),
        Column("D. Yearly volume", lambda row: yearly_volume(book, row), numeric=True),
        Column("E. Duration (days)", lambda row: duration(book, row), numeric=True, width=0.9),
    ]
    yield Section(
        "Part A. Waste stored",
        [
            Table("Storage duration", storages(book), units, empty="The facility has no waste storage."),
            Note("E is A ÷ D × 365, rounded down. A is worksheet 4's capacity less its reserve. There is no minimum."),
        ],
        citation="Columns A, D and E",
    )
