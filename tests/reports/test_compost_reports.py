from contextlib import closing
from datetime import datetime, timedelta

import pytest

from core.files.pdfium import open_pdf
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.storage.workbook import Workbook, blank_content, create_workbook
from reports.documents.catalog import report_named, reports_of
from reports.documents.embedded import embed, parse_embedded
from reports.documents.envelope import embedded_source
from reports.documents.printout import Printout
from reports.filing import filings
from reports.pdf.document import render
from tests.support import compost_content, page_texts
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.annual import Submission
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Result
from worksheets.compost.records.logs import Batch, Outgoing, Reading, Receipt
from worksheets.compost.records.plan import Narrative


def site():
    return Typist(compost_content())


def pdf_of(made, name, subject=None):
    return render(Printout(made.book, report_named(made.book, name, subject)), 1, made.files.__getitem__)


def text_of(made, name, subject=None):
    return " ".join(page_texts(pdf_of(made, name, subject)))


@pytest.fixture
def workbook(tmp_path):
    create_workbook(path := tmp_path / "compost.headland", compost_content())
    with closing(Workbook(path, CATALOG)) as opened:
        yield opened


def enter(workbook, record, **entries):
    edit = Edit(workbook.book, "Edit")
    for name, text in entries.items():
        edit.enter(record, record.fields[name], text)
    workbook.apply(edit)


def issue(workbook, name):
    report = report_named(workbook.book, name)
    pdf = filings.fresh_pdf(Printout(workbook.book, report), workbook.store.file)
    workbook.apply(filings.keep_pdf(workbook.book, "issued.pdf", pdf))
    return pdf


def test_the_completeness_table_gives_each_paragraphs_page():
    pdf = pdf_of(site(), "plan-of-operation")
    pages = page_texts(pdf)
    checklist = next(text for text in pages if "Requirement Content Status" in text)
    with open_pdf(pdf) as document:
        marks = {mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc()}
    paragraphs = {title: index for title, index in marks.items() if title.startswith("(13)")}
    assert [title[5].lower() for title in paragraphs] == list("abcdefghijklmnop")
    for title, index in paragraphs.items():
        assert title in pages[index]
        row = checklist.partition(title[:7])[2].partition("(13)")[0]
        assert f"Included {index + 1}" in row


def test_an_amendment_prints_what_changed_and_keeps_the_conditions(workbook):
    issue(workbook, "plan-of-operation")
    enter(workbook, workbook.book.form(Approval), revision="1")
    enter(workbook, workbook.book.form(Narrative), markets="Golf courses.")
    pages = page_texts(issue(workbook, "plan-of-operation"))
    amendment = next(text for text in pages if "Compared with revision 1" in text)
    assert "Compost is sold in bulk" in amendment
    assert "Golf courses." in amendment
    assert "Revision 2" in pages[0]
    assert any("Keep a log of odor complaints" in text for text in pages)


@pytest.mark.parametrize("revision", ["1", ""])
def test_an_approved_plan_is_a_copy_until_something_in_it_changes(workbook, revision):
    def letter():
        return page_texts(issue(workbook, "plan-of-operation"))[0]

    enter(workbook, workbook.book.form(Approval), approved="")
    assert "Re: Plan of operation," in letter()
    enter(workbook, workbook.book.form(Approval), approved="8/12/2025", revision=revision)
    copy = letter()
    assert "Re: Copy of the plan of operation," in copy and "Revision 1" in copy
    assert "submitted as an amendment" not in copy
    assert not any(filings.out_of_date(workbook.book, workbook.store.file).values())
    enter(workbook, workbook.book.form(Narrative), markets="Golf courses.")
    for _ in ("new", "again"):
        assert "Re: Amendment to the approved plan" in letter()


def test_the_annual_report_shows_its_conversions_and_names_no_customer():
    pdf = pdf_of(site(), "compost-annual")
    text = " ".join(page_texts(pdf))
    # Eleven loads of 620 cy of leaves at 450 lb/cy; 950 + 180 cy of class A at 1,050 lb/cy.
    assert "6,820 450 1,534.5" in text
    assert "1,130 1,050 593.3" in text
    assert "Landscaping" not in text + embedded_source(pdf, "it").decode()


def test_only_that_years_records_put_an_annual_report_out_of_date(workbook):
    def changes():
        return next(iter(filings.out_of_date(workbook.book, workbook.store.file).values()))

    issue(workbook, "compost-annual")
    enter(workbook, workbook.book.slot(Submission, "2026"), sent="1/8/2027")
    enter(workbook, Receipt.of({}), date="1/4/2027", material="Cafeteria scraps", tons="5")
    assert changes() == []
    enter(workbook, Receipt.of({}), date="12/30/2026", material="Cafeteria scraps", tons="5")
    (change,) = changes()
    assert int(change.new.replace(",", "")) - int(change.old.replace(",", "")) == 5


