"""A filing's pages, compared with its embedded data."""

import json
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from core.files.pdfium import open_pdf
from core.model.book import Book
from core.storage import exchange
from reports.documents.catalog import report_named, reports_of
from reports.documents.embedded import read_embedded
from reports.documents.envelope import FILE_NAME
from reports.documents.printout import Printout
from reports.filing import agreement
from reports.filing.agreement import Disagreement, value_disagreements
from reports.filing.page_text import Cell, read_pages
from reports.filing.rechecking import page_disagreements, read_disagreements, recheck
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


def printed(example, report, subject=None, change=lambda tables: None):
    data = json.loads((EXAMPLES / f"{example}.json").read_bytes())
    change(data["tables"])
    content = exchange.load(CATALOG, json.dumps(data).encode(), "it")
    book = Book(CATALOG, content.records, date(2026, 12, 1))
    return render(Printout(book, report_named(book, report, subject)), 1, content.files.__getitem__)


def renamed(table, names):
    def change(tables):
        for row, name in zip(tables[table], names, strict=False):
            row["name"] = str(name)

    return change


@pytest.mark.parametrize(
    ("report", "change"),
    [
        ("spreading-log", renamed("fields", range(1, 13))),
        ("storage-design", renamed("structures", range(1, 13))),
        ("storage-design", renamed("structures", (f"Peña 中 {n} & <annex> on the north road" for n in range(12)))),
        ("worksheet-2", renamed("neighbors", ["1-1", "11", "1.1", "A. 11"])),
        ("spreading-log", lambda t: t["applications"].extend([{**a, "id": a["id"] + "b"} for a in t["applications"]])),
    ],
    ids=["numbered fields", "numbered ponds", "long names", "names that differ in punctuation", "repeated rows"],
)
def test_untidy_data_is_read_without_a_false_alarm(report, change):
    pdf = printed("dairy", report, change=change)
    assert read_disagreements(read_embedded(CATALOG, pdf, "it"), pdf, "it") == []


@pytest.mark.parametrize(
    ("example", "report", "subject"),
    [("dairy-draft", "spreading-log", "2026"), ("septage", "waiting-periods", None)],
    ids=["earlier applications", "a site with no loads"],
)
def test_rows_outside_the_main_table_raise_no_alarm(example, report, subject):
    pdf = printed(example, report, subject)
    assert read_disagreements(read_embedded(CATALOG, pdf, "it"), pdf, "it") == []


def test_a_misreading_is_dropped_and_a_true_disagreement_is_kept(monkeypatch):
    misreading = Disagreement("Depth", 1, "14", "12")
    monkeypatch.setattr("reports.filing.agreement.value_disagreements", lambda statements, pages: [misreading])
    pdf = printed("dairy", "worksheet-4")
    assert read_disagreements(read_embedded(CATALOG, pdf, "it"), pdf, "it") and not disagreements(pdf)
    assert disagreements(with_data(pdf, lambda tables: tables["engineer"][0].update(name="Eve X")))


def edited(pdf, change):
    change(writer := PdfWriter(clone_from=BytesIO(pdf)))
    writer.write(output := BytesIO())
    return output.getvalue()


@pytest.mark.parametrize("tool", ["text", "overlay", "text box"])
def test_a_number_that_an_editor_set_over_the_page_is_read(tool):
    pdf = printed("dairy", "worksheet-1")
    pages = enumerate(read_pages(pdf, "it"))
    index, cell = next((n, cell) for n, rows in pages for row in rows for cell in row if cell.text == "985")
    left, bottom = cell.left, cell.first_baseline
    canvas = Canvas(patch := BytesIO(), (612, 792), initialFontSize=cell.size)
    if tool == "overlay":
        canvas.beginForm("patch")
    canvas.drawString(left, bottom, "685")
    if tool == "overlay":
        canvas.endForm()
        canvas.doForm("patch")
    canvas.save()

    def change(writer):
        if tool == "text box":
            writer.add_annotation(index, FreeText(text="685", rect=(left - 2, bottom - 3, cell.right + 2, bottom + 9)))
        else:
            writer.pages[index].merge_page(PdfReader(patch).pages[0])

    assert [(each.printed, each.embedded) for each in disagreements(edited(pdf, change))] == [("685", "985")]


def test_a_page_may_be_added_but_not_taken_out():
    pdf = (SIGNED / "covered-original.pdf").read_bytes()
    count = len(page_texts(pdf))
    assert disagreements(edited(pdf, lambda writer: writer.insert_blank_page(612, 792, 0))) == []
    found = disagreements(edited(pdf, lambda writer: writer.remove_page(count - 1)))
    assert f"Number of pages: the file has {count - 1}, but was made with {count}." in map(str, found)


