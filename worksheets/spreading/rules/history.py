"""All that has gone on one field or is planned for it."""

from __future__ import annotations

from datetime import date

from core.model.book import Book, derived
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.tract import tract_of
from worksheets.spreading.records.records import Application, Fertilizer, Measured, Placed, Planned
from worksheets.spreading.rules.doses import Feeding, NutrientHistory, Spread


def _day(row: Placed) -> date:
    return Placed.date.raw(row) or date.min


@derived
def history_of(book: Book, field: CropField) -> NutrientHistory:
    """The manure logged and the fertilizer in order of date, and then the plans."""
    tract, today = tract_of(book, field), book.as_of.or_latest
    logged = book.where(Application, Placed.field, field.id)
    fertilizer = book.where(Fertilizer, Placed.field, field.id)
    planned = book.where(Planned, Placed.field, field.id)
    # A plan whose day has passed was either carried out and logged, or dropped.
    plans = [row for row in planned if (Placed.date.raw(row) or date.max) >= today]
    history = NutrientHistory(tract, done=len(logged) + len(fertilizer))
    done: list[Application | Fertilizer] = [*logged, *fertilizer]
    for row in (*sorted(done, key=_day), *sorted(plans, key=_day)):
        history.applications.append(Spread.of(history, row) if isinstance(row, Measured) else Feeding(history, row))
    return history
