"""The operation and maintenance plan: its levels, what keeps it a draft, and what it may print as law."""

import pytest

from core.layout.blocks import Action, flattened
from core.rules.verdicts import Status
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.pdf.document import render
from tests.reports.test_agreement import disagreements
from tests.support import words_of
from tests.worksheets.storage.support import T4, cafo, example, farm_with
from tests.worksheets.support import apply, result, status, structure
from tools.example_maintenance import maintenance_plan
from worksheets.joins.next_client import PLANS, carried
from worksheets.shared.site.facility import Regime, Site, Storm
from worksheets.shared.site.people import Engineer
from worksheets.storage.calc.maintenance import marks
from worksheets.storage.pages.maintenance import MAINTENANCE
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, StopLevel, Task
from worksheets.storage.records.sources import Manure, WasteEstimate, WasteSource
from worksheets.storage.records.structures import Design, Storage

LEVEL = "siting.maintenance-level"


def planned(farm):
    maintenance_plan(farm)
    farm.enter(Site, name="Example Farm")
    farm.enter(Regime, permitted=False)
    farm.enter(Engineer, name="Pat Example", credential="practitioner", firm="Example Firm", address="2 Example Street")
    return farm


def tank():
    """100 cows put 200 ft³ a day into 4,000 ft², which is 0.05 ft a day."""
    return planned(farm_with(shape="tank", length=100, width=40, depth=14, roofed=True, solids=1))


def printout(farm):
    return Printout(farm.book, REPORTS["storage-maintenance"])


def levels_of(farm):
    found = marks(farm.book, structure(farm, "Pond"))
    return {each.name: [float(figure.value) for figure in each[2:]] for each in found}


def test_nothing_is_asked_until_the_plan_is_started():
    farm = farm_with(**T4)
    farm.enter(Task, work="Mow")
    farm.enter(Contact, name="Example Hauling")
    assert not MAINTENANCE.findings(farm.book)
    assert "not started" in printout(farm).lacking[0]
    assert not printout(farm).signatures


def test_each_level_is_a_depth_a_height_and_an_elevation():
    (farm := tank()).enter(Grades, structure="Pond", floor=800)
    assert levels_of(farm) == {
        "Rim, at its lowest": [0, 14, 814],
        "Stop filling": [1, 13, 813],
        "Room for 180 days": pytest.approx([10, 4, 804], abs=0.011),
        "Pumped down": [13, 1, 801],
    }


@pytest.mark.parametrize(("marker", "stop", "expected"), [(12, 12, Status.MET), ("13.5", 13, Status.NOT_MET)])
def test_a_lower_marker_is_followed_and_a_higher_one_is_not(marker, stop, expected):
    (farm := tank()).enter(Grades, structure="Pond", floor=800)
    farm.enter(Design, structure="Pond", marker=marker)
    assert levels_of(farm)["Stop filling"][1] == stop
    assert status(farm, LEVEL) is expected
    assert bool(printout(farm).lacking) is (expected is Status.NOT_MET)


def test_no_level_promises_days_that_do_not_fit():
    (farm := tank()).enter(Storage, structure="Pond", days_needed=241)
    assert "Room for" not in words_of(printout(farm))


def typed_pond(typed):
    """It holds 1,000,000 gal under 20,000 ft², and takes as much in a year."""
    farm = planned(farm_with())
    farm.remove(Manure)
    source = {"kind": "Animal waste", "species": "dairy", "measure": "gal", "volume": 10**6, "storage": "Pond"}
    farm.enter(WasteSource, name="Manure and rain", **source)
    farm.enter(WasteEstimate, herd_size=140)
    farm.enter(Storage, structure="Pond", measure="gal", capacity=10**6, is_open=True, top_area=20_000, storm_runoff=0)
    farm.enter(Storm, depth=6, source="Example")
    farm.enter(StopLevel, structure="Pond", below_rim=typed)
    return farm


def test_a_typed_pond_holds_and_lasts_only_to_its_stop_level():
    # 3 ft over 20,000 ft² is 448,831 gal. The 551,169 gal below it last 201.2 days.
    words = words_of(printout(typed_pond(3)))
    assert "it holds about 551,169 gal" in words
    assert "Pond 201 days" in words


