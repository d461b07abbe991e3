"""NR 113.11(3)(c): what the daily log records, its lime receipts and its procedures."""

import pytest

from core.layout.blocks import Table, flattened
from core.values.traced import places
from tests.worksheets.septage.support import (
    LIMED,
    LIMED_ON_THE_SURFACE,
    business,
    hauled,
    log_load,
)
from tests.worksheets.support import (
    MET,
    NEEDS_INPUT,
    NOT_MET,
    outcome,
    paper,
    result,
    unreachable,
)
from tools import example_files
from worksheets.septage.calc.business import identity
from worksheets.septage.calc.loads import logged_rate
from worksheets.septage.pages.daily_log import DAILY_LOG, standing
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import LimeReceipt, Load


@pytest.mark.parametrize(("bought", "status"), [("2026-06-01", MET), ("2026-06-02", NEEDS_INPUT), (None, NEEDS_INPUT)])
def test_a_lime_receipt_from_before_the_load(bought, status):
    hauler = log_load(business(), method="surface", **LIMED)
    hauler.enter(LimeReceipt, date=bought, copy=hauler.attach("Lime.pdf", example_files.paper("Receipt", "Lime.")))
    assert result(hauler, "septage.lime-receipts") is status


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        pytest.param({}, MET, id="complete"),
        *(
            pytest.param({each: None}, NEEDS_INPUT, id=f"no {each}")
            for each in ("serviced", "serviced_at", "vehicle", "location", "customer")
        ),
        *(pytest.param({each: None}, NEEDS_INPUT, id=f"no {each}") for each in ("description", "waste", "gallons")),
        pytest.param({"vehicle": "Truck 9"}, NEEDS_INPUT, id="an unlisted vehicle"),
        pytest.param({"day": "2027-01-11"}, NOT_MET, id="serviced in the future"),
    ],
)
def test_the_record_of_a_servicing(entries, status):
    assert result(log_load(business(), **entries), "septage.service-record") is status


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        pytest.param({}, MET, id="complete"),
        *(pytest.param({each: None}, NEEDS_INPUT, id=f"no {each}") for each in ("disposed", "disposed_at", "site")),
        pytest.param({"disposed": "2026-05-31"}, NOT_MET, id="disposed of the day before it was collected"),
        pytest.param({"disposed_at": "7:59"}, NOT_MET, id="disposed of a minute before it was collected"),
        pytest.param({"gallons": 0}, NOT_MET, id="no gallons"),
    ],
)
def test_the_record_of_a_disposal(entries, status):
    assert result(log_load(business(), **entries), "septage.disposal-record") is status


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        pytest.param({"unloaded": 1000}, MET, id="the same day"),
        pytest.param({"unloaded": 1000, "day": "2026-06-02"}, MET, id="the next day"),
        pytest.param({"unloaded": 999}, NOT_MET, id="a gallon short"),
        pytest.param({"unloaded": 1001}, NOT_MET, id="a gallon over"),
        pytest.param({"unloaded": 1000, "vehicle": "Truck 2"}, NOT_MET, id="on another vehicle"),
        pytest.param({"unloaded": 1000, "day": "2026-07-01"}, NOT_MET, id="in the next month"),
        pytest.param({}, NOT_MET, id="not logged"),
    ],
)
def test_the_rest_of_a_split_load_is_logged(rest, status):
    hauler = hauled(log_load(business(), 3000, "2026-06-01", unloaded=2000), 0, **{"day": "2026-06-01"} | rest)
    assert result(hauler, "septage.split-load") is status
    assert standing(hauler.book, hauler.book.rows(Load)[0]).status is status


def test_a_split_load_needs_the_gallons_collected():
    assert result(log_load(business(), None, unloaded=2000), "septage.split-load") is NEEDS_INPUT


def test_a_split_load_is_checked_again_when_its_other_row_changes():
    hauler = log_load(business(), 3000, "2026-06-01", unloaded=2000)
    assert result(hauler, "septage.split-load") is NOT_MET
    assert result(hauled(hauler, 0, day="2026-06-09", unloaded=1000), "septage.split-load") is MET


def test_a_rate_points_to_the_gallons_of_a_load_that_is_not_split():
    (row,) = log_load(business()).book.rows(Load)
    assert [place.field for place in places([logged_rate(row)])] == [Load.gallons, Load.acres]


def test_the_name_is_asked_for_in_the_words_on_its_box():
    hauler = business()
    found = outcome(hauler, "septage.business")
    assert identity(hauler.book)[0].label.startswith(found.needs(found.missing[0]))


def test_the_daily_log_begins_with_what_a_driver_looks_for():
    table = next(each for each in flattened(DAILY_LOG.blocks(business().book)) if isinstance(each, Table))
    first = [Load.serviced, Load.location, Load.vehicle, Load.gallons, Load.site, Load.outlet]
    assert [each.field for each in table.columns[:6]] == first


@pytest.mark.parametrize(
    ("gallons", "day", "status"),
    [
        pytest.param(7000, "2026-05-31", NEEDS_INPUT, id="the day before"),
        pytest.param(7000, "2026-06-01", NEEDS_INPUT, id="the same day"),
        pytest.param(7000, "2026-06-02", MET, id="the day after"),
        pytest.param(7000, "2023-06-01", MET, id="three years before"),
        pytest.param(13_001, "2026-05-31", NOT_MET, id="a load that fails by itself"),
    ],
)
def test_a_load_is_not_checked_off_after_one_that_names_no_place(gallons, day, status):
    hauler = log_load(log_load(business(), gallons), 7000, day, site=None)
    assert standing(hauler.book, hauler.book.rows(Load)[0]).status is status
    assert result(hauler, "septage.totals-known") is NEEDS_INPUT


@pytest.mark.parametrize(("pounds", "status"), [(5, NEEDS_INPUT), (6, MET), (7, MET)])
def test_3000_gal_take_at_least_6_lb_of_lime_bought_beforehand(example, pounds, status):
    hauler = log_load(business(), 3000, **LIMED_ON_THE_SURFACE)
    hauler.enter(LimeReceipt, date="2026-05-01", pounds=pounds, copy=paper(example))
    hauler.enter(LimeReceipt, date="2026-07-01", pounds=2000, copy=paper(example))
    assert (result(hauler, "septage.lime-receipts"), unreachable(hauler)) == (status, [])


@pytest.mark.parametrize(("words", "status"), [("None.", NOT_MET), ("Loads are injected.", MET)])
def test_none_is_no_procedure(words, status):
    hauler = log_load(business())
    hauler.enter(Business, pathogen_sop="The site restrictions are kept.", vector_sop=words)
    assert result(hauler, "septage.procedures") is status
