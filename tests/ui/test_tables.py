import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.support import HERD_CSV
from ui.widgets.blocks import TableBlock
from ui.widgets.table_view import TableView
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.odor import OdorSource


@pytest.fixture
def table(user, blank_path):
    user.open(blank_path).go_to_table(Structure)
    return user.focus


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def column(table, across):
    return [table.cells.look(down, across).text for down in range(table.cells.existing)]


def test_a_pasted_block_adds_rows_as_one_step(user, table):
    paste(user, "Barn\tAnimal housing\tNew\t1,200\r\nPond\twaste storage\tnew\t900\r\n")
    assert [(row.name.value, row.kind.value, row.area.value) for row in user.book.rows(Structure)] == [
        ("Barn", "housing", 1200),
        ("Pond", "storage", 900),
    ]
    user.press("Ctrl+Z")
    assert user.book.rows(Structure) == []


def test_a_block_that_does_not_fit_is_refused(user, table):
    paste(user, "a\tb\tc\td\te")
    assert "nothing was pasted" in user.told()


def test_fill_down_copy_and_multi_row_delete(user, table):
    paste(user, "A\t\t\t5\nB\nC")
    user.press("End", "Shift+Down", "Shift+Down", "Ctrl+D", "Ctrl+C")
    assert (column(table, 3), QGuiApplication.clipboard().text()) == (["5", "5", "5"], "5\n5\n5\n")
    user.press("Shift+Up", "Ctrl+-")
    assert column(table, 0) == ["C"]


def test_sorting_and_filtering_leave_the_records_and_edits_in_place(user, table):
    paste(user, "Barn\t\t\t1,000\nPond\t\t\t90\nBarnyard\t\t\t200")
    header = table.horizontalHeader()
    QTest.mouseClick(
        header.viewport(),
        Qt.MouseButton.LeftButton,
        pos=header.rect().adjusted(header.sectionPosition(3), 0, 0, 0).center(),
    )
    assert column(table, 0) == ["Pond", "Barnyard", "Barn"]
    user.press("Ctrl+F")
    user.type("barn")
    assert column(table, 0) == ["Barnyard", "Barn"]
    table.setFocus()
    table.setCurrentIndex(table.cells.index(0, 3))
    user.type("5000\n")
    assert [row.area.value for row in user.book.rows(Structure)] == [1000, 90, 5000]


def test_escape_takes_back_what_was_typed(user, table):
    user.type("Barn\n")
    user.press("Up")
    user.type("Shed")
    assert user.book.rows(Structure)[0].name.value == "Shed"
    user.press("Esc")
    assert column(table, 0) == ["Barn"]


def test_bad_text_stays_in_its_cell_with_the_reason(user, table):
    user.type("Barn\t\t\tbig\n")
    assert column(table, 3) == ["big"]
    assert "“big” is not a number" in user.page.findChild(TableBlock).problem.text()


def test_practices_are_ticked_from_those_for_the_structure(user, dairy_path):
    user.open(dairy_path)
    source = user.book.slot(OdorSource, user.book.called(Structure, "Heifer lot")[0])
    user.go(source.practices)
    menu = user.focus.choices.menu
    user.press("Space")
    assert [action.text()[:2] for action in menu.actions() if action.isCheckable()] == ["H1", "H2", "I1", "J1"]
    menu.actions()[2].trigger()
    menu.close()
    assert source.practices.value == ("I1",)


def test_every_table_passes_qts_model_tester(user, dairy_path, qtmodeltester):
    user.open(dairy_path)
    for key in ("structures", "worksheet-1", "worksheet-2", "worksheet-3", "history"):
        user.visit(key)
        for view in user.page.findChildren(TableView):
            qtmodeltester.check(view.cells)
    user.go_to_table(Structure)
    qtmodeltester.check(user.focus.cells)
    user.type("Shed\n")
    user.press("Ctrl+Z")
    assert len(user.book.rows(Structure)) == 12


def test_an_import_is_previewed_corrected_and_undone(user, blank_path, tmp_path):
    (data := tmp_path / "herd.csv").write_text(HERD_CSV.replace("Head", "Count"))
    user.open(blank_path).visit("worksheet-1")

    def steps(dialog):
        user.paths.append(data)
        user.click("Choose a file…", dialog)
        assert not dialog.confirm.isEnabled()
        assert "Row 1, column “Count”" in dialog.outcome.toPlainText()
        QTest.keyClicks(dialog.preview.cellWidget(0, 1), "Head")
        assert "6 added" in dialog.outcome.toPlainText()
        user.click("Import", dialog)

    user.in_dialog(lambda: user.click("Import…"), steps)
    assert animal_units(user.book).text == "1,783.9"
    user.press("Ctrl+Z")
    assert user.book.rows(HerdGroup) == []