@pytest.mark.parametrize(("typed", "expected"), [(None, "NEEDS_INPUT"), ("1.49", "NOT_MET"), ("1.5", "MET")])
def test_a_typed_stop_level_leaves_a_foot_and_the_storm(typed, expected):
    farm = typed_pond(typed)
    assert status(farm, LEVEL) is Status[expected]
    assert bool(printout(farm).lacking) is (expected != "MET")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda farm: farm.enter(MaintenancePlan, safety=None),
        lambda farm: farm.enter(MaintenancePlan, emergency=None),
        lambda farm: farm.enter(MaintenancePlan, emptying=None),
        lambda farm: farm.enter(Task, work="Test the alarm"),
        lambda farm: farm.enter(Contact, name="Example Hauling", phone=None),
        lambda farm: farm.enter(Contact, name="Example Hauling", phone="ask at the office"),
        lambda farm: farm.enter(Design, structure="Pond", depth=None),
        lambda farm: farm.remove(Task),
        lambda farm: farm.remove(Manure),
        lambda farm: farm.remove(Contact),
    ],
)
def test_it_cannot_be_signed_with_a_blank(spoil):
    farm = tank()
    assert not printout(farm).lacking
    spoil(farm)
    assert printout(farm).lacking
    assert "I do not certify" in printout(farm).signatures[0].statement.words


@pytest.mark.parametrize(
    ("rule", "kind", "entries"),
    [
        ("siting.maintenance-plan", MaintenancePlan, {"safety": None}),
        ("siting.maintenance-task", Task, {"work": "Test the alarm"}),
        ("siting.maintenance-contact", Contact, {"name": "Example Hauling", "phone": None}),
    ],
)
def test_a_blank_opens_its_own_rule(rule, kind, entries):
    farm = tank()
    assert result(farm, rule) is Status.MET
    farm.enter(kind, **entries)
    assert result(farm, rule) is Status.NEEDS_INPUT


def test_the_usual_tasks_come_with_no_interval():
    (farm := tank()).remove(Task)
    (button,) = (each for each in flattened(MAINTENANCE.blocks(farm.book)) if isinstance(each, Action))
    apply(farm, button.remedy)
    assert [each.interval.value for each in farm.book.rows(Task)] == [None] * 6


def test_only_a_cafo_is_given_a_cafos_duties():
    words = words_of(printout(farm := tank()))
    assert "NR 243" not in words
    assert "24 months" in words and "NR 151.05(3)(a)" in words
    farm.enter(Regime, permitted=True)
    made = printout(cafo(farm))
    assert "NR 243.19(1)(a)" in words_of(made) and "Daily: look for leaks in water lines" in words_of(made)
    assert "nr151-storage.cafo_drawdown" in {each.table for each in made.recalled if each.unverified}


def test_the_dairys_plan_can_be_signed():
    made = printout(example())
    assert (made.lacking, [each.line for each in made.signatures]) == ([], ["storage-maintenance-engineer"])
    assert "May and November" in words_of(made) and "The benchmark for elevations is at" in words_of(made)
    assert disagreements(render(made, 1, example().files.__getitem__)) == []


def test_tasks_and_intervals_go_to_the_next_client_without_names_or_contacts():
    (farm := tank()).enter(Task, work="Probe Pond, then ring 920-555-0132", interval="Yearly")
    kept = list(carried(farm.book, same_place=False, texts=PLANS["maintenance"].fields))
    tasks = [each for each in kept if isinstance(each, Task)]
    assert [each.interval.value for each in tasks] == [each.interval.value for each in farm.book.rows(Task)]
    assert tasks[0].work.value == "Read each marker, and write down the level"
    assert "Pond" not in tasks[-1].work.text and "0132" not in tasks[-1].work.text and not tasks[-1].work.is_answer
    assert not any(isinstance(each, Contact) or "started" in each.values for each in kept)
    assert not any(isinstance(each, Task) for each in carried(farm.book, same_place=False, texts=()))
