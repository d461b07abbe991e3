"""Importing field boundaries. Expected acres are square meters over 4,046.86: 400 m by 400 m is 39.5 acres."""

from itertools import permutations

import pytest
import shapely

from core.errors import InputError
from core.gis.files import zipped
from core.gis.ground import system_of
from tests.worksheets.map.gis_files import (
    folder,
    geojson,
    in_degrees,
    kml,
    placemark,
    plot,
    polygon,
    ring,
    shapefile_parts,
)
from tests.worksheets.map.support import load
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import Layer, Shape, footprint
from worksheets.shared.site.neighbors import Neighbor

FORTY, TWENTY, TEN = plot(0, 400), plot(420, 620), plot(640, 740)
FAR_FIFTEEN = plot(6000, 6300, 4000, 4200)
PIN = "<Point><coordinates>-89.5,43.48</coordinates></Point>"
HOME = kml(placemark("Home", polygon(FORTY)))


@pytest.fixture
def bring(farm, tmp_path):
    def run(name, content, layer=None, **choices):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load(farm, path, layer, **choices)

    return run


def assert_acres(farm, expected):
    """Check every field. A grid meter here is 0.04% short of a ground meter."""
    grounds = {each.name.text: footprint(farm.book, each) for each in farm.book.rows(CropField)}
    assert {name: each.area / 43_560 if each else 0 for name, each in grounds.items()} == pytest.approx(
        expected, abs=0.1
    )


def said(plan):
    return "\n".join(plan.lines)


@pytest.mark.parametrize(
    "between", ["", "</innerBoundaryIs><innerBoundaryIs>"], ids=["holes in one element", "an element for each hole"]
)
def test_every_hole_is_kept(farm, bring, between):
    holes = between.join(ring(plot(west, west + 100, 100, 200)) for west in (50, 250))
    bring("a.kml", kml(placemark("Home", polygon(FORTY, f"<innerBoundaryIs>{holes}</innerBoundaryIs>"))))
    assert_acres(farm, {"Home": 34.6})


@pytest.mark.parametrize(
    "content",
    [
        HOME.replace("<Document>", '<Document xsi:schemaLocation="a b"><gx:Tour/>'),
        HOME.replace(' xmlns="http://www.opengis.net/kml/2.2"', ""),
        HOME.replace("www.opengis.net/kml/2.2", "earth.google.com/kml/2.0"),
        HOME.replace("<", "<kml:").replace("<kml:/", "</kml:"),
        f'\ufeff\r\n  <?xml version="1.0" encoding="UTF-8"?>{HOME}',
        f'<?xml version="1.0" encoding="UTF-16"?>{HOME}'.encode("utf-16"),
    ],
    ids=["undeclared prefix", "no namespace", "old namespace", "prefixed", "blank line", "UTF-16"],
)
def test_kml_as_programs_write_it(farm, bring, content):
    bring("a.kml", content)
    assert_acres(farm, {"Home": 39.6})


def test_kml_that_is_cut_short_is_refused(bring):
    with pytest.raises(InputError, match="damaged near line 3"):
        bring("a.kml", HOME.partition("</Document>")[0])


def test_a_field_in_several_parts_is_one_row(farm, bring):
    parts = f"<MultiGeometry>{PIN}{polygon(FORTY)}<MultiGeometry>{polygon(TEN)}</MultiGeometry></MultiGeometry>"
    assert not bring("a.kml", kml(placemark("Home", parts))).left_out
    assert_acres(farm, {"Home": 49.5})


def test_attributes_in_an_arcgis_description_name_the_fields(farm, bring):
    table = "<description><![CDATA[<table><tr><td>Field Name</td><td>{}</td></tr></table>]]></description>"
    marks = (placemark("0", table.format(name) + polygon(area)) for name, area in (("A", FORTY), ("B", TEN)))
    bring("a.kml", kml(*marks))
    assert_acres(farm, {"A": 39.6, "B": 9.9})


def test_a_zip_of_zips_is_read_whole_and_what_is_not_is_named(farm, bring):
    inner = {
        f"{name}.zip": zipped(shapefile_parts("boundary", [({"FIELD": name}, area)]))
        for name, area in (("A", TWENTY), ("B", TEN))
    }
    link = "<NetworkLink><name>More</name></NetworkLink>"
    others = {"c.KMZ": zipped({"doc.kml": HOME.replace("<Document>", f"<Document>{link}")}), "d.gpkg": b""}
    plan = bring("a.zip", zipped(inner | others))
    assert_acres(farm, {"A": 19.8, "B": 9.9, "Home": 39.6})
    assert "“More” is a link" in said(plan)
    assert "“d.gpkg” is not" in said(plan)


