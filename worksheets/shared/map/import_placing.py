"""Putting a GIS file's features into the map's ground feet, and leaving out those that cannot be right."""

import math
from collections.abc import Sequence
from contextlib import suppress
from statistics import median_low
from typing import NamedTuple

import pyproj
from shapely.geometry.base import BaseGeometry

from core import limits
from core.errors import InputError, quoted
from core.gis import ground
from core.gis.features import Feature
from core.gis.naming import stated_acres
from core.gis.outlines import LEAST_CORNERS, Outline, outlines_of
from core.layout.charts import Point
from core.model.edits import Edit
from worksheets.shared.map.editing import check_outline, origin_of, tie_to_the_earth
from worksheets.shared.map.import_rows import Piece
from worksheets.shared.map.records import SUBJECTS, Layer

_AREAS_ONLY = (*SUBJECTS, Layer.BARRED)
_ENCLOSED = (*_AREAS_ONLY, Layer.NEIGHBOR, Layer.PROPERTY, Layer.LAKE, Layer.WETLAND, Layer.KARST, Layer.PARK)
"""The layers on which a line that closes on itself means the ground inside it."""
_WELLS = (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL)
_ACRE, _MILE = 43_560, 5280
_FIELD_ACRES = (0.01, 5000)
"""No rule sets this range. An area outside it is likelier to come from a wrong coordinate system than to be a field."""
_SQUARE_FEET_IN_A_SQUARE_METER = 10.764
_CHECK = "Is the coordinate system right?"


class Candidate(NamedTuple):
    """A feature of the file, in the file's coordinates, with what has been chosen for it."""

    feature: Feature
    part: str
    number: int
    layer: Layer
    name: str
    system: pyproj.CRS

    def __str__(self) -> str:
        return quoted(self.name) if self.name else f"Shape {self.number} of {quoted(self.part, 80)}"


def acres_text(area: BaseGeometry) -> str:
    """An area's acres, rounded down as the map's are. A point or a line gives empty text."""
    acres = area.area / _ACRE
    places = 1 if acres >= 1 else 2
    return f"{math.floor(acres * 10**places) / 10**places:,.{places}f}" if acres else ""


def place(edit: Edit, candidates: Sequence[Candidate], left_out: list[str], notes: list[str]) -> list[Piece]:
    """Place each candidate or add it to `left_out`. An empty map is first tied to the earth among them."""
    for each in candidates:
        if not each.feature.geometry:
            left_out.append(f"{each} has no point, line or polygon that can be read.")
    if not (candidates := [each for each in candidates if each.feature.geometry]):
        return []
    _require_fitting_systems(candidates)
    if (origin := origin_of(edit.book)) is None:
        origin = tie_to_the_earth(edit, *_middle(candidates))
        if not origin.in_wisconsin:
            notes.append(
                f"The shapes lie outside Wisconsin, at {origin.latitude:.2f}°, {origin.longitude:.2f}°. {_CHECK}"
            )
    pieces, system = [], origin.system
    for each in candidates:
        try:
            outlines, dropped = _outlines(each, system)
        except InputError as error:
            left_out.append(f"{each}: {error}")
            continue
        pieces.append(Piece(each.feature, each.part, each.layer, each.name, outlines))
        if dropped:
            left_out.append(f"{each}: A line beside its area encloses no ground. The area comes in.")
    _require_stated_acres(pieces)
    return pieces


def _require_fitting_systems(candidates: Sequence[Candidate]) -> None:
    first = candidates[0].system
    if first.is_projected and all(ground.could_be_degrees(each.feature.geometry) for each in candidates):
        raise InputError(f"Its coordinates look like latitude and longitude, not {first.name}. {_CHECK}")


def _require_stated_acres(pieces: Sequence[Piece]) -> None:
    """Refuse a file whose own acres show that its feet were read as meters, or its meters as feet."""
    sizes = [(each.ground.area / _ACRE, acres) for each in pieces if (acres := stated_acres(each.feature))]
    if sizes := sorted((each for each in sizes if each[0]), key=lambda each: each[0] / each[1]):
        drawn, stated = sizes[len(sizes) // 2]
        if math.isclose(max(drawn / stated, stated / drawn), _SQUARE_FEET_IN_A_SQUARE_METER, rel_tol=0.1):
            raise InputError(
                f"A shape that it lists at {stated:,.1f} acres comes to {drawn:,.1f}, "
                f"as if feet and meters were confused. {_CHECK}"
            )


def _middle(candidates: Sequence[Candidate]) -> tuple[Point, pyproj.CRS]:
    """The place of a central feature, preferring areas in Wisconsin, so that no stray one becomes the origin."""
    places: list[tuple[tuple[bool, bool], ground.Origin]] = []
    for each in candidates:
        with suppress(InputError):
            origin = ground.origin_at(each.feature.geometry.centroid.coords[0][:2], each.system)  # type: ignore[arg-type]
            places.append(((origin.in_wisconsin, each.feature.geometry.area > 0), origin))
    if not places:
        middle = candidates[0].feature.geometry.centroid
        return (middle.x, middle.y), candidates[0].system
    best = max(rank for rank, _ in places)
    likely = [origin for rank, origin in places if rank == best]
    median = [median_low(each) for each in zip(*likely, strict=True)]
    return min(likely, key=lambda each: math.dist(each, median)), ground.system_of(ground.LONGITUDE_AND_LATITUDE)


def _filled(outline: Outline) -> Outline:
    corners = outline.rings[0]
    closed = outline.kind == "line" and corners[0] == corners[-1] and len(set(corners)) >= LEAST_CORNERS["area"]
    return Outline.of("area", corners[:-1]) if closed else outline


def _outlines(candidate: Candidate, system: pyproj.CRS) -> tuple[list[Outline], bool]:
    """A candidate's outlines on the map, and whether a line of it was dropped."""
    layer = candidate.layer
    (geometry,) = ground.projected([candidate.feature.geometry], candidate.system, system)
    if (reach := max(map(abs, geometry.bounds))) > limits.MAP_FEET:
        raise InputError(
            f"It lies {reach / _MILE:,.0f} miles or more from the map's origin, "
            f"past the limit of {limits.MAP_FEET // _MILE}. {_CHECK}"
        )
    outlines = [_filled(each) if layer in _ENCLOSED else each for each in outlines_of(geometry)]
    areas = [each for each in outlines if each.kind == "area" and each.geometry.area]
    dropped = False
    # KML pairs an area with a point to carry its label.
    if areas and layer in _AREAS_ONLY:
        outlines, dropped = areas, any(each.kind != "point" and each not in areas for each in outlines)
    elif areas and layer is Layer.PROPERTY:
        outlines = [each for each in outlines if each.kind != "point"]
    for each in outlines:
        check_outline(layer, each)
    acres = sum(each.geometry.area for each in areas) / _ACRE
    if layer is Layer.FIELD and not _FIELD_ACRES[0] <= acres <= _FIELD_ACRES[1]:
        size = f"{acres:,.0f} acres" if acres > 1 else f"{acres * _ACRE:,.0f} sq ft"
        raise InputError(f"It comes to {size}, which is no field's size. {_CHECK}")
    if layer in _WELLS and acres > 1:
        raise InputError(f"It covers {acres:,.1f} acres, so it is not a well.")
    return outlines, dropped
