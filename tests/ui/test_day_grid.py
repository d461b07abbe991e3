"""A day's readings, and a load of food, as they are typed in the real window."""

from datetime import date, time

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from core.model.book import Settings
from core.rules.checking import rule_findings
from core.rules.verdicts import Status
from core.storage.workbook import create_workbook
from tests.worksheets.compost.support import batch, day, taking
from ui.widgets.blocks import DailyView, TableBlock
from worksheets.compost.records.logs import Reading, Receipt
from worksheets.compost.rules.batch_records import temperature_record

TODAY = day(9)


@pytest.fixture
def site():
    site = taking(("food", 4000))
    site.enter(Settings, as_of=TODAY)
    for name in ("A", "B", "C"):
        batch(site, name, finished=None)
    batch(site, "Finished", finished=day(8))
    batch(site, "Not begun", start=10, finished=None)
    return site


@pytest.fixture
def open_grid(user, site, tmp_path):
    def opened():
        create_workbook(path := tmp_path / "site.headland", site.content())
        user.open(path).visit("temperatures")
        daily = user.page.findChild(DailyView)
        daily.picker.line.setFocus()
        user.press("Tab")
        return daily

    return opened


def stored(user, *names):
    rows = user.book.rows(Reading)
    return sorted(tuple(user.book.text(getattr(row, name)) for name in names) for row in rows)


def shown(daily, across):
    cells = daily.table.model
    return [cells.look(down, across).text for down in range(cells.rowCount())]


def test_a_reading_takes_under_five_keys(user, open_grid):
    daily, keys = open_grid(), "141\t142\t143\ty\tJD\n144\t145\t146\n137\t138\t139\tn\n"
    assert shown(daily, 0) == ["A", "B", "C"]
    user.type(keys)
    assert stored(user, "batch", "probe", "fahrenheit", "turned") == [
        *[("A", "1", "141", "Yes"), ("A", "2", "142", ""), ("A", "3", "143", "")],
        *[("B", "1", "144", ""), ("B", "2", "145", ""), ("B", "3", "146", "")],
        *[("C", "1", "137", "No"), ("C", "2", "138", ""), ("C", "3", "139", "")],
    ]
    assert set(stored(user, "date", "initials")) == {("Jun 10, 2026", "JD")}
    assert len(keys) / len(user.book.rows(Reading)) < 5


def test_paste_clear_escape_and_undo_leave_no_empty_reading(user, open_grid):
    open_grid()
    QGuiApplication.clipboard().setText("141\t142\t\tYes\tJD\n\t145\t\tNo\tJD\n\t\t\t\t\n")
    user.press("Ctrl+V")
    pasted = [("A", "141", "Yes", "JD"), ("A", "142", "", "JD"), ("B", "145", "No", "JD")]
    names = ("batch", "fahrenheit", "turned", "initials")
    assert stored(user, *names) == pasted
    user.press("Del")
    assert stored(user, *names) == [("A", "142", "Yes", "JD"), pasted[2]]
    user.press("Ctrl+Z", "9", "Backspace", "8", "Esc")
    assert stored(user, *names) == pasted
    user.press("Down", "Down", "9", "Backspace", "8", "Up")
    assert stored(user, *names) == [*pasted, ("C", "8", "", "JD")]
    user.press("Down", "Del")
    assert stored(user, *names) == pasted
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert stored(user, *names) == []


def test_the_time_is_every_probes(user, open_grid):
    open_grid()
    user.type("141\t142\t\t\t\t730a\n")
    assert [row.time.value for row in user.book.rows(Reading)] == [time(7, 30)] * 2


def test_a_loggers_day_shows_and_is_not_overwritten(user, site, open_grid):
    for minute in range(200):
        site.enter(
            Reading, batch="A", date=TODAY, time=f"{minute // 60}:{minute % 60:02} ", fahrenheit=131 + minute % 9
        )
    site.enter(Reading, batch="B", date=TODAY, probe="Core", celsius=60)
    daily = open_grid()
    before = stored(user, "time", "fahrenheit", "celsius", "turned")
    assert (shown(daily, 1)[0], shown(daily, 10)[1]) == ("131 to 139 (200 readings)", "140")
    user.type("\t\ty\n")
    assert stored(user, "time", "fahrenheit", "celsius", "turned") == sorted([*before, ("", "", "", "Yes")])


