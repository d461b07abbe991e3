from decimal import Decimal

import pytest

from tests.worksheets.storage.support import farm_with
from tests.worksheets.support import (
    ADVICE,
    HOME,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    barn,
    dairy,
    finding,
    missing,
    odor_farm,
    paper,
    permitted,
    sized,
    status,
    unreachable,
)
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import Inventory, OdorPlan, ResponsePlan, TrainingPlan
from worksheets.siting.records.approval import EarlierApproval, Proposal
from worksheets.siting.records.odor import Bearing, Cluster, ClusterGap, Distance, OdorChoices, OdorSource

SCORE, EXEMPTION, DENSITY = "siting.odor-score", "siting.odor-exemption", "siting.odor-density"
COTTAGE = "Example Cottage"


def scoring_exactly(score):
    """At 50 ft, separation and credits come to 585."""
    return odor_farm(barn((585 - Decimal(score)) * 5000, 50))


def add_neighbor(farm, feet, **entries):
    farm.enter(Neighbor, name=COTTAGE, **{"building": "residence", "standing": "affected", "direction": "N", **entries})
    farm.enter(Distance, structure="Barn", neighbor=COTTAGE, feet=feet)
    return farm


@pytest.mark.parametrize(
    ("score", "expected"),
    [("500.1", MET), ("500", MET), ("499.6", NEEDS_APPROVAL), ("470", NEEDS_APPROVAL), ("469.6", NOT_MET)],
)
def test_outcome(score, expected):
    found = finding(scoring_exactly(score), SCORE)
    assert (found.status, found.comparison.actual.value) == (expected, Decimal(score))
    assert found.unverified


@pytest.mark.parametrize(("without_plan", "expected"), [(449, NOT_MET), (450, NEEDS_INPUT), (490, NEEDS_INPUT)])
def test_a_score_that_fails_with_or_without_the_odor_plan(without_plan, expected):
    farm = scoring_exactly(without_plan)
    farm.enter(OdorPlan, included=None)
    assert status(farm, SCORE) is expected


@pytest.mark.parametrize(
    ("kind", "entries", "field"),
    [
        pytest.param(TrainingPlan, {}, "presenters", id="training plan"),
        pytest.param(ResponsePlan, {}, "responders", id="response plan"),
        pytest.param(OdorPlan, {"included": True}, "dust", id="odor plan"),
        pytest.param(Inventory, {}, "all_listed", id="list of structures"),
        pytest.param(OdorChoices, {}, "neighbors_listed", id="list of neighbors"),
        pytest.param(OdorChoices, {}, "residences", id="count of residences"),
        pytest.param(Neighbor, {"name": HOME}, "direction", id="neighbor's direction"),
        pytest.param(Structure, {"name": "Barn"}, "area", id="barn's area"),
        pytest.param(OdorSource, {"structure": "Barn"}, "code", id="barn's type"),
    ],
)
def test_a_good_score_does_not_pass_on_a_blank(kind, entries, field):
    farm = odor_farm(barn())
    farm.enter(kind, **entries, **{field: None})
    assert missing(farm, SCORE) == {field}


def test_a_bad_score_fails_while_a_plan_is_unfinished():
    farm = scoring_exactly(400)
    farm.enter(TrainingPlan, presenters=None)
    assert status(farm, SCORE) is NOT_MET


def test_no_odor_gives_no_score():
    assert status(odor_farm(("Parlor", "other", None, 5000, None, 500)), SCORE) is NEEDS_INPUT


