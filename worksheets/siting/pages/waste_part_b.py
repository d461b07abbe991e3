"""TODO Worksheet 3, part B: the land base, and the exemption from the checklist in ATCP 51.16(1)(c)."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.hooks import Hook
from core.programs.sheets import Layout
from core.values.logic import less_than
from core.values.units import WHOLE
from worksheets.shared.land.fields import CropField, acres_available, acres_held, is_barred
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import requested_groups
from worksheets.shared.site.signatures import applicant_signs
from worksheets.siting.calc.waste_part_b import acre_ratio, acres_entered, ratio_for, required_ratio, units_spread
from worksheets.siting.records.waste_part_b import LandBase
from worksheets.siting.rules.waste_part_b import (
    is_exempt,
    must_describe,
    share_is_borne_out,
    weighted_acres,
    whole_herd_ratio,
)

SPREADING_MAP = Hook[Layout]()
"""The map of where waste will be spread, which the spreading program draws with its setbacks."""


def part_b(book: Book) -> Iterator[Block]:
    land = book.form(LandBase)
    lines: list[Block] = [
        animal_units(book).labelled("1. Total animal units"),
        land.spread.labelled("2a. Waste applied to land"),
        land.sold.labelled("2b. Waste processed and sold as licensed fertilizer"),
        land.other.labelled("2c. Waste disposed of in other ways"),
    ]
    if must_describe(land):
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
    lines.append(is_exempt(book).named(f"6. Under {WasteLaw.of(book).checklist_size} and at or above the ratio"))
    if is_exempt(book).is_true or land.files_anyway.is_true:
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
    yield applicant_signs(book, "worksheet-3", "Worksheet 3, parts A and B: waste, storage and land base.")
