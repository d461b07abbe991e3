"""Proposing a plan in the window and on the command line, and logging a planned row."""

import json
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QProgressDialog, QPushButton

from core.layout.blocks import Note
from core.model.edits import Edit
from core.model.memo import OutOfTime
from core.storage.examples import example_content
from core.storage.workbook import Workbook, create_workbook
from ui import background
from ui.dialogs.messages import Cancelled
from ui.shell import workspace
from ui.widgets.basics import Banner
from ui.widgets.blocks import BlockStack, Words
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Site
from worksheets.spreading.planning.proposal import propose
from worksheets.spreading.records.applications import Application, Origin, Planned


@pytest.fixture
def dairy_path(tmp_path):
    create_workbook(path := tmp_path / "dairy.headland", example_content(CATALOG, "dairy"))
    return path


def planned_in(path):
    with closing(Workbook(path, CATALOG, write=False)) as workbook:
        return [row.fixed() for row in workbook.book.rows(Planned)]


def test_the_command_saves_what_its_dry_run_listed(headland, dairy_path):
    before = dairy_path.read_bytes()
    kept = {row.id for row in planned_in(dairy_path) if row.origin.value is not Origin.PROPOSED}
    dry = headland("plan", dairy_path, "--year", 2027, "--dry-run", "--json")
    listed = json.loads(dry.out)
    assert listed["added"] and not listed["saved"] and dairy_path.read_bytes() == before
    assert dry[0] == int(bool(listed["unplaced"] or listed["left_out"]))
    assert headland("plan", dairy_path, "--year", 2027).out.endswith("Saved.\n")
    rows = planned_in(dairy_path)
    assert kept <= {row.id for row in rows}
    assert [str(row.rate.value) for row in rows[-len(listed["added"]) :]] == [each["rate"] for each in listed["added"]]


@pytest.mark.parametrize(
    ("job", "year", "cause"),
    [
        ("season-plan", "27", "not a year"),
        ("season-plan", "2027", "nothing to plan"),
        ("septage-logs", "2027", "no spr"),
    ],
)
def test_the_command_says_why_it_cannot_plan(headland, tmp_path, job, year, cause):
    headland("new", path := tmp_path / "client.headland", "--job", job)
    status, _, said = headland("plan", path, "--year", year)
    assert status == 2 and cause in said


def test_a_proposal_is_one_undo_and_is_refused_once_the_workbook_has_changed(user, dairy_path):
    user.open(dairy_path)
    user.window.open.go_to("season")
    before = [row.id for row in user.book.rows(Planned)]

    def propose(meanwhile):
        def steps(dialog):
            meanwhile()
            user.click("Make these changes", dialog)

        user.in_dialog(lambda: user.click("Propose a plan…"), steps)
        return [row.id for row in user.book.rows(Planned)]

    rename = Edit(user.book, "Rename").set(user.book.form(Site), Site.name, "Example Farm")
    assert propose(lambda: user.window.session.apply(rename)) == before
    assert "has changed" in user.told()
    assert len(propose(lambda: None)) > len(before)
    user.window.session.undo()
    assert [row.id for row in user.book.rows(Planned)] == before


def test_a_check_that_outlasts_the_windows_patience_is_finished_in_slices(user, dairy_path, monkeypatch):
    for seconds in ("_PATIENCE_SECONDS", "_OPENING_SECONDS", "_SLICE_SECONDS"):
        monkeypatch.setattr(workspace, seconds, 0)
    said, say = [], Banner.say
    monkeypatch.setattr(Banner, "say", lambda banner, words, *more: (said.append(words), say(banner, words, *more)))
    user.open(dairy_path)
    user.window.open.go_to("season")
    user.wait_until(user.window.open.checking.isHidden)
    assert any(each.startswith("Checking the records again") for each in said)
    assert any(each.text() == "Propose a plan…" and each.isVisible() for each in user.page.findChildren(QPushButton))


def test_a_layout_that_is_broken_off_leaves_nothing_over_the_page(user, dairy_path, monkeypatch):
    def too_slow(*_):
        raise OutOfTime

    user.open(dairy_path)
    blocks = BlockStack(user.window.session)
    monkeypatch.setattr(Words, "show_block", too_slow)
    with pytest.raises(OutOfTime):
        blocks.show_blocks([Note("Slow")], {})
    blocks.show()
    assert not any(each.isVisible() for each in blocks.findChildren(Words))
    blocks.close()


def test_cancel_stops_the_work_at_its_next_report(user):
    stopped, timer = threading.Event(), QTimer()

    def work(progress):
        try:
            while not stopped.wait(0.01):
                progress(0.4)
        finally:
            stopped.set()

    def cancel_once_it_shows():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog) and dialog.findChild(QProgressBar).value() == 40:
            user.click("Cancel", dialog)

    timer.timeout.connect(cancel_once_it_shows)
    timer.start(20)
    with pytest.raises(Cancelled):
        background.with_progress(user.window, "Working…", work)
    timer.stop()
    assert stopped.wait(5)


def test_a_cancelled_proposal_changes_nothing_and_says_nothing(user, dairy_path, monkeypatch):
    user.open(dairy_path)
    user.window.open.go_to("season")
    user.wait_until(lambda: any(each.text() == "Propose a plan…" for each in user.page.findChildren(QPushButton)))
    user.activate()
    edits, timer, stopped = user.window.session.edits, QTimer(), threading.Event()

    def watched(*arguments):
        try:
            return propose(*arguments)
        except BaseException:
            stopped.set()
            raise

    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            user.click("Cancel", dialog)
        elif dialog:
            dialog.reject()

    monkeypatch.setattr("ui.dialogs.proposing.propose", watched)
    monkeypatch.setattr(background, "_QUIET_MS", 0)
    timer.timeout.connect(cancel)
    timer.start(10)
    user.click("Propose a plan…")
    timer.stop()
    assert stopped.wait(20) and user.window.session.edits == edits and not user.messages


def test_a_planned_row_is_logged_with_what_was_different(user, dairy_path):
    user.open(dairy_path)
    user.window.open.go_to("season")
    plans = len(user.book.rows(Planned))

    def steps(dialog):
        assert set(dialog.day.read().values()) == {None}
        dialog.planned.boxes[Application.rate].setText("plenty")
        dialog.day.boxes[Application.frozen].setCurrentText("No")
        user.click("Move it to the log", dialog)
        assert dialog.problem.text().startswith("Rate per acre:")
        dialog.planned.boxes[Application.rate].setText("6,400")
        user.click("Move it to the log", dialog)

    user.in_dialog(lambda: user.click("Log a planned application…"), steps)
    logged = user.book.rows(Application)[-1]
    assert (logged.rate.value, logged.frozen.value, logged.snow.value) == (6400, False, None)
    assert len(user.book.rows(Planned)) == plans - 1
