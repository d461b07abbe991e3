import pytest

from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    dairy,
    missing,
    sized,
    status,
    unreachable,
)
from worksheets.siting.records.approval import EarlierApproval, Ordinance, Proposal

NEEDED, NOT_NEEDED = ADVICE, NOT_APPLICABLE
RULE = "siting.approval-needed"


@pytest.mark.parametrize(
    ("project", "baseline", "units", "expected"),
    [
        pytest.param("new", None, "499.9", NOT_NEEDED, id="new, under the threshold"),
        pytest.param("new", None, 500, NEEDED, id="new, at the threshold"),
        pytest.param("new", 600, 501, NEEDED, id="new, whatever was kept before"),
        pytest.param("expanded", 600, 719, NOT_NEEDED, id="grows under 20%"),
        pytest.param("expanded", 600, 720, NOT_NEEDED, id="grows exactly 20%"),
        pytest.param("expanded", 600, "720.1", NEEDED, id="grows over 20%"),
        pytest.param("expanded", 200, 450, NOT_NEEDED, id="doubles but stays under the threshold"),
        pytest.param("expanded", None, 450, NOT_NEEDED, id="under the threshold with no baseline"),
        pytest.param("expanded", None, 720, NEEDS_INPUT, id="over the threshold with no baseline"),
        pytest.param(None, 600, 720, NEEDS_INPUT, id="not said to be new or expanded"),
    ],
)
def test_state_threshold_and_twenty_percent_growth(project, baseline, units, expected):
    farm = sized(units)
    farm.enter(Proposal, project=project, baseline=baseline)
    assert status(farm, RULE) is expected


@pytest.mark.parametrize(
    ("threshold", "zoned", "adopted", "units", "expected", "threshold_note"),
    [
        pytest.param(400, True, "2003-07-18", 450, NEEDED, None, id="past a valid lower threshold"),
        pytest.param(400, True, "2003-07-18", 400, NOT_NEEDED, None, id="at a valid lower threshold"),
        pytest.param(400, True, "2003-07-18", "400.1", NEEDED, None, id="just past a valid lower threshold"),
        pytest.param(400, True, "2003-07-19", 450, NOT_NEEDED, ADVICE, id="lower threshold adopted a day late"),
        pytest.param(400, False, None, 450, NOT_NEEDED, ADVICE, id="lower threshold not in zoning"),
        pytest.param(400, True, None, 450, NEEDS_INPUT, None, id="lower threshold with no date"),
        pytest.param(400, None, None, 500, NEEDED, None, id="at the State's threshold anyway"),
        pytest.param(750, None, None, 749, NOT_NEEDED, None, id="under a higher threshold"),
        pytest.param(750, None, None, 750, NEEDED, None, id="at a higher threshold"),
        pytest.param(None, None, None, 600, NEEDS_INPUT, None, id="local threshold is blank"),
    ],
)
def test_local_threshold_on_growth_from_200(threshold, zoned, adopted, units, expected, threshold_note):
    farm = sized(units)
    farm.enter(Proposal, baseline=200)
    farm.enter(Ordinance, own_threshold=True, threshold=threshold, threshold_zoned=zoned, threshold_adopted=adopted)
    assert (status(farm, RULE), status(farm, "siting.local-threshold")) == (expected, threshold_note)


def test_a_blank_local_threshold_asks_only_for_what_the_page_shows():
    farm = sized(450)
    farm.enter(Proposal, baseline=200)
    farm.enter(Ordinance, own_threshold=True)
    assert unreachable(farm) == []


def test_a_hidden_local_threshold_is_ignored():
    farm = dairy()
    farm.enter(Ordinance, own_threshold=False, threshold=5000)
    assert status(farm, RULE) is NEEDED


@pytest.mark.parametrize(("approved", "expected"), [(899, NEEDED), (900, NOT_NEEDED), (None, NEEDS_INPUT)])
def test_an_earlier_approval_replaces_the_twenty_percent(approved, expected):
    farm = sized(900)
    farm.enter(Proposal, baseline=880)
    farm.enter(EarlierApproval, name="Example approval", granted="2010-01-01", animal_units=approved)
    assert status(farm, RULE) is expected


@pytest.mark.parametrize("field", ["requires_approval", "own_threshold"])
def test_a_blank_about_the_ordinance_is_named(field):
    farm = dairy()
    farm.enter(Ordinance, **{field: None})
    assert missing(farm, RULE) == {field}


def test_no_approval_where_the_ordinance_asks_for_none():
    farm = dairy(dairy_cows=None)
    farm.enter(Ordinance, requires_approval=False)
    assert status(farm, RULE) is NOT_NEEDED


@pytest.mark.parametrize(
    ("local", "units", "expected"),
    [
        pytest.param(None, "499.9", None, id="under the State's"),
        pytest.param(None, 500, ADVICE, id="at the State's"),
        pytest.param(None, "500.1", None, id="over the State's"),
        pytest.param(750, 500, None, id="at the State's, under a higher one"),
        pytest.param(750, 750, ADVICE, id="at a higher local one"),
    ],
)
def test_exactly_at_the_threshold(local, units, expected):
    farm = sized(units)
    farm.enter(Ordinance, own_threshold=local is not None, threshold=local)
    assert status(farm, "siting.at-threshold") is expected


@pytest.mark.parametrize(
    ("stricter", "standards", "meets", "expected"),
    [
        pytest.param(False, None, False, NOT_APPLICABLE, id="the ordinance has none"),
        pytest.param(None, None, None, NEEDS_INPUT, id="unanswered"),
        pytest.param(True, "Example standard", True, MET, id="described and met"),
        pytest.param(True, None, True, NEEDS_INPUT, id="met but not described"),
        pytest.param(True, "Example standard", None, NEEDS_INPUT, id="described but unanswered"),
        pytest.param(True, None, False, NOT_MET, id="not met"),
    ],
)
def test_stricter_local_standards(stricter, standards, meets, expected):
    farm = dairy()
    farm.enter(Ordinance, stricter=stricter, stricter_standards=standards, meets_stricter=meets)
    assert status(farm, "siting.local-standards") is expected


@pytest.mark.parametrize(
    ("granted", "expected"),
    [("2026-11-30", NOT_NEEDED), ("2026-12-01", NOT_NEEDED), ("2026-12-02", NOT_MET), (None, NEEDS_INPUT)],
)
def test_an_approval_not_yet_granted_spares_no_application(granted, expected):
    farm = sized(900)
    farm.enter(EarlierApproval, name="Example approval", granted=granted, animal_units=900)
    assert status(farm, RULE) is expected
