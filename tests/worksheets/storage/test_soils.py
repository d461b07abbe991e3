"""Borings and their layers, against the criteria for a liner. The criteria here are made up."""

import pytest

from core.model.book import Extent
from core.storage.workbook import blank_content
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.documents.storage.soils import soil_rows
from reports.filing.next_client import content_like
from reports.filing.practice import Practice, adds_criteria, keep_practice, my_practice
from tests.worksheets.storage.support import T4, example, farm_with
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, dairy, finding, missing, status, structure, unreachable
from tools.entry import Typist
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Boring, Certification, Construction
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.soils import LinerCriteria, SoilLayer, Subgrade
from worksheets.storage.records.structures import Design

SOILS, LOG, RECORD = "siting.storage-soils", "siting.boring-log", "siting.storage-record"
POND, B1 = {"structure": "Pond"}, {"structure": "Pond", "name": "B-1"}
SOURCE = {"edition": "Example standard", "source": "table A"}
MINIMUMS = {"fines": 45, "plasticity": 10, "thickness": 5, "saturation": 4, "bedrock": 6, "well": 300, "karst": 700}
CLAY, SAND = (60, 15), (8, 0)


def site(*layers, liner="in-place", **boring):
    """A pond whose floor is 10 ft down a 20 ft boring. A layer is its top, its bottom and its soil."""
    farm = farm_with(**T4)
    farm.enter(Structure, name="Pond", private_well=300)
    farm.enter(Construction, **POND, liner=liner, karst=700)
    farm.enter(LinerCriteria, name="Mine", liner=liner, **SOURCE, **MINIMUMS)
    farm.enter(Boring, **B1, **{"depth": 20, "floor": 10} | boring)
    for top, bottom, (fines, plasticity) in layers:
        farm.enter(SoilLayer, boring="Pond · B-1", top=top, bottom=bottom, fines=fines, plasticity=plasticity)
    return farm


def in_clay(**boring):
    return site((0, boring.get("depth", 20), CLAY), **boring)


def row(farm, label):
    (found,) = (each for each in soil_rows(farm.book, structure(farm, "Pond")) if each.label.startswith(label))
    return found.provided.words, found.governed_by.words, found.result.status


@pytest.mark.parametrize(
    ("boring", "words", "expected"),
    [
        ({"bedrock": 16}, "6 ft", MET),
        ({"bedrock": "15.9"}, "5.9 ft", NOT_MET),
        ({}, "more than 10 ft", MET),
        ({"depth": 16}, "more than 6 ft", MET),
        ({"depth": "15.9"}, "more than 5.9 ft", NEEDS_INPUT),
        ({"depth": 8}, "Not shown", NEEDS_INPUT),
        ({"floor": None}, "Not shown", NEEDS_INPUT),
    ],
)
def test_a_separation_is_worked_out_from_a_boring(boring, words, expected):
    farm = in_clay(**boring)
    assert row(farm, "Floor above bedrock") == (words, "Boring B-1", expected)
    assert status(farm, SOILS) is expected
    assert unreachable(farm) == []


def test_the_borings_put_the_separations_on_record():
    assert status(in_clay(), RECORD) is MET
    assert status(in_clay(depth=8), RECORD) is NEEDS_INPUT


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ({"depth": 20, "saturation": 15}, ("5 ft", "Boring B-2", MET)),
        ({"depth": 20, "saturation": 18}, ("7 ft", "Boring B-1", MET)),
        ({"depth": 20, "saturation": 13}, ("3 ft", "Boring B-2", NOT_MET)),
        ({"depth": 12}, ("more than 2 ft", "Boring B-2", NEEDS_INPUT)),
    ],
)
def test_the_boring_that_shows_least_governs(second, expected):
    farm = in_clay(saturation=17)
    farm.enter(Boring, **POND, name="B-2", floor=10, **second)
    assert row(farm, "Floor above saturation") == expected


def test_the_floor_is_found_from_the_elevations():
    farm = in_clay(floor=None, ground="912.5", saturation=17)
    farm.enter(Grades, **POND, floor=900)
    assert row(farm, "Floor above saturation") == ("4.5 ft", "Boring B-1", MET)
    farm.enter(Boring, **B1, floor=10, ground=914)
    assert status(farm, SOILS) is NEEDS_INPUT


