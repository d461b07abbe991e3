"""The dates, distances and solids of a CAFO's winter emergencies and headland stacks."""

from collections.abc import Sequence

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.values.days import Day
from core.values.logic import (
    Fact,
    any_of,
    at_most,
    less_than,
)
from core.values.quantities import Quantity
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.law import CafoLaw
from worksheets.shared.map.records import Layer, has_map
from worksheets.spreading.calc.field_distances import farthest_point
from worksheets.spreading.calc.manure import manure_on
from worksheets.spreading.calc.weather import wintry_days
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.winter import Emergency, Stack

_DRAWN = {
    Stack.well: (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL),
    Stack.lake: (Layer.LAKE, Layer.KARST),
    Stack.stream: (Layer.STREAM, Layer.WETLAND),
}


def separation(book: Book, stack: Stack, entry: NumberField) -> Quantity:
    """A stack's depth or distance, with its field, as described and drawn, as a second source."""
    typed, field = entry.of(stack), book.follow(stack.field)
    if field is None or typed.value is None:
        return typed
    if entry in _DRAWN:
        most = farthest_point(book, field, _DRAWN[entry], int(typed.value)) if has_map(book) else None
        return reconciled(book, typed, most, "the map, anywhere on its field")
    if entry is Stack.bedrock or entry is Stack.saturation:
        depth = field.bedrock if entry is Stack.bedrock else (field.water_table / INCHES_PER_FOOT).round(2)
        return reconciled(book, typed, depth, "its field's depth") if less_than(depth, typed).value else typed
    return typed


def all_stacks(book: Book) -> Sequence[Stack]:
    return book.rows(Stack)


def spread_by(book: Book, stack: Stack) -> Day:
    return stack.begun.plus(CafoLaw.of(book).stacking.number("stay"), "To be spread by")


def is_in_water_area(book: Book, stack: Stack) -> Fact:
    """Whether a stack lies in a water quality management area."""
    reach = CafoLaw.of(book).stack_water_area.number
    near = (at_most(separation(book, stack, each), reach(each.name)) for each in _DRAWN)
    thin = (less_than(separation(book, stack, each), reach("soil")) for each in (Stack.saturation, Stack.bedrock))
    return any_of(*near, *thin, stack.susceptible)


def report_due(book: Book, emergency: Emergency) -> Day:
    """The day by which an emergency must be reported in writing."""
    return emergency.approved.plus(CafoLaw.of(book).emergency_report, "Written report due")


def stack_solids(book: Book, stack: Stack) -> Quantity:
    """A stack's solids, which can be no more than those of the farm's driest manure."""
    known = [manure_on(book, source, stack.begun.value).solids for source in book.rows(Source)]
    if not known or not all(less_than(each, stack.solids).value for each in known):
        return stack.solids
    return reconciled(book, stack.solids, max(known, key=lambda each: each.value or 0), "the driest manure source")


def is_on_frost_or_snow(book: Book, stack: Stack) -> Fact:
    """Whether a stack was begun on frost or snow, with that day's log as a second source."""
    if stack.wintry.value is not False or (day := stack.begun.value) is None:
        return stack.wintry
    logged = tuple(days[day] for days in wintry_days(book) if day in days)
    return reconciled(book, stack.wintry, Fact(True, parts=logged) if logged else None, "the log of that day")
