"""Between the map's ground feet and other coordinate systems."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pyproj
import shapely
from pyproj.enums import PJType
from shapely.geometry.base import BaseGeometry

from core.errors import InputError, quoted
from core.layout.charts import Point

LONGITUDE_AND_LATITUDE, WISCONSIN_TRANSVERSE_MERCATOR = 4326, 3071
_SWAPPED_BELOW = -80
"""Wisconsin's longitudes, read as latitudes."""
_WISCONSIN = (-93.0, 42.4, -86.2, 47.4)
"""The state's west, south, east and north edges, in degrees."""
_NAMES_A_FILE = re.compile(r"(?i)PARAMETERFILE|PROJ4_GRIDS|PROJ-based|(grids|init|file|model)\s*=(?!@null\s)")
"""The ways in which a coordinate system can send PROJ to a path or an address."""

pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]


class Origin(NamedTuple):
    """The map is an equidistant projection about this place, so that its feet are ground feet and its north true."""

    longitude: float
    latitude: float

    @property
    def system(self) -> pyproj.CRS:
        return pyproj.CRS.from_dict(
            {"proj": "aeqd", "lon_0": self.longitude, "lat_0": self.latitude, "datum": "WGS84", "units": "ft"}
        )

    @property
    def in_wisconsin(self) -> bool:
        west, south, east, north = _WISCONSIN
        return west <= self.longitude <= east and south <= self.latitude <= north


def could_be_degrees(geometry: BaseGeometry) -> bool:
    return all(abs(edge) <= 180 for edge in geometry.bounds)


def system_coded(text: str) -> pyproj.CRS:
    """The coordinate system that a user typed, as “3071” or “EPSG:3071”."""
    code = re.fullmatch(r"(?i)\s*(?:EPSG\W*)?(\d{1,9})\s*", text)
    with suppress(InputError):
        if code and ((system := system_of(int(code[1]))).is_projected or system.is_geographic):
            return system
    raise InputError(f"{quoted(text)} is not the EPSG code of a coordinate system, such as 3071 or 4326.")


@lru_cache(maxsize=64)
def system_of(definition: int | str) -> pyproj.CRS:
    """From an EPSG code, or the text of a .prj file."""
    if isinstance(definition, str) and _NAMES_A_FILE.search(definition):
        raise InputError("The coordinate system refers to another file. Export it in latitude and longitude.")
    try:
        return pyproj.CRS.from_epsg(definition) if isinstance(definition, int) else pyproj.CRS.from_wkt(definition)
    except pyproj.exceptions.CRSError as error:
        raise InputError("The file's coordinate system cannot be read.") from error


@cache
def systems() -> dict[str, int]:
    """Those in use in Wisconsin, by name: the statewide ones, and then each county's."""
    listed = pyproj.database.query_crs_info("EPSG", PJType.PROJECTED_CRS)
    own = {each.name: int(each.code) for each in listed if "WISCRS" in each.name or "Wisconsin" in each.name}
    return {
        "Latitude and longitude": LONGITUDE_AND_LATITUDE,
        "Wisconsin Transverse Mercator": WISCONSIN_TRANSVERSE_MERCATOR,
        **dict(sorted(own.items(), key=lambda each: each[0].rpartition("/")[2])),
    }


@cache
def _transformer(source: pyproj.CRS, target: pyproj.CRS) -> pyproj.Transformer:
    return pyproj.Transformer.from_crs(source, target, always_xy=True)


def projected(geometries: list[BaseGeometry], source: pyproj.CRS, target: pyproj.CRS) -> list[BaseGeometry]:
    def move(x: Any, y: Any) -> Any:
        return _transformer(source, target).transform(x, y, errcheck=True)

    try:
        return list(shapely.transform(geometries, move, interleaved=False))  # type: ignore[arg-type]
    except pyproj.exceptions.ProjError as error:
        raise InputError(f"The coordinates do not fit the system “{source.name}”.") from error


def origin_at(point: Point, source: pyproj.CRS) -> Origin:
    (place,) = projected([shapely.Point(point)], source, system_of(LONGITUDE_AND_LATITUDE))
    longitude, latitude = place.coords[0]
    if abs(longitude) > 180 or abs(latitude) > 90:
        raise InputError(f"The coordinates do not fit the system “{source.name}”.")
    if latitude < _SWAPPED_BELOW:
        raise InputError("The coordinates lie in Antarctica. Longitude must come before latitude.")
    return Origin(round(longitude, 7), round(latitude, 7))
