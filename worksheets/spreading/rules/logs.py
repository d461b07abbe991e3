"""The logs of manure and of fertilizer, and the gates that choose which of their rules concern an application."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial, wraps
from operator import attrgetter
from typing import Any

from core.model.book import Book, derived
from core.model.views import derived_of_view
from core.rules.declaring import Rule
from core.rules.gates import Gate, GroupGate
from core.rules.logs import Entries, Log
from core.rules.tallies import Standing
from core.rules.verdicts import Status, Verdict
from core.values.logic import Fact
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.history import history_of, is_reported
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.records.applications import Application, Fertilizer, Placed, Planned

ON_A_FIELD = (Application, Planned, Fertilizer, SoilSample)
"""The kinds of row that name a field."""


def all_fields(book: Book) -> Sequence[CropField]:
    return book.rows(CropField)


def _fields_and_none(book: Book) -> Sequence[CropField | None]:
    """Each field, and None for entries that name none. Such an entry could break any rule, so none is met meanwhile."""
    return [*all_fields(book), None]


def _entries(kinds: Sequence[type[Placed]], book: Book, field: CropField | None) -> Entries[Any]:
    if field is None:
        yield from ((row, None) for kind in ON_A_FIELD for row in book.where(kind, kind.fields["field"], None))
        return
    if not any(book.where(kind, Placed.field, field.id) for kind in kinds):
        return
    for application in history_of(book, field).applications:
        if type(application.row) in kinds and is_reported(book, application.day.value, application.year or None):
            yield application.row, None if application.lacks else application


MANURE = Log[ManureApplication](_fields_and_none, partial(_entries, (Application, Planned)), pooled=True)
FERTILIZER = Log[FertilizerApplication](_fields_and_none, partial(_entries, (Fertilizer,)), pooled=True)


CAFO: Gate[NutrientApplication] = GroupGate(attrgetter("conditions.cafo"))
SITED: Gate[NutrientApplication] = GroupGate(attrgetter("conditions.sited"))
FROZEN_OR_SNOW_COVERED: Gate[NutrientApplication] = attrgetter("frozen_or_snow_covered")
IN_FALL: Gate[NutrientApplication] = attrgetter("in_fall")
LIQUID: Gate[ManureApplication] = attrgetter("liquid")
SOLID: Gate[ManureApplication] = attrgetter("solid")
ON_SURFACE: Gate[ManureApplication] = attrgetter("on_surface")
LEFT_ON_FROST_OR_SNOW: Gate[ManureApplication] = attrgetter("left_on_frost_or_snow")


def where_field(fact: Callable[[FieldConditions], Fact]) -> Gate[NutrientApplication]:
    """A gate on the field's conditions alone, which is tried once for all of its applications."""
    return GroupGate[NutrientApplication](lambda application: fact(application.conditions))


def of_the_field(
    check: Callable[[FieldConditions], Verdict],
) -> Callable[[Book, NutrientApplication | FieldConditions], Verdict]:
    """Lets a rule that reads only the field's conditions be written on those. Declare it `once_per_group`."""
    verdict_on = derived_of_view(check)

    @wraps(check)
    def checked(book: Book, subject: NutrientApplication | FieldConditions) -> Verdict:
        return verdict_on(subject if isinstance(subject, FieldConditions) else subject.conditions)

    return checked


def verdict_on_field(rule: Rule, conditions: FieldConditions) -> Verdict:
    """What a rule that is `of_the_field` would say of any application there that it concerns."""
    verdict = rule.check(conditions.book, conditions)
    assert verdict
    return verdict


@derived
def _first_unplaced(book: Book) -> date | None:
    """The earliest day of any entry that names no field."""
    rows = (row for kind in ON_A_FIELD for row in book.where(kind, kind.fields["field"], None))
    days = (row.date.value if isinstance(row, Placed) else None for row in rows)
    return min((day or date.min for day in days), default=None)


def _may_be_understated(book: Book, row: Placed) -> bool:
    """An entry with no field may be one that this row's totals count, or a sample that it is judged by."""
    first = _first_unplaced(book)
    return first is not None and (isinstance(row, Planned) or first <= row.date.or_latest)


def standing_of(book: Book, row: Placed) -> Standing:
    """How one row fares under all the rules of its log."""
    field, log = book.follow(row.field), FERTILIZER if isinstance(row, Fertilizer) else MANURE
    own = log.standing(book, field, row) if field else None
    if own is None or (not own.status.is_open and _may_be_understated(book, row)):
        return Standing(Status.NEEDS_INPUT)
    return own
