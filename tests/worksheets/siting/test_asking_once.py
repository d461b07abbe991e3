import pytest

from core.layout.blocks import Action, flattened, offers
from core.model.edits import Edit
from reports.documents.catalog import report_named
from reports.documents.printout import Printout
from tests.worksheets.support import (
    HOME,
    MET,
    NEEDS_INPUT,
    NOT_APPLICABLE,
    NOT_MET,
    apply,
    barn,
    dairy,
    odor_farm,
    status,
    structure,
)
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.shared.site.neighbors import Neighbor, Standing
from worksheets.shared.site.people import Applicant, Owner
from worksheets.shared.site.structures import Stage, Structure
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.pages.worksheet2 import WORKSHEET_2
from worksheets.siting.pages.worksheet5 import WORKSHEET_5
from worksheets.siting.records.application import Inventory
from worksheets.siting.records.approval import Proposal
from worksheets.siting.records.odor import Distance, OdorChoices
from worksheets.siting.records.runoff import Nonpoint
from worksheets.siting.records.setbacks import Pit
from worksheets.storage.calc.routing import WORKED_OUT
from worksheets.storage.pages.inflows import typed_sources
from worksheets.storage.records.sources import WasteEstimate, WasteSource


def pit_prompts(farm):
    return [each.remedy for each in flattened(WORKSHEET_2.blocks(farm.book)) if isinstance(each, Action)]


def test_a_barn_with_a_pit_prompts_for_it_and_lends_it_its_distances():
    assert not pit_prompts(odor_farm(barn(code="DBBP")))
    farm = odor_farm(barn(code="DBSS", feet=1234))
    farm.enter(Structure, name="Barn", private_well=80)
    apply(farm, *pit_prompts(farm))
    pit, (home,) = structure(farm, "Barn pit"), farm.book.rows(Neighbor)
    assert not pit_prompts(farm)
    assert (pit.private_well.value, farm.book.slot(Distance, pit, home).feet.value) == (80, 1234)
    farm.remove(Pit)
    assert structure(farm, "Barn pit").private_well.is_blank


@pytest.mark.parametrize(("feet", "listed", "count"), [(1301, True, 0), (1300, True, None), (1301, None, None)])
def test_no_buildings_are_nearby_only_if_the_nearest_is_known_to_be_farther(feet, listed, count):
    farm = odor_farm(barn(feet=feet))
    farm.enter(OdorChoices, residences=None, neighbors_listed=listed)
    assert farm.book.form(OdorChoices).residences.value == count


def test_a_neighbor_counts_until_told_otherwise():
    farm = odor_farm(barn())
    farm.enter(Neighbor, name=HOME, standing=None)
    assert farm.book.rows(Neighbor)[0].standing.value is Standing.AFFECTED


@pytest.mark.parametrize(("project", "stage", "asks_today"), [("new", Stage.NEW, False), ("expanded", None, True)])
def test_a_new_facility_has_new_structures_and_no_herd_today(project, stage, asks_today):
    farm = dairy(market_pigs=2000)
    farm.enter(Proposal, project=project)
    farm.enter(Structure, name="Added")
    assert structure(farm, "Added").stage.value is stage
    today = farm.book.slot(HerdGroup, Livestock.MARKET_PIGS).head_today
    assert offers(WORKSHEET_1.blocks(farm.book), today.place.key) is asks_today


@pytest.mark.parametrize(
    ("listed", "answer", "expected"), [(True, None, NOT_APPLICABLE), (None, None, NEEDS_INPUT), (True, False, NOT_MET)]
)
def test_overflow_is_not_asked_about_without_storage(listed, answer, expected):
    farm = odor_farm(barn())
    for kind in (Permit, *WORKED_OUT):
        farm.remove(kind)
    farm.enter(Inventory, all_listed=listed)
    farm.enter(Nonpoint, no_overflow=answer)
    assert status(farm, "siting.no-overflow") is expected
    key = farm.book.form(Nonpoint).no_overflow.place.key
    assert offers(WORKSHEET_5.blocks(farm.book), key) is (answer is not None)


def test_the_first_volume_notes_the_herd_and_a_larger_herd_is_still_caught():
    farm = dairy(market_pigs=2000)
    for kind in (WasteEstimate, WasteSource, *WORKED_OUT):
        farm.remove(kind)
    farm.enter(WasteSource, name="Manure", kind="animal", species="swine", measure="gal", hauled=True)
    table = typed_sources(farm.book)
    volume = next(each for each in table.columns if each.field is WasteSource.volume).cell(table.rows[0])
    farm.book.apply(Edit.typed(farm.book, volume.place, "900000").changes())
    assert status(farm, "siting.waste-covers-herd") is MET
    farm.enter(HerdGroup, animal_type="market_pigs", head=2001)
    assert status(farm, "siting.waste-covers-herd") is NOT_MET


def test_a_structure_that_is_already_built_is_not_taken_as_new():
    farm = dairy(market_pigs=2000)
    farm.enter(Proposal, project="new")
    assert farm.enter(Structure, name="Old lot", built="1990-05-01").stage.is_blank


@pytest.mark.parametrize("report", ["worksheet-1", "worksheet-5"])
def test_a_filing_holds_the_source_of_a_title_that_no_rule_reads_and_no_other_owner(report):
    farm = dairy()
    farm.enter(Applicant, signer="Example Signer", signer_title=None)
    farm.enter(Owner, name="Example Signer", position="Treasurer")
    printout = Printout(farm.book, report_named(farm.book, report))
    filed = farm.book.copy(records=printout.records)
    assert filed.form(Applicant).signer_title.value == "Treasurer"
    assert [(each.name.value, each.phone.value) for each in filed.rows(Owner)] == [("Example Signer", None)]