@pytest.mark.parametrize(
    ("project", "units", "expected", "paragraph"),
    [
        pytest.param("new", "499.9", MET, "(a)", id="new, under 500"),
        pytest.param("new", 500, NOT_APPLICABLE, "", id="new, at 500"),
        pytest.param("expanded", "999.9", MET, "(b)", id="expanded, under 1,000"),
        pytest.param("expanded", 1000, NOT_APPLICABLE, "", id="expanded, at 1,000"),
        pytest.param(None, 700, NEEDS_INPUT, "", id="unanswered where it matters"),
        pytest.param(None, 1000, NOT_APPLICABLE, "", id="unanswered where it does not"),
    ],
)
def test_exemption_by_size(project, units, expected, paragraph):
    farm = sized(units)
    farm.enter(Proposal, project=project)
    found = finding(farm, EXEMPTION)
    assert (found.status, found.citation) == (expected, f"ATCP 51.14(2){paragraph}")
    assert (status(farm, SCORE) is NOT_APPLICABLE) is (expected is MET)


def test_2499_pigs_are_exempt_on_checked_figures_alone():
    farm = odor_farm(barn(code="PFSF"), market_pigs=2499)
    found = finding(farm, EXEMPTION)
    assert (found.status, found.unverified) == (MET, [])
    farm.enter(OdorChoices, voluntary=True)
    assert status(farm, SCORE) is MET


@pytest.mark.parametrize(
    ("feet", "expected", "doubt"),
    [("2499.9", NOT_APPLICABLE, None), (2500, MET, NEEDS_APPROVAL), ("2500.1", MET, None), (None, NEEDS_INPUT, None)],
)
def test_exemption_by_distance_counts_unscored_structures(feet, expected, doubt):
    farm = odor_farm(barn(feet=3000), ("Parlor", "other", None, 5000, None, feet))
    farm.enter(OdorChoices, residences=0)
    assert (status(farm, EXEMPTION), status(farm, "siting.odor-exemption-edge")) == (expected, doubt)


@pytest.mark.parametrize(("listed", "expected"), [(True, MET), (None, NEEDS_INPUT), (False, NOT_APPLICABLE)])
def test_an_empty_list_of_neighbors_exempts_only_once_it_is_vouched_for(listed, expected):
    farm = odor_farm(barn())
    farm.remove(Neighbor)
    farm.enter(OdorChoices, neighbors_listed=listed, residences=0)
    assert status(farm, EXEMPTION) is expected


@pytest.mark.parametrize(
    ("entries", "under_chapter", "expected"),
    [
        pytest.param({"standing": "owned"}, None, MET, id="owned by the operator"),
        pytest.param({"standing": "excluded", "agreed": "2026-01-01"}, None, MET, id="exclusion agreed"),
        pytest.param({"standing": "excluded"}, None, NEEDS_INPUT, id="exclusion not dated"),
        pytest.param({"standing": "later"}, None, NOT_MET, id="later, with no earlier approval"),
        pytest.param({"standing": "later"}, False, NOT_MET, id="later, after an approval outside the chapter"),
        pytest.param({"standing": "later"}, True, MET, id="later, after an approval under the chapter"),
    ],
)
def test_who_may_be_left_out_of_the_score(entries, under_chapter, expected):
    farm = add_neighbor(odor_farm(barn()), 100, **entries)
    if under_chapter is not None:
        farm.enter(EarlierApproval, name="Example approval", granted="2010-01-01", under_chapter=under_chapter)
    assert (status(farm, "siting.neighbors"), status(farm, SCORE)) == (expected, expected)


def test_an_exclusion_not_yet_agreed_does_not_exempt():
    farm = odor_farm(barn())
    farm.enter(Neighbor, name=HOME, standing="excluded", agreed="2027-06-01")
    farm.enter(OdorChoices, residences=0)
    assert status(farm, EXEMPTION) is not MET


def test_only_an_expansion_may_leave_out_later_neighbors():
    farm = add_neighbor(odor_farm(barn()), 100, standing="later")
    farm.enter(EarlierApproval, name="Example approval", granted="2010-01-01", under_chapter=True)
    farm.enter(Proposal, project="new")
    assert status(farm, SCORE) is not MET


