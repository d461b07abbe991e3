"""Once a storage is surveyed, the built figures govern, and the design's never pass for them."""

import pytest

from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.support import words_of
from tests.worksheets.storage.support import GALLONS, T4, example, farm_with, near, pit
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    dairy,
    missing,
    status,
    structure,
    unreachable,
)
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import area_of, rating, rating_as_designed
from worksheets.storage.calc.elevations import floor_elevation, key_elevations
from worksheets.storage.calc.levels import days_of_storage
from worksheets.storage.calc.sizing import resizings
from worksheets.storage.records.as_built import AsBuilt, BuiltStage, RimShot
from worksheets.storage.records.construction import Construction, Deviation
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.structures import Design, StagePoint, Storage

SURVEY, LISTED, DAYS = "siting.as-built-survey", "siting.as-built-deviations", "siting.design-days"
MADE = {"date": "2026-12-01", "by": "Example Surveyor", "liner": "concrete", "all_listed": True}
PIT = {"length": 180, "width": 20, "ramps": 0, "floor": 100, "rim": 111}
SLOPES = {"slope": 3, "other_side": 3, "end": 3, "other_end": 3}
POND = {"measured_at": "floor", "length": 200, "width": 115, "ramps": 0, "floor": 100, **SLOPES}


def built(farm, name="Pond", **entries):
    farm.enter(AsBuilt, structure=name, **MADE | entries)
    return farm


def of(farm, figure, name="Pond"):
    return figure(farm.book, structure(farm, name))


def test_no_finding_opens_until_a_survey_is_started():
    farm = pit(180)
    assert (status(farm, SURVEY), status(farm, LISTED), status(farm, DAYS)) == (None, None, MET)
    farm.enter(RimShot, structure="Pond", name="North", elevation=111)
    assert status(farm, SURVEY) is status(farm, DAYS) is NEEDS_INPUT


@pytest.mark.parametrize(
    ("rim", "days", "expected"),
    [(111, 180, MET), ("110.9", 178, NEEDS_APPROVAL), ("109.9", 160, NOT_MET), (112, 198, MET)],
)
def test_the_built_depth_decides_the_days(rim, days, expected):
    farm = built(pit(180), **PIT | {"rim": rim})
    assert (of(farm, days_of_storage).value, status(farm, DAYS), status(farm, SURVEY)) == (days, expected, MET)
    assert near(of(farm, rating_as_designed).capacity, 180 * 20 * 11 * GALLONS, 5)
    assert of(farm, resizings) == []


@pytest.mark.parametrize("blank", ["date", "by", *PIT])
def test_a_missing_measurement_is_asked_for_and_never_taken_from_the_design(blank):
    farm = pit(180)
    farm.enter(Grades, structure="Pond", floor=100, rim=111)
    built(farm, **PIT | {blank: None})
    assert of(farm, rating).capacity.is_blank
    assert blank in missing(farm, SURVEY) & missing(farm, DAYS)
    assert unreachable(farm) == []


@pytest.mark.parametrize("blank", [*SLOPES, "measured_at"])
def test_each_slope_is_measured(blank):
    assert missing(built(farm_with(**T4), **POND | {"rim": 112, blank: None}), SURVEY) == {blank}


@pytest.mark.parametrize(
    ("entries", "altered"),
    [({"date": "2026-12-02"}, None), ({"date": "2020-01-01"}, "2020-01-02"), ({"rim": 99}, None)],
)
def test_a_survey_that_cannot_be_true_gives_no_figures(entries, altered):
    farm = built(pit(180, altered=altered), **PIT | entries)
    assert of(farm, rating).capacity.is_blank
    assert status(farm, SURVEY) is NOT_MET
    assert status(farm, DAYS).is_open


