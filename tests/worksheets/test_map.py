"""What the map measures, reads, writes and prints. Expected distances are by Pythagoras or by pyproj's geodesic."""

import json
import math
import re
import subprocess
import sys
import zipfile
from decimal import Decimal
from io import BytesIO

import pyproj
import pytest
import shapefile

from core import limits
from core.edits import Edit
from core.errors import InputError
from core.gis import pictures
from core.gis.files import read_collections, zipped
from core.gis.ground import system_of, systems
from core.gis.outlines import Outline, circle, rectangle
from core.pdfium import open_pdf
from core.programs import all_findings
from core.verdicts import Status
from core.workbook import blank_content
from reports.catalog import REPORTS
from reports.document import render
from reports.embedded import read_embedded
from reports.printout import Printout
from reports.results import Results, compare
from tests.support import example_content, image_bytes, page_texts
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.location import Separation
from worksheets.land.fields import CropField
from worksheets.map.editing import export_shapes, import_shapes
from worksheets.map.readings import forbidden_ground
from worksheets.map.records import LINKS, Layer, Shape, Survey, Surveyed, footprint
from worksheets.site.facility import Regime
from worksheets.site.structures import Structure
from worksheets.siting.groundwater import Ground
from worksheets.siting.odor.records import Cluster, ClusterGap, Distance, Neighbor, OdorChoices, OdorSource
from worksheets.siting.odor.rules import is_remote

GEOD, FOOT = pyproj.Geod(ellps="GRS80"), 0.3048


def point(x, y):
    return Outline.of("point", [(x, y)])


def line(*corners):
    return Outline.of("line", corners)


def draw(farm, layer, outline, name=None, **entries):
    link = LINKS.get(Layer(layer))
    row = farm.enter(link.to, name=name, **entries) if link else None
    shape = farm.enter(Shape, layer=layer, outline=outline, **({link.name: name} if link else {}))
    return row or shape


def confirm(farm, reach=5280):
    farm.enter(Survey, reach=reach, whole=";".join(Surveyed))


def status(farm, rule):
    return [each.status for each in all_findings(farm.book) if each.rule.id == rule]


@pytest.fixture
def farm():
    return Typist(blank_content(["siting", "spreading", "compost"]))


@pytest.fixture
def pond(farm):
    """From 0 to 200 east, and 0 to 100 north."""
    return draw(farm, "structure", rectangle((100, 50), 200, 100), "Pond", kind="storage", stage="new")


def test_distances_are_edge_to_edge_and_never_rounded_up(farm, pond):
    draw(farm, "private-well", point(500, 500))
    draw(farm, "road", line((-900, -349.9), (900, -349.9)))
    draw(farm, "property-line", rectangle((100, 50), 900, 1000))
    draw(farm, "lake", circle((100, 1200), 400))
    measured = (pond.area, pond.private_well, pond.road, pond.property_line, pond.lake)
    assert [each.value for each in measured] == [20_000, 500, 349, 350, 900]
    assert {each.remark for each in measured} == {" (map)"}
    assert status(farm, "siting.storage-road-setback") == [Status.NOT_MET]


def test_a_structure_off_the_property_has_no_setback(farm, pond):
    draw(farm, "property-line", rectangle((2000, 0), 500, 500))
    assert pond.property_line.value == 0


def test_the_line_between_two_parcels_counts(farm, pond):
    for middle in ((-200, 0), (800, 0)):
        draw(farm, "property-line", rectangle(middle, 1000, 3000))
    assert pond.property_line.value == 100


def test_an_empty_layer_proves_nothing_until_it_is_confirmed(farm, pond):
    assert (pond.municipal_well.value, status(farm, "siting.municipal-well")) == (None, [Status.NEEDS_INPUT])
    farm.enter(Survey, whole="community-well")
    assert pond.municipal_well.value is None
    for reach, outcome in ((900, Status.NOT_MET), (1000, Status.MET)):
        farm.enter(Survey, reach=reach)
        assert status(farm, "siting.municipal-well") == [outcome]


def test_a_layer_that_is_measured_to_must_be_confirmed_and_counts_only_that_far(farm, pond):
    draw(farm, "stream", line((0, 2100), (9, 2100)))
    assert (pond.stream.value, status(farm, "map.layers")) == (2000, [Status.NEEDS_INPUT])
    confirm(farm, 1500)
    assert (pond.stream.value, status(farm, "map.layers")) == (1500, [Status.MET])


@pytest.mark.parametrize(("typed", "advice"), [(408, []), (409, [Status.ADVICE]), (300, [Status.ADVICE])])
def test_a_typed_value_overrides_the_map(farm, pond, typed, advice):
    draw(farm, "road", line((-900, 500), (900, 500)))
    farm.enter(Structure, name="Pond", road=typed)
    assert (pond.road.value, pond.road.remark, status(farm, "map.agrees")) == (typed, "", advice)


