from decimal import Decimal

import pytest

from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    apply,
    barn,
    dairy,
    finding,
    missing,
    odor_farm,
    paper,
    status,
    structure,
)
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.odor_table_a import code_of, predicted_odor
from worksheets.siting.records.odor import Code, InnovativePractice, OdorChoices, OdorSource, Practice
from worksheets.storage.records.sources import WasteSource
from worksheets.storage.records.structures import Storage

SOURCE, LEFT_OUT, PRACTICES = "siting.odor-source", "siting.odor-left-out", "siting.odor-practices"

# fmt: off
CHART_2 = {
    "housing": {
        "DSDC": 2, "DBSS": 6, "DBSC": 4, "DBAF": 10, "DBBP": 2, "BFSF": 12, "BFSC": 8, "BFBP": 4, "PGSF": 46,
        "PGPP": 22, "PFSF": 34, "PFPP": 20, "PFSS": 11, "PFDB": 4, "PBLT": 1, "PDLQ": 20, "PLAY": 20, "PTDL": 2,
    },
    "storage": {"WSSS": 2, "WSLT": 13, "WSST": 28},
    "lot": {"ALPV": 4, "UPDB": 6, "UPSW": 11},
}
EXEMPT_SIZES = {
    "DSDC": 7500, "DBSS": 2500, "DBSC": 3500, "DBAF": 1500, "DBBP": 7500, "BFSF": 1000, "BFSC": 2000, "BFBP": 3500,
    "PFSS": 1500, "PFDB": 3500, "PBLT": 15_000, "PTDL": 7500,
}
CHART_3 = {
    ("housing", "PFDB"): {
        "A1": "0.8", "B1": "0.1", "B2": "0.4", "B3": "0.4", "B4": "0.7", "B5": "0.9", "C1": "0.9", "D1": "0.9",
    },
    ("storage", "WSLT"): {
        "E1": "0.2", "E2": "0.8", "E3": "0.2", "E4": "0.6", "E5": "0.1",
        "F1": "0.3", "F2": "0.4", "F3": "0.5", "F4": "0.1", "F5": "0.3", "F6": "0.9", "G1": "0.9",
    },
    ("lot", "ALPV"): {"H1": "0.4", "H2": "0.5", "I1": "0.8", "J1": "0.9"},
}
# fmt: on
EVERY_SPECIES = {"dairy_cows": 900, "beef_cattle": 10, "market_pigs": 10, "layers": 10}


def odor(farm, name="Barn"):
    return predicted_odor(farm.book, structure(farm, name)).value


def test_the_charts_have_no_other_rows():
    assert list(Code) == [code for codes in CHART_2.values() for code in codes]
    assert list(Practice) == [code for codes in CHART_3.values() for code in codes]


@pytest.mark.parametrize(
    ("kind", "code", "number"), [(kind, *row) for kind, rows in CHART_2.items() for row in rows.items()]
)
def test_odor_generation_number(kind, code, number):
    assert odor(odor_farm(("Source", kind, code, 10_000, None, 1000), **EVERY_SPECIES), "Source") == number


@pytest.mark.parametrize(
    ("kind", "code", "practice", "multiplier"), [(*key, *row) for key, rows in CHART_3.items() for row in rows.items()]
)
def test_practice_multiplier(kind, code, practice, multiplier):
    treatment = ("Aerated pond", "storage", "WSLT", 10_000, "F1", 1000)
    farm = odor_farm(("Source", kind, code, 10_000, practice, 1000), treatment, **EVERY_SPECIES)
    farm.enter(Structure, name="Digester", kind="digester", stage="existing")
    assert odor(farm, "Source") == CHART_2[kind][code] * Decimal(multiplier)
    assert status(farm, PRACTICES, "Source") is MET


@pytest.mark.parametrize(("area", "units"), [(15_523, "1.55"), (75_575, "7.56"), (7438, "0.74"), (10_050, "1.01")])
def test_column_c_keeps_two_decimals(area, units):
    assert odor(odor_farm(barn(area))) == 2 * Decimal(units)


@pytest.mark.parametrize(
    ("practices", "expected", "multiplier"),
    [
        pytest.param("A1; B3; C1; D1", MET, "0.2592", id="one from each group"),
        pytest.param("B1; B3", NOT_MET, "1", id="two from one group"),
        pytest.param("B2", NOT_MET, "1", id="oil sprinkling is for swine"),
        pytest.param("B5", NOT_MET, "1", id="an air dam is for swine"),
        pytest.param("B4", NOT_MET, "1", id="treated flush with no treatment"),
        pytest.param("F5", NOT_MET, "1", id="a storage's practice"),
        pytest.param("H1", NOT_MET, "1", id="a lot's practice"),
    ],
)
def test_practices_on_a_dairy_barn(practices, expected, multiplier):
    farm = odor_farm(barn(practices=practices))
    assert (status(farm, PRACTICES), odor(farm)) == (expected, 2 * Decimal(multiplier))


def test_treated_flush_earns_nothing_from_a_treatment_that_may_not_be_claimed():
    farm = odor_farm(barn(practices="B4"), ("Pond", "storage", "WSLT", 10_000, "F1; F5", 1000))
    assert status(farm, PRACTICES, "Barn") is not MET


@pytest.mark.parametrize(("agrees", "expected"), [(True, MET), (False, NOT_MET), (None, NEEDS_INPUT)])
def test_the_operator_agrees_to_the_practices(agrees, expected):
    farm = odor_farm(barn(practices="A1"))
    farm.enter(OdorChoices, agrees=agrees)
    assert (status(farm, "siting.odor-commitment"), status(farm, "siting.odor-score")) == (expected, expected)


