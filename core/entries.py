"""The check that every workbook has: text that could not be read never passes unnoticed as a blank."""

from core.book import Book, derived
from core.edits import why_unreadable
from core.logic import answered
from core.records import Record
from core.sheets import Sheet
from core.traced import Place
from core.verdicts import Remedy, Status, Verdict

ENTRIES = Sheet("entries", "Entries")


@derived
def _unreadable_in(book: Book, kind: type[Record]) -> list[Record]:
    return [record for record in book.rows(kind) if record.unreadable]


def _with_unreadable_text(book: Book) -> list[Record]:
    return [record for kind in book.catalog.tables.values() for record in _unreadable_in(book, kind)]


@ENTRIES.rule("workbook.unreadable-entry", "Headland", "Entry that cannot be read", each=_with_unreadable_text)
def unreadable_entry(book: Book, record: Record) -> Verdict:
    fields = [field for name, field in record.fields.items() if name in record.unreadable]
    reasons = " ".join(why_unreadable(book, Place(record, field)) for field in fields)
    clear = Remedy("Clear it", [(record, field, None) for field in fields])
    blank = answered(*(field.of(record) for field in fields))
    return Verdict(Status.NEEDS_INPUT, blank, message=reasons, remedies=lambda: [clear])
