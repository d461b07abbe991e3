"""Reading and writing KML."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import ContentHandler
from xml.sax.xmlreader import AttributesImpl

import shapely
from defusedxml.sax import make_parser
from shapely.geometry.base import BaseGeometry

from core import limits
from core.errors import quoted
from core.files.disk import as_text
from core.gis.features import MOST_NODES, Collection, Feature, reject_if_too_many
from core.gis.ground import LONGITUDE_AND_LATITUDE, system_of
from core.layout.charts import Point

_UNTITLED = re.compile(r"(?i)untitled (placemark|polygon|path|measurement)|<null>")
"""What Google Earth and ArcGIS write where there is no name or value."""
_UNREAD = {"NetworkLink": "a link to another file", "GroundOverlay": "a picture"}


class _WithoutPrefixes(ContentHandler):
    """Builds a tree of bare tag names, since programs omit KML's namespace and use prefixes that they never declare."""

    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.tree.start(name.rpartition(":")[2], dict(attrs.items()))

    def endElement(self, name: str) -> None:
        self.tree.end(name.rpartition(":")[2])

    def characters(self, content: str) -> None:
        self.tree.data(content)


def _parse(content: bytes) -> Element:
    parser, handler = make_parser(), _WithoutPrefixes()
    parser.setContentHandler(handler)
    parser.feed(as_text(content).lstrip())
    parser.close()
    return handler.tree.close()


def _corners(element: Element) -> list[Point]:
    text = re.sub(r"\s*,\s*", ",", element.findtext("coordinates", ""))
    corners = [each.rstrip(",").split(",") for each in text.split()]
    if any(len(each) > 3 for each in corners):
        raise ValueError("A corner has more than a longitude, a latitude and a height.")
    return [(float(x), float(y)) for x, y, *_ in corners]


def _path(corners: Sequence[Point]) -> BaseGeometry:
    return shapely.Point(corners[0]) if len(corners) == 1 else shapely.LineString(corners)


def _polygons(element: Element) -> Iterator[BaseGeometry]:
    """A boundary may hold several rings. A ring left by a stray click or two encloses nothing."""
    shells, inner = (map(_corners, element.iterfind(f"{side}BoundaryIs/LinearRing")) for side in ("outer", "inner"))
    holes = [each for each in inner if len(set(each)) > 2]
    for shell in shells:
        yield shapely.Polygon(shell, holes) if len(set(shell)) > 2 else _path(shell)


def _geometries(parent: Element) -> Iterator[BaseGeometry]:
    for element in parent:
        if element.tag == "Polygon":
            yield from _polygons(element)
        elif element.tag in ("Point", "LineString", "LinearRing"):
            yield _path(_corners(element))
        elif element.tag == "Track":
            fixes = (each.text.split() for each in element.iter("coord") if each.text)
            yield _path([(float(x), float(y)) for x, y, *_ in fixes])
        elif element.tag.startswith("Multi"):
            yield from _geometries(element)


def _described(description: str) -> dict[str, str]:
    """The attributes that ArcGIS writes as a two-column table in a placemark's description."""
    from bs4 import BeautifulSoup

    if "<td" not in description.lower():
        return {}
    rows = (each.find_all(("th", "td"), recursive=False) for each in BeautifulSoup(description, "html.parser")("tr"))
    return {cells[0].get_text(): cells[1].get_text() for cells in rows if len(cells) == 2}


def _feature(mark: Element) -> Feature:
    attributes = _described(mark.findtext("description", ""))
    attributes |= {each.get("name", ""): each.findtext("value", "") for each in mark.iter("Data")}
    attributes |= {each.get("name", ""): each.text or "" for each in mark.iter("SimpleData")}
    if (name := mark.findtext("name", "").strip()) and not _UNTITLED.fullmatch(name):
        attributes = {"name": name} | {key: value for key, value in attributes.items() if key != "name"}
    given = {key: value for key, value in attributes.items() if not _UNTITLED.fullmatch(value.strip())}
    return Feature.of(given, shapely.GeometryCollection(list(_geometries(mark))))


def _placemarks(element: Element, folders: tuple[str, ...] = ()) -> Iterator[tuple[str, Element]]:
    """Each placemark, with the path of the folder that holds it."""
    if element.tag == "Placemark":
        yield "/".join(folders), element
        return
    if element.tag in ("Folder", "Document") and (name := " ".join(element.findtext("name", "").split())):
        folders = (*folders, name)
    for child in element:
        yield from _placemarks(child, folders)


def read(name: str, content: bytes) -> Iterator[Collection]:
    """Give a collection for each folder that holds placemarks."""
    reject_if_too_many(content.count(b"<") > MOST_NODES)
    root, system = _parse(content), system_of(LONGITUDE_AND_LATITUDE)
    marks = list(_placemarks(root))
    reject_if_too_many(len(marks) > limits.MAP_SHAPES)
    reject_if_too_many(sum((each.text or "").count(",") for each in root.iter("coordinates")) > 2 * limits.MAP_CORNERS)
    folders = defaultdict[str, list[Feature]](list)
    for folder, mark in marks:
        folders[folder or name].append(_feature(mark))
    yield from (Collection(folder, system, features) for folder, features in folders.items())
    unread = [
        f"{quoted(each.findtext('name') or tag)} is {what}, which is not opened."
        for tag, what in _UNREAD.items()
        for each in root.iter(tag)
    ]
    yield Collection(name, system, (), unread)


def write(features: Sequence[Feature]) -> bytes:
    from fastkml import KML, Data, Document, ExtendedData, Placemark

    marks = [
        Placemark(
            name=each.get("name"),
            geometry=each.geometry,  # type: ignore[arg-type]
            extended_data=ExtendedData(elements=[Data(name="layer", value=each.get("layer"))]),
        )
        for each in features
    ]
    return KML(features=[Document(features=marks)]).to_string().encode()
