"""Typing with a pause after every key, so that the page is composed again between one key and the next."""

from datetime import date, time
from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from core.importing.delimited import text_grid
from core.layout.blocks import Note, Section, Table, column
from core.model.edits import Edit
from core.programs.sheets import Sheet
from core.rules.law import Check
from ui.dialogs.importing import import_table
from ui.widgets.controls import Combo
from ui.widgets.prompts import one_of
from worksheets.septage.records.loads import Load
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.odor import OdorSource
from worksheets.spreading.records.applications import Application, Today

SAMPLES = {
    "number": ("applications", "rate", "7250.5", Decimal("7250.5")),
    "text": ("applications", "weather", "Dry and calm", "Dry and calm"),
    "date": ("applications", "date", "1/8/2025", date(2025, 1, 8)),
    "time": ("septage-loads", "serviced_at", "730p", time(19, 30)),
    "year": ("crops", "year", "2025", 2025),
    "yes or no": ("applications", "frozen", "yes", True),
    "choice": ("fields", "texture", "silty clay loam", "silty-clay-loam"),
    "paragraph": ("explanations", "text", "Two words", "Two words"),
}


def slowly(user, text):
    for key in text:
        user.type(key)
        user.window.session.settle()
        QTest.qWait(1)


def entry_block(record, field, in_table, name="Log"):
    return Table(name, [record], [column(field)]) if in_table else field.of(record)


def add_column(record, field, in_table, step):
    others = [each for each in record.fields.values() if each is not field][: step % 3]
    if in_table:
        return [Table("Log", [record], [column(each) for each in (*others, field)])]
    return [each.of(record) for each in (*others, field)]


def rename(record, field, in_table, step):
    return [Section(f"Part {step}", [entry_block(record, field, in_table, f"Log {step}")])]


def withdraw(record, field, in_table, step):
    return [Note("Gone") if step else Section("Part", [entry_block(record, field, in_table)])]


def fold(record, field, in_table, step):
    return [Section("Part", [entry_block(record, field, in_table)], folded="Excused." if step else "")]


def drop_row(record, field, in_table, step):
    return (
        [Table("Log", [] if step else [record], [column(field)])] if in_table else withdraw(record, field, False, step)
    )


@pytest.fixture
def farm(user, headland, tmp_path):
    headland("new", path := tmp_path / "farm.headland", "--program", "spreading")
    return user.open(path)


@pytest.mark.parametrize("in_table", [False, True], ids=["form", "cell"])
@pytest.mark.parametrize("layout", [add_column, rename, withdraw, fold, drop_row])
def test_no_change_of_layout_takes_a_key_from_any_editor(farm, monkeypatch, layout, in_table):
    session, book = farm.window.session, farm.book
    farm.visit("today")
    for name, (table, field_name, keys, expected) in SAMPLES.items():
        kind = book.catalog.tables[table]
        field, blank = (
            kind.fields[field_name],
            kind.of({each.name: "x" for each in kind.key if table == "explanations"}),
        )
        session.apply(Edit(book, "Add").put(blank))
        record, start, steps = book.get(kind, blank.id), session.edits, len(session.workbook.done)

        def blocks(*_, record=record, field=field, start=start):
            return layout(record, field, in_table, session.edits - start)

        monkeypatch.setattr(Sheet, "blocks", blocks)
        farm.window.open.refresh()
        assert farm.page.focus_on(field.of(record).place.key)
        slowly(farm, keys)
        assert field.raw(record) == expected, name
        farm.press("Tab")
        farm.window.open.sidebar.setFocus()
        assert len(session.workbook.done) == steps + 1, name
        farm.press("Ctrl+Z")
        assert (field.raw(record), dict(record.unreadable)) == (None, {}), name


def test_a_new_column_takes_no_key_and_is_the_next_stop(farm):
    today = farm.book.form(Today)
    farm.go(today.rain)
    slowly(farm, "0.25\ty\t")
    assert (today.rain.value, today.runoff_forecast.value) == (Decimal("0.25"), True)
    farm.go(today.snow)
    slowly(farm, "0\t")
    farm.go(today.snow)
    slowly(farm, "12\tn\tdry\t")
    assert (today.snow.value, today.melting.value, today.soil.value) == (12, False, "dry")


def test_a_retyped_area_is_one_step_of_undo(user, dairy_path):
    user.open(dairy_path)
    structure = user.book.called(Structure, "Barn 1")[0]
    user.go(user.book.slot(OdorSource, structure).practices)
    before = structure.area.value
    user.press("Left", "Left")
    slowly(user, "70000\n")
    assert structure.area.value == 70_000 != before
    user.press("Ctrl+Z")
    assert structure.area.value == before


@pytest.fixture
def quarter(user, blank_path):
    user.open(blank_path)
    kind = next(kind for kind in user.book.catalog.tables.values() if "quarter" in kind.fields)
    user.go((record := user.book.form(kind)).quarter)
    return record


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize(
    ("keys", "chosen"), [("SW", "SW"), ("ne", "NE"), ("southw", "SW"), ("S", None), ("south", None), ("swamp", None)]
)
def test_a_list_takes_only_what_names_one_choice(user, quarter, keys, chosen, opened):
    if opened:
        (combo := user.focus).showPopup()
        QTest.keyClicks(combo.view(), keys[0])
        QTest.keyClicks(combo, keys[1:])
        assert not combo.view().isVisible()
    else:
        slowly(user, f"{keys}\t")
    assert (quarter.quarter.value, quarter.unreadable.get("quarter")) == (chosen, None if chosen else keys)


