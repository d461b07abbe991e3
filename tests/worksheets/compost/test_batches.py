"""Temperatures, pathogen reduction, and merges and splits."""

import pytest

from core.model.book import Settings
from core.model.edits import Edit
from tests.worksheets.compost.support import (
    PROCESS,
    TESTED,
    assert_usable,
    batch,
    blank,
    day,
    example,
    filed,
    hot_windrow,
    in_tier,
    log,
    statuses,
)
from tests.worksheets.support import (
    ADVICE,
    MET,
    NEEDS_APPROVAL,
    NEEDS_INPUT,
    NOT_MET,
    finding,
    missing,
    status,
)
from worksheets.compost.calc.temperatures import reduction_progress
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Move, Reading, Receipt
from worksheets.compost.records.monitoring import LeachateSample
from worksheets.compost.terms import Tier

REDUCTION = "compost.pathogen-reduction"


def moved(site, source, target, offset):
    site.enter(Move, source=source, target=target, date=day(offset))


def test_windrow_with_gaps_is_not_class_a():
    site = in_tier(Tier.NONEXEMPT)
    row = batch(site, "A", start=5, finished=None)
    for june, degrees in {8: 95, 10: 138, 12: 152, 13: 148, 15: 155, 17: 140, 20: 132, 24: 118}.items():
        log(site, "A", [june - 1], degrees, turned=(12, 16, 19), time="8:00 AM")
    made = reduction_progress(site.book, row, None)
    assert (made.hot_days.value, made.turnings.value) == (6, 3)
    assert status(site, PROCESS) is NOT_MET
    assert status(site, REDUCTION) is status(site, "compost.too-hot") is ADVICE


def test_static_pile_of_72_hours():
    site = in_tier(Tier.NONEXEMPT)
    row = batch(site, "B", "static-pile", start=30, finished=None)
    for offset, degrees in enumerate((131, 144, 147, 139), 30):
        log(site, "B", [offset], degrees)
    assert reduction_progress(site.book, row, None).hours.value == 72
    assert status(site, PROCESS) is MET
    assert finding(site, PROCESS).citation == "NR 502.12(16)(b)2."


@pytest.mark.parametrize(
    ("days", "turnings", "degrees", "expected"),
    [
        pytest.param(15, 5, 131, MET, id="just enough"),
        pytest.param(16, 6, 132, MET, id="more than enough"),
        pytest.param(14, 5, 140, NOT_MET, id="one day short"),
        pytest.param(15, 4, 140, NOT_MET, id="one turning short"),
        pytest.param(15, 5, "130.9", NOT_MET, id="a tenth of a degree short"),
    ],
)
def test_windrow_limits(days, turnings, degrees, expected):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A")
    log(site, "A", range(days), degrees, range(turnings))
    assert status(site, PROCESS) is expected
    assert status(site, REDUCTION) is (MET if expected is MET else ADVICE)


@pytest.mark.parametrize("method", ["static-pile", "in-vessel"])
@pytest.mark.parametrize(
    ("time", "expected"), [("7:29 AM", NOT_MET), ("7:30 AM", MET), ("7:31 AM", MET), (None, NEEDS_INPUT)]
)
def test_hours(method, time, expected):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A", method)
    log(site, "A", range(3))
    log(site, "A", [3], time=time)
    assert status(site, PROCESS) is expected


@pytest.mark.parametrize(("celsius", "expected"), [(55, MET), ("54.9", NOT_MET), (None, NEEDS_INPUT)])
def test_the_lowest_probe_counts(celsius, expected):
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    site.enter(Reading, batch="A", date=day(7), probe="2", celsius=celsius)
    assert status(site, PROCESS) is expected


def test_scattered_days_need_confirming():
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    log(site, "A", [7], 120)
    log(site, "A", [15])
    assert (status(site, PROCESS), status(site, REDUCTION)) == (NEEDS_APPROVAL, MET)


