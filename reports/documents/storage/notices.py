"""What a report says where it gives the figures of a storage that has been surveyed."""

from core.model.book import Book
from reports.documents.parts import Part, Prose, Tone, Worded
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import as_built_notice, surveyed
from worksheets.storage.records.as_built import AsBuilt


def as_built_notes(book: Book, *only: Structure) -> list[Part]:
    """A note for each surveyed storage, or for each among these."""
    surveys = ((each, book.slot(AsBuilt, each)) for each in surveyed(book) if not only or each in only)
    notes = (Worded(as_built_notice(book, each), [survey.date, survey.by]) for each, survey in surveys)
    return [Prose(note, tone=Tone.NOTE) for note in notes]