@pytest.mark.parametrize(("typed", "shot"), [(None, 111), (112, 111), (111, 113)])
def test_a_pond_is_worked_again_from_the_lowest_point_of_its_rim(typed, shot):
    farm = built(farm_with(**T4), **POND, rim=typed)
    for name, elevation in (("North", "112.4"), ("South", shot)):
        farm.enter(RimShot, structure="Pond", name=name, elevation=elevation)
    # Below a level h it holds 23,000 h + 945 h² + 12 h³ ft³, and at 11 ft its top is 266 ft by 181 ft.
    assert near(of(farm, rating).capacity, 383_317 * GALLONS, 20)
    assert near(of(farm, rating).reserve, 266 * 181 * GALLONS, 5)
    assert (of(farm, area_of).value, of(farm, key_elevations).rim.value) == (260 * 175, 111)


@pytest.mark.parametrize("shot", [{"structure": "Pond"}, {"structure": None, "elevation": 105}])
def test_a_half_entered_rim_shot_may_be_the_lowest(shot):
    farm = built(pit(180), **PIT)
    farm.enter(RimShot, name="North", **shot)
    assert status(farm, SURVEY) is status(farm, DAYS) is NEEDS_INPUT


def test_a_stage_table_is_surveyed_again_and_cut_off_at_the_rim():
    farm = farm_with(shape="surveyed")
    for elevation in (100, 110):
        farm.enter(StagePoint, structure="Pond", elevation=elevation, area=10_000)
    built(farm, rim=108)
    assert of(farm, rating).capacity.is_blank and of(farm, floor_elevation).is_blank
    for elevation in (99, 110):
        farm.enter(BuiltStage, structure="Pond", elevation=elevation, area=9000)
    assert near(of(farm, rating).capacity, 81_000 * GALLONS, 5)
    assert of(farm, floor_elevation).value == 99
    assert "110 9,000 99,000" in words_of(report(farm))


def test_a_pad_is_as_high_as_it_was_built():
    walls = dict.fromkeys(SLOPES, 0)
    farm = farm_with(shape="pad", length=100, width=40, depth=6, slope=0, roofed=True)
    assert of(built(farm, length=100, width=40, height=5, floor=100, **walls), key_elevations).rim.value == 105


@pytest.mark.parametrize(
    ("entries", "expected"),
    [({}, MET), ({"capacity": 900_000}, NOT_MET), ({"capacity": None}, NEEDS_INPUT), ({"by": None}, NEEDS_INPUT)],
)
def test_a_typed_capacity_gives_way_to_the_built_one(entries, expected):
    farm = dairy()
    planned = of(farm, rating, "Pond A")
    built(farm, "Pond A", **{"capacity": planned.capacity.value, "top_area": planned.top_area.value} | entries)
    assert status(farm, "siting.storage-capacity", "Pond A") is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ({}, MET),
        ({"length": "178.3"}, MET),
        ({"length": 178}, NOT_MET),
        ({"floor": "99.9"}, MET),
        ({"floor": "99.8"}, NOT_MET),
        ({"liner": "clay"}, NOT_MET),
    ],
)
def test_what_the_survey_shows_to_differ_is_listed_as_a_deviation(entries, expected):
    farm = built(pit(180), **PIT | entries)
    farm.enter(Grades, structure="Pond", floor=100)
    farm.enter(Construction, structure="Pond", liner="concrete")
    assert status(farm, LISTED) is expected
    farm.enter(Deviation, name="As surveyed", structure="Pond", material=False)
    assert status(farm, LISTED) is MET
    assert status(built(farm, all_listed=None), LISTED) is NEEDS_INPUT


def test_a_design_with_depths_alone_that_was_dug_deeper_has_a_deviation():
    assert status(built(pit(180), **PIT | {"floor": 99}), LISTED) is NOT_MET


def report(farm):
    return Printout(farm.book, REPORTS["storage-as-built"])


def test_the_dairys_report_is_certified_and_reads_the_same_from_its_data():
    printed = report(example())
    assert printed.lacking == []
    assert "it shows what was built" in words_of(printed)
    issued = parse_embedded(CATALOG, embed(printed, 1), "it")
    assert words_of(Printout(issued.book, issued.report)) == words_of(printed)


