"""The two logs that the rules are added to, and the conditions that choose which rules concern an application."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from core.book import Book
from core.logic import Fact
from core.logs import Bunch, Entries, Gate, Log
from core.sheets import Sheet
from core.verdicts import Verdict
from worksheets.land.fields import CropField
from worksheets.spreading.doses import Feeding, Nutrients, Spread
from worksheets.spreading.farm import Period, Plan
from worksheets.spreading.history import History
from worksheets.spreading.records import Fertilizer, Measured, Placed, ReportYear
from worksheets.spreading.tract import Tract

APPLICATIONS = Sheet("applications", "Applications", "NR 151.075, NR 243.14, NRCS 590")
MOVE_BACK = "Leave that ground out of the spreadable acres, and measure from what is left."


def all_fields(book: Book) -> Sequence[CropField]:
    return book.rows(CropField)


def is_reported(book: Book, day: date | None, crop_year: int | None) -> bool:
    """An annual report holds earlier years only for their part in its totals."""
    if (year := book.form(ReportYear).year.value) is None or day is None:
        return True
    return (crop_year if book.form(Plan).period.value is Period.CROP else day.year) == year


def _entries(kind: type[Placed], book: Book, field: CropField) -> Entries[Any]:
    if kind is Fertilizer and not book.where(Fertilizer, Placed.field, field.id):
        return
    history = History(Tract(book, field))
    rows = [row for row in history.rows if isinstance(row, kind)]
    if book.form(ReportYear).year.value is not None:
        rows = [row for row in rows if is_reported(book, row.date.value, history.years[row])]
    for together, run in groupby(rows, history.is_plain):
        if together:
            yield Bunch(tuple(run), history.together)
        else:
            yield from ((row, None if (dose := history.dose(row)).lacks else dose) for row in run)


MANURE = Log[Spread](all_fields, partial(_entries, Measured), pooled=True)
FERTILIZER = Log[Feeding](all_fields, partial(_entries, Fertilizer), pooled=True)
rule = partial(MANURE.rule, APPLICATIONS.rules)
fertilizer_rule = partial(FERTILIZER.rule, APPLICATIONS.rules)

CAFO: Gate[Nutrients] = attrgetter("tract.cafo")
SITED: Gate[Nutrients] = attrgetter("tract.sited")
WINTRY: Gate[Nutrients] = attrgetter("wintry")
IN_FALL: Gate[Nutrients] = attrgetter("in_fall")
LIQUID: Gate[Spread] = attrgetter("liquid")
SOLID: Gate[Spread] = attrgetter("solid")
ON_SURFACE: Gate[Spread] = attrgetter("on_surface")
STRANDED: Gate[Spread] = attrgetter("stranded")


def where(fact: Callable[[Tract], Fact]) -> Gate[Nutrients]:
    """A condition on the field alone."""
    return lambda dose: dose.tract.once(fact)


def by_field(check: Callable[[Tract], Verdict]) -> Callable[[Book, Nutrients], Verdict]:
    """A rule that the field decides for every application on it."""
    return lambda book, dose: dose.tract.once(check)
