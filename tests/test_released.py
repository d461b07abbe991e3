"""Files as format 1 first stored them. Every later version must open each one whole. Never make them again."""

import json
import shutil
from contextlib import closing

import pytest

from core.storage import exchange
from core.storage.workbook import Workbook
from reports.documents.embedded import read_embedded
from reports.filing.verifying import State, verify
from tests.support import RELEASED
from worksheets.catalog import CATALOG

FOLDER = RELEASED / "format-1"


def entries(tables):
    return {
        (name, row["id"], key): value for name, rows in tables.items() for row in rows for key, value in row.items()
    }


@pytest.mark.parametrize("name", ["dairy", "compost", "septage"])
def test_a_workbook_and_its_json_hold_what_they_held(name, tmp_path):
    stored = json.loads(text := (FOLDER / f"{name}.json").read_bytes())
    with closing(Workbook(shutil.copy(FOLDER / f"{name}.headland", tmp_path / "copy.headland"), CATALOG)) as workbook:
        for content in (workbook.content(), exchange.load(CATALOG, text, name)):
            assert entries(exchange.tables_to_json(content.records)) == entries(stored["tables"])
            assert content.files.keys() == stored["files"].keys()


@pytest.mark.parametrize("program", ["siting", "spreading", "compost", "septage"])
def test_a_signed_filing_verifies_and_holds_what_it_held(program):
    filing = read_embedded(CATALOG, pdf := (FOLDER / f"{program}.pdf").read_bytes(), program)
    assert (filing.report.program, verify(pdf, program).state) == (program, State.UNKNOWN)
    assert entries(exchange.tables_to_json(filing.book)) == entries(json.loads(filing.source)["tables"])
