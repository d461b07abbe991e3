"""What an import's data leaves open, as questions for the user."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from core.importing.entries import is_needed
from core.importing.matching import fields_of
from core.importing.planning import Plan
from core.importing.request import ImportRequest
from core.importing.unit_notes import unitless_columns
from core.model.fields import LinkField
from core.values.dates import DateOrder


class Question(NamedTuple):
    words: str
    options: dict[str, str]
    """Each answer, and how it is shown."""
    answer: Callable[[str], None]
    """Takes one of the answers, or nothing to withdraw it."""
    flag: str
    """How it is answered on the command line, or nothing if it has been answered."""


def questions(request: ImportRequest, plan: Plan) -> Iterator[Question]:
    taken, book = request.taken(), request.book
    for link in request.kind.fields.values():
        if isinstance(link, LinkField) and is_needed(request.kind, link) and not all(each.has(link) for each in taken):
            names = {name: name for name in map(book.name, link.candidates(book))}
            flag = "" if link in taken[0].fixed else f'--set "{link.label}=NAME"'
            yield Question(f"{link.label} for every row", names, partial(_set_link, request, link), flag)
    if unitless := [sheet.fields[column] for sheet in taken for column in unitless_columns(sheet)]:
        units = {field.unit: field.unit for field in fields_of(unitless[0])}
        flag = "" if taken[0].unit else f"--set Unit={'|'.join(unit.lstrip('°') for unit in units)}"
        yield Question("Unit, where the data gives none", units, partial(_set_unit, request), flag)
    if plan.open_order:
        ways = {str(order): f"{order.label.capitalize()}: {dates}" for order, dates in plan.open_order.ways.items()}
        flag = "" if request.order else f"--dates {'|'.join(ways)}"
        yield Question("Order of the dates", ways, partial(_set_order, request), flag)


def _set_link(request: ImportRequest, link: LinkField[Any], name: str) -> None:
    for sheet in request.sheets:
        sheet.fixed = {field: text for field, text in (sheet.fixed | {link: name}).items() if text}


def _set_unit(request: ImportRequest, unit: str) -> None:
    for sheet in request.sheets:
        sheet.unit = unit


def _set_order(request: ImportRequest, order: str) -> None:
    request.order = DateOrder(order) if order else None