@pytest.mark.parametrize(("typed", "advice"), [(104, []), (105, []), (106, [Status.ADVICE]), (None, [])])
def test_a_short_distance_may_differ_by_five_feet(farm, pond, typed, advice):
    draw(farm, "road", line((-900, 200), (900, 200)))
    farm.enter(Structure, name="Pond", road=typed)
    assert status(farm, "map.agrees") == advice


@pytest.mark.parametrize(("length", "flagged"), [(9407, True), (9408, False), (9409, False), (None, False)])
def test_storage_may_be_drawn_two_percent_small(length, flagged):
    """The pad is designed as 120 × 80 ft, and 98% of 9,600 ft² is 9,408."""
    farm = Typist(example_content())
    farm.remove(Shape, "Livestock structure or lot · Stacking pad")
    if length:
        draw(farm, "structure", rectangle((0, 0), length, 1), "Stacking pad")
    assert status(farm, "map.drawn-size") == [Status.NEEDS_APPROVAL] * flagged


@pytest.mark.parametrize(
    ("drawn", "uphill", "material", "expected"),
    [
        (300, 5000, "unlined-earth", [Status.NEEDS_APPROVAL]),
        (301, 5000, "unlined-earth", [Status.ADVICE]),
        (200, 206, "unlined-earth", [Status.NEEDS_APPROVAL]),
        (200, 205, "unlined-earth", []),
        (200, 5000, "concrete", []),
    ],
)
def test_karst_drawn_nearer_than_it_is_typed(farm, pond, drawn, uphill, material, expected):
    farm.enter(Structure, name="Pond", material=material)
    farm.enter(Ground, structure="Pond", karst_below=5000, karst_above=uphill)
    draw(farm, "karst", point(-drawn, 50))
    assert status(farm, "map.karst") == expected


def test_storage_drawn_smaller_than_its_design_is_flagged():
    farm = Typist(example_content())
    assert status(farm, "map.drawn-size") == []
    farm.remove(Shape, "Livestock structure or lot · Pond B")
    draw(farm, "structure", rectangle((780, 0), 100, 100), "Pond B")
    assert status(farm, "map.drawn-size") == [Status.NEEDS_APPROVAL]


@pytest.mark.parametrize(
    ("degrees", "direction"), [(0, "N"), (90, "E"), (200, "S"), (300, "NW"), (67.6, "NE"), (70, "E")]
)
def test_direction_and_its_boundary(farm, pond, degrees, direction):
    at = (100 + 2000 * math.sin(math.radians(degrees)), 50 + 2000 * math.cos(math.radians(degrees)))
    assert draw(farm, "neighbor", point(*at), "Home").direction.value == direction


def test_density_counts_affected_neighbors_once_all_are_drawn(farm, pond):
    for name, north, standing in (("A", 1400, "affected"), ("B", 1401, "affected"), ("C", 300, "owned")):
        home = draw(farm, "neighbor", point(0, north), name, building="residence", standing=standing)
    counts = farm.book.form(OdorChoices)
    assert (farm.book.slot(Distance, pond, home).feet.value, counts.residences.value) == (200, None)
    confirm(farm)
    assert (counts.residences.value, counts.high_use.value) == (1, 0)
    farm.enter(Neighbor, name="Undrawn", building="residence", standing="affected")
    assert counts.residences.value is None


@pytest.mark.parametrize(("north", "remote"), [(690 + 2500, True), (690 + 2499, False)])
def test_the_exemption_for_distance(north, remote):
    farm = Typist(example_content())
    farm.remove(Neighbor)
    draw(farm, "neighbor", point(100, north), "Home", building="residence", standing="affected")
    assert is_remote(farm.book).value is remote


def test_the_gap_between_clusters(farm, pond):
    draw(farm, "structure", rectangle((1000, 50), 100, 100), "Barn", kind="housing", stage="new")
    clusters = [farm.enter(Cluster, name=name) for name in ("Pond", "Barn")]
    for name in ("Pond", "Barn"):
        farm.enter(OdorSource, structure=name, cluster=name)
    assert farm.book.slot(ClusterGap, *clusters).gap.value == 750


def test_compost_distances_are_from_the_pad_and_any_pile_off_it(farm):
    draw(farm, "windrow", rectangle((300, 0), 100, 20), "Row")
    draw(farm, "private-well", point(600, 0))
    assert farm.book.slot(Separation, "private-well").distance.value is None
    draw(farm, "pad", rectangle((0, 0), 200, 200))
    assert farm.book.slot(Separation, "private-well").distance.value == 250