def test_a_gap_marked_as_not_recorded_never_passes_but_no_longer_blocks():
    made = site()
    made.enter(Outgoing, date="2026-12-01", use="sold", class_a=False)
    assert Printout(made.book, report_named(made.book, "compost-annual")).lacking
    made.enter(Explanation, rule="compost.annual-sent", subject="2026", text="The ticket was lost.", not_recorded=True)
    printout = Printout(made.book, report_named(made.book, "compost-annual"))
    (gap,) = (each for each in printout.findings if each.status.is_open)
    assert (printout.lacking, gap.status, gap.status_words) == ([], "needs_input", "Not recorded")
    assert "The ticket was lost." in text_of(made, "compost-annual")


def test_a_certificate_claims_class_a_only_where_it_is_met():
    made = site()
    assert "Windrow 26-B meets each requirement" in text_of(made, "class-a-certificate", "Windrow 26-B")
    made.enter(Result, sample="C26-1", parameter="lead", result=96)
    assert "is NOT shown to be class A" in text_of(made, "class-a-certificate", "Windrow 26-B")
    assert Printout(made.book, report_named(made.book, "class-a-certificate", "Windrow 26-B")).lacking
    assert "Requirements are still open" in text_of(made, "class-a-certificate", "Windrow 26-B")


@pytest.mark.parametrize("selenium", ["10", "<10"])
def test_the_annual_report_sets_apart_class_a_that_is_not_borne_out(selenium):
    made = site()
    assert "not shown to be" not in text_of(made, "compost-annual", "2026")
    made.enter(Result, sample="C26-1", parameter="selenium", result=selenium)
    printout = Printout(made.book, report_named(made.book, "compost-annual", "2026"))
    assert [each.rule.id for each in printout.findings if each.status.is_open] == ["compost.annual-class-a"]
    # Of 1,130 cy, 950 came from the failed batch: 180 × 1,050 lb ÷ 2,000 = 94.5 tons are left.
    text = " ".join(text_of(made, "compost-annual", "2026").split())
    assert "Of which class A 0.0 180 1,050 94.5" in text
    assert "not shown to be 0.0 950" in text


def test_the_annual_report_does_not_list_its_totals_as_loads():
    assert "Dec 31, 2026" not in text_of(site(), "compost-annual", "2026")


def test_the_public_sheet_says_that_its_limits_are_unverified():
    text = text_of(site(), "compost-results")
    assert "<1.0" in text
    assert "its limits have not been checked" in text


def with_logger():
    made = site()
    for step in range(400):
        moment = datetime(2026, 7, 8) + timedelta(minutes=30 * step)
        made.enter(
            Reading, batch="Pile 26-C", date=moment.date(), time=moment.time(), celsius=54 if step == 150 else 60
        )
    return made


def with_gaps():
    made = site()
    made.enter(Receipt, date="2026-03-03", material="Fall leaves")
    made.enter(Batch, name="Curing 26-DE", class_a=True)
    return made


def with_loose_ends():
    made = site()
    for received, mixed in (("2026-03-03", None), ("2026-03-04", "2026-03-04")):
        made.enter(Receipt, date=received, mixed=mixed, material="Fall leaves", tons=1, batch="Windrow 26-B")
    return made


def with_a_stray_reading():
    made = site()
    made.enter(Reading, date="2026-07-08", fahrenheit=90)
    return made


@pytest.mark.parametrize(
    "make",
    [site, with_logger, with_gaps, with_loose_ends, with_a_stray_reading, lambda: Typist(blank_content(["compost"]))],
)
def test_each_report_gives_the_workbooks_own_statuses_from_its_embedded_data(make):
    book = make().book
    for report in reports_of(book):
        issued = parse_embedded(CATALOG, embed(printout := Printout(book, report), 1), "it")
        rechecked = {each.key: each.status for each in issued.report.findings_of(issued.book)}
        assert rechecked == {each.key: each.status for each in printout.findings}
        live = {each.key: each.status for each in report.findings_of(book)}
        assert all(live.get(key, status) is status for key, status in rechecked.items())
        assert len(issued.book.rows(Reading)) < (500 if report.name == "compost-records" else 100)


def test_an_empty_workbook_prints_every_report():
    made = Typist(blank_content(["compost"]))
    drafts = {report.name: "DRAFT" in text_of(made, report.name) for report in reports_of(made.book)}
    expected = {"plan-of-operation": True, "compost-annual": True, "compost-results": False, "yard-sheet": False}
    assert drafts.items() >= expected.items()


def test_class_a_from_last_years_batch_counts_in_this_years_report():
    made = site()
    made.enter(Outgoing, date="2027-01-05", use="sold", batch="Windrow 26-B", tons=12, class_a=True)
    text = " ".join(text_of(made, "compost-annual", "2027").split())
    assert "Compost produced 0.0" in text
    assert "Of which class A 12.0" in text
