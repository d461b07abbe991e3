"""NR 502.12(13)(g): the closure estimate and the proof that it calls for."""

import pytest

from tests.worksheets.compost.support import (
    assert_usable,
    in_tier,
    piled,
    taking,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    missing,
    status,
)
from worksheets.compost.calc.closure import proof_needed
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Stock
from worksheets.compost.records.plan import Cost, Estimate
from worksheets.compost.terms import Tier


def estimated(**entries):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Cost, item="Hauling", quantity=10_000, unit="cy", price=1, source="Example Hauling")
    site.enter(
        Estimate, **{"dated": "2026-06-01", "whole": True, "method": "bond", "inflation": 5, "earnings": 10} | entries
    )
    return site


@pytest.mark.parametrize(("kind", "limit"), [("food", 5000), ("manure", 10_000), ("yard", 40_000)])
@pytest.mark.parametrize("over", [-1, 0, 1])
def test_closure_triggers(kind, limit, over):
    site = taking((kind, limit + over))
    site.enter(Approval, licensed="2026-01-01")
    expected = (NEEDS_INPUT, NOT_MET) if over > 0 else (NOT_APPLICABLE, NOT_APPLICABLE)
    assert (status(site, "compost.closure-estimate"), status(site, "compost.financial-proof")) == expected
    assert_usable(site)


@pytest.mark.parametrize(("finished", "asked"), [(1, "dated"), (None, "finished")])
def test_finished_compost_counts_toward_closure(finished, asked):
    site = taking(("food", 5000))
    site.enter(Stock, finished=finished)
    assert asked in missing(site, "compost.closure-estimate")


@pytest.mark.parametrize(("method", "dollars"), [("bond", 11_550), ("account", 10_500)])
def test_proof(method, dollars):
    site = estimated(method=method)
    assert proof_needed(site.book).value == dollars
    assert status(site, "compost.closure-estimate") is MET


def test_an_estimate_over_ten_years_old_is_not_met():
    assert status(estimated(dated="2016-06-01"), "compost.closure-estimate") is not MET


@pytest.mark.parametrize(
    ("dated", "expected"), [("2017-01-09", MET), ("2017-01-08", MET), ("2017-01-07", NOT_MET), (None, NEEDS_INPUT)]
)
def test_an_estimate_lasts_ten_years_to_the_day(dated, expected):
    assert status(estimated(dated=dated), "compost.closure-estimate") is expected


def test_piles_of_materials_listed_at_no_volume_leave_the_thresholds_open():
    site, _ = piled(count=20)
    site.enter(Feedstock, name="food", on_site=0)
    assert status(site, "compost.closure-estimate") is NEEDS_INPUT


@pytest.mark.parametrize(("dated", "expected"), [("2027-01-07", MET), ("2027-01-08", MET), ("2027-01-09", NOT_MET)])
def test_an_estimate_that_is_yet_to_be_made(dated, expected):
    assert status(estimated(dated=dated), "compost.closure-estimate") is expected


@pytest.mark.parametrize(
    ("quantity", "unit", "price", "expected"),
    [
        pytest.param(6000, "cy", 9, MET, id="all of it"),
        pytest.param(5999, "cubic yards", 9, NOT_MET, id="one yard short"),
        pytest.param(2000, "tons", 9, MET, id="priced by the ton"),
        pytest.param(6000, "cy", 0, NOT_MET, id="priced at nothing"),
    ],
)
def test_an_estimate_has_to_price_all_6000_cy(quantity, unit, price, expected):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Cost, item="Hauling", quantity=quantity, unit=unit, price=price, source="Example Hauling")
    site.enter(Estimate, dated="2026-06-01", whole=True, method="bond", inflation=5)
    assert status(site, "compost.closure-estimate") is expected
