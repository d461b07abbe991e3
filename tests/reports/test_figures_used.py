"""A filing knows the recalled figures that it rests on, and carries and discloses their checks."""

from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from core.model.book import Book, Extent
from core.rules.figures import Figure
from core.rules.law import Check, rule_tables
from core.storage import reviews
from core.storage.examples import example_content
from reports.documents.catalog import reports_of
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing.filings import changes_since
from reports.pdf.document import render
from tests.support import page_texts
from tests.worksheets.support import barn, dairy, finding, odor_farm
from worksheets.catalog import CATALOG
from worksheets.siting.records.odor import OdorChoices

CHART_1, FACTORS = "atcp51-odor.separation", "atcp51-approval.animal_unit_factors"


def tick(book, typed):
    book.apply(reviews.checking(book, "", typed, "Example Checker", "12/1/2026").changes())


def as_they_are(figures):
    return {figure: figure.text for figure in figures}


def factor(book, row):
    return Figure(rule_tables(book)[FACTORS], (row, "value"))


def chart_cells(farm):
    return {each.cell for each in finding(farm, "siting.odor-score").unverified if each.table == CHART_1}


def test_an_odor_score_rests_on_both_edges_of_its_band():
    farm = odor_farm(barn(feet=120))
    assert chart_cells(farm) == {"band-2.from", "band-2.low", "band-3.from"}
    chart = rule_tables(farm.book)[CHART_1]
    tick(farm.book, {Figure(chart, ("band-2", "from")): "100", Figure(chart, ("band-2", "low")): "506"})
    assert chart_cells(farm) == {"band-3.from"}
    tick(farm.book, {Figure(chart, ("band-3", "from")): "110"})
    assert chart_cells(farm) == {"band-3.low", "band-4.from"}


def test_a_score_past_the_end_of_a_column_rests_on_the_chart_ending_there():
    farm = odor_farm(barn(feet=2400))
    farm.enter(OdorChoices, residences=6)
    assert "" in chart_cells(farm)


def test_an_answer_that_stands_because_another_rule_is_met_is_as_provisional_as_that_rule():
    farm = dairy()
    assert "atcp51-application.private_well" in {
        each.table for each in finding(farm, "siting.water-setbacks").unverified
    }


def shown(printout):
    return Counter(
        [
            *((each.key, each.status) for each in printout.findings),
            *((each.label, each.text) for each in printout.values),
        ]
    )


@pytest.mark.parametrize("scale", ["0.1", "10"])
@pytest.mark.parametrize("example", ["dairy", "compost", "septage"])
def test_no_figure_that_is_left_off_the_list_can_change_what_a_report_says(example, scale):
    """Chart 1's edges are left alone, since they must ascend."""
    book = Book(CATALOG, example_content(CATALOG, example).records, date(2026, 12, 1))
    every = [Figure(table, cell) for table in rule_tables(book).values() for cell in table.checkable]
    recalled = [each for each in every if each.text and each.table.source(*each.cell).unverified]
    for report in {each.name: each for each in reports_of(book)}.values():
        before, altered = Printout(book, report), book.draft()
        listed = {(each.table.shipped.id, each.cell) for each in before.unverified}
        others = (each for each in recalled if (each.table.shipped.id, each.cell) not in listed)
        tick(altered, {each: scaled(each, scale) for each in others if each.cell[1] != "from"})
        changed = list(shown(before) - shown(Printout(altered, report)))
        assert not changed, report.name


def scaled(figure, scale):
    value = figure.table.value(*figure.cell) * Decimal(scale)
    return f"{min(int(value), 1000) if figure.unit in ('days', 'months', 'years') else value:f}"


def test_a_filing_discloses_what_is_left_and_who_checked_the_rest():
    farm = dairy()
    used = Printout(farm.book, REPORTS["worksheet-1"]).unverified
    tick(farm.book, as_they_are(each for each in used if each.cell[0] != "large-heifers"))
    tick(farm.book, {factor(farm.book, "dairy-calves"): "0.25"})
    pdf = render(Printout(farm.book, REPORTS["worksheet-1"]), 1, farm.files.get)
    text = " ".join(" ".join(page_texts(pdf)).split())
    assert "Heifers 800 to 1200 lb, 1.1 AU/head." in text
    assert "Compared with the published rule by Example Checker on Dec 1, 2026" in text
    assert "0.25 (as shipped: 0.2)" in text
    assert [each.cell[0] for each in read_embedded(CATALOG, pdf, "filing.pdf").printout.unverified] == ["large-heifers"]


def test_only_a_tick_that_a_filing_rests_on_is_carried_or_puts_it_out_of_date():
    farm, report = odor_farm(barn(feet=120)), REPORTS["worksheet-2"]
    issued = read_embedded(CATALOG, render(Printout(farm.book, report), 1, farm.files.get), "filing.pdf")
    chart = rule_tables(farm.book)[CHART_1]
    tick(farm.book, {Figure(chart, ("band-8", "low")): "541"})
    assert changes_since(farm.book, issued) == []
    tick(farm.book, {Figure(chart, ("band-2", "low")): "506"})
    assert changes_since(farm.book, issued)
    carried = [each.cell.text for each in Printout(farm.book, report).records if isinstance(each, Check)]
    assert carried == ["band-2.low"]


def test_with_every_listed_figure_ticked_nothing_in_the_filing_is_provisional():
    farm, report = dairy(), REPORTS["application"]
    tick(farm.book, as_they_are(Printout(farm.book, report).unverified))
    printout = Printout(farm.book, report)
    assert printout.unverified == []
    assert Printout(Book(CATALOG, printout.records, date(2030, 1, 1), extent=Extent.FILING), report).unverified == []
