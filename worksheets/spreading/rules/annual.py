"""TODO A year's daily log and summary by field, as they are printed and signed."""

from core.model.book import Book, due_first
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import A
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.rules.history import history_of


def years_logged(book: Book) -> dict[str, str]:
    years = {day.year for row in book.rows(A) if (day := A.date.raw(row))}
    if book.form(Plan).period.value is Period.CROP:
        years = {dose.year for field in book.rows(CropField) for dose in history_of(book, field).done if dose.year}
    return {str(year): str(year) for year in due_first(book, years)}
