import json
from contextlib import closing
from decimal import Decimal

import pytest

from core.errors import InputError
from core.files.disk import write_user_file
from core.model.edits import Edit
from core.rules.figures import Figure, figures_named
from core.rules.law import Check, Review, rule_tables
from core.storage import reviews
from core.storage.workbook import Workbook
from core.values.traced import unverified
from worksheets.catalog import CATALOG
from worksheets.shared.site.animal_units import animal_units

FACTORS, CALVES, HEIFERS = "atcp51-approval.animal_unit_factors", ("dairy-calves", "value"), ("large-heifers", "value")
SIGNED = ("Example Checker", "12/1/2026")
FORMAT_1_REVIEW = {
    "id": f"{FACTORS}|checked",
    "rule_table": FACTORS,
    "scope": "checked",
    "by": "Example Checker",
    "on": "2026-11-02",
    "note": "Register copy",
    "cells": {"dairy-calves.value": "0.3", "large-heifers.value": "1.1"},
}


def factors(workbook):
    return rule_tables(workbook.book)[FACTORS]


def tick(workbook, cell, text, signed=SIGNED):
    workbook.apply(reviews.checking(workbook.book, "Check", {Figure(factors(workbook), cell): text}, *signed))


def unchecked(workbook):
    return [figure.cell for figure in figures_named(workbook.book, unverified([animal_units(workbook.book)]))]


def set_locally(workbook, typed):
    workbook.apply(Edit(workbook.book, "").put(reviews.local_values(workbook.book, factors(workbook), typed, *SIGNED)))


def test_a_result_is_provisional_until_each_cell_that_it_uses_is_ticked(dairy):
    assert unchecked(dairy) == [HEIFERS, CALVES]
    tick(dairy, CALVES, "0.2")
    assert unchecked(dairy) == [HEIFERS]
    tick(dairy, HEIFERS, "1.1", ("Example Colleague", "12/2/2026"))
    assert (animal_units(dairy.book).value, unchecked(dairy)) == (Decimal("1783.9"), [])
    assert factors(dairy).awaits_check
    assert [each.by.text for each in factors(dairy).checks.values()] == ["Example Colleague", "Example Checker"]


def test_confirming_a_table_ticks_all_of_it_and_withdrawing_takes_all_back(dairy):
    dairy.apply(reviews.confirming(dairy.book, factors(dairy), {}, *SIGNED))
    assert not factors(dairy).awaits_check
    assert len(reviews.own_checks()) == 20 + 1
    dairy.apply(reviews.withdrawing(dairy.book, factors(dairy)))
    assert (unchecked(dairy), reviews.own_checks()) == ([HEIFERS, CALVES], {})
    dairy.undo()
    assert (unchecked(dairy), len(reviews.own_checks())) == ([], 21)


def test_undoing_a_correction_restores_the_earlier_tick_for_all_workbooks(dairy):
    tick(dairy, CALVES, "0.2")
    tick(dairy, CALVES, "0.3")
    dairy.undo()
    assert [each.value.value for each in reviews.own_checks().values()] == [Decimal("0.2")]


def test_a_local_value_lies_over_a_correction_and_vouches_for_itself_alone(dairy):
    set_locally(dairy, {CALVES: "0.5"})
    assert unchecked(dairy) == [HEIFERS]
    tick(dairy, CALVES, "0.3")
    assert animal_units(dairy.book).value == Decimal("1783.9") + 300 * Decimal("0.3")


def test_own_checks_reach_other_workbooks_which_then_carry_them(dairy, tmp_path, monkeypatch):
    def own(factor):
        return Check.new(rule_table=FACTORS, cell="dairy-calves.value", value=factor, by="Example", on="2026-12-01")

    reviews.keep_own([own("0.3")])
    dairy.close()
    with closing(Workbook(dairy.path, CATALOG, write=False)) as looked_at:
        assert animal_units(looked_at.book).value == Decimal("1813.9")
    Workbook(dairy.path, CATALOG).close()
    monkeypatch.setenv("HEADLAND_HOME", str(tmp_path / "colleague"))
    reviews.keep_own([own("0.4")])
    with closing(Workbook(dairy.path, CATALOG)) as passed_on:
        assert animal_units(passed_on.book).value == Decimal("1813.9")
        assert reviews.differing_own(factors(passed_on))[CALVES].value.text == "0.4"


def test_a_siting_workbook_takes_in_checks_of_the_cafo_factors_that_it_borrows(dairy):
    table = rule_tables(dairy.book)["nr243-spreading.unit_factors"]
    reviews.confirming(dairy.book, table, {}, *SIGNED).outside(True)
    dairy.close()
    with closing(Workbook(dairy.path, CATALOG)) as reopened:
        assert not rule_tables(reopened.book)[table.shipped.id].awaits_check


def test_checks_pass_on_as_a_file_and_local_values_do_not(dairy, tmp_path):
    tick(dairy, CALVES, "0.3")
    set_locally(dairy, {HEIFERS: "1"})
    (path := tmp_path / "checks.json").write_bytes(reviews.dump_checks(reviews.own_checks().values()))
    assert [(each.cell.text, each.value.text) for each in reviews.read_checks(path)] == [("dairy-calves.value", "0.3")]


def test_a_workbook_of_format_1_keeps_its_confirmed_table_until_that_is_withdrawn(dairy):
    dairy.apply(Edit(dairy.book, "").put(Review.from_json(FORMAT_1_REVIEW)))
    assert (animal_units(dairy.book).value, unchecked(dairy)) == (Decimal("1813.9"), [])
    assert not unverified([factors(dairy).stands])
    dairy.apply(reviews.withdrawing(dairy.book, factors(dairy)))
    assert (animal_units(dairy.book).value, unchecked(dairy)) == (Decimal("1783.9"), [HEIFERS, CALVES])


def test_a_data_folder_of_format_1_keeps_its_confirmations_when_a_tick_is_added(dairy):
    kept = {"format": "headland-rule-tables", "version": 1, "reviews": [FORMAT_1_REVIEW]}
    write_user_file("rule-tables.json", json.dumps(kept).encode())
    tick(dairy, ("goats", "value"), "0.1")
    dairy.close()
    with closing(Workbook(dairy.path, CATALOG)) as reopened:
        assert (animal_units(reopened.book).value, unchecked(reopened)) == (Decimal("1813.9"), [])
        check = factors(reopened).checks[CALVES]
        assert (check.by.text, check.on.text, check.note.text) == ("Example Checker", "Nov 2, 2026", "Register copy")


@pytest.mark.parametrize(
    ("text", "by", "cause"), [("0.2", " ", "name"), ("x", "Example", "not a number"), ("", "Example", "empty")]
)
def test_an_incomplete_check_is_refused(dairy, text, by, cause):
    with pytest.raises(InputError, match=cause):
        tick(dairy, CALVES, text, (by, "12/1/2026"))


def test_a_local_ordinance_must_change_something(dairy):
    with pytest.raises(InputError, match="ordinance"):
        set_locally(dairy, {})
