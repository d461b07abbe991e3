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
from worksheets.spreading.calc.log import ON_A_FIELD, all_fields, is_reported
from worksheets.spreading.calc.tract import Tract
from worksheets.spreading.records.records import Application, Fertilizer, Placed, Planned
from worksheets.spreading.rules.doses import Feeding, Nutrients, Spread
from worksheets.spreading.rules.history import history_of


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


MANURE = Log[Spread](_fields_and_none, partial(_entries, (Application, Planned)), pooled=True)
FERTILIZER = Log[Feeding](_fields_and_none, partial(_entries, (Fertilizer,)), pooled=True)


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
