"""Lime receipts against the gallons limed, and procedures that say nothing."""

import pytest

from tests.worksheets.septage.support import business, pour
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, paper, result, unreachable
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import LimeReceipt

LIMED = {"method": "surface", "pathogens": "lime", "vectors": "lime", "first_ph": "12.5", "second_ph": "12.5"}


@pytest.mark.parametrize(("pounds", "status"), [(5, NEEDS_INPUT), (6, MET), (7, MET)])
def test_3000_gal_take_at_least_6_lb_of_lime_bought_beforehand(example, pounds, status):
    made = pour(business(), 3000, **LIMED)
    made.enter(LimeReceipt, date="2026-05-01", pounds=pounds, copy=paper(example))
    made.enter(LimeReceipt, date="2026-07-01", pounds=2000, copy=paper(example))
    assert (result(made, "septage.lime-receipts"), unreachable(made)) == (status, [])


@pytest.mark.parametrize(("words", "status"), [("None.", NOT_MET), ("Loads are injected.", MET)])
def test_none_is_no_procedure(words, status):
    made = pour(business())
    made.enter(Business, pathogen_sop="The site restrictions are kept.", vector_sop=words)
    assert result(made, "septage.procedures") is status
