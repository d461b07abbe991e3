"""GIS files and pictures, in and out. Expected distances are by pyproj's geodesic."""

import json
import zipfile
from io import BytesIO

import pyproj
import pytest
import shapefile

from core import limits
from core.errors import InputError
from core.gis import pictures
from core.gis.files import read_collections, zipped
from core.gis.ground import system_of, systems
from tests.support import example_content, image_bytes
from tests.worksheets.map.support import FOOT, GEOD, load
from tools.entry import Typist
from worksheets.shared.map.editing import export_shapes
from worksheets.shared.map.records import Layer, Shape, footprint
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure


def shapefile_of(places, code, *, stated=True):
    to_grid = pyproj.Transformer.from_crs(4326, code, always_xy=True)
    streams = {ending: BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**streams) as writer:
        writer.field("NAME", "C")
        for name, place in places.items():
            writer.point(*to_grid.transform(*place))
            writer.record(name)
    parts = {f"homes/Homes.{ending}": each.getvalue() for ending, each in streams.items()}
    return zipped(parts | ({"homes/Homes.prj": pyproj.CRS(code).to_wkt("WKT1_ESRI").encode()} if stated else {}))


PLACES = {"A": (-89.40, 43.07), "B": (-89.39, 43.075), "C": (-89.10, 43.30), "D": (-89.101, 43.30)}
DANE = next(code for name, code in systems().items() if "Dane (ftUS)" in name)


def assert_true_to_the_geodesic(farm):
    grounds = {each.name.text: footprint(farm.book, each) for each in farm.book.rows(Neighbor)}
    for one, other in ("AB", "AC", "CD"):
        true = GEOD.inv(*PLACES[one], *PLACES[other])[2] / FOOT
        assert grounds[one].distance(grounds[other]) == pytest.approx(true, rel=0.0001)


@pytest.mark.parametrize("code", [4326, 3071, DANE, 3857])
def test_imported_distances_agree_with_the_geodesic(farm, tmp_path, code):
    (path := tmp_path / "homes.zip").write_bytes(shapefile_of(PLACES, code))
    for _ in range(2):
        load(farm, path, Layer.NEIGHBOR)
    assert len(farm.book.rows(Shape)) == 4
    assert_true_to_the_geodesic(farm)


def test_kml_as_google_earth_saves_it(farm, tmp_path):
    marks = "".join(
        f"<Placemark><name>{name}</name><Point><coordinates>{x},{y},0</coordinates></Point></Placemark>"
        for name, (x, y) in PLACES.items()
    )
    text = f'<?xml version="1.0" encoding="UTF-8"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder>{marks}</Folder></Document></kml>'
    (path := tmp_path / "homes.kmz").write_bytes(zipped({"doc.kml": text.encode()}))
    load(farm, path, Layer.NEIGHBOR)
    assert_true_to_the_geodesic(farm)


def test_a_file_that_names_no_system_is_not_guessed_at(tmp_path):
    (archive := tmp_path / "homes.zip").write_bytes(shapefile_of(PLACES, 4326, stated=False))
    (grid := tmp_path / "homes.geojson").write_text(json.dumps({"type": "Point", "coordinates": [568_000, 289_000]}))
    assert [read_collections(each)[0].system for each in (archive, grid)] == [None, None]


def test_a_map_that_is_not_tied_to_the_earth_takes_no_file(farm, pond, tmp_path):
    (path := tmp_path / "homes.zip").write_bytes(shapefile_of(PLACES, 3071))
    with pytest.raises(InputError, match="not tied to the earth"):
        load(farm, path, Layer.NEIGHBOR)


@pytest.mark.parametrize(
    ("ending", "code"), [(".geojson", None), (".kml", None), (".kmz", None), (".zip", 3071), (".zip", DANE)]
)
def test_what_is_exported_comes_back(farm, tmp_path, ending, code):
    source = Typist(example_content())
    (path := tmp_path / f"site{ending}").write_bytes(export_shapes(source.book, ending, code))
    load(farm, path)
    load(source, path)
    (pond,) = farm.book.called(Structure, "Pond B")
    assert len(farm.book.rows(Shape)) == len(source.book.rows(Shape))
    assert (float(pond.road.value), float(pond.area.value)) == pytest.approx((390, 360 * 260), abs=1)


def oversized_archive():
    with zipfile.ZipFile(stream := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("doc.kml", bytes(limits.GIS_BYTES + 1))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", lambda: shapefile_of(PLACES, 3071)[:300], "damaged"),
        ("a.zip", lambda: zipped({"a.txt": b""}), "holds no point"),
        ("a.kmz", oversized_archive, "larger than the limit of 100 MB"),
        ("a.kml", lambda: b'<!DOCTYPE k [<!ENTITY a "b">]><kml>&a;</kml>', "damaged"),
        ("a.geojson", lambda: b"[1", "damaged"),
        ("a.shp", bytes, "Zip a .shp"),
    ],
    ids=["cut short", "no shapes", "too large", "XML entity", "broken JSON", "unzipped shapefile"],
)
def test_a_bad_file_is_refused(tmp_path, name, content, cause):
    (path := tmp_path / name).write_bytes(content())
    with pytest.raises(InputError, match=cause):
        read_collections(path)


def test_a_damaged_or_oversized_picture_is_refused(tmp_path, monkeypatch):
    (path := tmp_path / "air.png").write_bytes(image_bytes("PNG")[:900])
    with pytest.raises(InputError, match="damaged"):
        pictures.read_picture(path)
    path.write_bytes(image_bytes("PNG"))
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 300 * 200 - 1)
    with pytest.raises(InputError, match="more than the limit"):
        pictures.read_picture(path)


def test_a_world_file_places_the_middle_of_the_first_pixel(tmp_path):
    (tmp_path / "air.PGW").write_bytes(b"2\r\n0\r\n0\r\n-2\r\n568001\r\n288999\r\n")
    assert pictures.world_placing(tmp_path / "air.png", (300, 200)) == (
        (568_000, 289_000),
        (568_600, 289_000),
        (568_000, 288_600),
    )
    assert system_of(3071).axis_info[0].unit_name == "metre"
