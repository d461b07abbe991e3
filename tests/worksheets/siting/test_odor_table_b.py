from decimal import Decimal
from itertools import pairwise

import pytest

from tests.worksheets.support import HOME, MET, barn, finding, odor_farm
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.odor_score import odor_score, scoring
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.odor import Distance, OdorChoices

# fmt: off
CHART_1 = [
    (0, 505, 503), (100, 506, 504), (150, 511, 507), (200, 516, 510), (250, 521, 514), (300, 527, 518),
    (350, 534, 523), (400, 541, 528), (450, 548, 533), (500, 560, 542), (600, 577, 555), (700, 595, 569),
    (800, 615, 585), (900, 636, 601), (1000, 658, 619), (1100, 681, 637), (1200, 705, 657), (1300, 730, None),
    (1400, 756, None), (1500, 783, None), (1600, 810, None), (1700, 839, None), (1800, 868, None),
    (1900, 899, None), (2000, 930, None), (2100, 962, None), (2200, 994, None), (2300, 1027, None),
    (2400, 1061, None), (2500, 1123, None), (2750, 1214, None), (3000, 1309, None), (3250, None, None),
]
WIND = {"N": "1.0", "NE": "1.0", "E": "1.1", "SE": "1.2", "S": "1.2", "SW": "1.2", "W": "1.3", "NW": "1.1"}
# fmt: on


def separation(farm):
    return scoring(farm.book, None).separation.value


def test_the_worked_illustration():
    farm = odor_farm(
        ("Barn", "housing", "DBSC", 60_000, "A1", 900),
        ("Pit", "storage", "WSLT", 90_000, "F5", 1100),
        ("Lot", "lot", "ALPV", 10_000, None, 800),
        direction="E",
    )
    worked, found = scoring(farm.book, None), finding(farm, "siting.odor-score")
    assert (worked.odor.value, worked.governing.moment.value, worked.separation.value) == (Decimal("58.3"), 59_090, 681)
    assert round(worked.governing.adjusted.value, 1) == Decimal("1114.9")
    assert (found.status, found.comparison.actual.value) == (MET, Decimal("702.7"))
    assert found.unverified


@pytest.mark.parametrize(("band", "following"), list(pairwise(CHART_1)), ids=lambda band: str(band[0]))
def test_both_edges_of_a_chart_1_band(band, following):
    start, low, high = band
    farm = odor_farm(barn())
    for feet in (start, following[0] - Decimal("0.01")):
        farm.enter(Distance, structure="Barn", neighbor=HOME, feet=feet)
        for residences, expected in ((5, low), (6, high or 657)):
            farm.enter(OdorChoices, residences=residences)
            assert separation(farm) == expected


def test_the_last_row_stands_past_the_end_of_the_chart():
    assert separation(odor_farm(barn(feet=9000))) == 1309


@pytest.mark.parametrize(("direction", "multiplier"), WIND.items())
def test_wind_multiplier(direction, multiplier):
    farm = odor_farm(barn(feet=1000), direction=direction)
    assert scoring(farm.book, None).governing.adjusted.value == 1000 * Decimal(multiplier)


def test_a_recurring_weighted_distance_lands_exactly_on_a_band_edge():
    # 3,250 / 3 x 1.2 is 1,300, and 1,299.99... if the division comes first.
    farm = odor_farm(barn(5000, 1250), barn(10_000, 1000, name="Second barn"), direction="S")
    assert separation(farm) == 730


@pytest.mark.parametrize(
    ("residences", "high_use", "expected"),
    [
        pytest.param(5, 0, 658, id="five homes are low"),
        pytest.param(6, 0, 619, id="six homes are high"),
        pytest.param(0, 1, 619, id="one high-use building is high"),
        pytest.param(None, 1, 619, id="a high-use building decides alone"),
        pytest.param(6, None, 619, id="six homes decide alone"),
        pytest.param(5, None, None, id="high-use count is blank"),
        pytest.param(None, 0, None, id="count of homes is blank"),
    ],
)
def test_density(residences, high_use, expected):
    farm = odor_farm(barn(feet=1000))
    farm.enter(OdorChoices, residences=residences, high_use=high_use)
    assert separation(farm) == expected


@pytest.mark.parametrize(("included", "expected"), [(False, 658 + 80 - 2), (True, 658 + 100 - 2), (None, None)])
def test_credits(included, expected):
    farm = odor_farm(barn(feet=1000))
    farm.enter(OdorPlan, included=included)
    assert odor_score(farm.book, None).value == expected


@pytest.mark.parametrize(
    ("standing", "feet", "expected"),
    [
        ("affected", 900, 636),
        ("affected", 1100, 658),
        ("affected", None, None),
        (None, 900, 636),
        ("owned", 100, 658),
        ("excluded", 100, 658),
    ],
)
def test_the_affected_neighbor_with_the_lowest_weighted_distance_is_used(standing, feet, expected):
    farm = odor_farm(barn(feet=1000))
    farm.enter(Neighbor, name="Example Cottage", building="residence", standing=standing, direction="N")
    farm.enter(Distance, structure="Barn", neighbor="Example Cottage", feet=feet)
    assert separation(farm) == expected


@pytest.mark.parametrize(
    ("entries", "odor"),
    [
        pytest.param({"kind": "feed"}, 2, id="feed storage does not"),
        pytest.param({"kind": "other"}, 2, id="a parlor does not"),
        pytest.param({"kind": "under-barn"}, 2, id="an under-barn pit does not"),
        pytest.param({"kind": "digester"}, 2, id="a digester does not"),
        pytest.param({"stage": "closing"}, 2, id="a barn to be closed does not"),
        pytest.param({"stage": "new"}, 4, id="a new barn does"),
        pytest.param({"kind": None}, None, id="kind is blank"),
        pytest.param({"area": None}, None, id="area is blank"),
    ],
)
def test_what_adds_to_the_predicted_odor(entries, odor):
    farm = odor_farm(barn(), barn(name="Second"))
    farm.enter(Structure, name="Second", **entries)
    assert scoring(farm.book, None).odor.value == odor
