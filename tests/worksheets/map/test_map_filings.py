"""The map as it is printed and filed."""

import re

import pytest

from core.files.pdfium import open_pdf
from core.model.edits import Edit
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing.results import Results, compare
from reports.pdf.document import render
from tests.support import example_content, page_texts
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.map.records import Shape, Survey, Surveyed
from worksheets.shared.site.structures import Structure


@pytest.fixture(scope="module")
def application():
    farm = Typist(example_content())
    return render(Printout(farm.book, REPORTS["application"]), 1, farm.files.__getitem__)


def test_the_scale_bar_and_a_barn_measure_true_on_the_page(application):
    texts = page_texts(application)
    number = next(index for index, text in enumerate(texts) if "1,000 ft from the structures" in text)
    assert "1 inch = 500 ft" in texts[number] and "0 500 1,000 ft" in texts[number]
    with open_pdf(application) as pdf:
        pixels = pdf[number].render(500 / 72).to_pil().convert("RGB")

    def longest_run(color, top, bottom):
        rows = (pixels.crop((0, y, pixels.width, y + 1)).tobytes() for y in range(top, bottom, 5))
        return max(
            len(run) // 3 for row in rows for run in re.findall(b"(?:%s)+" % re.escape(bytes.fromhex(color)), row)
        )

    # At 500 pixels to the inch a pixel is a foot. The frame is 440 points high, and the bar's second inch is gray.
    foot_of_frame = round((56 + 440 + 14) * 500 / 72)
    assert longest_run("b3bdb5", foot_of_frame, foot_of_frame + 250) == pytest.approx(500, abs=2)
    # The longest proposed structure is the 400 ft barn, and its outline covers 6 ft of that.
    assert longest_run("dcb45a", 800, foot_of_frame - 300) == pytest.approx(400 - 6, abs=3)


def test_a_filing_is_measured_again_from_its_own_shapes(application):
    filing = read_embedded(CATALOG, application, "it")
    assert filing.book.called(Structure, "Pond B")[0].road.value == 390
    assert not [each for each in filing.report.findings_of(filing.book) if each.status.is_open]
    assert "Pond B Waste storage New 390 390 " in " ".join(page_texts(application))


def test_a_worksheet_alone_is_a_draft_until_the_layers_are_confirmed():
    farm = Typist(example_content())
    assert Printout(farm.book, REPORTS["worksheet-5"]).lacking == []
    farm.enter(Survey, whole=";".join(each for each in Surveyed if each != "stream"))
    assert "Not yet confirmed: Stream" in " ".join(Printout(farm.book, REPORTS["worksheet-5"]).lacking)


def test_a_shape_that_moves_differs_from_the_filing(application):
    filing, farm = read_embedded(CATALOG, application, "it"), Typist(example_content())
    assert not compare(Results(filing.book, filing.report), Results(farm.book)).differs
    (pond,) = farm.book.called(Shape, "Livestock structure or lot · Pond B")
    farm.book.apply(Edit(farm.book, "").set(pond, Shape.outline, pond.outline.value.moved(0, 5)).changes())
    (moved,) = compare(Results(filing.book, filing.report), Results(farm.book)).inputs
    assert (moved.what, moved.new) == ("Outline", "Area of 4 corners at 780.0 ft east, 5.0 ft north")
