from decimal import Decimal

import pytest

from core.model.fields import NumberField
from core.model.records import Form
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.verdicts import Status, either, provided, require, unless, when
from core.values.logic import Fact, at_least, at_most, less_than, on_total
from core.values.quantities import Quantity, constant
from core.values.traced import Source, blank_places, unverified
from core.values.working import working


class Pond(Form, table="pond", title="Pond"):
    depth = NumberField("Depth", "ft")
    area = NumberField("Area", "ft²")


RECALLED = Quantity(Decimal(3), "Least depth", origin=Source("t", "A table", "X 1.2", unverified=True), unit="ft")
T, F, U = Fact(True), Fact(False), Fact(None)


@pytest.mark.parametrize(
    ("a", "b", "both", "one"),
    [
        (T, T, True, True),
        (T, F, False, True),
        (T, U, None, True),
        (F, F, False, False),
        (F, U, False, None),
        (U, U, None, None),
    ],
)
def test_kleenes_truth_tables(a, b, both, one):
    assert [(a & b).value, (b & a).value, (a | b).value, (b | a).value] == [both, both, one, one]


def test_a_blank_is_never_zero_and_names_itself():
    pond = Pond.new(depth=0)
    volume = pond.depth * pond.area
    assert volume.value is None
    assert [place.field for place in blank_places([at_least(volume, 0)])] == [Pond.area]


def test_a_traced_value_cannot_be_taken_for_true():
    with pytest.raises(TypeError):
        bool(U)


def test_only_the_deciding_branch_is_provisional():
    doubtful = at_least(constant(5), RECALLED)
    assert unverified([doubtful & T])
    assert not unverified([doubtful & F])


@pytest.mark.parametrize(
    ("verdict", "status"),
    [
        (when(U, require(T)), Status.NEEDS_INPUT),
        (when(F, require(F)), Status.NOT_APPLICABLE),
        (either(U, require(F), require(F)), Status.NOT_MET),
        (either(U, require(T), require(T)), Status.NEEDS_INPUT),
        (unless(U, require(T), ""), Status.MET),
        (unless(U, require(F), ""), Status.NEEDS_INPUT),
        (unless(T, require(F), ""), Status.NOT_APPLICABLE),
        (provided(U, require(T), ""), Status.NEEDS_INPUT),
        (provided(U, require(F), ""), Status.NOT_MET),
    ],
)
def test_how_verdicts_combine(verdict, status):
    assert verdict.status is status


def test_known_terms_alone_can_break_a_limit_on_a_sum():
    def verdict(limit):
        return on_total([constant(7), Quantity(None)], "Sum", lambda total: at_most(total, limit)).value

    assert (verdict(6), verdict(7)) == (False, None)


def test_margins_are_positive_on_the_passing_side():
    assert (at_least(constant(5), 3).margin, less_than(constant(5), 3).margin) == (2, -2)


def test_the_working_shows_formula_inputs_units_and_citation():
    pond = Pond.new(depth=10, area=1200)
    usable = (pond.area * (pond.depth - RECALLED)).named("Usable", "ft³")
    assert list(map(str, working([usable]))) == [
        "Usable = Area × (Depth − Least depth) = 1,200 ft² × (10 ft − 3 ft) = 8,400 ft³",
        "Least depth = 3 ft (X 1.2, unverified)",
    ]


def test_a_verdict_rests_on_a_premise_that_holds_and_on_an_exception_that_does_not():
    deep = at_least(Quantity(Decimal(4)), RECALLED)
    for verdict in (provided(deep, require(T), ""), unless(~deep, require(F), "")):
        assert unverified(verdict.conditions) == [RECALLED.origin]


def test_the_status_says_unverified_only_where_the_table_set_the_limit(blank):
    def words(verdict):
        finding = Finding(blank.book, Rule("id", "X", "Title", lambda book: verdict), None, verdict)
        assert finding.unverified
        return finding.status_words

    deep = at_least(constant(5), RECALLED)
    assert (words(require(deep)), words(when(deep, require(T)))) == ("Met (unverified table)", "Met")
