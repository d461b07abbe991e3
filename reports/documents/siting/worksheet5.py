"""Worksheet 5 as it is handed in: animal lots, feed storage and the nonpoint pollution standards."""

from collections.abc import Iterable, Iterator
from typing import Any

from core.model.book import Book
from core.rules.checking import is_met, rule_findings
from core.rules.declaring import Rule
from core.values.traced import Traced
from reports.documents.common import applicant_certifies, engineer_certifies
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Form,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Ticks,
    Tone,
    Worded,
    column,
    ticks,
)
from reports.documents.siting.answers import distance, statements
from reports.documents.siting.permit_box import waivable_worksheet
from worksheets.shared.site.structures import NearWater, Structure
from worksheets.siting.calc.runoff import (
    certifying_engineer,
    existing_feed_storage,
    existing_lots,
    is_existing_pavement_for_wet_feed,
    is_large_pavement,
    needs_subsurface_collection,
    new_or_altered_feed_storage,
    new_or_altered_lots,
)
from worksheets.siting.law import RunoffLaw
from worksheets.siting.pages.worksheet5 import WORKSHEET_5
from worksheets.siting.records.runoff import AnimalLot, Diversion, FeedStorage, ManurePile, Nonpoint, SubLiner
from worksheets.siting.rules.application import inventory_is_complete
from worksheets.siting.rules.runoff import (
    clean_water,
    overflow_is_in_question,
    piles_listed,
    runoff_permit_exemption,
    unconfined_pile,
)
from worksheets.siting.terms import animal_lots, holds_high_moisture_feed, is_near_water, lot_is_near_water
from worksheets.storage.calc.structures import storages

_APPLICANT_CERTIFIES = (
    "I certify that this worksheet is complete and accurate to the best of my knowledge, and that the facility's "
    "animal lots, feed storage, waste storage and manure piles will be built and managed as it states."
)
_ENGINEER_CERTIFIES = (
    "I certify that the runoff results and the statements on design that are ticked on this worksheet are accurate, "
    "to the best of my professional knowledge. This certification covers worksheet 5 only."
)


def worksheet_5(book: Book) -> Section:
    return waivable_worksheet(book, 5, "Runoff management", "ATCP 51.20", runoff_permit_exemption, _parts)


def _parts(book: Book) -> Iterator[Part]:
    law = RunoffLaw.of(book)
    near = f"within {law.lake_distance} of a navigable lake or {law.stream_distance} of a navigable stream"
    yield Prose(f"On this worksheet, “near water” means {near}.", tone=Tone.NOTE)
    yield Section("I. Animal lots", [Form(list(_lots(book)))], citation="ATCP 51.20(1), (2)")
    yield Section("II. Feed storage", [Form(list(_feed_storage(book)))], citation="ATCP 51.20(3)")
    yield Section("III. Nonpoint pollution standards", list(_nonpoint(book)), citation="ATCP 51.20(4) to (7)")
    yield applicant_certifies(book, "worksheet-5", _APPLICANT_CERTIFIES)
    yield engineer_certifies(certifying_engineer(book), "worksheet-5", _ENGINEER_CERTIFIES)


def _item(letter: str, title: str, rows: Iterable[Row]) -> list[Row]:
    return [Row(number=letter, title=title), *(list(rows) or [Row("None listed.")])]


def _to_water(site: NearWater) -> list[Box]:
    return [Box(distance(each), each.label, width=1.2) for each in (site.lake, site.stream)]


def _entered(*entries: Traced[Any]) -> Iterator[Row]:
    """A row of those optional entries that are filled in."""
    if filled := [each for each in entries if each.value]:
        yield Row(*filled)


def _lots(book: Book) -> Iterator[Row]:
    law, existing = RunoffLaw.of(book), existing_lots(book)
    # A lot stands under the stricter limit until it is known to be away from water.
    away = [each for each in existing if lot_is_near_water(book, each).is_false]
    groups = {
        "A": ("New or substantially altered lots", new_or_altered_lots(book)),
        "B": (
            f"Existing lots near water: less than {law.phosphorus_near} of phosphorus a year",
            [each for each in existing if each not in away],
        ),
        "C": (f"Other existing lots: less than {law.phosphorus_far} of phosphorus a year", away),
    }
    for letter, (title, lots) in groups.items():
        yield from _item(letter, title, (row for each in lots for row in _lot(book, each)))


def _lot(book: Book, structure: Structure) -> Iterator[Row]:
    lot, diverted = book.slot(AnimalLot, structure), book.slot(Diversion, structure).diverted
    yield Row(Box(structure.name, "Animal lot", width=1.6), structure.stage, *_to_water(structure))
    if structure.is_new_or_altered.is_true:
        yield Row(statements(book, WORKSHEET_5, lot.meets_635), lot.specifications)
    else:
        yield Row(Box(lot.phosphorus, "BARNY phosphorus in a year", width=1.6), Box(lot.barny_run, width=3.4))
        yield from _entered(lot.alterations, lot.printout)
    if len(animal_lots(book)) > 1:
        yield from _entered(lot.joins)
    yield Row(*(Box(ticks(each), each.label) for each in (lot.to_conduit, diverted)))


