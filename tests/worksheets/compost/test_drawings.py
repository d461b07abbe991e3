"""The plan's drawings show what the workbook holds, and nothing else."""

import pytest
import shapely

from core.layout.charts import Area, Line, Text
from core.layout.drafting import dimension
from core.model.edits import Edit
from core.rules.checking import rule_findings
from core.storage.workbook import blank_content
from tests.support import compost_content
from tools.entry import Typist
from worksheets.compost.calc.drawings import site_drawings
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.site_layout import PROCESS_FLOW, RUNOFF
from worksheets.compost.records.piles import Pad
from worksheets.compost.rules.location import distance
from worksheets.shared.map.records import Layer, shapes_on
from worksheets.shared.site.windrows import Pile

WIDTH = 504


@pytest.fixture
def site():
    return Typist(compost_content())


def erase(site, *layers):
    edit = Edit(site.book, "")
    for shape in shapes_on(site.book, *layers):
        edit.remove(shape)
    site.book.apply(edit.changes())


def words(site, sheet=0):
    return [each.text for each in site_drawings(site.book)[sheet].shapes(WIDTH) if isinstance(each, Text)]


def arrows(site, look):
    return [each.ground.coords for each in site_drawings(site.book)[0].drawing.marks if each.look == look]


def test_a_mapped_site_has_dimensions_a_scale_and_a_title_block(site):
    sizes = {"560 ft", "300 ft", "260 ft", "150 ft", "Leachate basin"}
    assert sizes | {"N", "Example Compost Yard", "Example Organics LLC", "1 of 3"} <= set(words(site))


def test_labels_keep_clear_of_dimension_lines_and_of_other_piles(site):
    shapes = list(site_drawings(site.book)[0].drawing.shapes(WIDTH))
    thin = [shapely.LineString(each.points) for each in shapes if isinstance(each, Line) and each.weight == 0.4]
    # The pad's two dimension lines are the only thin lines this long, and a leader is never one of them.
    dimensions = shapely.union_all([each for each in thin if each.length > 200])
    piles = [shapely.Polygon(each.points) for each in shapes if isinstance(each, Area) and each.color == "wanted"]
    windrows = shapely.union_all([each for each in piles if each.bounds[2] - each.bounds[0] > 180])
    labels = [each for each in shapes if isinstance(each, Text) and each.haloed]
    assert {"Receiving", "bunker", "Screened", "compost"} < {each.text for each in labels}
    for each in labels:
        box = shapely.box(each.x - 2 * len(each.text), each.middle - 5, each.x + 2 * len(each.text), each.middle + 5)
        assert box.distance(dimensions) > 4
        assert box.intersects(windrows) == (each.text == "Windrows")


def test_the_words_of_a_short_dimension_stay_between_its_ends():
    (text,) = (each for each in dimension((0, 0), (28, 0), "40 ft", along=0.22) if isinstance(each, Text))
    assert text.x == 14


def test_material_flows_from_the_bunkers_east_to_the_windrows(site):
    start, end = arrows(site, PROCESS_FLOW)[0]
    assert (start[0], end[0]) == pytest.approx((55, 90))


def test_runoff_is_drawn_to_the_basin_only_once_it_is_said_to_go_there(site):
    ((_, end),) = arrows(site, RUNOFF)
    assert end == pytest.approx((280, -20))
    site.enter(Pad, collected=None)
    assert arrows(site, RUNOFF) == []


def test_a_basin_that_is_not_on_the_map_is_named_and_not_drawn(site):
    erase(site, Layer.BASIN)
    assert "Not drawn: the leachate basin or tank." in words(site)
    assert arrows(site, RUNOFF) == []


def test_distances_are_measured_from_the_basin_too(site):
    assert compost_site(site.book).bounds[1] == -80


def test_a_distance_from_the_map_waits_for_the_basin(site):
    def failing():
        return [each for each in rule_findings(site.book, distance) if each.status.is_open]

    assert not failing()
    erase(site, Layer.BASIN)
    assert failing()
    assert all("basin or tank may be nearer" in each.message for each in failing())


def test_a_site_with_no_map_has_a_schematic_with_no_north_or_scale(site):
    erase(site, *Layer)
    shown = set(words(site))
    assert {"Schematic of the site", "Not to scale", "260 ft", "16 ft", "560,000 gal kept free"} <= shown
    assert "N" not in shown


def test_a_pile_that_lacks_a_size_is_left_out_and_the_sheet_says_so(site):
    site.enter(Pile, name="Windrows", height=None)
    sections = words(site, -1)
    assert "Windrows" not in sections and "Curing rows" in sections
    assert any(each.startswith("Not every pile is drawn") for each in sections)


def test_a_schematic_has_no_basin_until_one_is_entered(site):
    erase(site, *Layer)
    site.enter(Pad, capacity=None)
    assert not any("basin" in each for each in words(site))


def test_an_empty_workbook_has_no_drawing():
    assert site_drawings(Typist(blank_content(["compost"])).book) == []


def test_many_piles_stay_on_one_page(site):
    erase(site, *Layer)
    for number in range(30):
        site.enter(Pile, name=f"Row {number}", stage="active", shape="triangle", count=1, length=900, width=9, height=4)
    for sheet in site_drawings(site.book):
        corners = [point for each in sheet.shapes(WIDTH) if isinstance(each, Line | Area) for point in each.points]
        assert sheet.height < 650
        assert all(0 <= x <= WIDTH + 0.01 and 0 <= y <= sheet.height for x, y in corners)


def test_a_dimension_stands_to_the_left_of_its_direction():
    line, *_, label = dimension((10, 50), (110, 50), "100 ft", offset=8)
    assert line.points == [(10, 42), (110, 42)]
    assert label.x == 60 and label.middle < 42
