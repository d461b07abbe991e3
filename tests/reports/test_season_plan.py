"""The farmer's plan for one crop year: what it prints, what it must not hide, and what it leaves out."""

import json

from core.storage.workbook import blank_content
from reports.documents.catalog import report_named, reports_of
from reports.documents.embedded import read_embedded
from reports.documents.parts import Table, flattened
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.documents.wording import Wording
from reports.filing.filings import changes_since
from reports.pdf.document import render
from tests.support import page_texts, words_of
from tests.worksheets.spreading.support import FIELD, SOLID, farm, fertilize, on_bedrock, plan, spread
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.spreading.records.manure import Source

PLAN = REPORTS["season-plan"].about("2027")


def pdf_of(made):
    return render(Printout(made.book, PLAN), 1, made.files.get)


def text_of(made):
    return " ".join(" ".join(page_texts(pdf_of(made))).split())


def table_of(printout, caption):
    (table,) = (each for each in flattened(printout.parts) if isinstance(each, Table) and each.caption == caption)
    text = Wording(printout).text
    return [{each.heading: text(each.cell(row), unit=False) for each in table.columns} for row in table.rows]


def test_the_year_being_planned_is_offered_first():
    book = plan(farm(), date="2028-05-04").book
    assert [each.subject for each in reports_of(book) if each.name == "season-plan"] == ["2027", "2028", "2026"]
    assert report_named(book, "season-plan", "2028").subject == "2028"


def test_a_hauler_gets_the_rate_and_whole_loads_of_the_last_spreader():
    made = plan(spread(farm(), SOLID, rate=6), SOLID)
    (row,) = table_of(Printout(made.book, PLAN), "Manure to spread")
    # 5 tons on 40 acres is 200 tons, or 33⅓ loads of 6.
    assert (row["Rate per acre"], row["In all"], row["Loads"]) == ("5 tons", "200 tons", "34 of 6 tons")
    assert row["How"] == "Incorporated at once, 4 in deep"


def test_what_is_short_is_bought_for_the_whole_field():
    made = plan(farm(), rate=10_000)
    # Half of the 100 lb of N that is injected is available, against a need of 165, on 40 acres.
    (row,) = table_of(Printout(made.book, PLAN), "Nitrogen, in lb/acre")
    assert (row["Need"], row["Manure"], row["Balance"]) == ("165", "50", "115 short")
    assert "Still to buy: N, 4,600 lb;" in text_of(made)


def test_fertilizer_that_is_still_to_come_is_listed_and_bought():
    made = fertilize(plan(farm(), rate=10_000), date="2027-05-20", product="Urea", nitrogen=100)
    (row,) = table_of(Printout(made.book, PLAN), "Fertilizer in the plan")
    assert (row["Product"], row["N (lb/acre)"]) == ("Urea", "100")
    # The 100 lb that is planned and the 15 that is still short, on 40 acres.
    assert "Still to buy: N, 4,600 lb;" in text_of(made)


def test_a_plan_whose_day_has_passed_is_said_to_be_left_out():
    assert "count only once they are logged. Left out: 1." in text_of(plan(farm(), date="2026-11-02"))


def test_manure_with_no_field_is_on_the_cover_and_an_unknown_amount_is_not_called_placed():
    made = plan(farm())
    made.enter(Source, name="Pond", yearly=500_000)
    text = text_of(made)
    assert "no field yet: 380,000 gal from Pond." in text
    assert "not known whether all the manure from Pack is placed" in text
    assert "All of the year's manure is placed" not in text


def test_a_planned_rate_that_fails_is_listed_and_nothing_is_called_met():
    assert "meets the rules" in text_of(plan(farm()))
    text = text_of(plan(farm(), rate=40_000))
    assert "Nitrogen within the crop's need" in text and "meets the rules" not in text


def test_a_gap_is_not_hidden_behind_the_same_gap_in_another_year():
    made = plan(spread(farm(), method=None), method=None)
    assert any("2027" in each.subject_name for each in Printout(made.book, PLAN).findings)


def test_another_years_log_is_neither_printed_nor_embedded():
    made = plan(spread(farm(), rate=3217, weather="Hailstones"))
    pdf = pdf_of(made)
    for words in (" ".join(page_texts(pdf)), read_embedded(CATALOG, pdf, "plan.pdf").source.decode()):
        assert not any(each in words for each in ("Hailstones", "3,217", '"3217"', "May 4, 2026", "2026-05-04"))


def test_a_fields_own_conditions_bring_in_its_restrictions_with_the_rules_figures():
    thin, deep = text_of(plan(on_bedrock(4))), text_of(plan(farm()))
    words = "No manure may go on frozen or snow-covered ground with 5 ft of soil or less over Silurian bedrock."
    assert words in thin and "Till first." in thin
    assert "Silurian" not in deep


def test_a_barred_field_says_why():
    (row,) = table_of(Printout(on_bedrock(1).book, PLAN), "Fields with restrictions of their own")
    assert row["Field"] == FIELD
    assert row["Conditions"].startswith("No manure. Manure needs at least 2 ft of soil over Silurian bedrock.")


def test_the_pdf_alone_gives_the_same_figures_and_findings_and_a_new_analysis_outdates_it():
    made = plan(on_bedrock(4, cafo=True), rate=40_000)
    printout, issued = Printout(made.book, PLAN), read_embedded(CATALOG, pdf_of(made), "plan.pdf")
    for caption in ("Manure to spread", "Nitrogen, in lb/acre", "Phosphate and potash, in lb/acre"):
        assert table_of(issued.printout, caption) == table_of(printout, caption)
    assert list(map(str, issued.printout.findings)) == list(map(str, printout.findings))
    assert len(issued.printout.unverified) == len(printout.unverified) > 0
    assert "applications" not in json.loads(issued.source)["tables"]
    assert changes_since(made.book, issued) == []
    made.enter(Source, name="Pond", phosphate=5)
    assert changes_since(made.book, issued)


def test_an_empty_workbook_claims_nothing():
    text = text_of(Typist(blank_content(["spreading"])))
    assert "No manure is planned or logged" in text and "meets the rules" not in text


def test_a_restriction_that_rests_on_an_empty_entry_says_so():
    (row,) = table_of(Printout(plan(farm(features=None)).book, PLAN), "Fields with restrictions of their own")
    assert row["Conditions"].endswith("may not apply, as the plan does not give: Features.")
    assert "may not apply" not in words_of(Printout(plan(farm()).book, PLAN))


def test_the_balance_explains_only_what_it_shows():
    first_year = words_of(Printout(plan(farm()).book, PLAN))
    assert "Earlier manure" not in first_year and "legume" not in first_year
    assert "“Earlier manure” includes" in words_of(Printout(plan(spread(farm())).book, PLAN))
