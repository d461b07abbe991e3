"""A filing's pages, compared with its embedded data."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from reportlab.platypus import SimpleDocTemplate, Table

from core.files.pdfium import open_pdf
from reports.documents.catalog import reports_of
from reports.documents.embedded import FILE_NAME, read_embedded
from reports.documents.printout import Printout
from reports.filing.agreement import value_disagreements
from reports.filing.page_text import read_pages
from reports.filing.rechecking import page_disagreements, recheck
from reports.filing.results import reading
from reports.filing.statements import Statement
from reports.pdf.document import render
from tests.support import RELEASED, page_texts
from worksheets.catalog import CATALOG

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"
SIGNED = Path(__file__).parent / "signed"


def disagreements(pdf):
    return page_disagreements(read_embedded(CATALOG, pdf, "it"), pdf, "it")


def with_data(pdf, change):
    with open_pdf(pdf) as document:
        attachments = map(document.get_attachment, range(document.count_attachments()))
        attachment = next(each for each in attachments if each.get_name() == FILE_NAME)
        data = json.loads(bytes(attachment.get_data()))
        change(data["tables"])
        attachment.set_data(json.dumps(data).encode())
        document.save(output := BytesIO())
    return output.getvalue()


@pytest.mark.parametrize("program", ["siting", "spreading", "compost", "septage"])
def test_a_released_filing_agrees_with_its_data(program):
    assert disagreements((RELEASED / "format-1" / f"{program}.pdf").read_bytes()) == []


@pytest.mark.parametrize("example", ["dairy-draft", "compost", "septage"])
def test_each_report_of_an_example_agrees_with_its_data(example):
    with reading(EXAMPLES / f"{example}.json") as source:
        for report in {each.name: each for each in reports_of(source.book)}.values():
            assert disagreements(render(Printout(source.book, report), 1, source.read_file)) == [], report.name


def test_pages_that_fail_over_data_that_passes(headland, tmp_path):
    result = headland("review", SIGNED / "pages-fail-data-pass.pdf", "--json", "--letter", out := tmp_path / "a.pdf")
    found = {(each["page"], each["printed"]) for each in result.json["disagreements"]}
    assert result.status == 1 and {(1, "402.0"), (3, "No"), (5, "Not met")} <= found
    assert "not yet complete" in page_texts(out.read_bytes())[0]
    assert not recheck("it", (SIGNED / "covered-original.pdf").read_bytes()).disagreements


@pytest.mark.parametrize(
    ("table", "id", "key", "value", "printed", "embedded"),
    [
        ("herd", "large-heifers", "head", "166", "223", "166"),
        ("permits", "0031", "issued", "2023-04-02", "Apr 1, 2023", "Apr 2, 2023"),
        ("permits", "0031", "in_force", False, "Yes", "No"),
        ("structures", "0018", "stage", "new", "Existing", "New"),
    ],
    ids=["a number that another row prints", "a date", "an answer", "a choice"],
)
def test_changed_data_is_named_with_both_values(table, id, key, value, printed, embedded):
    def change(tables):
        next(row for row in tables[table] if row["id"] == id)[key] = value

    found = disagreements(with_data((SIGNED / "covered-original.pdf").read_bytes(), change))
    assert (printed, embedded) in [(each.printed, each.embedded) for each in found]


def test_a_name_that_the_pages_do_not_print_is_a_disagreement():
    pdf = with_data((SIGNED / "covered-original.pdf").read_bytes(), lambda t: t["applicant"][0].update(signer="Eve X"))
    assert [each.embedded for each in disagreements(pdf)] == ["Eve X"]


@pytest.mark.parametrize(("depths", "expected"), [((12, 14), []), ((14, 12), ["14", "12"]), ((12, 12), ["12"])])
def test_another_layout_is_read_by_its_labels(depths, expected):
    rows = [["DEPTH", "Something new", "Pond"], [depths[0], 7, "North"], [depths[1], 8, "South"]]
    SimpleDocTemplate(output := BytesIO()).build([Table(rows)])
    statements = [
        Statement(name, "Depth", (name,), depth, str(depth)) for name, depth in (("North", 12), ("South", 14))
    ]
    assert [each.printed for each in value_disagreements(statements, read_pages(output.getvalue(), "it"))] == expected
