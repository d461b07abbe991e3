"""What a page break may not part."""

from dataclasses import replace
from io import BytesIO

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import SimpleDocTemplate

from reports.documents.common import applicant_certifies
from reports.documents.parts import Column, Prose, Section, Table
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.pdf import style
from reports.pdf.document import render
from reports.pdf.flowables import grid
from reports.pdf.listing import Columns, Listing
from reports.pdf.text import broken, paragraph
from tests.support import page_texts
from tests.worksheets.compost.support import example


@pytest.mark.parametrize("headed", [False, True])
@pytest.mark.parametrize("count", [2, 3, 6])
def test_a_tables_last_row_never_begins_a_page_alone(count, headed):
    for room in range(5, 140, 3):
        table = grid([[paragraph(str(n), style.CELL)] for n in range(count + headed)], [1], headed=headed)
        if table.wrap(style.WIDTH, room)[1] > room and (pieces := table.split(style.WIDTH, room)):
            first, rest = (len(each._cellvalues) - headed for each in pieces)
            assert first + rest == count
            assert rest >= 2


def listing(*rows):
    columns = Columns([1] * len(rows[0]))
    headings, *body = (columns.row([(text, style.CELL) for text in row]) for row in rows)
    return Listing(columns, headings, body)


def pages_of(*flowables):
    SimpleDocTemplate(output := BytesIO()).build(list(flowables))
    return page_texts(output.getvalue())


@pytest.mark.parametrize("count", [2, 3, 6])
def test_nor_does_a_listings(count):
    table = listing(["Tons"], *([str(n)] for n in range(count)))
    splits = (table.split(style.WIDTH, room) for room in range(5, int(table.height)))
    counts = {tuple(len(each.rows) for each in pieces) for pieces in splits if pieces}
    assert counts == {(first, count - first) for first in range(1, count - 1)}


def test_a_long_listing_has_every_row_in_order_and_its_headings_once_on_each_page():
    pages = pages_of(listing(["Load"], *([str(n)] for n in range(1200))))
    assert {(text.split()[0], text.count("Load")) for text in pages} == {("Load", 1)}
    assert [int(word) for text in pages for word in text.split()[1:]] == list(range(1200))


@pytest.mark.parametrize("rows_before", range(38, 44))
def test_a_row_that_fits_on_a_page_is_not_split(rows_before):
    rows = [("Short", "1")] * rows_before + [("\n".join(f"Line{number}" for number in range(8)), "2")]
    pages = pages_of(listing(["Field", "Acres"], *rows))
    assert [(text.count("Acres"), text.count("Line")) for text in pages] == [(1, 0), (1, 8)]


def test_a_tall_row_begins_under_the_rows_before_it_with_no_second_headings():
    pages = pages_of(listing(["Note", "Acres"], ["Short", "1"], ["Line\n" * 100, "2"], ["Short", "3"]))
    assert [(text.count("Acres"), "Line" in text) for text in pages] == [(1, True)] * 2
    assert sum(text.count("Line") for text in pages) == 100


@pytest.mark.parametrize("make", [paragraph, lambda text: listing(["Note", "Acres"], [text, "2"])])
def test_text_that_is_taller_than_a_page_loses_no_word(make):
    words = [f"w{number}" for number in range(3000)]
    pages = pages_of(make(" ".join(words)))
    assert len(pages) > 1
    assert [word for text in pages for word in text.split() if word.startswith("w")] == words


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("00  00 00", ["00 00", "00"]),
        ("00 00\N{NO-BREAK SPACE}00", ["00", "00\N{NO-BREAK SPACE}00"]),
        ("0\n\n0\n", ["0", "", "0"]),
        ("0 " + "0" * 12, ["0", "00000", "00000", "00"]),
        (" ", []),
    ],
)
def test_a_line_breaks_at_a_space_and_inside_only_a_word_that_is_wider_than_it(text, lines):
    width = stringWidth("0" * 5, style.REGULAR, style.CELL.fontSize) + 1
    assert [words for _, words in broken(text, style.CELL, width).lines] == lines


@pytest.mark.parametrize("rows", [[], ["C26-1"]], ids=["no rows", "one row"])
def test_a_heading_stays_with_its_table_when_a_signature_takes_the_last_sections_over(rows):
    site = example()
    for lines in range(20, 40):
        chapters = [
            Section("Receipts", [Prose("A load.")] * lines),
            Section("Analyses", [Table(rows, [Column("Sample", str)], caption="Samples", empty="C26-1 is awaited.")]),
            applicant_certifies(site.book, "annual-report", "I certify this."),
        ]
        report = replace(REPORTS["yard-sheet"], document=lambda *_, parts=chapters: parts)
        (page,) = (each for each in page_texts(render(Printout(site.book, report), 1, None)) if "Analyses" in each)
        assert "C26-1" in page
        assert ("Table 1" in page) is bool(rows)
