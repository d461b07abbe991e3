import sys
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QPushButton, QScrollArea

from core.errors import NotSaved
from core.programs.catalog import all_findings
from core.rules.law import Scope
from core.storage.workbook import Workbook
from tests.support import pdf_bytes
from ui.background import in_background
from ui.dialogs.messages import Cancelled
from ui.widgets.blocks import InputLine, tab_stops
from worksheets.catalog import CATALOG
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import Maps
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.runoff import AnimalLot


def heifer_lot(user):
    return user.book.slot(AnimalLot, user.book.called(Structure, "Heifer lot")[0])


def reasons(user):
    return [line.problem.text() for line in user.page.findChildren(InputLine) if line.problem.isVisible()]


def test_a_finding_appears_and_clears_while_typing(user, dairy_path):
    user.open(dairy_path).go(heifer_lot(user).phosphorus)
    user.press("Ctrl+A")
    user.type("15")
    assert "Not met · ATCP 51.20(2)(a)1." in user.findings
    user.wait_until(lambda: user.focus.property("mark") == "not_met")
    user.press("Backspace")
    assert "Not met" not in user.findings
    user.press("Ctrl+Z")
    assert user.focus.text() == "8.4"


@pytest.mark.parametrize(
    ("value", "text", "cause"),
    [
        (lambda book: book.form(Ordinance).fee, "a lot", "not a number"),
        (lambda book: book.form(Timeline).filed, "2/30/2026", "not a date"),
    ],
)
def test_invalid_text_stays_in_place_with_its_reason_even_after_reopening(user, dairy_path, value, text, cause):
    user.open(dairy_path).enter(value(user.book), text)
    user.press("Ctrl+W")
    user.open(dairy_path).go(value(user.book))
    assert user.focus.text() == text
    assert cause in reasons(user)[0]
    assert "Entry that cannot be read" in user.findings


def test_a_number_is_edited_without_separators_and_shown_with_them(user, dairy_path):
    user.open(dairy_path).go(user.book.form(Ordinance).fee)
    line = user.focus
    user.press("End", "Backspace")
    user.type("1\t")
    assert line.text() == "1,001"


def test_f8_visits_every_open_finding_at_its_field(user):
    user.click("Open “dairy-draft”")
    stops = set()
    for _ in range(count := sum(finding.status.is_open for finding in all_findings(user.book))):
        user.press("F8")
        assert user.page.isAncestorOf(user.focus)
        stops.add(user.window.saved.text())
    assert len(stops) == count == 14


def test_a_failure_leads_to_the_entry_that_its_first_remedy_changes(user):
    user.click("Open “dairy-draft”")
    (failure,) = (each for each in all_findings(user.book) if each.rule.id == "siting.existing-storage" and each.fix)
    user.window.open.go_to_finding(failure)
    assert user.focus.accessibleName() == "Option certified"


def test_a_list_of_ticks_is_entered_at_the_first_that_is_lacking(user):
    user.click("Open “dairy”")
    user.go(shows := user.book.form(Maps).site_map_shows)
    boxes = user.focus.parent().findChildren(QCheckBox)
    boxes[2].click()
    user.go(shows)
    assert user.focus is boxes[2]


def test_a_marked_entry_names_its_finding(user):
    user.click("Open “dairy-draft”")
    marked = {each.rule.id: each.places[0].key for each in all_findings(user.book) if each.status.is_open}
    user.window.open.go_to_place([marked["siting.existing-storage"]])
    assert "Not met: Existing storage is certified · Pond A" in user.focus.parent().toolTip()
    user.window.open.go_to_place([marked["spreading.winter-liquid-period"]])
    assert "Not met: Liquid manure in February" in user.focus.parent().toolTip()
    user.press("Ctrl+G")
    assert "Not met: Liquid manure in February" in user.focus.currentIndex().data(Qt.ItemDataRole.ToolTipRole)


@pytest.mark.parametrize(
    ("answer", "name"), [("Open that copy", "Changed"), ("Start a fresh one", "Example Dairy LLC")]
)
def test_an_example_that_was_opened_before_offers_that_copy(user, answer, name):
    user.click("Open “dairy”")
    user.enter(user.book.form(Applicant).legal_name, "Changed")
    user.window.close_workbook()
    QApplication.processEvents()
    user.answers.append(answer)
    user.click("Open “dairy”")
    assert user.book.form(Applicant).legal_name.text == name


def test_a_question_that_appears_takes_its_place_in_the_tab_order(user, blank_path):
    user.open(blank_path).go(user.book.form(Ordinance).own_threshold)
    user.press("Y", "Tab")
    assert user.focus.accessibleName() == "Local threshold"


