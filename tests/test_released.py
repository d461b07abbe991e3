"""Files as each format first stored them. Every later version must open each one whole. Never make them again."""

import json
import shutil
from base64 import b64decode
from contextlib import closing
from decimal import Decimal

import pytest

from core.model.edits import Edit
from core.rules.verdicts import Status
from core.storage import exchange
from core.storage.workbook import Workbook
from reports.documents.embedded import read_embedded
from reports.documents.envelope import embedded_source
from tests.support import RELEASED
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.structures import basin_of
from worksheets.storage.records.structures import Design

FORMAT_1, FORMAT_2 = RELEASED / "format-1", RELEASED / "format-2"
PROGRAMS = ("siting", "spreading", "compost", "septage")
WORKBOOKS = [folder / f"{name}.headland" for folder in (FORMAT_1, FORMAT_2) for name in ("dairy", "compost", "septage")]
SIGNED = [folder / f"{program}.pdf" for folder in (FORMAT_1, FORMAT_2) for program in PROGRAMS]
UNSIGNED = [FORMAT_2 / "season-plan.pdf", FORMAT_2 / "compost-records.pdf"]
"""They hold the tables that only a PDF has."""


def open_rules(findings):
    return [each["rule"] for each in findings if Status(each["status"]).is_open]


def open_in_format_2(path):
    """Its dairy has a clay liner of 3 ft, against made-up criteria of 3.5 ft. All else is met."""
    return ["siting.storage-soils"] if path.stem in ("dairy", "siting") else []


def for_each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def entries(tables):
    return {
        (name, row["id"], key): value for name, rows in tables.items() for row in rows for key, value in row.items()
    }


def as_migrated(stored):
    """The dairy's stacking pad has a sloping end, and a back wall that format 1 took from its sides."""
    held, pad = entries(stored["tables"]), ("storage-designs", "0020")
    return held | ({(*pad, "other_end"): "0"} if stored["version"] == 1 and (*pad, "end") in held else {})


@for_each(WORKBOOKS)
def test_a_workbook_and_its_json_hold_what_they_held(path, tmp_path):
    stored = json.loads(text := path.with_suffix(".json").read_bytes())
    assert path.parent.name == f"format-{stored['version']}"
    with closing(Workbook(shutil.copy(path, tmp_path / "copy.headland"), CATALOG)) as workbook:
        for content in (workbook.content(), exchange.load(CATALOG, text, path.name)):
            assert entries(exchange.tables_to_json(content.records)) == as_migrated(stored)
            assert content.files == {sha256: b64decode(data) for sha256, data in stored["files"].items()}
            assert len(content.history) == len(stored["history"])


@for_each(WORKBOOKS)
def test_a_workbook_and_its_json_check_alike(path, headland, tmp_path):
    copy = shutil.copy(path, tmp_path / "copy.headland")
    results = [headland("check", each, "--json", "--all") for each in (copy, path.with_suffix(".json"))]
    assert [(each.status, each.err) for each in results] in ([(0, "")] * 2, [(1, "")] * 2)
    of_workbook, of_json = (each.json["findings"] for each in results)
    assert of_workbook and of_workbook == of_json
    if path.parent == FORMAT_2:
        assert open_rules(of_workbook) == open_in_format_2(path)


@for_each(SIGNED + UNSIGNED)
def test_a_filing_holds_what_it_held(path):
    filing = read_embedded(CATALOG, path.read_bytes(), path.name)
    assert entries(exchange.tables_to_json(filing.book)) == as_migrated(json.loads(filing.source))
    assert path in UNSIGNED or filing.report.program == path.stem


@for_each(SIGNED)
def test_a_signed_filing_verifies_and_is_checked_again(path, headland):
    result = headland("review", path, "--json")
    found = result.json
    assert (result.err, found["status"], found["disagreements"], found["changed_values"]) == ("", "unaltered", [], [])
    if path.parent == FORMAT_2:
        assert [each["rule"] for each in found["findings"]] == open_in_format_2(path)
        assert result.status == len(found["findings"])


def test_every_table_that_is_new_in_format_2_has_a_stored_row():
    documents = [path.read_bytes() for path in FORMAT_2.glob("*.json")]
    documents += [embedded_source(path.read_bytes(), path.name) for path in FORMAT_2.glob("*.pdf")]
    stored = {table for each in documents for table, rows in json.loads(each)["tables"].items() if rows}
    in_format_1 = (FORMAT_1 / "tables.txt").read_text(encoding="utf-8").split()
    assert set(CATALOG.tables) - stored <= set(in_format_1) <= set(CATALOG.tables)


def pad_volume(book):
    return basin_of(book, *book.called(Structure, "Stacking pad")).gross.value


@pytest.mark.parametrize("edited", ["Pond A", "Stacking pad"])
def test_the_stacking_pad_keeps_its_shape_once_the_file_is_format_2(edited, tmp_path):
    path = shutil.copy(FORMAT_1 / "dairy.headland", tmp_path / "copy.headland")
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
