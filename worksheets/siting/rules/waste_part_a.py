"""TODO Worksheet 3, part A: waste by source and storage, and how long the storage lasts."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require
from core.values.logic import all_of, answered, holds, more_than
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.waste_amounts import volumes_suit_the_herd
from worksheets.storage.calc.capacity import duration, usable_capacity
from worksheets.storage.calc.routing import (
    herd_is_covered,
    is_routed,
    same_measure,
    source_is_described,
    streams_through,
    yearly_volume,
)
from worksheets.storage.calc.vessels import downstream, is_possible, storages
from worksheets.storage.records.inflow import WasteSource
from worksheets.storage.records.vessels import Storage


def sources(book: Book) -> Sequence[WasteSource]:
    return book.rows(WasteSource)


@rule("siting.waste-covers-herd", "ATCP 51.16(2)", "Waste is stated for the whole herd requested")
def waste_covers_herd(book: Book) -> Verdict:
    """Worksheet 3 must state the waste of the whole herd requested, counting each animal once."""
    covered = herd_is_covered(book) & volumes_suit_the_herd(book)
    return require(covered, "Estimate the waste at the full size requested, counting each animal once.")


@rule(
    "siting.waste-source",
    "ATCP 51.16(2)",
    "A waste source and where it goes",
    each=sources,
    rests_on=WasteLaw.worksheet_lines,
)
def waste_source(book: Book, source: WasteSource) -> Verdict:
    """Worksheet 3 must give each source's type and yearly volume, and either the storage that it enters or that it is
    not stored.
    """
    return require(
        source_is_described(book, source) & is_routed(book, source),
        "Send it to one standing storage, in that storage's unit.",
    )


@rule(
    "siting.storage-duration",
    "ATCP 51.16(2)",
    "Storage duration is stated",
    each=storages,
    rests_on=WasteLaw.worksheet_lines,
)
def storage_duration(book: Book, structure: Structure) -> Verdict:
    """Worksheet 3 must state how many days of its waste each storage holds. It sets no minimum."""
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
    if more_than(volume, 0).is_false:
        stated = answered(usable_capacity(book, structure)).said("It receives no waste in a normal year.")
    alike = all_of(*(same_measure(book, stream, structure) for stream in streams_through(book, structure)))
    return require(
        onward & alike & is_possible(book, structure) & stated,
        "Correct its dimensions, its route or the units of its sources.",
    )
