"""Worksheet 3, part A: waste by source and storage, and how long the storage lasts."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Note, Section, Table
from core.model.book import Book
from core.rules.verdicts import Verdict, require
from core.values.logic import all_of, answered, holds, more_than
from worksheets.site.structures import Structure
from worksheets.siting.law import WasteLaw
from worksheets.siting.storage.capacity import duration, usable_capacity
from worksheets.siting.storage.inflow import Stream, WasteEstimate, WasteSource
from worksheets.siting.storage.pages.inflows import stream_totals, typed_sources
from worksheets.siting.storage.routing import (
    herd_is_covered,
    is_routed,
    is_worked_out,
    same_measure,
    streams_through,
    worked_streams,
    yearly_volume,
)
from worksheets.siting.storage.vessels import Storage, downstream, is_possible, storages, unit_of
from worksheets.siting.waste.amounts import volumes_suit_the_herd
from worksheets.siting.waste.sheet import WORKSHEET_3

LINES = WasteLaw.worksheet_lines


def _sources(book: Book) -> Sequence[WasteSource]:
    return book.rows(WasteSource)


@WORKSHEET_3.rule("siting.waste-covers-herd", "ATCP 51.16(2)", "Waste is stated for the whole herd requested")
def waste_covers_herd(book: Book) -> Verdict:
    covered = herd_is_covered(book) & volumes_suit_the_herd(book)
    return require(covered, "Estimate the waste at the full size requested, counting each animal once.")


@WORKSHEET_3.rule(
    "siting.waste-source", "ATCP 51.16(2)", "A waste source and where it goes", each=_sources, rests_on=LINES
)
def waste_source(book: Book, source: WasteSource) -> Verdict:
    return require(
        source.is_described(book) & is_routed(book, source), "Send it to one standing storage, in that storage's unit."
    )


@WORKSHEET_3.rule(
    "siting.storage-duration", "ATCP 51.16(2)", "Storage duration is stated", each=storages, rests_on=LINES
)
def storage_duration(book: Book, structure: Structure) -> Verdict:
    link, route = book.slot(Storage, structure).flows_to, downstream(book, structure)
    onward = all_of(
        holds(structure not in route, link, otherwise="Its waste flows in a circle."),
        holds(
            all(each in storages(book) for each in route),
            link,
            otherwise="It empties into something that will not be waste storage.",
        ),
    )
    days, volume = duration(book, structure), yearly_volume(book, structure)
    stated = answered(days).said(lambda: f"It holds {days} of its waste.")
    if more_than(volume, 0).value is False:
        stated = answered(usable_capacity(book, structure)).said("It receives no waste in a normal year.")
    alike = all_of(*(same_measure(book, stream, structure) for stream in streams_through(book, structure)))
    return require(
        onward & alike & is_possible(book, structure) & stated,
        "Correct its dimensions, its route or the units of its sources.",
    )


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
    yield from typed if _sources(book) or not is_worked_out(book) else ()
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
