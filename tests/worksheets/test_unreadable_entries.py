"""The one check that every workbook has."""

from core.model.edits import Edit
from tests.worksheets.support import NEEDS_INPUT, dairy, status
from worksheets.shared.site.herd import HerdGroup


def test_text_that_is_no_value_is_open_until_it_is_corrected():
    farm = dairy()

    def status_with(head):
        cows = farm.book.slot(HerdGroup, "dairy-cows")
        farm.book.apply(Edit(farm.book, "").enter(cows, HerdGroup.head, head).changes())
        return status(farm, "workbook.unreadable-entry")

    assert status_with("lots") is NEEDS_INPUT
    assert status_with("985") is None
