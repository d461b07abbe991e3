"""A workbook that is empty or half filled in passes nothing, and can still be shown."""

import pytest

from core.programs.catalog import sheets_of
from tests.worksheets.compost.support import (
    assert_usable,
    blank,
    example,
)
from tests.worksheets.support import (
    MET,
)
from worksheets.compost.program import COMPOST
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Move, Outgoing, Reading, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient
from worksheets.compost.records.monitoring import Inspection, LeachateSample
from worksheets.compost.records.plan import Cost
from worksheets.shared.site.windrows import Pile


def test_an_empty_workbook_meets_nothing():
    site = blank()
    assert [
        each.rule.id for sheet in sheets_of(site.book) for each in sheet.findings(site.book) if each.status is MET
    ] == []
    assert_usable(site)


@pytest.mark.parametrize("kind", COMPOST.tables, ids=lambda kind: kind.table)
def test_emptying_a_table_leaves_the_workbook_usable(kind):
    site = example()
    site.remove(kind)
    assert_usable(site)


@pytest.mark.parametrize(
    "kind",
    [Feedstock, Ingredient, Pile, Batch, Move, Receipt, Reading, Outgoing, Sample, Inspection, LeachateSample, Cost],
    ids=lambda kind: kind.table,
)
def test_a_nearly_empty_row_leaves_the_workbook_usable(kind):
    site = example()
    filled = {
        Feedstock: {"on_site": 0},
        Ingredient: {"weight": 0},
        Pile: {"width": 0},
        Batch: {"class_a": True},
        Move: {"date": "2026-06-01"},
        Receipt: {"tons": 0},
        Reading: {"turned": True},
        Outgoing: {"class_a": True},
        Sample: {"certified": True},
        Inspection: {"work_needed": True},
        LeachateSample: {"bod": 0},
        Cost: {"price": 0},
    }[kind]
    site.enter(kind, **{field.name: None for field in kind.key} | filled)
    assert_usable(site)
