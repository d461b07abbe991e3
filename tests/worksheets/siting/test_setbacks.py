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
    permitted,
    sized,
    status,
    unreachable,
)
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.setbacks import SetbackException, WaterCertification
from worksheets.storage.records.structures import Design, Storage

LINE, ROAD = "siting.property-line-setback", "siting.road-setback"
STORAGE_LINE, STORAGE_ROAD = "siting.storage-line-setback", "siting.storage-road-setback"


@pytest.mark.parametrize(
    ("local", "stricter", "feet", "expected"),
    [
        pytest.param(75, False, "74.9", NOT_MET, id="just short"),
        pytest.param(75, False, 75, MET, id="exactly at the setback"),
        pytest.param(75, None, 76, MET, id="clear of it under any ordinance"),
        pytest.param(75, None, 74, NOT_MET, id="short under any ordinance"),
        pytest.param(75, False, None, NEEDS_INPUT, id="distance left blank"),
        pytest.param(0, False, 0, MET, id="ordinance has no setback"),
        pytest.param(300, False, 250, MET, id="a setback past the ceiling is cut down to it"),
        pytest.param(300, True, 250, NOT_MET, id="stricter standards keep the longer setback"),
        pytest.param(300, None, 250, NEEDS_INPUT, id="between the two, and not known to be stricter"),
        pytest.param(300, None, 99, NOT_MET, id="inside even the ceiling"),
        pytest.param(None, True, 900, NEEDS_INPUT, id="stricter standards with no figure"),
        pytest.param(None, None, 900, NEEDS_INPUT, id="nothing known of the ordinance"),
    ],
)
def test_local_setback(local, stricter, feet, expected):
    farm = dairy()
    farm.enter(Ordinance, line_setback=local, road_setback=local, stricter=stricter)
    farm.enter(Structure, name="Barn 2", property_line=feet, road=feet)
    assert (status(farm, LINE, "Barn 2"), status(farm, ROAD, "Barn 2")) == (expected, expected)


@pytest.mark.parametrize(("units", "line", "road"), [("999.9", 100, 100), (1000, 200, 150)])
@pytest.mark.parametrize(("local", "short"), [(None, NEEDS_INPUT), (500, NOT_MET)])
def test_state_ceilings(units, line, road, local, short):
    farm = sized(units)
    farm.enter(Ordinance, line_setback=local, road_setback=local)
    for lacking, expected in ((0, MET), (1, short)):
        farm.enter(Structure, name="Barn 2", property_line=line - lacking, road=road - lacking)
        assert (status(farm, LINE, "Barn 2"), status(farm, ROAD, "Barn 2")) == (expected, expected)


def test_a_setback_missed_at_any_size_fails_while_the_herd_is_blank():
    farm = dairy(dairy_cows=None)
    farm.enter(Ordinance, line_setback=100)
    farm.enter(Structure, name="Barn 2", property_line=50)
    assert status(farm, LINE, "Barn 2") is NOT_MET


@pytest.mark.parametrize(
    ("line", "road", "stricter", "expected"),
    [
        pytest.param(200, 150, False, None, id="both at the ceiling"),
        pytest.param(201, 150, False, ADVICE, id="line past it"),
        pytest.param(200, 151, False, ADVICE, id="road past it"),
        pytest.param(201, 151, True, None, id="past it under stricter standards"),
    ],
)
def test_an_ordinance_past_the_ceiling(line, road, stricter, expected):
    farm = dairy()
    farm.enter(Ordinance, line_setback=line, road_setback=road, stricter=stricter)
    assert status(farm, "siting.setback-ceiling") is expected


@pytest.mark.parametrize(
    ("stage", "predates", "toward", "expected"),
    [
        pytest.param("existing", True, None, NOT_APPLICABLE, id="stood first"),
        pytest.param("existing", False, None, NOT_MET, id="came later"),
        pytest.param("existing", None, None, NEEDS_INPUT, id="not known to have stood first"),
        pytest.param("altered", True, False, NOT_APPLICABLE, id="altered away from the line"),
        pytest.param("altered", True, True, NOT_MET, id="altered toward the line"),
        pytest.param("altered", True, None, NEEDS_INPUT, id="altered in an unknown direction"),
        pytest.param("minor-alteration", True, True, NOT_MET, id="a minor alteration toward the line"),
        pytest.param("new", True, False, NOT_MET, id="new, whatever is claimed"),
        pytest.param(None, True, False, NEEDS_INPUT, id="stage left blank"),
    ],
)
def test_a_structure_that_stood_first(stage, predates, toward, expected):
    farm = dairy()
    farm.enter(Structure, name="Barn 1", stage=stage, property_line=40)
    farm.enter(SetbackException, structure="Barn 1", predates=predates, toward_line=toward)
    found = finding(farm, LINE, "Barn 1")
    assert found.status is expected
    assert found.unverified or expected is not NOT_APPLICABLE
    assert unreachable(farm) == []


