import json
import re
import shutil
import subprocess

import pytest

from core.files.pdfium import open_pdf
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.rules.law import rule_tables
from core.storage import reviews
from core.storage.workbook import blank_content
from reports.documents.embedded import embed, parse_embedded
from reports.documents.envelope import embedded_source
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.documents.siting.reports import SITING_REPORTS
from reports.pdf.document import render
from tests.support import dairy_content, page_texts, pdf_bytes
from tests.worksheets.support import dairy, permitted
from tools import make_examples
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Site
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.people import Applicant
from worksheets.siting.records.application import TrainingPlan
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.odor import Cluster, Distance, InnovativePractice
from worksheets.siting.records.runoff import AnimalLot
from worksheets.siting.records.waste_and_nutrients import Answer


def pdf_of(farm, report="application"):
    return render(Printout(farm.book, REPORTS[report]), 1, farm.files.__getitem__)


def text_of(farm, report):
    return " ".join(page_texts(pdf_of(farm, report)))


@pytest.fixture(scope="module")
def packet():
    farm = Typist(dairy_content())
    farm.enter(
        Answer, question="2", note="PRIVATE NOTE", evidence=farm.attach("PRIVATE.pdf", pdf_bytes("PRIVATE FILE"))
    )
    farm.enter(Timeline, decided="2027-03-04")
    return pdf_of(farm)


def test_every_page_is_numbered_and_the_contents_are_right(packet):
    pages = page_texts(packet)
    assert all(f"Page {number} of {len(pages)}" in text for number, text in enumerate(pages, 1))
    with open_pdf(packet) as pdf:
        marks = {mark.get_title(): mark.get_dest().get_index() for mark in pdf.get_toc()}
    assert len(marks) == 12 + 1 + 8
    for title, index in marks.items():
        assert f"{title} {index + 1}" in pages[1]
        assert title in pages[index]


def test_a_long_site_name_leaves_room_in_the_footer_for_the_report():
    farm = dairy()
    farm.enter(Site, name="Example Cooperative of the Northeastern Counties " * 4)
    assert "… · Worksheet 1" in text_of(farm, "worksheet-1")


def test_the_packet_says_what_it_is_and_what_it_relies_on(packet):
    text = " ".join(page_texts(packet))
    for words in (
        "not the State's printed form",
        "1,783.9",
        "Figures that nobody has checked",
        "Chart 1: separation scores",
        "Engineer's seal",
    ):
        assert words in text
    assert "DRAFT" not in text


def test_private_and_unprinted_values_are_not_in_the_pdf(packet):
    data = embedded_source(packet, "it").decode()
    assert "PRIVATE" not in data + " ".join(page_texts(packet))
    assert "2027" not in data


def test_a_worksheet_alone_embeds_only_what_it_prints():
    pdf = pdf_of(dairy(), "worksheet-1")
    tables, text = json.loads(embedded_source(pdf, "it"))["tables"], " ".join(page_texts(pdf))
    assert set(tables) == {"workbook", "site", "applicant", "herd", "herd-scope"}
    assert all(
        value in text for table in ("site", "applicant") for key, value in tables[table][0].items() if key != "id"
    )


def clustered():
    farm = dairy()
    farm.enter(Cluster, name="East")
    farm.enter(InnovativePractice, name="Example ozone", structure="Barn 1", multiplier="0.5")
    return farm


def unreadable():
    farm = dairy()
    farm.book.apply(Edit(farm.book, "").enter(farm.book.rows(HerdGroup)[0], HerdGroup.head, "many").changes())
    return farm


@pytest.mark.parametrize("report", [report.name for report in SITING_REPORTS])
@pytest.mark.parametrize(
    "make",
    [
        dairy,
        make_examples.dairy_draft,
        Typist,
        clustered,
        unreadable,
        lambda: permitted(dairy()),
        lambda: dairy(sows=100),
    ],
)
def test_a_reports_rules_give_the_same_findings_from_its_own_data(make, report):
    printout = Printout(make().book, REPORTS[report])
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    assert list(map(str, issued.report.findings_of(issued.book))) == list(map(str, printout.findings))
    assert list(map(str, issued.report.figures_of(issued.book).values())) == list(
        map(str, issued.report.figures_of(printout.book).values())
    )


@pytest.mark.parametrize("report", [report.name for report in SITING_REPORTS if report.reviewed])
def test_an_empty_workbook_prints_as_a_draft(report):
    assert all("DRAFT" in page for page in page_texts(pdf_of(Typist(blank_content(["siting"])), report)))


def test_a_failure_does_not_make_a_draft_and_prints_its_explanation():
    farm = dairy()
    lot = farm.enter(AnimalLot, structure="Heifer lot", phosphorus=20)
    farm.enter(Explanation, rule="siting.lot-phosphorus", subject=lot.id, text="The lot closes in May.")
    text = text_of(farm, "worksheet-5")
    assert "Not met" in text
    assert "Explanation: The lot closes in May." in text
    assert "DRAFT" not in text


def test_a_worksheet_needs_its_signers_name():
    farm = dairy()
    farm.enter(Applicant, signer=None)
    assert Printout(farm.book, REPORTS["worksheet-1"]).lacking
    assert not Printout(farm.book, REPORTS["worksheet-4"]).lacking


def test_a_waived_worksheet_is_signed_by_the_applicant_and_encloses_the_permit():
    printout = Printout(permitted(dairy()).book, REPORTS["worksheet-4"])
    assert [each.role for each in printout.signatures] == ["applicant"]
    assert [attachment.name for _, attachment in printout.attachments] == ["WPDES permit.pdf"]


def test_a_changed_rule_value_is_printed_beside_the_shipped_one():
    farm = dairy()
    table = rule_tables(farm.book)["atcp51-approval.animal_unit_factors"]
    review = reviews.local_values(
        farm.book, table, {("dairy-calves", "value"): "0.25"}, "Example Checker", "12/1/2026", ""
    )
    farm.book.apply(Edit(farm.book, "").put(review).changes())
    text = text_of(farm, "worksheet-1")
    assert "0.25 (as shipped: 0.2)" in text
    assert "Local value: Example Checker" in text


def test_users_text_stays_text():
    farm, name = dairy(), 'AT&T <b>Żółć <img src="x.png"/> 中'
    farm.enter(Applicant, signer=name)
    assert name.replace("中", "[U+4E2D]") in text_of(farm, "worksheet-1")


def test_long_text_and_wide_tables_run_on():
    farm = dairy()
    farm.enter(TrainingPlan, safety="Keep clear of the pit. " * 900 + "THE END", odor="x" * 3000)
    for number in range(12):
        farm.enter(Neighbor, name=f"Example {number}", building="residence", standing="affected", direction="N")
        farm.enter(Distance, structure="Barn 1", neighbor=f"Example {number}", feet=7000 + number)
    text = text_of(farm, "application")
    assert "THE END" in text
    assert "7,011" in text


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs poppler")
def test_another_reader_finds_the_font_embedded_and_the_data_attached(packet, tmp_path):
    (path := tmp_path / "packet.pdf").write_bytes(packet)
    fonts, files = (
        subprocess.run([*command, path], capture_output=True, text=True, check=True)
        for command in (["pdffonts"], ["pdfdetach", "-list"])
    )
    assert re.search(r"SourceSansPro-Regular +TrueType +\S+ +yes", fonts.stdout)
    assert "headland.json" in files.stdout
    assert fonts.stderr == ""
