"""The order, certifications and key words of the compost reports."""

import pytest

from core.storage.workbook import blank_content
from reports.documents import parts
from reports.documents.catalog import report_named, reports_of
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.support import compost_content, words_of
from tests.worksheets.compost.support import taking
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Result
from worksheets.compost.records.logs import Reading
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import CurrentVolume, Operation
from worksheets.compost.records.plan import Cost, Estimate
from worksheets.compost.records.standards import Practice


@pytest.fixture
def site():
    return Typist(compost_content())


def printout(site, name="plan-of-operation", subject=None):
    return Printout(site.book, report_named(site.book, name, subject))


def test_the_plan_runs_from_its_letter_to_its_certifications(site):
    letter, cover, *chapters = (plan := printout(site)).parts
    assert isinstance(letter, parts.Letter) and isinstance(cover, parts.Cover)
    assert [each.heading for each in chapters] == [
        "1. Summary",
        "2. Completeness",
        "3. Plan of operation",
        "4. Locational criteria",
        "5. Standards",
        "6. DNR's approval and conditions",
        "7. Certifications",
    ]
    assert [each.citation for each in chapters[2].parts] == [f"NR 502.12(13)({each})" for each in "abcdefghijkLmnop"]
    assert [each.line for each in chapters[-1].parts[-2:]] == ["plan-applicant", "plan-engineer"]
    assert words_of(plan).count("I certify") == 2


def test_the_plan_shows_its_working_in_words_and_numbers(site):
    text = words_of(printout(site))
    # 12,000 lb at 69% moisture is 3,720 lb dry; 4.8 in on 177,000 ft² is 70,800 ft³.
    assert "Wet weight × (100% − moisture) = 12,000 lb × (100% − 69%) 3,720.0 lb" in text
    assert "= (168,000 ft² + 9,000 ft²) × 4.8 in ÷ 12 in/ft 70,800 ft³" in text
    assert "= the greater of 6,900 cy and" in text
    assert [each for each in ("greatest of", "(map)", "does not fit", " Yes ") if each in text] == []


def test_a_closure_estimate_is_worked_out(site):
    site.enter(Feedstock, name="Cafeteria scraps", on_site=6000)
    site.enter(Cost, item="Hauling", quantity=100, unit="cy", price=10)
    site.enter(Estimate, method="bond", inflation=2)
    text = words_of(printout(site))
    assert "= $1,000.00 × (100% + 10%) $1,100.00" in text
    assert "$1,122.00" in text


def test_a_plan_that_is_not_approved_does_not_mention_approval(site):
    site.enter(Approval, approved=None)
    assert "DNR approved" not in words_of(printout(site))


def test_a_standard_that_is_denied_is_not_among_those_affirmed(site):
    site.enter(Practice, wetlands=False)
    text = words_of(printout(site))
    assert "answers “No” to the following. Wetlands are protected" in text
    assert text.count("Wetlands are protected") == 1
    assert "The plan answers each paragraph" not in text


def test_an_expansion_says_what_changes(site):
    site.enter(Operation, expands=True, changeover="2027-06-01")
    site.enter(CurrentVolume, material="Fall leaves", on_site=900)
    text = words_of(printout(site))
    assert "The expanded operation begins on Jun 1, 2027" in text
    assert "Fall leaves 900 4,200" in text


def test_a_site_that_needs_no_plan_has_no_letter_and_nothing_to_sign():
    plan = printout(taking(("leaves", 40)))
    assert isinstance(plan.parts[0], parts.Cover)
    assert plan.signatures == []
    assert "needs no plan of operation" in words_of(plan)


@pytest.mark.parametrize(
    ("name", "line"), [("compost-annual", "annual-report"), ("class-a-certificate", "certificate")]
)
def test_a_short_report_ends_with_its_certification(site, name, line):
    last = printout(site, name).parts[-1]
    assert last.line == f"{line}-applicant"
    assert last.statement.startswith("I certify")


def test_a_certificate_prints_its_readings_once(site):
    certificate = printout(site, "class-a-certificate", "Windrow 26-B")
    assert any(place.field is Reading.fahrenheit for place in certificate.shown.values())
    assert not any(isinstance(place.record, Reading) for place in certificate.other_inputs)


def test_nobody_certifies_a_failed_batch_as_class_a(site):
    site.enter(Result, sample="C26-1", parameter="lead", result=96)
    (signature,) = printout(site, "class-a-certificate", "Windrow 26-B").signatures
    assert "class A" not in signature.statement


@pytest.mark.parametrize("content", [compost_content, lambda: blank_content(["compost"])], ids=["example", "empty"])
def test_each_document_reads_the_same_from_its_embedded_data(content):
    book = Typist(content()).book
    for report in reports_of(book):
        if report.name in ("plan-of-operation", "compost-annual", "class-a-certificate", "compost-results"):
            issued = parse_embedded(CATALOG, embed(original := Printout(book, report), 1), "it")
            assert words_of(Printout(issued.book, issued.report)) == words_of(original)
