"""Formatted prose, as a PDF prints it."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from core.model.passages import Span
from reports.documents.catalog import report_named
from reports.documents.parts import Authored, Cover, Photo, Prose
from reports.documents.printout import Printout
from reports.pdf.document import render
from tests.support import compost_content, page_texts, pdf_bytes
from tests.writing import CAMERA, line, passage, photograph, site_with_formatted_plan, table, write
from tools.entry import Typist
from worksheets.compost.records.plan import Narrative


def pdf_of(site, part=lambda text: Authored(text.facility)):
    def document(book, findings):
        return [Cover("Plan", "Example"), part(book.form(Narrative))]

    report = replace(report_named(site.book, "plan-of-operation"), document=document, sheets=())
    return render(Printout(site.book, report), 1, site.files.__getitem__)


def words_in(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())


def printed(value):
    return words_in(pdf_of(write(Typist(compost_content()), value)))


def test_lists_tables_and_pictures_print_in_order():
    assert (
        "Receiving Loads are never left overnight. 1. Weigh the load a. on the north scale • in any weather 2. Mix it "
        "Month Loads January 120 Figure 1. The north pad"
    ) in words_in(pdf_of(site_with_formatted_plan()))


def test_emphasis_has_its_own_type():
    fonts = {}
    PdfReader(BytesIO(pdf_of(site_with_formatted_plan()))).pages[0].extract_text(
        visitor_text=lambda text, cm, tm, font, size: fonts.update({text.strip(): font and font["/BaseFont"]})
    )
    assert fonts["never"].endswith("Semibold") and fonts["overnight"].endswith("-It")


def test_only_a_pictures_pixels_are_printed():
    pdf = pdf_of(site_with_formatted_plan())
    assert (600, 300) in [each.image.size for each in PdfReader(BytesIO(pdf)).pages[0].images]
    assert CAMERA.encode() in photograph() and CAMERA.encode() not in pdf


MARKUP = '**a** <b>b</b> &amp; <img src="x"/> 1 < 2 & 3'


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        pytest.param(None, "[Not yet written.]", id="blank"),
        pytest.param(MARKUP, MARKUP, id="plain text as typed"),
        pytest.param(passage(line(Span(text=MARKUP, bold=True))), MARKUP, id="bold text as typed"),
        pytest.param("\uf0b7\tLeaves\n\uf0a7 Brush", "• Leaves • Brush", id="Word's bullets"),
        pytest.param(passage(line("By ", Span(text="whom", gap=True))), "By [whom]", id="gap"),
        pytest.param(passage(line(Span(text="Volume", live="gone"))), "[Volume]", id="live value that is gone"),
        pytest.param(passage("We mix.", starter=True), "[Starter text, not yet accepted.] We mix.", id="starter"),
        pytest.param(
            passage(line("A", style="numbered"), "Then", line("B", style="numbered")), "1. A Then 1. B", id="two lists"
        ),
        pytest.param(passage(table(["Only", "", "headings"])), "Only headings", id="table of one row"),
    ],
)
def test_what_is_printed(value, expected):
    assert expected in printed(value)


def test_words_bullets_print_as_bullets_in_any_text():
    assert "One • two" in words_in(pdf_of(Typist(compost_content()), lambda text: Prose("One \uf0b7 two")))


def test_a_tables_headings_are_on_each_of_its_pages():
    rows = [[f"r{row}c{column}" for column in range(12)] for row in range(100)]
    site = write(Typist(compost_content()), passage(table([f"Head{n}" for n in range(12)], *rows)))
    pages = [page for page in page_texts(pdf_of(site)) if re.search(r"r\d+c11", page)]
    assert len(pages) > 1 and all("Head11" in page for page in pages) and "r99c11" in pages[-1]


def test_a_wide_table_breaks_no_word_and_no_number():
    headings = ["Feedstock", *["Conductivity", "Contaminants"] * 5, "Recommendation"]
    figures = [f"1,250,{n}00.55" for n in range(10)] + ["7", "8"]
    words = printed(passage(table(headings, figures)))
    assert " ".join([*headings, *figures]) in words


LONG = " ".join(f"w{n}" for n in range(2500))


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(table(["A", "B"], ["x", LONG]), id="cell"),
        pytest.param(table(["A", LONG], ["x", "y"]), id="heading"),
        pytest.param(line(Span(text=LONG, italic=True), style="bullet"), id="item"),
    ],
)
def test_text_longer_than_a_page_loses_no_word(block):
    assert re.findall(r"\bw\d+", printed(passage(block))) == LONG.split()


def test_a_photo_is_printed_in_the_flow_and_a_pdf_beside_it_is_enclosed():
    site = Typist(compost_content())
    write(site, (site.attach("pad.jpg", photograph()), site.attach("plan.pdf", pdf_bytes())), Narrative.drawings)
    words = words_in(pdf_of(site, lambda text: Photo(text.drawings, "The pad")))
    assert "Figure 1. The pad The pad: Attachment 1: plan.pdf." in words and "Attachment 2" not in words
