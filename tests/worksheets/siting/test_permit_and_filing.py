import pytest

from tests.worksheets.support import (
    ADVICE,
    MET,
    NOT_APPLICABLE,
    NOT_MET,
    dairy,
    finding,
    missing,
    permitted,
    sized,
    status,
)
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.deadlines import Timeline

WAIVERS = {
    "worksheet-3": "siting.waste-permit-exemption",
    "worksheet-4": "siting.storage-permit-exemption",
    "worksheet-5": "siting.runoff-permit-exemption",
}


def waived(farm):
    return [sheet.key for sheet in CATALOG.programs["siting"].sheets if sheet.is_waived(farm.book)]


@pytest.mark.parametrize(("requested", "expected"), [("1499.9", MET), (1500, MET), ("1500.4", NOT_APPLICABLE)])
@pytest.mark.parametrize(("sheet", "rule"), WAIVERS.items())
def test_a_permit_for_1500_units(sheet, rule, requested, expected):
    farm = permitted(sized(requested), animal_units=1500)
    others = {each.status for each in CATALOG.sheets[sheet].findings(farm.book) if each.rule.id != rule}
    assert status(farm, rule) is expected
    assert (others == {NOT_APPLICABLE}) is (expected is MET)


def test_only_the_runoff_exemption_is_provisional():
    farm = permitted(sized(1500))
    assert [bool(finding(farm, rule).unverified) for rule in WAIVERS.values()] == [False, False, True]


@pytest.mark.parametrize("field", ["issued", "animal_units", "in_force", "same_facility", "copy"])
def test_a_permit_with_a_blank_waives_nothing(field):
    farm = permitted(dairy(), **{field: None})
    assert waived(farm) == []
    assert missing(farm, "siting.waste-permit-exemption") == {field}


@pytest.mark.parametrize(
    "entry",
    [
        pytest.param({"in_force": False}, id="not in force"),
        pytest.param({"same_facility": False}, id="for another facility"),
        pytest.param({"issued": "2026-12-02"}, id="not yet issued"),
    ],
)
def test_a_permit_that_is_not_held_for_this_facility_waives_nothing(entry):
    assert status(permitted(dairy(), **entry), "siting.waste-permit-exemption") is NOT_APPLICABLE


@pytest.mark.parametrize(("filed", "expected"), [("2023-03-31", []), ("2023-04-01", list(WAIVERS))])
def test_the_permit_is_issued_by_the_filing_date(filed, expected):
    farm = permitted(dairy(), issued="2023-04-01")
    farm.enter(Timeline, filed=filed)
    assert waived(farm) == expected


def test_no_record_means_no_permit():
    farm = dairy()
    farm.remove(Permit)
    assert status(farm, "siting.waste-permit-exemption") is NOT_APPLICABLE


def test_a_permit_waives_nothing_for_a_blank_herd():
    assert waived(permitted(dairy(dairy_cows=None))) == []


def test_a_permit_does_not_waive_setbacks():
    farm = permitted(dairy())
    farm.enter(Structure, name="Pond B", road=300)
    assert status(farm, "siting.storage-road-setback", "Pond B") is NOT_MET


@pytest.mark.parametrize(
    ("rule", "field", "entry", "expected"),
    [
        ("siting.fee", "fee", 1000, None),
        ("siting.fee", "fee", "1000.01", ADVICE),
        ("siting.fee", "fee", None, None),
        ("siting.duplicates", "duplicates", 4, None),
        ("siting.duplicates", "duplicates", 5, ADVICE),
        ("siting.duplicates", "duplicates", None, None),
    ],
)
def test_what_the_local_government_may_ask(rule, field, entry, expected):
    farm = dairy()
    farm.enter(Ordinance, **{field: entry})
    assert status(farm, rule) is expected
