"""What the window says, and what it keeps, when the file or one of its own pages fails."""

import os
import shutil
from contextlib import closing, contextmanager

import pytest
from PySide6.QtWidgets import QApplication

from core.layout.blocks import Column, Table
from core.model.edits import Edit
from core.model.filings import Filing
from core.rules.findings import Finding
from core.storage.workbook import Workbook
from reports.filing.verifying import verify
from tests.support import PASSWORD, full_disk
from tests.systems import moves_open_files
from ui.pages.reports import ReportsPage
from ui.pages.rule_tables import RuleTablesPage
from ui.widgets.table_view import TableView
from worksheets.catalog import CATALOG
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.people import Applicant
from worksheets.siting.pages.setbacks import SETBACKS

LONG = "Acres" * 4000
"""Needs pages that the file does not have yet."""


def head(book):
    return book.slot(HerdGroup, "dairy-cows").head


def entries_in(path):
    with closing(Workbook(path, CATALOG, write=False)) as workbook:
        return workbook.book.form(Applicant).other_names.value, head(workbook.book).value


@contextmanager
def read_only(workbook):
    workbook.path.chmod(0o444)
    yield
    workbook.path.chmod(0o644)


@contextmanager
def moved(workbook):
    elsewhere = workbook.path.rename(workbook.path.with_stem("moved"))
    yield
    elsewhere.rename(workbook.path)


@contextmanager
def replaced(workbook):
    with closing(Workbook(shutil.copy(workbook.path, workbook.path.with_stem("theirs")), CATALOG)) as theirs:
        theirs.apply(Edit.typed(theirs.book, head(theirs.book).place, "5"))
    os.replace(theirs.path, workbook.path)  # noqa: PTH105
    yield


def enter_two_things(user):
    """One on a form and one in a table on another page."""
    user.go(user.book.form(Applicant).other_names)
    QApplication.clipboard().setText(LONG)
    user.press("Ctrl+V", "Tab")
    user.enter(head(user.book), "7")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (full_disk, "disk is full"),
        (read_only, "made read-only"),
        pytest.param(moved, "moved", marks=moves_open_files),
        pytest.param(replaced, "replaced by another version", marks=moves_open_files),
    ],
)
def test_entries_that_the_file_refuses_go_into_a_copy(user, dairy_path, fault, cause):
    with fault(user.open(dairy_path).window.session.workbook):
        enter_two_things(user)
        words = user.window.open.banner.message.text()
        assert (cause in words, "2 entries" in words, user.window.saved.text()) == (True, True, "Not saved")
        user.paths.append(copy := dairy_path.with_stem("copy"))
        user.click("Save a copy…")
    assert (user.window.session.workbook.path, entries_in(copy)) == (copy, (LONG, 7))
    assert entries_in(dairy_path) == (None, 5 if fault is replaced else 985)


def test_held_entries_are_saved_once_the_cause_is_gone(user, dairy_path):
    with read_only(user.open(dairy_path).window.session.workbook):
        enter_two_things(user)
        user.click("Try again")
        assert user.window.open.banner.isVisible()
    user.click("Try again")
    assert (entries_in(dairy_path), user.window.open.banner.isVisible()) == ((LONG, 7), False)


def test_the_window_does_not_close_on_an_unsaved_entry_without_asking(user, dairy_path):
    with read_only(user.open(dairy_path).window.session.workbook):
        user.enter(head(user.book), "7")
        user.answers.append("Cancel")
        assert not user.window.close()
        user.answers.append("Save a copy…")
        user.paths.append(copy := dairy_path.with_stem("copy"))
        assert user.window.close()
    assert entries_in(copy) == (None, 7)


@moves_open_files
def test_saved_entries_that_a_sync_client_overwrote_are_offered_on_closing(user, dairy_path):
    user.open(dairy_path).enter(head(user.book), "7")
    with replaced(user.window.session.workbook):
        user.answers.append("Save a copy…")
        user.paths.append(copy := dairy_path.with_stem("copy"))
        user.choose("File", "Close")
    assert (entries_in(copy), entries_in(dairy_path)) == ((None, 7), (None, 5))


def test_a_signature_that_the_workbook_cannot_keep_is_saved_as_a_file(user, dairy_path, certificates):
    def sign(dialog):
        dialog.certificate.setText(str(certificates["applicant"]))
        dialog.password.setText(PASSWORD)
        user.click("Sign", dialog)

    user.open(dairy_path).visit("reports")
    user.page.choice.setCurrentIndex([each.name for each in user.page.reports].index("worksheet-5"))
    user.page.refresh({})
    user.wait_until(lambda: bool(user.page.preview.pages.content))
    user.answers += ["Sign anyway", "Save PDF…"]
    user.paths.append(pdf := dairy_path.with_suffix(".pdf"))
    with full_disk(user.window.session.workbook):
        user.in_dialog(lambda: user.click("Sign…"), sign)
    assert (verify(pdf.read_bytes(), "it").signers, list(user.book.rows(Filing))) == (["Example Applicant"], [])