@pytest.mark.parametrize(("degrees", "expected"), [("149.9", None), (150, ADVICE)])
def test_too_hot(degrees, expected):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A", finished=None)
    assert status(site, "compost.temperature-record") is NEEDS_INPUT
    log(site, "A", [0], degrees)
    assert (status(site, "compost.too-hot"), status(site, "compost.temperature-record")) == (expected, MET)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"aerobic": False}, NOT_MET, id="not aerobic"),
        pytest.param({"insulated": False}, NOT_MET, id="not insulated"),
        pytest.param({"aerobic": None}, NEEDS_INPUT, id="aerobic left blank"),
        pytest.param({"method": None}, NEEDS_INPUT, id="no method"),
        pytest.param({"started": None}, NEEDS_INPUT, id="no start date"),
    ],
)
def test_answers_for_a_pile(entries, expected):
    site = example()
    site.enter(Batch, name="Pile 26-C", **entries)
    assert status(site, PROCESS, "Pile 26-C") is expected


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({}, MET, id="as entered"),
        pytest.param({"mix": "No such mix"}, NOT_MET, id="unknown mix"),
        pytest.param({"finished": "2026-01-01"}, NOT_MET, id="finished before it starts"),
        pytest.param({"method": None}, NEEDS_INPUT, id="no method"),
    ],
)
def test_batch(entries, expected):
    site = example()
    site.enter(Batch, name=TESTED, **entries)
    assert status(site, "compost.batch", TESTED) is expected


def test_stray_reading():
    site = in_tier(Tier.NONEXEMPT)
    site.enter(Reading, date=day(0), fahrenheit=90)
    assert missing(site, "compost.stray-reading") == {"batch"}


def test_a_reading_in_the_future_is_pointed_out():
    batch(site := in_tier(Tier.NONEXEMPT), "A")
    site.enter(Reading, batch="A", date="2072-01-08", fahrenheit=140)
    found = finding(site, "compost.future-reading")
    assert found.message == "Readings that do not count yet: 1. The first is dated Jan 8, 2072."


@pytest.mark.parametrize(
    ("when", "noted"), [("2026-11-30", False), ("2026-12-01", False), ("2026-12-02", True), (None, False)]
)
def test_the_future_begins_tomorrow(when, noted):
    batch(site := in_tier(Tier.NONEXEMPT), "A")
    site.enter(Settings, as_of="2026-12-01")
    site.enter(Reading, batch="A", date=when, fahrenheit=140)
    assert (ADVICE in statuses(site, "compost.future-reading")) is noted


def test_a_split_carries_its_parents_readings():
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A")
    log(site, "A", range(10), turned=range(5))
    batch(site, "B", start=9)
    moved(site, "A", "B", 9)
    log(site, "B", range(10, 15))
    assert (status(site, PROCESS, "A"), status(site, PROCESS, "B")) == (NOT_MET, MET)


def test_a_split_does_not_count_its_parents_later_turnings():
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A")
    log(site, "A", range(15), turned=range(8, 13))
    batch(site, "B", start=5)
    moved(site, "A", "B", 5)
    log(site, "B", range(6, 15))
    assert status(site, PROCESS, "B") is NOT_MET


@pytest.mark.parametrize(("offset", "expected"), [(14, MET), (13, NOT_MET)])
def test_a_merge_passes_only_if_every_part_was_done(offset, expected):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "C", start=offset)
    for name in "AB":
        hot_windrow(site, name)
        moved(site, name, "C", offset)
    assert status(site, PROCESS, "C") is expected


@pytest.mark.parametrize(
    "sources",
    [
        pytest.param(["A"], id="one batch added"),
        pytest.param(["A", "B"], id="two batches added"),
    ],
)
def test_a_cold_batch_does_not_pass_by_having_done_compost_added(sources):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "C", start=20)
    log(site, "C", range(20, 40), 90)
    for name in sources:
        hot_windrow(site, name)
        moved(site, name, "C", 40)
    assert status(site, PROCESS, "C") is not MET


def test_adding_compost_that_fails_the_process_spoils_the_batch():
    site = example()
    hot_windrow(site, "A", aerobic=False)
    moved(site, "A", TESTED, 20)
    assert status(site, PROCESS, TESTED) is not MET


def test_a_split_of_a_split_answers_for_the_first_batch():
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A", aerobic=False)
    for source, target, offset in (("A", "B", 20), ("B", "C", 30)):
        batch(site, target, start=offset)
        moved(site, source, target, offset)
    assert (status(site, PROCESS, "B"), status(site, PROCESS, "C")) == (NOT_MET, NOT_MET)


