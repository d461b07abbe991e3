"""Every source of waste, the storage that it passes through, and whether the list can be relied on."""

from collections.abc import Sequence

from core.model.book import Book, derived, has_rows
from core.values.logic import YES, Fact, all_of, answered, at_least, at_most, equal, holds, more_than
from core.values.quantities import Quantity, total
from core.values.units import INCHES_PER_FOOT, WHOLE
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import HerdGroup, Species, requested_groups
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.climate import yearly_precipitation
from worksheets.storage.calc.manure import in_unit, manure_is_described, manure_stream
from worksheets.storage.calc.shapes import Basin
from worksheets.storage.calc.streams import Stream, hauling_stream, typed_stream
from worksheets.storage.calc.structures import basin_of, designed, downstream, measure_of, series, storages, unit_of
from worksheets.storage.calc.water import (
    curve_number_of,
    drained_area,
    leachate_stream,
    rain_on,
    runoff_stream,
    washwater_stream,
    washwater_volume,
)
from worksheets.storage.records.sources import (
    Drainage,
    Hauling,
    Inflow,
    Leachate,
    Manure,
    Washwater,
    WasteEstimate,
    WasteKind,
    WasteSource,
)
from worksheets.storage.records.structures import Design, Storage

WORKED_OUT: tuple[type[Inflow], ...] = (Manure, Hauling, Washwater, Leachate, Drainage)
_KINDS: tuple[type[Inflow], ...] = (*WORKED_OUT, WasteSource)


def worked_out(book: Book) -> list[Inflow]:
    return [row for kind in WORKED_OUT for row in book.rows(kind)]


def inflows(book: Book) -> list[Inflow]:
    return [row for kind in _KINDS for row in book.rows(kind)]


def is_worked_out(book: Book) -> bool:
    """Whether the workbook uses the design at all. If not, it asks for nothing."""
    return bool(designed(book) or worked_out(book))


@derived
def stream_of(book: Book, source: Inflow) -> Stream:
    """What a source of any kind sends to storage."""
    match source:
        case Manure():
            return manure_stream(book, source)
        case Hauling():
            return hauling_stream(book, source)
        case Washwater():
            return washwater_stream(book, source)
        case Leachate():
            return leachate_stream(book, source)
        case Drainage():
            return runoff_stream(book, source)
        case WasteSource():
            return typed_stream(book, source)
    raise TypeError(source)


def source_is_described(book: Book, source: Inflow) -> Fact:
    """Whether a source of any kind has all the entries that its yearly volume needs."""
    match source:
        case Manure():
            return manure_is_described(book, source)
        case Hauling():
            return answered(source.name, source.species, source.volume, source.measure) & more_than(source.herd, 0)
        case Washwater():
            return answered(source.name, washwater_volume(book, source))
        case Leachate():
            return answered(source.name, source.tons, source.month)
        case Drainage():
            area, curve_number = drained_area(book, source), curve_number_of(book, source)
            return answered(source.name, area, curve_number, source.runoff, source.storage)
        case WasteSource():
            return answered(source.name, source.kind, source.species, source.volume, source.measure)
    raise TypeError(source)


def entering(book: Book, structure: Structure) -> list[Inflow]:
    return [row for kind in _KINDS for row in book.where(kind, Inflow.storage, structure.id)]


def streams_with(book: Book, structure: Structure, basin: Basin | None) -> list[Stream]:
    rain = rain_on(book, structure, basin)
    return [*(stream_of(book, source) for source in entering(book, structure)), *([rain] if rain else [])]


@derived
def own_streams(book: Book, structure: Structure) -> Sequence[Stream]:
    return streams_with(book, structure, basin_of(book, structure))


def streams_through(book: Book, structure: Structure) -> list[Stream]:
    """The streams that pass through a storage, each once."""
    return [stream for each in series(book, structure) for stream in own_streams(book, each)]


def unstored(book: Book) -> list[Inflow]:
    return [source for source in inflows(book) if source.storage.is_blank]


def rain_streams(book: Book) -> list[Stream]:
    return [rain for structure in designed(book) if (rain := rain_on(book, structure, basin_of(book, structure)))]


def worked_streams(book: Book) -> list[Stream]:
    return [*(stream_of(book, source) for source in worked_out(book)), *rain_streams(book)]


def all_streams(book: Book) -> list[Stream]:
    return [*worked_streams(book), *(stream_of(book, source) for source in book.rows(WasteSource))]


def same_measure(book: Book, stream: Stream, structure: Structure) -> Fact:
    own, other = stream.measure, measure_of(book, structure)
    same = own.value is other.value if own.value and other.value else None
    words = f"{stream.name} is in {own.text.lower()} and {book.name(structure)} in {other.text.lower()}."
    return holds(same, own, other, otherwise=words)


def volume_in(book: Book, stream: Stream, structure: Structure) -> Quantity:
    matching = same_measure(book, stream, structure)
    return stream.yearly.given(matching) if not matching.is_false else Quantity(None)


@derived
def yearly_volume(book: Book, structure: Structure) -> Quantity:
    streams = streams_through(book, structure)
    volume = total(volume_in(book, stream, structure) for stream in streams).given(has_rows(WasteSource, streams))
    return volume.named(f"Yearly volume, {book.name(structure)}", unit_of(book, structure), 0)


