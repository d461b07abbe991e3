"""What a storage's empty entries take from its other entries."""

import pytest

from core.errors import InputError
from core.importing.headings import fields_called, read_headings
from core.layout.blocks import offers
from tests.worksheets.storage.support import T4, farm_with, near
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, status
from tools.entry import Typist
from worksheets.shared.site.facility import Site
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.storage.calc.capacity import is_open
from worksheets.storage.calc.structures import basin_of, unit_of
from worksheets.storage.pages.soils import SOILS
from worksheets.storage.records.construction import Boring, Construction
from worksheets.storage.records.structures import Design, PumpOut, Storage


def test_the_second_end_follows_the_first():
    book = farm_with(**T4, end=5).book
    # 200 × 115 ft at the floor grows by 10 ft in length and 6 ft in width for each foot of its 12.
    prismoid = 12 / 6 * (200 * 115 + 4 * 260 * 151 + 320 * 187)
    assert near(basin_of(book, book.rows(Structure)[0]).gross, prismoid)


@pytest.mark.parametrize("text", ["2.5", "2.5:1", "2.5H:1V", "2.5 : 1", "2.5 ft/ft", "2.5 H:V"])
def test_a_slope_is_read_as_run_over_rise(text):
    assert farm_with(**T4 | {"slope": text}).book.rows(Design)[0].slope.value == 2.5


@pytest.mark.parametrize("text", ["1:3", "3:2", "3:10", "1V:3H"])
def test_any_other_ratio_is_refused(text):
    with pytest.raises(InputError):
        farm_with(**T4 | {"slope": text})


@pytest.mark.parametrize(
    ("kind", "heading", "field"),
    [
        (Design, "Side slope (ft/ft)", Design.slope),
        (Design, "Other end's slope (ft/ft)", Design.other_end),
        (Design, "Opposite end slope (H:V)", Design.other_end),
        (PumpOut, "Or take out", PumpOut.amount),
        (Boring, "Saturation at (ft)", Boring.saturation),
        (Boring, "Depth (ft)", Boring.depth),
    ],
)
def test_headings_old_and_new_import(kind, heading, field):
    assert fields_called(kind, *read_headings([heading])) == [field]


def test_a_pit_is_closed_and_in_gallons_until_runoff_enters_it():
    farm = Typist()
    pit = farm.enter(Structure, name="Pit", kind="under-barn", stage="new")
    assert (is_open(farm.book, pit).value, unit_of(farm.book, pit)) == (False, "gal")
    farm.enter(Storage, structure="Pit", storm_runoff=100)
    assert is_open(farm.book, pit).is_true


@pytest.fixture
def unlined():
    farm = farm_with(**T4)
    farm.enter(Structure, name="Pond", material="unlined-earth", private_well=2000, municipal_well=9000)
    farm.enter(StorageSite, structure="Pond", karst_below=3000, karst_above=2500, channel=0, layer_thickness=6)
    farm.enter(Construction, structure="Pond", liner="in-place", saturation=10, bedrock=30)
    farm.enter(Boring, structure="Pond", name="B1", fines=60)
    return farm


def test_the_ground_is_described_once(unlined):
    (record,), (ground,) = unlined.book.rows(Construction), unlined.book.rows(StorageSite)
    assert (record.karst.value, ground.soil_depth.value, ground.layer_fines.value) == (2500, 10, 60)
    assert not offers(SOILS.blocks(unlined.book), record.karst.place.key)
    assert status(unlined, "siting.unlined-storage") is status(unlined, "siting.storage-record") is MET


@pytest.mark.parametrize(
    ("kind", "entries", "expected"),
    [
        (Construction, {"bedrock": 1}, NOT_MET),
        (Construction, {"bedrock": None}, NEEDS_INPUT),
        (Boring, {"name": "B2", "fines": 5}, NOT_MET),
        (Boring, {"name": "B2"}, NEEDS_INPUT),
    ],
)
def test_the_worst_of_the_ground_decides(unlined, kind, entries, expected):
    unlined.enter(kind, structure="Pond", **entries)
    assert status(unlined, "siting.unlined-storage") is expected


def test_a_boring_still_counts_against_a_soil_depth_that_was_not_typed(unlined):
    unlined.enter(Boring, structure="Pond", name="B1", depth=20, bedrock=13, floor=12)
    assert status(unlined, "siting.unlined-storage").is_open


def test_a_farther_distance_to_karst_on_the_record_stays_in_view_and_open(unlined):
    record = unlined.enter(Construction, structure="Pond", karst=5000)
    assert offers(SOILS.blocks(unlined.book), record.karst.place.key)
    assert status(unlined, "siting.storage-record").is_open


def test_the_job_asks_for_the_name_without_which_its_document_is_a_draft():
    farm = Typist()
    assert status(farm, "siting.storage-site-named") is NEEDS_INPUT
    farm.enter(Site, name="Example Dairy")
    assert status(farm, "siting.storage-site-named") is MET
