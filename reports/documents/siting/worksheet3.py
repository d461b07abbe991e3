"""Worksheet 3 as it is handed in: waste and storage (part A), the land base (B) and the nutrient checklist (C)."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from core.model.book import Book
from core.values.logic import less_than
from core.values.quantities import total
from core.values.traced import Traced
from core.values.units import WHOLE
from reports.documents.common import applicant_certifies
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Figure,
    Form,
    PageOf,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Tone,
    Worded,
    column,
    ticks,
)
from reports.documents.siting.answers import entries_in_words, with_its_unit
from reports.documents.siting.checklist import checklist_parts
from reports.documents.siting.permit_box import waivable_worksheet
from reports.documents.storage.notices import as_built_notes
from worksheets.shared.land.fields import CropField, Tenure, acres_available, acres_held, why_unavailable
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.waste_and_nutrients import (
    acre_ratio,
    acres_entered,
    must_describe_disposal,
    required_ratio,
    units_spread,
    whole_herd_ratio,
)
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.siting.rules.waste_and_nutrients import (
    files_checklist,
    is_exempt_from_checklist,
    waste_permit_exemption,
)
from worksheets.spreading.calc.spreading_map import spreading_plan
from worksheets.storage.calc.capacity import duration, usable_capacity
from worksheets.storage.calc.routing import all_streams, inflows, stream_of, streams_through, worked_out, yearly_volume
from worksheets.storage.calc.streams import Stream
from worksheets.storage.calc.structures import storages
from worksheets.storage.records.sources import Hauling, Inflow, PerHead, WasteEstimate, WasteSource
from worksheets.storage.records.structures import Measure

_MAP = "spreading-map"
_APPLICANT_CERTIFIES = (
    "I certify that parts A and B of this worksheet, on the facility's waste, its storage and the land available for "
    "spreading, with any map, are complete and accurate to the best of my knowledge."
)


def worksheet_3(book: Book) -> Section:
    return waivable_worksheet(book, 3, "Waste and nutrient management", "ATCP 51.16", waste_permit_exemption, _parts)


def _parts(book: Book) -> Iterator[Part]:
    yield Section("Part A. Waste generation and storage", list(_part_a(book)), citation="ATCP 51.16(2)")
    # With a table of fields, part B fills a page down to its signature.
    title, has_fields = "Part B. Land base for applying nutrients", bool(book.rows(CropField))
    yield Section(title, list(_part_b(book)), citation="ATCP 51.16(1)(c)", new_page=has_fields)
    if not files_checklist(book).is_false:
        title, parts = "Part C. Nutrient management checklist", list(checklist_parts(book))
        yield Section(title, parts, citation="ATCP 51.16(1)(a)2.", anchor="checklist", new_page=True)


class _Line(NamedTuple):
    """One source of one storage unit. Columns A, D and E are filled on the unit's first line only."""

    unit: Cell = ""
    capacity: Cell = ""
    source: Cell = ""
    volume: Cell = ""
    total: Cell = ""
    days: Cell = ""


def _source_line(stream: Stream, source: Inflow | None) -> _Line:
    """Rain on a storage has no record of its own."""
    entries: list[Traced[Any]] = [source.key[0].of(source), source.storage] if source else []
    species = None
    if isinstance(source, WasteSource | Hauling):
        entries += [source.species, *([source.kind] if isinstance(source, WasteSource) else [])]
        species = source.species.value
    elif isinstance(source, PerHead) and source.animal_type.value:
        species = source.animal_type.value.species
    livestock = species.label.lower() if species else ""
    kind = ", ".join(filter(None, [stream.kind.label if stream.kind else "", livestock]))
    words = f"{kind}: {stream.name}" if kind else stream.name
    return _Line(source=Worded(words, entries), volume=with_its_unit(stream.yearly, stream.measure))


def _unit_lines(book: Book, storage: Structure, sources: dict[int, Inflow]) -> list[_Line]:
    lines = [_source_line(each, sources.get(id(each))) for each in streams_through(book, storage)]
    first, *rest = lines or [_Line(source="None")]
    volume = yearly_volume(book, storage)
    first = first._replace(
        unit=storage.name,
        capacity=with_its_unit(usable_capacity(book, storage)),
        total=with_its_unit(volume),
        days="No inflow" if volume.is_zero else duration(book, storage),
    )
    return [first, *rest]


def _unstored_lines(book: Book, sources: Sequence[Inflow]) -> Iterator[_Line]:
    standing = {each.id for each in storages(book)}
    for source in (each for each in sources if each.storage.value not in standing):
        where = Worded("Not stored", [source.hauled]) if source.hauled.is_true else source.storage
        yield _source_line(stream_of(book, source), source)._replace(unit=where)


def _part_a(book: Book) -> Iterator[Part]:
    sources = inflows(book)
    by_stream = {id(stream_of(book, each)): each for each in sources}
    lines = [line for storage in storages(book) for line in _unit_lines(book, storage, by_stream)]
    columns: list[Column[_Line]] = [
        Column("Storage unit", lambda line: line.unit, width=1.2),
        Column("Storage capacity", lambda line: line.capacity, letter="A", numeric=True, width=1.2),
        Column("Source of waste", lambda line: line.source, letter="B", width=2.9),
        Column("Average yearly volume", lambda line: line.volume, letter="C", numeric=True, width=1.2),
        Column("Total yearly volume", lambda line: line.total, letter="D", numeric=True, width=1.2),
        Column("Duration (days)", lambda line: line.days, letter="E", numeric=True, width=0.8),
    ]
    yield Table([*lines, *_unstored_lines(book, sources)] or [_Line(source="None listed")], columns, boxed=True)
    if lines:
        words = (
            "A is the capacity less its reserve, from worksheet 4. D is the sum of C, and includes what comes from a "
            "storage upstream. E is A ÷ D × 365, rounded down."
        )
        yield Prose(words, tone=Tone.NOTE)
    yield from as_built_notes(book)
    if totals := list(_totals(book)):
        yield Form([Row(*totals)])
    if worked := worked_out(book):
        yield _basis_of_volumes(book, worked)


