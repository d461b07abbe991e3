"""Made-up GIS files. A plot is a rectangle in meters from a place in Wisconsin Transverse Mercator."""

import json
from io import BytesIO

import pyproj
import shapefile
import shapely
from shapely.geometry import mapping

_TO_DEGREES = pyproj.Transformer.from_crs(3071, 4326, always_xy=True)


def plot(west, east, south=0, north=400):
    return shapely.box(560_000 + west, 335_000 + south, 560_000 + east, 335_000 + north)


def in_degrees(geometry):
    return shapely.transform(geometry, _TO_DEGREES.transform, interleaved=False)


def shapefile_parts(stem, features, code=3071):
    """The files of a shapefile of (attributes, polygon) pairs. With no code, it has no .prj."""
    streams = {ending: BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**streams) as writer:
        for name in ("OBJECTID", *features[0][0]):
            writer.field(name, "C")
        for number, (attributes, geometry) in enumerate(features):
            writer.record(number, *attributes.values())
            writer.shape(mapping(geometry))
    parts = {f"{stem}.{ending}": each.getvalue() for ending, each in streams.items()}
    return parts | ({f"{stem}.prj": pyproj.CRS(code).to_wkt("WKT1_ESRI").encode()} if code else {})


def geojson(*features):
    """A document of (name, geometry) pairs."""
    listed = [
        {"type": "Feature", "properties": {"Name": name}, "geometry": geometry and mapping(in_degrees(geometry))}
        for name, geometry in features
    ]
    return json.dumps({"type": "FeatureCollection", "features": listed}).encode()


def ring(area):
    corners = " ".join(f"{x},{y},270" for x, y in in_degrees(area).exterior.coords)
    return f"<LinearRing><coordinates>\n\t{corners}\n</coordinates></LinearRing>"


def polygon(area, holes=""):
    return f"<Polygon><outerBoundaryIs>{ring(area)}</outerBoundaryIs>{holes}</Polygon>"


def placemark(name, inside):
    return f"<Placemark><name>{name}</name>{inside}</Placemark>"


def folder(name, *inside):
    return f"<Folder><name>{name}</name>{''.join(inside)}</Folder>"


def kml(*inside):
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{"".join(inside)}</Document></kml>'
