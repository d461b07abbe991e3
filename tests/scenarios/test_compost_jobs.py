"""The compost operator's jobs: from an empty workbook to a signed plan, and records from files."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.model.filings import Filing
from core.model.records import inputs
from core.programs.catalog import all_findings
from tests.support import PASSWORD, pdf_bytes
from tests.worksheets.compost.support import example, in_tier
from tests.worksheets.support import ADVICE, MET, NOT_APPLICABLE
from ui.pages.overview import sheet_status
from ui.widgets.table_view import TableView
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.pages.monitoring import MONITORING
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.records.location import Feature, Separation, Setting
from worksheets.compost.records.logs import Reading
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.plan import Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Tier
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.windrows import Pile

SAMPLES = {
    "feedstocks": """Material,Type,Moisture (%),Carbon (%),Nitrogen (%),pH,Bulk density (lb/cy),Source
Cafeteria scraps,Food residuals,69,36,2.4,5.2,1585,Laboratory report 26-0412
Fall leaves,Yard residuals,38,48.6,0.9,6.1,450,Laboratory report 26-0413
Ground pallets,Clean chipped wood,40,50.4,0.09,5.8,530,Laboratory report 26-0414""",
    "mixes": """Mix,Material,Wet weight (lb)
Autumn mix,Cafeteria scraps,12000
Autumn mix,Fall leaves,9000
Autumn mix,Ground pallets,2500""",
    "batches": """Batch,Method,Start date,Class A,Kept aerobic,Insulated
Pile 26-B,Aerated static pile,7/1/2026,yes,yes,yes""",
    "temperatures": """Batch,Date,Time,Probe,Temperature (°F),Turned
