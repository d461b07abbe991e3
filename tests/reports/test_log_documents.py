"""The spreading and septage documents: their order, their certifications and their key words."""

from datetime import date
from functools import cache

import pytest

from core.model.explanations import Explanation
from core.storage.workbook import blank_content
from reports.documents.catalog import report_named
from reports.documents.parts import Certification, Column, Cover, Section, Table
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.pdf.document import render
from tests.support import example_content, page_texts
from tests.worksheets.septage.support import SITE, business, log_load
from tests.worksheets.spreading.support import farm, spread
from tools import make_examples
from tools.entry import Typist
from worksheets.septage.records.business import Business
from worksheets.siting.records.waste_and_nutrients import Answer
from worksheets.spreading.records.applications import Application

LINES = {
    "spreading-log": ["spreading-log-applicant"],
    "substantiation": ["substantiation-planner"],
    "hauler-sheet": [],
    "septage-annual": ["annual-report-applicant"],
    "site-request": ["site-request-applicant"],
    "septage-log": ["daily-log-driver", "daily-log-applicant"],
    "waiting-periods": [],
}
SECTIONS = {
    "spreading-log": ["Summary by field", "Daily log", "Violations and gaps"],
    "substantiation": [
        "The answers",
        "The farm and its plan",
        "Land for the herd",
        "Fields and soils",
        "Crops and their needs",
        "Manure and fertilizer",
    ],
    "hauler-sheet": ["Do not spread", "May be spread"],
    "septage-annual": ["Land application, for form 3400-55", "Other disposal, for form 3400-52", "Gallons in and out"],
    "site-request": ["The site and its use", "Soil", "Separation distances", "What is enclosed"],
    "septage-log": ["Servicing", "Disposal", "Pathogens and vectors", "Violations and gaps"],
    "waiting-periods": ["The first day allowed", "What sets these days"],
}
JUNE = "Truck 1 2026-06"


@cache
def example(program):
    if program == "spreading":
        return Typist(example_content())
    return Typist(make_examples.septage().content(), date(2027, 1, 10))


def printout_of(made, name, subject=None):
    return Printout(made.book, report_named(made.book, name, subject))


def text_of(made, name, subject=None):
    return " ".join(page_texts(render(printout_of(made, name, subject), 1, made.files.get)))


@pytest.mark.parametrize("name", LINES)
def test_a_document_runs_from_its_cover_to_its_certifications(name):
    printout = printout_of(example(REPORTS[name].program), name, JUNE if name == "septage-log" else None)
    parts = printout.parts
    assert isinstance(parts[0], Cover)
    assert [each.title for each in parts if isinstance(each, Section)] == SECTIONS[name]
    assert [each.line for each in parts[len(parts) - len(LINES[name]) :]] == LINES[name]
    assert all("I certify" in each.statement for each in printout.signatures if name != "septage-log")


@pytest.mark.parametrize("name", LINES)
def test_an_empty_workbook_prints_with_the_same_lines(name):
    report = REPORTS[name].about("2026" if name in ("spreading-log", "septage-annual") else "")
    printout = Printout(Typist(blank_content([report.program])).book, report)
    assert [each.line for each in printout.signatures] == LINES[name]
    assert ("DRAFT" in page_texts(render(printout, 1, {}.get))[0]) is bool(LINES[name])


def test_a_violation_is_listed_once_with_its_explanation_above_the_signature():
    made = spread(farm(), rate=33_001)
    (row,) = made.book.rows(Application)
    made.enter(Explanation, rule="spreading.nitrogen", subject=row.id, text="The meter stuck.")
    text = text_of(made, "spreading-log", "2026")
    assert text.count("The meter stuck.") == 1
    assert text.index("The meter stuck.") < text.index("I certify") < text.index("listed above the signature")
    assert "No requirement that this document covers is open" not in text


@pytest.mark.parametrize(
    ("ground", "words"),
    [
        pytest.param({"frozen": True, "snow": 3}, "Dry, frozen, 3 in of snow", id="frozen under snow"),
        pytest.param({"frozen": None}, "Dry, frost not recorded", id="frost left blank"),
        pytest.param({"snow": None}, "Dry, snow not recorded", id="snow left blank"),
    ],
)
def test_the_logs_soil_condition_takes_in_frost_and_snow(ground, words):
    assert words in text_of(spread(farm(), soil="dry", **ground), "spreading-log", "2026")


def test_the_logs_cover_gives_no_total_that_would_leave_out_a_row():
    made = spread(farm())
    assert "Liquid manure in all" in text_of(made, "spreading-log", "2026")
    assert "Liquid manure in all" not in text_of(spread(made, field=None), "spreading-log", "2026")


def test_the_substantiation_prints_the_planners_note_and_none_of_the_screens_working():
    made = Typist(example_content())
    made.enter(Answer, question="2", note="Checked against the example plan.")
    text = text_of(made, "substantiation")
    assert "Planner's note: Checked against the example plan." in text
    assert "Spreading map" in text
    assert "Entered in full" not in text and "(map)" not in text


def test_the_septage_log_is_certified_in_the_words_that_were_entered():
    hauler = log_load(business())
    hauler.enter(Business, wording="I certify the example's log.", driver_wording="I drove the example's truck.")
    printout = printout_of(hauler, "septage-log", JUNE)
    statements = [each.statement.value for each in printout.parts if isinstance(each, Certification)]
    assert statements == ["I drove the example's truck.", "I certify the example's log."]
    assert text_of(hauler, "septage-log", JUNE).count("I certify the example's log.") == 1


@pytest.mark.parametrize("loads", range(1, 5))
def test_a_certification_longer_than_a_page_is_printed_whole(loads):
    hauler = business()
    for _ in range(loads):
        log_load(hauler, 500)
    hauler.enter(Business, wording="I certify the example's log. " * 400 + "THE END")
    text = text_of(hauler, "septage-log", JUNE)
    assert text.index("THE END") < text.index("I make the operator-in-charge's certification that is printed above.")


def test_a_septage_log_without_the_prescribed_words_is_a_draft():
    hauler = log_load(business())
    hauler.enter(Business, wording=None)
    text = text_of(hauler, "septage-log", JUNE)
    assert "DRAFT" in text
    assert "The operator-in-charge's certification lacks the wording that the rule prescribes." in text


def test_a_site_request_gives_in_words_a_feature_that_is_not_near():
    assert "None within 1,500 ft" in text_of(business(clear=1500), "site-request", SITE)


def test_one_sites_waits_are_listed_by_activity():
    # Thirty days after June 1 end on July 1.
    assert "Graze Jul 2, 2026" in text_of(log_load(business()), "waiting-periods", SITE)


def test_a_part_of_a_sparse_table_lists_only_the_rows_that_have_something_in_it():
    rows = {"early": {1}, "late": {15}, "both": {1, 15}, "neither": set()}
    columns = [Column(str(at), lambda name, at=at: "x" * (at in rows[name])) for at in range(1, 16)]
    table = Table(list(rows), [Column("Name", str), *columns], sparse=True)
    first, *_, last = ([row[0] for row in cells] for _, cells in table.in_parts())
    assert (first, last) == (["early", "both", "neither"], ["late", "both"])
