"""A certification holds only for the loads that were signed for."""

import pytest

from core.layout.blocks import Action, flattened
from core.model.edits import Edit
from tests.worksheets.septage.support import business, pour
from tests.worksheets.support import ADVICE, MET, NEEDS_INPUT, NOT_MET, apply, outcome, result, unreachable
from worksheets.septage.pages.business import BUSINESS
from worksheets.septage.records.business import Certification, Vehicle
from worksheets.septage.records.loads import Load

RULE = "septage.certified"
JUNE = {"through": "2026-06-30", "by_operator": "2026-07-02", "by_charge": "2026-07-02"}


def put(made, *rows):
    made.book.apply(Edit(made.book, "").put(*rows).changes())


def record(made):
    (action,) = (each for each in flattened(BUSINESS.blocks(made.book)) if isinstance(each, Action))
    apply(made, action.remedy)
    return made


def unrecorded():
    made = pour(pour(business(), 3000, "2026-05-01"), 2000)
    made.enter(Certification, vehicle="Truck 1", **JUNE)
    return made


def test_the_button_records_the_loads_and_their_gallons():
    made = record(unrecorded())
    (row,) = made.book.rows(Certification)
    assert (row.loads.value, row.gallons.value, result(made, RULE)) == (2, 5000, MET)


def test_a_load_added_behind_a_certification_fails_it_until_both_sign_again():
    made = pour(record(unrecorded()), 500, "2026-06-30")
    assert (result(made, RULE), "3 loads, of 5,500 gal" in outcome(made, RULE).message) == (NOT_MET, True)
    apply(made, *outcome(made, RULE).remedies)
    assert (result(made, RULE), made.book.rows(Certification)[0].by_charge.text) == (MET, "Jan 10, 2027")


@pytest.mark.parametrize(
    ("field", "text", "status"),
    [
        (Load.gallons, "2999", NOT_MET),
        (Load.gallons, "3000.0", MET),
        (Load.ponded, "yes", NOT_MET),
        (Load.first_ph, "high", NOT_MET),
        (Load.serviced, "2026-07-01", NOT_MET),
        (Load.vehicle, "Truck 2", NOT_MET),
        (Load.vehicle, "truck 1", MET),
    ],
)
def test_a_load_changed_behind_a_certification(field, text, status):
    made = record(unrecorded())
    assert result(made, RULE) is MET
    made.book.apply(Edit(made.book, "").enter(made.book.rows(Load)[0], field, text).changes())
    assert result(made, RULE) is status


def test_a_later_certification_does_not_cover_a_change_to_an_earlier_month():
    made = pour(record(unrecorded()), day="2026-07-15")
    made.enter(Certification, vehicle="Truck 1", through="2026-07-31", by_operator="2026-08-01", by_charge="2026-08-01")
    assert result(record(made), RULE) is MET
    assert result(pour(made, day="2026-06-15"), RULE) is NOT_MET


def test_a_certification_entered_late_for_an_earlier_month_opens_nothing():
    made = record(unrecorded())
    made.enter(Certification, vehicle="Truck 1", **JUNE | {"through": "2026-05-31"})
    assert result(record(made), RULE) is MET


def test_other_ids_and_another_vehicles_loads_change_nothing():
    made = record(unrecorded())
    rows = made.book.rows(Load)
    made.book.apply(Edit(made.book, "").remove(*rows).put(*(Load.of(row.values) for row in rows[::-1])).changes())
    assert result(pour(made, vehicle="Truck 2"), RULE) is MET


def test_a_certified_load_that_is_deleted_is_neither_kept_nor_logged(example):
    example.book.apply(Edit(example.book, "").remove(example.book.rows(Load)[0]).changes())
    assert {result(example, each) for each in (RULE, "septage.records-kept", "septage.year-logged")} == {NOT_MET}


@pytest.mark.parametrize(("through", "status"), [("2022-01-09", None), ("2022-01-10", NOT_MET)])
def test_certified_loads_may_be_discarded_after_five_years(through, status):
    made = pour(business(), day="2022-01-05")
    made.enter(Certification, vehicle="Truck 1", through=through, by_operator=through, by_charge=through)
    record(made).remove(Load)
    assert result(made, RULE) is status


def test_a_certification_from_a_file_with_no_record_opens_for_a_load_entered_in_the_window():
    made = unrecorded()
    assert result(made, RULE) is ADVICE
    put(made, Load.of(made.book.rows(Load)[0].values))
    assert (result(made, RULE), unreachable(made)) == (NEEDS_INPUT, [])
    apply(made, *outcome(made, RULE).remedies)
    assert result(made, RULE) is MET


def test_a_certification_entered_in_the_window_asks_for_its_record():
    made = pour(business())
    put(made, Certification.new(vehicle=made.book.rows(Vehicle)[0].id, **JUNE))
    assert (result(made, RULE), result(record(made), RULE)) == (NEEDS_INPUT, MET)


@pytest.mark.parametrize(("day", "status"), [("2026-07-02", MET), ("2026-07-03", NOT_MET)])
def test_no_disposal_is_certified_in_advance(day, status):
    assert result(record(pour(unrecorded(), day="2026-06-30", disposed=day)), RULE) is status


def test_a_load_with_no_vehicle_is_not_shown_to_be_certified():
    assert result(pour(record(unrecorded()), vehicle=None), RULE) is NEEDS_INPUT


@pytest.mark.parametrize(("day", "status"), [("2026-05-03", NEEDS_INPUT), ("2026-07-01", ADVICE)])
def test_a_load_from_a_file_that_steps_back_behind_an_unrecorded_certification_asks_for_the_record(day, status):
    made = business()
    for each in range(1, 10):
        pour(made, 100, f"2026-05-0{each}")
    made.enter(Certification, vehicle="Truck 1", **JUNE)
    made.enter(Certification, vehicle="Truck 1", **dict.fromkeys(JUNE, "2026-07-31"))
    assert result(pour(made, 100, day), RULE) is status
