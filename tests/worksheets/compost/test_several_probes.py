"""Several probes on one day are one day, and one turning."""

import pytest

from tests.worksheets.compost.support import batch, day, taking
from worksheets.compost.calc.temperatures import reduction_progress
from worksheets.compost.records.logs import Reading
from worksheets.compost.rules.product_quality import unturned_windrows


def probed(days, degrees=(140, 141, 142), turned=(True, True, True), method="windrow"):
    site = taking(("food", 6000))
    pile = batch(site, "A", method)
    for offset in range(days):
        for probe, (each, turning) in enumerate(zip(degrees, turned, strict=True), 1):
            site.enter(Reading, batch="A", date=day(offset), probe=probe, fahrenheit=each, turned=turning)
    return site.book, pile


@pytest.mark.parametrize(
    ("days", "degrees", "counted", "done"),
    [
        pytest.param(5, (140, 141, 142), 5, False, id="fifteen readings on five days"),
        pytest.param(15, (140, 141, 142), 15, True, id="fifteen days"),
        pytest.param(15, (140, 120, 142), 0, False, id="a turning does not excuse another probe's cold spot"),
        pytest.param(15, (120, 141, 142), 0, False, id="nor the first probe's"),
    ],
)
def test_days_and_turnings_count_once(days, degrees, counted, done):
    made = reduction_progress(*probed(days, degrees), None)
    assert (made.hot_days.value, made.turnings.value, made.done.value) == (counted, counted, done)


def test_three_probes_do_not_lengthen_a_static_piles_hours():
    assert reduction_progress(*probed(3, method="static-pile"), None).done.is_false


def test_one_no_for_each_day_shows_that_a_windrow_was_never_turned():
    book, _ = probed(15, turned=(False, None, None))
    assert len(list(unturned_windrows(book))) == 1
