"""A row that is too incomplete to appear on a worksheet keeps that worksheet a draft."""

import pytest

from core.rules.verdicts import Status
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.support import example_content
from tests.worksheets.support import dairy, finding, missing
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import Inventory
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
