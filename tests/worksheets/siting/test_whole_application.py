"""What holds for the whole application, whatever is typed into it."""

from decimal import Decimal
from random import Random

import pytest

from core.model.edits import Edit
from core.programs.catalog import all_figures, all_findings
from tests.worksheets.siting.support import scramble
from tests.worksheets.support import MET, NOT_MET, dairy, findings_under, unreachable
from tools.entry import Typist
from tools.make_examples import dairy_draft
from worksheets.shared.site.structures import Structure
from worksheets.siting.program import SITING


def outcomes(book):
    return {each.key: each.status for each in all_findings(book)}


def test_the_example_is_clean():
    book = dairy().book
    assert [each.rule.id for each in all_findings(book) if each.status.is_open] == []
    assert all_figures(book)["animal_units"].value == Decimal("1783.9")


def test_an_empty_workbook_neither_passes_nor_fails():
    farm = Typist()
    assert [each.rule.id for each in all_findings(farm.book) if each.status in (MET, NOT_MET)] == []
    assert all(figure.value is None for figure in all_figures(farm.book).values())
    assert unreachable(farm) == []


def test_blanking_an_entry_never_turns_a_failure_into_a_pass():
    book = dairy_draft().book
    # These fail here only by citing a siting rule. A blank leaves that rule open, and contradicts no answer.
    citing = ("spreading.no-overflow", "spreading.no-direct-runoff")
    failures = [each for each in all_findings(book) if each.status is NOT_MET and each.rule.id not in citing]
    assert failures
    for failure in failures:
        # Where a typed value overrides the map's, emptying it leaves the map's, which is no blank.
        for place in (each for each in failure.places if each.field not in (Structure.road, Structure.stream)):
            changes = Edit(book, "").set(place.record, place.field, None).changes()
            book.apply(changes)
            now = {each.key: each.status for each in findings_under(book, failure.rule.id)}
            assert now.get(failure.key) is not MET, (failure.rule.id, book.describe(place))
            book.apply(change.reversed() for change in changes)


@pytest.mark.parametrize("seed", range(12))
def test_odd_entries_give_findings_that_can_be_read_and_acted_on(seed):
    farm, random = dairy(), Random(seed)
    for _ in range(4):
        for _ in range(15):
            scramble(farm.book, SITING.tables, random)
        for each in all_findings(farm.book):
            assert each.message
            assert each.status_words
            assert isinstance(each.fix, str)
        all_figures(farm.book)
        SITING.deadlines(farm.book)
        assert unreachable(farm) == []
    assert outcomes(farm.book) == outcomes(farm.book.copy())
