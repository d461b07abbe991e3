"""The rotation grid, as it is typed in the real window."""

import pytest
from PySide6.QtGui import QGuiApplication

from core.model.book import Settings
from core.programs.catalog import all_findings
from core.rules.checking import rule_findings
from core.storage.workbook import create_workbook
from tests.worksheets.spreading.support import GROUND, farm
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.season import Season
from worksheets.spreading.records.rotations import FieldRotation, GridView, Rotation, RotationYear
from worksheets.spreading.rules.rotations import every_year


@pytest.fixture
def planner(user, tmp_path):
    """At the first missing year of South, where its finding leads. West has no crops either."""
    made = farm()
    made.enter(Settings, as_of="2026-12-01")
    for name in ("South", "West"):
        made.enter(CropField, name=name, **GROUND)
    create_workbook(path := tmp_path / "farm.headland", made.content())
    user.open(path).activate()
    lacking = next(each for each in rule_findings(user.book, every_year) if each.subject_name == "South")
    user.window.open.go_to_finding(lacking)
    user.activate()
    return user


def crops(user, name):
    rows = (row for row in user.book.rows(CropYear) if user.book.text(row.field) == name)
    return {row.year.value: (row.crop.value, row.goal.value, row.tillage.value) for row in rows}


def test_type_and_fill_down(planner):
    planner.type("cs\t22\tnone\tsoy\t55\n")
    typed = {2024: ("corn-silage", 22, "none"), 2025: ("soybean", 55, None)}
    assert crops(planner, "South") == typed
    planner.press(*["Shift+Right"] * 4, "Ctrl+D")
    assert crops(planner, "West") == typed


def test_paste_clear_escape_and_undo_leave_no_empty_year(planner):
    planner.type("oa")
    planner.press("Escape")
    assert not crops(planner, "South")
    QGuiApplication.clipboard().setText("Oats\t80\tNone\t\nCG\t190\t\tSB\n")
    planner.press("Ctrl+V")
    assert crops(planner, "South") == {2024: ("oats", 80, "none")}
    assert crops(planner, "West") == {2024: ("corn-grain", 190, None), 2025: ("soybean", None, None)}
    planner.press("Shift+Right", "Shift+Right", "Del")
    assert not crops(planner, "South")
    planner.press("Ctrl+Z")
    assert crops(planner, "South") == {2024: ("oats", 80, "none")}


def test_name_a_rotation_apply_it_and_roll_on_in_one_step(planner):
    planner.go_to_table(Rotation)
    planner.type("Cash\n")
    planner.go_to_table(RotationYear)
    planner.type("Cash\t1\tcg\t180\nCash\t2\tsoy\t55\n")
    planner.go(planner.book.slot(FieldRotation, planner.book.rows(CropField)[1]).rotation)
    planner.type("Cash\t2024\t2\n")
    planner.press("Shift+Right", "Shift+Right", "Ctrl+D")
    planner.click("Fill in the empty years of 2 fields")
    before = crops(planner, "West")
    assert [before[year][0] for year in sorted(before)] == ["soybean", "corn-grain"] * 2
    planner.click("Roll the plan on to 2028")
    assert crops(planner, "West")[2028] == ("soybean", 55, None) and planner.book.form(Season).year.value == 2028
    planner.press("Ctrl+Z")
    assert crops(planner, "West") == before and Season.year.raw(planner.book.form(Season)) is None


def test_another_rules_missing_year_leads_to_the_grid(planner):
    asking = (each for each in all_findings(planner.book) if each.subject_name == "West")
    finding = next(each for each in asking if "a row in Crops for West" in each.message)
    start, place = next((at, each) for at, each in enumerate(finding.places) if each.field is None)
    planner.window.open.go_to_finding(finding, start)
    planner.activate()
    planner.type("cs\n")
    assert planner.window.open.key == "rotations"
    assert crops(planner, "West") == {place.record.year.value: ("corn-silage", None, None)}


def test_a_narrowed_grid_offers_the_missing_crops_that_it_hides(planner):
    planner.fill(planner.book.form(GridView), first=2026)
    planner.click("Show the crops that are missing for 2024; 2025")
    assert GridView.first.raw(planner.book.form(GridView)) is None
