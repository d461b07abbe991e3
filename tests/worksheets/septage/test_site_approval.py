"""NR 113.11(1) and (2): requests, notice and approval, and the farmer's exception."""

import pytest

from tests.worksheets.septage.support import (
    SITE,
    approved,
    business,
    log_load,
)
from tests.worksheets.support import (
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    result,
)
from worksheets.septage.records.business import Business
from worksheets.septage.records.sites import Request


@pytest.mark.parametrize(
    ("sent", "status"), [("2026-05-24", MET), ("2026-05-25", MET), ("2026-05-26", NOT_MET), (None, NEEDS_INPUT)]
)
def test_seven_days_of_notice(sent, status):
    assert result(approved(log_load(business()), sent=sent), "septage.notice") is status


@pytest.mark.parametrize(
    ("waste", "proven", "statuses"),
    [
        pytest.param("septic-tank", "2026-06-01", (MET, NOT_APPLICABLE), id="proven that day"),
        pytest.param("septic-tank", "2026-06-02", (NEEDS_INPUT, NOT_MET), id="proven a day late"),
        pytest.param("holding-tank", "2026-06-01", (NEEDS_INPUT, NOT_MET), id="a holding tank has no exception"),
    ],
)
def test_a_farmers_own_septic_tank_once_the_land_is_proven(waste, proven, statuses):
    hauler = approved(log_load(business(), waste=waste), sent=None, approved=None)
    hauler.enter(Business, farmer=True, land_proven=proven)
    hauler.enter(Request, site=SITE, own_farm=True)
    assert (result(hauler, "septage.notice"), result(hauler, "septage.site-approved")) == statuses


@pytest.mark.parametrize(
    ("proven", "reports", "status"),
    [
        pytest.param("2026-01-01", True, MET, id="proven and reported"),
        pytest.param("2026-01-01", False, NOT_MET, id="servicing not reported"),
        pytest.param("2026-01-01", None, NEEDS_INPUT, id="reporting unknown"),
        pytest.param(None, True, NEEDS_APPROVAL, id="land not proven"),
        pytest.param("2027-01-11", True, NOT_MET, id="proven in the future"),
    ],
)
def test_a_farmers_exception(proven, reports, status):
    hauler = business()
    hauler.enter(Business, farmer=True, land_proven=proven, reports_servicing=reports)
    assert result(hauler, "septage.farmer") is status


@pytest.mark.parametrize(("accepted", "status"), [("2025-01-01", MET), ("2025-01-02", NOT_MET), (None, NEEDS_INPUT)])
def test_an_approval_needs_the_day_of_the_landowners_acceptance(accepted, status):
    hauler = business()
    hauler.enter(Request, site=SITE, accepted=accepted)
    assert result(hauler, "septage.approval") is status