@pytest.mark.parametrize("received", [day(10), None])
def test_a_raw_load_starts_the_count_again(received):
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    site.enter(Receipt, date=received, material="food", tons=1, batch="A")
    assert status(site, PROCESS) is (NOT_MET if received else NEEDS_INPUT)


def test_a_move_into_no_batch_is_asked_about():
    site = example()
    site.enter(Move, source="Windrow 26-F", target=None, date="2026-12-20")
    assert missing(site, "compost.stray-move") == {"target"}


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param([("A", "A")], id="into itself"),
        pytest.param([("A", "B"), ("B", "A")], id="two into each other"),
        pytest.param([("B", "C"), ("C", "B"), ("C", "A")], id="a circle that feeds a third"),
    ],
)
def test_circular_merges(moves):
    site = in_tier(Tier.NONEXEMPT)
    for name in "ABC":
        hot_windrow(site, name)
    for source, target in moves:
        moved(site, source, target, 20)
    assert NOT_MET in statuses(site, "compost.batch")
    assert status(site, PROCESS, moves[0][0]) is NOT_MET
    assert_usable(site)


def test_a_merge_whose_parents_are_deleted_has_no_record():
    site = example()
    site.remove(Batch, "Windrow 26-D", "Windrow 26-E")
    assert status(site, REDUCTION, "Curing 26-DE") is not MET
    assert_usable(site)


@pytest.mark.parametrize(("skipped", "expected"), [(False, MET), (True, NEEDS_APPROVAL)])
def test_an_unbroken_run_needs_a_reading_on_each_day_before_it(skipped, expected):
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    log(site, "A", [7], 120)
    log(site, "A", [15])
    log(site, "A", [] if skipped else [16], 120)
    log(site, "A", range(17, 32), turned=range(17, 22))
    assert status(site, PROCESS) is expected


@pytest.mark.parametrize(("last", "expected"), [(13, NOT_MET), (14, MET), (15, MET)])
@pytest.mark.parametrize("added", ["load", "batch"])
def test_a_reading_taken_before_raw_material_went_in_that_day_does_not_count(added, last, expected):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A", "static-pile", mix=None)
    log(site, "A", range(last + 1))
    if added == "load":
        site.enter(Receipt, date=day(10), mixed=day(10), mixed_at="3:00 PM", material="food", tons=1, batch="A")
    else:
        batch(site, "B")
        moved(site, "B", "A", 10)
    assert status(site, PROCESS, "A") is expected


@pytest.mark.parametrize(
    ("mixed", "expected"),
    [
        pytest.param(day(-1), MET, id="before the start"),
        pytest.param(day(0), MET, id="on the first day"),
        pytest.param(day(1), NOT_MET, id="on the second day"),
        pytest.param(None, NEEDS_INPUT, id="not dated"),
    ],
)
def test_a_stockpiled_load_may_have_gone_in_late(mixed, expected):
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    site.enter(Receipt, date=day(-30), mixed=mixed, material="food", tons=1, batch="A")
    assert status(site, PROCESS) is expected


@pytest.mark.parametrize(
    ("kind", "entries"),
    [
        pytest.param(Reading, {"fahrenheit": 90}, id="a cold reading"),
        pytest.param(Move, {"source": "B", "target": None}, id="a merge"),
    ],
)
def test_a_cold_reading_or_a_merge_for_no_batch_may_be_this_ones(kind, entries):
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    batch(site, "B")
    site.enter(kind, date=day(7), **entries)
    assert status(site, PROCESS, "A") is NEEDS_INPUT


def test_a_blank_in_a_parents_record_is_asked_for_and_fails_nothing():
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "C", start=20)
    for name in "AB":
        hot_windrow(site, name)
        moved(site, name, "C", 20)
    site.enter(Reading, batch="A", date=day(7))
    assert missing(site, PROCESS, "C") == {"fahrenheit"}


@pytest.mark.parametrize(
    ("method", "turned", "expected"),
    [
        pytest.param("windrow", [], NEEDS_INPUT, id="windrow never turned"),
        pytest.param("windrow", [3], MET, id="windrow turned once"),
        pytest.param("static-pile", [], MET, id="static pile"),
    ],
)
def test_a_finished_windrow_has_its_turnings_recorded(method, turned, expected):
    site = in_tier(Tier.NONEXEMPT)
    batch(site, "A", method)
    log(site, "A", range(15), turned=turned)
    assert status(site, "compost.temperature-record") is expected


