"""A planned application becomes a logged one."""

from collections.abc import Mapping
from typing import Any

from core.errors import InputError
from core.model.book import Book
from core.model.edits import Edit
from core.model.fields import Field, Fields
from worksheets.spreading.records.applications import OF_THE_DAY, Application, Planned

KNOWN_ON_THE_DAY: Fields = [
    *OF_THE_DAY,
    Application.before_rain,
    Application.cover,
    Application.weather,
    Application.ran_off,
    Application.loads,
    Application.spreader,
    Application.metered,
]
"""What is seen or counted in the field. A plan only supposes these, so the log never takes them from it."""
_ALWAYS_OFFERED: Fields = [
    Planned.date,
    Planned.field,
    Planned.source,
    Planned.acres,
    Planned.rate,
    Planned.unit,
    Planned.amount,
    Planned.method,
    Planned.hours,
    Planned.depth,
]


def as_planned(book: Book, plan: Planned) -> dict[Field[Any, Any], Any]:
    """The entries that the log takes unless they were different. A day still to come gives way to today."""
    shared = (field for name, field in Application.fields.items() if name in Planned.fields)
    entries = {
        field: field.raw(plan)
        for field in shared
        if field not in KNOWN_ON_THE_DAY and (field in _ALWAYS_OFFERED or field.raw(plan) is not None)
    }
    entries[Planned.date] = min(plan.date.or_latest, book.as_of.or_latest)
    return entries


def carried_out(book: Book, plan: Planned, on_the_day: Mapping[Field[Any, Any], Any]) -> Edit:
    """The edit that moves the row to the log, with the day's conditions and whatever was different."""
    entries = {**as_planned(book, plan), **on_the_day}
    if (day := entries[Planned.date]) is None or day > book.as_of.or_latest:
        raise InputError(f"Enter the day on which it was spread, which cannot be after {book.as_of.text}.")
    logged = Application.new(**{field.name: value for field, value in entries.items()})
    return Edit(book, f"Log {book.name(logged)}").remove(plan).put(logged)
