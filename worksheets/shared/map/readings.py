"""What the map's page says of a shape: its measures, where it may not stand, and how the site fares."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from core.gis.outlines import together
from core.model.book import Book
from core.model.hooks import Hook
from core.programs.catalog import program_sheets_of
from core.programs.sheets import Sheet
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.logic import Comparison
from core.values.numbers import with_unit
from core.values.traced import Traced, walk
from worksheets.shared.map.distances import Span
from worksheets.shared.map.measures import DistanceToNearest, map_measures
from worksheets.shared.map.records import Layer, Shape, features, owner_of
from worksheets.shared.site.structures import Structure

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


MOST_LISTED = 8
_UNMEASURED = "not measured"


class Reading(NamedTuple):
    label: str
    text: str
    span: Span | None


@dataclass(frozen=True)
class MapPanel:
    """What one program shows beside the map."""

    setbacks: Sheet
    """The page whose rules keep shapes back from features."""
    readings: Callable[[Book, Shape], Iterable[Reading]]
    """What is measured for a shape, besides the entries of the row that it stands for."""
    headlines: Callable[[Book], Iterable[tuple[Status, str]]] = lambda book: ()
    """Any other results that moving a shape can change."""


MAP_PANELS = Hook[MapPanel]()


def reading_of(book: Book, label: str, entry: Traced[Any], remark: str = "") -> Reading:
    """What the map gives for an entry, after any value that is typed for it."""
    assert entry.place and entry.place.field
    field, row = entry.place.field, entry.place.record
    measured = map_measures(book)[field].measured(book, row)
    span = measured if isinstance(measured, Span) else None
    if measured is None:
        text = _UNMEASURED
    else:
        over = "over " if field.unit == "ft" and span is None else ""
        text = f"{over}{with_unit(measured.text, field.unit)} {remark}".strip()
    typed = field.typed(row).text
    return Reading(label, f"{with_unit(typed, field.unit)} typed; map: {text}" if typed else text, span)


def readings(book: Book, shape: Shape) -> list[Reading]:
    """Everything that is measured for a shape. Designed storage has no line for its area."""
    found = []
    if owner := owner_of(book, shape):
        fields = (each for each in owner.fields.values() if each in map_measures(book))
        found = [reading_of(book, each.label, each.of(owner)) for each in fields]
    found += [each for panel in book.contributed(MAP_PANELS) for each in panel.readings(book, shape)]
    return [each for each in found if each.label != Structure.area.label or each.text != _UNMEASURED]


def _setback_findings(book: Book) -> list[Finding]:
    sheets = (panel.setbacks for panel in book.contributed(MAP_PANELS))
    return [each for sheet in sheets if sheet in program_sheets_of(book) for each in sheet.findings(book)]


def forbidden_ground(book: Book, shape: Shape) -> BaseGeometry | None:
    """Where a shape may not stand. It is read from the rules' own limits, so that the two cannot differ."""
    limits: dict[tuple[Layer, ...], float] = {}
    tests = (
        test
        for each in _setback_findings(book)
        if each.status is not Status.NOT_APPLICABLE and each.rule.each
        for test in (each.verdict.test, *(each.verdict.conditions if each.verdict.turning else ()))
    )
    for test in walk(tests):
        if isinstance(test, Comparison) and (place := test.actual.place) and place.field and test.limit.value:
            measure = map_measures(book).get(place.field)
            if isinstance(measure, DistanceToNearest) and measure.is_from(book, place.record, shape):
                layers = measure.layers(place.record)
                limits[layers] = max(limits.get(layers, 0), float(test.limit.value))
    zones = [drawn.buffer(feet) for layers, feet in limits.items() if (drawn := features(book, layers)) is not None]
    return together(zones) if zones else None


def site_results(book: Book) -> list[tuple[Status, str]]:
    """How the site fares: each program's headlines, and each setback that is not kept."""
    lines = [each for panel in book.contributed(MAP_PANELS) for each in panel.headlines(book)]
    found = _setback_findings(book)
    failing = [each for each in found if each.status in (Status.NOT_MET, Status.NEEDS_APPROVAL)]
    lines += [(each.status, f"{each.heading}. {each.message}") for each in failing[:MOST_LISTED]]
    if unknown := sum(each.status is Status.NEEDS_INPUT for each in found):
        lines.append((Status.NEEDS_INPUT, f"Setbacks that still need input: {unknown}"))
    elif found and not failing:
        lines.append((Status.MET, "Every setback is met"))
    return lines
