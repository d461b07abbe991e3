"""What goes into storage: each kind of source with its rates and calculation, the weather, and the yearly totals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from core.model.book import Book
from core.model.fields import Field
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.calculations import step, steps_to
from reports.documents.entries import columns_of, facts_given
from reports.documents.parts import (
    Calculation,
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
from reports.documents.sentences import either, fact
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
from worksheets.storage.calc.manure import bedding_density, head_of, volume_per_head, weight_per_head
from worksheets.storage.calc.routing import rain_streams, stream_of
from worksheets.storage.calc.structures import storages
from worksheets.storage.calc.water import curve_number_of, drained_area, leachate_rate, storm_volume, takes_rain
from worksheets.storage.records.climate import Climate, Month, Weather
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
from worksheets.storage.records.structures import Design

_MANURE = {
    "Manure, *": "Head × daily volume × days × share collected",
    "Bedding, *": "Head × daily bedding × days × share collected × share that takes room ÷ unit weight",
    "Weight with bedding, *": "Head × (daily manure + bedding) × days × share collected",
}
_RUNOFF = {
    "Yearly runoff, *": "Area × yearly precipitation × share that runs off",
    "Retention, *": "S, from the curve number",
    "Rain past the initial loss, *": "Storm rainfall − initial loss",
    "Storm runoff depth, *": "(That rain)² ÷ (that rain + S)",
    "Storm runoff, *": "Area × runoff depth",
}
_RAIN = {"Net precipitation, *": "Top area × precipitation − any evaporation when empty"}


def inflows(book: Book) -> Iterator[Part]:
    whole = "Every source, and every area that drains into storage, is listed once."
    yield Prose(
        "Yearly amounts are for the herd requested. They are worked out in cubic feet or pounds, and then given in "
        "gallons for liquid waste and in tons for solid. ",
        either(book.form(WasteEstimate).all_listed, whole, "The list is not yet complete."),
    )
    herd: list[Column[HerdGroup]] = [
        Column("Animal type", lambda row: row.livestock.label, width=3, footer="Total"),
        column(HerdGroup.head),
        Column("Animal units", lambda row: group_units(book, row), numeric=True, footer=animal_units(book)),
    ]
    yield Table(requested_groups(book), herd, caption="The herd designed for", empty="No animals are listed.")
    for title, parts in (
        ("Manure and bedding", _manure(book)),
        ("Hauling records", _hauling(book)),
        ("Parlor and wash water", _washwater(book)),
        ("Feed leachate", _leachate(book)),
        ("Sources with stated volumes", _typed(book)),
        ("Precipitation", _weather(book)),
        ("Lots, roofs and pads that drain in", _drainage(book)),
    ):
        if own := list(parts):
            yield Section(title, own)


def _sources(book: Book, kind: type[Inflow], caption: str, *columns: Column[Any]) -> Table[Any]:
    """Each source of one kind, with where it goes and its yearly amount."""

    def destination(row: Inflow) -> Cell:
        if row.storage.is_blank:
            return either(row.hauled, "Not stored", "Not given", "Not given")
        return row.storage

    def yearly(row: Inflow) -> Cell:
        amount = stream_of(book, row).yearly
        return Worded("Not known" if amount.is_blank else str(amount), [amount])

    last = [Column("Stored in", destination, width=1.2), Column("Yearly volume", yearly, numeric=True, width=1.3)]
    return Table(book.rows(kind), [*columns, *last], caption=caption)


def _number(field: Field[Any, Any], cell: Callable[[Any], Cell], width: float = 0.9) -> Column[Any]:
    """A number that may stand in for an empty entry."""
    return Column(field.heading, cell, numeric=True, width=width)


def _worked(figures: Sequence[Quantity], formulas: Mapping[str, str], title: str) -> Calculation:
    """The steps to these figures, without any that has no numbers to show, such as no bedding."""
    steps = [each for each in steps_to(figures, formulas) if each.formula not in formulas.values()]
    return Calculation(steps, title, has_result=False)


def _manure(book: Book) -> Iterator[Part]:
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
        column(Manure.name, width=1.4),
        Column("Basis of the rates", basis, width=2),
        _number(Manure.volume, lambda row: volume_per_head(book, row), 0.8),
        _number(Manure.weight, lambda row: weight_per_head(book, row), 0.8),
        column(Manure.bedding, width=0.8),
        column(Manure.material, width=1.2),
        _number(Manure.bedding_density, lambda row: bedding_density(book, row)),
        *([column(Manure.grazing, width=1.2)] if any(row.grazing.value for row in rows) else []),
    ]
    yield Table(rows, rates, caption="Daily rates for each head")
    yield _worked([stream_of(book, row).yearly for row in rows], _MANURE, "Manure and bedding in a year")


def _hauling(book: Book) -> Iterator[Part]:
    if rows := book.rows(Hauling):
        columns = columns_of([Hauling.name, Hauling.species, Hauling.volume, Hauling.measure, Hauling.herd])
        yield _sources(book, Hauling, "Volumes hauled, which include wash water, rain and runoff", *columns)
        formula = "Volume hauled × herd requested ÷ herd at the time"
        steps = [step(stream_of(book, row).yearly, formula) for row in rows]
        yield Calculation(steps, "Scaled to the herd requested", has_result=False)


def _washwater(book: Book) -> Iterator[Part]:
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
        formulas = {"Wash water, *": "Head × daily use × days"}
        yield _worked([stream_of(book, row).yearly for row in rows], formulas, "Wash water in a year")


def _leachate(book: Book) -> Iterator[Part]:
    if book.rows(Leachate):
        yield _sources(
            book,
            Leachate,
            "Leachate, as tons stored × the rate, all in the month of harvest",
            column(Leachate.name, width=1.5),
            column(Leachate.tons),
            _number(Leachate.rate, lambda row: leachate_rate(book, row)),
            column(Leachate.month),
        )


def _typed(book: Book) -> Iterator[Part]:
    if book.rows(WasteSource):
        columns = columns_of(
            [WasteSource.name, WasteSource.kind, WasteSource.species, WasteSource.volume, WasteSource.measure]
        )
        yield _sources(book, WasteSource, "Volumes as stated on worksheet 3", *columns)
        yield Facts([fact(book.form(WasteEstimate).herd_size)])


def _weather(book: Book) -> Iterator[Part]:
    def fallen(row: Weather) -> Cell:
        return row.precipitation.otherwise(precipitation(book, Month(row.id)))

    storm = book.form(Storm)
    if storm.depth.value or takes_rain(book):
        yield Facts([fact(storm.depth), fact(storm.source)])
    if takes_rain(book):
        yield Facts(
            [*facts_given(county(book)), *([fact(book.form(Climate).source)] if weather_is_typed(book) else [])]
        )
        columns: list[Column[Weather]] = [
            Column("Month", lambda row: Month(row.id).label, footer="Year"),
            Column(Weather.precipitation.heading, fallen, numeric=True, footer=yearly_precipitation(book)),
        ]
        if any(row.evaporation.value for row in months(book)):
            columns.append(
                Column(
                    Weather.evaporation.heading, Weather.evaporation.of, numeric=True, footer=yearly_evaporation(book)
                )
            )
        yield Table(months(book), columns, caption="Normal monthly weather")
        yield _worked([each.yearly for each in rain_streams(book)], _RAIN, "Rain on open storage in a year")
    for structure in storages(book):
        design, name = book.slot(Design, structure), book.name(structure)
        if design.rain_listed.is_true:
            yield Prose(Worded(f"The rain on {name} is already in the volumes of its sources.", [design.rain_listed]))
        if design.water_is_extra.is_true:
            words = f"The water listed for {name} is extra to what its diluted volumes include."
            yield Prose(Worded(words, [design.water_is_extra]))


def _drainage(book: Book) -> Iterator[Part]:
    if not (rows := book.rows(Drainage)):
        return
    yield _sources(
        book,
        Drainage,
        "Areas that drain into storage",
        column(Drainage.name, width=1.4),
        *([column(Drainage.structure, width=1.2)] if any(row.structure.value for row in rows) else []),
        _number(Drainage.area, lambda row: drained_area(book, row)),
        column(Drainage.surface, width=1.2),
        _number(Drainage.curve_number, lambda row: curve_number_of(book, row), 0.8),
        column(Drainage.runoff, width=0.7),
    )
    figures = [each for row in rows for each in (stream_of(book, row).yearly, storm_volume(book, row))]
    yield _worked(figures, _RUNOFF, "Runoff in a normal year, and in the design storm")
