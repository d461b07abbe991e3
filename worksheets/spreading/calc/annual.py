"""TODO A year's daily log and summary by field, as they are printed and signed."""

from collections.abc import Iterator

from core.model.book import Book, due_first
from core.model.records import Record
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.calc.history import history_of
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.records import Application, Fertilizer, Placed, Planned, ReportYear, Today


def annual_records(book: Book, subject: str) -> Iterator[Record]:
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


def annual_subjects(book: Book) -> dict[str, str]:
    years = {day.year for row in book.rows(Application) if (day := Application.date.raw(row))}
    if book.form(Plan).period.value is Period.CROP:
        years = {
            application.year
            for field in book.rows(CropField)
            for application in history_of(book, field).done
            if application.year
        }
    return {str(year): str(year) for year in due_first(book, years)}
