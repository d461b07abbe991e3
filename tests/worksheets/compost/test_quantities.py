"""The receipts and the ledger, and whether their quantities can all be true."""

import pytest

from core.model.book import Settings
from tests.worksheets.compost.support import (
    TESTED,
    assert_usable,
    batch,
    day,
    example,
    filed,
    in_tier,
    load,
    statuses,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_MET,
    missing,
    status,
)
from tools.example_compost import FOOD
from worksheets.compost.records.logs import OpeningStock, Outgoing, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.terms import Tier


@pytest.mark.parametrize("field", ["date", "material", "tons"])
def test_receipt(field):
    assert status(load("yard"), "compost.receipt") is MET
    assert missing(load("yard", **{field: None}), "compost.receipt") == {field}


@pytest.mark.parametrize(
    ("when", "expected"),
    [("2026-11-30", MET), ("2026-12-01", MET), ("2026-12-02", NOT_MET), ("2072-01-08", NOT_MET), (None, NEEDS_INPUT)],
)
def test_a_receipt_or_sale_in_the_future_does_not_pass(when, expected):
    (site := load("yard", date=when)).enter(Settings, as_of="2026-12-01")
    site.enter(Outgoing, date=when, use="sold", tons=1, class_a=False)
    assert status(site, "compost.receipt") is expected
    assert status(site, "compost.ledger-entry") is expected


@pytest.mark.parametrize(
    ("yards", "most", "noted"),
    [
        pytest.param(99, 100, False, id="under"),
        pytest.param(100, 100, False, id="equal"),
        pytest.param(101, 100, True, id="over"),
        pytest.param(None, 100, False, id="no volume"),
        pytest.param(101, None, False, id="most on site blank"),
    ],
)
def test_a_receipt_larger_than_the_most_on_site(yards, most, noted):
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Feedstock, name="Fallen leaves", type="leaves", on_site=most)
    site.enter(Receipt, date=day(0), material="Fallen leaves", tons=1, yards=yards)
    assert (ADVICE in statuses(site, "compost.receipt-size")) is noted


@pytest.mark.parametrize("field", ["date", "use", "tons", "class_a"])
def test_ledger_entry(field):
    site = example()
    site.enter(Outgoing, **{"date": day(0), "use": "sold", "tons": 1, "class_a": False, field: None})
    assert missing(site, "compost.ledger-entry") == missing(site, "compost.annual-sent", "2026") == {field}


@pytest.mark.parametrize(("tons", "expected"), [(124, MET), (125, MET), (126, NOT_MET), (None, NEEDS_INPUT)])
def test_a_batch_of_100_tons_covers_125(tons, expected):
    batch(site := in_tier(Tier.NONEXEMPT), "A", tons=100)
    site.enter(Outgoing, date=day(130), batch="A", tons=tons)
    assert status(site, "compost.batch-balance") is expected
    assert_usable(site)


def test_class_a_sold_far_beyond_the_batch_fails_the_claim_and_the_report():
    site = example()
    site.enter(Outgoing, date="2026-09-10", use="sold", batch=TESTED, tons=1, yards=95_000, class_a=True)
    assert status(site, "compost.batch-balance", TESTED) is NOT_MET
    assert NOT_MET in statuses(site, "compost.class-a-claim")
    for rule in ("compost.annual-sent", "compost.annual-class-a"):
        assert status(site, rule, "2026") is filed(site, "compost-annual", "2026", rule) is NOT_MET


@pytest.mark.parametrize(
    ("yards", "stock", "expected"),
    [
        pytest.param(125, None, MET, id="within what was made"),
        pytest.param(126, None, NEEDS_INPUT, id="over, with the opening stock blank"),
        pytest.param(126, 0, NOT_MET, id="over, with no opening stock"),
        pytest.param(126, 1, MET, id="over, but the opening stock covers it"),
    ],
)
def test_compost_from_no_batch_is_held_to_all_that_was_made(yards, stock, expected):
    batch(site := in_tier(Tier.NONEXEMPT), "A", yards=100)
    site.enter(OpeningStock, yards=stock)
    site.enter(Outgoing, date=day(130), yards=yards)
    assert status(site, "compost.ledger-balance") is expected
    assert_usable(site)


def test_a_receipt_of_20000_tons_of_food_fails_and_so_does_its_years_total():
    site = example()
    site.enter(Receipt, date="2026-01-06", material=FOOD, tons=20_000)
    assert status(site, "compost.receipt-size") is status(site, "compost.site-volume") is NOT_MET
    assert filed(site, "compost-annual", "2026", "compost.annual-received") is NOT_MET


@pytest.mark.parametrize(("yards", "expected"), [(2799, ADVICE), (2800, ADVICE), (2801, NOT_MET)])
def test_a_load_may_be_twice_its_materials_1400_cy(yards, expected):
    (site := example()).enter(Receipt, date="2026-01-06", material=FOOD, yards=yards)
    assert status(site, "compost.receipt-size") is expected
