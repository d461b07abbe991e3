"""Ticking the figures that a report rests on, from the Reports page and the Sign dialog."""

import pytest

from core.storage import reviews
from reports.documents.registry import REPORTS
from ui import preferences
from ui.dialogs.figures import FiguresDialog
from worksheets.shared.site.animal_units import animal_units


@pytest.fixture
def planner(user, dairy_path):
    user.open(dairy_path).visit("reports")
    user.page.choose(REPORTS["worksheet-1"])
    user.wait_until(lambda: user.page.unchecked.isVisible() and user.page.sign.isEnabled())
    return user


def test_figures_are_ticked_corrected_and_passed_by_from_the_keyboard(planner):
    def steps(dialog):
        planner.take_keyboard_to(dialog)
        planner.type("Example Checker\n")
        for line in dialog.lines:
            if line.figure.cell[0] == "large-heifers":
                planner.press("Down")
            else:
                planner.type("0.3\n" if line.figure.cell[0] == "dairy-calves" else "\n")
        planner.press("Return")

    planner.in_dialog(lambda: planner.click("Check…"), steps)
    assert animal_units(planner.book).text == "1,813.9"
    assert {each.by.text for each in reviews.own_checks().values()} == {preferences.recall("checker")}
    left = "1 figure or provision that it rests on is not checked."
    planner.wait_until(lambda: planner.page.unchecked.message.text() == left)


def test_a_bad_value_or_an_early_escape_loses_no_tick(planner):
    def steps(dialog):
        planner.take_keyboard_to(dialog)
        planner.type("Example Checker\nabout one\n\n")
        planner.click("Save the ticks", dialog)
        assert "not a number" in planner.told()
        planner.press("Esc")
        assert "not saved" in planner.told()
        assert dialog.isVisible()
        assert len(dialog.ticked) == 2
        planner.answers.append("Discard them")

    planner.in_dialog(lambda: planner.click("Check…"), steps)
    assert reviews.own_checks() == {}


def test_the_sign_dialog_leads_to_the_same_list(planner, monkeypatch):
    listed, said = [], planner.page.unchecked.message.text()
    monkeypatch.setattr(FiguresDialog, "exec", lambda dialog: listed.extend(dialog.lines))

    def steps(dialog):
        assert dialog.unchecked.message.text() == said
        planner.click("Check them first…", dialog)

    planner.in_dialog(lambda: planner.click("Sign…"), steps)
    assert said.startswith(f"{len(listed)} figures")