def test_a_paste_with_headings_becomes_an_import(user, blank_path):
    user.open(blank_path).go(user.book.slot(HerdGroup, Livestock.SOWS).head)
    user.in_dialog(lambda: paste(user, HERD_CSV.replace(",", "\t")), lambda dialog: user.click("Import", dialog))
    assert animal_units(user.book).text == "1,783.9"


@pytest.mark.parametrize(("keys", "kind"), [("hou", "housing"), ("animal l", "lot"), ("walrus", None)])
def test_typing_in_a_list_cell_picks_only_what_it_names(user, table, keys, kind):
    user.type(f"Barn\t{keys}")
    assert user.book.rows(Structure)[0].kind.value == kind
    user.press("Esc")
    assert user.book.rows(Structure)[0].kind.value is None


def test_enter_returns_to_where_the_tabs_began(user, table):
    user.type("Barn\tA\tN\nPond\n")
    assert column(table, 0) == ["Barn", "Pond"]


@pytest.fixture
def hauler(user, headland, tmp_path):
    headland("new", path := tmp_path / "hauler.headland", "--program", "septage")
    return user.open(path)


def test_a_new_row_comes_below_a_repeated_load(hauler):
    hauler.go_to_table(Load)
    hauler.type("6/2/2025\t100 Example Road\t\t2600\n")
    hauler.click(f"Repeat the last load: {hauler.book.name(hauler.book.rows(Load)[0])}")
    hauler.go_to_table(Load)
    hauler.type("6/3/2025\t7 Other Lane\t\t900\n")
    assert [(row.location.value, row.gallons.value) for row in hauler.book.rows(Load)] == [
        ("100 Example Road", 2600),
        ("100 Example Road", 2600),
        ("7 Other Lane", 900),
    ]


def test_a_whole_name_is_not_completed_to_a_longer_one(hauler):
    for day, keys in enumerate(["Pass 10", "Pass 1", "North end", "No"], 1):
        hauler.go_to_table(Load)
        hauler.type(f"6/{day}/2025\n")
        hauler.fill(hauler.book.rows(Load)[-1], strip=keys)
    assert [row.strip.value for row in hauler.book.rows(Load)] == ["Pass 10", "Pass 1", "North end", "North end"]


def test_a_click_on_a_frozen_column_goes_to_that_cell(hauler):
    hauler.go_to_table(Load)
    hauler.type("6/2/2025\t100 Example Road\n")
    hauler.go(hauler.book.rows(Load)[0].strip)
    table = hauler.focus
    assert table.lead.isVisible()
    new_row = QPoint(10, table.horizontalHeader().height() + table.rowViewportPosition(1) + 10)
    QTest.mouseClick(table.lead, Qt.MouseButton.LeftButton, pos=new_row)
    hauler.type("6/3/2025\n")
    assert [(row.serviced.text, row.strip.text) for row in hauler.book.rows(Load)] == [
        ("Jun 2, 2025", ""),
        ("Jun 3, 2025", ""),
    ]


@pytest.mark.parametrize("keys", ["Ctrl+V", "Ctrl+X", "Ctrl+D", "Del"])
def test_no_key_changes_a_cell_that_is_out_of_sight(hauler, keys):
    hauler.go_to_table(Load)
    hauler.type("6/2/2025\n")
    hauler.go(hauler.book.rows(Load)[0].strip)
    table = hauler.focus
    table.horizontalScrollBar().setValue(0)
    assert not table.viewport().rect().intersects(table.visualRect(table.currentIndex()))
    QGuiApplication.clipboard().setText("East")
    hauler.press(keys)
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()))


def test_tabbing_leaves_no_column_half_under_the_frozen_ones(hauler):
    hauler.go_to_table(Load)
    table, scrolled = hauler.focus, 0
    hauler.type("6/2/2025")
    for _ in range(16):
        hauler.press("Tab")
        edge, current = table.lead.width(), table.visualRect(table.currentIndex())
        assert table.columnViewportPosition(table.columnAt(edge)) == edge
        assert table.viewport().rect().contains(current)
        scrolled += table.lead.isVisible()
    assert scrolled


@pytest.mark.parametrize(("keys", "ticked"), [("R", "r"), ("R: shallow", "r"), ("PW", "p w"), ("None", "none")])
def test_a_choice_is_ticked_by_its_letter(user, headland, tmp_path, keys, ticked):
    headland("new", path := tmp_path / "farm.headland", "--program", "spreading")
    user.open(path).go_to_table(CropField)
    user.type("East\n")
    user.fill(field := user.book.rows(CropField)[0], leaching=keys)
    assert list(field.leaching.value) == ticked.split()


@pytest.mark.parametrize("keys", ["Surface; Injected", "injected,surface"])
def test_typing_several_choices_ticks_each(hauler, keys):
    hauler.go_to_table(SeptageField)
    hauler.type("East\n")
    hauler.fill(site := hauler.book.rows(SeptageField)[0], methods=keys)
    assert hauler.book.text(site.methods) == "Surface; Injected"
