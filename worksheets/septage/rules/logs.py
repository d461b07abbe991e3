"""TODO A load on a field as the rules see it, with the others that share the field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date
from operator import attrgetter

from core.model.book import Book
from core.model.records import Record
from core.rules.logs import Log
from worksheets.septage.calc.applications import SeptageApplication, field_history
from worksheets.septage.calc.loads import is_background, loads_with_no_destination
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField, all_sites


def _days(book: Book) -> Sequence[date | None]:
    return book.days(Load, Load.serviced)


def _on(book: Book, day: date | None) -> Iterator[tuple[Load, Load]]:
    return ((row, row) for row in book.where(Load, Load.serviced, day) if not is_background(book, row))


LOADS = Log[Load](_days, _on, pooled=True)


def _entries(book: Book, site: SeptageField | None) -> Iterator[tuple[Record, SeptageApplication | None]]:
    if site is None:
        return ((row, None) for row in loads_with_no_destination(book))
    pours = (pour for pour in field_history(book, site).applications if not is_background(book, pour.row))
    return ((pour.row, None if pour.lacks else pour) for pour in pours)


APPLICATIONS = Log[SeptageApplication](lambda book: [*all_sites(book), None], _entries, pooled=True)


on_frozen_or_snow_covered_ground = attrgetter("wintry")
