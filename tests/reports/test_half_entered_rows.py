"""A row that is too incomplete to appear on a worksheet keeps that worksheet a draft."""

import pytest

from core.rules.verdicts import Status
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.support import example_content
from tests.worksheets.compost.support import TESTED, example, filed
from tests.worksheets.support import dairy, finding, missing
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.compost.records.materials import Feedstock, Ingredient
from worksheets.compost.rules.class_a import made_of_sscm
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import Inventory
from worksheets.storage.records.construction import Deviation
from worksheets.storage.records.sources import Drainage, Leachate, Washwater


@pytest.mark.parametrize(
    ("report", "kind", "needed"),
    [
        ("worksheet-3", Drainage, "storage"),
        ("worksheet-3", Leachate, "tons"),
        ("worksheet-3", Washwater, "storage"),
        ("worksheet-4", Structure, "kind"),
        ("worksheet-5", Structure, "kind"),
    ],
)
def test_a_row_with_only_a_name_is_asked_for_in_the_workbook_and_in_the_pdf(report, kind, needed):
    farm = Typist(example_content())
    assert not Printout(farm.book, REPORTS[report]).lacking
    farm.enter(kind, name="North")
    printout = Printout(farm.book, REPORTS[report])
    for each in (printout, parse_embedded(CATALOG, embed(printout, 1), "it").printout):
        asked = [place for found in each.own_findings if found.blocks_signing for place in found.missing]
        assert kind.fields[needed] in [place.field for place in asked if isinstance(place.record, kind)]


@pytest.mark.parametrize("rule", ["siting.storages-listed", "siting.runoff-structures-listed"])
def test_a_worksheet_with_no_structures_asks_for_them(rule):
    farm = dairy()
    assert finding(farm, rule) is None
    farm.remove(Structure)
    assert missing(farm, rule) == {"structures"}


@pytest.mark.parametrize(
    ("all_listed", "expected"), [(None, Status.NEEDS_INPUT), (False, Status.NOT_MET), (True, Status.NOT_APPLICABLE)]
)
def test_having_no_storage_rests_on_a_complete_list(all_listed, expected):
    farm = dairy()
    farm.remove(Structure)
    farm.enter(Structure, name="Barn", kind="housing", stage="existing")
    farm.enter(Inventory, all_listed=all_listed)
    assert finding(farm, "siting.storages-listed").status is expected


@pytest.mark.parametrize("report", ["worksheet-3", "storage-design", "storage-inspection", "storage-maintenance"])
def test_a_report_on_the_storages_waits_for_a_structures_kind(report):
    farm = Typist(example_content())
    farm.enter(Structure, name="North")
    assert Printout(farm.book, REPORTS[report]).lacking == [
        "These structures have no kind, and may be waste storage: North."
    ]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param({"material": True}, Status.NEEDS_INPUT, id="no structure"),
        pytest.param({"structure": "Pond B"}, Status.NEEDS_INPUT, id="not said to be material or not"),
        pytest.param({"material": False}, Status.MET, id="no structure, and not material"),
    ],
)
def test_a_half_entered_deviation_puts_the_engineers_statement_in_doubt(entries, expected):
    farm = Typist(example_content())
    farm.enter(Deviation, name="Liner omitted", **entries)
    assert finding(farm, "siting.new-storage", "Pond B").status is expected


def test_an_ingredient_with_no_mix_may_be_in_a_class_a_batch():
    site = example()
    site.enter(Feedstock, name="Dead stock", type="carcasses", on_site=0)
    site.enter(Ingredient, mix=None, material="Dead stock", weight=100)

    assert filed(site, "class-a-certificate", TESTED, made_of_sscm.id) is Status.NEEDS_INPUT