def test_zips_are_opened_only_three_deep(bring):
    content = zipped({"doc.kml": HOME})
    for _ in range(3):
        content = zipped({"inner.zip": content})
    with pytest.raises(InputError, match="too deep"):
        bring("a.zip", content)


def test_fields_of_one_name_on_two_farms_stay_apart(farm, bring):
    farm.enter(CropField, name="1")
    fields = [("Home", "1", FORTY), ("Home", "2", TWENTY), ("Rented", "1", FAR_FIFTEEN)]
    features = [({"FARM_NAME": owner, "FIELD_NAME": name}, area) for owner, name, area in fields]
    for order in (features, features[::-1]):
        plan = bring("a.zip", zipped(shapefile_parts("a", order)))
        assert_acres(farm, {"1": 0, "1 (Home)": 39.6, "2": 19.8, "1 (Rented)": 14.8})
        assert "2 shapes are named “1”" in said(plan)
    assert not plan.edit.changes()


def test_a_shared_name_with_nothing_to_tell_by_is_numbered_once(farm, bring):
    for order in ((FORTY, TEN), (TEN, FORTY)):
        bring("a.geojson", geojson(*(("Corn", each) for each in order)))
        assert_acres(farm, {"Corn": 39.6, "Corn (2)": 9.9})


def test_another_attribute_can_name_the_fields(farm, bring):
    features = [({"TRACTNBR": "7", "CLUNBR": "1", "NOTE": "Hill"}, FORTY)]
    content = zipped(shapefile_parts("clu", features))
    with pytest.raises(InputError, match=r"no attribute “NOTES”.*CLUNBR"):
        bring("a.zip", content, name_from="NOTES")
    assert bring("a.zip", content, name_from="note").attributes[0] == "TRACTNBR+CLUNBR"
    assert_acres(farm, {"Hill": 39.6})


NEXT_YEAR = {
    "renumbered": ([("2", FORTY), ("1", TWENTY)], {"1": 39.6, "2": 19.8}),
    "one dropped, the rest renumbered": ([("1", TWENTY), ("2", TEN)], {"1": 39.6, "2": 19.8, "2 (2)": 9.9}),
    "redrawn with no names": ([(None, plot(10, 390)), (None, plot(430, 630))], {"1": 37.6, "2": 19.8}),
    "split, keeping its name": ([("1", plot(0, 100)), ("3", plot(100, 400))], {"1": 9.9, "2": 19.8, "3": 29.7}),
    "split under new names": ([("A", plot(0, 100)), ("B", plot(100, 400))], {"1": 29.7, "2": 19.8, "A": 9.9}),
    "joined": ([("9", plot(0, 620))], {"1": 61.3, "2": 19.8}),
    "a corner of a field": ([(None, plot(0, 100))], {"1": 39.6, "2": 19.8, "b 1": 9.9}),
    "the name on other ground": ([("1", FAR_FIFTEEN)], {"1": 39.6, "2": 19.8, "1 (2)": 14.8}),
    "two parts of one name": ([("1", plot(0, 190)), ("1", plot(210, 400))], {"1": 37.6, "2": 19.8}),
}


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        pytest.param(order, acres, id=name)
        for name, (given, acres) in NEXT_YEAR.items()
        for order in permutations(given)
    ],
)
def test_ground_keeps_its_row_next_year(farm, bring, features, expected):
    bring("a.geojson", geojson(("1", FORTY), ("2", TWENTY)))
    rows = {each.id: each.name.text for each in farm.book.rows(CropField)}
    plan = bring("b.geojson", geojson(*features))
    assert_acres(farm, expected)
    assert {id: farm.book.get(CropField, id).name.text for id in rows} == rows
    assert plan.notes or features[0][0] is None


def test_the_outlines_that_are_replaced_are_counted(bring):
    assert "removed" not in said(bring("a.geojson", geojson(("1", FORTY), ("2", TWENTY))))
    assert "1 map shape is removed" in said(bring("b.geojson", geojson(("1", plot(0, 380)), ("2", TWENTY))))


def test_unnamed_fields_are_never_matched_by_position(farm, bring):
    bring("clu.geojson", geojson((None, FORTY), (None, TWENTY)))
    bring("clu.geojson", geojson((None, TEN), (None, TWENTY)))
    assert_acres(farm, {"clu 1": 39.6, "clu 2": 19.8, "clu 3": 9.9})


