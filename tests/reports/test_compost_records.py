"""The operating records for an inspector: what a period holds, and what its edges must not change."""

from datetime import datetime, timedelta

import pytest

from core.errors import InputError
from core.model.filings import Filing
from core.rules.verdicts import Status
from reports.documents import parts
from reports.documents.catalog import report_named, reports_of
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.filing.filings import changes_since
from tests.support import words_of
from tests.worksheets.compost.support import (
    LATE_FOOD,
    batch,
    blank,
    day,
    erase,
    example,
    hot_windrow,
    in_tier,
)
from worksheets.catalog import CATALOG
from worksheets.compost.records.logs import Outgoing, Reading, Receipt
from worksheets.compost.records.monitoring import Inspection
from worksheets.compost.terms import Tier

EARLY_JUNE, LATE_JUNE = "2026-06-01..2026-06-07", "2026-06-10..2026-06-30"


def printed(site, period="2026"):
    """The report, which must read the same when it is made again from its embedded data alone."""
    printout = Printout(site.book, report_named(site.book, "compost-records", period))
    again = parse_embedded(CATALOG, embed(printout, 1), "it").printout
    assert words_of(again) == words_of(printout)
    assert printout.other_inputs == []
    return printout


def text(site, period="2026"):
    return words_of(printed(site, period))


def open_rules(site, period):
    return {each.rule.id: each.status for each in printed(site, period).findings}


def test_the_sections_follow_the_rule():
    sections = [each for each in printed(example()).parts if isinstance(each, parts.Section)]
    assert [each.citation for each in sections[:4]] == [f"NR 502.12(15)(a){each}." for each in "1234"]
    assert sections[4].title == "Raw material received"


def test_a_running_batch_has_its_chart():
    figures = [each for each in parts.flattened(printed(example(), "2027").parts) if isinstance(each, parts.Figure)]
    assert [each.caption for each in figures] == ["Windrow 26-F: daily temperatures"]


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        pytest.param(EARLY_JUNE, "Reached only after this period.", id="its hot days run past the end"),
        pytest.param(LATE_JUNE, "Reached on Jun 15, 2026.", id="its turnings came before the start"),
        pytest.param("2026-07-01..2026-07-31", "Reached before this period.", id="it is curing"),
    ],
)
def test_the_cut_does_not_make_a_batch_fail(period, expected):
    hot_windrow(site := in_tier(Tier.NONEXEMPT), "A")
    assert f"{expected} This is judged on its whole record" in text(site, period)
    assert "compost.class-a-readings" not in open_rules(site, period)


def test_the_cut_does_not_make_a_batch_pass():
    hot_windrow(site := in_tier(Tier.NONEXEMPT), "A")
    site.enter(Receipt, date=day(40), mixed=day(40), material="food", tons=1, batch="A")
    assert "Not reached." in text(site, "2026-06-01..2026-06-30")
    assert "compost.class-a-readings" in open_rules(site, "2026-06-01..2026-06-30")


def test_nothing_private_or_from_another_period_is_embedded():
    site = example()
    site.enter(Outgoing, date="2026-06-03", use="sold", recipient="A. Customer", tons=1)
    site.enter(Reading, batch="Windrow 26-B", date="2026-05-31", fahrenheit=99, note="From May")
    source = embed(printed(site, EARLY_JUNE), 1)
    assert b"A. Customer" not in source and b"From May" not in source and b"26-F" not in source
    dates = {row.values["date"] for row in parse_embedded(CATALOG, source, "it").book if "date" in row.values}
    assert dates and dates <= set(map(day, range(7)))


def test_rows_with_no_date_or_no_batch_are_shown():
    site = example()
    site.enter(Receipt, material="Cafeteria scraps", tons=123)
    site.enter(Reading, batch="Windrow 26-A", fahrenheit=171)
    site.enter(Reading, date=day(2), fahrenheit=172)
    site.enter(Reading, date="2026-02-17", fahrenheit=173)
    words = text(site, EARLY_JUNE)
    assert all(each in words for each in ("1 with no date", "123", "No date 171", "name no batch", "172"))
    assert "Feb 17" not in words