def test_another_day_has_its_own_batches_and_readings(user, open_grid):
    daily = open_grid()
    user.type("141")
    user.click("Previous day")
    assert (shown(daily, 0), shown(daily, 1)) == (["A", "B", "C", "Finished"], [""] * 4)
    user.type("135\n")
    assert stored(user, "date", "fahrenheit") == [("Jun 10, 2026", "141"), ("Jun 9, 2026", "135")]
    daily.picker.line.setFocus()
    user.press("Ctrl+A")
    user.type("soon\n")
    assert daily.picker.day == day(8) and "soon" in daily.picker.problem.text()
    user.press("Up")
    assert shown(daily, 1) == ["141", "", ""]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        pytest.param("165\n", "165 °F with no turning", id="hot and not turned"),
        pytest.param("165\t\t\ty\n", "", id="hot and turned"),
        pytest.param("149\n", "", id="just under"),
        pytest.param("14\n", "typo", id="a digit short"),
        pytest.param("1450\n", "typo", id="a digit over"),
    ],
)
def test_advice_shows_at_the_cell(user, open_grid, keys, words):
    table = open_grid().table
    user.type(keys)
    assert table.model.look(0, 1).icon is (Status.ADVICE if words else None)
    assert words in table.advice.text() and table.advice.isVisible() == bool(words)
    assert bool(table.model.data(table.model.index(0, 1), Qt.ItemDataRole.ToolTipRole)) == bool(words)


def test_the_blank_sheet_is_saved_from_the_grid(user, open_grid, tmp_path):
    open_grid()
    user.paths.append(path := tmp_path / "sheet.xlsx")
    user.click("Save a blank sheet…")
    assert [cell.value for cell in openpyxl.load_workbook(path).active["A"]][3:7] == ["Batch", "A", "B", "C"]


def test_a_filled_sheet_imports_in_the_window_and_shows_in_the_grid(user, open_grid, tmp_path):
    daily, path = open_grid(), tmp_path / "sheet.csv"
    path.write_text("Yard\nDate,6/10/2026\nBatch,Probe 1 (°F),Probe 2 (°F),Turned\nA,,,\nB,141,142,x\n", "utf-8")
    user.paths.append(path)

    def steps(dialog):
        user.click("Choose a file…", dialog)
        user.click("Import", dialog)

    user.in_dialog(lambda: user.click("Import…"), steps)
    assert (shown(daily, 2), shown(daily, 4)) == (["", "142", ""], ["", "Yes", ""])


def test_an_entry_of_another_day_is_gone_to_in_that_days_grid(user, open_grid):
    daily = open_grid()
    daily.picker.step(-3)
    user.type("\n141\t142\n")
    daily.picker.step(3)
    (reading,) = (each for each in user.book.rows(Reading) if each.probe.value == "2")
    user.go(reading.fahrenheit)
    assert (daily.picker.day, user.focus) == (day(6), daily.table.view)
    assert daily.table.view.currentIndex().column() == 2
    user.go(reading.probe)
    assert user.focus is not daily.table.view


def test_a_finding_that_wants_a_reading_leads_to_the_grid(user, open_grid):
    open_grid()
    user.visit("batches")
    user.window.open.go_to_finding(rule_findings(user.book, temperature_record)[0])
    daily = user.page.findChild(DailyView)
    assert user.focus is daily.table.view
    user.type("141\n")
    assert stored(user, "batch", "probe", "fahrenheit") == [("A", "1", "141")]


def test_a_load_of_food_is_one_row(user, open_grid):
    open_grid()
    user.go_to_table(Receipt)
    user.type("6/10/2026\tfood\t4\t\tloose\t6/10/2026\tB\t8\n")
    (load,) = user.book.rows(Receipt)
    assert (load.mixed.value, user.book.text(load.batch), load.cover.value) == (date(2026, 6, 10), "B", 8)
    (table,) = user.page.findChildren(TableBlock)
    assert {each.field for each in table.model.table.columns} == set(Receipt.fields.values())


def test_the_day_turns_from_inside_the_grid(user, open_grid):
    open_grid()
    user.type("140\t141")
    user.press("Alt+Left")
    user.type("135\t")
    assert {(each.date.value, each.probe.text, each.fahrenheit.value) for each in user.book.rows(Reading)} == {
        (TODAY, "1", 140),
        (TODAY, "2", 141),
        (day(8), "1", 135),
    }
