"""Drawings and files that could give a false pass or lose a shape. Expected values are by plain arithmetic."""

import json
from io import BytesIO

import pytest
import shapefile

from core.errors import InputError
from core.gis.files import read_collections, zipped
from core.gis.outlines import Outline, rectangle
from core.model.edits import Edit
from core.rules.verdicts import Status
from core.storage.workbook import blank_content
from tests.worksheets.map.support import confirm, draw, line, load, status
from tools.entry import Typist
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.editing import check_outline
from worksheets.shared.map.records import Layer, Shape, footprint
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.setbacks import SetbackException

RING = "-89.4,43.07,0 -89.399,43.07,0 -89.399,43.071,0 -89.4,43.07,0"
AREA = (
    f"<Polygon><outerBoundaryIs><LinearRing><coordinates>{RING}</coordinates></LinearRing></outerBoundaryIs></Polygon>"
)


@pytest.fixture
def farm():
    return Typist(blank_content(["siting", "spreading"]))


@pytest.fixture
def pond(farm):
    return draw(farm, "structure", rectangle((0, 0), 200, 100), "Pond", kind="storage", stage="new")


@pytest.fixture
def import_kml(farm, tmp_path):
    def run(layer, *marks):
        body = "".join(f"<Placemark><name>{name}</name>{inside}</Placemark>" for name, inside in marks)
        text = f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{body}</Document></kml>'
        (path := tmp_path / "site.kml").write_text(text, "utf-8")
        load(farm, path, layer)
        return [each.outline.value.kind for each in farm.book.rows(Shape)]

    return run


def pin(latitude):
    return f"<Point><coordinates>-89.4,{latitude}</coordinates></Point>"


def test_a_parcel_with_a_spike_still_has_an_edge(farm, pond):
    corners = [(-300, -900), (900, -900), (900, 900), (1200, 900), (900, 900), (-300, 900)]
    draw(farm, "property-line", Outline.of("area", corners))
    draw(farm, "property-line", line((5000, 0), (5000, 9)))
    assert pond.property_line.value == 200


def test_turning_an_outline_that_crosses_itself_keeps_all_of_it():
    bow = Outline.of("area", [(0, 0), (100, 100), (100, 0), (0, 100)])
    assert bow.turned(90).geometry.area == pytest.approx(5000)


def test_a_map_complete_to_no_distance_proves_nothing(farm, pond):
    draw(farm, "road", line((-900, 900), (900, 900)))
    confirm(farm, 0)
    assert status(farm, "siting.storage-road-setback") != [Status.MET]


def test_a_short_reach_does_not_make_new_storage_no_closer_than_the_old(farm, pond):
    """The new pond is 200 ft from the road, and the old one 320 ft."""
    draw(farm, "structure", rectangle((0, -120), 200, 100), "Old", kind="storage", stage="existing", built="2000-01-01")
    draw(farm, "road", line((-900, 250), (900, 250)))
    farm.enter(SetbackException, structure="Pond", companion="Old", same_parcel=True, holds_no_more=True)
    for reach, outcome in ((150, Status.NEEDS_INPUT), (1000, Status.NOT_MET)):
        confirm(farm, reach)
        assert outcome in status(farm, "siting.storage-road-setback")


@pytest.mark.parametrize(("old_top", "excused"), [(49.5, False), (51.5, True)])
def test_storage_half_a_foot_closer_than_the_old_is_not_excused(farm, pond, old_top, excused):
    """The new pond is 200.2 ft from the road, and the old one 200.7 or 198.7 ft."""
    old = rectangle((-220, old_top - 50), 200, 100)
    draw(farm, "structure", old, "Old", kind="storage", stage="existing", built="2000-01-01")
    draw(farm, "road", line((-900, 250.2), (900, 250.2)))
    farm.enter(SetbackException, structure="Pond", companion="Old", same_parcel=True, holds_no_more=True)
    confirm(farm)
    assert (Status.NOT_MET not in status(farm, "siting.storage-road-setback")) is excused


def test_ground_shared_by_two_fields_counts_once(farm):
    fields = [draw(farm, "field", rectangle((east, 0), 1320, 1320), f"At {east}") for east in (0, 660)]
    confirm(farm)
    assert [each.spreadable.value for each in fields] == [40, 20]


def test_a_drawn_field_needs_the_layers_that_cut_into_it(farm):
    draw(farm, "field", rectangle((0, 0), 1320, 1320), "Forty")
    assert status(farm, "map.layers") == [Status.NEEDS_INPUT]
    confirm(farm)
    assert status(farm, "map.layers") == [Status.MET]