def test_an_explanation_is_written_from_the_finding(user):
    user.click("Open “dairy-draft”")
    user.visit("worksheet-5")

    def steps(dialog):
        dialog.setTextValue("<b>Closing</b> in May")
        dialog.accept()

    user.in_dialog(lambda: user.window.open.panel.follow("explain:0"), steps)
    assert "<b>Closing</b> in May" in user.findings


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-1.4 cut", "damaged"), (pdf_bytes(password="x"), "password")], ids=["cut", "locked"]
)
def test_a_bad_attachment_is_refused_and_the_old_one_stays(user, dairy_path, tmp_path, content, cause):
    (path := tmp_path / "map.pdf").write_bytes(content)
    user.open(dairy_path).attach(user.book.form(Maps).area_map, path)
    assert cause in user.told()
    assert user.book.form(Maps).area_map.text == "Area map.pdf"


def test_a_file_that_is_no_workbook_leaves_the_open_one_open(user, dairy_path, tmp_path):
    (path := tmp_path / "notes.headland").write_text("Notes")
    user.open(dairy_path).open(path)
    assert "not a Headland workbook" in user.told()
    assert user.window.windowTitle() == "Example Dairy — Headland"


def test_a_second_window_is_read_only_and_can_save_a_copy(user, dairy_path, tmp_path):
    with closing(Workbook(dairy_path, CATALOG)):
        user.open(dairy_path).enter(user.book.form(Site).name, "Changed")
        assert "another Headland window" in user.window.open.banner.message.text()
        user.paths.append(tmp_path / "copy.headland")
        next(
            action for action in user.window.findChildren(type(user.window.menus.undo)) if "copy…" in action.text()
        ).trigger()
    assert (user.window.session.editable, user.book.form(Site).name.value) == (True, "Example Dairy")


def test_text_that_could_not_be_saved_stays_and_is_saved_later(user, dairy_path, monkeypatch):
    def full(*arguments):
        raise NotSaved("Cannot save: the disk is full.")

    user.open(dairy_path).go(user.book.form(Applicant).other_names)
    with monkeypatch.context() as patch:
        patch.setattr(user.window.session.workbook.store, "commit", full)
        user.type("Example Acres")
        assert "disk is full" in user.window.open.banner.message.text()
    user.press("Tab")
    assert user.book.form(Applicant).other_names.value == "Example Acres"
    assert user.window.open.banner.isHidden()


def test_a_rule_table_is_corrected_and_confirmed(user, dairy_path):
    user.open(dairy_path).visit("worksheet-1")
    user.click("Open the rule tables")
    page = user.page
    page.grid.item(3, 2).setText("0.3")
    user.click("Confirm for all my workbooks")
    assert "name" in user.told()
    page.by.setText("Example Checker")
    user.click("Confirm for all my workbooks")
    assert animal_units(user.book).text == "1,813.9"
    user.visit("worksheet-1")
    assert user.page.banner.isHidden()
    user.press("Ctrl+Z", "Ctrl+W")
    assert animal_units(user.open(dairy_path).book).text == "1,783.9"


@pytest.mark.parametrize("example", [None, "dairy-draft", "compost"])
def test_every_page_fits_a_small_screen_and_names_its_inputs(user, blank_path, example):
    user.window.open_example(example) if example else user.open(blank_path)
    user.window.set_theme("dark" if example else "light")
    for key in user.window.open.sidebar.lines:
        user.visit(key)
        assert user.window.size().toTuple() == (1366, 768)
        assert not any(area.horizontalScrollBar().maximum() for area in user.page.findChildren(QScrollArea)), key
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in user.page.findChildren(QLabel)), key
        assert all(
            stop.accessibleName() or isinstance(stop, QPushButton) or stop.text() for stop in tab_stops(user.page)
        ), key


def test_long_work_can_be_cancelled(user):
    release = threading.Event()

    def cancel():
        if dialog := QApplication.activeModalWidget():
            dialog.findChild(QPushButton).click()

    (timer := QTimer(interval=20)).timeout.connect(cancel)
    timer.start()
    with pytest.raises(Cancelled):
        in_background(user.window, "Waiting…", lambda: release.wait(20))
    timer.stop()
    release.set()


def test_pyside_keeps_its_reference_counts(qapp):
    """PySide6 6.12.0 lost a reference to None on each such call, and in time aborted Python."""

    class Source(QObject):
        fired = Signal()

    line, source, before = QLineEdit(), Source(), (sys.getrefcount(None), sys.getrefcount(True))
    for _ in range(50_000):
        line.setCursorPosition(0)
        source.fired.emit()
    assert sys.getrefcount(None) > before[0] - 1000
    assert sys.getrefcount(True) > before[1] - 1000


def test_a_rule_table_with_some_unchecked_rows_counts_until_it_is_confirmed(user):
    user.window.open_example("dairy")
    user.window.open.go_to("rule-tables")
    page = user.page
    page.select(["nr151-cropland.thin_soil"])
    user.wait_until(lambda: bool(page.summary.text()))
    before = int(page.summary.text().split()[0])
    assert page.standing.text() == "Basis: read in the rule, except where a row says otherwise."
    page.by.setText("Example Planner")
    page.review(Scope.CHECKED)
    assert int(page.summary.text().split()[0]) == before - 1