def _basis_of_volumes(book: Book, sources: Sequence[Inflow]) -> Table[Inflow]:
    def entries(source: Inflow) -> Cell:
        routing = (*source.key, Inflow.storage, Inflow.hauled)
        return entries_in_words(book, source, (each for each in source.fields.values() if each not in routing))

    columns: list[Column[Inflow]] = [
        Column("Source", lambda source: source.key[0].of(source)),
        Column("Entries", entries, width=5),
    ]
    return Table(sources, columns, caption="What the volumes in column C are worked out from")


def _totals(book: Book) -> Iterator[Box]:
    for measure in Measure:
        if volumes := [stream.yearly for stream in all_streams(book) if stream.measure.value is measure]:
            yield Box(total(volumes).named(f"All waste measured in {measure.label.lower()}", f"{measure}/yr", 0))
    if not (herd := book.form(WasteEstimate).herd_size).is_blank:
        yield Box(herd)


def _line(number: str, words: str, value: Cell) -> Row:
    return Row(Box(words, width=3.4), Box(value, ""), number=number)


def _part_b(book: Book) -> Iterator[Part]:
    land = book.form(LandBase)
    spreads = not land.spread.is_zero
    plan = spreading_plan(book) if spreads else None
    rows = [
        _line("1", "Total animal units, from worksheet 1", animal_units(book)),
        _line("2a", "Share of the waste that is applied to land", land.spread),
    ]
    if plan:
        rows.append(_line("", "Map of where waste will be spread", PageOf(_MAP, "See page")))
    if spreads and (land.spreading_map.value or not plan):
        rows.append(Row(land.spreading_map))
    if land.change.value:
        rows.append(Row(land.change))
    rows += [
        _line("2b", "Share that is processed and sold as commercial fertilizer, under a license", land.sold),
        _line("2c", "Share that is disposed of in other ways", land.other),
        *([Row(land.other_ways)] if must_describe_disposal(land) else []),
        *_ratio_lines(book, spreads),
        *_exemption_lines(book),
    ]
    yield Form(rows)
    if spreads and book.rows(CropField):
        yield _fields(book)
    yield applicant_certifies(book, "worksheet-3", _APPLICANT_CERTIFIES)
    if plan:
        yield Section("Map for line 2a", [Figure(plan, "Where waste will be spread", _MAP)])


def _ratio_lines(book: Book, spreads: bool) -> Iterator[Row]:
    lines = (
        ("3", "Animal units whose waste is applied to land (line 1 × line 2a)", units_spread),
        ("4", "Cropland now available: owned, rented or under a spreading agreement", acres_entered),
        ("5", "Acres for each animal unit (line 4 ÷ line 3)", acre_ratio),
    )
    for number, words, figure in lines:
        yield _line(number, words, figure(book) if spreads else "None is spread")
    if spreads:
        if less_than(book.form(LandBase).spread, WHOLE).is_true:
            yield _line("", "Acres for each animal unit, counting the whole herd", whole_herd_ratio(book))
        yield _line("", "Ratio in ATCP 51.16(1)(c), the strictest for the livestock kept", required_ratio(book))


def _exemption_lines(book: Book) -> Iterator[Row]:
    exempt, size = is_exempt_from_checklist(book), WasteLaw.of(book).checklist_size
    test = "is no waste applied to land" if book.form(LandBase).spread.is_zero else "is line 5 at or above that ratio"
    yield _line("6", f"Is line 1 under {size}, and {test}? If so, part C is not required.", ticks(exempt))
    if exempt.is_true and (anyway := book.form(LandBase).files_anyway).is_true:
        yield Row(Box(Worded("Part C is filed although it is not required.", [anyway])))


def _tenure(field: CropField) -> Cell:
    if field.tenure.value not in (Tenure.RENTED, Tenure.AGREEMENT):
        return field.tenure
    days = {"from": field.agreed_from, "to": field.agreed_to}
    words = [field.tenure.text, *(f"{word} {day.text}" for word, day in days.items() if day.value)]
    return Worded(" ".join(words), [field.tenure, *(day for day in days.values() if day.value)])


def _bedrock(field: CropField) -> Cell:
    silurian = field.silurian
    if not silurian.is_true:
        return silurian
    depths = {"Rock": field.bedrock, "water": field.water_table}
    known = {name: depth for name, depth in depths.items() if not depth.is_blank}
    words = ", ".join(f"{name} at {depth}" for name, depth in known.items())
    return Worded(words, [silurian, *known.values()]) if known else silurian


def _fields(book: Book) -> Table[CropField]:
    def available(field: CropField) -> Cell:
        acres, reason = acres_held(book, field), why_unavailable(book, field)
        return Worded(f"None: {reason}", [acres]) if reason else acres

    columns: list[Column[CropField]] = [
        Column("Field", lambda field: field.name, width=1.2, footer="Total"),
        column(CropField.acres, width=0.6),
        Column("Spreadable acres", lambda field: field.usable, numeric=True, width=0.9),
        Column("Tenure", _tenure, width=2.7),
        Column("Silurian bedrock (NR 151.075)", _bedrock, width=2.1),
        Column("Available acres", available, numeric=True, width=1.5, footer=acres_available(book)),
    ]
    return Table(book.rows(CropField), columns, caption="Fields behind line 4")
