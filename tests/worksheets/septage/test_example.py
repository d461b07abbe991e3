"""One change to the complete example opens or fails the rule that it bears on."""

import pytest

from core.programs.catalog import all_findings
from tests.worksheets.septage.support import (
    NORTH,
    PLANT,
)
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, result
from worksheets.septage.records.annual import AcresUsed, Year
from worksheets.septage.records.business import Business, Certification, Outlet, Vehicle
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField

TRUCK = {"vehicle": "Truck 1", "through": "2026-12-31"}
PAPERS = ("map", "soil_map", "evaluation", "ownership", "acceptance", "form", "accepted", "landowner")
KEYS = {SeptageField: {"name": NORTH}, Request: {"site": NORTH}, Approval: {"site": NORTH}, Outlet: {"name": PLANT}}
KEYS |= {Season: {"site": NORTH, "year": 2026}, AcresUsed: {"site": NORTH, "year": 2026}, Year: {"year": 2026}}
KEYS |= {Vehicle: {"name": "Truck 1"}, Certification: TRUCK, Business: {}}


@pytest.mark.parametrize(
    ("rule", "kind", "entries", "status"),
    [
        *(
            pytest.param("septage.business", Business, {each: None}, NEEDS_INPUT, id=f"business with no {each}")
            for each in ("license", "operator", "farmer")
        ),
        *(
            pytest.param("septage.procedures", Business, {each: None}, NEEDS_INPUT, id=f"no {each}")
            for each in ("pathogen_sop", "vector_sop")
        ),
        *(
            pytest.param("septage.wording", Business, {each: None}, NEEDS_INPUT, id=f"no {each}")
            for each in ("wording", "driver_wording")
        ),
        pytest.param("septage.records-kept", Business, {"kept": False}, NOT_MET, id="records not kept"),
        pytest.param(
            "septage.records-kept", Business, {"in_vehicle": None}, NEEDS_INPUT, id="papers in the vehicle unknown"
        ),
        pytest.param("septage.vehicle", Vehicle, {"operator": None}, NEEDS_INPUT, id="vehicle with no operator"),
        pytest.param(
            "septage.certified", Certification, {"by_charge": None}, NEEDS_INPUT, id="operator-in-charge has not signed"
        ),
        pytest.param(
            "septage.certified",
            Certification,
            {"by_operator": "2026-12-30"},
            NOT_MET,
            id="signed before the last day certified",
        ),
        pytest.param(
            "septage.certified",
            Certification,
            {"by_operator": "2026-12-31"},
            MET,
            id="signed on the last day certified",
        ),
        pytest.param(
            "septage.certified", Certification, {"by_charge": "2027-01-11"}, NOT_MET, id="signed in the future"
        ),
        pytest.param("septage.site", SeptageField, {"acres": 0}, NOT_MET, id="site of no acres"),
        *(
            pytest.param("septage.site", SeptageField, {each: None}, NEEDS_INPUT, id=f"site with no {each}")
            for each in ("acres", "use", "need")
        ),
        pytest.param(
            "septage.high-use", SeptageField, {"tested": "2023-01-10"}, MET, id="soil test exactly four years old"
        ),
        pytest.param("septage.high-use", SeptageField, {"tested": "2023-01-09"}, NOT_MET, id="soil test a day too old"),
        pytest.param("septage.high-use", Request, {"borings": None}, NEEDS_INPUT, id="no soil borings"),
        *(
            pytest.param("septage.request", Request, {each: None}, NEEDS_INPUT, id=f"request with no {each}")
            for each in PAPERS
        ),
        pytest.param("septage.approval", Approval, {"approved": None}, NEEDS_APPROVAL, id="site not approved"),
        pytest.param(
            "septage.approval", Approval, {"approved": "2025-03-24"}, NOT_MET, id="approved before the request"
        ),
        pytest.param(
            "septage.approval", Request, {"accepted": "2025-03-25"}, MET, id="accepted on the day of the request"
        ),
        pytest.param("septage.approval", Request, {"accepted": "2025-03-26"}, NOT_MET, id="accepted after the request"),
        pytest.param(
            "septage.approval", Approval, {"county_program": True}, NEEDS_APPROVAL, id="county approval lacking"
        ),
        pytest.param(
            "septage.rate-approval",
            SeptageField,
            {"weekly": 27_000, "slope": 6},
            MET,
            id="highest rate on the steepest slope",
        ),
        pytest.param(
            "septage.rate-approval", SeptageField, {"weekly": 27_001}, NOT_MET, id="rate above what the rule allows"
        ),
        pytest.param(
            "septage.rate-approval", SeptageField, {"slope": 6.1}, NOT_MET, id="higher rate on too steep a slope"
        ),
        pytest.param("septage.rate-approval", Approval, {"rate_letter": None}, NEEDS_INPUT, id="no letter on the rate"),
        pytest.param(
            "septage.rate-approval",
            Approval,
            {"rate_approved": "2027-01-11"},
            NOT_MET,
            id="rate approved in the future",
        ),
        pytest.param("septage.season", Season, {"harvested": "2025-10-02"}, NOT_MET, id="harvest outside its year"),
        pytest.param("septage.season", Season, {"crop": "Corn"}, NEEDS_INPUT, id="crop with no other nitrogen"),
        pytest.param("septage.year-logged", Year, {"all_logged": False}, NOT_MET, id="year not all logged"),
        pytest.param("septage.year-logged", Year, {"all_logged": None}, NEEDS_INPUT, id="year not said to be logged"),
        pytest.param("septage.land-report", AcresUsed, {"acres": 4}, MET, id="acres used equal to the strips"),
        pytest.param("septage.land-report", AcresUsed, {"acres": 4.1}, NOT_MET, id="acres used beyond the strips"),
        pytest.param(
            "septage.land-report", AcresUsed, {"acres": 0.1}, ADVICE, id="so few acres that nitrogen is over the need"
        ),
        pytest.param(
            "septage.land-report", SeptageField, {"need": None}, NEEDS_INPUT, id="report with no nitrogen need"
        ),
        pytest.param("septage.outlet-report", Outlet, {"permit": None}, NEEDS_INPUT, id="outlet with no permit"),
    ],
)
def test_one_change_to_the_complete_example(example, rule, kind, entries, status):
    assert result(example, rule) is MET
    example.enter(kind, **KEYS[kind] | entries)
    assert result(example, rule) is status


def test_the_example_has_nothing_open(example):
    assert [str(each) for each in all_findings(example.book) if each.status.is_open] == []
