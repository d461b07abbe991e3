"""The laboratories' soil test file, and a report with a title block and two levels of headings."""

import openpyxl
import pytest

from core.storage.workbook import Workbook
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample, soil_test

HEADER = "LabID,LabSmplID,SmplDate,FarmName,FSAFarm,FieldName,Acres,pH,OM,K,P\n"
SAMPLES = """// Example Lab export
"Example Lab",A1,10/20/2025,"Example Dairy, LLC",,01,10,6.8,3.0,140,40

"Example Lab",A2,10/20/2025,"Example Dairy, LLC",,01,10,6.9,-99,150,0
// retested
"Example Lab",A0,10/02/2021,"Example Dairy, LLC",,01,10,7.0,2.5,-99.0,90
"""


@pytest.fixture
def farm(tmp_path, headland):
    headland("new", path := tmp_path / "farm.headland", "--program", "spreading")
    (fields := tmp_path / "fields.csv").write_text("Field,Acres\n01,10\n1,20\n")
    assert headland("import", path, "fields", fields).status == 0
    return path


def fields_of(path):
    workbook = Workbook(path, CATALOG, write=False)
    workbook.close()
    return workbook.book, {row.name.text: row for row in workbook.book.rows(CropField)}


@pytest.mark.parametrize(
    ("header", "column"),
    [
        pytest.param(HEADER, "P", id="by its heading"),
        pytest.param(HEADER, "11", id="by its number"),
        pytest.param("", "11", id="by its number, with no headings"),
        pytest.param(f"// note\n{HEADER}", "p", id="in lower case, under a comment"),
    ],
)
def test_phosphorus_is_taken_only_from_the_column_that_the_user_names(farm, headland, header, column):
    (data := farm.with_name("lab.csv")).write_text(header + SAMPLES, encoding="utf-8-sig")
    refused = headland("import", farm, "soil-samples", data)
    assert (refused.status, "Soil test P" in refused.err, "“P” looks like" in refused.err) == (2, True, bool(header))
    for _ in range(2):
        done = headland("import", farm, "soil-samples", data, "--column", f"{column}=Soil test P")
        assert (done.status, "3 added" in done.out, "11 columns" in done.out) == (0, True, True)
    book, fields = fields_of(farm)
    test = soil_test(book, fields["01"], None)
    assert (test.day.text, test.phosphorus.value, test.samples.value) == ("Oct 20, 2025", 20, 2)
    assert test.organic_matter.value == (3 if header else None)
    assert soil_test(book, fields["1"], None).phosphorus.value is None


def test_a_negative_result_and_an_unknown_field_are_refused_by_row(farm, headland):
    (data := farm.with_name("lab.csv")).write_text(SAMPLES.replace("140,40", "140,-4").replace(",01,10,7", ",02,10,7"))
    refused = headland("import", farm, "soil-samples", data, "--column", "11=Soil test P")
    assert (refused.status, "Row 2" in refused.err, "Row 6" in refused.err) == (2, True, True)


def test_a_field_data_report(farm, headland):
    sheet = (report := openpyxl.Workbook()).active
    for row in (
        ["Field Data and 590 Assessment Plan"],
        ["Prepared for:", "Example Dairy LLC"],
        [],
        ["Field Name", "Acres", "F. Slp %", 'Field "T" t/ac', "Rot Avg", None, None, "Soil Test", "Rot P2O5"],
        [None, None, None, None, "Soil Loss t/ac", "SCI", "PI", "P ppm", "Bal lb/ac"],
        ["01", 38.5, 4, 3, 2.4, 0.3, 5, 42, -60],
        ["Total", 38.5],
    ):
        sheet.append(row)
    for cells in ("A4:A5", "B4:B5", "E4:G4"):
        sheet.merge_cells(cells)
    report.save(data := farm.with_name("report.xlsx"))
    assert "1 updated" in headland("import", farm, "fields", data).out
    values = {name: str(value) for name, value in fields_of(farm)[1]["01"].values.items()}
    assert values == {
        "name": "01",
        "acres": "38.5",
        "slope": "4",
        "tolerable": "3",
        "soil_loss": "2.4",
        "p_index": "5",
        "soil_p": "42",
    }


def test_the_buffer_ph_is_read_where_the_laboratory_ran_it(farm, tmp_path, headland):
    (lab := tmp_path / "lab.csv").write_text(
        "LabID,LabSmplID,SmplDate,FarmName,FSAFarm,FieldName,pH,BpH,K,Bray P1\n"
        "Example Lab,A1,10/20/2025,Example Dairy,,01,5.8,6.6,140,40\n"
        "Example Lab,A2,10/20/2025,Example Dairy,,01,7.1,N.R.,150,30\n"
    )
    assert headland("import", farm, "soil-samples", lab).status == 0
    workbook = Workbook(farm, CATALOG, write=False)
    workbook.close()
    assert [(row.ph.text, row.buffer_ph.text) for row in workbook.book.rows(SoilSample)] == [
        ("5.8", "6.6"),
        ("7.1", ""),
    ]