@pytest.mark.parametrize(
    ("layers", "words", "expected"),
    [
        pytest.param([(0, 10, SAND), (10, 15, CLAY), (15, 20, SAND)], "5 ft", MET, id="just enough"),
        pytest.param([(0, "14.9", CLAY), ("14.9", 20, SAND)], "4.9 ft", NOT_MET, id="too thin"),
        pytest.param([(0, 12, CLAY), (12, 20, (45, 10))], "at least 10 ft", MET, id="two that suit"),
        pytest.param([(0, 12, CLAY), (12, 13, SAND), (13, 20, CLAY)], "2 ft", NOT_MET, id="a seam of sand"),
        pytest.param([(0, 20, ("44.9", 15))], "0 ft", NOT_MET, id="too few fines"),
        pytest.param([(0, 20, (60, 9))], "0 ft", NOT_MET, id="not plastic enough"),
        pytest.param([(0, 20, (60, None))], "Not shown", NEEDS_INPUT, id="not tested"),
        pytest.param([(0, 12, CLAY), (13, 20, CLAY)], "at least 2 ft", NEEDS_INPUT, id="a gap"),
        pytest.param([(0, 14, CLAY), (11, 20, CLAY)], "at least 1 ft", NEEDS_INPUT, id="an overlap"),
        pytest.param([(0, 20, CLAY), (12, None, SAND)], "Not shown", NEEDS_INPUT, id="a layer with no bottom"),
        pytest.param([], "Not shown", NEEDS_INPUT, id="no layers"),
    ],
)
def test_suitable_soil_runs_unbroken_from_the_floor(layers, words, expected):
    farm = site(*layers)
    assert row(farm, "Suitable soil") == (words, "Boring B-1", expected)
    assert status(farm, SOILS) is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize(("boring", "expected"), [({"bedrock": 14}, NOT_MET), ({"depth": 14}, NEEDS_INPUT)])
def test_no_soil_counts_below_bedrock_or_the_end_of_the_boring(boring, expected):
    assert row(site((0, 20, CLAY), **boring), "Suitable soil")[2] is expected


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ([(0, 10, CLAY), (10, 20, CLAY)], MET),
        ([(0, 11, CLAY), (10, 20, CLAY)], NOT_MET),
        ([(0, 21, CLAY)], NOT_MET),
        ([(5, 5, CLAY)], NOT_MET),
    ],
)
def test_layers_are_in_order(layers, expected):
    assert status(site(*layers), LOG) is expected


@pytest.mark.parametrize(("inches", "expected"), [(60, MET), (59, NOT_MET)])
def test_a_soil_liner_counts_in_place_of_the_ground(inches, expected):
    farm = site((0, 20, SAND), liner="clay")
    farm.enter(Earthwork, **POND, liner=inches)
    farm.enter(Subgrade, **POND, fines=60, plasticity=15)
    assert status(farm, SOILS) is expected


@pytest.mark.parametrize(("bottom", "expected"), [("15.5", MET), ("15.4", NOT_MET)])
def test_a_slab_is_not_soil(bottom, expected):
    farm = site((0, bottom, CLAY), (bottom, 20, SAND), liner="composite")
    assert missing(farm, SOILS) == {"concrete"}
    farm.enter(Earthwork, **POND, concrete=6)
    assert status(farm, SOILS) is expected


@pytest.mark.parametrize(("fines", "expected"), [(44, NOT_MET), (90, NEEDS_INPUT)])
def test_one_figure_for_a_whole_boring_can_fail_but_not_pass(fines, expected):
    assert status(site(fines=fines, plasticity=20), SOILS) is expected


@pytest.mark.parametrize(
    ("typed", "boring", "expected"),
    [
        pytest.param(6, {"bedrock": 18}, MET, id="borne out"),
        pytest.param(5, {"bedrock": 18}, NOT_MET, id="typed too small"),
        pytest.param(9, {"bedrock": 15}, NEEDS_INPUT, id="the boring found less"),
        pytest.param(9, {"depth": 15}, NEEDS_INPUT, id="the boring is too shallow"),
    ],
)
def test_a_typed_separation_passes_only_as_far_as_the_borings_go(typed, boring, expected):
    farm = in_clay(**boring)
    farm.enter(Construction, **POND, bedrock=typed)
    assert status(farm, SOILS) is row(farm, "Floor above bedrock")[2] is expected


@pytest.mark.parametrize("blank", [*SOURCE, *MINIMUMS])
def test_no_criterion_may_be_left_blank(blank):
    farm = in_clay()
    farm.enter(LinerCriteria, name="Mine", **{blank: None})
    assert missing(farm, SOILS) == {blank}


