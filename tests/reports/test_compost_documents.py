"""The order, certifications and key words of the compost reports."""

import pytest

from core.model.book import Settings
from core.model.writing import PassageField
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
from worksheets.compost.records.plan import Cost, Estimate, Narrative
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
        "2. Where each requirement is answered",
        "3. Plan of operation",
        "4. Locational criteria",
        "5. Standards",
        "6. DNR's approval and conditions",
        "7. Certifications",
    ]
    assert [each.number for each in chapters[2].parts] == [f"(13)({each})" for each in "abcdefghijkLmnop"]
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


def test_a_first_submittal_does_not_say_that_it_is_approved(site):
    site.enter(Approval, approved=None)
    plan = printout(site)
    assert plan.parts[0].subject == "Plan of operation, Example Compost Yard"
    assert [each for each in ("DNR approved", "approved plan of", "approval is dated") if each in words_of(plan)] == []


def test_an_approval_that_is_dated_ahead_makes_no_amendment(site):
    site.enter(Approval, approved="2027-03-01")
    assert printout(site).parts[0].subject.startswith("Plan of operation,")


def test_a_plan_that_follows_an_approval_says_that_it_amends_it(site):
    plan = printout(site)
    assert plan.parts[0].subject.startswith("Amendment to the approved plan of operation")
    assert "DNR approved the facility's plan on Aug 12, 2025" in words_of(plan)


def test_the_letter_lists_its_enclosures(site):
    assert [getattr(item.spans[0], "words", item.spans[0]) for item in printout(site).parts[0].parts[-1].items] == [
        "Amendment to the approved plan of operation, with 3 drawings",
        "Storm water pollution prevention plan",
        "Construction site storm water permit",
    ]


def test_each_passage_is_printed_once(site):
    printed = [
        each.entry.place.field for each in parts.flattened(printout(site).parts) if isinstance(each, parts.Authored)
    ]
    passages = [each for each in Narrative.fields.values() if isinstance(each, PassageField)]
    assert sorted(each.name for each in printed) == sorted(each.name for each in passages)


@pytest.mark.parametrize(
    "made", [lambda: Typist(compost_content()), lambda: taking(("leaves", 40))], ids=["plan", "exempt"]
)
def test_no_answer_is_left_for_the_list_of_other_entries(made):
    assert printout(made()).other_inputs == []


def test_the_layers_that_are_ticked_on_the_map_are_not_recited(site):
    text = words_of(printout(site))
    assert "within 2 miles" in text and "karst" not in text


def test_a_standard_that_is_denied_is_not_among_those_affirmed(site):
    site.enter(Practice, wetlands=False)
    text = words_of(printout(site))
    assert "answers “No” to the following. Wetlands are protected" in text
    assert text.count("Wetlands are protected") == 1
    assert "The plan answers each paragraph" not in text


def test_an_expansion_says_what_exists_and_what_changes(site):
    site.enter(Approval, approved=None)
    site.enter(Operation, expands=True, changeover="2027-06-01")
    for name, volume in {
        "Fall leaves": 900,
        "Ground pallets": 100,
        "Grass clippings": 0,
        "Cafeteria scraps": 0,
    }.items():
        site.enter(CurrentVolume, material=name, on_site=volume)
    text = words_of(plan := printout(site))
    assert plan.parts[0].subject.startswith("Plan of operation for an expansion")
    assert "It composts leaves and clean chipped wood, holds at most 1,000 cy at one time" in text
    assert "The expanded operation begins on Jun 1, 2027" in text
    assert "New to the site: Cafeteria scraps and Grass clippings." in text
    assert "Fall leaves 900 4,200" in text
    assert "DNR approved" not in text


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


@pytest.mark.parametrize(("today", "is_early"), [("2026-12-31", True), ("2027-01-01", False)])
def test_an_annual_report_says_that_its_year_has_not_ended_and_has_no_blank_until_then(today, is_early):
    site = taking(("food", 4000))
    site.enter(Approval, opened="2026-01-05", approved="2025-06-01")
    site.enter(Settings, as_of=today)
    words = words_of(printout(site, "compost-annual", "2026"))
    assert ("The year had not ended" in words) is ("this report for 2026 so far is" in words) is is_early
    assert ("[Not yet written.]" in words) is not is_early


def test_the_plan_says_which_figures_are_not_measured():
    site = taking(("food", 4000))
    site.enter(Feedstock, name="food", literature="Food waste (garbage)", moisture=70, carbon=None, nitrogen=None)
    assert "Literature, for carbon and nitrogen: Food waste" in words_of(printout(site))


def test_a_plan_with_no_pad_rests_on_no_storm_depth():
    plan = printout(taking(("food", 4000), new_or_expanded=True, expands=False))
    assert "is a new composting site" in words_of(plan)
    assert not [each for finding in plan.findings for each in finding.unverified if each.citation == "NR 205.05"]
