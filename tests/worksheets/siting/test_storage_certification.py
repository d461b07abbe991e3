import pytest

from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    apply,
    dairy,
    finding,
    missing,
    status,
    unreachable,
)
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.storage.records.construction import Certification, Construction

EXISTING, UNLINED = "siting.existing-storage", "siting.unlined-storage"
STATEMENTS = {
    "a": ["sound", "to_standards"],
    "b": ["sound", "to_standards"],
    "c": ["sound", "to_standards", "good_repair"],
    "d": ["sound", "good_repair", "table_1"],
    "e": ["sound", "good_repair", "above_ground", "table_5"],
}


def certified(option, material="concrete", built="2025-01-01"):
    farm = dairy()
    farm.enter(Structure, name="Pond A", material=material, built=built)
    farm.enter(Certification, structure="Pond A", option=option, sound=None, to_standards=None, good_repair=None)
    farm.enter(Certification, structure="Pond A", soils_record="The soils report")
    farm.enter(Construction, structure="Pond A", saturation=8)
    farm.enter(Certification, structure="Pond A", **dict.fromkeys(STATEMENTS[option], True))
    return farm


@pytest.mark.parametrize(("option", "statements"), STATEMENTS.items())
def test_each_option_needs_each_of_its_statements(option, statements):
    found = finding(certified(option), EXISTING)
    assert (found.status, found.citation) == (MET, f"ATCP 51.18(2)({option})")
    for statement in statements:
        farm = certified(option)
        farm.enter(Certification, structure="Pond A", **{statement: None})
        assert missing(farm, EXISTING) == {statement}
        farm.enter(Certification, structure="Pond A", **{statement: False})
        assert status(farm, EXISTING) is NOT_MET


@pytest.mark.parametrize(
    ("option", "material", "built", "expected"),
    [
        pytest.param("a", "concrete", "2016-12-01", MET, id="concrete, exactly 10 years old"),
        pytest.param("a", "steel", "2016-12-02", MET, id="steel, under 10 years old"),
        pytest.param("a", "concrete-and-steel", "2016-12-02", MET, id="concrete and steel, under 10 years old"),
        pytest.param("a", "concrete", "2016-11-30", NOT_MET, id="concrete, a day too old"),
        pytest.param("a", "concrete", "2026-12-02", NOT_MET, id="concrete, not built yet"),
        pytest.param("a", "concrete", None, NEEDS_INPUT, id="concrete of unknown age"),
        pytest.param("a", "lined-earth", None, NOT_MET, id="earthen is not option (a)"),
        pytest.param("a", None, "2020-01-01", NEEDS_INPUT, id="material is blank"),
        pytest.param("b", "lined-earth", "2023-12-01", MET, id="earthen, exactly 3 years old"),
        pytest.param("b", "lined-earth", "2023-11-30", NOT_MET, id="earthen, a day too old"),
        pytest.param("b", "lined-earth", None, NEEDS_INPUT, id="earthen of unknown age"),
    ],
)
def test_age_and_material_on_1_december_2026(option, material, built, expected):
    assert status(certified(option, material, built), EXISTING) is expected


def test_age_is_counted_to_the_filing_date():
    farm = certified("a", built="2016-06-01")
    farm.enter(Timeline, filed="2026-06-01")
    assert status(farm, EXISTING) is MET


def test_an_eleven_year_old_tank_is_offered_the_other_options():
    farm = certified("a", built="2015-12-01")
    found = finding(farm, EXISTING)
    assert found.status is NOT_MET
    assert [remedy.entries[0][2] for remedy in found.remedies] == ["c", "d", "e"]
    apply(farm, found.remedies[0])
    assert missing(farm, EXISTING) == {"good_repair"}


def test_leaking_storage_fails_before_an_option_is_chosen():
    farm = dairy()
    farm.enter(Certification, structure="Pond A", option=None)
    assert missing(farm, EXISTING) == {"option"}
    farm.enter(Certification, structure="Pond A", sound=False)
    assert status(farm, EXISTING) is NOT_MET


def test_storage_of_unknown_status_does_not_pass_as_existing():
    farm = dairy()
    farm.enter(Structure, name="Pond A", stage=None)
    assert missing(farm, EXISTING) == {"stage"}


def test_altered_storage_needs_a_design():
    farm = dairy()
    farm.enter(Structure, name="Pond A", stage="altered")
    assert missing(farm, "siting.new-storage", "Pond A") == {"specifications", "meets_313", "meets_634"}


@pytest.mark.parametrize(
    ("rule", "name", "standard", "document"),
    [
        ("siting.new-storage", "Pond B", "meets_313", "specifications"),
        ("siting.new-storage", "Pond B", "meets_634", "specifications"),
        ("siting.closed-storage", "Old pit", "meets_360", "closure_plan"),
    ],
)
def test_designs_and_closures(rule, name, standard, document):
    farm = dairy()
    assert status(farm, rule, name) is MET
    farm.enter(Certification, structure=name, **{standard: None, document: None})
    assert missing(farm, rule, name) == {standard, document}
    farm.enter(Certification, structure=name, **{standard: False})
    assert status(farm, rule, name) is NOT_MET


