"""The check that every workbook has: text that could not be read never passes unnoticed as a blank."""

from core.model.book import Book
from core.model.edits import why_unreadable
from core.model.records import Record
from core.programs.sheets import Sheet
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict
from core.values.logic import answered
from core.values.traced import Place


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
    return Verdict(Status.NEEDS_INPUT, answered(*unread.values()), message=reasons, remedies=lambda: [clear])


ENTRIES = Sheet("entries", "Entries", rules=[unreadable_entry])
