"""The records of a nutrient management plan, as the chapters of the substantiation file print them."""

from collections.abc import Iterator
from functools import partial

from core.layout.columns import StandIns
from core.model.book import Book
from core.model.fields import Fields
from core.values.dates import show_date
from reports.documents.entries import columns_of, entered_table, facts_given
from reports.documents.parts import Box, Column, Facts, Figure, KeyFigures, Part, Prose, Tone, is_entered
from reports.documents.sentences import affirmed
from reports.documents.spreading.applications import analyses, fertilizer_log, manure_log, manure_planned
from worksheets.shared.land.crops import CROPS, CropYear, needs_of
from worksheets.shared.land.fields import CropField, acres_held
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.site.cafo_units import combined_units, individual_units
from worksheets.shared.site.facility import Regime
from worksheets.shared.site.herd import HerdGroup, entered_groups
from worksheets.spreading.calc.farm import keeps_livestock
from worksheets.spreading.calc.reconciliation import account_of
from worksheets.spreading.calc.spreading_map import spreading_plan
from worksheets.spreading.calc.supply import supplied, supply_of, yearly_entry
from worksheets.spreading.pages.crops import need_stand_ins
from worksheets.spreading.pages.fields import soil_stand_ins
from worksheets.spreading.records.applications import Application, Fertilizer, Planned
from worksheets.spreading.records.farm import Plan, Prohibitions
from worksheets.spreading.records.manure import Analysis, Estimate, Source, Stock
from worksheets.spreading.rules.capacity import capacity_of, whether_counted
from worksheets.spreading.rules.land import accountable, can_take

_FIELD, _SOURCE = columns_of([CropField.name]), columns_of([Source.name])
_FIELD_TABLES: dict[str, Fields] = {
    "Fields and their tenure": [
        CropField.acres,
        CropField.spreadable,
        CropField.slope,
        CropField.texture,
        CropField.tenure,
        CropField.agreed_from,
        CropField.agreed_to,
    ],
    "Bedrock and water table": [
        CropField.silurian,
        CropField.bedrock,
        CropField.bedrock_found,
        CropField.water_table,
        CropField.water_table_found,
        CropField.ranked,
        CropField.no_till,
        CropField.erosion_exemption,
    ],
    "Features and distances": [
        CropField.features,
        CropField.community_well,
        CropField.public_well,
        CropField.private_well,
        CropField.conduit,
        CropField.side,
        CropField.channel,
        CropField.depression,
        CropField.lake,
        CropField.stream,
        CropField.inlet,
        CropField.wetland,
        CropField.clear,
    ],
    "Soil tests": [
        CropField.soil_p,
        CropField.organic_matter,
        CropField.tested,
        CropField.samples,
        CropField.soil_group,
        CropField.leaching,
        CropField.non_responsive,
    ],
    "Rotation and erosion": [
        CropField.rotation_start,
        CropField.rotation_years,
        CropField.soil_loss,
        CropField.tolerable,
        CropField.p_index,
    ],
    "Terms under the WPDES permit": [
        CropField.water_option,
        CropField.water_approval,
        CropField.cafo_start,
        CropField.cafo_p_index,
        CropField.high_p_approval,
        CropField.winter_uses,
        CropField.winter_index,
    ],
}


def farm(book: Book) -> Iterator[Part]:
    plan, banned = book.form(Plan), book.form(Prohibitions)
    stated = affirmed(
        *(plan.sited, book.form(Regime).permitted, plan.livestock, plan.current, plan.laboratory, plan.approved),
        *(plan.pathogens, plan.backfilled, plan.wells, plan.banks),
        *(banned.no_overflow, banned.no_piles, banned.no_runoff, banned.banks),
    )
    if stated.items:
        yield from (Prose("The plan rests on these statements about the farm."), stated)
    yield Facts(facts_given(plan.since, plan.strategy))
    if not keeps_livestock(book).is_false:
        kind = Column[HerdGroup]("Animal type", lambda group: group.livestock.label, width=2.6)
        yield from entered_table(
            entered_groups(book), [kind], columns_of([HerdGroup.head, HerdGroup.head_today]), "Herd"
        )
        yield KeyFigures([Box(combined_units(book)), Box(individual_units(book))])


def land(book: Book) -> Iterator[Part]:
    if keeps_livestock(book).is_false:
        yield Prose("The farm keeps no livestock.")
        return
    yield Prose("These compare a year's manure, from the most animal units requested, with what the fields can take.")
    for nutrient in ("nitrogen", "phosphate"):
        yield KeyFigures([Box(supplied(book, nutrient)), Box(can_take(book, nutrient, known_only=True))])
    yield from _supply(book)
    capacity: list[Column[CropField]] = [
        Column("Available acres", partial(acres_held, book), numeric=True),
        Column("N (lb)", lambda field: capacity_of(book, field).nitrogen, numeric=True),
        Column("P₂O₅ (lb)", lambda field: capacity_of(book, field).phosphate, numeric=True),
        Column("Whether it counts", lambda field: whether_counted(book, field)[1], width=3),
    ]
    caption = "What each field can take in an average year of its rotation"
    yield from entered_table(book.rows(CropField), _FIELD, capacity, caption)
    yield from _accounts(book)


