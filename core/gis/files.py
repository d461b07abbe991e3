"""GeoJSON, KML, KMZ and zipped shapefiles."""

import json
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyproj
import shapely
from shapely.geometry import mapping, shape
from shapely.geometry.base import BaseGeometry

from core import limits
from core.archives import require_modest
from core.disk import as_text, read_file
from core.errors import InputError
from core.gis.ground import LONGITUDE_AND_LATITUDE, system_of

_NAMING = ("name", "label", "field", "field_name", "title")
_UNTITLED = ("Untitled Placemark", "Untitled Polygon", "Untitled Path")
"""What Google Earth calls everything that is not given a name."""
_MOST_NODES = 4 * limits.MAP_CORNERS
"""Lists, objects or elements. Parsing costs some hundred bytes for each, so they are counted first."""
_SHAPEFILE_BYTES = 40 * limits.MAP_CORNERS + 200 * limits.MAP_SHAPES
"""The most that a .shp within the limits can take, with a height and a measure at each corner."""


class Feature(NamedTuple):
    name: str
    layer: str
    """Empty unless the file says, as Headland's own do."""
    geometry: BaseGeometry


class Collection(NamedTuple):
    system: pyproj.CRS | None
    """None where the file does not say."""
    features: list[Feature]


def _refuse_if(too_many: bool) -> None:
    if too_many:
        raise InputError(
            f"It has more than the limit of {limits.MAP_SHAPES:,} shapes or {limits.MAP_CORNERS:,} corners. "
            "Clip it to the land around the site."
        )


def _feature(attributes: Mapping[str, Any], geometry: Any) -> Feature:
    known = {key.casefold(): str(value) for key, value in attributes.items() if value not in (None, "")}
    name = next((known[key] for key in _NAMING if key in known), "")
    name = "" if name in _UNTITLED else name
    return Feature(" ".join(name.split())[:200], known.get("layer", ""), shapely.force_2d(shape(geometry)))


def _read_geojson(content: bytes) -> Iterator[Collection]:
    _refuse_if(content.count(b"[") + content.count(b"{") > _MOST_NODES)
    document = json.loads(content)
    listed = document.get("features", [document if "geometry" in document else {"geometry": document}])
    _refuse_if(sum(bool(each["geometry"]) for each in listed) > limits.MAP_SHAPES)
    features = [_feature(each.get("properties") or {}, each["geometry"]) for each in listed if each["geometry"]]
    # The standard says longitude and latitude, but older programs name a system, or use one and do not say.
    code = re.search(r"EPSG\W+(?:[\d.]+[:/])?(\d+)", json.dumps(document.get("crs")))
    in_degrees = all(abs(edge) <= 180 for each in features if each.geometry for edge in each.geometry.bounds)
    yield Collection(
        system_of(int(code[1]) if code else LONGITUDE_AND_LATITUDE) if code or in_degrees else None, features
    )


def _read_kml(content: bytes) -> Iterator[Collection]:
    from defusedxml.ElementTree import fromstring, tostring
    from fastkml import KML, Placemark
    from fastkml.utils import find_all

    _refuse_if(content.count(b"<") > _MOST_NODES)
    root = fromstring(content)
    outlines = root.findall(".//{*}coordinates")
    _refuse_if(len(root.findall(".//{*}Placemark")) > limits.MAP_SHAPES)
    _refuse_if(sum((each.text or "").count(",") for each in outlines) > 2 * limits.MAP_CORNERS)
    # The reader passes over a shape whose corners it cannot read, or of which only some have a height.
    for element in outlines:
        corners = (each.split(",") for each in re.sub(r"\s*,\s*", ",", element.text or "").split())
        element.text = " ".join(f"{float(x)},{float(y)}" for x, y, *_ in corners)
    document = KML.parse(BytesIO(tostring(root)), strict=False, validate=False)
    features = []
    for mark in find_all(document, of_type=Placemark):
        if isinstance(mark, Placemark) and mark.geometry is not None:
            data = mark.extended_data.elements if mark.extended_data else []
            attributes = {getattr(each, "name", ""): getattr(each, "value", "") for each in data}
            attributes |= {each.name: each.value for table in data for each in getattr(table, "data", ())}
            features.append(_feature(attributes | ({"name": mark.name} if mark.name else {}), mark.geometry))
    yield Collection(system_of(LONGITUDE_AND_LATITUDE), features)