Pile 26-B,7/1/2026,7:30 AM,1,131,no
Pile 26-B,7/2/2026,7:30 AM,1,144,no
Pile 26-B,7/3/2026,7:30 AM,1,147,no
Pile 26-B,7/4/2026,7:30 AM,1,139,no""",
}
LOGGER = "Date Time,Temp (°C)\n07/05/2026 00:00:00,55\n2026-07-05T13:30:00,54.9\n"


def describe_the_site(user):
    book = user.book
    user.go_to_table(Feedstock)
    user.type("Scraps\tFood\tB\t400\t500\nLeaves\tLe\tB\t900\t300\n")
    user.fill(book.form(Operation), all_listed="y", new_or_expanded="y", on_farm="n", permitted_farm="n")
    assert tier_of(book).value is Tier.SSCM
    user.fill(book.form(Setting), in_floodplain="n", screened="n")
    user.go(book.slot(Separation, next(iter(Feature))).distance)
    user.type("20000\n" * len(Feature))
    user.go(book.form(Practice).surface_water)
    user.type("y\t" * (len(Practice.fields) - 4) + "0\t")
    user.go_to_table(Pile)
    user.type("Rows\tCom\tPar\t4\t150\t14\t6\t12\n")
    for name, stage, length in (("Bay", "St", 20), ("Curing", "Cu", 20), ("Stock", "Fi", 100)):
        user.type(f"{name}\t{stage}\tPar\t1\t{length}\t14\t6\t12\n")
    user.fill(book.form(Pad), working_area=20_000)
    user.fill(book.form(Practice), room="y")


def solve_a_mix(user):
    book = user.book
    scraps, leaves = book.rows(Feedstock)
    user.fill(scraps, literature="Food w", ph=5, density=1500, source="Example test")
    user.fill(leaves, literature="Leaves, c", ph=6, source="Example test")
    user.go_to_table(Ingredient)
    user.type("Mix\tS\t1000\t\t1000\nMix\tL\t10\t\t5000\n")
    assert "Not met" in user.findings
    user.fill(book.slot(Mix, "Mix"), ph="5.5", target_ratio=30)
    user.click("Use these amounts")
    # 1,000 lb × 0.31 × (30 × 2.4 − 36) ÷ (0.62 × (48.6 − 30 × 0.9))
    assert round(book.rows(Ingredient)[1].weight.value) == 833
    assert "Not met" not in user.findings


def write_the_plan(user, drawing):
    form, narrative = user.book.form, user.book.form(Narrative)
    user.go(form(Site).street)
    user.type("1 Example Rd\tExample\tExample\t53000\t7\t10\tE\t22\tSE\t")
    for entry in inputs(narrative, omit=[Narrative.pad]):
        if entry.place.field in (Narrative.drawings, Narrative.storm_water):
            user.attach(entry, drawing)
        else:
            user.enter(entry, "y")
    user.fill(form(Letter), to="DNR", request="Please approve it.", inspected="4/15/2025")
    user.fill(form(Applicant), legal_name="Example LLC", contact="Example", phone="555-0100")
    user.fill(form(Applicant), signer="Example Applicant", signer_title="Manager")


def test_from_an_empty_workbook_to_a_signed_plan(user, tmp_path, certificates, headland):
    (drawing := tmp_path / "drawing.pdf").write_bytes(pdf_bytes())
    user.paths.append(tmp_path / "yard")
    user.click("New compost workbook…")
    describe_the_site(user)
    solve_a_mix(user)
    write_the_plan(user, drawing)
    assert [str(finding) for finding in all_findings(user.book) if finding.status.is_open] == []

    def sign(dialog):
        dialog.certificate.setText(str(certificates["applicant"]))
        QTest.keyClicks(dialog.password, PASSWORD)
        user.click("Sign", dialog)

    user.visit("reports")
    user.in_dialog(lambda: user.click("Sign…"), sign)
    assert user.book.rows(Filing)[-1].awaiting.value is None
    user.paths.append(plan := tmp_path / "plan.pdf")
    user.click("Save PDF…")
    assert (headland("verify", plan).status, headland("check", plan).status) == (0, 0)


def test_a_loggers_file_is_given_its_batch_in_the_dialog(user, tmp_path):
    (path := tmp_path / "logger.csv").write_text(LOGGER, encoding="cp1252")
    user.click("Open “compost”")
    user.visit("temperatures")

    def steps(dialog):
        user.paths.append(path)
        user.click("Choose a file…", dialog)
        assert not dialog.confirm.isEnabled()
        assert dialog.outcome.toPlainText() == "Answer “Batch for every row” above."
        QTest.keyClicks(dialog.questions["Batch for every row"], "P")
        user.click("Import", dialog)

    user.in_dialog(lambda: user.click("Import…"), steps)
    last = user.book.rows(Reading)[-1]
    assert [user.book.text(each) for each in (last.batch, last.date, last.time, last.celsius)] == [
        "Pile 26-C",
        "Jul 5, 2026",
        "1:30 PM",
        "54.9",
    ]


def test_enter_imports_a_file_that_needs_no_correction(user, tmp_path):
    (path := tmp_path / "readings.csv").write_text("Batch,Date,Temperature (°F)\nPile 26-C,7/30/2026,123\n", "utf-8")
    user.click("Open “compost”")
    user.visit("temperatures")

    def steps(dialog):
        user.paths.append(path)
        user.click("Choose a file…", dialog)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    user.in_dialog(lambda: user.click("Import…"), steps)
    assert user.book.rows(Reading)[-1].fahrenheit.value == 123


def test_a_log_opens_at_its_newest_rows(user, qtbot):
    user.click("Open “compost”")
    user.visit("temperatures")
    bar = user.window.open.page.findChildren(TableView)[-1].verticalScrollBar()
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0, timeout=60_000)


def test_a_space_after_a_whole_choice_keeps_it(user):
    user.click("Open “compost”")
    user.go(user.book.rows(Feedstock)[0].type)
    user.type("leaves \t")
    assert user.book.rows(Feedstock)[0].type.text == "Leaves"


def test_a_page_is_ticked_only_when_it_is_done():
    assert sheet_status(in_tier("3").book, PLAN) is NOT_APPLICABLE
    assert sheet_status(example().book, MONITORING) is ADVICE
    assert sheet_status(example().book, PLAN) is MET


def test_a_workbook_takes_on_a_second_program(user, dairy_path):
    user.open(dairy_path).window.programs()["Add compost"]()
    user.visit("tier")
    user.press("Ctrl+Z")
    assert "tier" not in user.window.open.sidebar.lines


@pytest.fixture
def imported(headland, tmp_path):
    headland("new", book := tmp_path / "yard.headland", "--program", "compost")

    def load(table, text, *options):
        (data := tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return headland("import", book, table, data, *options)

    assert [load(table, text).status for table, text in SAMPLES.items()] == [0, 0, 0, 0]
    return book, load


def test_the_sample_tables_import_with_no_mapping(headland, imported):
    checked = headland("check", imported[0], "--json", "--all", "--as-of", "2026-12-01").json
    assert [round(float(checked["figures"][key]), 2) for key in ("mix_moisture", "mix_carbon_nitrogen")] == [
        54.04,
        34.13,
    ]
    process = next(each for each in checked["findings"] if each["rule"] == "compost.class-a-process")
    assert (process["citation"], process["status"]) == ("NR 502.12(16)(b)2.", "met")


def test_a_log_appends_and_warns_of_duplicates(imported):
    again = imported[1]("temperatures", SAMPLES["temperatures"])
    assert (again.status, "4 of these rows repeat" in again.out) == (0, True)


def test_a_logger_needs_its_batch_and_its_unit(imported):
    load = imported[1]
    assert "“Batch”" in load("temperatures", LOGGER).err
    assert (
        "°F) or Temperature (°C)" in load("temperatures", LOGGER.replace(" (°C)", ""), "--set", "Batch=Pile 26-B").err
    )
    assert "no row named" in load("temperatures", LOGGER, "--set", "Batch=Other").err
    assert load("temperatures", LOGGER, "--set", "Batch=Pile 26-B").status == 0


def test_the_example_checks_clean_and_exports_a_chosen_year(headland, tmp_path):
    headland("new", book := tmp_path / "yard.headland", "--example", "compost")
    assert headland("check", book).status == 0
    export = ("export", book, pdf := tmp_path / "annual.pdf", "--report", "compost-annual")
    assert "2026, 2027" in headland(*export, "--for", "1999").err
    assert headland(*export, "--for", "2026").status == 0
    assert {each["subject"] for each in headland("check", pdf, "--json", "--all").json["findings"]} == {"", "2026"}


def test_replacing_one_batchs_readings_leaves_the_others(imported):
    load = imported[1]
    load("batches", "Batch\nOther")
    assert " 0 removed" in load("temperatures", LOGGER, "--set", "Batch=Other", "--replace").out
    assert " 4 removed" in load("temperatures", LOGGER, "--set", "Batch=Pile 26-B", "--replace").out
