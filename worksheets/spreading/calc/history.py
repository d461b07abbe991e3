"""All that has gone on one field or is planned for it."""

from __future__ import annotations

from datetime import date

from core.model.book import Book, derived
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication, NutrientHistory
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.records.applications import Application, Fertilizer, Measured, Placed, Planned, ReportYear
from worksheets.spreading.records.farm import Period, Plan


def _day(row: Placed) -> date:
    return Placed.date.raw(row) or date.min


@derived
def history_of(book: Book, field: CropField) -> NutrientHistory:
    """The manure logged and the fertilizer, in order of date, and then the plans."""
    conditions, today = conditions_of(book, field), book.as_of.or_latest
    logged = book.where(Application, Placed.field, field.id)
    fertilizer = book.where(Fertilizer, Placed.field, field.id)
    planned = book.where(Planned, Placed.field, field.id)
    # A plan whose day has passed was either carried out and logged, or dropped.
    plans = [row for row in planned if (Placed.date.raw(row) or date.max) >= today]
    history = NutrientHistory(conditions, done=len(logged) + len(fertilizer))
    done: list[Application | Fertilizer] = [*logged, *fertilizer]
    for row in (*sorted(done, key=_day), *sorted(plans, key=_day)):
        add_to(history, row)
    return history


def add_to(history: NutrientHistory, row: Measured | Fertilizer) -> NutrientApplication:
    """Put a row last in a field's history."""
    added = ManureApplication.of(history, row) if isinstance(row, Measured) else FertilizerApplication(history, row)
    history.applications.append(added)
    return added


def is_reported(book: Book, day: date | None, crop_year: int | None) -> bool:
    """Whether an application falls in the year reported. An annual report holds earlier ones only for its totals."""
    if (year := book.form(ReportYear).year.value) is None or day is None:
        return True
    return (crop_year if book.form(Plan).period.value is Period.CROP else day.year) == year
