"""Working a job with no mouse: where Tab goes, and that the focus can always be seen."""

import pytest
from PySide6.QtWidgets import QApplication

from core.model.book import Settings
from core.storage.workbook import create_workbook
from tests.ui.clipboards import png
from tests.worksheets.compost.support import change, taking
from ui import theme
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative
from worksheets.shared.site.facility import Site


@pytest.fixture
def space(user, tmp_path):
    site = taking(("food", 4000))
    change(site, [site.book.form(Settings)], Settings.jobs, ("plan-of-operation",))
    create_workbook(path := tmp_path / "site.headland", site.content())
    return user.open(path).window.open


def test_tab_goes_from_the_last_entry_to_next_and_back(user, space):
    user.go(user.book.form(Site).quarter)
    last = user.focus
    user.press("Tab")
    assert user.focus is space.step_bar.next
    user.press("Shift+Tab")
    assert user.focus is last
    user.press("Tab", "Return")
    assert space.key == "tier" and space.page.isAncestorOf(user.focus)


@pytest.mark.parametrize("key", ["compost-address", "plan", "reports"])
def test_every_stop_shows_the_focus(user, space, key):
    """The plan is turned to a table that has no input."""
    user.visit(key)
    user.activate()
    if key == "plan":
        space.page.outline.setCurrentRow(4)
    space.sidebar.setFocus()
    user.press("Tab")
    blue, seen = theme.qcolor("focus").rgb().to_bytes(4, "little"), []
    while user.focus is not space.sidebar:
        picture = user.focus.grab().toImage()
        assert blue in bytes(picture.constBits()), user.focus
        seen.append(user.focus)
        assert len(seen) < 40
        user.press("Tab")
    assert len(set(seen)) > 3


def test_the_plan_leads_on_from_one_paragraph_to_the_next(user, space):
    user.go(user.book.form(Narrative).storm_water)
    user.press("Tab")
    assert user.focus.text() == "Go on to (o) Zoning and permits"
    user.press("Return")
    user.type("Agricultural.")
    assert user.book.form(Narrative).zoning.text == "Agricultural."
    user.press("Shift+Tab")
    assert user.focus is space.page.outline
    user.press("Down", "Return")
    user.type("Yearly.")
    assert user.book.form(Narrative).amending.text == "Yearly."


def test_an_attached_file_can_be_removed(user, space, tmp_path):
    (picture := tmp_path / "plan.png").write_bytes(png())
    user.attach(user.book.form(Narrative).storm_water, picture)
    user.activate()
    attach = user.focus
    user.press("Tab", "Tab")
    assert user.focus.text() == "Remove"
    user.press("Return")
    assert user.book.form(Narrative).storm_water.is_blank and user.focus is attach


def test_page_down_scrolls_the_document_from_the_list_of_reports(user, space, qtbot):
    user.press("Ctrl+P")
    page = space.page
    qtbot.waitUntil(lambda: bool(page.preview.pages.rectangles), timeout=30_000)
    user.activate()
    page.choice.setFocus()
    chosen = page.choice.currentIndex()
    user.press("PgDown")
    assert page.preview.pages.verticalScrollBar().value() > 0 and page.choice.currentIndex() == chosen


def test_a_reason_that_two_cells_share_is_given_once(user, space):
    user.go_to_table(Feedstock)
    model = user.focus.cells
    user.type("Hay\t\tzz\nStraw\t\tzz\n")
    QApplication.processEvents()
    assert sum("origin" in each.unreadable for each in user.book.rows(Feedstock)) == 2
    assert len(model.problems()) == 1
