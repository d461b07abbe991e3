"""A table that is too wide for a laptop is a short list, with a form for the chosen row."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.layout.blocks import Table, flattened
from core.programs.catalog import sheets_of
from core.rules.verdicts import Status
from core.storage.examples import EXAMPLES, example_content
from core.storage.workbook import blank_content, create_workbook
from ui import preferences
from ui.widgets.blocks import InputLine, TableBlock
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.spreading.records.applications import Application


@pytest.mark.parametrize("example", [name for name in EXAMPLES if name != "dairy-draft"])
def test_no_table_overflows_a_laptops_screen(user, tmp_path, example):
    create_workbook(path := tmp_path / "example.headland", example_content(CATALOG, example))
    user.window.resize(1366, 710)
    user.open(path)
    over, seen = [], 0
    for sheet in sheets_of(user.book):
        if not any(isinstance(each, Table) for each in flattened(sheet.blocks(user.book))):
            continue
        user.window.open.go_to(sheet.key)
        QTest.qWait(1)
        for table in filter(TableBlock.isVisible, user.page.findChildren(TableBlock)):
            seen += 1
            width, room = table.view.horizontalHeader().length(), table.view.viewport().width()
            if table.view.isVisible() and width > room and not table.model.table.grid:
                over.append((sheet.key, table.model.table.name, width, room))
    assert (over, user.window.width()) == ([], 1366)
    assert seen > 5


def table_of(user, kind):
    return next(each for each in user.page.findChildren(TableBlock) if each.model.table.kind is kind)


def asked(table):
    return [line.caption.text() for line in table.form.body.views.values() if isinstance(line, InputLine)]


def headings(table):
    return [table.model.table.columns[across].heading for across in table.view.shown]


@pytest.fixture
def log(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", blank_content(["spreading"]))
    user.open(path).window.open.go_to("applications")
    user.click("Add a row")
    return table_of(user, Application)


def dates(user):
    return [row.date.text for row in user.book.rows(Application)]


def test_typing_on_a_clicked_cell_of_the_list_goes_to_that_entry(user, log):
    user.type("6/2/2025\t")
    user.press("Esc")
    user.window.session.settle()
    rate = [each.field for each in log.model.table.columns].index(Application.rate)
    cell = log.view.visualRect(log.model.index(0, rate))
    for rate in ("9000", ".5"):
        log.view.setFocus()
        QTest.mouseClick(log.view.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
        user.type(f"{rate}\t")
    assert [(row.date.text, row.rate.text) for row in user.book.rows(Application)] == [("Jun 2, 2025", "0.5")]


def test_rows_are_added_chosen_deleted_and_restored_by_keys(user, log):
    editor = user.focus
    user.type("6/2")
    user.window.session.settle()
    user.type("/2025")
    assert (user.focus, editor.text()) == (editor, "6/2/2025")
    user.press("Esc", "Down")
    user.type("6/3/2025\t")
    assert dates(user) == ["Jun 2, 2025", "Jun 3, 2025"]
    assert user.focus.accessibleName() == "Field"
    user.press("Esc", "Up", "Return")
    assert user.focus.text() == "Jun 2, 2025"
    user.press("Esc", "Ctrl+-")
    assert (dates(user), log.form.title.text()) == (["Jun 3, 2025"], "Jun 3, 2025")
    user.press("Ctrl+Z")
    assert (dates(user), log.form.title.text()) == (["Jun 2, 2025", "Jun 3, 2025"], "Jun 3, 2025")


def test_undoing_a_row_leaves_the_focus_in_no_other_rows_entry(user, log):
    user.type("6/2/2025\t")
    user.click("Add another row")
    user.type("6/3/2025")
    user.window.session.settle()
    user.press("Ctrl+Z")
    assert (dates(user), user.focus) == (["Jun 2, 2025"], log.view)


def test_the_list_changes_no_cell(user, log):
    user.type("6/2/2025\t")
    user.press("Esc", "Del", "7", "Ctrl+D")
    assert "Show the full grid" in user.told()
    QGuiApplication.clipboard().setText("7/7/2025")
    user.press("Ctrl+V")
    assert "Show the full grid" in user.told()
    assert dates(user) == ["Jun 2, 2025"]


def test_the_grid_is_a_key_away_at_the_same_entry_and_is_remembered(user, log, tmp_path):
    user.type("6/2/2025\t")
    user.go((row := user.book.rows(Application)[0]).acres)
    user.press("Ctrl+G")
    assert (user.focus, log.view.current_key, log.form.isHidden()) == (log.view, row.acres.place.key, True)
    user.type("12\t")
    assert row.acres.value == 12
    create_workbook(path := tmp_path / "next.headland", blank_content(["spreading"]))
    user.open(path).window.open.go_to("applications")
    assert not table_of(user, Application).view.is_list
    user.click("Show as a list")
    assert table_of(user, Application).view.is_list
    assert preferences.recall("table-applications") == "list"


def test_an_entry_is_asked_only_where_it_applies_or_holds_something(user, log):
    hours = Application.hours.label
    user.type("6/2/2025\t")
    user.fill(row := user.book.rows(Application)[0], method="Surface")
    assert hours not in asked(log)
    user.fill(row, method="Incorporated")
    assert user.focus.accessibleName() == hours
    user.type("4")
    user.fill(row, method="Surface")
    user.press("Esc", "Down", "Up")
    assert hours in asked(log)
    user.press("Ctrl+G")
    assert hours in headings(log) and Application.depth.heading not in headings(log)


def test_a_pasted_block_fills_the_columns_that_are_in_view(user, log):
    user.type("6/2/2025\t")
    user.go((row := user.book.rows(Application)[0]).method)
    user.press("Ctrl+G")
    QGuiApplication.clipboard().setText("Surface\tYes")
    user.press("Ctrl+V")
    assert (row.method.text, row.hours.value, row.pre_tillage.value) == ("Surface", None, True)


def test_a_mark_on_a_hidden_entry_shows_on_its_row_and_a_click_opens_it(user, log):
    user.window.open.go_to("fields")
    user.click("Add a row")
    user.type("East\t")
    user.fill(user.book.rows(CropField)[0], agreed_to="soon")
    table = table_of(user, CropField)
    assert table.view.look(0, 0).icon is Status.NOT_MET
    for down, title in ((1, "New row"), (0, "East")):
        cell = table.view.visualRect(table.model.index(down, 1))
        QTest.mouseClick(table.view.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
        QApplication.processEvents()
        assert table.form.title.text() == title
    assert CropField.agreed_to.label in asked(table)
