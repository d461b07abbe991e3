"""Deleting a row in the window says what else goes."""

import pytest

from worksheets.shared.land.fields import CropField


@pytest.fixture
def on_a_field(user, headland, tmp_path):
    headland("new", site := tmp_path / "dairy.headland", "--example", "dairy")
    user.open(site)
    (field,) = user.book.called(CropField, "Home north")
    assert user.window.open.go_to_place([field.name.place.key], first="fields")
    return user


def contents(user):
    return [record.to_json() for record in user.book]


def test_the_question_counts_what_goes_and_cancel_keeps_it(on_a_field):
    user, before = on_a_field, contents(on_a_field)
    user.press("Ctrl+-")
    question = user.told()
    assert question.startswith("Delete Home north?")
    assert "• 6 rows of Crops are removed\n• 6 rows of Applications lose their “Field”" in question
    assert contents(user) == before


def test_one_undo_brings_everything_back(on_a_field):
    user, before = on_a_field, contents(on_a_field)
    user.answers.append("Delete")
    user.press("Ctrl+-")
    assert len(contents(user)) == len(before) - 1 - 1 - 6 - 1  # The field, its shape, crops and rotation.
    user.choose("Edit", "Undo")
    assert contents(user) == before
