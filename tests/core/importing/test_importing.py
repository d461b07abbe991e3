from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest

from core.errors import InputError
from core.importing.delimited import text_grid
from core.importing.headings import importable_fields
from core.importing.request import ImportRequest
from core.importing.sources import read_grids
from core.importing.templates import save_template
from tests.support import HERD_CSV
from worksheets.catalog import CATALOG
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.structures import Storage

LINES = HERD_CSV.splitlines()


def plan(workbook, kind, source, replace=False):
    grids = [text_grid(source, "data")] if isinstance(source, str) else read_grids(source)
    request = ImportRequest(workbook.book, kind, grids)
    request.replace = replace
    return request.plan()


def load(workbook, kind, source, **options):
    planned = plan(workbook, kind, source, **options)
    assert planned.refusals == []
    workbook.apply(planned.edit)
    return planned


def spreadsheet(tmp_path, rows, formats=()):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the client"])
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    for cell, style in formats:
        sheet[cell].number_format = style
    book.save(path := tmp_path / "data.xlsx")
    return path


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(HERD_CSV.encode(), id="clean"),
        pytest.param(HERD_CSV.replace("\n", "\r\n").encode("utf-8-sig"), id="excel"),
        pytest.param(HERD_CSV.replace(",", "\t").encode("utf-16"), id="unicode text"),
        pytest.param(f"Peña's herd\n\n{HERD_CSV}\n,\nTotal,1674\n".encode("cp1252"), id="title and total"),
        pytest.param(HERD_CSV.upper().replace(",", " ; ").encode(), id="semicolons"),
        pytest.param("\n".join(",".join(["x", *line.split(",")[::-1]]) for line in LINES).encode(), id="other columns"),
    ],
)
def test_a_herd_as_people_save_it(blank, tmp_path, content):
    (path := tmp_path / "herd.csv").write_bytes(content)
    assert load(blank, HerdGroup, path).added == 6
    assert animal_units(blank.book).value == Decimal("1783.9")
    blank.undo()
    assert blank.book.rows(HerdGroup) == []


def test_a_spreadsheets_own_numbers_dates_and_formats(blank, tmp_path):
    rows = [
        ["Structure", "Area (sq ft)", "Built", "Growth (%)", "A liner is being added"],
        [1, 0.1 + 0.2, datetime(2014, 9, 30), 0.15, True],
    ]
    load(blank, Structure, spreadsheet(tmp_path, rows, [("A2", "00"), ("D2", "0%")]))
    (row,) = blank.book.rows(Structure)
    assert row.values == {
        "name": "01",
        "area": Decimal("0.3"),
        "built": date(2014, 9, 30),
        "growth": 15,
        "new_liner": True,
    }


@pytest.mark.parametrize(("cell", "cause"), [("#DIV/0!", "error #DIV/0!"), ("=2*3", "never been calculated")])
def test_a_cell_with_no_value_is_not_taken_for_a_blank(blank, tmp_path, cell, cause):
    (refusal,) = plan(blank, Structure, spreadsheet(tmp_path, [["Structure", "Area"], ["Barn", cell]])).refusals
    assert (refusal.row, refusal.heading) == (2, "Area")
    assert cause in refusal.cause


@pytest.mark.parametrize(
    ("kind", "text", "refusal"),
    [
        (HerdGroup, "Animal type,Head\nSows,12\nGoats,lots", "Row 3, column “Head”: “lots” is not a number"),
        (HerdGroup, "Animal type,Head\nSows,-4", "Row 2, column “Head”: “-4” is too low"),
        (HerdGroup, "Animal type,Head\nHorses,4", "Row 2, column “Animal type”: “Horses” is not one of the choices"),
        (
            HerdGroup,
            "Animal type,Head\nDucks,4",
            "Row 2, column “Animal type”: “Ducks” is not one of the choices. The nearest: Ducks",
        ),
        (HerdGroup, "Animal type,Head\n,4", "Row 2, column “Animal type”: it is empty"),
        (HerdGroup, "Animal type,Head\nSows,4\nsows,5", "Row 3, column “Animal type”: it repeats row 2"),
        (HerdGroup, "Animal type,Head\nSows,1,200\nGoats,4", "Row 2, column 3: the row has more cells"),
        (HerdGroup, "Animal type;Head\nSows;1,200", "Row 2, column “Head”: “1,200” could mean 1200 or 1.2"),
        (HerdGroup, "Animal type,Count\nSows,4", "Row 1, column “Count”: no column of values is recognized"),
        (HerdGroup, "Animal type,Head,Head\nSows,4,5", "Row 1, column “Head”: 2 columns hold"),
        (HerdGroup, "Head,Note\n4,x", "Row 1, column “Animal type”: this column is needed"),
        (HerdGroup, "Animal type,Head\n", "Row 1, column “Animal type”: no rows of values follow"),
        (Structure, "Structure,Built\nBarn,2/30/2026", "Row 2, column “Built”: “2/30/2026” is not a date"),
        (
            Storage,
            "Structure,Total capacity\nLagoon,4",
            "Row 2, column “Structure”: Structures has no row named “Lagoon”",
        ),
    ],
)
def test_each_refusal_names_row_column_and_cause(blank, kind, text, refusal):
    assert str(plan(blank, kind, text).refusals[0]).startswith(refusal)


def test_a_column_in_another_unit_is_not_matched(blank):
    planned = load(blank, Structure, "Structure,Kind,Area (acres)\nBarn,Animal housing,2")
    assert blank.book.rows(Structure)[0].area.value is None
    assert planned.notes == ["Columns left out: “Area (acres)”."]


def test_a_known_key_is_updated_and_keeps_its_other_values(dairy):
    planned = load(dairy, Structure, "Structure,Area\npond a,70000\nShed,900")
    (pond,) = dairy.book.called(Structure, "Pond A")
    assert (planned.added, planned.updated, pond.area.value, pond.road.value) == (1, 1, 70_000, 720)
    assert dairy.book.slot(Storage, pond).capacity.value == 5_900_000


def test_replacing_removes_what_the_data_lacks(dairy):
    assert load(dairy, HerdGroup, "Animal type,Head\nMilking and dry cows,100", replace=True).removed == 3
    assert [row.to_json() for row in dairy.book.rows(HerdGroup)] == [
        {"id": "dairy-cows", "animal_type": "dairy-cows", "head": "100"}
    ]


def test_a_corrected_match_is_remembered(blank):
    request = ImportRequest(blank.book, HerdGroup, [text_grid("Class,Count\nSows,4", "data")])
    request.sheets[0].fields[:] = [HerdGroup.animal_type, HerdGroup.head]
    request.remember()
    load(blank, HerdGroup, "COUNT,class\n10,Goats")
    assert animal_units(blank.book).value == 1


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_every_tables_template_matches_by_itself(blank, tmp_path, ending):
    for kind in CATALOG.importable.values():
        save_template(kind, path := tmp_path / f"template.{ending}")
        assert ImportRequest(blank.book, kind, read_grids(path)).taken()[0].fields == importable_fields(kind)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Animal type,Head\nSo\0ws,4", "not a CSV"),
        (b"PK\x03\x04 cut", "damaged"),
        (b"\xd0\xcf\x11\xe0", "password-protected"),
    ],
)
def test_a_file_that_is_no_table(blank, tmp_path, content, cause):
    (path := tmp_path / "data.xlsx").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        plan(blank, HerdGroup, path)
