"""The two logs that the rules are added to, and the conditions that choose which rules concern an application."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial, wraps
from operator import attrgetter
from typing import Any

from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.gates import Gate, GroupGate
from core.rules.logs import Entries, Log
from core.rules.verdicts import Verdict
from core.values.logic import Fact
from worksheets.land.fields import CropField
from worksheets.land.soil_tests import SoilSample
from worksheets.spreading.doses import Feeding, Nutrients, Spread
from worksheets.spreading.farm import Period, Plan
from worksheets.spreading.history import history_of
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
    for application in history_of(book, field).applications:
        if type(application.row) in kinds and is_reported(book, application.day.value, application.year or None):
            yield application.row, None if application.lacks else application


MANURE = Log[Spread](_fields_and_none, partial(_entries, (Application, Planned)), pooled=True)
FERTILIZER = Log[Feeding](_fields_and_none, partial(_entries, (Fertilizer,)), pooled=True)


def _adding(log: Log[Any], *names: Any, **options: Any) -> Callable[[Any], Any]:
    # TRANSITIONAL
    return lambda check: APPLICATIONS.adding(log.rule, *names, once_per_group=hasattr(check, "of_field"), **options)(
        check
    )


rule = partial(_adding, MANURE)
fertilizer_rule = partial(_adding, FERTILIZER)

CAFO: Gate[Nutrients] = GroupGate(attrgetter("tract.cafo"))
SITED: Gate[Nutrients] = GroupGate(attrgetter("tract.sited"))
WINTRY: Gate[Nutrients] = attrgetter("wintry")
IN_FALL: Gate[Nutrients] = attrgetter("in_fall")
LIQUID: Gate[Spread] = attrgetter("liquid")
SOLID: Gate[Spread] = attrgetter("solid")
ON_SURFACE: Gate[Spread] = attrgetter("on_surface")
STRANDED: Gate[Spread] = attrgetter("stranded")


def where(fact: Callable[[Tract], Fact]) -> Gate[Nutrients]:
    """A condition on the field alone."""
    return GroupGate[Nutrients](lambda dose: fact(dose.tract))


def by_field(check: Callable[[Tract], Verdict]) -> Callable[[Book, Nutrients], Verdict]:
    """A rule that the field decides for every application on it."""
    # TRANSITIONAL
    wrapped = wraps(check)(lambda book, dose: check(dose.tract))
    wrapped.of_field = True  # type: ignore[attr-defined]
    return wrapped
