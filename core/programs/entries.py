"""The check that every workbook has: text that could not be read never passes unnoticed as a blank."""

from contextlib import suppress
from typing import Any

from core.errors import InputError
from core.model.book import Book, derived
from core.model.edits import why_unreadable
from core.model.fields import LinkField, Reading
from core.model.records import Record
from core.programs.sheets import Sheet
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict
from core.values.logic import answered
from core.values.traced import Place


@derived
def _names_added_since(book: Book) -> list[tuple[Record, LinkField[Any], object]]:
    """Each entry that named a row which did not exist yet, and the row that now has that name."""
    found: list[tuple[Record, LinkField[Any], object]] = []
    for record in book.with_unreadable_text():
        for name, text in record.unreadable.items():
            if isinstance(link := record.fields[name], LinkField):
                with suppress(InputError):
                    found.append((record, link, link.read(text, Reading(book))))
    return found


@rule("workbook.unreadable-entry", "Headland", "Entry that cannot be read", each=Book.with_unreadable_text)
def unreadable_entry(book: Book, record: Record) -> Verdict:
    """Every entry must be a value that Headland can read, or be empty."""
    unread = {
        field: entry
        for field in record.fields.values()
        if (entry := field.of(record)).value is None and field.name in record.unreadable
    }
    reasons = " ".join(why_unreadable(book, Place(record, field)) for field in unread)
    clear = Remedy("Empty the entry", [(record, field, None) for field in unread])

    def remedies() -> list[Remedy]:
        found = _names_added_since(book)
        is_among_them = any(row is record for row, _, _ in found)
        return [Remedy("Use the names that have been added since", found)] * is_among_them + [clear]

    return Verdict(Status.NEEDS_INPUT, answered(*unread.values()), message=reasons, remedies=remedies)


ENTRIES = Sheet("entries", "Entries", rules=[unreadable_entry])
