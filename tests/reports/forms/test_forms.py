"""Filling an agency's blank from the command line. Expected values are those typed into the example dairy."""

import json
from contextlib import closing
from datetime import date
from functools import cache
from io import BytesIO

import pypdf
import pytest
from pypdf.generic import BooleanObject, DictionaryObject, NameObject, TextStringObject
from reportlab.pdfgen.canvas import Canvas

from core.errors import InputError
from core.files.pdfium import open_pdf
from core.model.book import Book
from core.model.filings import Filing
from core.storage.workbook import Workbook, create_workbook
from reports.documents.catalog import report_named
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.filing.filings import fresh_pdf, keep_pdf
from reports.filing.rechecking import page_disagreements
from reports.forms.blanks import open_blank
from reports.forms.filling import MappedForm
from reports.forms.fitting import set_in
from reports.forms.maps import Rect, Spot
from reports.forms.matching import propose
from reports.forms.offers import offers_of
from tests.reports.forms.blanks import Sheet, application, worksheet_3
from tests.support import example_content, page_texts, pdf_bytes
from worksheets.catalog import CATALOG
from worksheets.shared.site.people import Applicant, Owner

STYLES = {
    "labels above": {},
    "labels at the left": {"labels": "left"},
    "labels below": {"labels": "below"},
    "a turned page": {"turned": True},
    "no fields": {"fields": False},
    "no fields, lines, turned": {"fields": False, "labels": "left", "turned": True},
}
ENTRIES = {
    "1": "applicant.legal_name",
    "2 LLC": "applicant.entity = LLC",
    "2 Trust": "applicant.entity = Trust",
    "4 Name": "applicant.contact",
    "4 Telephone": "applicant.phone",
    "4 E-mail": "applicant.email",
    "5 Street Address": "applicant.street",
    "5 County": "applicant.county",
    "5 Zip": "applicant.zip",
    "owner 2 Name": "owners.name",
    "owner 1 Phone": "owners.phone",
    "7 Expanded livestock facility": "proposal.project = Expanded facility",
    "7 Address": "site.street",
    "7 County": "site.county",
    "7 Section #": "site.section",
    "signature": "application-applicant",
    "signature Print Name": "applicant.signer",
    "worksheet 1 signature": "worksheet-1-applicant",
}
NOT_OURS = ["9 Name", "9 Telephone", "signature Date", "office County", "office Application #"]


@cache
def example():
    book = Book(CATALOG, example_content().records, date.today())
    return Printout(book, report_named(book, "application"))


def matched(sheet):
    """The blank with its proposed map, and each of the sheet's boxes as it is mapped."""
    blank = open_blank("blank.pdf", sheet.pdf())
    proposed = propose(blank, example())
    boxes = {
        name: next((each for each in proposed.boxes if each.page == page and each.rect.holds(x, y)), None)
        for name, (page, x, y) in sheet.boxes.items()
    }
    return MappedForm(blank, proposed), boxes


def text_in(pdf, spot):
    with open_pdf(pdf) as document:
        page, (left, top, right, bottom) = document[spot.page - 1], spot.rect
        return (
            page.get_textpage()
            .get_text_bounded(left, page.get_height() - bottom, right, page.get_height() - top)
            .strip()
        )


def filled(form, printout=None):
    return fresh_pdf(printout or example(), example_content().files.__getitem__, form)


@pytest.fixture
def files(tmp_path, headland):
    """The example's workbook, a blank, and the map that is proposed for worksheet 1."""
    create_workbook(workbook := tmp_path / "dairy.headland", example_content())
    (blank := tmp_path / "blank.pdf").write_bytes(application().pdf())
    result = headland("form", "match", blank, form_map := tmp_path / "map.json", "--report", "worksheet-1")
    assert result.status == 0 and "Alpacas" in result.out.partition("left empty")[2]
    return workbook, blank, form_map


@pytest.mark.parametrize("style", STYLES)
def test_boxes_are_matched_by_the_words_beside_them(style):
    _, boxes = matched(application(**STYLES[style]))
    assert {name: (boxes[name].value or "").rpartition(" / ")[2] for name in ENTRIES} == ENTRIES
    assert [name for name in boxes if (name in NOT_OURS or "Alpacas" in name) and boxes[name].value] == []
    assert (boxes["owner 1 Phone"].row, boxes["owner 2 Name"].row) == (1, 2)
    assert "400 to 800" in boxes["herd Heifers (400 lbs. to 800 lbs.) Number of Animals"].row


