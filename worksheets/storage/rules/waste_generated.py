"""ATCP 51.16(2): the waste that a design counts, and where each source goes."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Verdict, require
from core.values.logic import holds
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.routing import (
    entering,
    has_volume_and_destination,
    herd_is_covered,
    inflows,
    is_worked_out,
    stream_of,
    streams_through,
)
from worksheets.storage.calc.structures import last_in_line, series
from worksheets.storage.records.sources import Dilution, Inflow, Manure, WasteKind
from worksheets.storage.records.structures import Design


@rule("siting.design-herd", "ATCP 51.16(2)", "All the herd's manure is counted once")
def herd_counted(book: Book) -> Verdict | None:
    """The design must count the manure of all the livestock for which approval is requested, and count each animal
    once.
    """
    if not is_worked_out(book):
        return None
    fix = "Make each animal type's shares add up to 100%, and list nothing twice."
    return require(herd_is_covered(book).said(lambda: f"The volumes are for {animal_units(book)}."), fix)


def _sources(book: Book) -> Sequence[Inflow]:
    return inflows(book) if is_worked_out(book) else []


@rule("siting.design-source", "ATCP 51.16(2)", "A source and where it goes", each=_sources)
def source_described(book: Book, source: Inflow) -> Verdict:
    """The application must state the types and amounts of waste. Headland checks that each source is described fully
    enough to give its yearly volume, and either enters a storage or is hauled as it is produced.
    """
    stream = stream_of(book, source)
    whole = has_volume_and_destination(book, source).said(
        lambda: f"{stream.yearly.text} {stream.measure.value} a year."
    )
    return require(whole, "Correct its entries, and send it to one standing storage in that storage's unit.")


def storages_with_diluted_waste(book: Book) -> Sequence[Structure]:
    return [last for last in last_in_line(book) if any(stream.diluted for stream in streams_through(book, last))]


def water_beside(book: Book, last: Structure) -> list[str]:
    return [stream.name for stream in streams_through(book, last) if stream.kind is not WasteKind.ANIMAL]


@rule("siting.design-dilution", "ATCP 51.16(2)", "Dilution water is counted once", each=storages_with_diluted_waste)
def dilution_once(book: Book, last: Structure) -> Verdict:
    """Headland's own check is that water is not listed again beside a volume that already includes it, unless it is
    stated to be extra.
    """
    water, extra = water_beside(book, last), book.slot(Design, last).water_is_extra
    diluted = ", ".join(stream.name for stream in streams_through(book, last) if stream.diluted)
    words = f"The volume of {diluted} already includes water, and this is listed too: {', '.join(water)}."
    once = holds(not water or extra.is_true, extra, otherwise=words).said("No water is counted twice.")
    sources = (source for each in series(book, last) for source in entering(book, each))
    tabled = [each for each in sources if isinstance(each, Manure) and each.dilution.is_(Dilution.INCLUDED).is_true]
    remedy = Remedy("Use the rates as excreted", [(each, Manure.dilution, None) for each in tabled])
    fix = "Count the manure as excreted, or take that water out, or state that it is extra."
    return require(once, fix, remedies=lambda: [remedy] if tabled else [])