def test_a_row_that_only_the_pages_have_is_a_disagreement():
    pdf = printed("dairy", "worksheet-2", change=renamed("neighbors", ["Near house", "Far house"]))

    def change(tables):
        gone = tables["neighbors"].pop(1)["id"]
        tables["map-shapes"] = [each for each in tables["map-shapes"] if each.get("neighbor") != gone]

    found = disagreements(with_data(pdf, change))
    assert ("Far house", "no such row") in [(each.printed, each.embedded) for each in found]


def test_an_answer_among_the_other_entries_is_quoted_both_ways():
    pdf = with_data(printed("dairy", "spreading-log"), lambda t: t["nutrient-plan"][0].update(laboratory=False))
    assert [(each.printed, each.embedded) for each in disagreements(pdf) if "laboratory" in each.entry] == [
        ("Yes", "No")
    ]


def test_another_applicant_in_the_data_is_a_disagreement():
    pdf = with_data(
        (RELEASED / "format-1" / "siting.pdf").read_bytes(), lambda t: t["applicant"][0].update(legal_name="Other LLC")
    )
    assert "Other LLC" in [each.embedded for each in disagreements(pdf)]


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


@pytest.mark.parametrize(
    ("table", "entry", "value"),
    [
        pytest.param("nonpoint", "no_overflow", False, id="a check box"),
        pytest.param("storage-designs", "solids", "3", id="a figure within a phrase"),
        pytest.param("ordinance", "requires_approval", False, id="an answer in the closing section"),
    ],
)
def test_an_entry_with_no_label_of_its_own_is_compared(table, entry, value):
    pdf = printed("dairy", "application")
    assert disagreements(with_data(pdf, lambda tables: tables[table][0].update({entry: value})))


@pytest.mark.parametrize(
    ("program", "table", "name", "value"),
    [("siting", "storage-designs", "slope", "4.5"), ("siting", "neighbors", "standing", "later")],
)
def test_a_change_beside_a_label_that_was_since_reworded_is_noticed(program, table, name, value):
    def change(tables):
        next(row for row in tables[table] if name in row)[name] = value

    pdf = with_data((RELEASED / "format-1" / f"{program}.pdf").read_bytes(), change)
    assert any(CATALOG.tables[table].fields[name].label in each.entry for each in disagreements(pdf))


def test_a_long_table_is_compared_row_by_row_and_not_each_row_with_every_other(monkeypatch):
    compared, agrees = [], agreement.agrees
    monkeypatch.setattr(agreement, "agrees", lambda *pair: compared.append(pair) or agrees(*pair))

    def row(down, *texts):
        return [Cell(text, 100 * at, 100 * at + 50, -down, -down, 9) for at, text in enumerate(texts)]

    fields = [f"Field {number}" for number in range(300)]
    statements = [Statement(name, "Depth", ("May 1, 2026", name), 4, "4") for name in fields]
    rows = [row(down, "May 1, 2026", name, "5" if name == "Field 7" else "4") for down, name in enumerate(fields, 1)]
    found = value_disagreements(statements, [[row(0, "Date", "Field", "Depth"), *rows]])
    assert [(each.entry, each.printed) for each in found] == [("Field 7", "5")]
    assert len(compared) < 3 * len(fields)


@pytest.mark.parametrize(
    ("report", "table", "change", "expected"),
    [
        pytest.param("storage-as-built", "storm", {"depth": "3.6"}, ("4.6 in", "3.6"), id="changed"),
        pytest.param("storage-as-built", "storm", {"depth": "3.6", "source": "x"}, ("4.6 in", "3.6"), id="padded"),
        pytest.param("storage-as-built", "structures", {"stage": "new"}, ("Existing", "New"), id="a choice"),
    ],
)
def test_a_change_among_the_other_entries_is_named_once(report, table, change, expected):
    pdf = with_data(printed("dairy", report), lambda tables: tables[table][0].update(change))
    assert [(each.printed, each.embedded) for each in disagreements(pdf)] == [expected]


@pytest.mark.parametrize(
    ("example", "report", "table", "entry", "expected"),
    [
        ("septage", "site-request", "septage-fields", "dry", "“It has a place that ponds.”"),
        ("compost", "compost-results", "compost-samples", "certified", "“Not approved”"),
        ("compost", "plan-of-operation", "compost-setting", "in_floodplain", "“Part of the site is in a floodplain.”"),
    ],
)
def test_an_answer_that_is_printed_in_words_of_its_own_is_compared(example, report, table, entry, expected):
    def reverse(tables):
        tables[table][0][entry] = not tables[table][0][entry]

    pdf = with_data(printed(example, report), reverse)
    assert expected in [each.embedded for each in disagreements(pdf)]
