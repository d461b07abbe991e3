"""A document ticks no box and makes no claim that the workbook contradicts or leaves blank."""

from datetime import date

import pytest

from core.model.conflicts import Settlement
from core.model.edits import Edit
from core.storage.workbook import blank_content
from reports.documents.assembly import Document
from reports.documents.catalog import report_named
from reports.documents.embedded import embed, parse_embedded
from reports.documents.parts import CONTRADICTED, Prose, Table, Ticks, cells_in, flattened, ticks
from reports.documents.printout import Printout
from reports.documents.wording import Wording
from tests.support import compost_content, example_content, words_of
from tests.worksheets.septage.support import LIMED_ON_THE_SURFACE, SITE, business, log_load
from tests.worksheets.support import barn, dairy, odor_farm
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.logs import Reading
from worksheets.septage.records.loads import LimeReceipt
from worksheets.shared.site.people import Applicant, Owner
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import OdorPlan, TrainingPlan
from worksheets.siting.records.runoff import Nonpoint
from worksheets.spreading.records.farm import Prohibitions
from worksheets.storage.records.construction import Certification, Inspection


def printout_of(made, name, subject=None):
    return Printout(made.book, report_named(made.book, name, subject))


def box(made, name, beginning):
    """The words of the first check box that begins so, and whether it is ticked."""
    cells = (cell for part in flattened(printout_of(made, name).parts) for cell in cells_in(part))
    options = (option for cell in cells if isinstance(cell, Ticks) for option in cell.options)
    return next(option for option in options if option[0].startswith(beginning))


LEAKING = {"structure": "Pond A", "date": "2026-11-01", "by": "Example Engineer", "condition": "failing"}


@pytest.mark.parametrize(
    ("name", "statement", "kind", "entries"),
    [
        ("application", "Its wells and structures comply", Structure, {"name": "Barn 2", "private_well": 10}),
        ("worksheet-4", "Is free of apparent structural failure", Inspection, LEAKING),
    ],
)
def test_a_statement_that_a_record_contradicts_is_not_ticked_and_says_why(name, statement, kind, entries):
    farm = dairy()
    words, is_ticked = box(farm, name, statement)
    assert is_ticked
    farm.enter(kind, **entries)
    issued = parse_embedded(CATALOG, embed(printout_of(farm, name), 1), "it")
    assert box(farm, name, statement) == box(issued, name, statement) == (words + CONTRADICTED, False)


@pytest.mark.parametrize(
    ("name", "beginning", "kind", "entries"),
    [
        ("application", "The waste storage structures comply", Structure, {"name": "Pond B", "road": 350}),
        ("worksheet-2", "Box 2: 80", TrainingPlan, {"odor": None}),
        ("worksheet-2", "Box 2: 20", OdorPlan, {"dust": None}),
        ("worksheet-4", "(c) Built to", Certification, {"structure": "Pond A", "good_repair": False}),
        ("worksheet-5", "Runoff is diverted from each", Nonpoint, {"piles_listed": None}),
    ],
)
def test_a_box_is_ticked_only_while_what_it_says_is_shown(name, beginning, kind, entries):
    farm = dairy()
    assert box(farm, name, beginning)[1]
    farm.enter(kind, **entries)
    assert not box(farm, name, beginning)[1]


def test_the_engineer_does_not_certify_an_earthen_pond_of_2014_as_recent_concrete():
    farm = dairy()
    farm.enter(Certification, structure="Pond A", option="a")
    assert not box(farm, "worksheet-4", "(a) Concrete")[1]


def test_no_pile_is_said_to_be_clear_of_water_while_the_plan_admits_one_near_it():
    farm = Typist(example_content())
    assert box(farm, "worksheet-5", "No unconfined")[1]
    farm.enter(Prohibitions, no_piles=False)
    assert not box(farm, "worksheet-5", "No unconfined")[1]


@pytest.mark.parametrize(("feet", "printed"), [(20, "20"), (None, "not checked")])
def test_a_new_structures_distance_from_a_well_is_never_called_not_required(feet, printed):
    farm = dairy()
    pad = farm.enter(Structure, name="Silage pad", private_well=feet)
    printout = printout_of(farm, "application")
    tables = (part for part in flattened(printout.parts) if isinstance(part, Table))
    column = next(each for table in tables for each in table.columns if each.heading.startswith("To a private well"))
    assert Wording(printout).text(column.cell(pad), unit=False) == printed


def test_a_certificate_gives_no_day_of_pathogen_reduction_while_a_days_reading_is_missing():
    site = Typist(compost_content())
    assert "were met on" in words_of(printout_of(site, "class-a-certificate", "Pile 26-C"))
    missed = [each for each in site.book.rows(Reading) if each.date.value == date(2026, 7, 7)]
    site.book.apply(Edit(site.book, "").remove(*missed).changes())
    assert "were met on" not in words_of(printout_of(site, "class-a-certificate", "Pile 26-C"))


def test_a_site_request_does_not_claim_a_form_that_is_not_attached():
    document = Document(printout_of(business(), "site-request", SITE), 1)
    text = " ".join(document.wording.paragraph(part) for part in flattened(document.parts) if isinstance(part, Prose))
    assert "is not DNR's own form 3400-053" in text and "among the attachments" not in text


def test_the_latest_lime_receipt_is_the_latest_by_date():
    hauler = log_load(business(), **LIMED_ON_THE_SURFACE)
    for day, supplier in (("2026-05-01", "Example Later Lime"), ("2026-01-01", "Example Earlier Lime")):
        hauler.enter(LimeReceipt, date=day, supplier=supplier, pounds=2000)
    text = words_of(printout_of(hauler, "septage-log"))
    assert "Example Later Lime" in text and "Example Earlier Lime" not in text


def test_an_entry_that_is_kept_is_marked_where_it_is_printed_as_check_boxes():
    farm = dairy()
    farm.remove(Owner)
    applicant = farm.enter(Applicant, entity="individual")
    turnings = (each.verdict.turning for each in printout_of(farm, "application").findings)
    (conflict,) = next(filter(None, turnings)).conflicts
    farm.book.apply(Edit(farm.book, "").enter(conflict.settlement, Settlement.reason, "It is a trade name.").changes())
    assert Wording(printout_of(farm, "application")).text(ticks(applicant.entity)).endswith(" (kept)")


@pytest.mark.parametrize(("stream", "is_excused"), [(301, True), (300, False), (None, False)])
def test_storage_is_called_not_near_water_only_where_both_distances_show_it(stream, is_excused):
    farm = Typist(blank_content(["siting"]))
    farm.enter(Structure, name="Pit", kind="under-barn", lake=1001, stream=stream)
    assert ("Not near water" in words_of(printout_of(farm, "worksheet-5"))) is is_excused


def test_table_a_names_the_pit_that_it_does_not_score():
    farm = odor_farm(barn())
    farm.enter(Structure, name="Deep pit", kind="under-barn")
    assert "are not scored: Deep pit." in words_of(printout_of(farm, "worksheet-2"))
