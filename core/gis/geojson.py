"""Reading and writing GeoJSON."""

import json
import re
from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry import mapping

from core import limits
from core.files.disk import as_text
from core.gis.features import MOST_NODES, Collection, Feature, geometry_of, reject_if_too_many
from core.gis.ground import LONGITUDE_AND_LATITUDE, could_be_degrees, system_of


def read(name: str, content: bytes) -> Iterator[Collection]:
    reject_if_too_many(content.count(b"[") + content.count(b"{") > MOST_NODES)
    document = json.loads(as_text(content))
    listed = document.get("features", [document if "geometry" in document else {"geometry": document}])
    reject_if_too_many(len(listed) > limits.MAP_SHAPES)
    features = [
        Feature.of(each.get("properties") or {}, geometry_of(each["geometry"]) if each.get("geometry") else None)
        for each in listed
    ]
    # The standard says longitude and latitude, but older programs name a system, or use one and do not say.
    if code := re.search(r"EPSG\W+(?:[\d.]+[:/])?(\d+)", json.dumps(document.get("crs"))):
        yield Collection(name, system_of(int(code[1])), features)
    else:
        in_degrees = any(could_be_degrees(each.geometry) for each in features)
        yield Collection(name, system_of(LONGITUDE_AND_LATITUDE) if in_degrees else None, features)


def write(features: Sequence[Feature]) -> bytes:
    listed = [
        {"type": "Feature", "properties": attributes, "geometry": mapping(shapely.orient_polygons(geometry))}
        for attributes, geometry in features
    ]
    return json.dumps({"type": "FeatureCollection", "features": listed}, ensure_ascii=False).encode()
