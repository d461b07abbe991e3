"""An edit's losses are counted in every table."""

import pytest

from core.model.edits import Edit
from core.model.explanations import Explanation
from core.model.records import Form
from core.model.removals import losses
from core.storage.examples import EXAMPLES, example_content
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.logs import Outgoing
from worksheets.shared.land.fields import CropField
from worksheets.storage.records.construction import Inspection


def example(name):
    return Typist(example_content(CATALOG, name))


def test_a_field_takes_its_shape_crops_and_notes_and_unlinks_its_logs():
    farm = example("dairy")
    (field,) = farm.book.called(CropField, "Home north")
    farm.enter(Explanation, rule="any", subject=field.id, text="Sampled late")
    assert losses(Edit(farm.book, "").remove(field), besides=CropField) == [
        "1 map shape is removed",
        "6 rows of Crops are removed",
        "6 rows of Applications lose their “Field”",
        "3 rows of Fertilizer lose their “Field”",
        "1 row of Field rotations is removed",
        "1 note on a finding is removed",
    ]


def test_attachments_and_private_entries_are_named_even_where_the_caller_counts_the_rows():
    dairy, site = example("dairy").book, example("compost").book
    lost = losses(Edit(dairy, "").remove(dairy.rows(Inspection)[0]), besides=Inspection)
    assert "1 attachment in Storage inspections is removed (Pond A inspection.pdf)" in lost
    assert "6 rows of Inspection checklists are removed" in lost
    assert losses(Edit(site, "").remove(*site.rows(Outgoing)[:2]), besides=Outgoing) == [
        "2 private entries under “To” in Compost ledger are removed"
    ]


def test_an_emptied_entry_is_a_loss_and_a_changed_one_is_not():
    book = example("dairy").book
    row = book.rows(Inspection)[0]
    assert losses(Edit(book, "").set(row, Inspection.by, "The county")) == []
    assert losses(Edit(book, "").set(row, Inspection.by, None).set(row, Inspection.date, None)) == [
        "1 row of Storage inspections loses its “Date”, “Inspected by”"
    ]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_table_that_a_deletion_touches_is_named(name):
    book = example(name).book
    for kind in (each for each in CATALOG.tables.values() if book.rows(each) and not issubclass(each, Form)):
        edit = Edit(book, "").remove(*book.rows(kind))
        said = "\n".join(losses(edit))
        assert f"{len(book.rows(kind)):,} {'map shape' if kind.drawn else 'row'}" in said
        touched = {"map shape" if change.record.drawn else change.record.title for change in edit.changes()}
        assert [title for title in touched if title not in said] == []
