"""Worksheet 3, part A: waste by source and storage, and how long the storage lasts."""

from collections.abc import Iterator, Sequence

from core.book import Book, has_rows
from core.fields import NumberField
from core.layout import Block, Column, Hint, Note, Section, Table, column
from core.logic import all_of, answered, at_least, holds, more_than
from core.quantities import total
from core.records import Form
from core.verdicts import Verdict, require
from worksheets.site.herd import requested_groups
from worksheets.site.structures import Structure
from worksheets.siting.animal_units import animal_units
from worksheets.siting.capacity import (
    Measure,
    Storage,
    WasteKind,
    WasteSource,
    downstream,
    duration,
    is_routed,
    same_measure,
    sources_of,
    storages,
    unit_of,
    usable_capacity,
    yearly_volume,
)
from worksheets.siting.law import WasteLaw
from worksheets.siting.waste.sheet import WORKSHEET_3

LINES = WasteLaw.worksheet_lines


class WasteEstimate(Form, table="waste-estimate", title="Waste estimate"):
    herd_size = NumberField(
        "Herd for which the volumes were estimated", "AU", help="This catches a herd that is changed afterward."
    )


def _sources(book: Book) -> Sequence[WasteSource]:
    return book.rows(WasteSource)


@WORKSHEET_3.rule("siting.waste-covers-herd", "ATCP 51.16(2)", "Waste is stated for the whole herd requested")
def waste_covers_herd(book: Book) -> Verdict:
    sources = _sources(book)
    described = answered(
        has_rows(WasteSource, sources), *(entry for s in sources for entry in (s.kind, s.species, s.volume))
    )
    stated = {s.species.value for s in sources if s.kind.value is WasteKind.ANIMAL and s.volume.value}
    kept = dict.fromkeys(group.livestock.species for group in requested_groups(book) if group.head.value)
    lacking = ", ".join(species.label.lower() for species in kept if species not in stated)
    each_species = holds(
        not lacking, *(s.species for s in sources), otherwise=f"No animal waste is listed for: {lacking}."
    )
    sized = at_least(book.form(WasteEstimate).herd_size, animal_units(book))
    return require(
        sized & (each_species if described.value else described), "Estimate the waste at the full size requested."
    )


@WORKSHEET_3.rule(
    "siting.waste-source", "ATCP 51.16(2)", "A waste source and where it goes", each=_sources, rests_on=LINES
)
def waste_source(book: Book, source: WasteSource) -> Verdict:
    described = answered(source.name, source.kind, source.species, source.volume, source.measure)
    return require(described & is_routed(book, source), "Send it to one standing storage, in that storage's unit.")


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
    alike = all_of(*(same_measure(book, source, structure) for source in sources_of(book, structure)))
    return require(onward & alike & stated, "Correct where it empties, or the units of its sources.")


def part_a(book: Book) -> Iterator[Block]:
    sources = [
        column(WasteSource.name, width=1.9),
        column(WasteSource.kind, width=1.25),
        column(WasteSource.species, width=0.9),
        column(WasteSource.volume, width=1.1),
        column(WasteSource.measure, width=0.8),
        column(WasteSource.storage, width=1.3),
        column(WasteSource.hauled, width=0.7),
    ]
    totals = [
        total(source.volume for source in measured).named(
            f"All waste measured in {measure.label.lower()}", f"{measure}/yr"
        )
        for measure in Measure
        if (measured := book.where(WasteSource, WasteSource.measure, measure))
    ]
    yield Section(
        "Part A. Waste generated",
        [
            Hint("List each source once, for the full herd requested. Include rain that falls into open storage."),
            Table("Waste sources", _sources(book), sources, kind=WasteSource),
            *totals,
            book.form(WasteEstimate).herd_size,
        ],
        citation="Columns B and C",
    )
    units: list[Column[Structure]] = [
        Column("Storage", book.name, width=1.3),
        Column("Unit", lambda row: unit_of(book, row), width=0.5),
        Column("A. Usable capacity", lambda row: usable_capacity(book, row), numeric=True),
        Column("B. Sources", lambda row: "; ".join(map(book.name, sources_of(book, row))), width=2),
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
