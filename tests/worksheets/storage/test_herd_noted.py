"""The herd that typed volumes are for is noted with the first of them, and can hide no increase."""

from core.model.edits import Edit
from core.rules.verdicts import Status
from tests.worksheets.support import status
from tools.entry import Typist
from worksheets.shared.site.herd import HerdGroup
from worksheets.storage.pages.inflows import typed_sources
from worksheets.storage.records.sources import WasteEstimate, WasteSource

RULE = "siting.waste-covers-herd"


def with_cows(farm, head):
    farm.enter(HerdGroup, animal_type="dairy-cows", head=head)
    return status(farm, RULE)


def typed_for(head):
    farm = Typist()
    with_cows(farm, head)
    row = farm.enter(WasteSource, name="Manure", kind="Animal waste", species="dairy", measure="gal", hauled=True)
    volume = next(each for each in typed_sources(farm.book).columns if each.field is WasteSource.volume).cell(row)
    farm.book.apply(Edit.typed(farm.book, volume.place, "30000000").changes())
    return farm


def test_a_herd_that_is_raised_outgrows_the_volumes():
    farm = typed_for(200)
    assert [with_cows(farm, head) for head in (200, 201)] == [Status.MET, Status.NOT_MET]


def test_a_mistyped_herd_does_not_cover_a_later_increase():
    farm = typed_for(2000)
    assert [with_cows(farm, head) for head in (200, 500)] == [Status.NEEDS_INPUT] * 2
    farm.enter(WasteEstimate, herd_size=280)
    assert [with_cows(farm, head) for head in (200, 500)] == [Status.MET, Status.NOT_MET]