def unlined(**entries):
    farm = dairy()
    farm.enter(Structure, name="Pond A", material="unlined-earth", private_well=900, municipal_well=9000)
    farm.enter(StorageSite, structure="Pond A", karst_below=900, karst_above=900, channel=0, soil_depth=20)
    farm.enter(StorageSite, structure="Pond A", layer_thickness=2, layer_fines=40)
    for field, entry in entries.items():
        key = {"structure": "Pond A"} if field in StorageSite.fields else {"name": "Pond A"}
        farm.enter(StorageSite if field in StorageSite.fields else Structure, **key, **{field: entry})
    return farm


@pytest.mark.parametrize(
    ("field", "susceptible", "safe"),
    [
        ("private_well", 250, "250.1"),
        ("municipal_well", 1000, "1000.1"),
        ("karst_below", 300, "300.1"),
        ("karst_above", 100, "100.1"),
        ("channel", 3, "2.9"),
        ("soil_depth", "1.9", 2),
    ],
)
def test_unlined_storage_on_a_susceptible_site(field, susceptible, safe):
    assert status(unlined(**{field: susceptible}), UNLINED, "Pond A") is NOT_MET
    assert status(unlined(**{field: safe}), UNLINED, "Pond A") is MET
    assert missing(unlined(**{field: None}), UNLINED, "Pond A") == {field}


@pytest.mark.parametrize(
    ("thickness", "fines", "expected"),
    [
        pytest.param(2, 40, MET, id="fine soil at its limits"),
        pytest.param("1.9", 100, NOT_MET, id="fine soil too thin"),
        pytest.param(2, "39.9", NOT_MET, id="fine soil too coarse"),
        pytest.param(3, 20, MET, id="medium soil at its limits"),
        pytest.param("2.9", 20, NOT_MET, id="medium soil too thin"),
        pytest.param(3, "19.9", NOT_MET, id="medium soil too coarse"),
        pytest.param(5, 10, MET, id="coarse soil at its limits"),
        pytest.param("4.9", 10, NOT_MET, id="coarse soil too thin"),
        pytest.param(15, "9.9", NOT_MET, id="too coarse at any depth"),
        pytest.param(None, 40, NEEDS_INPUT, id="thickness is blank"),
        pytest.param(5, None, NEEDS_INPUT, id="fines are blank"),
        pytest.param(None, 9, NOT_MET, id="too coarse whatever the thickness"),
        pytest.param(1, None, NOT_MET, id="too thin whatever the fines"),
    ],
)
def test_protective_soil(thickness, fines, expected):
    assert status(unlined(layer_thickness=thickness, layer_fines=fines), UNLINED, "Pond A") is expected


def test_a_layer_thicker_than_the_soil_does_not_protect():
    assert status(unlined(soil_depth=2, layer_thickness=5, layer_fines=10), UNLINED, "Pond A") is not MET


@pytest.mark.parametrize(("material", "expected"), [("lined-earth", NOT_APPLICABLE), (None, NEEDS_INPUT)])
def test_only_unlined_earth_is_barred(material, expected):
    assert status(unlined(material=material, soil_depth=1), UNLINED, "Pond A") is expected


def test_only_a_professional_engineer_gives_a_license_number():
    farm = dairy()
    farm.enter(Engineer, license=None)
    assert missing(farm, "siting.storage-engineer") == {"license"}
    farm.enter(Engineer, credential="practitioner")
    assert status(farm, "siting.storage-engineer") is MET


@pytest.mark.parametrize(
    ("liner", "expected"), [("in-place", NOT_MET), ("clay", NOT_APPLICABLE), (None, NOT_APPLICABLE)]
)
def test_in_place_earth_is_no_liner(liner, expected):
    farm = unlined(material="lined-earth", soil_depth=1)
    farm.enter(Construction, structure="Pond A", liner=liner)
    assert status(farm, "siting.unlined-storage", "Pond A") is expected
    farm.remove(StorageSite)
    assert unreachable(farm) == []


@pytest.mark.parametrize(
    ("feet", "uphill", "expected"),
    [
        pytest.param(299, 900, NOT_MET, id="within 300 ft"),
        pytest.param(300, 900, NOT_MET, id="at 300 ft"),
        pytest.param(301, 900, MET, id="past 300 ft"),
        pytest.param(None, 900, MET, id="none recorded"),
        pytest.param(200, 200, MET, id="the karst already typed as uphill"),
        pytest.param(199, 200, NOT_MET, id="nearer than the karst typed"),
    ],
)
def test_nearer_karst_on_the_certification_record_counts(feet, uphill, expected):
    farm = unlined(karst_above=uphill)
    farm.enter(Construction, structure="Pond A", karst=feet)
    assert status(farm, "siting.unlined-storage", "Pond A") is expected
