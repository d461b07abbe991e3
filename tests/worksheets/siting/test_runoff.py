import pytest

from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    dairy,
    finding,
    missing,
    paper,
    status,
)
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.runoff import AnimalLot, Diversion, FeedStorage, ManurePile, Nonpoint, RunoffEngineer

PHOSPHORUS, SUBSURFACE = "siting.lot-phosphorus", "siting.feed-subsurface"
FAR = 5280


@pytest.mark.parametrize(
    ("pounds", "lake", "stream", "expected", "subdivision"),
    [
        pytest.param("14.9", FAR, FAR, MET, "1.", id="away from water, under 15"),
        pytest.param("15.0", FAR, FAR, NOT_MET, "1.", id="away from water, at 15"),
        pytest.param("4.9", FAR, 300, MET, "2.", id="near a stream, under 5"),
        pytest.param("5.0", FAR, 300, NOT_MET, "2.", id="near a stream, at 5"),
        pytest.param("5.0", FAR, "300.1", MET, "1.", id="just beyond a stream's reach"),
        pytest.param("5.0", 1000, FAR, NOT_MET, "2.", id="near a lake, at 5"),
        pytest.param("5.0", "1000.1", FAR, MET, "1.", id="just beyond a lake's reach"),
        pytest.param("5.0", None, 300, NOT_MET, "2.", id="a near stream decides alone"),
        pytest.param(20, None, None, NOT_MET, "1.", id="over both limits"),
        pytest.param(10, None, None, NEEDS_INPUT, "", id="between the limits, distances blank"),
        pytest.param(10, FAR, None, NEEDS_INPUT, "", id="between the limits, stream blank"),
        pytest.param(None, FAR, FAR, NEEDS_INPUT, "1.", id="result is blank"),
    ],
)
def test_phosphorus_from_an_existing_lot(pounds, lake, stream, expected, subdivision):
    farm = dairy()
    farm.enter(Structure, name="Heifer lot", lake=lake, stream=stream)
    farm.enter(AnimalLot, structure="Heifer lot", phosphorus=pounds)
    found = finding(farm, PHOSPHORUS)
    assert (found.status, found.citation, found.unverified) == (expected, f"ATCP 51.20(2)(a){subdivision}", [])


def test_a_barny_result_needs_its_source_to_pass_but_not_to_fail():
    farm = dairy()
    farm.enter(AnimalLot, structure="Heifer lot", barny_run=None)
    assert missing(farm, PHOSPHORUS) == {"barny_run"}
    farm.enter(AnimalLot, structure="Heifer lot", phosphorus=20)
    assert status(farm, PHOSPHORUS) is NOT_MET


def two_lots(first, second, stream=FAR):
    farm = dairy()
    farm.enter(AnimalLot, structure="Heifer lot", phosphorus=first)
    farm.enter(Structure, name="Cow lot", kind="lot", stage="existing", lake=FAR, stream=stream)
    farm.enter(AnimalLot, structure="Cow lot", phosphorus=second, barny_run="Example Engineer", joins="Heifer lot")
    return farm


@pytest.mark.parametrize(
    ("first", "second", "stream", "expected"),
    [
        pytest.param(8, "6.9", FAR, MET, id="together under 15"),
        pytest.param(8, 7, FAR, NOT_MET, id="together at 15"),
        pytest.param(3, 2, 300, NOT_MET, id="together at 5, one near a stream"),
        pytest.param(8, None, FAR, NEEDS_INPUT, id="one result is blank"),
    ],
)
def test_joined_lots_count_as_one(first, second, stream, expected):
    farm = two_lots(first, second, stream)
    assert (status(farm, PHOSPHORUS, "Heifer lot"), status(farm, PHOSPHORUS, "Cow lot")) == (expected, expected)
    assert status(farm, "siting.joined-lots", "Cow lot") is ADVICE


