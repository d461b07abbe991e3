"""The window at 1366 × 768, and by keyboard."""

import os
import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QScrollArea

from ui import scaling
from ui.background import in_background
from ui.pages.reports import ReportsPage
from ui.widgets.basics import size_dialog
from ui.widgets.figures import Figure
from ui.widgets.table_view import TableView
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.siting.records.application import OdorPlan, TrainingPlan
from worksheets.spreading.records.applications import Application


def test_headline_figures_are_not_clipped(user):
    user.window.open_example("dairy")
    QTest.qWait(50)
    figures = user.page.findChildren(Figure)
    assert len(figures) == 7
    assert [each.text() for each in figures if each.fontMetrics().horizontalAdvance(each.text()) > each.width()] == []


@pytest.mark.parametrize("job", CATALOG.jobs)
def test_a_jobs_pages_are_all_in_view(user, headland, tmp_path, job):
    headland("new", path := tmp_path / "job.headland", "--job", job)
    user.window.resize(1366, 710)
    user.open(path)
    QTest.qWait(50)
    assert user.window.open.sidebar.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize(("wanted", "given"), [(680, 632), (520, 520)])
def test_a_dialog_fits_above_the_taskbar_of_a_laptop_at_150_percent(qtbot, wanted, given):
    qtbot.addWidget(dialog := QDialog())
    dialog.screen = lambda: SimpleNamespace(availableSize=lambda: QSize(1280, 720 - 48))
    size_dialog(dialog, 820, wanted)
    assert dialog.size() == QSize(820, given)


@pytest.mark.parametrize(
    ("room", "chosen", "factor"),
    [
        (QSize(1366, 720), None, None),
        (QSize(1280, 672), None, None),
        # 1366 × 768 at 150% leaves 911 of the 1280 that the pages need.
        (QSize(911, 464), None, "0.7117"),
        # The window and its frame are 640 high.
        (QSize(1280, 512), None, "0.8000"),
        (QSize(911, 464), "2", "2"),
    ],
)
def test_the_window_is_magnified_only_as_far_as_it_fits(monkeypatch, room, chosen, factor):
    monkeypatch.setattr(scaling, "_room", lambda: room)
    monkeypatch.delenv("QT_SCALE_FACTOR", raising=False)
    if chosen:
        monkeypatch.setenv("QT_SCALE_FACTOR", chosen)
    with scaling.scaled_to_fit():
        assert os.environ.get("QT_SCALE_FACTOR") == factor
    assert os.environ.get("QT_SCALE_FACTOR") == chosen


def test_a_long_table_does_not_scroll_its_page_sideways_on_a_laptop_at_150_percent(user):
    user.window.resize(1280, 640)
    user.window.open_example("dairy")
    user.window.open.go_to("applications")
    QTest.qWait(50)
    assert [
        each.horizontalScrollBar().maximum() for each in user.window.findChildren(QScrollArea) if each.isVisible()
    ] == [0]


def test_enter_goes_into_the_page_and_ctrl_tab_leaves_its_table(user, blank_path):
    user.open(blank_path).window.open.go_to("applicant")
    user.press("Return", "Ctrl+PgDown")
    assert user.focus is user.window.open.sidebar
    user.press("Return")
    assert isinstance(table := user.focus, TableView)
    user.press("Ctrl+Tab")
    assert user.focus.accessibleName().startswith("The list and the maps")
    user.press("Shift+Tab")
    assert user.focus is table


def test_enter_presses_the_button_that_has_the_focus(user, blank_path):
    user.open(blank_path).press("Return", "Return")
    assert user.window.open.key == "approval"


def test_f8_passes_over_nothing_when_several_findings_are_settled_at_once(user, dairy_path):
    session = user.open(dairy_path).window.session
    entries = [user.book.form(Applicant).contact, user.book.form(Site).premises, user.book.form(TrainingPlan).jobs]
    for each in (*entries, user.book.form(OdorPlan).included):
        session.set(each.place, None)
    user.press("F8", "F8")
    assert "Item 7" in user.window.saved.text()
    for each in entries[:2]:
        session.set(each.place, "Example")
    user.press("F8")
    assert "Item 12" in user.window.saved.text()


def test_rule_tables_of_other_programs_are_listed_on_request(user, blank_path):
    user.open(blank_path).window.open.go_to("rule-tables")

    def listed():
        return {id.partition(".")[0] for row, id in enumerate(user.page.ids) if not user.page.tables.isRowHidden(row)}

    assert "atcp51-odor" in listed() and "nr113" not in listed()
    assert user.page.table.shipped.id.partition(".")[0] in listed()
    user.page.select([septage := next(id for id in user.page.ids if id.startswith("nr113"))])
    assert "nr113" in listed() and user.page.table.shipped.id == septage


def test_work_that_may_not_be_cancelled_is_finished(user):
    buttons = []

    def try_to_cancel():
        if dialog := QApplication.activeModalWidget():
            buttons.extend(each for each in dialog.findChildren(QPushButton) if each.isVisible())
            QTest.keyClick(dialog, Qt.Key.Key_Escape)

    (timer := QTimer(interval=20)).timeout.connect(try_to_cancel)
    timer.start()
    assert in_background(user.window, "Keeping…", lambda: time.sleep(0.6) or "kept", may_cancel=False) == "kept"
    timer.stop()
    assert buttons == []


@pytest.mark.parametrize(
    ("page", "report"),
    [
        ("today", "hauler-sheet"),
        ("applications", "spreading-log"),
        ("fields", "substantiation"),
        ("dates", "application"),
    ],
)
def test_print_goes_to_the_report_that_holds_the_page(user, monkeypatch, page, report):
    monkeypatch.setattr(ReportsPage, "_show_version", lambda self: None)
    user.window.open_example("dairy")
    user.activate()
    user.window.open.go_to(page)
    user.press("Ctrl+P")
    assert user.page.report.name == report


@pytest.mark.parametrize(("edits", "year"), [(False, "2025"), (True, "2026")])
def test_print_goes_to_the_year_that_is_due_or_that_was_just_edited(user, monkeypatch, edits, year):
    monkeypatch.setattr(ReportsPage, "_show_version", lambda self: None)
    user.window.open_example("dairy")
    user.go(rate := user.book.called(Application, "Apr 30, 2026 · Ridge")[0].rate)
    if edits:
        user.enter(rate, "6000")
    user.press("Ctrl+P")
    assert user.page.report.subject == year