@pytest.mark.parametrize(
    ("permitted", "silurian", "radius"), [(False, False, 50), (True, False, 100), (False, None, 250)]
)
def test_spreadable_acres(farm, permitted, silurian, radius):
    field = draw(farm, "field", rectangle((0, 0), 1320, 1320), "Forty", silurian=silurian)
    draw(farm, "private-well", point(0, 0))
    farm.enter(Regime, permitted=permitted)
    assert (field.acres.value, field.spreadable.value) == (40, None)
    confirm(farm)
    assert field.spreadable.value == Decimal(math.floor((40 - math.pi * radius**2 / 43_560) * 10)) / 10
    assert farm.book.rows(CropField) == [field]


def test_the_shading_is_the_setback(farm, pond):
    draw(farm, "road", line((-900, -400), (900, -400)))
    assert forbidden_ground(farm.book, farm.book.rows(Shape)[0]).bounds[3] == pytest.approx(-50)


def load(farm, path, layer=None):
    farm.book.apply(import_shapes(farm.book, path.name, read_collections(path), layer).changes())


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
    (tmp_path / "air.PGW").write_text("2\r\n0\r\n0\r\n-2\r\n568001\r\n288999\r\n")
    assert pictures.world_placing(tmp_path / "air.png", (300, 200)) == (
        (568_000, 289_000),
        (568_600, 289_000),
        (568_000, 288_600),
    )
    assert system_of(3071).axis_info[0].unit_name == "metre"


@pytest.fixture(scope="module")
def application():
    farm = Typist(example_content())
    return render(Printout(farm.book, REPORTS["application"]), 1, farm.files.__getitem__)


def test_the_scale_bar_and_a_barn_measure_true_on_the_page(application):
    texts = page_texts(application)
    number = next(index for index, text in enumerate(texts) if "1,000 ft from the structures" in text)
    assert "1 inch = 500 ft" in texts[number] and "0 500 1,000 ft" in texts[number]
    with open_pdf(application) as pdf:
        pixels = pdf[number].render(500 / 72).to_pil().convert("RGB")

    def longest_run(color, top, bottom):
        rows = (pixels.crop((0, y, pixels.width, y + 1)).tobytes() for y in range(top, bottom, 5))
        return max(
            len(run) // 3 for row in rows for run in re.findall(b"(?:%s)+" % re.escape(bytes.fromhex(color)), row)
        )

    # At 500 pixels to the inch a pixel is a foot. The frame is 440 points high, and the bar's second inch is gray.
    foot_of_frame = round((56 + 440 + 14) * 500 / 72)
    assert longest_run("b3bdb5", foot_of_frame, foot_of_frame + 250) == pytest.approx(500, abs=2)
    # The longest proposed structure is the 400 ft barn, and its outline covers 6 ft of that.
    assert longest_run("dcb45a", 800, foot_of_frame - 300) == pytest.approx(400 - 6, abs=3)


def test_a_filing_is_measured_again_from_its_own_shapes(application):
    filing = read_embedded(CATALOG, application, "it")
    assert filing.book.called(Structure, "Pond B")[0].road.value == 390
    assert not [each for each in filing.report.findings_of(filing.book) if each.status.is_open]
    assert "390 (map)" in " ".join(page_texts(application))


def test_geometry_libraries_load_only_with_a_map(dairy_path):
    loaded = "{'shapely', 'pyproj'} & set(sys.modules)"
    code = f"import sys, ui.window; from ui.cli import run; run(sys.argv[1:]); print({loaded})"
    done = subprocess.run([sys.executable, "-c", code, "check", dairy_path], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("set()\n")


def test_a_worksheet_alone_is_a_draft_until_the_layers_are_confirmed():
    farm = Typist(example_content())
    assert Printout(farm.book, REPORTS["worksheet-5"]).lacking == []
    farm.enter(Survey, whole=";".join(each for each in Surveyed if each != "stream"))
    assert "Not yet confirmed: Stream" in " ".join(Printout(farm.book, REPORTS["worksheet-5"]).lacking)


def test_gross_acres_from_the_map_are_not_taken_for_spreadable(farm):
    assert draw(farm, "field", rectangle((0, 0), 1320, 1320), "Forty").usable.value is None


def test_a_shape_that_moves_differs_from_the_filing(application):
    filing, farm = read_embedded(CATALOG, application, "it"), Typist(example_content())
    assert not compare(Results(filing.book, filing.report), Results(farm.book)).differs
    (pond,) = farm.book.called(Shape, "Livestock structure or lot · Pond B")
    farm.book.apply(Edit(farm.book, "").set(pond, Shape.outline, pond.outline.value.moved(0, 5)).changes())
    (moved,) = compare(Results(filing.book, filing.report), Results(farm.book)).inputs
    assert (moved.what, moved.new) == ("Outline", "Area of 4 corners at 780.0 ft east, 5.0 ft north")