def _feed_storage(book: Book) -> Iterator[Row]:
    existing, new = existing_feed_storage(book), new_or_altered_feed_storage(book)
    pads = (*existing, *new)
    # Storage stands with the high-moisture storage until it is known to be dry.
    dry = [each for each in pads if holds_high_moisture_feed(book, each).is_false]
    wet = f"feed of {RunoffLaw.of(book).high_moisture} moisture or more"
    general = (
        Row(Box(pad.name, ""), Box(statements(book, WORKSHEET_5, book.slot(FeedStorage, pad).no_discharge), width=3.4))
        for pad in pads
    )
    yield from _item("A", "All feed storage", general)
    for letter, title, group in (
        ("B", f"Existing storage for {wet}", existing),
        ("C", f"New or substantially altered storage for {wet}", new),
    ):
        yield from _item(letter, title, (row for each in group if each not in dry for row in _pad(book, each)))
    if dry:
        yield from _item("", "Storage for drier feed only", (row for each in dry for row in _pad(book, each)))


def _pad(book: Book, pad: Structure) -> Iterator[Row]:
    feed = book.slot(FeedStorage, pad)
    yield Row(Box(pad.name, "Feed storage", width=1.6), pad.stage, pad.area, Box(feed.moisture, width=1.4))
    yield Row(Box(ticks(feed.paved), "Paved"), *([] if feed.paved.is_false else _to_water(pad)))
    is_designed = (pad.is_new_or_altered & holds_high_moisture_feed(book, pad)).is_true
    collects = is_designed or (is_existing_pavement_for_wet_feed(book, pad) & is_large_pavement(book, pad)).is_true
    yield Row(
        statements(
            book,
            WORKSHEET_5,
            book.slot(Diversion, pad).diverted,
            *([feed.collected, feed.contained] if collects else []),
        )
    )
    if is_designed:
        yield Row(feed.above_groundwater, feed.above_bedrock, Box(feed.specifications, width=1.4))
    if is_designed and needs_subsurface_collection(book, pad).is_true:
        yield from _subsurface_collection(book, feed)


def _subsurface_collection(book: Book, feed: FeedStorage) -> Iterator[Row]:
    yield Row(
        Box(statements(book, WORKSHEET_5, feed.drainfill, feed.tile), "Subsurface collection"),
        Box(ticks(feed.sub_liner, stacked=True), feed.sub_liner.label),
    )
    if feed.sub_liner.value is SubLiner.SOIL:
        yield Row(feed.soil_thickness, feed.fines, feed.plasticity)
    elif feed.sub_liner.value is SubLiner.MEMBRANE:
        yield Row(feed.membrane)


def _is_settled(book: Book, rule: Rule) -> bool:
    """Whether the entries for each structure or pile bear out a promise that is made for them all."""
    return not any(each.status.is_open for each in rule_findings(book, rule))


def _nonpoint(book: Book) -> Iterator[Part]:
    promises, piles = book.form(Nonpoint), book.rows(ManurePile)
    diverted_near_water = "Runoff is diverted from each lot, paved feed area, waste storage and manure pile near water"
    all_listed = is_met(book, piles_listed)
    is_diverted = all_listed and bool(rule_findings(book, clean_water)) and _is_settled(book, clean_water)
    no_pile_near_water = all_listed and _is_settled(book, unconfined_pile)
    no_overflow = (
        statements(book, WORKSHEET_5, promises.no_overflow)
        if overflow_is_in_question(book)
        else Ticks(
            [("No waste storage is listed, so none can overflow", inventory_is_complete(book).is_true)], stacked=True
        )
    )
    yield Form(
        [
            Row(Ticks([(diverted_near_water, is_diverted)], stacked=True), number="A"),
            Row(no_overflow, number="B"),
            Row(
                Ticks([("No unconfined manure pile is near water", no_pile_near_water)], stacked=True),
                Box(statements(book, WORKSHEET_5, promises.piles_listed), width=1.5),
                number="C",
            ),
            Row(statements(book, WORKSHEET_5, promises.banks_protected), number="D"),
        ]
    )

    def diverted(site: NearWater, answer: Traced[Any]) -> Cell:
        """Away from water the question is not asked, and two empty boxes would read as an omission."""
        is_excused = answer.is_blank and is_near_water(book, site).is_false
        return Worded("Not near water", [answer]) if is_excused else ticks(answer)

    to_water: list[Column[Any]] = [
        Column("To a lake", lambda row: distance(row.lake), numeric=True, width=1.4),
        Column("To a stream", lambda row: distance(row.stream), numeric=True, width=1.4),
    ]
    if storages(book):
        answer = Column[Structure]("Runoff diverted", lambda row: diverted(row, book.slot(Diversion, row).diverted))
        yield Table(storages(book), [column(Structure.name, "Waste storage", width=1.6), *to_water, answer], boxed=True)
    if piles:
        columns: list[Column[ManurePile]] = [
            column(ManurePile.name, "Manure pile", width=1.6),
            column(ManurePile.volume, width=0.8),
            column(ManurePile.depth, width=0.7),
            Column("Confined", lambda pile: ticks(pile.confined), width=1.2),
            *to_water,
            Column("Runoff diverted", lambda pile: diverted(pile, pile.diverted), width=1.2),
        ]
        yield Table(piles, columns, boxed=True)
