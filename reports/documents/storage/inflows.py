"""What goes into storage: each kind of source with its rates and calculation, the weather, and the yearly totals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from core.model.book import Book
from core.model.fields import Field
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.entries import columns_of, facts_given
from reports.documents.equations import Equations
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Facts,
    Part,
    Prose,
    Section,
    Table,
    Worded,
    column,
)
from reports.documents.sentences import either, fact, with_its_unit
from worksheets.shared.site.animal_units import animal_units, group_units
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.herd import HerdGroup, requested_groups
from worksheets.storage.calc.climate import (
    county,
    months,
    precipitation,
    weather_is_typed,
    yearly_evaporation,
    yearly_precipitation,
)
from worksheets.storage.calc.manure import bedding_density, density_of, head_of, volume_per_head, weight_per_head
from worksheets.storage.calc.routing import rain_streams, stream_of
from worksheets.storage.calc.streams import Stream
from worksheets.storage.calc.structures import storages, unit_of
from worksheets.storage.calc.water import curve_number_of, drained_area, leachate_rate, storm_volume, takes_rain
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Climate, Month
from worksheets.storage.records.sources import (
    Drainage,
    Hauling,
    Inflow,
    Leachate,
    Manure,
    Washwater,
    WasteEstimate,
    WasteSource,
)
from worksheets.storage.records.structures import Design, Measure

_SYMBOLS = {
    "Head, *": "N",
    "Manure, *": "Vma",
    "Bedding, *": "Vb",
    "Weight with bedding, *": "Wt",
    "Density of the mix, *": "uw",
    "*, share of its volume counted": "k",
    "Bedding's unit weight": "ub",
    "Yearly volume, *": "Q",
    "Volume per head": "v",
    "Weight per head": "w",
    "Bedding per head": "b",
    "Collected": "c",
    "Stored in a year": "F",
    "Leachate": "qf",
    "Water per head": "q",
    "Top area": "Ar",
    "Liquid surface when empty": "As",
    "Yearly precipitation": "P",
    "Yearly evaporation credited": "E",
    "25-year 24-hour rainfall": "P25",
    "Area": "A",
    "Share that runs off": "r",
    "Curve number": "CN",
    "Retention, *": "S",
    "Rain past the initial loss, *": "Pe",
    "Storm runoff depth, *": "d",
    "Storm runoff, *": "Vq",
}


def inflows(book: Book) -> Iterator[Part]:
    whole = "Every source, and every area that drains into storage, is listed once."
    yield Prose(
        "Yearly amounts are for the herd requested, in gallons for liquid waste and in tons for solid. ",
        either(book.form(WasteEstimate).all_listed, whole, "The list is not yet complete."),
    )
    herd: list[Column[HerdGroup]] = [
        Column("Animal type", lambda row: row.livestock.label, width=3, footer="Total"),
        column(HerdGroup.head),
        Column("Animal units", lambda row: group_units(book, row), numeric=True, footer=animal_units(book)),
    ]
    yield Table(requested_groups(book), herd, caption="The herd designed for", empty="No animals are listed.")
    equations = Equations(_SYMBOLS, elsewhere=("N", "P", "E", "Ar", "As"))
    for title, parts in (
        ("Manure and bedding", _manure(book, equations)),
        ("Hauling records", _hauling(book, equations)),
        ("Parlor and wash water", _washwater(book, equations)),
        ("Feed leachate", _leachate(book, equations)),
        ("Sources with stated volumes", _typed(book)),
        ("Precipitation", _weather(book, equations)),
        ("Lots, roofs and pads that drain in", _drainage(book, equations)),
    ):
        if own := list(parts):
            yield Section(title, own)


def _sources(book: Book, kind: type[Inflow], caption: str, *columns: Column[Any]) -> Table[Any]:
    """Each source of one kind, with where it goes and any yearly amount that is worked out."""

    def destination(row: Inflow) -> Cell:
        if row.storage.is_blank:
            return either(row.hauled, "Not stored", "Not given", "Not given")
        return row.storage

    def yearly(row: Inflow) -> Cell:
        return with_its_unit(stream_of(book, row).yearly)

    worked = [] if kind is WasteSource else [Column("Yearly volume", yearly, numeric=True, width=1.3)]
    return Table(book.rows(kind), [*columns, Column("Stored in", destination, width=1.2), *worked], caption=caption)


def _number(field: Field[Any, Any], cell: Callable[[Any], Cell], width: float = 0.9) -> Column[Any]:
    """A number that may stand in for an empty entry."""
    return Column(field.heading, cell, numeric=True, width=width)


def _yearly(streams: Iterable[Stream]) -> list[Quantity]:
    return [each.yearly.labelled(f"Yearly volume, {each.name}") for each in streams]


def _worked(book: Book, equations: Equations, rows: Sequence[Inflow], *more: Quantity) -> list[Part]:
    """The steps to each source's yearly volume, and to any more figures."""
    return equations.calculation([*_yearly(stream_of(book, row) for row in rows), *more], has_result=False)


