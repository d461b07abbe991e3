"""The planner's job at a permitted dairy, from an empty workbook to a signed spreading log."""

import pypdfium2
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from core.rules.verdicts import Status
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Regime
from worksheets.shared.site.people import Applicant
from worksheets.spreading.records.applications import Application, Today
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Source
from worksheets.spreading.rules.advice import Answer, advice

FIELDS = """Field,Acres,Slope (%),Soil texture,Silurian bedrock,Depth to bedrock (ft),Soil test P,Long-term no-till
01,38.5,2,Silt loam,no,25,42,no
Ledge north,22,3,Loam,yes,2.5,41,no
Ledge south,9.4,4,Sandy loam,yes,1.5,35,yes
"""
SOURCES = """Source,Form,Solids (%),Total N,Total P2O5,Total K2O,Analysis unit
Main pond,Liquid,6,24,8,21,lb/1000 gal
Calf pack,Solid,33,9,4,7,lb/ton
"""
APPLICATIONS = """\
Date,Field,Acres,Source,Amount,Unit,Method,Hours to incorporation,Depth (in),Pre-tillage,Established crop,Frozen ground
5/4/2025,Ledge north,22,Main pond,"198,000",gal,Injected,,4,yes,no,no
5/5/2025,Ledge south,9.4,Calf pack,94,ton,Incorporated,20,3,no,no,no
"""


def bring_in(user, kind, path, text):
    def steps(dialog):
        user.click("Choose a file…", dialog)
        user.click("Import", dialog)

    path.write_text(text, encoding="utf-8")
    user.paths.append(path)
    user.go_to_table(kind)
    table = user.focus
    while not table.findChildren(QPushButton):
        table = table.parent()
    user.in_dialog(lambda: user.click("Import…", table), steps)


def describe_the_farm(user, folder):
    plan = user.book.form(Plan)
    user.fill(user.book.form(Regime), permitted="y")
    user.fill(plan, sited="n", livestock="y", current="y", since=2025, strategy="P", laboratory="y", approved="y")
    user.fill(user.book.form(Applicant), legal_name="Example Dairy LLC")
    user.fill(user.book.form(Applicant), signer="Example Applicant", signer_title="Owner")
    for kind, text in ((CropField, FIELDS), (Source, SOURCES), (Application, APPLICATIONS)):
        bring_in(user, kind, folder / f"{kind.table}.csv", text)
    user.fill(plan, pathogens="y", backfilled="y", wells="y", banks="y")
    for source in user.book.rows(Source):
        user.fill(source, animal="D")
    for field in user.book.rows(CropField):
        user.fill(field, tenure="O", water_table=72, bedrock_found="Bo", ranked="y", clear=2100, features="None")
        user.fill(field, tested="10/20/2024", samples=8, organic_matter=3, soil_group="Loamy, h", leaching="None")
        user.fill(field, soil_loss=2, tolerable=3, p_index=2, rotation_start=2025, rotation_years=1)
        user.go_to_table(CropYear)
        user.type(f"{field.name.text}\t2025\tCorn s\t20\n")
        user.fill(user.book.rows(CropYear)[-1], p_index=2, previous="Corn s", carryover=0)


def ask_and_log(user):
    user.fill(user.book.form(Today), date="5/6/2025", frozen="n", snow=0, soil="D", soil_temperature=55, rain=0)
    user.fill(user.book.form(Today), source="M", method="Inj", depth=4, pre_tillage="y", inhibitor="n")
    home, north, south = (advice(user.book, field) for field in user.book.rows(CropField))
    # Corn needs 165 lb of N at the default price ratio, and 1,000 gal injected supplies half of its 24 lb.
    assert (home.answer, home.rate.value, home.left.value) == (Answer.GO, 13_750, 529_375)
    # Thin loam may take 13,500 gal an acre in a year, and has had 9,000.
    assert (north.answer, north.rate.value, south.answer) == (Answer.CONDITIONS, 4_500, Answer.NO)
    user.fill(user.book.form(Today), field="01", amount="385,000")
    assert user.focus.text() == "Log 385,000 gal on all 38.5 acres of 01"
    assert user.focus.visibleRegion().boundingRect() == user.focus.rect()
    user.press("Return")
    assert user.focus.accessibleName().startswith("Amount")
    assert advice(user.book, user.book.rows(CropField)[0]).rate.value == 13_750 - 10_000


def annotate(user, action, status, words):
    """Write the same words beside each finding of one status."""

    def steps(dialog):
        QTest.keyClicks(dialog.focusWidget(), words)
        user.click("OK", dialog)

    user.visit("applications")
    panel = user.window.open.panel
    numbers = [number for number, finding in enumerate(panel.findings) if finding.status is status]
    for number in numbers:
        user.in_dialog(lambda link=f"{action}:{number}": panel.browser.anchorClicked.emit(link), steps)
    return [panel.findings[number].citation for number in numbers]


def sign(user, certificate):
    user.visit("reports")
    user.wait_until(lambda: user.page.report.name == "spreading-log" and user.page.standing.text() != "")
    user.sign(certificate)


def test_a_year_of_spreading_is_logged_explained_and_signed(user, tmp_path, certificates, headland):
    user.paths.append(tmp_path / "farm")
    user.click("New spreading workbook…")
    describe_the_farm(user, tmp_path)
    for row in user.book.rows(Application):
        user.fill(row, snow=0, soil="D", rain=0, ran_off="n")
    ask_and_log(user)
    north, south, home = user.book.rows(Application)
    user.fill(north, metered="y", weather="Clear")
    user.fill(south, loads=10, spreader=9.4)
    user.fill(home, metered="y", weather="Overcast", ran_off="n")

    # Ledge south has 18 in of soil where 24 are required, and its weather was never written down.
    assert annotate(user, "explain", Status.NOT_MET, "Wrong field") == ["NR 151.075(9)", "NR 243.14(2)(b)7."]
    assert annotate(user, "gap", Status.NEEDS_INPUT, "Ticket lost") == ["NR 243.19(2)(b)2., 3."]

    sign(user, certificates["applicant"])
    user.paths.append(pdf := tmp_path / "log.pdf")
    user.click("Save PDF…")
    assert headland("verify", pdf).status == 0
    text = " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf.read_bytes()))
    assert "DRAFT" not in text and "Example Dairy LLC" in text
    assert text.index("have not been checked against the published rule") < text.index("Summary by field")
    assert [words for words in ("385,000", "10,000", "9,000", "Wrong field", "Ticket lost") if words not in text] == []