def divide_by_zero(*arguments):
    return 1 / 0


@pytest.fixture
def logged(home, caplog):
    def read():
        caplog.clear()
        return "ZeroDivisionError" in (home / "last-error.txt").read_text("utf-8")

    return read


def others_work(user, path):
    user.enter(head(user.book), "7")
    return user.window.open.fault.isHidden() and user.page.isVisible() and entries_in(path) == (None, 7)


@pytest.mark.parametrize(
    ("page", "spoil"),
    [
        (SETBACKS.key, lambda patch: patch.setattr(SETBACKS, "_layout", divide_by_zero)),
        ("overview", lambda patch: patch.setitem(CATALOG.programs["siting"].figures, "animal_units", divide_by_zero)),
        ("rule-tables", lambda patch: patch.setattr(RuleTablesPage, "__init__", divide_by_zero)),
        ("reports", lambda patch: patch.setattr(ReportsPage, "refresh", divide_by_zero)),
    ],
    ids=["layout", "figure", "making", "refreshing"],
)
def test_a_page_that_breaks_says_so_and_leaves_the_others(user, dairy_path, monkeypatch, logged, page, spoil):
    spoil(monkeypatch)
    space = user.open(dairy_path).window.open
    user.visit(page)
    assert "error of its own here (ZeroDivisionError)" in space.fault.message.text()
    assert (user.page.isVisible(), space.panel.heading.text()) == (False, "This page met an error")
    assert others_work(user, dairy_path)
    assert (space.sidebar.lines[page].toolTip(), logged()) == ("This page met an error", True)


def test_a_page_comes_back_once_the_entry_that_broke_it_is_undone(user, dairy_path, monkeypatch, logged):
    whole = SETBACKS._layout
    monkeypatch.setattr(SETBACKS, "_layout", lambda book: whole(book) if head(book).value != 7 else 1 / 0)
    user.open(dairy_path).enter(head(user.book), "7")
    user.visit(SETBACKS.key)
    user.visit("overview")
    assert user.page.lines[SETBACKS][1].text() == "This page met an error"
    user.visit(SETBACKS.key)
    user.choose("Edit", "Undo")
    assert (user.page.isVisible(), user.window.open.fault.isVisible(), logged()) == (True, False, True)
    assert "error" not in user.window.open.sidebar.lines[SETBACKS.key].toolTip()


def test_a_cell_that_breaks_shows_no_figure(user, dairy_path, monkeypatch, logged):
    table = Table("Sums", [1], [Column("Sound", lambda row: "1"), Column("Broken", divide_by_zero)])
    monkeypatch.setattr(SETBACKS, "_layout", lambda book: [table])
    user.open(dairy_path).visit(SETBACKS.key)
    cells = user.page.findChild(TableView).cells
    assert [cells.look(0, across).text for across in (0, 1)] == ["1", "Error"]
    assert ("error of its own" in cells.problems()[0], logged()) == (True, True)


@pytest.mark.parametrize("part", ["message", "remedies"])
def test_a_finding_that_cannot_be_worded_says_so_among_the_rest(user, dairy_path, monkeypatch, logged, part):
    sound, rule = Finding.__dict__[part], SETBACKS.rules[0]
    broken = property(lambda finding: 1 / 0 if finding.rule is rule else sound.__get__(finding, Finding))
    monkeypatch.setattr(Finding, part, broken)
    user.open(dairy_path).visit(SETBACKS.key)
    for status in ("met", "not_applicable"):
        user.window.open.panel.follow(f"status:{status}")
    assert "error of its own in this finding" in user.findings
    assert SETBACKS.rules[1].title in user.findings
    assert user.window.open.panel.heading.text() == "A finding cannot be shown"
    assert (others_work(user, dairy_path), logged()) == (True, True)


def test_an_error_in_checking_the_whole_workbook_leaves_no_tick(user, dairy_path, monkeypatch, logged):
    space = user.open(dairy_path).window.open
    assert space.sidebar.lines[SETBACKS.key].toolTip() == "Met"
    monkeypatch.setattr(SETBACKS, "findings", divide_by_zero)
    space.refresh()
    assert {each.toolTip() for each in space.sidebar.lines.values()} == {"", "This page met an error"}
    assert (space.fault.isVisible(), user.page.isVisible(), logged()) == (True, False, True)
