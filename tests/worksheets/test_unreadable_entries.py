"""The one check that every workbook has."""

from core.model.edits import Edit
from tests.worksheets.compost.support import taking
from tests.worksheets.support import NEEDS_INPUT, apply, dairy, findings, status
from worksheets.compost.records.logs import Batch, Receipt
from worksheets.shared.site.herd import HerdGroup


def test_text_that_is_no_value_is_open_until_it_is_corrected():
    farm = dairy()

    def status_with(head):
        cows = farm.book.slot(HerdGroup, "dairy-cows")
        farm.book.apply(Edit(farm.book, "").enter(cows, HerdGroup.head, head).changes())
        return status(farm, "workbook.unreadable-entry")

    assert status_with("lots") is NEEDS_INPUT
    assert status_with("985") is None


def test_entries_that_named_a_row_before_it_was_added_are_all_mended_at_once():
    site = taking(("food", 100))
    for day in ("2026-03-02", "2026-03-03"):
        load = site.enter(Receipt, date=day, material="food")
        site.book.apply(Edit(site.book, "").enter(load, Receipt.batch, "W1").changes())
    assert [each.description for each in findings(site, "workbook.unreadable-entry")[0].remedies] == ["Empty the entry"]
    batch = site.enter(Batch, name="W1")
    apply(site, findings(site, "workbook.unreadable-entry")[0].remedies[0])
    assert [load.batch.value for load in site.book.rows(Receipt)] == [batch.id, batch.id]
    assert findings(site, "workbook.unreadable-entry") == []