@pytest.mark.parametrize(
    ("feet", "expected", "doubt"),
    [
        pytest.param("349.9", NOT_MET, None, id="just short"),
        pytest.param(350, MET, NEEDS_APPROVAL, id="exactly 350 ft passes, and is to be confirmed"),
        pytest.param("350.1", MET, None, id="just clear"),
        pytest.param(None, NEEDS_INPUT, None, id="distance left blank"),
    ],
)
@pytest.mark.parametrize(("rule", "field"), [(STORAGE_LINE, "property_line"), (STORAGE_ROAD, "road")])
def test_new_storage_keeps_350_ft(rule, field, feet, expected, doubt):
    farm = dairy()
    farm.enter(Structure, name="Pond B", **{field: feet})
    assert (status(farm, rule, "Pond B"), status(farm, "siting.storage-at-setback", "Pond B")) == (expected, doubt)


@pytest.mark.parametrize(
    ("local", "stricter", "feet", "expected"),
    [
        pytest.param(200, False, 200, MET, id="at a shorter local setback"),
        pytest.param(200, False, 199, NOT_MET, id="inside a shorter local setback"),
        pytest.param(500, False, 351, MET, id="a longer one without stricter standards"),
        pytest.param(500, True, 499, NOT_MET, id="inside a stricter one"),
        pytest.param(500, True, 500, MET, id="at a stricter one"),
        pytest.param(500, None, 400, NEEDS_INPUT, id="between the two, and not known to be stricter"),
    ],
)
def test_a_local_setback_for_storage(local, stricter, feet, expected):
    farm = dairy()
    farm.enter(Ordinance, storage_setback=local, stricter=stricter)
    farm.enter(Structure, name="Pond B", road=feet)
    assert status(farm, STORAGE_ROAD, "Pond B") is expected


def test_storage_inside_both_possible_setbacks_fails():
    farm = dairy()
    farm.enter(Ordinance, storage_setback=500, stricter=None)
    farm.enter(Structure, name="Pond B", road=300)
    assert status(farm, STORAGE_ROAD, "Pond B") is NOT_MET


def test_zero_for_no_local_storage_setback_does_not_erase_the_states():
    # The two boxes above this one say to enter 0 where the ordinance has none.
    farm = dairy()
    farm.enter(Structure, name="Pond B", road=160)
    farm.enter(Ordinance, storage_setback=0)
    assert status(farm, STORAGE_ROAD, "Pond B") is not MET


@pytest.mark.parametrize(
    ("stage", "built", "toward", "expected"),
    [
        pytest.param("existing", "2006-04-30", None, NOT_APPLICABLE, id="built the day before"),
        pytest.param("existing", "2006-05-01", None, NOT_MET, id="built on the day"),
        pytest.param("existing", None, None, NEEDS_INPUT, id="date left blank"),
        pytest.param("altered", "2000-01-01", False, NOT_APPLICABLE, id="altered away from the road"),
        pytest.param("altered", "2000-01-01", True, NOT_MET, id="altered toward the road"),
        pytest.param("altered", "2000-01-01", None, NEEDS_INPUT, id="altered in an unknown direction"),
        pytest.param("new", "2000-01-01", False, NOT_MET, id="new, whatever its date"),
    ],
)
def test_storage_older_than_the_chapter(stage, built, toward, expected):
    farm = dairy()
    farm.enter(Structure, name="Pond A", stage=stage, built=built, road=200)
    farm.enter(SetbackException, structure="Pond A", toward_road=toward)
    assert status(farm, STORAGE_ROAD, "Pond A") is expected