def _supply(book: Book) -> Iterator[Part]:
    of, estimate = partial(supply_of, book), book.form(Estimate)
    columns: list[Column[Source]] = [
        *columns_of([Source.storage, Source.yearly], {Source.yearly: partial(yearly_entry, book)}),
        Column("Unit", lambda row: of(row).amount.unit, width=0.6),
        Column("Available N (lb)", lambda row: "" if row.retired.value else of(row).nitrogen, numeric=True),
        Column("P₂O₅ (lb)", lambda row: "" if row.retired.value else of(row).phosphate, numeric=True),
        *columns_of([Source.retired]),
    ]
    if table := entered_table(book.rows(Source), _SOURCE, columns, "Manure in a year"):
        note = "Nitrogen is counted as if injected, with the second- and third-year credits that it builds up."
        yield from (*table, Prose(note, tone=Tone.NOTE))
    yield affirmed(estimate.all_listed)
    yield Facts(facts_given(estimate.herd_size))


def _accounts(book: Book) -> Iterator[Part]:
    of = partial(account_of, book)
    columns: list[Column[Source]] = [
        Column("Period", lambda row: f"{show_date(of(row).first)} to {show_date(of(row).last)}", width=1.6),
        Column("Unit", lambda row: of(row).produced.unit, width=0.5),
        Column("Produced", lambda row: of(row).produced, numeric=True),
        Column("Spread", lambda row: of(row).spread, numeric=True),
        Column("Given or sold", lambda row: of(row).transferred, numeric=True),
        Column("Added to storage", lambda row: of(row).stored, numeric=True),
        Column("Not accounted for", lambda row: of(row).gap, numeric=True),
    ]
    yield from entered_table(accountable(book), _SOURCE, columns, "Manure made by today's herd, and where it went")
    stock = columns_of(Stock.fields.values())
    yield from entered_table(book.rows(Stock), stock[:2], stock[2:], "Manure on hand")


def fields(book: Book) -> Iterator[Part]:
    stand_ins: StandIns = {CropField.spreadable: lambda field: field.usable, **soil_stand_ins(book)}
    if plan := spreading_plan(book):
        yield Figure(plan, "Spreading map")
    for caption, entries in _FIELD_TABLES.items():
        columns = columns_of(entries, stand_ins)
        described = [row for row in book.rows(CropField) if any(is_entered(each.cell(row)) for each in columns)]
        yield from entered_table(described, _FIELD, columns, caption)
        if described and CropField.clear in entries:
            note = (
                f"Where a distance is empty, no such feature is nearer than the one under “{CropField.clear.label}”. "
                "For a field with no figure there, an empty distance is not given."
            )
            yield Prose(note, tone=Tone.NOTE)
    samples = columns_of(SoilSample.fields.values())
    yield from entered_table(book.rows(SoilSample), samples[:2], samples[2:], "Soil samples")


def crops(book: Book) -> Iterator[Part]:
    rows, lead = book.rows(CropYear), columns_of([CropYear.field, CropYear.year])
    grown = [
        *columns_of([CropYear.crop, CropYear.goal, CropYear.harvest]),
        Column[CropYear]("Unit", lambda row: CROPS.rows[row.crop.value].note if row.crop.value else "", width=1.6),
        *columns_of([CropYear.p_index, CropYear.planted, CropYear.harvested, CropYear.straw]),
        *columns_of([CropYear.stand, CropYear.cover_crop, CropYear.residue, CropYear.tillage, CropYear.practices]),
    ]
    yield from entered_table(rows, lead, grown, "Crops, yields and tillage")
    stand_ins = need_stand_ins(book)
    needs = [
        *columns_of(
            [CropYear.previous, CropYear.ratio, CropYear.need, CropYear.legume_credit, CropYear.carryover], stand_ins
        ),
        Column[CropYear]("N need less credits (lb/acre)", lambda row: needs_of(book, row).allowance, numeric=True),
        *columns_of([CropYear.removal, CropYear.source], stand_ins),
    ]
    yield from entered_table(rows, lead, needs, "Nutrient needs, before any credit for the manure in the log")


def nutrients(book: Book) -> Iterator[Part]:
    yield from analyses(book, book.rows(Source), book.rows(Analysis))
    logged, planned, fertilizer = (
        sorted(book.rows(kind), key=lambda row: row.date.or_latest) for kind in (Application, Planned, Fertilizer)
    )
    yield from manure_log(book, logged)
    yield from manure_planned(planned)
    yield from fertilizer_log(fertilizer)
