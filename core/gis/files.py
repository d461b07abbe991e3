"""Opening a GIS file, and the zip files that hold them."""

import zipfile
from collections.abc import Iterator, Mapping
from io import BytesIO
from json import JSONDecodeError
from pathlib import Path
from xml.sax import SAXParseException

import shapely

from core import limits
from core.errors import InputError, quoted
from core.files.archives import reject_zip_bomb
from core.files.disk import read_file
from core.gis import geojson, kml, shapefiles
from core.gis.features import Collection, reject_if_too_many

_DOCUMENTS = {"geojson": geojson.read, "json": geojson.read, "kml": kml.read}
_ARCHIVES = ("zip", "kmz")
_OTHER_FORMATS = ("gpkg", "gpx", "gml", "dxf", "dwg", "tab", "csv", "xlsx")
"""Files in a zip that may hold places, and so are named when they are passed over."""
_DEEPEST = 3


def _unpack(content: bytes) -> dict[str, bytes]:
    """The files in a zip and in the zips inside it, by path. Together they are held to one limit of size."""
    files: dict[str, bytes] = {}
    waiting, room = [("", content, 1)], limits.GIS_BYTES
    while waiting:
        folder, packed, depth = waiting.pop(0)
        with zipfile.ZipFile(BytesIO(packed)) as archive:
            reject_zip_bomb(archive, limits.GIS_BYTES, "it")
            room -= sum(each.file_size for each in archive.infolist())
            if room < 0 or depth > _DEEPEST:
                raise InputError("The zip files inside it are too large or too deep. Unpack it, and import each.")
            for name in (each for each in archive.namelist() if "__MACOSX" not in each):
                stem, _, ending = name.rpartition(".")
                if ending.lower() in _ARCHIVES:
                    waiting.append((f"{folder}{name}/", archive.read(name), depth + 1))
                else:
                    files[f"{folder}{stem}.{ending.lower()}"] = archive.read(name)
    return files


def _read_archive(content: bytes) -> Iterator[Collection]:
    files = _unpack(content)
    by_lower_case = {path.lower(): each for path, each in files.items()}
    for path, each in files.items():
        stem, _, ending = path.rpartition(".")
        if ending == "shp":
            beside = {other: by_lower_case.get(f"{stem.lower()}.{other}") for other in ("shx", "dbf", "prj")}
            yield shapefiles.read(stem, {"shp": each} | {other: part for other, part in beside.items() if part})
        elif ending in _DOCUMENTS and (ending != "json" or b'"coordinates"' in each):
            yield from _DOCUMENTS[ending](stem, each)
        elif ending in _OTHER_FORMATS:
            yield Collection(stem, None, (), [f"{quoted(path, 80)} is not GeoJSON, KML or a shapefile."])
        elif ending == "dbf" and f"{stem.lower()}.shp" not in by_lower_case:
            yield Collection(stem, None, (), [f"{quoted(path, 80)} has no .shp beside it."])


def read_collections(path: Path) -> list[Collection]:
    """Read every part of a GeoJSON, KML, KMZ or zip file."""
    if (ending := path.suffix.lower()[1:]) not in (*_DOCUMENTS, *_ARCHIVES):
        raise InputError(
            f"{path.name} is not GeoJSON, KML, KMZ or a zipped shapefile. Zip a .shp with its other parts."
        )
    if not (content := read_file(path, limits.GIS_BYTES)):
        raise InputError(f"{path.name} is empty.")
    found, shapes, corners = [], 0, 0
    try:
        for collection in _read_archive(content) if ending in _ARCHIVES else _DOCUMENTS[ending](path.stem, content):
            if collection.features or collection.unread:
                found.append(collection)
                shapes += len(collection.features)
                corners += sum(int(shapely.get_num_coordinates(each.geometry)) for each in collection.features)
                reject_if_too_many(shapes > limits.MAP_SHAPES or corners > limits.MAP_CORNERS)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    except (JSONDecodeError, SAXParseException) as error:
        line = error.lineno if isinstance(error, JSONDecodeError) else error.getLineNumber()
        raise InputError(f"{path.name} is damaged near line {line}, or is not what its name says.") from error
    except Exception as error:  # Each reader passes on whatever its parser raises.
        raise InputError(f"{path.name} is damaged, or is not what its name says.") from error
    if not corners:
        unread = [sentence for each in found for sentence in each.unread]
        raise InputError(" ".join([f"{path.name} holds no point, line or polygon.", *unread[:3]]))
    return found


def zipped(parts: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(stream := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()
