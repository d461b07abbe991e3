"""Headland's own checks of the site map: that it is complete, and that typed values agree with it."""

from collections.abc import Sequence
from typing import Any

from core.model.book import Book, derived
from core.model.conflicts import settlement_of
from core.model.fields import Field
from core.model.records import Record
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, require
from core.values.logic import answered, asking_for, holds
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.shared.map.distances import FEET_APART, Span
from worksheets.shared.map.measures import layers_relied_on, map_measures
from worksheets.shared.map.records import TRACING_ERROR, Layer, Shape, Survey, has_map, name_of, unlisted


def drawn_but_unlisted(book: Book, *layers: Layer) -> Verdict | None:
    """The failure of the first shape on these layers that stands for no listed row, if there is one."""
    if not (strays := [shape for layer in layers for shape in unlisted(book, layer)]):
        return None
    words = f"{book.name(strays[0])} is drawn, but is not linked to anything listed, so no rule measures it."
    return require(holds(False, strays[0].layer, otherwise=words), "Name it on the site map, or erase it.")


@rule("map.layers", "ATCP 51.12(6); NR 502.12(8)", "The map is complete enough to measure from")
def layers_are_whole(book: Book) -> Verdict | None:
    """Headland's own check: each drawn structure and neighbor must stand for a listed one, and each layer that is
    measured to must be confirmed complete, since a nearer feature may not be drawn.
    """
    if not has_map(book):
        return None
    # Reading each shape puts it in a filing's data, so that moving one puts that filing out of date.
    for shape in book.rows(Shape):
        _ = shape.layer, shape.outline, name_of(book, shape)
    if stray := drawn_but_unlisted(book, Layer.STRUCTURE, Layer.NEIGHBOR):
        return stray
    survey = book.form(Survey)
    if not (relied_on := layers_relied_on(book)):
        return None
    if lacking := [each.label for each in relied_on if each.value not in survey.whole.ticked]:
        message = f"A nearer one may not be drawn. Not yet confirmed: {'; '.join(lacking)}."
        return Verdict(Status.NEEDS_INPUT, answered(survey.reach) & asking_for(survey.whole), message=message)
    return require(answered(survey.reach, survey.whole))


def _is_worth_mentioning(entry: Traced[Any], measured: Traced[Any]) -> bool:
    """A difference within tracing error is not reported here. Any rule that turns on one says so itself."""
    if not isinstance(measured, Quantity) or measured.value is None or entry.value is None:
        return True
    least_apart = FEET_APART if measured.unit == "ft" else 0
    return bool(abs(entry.value - measured.value) > max(measured.value * TRACING_ERROR, least_apart))


def _typed(book: Book, record: Record) -> list[Field[Any, Any]]:
    """The row's entries that are typed, and that the map could give."""
    return [each for each in record.fields.values() if each in map_measures(book) and each.raw(record) is not None]


@derived
def _disagreements(book: Book, record: Record) -> list[tuple[Field[Any, Any], Traced[Any]]]:
    """Each typed entry of the row that differs from the map and is not settled, with the map's value."""
    measures = map_measures(book)
    measured = ((field, field.typed(record), measures[field].measured(book, record)) for field in _typed(book, record))
    return [
        (field, found)
        for field, entry, found in measured
        if found is not None
        and not settlement_of(book, entry, found).reason.is_answer
        and (isinstance(found, Span) or measures[field].differs_from_map(book, record, entry, found))
        and _is_worth_mentioning(entry, found)
    ]


def _measurable(book: Book) -> Sequence[Record]:
    kinds = (kind for kind in book.catalog.tables.values() if map_measures(book).keys() & set(kind.fields.values()))
    return [row for kind in kinds for row in book.rows(kind)] if has_map(book) else []


@rule("map.agrees", "ATCP 51.12(6); NR 502.12(8)", "A typed value differs from the map", each=_measurable)
def typed_values_agree(book: Book, record: Record) -> Verdict | None:
    """Headland's own check: a typed distance, direction, area or count should agree with what the map measures."""
    # Reading an entry notes any reason for keeping it, which the filing then prints in place of this advice.
    for field in _typed(book, record):
        field.of(record)
    if not (found := _disagreements(book, record)):
        return None
    words = (
        f"{entry.heading}: {entry.typed(record).text} is typed, and the map gives {each.text}." for entry, each in found
    )
    return Verdict(
        Status.ADVICE,
        answered(*(entry.typed(record) for entry, _ in found)),
        message=" ".join([*words, "Any rule that turns on the difference is open until you settle it."]),
        remedies=lambda: [Remedy("Use the map's values", [(record, entry, None) for entry, _ in found])],
    )