def test_a_lot_that_joins_no_other_is_not_told_to_add_results():
    assert status(dairy(), "siting.joined-lots", "Heifer lot") is None


def test_lots_that_name_each_other_are_added_once():
    farm = two_lots(8, 6)
    farm.enter(AnimalLot, structure="Heifer lot", joins="Cow lot")
    assert finding(farm, PHOSPHORUS, "Heifer lot").comparison.actual.value == 14


def test_a_lot_over_the_limit_fails_while_its_partner_is_blank():
    assert status(two_lots(20, None), PHOSPHORUS, "Heifer lot") is NOT_MET


@pytest.mark.parametrize("stage", ["new", "altered"])
def test_a_new_lot_is_designed_to_nrcs_635(stage):
    farm = dairy()
    farm.enter(Structure, name="Heifer lot", stage=stage)
    assert missing(farm, "siting.new-lot") == {"specifications", "meets_635"}
    assert finding(farm, PHOSPHORUS) is None
    for answer, expected in ((True, MET), (False, NOT_MET)):
        farm.enter(AnimalLot, structure="Heifer lot", specifications=paper(farm), meets_635=answer)
        assert status(farm, "siting.new-lot") is expected


@pytest.mark.parametrize("stage", ["existing", "new"])
def test_no_lot_drains_to_groundwater(stage):
    farm = dairy()
    farm.enter(Structure, name="Heifer lot", stage=stage)
    for answer, expected in ((False, MET), (True, NOT_MET), (None, NEEDS_INPUT)):
        farm.enter(AnimalLot, structure="Heifer lot", to_conduit=answer)
        assert status(farm, "siting.lot-conduit") is expected


WET_FEED = [
    ("siting.paved-feed-diversion", "Bunkers", Diversion, "diverted"),
    ("siting.paved-feed-leachate", "Bunkers", FeedStorage, "collected"),
    ("siting.paved-feed-leachate", "Bunkers", FeedStorage, "contained"),
    ("siting.feed-diversion", "Silage pad", Diversion, "diverted"),
    ("siting.feed-leachate", "Silage pad", FeedStorage, "collected"),
    ("siting.feed-leachate-disposal", "Silage pad", FeedStorage, "contained"),
    (SUBSURFACE, "Silage pad", FeedStorage, "drainfill"),
    (SUBSURFACE, "Silage pad", FeedStorage, "tile"),
]


@pytest.mark.parametrize(
    ("rule", "name", "kind", "field"), [*WET_FEED, ("siting.feed-discharge", "Bunkers", FeedStorage, "no_discharge")]
)
def test_feed_storage_commitments(rule, name, kind, field):
    farm = dairy()
    for answer, expected in ((True, MET), (False, NOT_MET), (None, NEEDS_INPUT)):
        farm.enter(kind, structure=name, **{field: answer})
        assert status(farm, rule, name) is expected


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        *dict.fromkeys(row[:2] for row in WET_FEED),
        ("siting.feed-floor", "Silage pad"),
        ("siting.feed-design", "Silage pad"),
    ],
)
def test_wet_feed_starts_at_70_percent(rule, name):
    farm = dairy()
    for moisture, expected in (("69.9", NOT_APPLICABLE), (70, MET), (71, MET), (None, NEEDS_INPUT)):
        farm.enter(FeedStorage, structure=name, moisture=moisture)
        assert status(farm, rule, name) is expected


@pytest.mark.parametrize(
    ("rule", "name", "most"), [("siting.paved-feed-leachate", "Bunkers", 43_560), (SUBSURFACE, "Silage pad", 10_000)]
)
def test_collection_is_required_only_past_an_area(rule, name, most):
    farm = dairy()
    farm.enter(FeedStorage, structure=name, moisture=70, collected=False, tile=False)
    for area, expected in ((most, NOT_APPLICABLE), (most + 1, NOT_MET), (None, NEEDS_INPUT)):
        farm.enter(Structure, name=name, area=area)
        assert status(farm, rule, name) is expected