def test_questions_and_storage_units_find_their_rows():
    _, boxes = matched(worksheet_3())
    offers = offers_of(example())
    shown = {name: offers[each.value].values.get(each.row) for name, each in boxes.items() if each.value}
    assert [shown[f"storage {n} Storage Unit"].text for n in (1, 2)] == ["Pond A", "Pond B"]
    assert (boxes["1c NA"].row, offers[boxes["1c NA"].value].option) == ("1c", "N/A")
    assert {"7", "9 Yes", "9 NA"} & set(shown) == set()


def test_a_tooltip_or_a_field_name_will_do_without_a_label():
    form = (canvas := Canvas(stream := BytesIO())).acroForm
    form.textfield(name="x1", tooltip="Legal name of applicant", x=50, y=700)
    form.textfield(name="premisesID", x=50, y=600)
    form.textfield(name="Name", x=50, y=500)
    canvas.showPage()
    canvas.save()
    values = [each.value for each in propose(open_blank("blank.pdf", stream.getvalue()), example()).boxes]
    assert [each and each.rpartition(" / ")[2] for each in values] == ["applicant.legal_name", "site.premises", None]


def test_the_values_are_on_the_page_and_the_rest_is_continued():
    form, boxes = matched(application(owners=1, turned=True))
    book = example().book
    extra = [Owner.new(name=f"Example Partner {n}", position="Partner", phone="1", address="Here") for n in (1, 2)]
    long_name = "Example Dairy and Sons " * 12
    applicant = book.form(Applicant).with_value(Applicant.contact, long_name.strip())
    book = book.copy(records=[*(applicant if isinstance(each, Applicant) else each for each in book), *extra])
    pdf = filled(form, Printout(book, example().report))
    assert text_in(pdf, boxes["1"]) == book.form(Applicant).legal_name.value
    assert (text_in(pdf, boxes["2 LLC"]), text_in(pdf, boxes["2 Trust"])) == ("X", "")
    assert text_in(pdf, boxes["4 Name"]) == "* See the continuation pages"
    continued = " ".join(page_texts(pdf)[2:])
    assert all(each in continued for each in (long_name, "Example Partner 1", "Example Partner 2"))
    assert "not the State's printed form" not in continued
    assert page_disagreements(read_embedded(CATALOG, pdf, "x"), pdf, "x") == []


def test_no_value_of_the_report_is_dropped():
    form, _ = matched(worksheet_3())
    printed = "".join("".join(page_texts(filled(form))).split())
    values = (
        value
        for offer in offers_of(example()).values()
        if offer.kind == "text"
        for value in offer.values.values()
        if not isinstance(value.cell, str)
    )
    assert [
        each.text for each in values if not all(word in printed for word in each.text.replace(",", " ").split())
    ] == []


@pytest.mark.parametrize(
    ("limits", "text", "drawn"),
    [
        ({"max_length": 5}, "53703", ["53703"]),
        ({"max_length": 5}, "53703-1234", None),
        ({"max_length": 5, "comb": True}, "53703", list("53703")),
        ({"max_length": 4, "comb": True}, "1,234", None),
        ({"max_length": 10, "comb": True}, "608-555-0100", list("6085550100")),
        ({}, "W" * 40, None),
    ],
)
def test_text_is_set_whole_or_not_at_all(limits, text, drawn):
    runs = set_in(Spot(page=1, rect=Rect(0, 0, 120, 14), **limits), text)
    assert (runs and [run.text for run in runs]) == drawn


def test_a_filled_form_is_a_filing_like_any_other(files, headland, certificates, tmp_path):
    (workbook, blank, form_map), out = files, tmp_path / "out.pdf"
    export = ("export", workbook, out, "--report", "worksheet-1", "--form", blank)
    assert "No map is remembered" in headland(*export).err
    assert headland(*export, "--map", form_map).status == 0
    assert headland(*export).status == 0
    reader = pypdf.PdfReader(out)
    assert list(reader.get_fields()) == ["worksheet-1-applicant"] and "/Annots" in reader.pages[1]
    assert read_embedded(CATALOG, out.read_bytes(), "out.pdf").form.pages == 2
    assert headland("sign", out, "--role", "applicant", "--certificate", certificates["applicant"]).status == 0
    assert headland("verify", out).status == 0
    assert "disagree" not in headland("review", out).out
    with closing(Workbook(workbook, CATALOG)) as opened:
        opened.apply(keep_pdf(opened.book, "out.pdf", out.read_bytes()))
        assert [each.revision.value for each in opened.book.rows(Filing)] == [1]


