"""A certification holds only for the loads that were signed for."""

import pytest

from core.layout.blocks import Action, flattened
from core.model.edits import Edit
from tests.worksheets.septage.support import (
    business,
    log_load,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_INPUT,
    NOT_MET,
    apply,
    outcome,
    result,
    unreachable,
)
from worksheets.septage.pages.business import BUSINESS
from worksheets.septage.records.business import Certification, Vehicle
from worksheets.septage.records.loads import Load

RULE = "septage.certified"
JUNE = {"through": "2026-06-30", "by_operator": "2026-07-02", "by_charge": "2026-07-02"}


def put(hauler, *rows):
    hauler.book.apply(Edit(hauler.book, "").put(*rows).changes())


def record(hauler):
    (action,) = (each for each in flattened(BUSINESS.blocks(hauler.book)) if isinstance(each, Action))
    apply(hauler, action.remedy)
    return hauler


def unrecorded():
    hauler = log_load(log_load(business(), 3000, "2026-05-01"), 2000)
    hauler.enter(Certification, vehicle="Truck 1", **JUNE)
    return hauler


def test_the_button_records_the_loads_and_their_gallons():
    hauler = record(unrecorded())
    (row,) = hauler.book.rows(Certification)
    assert (row.loads.value, row.gallons.value, result(hauler, RULE)) == (2, 5000, MET)


def test_a_load_added_behind_a_certification_fails_it_until_both_sign_again():
    hauler = log_load(record(unrecorded()), 500, "2026-06-30")
    assert (result(hauler, RULE), "3 loads, of 5,500 gal" in outcome(hauler, RULE).message) == (NOT_MET, True)
    apply(hauler, *outcome(hauler, RULE).remedies)
    assert (result(hauler, RULE), hauler.book.rows(Certification)[0].by_charge.text) == (MET, "Jan 10, 2027")


@pytest.mark.parametrize(
    ("field", "text", "status"),
    [
        pytest.param(Load.gallons, "2999", NOT_MET, id="fewer gallons"),
        pytest.param(Load.gallons, "3000.0", MET, id="the same gallons written another way"),
        pytest.param(Load.ponded, "yes", NOT_MET, id="now ponded"),
        pytest.param(Load.first_ph, "high", NOT_MET, id="an unreadable pH"),
        pytest.param(Load.serviced, "2026-07-01", NOT_MET, id="moved to the next month"),
        pytest.param(Load.vehicle, "Truck 2", NOT_MET, id="moved to another vehicle"),
        pytest.param(Load.vehicle, "truck 1", MET, id="the vehicle's name in lower case"),
    ],
)
def test_a_load_changed_behind_a_certification(field, text, status):
    hauler = record(unrecorded())
    assert result(hauler, RULE) is MET
    hauler.book.apply(Edit(hauler.book, "").enter(hauler.book.rows(Load)[0], field, text).changes())
    assert result(hauler, RULE) is status


def test_a_later_certification_does_not_cover_a_change_to_an_earlier_month():
    hauler = log_load(record(unrecorded()), day="2026-07-15")
    hauler.enter(
        Certification, vehicle="Truck 1", through="2026-07-31", by_operator="2026-08-01", by_charge="2026-08-01"
    )
    assert result(record(hauler), RULE) is MET
    assert result(log_load(hauler, day="2026-06-15"), RULE) is NOT_MET


def test_a_certification_entered_late_for_an_earlier_month_opens_nothing():
    hauler = record(unrecorded())
    hauler.enter(Certification, vehicle="Truck 1", **JUNE | {"through": "2026-05-31"})
    assert result(record(hauler), RULE) is MET


def test_other_ids_and_another_vehicles_loads_change_nothing():
    hauler = record(unrecorded())
    rows = hauler.book.rows(Load)
    hauler.book.apply(Edit(hauler.book, "").remove(*rows).put(*(Load.of(row.values) for row in rows[::-1])).changes())
    assert result(log_load(hauler, vehicle="Truck 2"), RULE) is MET


def test_a_certified_load_that_is_deleted_is_neither_kept_nor_logged(example):
    example.book.apply(Edit(example.book, "").remove(example.book.rows(Load)[0]).changes())
    assert {result(example, each) for each in (RULE, "septage.records-kept", "septage.year-logged")} == {NOT_MET}


@pytest.mark.parametrize(("through", "status"), [("2022-01-09", None), ("2022-01-10", NOT_MET)])
def test_certified_loads_may_be_discarded_after_five_years(through, status):
    hauler = log_load(business(), day="2022-01-05")
    hauler.enter(Certification, vehicle="Truck 1", through=through, by_operator=through, by_charge=through)
    record(hauler).remove(Load)
    assert result(hauler, RULE) is status


def test_a_certification_from_a_file_with_no_record_opens_for_a_load_entered_in_the_window():
    hauler = unrecorded()
    assert result(hauler, RULE) is ADVICE
    put(hauler, Load.of(hauler.book.rows(Load)[0].values))
    assert (result(hauler, RULE), unreachable(hauler)) == (NEEDS_INPUT, [])
    apply(hauler, *outcome(hauler, RULE).remedies)
    assert result(hauler, RULE) is MET


def test_a_certification_entered_in_the_window_asks_for_its_record():
    hauler = log_load(business())
    put(hauler, Certification.new(vehicle=hauler.book.rows(Vehicle)[0].id, **JUNE))
    assert (result(hauler, RULE), result(record(hauler), RULE)) == (NEEDS_INPUT, MET)


@pytest.mark.parametrize(("day", "status"), [("2026-07-02", MET), ("2026-07-03", NOT_MET)])
def test_no_disposal_is_certified_in_advance(day, status):
    assert result(record(log_load(unrecorded(), day="2026-06-30", disposed=day)), RULE) is status


def test_a_load_with_no_vehicle_is_not_shown_to_be_certified():
    assert result(log_load(record(unrecorded()), vehicle=None), RULE) is NEEDS_INPUT


@pytest.mark.parametrize(("day", "status"), [("2026-05-03", NEEDS_INPUT), ("2026-07-01", ADVICE)])
def test_a_load_from_a_file_that_steps_back_behind_an_unrecorded_certification_asks_for_the_record(day, status):
    hauler = business()
    for each in range(1, 10):
        log_load(hauler, 100, f"2026-05-0{each}")
    hauler.enter(Certification, vehicle="Truck 1", **JUNE)
    hauler.enter(Certification, vehicle="Truck 1", **dict.fromkeys(JUNE, "2026-07-31"))
    assert result(log_load(hauler, 100, day), RULE) is status


def test_an_undated_load_is_not_shown_to_be_certified(example):
    example.enter(Load, vehicle="Truck 1", gallons=1000)
    assert result(example, "septage.certified") is NEEDS_INPUT