def test_paving_matters_only_for_existing_feed_storage():
    farm = dairy()
    for name in ("Bunkers", "Silage pad"):
        farm.enter(FeedStorage, structure=name, paved=False, collected=False)
    assert status(farm, "siting.paved-feed-leachate") is NOT_APPLICABLE
    assert status(farm, "siting.feed-leachate") is NOT_MET


def test_a_new_feed_storage_design_is_attached():
    farm = dairy()
    farm.enter(FeedStorage, structure="Silage pad", specifications=None)
    assert missing(farm, "siting.feed-design") == {"specifications"}


def test_attaching_the_feed_design_rests_on_the_unchecked_form():
    assert finding(dairy(beef_cattle=1500), "siting.feed-design").unverified


@pytest.mark.parametrize(
    ("groundwater", "bedrock", "expected"),
    [
        pytest.param(3, 3, MET, id="both at 3 ft"),
        pytest.param("2.9", 9, NOT_MET, id="too near groundwater"),
        pytest.param(9, "2.9", NOT_MET, id="too near bedrock"),
        pytest.param(None, "2.9", NOT_MET, id="one fails while the other is blank"),
        pytest.param(9, None, NEEDS_INPUT, id="one passes while the other is blank"),
    ],
)
def test_feed_floor(groundwater, bedrock, expected):
    farm = dairy()
    farm.enter(FeedStorage, structure="Silage pad", above_groundwater=groundwater, above_bedrock=bedrock)
    assert status(farm, "siting.feed-floor") is expected


@pytest.mark.parametrize(
    ("liner", "feet", "fines", "plasticity", "mils", "expected"),
    [
        pytest.param("soil", 2, 50, None, None, MET, id="soil with 50% fines"),
        pytest.param("soil", "1.9", 50, None, 60, NOT_MET, id="soil too thin"),
        pytest.param("soil", 2, "49.9", None, None, NEEDS_INPUT, id="fewer fines, plasticity blank"),
        pytest.param("soil", 2, "49.9", "6.9", None, NOT_MET, id="fewer fines, not plastic enough"),
        pytest.param("soil", 2, 30, 7, None, MET, id="plastic soil with 30% fines"),
        pytest.param("soil", 2, "29.9", None, None, NOT_MET, id="too few fines for any plasticity"),
        pytest.param("soil", None, 50, 7, None, NEEDS_INPUT, id="soil thickness is blank"),
        pytest.param("membrane", None, None, None, 40, MET, id="40 mil membrane"),
        pytest.param("membrane", 2, 50, 7, 39, NOT_MET, id="39 mil membrane"),
        pytest.param("membrane", None, None, None, None, NEEDS_INPUT, id="membrane thickness is blank"),
        pytest.param("geosynthetic-clay", None, None, None, None, MET, id="geosynthetic clay"),
        pytest.param("none", 2, 50, 7, 60, NOT_MET, id="no sub-liner"),
        pytest.param(None, 2, 50, 7, 60, NEEDS_INPUT, id="sub-liner is unanswered"),
    ],
)
def test_sub_liner(liner, feet, fines, plasticity, mils, expected):
    farm = dairy()
    farm.enter(FeedStorage, structure="Silage pad", sub_liner=liner, soil_thickness=feet, fines=fines)
    farm.enter(FeedStorage, structure="Silage pad", plasticity=plasticity, membrane=mils)
    found = finding(farm, SUBSURFACE)
    assert (found.status, bool(found.unverified)) == (expected, True)


