"""The two logs that the rules are added to, and the conditions that choose which rules concern an application."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from core.model.book import Book
from core.rules.gates import Gate, GroupGate
from core.rules.logs import Entries, Log
from core.values.logic import Fact
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import (
    FertilizerApplication,
    ManureApplication,
    NutrientApplication,
    history_of,
)
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.log import ON_A_FIELD, all_fields, is_reported
from worksheets.spreading.records.records import Application, Fertilizer, Placed, Planned


def _fields_and_none(book: Book) -> Sequence[CropField | None]:
    """An entry with no field could break any rule, so none is reported as met meanwhile."""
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
    """A condition on the field alone."""
    return GroupGate[NutrientApplication](lambda application: fact(application.conditions))
