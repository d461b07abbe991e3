"""The two logs that the rules are added to, and the conditions that choose which rules concern an application."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from core.book import Book
from core.logic import Fact
from core.logs import Gate, Log
from core.records import Record
from core.sheets import Sheet
from core.verdicts import Verdict
from worksheets.land.fields import CropField
from worksheets.spreading.doses import Feeding, Nutrients, Spread, history, plans
from worksheets.spreading.farm import Period, Plan
from worksheets.spreading.records import ReportYear
from worksheets.spreading.tract import Tract

APPLICATIONS = Sheet("applications", "Applications", "NR 151.075, NR 243.14, NRCS 590")
MOVE_BACK = "Leave that ground out of the spreadable acres, and measure from what is left."


def all_fields(book: Book) -> Sequence[CropField]:
    return book.rows(CropField)


def is_reported(book: Book, dose: Nutrients) -> bool:
    """An annual report holds earlier years only for their part in its totals."""
    if (year := book.form(ReportYear).year.value) is None or dose.day.value is None:
        return True
    return (dose.year if book.form(Plan).period.value is Period.CROP else dose.day.value.year) == year


def _entries(kind: type[Spread | Feeding], book: Book, field: CropField) -> Iterator[tuple[Record, Any]]:
    tract = Tract(book, field)
    done, everything = history(tract), book.form(ReportYear).year.value is None
    for dose in (*done, *plans(tract, done)):
        if isinstance(dose, kind) and (everything or is_reported(book, dose)):
            yield dose.row, None if dose.lacks else dose


MANURE = Log[Spread](all_fields, partial(_entries, Spread), pooled=True)
FERTILIZER = Log[Feeding](all_fields, partial(_entries, Feeding), pooled=True)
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