def beside_older():
    farm = dairy()
    farm.enter(Structure, name="Pond A", built="2000-01-01", road=200, area=50_000)
    farm.enter(Structure, name="Pond B", road=200, area=50_000)
    for name in ("Pond A", "Pond B"):
        farm.enter(Storage, structure=name, capacity=1_000_000)
    farm.enter(
        SetbackException, structure="Pond B", companion="Pond A", companion_gap=50, same_parcel=True, holds_no_more=True
    )
    return farm


@pytest.mark.parametrize(
    ("kind", "entries", "expected"),
    [
        pytest.param(SetbackException, {"structure": "Pond B"}, NOT_APPLICABLE, id="every condition holds"),
        pytest.param(SetbackException, {"structure": "Pond B", "companion_gap": "50.1"}, NOT_MET, id="gap over 50 ft"),
        pytest.param(
            SetbackException, {"structure": "Pond B", "companion_gap": None}, NEEDS_INPUT, id="gap left blank"
        ),
        pytest.param(SetbackException, {"structure": "Pond B", "same_parcel": False}, NOT_MET, id="on another parcel"),
        pytest.param(SetbackException, {"structure": "Pond B", "holds_no_more": False}, NOT_MET, id="holds more"),
        pytest.param(SetbackException, {"structure": "Pond B", "companion": "Pond B"}, NOT_MET, id="beside itself"),
        pytest.param(
            SetbackException,
            {"structure": "Stacking pad", "companion": "Pond A"},
            NOT_MET,
            id="a second structure claims it too",
        ),
        pytest.param(Structure, {"name": "Pond B", "road": 199}, NOT_MET, id="closer to the road"),
        pytest.param(Structure, {"name": "Pond B", "area": 50_001}, NOT_MET, id="larger in area"),
        pytest.param(
            Structure, {"name": "Pond A", "built": "2006-05-01"}, NOT_MET, id="the older one came after the chapter"
        ),
        pytest.param(Structure, {"name": "Pond A", "kind": "digester"}, NOT_MET, id="the older one is a digester"),
        pytest.param(Structure, {"name": "Pond A", "area": None}, NEEDS_INPUT, id="the older one's area left blank"),
    ],
)
def test_one_new_storage_beside_an_older_one(kind, entries, expected):
    farm = beside_older()
    farm.enter(kind, **entries)
    assert status(farm, STORAGE_ROAD, "Pond B") is expected


def test_the_exception_goes_with_a_deleted_older_storage():
    farm = beside_older()
    farm.remove(Structure, "Pond A")
    assert status(farm, STORAGE_ROAD, "Pond B") is NOT_MET


def test_the_distance_of_an_older_storage_that_is_closing_can_be_entered():
    farm = beside_older()
    farm.enter(Structure, name="Pond A", stage="closing", road=None)
    assert unreachable(farm) == []


@pytest.mark.parametrize("kind", ["under-barn", "digester"])
def test_pits_and_digesters_are_outside_the_350_ft(kind):
    farm = dairy()
    farm.enter(Structure, name="Pond B", kind=kind, road=200)
    assert status(farm, STORAGE_ROAD, "Pond B") in (None, NOT_APPLICABLE)


@pytest.mark.parametrize(
    ("rule", "field", "kind", "material", "least"),
    [
        pytest.param("siting.private-well", "private_well", "housing", None, 50, id="barn"),
        pytest.param("siting.private-well", "private_well", "lot", None, 50, id="animal lot"),
        pytest.param("siting.private-well", "private_well", "storage", "concrete", 100, id="concrete storage"),
        pytest.param("siting.private-well", "private_well", "under-barn", "steel", 100, id="steel pit"),
        pytest.param("siting.private-well", "private_well", "storage", "lined-earth", 250, id="lined earthen storage"),
        pytest.param("siting.private-well", "private_well", "storage", "other", 250, id="storage of another material"),
        pytest.param(
            "siting.municipal-well", "municipal_well", "storage", "concrete", 1000, id="storage from a municipal well"
        ),
    ],
)
def test_wells(rule, field, kind, material, least):
    farm = dairy()
    for feet, expected in ((least - 1, NOT_MET), (least, MET), (least + 1, MET), (None, NEEDS_INPUT)):
        farm.enter(Structure, name="Pond B", kind=kind, material=material, **{field: feet})
        found = finding(farm, rule, "Pond B")
        assert (found.status, bool(found.unverified)) == (expected, True)