def test_a_criterion_of_none_asks_for_nothing():
    farm = site()
    farm.enter(LinerCriteria, name="Mine", fines="none", plasticity="None", thickness="none")
    assert status(farm, SOILS) is MET
    assert len(soil_rows(farm.book, structure(farm, "Pond"))) == 4


@pytest.mark.parametrize("well", ["private_well", "municipal_well"])
def test_either_kind_of_well_counts(well):
    farm = in_clay()
    farm.enter(Structure, name="Pond", **{well: 299})
    assert status(farm, SOILS) is NOT_MET


def test_a_design_needs_criteria_for_its_own_liner():
    farm = in_clay()
    farm.enter(LinerCriteria, name="Mine", liner="clay")
    assert missing(farm, SOILS) == {"liner-criteria"}
    assert unreachable(farm) == []
    farm.enter(Subgrade, **POND, criteria="Mine")
    assert missing(farm, SOILS) == {"criteria"}


def test_the_engineer_chooses_among_several_unless_all_fail():
    farm = in_clay()
    farm.enter(LinerCriteria, name="Large", liner="in-place", **SOURCE, **MINIMUMS | {"karst": 900})
    assert missing(farm, SOILS) == {"criteria"}
    for name, expected in (("Mine", MET), ("Large", NOT_MET)):
        farm.enter(Subgrade, **POND, criteria=name)
        assert status(farm, SOILS) is expected
    farm.enter(Subgrade, **POND, criteria=None)
    farm.enter(Construction, **POND, karst=699)
    assert status(farm, SOILS) is NOT_MET


def surveyed(farm, **built):
    farm.enter(Grades, **POND, floor=900)
    farm.enter(AsBuilt, **POND, **{"date": "2026-11-01", "by": "Example", "liner": "in-place", "floor": 900} | built)
    return farm


@pytest.mark.parametrize(
    ("boring", "expected"), [({"floor": None, "ground": 910}, NOT_MET), ({"floor": 10}, NEEDS_INPUT)]
)
def test_a_floor_that_was_built_lower_leaves_less(boring, expected):
    assert status(surveyed(in_clay(bedrock=16, **boring)), SOILS) is MET
    assert status(surveyed(in_clay(bedrock=16, **boring), floor="899.5"), SOILS) is expected


def test_a_separation_that_was_typed_for_the_design_is_weighed_against_the_floor_as_built():
    farm = surveyed(in_clay(), floor="899.5")
    farm.enter(Construction, **POND, bedrock=6)
    assert status(farm, SOILS) is NEEDS_INPUT


def test_the_liner_that_was_built_chooses_the_criteria():
    assert missing(surveyed(in_clay(), liner="clay"), SOILS) == {"liner-criteria"}


@pytest.mark.parametrize(("inches", "expected"), [(60, MET), (59, NOT_MET), (None, NEEDS_INPUT)])
def test_a_soil_liner_is_as_thick_as_it_was_built(inches, expected):
    farm = surveyed(site((0, 20, SAND), liner="clay"), liner="clay", soil_liner=inches, all_listed=True)
    farm.enter(Earthwork, **POND, liner=60)
    farm.enter(Subgrade, **POND, fines=60, plasticity=15)
    assert status(farm, SOILS) is expected
    assert (status(farm, "siting.as-built-deviations") is NOT_MET) is (inches == 59)
    assert ("soil_liner" in missing(farm, "siting.as-built-survey")) is (inches is None)
    assert unreachable(farm) == []


@pytest.mark.parametrize("inches", [None, 0])
def test_good_ground_does_not_pass_for_a_clay_liner_of_no_thickness(inches):
    farm = in_clay(liner="clay")
    farm.enter(Earthwork, **POND, liner=inches)
    assert missing(farm, SOILS) == {"liner"}


@pytest.mark.parametrize(("short_by", "expected"), [(0, MET), (1, NOT_MET)])
def test_good_ground_does_not_make_up_a_thin_clay_liner(short_by, expected):
    farm = in_clay(liner="clay")
    farm.enter(Earthwork, **POND, liner=12 * MINIMUMS["thickness"] - short_by)
    farm.enter(Subgrade, **POND, fines=80, plasticity=20)
    assert status(farm, SOILS) is expected


