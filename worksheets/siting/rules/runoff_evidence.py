"""The records that bear on the statements of worksheet 5."""

from collections.abc import Iterator

from core.model.book import Book, folded
from core.programs.catalog import catalog_of
from core.programs.evidence import Objection, failures, shown_by
from core.rules.checking import rule_findings
from core.rules.verdicts import Status
from core.values.logic import Fact
from worksheets.shared.map.records import Layer
from worksheets.shared.objections import doubt
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.elsewhere import rows_in
from worksheets.siting.rules.drawing import drawn_on
from worksheets.siting.rules.elsewhere import answered_no
from worksheets.storage.calc.vessels import downstream
from worksheets.storage.records.water import Drainage


def to_conduit(book: Book, lot: Structure) -> Iterator[Objection]:
    yield from drawn_on(book, lot, Layer.KARST)
    for prohibitions in rows_in(book, "prohibitions"):
        if prohibitions.no_runoff.value is False:
            words = "The spreading records say that a feedlot or stored manure runs off into waters of the state."
            yield doubt(words, prohibitions.no_runoff)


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
                yield from failures(book, "siting.storage-balance", "siting.storage-capacity", about=storage)


def clean_water_enters(book: Book, structure: Structure) -> Iterator[Objection]:
    for row in book.where(Drainage, Drainage.storage, structure.id):
        roof = Fact(row.surface.value == "roof", parts=(row.surface,))
        yield from shown_by(book, row, roof, f"This roof drains into {book.name(structure)}.")


def overflows(book: Book) -> Iterator[Objection]:
    yield from answered_no(book, "prohibitions", "no_overflow")
    yield from failures(book, "siting.storage-balance", "siting.storage-reserve", "siting.operating-level")
    yield from failures(book, "spreading.stock-fits")
    for finding in rule_findings(book, catalog_of(book).rules["siting.storage-balance"]):
        if finding.status is Status.NEEDS_INPUT and not finding.is_adverse:
            lacking = tuple(Fact(None, origin=place) for place in finding.missing)
            words = f"The monthly balance of {finding.subject_name} is not yet worked out."
            yield Objection(words, Fact(None, parts=lacking))


def unlisted_piles(book: Book) -> Iterator[Objection]:
    names = {folded(pile.name.text) for pile in rows_in(book, "manure-piles")}
    for stack in rows_in(book, "headland-stacks"):
        stands = not stack.begun.after(book.as_of).value and stack.removed.after(book.as_of).value is not False
        if stands and folded(stack.site.text) not in names:
            words = f"The headland stack {book.name(stack)} still stands. List it as a pile under its site's name."
            yield doubt(words, stack.removed)
    for prohibitions in rows_in(book, "prohibitions"):
        if prohibitions.no_piles.value is False and not any(failures(book, "siting.unconfined-pile")):
            words = "The spreading records say that a pile lies in a water quality management area, and none here does."
            yield doubt(words, prohibitions.no_piles)


def livestock_reach_water(book: Book) -> Iterator[Objection]:
    yield from answered_no(book, "prohibitions", "banks")
    for lot in standing(book, Kind.LOT):
        yield from drawn_on(book, lot, Layer.STREAM, Layer.LAKE)
