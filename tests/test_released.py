"""Files as format 1 first stored them. Every later version must open each one whole. Never make them again."""

import json
import shutil
from contextlib import closing
from decimal import Decimal

import pytest

from core.model.edits import Edit
from core.storage import exchange
from core.storage.workbook import Workbook
from reports.documents.embedded import read_embedded
from reports.filing.verifying import State, verify
from tests.support import RELEASED
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.structures import basin_of
from worksheets.storage.records.structures import Design

FOLDER = RELEASED / "format-1"


def entries(tables):
    return {
        (name, row["id"], key): value for name, rows in tables.items() for row in rows for key, value in row.items()
    }


def as_migrated(tables):
    """The dairy's stacking pad has a sloping end, and a back wall that format 1 took from its sides."""
    held, pad = entries(tables), ("storage-designs", "0020")
    return held | ({(*pad, "other_end"): "0"} if (*pad, "end") in held else {})


@pytest.mark.parametrize("name", ["dairy", "compost", "septage"])
def test_a_workbook_and_its_json_hold_what_they_held(name, tmp_path):
    stored = json.loads(text := (FOLDER / f"{name}.json").read_bytes())
    with closing(Workbook(shutil.copy(FOLDER / f"{name}.headland", tmp_path / "copy.headland"), CATALOG)) as workbook:
        for content in (workbook.content(), exchange.load(CATALOG, text, name)):
            assert entries(exchange.tables_to_json(content.records)) == as_migrated(stored["tables"])
            assert content.files.keys() == stored["files"].keys()


@pytest.mark.parametrize("program", ["siting", "spreading", "compost", "septage"])
def test_a_signed_filing_verifies_and_holds_what_it_held(program):
    filing = read_embedded(CATALOG, pdf := (FOLDER / f"{program}.pdf").read_bytes(), program)
    assert (filing.report.program, verify(pdf, program).state) == (program, State.UNKNOWN)
    assert entries(exchange.tables_to_json(filing.book)) == as_migrated(json.loads(filing.source)["tables"])


def pad_volume(book):
    return basin_of(book, *book.called(Structure, "Stacking pad")).gross.value


@pytest.mark.parametrize("edited", ["Pond A", "Stacking pad"])
def test_the_stacking_pad_keeps_its_shape_once_the_file_is_format_2(edited, tmp_path):
    path = shutil.copy(FOLDER / "dairy.headland", tmp_path / "copy.headland")
    one_sloping_end = 80 * (120 * 9 - Decimal(9 * 9) / 2)
    with closing(Workbook(path, CATALOG)) as workbook:
        book = workbook.book
        assert pad_volume(book) == one_sloping_end
        design = book.slot(Design, *book.called(Structure, edited))
        workbook.apply(Edit(book, "Size it").put(design.with_value(Design.target, Decimal(200))))
    with closing(Workbook(path, CATALOG)) as workbook:
        book = workbook.book
        assert (workbook.store.version(), pad_volume(book)) == (2, one_sloping_end)
        assert book.slot(Design, *book.called(Structure, edited)).target.value == 200


@pytest.mark.parametrize(
    ("version", "slopes", "other_end"),
    [
        (1, {"slope": "3", "end": "4"}, 3),
        (1, {"slope": "3", "end": "4", "other_end": "2"}, 2),
        (1, {"slope": "3", "end": "3.0"}, None),
        (1, {"slope": "3"}, None),
        (1, {"end": "4"}, None),
        (1, {"slope": "3", "end": "4", "unreadable": {"other_end": "steep"}}, None),
        (2, {"slope": "3", "end": "4"}, None),
    ],
)
def test_only_an_end_that_would_change_is_filled_in(version, slopes, other_end):
    rows = [("structures", {"id": "a"}), ("storage-designs", {"id": "a", "structure": "a", **slopes})]
    assert Design.other_end.raw(exchange.read_records(CATALOG, rows, "farm", version)[1]) == other_end
