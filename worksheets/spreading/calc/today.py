"""The entries that the day's advice asks for, given those that are already made."""

from typing import Any

from core.model.book import Book
from core.values.traced import Traced
from worksheets.shared.land.soil import Method
from worksheets.spreading.records.applications import Today


def handling_asked(today: Today) -> list[Traced[Any]]:
    """The entries on the manure and how it goes on."""
    method = today.method.value
    lines: list[Traced[Any]] = [today.source, today.method]
    lines += [today.hours, today.before_rain] if method is Method.INCORPORATED else []
    lines += [today.depth] if method not in (None, Method.SURFACE) else []
    return [*lines, today.pre_tillage, today.inhibitor]


def conditions_asked(book: Book, today: Today) -> list[Traced[Any]]:
    """The date, and then the entries on the weather and the ground."""
    lines: list[Traced[Any]] = [today.date, today.frozen, today.snow]
    lines += [today.melting] if today.snow.value != 0 or today.melting.value else []
    lines += [today.soil, today.soil_temperature, today.rain]
    lines += [today.runoff_forecast] if today.rain.value or today.runoff_forecast.value else []
    return [*lines, *([today.emergency] if book.rows(Today.emergency.to) else [])]
