"""TODO The two logs that the rules are added to, and the conditions that choose which rules concern an application."""

from collections.abc import Sequence
from datetime import date

from core.model.book import Book
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.records import Application, Fertilizer, Planned, ReportYear

ON_A_FIELD = (Application, Planned, Fertilizer, SoilSample)
MOVE_BACK = "Leave that ground out of the spreadable acres, and measure from what is left."


def all_fields(book: Book) -> Sequence[CropField]:
    return book.rows(CropField)


def is_reported(book: Book, day: date | None, crop_year: int | None) -> bool:
    """An annual report holds earlier years only for their part in its totals."""
    if (year := book.form(ReportYear).year.value) is None or day is None:
        return True
    return (crop_year if book.form(Plan).period.value is Period.CROP else day.year) == year
