"""What every GIS format is read into, and the limits on its size."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pyproj
import shapely
from shapely.errors import GEOSException
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from core import limits
from core.errors import InputError

MOST_NODES = 4 * limits.MAP_CORNERS
"""The most lists, objects or elements in a file. Each costs memory to parse, so they are counted first."""
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_FARTHEST = 1e12
"""No coordinate system has a corner this far out, and far larger ones overflow the arithmetic of areas."""


class Feature(NamedTuple):
    """One entry of a GIS file. Its geometry is empty if the file gives it no place."""

    attributes: Mapping[str, str]
    geometry: BaseGeometry

    @classmethod
    def of(cls, attributes: Mapping[str, object], geometry: BaseGeometry | None) -> "Feature":
        """Make a feature without heights, whose attributes are single lines of text and are never blank."""
        if geometry and not (abs(shapely.get_coordinates(geometry)) < _FARTHEST).all():
            geometry = None
        texts = {_CONTROL.sub(" ", key).strip(): text for key, value in attributes.items() if (text := _text(value))}
        return cls(texts, shapely.force_2d(geometry or shapely.GeometryCollection()))

    def get(self, attribute: str) -> str:
        """The attribute's value, whatever the case of its name, or empty text."""
        wanted = attribute.casefold()
        return next((value for key, value in self.attributes.items() if key.casefold() == wanted), "")


class Collection(NamedTuple):
    """One part of a GIS file: a shapefile, a KML folder or a GeoJSON document."""

    name: str
    system: pyproj.CRS | None
    """The coordinate system, or None where the file does not say."""
    features: Sequence[Feature]
    unread: Sequence[str] = ()
    """A sentence for each thing in this part that Headland cannot use."""


def geometry_of(description: Any) -> BaseGeometry | None:
    """The geometry of a GeoJSON object or a shapefile's shape, or None if its corners do not make one."""
    try:
        return shape(description)
    except (TypeError, ValueError, GEOSException):
        return None


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(_CONTROL.sub(" ", str(value)).split())[:200]


def reject_if_too_many(too_many: bool) -> None:
    if too_many:
        raise InputError(
            f"It has more than the limit of {limits.MAP_SHAPES:,} shapes or {limits.MAP_CORNERS:,} corners. "
            "Clip it to the land around the site."
        )
