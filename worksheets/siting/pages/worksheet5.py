"""The page of worksheet 5: animal lots, feed storage and the nonpoint pollution standards."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.fields import Field
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.shared.site.people import engineer_details
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.runoff import (
    certifying_engineer,
    existing_feed_storage,
    existing_lots,
    feed_storages,
    is_existing_pavement_for_wet_feed,
    is_large_pavement,
    needs_subsurface_collection,
    new_or_altered_feed_storage,
    new_or_altered_lots,
)
from worksheets.siting.law import RunoffLaw
from worksheets.siting.pages.application import waived_sheet
from worksheets.siting.records.runoff import (
    AnimalLot,
    Diversion,
    FeedStorage,
    ManurePile,
    Nonpoint,
    RunoffEngineer,
    SubLiner,
)
from worksheets.siting.rules import runoff
from worksheets.siting.rules.runoff import overflow_is_in_question, runoff_permit_exemption
from worksheets.siting.terms import animal_lots, holds_high_moisture_feed
from worksheets.storage.calc.structures import storages


def _lot_questions(book: Book, structure: Structure) -> Iterator[Block]:
    lot = book.slot(AnimalLot, structure)
    yield from (structure.lake, structure.stream)
    if structure.is_new_or_altered.is_true:
        yield from (lot.specifications, lot.meets_635)
    else:
        yield from (lot.phosphorus, lot.barny_run, lot.printout, lot.alterations)
    if len(animal_lots(book)) > 1:
        yield lot.joins
    yield from (lot.to_conduit, book.slot(Diversion, structure).diverted)


def _lot_sections(book: Book) -> Iterator[Block]:
    if not animal_lots(book):
        yield Section("Animal lots", [], citation="ATCP 51.20(1), (2)", folded="No animal lot is listed.")
    elif len(animal_lots(book)) > 1:
        yield Note(
            "Lots count as one if they drain to the same treatment area, or if their runoff meets or reaches the same "
            f"water within {RunoffLaw.of(book).lot_convergence} of a treatment area."
        )
    for structure in (*new_or_altered_lots(book), *existing_lots(book)):
        title = f"Animal lot: {book.name(structure)} ({structure.stage.text.lower() or 'status not entered'})"
        yield Section(title, list(_lot_questions(book, structure)), citation="ATCP 51.20(1), (2)", key=structure.id)


def _feed_questions(book: Book, pad: Structure) -> Iterator[Block]:
    feed = book.slot(FeedStorage, pad)
    yield from (pad.area, feed.moisture, feed.paved)
    if not feed.paved.is_false:
        yield from (pad.lake, pad.stream)
    yield from (feed.no_discharge, book.slot(Diversion, pad).diverted)
    if (is_existing_pavement_for_wet_feed(book, pad) & is_large_pavement(book, pad)).is_true:
        yield from (feed.collected, feed.contained)
    if not (pad.is_new_or_altered & holds_high_moisture_feed(book, pad)).is_true:
        return
    yield from (feed.specifications, feed.collected, feed.contained, feed.above_groundwater, feed.above_bedrock)
    if needs_subsurface_collection(book, pad).is_true:
        yield from (feed.drainfill, feed.tile, feed.sub_liner)
        if feed.sub_liner.value is SubLiner.SOIL:
            yield from (feed.soil_thickness, feed.fines, feed.plasticity)
        elif feed.sub_liner.value is SubLiner.MEMBRANE:
            yield feed.membrane


def _feed_sections(book: Book) -> Iterator[Block]:
    if not feed_storages(book):
        yield Section("Feed storage", [], citation="ATCP 51.20(3)", folded="No feed storage is listed.")
    for pad in (*existing_feed_storage(book), *new_or_altered_feed_storage(book)):
        title = f"Feed storage: {book.name(pad)} ({pad.stage.text.lower() or 'status not entered'})"
        yield Section(title, list(_feed_questions(book, pad)), citation="ATCP 51.20(3)", key=pad.id)


def _nonpoint_sections(book: Book) -> Iterator[Block]:
    promises = book.form(Nonpoint)
    near_water: list[Column[Structure]] = [
        Column("Waste storage", book.name, width=1.6),
        column(Structure.lake),
        column(Structure.stream),
        Column("Clean water diverted", lambda row: book.slot(Diversion, row).diverted),
    ]
    storage = Table("Waste storage and water", storages(book), near_water, empty="The facility has no waste storage.")
    overflow = [promises.no_overflow] if overflow_is_in_question(book) else []
    yield Section("Waste storage", [storage, *overflow], citation="ATCP 51.20(4), (5)")
    fields: list[Field[Any, Any]] = [
        ManurePile.volume,
        ManurePile.depth,
        ManurePile.confined,
        ManurePile.lake,
        ManurePile.stream,
        ManurePile.diverted,
    ]
    piles = Table(
        "Manure piles",
        book.rows(ManurePile),
        [column(ManurePile.name, width=1.6), *map(column, fields)],
        kind=ManurePile,
    )
    hint = Hint("Manure inside storage, housing or a barnyard runoff control is not a pile.")
    yield Section("Manure piles", [hint, piles, promises.piles_listed], citation="ATCP 51.20(4), (6)")
    yield Section("Surface water", [promises.banks_protected], citation="ATCP 51.20(7)")


def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_5.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_5)
        return
    law = RunoffLaw.of(book)
    yield Note(
        f"Near water means within {law.lake_distance} of a navigable lake or {law.stream_distance} of such a stream."
    )
    for sections in (_lot_sections, _feed_sections, _nonpoint_sections):
        yield from sections(book)
    yield Section("Who certifies", [book.form(RunoffEngineer).separate], printed=False)
    engineer = certifying_engineer(book)
    yield Section("Engineer", [*engineer_details(engineer), engineer.checked_by], printed=False)


WORKSHEET_5 = Sheet(
    "worksheet-5",
    "Worksheet 5 · Runoff management",
    "ATCP 51.20",
    short="5  Runoff",
    waiver=runoff_permit_exemption,
    layout=layout,
    rules=rules_in(runoff),
)
