"""Which old row each row of a replacing file is, and what it keeps."""

from datetime import date
from decimal import Decimal

import pytest

from core.files.attachments import Attachment
from core.importing.replacing import carried_over
from worksheets.catalog import CATALOG

Inspection, Outgoing, Answer, CropField = (
    CATALOG.tables[name] for name in ("storage-inspections", "compost-ledger", "checklist", "fields")
)
PHOTOGRAPH = (Attachment(name="berm.png", kind="image", sha256="0" * 64),)


def inspection(day, **entries):
    return Inspection.new(**{"structure": "pond", "date": date(2026, 5, day), "by": "Example Engineering"} | entries)


def sale(tons, recipient=None):
    return Outgoing.new(date=date(2026, 5, 1), use="sold", tons=tons, recipient=recipient)


def held(rows, name):
    return [row.values.get(name) for row in rows]


def test_rows_in_another_order_keep_their_own_ids_and_attachments():
    old = [inspection(1, photographs=PHOTOGRAPH), inspection(2)]
    rows = carried_over(old, [inspection(2), inspection(1)])
    assert [row.to_json() for row in rows] == [old[1].to_json(), old[0].to_json()]


def test_a_corrected_row_keeps_its_attachment():
    old = inspection(1, notes="Sound", photographs=PHOTOGRAPH)
    (row,) = carried_over([old], [inspection(1, notes="One burrow")])
    assert (row.id, row.values["notes"], row.values["photographs"]) == (old.id, "One burrow", PHOTOGRAPH)


@pytest.mark.parametrize(
    "new",
    [
        pytest.param([inspection(2)], id="another day"),
        pytest.param([inspection(1, structure="tank")], id="another structure"),
        pytest.param([inspection(1, notes="Morning"), inspection(1, notes="Evening")], id="two could be it"),
        pytest.param([inspection(1, by="The county", notes="Seeping")], id="only the name agrees"),
    ],
)
def test_an_attachment_never_moves_to_another_record(new):
    assert carried_over([inspection(1, notes="Sound", photographs=PHOTOGRAPH)], new) == new


def test_twins_keep_their_private_entries_while_all_are_there():
    old = [sale(5, "Example Nursery"), sale(5, "Example Farm")]
    assert held(carried_over(old, [sale(5), sale(5)]), "recipient") == ["Example Nursery", "Example Farm"]


def test_the_twin_that_is_left_is_not_given_a_guessed_recipient():
    old = [sale(5, "Example Nursery"), sale(5, "Example Farm")]
    assert held(carried_over(old, [sale(5), sale(6)]), "recipient") == [None, None]


def test_a_copy_of_a_row_is_a_new_row():
    rows = carried_over([sale(5, "Example Farm")], [sale(5), sale(5)])
    assert held(rows, "recipient") == ["Example Farm", None]
    assert rows[0].id != rows[1].id


@pytest.mark.parametrize("recipient", ["Example Nursery", None])
def test_a_file_with_a_private_column_decides_it(recipient):
    rows = carried_over([sale(5, "Example Farm")], [sale(5, recipient)], [Outgoing.recipient])
    assert held(rows, "recipient") == [recipient]


def test_a_keyed_row_is_known_by_its_key_and_loses_what_the_file_leaves_blank():
    old = CropField.new(name="North 40", acres=40)
    (row,) = carried_over([old], [CropField.new(name="NORTH 40")])
    assert row.to_json() == {"id": old.id, "name": "NORTH 40"}


def test_a_slot_keeps_its_private_note_and_evidence():
    old = Answer.new(question="7", note="Ask the agronomist", evidence=PHOTOGRAPH)
    (row,) = carried_over([old], [Answer.new(question="7")])
    assert row.to_json() == old.to_json()


def test_a_number_keeps_the_digits_that_a_spreadsheet_drops():
    old = sale(Decimal("0.333333333333333333"), "Example Farm")
    (row,) = carried_over([old], [sale(Decimal("0.333333333333333"))])
    assert row.to_json() == old.to_json()