@derived
def is_routed(book: Book, source: Inflow) -> Fact:
    """Whether the source goes either into a storage that will stand, in matching units, or straight to the field."""
    first = book.follow(source.storage)
    if first is None:
        return source.hauled if source.hauled.is_true else answered(source.storage)
    route = [first, *downstream(book, first)]
    gone = [book.name(each) for each in route if each not in storages(book)]
    return all_of(
        holds(not gone, source.storage, otherwise=f"It goes to {', '.join(gone)}, which will not be waste storage."),
        holds(not source.hauled.is_true, source.storage, otherwise="It is marked both as stored and as not stored."),
        *(same_measure(book, stream_of(book, source), each) for each in route),
    )


def has_volume_and_destination(book: Book, source: Inflow) -> Fact:
    return source_is_described(book, source) & is_routed(book, source)


def yearly_rain(book: Book, structure: Structure) -> Quantity:
    """What falls on a storage's top in a normal year, with nothing taken off for evaporation."""
    basin = basin_of(book, structure)
    top = basin.area(basin.depth) if basin else book.slot(Storage, structure).top_area
    fallen = in_unit(book, structure, top * yearly_precipitation(book) / INCHES_PER_FOOT)
    return fallen.ceiling().named(f"Rain on {book.name(structure)}", unit_of(book, structure), 0)


def rain_is_listed(book: Book, structure: Structure) -> Fact:
    """Whether sources that are said to include a storage's rain are at least as large as that rain."""
    claimed = book.slot(Design, structure).rain_listed
    if not claimed.is_true:
        return YES
    streams = (stream_of(book, source) for each in series(book, structure) for source in entering(book, each))
    typed = {book.name(each) for each in book.rows(WasteSource) if each.kind.value is not WasteKind.LEACHATE}
    listed = total(stream.yearly for stream in streams if stream.diluted or stream.name in typed)
    enough = at_least(listed, rain := yearly_rain(book, structure))
    words = f"The sources of {book.name(structure)} cannot include its rain, which is {rain} a year."
    return holds(enough.value, claimed, enough, otherwise=words)


def _rain_is_routed(book: Book, structure: Structure) -> Fact:
    rain = rain_on(book, structure, basin_of(book, structure))
    onward = (same_measure(book, rain, each) for each in downstream(book, structure) if rain)
    return all_of(rain_is_listed(book, structure), *onward)


@derived
def drains_are_known(book: Book) -> Fact:
    if not is_worked_out(book):
        return YES
    routed = all_of(book.form(WasteEstimate).all_listed, *(is_routed(book, each) for each in book.rows(Drainage)))
    return routed.said(lambda: "")


@derived
def all_routed(book: Book) -> Fact:
    """Whether the sources are for the herd requested, and each has a destination. No storage passes until then."""
    routed = all_of(*(is_routed(book, source) for source in inflows(book)), herd_is_covered(book))
    if not is_worked_out(book):
        return routed.said(lambda: "")
    return all_of(
        routed,
        book.form(WasteEstimate).all_listed,
        *(source_is_described(book, source) for source in worked_out(book)),
        *(_rain_is_routed(book, structure) for structure in designed(book)),
    ).said(lambda: "")


def _covered(book: Book, species: Species, groups: Sequence[HerdGroup]) -> Fact:
    typed = [each for each in book.rows(WasteSource) if each.kind.value is WasteKind.ANIMAL]
    whole_sums: list[WasteSource | Hauling] = [*typed, *book.rows(Hauling)]
    stated = [each.species for each in whole_sums if each.species.value is species and each.volume.value]
    rows = {group: book.where(Manure, Manure.animal_type, group.livestock) for group in groups}
    if not any(rows.values()):
        lacking = f"No animal waste is listed for: {species.label.lower()}."
        return holds(bool(stated), *(each.species for each in whole_sums), otherwise=lacking)
    shares = [
        total(each.share_used for each in own).named(f"Manure counted for {group.livestock.label.lower()}", "%")
        for group, own in rows.items()
    ]
    whole = all_of(*(equal(share, WHOLE) for share in shares))
    if not stated:
        return whole
    twice = f"All {species.label.lower()} manure is worked out per head, and some is listed again."
    return all_of(holds(not whole.is_true, *stated, otherwise=twice), *(at_most(share, WHOLE) for share in shares))


@derived
def herd_is_covered(book: Book) -> Fact:
    """Whether each animal's manure is counted once, at the size requested."""
    sources, typed = inflows(book), book.rows(WasteSource)
    described = answered(
        has_rows(WasteSource, sources),
        *(entry for each in typed for entry in (each.kind, each.species, each.volume)),
        *(entry for each in book.rows(Hauling) for entry in (each.species, each.volume)),
        *(each.animal_type for each in book.rows(Manure)),
    )
    kept = [group for group in requested_groups(book) if group.head.value]
    covered = all_of(
        *(
            _covered(book, species, [group for group in kept if group.livestock.species is species])
            for species in dict.fromkeys(group.livestock.species for group in kept)
        )
    )
    units = animal_units(book)
    sized = at_least(book.form(WasteEstimate).herd_size, units) if typed or not sources else answered(units)
    return sized & (covered if described.is_true else described)
