"""What the map measures. Expected distances are by Pythagoras."""

import math
import subprocess
import sys
from decimal import Decimal

import pytest

from core.gis.outlines import circle, rectangle
from core.rules.verdicts import Status
from tests.support import example_content
from tests.worksheets.map.support import confirm, draw, line, point, status
from tools.entry import Typist
from worksheets.compost.records.location import Separation
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.readings import forbidden_ground
from worksheets.shared.map.records import Shape, Survey
from worksheets.shared.site.facility import Regime
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.odor import Cluster, ClusterGap, Distance, OdorChoices, OdorSource
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.siting.rules.odor import is_exempt_by_distance
from worksheets.storage.records.construction import Construction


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
def test_a_typed_value_that_differs_from_the_map_draws_advice(farm, pond, typed, advice):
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
    farm.enter(StorageSite, structure="Pond", karst_below=5000, karst_above=uphill)
    draw(farm, "karst", point(-drawn, 50))
    assert status(farm, "map.karst") == expected


@pytest.mark.parametrize(("drawn", "expected"), [(2000, Status.NOT_MET), (6000, Status.MET)])
def test_the_map_counts_against_a_distance_to_karst_that_the_record_takes_from_worksheet_4(farm, pond, drawn, expected):
    farm.enter(Structure, name="Pond", material="unlined-earth", private_well=2000)
    farm.enter(StorageSite, structure="Pond", karst_below=5000, karst_above=5000)
    farm.enter(Construction, structure="Pond", liner="in-place", saturation=10, bedrock=30)
    draw(farm, "karst", point(-drawn, 50))
    assert status(farm, "siting.storage-record") == [expected]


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
    assert is_exempt_by_distance(farm.book).value is remote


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


def test_geometry_libraries_load_only_with_a_map(dairy_path):
    loaded = "{'shapely', 'pyproj'} & set(sys.modules)"
    code = f"import sys, ui.shell.window; from ui.cli import run; run(sys.argv[1:]); print({loaded})"
    done = subprocess.run([sys.executable, "-c", code, "check", dairy_path], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("set()\n")


def test_gross_acres_from_the_map_are_not_taken_for_spreadable(farm):
    assert draw(farm, "field", rectangle((0, 0), 1320, 1320), "Forty").usable.value is None