def _read_shapefile(parts: Mapping[str, bytes], stem: str) -> Collection:
    import shapefile

    def attributes(row: Any) -> dict[str, str]:
        return {key: as_text(str(value).encode("latin-1")) for key, value in row.as_dict().items() if value is not None}

    streams = {each: BytesIO(parts[key]) for each in ("shp", "shx", "dbf") if (key := f"{stem}.{each}") in parts}
    _refuse_if(len(parts[f"{stem}.shp"]) > _SHAPEFILE_BYTES)
    # Latin-1 hands over each attribute's bytes as they are.
    reader = shapefile.Reader(**streams, encoding="latin-1")
    shapes = list(islice(reader.iterShapes(), 2 * limits.MAP_SHAPES + 1))
    _refuse_if(len(shapes) > 2 * limits.MAP_SHAPES)
    rows = (
        [row and attributes(row) for row in islice(reader.iterRecords(deleted_as_None=True), len(shapes) + 1)]
        if "dbf" in streams
        else [{}] * len(shapes)
    )
    features = [
        _feature(row or {}, each) for row, each in zip(rows, shapes, strict=True) if row is not None and each.points
    ]
    stated = as_text(parts.get(f"{stem}.prj", b"")).strip()
    return Collection(system_of(stated) if stated else None, features)


def _read_archive(content: bytes) -> Iterator[Collection]:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        require_modest(archive, limits.GIS_BYTES, "it")
        parts = {name.lower(): archive.read(name) for name in archive.namelist() if "__MACOSX" not in name}
    for name, part in parts.items():
        stem, _, ending = name.rpartition(".")
        if ending == "kml":
            yield from _read_kml(part)
        elif ending == "shp":
            yield _read_shapefile(parts, stem)


_READERS: dict[str, Callable[[bytes], Iterator[Collection]]] = {
    ".geojson": _read_geojson,
    ".json": _read_geojson,
    ".kml": _read_kml,
    ".kmz": _read_archive,
    ".zip": _read_archive,
}


def read_collections(path: Path) -> list[Collection]:
    if (read := _READERS.get(path.suffix.lower())) is None:
        raise InputError(
            f"{path.name} is not GeoJSON, KML, KMZ or a zipped shapefile. Zip a .shp with its other parts."
        )
    content = read_file(path, limits.GIS_BYTES)
    found, shapes, corners = [], 0, 0
    try:
        for collection in read(content):
            if features := [each for each in collection.features if each.geometry]:
                found.append(collection._replace(features=features))
                shapes += len(features)
                corners += shapely.get_num_coordinates([each.geometry for each in features]).sum()
                _refuse_if(shapes > limits.MAP_SHAPES or corners > limits.MAP_CORNERS)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    except Exception as error:  # Each reader passes on whatever its parser raises.
        raise InputError(f"{path.name} is damaged, or is not what its name says.") from error
    if not found:
        raise InputError(f"{path.name} holds no point, line or polygon.")
    return found


def geojson(features: Sequence[Feature]) -> bytes:
    listed = [
        {
            "type": "Feature",
            "properties": {"name": name, "layer": layer},
            "geometry": mapping(shapely.orient_polygons(geometry)),
        }
        for name, layer, geometry in features
    ]
    return json.dumps({"type": "FeatureCollection", "features": listed}, ensure_ascii=False).encode()


def kml(features: Sequence[Feature]) -> bytes:
    from fastkml import KML, Data, Document, ExtendedData, Placemark

    marks = [
        Placemark(name=name, geometry=geometry, extended_data=ExtendedData(elements=[Data(name="layer", value=layer)]))  # type: ignore[arg-type]
        for name, layer, geometry in features
    ]
    return KML(features=[Document(features=marks)]).to_string().encode()


def zipped(parts: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(stream := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def shapefiles(features: Sequence[Feature], system: pyproj.CRS) -> bytes:
    """A shapefile holds one type of geometry, so there is one for each."""
    import shapefile

    parts: dict[str, bytes] = {}
    for kind in dict.fromkeys(each.geometry.geom_type for each in features):
        streams = {ending: BytesIO() for ending in ("shp", "shx", "dbf")}
        with shapefile.Writer(**streams) as writer:
            writer.field("name", "C", 254)
            writer.field("layer", "C", 30)
            for name, layer, geometry in (each for each in features if each.geometry.geom_type == kind):
                writer.record(name, layer)
                writer.point(*geometry.coords[0]) if kind == "Point" else writer.shape(mapping(geometry))
        contents = {ending: each.getvalue() for ending, each in streams.items()}
        contents |= {"prj": system.to_wkt("WKT1_ESRI").encode(), "cpg": b"UTF-8"}
        parts |= {f"{kind.lower()}s.{ending}": content for ending, content in contents.items()}
    return zipped(parts)