@pytest.mark.parametrize("building", ["residence", "high-use"])
@pytest.mark.parametrize(("feet", "expected"), [(1300, NOT_MET), ("1300.1", MET)])
def test_the_density_counts_include_the_neighbors_listed(building, feet, expected):
    farm = add_neighbor(odor_farm(barn()), feet, building=building)
    assert (status(farm, DENSITY), status(farm, SCORE)) == (expected, expected)


def test_a_blank_distance_does_not_put_a_school_outside_the_density_radius():
    farm = add_neighbor(odor_farm(barn(), ("Parlor", "other", None, 5000, None, 1000)), 1350, building="high-use")
    assert status(farm, DENSITY) is NEEDS_INPUT


def clustered(gap, far_area=10_000):
    farm = odor_farm(barn(), barn(far_area, 50, name="Heifer barn"))
    for cluster, name in (("Milking", "Barn"), ("Heifers", "Heifer barn")):
        farm.enter(Cluster, name=cluster, residences=1, high_use=0)
        farm.enter(OdorSource, structure=name, cluster=cluster)
        farm.enter(Bearing, cluster=cluster, neighbor=HOME, direction="N")
    farm.enter(ClusterGap, cluster="Heifers", other="Milking", gap=gap)
    return farm


@pytest.mark.parametrize(
    ("gap", "expected", "doubt"),
    [("749.9", NOT_MET, None), (750, MET, NEEDS_APPROVAL), (800, MET, None), (None, NEEDS_INPUT, None)],
)
def test_clusters_are_750_ft_apart(gap, expected, doubt):
    farm = clustered(gap)
    assert (status(farm, "siting.clusters"), status(farm, SCORE, "Milking")) == (expected, expected)
    assert status(farm, "siting.cluster-edge") is doubt


def test_a_gap_entered_both_ways_round_counts_at_its_smaller():
    farm = clustered(400)
    farm.enter(ClusterGap, cluster="Milking", other="Heifers", gap=800)
    assert status(farm, "siting.clusters") is not MET


def test_each_cluster_has_its_own_score():
    farm = clustered(800, far_area=600_000)
    found = [finding(farm, SCORE, name) for name in ("Milking", "Heifers")]
    assert [(each.status, each.comparison.actual.value) for each in found] == [(MET, 736), (NOT_MET, 465)]


def test_an_unscored_structure_needs_a_cluster_too():
    farm = clustered(800)
    farm.enter(Structure, name="Parlor", kind="other", stage="existing")
    assert missing(farm, "siting.clusters") == {"cluster"}
    assert status(farm, SCORE, "Milking") is NEEDS_INPUT


def test_the_type_of_a_structure_in_no_cluster_yet_can_be_entered():
    farm = clustered(800)
    farm.enter(Structure, name="Lot", kind="lot", stage="existing", area=5000)
    assert unreachable(farm) == []


def test_deleting_a_cluster_does_not_drop_its_odor():
    farm = clustered(800, far_area=600_000)
    farm.remove(Cluster, "Heifers")
    assert status(farm, SCORE) is NEEDS_INPUT
    farm.enter(OdorSource, structure="Heifer barn", cluster="Milking")
    assert status(farm, "siting.clusters") is NOT_MET


@pytest.mark.parametrize(
    ("feet", "residences", "area", "expected"),
    [
        pytest.param(999, 6, 10_000, None, id="high density, on the chart"),
        pytest.param(1000, 6, 10_000, ADVICE, id="high density, off the chart"),
        pytest.param(1000, 6, 1_200_000, NEEDS_APPROVAL, id="off the chart and short of passing"),
        pytest.param(2499, 1, 10_000, None, id="low density, on the chart"),
        pytest.param(2500, 1, 10_000, ADVICE, id="low density, off the chart"),
    ],
)
def test_past_the_end_of_chart_1_to_the_west(feet, residences, area, expected):
    farm = odor_farm(barn(area, feet), direction="W")
    farm.enter(OdorChoices, residences=residences, voluntary=True)
    assert status(farm, "siting.odor-off-chart") is expected


