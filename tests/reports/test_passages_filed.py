"""A plan with formatted prose, as it is signed, checked again and amended."""

import pytest

from core.model.passages import Span
from core.model.writing import live_values
from reports.documents.catalog import report_named
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.filing import signing
from reports.filing.filings import changes_since
from reports.filing.rechecking import read_disagreements, recheck
from reports.pdf.document import render
from tests.reports.test_agreement import disagreements, with_data
from tests.support import PASSWORD, page_texts
from tests.writing import CAMERA, line, passage, site_with_formatted_plan, table, write
from worksheets.catalog import CATALOG
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.plan import Narrative

LONG = " ".join(f"well-mixed ﬁne {n} & <co-> “so”" for n in range(250))


def site():
    made = site_with_formatted_plan()
    known = [each for each in live_values(made.book).values() if not each.value().is_blank]
    write(made, passage(*(line("It is ", each.span, ".") for each in known)), Narrative.markets)
    return write(made, passage(line(Span(text=LONG, bold=True), LONG), table(["A", "B"], [LONG, "b"])), Narrative.pad)


def printed(made, report="plan-of-operation"):
    return render(Printout(made.book, report_named(made.book, report)), 1, made.files.__getitem__)


@pytest.fixture(scope="module")
def pdf():
    return printed(site())


@pytest.fixture(scope="module")
def filing(pdf):
    return read_embedded(CATALOG, pdf, "it")


def test_it_is_signed_and_checked_again_from_the_pdf_alone(pdf, filing, certificates):
    for role in dict.fromkeys(filing.lines.values()):
        lines = signing.lines_to_sign(pdf, "it", filing, role)
        pdf = signing.sign(pdf, lines, signing.load_signer(certificates[role], PASSWORD))
    checked = recheck("it", pdf)
    assert not filing.draft and checked.verification.is_sound and checked.verification.signers
    assert [each.heading for each in checked.findings if each.blocks_signing] == []
    assert read_disagreements(filing, pdf, "it") == []


def test_every_live_value_is_worked_out_again_from_the_pdf_alone(filing):
    assert filing.book.form(Narrative).markets.text == site().book.form(Narrative).markets.text


def test_a_pictures_file_and_its_name_stay_behind(pdf, filing):
    assert b"private name" not in filing.source and CAMERA.encode() not in pdf
    assert "private name" not in "".join(page_texts(pdf))


def test_prose_that_the_pages_do_not_print_is_a_disagreement(pdf):
    def change(tables):
        blocks = tables[Narrative.table][0]["facility"]["blocks"]
        blocks[1]["spans"][1]["text"] = "often"
        blocks[2]["spans"][0]["text"] = "Weigh the"
        blocks[6]["rows"][1][1][0]["text"] = "12078"
        blocks[7]["caption"] = "The south pad"

    assert list(map(str, disagreements(with_data(pdf, change)))) == [
        f"{Narrative.facility.label}: the data gives “{held}”, which no page prints."
        for held in ("Loads are often left overnight.", "Weigh the", "12078", "The south pad")
    ]


def test_a_changed_live_value_puts_it_out_of_date(filing):
    made = site()
    assert changes_since(made.book, filing) == []
    made.enter(Pad, area="987654")
    changes = {(each.where, each.what): each.new for each in changes_since(made.book, filing)}
    assert changes["Figures in the text", "Pad area"] == f"987,654 {Pad.area.unit}"


def test_an_amendment_lists_only_the_paragraph_that_changed(filing):
    made = site()
    first, *rest = made.book.form(Narrative).markets.value.blocks
    write(made, passage(line("It was ", first.spans[1], "."), *rest), Narrative.markets)
    name = live_values(made.book)[first.spans[1].live].value().text
    assert [each[1:] for each in changes_since(made.book, filing)] == [("Markets", f"It is {name}.", f"It was {name}.")]


def test_a_review_sheet_prints_live_values_and_not_their_labels():
    assert "[Pad area]" not in " ".join(" ".join(page_texts(printed(site(), "review-sheet"))).split())
