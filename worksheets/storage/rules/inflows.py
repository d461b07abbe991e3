"""TODO What goes into storage."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.evidence import Objection, failures, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Verdict, advise, attest, complete, require
from core.values.logic import at_least, at_most, holds
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import is_open
from worksheets.storage.calc.routing import (
    entering,
    herd_is_covered,
    inflows,
    is_routed,
    is_worked_out,
    rain_is_listed,
    source_is_described,
    stream_of,
    streams_through,
)
from worksheets.storage.calc.vessels import designed, is_roofed, last_in_line, series, storages
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Climate, Weather, yearly_precipitation
from worksheets.storage.records.inflow import Inflow, WasteEstimate, WasteKind
from worksheets.storage.records.manure import Dilution, Manure
from worksheets.storage.records.vessels import Design
from worksheets.storage.records.water import Drainage


@rule("siting.design-herd", "ATCP 51.16(2)", "All the herd's manure is counted once")
def herd_counted(book: Book) -> Verdict | None:
    """The design must count the manure of all the livestock for which approval is requested, and count each animal
    once.
    """
    if not is_worked_out(book):
        return None
    fix = "Make each animal type's shares add up to 100%, and list nothing twice."
    return require(herd_is_covered(book).said(lambda: f"The volumes are for {animal_units(book)}."), fix)


def _against_the_list(book: Book) -> Iterator[Objection]:
    return failures(book, "siting.design-herd", "siting.design-dilution", "siting.design-rain")


@rule("siting.design-sources", "ATCP 51.18(5)(a)", "Every source is listed")
def sources_listed(book: Book) -> Verdict | None:
    """The design must list each source of waste, and each area that drains into storage, once."""
    if not is_worked_out(book):
        return None
    return attest(upheld(book, book.form(WasteEstimate).all_listed, _against_the_list), fix="Add what is missing.")


def _sources(book: Book) -> Sequence[Inflow]:
    return inflows(book) if is_worked_out(book) else []


@rule("siting.design-source", "ATCP 51.16(2)", "A source and where it goes", each=_sources)
def source_described(book: Book, source: Inflow) -> Verdict:
    """Each source of waste must be described fully enough to give its yearly volume, and must either enter a storage or
    be hauled as it is produced.
    """
    stream = stream_of(book, source)
    whole = (source_is_described(book, source) & is_routed(book, source)).said(
        lambda: f"{stream.yearly.text} {stream.measure.value} a year."
    )
    return require(whole, "Correct its entries, and send it to one standing storage in that storage's unit.")


def diluted_rename(book: Book) -> Sequence[Structure]:
    return [last for last in last_in_line(book) if any(stream.diluted for stream in streams_through(book, last))]


def water_beside(book: Book, last: Structure) -> list[str]:
    return [stream.name for stream in streams_through(book, last) if stream.kind is not WasteKind.ANIMAL]


@rule("siting.design-dilution", "ATCP 51.16(2)", "Dilution water is counted once", each=diluted_rename)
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


def _rain_claimed(book: Book) -> Sequence[Structure]:
    return [each for each in designed(book) if book.slot(Design, each).rain_listed.is_true]


@rule("siting.design-rain", "ATCP 51.18(5)(a)", "Rain that is left out is in a source", each=_rain_claimed)
def rain_listed(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that sources which are said to include a storage's rain are at least as large as that
    rain.
    """
    return require(rain_is_listed(book, structure).said("A source includes it."), "Let Headland add the rain.")


def takes_rain(book: Book) -> bool:
    rained_on = (not is_roofed(book, each).is_true for each in designed(book))
    claimed = (each.rain_listed.value for each in book.rows(Design))
    return bool(book.rows(Drainage)) or any(rained_on) or any(claimed)


def typed_weather(book: Book) -> bool:
    return any(not each.precipitation.is_blank or each.evaporation.value for each in book.rows(Weather))


@rule("siting.design-weather", "ATCP 51.18(5)", "Precipitation and the design storm")
def weather_stated(book: Book) -> Verdict | None:
    """Where rain or runoff enters storage, the design must state the monthly precipitation and the design storm, with
    the source of any figure typed.
    """
    if not takes_rain(book):
        return None
    storm, sources = book.form(Storm), [book.form(Climate).source] if typed_weather(book) else []
    return complete(yearly_precipitation(book), *sources, storm.depth, storm.source)


@rule("siting.design-storm", "ATCP 51.18(5)(b)2.", "The storm depth is likely")
def storm_is_likely(book: Book) -> Verdict | None:
    """Headland's own check points out a design storm outside {DesignLaw.likely_storm[low].text} to
    {DesignLaw.likely_storm[high]}, which is unusual for Wisconsin.
    """
    if not (takes_rain(book) or any(is_open(book, each).value for each in storages(book))):
        return None
    depth, likely = book.form(Storm).depth, DesignLaw.of(book).likely_storm.number
    within = at_least(depth, likely("low")) & at_most(depth, likely("high"))
    return advise(~within, "That is unusual for Wisconsin. Check it against its source.")
