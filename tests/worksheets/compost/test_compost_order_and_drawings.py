"""Steps that are out of order, piles that the map disputes, and compost that no receipt accounts for."""

import pytest

from core.gis.outlines import Outline
from core.model.book import Settings
from reports.documents.catalog import report_named
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.compost.support import assert_usable, example, hot_windrow, in_tier, taking
from tests.worksheets.compost.test_compost_plan_evidence import draw
from tests.worksheets.support import ADVICE, MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, findings, result, status
from worksheets.catalog import CATALOG
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.location import Separation
from worksheets.compost.records.logs import Outgoing, Receipt
from worksheets.compost.records.standards import Practice
from worksheets.shared.map.records import Layer, Shape
from worksheets.shared.site.windrows import Heap


@pytest.mark.parametrize(
    ("gap", "typed", "expected"), [(40, 400, NEEDS_INPUT), (400, 400, MET), (400, None, NEEDS_INPUT)]
)
def test_a_pile_with_no_pad_disputes_a_typed_distance_and_stands_in_for_none(gap, typed, expected):
    site = in_tier("7")
    draw(site, Layer.WINDROW, 0, 0, 100, 16)
    site.enter(Shape, layer="private-well", outline=Outline.of("point", [(-gap, 8)]))
    site.enter(Separation, feature="private-well", distance=typed)
    (found,) = (each for each in findings(site, "compost.distance") if each.subject.id == "private-well")
    assert found.status is expected


def test_a_pile_with_no_pad_that_is_drawn_in_a_wetland_contradicts_its_protection():
    site = in_tier("7")
    site.enter(Practice, wetlands=True)
    draw(site, Layer.WINDROW, 0, 0, 100, 16)
    draw(site, Layer.WETLAND, 50, 0, 100, 100)
    assert status(site, "compost.wetlands") is NOT_MET


@pytest.mark.parametrize(("length", "expected"), [(100, MET), (500, MET), (501, NEEDS_INPUT)])
def test_a_pile_of_10_cy_a_foot_drawn_past_5000_cy_opens_the_tier(length, expected):
    site = in_tier("7")
    site.enter(Heap, name="Bay", stage="active", shape="block", count=1, length=100, width=27, height=10, aisle=0)
    draw(site, Layer.WINDROW, 0, 0, length, 27, heap="Bay")
    assert status(site, "compost.tier") is expected


@pytest.mark.parametrize(
    ("day", "expected"),
    [("2025-09-02", MET), ("2025-09-03", NEEDS_APPROVAL), ("2028-01-01", NEEDS_APPROVAL), (None, ADVICE)],
)
def test_the_storm_water_permit_comes_no_later_than_construction(day, expected):
    (site := example()).enter(Practice, storm_permitted=day)
    assert status(site, "compost.storm-water-permit") is expected
    assert_usable(site)


@pytest.mark.parametrize(("day", "expected"), [("2025-09-01", NOT_MET), ("2025-09-02", MET)])
def test_construction_is_not_documented_before_it_begins(day, expected):
    (site := example()).enter(Approval, documentation_approved=day)
    assert status(site, "compost.documentation") is status(site, "compost.documentation-license") is expected


@pytest.mark.parametrize(("day", "expected"), [("2026-08-16", NEEDS_APPROVAL), ("2026-08-17", MET)])
def test_class_a_that_left_before_its_sample_needs_approval(day, expected):
    (site := example()).enter(Outgoing, date=day, use="sold", batch="Windrow 26-B", yards=1, class_a=True)
    assert result(site, "compost.class-a-claim") is expected


@pytest.mark.parametrize(("tons", "is_refused"), [(20, False), (21, True)])
def test_a_first_year_makes_at_most_twice_the_10_tons_received(tons, is_refused):
    site = in_tier("6")
    site.enter(Approval, opened="2026-01-05")
    site.enter(Receipt, date="2026-02-01", material="yard", tons=10)
    hot_windrow(site, "A", class_a=False, tons=tons)
    assert (result(site, "compost.annual-received") is NOT_MET) is is_refused


def test_a_year_of_batches_with_no_receipt_is_not_reported_as_nothing_received():
    (site := example()).remove(Receipt)
    assert result(site, "compost.annual-received") is NOT_MET


def test_a_small_site_asked_for_its_changeover_is_asked_in_its_overdue_report_too():
    site = taking(("leaves", 40), ("food", 6000))
    site.enter(Settings, as_of="2027-04-01")
    site.enter(Receipt, date="2026-02-01", material="leaves", tons=1)
    printout = Printout(site.book, report_named(site.book, "compost-annual", "2026"))
    printed = [each.status for each in printout.findings if each.rule.id == "compost.annual-due"]
    assert printed == [status(site, "compost.annual-due")] == [NEEDS_INPUT]
    issued = parse_embedded(CATALOG, embed(printout, 1), "it")
    rechecked = {each.key: each.status for each in issued.report.findings_of(issued.book)}
    assert rechecked == {each.key: each.status for each in printout.findings}
