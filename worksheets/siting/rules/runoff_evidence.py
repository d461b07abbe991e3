"""The records that bear on the statements of worksheet 5."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, failures, shown_by
from core.rules.checking import rule_findings
from core.rules.verdicts import Status
from core.values.logic import Fact
from worksheets.shared.map.records import Layer
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.records.runoff_nonpoint import Pile
from worksheets.siting.rules.drawing import drawn_on
from worksheets.storage.calc.vessels import downstream
from worksheets.storage.records.water import Drainage
from worksheets.storage.rules.days import stays_below
from worksheets.storage.rules.structures import operating_level


def to_conduit(book: Book, lot: Structure) -> Iterator[Objection]:
    yield from drawn_on(book, lot, Layer.KARST)
    yield from spreading_records(book).runoff_admitted()


def against_lot_design(book: Book, lot: Structure) -> Iterator[Objection]:
    return failures(book, "siting.lot-conduit", about=lot)


def feed_discharges(book: Book, pad: Structure) -> Iterator[Objection]:
    leachate = ("siting.paved-feed-leachate", "siting.feed-leachate", "siting.feed-leachate-disposal")
    yield from failures(book, *leachate, about=pad)
    yield from drawn_on(book, pad, Layer.STREAM, Layer.LAKE, Layer.WETLAND, Layer.KARST)


def leachate_escapes(book: Book, pad: Structure) -> Iterator[Objection]:
    """The storage that the pad drains into does not hold what it receives."""
    for row in book.where(Drainage, Drainage.structure, pad.id):
        if first := book.follow(row.storage):
            for storage in (first, *downstream(book, first)):
                yield from failures(book, stays_below.id, "siting.storage-capacity", about=storage)


def clean_water_enters(book: Book, structure: Structure) -> Iterator[Objection]:
    for row in book.where(Drainage, Drainage.storage, structure.id):
        roof = Fact(row.surface.value == "roof", parts=(row.surface,))
        yield from shown_by(book, row, roof, f"This roof drains into {book.name(structure)}.")


def overflows(book: Book) -> Iterator[Objection]:
    yield from spreading_records(book).overflow_admitted()
    yield from failures(book, stays_below.id, "siting.storage-reserve", operating_level.id)
    yield from spreading_records(book).storage_overfilled()
    for finding in rule_findings(book, stays_below):
        if finding.status is Status.NEEDS_INPUT and not finding.is_adverse:
            lacking = tuple(Fact(None, origin=place) for place in finding.missing)
            words = f"The monthly balance of {finding.subject_name} is not yet worked out."
            yield Objection(words, Fact(None, parts=lacking))


def unlisted_piles(book: Book) -> Iterator[Objection]:
    records = spreading_records(book)
    yield from records.unlisted_stacks(pile.name.text for pile in book.rows(Pile))
    for admission in records.pile_near_water_admitted():
        if not any(failures(book, "siting.unconfined-pile")):
            yield admission


def livestock_reach_water(book: Book) -> Iterator[Objection]:
    yield from spreading_records(book).bare_banks_admitted()
    for lot in standing(book, Kind.LOT):
        yield from drawn_on(book, lot, Layer.STREAM, Layer.LAKE)