def test_barred_ground_must_be_an_area():
    with pytest.raises(InputError, match="must be an area"):
        check_outline(Layer.BARRED, line((0, 0), (9, 9)))


@pytest.mark.parametrize(
    ("layer", "inside", "kind"),
    [
        (Layer.STRUCTURE, f"<MultiGeometry>{pin(43.07)}{AREA}</MultiGeometry>", "area"),
        (Layer.STRUCTURE, AREA.replace("-89.399,43.07,0", "-89.399,43.07"), "area"),
        (Layer.STRUCTURE, AREA.replace(",", ", "), "area"),
        (Layer.LAKE, f"<LineString><coordinates>{RING}</coordinates></LineString>", "area"),
        (Layer.CONTOUR, f"<LineString><coordinates>{RING}</coordinates></LineString>", "line"),
    ],
    ids=[
        "a pin with its area",
        "one corner without a height",
        "spaces after commas",
        "a lake drawn as a closed line",
        "a closed contour",
    ],
)
def test_kml_as_it_is_really_drawn(import_kml, layer, inside, kind):
    assert import_kml(layer, ("A", inside)) == [kind]


def test_a_placemark_that_cannot_be_read_is_not_passed_over(import_kml):
    with pytest.raises(InputError, match="damaged"):
        import_kml(Layer.PRIVATE_WELL, ("A", pin(43.07)), ("B", pin("43.07N")))


def test_a_second_file_does_not_erase_a_well_of_the_same_name(import_kml):
    for latitude in (43.07, 43.08, 43.08):
        kinds = import_kml(Layer.PRIVATE_WELL, ("Well", pin(latitude)))
    assert kinds == ["point", "point"]


def test_a_pit_does_not_erase_the_barn_above_it(farm, import_kml):
    for name in ("Barn", "Pit"):
        import_kml(Layer.STRUCTURE, (name, AREA))
    assert [footprint(farm.book, each) is not None for each in farm.book.rows(Structure)] == [True, True]


@pytest.mark.parametrize("name", ["House", "Untitled Placemark"])
def test_six_homes_of_one_name_are_six_neighbors(farm, import_kml, name):
    for _ in range(2):
        kinds = import_kml(Layer.NEIGHBOR, *((name, pin(43.07 + each / 1000)) for each in range(6)))
    assert len(farm.book.rows(Neighbor)) == len(kinds) == 6


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_shapefile_with_accents_heights_and_a_deleted_row(tmp_path, encoding):
    streams = {ending: BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**streams, encoding=encoding) as writer:
        writer.field("NAME", "C")
        for name in ("Gone", "Müller", "René"):
            writer.pointz(568_000, 289_000, 270)
            writer.record(name)
    parts = {f"a.{ending}": each.getvalue() for ending, each in streams.items()}
    parts["a.dbf"] = parts["a.dbf"].replace(b" Gone", b"*Gone")
    (path := tmp_path / "a.zip").write_bytes(zipped(parts))
    assert [each.get("name") for each in read_collections(path)[0].features] == ["Müller", "René"]


@pytest.mark.parametrize("name", ["EPSG:3071", "urn:ogc:def:crs:EPSG::3071", "urn:ogc:def:crs:EPSG:6.6:3071"])
def test_geojson_that_names_its_system(tmp_path, name):
    document = {"type": "Point", "coordinates": [568_000, 289_000], "crs": {"properties": {"name": name}}}
    (path := tmp_path / "a.geojson").write_text(json.dumps(document))
    assert read_collections(path)[0].system.to_epsg() == 3071


def test_latitude_before_longitude_is_refused(farm, tmp_path):
    (path := tmp_path / "a.geojson").write_text(json.dumps({"type": "Point", "coordinates": [43.07, -89.4]}))
    with pytest.raises(InputError, match="Longitude must come before"):
        load(farm, path, Layer.LAKE)


def test_shared_ground_follows_a_field_that_is_moved_or_not_drawn(farm):
    farm.enter(CropField, name="Not drawn")
    first, second = (draw(farm, "field", rectangle((east, 0), 1320, 1320), f"At {east}") for east in (0, 1320))
    confirm(farm)
    assert (first.spreadable.value, second.spreadable.value) == (40, 40)
    moved = farm.book.rows(Shape)[0].with_value(Shape.outline, rectangle((330, 0), 1320, 1320))
    farm.book.apply(Edit(farm.book, "").put(moved).changes())
    assert (first.spreadable.value, second.spreadable.value) == (40, 30)
