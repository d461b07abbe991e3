"""TODO A year's daily log and summary by field, as they are printed and signed."""

from core.model.book import Book, due_first
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import history_of
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.records import Application


def years_logged(book: Book) -> dict[str, str]:
    years = {day.year for row in book.rows(Application) if (day := Application.date.raw(row))}
    if book.form(Plan).period.value is Period.CROP:
        years = {
            application.year
            for field in book.rows(CropField)
            for application in history_of(book, field).done
            if application.year
        }
    return {str(year): str(year) for year in due_first(book, years)}
