"""The compost site as the site map has it, with its dimensions and the flow of material and of runoff."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from core.model.book import Book
from worksheets.compost.calc.drawn import pile_outlines
from worksheets.compost.records.piles import Pad
from worksheets.shared.map.looks import Look, look_of
from worksheets.shared.map.plan import Dimension, Mark, Plan
from worksheets.shared.map.printed import map_plan, marks_on
from worksheets.shared.map.records import Layer, footprint, ground_of, shapes_on
from worksheets.shared.site.windrows import Pile, Stage

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

PROCESS_FLOW = Look("Process flow, stage to stage", "accent", weight=2, arrow=True)
RUNOFF = Look("Runoff to the basin or tank", "advice", weight=2, arrow=True)
_SQUARE_TO_THE_SHEET = 1.05
"""A shape is measured east and north unless a turned rectangle fits it closer by this factor."""


def site_layout(book: Book, title: str, site: BaseGeometry) -> Plan:
    piles = {pile: ground for pile in book.rows(Pile) if (ground := footprint(book, pile)) is not None}
    named = [each for each in Layer if each not in (Layer.WINDROW, Layer.PAD)]
    marks = marks_on(book, list(Layer), named)
    marks += [
        Mark(ground, look_of(book, pile_outlines(book, pile)[0]), book.name(pile), _is_compact(ground))
        for pile, ground in piles.items()
    ]
    marks += [*_process_flow(piles), *_runoff(book)]
    west, south, east, north = site.bounds
    size = max(east - west, north - south)
    in_sight = [each for each in marks if each.ground.distance(site) < 1.5 * size]
    plan = map_plan(book, title, site.buffer(size / 11), in_sight)
    return replace(plan, dimensions=list(_dimensions(book, list(piles))))


def _is_compact(piles: BaseGeometry) -> bool:
    """Whether no pile is more than twice as wide on the sheet as it is tall."""
    import shapely

    bounds = (part.bounds for part in shapely.get_parts(piles))
    return all(east - west <= 2 * (north - south) for west, south, east, north in bounds)


def _process_flow(piles: dict[Pile, BaseGeometry]) -> Iterator[Mark]:
    """An arrow from each kind of pile to the nearest of the next stage that is drawn."""
    import shapely

    stages = ([ground.convex_hull for pile, ground in piles.items() if pile.stage.value is each] for each in Stage)
    for earlier, later in pairwise(filter(None, stages)):
        for source in earlier:
            target = min(later, key=source.distance)
            between = shapely.LineString([source.centroid, target.centroid]).difference(source.union(target))
            if between.geom_type == "LineString" and between.length:
                ends = sorted(map(shapely.Point, between.coords), key=source.centroid.distance)
                yield Mark(shapely.LineString(ends), PROCESS_FLOW)


def _runoff(book: Book) -> Iterator[Mark]:
    """An arrow from the pad to each basin, once the operator has said that the runoff goes there."""
    import shapely
    from shapely.ops import substring

    pad = ground_of(shapes_on(book, Layer.PAD))
    if pad is None or not book.form(Pad).collected.is_true:
        return
    for shape in shapes_on(book, Layer.BASIN):
        if (basin := ground_of([shape])) is not None and (way := shapely.shortest_line(pad.centroid, basin)).length:
            shown = min(way.length, pad.distance(basin) + math.sqrt(pad.area) / 10)
            yield Mark(substring(way, way.length - shown, way.length), RUNOFF)


def _dimensions(book: Book, piles: list[Pile]) -> Iterator[Dimension]:
    """The overall size of each pad and basin, and the length of the northernmost pile of each kind."""
    for layer, offset in ((Layer.PAD, 10), (Layer.BASIN, 6)):
        for shape in shapes_on(book, layer):
            if outline := shape.outline.value:
                yield from _sides(outline.geometry, offset, north_west=layer is Layer.PAD)
    for pile in piles:
        drawn = [outline.geometry for each in pile_outlines(book, pile) if (outline := each.outline.value)]
        sides = _sides(max(drawn, key=lambda each: each.centroid.y), 4, north_west=True)
        if longest := max(sides, key=lambda each: round(math.dist(each.start, each.end)), default=None):
            # The middle of a pile is left for the arrow that leaves it.
            yield longest._replace(along=0.22)


def _sides(ground: BaseGeometry, offset: float, *, north_west: bool) -> Iterator[Dimension]:
    """Two sides of the rectangle around a shape: those to the north and west, or else those opposite."""
    import shapely

    if not ground.area:
        return
    turned = ground.minimum_rotated_rectangle
    box = ground.envelope if ground.envelope.area <= turned.area * _SQUARE_TO_THE_SHEET else turned
    # A normalized ring runs clockwise, which leaves the outside on the left of each side.
    sides = list(pairwise((x, y) for x, y in shapely.get_coordinates(box.normalize()).tolist()))
    sides.sort(key=lambda side: sum(2 * y - x for x, y in side), reverse=north_west)
    first = sides[0]
    second = next(side for side in sides[1:] if set(side) & set(first))
    for start, end in (first, second):
        yield Dimension(start, end, f"{math.dist(start, end):,.0f} ft", offset)