@pytest.mark.parametrize(
    ("kind", "entries"),
    [
        (Deviation, {"name": "Thinner liner", "material": True}),
        (AsBuilt, {"date": "2026-12-02"}),
        (Design, {"marker": "13.9"}),
    ],
)
def test_nothing_is_certified_while_a_finding_is_open(kind, entries):
    farm = example()
    farm.enter(kind, structure="Pond A", **entries)
    assert "I do not certify" in words_of(report(farm))


def test_with_no_survey_there_is_nothing_to_seal():
    assert (report(dairy()).signatures, len(report(dairy()).lacking)) == ([], 1)


@pytest.mark.parametrize("name", ["worksheet-3", "worksheet-4", "storage-design"])
def test_other_reports_say_that_the_figures_are_as_built(name):
    assert "The figures for Pond A are as built" in words_of(Printout(example().book, REPORTS[name]))


@pytest.mark.parametrize(("floor", "expected"), [(100, MET), (99, MET), (98, NEEDS_INPUT), (None, NEEDS_INPUT)])
@pytest.mark.parametrize("grade", [100, None])
def test_a_floor_built_lower_counts_against_a_typed_separation(floor, grade, expected):
    farm = dairy()
    farm.enter(Design, structure="Pond B", shape="tank", length=400, width=300, depth=11, solids=0, ramps=0)
    farm.enter(Storage, structure="Pond B", capacity=None, top_area=None)
    farm.enter(Grades, structure="Pond B", floor=grade)
    farm.enter(Construction, structure="Pond B", liner="concrete", saturation=2, bedrock=9, karst=2000)
    built(farm, "Pond B", **PIT | {"length": 400, "width": 300, "floor": floor})
    assert status(farm, "siting.new-storage", "Pond B") is expected


def test_a_rim_built_low_leaves_the_design_in_agreement_with_itself():
    farm = built(farm_with(**T4), **POND, rim=111)
    farm.enter(Grades, structure="Pond", floor=100, rim=112, ground=108)
    farm.enter(Earthwork, structure="Pond", height=4)
    assert status(farm, "siting.design-elevations") is MET


def test_the_built_liner_is_the_one_that_is_weighed():
    farm = example()
    farm.enter(Structure, name="Pond A", material="unlined-earth")
    assert status(farm, "siting.storage-record", "Pond A") is NOT_MET
    farm.enter(AsBuilt, structure="Pond A", liner="in-place")
    assert status(farm, "siting.storage-record", "Pond A") is MET


def test_a_survey_from_before_an_alteration_gives_way_to_the_design():
    farm = example()
    farm.enter(Structure, name="Pond A", stage="altered")
    farm.enter(Design, structure="Pond A", length=200, width=150)
    assert missing(farm, "siting.as-built-survey", "Pond A") == {"of_alteration"}
    assert rating(farm.book, structure(farm, "Pond A")).capacity.is_blank
    assert unreachable(farm) == []
    farm.enter(AsBuilt, structure="Pond A", of_alteration=False)
    pond = structure(farm, "Pond A")
    # Even with upright walls, 200 × 150 × 14 ft holds only 3.15 million gallons, where the old pond held over 6.
    assert rating(farm.book, pond).capacity.value < 3_150_000
    assert farm.book.slot(AsBuilt, pond).length.value
    farm.enter(Structure, name="Pond A", stage="existing")
    assert rating(farm.book, structure(farm, "Pond A")).capacity.value < 3_150_000


def test_a_survey_from_before_the_storage_was_built_gives_no_figures():
    farm = example()
    farm.enter(AsBuilt, structure="Pond A", date="2014-09-29")
    assert status(farm, "siting.as-built-survey", "Pond A") is NOT_MET
    assert rating(farm.book, structure(farm, "Pond A")).capacity.is_blank
