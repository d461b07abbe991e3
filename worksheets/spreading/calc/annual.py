"""TODO A year's daily log and summary by field, as they are printed and signed."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.records import Application, Fertilizer, Placed, Planned, ReportYear, Today


def records_for(book: Book, subject: str) -> Iterator[Record]:
    """The fields spread that year, with nothing later, and nothing earlier than the longest total reaches."""
    year, reach = int(subject), int(CroplandLaw.of(book).p_index.number("period").value or 0)
    first = year - (book.form(Plan).period.value is Period.CROP)
    entries = [(row.date.value, row.field.value) for kind in (Application, Fertilizer) for row in book.rows(kind)]
    used = {None, *(field for day, field in entries if day is None or first <= day.year <= year)}
    for record in book:
        day = record.date.value if isinstance(record, Placed) else None
        field = record.id if isinstance(record, CropField) else record.values.get(Placed.field.name)
        if field in used and not isinstance(record, Planned | Today | ReportYear):
            yield from [record] if day is None or year - reach - 1 <= day.year <= year else []
    yield ReportYear.new(year=year)