def _manure(book: Book, equations: Equations) -> Iterator[Part]:
    if not (rows := book.rows(Manure)):
        return
    yield _sources(
        book,
        Manure,
        "Groups of animals",
        column(Manure.name, width=1.5),
        column(Manure.animal_type, width=1.7),
        _number(Manure.share, lambda row: row.share_used),
        Column("Head", lambda row: head_of(book, row), numeric=True, width=0.6),
        _number(Manure.collected, lambda row: row.collected_used),
    )

    def basis(row: Manure) -> Cell:
        entries: list[Traced[Any]] = [row.animal_used, row.dilution_used, row.source]
        confirmed = "confirmed" if row.confirmed.is_true else "not confirmed"
        return Worded("; ".join([*(each.text for each in entries if each.text), confirmed]), [*entries, row.confirmed])

    rates: list[Column[Manure]] = [
        column(Manure.name, width=1.1),
        Column("Basis of the rates", basis, width=3),
        _number(Manure.volume, lambda row: volume_per_head(book, row), 0.8),
        _number(Manure.weight, lambda row: weight_per_head(book, row), 0.8),
        column(Manure.bedding, width=0.8),
        column(Manure.material, width=1.25),
        _number(Manure.bedding_density, lambda row: bedding_density(book, row)),
        *([column(Manure.grazing, width=1.2)] if any(row.grazing.value for row in rows) else []),
    ]
    yield Table(rows, rates, caption="Daily rates for each head")
    stacks = (density_of(book, each) for each in storages(book) if unit_of(book, each) == Measure.TONS)
    yield from _worked(
        book, equations, rows, *(mix for density in stacks for mix in density.parts if isinstance(mix, Quantity))
    )


def _hauling(book: Book, equations: Equations) -> Iterator[Part]:
    if rows := book.rows(Hauling):
        columns = columns_of([Hauling.name, Hauling.species, Hauling.volume, Hauling.measure, Hauling.herd])
        yield _sources(book, Hauling, "Volumes hauled, which include wash water, rain and runoff", *columns)
        yield from _worked(book, equations, rows)


def _washwater(book: Book, equations: Equations) -> Iterator[Part]:
    if rows := book.rows(Washwater):
        yield _sources(
            book,
            Washwater,
            "Wash water",
            column(Washwater.name, width=1.5),
            column(Washwater.animal_type, width=1.7),
            _number(Washwater.share, lambda row: row.share_used),
            column(Washwater.rate),
        )
        yield from _worked(book, equations, rows)


def _leachate(book: Book, equations: Equations) -> Iterator[Part]:
    if book.rows(Leachate):
        yield _sources(
            book,
            Leachate,
            "Leachate, all in the month of harvest",
            column(Leachate.name, width=1.5),
            column(Leachate.tons),
            _number(Leachate.rate, lambda row: leachate_rate(book, row)),
            column(Leachate.month),
        )
        yield from _worked(book, equations, book.rows(Leachate))


def _typed(book: Book) -> Iterator[Part]:
    if book.rows(WasteSource):
        columns = columns_of(
            [WasteSource.name, WasteSource.kind, WasteSource.species, WasteSource.volume, WasteSource.measure]
        )
        yield _sources(book, WasteSource, "Volumes as stated on worksheet 3", *columns)
        yield Facts([fact(book.form(WasteEstimate).herd_size)])


def _monthly_weather(book: Book) -> Table[Sequence[Cell]]:
    fallen = (row.precipitation.otherwise(precipitation(book, Month(row.id))) for row in months(book))
    rows: list[Sequence[Cell]] = [["Precipitation", *fallen, yearly_precipitation(book)]]
    if any(row.evaporation.value for row in months(book)):
        rows.append(["Evaporation", *(row.evaporation for row in months(book)), yearly_evaporation(book)])
    headings = ["", *(month.label[:3] for month in Month), "Year"]
    columns: list[Column[Sequence[Cell]]] = [
        Column(heading, itemgetter(index), numeric=index > 0) for index, heading in enumerate(headings)
    ]
    return Table(rows, columns, caption="Normal monthly weather, in inches")


def _sources_of_the_weather(book: Book) -> Iterator[Box]:
    if not takes_rain(book):
        return
    yield from facts_given(county(book))
    if any(row.precipitation.is_blank for row in months(book)):
        normals = DesignLaw.precipitation.shipped
        yield Box(f"{normals.citation}, {normals.edition.partition(', ')[0]}", "Source of the county's figures")
    if weather_is_typed(book):
        yield fact(book.form(Climate).source)


def _weather(book: Book, equations: Equations) -> Iterator[Part]:
    storm = book.form(Storm)
    if storm.depth.value or takes_rain(book):
        yield Facts([fact(storm.depth), fact(storm.source), *_sources_of_the_weather(book)])
    if takes_rain(book):
        yield _monthly_weather(book)
        yield from equations.calculation(_yearly(rain_streams(book)), "Rain on open storage", has_result=False)
    for structure in storages(book):
        design, name = book.slot(Design, structure), book.name(structure)
        if design.rain_listed.is_true:
            yield Prose(Worded(f"The rain on {name} is already in the volumes of its sources.", [design.rain_listed]))
        if design.water_is_extra.is_true:
            words = f"The water listed for {name} is extra to what its diluted volumes include."
            yield Prose(Worded(words, [design.water_is_extra]))


def _drainage(book: Book, equations: Equations) -> Iterator[Part]:
    if not (rows := book.rows(Drainage)):
        return
    yield _sources(
        book,
        Drainage,
        "Areas that drain into storage",
        column(Drainage.name, width=1.4),
        *([column(Drainage.structure, width=1.2)] if any(row.structure.value for row in rows) else []),
        _number(Drainage.area, lambda row: drained_area(book, row)),
        column(Drainage.surface, width=1.4),
        _number(Drainage.curve_number, lambda row: curve_number_of(book, row), 0.8),
        column(Drainage.runoff, width=0.7),
    )
    yield from _worked(book, equations, rows, *(storm_volume(book, row) for row in rows))