def test_a_choice_is_corrected_pasted_and_taken_back(user, quarter):
    slowly(user, "sx")
    user.press("Backspace")
    slowly(user, "e")
    assert quarter.quarter.value == "SE"
    QGuiApplication.clipboard().setText("N.W.\n")
    user.press("Ctrl+V")
    assert quarter.quarter.value == "NW"
    slowly(user, "sw")
    user.press("Esc")
    assert quarter.quarter.value == "NW"


@pytest.mark.parametrize(("keys", "answer"), [("n", False), ("ny", True), ("unknown", None), ("n/a", None)])
def test_a_word_that_is_not_yes_or_no_answers_nothing(farm, keys, answer):
    farm.go((today := farm.book.form(Today)).frozen)
    slowly(farm, keys)
    assert today.frozen.value is answer


def test_the_key_for_today_fills_a_cell(farm):
    farm.go_to_table(Application)
    before = date.today()
    QTest.keyClick(farm.focus, Qt.Key.Key_Semicolon, Qt.KeyboardModifier.ControlModifier)
    assert before <= farm.book.rows(Application)[0].date.value <= date.today()


def test_rows_stay_in_the_order_in_which_they_were_typed(user, headland, tmp_path):
    headland("new", path := tmp_path / "hauler.headland", "--program", "septage")
    user.open(path).go_to_table(Load)
    table = user.focus
    slowly(user, "6/9/25\tC\n6/2/25\tA\n6/5/25\tB\n")
    assert [row.location.value for row in user.book.rows(Load)] == ["C", "A", "B"]
    assert [table.cells.look(down, 1).text for down in range(3)] == ["C", "A", "B"]


def test_new_rows_follow_those_from_a_computer_with_a_fast_clock(farm, monkeypatch):
    monkeypatch.setattr("core.model.records._last_id", 0)
    in_2100 = f"{4_102_444_800_000_000:014x}"
    farm.window.session.apply(Edit(farm.book, "Add").put(CropField(in_2100, {"name": "Old"})))
    path = farm.window.session.workbook.path
    farm.choose("File", "Close")
    farm.open(path).go_to_table(CropField)
    farm.window.session.apply(Edit(farm.book, "Add").put(CropField.new(name="New")))
    assert [each.name.value for each in farm.book.rows(CropField)] == ["Old", "New"]


@pytest.mark.parametrize(("retyped", "snow"), [("1/18/2025", 3), ("1/19/2025", None)])
def test_only_another_date_empties_the_conditions_on_today(farm, retyped, snow):
    farm.fill(today := farm.book.form(Today), date="1/18/2025", snow="3")
    farm.go(today.date)
    slowly(farm, f"{retyped}\t")
    assert (today.date.value.day, today.snow.value) == (int(retyped[2:4]), snow)


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize(
    ("keys", "chosen"),
    [("SW", "Southwest"), ("southe", "Southeast"), ("south", "Other"), ("swamp", "Other"), ("pile 1", "Pile 1")],
)
def test_a_list_in_a_dialog_takes_only_what_names_one_choice(qtbot, keys, chosen, opened):
    qtbot.addWidget(combo := Combo())
    combo.addItems(["Other", "Southeast", "Southwest", "Pile 10", "Pile 1"])
    announced = ["Other"]
    combo.activated.connect(lambda index: announced.append(combo.itemText(index)))
    combo.show()
    if opened:
        combo.showPopup()
    QTest.keyClicks(combo.view() if opened else combo, keys[0])
    QTest.keyClicks(combo, keys[1:])
    assert combo.currentText() == announced[-1] == chosen


def test_enter_does_not_accept_a_dialog_after_text_that_chose_nothing(user):
    def steps(dialog):
        QTest.keyClicks(combo := dialog.findChild(QComboBox), "south\r")
        assert dialog.isVisible()
        QTest.keyClicks(combo, "sw\r")

    answers, options = [], {"Southeast": 1, "Southwest": 2}
    user.in_dialog(lambda: answers.append(one_of(user.window, "Which?", options)), steps)
    assert answers == [2]


def test_enter_finishes_an_import_whose_columns_all_show(farm):
    def steps(dialog):
        assert dialog.preview.horizontalHeader().length() < dialog.preview.viewport().width()
        QTest.keyClick(dialog.replace, Qt.Key.Key_Return)

    grid = text_grid("Field,Acres,a,b,c,d,e,f\nHome,10,1,2,3,4,5,6", "the clipboard")
    farm.in_dialog(lambda: import_table(farm.window, farm.window.session, CropField, grid), steps)
    assert [each.name.value for each in farm.book.rows(CropField)] == ["Home"]


def test_a_rule_table_is_confirmed_with_a_short_date(farm):
    farm.visit("rule-tables")
    farm.page.by.setText("Example Planner")
    farm.page.on.setText("1/8")
    farm.click("Confirm for all my workbooks")
    assert {(each.on.value.month, each.on.value.day) for each in farm.book.rows(Check)} == {(1, 8)}
