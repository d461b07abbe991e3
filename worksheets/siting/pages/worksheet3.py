"""The page of worksheet 3: waste and storage (part A), the land base (B) and the nutrient checklist (C)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from core.layout.blocks import Action, Block, Column, Hint, Note, Rated, Section, Table, column
from core.model.book import Book
from core.model.fields import Field
from core.model.hooks import Hook
from core.programs.sheets import Layout, Sheet
from core.rules.declaring import rules_in
from core.rules.findings import tally, worst_status
from core.rules.verdicts import Remedy, Status
from core.values.logic import less_than
from core.values.units import WHOLE
from worksheets.shared.land.fields import CropField, acres_available, acres_held, is_barred
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Site
from worksheets.shared.site.herd import requested_groups
from worksheets.shared.site.people import Applicant, Planner, planner_details
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.calc.waste_and_nutrients import (
    acre_ratio,
    acres_entered,
    acres_for_spreading,
    checklist_answers_tagged,
    must_describe_disposal,
    ratio_for,
    required_ratio,
    units_spread,
    weighted_acres,
    whole_herd_ratio,
)
from worksheets.siting.pages.application import waived_sheet
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.siting.rules import waste_and_nutrients
from worksheets.siting.rules.checklist_objections import evidence
from worksheets.siting.rules.waste_and_nutrients import (
    NOT_REQUIRED,
    files_checklist,
    is_exempt_from_checklist,
    share_is_borne_out,
    typed_waste_sources,
    waste_permit_exemption,
)
from worksheets.storage.calc.capacity import duration, rating, usable_capacity
from worksheets.storage.calc.routing import is_worked_out, streams_through, worked_streams, yearly_volume
from worksheets.storage.calc.streams import Stream
from worksheets.storage.calc.structures import storages, unit_of
from worksheets.storage.pages.inflows import adding_groups, stream_totals, typed_sources
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.sources import WasteEstimate, WasteKind, WasteSource

SPREADING_MAP = Hook[Layout]()
"""The map of where waste will be spread, which the spreading program draws with its setbacks."""


def _adding_manure(book: Book) -> Iterator[Action]:
    """A button for each species whose manure is not listed. It names the storage where there is only one."""
    listed = {each.species.value for each in typed_waste_sources(book) if each.kind.value is WasteKind.ANIMAL}
    only = storages(book)[0] if len(storages(book)) == 1 else None
    for species in dict.fromkeys(group.livestock.species for group in requested_groups(book)):
        if species not in listed:
            source, name = WasteSource.of({}), f"{species.label} manure"
            entries: list[tuple[WasteSource, Field[Any, Any], object]] = [
                (source, WasteSource.name, name),
                (source, WasteSource.kind, WasteKind.ANIMAL),
                (source, WasteSource.species, species),
                (source, WasteSource.storage, only.id if only else None),
            ]
            stored = f", stored in {book.name(only)}" if only else ""
            yield Action(Remedy(f"Add a row for {name.lower()}{stored}", entries))


def _generated(book: Book) -> Iterator[Block]:
    typed: list[Block] = [typed_sources(book), book.form(WasteEstimate).herd_size]
    if is_worked_out(book):
        columns: list[Column[Stream]] = [
            Column("Source", lambda row: row.name, width=2),
            Column("Type", lambda row: row.kind.label if row.kind else ""),
            Column("Yearly volume", lambda row: row.yearly, numeric=True),
            Column("Unit", lambda row: row.measure.value or "", width=0.5),
        ]
        yield Hint("These follow the herd. Change them on the page “What goes in”.")
        yield Table("Sources from the design", worked_streams(book), columns)
    else:
        yield Hint(
            "List each source once, for the full herd requested, with the rain that falls into open storage. "
            "Or have them worked out from the herd, on the page “What goes in”."
        )
        if not typed_waste_sources(book):
            yield from adding_groups(book, "Work out the manure from the herd")
    yield from typed if typed_waste_sources(book) or not is_worked_out(book) else ()
    yield from () if is_worked_out(book) else _adding_manure(book)
    yield from stream_totals(book)


def part_a(book: Book) -> Iterator[Block]:
    yield Section("Part A. Waste generated", list(_generated(book)), citation="Columns B and C")
    units: list[Column[Structure]] = [
        Column("Storage", book.name, width=1.3),
        Column("Unit", lambda row: unit_of(book, row), width=0.5),
        Column("Total capacity", lambda row: rating(book, row).capacity, numeric=True, printed=False),
        Column("A. Usable capacity", lambda row: usable_capacity(book, row), numeric=True),
        Column("B. Sources", lambda row: "; ".join(each.name for each in streams_through(book, row)), width=2),
        Column("D. Yearly volume", lambda row: yearly_volume(book, row), numeric=True),
        Column("E. Duration (days)", lambda row: duration(book, row), numeric=True, width=0.9),
    ]
    yield Section(
        "Part A. Waste stored",
        [
            Table("Storage duration", storages(book), units, empty="The facility has no waste storage."),
            Note("E is A ÷ D × 365, rounded down. A is worksheet 4's capacity less its reserve. There is no minimum."),
            *as_built_notes(book),
        ],
        citation="Columns A, D and E",
    )


def part_b(book: Book) -> Iterator[Block]:
    land = book.form(LandBase)
    lines: list[Block] = [
        animal_units(book).labelled("1. Total animal units"),
        land.spread.labelled("2a. Waste applied to land"),
        land.sold.labelled("2b. Waste processed and sold as licensed fertilizer"),
        land.other.labelled("2c. Waste disposed of in other ways"),
    ]
    if must_describe_disposal(land):
        lines.append(land.other_ways)
    if land.change.value or share_is_borne_out(book).is_false:
        lines.append(land.change)
    if land.spread.value == 0:
        lines.append(Note("Lines 3 to 5 do not apply, because no waste is applied to land."))
    else:
        lines += [
            land.spreading_map,
            units_spread(book).labelled("3. Animal units whose waste is spread (1 × 2a)"),
            acres_entered(book).labelled("4. Cropland now available"),
            acre_ratio(book).labelled("5. Acres per animal unit (4 ÷ 3)"),
            *([whole_herd_ratio(book)] if less_than(land.spread, WHOLE).is_true else []),
            required_ratio(book),
        ]
        if len({ratio_for(book, group).value for group in requested_groups(book)}) > 1:
            lines += [weighted_acres(book), Hint("With mixed species, the strictest ratio decides the exemption.")]
    lines.append(
        is_exempt_from_checklist(book).named(f"6. Under {WasteLaw.of(book).checklist_size} and at or above the ratio")
    )
    if is_exempt_from_checklist(book).is_true or land.files_anyway.is_true:
        lines.append(land.files_anyway)
    yield Section("Part B. Land base", lines, citation="ATCP 51.16(1)(c)")
    for spreading_map in book.contributed(SPREADING_MAP):
        yield from spreading_map(book)
    if land.spread.value != 0 and (fields := book.rows(CropField)):
        columns: list[Column[CropField]] = [
            Column("Field", lambda field: field.name, width=1.4),
            column(CropField.acres),
            column(CropField.spreadable, cell=lambda field: field.usable),
            column(CropField.tenure, width=1.4),
            column(CropField.agreed_to, width=1.2),
            Column("Available acres", partial(acres_held, book), numeric=True, footer=acres_available(book)),
        ]
        behind: list[Block] = [Table("Fields available", fields, columns)]
        if barred := ", ".join(book.name(field) for field in fields if is_barred(book, field).is_true):
            behind.append(Note(f"Left out, because NR 151.075(3) or (9) allows no manure there: {barred}."))
        yield Section("Part B. Fields behind line 4", behind)


def status_of_records(book: Book, question: str) -> Rated:
    if not (found := evidence(book, question)):
        return Rated(Status.NOT_APPLICABLE, "No record bears on it")
    return Rated(worst_status(found), tally(found))


def _records_column(book: Book) -> Column[Any]:
    help = "What the spreading records say. The page “Checklist evidence” lists them."
    return Column("Records", lambda answer: status_of_records(book, answer.id), width=1.7, help=help, printed=False)


def checklist_questions(book: Book) -> Iterator[Block]:
    columns: list[Column[Answer]] = [
        Column("No.", lambda answer: answer.id, width=0.45),
        Column("Question", lambda answer: Question(answer.id).label, width=5.2),
        column(Answer.reply, width=0.85),
        *([_records_column(book)] if spreading_records(book).are_kept() else []),
        column(Answer.note, width=1.6),
        column(Answer.evidence, width=1.2),
    ]
    yield Hint("Notes and evidence are optional, and for the planner's own file. They are not handed in.")
    yield Table("Checklist", checklist_answers_tagged(book), columns, kind=Answer)


def part_c(book: Book) -> Iterator[Block]:
    title = "Part C. Nutrient management checklist"
    if files_checklist(book).is_false:
        yield Section(title, [], citation="ATCP 51.16(1)(c)", folded=NOT_REQUIRED)
        return
    site, planner = book.form(Site), book.form(Planner)
    place = f"Town {site.township.text or '—'} N, range {site.range.text or '—'} {site.range_side.value or ''}".strip()
    header = (
        f"Operator: {book.form(Applicant).legal_name.text or '—'}. County: {site.county.text or '—'}. {place}. "
        f"Cropland: {acres_for_spreading(book).text or '—'} acres. Standard: NRCS 590 (September 2005)."
    )
    yield Section(title, [Note(header), *checklist_questions(book), planner.is_operator], citation="ATCP 51.16(1)(a)2.")
    yield Section("Planner", planner_details(planner, asking=True), printed=False)


def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_3.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_3)
        return
    for part in (part_a, part_b, part_c):
        yield from part(book)


WORKSHEET_3 = Sheet(
    "worksheet-3",
    "Worksheet 3 · Waste and nutrient management",
    "ATCP 51.16",
    short="3  Waste and land",
    waiver=waste_permit_exemption,
    layout=layout,
    rules=rules_in(waste_and_nutrients),
)
