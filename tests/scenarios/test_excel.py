"""A workbook goes out to Excel, is recalculated or filled in there, and comes back."""

import csv
import shutil
from contextlib import closing
from datetime import datetime
from decimal import Decimal
from functools import partial
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter

from core.storage.examples import EXAMPLES
from core.storage.workbook import create_workbook
from reports.filing.results import reading
from reports.spreadsheet.export import spreadsheet
from reports.spreadsheet.page import Pages
from tools.benchmark.large_farm import large_farm
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.herd import HerdGroup


@pytest.fixture(autouse=True)
def without_merged_cells(monkeypatch):
    """openpyxl spends ten seconds on their borders, and no test here looks at those."""
    monkeypatch.setattr("openpyxl.worksheet._reader.WorksheetReader.bind_merged_cells", lambda reader: None)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For each example's export, which is slow to make."""
    return tmp_path_factory.mktemp("excel")


@pytest.fixture
def exported(headland, shared, tmp_path):
    def export(example):
        site, sheet = shared / f"{example}.headland", shared / f"{example}.xlsx"
        if not sheet.exists():
            assert headland("new", site, "--example", example).status == headland("export", site, sheet).status == 0
        return [shutil.copy(each, tmp_path / each.name) for each in (site, sheet)]

    return export


def cell_in(book, sheet, row, heading):
    cells = next(each for each in book[sheet].iter_rows() if all(part in [cell.value for cell in each] for part in row))
    return cells[[cell.value for cell in book[sheet][1]].index(heading)]


def change(path, sheet, row, heading, value):
    """Saving with openpyxl also drops every stored result, so that whoever opens the file must calculate."""
    book = openpyxl.load_workbook(path)
    cell_in(book, sheet, row, heading).value = value
    book.save(path)


def without_print_titles(book):
    """LibreOffice spends most of its time on these."""
    for sheet in book:
        sheet._print_rows = sheet._print_cols = None
    return book


def values_in(path, names):
    with closing(openpyxl.load_workbook(path, data_only=True, read_only=True)) as book:
        return {name: list(book[name].values) for name in names}