@pytest.mark.parametrize(("opened", "expected"), [("2027-01-08", NEEDS_INPUT), ("2027-01-09", None), (None, None)])
def test_an_open_site_with_no_batch_has_no_temperature_record(opened, expected):
    site = in_tier(Tier.YARD)
    site.enter(Approval, opened=opened)
    assert status(site, "compost.temperature-record") is expected
    assert_usable(site)


def test_two_batches_may_not_share_a_name():
    site = blank()
    batch(site, "A")
    batch(site, "B")
    assert statuses(site, "compost.batch") == {MET}
    site.book.apply(Edit(site.book, "").set(site.book.rows(Batch)[1], Batch.name, "a").changes())
    assert statuses(site, "compost.batch") == {NOT_MET}


@pytest.mark.parametrize(
    ("offset", "time", "expected"),
    [
        pytest.param(2, "3:00 PM", NEEDS_APPROVAL, id="after the turning"),
        pytest.param(2, None, NEEDS_APPROVAL, id="at no stated time"),
        pytest.param(2, "7:30 AM", NOT_MET, id="at the turning"),
        pytest.param(2, "6:00 AM", NOT_MET, id="before the turning"),
        pytest.param(7, "3:00 PM", NOT_MET, id="on a day with no turning"),
    ],
)
def test_a_windrow_may_dip_only_after_it_is_turned(offset, time, expected):
    hot_windrow(site := in_tier(Tier.NONEXEMPT), "A")
    log(site, "A", [offset], 125, time=time)
    assert status(site, PROCESS) is status(site, "compost.class-a-readings") is expected
    assert filed(site, "class-a-certificate", "A", PROCESS) is expected


def test_a_dip_that_class_a_does_not_rest_on_needs_no_approval():
    batch(site := in_tier(Tier.NONEXEMPT), "A")
    log(site, "A", range(16), turned=range(6))
    log(site, "A", [0], 125, time="3:00 PM")
    assert (status(site, PROCESS), status(site, "compost.class-a-readings")) == (MET, None)


def test_a_certificate_keeps_a_cold_reading_from_before_the_turning():
    hot_windrow(site := in_tier(Tier.NONEXEMPT), "A")
    log(site, "A", [2], 130, time="6:00 AM")
    log(site, "A", [2], 120, time="3:00 PM")
    assert filed(site, "class-a-certificate", "A", PROCESS) is NOT_MET


def test_the_temperatures_page_is_open_while_class_a_lacks_a_days_reading():
    site = example()
    site.book.apply(Edit(site.book, "").remove(*site.book.where(Reading, Reading.date, day(-52))).changes())
    assert status(site, "compost.class-a-readings", TESTED) is NOT_MET


@pytest.mark.parametrize("moved", ["2026-08-02", "2026-12-12", "2027-02-01"])
def test_a_merge_falls_between_its_sources_start_and_its_batchs_finish(moved):
    (site := example()).enter(Move, source="Windrow 26-D", target="Curing 26-DE", date=moved)
    assert status(site, "compost.batch", "Curing 26-DE") is NOT_MET


def test_nothing_is_finished_or_sampled_in_the_future():
    (site := example()).enter(Batch, name="Windrow 26-F", finished="2027-01-09")
    site.enter(Sample, name="C26-1", date="2027-01-09")
    site.enter(LeachateSample, date="2027-01-09")
    assert status(site, "compost.batch", "Windrow 26-F") is status(site, "compost.sample-tested", "C26-1") is NOT_MET
    assert status(site, "compost.leachate-sample", "Jan 9, 2027") is NOT_MET


@pytest.mark.parametrize("rule", ["compost.stray-move", "compost.stray-reading"])
def test_a_merge_and_readings_that_name_their_batch_are_not_asked_about(rule):
    site = in_tier(Tier.NONEXEMPT)
    hot_windrow(site, "A")
    batch(site, "B", start=20)
    moved(site, "A", "B", 20)
    assert status(site, rule) is None