@pytest.mark.parametrize(
    ("stream", "diverted", "expected"),
    [
        pytest.param(300, True, MET, id="near and diverted"),
        pytest.param(300, False, NOT_MET, id="near and not diverted"),
        pytest.param(300, None, NEEDS_INPUT, id="near and unanswered"),
        pytest.param(301, True, NOT_APPLICABLE, id="far and diverted"),
        pytest.param(301, False, ADVICE, id="far and not diverted"),
        pytest.param(None, False, NEEDS_INPUT, id="distance is blank"),
    ],
)
def test_clean_water_diversion(stream, diverted, expected):
    farm = dairy()
    farm.enter(ManurePile, name="Winter stack", stream=stream, diverted=diverted)
    for name in ("Heifer lot", "Pond A", "Bunkers"):
        farm.enter(Structure, name=name, stream=stream)
        farm.enter(Diversion, structure=name, diverted=diverted)
    for name in ("Heifer lot", "Pond A", "Bunkers", "Winter stack"):
        assert status(farm, "siting.clean-water", name) is expected


@pytest.mark.parametrize(
    ("volume", "depth", "confined", "lake", "expected"),
    [
        pytest.param(175, 2, False, 1000, NOT_MET, id="smallest pile, near a lake"),
        pytest.param(175, 2, False, 1001, MET, id="just beyond the lake's reach"),
        pytest.param(175, 2, False, None, NEEDS_INPUT, id="distance is blank"),
        pytest.param(174, 2, False, 1000, NOT_APPLICABLE, id="too small"),
        pytest.param(175, "1.9", False, 1000, NOT_APPLICABLE, id="too shallow"),
        pytest.param(175, 2, True, 1000, NOT_APPLICABLE, id="confined"),
        pytest.param(None, 2, False, 1000, NEEDS_INPUT, id="volume is blank"),
        pytest.param(175, None, False, 1000, NEEDS_INPUT, id="depth is blank"),
        pytest.param(175, 2, None, 1000, NEEDS_INPUT, id="confinement is unanswered"),
    ],
)
def test_unconfined_pile(volume, depth, confined, lake, expected):
    farm = dairy()
    farm.enter(ManurePile, name="Winter stack", volume=volume, depth=depth, confined=confined, lake=lake)
    assert status(farm, "siting.unconfined-pile") is expected


@pytest.mark.parametrize(
    ("rule", "field"),
    [
        ("siting.no-overflow", "no_overflow"),
        ("siting.piles-listed", "piles_listed"),
        ("siting.stream-access", "banks_protected"),
    ],
)
def test_nonpoint_promises(rule, field):
    farm = dairy()
    for answer, expected in ((True, MET), (False, NOT_MET), (None, NEEDS_INPUT)):
        farm.enter(Nonpoint, **{field: answer})
        assert status(farm, rule) is expected


def test_a_second_engineer_is_named_in_full():
    farm = dairy()
    assert status(farm, "siting.runoff-engineer") is MET
    farm.enter(RunoffEngineer, separate=True, name="Example Second Engineer")
    assert missing(farm, "siting.runoff-engineer") == {"credential", "license", "firm", "address"}


@pytest.mark.parametrize(
    ("stage", "expected"), [("new", NEEDS_APPROVAL), ("altered", NEEDS_APPROVAL), ("minor-alteration", MET)]
)
def test_an_existing_lot_that_counts_as_one_with_a_new_one(stage, expected):
    farm = two_lots(8, 1)
    farm.enter(Structure, name="Cow lot", stage=stage)
    assert status(farm, PHOSPHORUS, "Heifer lot") is expected
    farm.enter(AnimalLot, structure="Heifer lot", phosphorus=15)
    assert status(farm, PHOSPHORUS, "Heifer lot") is NOT_MET


@pytest.mark.parametrize(("stream", "expected"), [(299, NOT_MET), (300, NOT_MET), (301, ADVICE), (None, NEEDS_INPUT)])
def test_a_lot_is_near_water_if_one_that_it_joins_is(stream, expected):
    farm = two_lots(1, 1, stream)
    farm.enter(Diversion, structure="Heifer lot", diverted=False)
    assert status(farm, "siting.clean-water", "Heifer lot") is expected
