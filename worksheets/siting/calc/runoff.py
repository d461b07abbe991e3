"""Which lots and feed storage fall under each part of ATCP 51.20, and who certifies worksheet 5."""

from collections.abc import Sequence

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.logic import YES, Fact, all_of, more_than
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Kind, Structure, existing, new_or_altered, standing
from worksheets.siting.calc.areas import stated_area, surface_drained
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff import FeedStorage, RunoffEngineer
from worksheets.siting.terms import holds_high_moisture_feed

existing_lots = existing(Kind.LOT)
new_or_altered_lots = new_or_altered(Kind.LOT)


existing_feed_storage = existing(Kind.FEED)
new_or_altered_feed_storage = new_or_altered(Kind.FEED)


def is_paved(book: Book, pad: Structure) -> Fact:
    """Whether feed storage is paved. A no is in conflict with a storage design that has it paved."""
    paved = book.slot(FeedStorage, pad).paved
    drained = paved.is_false and surface_drained(book, pad, "paved")
    return reconciled(book, paved, YES, "its surface in the storage design") if drained else paved


def feed_storages(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.FEED)


def is_existing_pavement_for_wet_feed(book: Book, pad: Structure) -> Fact:
    return all_of(pad.is_existing, is_paved(book, pad), holds_high_moisture_feed(book, pad))


def is_large_pavement(book: Book, pad: Structure) -> Fact:
    limit = (RunoffLaw.of(book).large_paved_area * SQUARE_FEET_PER_ACRE).named("Largest area without collection", "ft²")
    return more_than(stated_area(book, pad), limit)


def needs_subsurface_collection(book: Book, pad: Structure) -> Fact:
    return holds_high_moisture_feed(book, pad) & more_than(stated_area(book, pad), RunoffLaw.of(book).subsurface_area)


def certifying_engineer(book: Book) -> Engineer:
    second = book.form(RunoffEngineer)
    return second if second.separate.is_true else book.form(Engineer)
