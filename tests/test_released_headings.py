"""A table that version 0.1.0 imported or exported is read the same way, whatever its labels have become.

Where this fails after a relabeling, put the old label in the field's `known_as`.
"""

import json

import pytest

from core.importing.cells import exchanged_fields, field_exported_as, input_sheet, sheet_name
from core.importing.headings import Heading, fields_called
from tests.support import RELEASED
from worksheets.catalog import CATALOG

TABLES = json.loads((RELEASED / "format-1" / "headings.json").read_bytes())
"""By table and column: the heading that was exported, the others that were recognized, and any choices by label."""

pytestmark = pytest.mark.parametrize("table", TABLES)


def columns_of(table):
    return [(CATALOG.importable[table].fields[name], column) for name, column in TABLES[table]["columns"].items()]


def test_each_heading_names_the_same_column(table):
    kind = CATALOG.importable[table]
    for field, column in columns_of(table):
        for heading in (field.name, *column["headings"]):
            shared_with = [each for each, other in columns_of(table) if heading in (each.name, *other["headings"])]
            found = fields_called(kind, Heading.read(heading))
            assert field in found, heading
            assert set(found) <= set(shared_with), heading


def test_each_choice_is_read_from_its_old_label(table):
    for field, column in columns_of(table):
        for label, key in column.get("choices", {}).items():
            assert field.spellings.find(label) == key, f"{field.label}: {label}"


def test_a_spreadsheet_that_was_sent_out_comes_back_whole(table):
    kind = CATALOG.importable[table]
    assert input_sheet(kind) == sheet_name(f"In · {TABLES[table]['title']}")
    for field, column in columns_of(table):
        if field in exchanged_fields(kind):
            assert field_exported_as(kind, column["headings"][0]) is field, column["headings"][0]