def test_a_row_that_is_not_drawn_takes_the_outline_of_its_name(farm, bring):
    farm.enter(CropField, name="HOME")
    assert len(bring("a.kml", HOME).updated) == 1
    assert_acres(farm, {"HOME": 39.6})


@pytest.mark.parametrize(
    ("stray", "cause"),
    [
        (shapely.Point(560_000, 335_000), "not a point"),
        (shapely.LineString([(560_000, 335_000), (560_100, 335_000)]), "not a line"),
        (plot(-400_000, -399_600), "miles"),
        (plot(0, 1, 500, 501), "no field's size"),
        (None, "has no point"),
    ],
    ids=["a point", "a line", "far away", "tiny", "no geometry"],
)
def test_a_stray_shape_is_left_out_by_name_even_if_it_is_first(farm, bring, stray, cause):
    (left_out,) = bring("a.geojson", geojson(("Stray", stray), ("Home", FORTY))).left_out
    assert left_out.startswith("“Stray”")
    assert cause in left_out
    assert_acres(farm, {"Home": 39.6})


def test_a_polygon_of_one_click_is_left_out_by_name(farm, bring):
    click = "<outerBoundaryIs><LinearRing><coordinates>-89.5,43.48</coordinates></LinearRing></outerBoundaryIs>"
    plan = bring("a.kml", kml(placemark("Slip", f"<Polygon>{click}</Polygon>"), placemark("Home", polygon(FORTY))))
    assert "Left out: “Slip”" in said(plan)
    assert_acres(farm, {"Home": 39.6})


def test_fields_that_overlap_in_the_file_are_named_and_padding_is_dropped(bring):
    plan = bring("a.geojson", geojson(("A\0\0", FORTY), ("B", plot(300, 500)), ("C", plot(500, 600))))
    assert plan.notes == ["“B” overlaps “A” in the file."]


def test_a_field_that_the_file_holds_twice_comes_in_once(farm, bring):
    plan = bring("a.zip", zipped(shapefile_parts("a", [({"NAME": "Home"}, FORTY)]) | {"a.kml": HOME}))
    assert "repeats the outline" in said(plan)
    assert_acres(farm, {"Home": 39.6})


def test_each_folder_is_taken_or_named(farm, bring):
    content = kml(
        folder("Mill Road", placemark("1", polygon(FORTY)), placemark("Well", PIN)),
        folder("Rented fields", placemark("1", polygon(TWENTY))),
        folder("Wetlands", placemark("Marsh", polygon(TEN))),
    )
    assert "“Wetlands”, with 1 shape, is given no layer" in said(bring("a.kml", content))
    assert [each.name for each in bring("a.kml", content, Layer.WETLAND).added] == ["Marsh"]
    assert [each.name for each in bring("a.kml", content, Layer.PRIVATE_WELL).added] == ["Well"]
    assert_acres(farm, {"1 (Mill Road)": 39.6, "1 (Rented fields)": 19.8})


def test_a_home_of_the_same_name_elsewhere_is_another_neighbor(farm, bring):
    for east in (0, 900):
        bring("a.geojson", geojson(("House", shapely.Point(560_000 + east, 335_000))), Layer.NEIGHBOR)
    assert len(farm.book.rows(Neighbor)) == len(farm.book.rows(Shape)) == 2


@pytest.mark.parametrize(
    ("area", "code", "cause"),
    [
        (FORTY, None, "does not name a coordinate system"),
        (in_degrees(FORTY), 3071, "look like latitude and longitude"),
        (FORTY, 4326, "do not fit"),
        (FORTY, 2289, "feet and meters"),
        (plot(0, 9000, 0, 9000), 3071, "no field's size"),
    ],
    ids=["none named", "degrees as meters", "meters as degrees", "meters as feet", "too large for a field"],
)
def test_a_doubtful_coordinate_system_is_questioned(farm, bring, area, code, cause):
    content = zipped(shapefile_parts("a", [({"NAME": "Home", "CALCACRES": "39.54"}, area)], code))
    with pytest.raises(InputError, match=cause):
        bring("a.zip", content)
    assert not farm.book.rows(Shape)


@pytest.mark.parametrize("code", [None, 2289])
def test_the_users_coordinate_system_fills_in_or_overrides(farm, bring, code):
    bring("a.zip", zipped(shapefile_parts("a", [({"NAME": "Home"}, FORTY)], code)), system=system_of(3071))
    assert_acres(farm, {"Home": 39.6})
