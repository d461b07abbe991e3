"""The user knows a table by its title. Its stored name is for files and commands."""

from datetime import date

import openpyxl
import pytest

from core.errors import InputError
from core.importing.templates import save_template
from core.model.book import Book
from core.model.conflicts import Settlement
from core.model.records import Form
from core.storage.exchange import read_records
from core.values.traced import Place
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure

TODAY = date(2026, 6, 1)


def test_a_row_that_cannot_be_read_is_said_to_be_in_its_tables_title():
    for table, kind in CATALOG.tables.items():
        with pytest.raises(InputError) as refusal:
            read_records(CATALOG, [(table, {})], "farm.json")
        assert str(refusal.value) == f"farm.json cannot be read in the table “{kind.title}”: a row has no id."


def test_a_link_to_nothing_is_named_by_its_label():
    with pytest.raises(InputError, match="a row in “Site requests” whose “Field”, “gone”, does not exist"):
        read_records(CATALOG, [("septage-requests", {"id": "gone", "site": "gone"})], "farm.json")


def test_a_row_that_is_wanted_is_asked_for_by_its_tables_title():
    book = Book(CATALOG, [], TODAY)
    for kind in CATALOG.importable.values():
        assert book.describe(Place(kind("", {}), None)) == f"a row in {kind.title}"


def test_a_template_has_its_tables_title(tmp_path):
    save_template(CATALOG.tables["septage-loads"], path := tmp_path / "template.xlsx")
    assert openpyxl.load_workbook(path).sheetnames[0] == "Daily log"


def test_an_entry_that_was_kept_is_named_by_its_label_in_the_history():
    barn = Structure.new(name="Barn")
    book = Book(CATALOG, [barn], TODAY)

    def name(entry, row):
        return book.name(Settlement.new(entry=entry, kept="400", other="350", row=row))

    assert name("structures.road", barn.id) == "To a road (Barn)"
    for table, kind in CATALOG.tables.items():
        for field in () if issubclass(kind, Form) else kind.fields.values():
            assert name(f"{table}.{field.name}", "deleted") == f"{field.label} ({kind.title})"