def formulas_in(book, *paths):
    """For each of the book's formulas, the result that is stored with it in each of these files."""
    cells = [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    sides = [values_in(each, {cell.parent.title for cell in cells}) for each in paths]
    return {
        (cell.parent.title, cell.coordinate, cell.parent.cell(cell.row, 1).value): [
            side[cell.parent.title][cell.row - 1][cell.column - 1] for side in sides
        ]
        for cell in cells
    }


def working(cells, side):
    """Some names are shared by several figures, so each has a list."""
    figures = {}
    for (sheet, _, name), values in cells.items():
        if sheet == "Working":
            figures.setdefault(name, []).append(values[side])
    return figures


CHANGES = {
    "dairy": (
        [
            ("In · Herd", ["Milking and dry cows"], "Head", 1000),
            ("In · Storage dimensions", ["Pond B"], "Length (ft)", 400),
        ],
        [
            "Animal units requested",
            "Odor score",
            "Usable capacity, Pond B",
            "Operating volume, Pond B",
            "Days of storage, Pond B",
        ],
    ),
    "compost": (
        [("In · Mixes", ["Autumn mix", "Fall leaves"], "Wet weight (lb)", 9500)],
        ["C:N of the mix", "Moisture of the mix"],
    ),
    "septage": ([("In · Daily log", ["Surface"], "Acres covered", 0.9)], ["Rate"]),
}


@pytest.mark.parametrize("example", CHANGES)
def test_libreoffice_finds_headlands_figures_before_and_after_a_change(headland, exported, libreoffice, example):
    (site, sheet), (changes, moved) = exported(example), CHANGES[example]
    book, out = without_print_titles(openpyxl.load_workbook(sheet)), sheet.parent / "out"
    book.save(untouched := sheet.with_stem("untouched"))
    for *where, value in changes:
        cell_in(book, *where).value = value
    book.save(changed := sheet.with_stem("changed"))
    libreoffice("xlsx", [untouched, changed], out)
    before = formulas_in(book, out / untouched.name, sheet)
    assert {key: theirs for key, (theirs, _) in before.items()} == pytest.approx(
        {key: ours for key, (_, ours) in before.items()}
    )
    after = working(formulas_in([book["Working"]], out / changed.name), 0)
    assert headland("import", site, "all", changed).status == 0
    headland("export", site, again := sheet.with_stem("again"))
    stored = values_in(again, ["Working"])["Working"]
    # After each load's rate come the annual report's four, whose totals over the log are not formulas.
    live = slice(-4 if example == "septage" else None)
    for name in moved:
        assert after[name][live] != pytest.approx(working(before, 0)[name][live])
        assert after[name][live] == pytest.approx([value for label, value, *_ in stored if label == name][live])
    if example == "dairy":
        assert after["Animal units requested"] == pytest.approx([1783.9 + 15 * 1.4])


STALE = "Out of date"
EVERY_SHEET_AS_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,false,false,false,false,-1"
ODOR, UNITS = "Odor score", "Animal units requested"
EDITS = {
    "a shallower pond is another odor type": (("In · Storage dimensions", ["Pond B"], "Depth (ft)", 7), {ODOR: STALE}),
    "so is a shorter one": (
        ("In · Storage dimensions", ["Pond B"], "Length (ft)", 150),
        {ODOR: STALE, UNITS: "1783.9"},
    ),
    "a choice is not followed": (("In · Structures", ["Barn 1"], "Status", "To be closed"), {ODOR: STALE}),
    "15 more cows are 21 more animal units": (("In · Herd", ["Milking and dry cows"], "Head", 1000), {UNITS: "1804.9"}),
    "a blank is not zero": (("In · Herd", ["Milking and dry cows"], "Head", None), {UNITS: STALE}),
    "another kind of animal": (("In · Herd", ["Milking and dry cows"], "Animal type", "Goats"), {UNITS: STALE}),
}


def test_after_a_change_a_result_follows_or_is_out_of_date(exported, libreoffice, tmp_path):
    book = without_print_titles(openpyxl.load_workbook(exported("dairy")[1]))
    for number, ((*where, value), _) in enumerate(EDITS.values()):
        cell = cell_in(book, *where)
        cell.value, before = value, cell.value
        book.save(tmp_path / f"{number}.xlsx")
        cell.value = before
    libreoffice(EVERY_SHEET_AS_CSV, tmp_path.glob("?.xlsx"), tmp_path)
    for number, (name, (_, expected)) in enumerate(EDITS.items()):
        pages = {path.stem[2:]: path.read_text(encoding="utf-8") for path in tmp_path.glob(f"{number}-*.csv")}
        now = {label: value for label, value, *_ in csv.reader(pages["Summary"].splitlines())}
        assert {label: now[label] for label in expected} == expected, name
        assert all("OUT OF DATE" in pages[page] for page in ("Findings", "Working", "2  Odor", "4  Storage")), name


@pytest.mark.parametrize("example", EXAMPLES)
def test_export_and_import_changes_nothing(headland, exported, example):
    site, sheet = exported(example)
    headland("export", site, before := site.with_suffix(".json"))
    assert headland("import", site, "all", sheet).out == "Nothing differs.\n"
    headland("export", site, after := site.with_name("after.json"))
    assert before.read_bytes() == after.read_bytes()


def test_lists_drop_down_and_only_long_tables_repeat_their_headings(exported):
    book = openpyxl.load_workbook(exported("dairy")[1])
    assert (book["Findings"].print_title_rows, book["In · Herd"].print_titles) == ("$1:$1", "")
    lists = {
        str(each.sqref): each.formula1
        for each in book["In · Structures"].data_validations.dataValidation
        if each.type == "list"
    }
    sheet, _, cells = lists["C2:C1048576"].rpartition("!")
    offered = [cell.value for (cell,) in book[sheet.strip("'=")][cells.replace("$", "")]]
    assert offered == ["Existing", "Minor alteration", "Substantially altered", "New", "To be closed"]


@pytest.mark.parametrize("text", ['=HYPERLINK("x")', "+1", "-2", "@SUM(A1)", "{=A1}", "01", "<r>x</r>", "'=A1"])
def test_text_stays_text(headland, blank_path, tmp_path, text):
    with (data := tmp_path / "in.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([["Structure", "Kind"], [f"'{text}" if text[0] == "'" else text, "Animal lot"]])
    assert headland("import", blank_path, "structures", data).status == 0
    headland("export", blank_path, sheet := tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(sheet)
    assert (book["In · Structures"]["A2"].value, book["In · Structures"]["A2"].data_type) == (text, "s")
    assert not [
        cell
        for page in book
        for row in page
        for cell in row
        if cell.data_type == "f" and text[1:] in str(cell.value) and "!" not in str(cell.value)
    ]
    headland("export", blank_path, table := tmp_path / "out.csv", "--table", "structures")
    assert list(csv.reader(table.read_text("utf-8-sig").splitlines()))[1][0][0] not in "=+-@"
    assert "0 added, 1 updated" in headland("import", blank_path, "structures", table).out


def test_a_client_fills_in_the_blank_and_the_planner_sees_it_first(user, blank_path, tmp_path):
    user.open(blank_path)
    user.paths.append(sheet := tmp_path / "client.xlsx")
    user.choose("File", "Save a template", "Every table")
    book = openpyxl.load_workbook(sheet)
    book["In · Herd"]["A2"], book["In · Herd"]["B2"] = "Milking and dry cows", 700
    next(row for row in book["In · Answers"] if row[1].value == "Facility county")[2].value = "Dane"
    book.save(sheet)

    def look(answer, dialog):
        assert not user.book.rows(HerdGroup)
        shown = dialog.tabs.currentWidget()
        assert {"700", "Dane"} <= {shown.item(down, 3).text() for down in range(shown.rowCount())}
        user.click(answer, dialog)

    for answer, head in (("Cancel", []), ("Accept the changes", [Decimal(700)])):
        user.paths.append(sheet)
        user.in_dialog(lambda: user.choose("File", "Import a whole"), partial(look, answer))
        assert [each.head.value for each in user.book.rows(HerdGroup)] == head
    user.choose("Edit", "Undo")
    assert not user.book.rows(HerdGroup)


def test_only_what_the_client_changed_is_taken(headland, exported, tmp_path):
    site, sheet = exported("dairy")
    (later := tmp_path / "later.csv").write_text("Animal type,Head\nDairy calves up to 400 lb,350\n")
    headland("import", site, "herd", later)
    change(sheet, "In · Herd", ["Milking and dry cows"], "Head", 1000)
    assert "row 2: changed in the workbook since the export, so" in headland("import", site, "all", sheet).out
    assert Decimal(headland("check", site, "--json").json["figures"]["animal_units"]) == Decimal("1783.9") + 21 + 10


def test_a_bad_cell_is_named_and_nothing_is_taken(headland, exported):
    site, sheet = exported("dairy")
    change(sheet, "In · Herd", ["Milking and dry cows"], "Head", "lots")
    change(sheet, "In · Herd", ["Dairy calves up to 400 lb"], "Head", 5)
    result = headland("import", site, "all", sheet)
    assert (result.status, "In · Herd, row 3" in result.err) == (2, True)
    assert headland("check", site, "--json").json["figures"]["animal_units"] == "1783.9"


def sort_without_the_marks(page):
    rows = [row[:-1] for row in page.iter_rows(min_row=2) if row[0].value]
    for row, values in zip(rows, [[cell.value for cell in row] for row in reversed(rows)], strict=True):
        for cell, value in zip(row, values, strict=True):
            cell.value = value


def test_rows_may_be_sorted_copied_inserted_and_deleted(headland, exported):
    site, sheet = exported("dairy")
    earlier, book = shutil.copy(site, site.with_stem("earlier")), openpyxl.load_workbook(sheet)
    for name in ("In · Structures", "In · Applications"):
        sort_without_the_marks(book[name])
    next(row for row in book["In · Structures"] if row[0].value == "Barn 1")[3].value = 70_000
    (neighbors := book["In · Neighbors"]).insert_rows(2)
    for copy, cell in zip(neighbors[2], neighbors[3], strict=True):
        copy.value = cell.value
    neighbors["A2"] = "Residence W9"
    (herd := book["In · Herd"]).delete_rows(next(row[0].row for row in herd if "calves" in row[0].value))
    book["In · Answers"].insert_rows(1)
    book["In · Answers"].insert_cols(1)
    book.save(sheet)
    assert headland("import", site, "all", sheet).status == 0
    assert {each["where"] for each in headland("diff", earlier, site, "--json").json["inputs"]} == {
        "Structures · Barn 1",
        "Neighbors · Residence W9",
        "Herd · Dairy calves up to 400 lb",
    }


@pytest.fixture(scope="module")
def many_fields(shared):
    """The dairy with 120 more fields, as a workbook and in Excel."""
    create_workbook(site := shared / "many.headland", large_farm(1200))
    with reading(site) as source:
        names = [source.book.name(each) for each in source.book.rows(CropField)]
        (sheet := shared / "many.xlsx").write_bytes(spreadsheet(source.book))
    return names, sheet


def test_a_long_table_is_a_list_on_its_own_sheet_that_the_worksheet_names(many_fields):
    names, sheet = many_fields
    found = values_in(sheet, ["Today", "List · Fields today"])
    assert f"Its {len(names)} rows are on the sheet “List · Fields today”." in [row[0] for row in found["Today"]]
    notice, headings, *rows = found["List · Fields today"]
    assert (notice[0], headings[:2]) == ("No input has changed since the export.", ("Field", "Answer"))
    assert [row[0] for row in rows] == names


def test_a_lists_dates_are_dates_and_so_sort_by_day(many_fields):
    _, headings, *rows = values_in(many_fields[1], ["List · Applications"])["List · Applications"]
    assert {type(row[headings.index("Date")]) for row in rows} == {datetime}


def test_each_input_row_stands_in_the_copy_against_which_changes_are_counted(many_fields):
    found = values_in(many_fields[1], ["In · Fields", "As exported"])
    _, *rows = found["In · Fields"]
    top = [row[0] for row in found["As exported"]].index("fields") + 1
    copies, mark = found["As exported"][top : top + len(rows)], found["In · Fields"][0].index("Headland row")
    assert [(row[0], row[mark]) for row in copies] == [(row[0], row[mark]) for row in rows]


def test_sheets_of_one_long_name_are_told_apart_however_many_sheets_there_are():
    with xlsxwriter.Workbook(BytesIO()) as book:
        pages = Pages(book, "")
        names = {pages.add("List · A table with a very long name", [10]).name for _ in range(120)}
    assert len(names) == 120