def test_a_slab_under_any_liner_is_not_soil():
    farm = site((0, 15, CLAY), (15, 20, SAND), liner="steel")
    assert status(farm, SOILS) is MET
    farm.enter(Earthwork, **POND, concrete=6)
    assert status(farm, SOILS) is NOT_MET


def test_a_survey_with_no_floor_does_not_pass_on_the_designed_one():
    assert status(surveyed(in_clay(bedrock=16), floor=None), SOILS) is NEEDS_INPUT


@pytest.mark.parametrize("typed", [None, 8])
@pytest.mark.parametrize(("depth", "expected"), [(None, NEEDS_INPUT), (0, MET), (2, MET), ("2.1", NOT_MET)])
def test_a_sump_brings_the_waste_nearer_to_bedrock(typed, depth, expected):
    farm = in_clay(bedrock=18)
    farm.enter(Construction, **POND, bedrock=typed)
    farm.enter(Design, **POND, sumps=200)
    farm.enter(Subgrade, **POND, sump=depth)
    assert status(farm, SOILS) is expected
    assert unreachable(farm) == []


@pytest.mark.parametrize(("depth", "expected"), [(1, MET), ("1.1", NOT_MET)])
def test_a_sump_is_dug_out_of_the_suitable_soil(depth, expected):
    farm = site((0, 16, CLAY), (16, 20, SAND))
    farm.enter(Design, **POND, sumps=200)
    farm.enter(Subgrade, **POND, sump=depth)
    assert status(farm, SOILS) is expected


def test_criteria_that_are_lacking_are_asked_for_by_their_liner():
    farm = in_clay()
    farm.enter(LinerCriteria, name="Mine", liner="clay")
    (place,) = finding(farm, SOILS).missing
    assert farm.book.describe(place) == "a row in Liner criteria for In-place earth"


def test_313_is_not_met_while_the_soils_are_undecided():
    farm = example()
    farm.enter(Design, structure="Pond B", sumps=200)
    assert status(farm, "siting.new-storage", "Pond B") is NEEDS_INPUT
    farm.enter(Subgrade, structure="Pond B", sump=50)
    assert status(farm, "siting.new-storage", "Pond B") is not MET


def test_a_new_storage_10_ft_from_karst_does_not_meet_313():
    farm = example()
    assert status(farm, "siting.new-storage", "Pond B") is MET
    farm.enter(Construction, structure="Pond B", karst=10)
    found = finding(farm, "siting.new-storage", "Pond B")
    assert found.status is NOT_MET
    assert "karst feature: 10 ft" in found.message
    report = REPORTS["storage-design"]
    filed = farm.book.copy(records=Printout(farm.book, report).records, extent=Extent.FILING)
    there, here = ([(each.heading, each.status) for each in report.findings_of(book)] for book in (filed, farm.book))
    assert there == here


@pytest.mark.parametrize("option", ["d", "e"])
@pytest.mark.parametrize("criteria_for", ["d", "e", None])
def test_an_option_is_contradicted_only_by_its_own_criteria(option, criteria_for):
    farm, pond = dairy(), {"structure": "Pond A"}
    farm.enter(Structure, name="Pond A", material="concrete")
    farm.enter(Certification, **pond, option=option, table_1=True, table_5=True, above_ground=True)
    farm.enter(Construction, **pond, liner="concrete", saturation=3, bedrock=9)
    farm.enter(LinerCriteria, name="Mine", liner="concrete", option=criteria_for, **SOURCE, **MINIMUMS)
    farm.enter(Subgrade, **pond, criteria="Mine")
    assert (status(farm, "siting.existing-storage") is NOT_MET) is (option == criteria_for)


def test_criteria_are_entered_once_for_a_practice():
    first = in_clay()
    keep_practice(Practice().with_criteria_of(first.book))
    practice, (entered,) = my_practice(), first.book.rows(LinerCriteria)
    alike = content_like(first.book, first.files.__getitem__, same_place=False, texts=())
    for content in (practice.heading(blank_content(["siting"])), alike, practice.heading(alike)):
        assert [each.values for each in Typist(content).book.rows(LinerCriteria)] == [entered.values]
    assert not Typist(practice.heading(blank_content(["compost"]))).book.rows(LinerCriteria)

    first.enter(LinerCriteria, name="Mine", karst=701)
    assert adds_criteria(practice.criteria, to=first.book.rows(LinerCriteria))
    assert status(first, SOILS) is NOT_MET
    first.book.apply(practice.criteria_edit(first.book).changes())
    assert status(first, SOILS) is MET
