"""TODO A load on a field as the rules see it, with the others that share the field."""

from __future__ import annotations

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from core.rules.logs import Log
from worksheets.septage.calc.loads import is_background, unplaced
from worksheets.septage.calc.pours import Pour, all_sites, history
from worksheets.septage.records.sites import SeptageField


def _entries(book: Book, site: SeptageField | None) -> Iterator[tuple[Record, Pour | None]]:
    if site is None:
        return ((row, None) for row in unplaced(book))
    pours = (pour for pour in history(book, site).applications if not is_background(book, pour.row))
    return ((pour.row, None if pour.lacks else pour) for pour in pours)


POURS = Log[Pour](lambda book: [*all_sites(book), None], _entries, pooled=True)