def test_a_failure_is_listed_in_its_own_period_only():
    site = example()
    site.enter(Receipt, **LATE_FOOD)
    assert Status.NOT_MET in open_rules(site, EARLY_JUNE).values()
    assert open_rules(site, LATE_JUNE) == {}


def test_each_period_lists_its_own_load_that_the_site_cannot_hold():
    site = example()
    for offset in (0, 150):
        site.enter(Receipt, date=day(offset), material="Ground pallets", yards=90_000, bags="none")
    assert "compost.site-volume" in open_rules(site, "2026-10-01..2026-10-31")
    assert "compost.site-volume" not in open_rules(site, "2026-02-01..2026-02-28")


def test_a_missed_quarter_is_listed_where_the_period_touches_it():
    site = example()
    erase(site, [each for each in site.book.rows(Inspection) if each.date.value.month == 9])
    assert "Missed: Jul 1, 2026 to Sep 30, 2026." in text(site, "2026-08-01..2026-08-31")
    assert "compost.storm-inspections" not in open_rules(site, EARLY_JUNE)


def test_a_day_is_one_row_with_its_probes_and_notes():
    batch(site := in_tier(Tier.NONEXEMPT), "A")
    site.enter(Reading, batch="A", date=day(0), probe="1", fahrenheit=141, initials="AB", moisture=55, oxygen=12)
    site.enter(Reading, batch="A", date=day(0), probe="2", celsius=60, turned=True, note="Watered")
    assert "Jun 1, 2026 141 60 °C 55 12 Turned AB Watered" in text(site).replace("\n", " ")


def test_a_loggers_readings_are_summarized_by_day():
    batch(site := in_tier(Tier.NONEXEMPT), "A", method="in-vessel")
    for hour in range(48):
        moment = datetime(2026, 6, 1) + timedelta(hours=hour)
        site.enter(Reading, batch="A", date=moment.date(), time=moment.time(), fahrenheit=120 + hour)
    printout = printed(site)
    assert "These 48 readings are summarized by day" in words_of(printout)
    assert sorted(each.fahrenheit.value for each in printout.book.rows(Reading)) == [120, 143, 144, 167]


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        pytest.param(lambda: in_tier(Tier.NONEXEMPT), "The site's tier owes sampling.", id="nonexempt"),
        pytest.param(lambda: in_tier(Tier.YARD), "The site's tier is excused from sampling.", id="yard"),
        pytest.param(blank, "not yet known, so it is taken to owe sampling.", id="empty workbook"),
    ],
)
def test_an_empty_section_says_whether_its_records_are_owed(make, expected):
    words = text(make())
    assert words.count("There are no records for this period.") == 5 and expected in words


@pytest.mark.parametrize(
    ("period", "reason"),
    [
        pytest.param("2026-06-30..2026-03-01", "before it begins", id="backwards"),
        pytest.param("2026-03-01..", "not a year, or a range", id="one end"),
        pytest.param("2026-02-30..2026-03-01", "not a date", id="no such day"),
    ],
)
def test_a_period_that_cannot_be_is_refused(period, reason):
    with pytest.raises(InputError, match=reason):
        report_named(blank().book, "compost-records", period)


def test_a_kept_copy_is_listed_and_goes_out_of_date_only_with_its_own_period():
    issued = parse_embedded(CATALOG, embed(printed(site := example(), EARLY_JUNE), 1), "it")
    site.enter(Filing, report="compost-records", subject=EARLY_JUNE, revision=1)
    assert issued.report in reports_of(site.book)
    site.enter(Reading, batch="Windrow 26-F", date="2027-01-07", fahrenheit=120)
    assert changes_since(site.book, issued) == []
    site.enter(Reading, batch="Windrow 26-B", date=day(1), fahrenheit=100)
    assert changes_since(site.book, issued) != []


def test_a_whole_year_is_one_subject_however_it_is_written():
    assert report_named(blank().book, "compost-records", "1/1/2020..12/31/2020").subject == "2020"