def test_a_well_while_the_material_is_blank():
    farm = dairy()
    farm.enter(Structure, name="Pond B", material=None, private_well=99)
    assert status(farm, "siting.private-well", "Pond B") is NOT_MET
    farm.enter(Structure, name="Pond B", private_well=100)
    assert missing(farm, "siting.private-well", "Pond B") == {"material"}


@pytest.mark.parametrize(
    ("stage", "built", "closer", "expected"),
    [
        pytest.param("existing", None, None, NOT_APPLICABLE, id="not altered"),
        pytest.param("altered", "2000-01-01", False, NOT_APPLICABLE, id="altered away from the well"),
        pytest.param("altered", "2000-01-01", True, NOT_MET, id="altered toward the well"),
        pytest.param("altered", "2000-01-01", None, NEEDS_INPUT, id="altered in an unknown direction"),
        pytest.param("altered", "2010-01-01", False, NOT_MET, id="built after the chapter"),
        pytest.param("new", "2000-01-01", False, NOT_MET, id="new, whatever its date"),
    ],
)
def test_an_old_barn_near_a_well(stage, built, closer, expected):
    farm = dairy()
    farm.enter(Structure, name="Barn 1", stage=stage, built=built, private_well=20)
    farm.enter(SetbackException, structure="Barn 1", toward_well=closer)
    assert status(farm, "siting.private-well", "Barn 1") is expected


@pytest.mark.parametrize("field", ["shoreland", "floodplain", "wells"])
def test_water_certification(field):
    farm = dairy()
    for answer, expected in ((True, MET), (False, NOT_MET), (None, NEEDS_INPUT)):
        farm.enter(WaterCertification, **{field: answer})
        assert status(farm, "siting.water-setbacks") is expected


@pytest.mark.parametrize(
    ("gallons", "expected"),
    [(999_999, NOT_APPLICABLE), (1_000_000, NOT_APPLICABLE), (1_000_001, NOT_MET), (None, NOT_APPLICABLE)],
)
def test_the_capacities_entered_outweigh_a_yes_to_holding_no_more(gallons, expected):
    farm = beside_older()
    farm.enter(Storage, structure="Pond B", capacity=gallons)
    assert status(farm, STORAGE_ROAD, "Pond B") is expected


def test_tons_are_not_compared_with_the_older_storages_gallons():
    farm = beside_older()
    farm.enter(Storage, structure="Pond A", capacity=900, measure="tons", density=60)
    assert status(farm, STORAGE_ROAD, "Pond B") is NOT_APPLICABLE


@pytest.mark.parametrize(
    ("measure", "feet", "expected"),
    [
        pytest.param("tons", "249.9", NOT_MET, id="a stack just short"),
        pytest.param("tons", 250, MET, id="a stack at 250 ft"),
        pytest.param("tons", 251, MET, id="a stack past 250 ft"),
        pytest.param("tons", None, NEEDS_INPUT, id="a stack with no distance"),
        pytest.param("gal", 100, MET, id="liquid at 100 ft"),
        pytest.param(None, 99, NOT_MET, id="either kind is too near"),
        pytest.param(None, 249, NEEDS_INPUT, id="the kind decides"),
        pytest.param(None, 250, MET, id="either kind is clear"),
    ],
)
def test_a_stack_on_concrete_is_not_liquid_tight_storage(measure, feet, expected):
    farm = permitted(dairy())
    farm.enter(Storage, structure="Stacking pad", measure=measure)
    farm.enter(Structure, name="Stacking pad", private_well=feet)
    assert status(farm, "siting.private-well", "Stacking pad") is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize("kind", ["under-barn", "digester"])
@pytest.mark.parametrize(("roofed", "expected"), [(True, NOT_APPLICABLE), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_storage_open_to_the_sky_is_no_pit_or_digester(kind, roofed, expected):
    farm = dairy()
    farm.enter(Structure, name="Pond B", kind=kind, road=200)
    farm.enter(Design, structure="Pond B", shape="tank", roofed=roofed)
    assert status(farm, STORAGE_ROAD, "Pond B") is expected
    assert status(farm, "siting.structures") is (MET if roofed else expected)
