from contextlib import closing
from decimal import Decimal

import pytest

from core.errors import InputError
from core.model.edits import Edit
from core.rules.law import Scope, rule_tables
from core.storage import reviews
from core.storage.workbook import Workbook
from core.values.traced import unverified
from worksheets.catalog import CATALOG
from worksheets.shared.site.animal_units import animal_units

FACTORS, CALVES = "atcp51-approval.animal_unit_factors", ("dairy-calves", "value")


def review(workbook, scope=Scope.CHECKED, factor=None, by="Example Checker"):
    typed = {} if factor is None else {CALVES: factor}
    return reviews.make_review(workbook.book, rule_tables(workbook.book)[FACTORS], scope, typed, by, "12/1/2026", "")


def put(workbook, *records):
    workbook.apply(Edit(workbook.book, "Review").put(*records))
    return animal_units(workbook.book)


def test_a_confirmed_table_is_no_longer_provisional(dairy):
    assert unverified([animal_units(dairy.book)])
    units = put(dairy, review(dairy))
    assert (units.value, unverified([units])) == (Decimal("1783.9"), [])


def test_a_local_value_lies_over_a_correction_and_vouches_for_itself_alone(dairy):
    units = put(dairy, review(dairy, Scope.LOCAL, "0.5"))
    assert units.value == Decimal("1783.9") + 300 * Decimal("0.3")
    assert unverified([units])
    assert put(dairy, review(dairy, factor="0.3")).value == units.value


def test_own_checks_reach_other_workbooks_which_then_carry_them(dairy, tmp_path, monkeypatch):
    reviews.keep_own([review(dairy, factor="0.3")])
    dairy.close()
    with closing(Workbook(dairy.path, CATALOG, write=False)) as looked_at:
        assert animal_units(looked_at.book).value == Decimal("1813.9")
    Workbook(dairy.path, CATALOG).close()
    monkeypatch.setenv("HEADLAND_HOME", str(tmp_path / "colleague"))
    reviews.keep_own([theirs := review(dairy, factor="0.4")])
    with closing(Workbook(dairy.path, CATALOG)) as passed_on:
        assert animal_units(passed_on.book).value == Decimal("1813.9")
        assert reviews.differences(rule_tables(passed_on.book)[FACTORS], theirs) == "Dairy calves up to 400 lb 0.4"


def test_checks_pass_on_as_a_file_and_local_values_do_not(dairy, tmp_path):
    (path := tmp_path / "checks.json").write_bytes(
        reviews.dump_reviews([review(dairy), review(dairy, Scope.LOCAL, "1")])
    )
    assert [each.scope.value for each in reviews.read_reviews(path)] == [Scope.CHECKED]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"by": " "}, "name"),
        ({"factor": "x"}, "not a number"),
        ({"factor": ""}, "empty"),
        ({"scope": Scope.LOCAL}, "ordinance"),
    ],
)
def test_an_incomplete_review_is_refused(dairy, entries, cause):
    with pytest.raises(InputError, match=cause):
        review(dairy, **entries)
