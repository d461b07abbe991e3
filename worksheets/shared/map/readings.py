"""What the map's page says of a shape: its measures, where it may not stand, and how the site fares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from core.gis.outlines import together
from core.model.book import Book
from core.model.records import Record
from core.programs.catalog import all_figures, catalog_of, sheets_of
from core.rules.checking import rule_findings
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.logic import Comparison
from core.values.numbers import with_unit
from core.values.traced import Traced, walk
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.records.location import separations
from worksheets.shared.map.measures import FROM_COMPOST, FROM_STRUCTURES, MEASURES, Span, direction_between
from worksheets.shared.map.records import Layer, Shape, features, footprint, owner_of
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.pages.odor_page import WORKSHEET_2
from worksheets.siting.pages.setbacks import SETBACKS
from worksheets.siting.records.odor_records import Distance

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


_MOST_LISTED, _UNMEASURED = 8, "not measured"


class Reading(NamedTuple):
    label: str
    text: str
    span: Span | None


def _reading(book: Book, label: str, entry: Traced[Any], remark: str = "") -> Reading:
    assert entry.place and entry.place.field
    measured, unit = MEASURES[entry.place.field](book, entry.place.record), entry.place.field.unit
    span = measured if isinstance(measured, Span) else None
    if measured is None:
        text = _UNMEASURED
    else:
        text = f"{'over ' * (unit == 'ft' and span is None)}{with_unit(measured.text, unit)} {remark}".strip()
    typed = entry.place.field.typed(entry.place.record).text
    return Reading(label, f"{with_unit(typed, unit)} typed; map: {text}" if typed else text, span)


def readings(book: Book, shape: Shape) -> list[Reading]:
    if shape.layer.value in (Layer.PAD, Layer.WINDROW):
        return [_reading(book, row.feature.text, row.distance) for row in separations(book) if row.id in FROM_COMPOST]
    if (owner := owner_of(book, shape)) is None:
        return []
    own = [_reading(book, each.label, each.of(owner)) for each in owner.fields.values() if each in MEASURES]
    pairs = [(owner, each) for each in book.rows(Neighbor)] if isinstance(owner, Structure) else []
    pairs += [(each, owner) for each in standing(book)] if isinstance(owner, Neighbor) else []
    drawn = [pair for pair in pairs if book.slot(Distance, *pair).feet.value is not None]
    for structure, neighbor in sorted(drawn, key=lambda pair: book.slot(Distance, *pair).feet.value or 0)[
        :_MOST_LISTED
    ]:
        toward = direction_between(book, footprint(book, structure), footprint(book, neighbor))
        label = f"To {book.name(neighbor)}" if structure is owner else f"From {book.name(structure)}"
        own.append(
            _reading(
                book, label, book.slot(Distance, structure, neighbor).feet, "" if toward is None else str(toward.value)
            )
        )
    return [each for each in own if each.label != Structure.area.label or each.text != _UNMEASURED]


def _siting_findings(book: Book) -> Iterator[Finding]:
    yield from (each for sheet in (SETBACKS, LOCATION) if sheet in sheets_of(book) for each in sheet.findings(book))


def _layers_limited(record: Record, entry: Any, shape: Shape, owner: Record | None) -> tuple[Layer, ...]:
    if shape.layer.value in (Layer.PAD, Layer.WINDROW):
        return FROM_COMPOST.get(record.id, ()) if entry in MEASURES else ()
    return FROM_STRUCTURES.get(entry, ()) if record is owner else ()


def forbidden_ground(book: Book, shape: Shape) -> BaseGeometry | None:
    """Read from the limits that the rules themselves hold this shape to, so that the two cannot differ."""
    owner, limits = owner_of(book, shape), dict[tuple[Layer, ...], float]()
    tests = (
        test
        for each in _siting_findings(book)
        if each.status is not Status.NOT_APPLICABLE and each.rule.each
        for test in (each.verdict.test, *(each.verdict.conditions if each.verdict.turning else ()))
    )
    for test in walk(tests):
        if isinstance(test, Comparison) and (place := test.actual.place) and test.limit.value:
            layers = _layers_limited(place.record, place.field, shape, owner)
            limits[layers] = max(limits.get(layers, 0), float(test.limit.value))
    zones = [drawn.buffer(feet) for layers, feet in limits.items() if (drawn := features(book, layers)) is not None]
    return together(zones) if zones else None


def standing_of(book: Book) -> list[tuple[Status, str]]:
    """The odor score, and each setback that is not kept."""
    lines = []
    if WORKSHEET_2 in sheets_of(book) and (score := all_figures(book, {"odor_score"}).get("odor_score")) is not None:
        found = rule_findings(book, catalog_of(book).rules["siting.odor-score"])
        worst = min(found, key=lambda each: each.status.rank)
        heading = f"Odor score {score.text}" if score.text else "Odor score"
        lines.append((worst.status, f"{heading}: {worst.status_words.lower()}"))
    found = list(_siting_findings(book))
    failing = [each for each in found if each.status in (Status.NOT_MET, Status.NEEDS_APPROVAL)]
    lines += [(each.status, f"{each.heading}. {each.message}") for each in failing[:_MOST_LISTED]]
    if unknown := sum(each.status is Status.NEEDS_INPUT for each in found):
        lines.append((Status.NEEDS_INPUT, f"Setbacks that still need input: {unknown}"))
    elif found and not failing:
        lines.append((Status.MET, "Every setback is met"))
    return lines
