"""ATCP 51.20(4) to (7): the nonpoint pollution standards."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.model.fields import Field, NumberField, TextField, YesNoField
from core.model.records import Form
from core.programs.evidence import upheld
from core.rules.verdicts import Status, Verdict, advise, attest, provided, require, unless, when
from core.values.logic import YES, Fact, all_of, at_least
from worksheets.site.structures import WASTE_KINDS, Kind, NearWater, Structure, standing
from worksheets.siting.law import RunoffLaw
from worksheets.siting.runoff import evidence
from worksheets.siting.runoff.animal_lots import lot_is_near_water
from worksheets.siting.runoff.feed_storage import is_paved
from worksheets.siting.runoff.sheet import WORKSHEET_5, Diversion, is_near_water
from worksheets.siting.storage.vessels import last_in_line, storages
from worksheets.siting.worksheet4 import capacity_is_adequate


class Pile(NearWater, table="manure-piles", title="Manure piles"):
    name = TextField("Pile")
    volume = NumberField("Volume", "ft³")
    depth = NumberField("Depth", "in")
    confined = YesNoField("Confined", help="Covered or contained against storm water, runoff and leaching.")
    diverted = YesNoField("Runoff diverted")
    key = (name,)


class Nonpoint(Form, table="nonpoint", title="Nonpoint standards"):
    no_overflow = YesNoField("Waste storage is designed, built and kept so that it does not overflow")
    piles_listed = YesNoField("Every manure pile outside storage is listed, or there are none")
    banks_protected = YesNoField(
        "Livestock are kept from surface water wherever they would strip its banks of vegetation",
        help="Proper livestock and machinery crossings are allowed.",
    )


def _exposed(book: Book) -> Sequence[Structure | Pile]:
    return [*standing(book, Kind.LOT, Kind.FEED, *WASTE_KINDS), *book.rows(Pile)]


@WORKSHEET_5.rule("siting.clean-water", "ATCP 51.20(4)", "Clean water diversion", each=_exposed)
def clean_water(book: Book, thing: Structure | Pile) -> Verdict:
    diverted = thing.diverted if isinstance(thing, Pile) else book.slot(Diversion, thing).diverted
    covered, near = YES, is_near_water(book, thing)
    if isinstance(thing, Structure) and thing.kind.value is Kind.FEED:
        covered = is_paved(book, thing)
    elif isinstance(thing, Structure) and thing.kind.value is Kind.LOT:
        near = lot_is_near_water(book, thing)
    recommended = advise(
        covered & ~near & ~diverted, "Diversion is good practice, and on one reading required, away from water too."
    )
    if isinstance(thing, Structure) and near.value:
        diverted = upheld(book, diverted, evidence.clean_water_enters, thing)
    return recommended or when(covered & near, attest(diverted, fix="Add diversions, curbs, gutters or drains."))


@WORKSHEET_5.rule("siting.no-overflow", "ATCP 51.20(5)", "Waste storage does not overflow")
def no_overflow(book: Book) -> Verdict:
    stated = upheld(book, book.form(Nonpoint).no_overflow, evidence.overflows)
    promised = attest(stated, fix="Add capacity, or change how it is emptied.")
    capacities = (capacity_is_adequate(book, structure) for structure in last_in_line(book))
    adequate = all_of(*(verdict.test for verdict in capacities if verdict.status is not Status.MET))
    return provided(adequate, promised, "The capacity on worksheet 4 does not bear this out.")


def is_unconfined_pile(book: Book, pile: Pile) -> Fact:
    law = RunoffLaw.of(book)
    return all_of(at_least(pile.volume, law.pile_volume), at_least(pile.depth, law.pile_depth), ~pile.confined)


@WORKSHEET_5.rule("siting.piles-listed", "ATCP 51.20(6)", "Manure piles are listed")
def piles_listed(book: Book) -> Verdict:
    stated = upheld(book, book.form(Nonpoint).piles_listed, evidence.unlisted_piles)
    return attest(stated, fix="List every pile, so that each can be checked.")


@WORKSHEET_5.rule(
    "siting.unconfined-pile", "ATCP 51.20(6)", "No unconfined pile near water", each=lambda book: book.rows(Pile)
)
def unconfined_pile(book: Book, pile: Pile) -> Verdict:
    away = require(~is_near_water(book, pile), "Move the pile farther from the water, or confine it.")
    return unless(~is_unconfined_pile(book, pile), away, "It is confined, or too small to count as a pile.")


@WORKSHEET_5.rule("siting.stream-access", "ATCP 51.20(7)", "Livestock access to surface water")
def stream_access(book: Book) -> Verdict:
    stated = upheld(book, book.form(Nonpoint).banks_protected, evidence.livestock_reach_water)
    return attest(stated, fix="Fence the banks, or limit access to proper crossings.")


def nonpoint_sections(book: Book) -> Iterator[Block]:
    promises = book.form(Nonpoint)
    near_water: list[Column[Structure]] = [
        Column("Waste storage", book.name, width=1.6),
        column(Structure.lake),
        column(Structure.stream),
        Column("Runoff diverted", lambda row: book.slot(Diversion, row).diverted),
    ]
    storage = Table("Waste storage and water", storages(book), near_water, empty="The facility has no waste storage.")
    yield Section("Waste storage", [storage, promises.no_overflow], citation="ATCP 51.20(4), (5)")
    fields: list[Field[Any, Any]] = [Pile.volume, Pile.depth, Pile.confined, Pile.lake, Pile.stream, Pile.diverted]
    piles = Table("Manure piles", book.rows(Pile), [column(Pile.name, width=1.6), *map(column, fields)], kind=Pile)
    hint = Hint("Manure inside storage, housing or a barnyard runoff control is not a pile.")
    yield Section("Manure piles", [hint, piles, promises.piles_listed], citation="ATCP 51.20(4), (6)")
    yield Section("Surface water", [promises.banks_protected], citation="ATCP 51.20(7)")
