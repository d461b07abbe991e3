"""Reading and writing shapefiles, each of which is several files with one name."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any

import pyproj
import shapefile
from shapely.geometry import mapping

from core import limits
from core.errors import InputError
from core.files.disk import as_text
from core.gis.features import Collection, Feature, geometry_of, reject_if_too_many
from core.gis.ground import system_of

_MOST_BYTES = 40 * limits.MAP_CORNERS + 200 * limits.MAP_SHAPES
"""The most that a .shp within the limits can take, with a height and a measure at each corner."""

# pyshp prints each flaw that it works around.
warnings.filterwarnings("ignore", module="shapefile")
logging.getLogger("shapefile").setLevel(logging.ERROR)


def _attributes(row: Any) -> dict[str, object]:
    return {
        key: as_text(value.encode("latin-1")) if isinstance(value, str) else value
        for key, value in row.as_dict().items()
    }


def read(name: str, parts: Mapping[str, bytes]) -> Collection:
    """Read the shapefile whose files are given by their endings, such as “shp” and “dbf”."""
    reject_if_too_many(len(parts["shp"]) > _MOST_BYTES)
    streams = {ending: BytesIO(parts[ending]) for ending in ("shp", "shx", "dbf") if ending in parts}
    # Latin-1 hands over each attribute's bytes as they are.
    reader = shapefile.Reader(**streams, encoding="latin-1")
    shapes = list(islice(reader.iterShapes(), 2 * limits.MAP_SHAPES + 1))
    reject_if_too_many(len(shapes) > 2 * limits.MAP_SHAPES)
    rows = (
        [row and _attributes(row) for row in islice(reader.iterRecords(deleted_as_None=True), len(shapes) + 1)]
        if "dbf" in streams
        else [{}] * len(shapes)
    )
    features = [
        Feature.of(row or {}, geometry_of(each) if each.points else None)
        for row, each in zip(rows, shapes, strict=True)
        if row is not None
    ]
    system = None
    # The user is asked for a system that is unreadable, as for one that is missing.
    with suppress(InputError):
        system = system_of(as_text(parts.get("prj", b"")).strip())
    return Collection(name, system, features)


def write(features: Sequence[Feature], system: pyproj.CRS) -> dict[str, bytes]:
    """The files, by name, of one shapefile for each type of geometry."""
    parts: dict[str, bytes] = {}
    for kind in dict.fromkeys(each.geometry.geom_type for each in features):
        streams = {ending: BytesIO() for ending in ("shp", "shx", "dbf")}
        with shapefile.Writer(**streams) as writer:
            writer.field("name", "C", 254)
            writer.field("layer", "C", 30)
            for feature in (each for each in features if each.geometry.geom_type == kind):
                writer.record(feature.get("name"), feature.get("layer"))
                geometry = feature.geometry
                writer.point(*geometry.coords[0]) if kind == "Point" else writer.shape(mapping(geometry))
        contents = {ending: each.getvalue() for ending, each in streams.items()}
        contents |= {"prj": system.to_wkt("WKT1_ESRI").encode(), "cpg": b"UTF-8"}
        parts |= {f"{kind.lower()}s.{ending}": content for ending, content in contents.items()}
    return parts