@pytest.mark.parametrize(
    ("area", "direction", "expected"),
    [
        pytest.param(10_000, "W", None, id="same direction"),
        pytest.param(10_000, "N", ADVICE, id="lower score that still passes"),
        pytest.param(1_500_000, "N", NEEDS_APPROVAL, id="lower score that would not pass"),
    ],
)
def test_a_farther_neighbor_in_a_worse_direction(area, direction, expected):
    farm = add_neighbor(odor_farm(barn(area, 1000), direction="W"), 1050, direction=direction)
    farm.enter(OdorChoices, residences=2)
    assert (status(farm, SCORE), status(farm, "siting.odor-other-neighbor")) == (MET, expected)


@pytest.mark.parametrize(
    ("area", "feet", "expected"),
    [
        pytest.param(10_000, 1050, None, id="nothing moves"),
        pytest.param(10_000, "1099.6", ADVICE, id="the band moves"),
        pytest.param(425_040, 50, NEEDS_APPROVAL, id="unrounded area would fail"),
        pytest.param(427_000, 50, NEEDS_APPROVAL, id="rounded odor would pass"),
    ],
)
def test_rounding_that_would_move_the_band_or_the_outcome(area, feet, expected):
    assert status(odor_farm(barn(area, feet)), "siting.odor-rounding") is expected


@pytest.mark.parametrize("field", ["residences", "high_use"])
@pytest.mark.parametrize(("count", "expected"), [(0, MET), (1, NOT_APPLICABLE), (2, NOT_APPLICABLE), (None, MET)])
def test_a_facility_with_neighbors_counted_nearby_is_not_remote(field, count, expected):
    farm = odor_farm(barn())
    farm.enter(Neighbor, name=HOME, standing="owned")
    farm.enter(OdorChoices, **{"residences": 0, field: count})
    assert status(farm, EXEMPTION) is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize(("note", "expected"), [(None, NEEDS_INPUT), ("The nearest type", MET)])
def test_housing_left_out_under_another_species_size_needs_a_note(note, expected):
    farm = odor_farm(barn(), barn(14_000, code="PBLT", name="Shed"))
    farm.enter(OdorSource, structure="Shed", left_out="small", reason=note)
    assert (status(farm, "siting.odor-left-out"), status(farm, SCORE)) == (expected, expected)


@pytest.mark.parametrize(
    ("code", "days", "expected"),
    [
        pytest.param("WSLT", 182, NOT_MET, id="long-term, under six months"),
        pytest.param("WSLT", 183, MET, id="long-term, just six months"),
        pytest.param("WSLT", 184, MET, id="long-term, over six months"),
        pytest.param("WSLT", None, NEEDS_INPUT, id="long-term, size blank"),
        pytest.param("WSST", 182, MET, id="short-term"),
        pytest.param("WSSS", 183, NOT_MET, id="solid stack in a pit"),
    ],
)
def test_under_a_permit_the_type_chosen_may_not_contradict_the_design(code, days, expected):
    """1,000 cows fill each foot of its length in a day."""
    farm = permitted(farm_with(cows=1000, shape="pit", length=days, width=200, depth=10), issued="2020-01-01")
    permitted(farm, same_facility=True, copy=paper(dairy()))
    farm.enter(OdorChoices, voluntary=True)
    farm.enter(OdorSource, structure="Pond", code=code)
    assert status(farm, "siting.waste-permit-exemption") is MET
    assert status(farm, "siting.odor-source") is expected


@pytest.mark.parametrize(
    ("area", "note", "expected"),
    [(100, None, NEEDS_INPUT), (13_999, None, NEEDS_INPUT), (14_000, None, MET), (100, "They are on pasture.", MET)],
)
def test_a_barn_that_cannot_hold_the_herd_earns_no_score(area, note, expected):
    # 1,000 cows are 1,400 animal units.
    farm = odor_farm(barn(area), dairy_cows=1000)
    farm.enter(OdorSource, structure="Barn", reason=note)
    assert status(farm, SCORE) is expected
