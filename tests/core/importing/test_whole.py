"""What `import all` keeps, and what it says that it removes."""

from datetime import datetime

import openpyxl
import pytest

from core.importing.cells import ANSWERS, MARK, exchanged_tables, input_sheet
from core.importing.whole import read_return
from core.model.passages import Span
from core.model.records import Form
from core.storage.examples import EXAMPLES, example_content
from reports.spreadsheet.export import spreadsheet
from tests.support import compost_content
from tests.writing import line, passage, site_with_formatted_plan, write
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.plan import Narrative
from worksheets.storage.records.construction import Inspection


@pytest.fixture(autouse=True)
def without_merged_cells(monkeypatch):
    """openpyxl spends ten seconds on their borders, and no test here looks at those."""
    monkeypatch.setattr("openpyxl.worksheet._reader.WorksheetReader.bind_merged_cells", lambda reader: None)


def returned(book, folder, change):
    """Export the book, let `change` work on the spreadsheet, and read it back."""
    (path := folder / "sent.xlsx").write_bytes(spreadsheet(book))
    change(sheets := openpyxl.load_workbook(path))
    sheets.save(path)
    taken = read_return(book, path)
    assert taken.refusals == []
    return taken


def rearrange(sheet, order):
    """Write the rows again as `order` gives them, leaving the hidden marks where they were."""
    width = [cell.value for cell in sheet[1]].index(MARK)
    rows = [row[:width] for row in sheet.iter_rows(min_row=2) if row[width].value]
    values = order([[cell.value for cell in row] for row in rows])
    for number, row in enumerate(rows):
        for across, cell in enumerate(row):
            cell.value = values[number][across] if number < len(values) else None
            if isinstance(cell.value, datetime):
                # A spreadsheet gives a cell that was empty its column's format, where openpyxl would add the hour.
                cell.number_format = "m/d/yyyy"


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_table_comes_back_whole_though_sorted_without_its_marks(name, tmp_path):
    book = Typist(example_content(CATALOG, name)).book

    def reverse_every_table(sheets):
        for kind in exchanged_tables(book):
            if not issubclass(kind, Form):
                rearrange(sheets[input_sheet(kind)], lambda rows: rows[::-1])

    taken = returned(book, tmp_path, reverse_every_table)
    assert (taken.edit.changes(), taken.notes) == ([], [])


@pytest.fixture
def inspected():
    """Three inspections, each with a photograph that is named for its day."""
    farm = Typist()
    farm.enter(CATALOG.tables["structures"], name="Pond", kind="Waste storage")
    photograph = next(example for row in example_content(CATALOG, "dairy").records for example in row.attachments())
    for day in (1, 2, 3):
        named = photograph.model_copy(update={"name": f"May {day}.pdf"})
        farm.enter(Inspection, structure="Pond", date=f"2026-05-0{day}", by="Us", notes="Sound", photographs=named)
    return farm.book


def noted(row):
    return [*row[:3], "One burrow", *row[4:]]


@pytest.mark.parametrize(
    ("order", "days"),
    [
        pytest.param(lambda rows: [noted(rows[2]), rows[0], rows[1]], [1, 2, 3], id="sorted, and one is changed"),
        pytest.param(lambda rows: [noted(row) for row in rows[::-1]], [1, 2, 3], id="sorted, and all are changed"),
        pytest.param(lambda rows: [rows[0], noted(rows[2])], [1, 3], id="a changed row slides over a deleted one"),
    ],
)
def test_a_photograph_stays_with_its_own_inspection(inspected, tmp_path, order, days):
    taken = returned(inspected, tmp_path, lambda sheets: rearrange(sheets[input_sheet(Inspection)], order))
    rows = taken.after.rows(Inspection)
    assert [(row.date.value.day, row.photographs.text) for row in rows] == [(day, f"May {day}.pdf") for day in days]
    assert rows[-1].notes.value == "One burrow"
    assert ("attachment in Storage inspections is removed (May 2.pdf)" in "".join(taken.notes)) == (2 not in days)


def test_a_dry_run_and_the_import_count_what_goes_with_a_field(headland, tmp_path):
    headland("new", site := tmp_path / "dairy.headland", "--example", "dairy")
    headland("export", site, path := tmp_path / "dairy.xlsx")
    fields = (sheets := openpyxl.load_workbook(path))["In · Fields"]
    fields.delete_rows(next(row[0].row for row in fields if "Home north" in [cell.value for cell in row]))
    sheets.save(path)
    expected = (
        "This import removes data: 1 map shape is removed; 1 row of Fields is removed; 6 rows of Crops are removed; "
        "6 rows of Applications lose their “Field”; 3 rows of Fertilizer lose their “Field”; "
        "1 row of Field rotations is removed."
    )
    assert headland("import", site, "all", path, "--dry-run").out.endswith(f"{expected}\nNothing was changed.\n")
    assert headland("import", site, "all", path).out.endswith(f"{expected}\nImported.\n")


def answering(words):
    def change(sheets):
        row = next(row for row in sheets[ANSWERS] if str(row[3].value).startswith(f"{Narrative.table}.facility"))
        assert "Loads are never left overnight." in row[2].value
        row[2].value = row[2].value if words is ... else words

    return change


@pytest.mark.parametrize("words", [..., "Loads are weighed.", None], ids=["left alone", "changed", "cleared"])
def test_formatted_text_is_never_replaced_by_a_cell(words, tmp_path):
    taken = returned(site_with_formatted_plan().book, tmp_path, answering(words))
    assert taken.edit.changes() == []
    assert ["is not taken. “The facility” is formatted" in note for note in taken.notes] == [True] * (words is not ...)


def test_a_gap_does_not_become_an_answer_in_another_workbook(tmp_path):
    site = write(Typist(compost_content()), passage(line("By ", Span(text="whom", gap=True))))
    (path := tmp_path / "sent.xlsx").write_bytes(spreadsheet(site.book))
    taken = read_return(Typist().book, path)
    assert taken.after.form(Narrative).facility.is_blank and any("“The facility”" in note for note in taken.notes)
