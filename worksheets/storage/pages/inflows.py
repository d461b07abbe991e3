"""The page of what goes into storage."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.blocks import Action, Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.edits import Edit, TidiedPlace
from core.model.fields import Field
from core.model.records import Record
from core.programs.sheets import Sheet
from core.rules.verdicts import Remedy
from core.values.quantities import total
from core.values.traced import Traced
from worksheets.shared.site.animal_units import animal_units, group_units
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.herd import requested_groups
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import is_open
from worksheets.storage.calc.climate import (
    county,
    months,
    precipitation,
    weather_is_typed,
    yearly_evaporation,
    yearly_precipitation,
)
from worksheets.storage.calc.manure import bedding_density, head_of, volume_per_head, weight_per_head
from worksheets.storage.calc.routing import (
    all_streams,
    is_worked_out,
    rain_streams,
    stream_of,
    streams_through,
    yearly_rain,
)
from worksheets.storage.calc.structures import designed, is_roofed, measure_of, storages
from worksheets.storage.calc.water import curve_number_of, drained_area, leachate_rate, takes_rain
from worksheets.storage.records.climate import Climate, Month, Weather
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
from worksheets.storage.records.structures import Design, Measure
from worksheets.storage.rules.capacity import has_its_rain, rain_listed, sources_listed, storm_is_likely, weather_stated
from worksheets.storage.rules.waste_generated import (
    dilution_once,
    herd_counted,
    source_described,
    storages_with_diluted_waste,
    water_beside,
)


def _yearly(book: Book) -> Column[Any]:
    return Column("Yearly volume", lambda row: str(stream_of(book, row).yearly).strip("?"), numeric=True, width=1.3)


def _section(title: str, hint: str, kind: type[Inflow], book: Book, columns: Sequence[Column[Any]]) -> Section:
    rows = book.rows(kind)
    first = Table(kind.title, rows, [*columns, column(Inflow.storage, width=1.3), _yearly(book)], kind=kind)
    return Section(title, [Hint(hint), first], printed=bool(rows))


def _manure(book: Book) -> Iterator[Block]:
    rows, name = book.rows(Manure), Column[Manure]("Group", book.name, width=1.5)
    yield Hint("Head counts come from worksheet 1. Use two rows for a type whose manure goes to two places.")
    groups = [
        column(Manure.name, width=1.5),
        column(Manure.animal_type, width=1.9),
        column(Manure.share, cell=lambda row: row.share_used, width=0.9),
        Column("Head", lambda row: head_of(book, row), numeric=True, width=0.7),
        column(Manure.storage, width=1.3),
        column(Manure.hauled, width=0.75),
        _yearly(book),
    ]
    yield Table("Groups", rows, groups, kind=Manure)
    yield from adding_groups(book, "Add a row for each animal type that has none")
    if not rows:
        return
    rates = [
        name,
        column(Manure.animal, cell=lambda row: row.animal_used, width=1.8),
        column(Manure.dilution, cell=lambda row: row.dilution_used, width=1.3),
        column(Manure.volume, cell=lambda row: volume_per_head(book, row), width=0.85),
        column(Manure.weight, cell=lambda row: weight_per_head(book, row), width=0.85),
        column(Manure.source, width=1.2),
        column(Manure.confirmed, width=1.05),
    ]
    yield Note("Rates are per head, for the table's nearest animal. Liquid waste goes by volume, and solid by weight.")
    yield Table("Rates", rows, rates)
    handling = [
        name,
        column(Manure.collected, cell=lambda row: row.collected_used),
        column(Manure.grazing, width=1.6),
        column(Manure.bedding),
        column(Manure.material, width=1.5),
        column(Manure.bedding_density, cell=lambda row: bedding_density(book, row), width=1.1),
    ]
    if any(row.hauled.value for row in rows):
        handling.append(column(Manure.hauled_as, cell=lambda row: row.hauled_as_used))
    yield Table("Collection and bedding", rows, handling)


def adding_groups(book: Book, words: str) -> Iterator[Action]:
    """The button that gives a row of manure to each animal type that has none."""
    counted = {row.animal_type.value for row in book.rows(Manure)}
    rows = {each.livestock: Manure.of({}) for each in requested_groups(book) if each.livestock not in counted}
    named = [(row, Manure.name, livestock.label) for livestock, row in rows.items()]
    typed = [(row, Manure.animal_type, livestock) for livestock, row in rows.items()]
    if rows:
        yield Action(Remedy(words, [*named, *typed]))


def _note_the_herd(source: WasteSource, edit: Edit) -> None:
    """The first volume typed is for the herd requested then. That is stored, so that a herd raised later is caught."""
    book, estimate = edit.book, edit.book.form(WasteEstimate)
    is_first = all(each.volume.is_blank for each in book.rows(WasteSource) if each.id != source.id)
    if is_first and WasteEstimate.herd_noted.raw(edit.latest(estimate)) is None:
        edit.set(estimate, WasteEstimate.herd_noted, animal_units(book).value)


def _volume(source: WasteSource) -> Traced[Any]:
    field = WasteSource.volume
    return field.trace(field.raw(source), TidiedPlace(source, field, tidy=partial(_note_the_herd, source)))


def typed_sources(book: Book) -> Table[WasteSource]:
    columns = [
        column(WasteSource.name, width=1.9),
        column(WasteSource.kind, width=1.25),
        column(WasteSource.species, width=0.9),
        column(WasteSource.volume, width=1.1, cell=_volume),
        column(WasteSource.measure, width=0.8),
        column(WasteSource.storage, width=1.3),
        column(WasteSource.hauled, width=0.7),
    ]
    return Table("Waste sources", book.rows(WasteSource), columns, kind=WasteSource)


def stream_totals(book: Book) -> Iterator[Block]:
    for measure in Measure:
        if measured := [stream.yearly for stream in all_streams(book) if stream.measure.value is measure]:
            yield total(measured).named(f"All waste measured in {measure.label.lower()}", f"{measure}/yr", 0)


def _weather(book: Book) -> Iterator[Block]:
    def fallen(row: Weather) -> Traced[Any]:
        return row.precipitation.otherwise(precipitation(book, Month(row.id)))

    yield from (book.form(Storm).depth, book.form(Storm).source, county(book))
    yield Hint("Type over any month. Evaporation counts only if it is entered, and for no more than the month's rain.")
    columns: list[Column[Weather]] = [
        Column("Month", lambda row: Month(row.id).label, footer="Year"),
        column(Weather.precipitation, cell=fallen, footer=yearly_precipitation(book)),
        column(Weather.evaporation, footer=yearly_evaporation(book)),
    ]
    yield Table("Monthly precipitation", months(book), columns, kind=Weather)
    if weather_is_typed(book):
        yield book.form(Climate).source


def _adding_rain(book: Book, structure: Structure) -> Iterator[Action]:
    """The button that lists the rain on a storage with no dimensions, to which Headland adds none itself."""
    rain, groups = yearly_rain(book, structure), requested_groups(book)
    is_named = any(each.name.text == rain.label for each in book.rows(WasteSource))
    if has_its_rain(book, structure).is_true or is_named or not (rain.value and groups):
        return
    row, largest = WasteSource.of({}), max(groups, key=lambda each: group_units(book, each).value or 0)
    entries: list[tuple[Record, Field[Any, Any], object]] = [
        (row, WasteSource.name, rain.label),
        (row, WasteSource.kind, WasteKind.OTHER),
        (row, WasteSource.species, largest.livestock.species),
        (row, WasteSource.volume, rain.value),
        (row, WasteSource.measure, measure_of(book, structure).value),
        (row, WasteSource.storage, structure.id),
        (book.slot(Design, structure), Design.rain_listed, True),
    ]
    yield Action(Remedy(f"Add the rain on {book.name(structure)} as a source: {rain}", entries))


def _counted_once(book: Book) -> Iterator[Block]:
    for structure in storages(book):
        design, name = book.slot(Design, structure), book.name(structure)
        stated = any(stream.diluted for stream in streams_through(book, structure)) or book.rows(WasteSource)
        rained_on = stated and not is_roofed(book, structure).is_true
        if design.rain_listed.is_true or (
            rained_on if design.shape.is_answer else designed(book) and is_open(book, structure).is_true
        ):
            yield design.rain_listed.labelled(f"{name}: its rain is already in the volumes of its sources")
            yield from _adding_rain(book, structure)
        if structure in storages_with_diluted_waste(book) and water_beside(book, structure):
            yield design.water_is_extra.labelled(f"{name}: the water listed is extra to what diluted volumes include")


def layout(book: Book) -> Iterator[Block]:
    if not is_worked_out(book):
        yield Hint(
            "These pages are optional. They work out the volumes and capacities that worksheets 2, 3 and 4 otherwise "
            "ask you to type. List the herd on worksheet 1 and each storage on the Structures page first."
        )
    yield Section("Manure from the herd", list(_manure(book)), printed=bool(book.rows(Manure)))
    yield _section(
        "Hauling records",
        "In place of the above. They are scaled up to the herd requested, and include wash water, rain and runoff.",
        Hauling,
        book,
        [
            column(Hauling.name, width=1.5),
            column(Hauling.species),
            column(Hauling.volume),
            column(Hauling.measure),
            column(Hauling.herd),
        ],
    )
    yield _section(
        "Parlor and wash water",
        "Published figures for milking centers run from 2 to 11 gallons a cow a day. A meter is better.",
        Washwater,
        book,
        [
            column(Washwater.name, width=1.5),
            column(Washwater.animal_type, width=1.9),
            column(Washwater.share, cell=lambda row: row.share_used, width=0.9),
            column(Washwater.rate),
        ],
    )
    yield _section(
        "Feed leachate",
        "Rain on the feed pad is extra: list the pad as an area that drains in.",
        Leachate,
        book,
        [
            column(Leachate.name, width=1.5),
            column(Leachate.tons),
            column(Leachate.rate, cell=lambda row: leachate_rate(book, row)),
            column(Leachate.month, width=1.3),
        ],
    )
    yield _section(
        "Lots, roofs and pads that drain in",
        "Each adds its normal runoff to the yearly volume, and its storm runoff to the reserve.",
        Drainage,
        book,
        [
            column(Drainage.name, width=1.4),
            column(Drainage.structure, width=1.3),
            column(Drainage.area, cell=lambda row: drained_area(book, row), width=0.9),
            column(Drainage.surface, width=1.3),
            column(Drainage.curve_number, cell=lambda row: curve_number_of(book, row), width=0.9),
            column(Drainage.runoff, width=0.9),
        ],
    )
    estimate, typed = book.form(WasteEstimate), bool(book.rows(WasteSource))
    other: list[Block] = [Hint("The same list as on worksheet 3. These do not follow the herd."), typed_sources(book)]
    yield Section("Other sources", [*other, *([estimate.herd_size] if typed else [])], printed=typed)
    if takes_rain(book):
        yield Section("Precipitation", list(_weather(book)))
    rain = [stream.yearly for stream in rain_streams(book)]
    yield Section(
        "Totals", [animal_units(book), *rain, *stream_totals(book), *_counted_once(book), estimate.all_listed]
    )


INFLOWS = Sheet(
    "storage-inflows",
    "What goes into storage",
    "ATCP 51.16(2), 51.18(5)",
    short="What goes in",
    part="Storage design",
    layout=layout,
    rules=[herd_counted, sources_listed, source_described, dilution_once, rain_listed, weather_stated, storm_is_likely],
)
