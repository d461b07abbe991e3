"""The designed dairy, with its herd changed and with odd entries."""

from random import Random

import pytest

from core.layout.blocks import Table, flattened
from core.layout.charts import Chart
from core.programs.catalog import all_findings, sheets_of
from tests.worksheets.siting.support import scramble
from tests.worksheets.storage.support import GALLONS, add, example, near, pit
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, finding, status, structure, unreachable
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.odor_table_a import LONG_TERM, SHORT_TERM, code_of
from worksheets.siting.program import SITING
from worksheets.storage.calc.capacity import volume_to_hold
from worksheets.storage.calc.routing import yearly_volume
from worksheets.storage.records.sources import Manure
from worksheets.storage.records.structures import Design, PumpOut, Storage


@pytest.mark.parametrize(
    ("cows", "code", "expected"), [(985, LONG_TERM, MET), (1300, LONG_TERM, NOT_MET), (1500, SHORT_TERM, NOT_MET)]
)
def test_the_herd_moves_three_worksheets(cows, code, expected):
    farm = example()
    farm.enter(HerdGroup, animal_type="dairy-cows", head=cows)
    book, pond = farm.book, structure(farm, "Pond A")
    yearly = (cows * 0.55 * (2.4 + 50 / 105) * 365 + 340 * 240 * 30.97 / 12) * GALLONS + cows * 0.85 * 8 * 365
    assert code_of(book, pond).value is code
    assert near(yearly_volume(book, pond), yearly)
    assert near(volume_to_hold(book, pond, book.slot(Storage, pond).days_needed), yearly * 210 / 365)
    assert status(farm, "siting.storage-capacity", "Pond A") is expected


def read_pages(book):
    for sheet in sheets_of(book):
        for block in flattened(sheet.blocks(book)):
            if isinstance(block, Chart):
                list(block.shapes(500))
            elif isinstance(block, Table):
                [str(column.cell(row)) for row in block.rows for column in block.columns]


def outcomes(book):
    """A structure's rows in several tables share its id, so the table is part of the key."""
    return {(each.key, type(each.subject)): (each.status, each.message, each.fix) for each in all_findings(book)}


TABLES = (Structure, HerdGroup, Storm, *(each for each in SITING.tables if ".storage." in each.__module__))


@pytest.mark.parametrize("seed", range(4))
def test_odd_entries_give_pages_that_can_be_read_and_acted_on(seed):
    farm, random = example(), Random(seed)
    for _ in range(4):
        for _ in range(12):
            scramble(farm.book, TABLES, random)
        assert outcomes(farm.book) == outcomes(farm.book.copy())
        read_pages(farm.book)
        SITING.deadlines(farm.book)
        assert unreachable(farm) == []


@pytest.mark.parametrize("value", [0, None])
@pytest.mark.parametrize(
    ("kind", "key", "name"),
    [
        pytest.param(HerdGroup, {"animal_type": "dairy-cows"}, "head", id="head"),
        *(
            pytest.param(Manure, {"name": "Cows"}, name, id=f"manure {name}")
            for name in ("volume", "weight", "share", "collected")
        ),
        *(
            pytest.param(Design, {"structure": "Pond"}, name, id=f"design {name}")
            for name in ("length", "depth", "marker")
        ),
    ],
)
@pytest.mark.parametrize("shape", ["pit", "pad"])
def test_a_zero_or_a_blank_leaves_something_to_act_on(shape, kind, key, name, value):
    farm = pit(200, shape=shape, slope=0, roofed=True)
    farm.enter(PumpOut, structure="Pond", month="oct", emptied=True)
    farm.enter(kind, **key, **{name: value})
    read_pages(farm.book)
    assert unreachable(farm) == []
    assert [each.rule.id for each in all_findings(farm.book) if each.status is NEEDS_INPUT and not each.missing] == []


def test_a_stack_that_drains_into_a_pond_says_what_is_wrong():
    farm = add(pit(400), "Pad", flows_to="Pond", shape="pad", length=50, width=50, depth=5, slope=0)
    farm.enter(Storage, structure="Pad", density=60)
    found = finding(farm, "siting.design-days")
    assert found.status is NOT_MET or found.missing
