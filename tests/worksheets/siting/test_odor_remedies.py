from fractions import Fraction
from itertools import combinations
from math import prod

import pytest

from tests.worksheets.support import MET, NOT_MET, apply, barn, finding, findings, odor_farm, status
from worksheets.siting.records.application import OdorPlan

SCORE = "siting.odor-score"

# The search is checked against every combination, worked here in fractions for the first 1,000 ft of Chart 1.
# fmt: off
NUMBERS = {"DBBP": 2, "DBSC": 4, "WSLT": 13, "WSST": 28, "ALPV": 4}
TENTHS = {
    "housing": {"A1": 8, "B1": 1, "B3": 4, "C1": 9, "D1": 9},
    "storage": {"E1": 2, "E2": 8, "E4": 6, "E5": 1, "F1": 3, "F2": 4, "F3": 5, "F4": 1, "F5": 3, "F6": 9, "G1": 9},
    "lot": {"H1": 4, "H2": 5, "I1": 8, "J1": 9},
}
BANDS = {
    0: 505, 100: 506, 150: 511, 200: 516, 250: 521, 300: 527, 350: 534, 400: 541, 450: 548, 500: 560, 600: 577,
    700: 595, 800: 615, 900: 636,
}
# fmt: on


def pond(area, feet, name="Pond", code="WSLT", practices=None):
    return (name, "storage", code, area, practices, feet)


FARMS = {
    "one pond": [barn(60_000, 800, "DBSC"), pond(180_000, 800)],
    "two ponds": [pond(150_000, 300), pond(150_000, 400, "Second pond"), ("Lot", "lot", "ALPV", 20_000, None, 300)],
    "three barns": [barn(250_000, 50, "DBSC", name=f"Barn {number}") for number in (1, 2, 3)],
    "a near barn and far ponds": [
        barn(300_000, 50, "DBSC"),
        barn(300_000, 50, "DBSC", name="Second barn"),
        pond(120_000, 990),
    ],
    "small near sources and large far ones": [
        barn(150_000, 50, "DBSC"),
        barn(150_000, 50, "DBSC", name="Second barn"),
        *(pond(50_000, 990, f"Pond {number}") for number in (1, 2, 3)),
    ],
}


def passes(sources, added):
    odors = [
        NUMBERS[code] * Fraction(area, 10_000) * prod(Fraction(TENTHS[kind][p], 10) for on, p in added if on == name)
        for name, kind, code, area, _, _ in sources
    ]
    feet = sum(odor * source[5] for odor, source in zip(odors, sources, strict=True)) / sum(odors)
    return BANDS[max(start for start in BANDS if start <= feet)] + 80 - sum(odors) >= 500


def fewest_practices(sources):
    choices = [(name, practice) for name, kind, *_ in sources for practice in TENTHS[kind]]
    for size in range(5):
        for added in combinations(choices, size):
            if len({(name, practice[0]) for name, practice in added}) == size and passes(sources, added):
                return size
    return None


def assert_each_remedy_passes(sources):
    remedies = finding(odor_farm(*sources), SCORE).remedies
    assert remedies
    for remedy in remedies:
        farm = odor_farm(*sources)
        apply(farm, remedy)
        assert status(farm, SCORE) is MET, remedy.description
        assert {each.status for each in findings(farm, "siting.odor-practices")} == {MET}, remedy.description


@pytest.mark.parametrize("sources", FARMS.values(), ids=FARMS)
def test_each_remedy_passes_once_applied(sources):
    assert_each_remedy_passes(sources)


@pytest.mark.parametrize("sources", FARMS.values(), ids=FARMS)
def test_remedies_are_the_smallest_sets(sources):
    remedies = finding(odor_farm(*sources), SCORE).remedies
    assert {sum(len(ticked) for *_, ticked in each.entries) for each in remedies} == {fewest_practices(sources)}


def test_a_remedy_replaces_a_practice_of_its_own_group():
    assert_each_remedy_passes([pond(150_000, 50, practices="F6; G1")])


def test_a_remedy_does_not_remove_the_treatment_that_a_flush_relies_on():
    assert_each_remedy_passes([barn(250_000, 50, "DBSC", "B4"), pond(100_000, 50, practices="F1")])


def test_nothing_is_offered_where_nothing_passes():
    found = finding(odor_farm(barn(90_000_000, 50)), SCORE)
    assert (found.status, list(found.remedies)) == (NOT_MET, [])


def test_remedies_are_offered_while_the_odor_plan_is_unanswered():
    farm = odor_farm(pond(150_000, 50))
    farm.enter(OdorPlan, included=None)
    found = finding(farm, SCORE)
    assert found.status is NOT_MET
    assert found.remedies
