"""A planner's first two seasons for a ten-field client, from an empty workbook and a soil laboratory's file."""

from datetime import date

import pypdfium2

from core.model.book import Settings
from core.model.edits import Edit
from core.programs.catalog import all_findings
from tests.scenarios.test_spreading_job import bring_in
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.site.facility import Regime
from worksheets.spreading.records.applications import Application, Planned
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.rotations import FieldRotation, Rotation, RotationYear

NAMES = [f"{number:02}" for number in range(1, 11)]
LABORATORY = "LabID,LabSmplID,SmplDate,FarmName,FSAFarm,FieldName,pH,BpH,OM,K,Bray P1\n" + "".join(
    f"Example Lab,{name}-{sample},10/20/2025,Example Farm,,{name},{'6.9,N.R.' if n else '5.7,6.6'},3,110,{12 + 3 * n}\n"
    for n, name in enumerate(NAMES)
    for sample in range(4)
)
GROUND = {
    "Acres": 20,
    "Slope (%)": 3,
    "Soil texture": "Silt loam",
    "Tenure": "Owned",
    "Silurian bedrock": "no",
    CropField.bedrock.label: 25,
    CropField.water_table.label: 72,
    CropField.clear.label: 2100,
    "Features": "None of these",
    "Soil group": "high",
    "Nitrogen restriction": "None",
    "Soil loss": 2,
    "T": 3,
    "Average P Index": 2,
}
SOURCES = """Source,Form,Animal,Solids (%),Total N,Total P2O5,Total K2O,Analysis unit,Yearly amount
Pit,Liquid,cattle,6,24,8,21,lb/1000 gal,900000
"""
GALLONS = 900_000


def for_each_field(entries):
    rows = [("Field", *entries), *((name, *entries.values()) for name in NAMES)]
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def set_the_date(user, day):
    edit = Edit(user.book, "Set the date").set(user.book.form(Settings), Settings.as_of, date.fromisoformat(day))
    user.window.session.apply(edit)


def list_the_fields(user, folder):
    user.fill(user.book.form(Regime), permitted="n")
    user.fill(user.book.form(Plan), sited="n", livestock="y", current="y", since=2027, strategy="P", laboratory="y")
    for kind in (CropField, SoilSample):
        bring_in(user, kind, folder / "laboratory.csv", LABORATORY)
    assert [field.name.value for field in user.book.rows(CropField)] == NAMES
    assert len(user.book.rows(SoilSample)) == 40
    bring_in(user, CropField, folder / "fields.csv", for_each_field(GROUND))
    bring_in(user, Source, folder / "sources.csv", SOURCES)


def give_them_a_rotation(user):
    user.go_to_table(Rotation)
    user.type("Dairy\n")
    user.go_to_table(RotationYear)
    user.type("Dairy\t1\tcs\t20\nDairy\t2\tcg\t180\nDairy\t3\tsoy\t55\n")
    user.go(user.book.slot(FieldRotation, user.book.rows(CropField)[0]).rotation)
    user.type("Dairy\t2027\t1\n")
    user.press("Up", "Shift+Right", "Shift+Right", *["Shift+Down"] * 9, "Ctrl+D")
    user.click("Fill in the empty years of 10 fields")


def supply_the_soybeans_nitrogen(user):
    soybeans = [row for row in user.book.rows(CropYear) if row.crop.value == "soybean"]
    user.fill(soybeans[0], need=200, source="Example table")
    user.click("Use 200 lb N for 9 more rows of Soybeans with a goal of 55")
    assert [(row.need.value, row.source.value) for row in soybeans] == [(200, "Example table")] * 10


def why_nothing_is_proposed(user):
    said = []
    user.visit("season")
    user.in_dialog(lambda: user.click("Propose a plan…"), lambda box: said.append(box.tabs.widget(1).item(0, 1).text()))
    return said[0]


def propose(user):
    """The rows that it adds."""
    before = {row.id for row in user.book.rows(Planned)}
    user.visit("season")
    user.in_dialog(lambda: user.click("Propose a plan…"), lambda dialog: user.click("Make these changes", dialog))
    assert not any(each.is_adverse for each in all_findings(user.book))
    return [row for row in user.book.rows(Planned) if row.id not in before]


def printed(headland, path, report):
    headland("export", path, pdf := path.with_name(f"{report}.pdf"), "--report", report, "--for", 2027)
    return " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf.read_bytes()))


def test_two_seasons_are_planned_for_a_new_client(user, tmp_path, headland):
    headland("new", path := tmp_path / "client.headland", "--job", "season-plan")
    user.open(path)
    user.window.resize(1366, 768)
    set_the_date(user, "2026-12-01")
    list_the_fields(user, tmp_path)
    give_them_a_rotation(user)
    assert "10 fields lack entries" in (why := why_nothing_is_proposed(user)) and "more acres" not in why
    first = {"Year": 2027, "Previous crop": "Corn silage", "Other N credits": 0, "P Index": 2}
    bring_in(user, CropYear, tmp_path / "crops.csv", for_each_field(first))
    supply_the_soybeans_nitrogen(user)

    rows = propose(user)
    assert sum(row.total.value for row in rows) == GALLONS
    # Corn needs 165 lb of N, and 1,000 gal injected supplies half of its 24 lb: 13,750 gal, in steps of 500.
    assert max(row.rate.value for row in rows) == 13_500
    assert "All of the year's manure is placed" in printed(headland, path, "season-plan")
    assert "200 acres" in printed(headland, path, "nutrient-checklist")

    set_the_date(user, "2027-04-30")
    user.in_dialog(lambda: user.click("Log a planned application…"), lambda box: user.click("Move it to the log", box))
    assert [row.date.text for row in user.book.rows(Application)] == ["Apr 30, 2027"]
    user.visit("rotations")
    user.click("Roll the plan on to 2028")
    assert sum(row.total.value for row in propose(user)) == GALLONS
