"""What goes into storage."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.layout.blocks import Action, Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.evidence import Objection, failures, upheld
from core.programs.sheets import Sheet
from core.rules.verdicts import Remedy, Verdict, advise, attest, complete, require
from core.values.logic import at_least, at_most, holds
from core.values.quantities import total
from core.values.traced import Traced
from worksheets.site.facility import Storm
from worksheets.site.herd import Livestock, requested_groups
from worksheets.site.structures import Structure
from worksheets.siting.animal_units import animal_units
from worksheets.siting.law import DesignLaw
from worksheets.siting.storage import climate
from worksheets.siting.storage.capacity import is_open
from worksheets.siting.storage.climate import Climate, Month, Weather
from worksheets.siting.storage.inflow import Hauling, Inflow, WasteEstimate, WasteKind, WasteSource
from worksheets.siting.storage.manure import Dilution, Manure
from worksheets.siting.storage.pages import PART
from worksheets.siting.storage.routing import (
    all_streams,
    entering,
    herd_is_covered,
    inflows,
    is_routed,
    is_worked_out,
    rain_is_listed,
    rain_streams,
    stream_of,
    streams_through,
)
from worksheets.siting.storage.vessels import Design, Measure, designed, is_roofed, last_in_line, series, storages
from worksheets.siting.storage.water import Drainage, Leachate, Washwater

INFLOWS = Sheet("storage-inflows", "What goes into storage", "ATCP 51.16(2), 51.18(5)", short="What goes in", part=PART)


def _once(book: Book) -> Sequence[None]:
    return [None] if is_worked_out(book) else []


@INFLOWS.rule("siting.design-herd", "ATCP 51.16(2)", "All the herd's manure is counted once", each=_once)
def herd_counted(book: Book, _: None) -> Verdict:
    fix = "Make each animal type's shares add up to 100%, and list nothing twice."
    return require(herd_is_covered(book).said(lambda: f"The volumes are for {animal_units(book)}."), fix)


def _against_the_list(book: Book) -> Iterator[Objection]:
    return failures(book, "siting.design-herd", "siting.design-dilution", "siting.design-rain")


@INFLOWS.rule("siting.design-sources", "ATCP 51.18(5)(a)", "Every source is listed", each=_once)
def sources_listed(book: Book, _: None) -> Verdict:
    return attest(upheld(book, book.form(WasteEstimate).all_listed, _against_the_list), fix="Add what is missing.")


def _sources(book: Book) -> Sequence[Inflow]:
    return inflows(book) if is_worked_out(book) else []


@INFLOWS.rule("siting.design-source", "ATCP 51.16(2)", "A source and where it goes", each=_sources)
def source_described(book: Book, source: Inflow) -> Verdict:
    stream = stream_of(book, source)
    whole = (source.is_described(book) & is_routed(book, source)).said(
        lambda: f"{stream.yearly.text} {stream.measure.value} a year."
    )
    return require(whole, "Correct its entries, and send it to one standing storage in that storage's unit.")


def _diluted(book: Book) -> Sequence[Structure]:
    return [last for last in last_in_line(book) if any(stream.diluted for stream in streams_through(book, last))]


def _water_beside(book: Book, last: Structure) -> list[str]:
    return [stream.name for stream in streams_through(book, last) if stream.kind is not WasteKind.ANIMAL]


@INFLOWS.rule("siting.design-dilution", "ATCP 51.16(2)", "Dilution water is counted once", each=_diluted)
def dilution_once(book: Book, last: Structure) -> Verdict:
    water, extra = _water_beside(book, last), book.slot(Design, last).water_is_extra
    diluted = ", ".join(stream.name for stream in streams_through(book, last) if stream.diluted)
    words = f"The volume of {diluted} already includes water, and this is listed too: {', '.join(water)}."
    once = holds(not water or bool(extra.value), extra, otherwise=words).said("No water is counted twice.")
    sources = (source for each in series(book, last) for source in entering(book, each))
    tabled = [each for each in sources if isinstance(each, Manure) and each.dilution.value is Dilution.INCLUDED]
    remedy = Remedy("Use the rates as excreted", [(each, Manure.dilution, None) for each in tabled])
    fix = "Count the manure as excreted, or take that water out, or state that it is extra."
    return require(once, fix, remedies=lambda: [remedy] if tabled else [])


def _rain_claimed(book: Book) -> Sequence[Structure]:
    return [each for each in designed(book) if book.slot(Design, each).rain_listed.value]


@INFLOWS.rule("siting.design-rain", "ATCP 51.18(5)(a)", "Rain that is left out is in a source", each=_rain_claimed)
def rain_listed(book: Book, structure: Structure) -> Verdict:
    return require(rain_is_listed(book, structure).said("A source includes it."), "Let Headland add the rain.")


def _takes_rain(book: Book) -> bool:
    rained_on = (not is_roofed(book, each).value for each in designed(book))
    claimed = (each.rain_listed.value for each in book.rows(Design))
    return bool(book.rows(Drainage)) or any(rained_on) or any(claimed)


def _typed_weather(book: Book) -> bool:
    return any(each.precipitation.value is not None or each.evaporation.value for each in book.rows(Weather))


@INFLOWS.rule("siting.design-weather", "ATCP 51.18(5)", "Precipitation and the design storm")
def weather_stated(book: Book) -> Verdict | None:
    if not _takes_rain(book):
        return None
    storm, sources = book.form(Storm), [book.form(Climate).source] if _typed_weather(book) else []
    return complete(climate.yearly_precipitation(book), *sources, storm.depth, storm.source)


@INFLOWS.rule("siting.design-storm", "ATCP 51.18(5)(b)2.", "The storm depth is likely")
def storm_is_likely(book: Book) -> Verdict | None:
    if not (_takes_rain(book) or any(is_open(book, each).value for each in storages(book))):
        return None
    depth, likely = book.form(Storm).depth, DesignLaw.of(book).likely_storm.number
    within = at_least(depth, likely("low")) & at_most(depth, likely("high"))
    return advise(~within, "That is unusual for Wisconsin. Check it against its source.")


def _yearly(book: Book) -> Column[Any]:
    return Column("In a year", lambda row: str(stream_of(book, row).yearly).strip("?"), numeric=True, width=1.3)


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
        Column("Head", lambda row: row.head(book), numeric=True, width=0.7),
        column(Manure.storage, width=1.3),
        column(Manure.hauled, width=0.75),
        _yearly(book),
    ]
    yield Table("Groups", rows, groups, kind=Manure)
    counted = {row.animal_type.value for row in rows}
    if left := [group.livestock for group in requested_groups(book) if group.livestock not in counted]:
        yield Action(_add_groups(left))
    if not rows:
        return
    rates = [
        name,
        column(Manure.animal, cell=lambda row: row.animal_used, width=1.8),
        column(Manure.dilution, cell=lambda row: row.dilution_used, width=1.3),
        column(Manure.volume, cell=lambda row: row.volume_used(book), width=0.85),
        column(Manure.weight, cell=lambda row: row.weight_used(book), width=0.85),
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
        column(Manure.bedding_density, cell=lambda row: row.bedding_density_used(book), width=1.1),
    ]
    if any(row.hauled.value for row in rows):
        handling.append(column(Manure.hauled_as, cell=lambda row: row.hauled_as_used))
    yield Table("Collection and bedding", rows, handling)


def _add_groups(types: Sequence[Livestock]) -> Remedy:
    rows = {livestock: Manure.of({}) for livestock in types}
    named = [(row, Manure.name, livestock.label) for livestock, row in rows.items()]
    typed = [(row, Manure.animal_type, livestock) for livestock, row in rows.items()]
    return Remedy("Add a row for each animal type that has none", [*named, *typed])


def typed_sources(book: Book) -> Table[WasteSource]:
    columns = [
        column(WasteSource.name, width=1.9),
        column(WasteSource.kind, width=1.25),
        column(WasteSource.species, width=0.9),
        column(WasteSource.volume, width=1.1),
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
        return row.precipitation.otherwise(climate.precipitation(book, Month(row.id)))

    yield from (book.form(Storm).depth, book.form(Storm).source, climate.county(book))
    yield Hint("Type over any month. Evaporation counts only if it is entered, and for no more than the month's rain.")
    columns: list[Column[Weather]] = [
        Column("Month", lambda row: Month(row.id).label, footer="Year"),
        column(Weather.precipitation, cell=fallen, footer=climate.yearly_precipitation(book)),
        column(Weather.evaporation, footer=climate.yearly_evaporation(book)),
    ]
    yield Table("Monthly precipitation", climate.months(book), columns, kind=Weather)
    if _typed_weather(book):
        yield book.form(Climate).source


def _counted_once(book: Book) -> Iterator[Block]:
    for structure in storages(book):
        design, name = book.slot(Design, structure), book.name(structure)
        stated = any(s.diluted for s in streams_through(book, structure)) or book.rows(WasteSource)
        rained_on = stated and not is_roofed(book, structure).value
        if design.rain_listed.value or (
            rained_on if design.shape.value else designed(book) and is_open(book, structure).value
        ):
            yield design.rain_listed.labelled(f"{name}: its rain is already in the volumes of its sources")
        if structure in _diluted(book) and _water_beside(book, structure):
            yield design.water_is_extra.labelled(f"{name}: the water listed is extra to what diluted volumes include")


@INFLOWS.layout
def layout(book: Book) -> Iterator[Block]:
    if not is_worked_out(book):
        yield Hint(
            "These pages are optional. They work out the volumes and capacities that worksheets 2, 3 and 4 otherwise "
            "ask you to type. List the herd on worksheet 1 and each storage on the Structures page first."
        )
    yield Section("Manure from the herd", list(_manure(book)), printed=bool(book.rows(Manure)))
    yield _section(
        "Or the farm's hauling records",
        "They are scaled up to the herd requested, and already include wash water, rain and runoff.",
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
            column(Leachate.rate, cell=lambda row: row.rate_used(book)),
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
            column(Drainage.area, cell=lambda row: row.area_used(book), width=0.9),
            column(Drainage.surface, width=1.3),
            column(Drainage.curve_number, cell=lambda row: row.curve_number_used(book), width=0.9),
            column(Drainage.runoff, width=0.7),
        ],
    )
    estimate, typed = book.form(WasteEstimate), bool(book.rows(WasteSource))
    other: list[Block] = [Hint("The same list as on worksheet 3. These do not follow the herd."), typed_sources(book)]
    yield Section("Other sources, typed", [*other, *([estimate.herd_size] if typed else [])], printed=typed)
    if _takes_rain(book):
        yield Section("Precipitation", list(_weather(book)))
    rain = [stream.yearly for stream in rain_streams(book)]
    yield Section(
        "Totals", [animal_units(book), *rain, *stream_totals(book), *_counted_once(book), estimate.all_listed]
    )
