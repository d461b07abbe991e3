"""Typed entries that a drawing disputes. Expected values are by plain geometry."""

import pytest

from core.gis.outlines import rectangle
from core.model.book import Extent
from core.model.conflicts import Settlement
from core.model.edits import Edit
from core.rules.weighing import conflicts_met
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.support import example_content
from tests.worksheets.map.support import confirm, draw, line, point
from tests.worksheets.spreading.support import FIELD, ask, on_bedrock, spread, stacked
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, finding, outcome, result, status
from tools.entry import Typist
from worksheets.shared.map.records import Shape, Survey, Surveyed
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.odor import OdorChoices
from worksheets.spreading.rules.advice import Answer

cases = pytest.mark.parametrize
SETBACKS, SCORE = "spreading.bedrock-setbacks", "siting.odor-score"


def forty(layer, outline, **field):
    """From 0 to 1,320 ft east and north, on Silurian bedrock."""
    made = on_bedrock(10, **field)
    draw(made, "field", rectangle((660, 660), 1320, 1320), FIELD)
    draw(made, layer, outline)
    return made


def without(made, layer):
    made.enter(Survey, whole=";".join(each for each in Surveyed if each != layer))
    return made


@cases("layer", ["community-well", "public-well", "private-well", "karst"])
def test_a_well_drawn_in_a_field_that_is_spread_whole_opens_its_setback(layer):
    found = outcome(spread(forty(layer, point(660, 660))), SETBACKS)
    assert found.status is NEEDS_INPUT
    assert "2,500 ft as entered, but 0 ft from the map" in found.message


@cases(("spreadable", "covered", "expected"), [(35, 35, MET), (37, 35, NEEDS_INPUT), (35, 37, NEEDS_INPUT)])
def test_the_acres_must_fit_outside_the_setback(spreadable, covered, expected):
    """A circle of 250 ft is 4.5 acres."""
    made = spread(forty("private-well", point(660, 660), spreadable=spreadable), acres=covered)
    assert result(made, SETBACKS) is expected


@cases(("feet", "expected"), [(980, NEEDS_INPUT), (990, MET), (1001, MET)])
def test_a_traced_edge_may_lie_15_ft_inside_a_setback(feet, expected):
    assert result(spread(forty("community-well", point(-feet, 660))), SETBACKS) is expected


def test_a_reason_keeps_the_typed_distance():
    made = spread(forty("community-well", point(-500, 660)))
    (conflict,) = outcome(made, SETBACKS).verdict.turning.conflicts
    made.book.apply(Edit(made.book, "").set(conflict.settlement, Settlement.reason, "The well was filled.").changes())
    assert result(made, SETBACKS) is MET


def test_a_disputed_log_rechecks_to_the_same_findings():
    made = spread(forty("community-well", point(660, 660)), established=True, method="surface", pre_tillage=False)
    spread(spread(made, date="2026-06-20", frozen=True), date="2026-06-20")
    printout = Printout(made.book, report := REPORTS["spreading-log"].about("2026"))
    rechecked = report.findings_of(made.book.copy(records=printout.records, extent=Extent.FILING))
    assert [(each.key, each.status) for each in rechecked] == [(each.key, each.status) for each in printout.findings]


def test_no_go_for_a_field_with_a_well_drawn_in_it():
    assert ask(forty("community-well", point(660, 660))).answer is Answer.UNKNOWN


def test_no_go_for_more_spreadable_acres_than_are_drawn():
    made = forty("barred", rectangle((330, 660), 660, 1320), spreadable=40)
    confirm(made)
    assert ask(made).answer is Answer.UNKNOWN


def test_no_point_of_a_stacks_field_is_as_far_from_a_lake_as_is_typed():
    """No point is more than 660 ft from a line through the middle."""
    made = stacked(forty("lake", line((660, -500), (660, 2000))))
    assert result(made, "spreading.stack-water-area") is NEEDS_INPUT


def test_a_distance_typed_past_a_line_drawn_beyond_the_maps_reach_is_open():
    made = Typist(example_content())
    made.enter(Survey, reach=100)
    draw(made, "property-line", line((1160, -500), (1160, 500)))
    made.enter(Structure, name="Pond B", property_line=400, road=400)
    assert "but 200 ft" in finding(made, "siting.storage-line-setback", "Pond B").message


def test_distances_to_neighbors_pass_only_on_a_confirmed_layer():
    made = Typist(example_content())
    made.enter(OdorChoices, residences=2, high_use=0)
    assert result(made, SCORE) is MET
    assert result(without(made, "neighbor"), SCORE) is NEEDS_INPUT


def test_neighbors_drawn_on_an_unconfirmed_layer_dispute_a_smaller_count():
    made = without(Typist(example_content()), "neighbor")
    made.enter(OdorChoices, residences=0)
    with conflicts_met(made.book) as met:
        assert made.book.form(OdorChoices).residences.value == 0
        # Only Residence E1, 590 ft from Pond B, is within 1,300 ft.
        assert [each.other.value for each in met()] == [1]


def test_a_residence_drawn_and_not_listed_opens_the_map_and_the_score():
    made = Typist(example_content())
    made.enter(Shape, layer="neighbor", outline=point(1400, 0))
    assert (result(made, "map.layers"), result(made, SCORE).is_open) == (NOT_MET, True)


def test_a_residence_beyond_the_property_line_is_not_simply_the_operators():
    made = Typist(example_content())
    draw(made, "neighbor", point(1390, 0), "Example Cottage", building="residence", standing="affected")
    assert result(made, SCORE).is_open
    made.enter(Neighbor, name="Example Cottage", standing="owned")
    assert result(made, SCORE) is NEEDS_INPUT


@cases(("length", "expected"), [(11_999, None), (12_000, None), (12_001, NEEDS_APPROVAL)])
def test_storage_may_be_drawn_a_quarter_larger_than_its_top(length, expected):
    """The pad is designed as 120 × 80 ft, and 125% of 9,600 ft² is 12,000."""
    made = Typist(example_content())
    made.remove(Shape, "Livestock structure or lot · Stacking pad")
    draw(made, "structure", rectangle((0, 0), length, 1), "Stacking pad")
    assert status(made, "map.drawn-size") is expected