def test_a_box_that_was_changed_disagrees_with_the_data():
    form, _ = matched(application())
    pdf = filled(form)
    name = example().book.form(Applicant).legal_name.value
    writer = pypdf.PdfWriter(clone_from=BytesIO(pdf))
    content = writer.pages[0].get_contents()
    content.set_data(content.get_data().replace(f"({name})".encode(), b"(Another Dairy)"))
    writer.pages[0].replace_contents(content)
    writer.write(changed := BytesIO())
    [found] = page_disagreements(read_embedded(CATALOG, pdf, "x"), changed.getvalue(), "x")
    assert (found.page, found.printed, found.embedded) == (1, "Another Dairy", name)


def test_nothing_of_an_earlier_filling_or_of_a_script_is_carried():
    def pages(**values):
        sheet = Sheet()
        sheet.new_page("Application")
        sheet.box("name", 50, 100, 200, **({"value": "Another Client"} if values else {}))
        sheet.box("tick", 50, 150, 10, 10, check=True, checked=bool(values))
        writer = pypdf.PdfWriter(clone_from=BytesIO(sheet.pdf()))
        script = {"/S": NameObject("/JavaScript"), "/JS": TextStringObject("app.alert('hello')")}
        writer.root_object[NameObject("/OpenAction")] = DictionaryObject({NameObject(k): v for k, v in script.items()})
        writer.write(stream := BytesIO())
        blank, printout = (
            open_blank("b.pdf", stream.getvalue()),
            Printout(example().book, report_named(example().book, "worksheet-1")),
        )
        pdf = filled(MappedForm(blank, propose(blank, printout)), printout)
        assert "/OpenAction" not in pypdf.PdfReader(BytesIO(pdf)).root_object
        with open_pdf(pdf) as document:
            return document[0].render().to_pil().tobytes()

    assert pages(used=True) == pages()


def dynamic():
    writer = pypdf.PdfWriter(clone_from=BytesIO(application().pdf()))
    (packet := pypdf.generic.DecodedStreamObject()).set_data(b"<dynamicRender>required</dynamicRender>")
    writer.root_object["/AcroForm"][NameObject("/XFA")] = writer._add_object(packet)
    writer.root_object[NameObject("/NeedsRendering")] = BooleanObject(True)
    writer.write(stream := BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(lambda: b"%PDF-1.7 cut", "damaged"), (lambda: pdf_bytes(password="x"), "password"), (dynamic, "dynamic form")],
)
def test_a_blank_that_cannot_be_filled_is_refused(headland, tmp_path, content, cause):
    (blank := tmp_path / "blank.pdf").write_bytes(content())
    result = headland("form", "match", blank, tmp_path / "map.json", "--report", "application")
    assert result.status == 2 and cause in result.err and not (tmp_path / "map.json").exists()


def test_a_blank_of_too_many_pages_is_refused():
    with pytest.raises(InputError, match="limit of 100 pages"):
        open_blank("it", pdf_bytes(pages=101))


def test_a_map_that_does_not_fit_is_refused(files, headland, tmp_path):
    (workbook, blank, form_map), out = files, tmp_path / "out.pdf"
    good = json.loads(form_map.read_text(encoding="utf-8"))
    used = next(each for each in good["boxes"] if each["value"])
    for change, cause in (
        ({"sha256": "0" * 64}, "another blank"),
        ({"report": "application"}, "is for the report"),
        ({"boxes": [used | {"page": 9}]}, "not on a page"),
        ({"boxes": [used, used]}, "two values in one place"),
        ({"boxes": [used] * 5001}, "limit of 5,000 boxes"),
        ({"boxes": [used | {"rect": [1]}]}, "cannot be read"),
    ):
        form_map.write_text(json.dumps(good | change))
        result = headland("export", workbook, out, "--report", "worksheet-1", "--form", blank, "--map", form_map)
        assert result.status == 2 and cause in result.err and not out.exists()
    assert headland("export", workbook, blank, "--form", blank, "--map", form_map).status == 2


def test_a_label_before_several_boxes_or_another_unit_fills_nothing():
    sheet = Sheet()
    sheet.new_page("Application")
    sheet.text(40, 110, "Contact's phone:")
    for n in range(3):
        sheet.box(f"part {n}", 120 + 50 * n, 98, 45)
    for n, unit in enumerate(("gallons", "cubic feet")):
        sheet.text(40, 160 + 40 * n, f"Combined usable capacity in {unit}:")
        sheet.box(unit, 220, 148 + 40 * n, 100)
    assert [name for name, spot in matched(sheet)[1].items() if spot.value] == ["gallons"]
