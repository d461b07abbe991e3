"""TODO ATCP 51.20(3): feed storage."""

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.logic import YES, Fact
from worksheets.shared.site.structures import Kind, Structure, existing, new_or_altered
from worksheets.siting.calc.areas import surface_drained
from worksheets.siting.records.runoff_feed_storage import Feed

existing_rename = existing(Kind.FEED)
new_or_altered_rename = new_or_altered(Kind.FEED)


def is_paved(book: Book, pad: Structure) -> Fact:
    """A no is in conflict with a storage design that has it paved."""
    paved = book.slot(Feed, pad).paved
    drained = paved.is_false and surface_drained(book, pad, "paved")
    return reconciled(book, paved, YES, "its surface in the storage design") if drained else paved
