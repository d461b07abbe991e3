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
from worksheets.land.soil_tests import SoilSample
from worksheets.spreading.doses import Feeding, Nutrients, Spread
from worksheets.spreading.farm import Period, Plan
from worksheets.spreading.history import History
from worksheets.spreading.records import Application, Fertilizer, Placed, Planned, ReportYear
from worksheets.spreading.tract import Tract

APPLICATIONS = Sheet("applications", "Applications", "NR 151.075, NR 243.14, NRCS 590")
ON_A_FIELD = (Application, Planned, Fertilizer, SoilSample)
MOVE_BACK = "Leave that ground out of the spreadable acres, and measure from what is left."


def all_fields(book: Book) -> Sequence[CropField]:
    return book.rows(CropField)


def _fields_and_none(book: Book) -> Sequence[CropField | None]:
    """An entry with no field could break any rule, so none is reported as met meanwhile."""
    return [*all_fields(book), None]


def is_reported(book: Book, day: date | None, crop_year: int | None) -> bool:
    """An annual report holds earlier years only for their part in its totals."""
    if (year := book.form(ReportYear).year.value) is None or day is None:
        return True
    return (crop_year if book.form(Plan).period.value is Period.CROP else day.year) == year


def _entries(kinds: Sequence[type[Placed]], book: Book, field: CropField | None) -> Entries[Any]:
    if field is None:
        yield from ((row, None) for kind in ON_A_FIELD for row in book.where(kind, kind.fields["field"], None))
        return
    if not any(book.where(kind, Placed.field, field.id) for kind in kinds):
        return
    history = History(Tract(book, field))
    rows = [row for row in history.rows if type(row) in kinds]
    if book.form(ReportYear).year.value is not None:
        rows = [row for row in rows if is_reported(book, row.date.value, history.years[row])]
    for together, run in groupby(rows, history.is_plain):
        if together:
            yield Bunch(tuple(run), history.together)
        else:
            yield from ((row, None if (dose := history.dose(row)).lacks else dose) for row in run)
    history.release()


MANURE = Log[Spread](_fields_and_none, partial(_entries, (Application, Planned)), pooled=True)
FERTILIZER = Log[Feeding](_fields_and_none, partial(_entries, (Fertilizer,)), pooled=True)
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
