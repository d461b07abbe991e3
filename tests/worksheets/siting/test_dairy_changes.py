"""Small changes to the finished dairy, each with the finding that it must lead to."""

import pytest

from core.gis.outlines import rectangle
from core.rules.weighing import conflicts_met
from tests.support import example_content
from tests.worksheets.map.support import draw, point
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, finding, result, status, unreachable
from tools.entry import Typist
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import Shape
from worksheets.shared.site.facility import Permit, Site
from worksheets.siting.records.odor import OdorSource
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.spreading.pages.enforcement import is_met
from worksheets.spreading.records.applications import Application, Planned
from worksheets.spreading.records.notices import Case
from worksheets.storage.calc.climate import county
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.structures import Design, Storage


@pytest.fixture
def farm():
    return Typist(example_content())


def redraw(farm, name, outline):
    farm.remove(Shape, f"Livestock structure or lot · {name}")
    draw(farm, "structure", outline, name)


@pytest.mark.parametrize(
    ("recorded", "expected"), [(40, MET), (45, MET), (46, NEEDS_INPUT), (1500, NEEDS_INPUT), (None, NEEDS_INPUT)]
)
def test_a_lined_ponds_record_is_open_while_karst_is_drawn_nearer(farm, recorded, expected):
    """Pond A's east edge is at 940 ft, so the sinkhole is 40 ft away."""
    draw(farm, "karst", point(980, 320))
    farm.enter(Construction, structure="Pond A", karst=recorded)
    assert status(farm, "siting.storage-record", "Pond A") is expected
    assert unreachable(farm) == []


def test_storage_drawn_too_small_cannot_pass_a_setback_that_its_design_could_fail(farm):
    """The outline is 510 ft from the south line. A top of 360 × 260 ft could reach 445 ft nearer."""
    redraw(farm, "Pond B", rectangle((610, 0), 20, 20))
    assert status(farm, "siting.storage-line-setback", "Pond B") is NEEDS_INPUT
    assert status(farm, "siting.storage-line-setback", "Pond A") is MET
    assert status(farm, "siting.municipal-well", "Pond B") is MET
    assert unreachable(farm) == []


def test_storage_designed_far_smaller_than_it_is_drawn_cannot_pass_the_odor_score_on_its_design(farm):
    redraw(farm, "Pond B", rectangle((460, 0), 1000, 700))
    assert result(farm, "siting.odor-score") is NEEDS_INPUT
    assert "drawn as 700,000" in finding(farm, "siting.odor-score").message
    assert unreachable(farm) == []


@pytest.mark.parametrize(
    ("practices", "stated_open", "expected"),
    [
        pytest.param("F6", None, NEEDS_INPUT, id="no cover on worksheet 2"),
        pytest.param("F4", None, MET, id="cover on worksheet 2"),
        pytest.param("F4", True, NEEDS_INPUT, id="open on worksheet 4"),
    ],
)
def test_a_roof_that_saves_the_balance_must_show_on_the_other_worksheets(farm, practices, stated_open, expected):
    farm.enter(AsBuilt, structure="Pond A", floor=816)
    assert status(farm, "siting.storage-balance", "Pond A") is NOT_MET
    farm.enter(Design, structure="Pond A", roofed=True)
    farm.enter(OdorSource, structure="Pond A", practices=practices)
    farm.enter(Storage, structure="Pond A", is_open=stated_open)
    assert status(farm, "siting.storage-balance", "Pond A") is expected


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        pytest.param("Kewaunee County", 0, id="the same county"),
        pytest.param("Example", 0, id="no known county"),
        pytest.param("Dane", 1, id="another county"),
    ],
)
def test_the_county_for_precipitation_is_weighed_against_the_sites(farm, named, expected):
    farm.enter(Site, county=named)
    with conflicts_met(farm.book) as met:
        county(farm.book)
        assert len(met()) == expected


@pytest.mark.parametrize(
    ("loss", "tolerable", "expected"),
    [
        pytest.param(5, 5, MET, id="loss at a T of 5"),
        pytest.param(4, 50, MET, id="loss under 5 with an unlikely T"),
        pytest.param(6, 6, NEEDS_INPUT, id="loss over 5 with an unlikely T"),
        pytest.param(60, 50, NOT_MET, id="loss over even that T"),
    ],
)
def test_no_soil_tolerates_more_than_five_tons(farm, loss, tolerable, expected):
    farm.enter(CropField, name="Ridge", soil_loss=loss, tolerable=tolerable)
    assert result(farm, "spreading.tolerable-loss") is expected


@pytest.mark.parametrize(("issued", "expected"), [("2026-12-01", MET), (None, MET), ("2026-12-02", NOT_MET)])
def test_a_large_cafo_holds_no_permit_that_is_yet_to_be_issued(farm, issued, expected):
    farm.enter(Permit, number="WI-0000000", issued=issued)
    assert result(farm, "spreading.cafo-size") is expected


@pytest.mark.parametrize(
    ("second_day", "expected"), [("2023-05-01", NOT_MET), ("2023-05-03", NOT_MET), ("2023-05-04", MET)]
)
def test_nine_million_gallons_cannot_leave_a_pond_of_six_in_three_days(farm, second_day, expected):
    for day, field in (("2023-05-01", "West"), (second_day, "Highway")):
        farm.enter(Application, date=day, field=field, source="Pond A", amount=4_500_000, unit="gal")
    assert status(farm, "spreading.source-covers", "Pond A") is expected


@pytest.mark.parametrize(
    ("entries", "standard"),
    [
        pytest.param({"samples": 2}, "151.07", id="too few soil samples"),
        pytest.param({"stream": 2}, "151.03", id="inside the tillage setback"),
    ],
)
def test_one_fields_failure_is_not_held_against_another(farm, entries, standard):
    own, other = (farm.enter(Case, field=name, standard=standard) for name in ("Highway", "West"))
    before = is_met(farm.book, other).status
    farm.enter(CropField, name="Highway", **entries)
    assert (is_met(farm.book, own).status, is_met(farm.book, other).status) == (NOT_MET, before)
    assert before is not NOT_MET


@pytest.mark.parametrize(
    ("change", "planned", "expected"),
    [
        pytest.param(None, False, NOT_MET, id="no reason"),
        pytest.param("TBD", False, NOT_MET, id="a placeholder"),
        pytest.param("A buyer takes it all.", False, MET, id="a reason"),
        pytest.param("A buyer.", True, NOT_MET, id="a reason, but spreading is still planned"),
    ],
)
def test_a_farm_that_will_stop_spreading_keeps_line_2a_with_a_reason(farm, change, planned, expected):
    farm.enter(LandBase, spread=0, other=100, other_ways="It goes to Example Digester.", change=change)
    if not planned:
        farm.remove(Planned)
    assert result(farm, "siting.disposal-shares") is expected