@pytest.mark.parametrize(
    ("approved", "attached", "multiplier", "expected", "predicted"),
    [
        pytest.param("2026-12-01", True, "0.5", MET, 1, id="approved today"),
        pytest.param("2026-12-02", True, "0.5", NEEDS_APPROVAL, 2, id="approved tomorrow"),
        pytest.param(None, True, "0.5", NEEDS_APPROVAL, 2, id="not approved"),
        pytest.param("2026-01-01", False, "0.5", NEEDS_APPROVAL, 2, id="approval not attached"),
        pytest.param("2026-01-01", True, None, NEEDS_INPUT, None, id="multiplier is blank"),
    ],
)
def test_innovative_practice(approved, attached, multiplier, expected, predicted):
    farm = odor_farm(barn())
    entries = {"multiplier": multiplier, "approved": approved, "approval": paper(farm) if attached else None}
    farm.enter(InnovativePractice, name="Example scrubber", structure="Barn", **entries)
    assert (status(farm, "siting.innovative-practice"), odor(farm)) == (expected, predicted)


def test_a_source_needs_a_type_of_its_own_kind_and_an_area():
    assert missing(odor_farm(barn(area=None, code=None)), SOURCE) == {"area", "code"}
    farm = odor_farm(barn(code="WSSS"))
    assert (status(farm, SOURCE), odor(farm)) == (NOT_MET, None)


def test_a_source_with_no_area_is_not_scored_as_zero_silently():
    farm = odor_farm(barn(), ("Pond", "storage", "WSST", 0, None, 1000))
    assert MET not in (status(farm, SOURCE, "Pond"), status(farm, "siting.odor-score"))


def test_a_dairy_barn_does_not_pass_as_a_broiler_house():
    farm = odor_farm(barn(600_000, 50, code="PBLT"))
    assert status(farm, SOURCE) is not MET


def pond_holding(days):
    farm = dairy()
    farm.remove(WasteSource, "Parlor water", "Rain on Pond A")
    farm.enter(WasteSource, name="Barn 1 manure", volume=365_000)
    farm.enter(Storage, structure="Pond A", is_open=False, capacity=days and days * 1000)
    return farm


@pytest.mark.parametrize(("days", "code"), [(180, "WSST"), (182, "WSST"), (183, "WSLT"), (None, None)])
def test_storage_is_long_term_from_six_months(days, code):
    farm = pond_holding(days)
    assert code_of(farm.book, structure(farm, "Pond A")).value == code
    assert code_of(farm.book, structure(farm, "Stacking pad")).value == "WSSS"


@pytest.mark.parametrize(
    ("days", "code", "expected"),
    [
        pytest.param(182, "WSLT", NOT_MET, id="long-term, under six months"),
        pytest.param(183, "WSLT", MET, id="long-term, six months"),
        pytest.param(183, "WSST", MET, id="short-term is always allowed"),
        pytest.param(183, "WSSS", NOT_MET, id="solid stack for liquid"),
        pytest.param(None, "WSLT", NEEDS_INPUT, id="duration is blank"),
    ],
)
def test_a_typed_storage_code_may_not_flatter_worksheet_3(days, code, expected):
    farm = pond_holding(days)
    farm.enter(OdorSource, structure="Pond A", code=code)
    found = finding(farm, SOURCE, "Pond A")
    assert found.status is expected
    if expected is NOT_MET:
        apply(farm, found.remedies[0])
        assert status(farm, SOURCE, "Pond A") is MET


def test_an_idle_liquid_pond_is_not_a_solid_stack():
    farm = pond_holding(200)
    farm.enter(WasteSource, name="Barn 1 manure", volume=0)
    farm.enter(OdorSource, structure="Pond A", code="WSSS")
    assert status(farm, SOURCE, "Pond A") is not MET


@pytest.mark.parametrize("code", CHART_2["housing"])
def test_small_housing_is_left_out_only_under_its_exempt_size(code):
    farm = odor_farm(barn(), barn(code=code, name="Shed"), **EVERY_SPECIES)
    farm.enter(OdorSource, structure="Shed", reason="It is the nearest type.")
    farm.enter(OdorSource, structure="Shed", left_out="small")
    size = EXEMPT_SIZES.get(code)
    for area, expected in ((size - 1, MET), (size, NOT_MET), (None, NEEDS_INPUT)) if size else ((1, NOT_MET),):
        farm.enter(Structure, name="Shed", area=area)
        assert (status(farm, LEFT_OUT), status(farm, "siting.odor-score")) == (expected, expected)


@pytest.mark.parametrize(("sheds", "expected"), [(4, MET), (5, NOT_MET)])
def test_four_small_structures_at_most(sheds, expected):
    farm = odor_farm(barn(), *(barn(1000, name=f"Shed {number}") for number in range(sheds)))
    for number in range(sheds):
        farm.enter(OdorSource, structure=f"Shed {number}", left_out="small")
    assert status(farm, LEFT_OUT, "Shed 0") is expected


@pytest.mark.parametrize(("more", "expected"), [(400, MET), (401, NOT_MET), (None, NEEDS_INPUT)])
def test_a_thousand_hutches_at_most(more, expected):
    farm = odor_farm(barn(), barn(name="East hutches"), barn(name="West hutches"))
    farm.enter(OdorSource, structure="East hutches", left_out="hutches", hutches=600)
    farm.enter(OdorSource, structure="West hutches", left_out="hutches", hutches=more)
    assert status(farm, LEFT_OUT, "East hutches") is expected


def test_only_housing_can_be_left_out():
    farm = odor_farm(barn(), ("Lot", "lot", "ALPV", 100, None, 1000))
    farm.enter(OdorSource, structure="Lot", left_out="small")
    assert status(farm, SOURCE, "Lot") is MET
