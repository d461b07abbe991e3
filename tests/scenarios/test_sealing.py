"""The signer sees all that bears on what they sign, and so does whoever receives it."""

import json
import shutil
import sqlite3
from contextlib import closing

from PySide6.QtTest import QTest

from core.model.book import Extent
from core.model.conflicts import Settlement
from core.model.edits import Edit
from core.rules.verdicts import Status
from core.storage.examples import example_content
from core.storage.workbook import Workbook, create_workbook
from reports.documents.embedded import embed, parse_embedded, read_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing.filings import fresh_pdf
from tests.support import RELEASED, page_texts
from tests.worksheets.map.support import draw, line
from tests.worksheets.support import finding, structure
from tools.entry import Typist
from ui.dialogs.signing import SignDialog
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.structures import PumpOut

REASON = "Surveyed on May 4. The drawn road is a farm lane."


def dairy():
    return Typist(example_content(CATALOG, "dairy"))


def without_the_november_pump_out():
    farm = dairy()
    pumped = farm.book.where(PumpOut, PumpOut.structure, structure(farm, "Pond B").id)
    farm.book.apply(Edit(farm.book, "").remove(*(each for each in pumped if "nov" in each.id)).changes())
    return farm


def with_a_road_drawn_too_near():
    """It is 340 ft from Pond B, which is typed as 390 ft from a road."""
    farm = dairy()
    draw(farm, "road", line((900, -470), (950, -470)))
    farm.enter(Structure, name="Pond B", road=390)
    return farm


def test_worksheet_4_prints_and_embeds_the_designs_failure_and_no_other_entry_for_it():
    farm = without_the_november_pump_out()
    printout = Printout(farm.book, REPORTS["worksheet-4"])
    pdf = fresh_pdf(printout, farm.files.__getitem__)
    assert "It first passes the operating level in February" in " ".join(page_texts(pdf))
    assert "Not every requirement is shown to be met" in page_texts(pdf)[0]
    filing = read_embedded(CATALOG, pdf, "it")
    assert list(map(str, filing.report.findings_of(filing.book))) == list(map(str, printout.findings))
    assert ("siting.storage-balance", "Pond B") in {(each.rule.id, each.subject_name) for each in printout.findings}
    assert "pump-outs" not in json.loads(filing.source)["tables"]


def test_the_sign_dialog_lists_it(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", without_the_november_pump_out().content())
    user.open(path).visit("reports")
    user.page.choose(REPORTS["worksheet-4"])
    user.wait_until(lambda: "It can be signed" in user.page.standing.text())
    seen = []
    user.in_dialog(lambda: user.click("Sign…"), lambda dialog: seen.append(dialog.covers.toPlainText()))
    assert "Not met (unverified table): It stays below its operating level · Pond B" in seen[0]
    assert "No finding is open" not in seen[0]


def test_the_sign_dialog_gives_the_words_of_the_seal(qtbot):
    issued = parse_embedded(CATALOG, embed(Printout(dairy().book, REPORTS["storage-as-built"]), 1), "it")
    qtbot.addWidget(dialog := SignDialog(None, b"", issued, ["storage-as-built-engineer"], 0))
    covers = dialog.covers.toPlainText()
    assert "• Example Engineer: I certify that this as-built report of Pond A was prepared by me" in covers
    assert covers.endswith("every deviation from the design.")


def test_an_answer_that_the_balance_contradicts_leads_to_the_balance(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", without_the_november_pump_out().content())
    user.open(path)
    workspace, sheets = user.window.open, CATALOG.sheets.values()
    user.visit(next(sheet.key for sheet in sheets if sheet.title.startswith("Worksheet 4")))
    number = next(index for index, each in enumerate(workspace.panel.findings) if "say otherwise" in each.message)
    workspace.panel.follow(f"go:{number}")
    assert user.page.sheet.title == "Days of storage and monthly balance"


def test_a_report_with_no_site_name_is_a_draft():
    farm = dairy()
    assert Printout(farm.book, REPORTS["worksheet-4"]).lacking == []
    farm.enter(Site, name=None)
    farm.enter(Applicant, legal_name=None)
    assert "The site has no name" in Printout(farm.book, REPORTS["worksheet-4"]).lacking[0]


def test_an_entry_is_kept_with_a_reason_in_the_window_and_the_signed_filing_prints_it(
    user, tmp_path, certificates, headland
):
    farm = with_a_road_drawn_too_near()
    assert finding(farm, "siting.storage-road-setback", "Pond B").status is Status.NEEDS_INPUT
    create_workbook(path := tmp_path / "farm.headland", farm.content())
    user.open(path).visit("setbacks")
    assert "390 ft as entered" in user.findings

    def give_reason(dialog):
        QTest.keyClicks(dialog.focusWidget(), REASON)
        dialog.accept()

    user.in_dialog(lambda: user.window.open.panel.follow("keep:0/0"), give_reason)
    assert "as entered" not in user.findings
    user.visit("overview")
    (kept,) = user.book.rows(Settlement)
    assert user.page.focus_on(kept.reason.place.key)
    user.window.close_workbook()
    assert headland("export", path, pdf := tmp_path / "application.pdf").status == 0
    for role in ("applicant", "planner", "engineer"):
        assert headland("sign", pdf, "--role", role, "--certificate", certificates[role]).status == 0
    assert REASON in " ".join(page_texts(pdf.read_bytes()))
    assert headland("check", pdf).status == 0


def test_a_kept_entry_is_announced_on_the_cover_and_marked_where_it_is_printed():
    farm = with_a_road_drawn_too_near()
    (conflict,) = finding(farm, "siting.storage-road-setback", "Pond B").verdict.turning.conflicts
    farm.book.apply(Edit(farm.book, "").enter(conflict.settlement, Settlement.reason, REASON).changes())
    cover, *pages = page_texts(fresh_pdf(Printout(farm.book, REPORTS["application"]), farm.files.__getitem__))
    assert "disagrees with (1 in all)" in cover
    assert "390 (kept)" in " ".join(pages)


def test_a_reason_that_has_lapsed_is_not_filed():
    farm = with_a_road_drawn_too_near()
    (conflict,) = finding(farm, "siting.storage-road-setback", "Pond B").verdict.turning.conflicts
    farm.book.apply(Edit(farm.book, "").enter(conflict.settlement, Settlement.reason, REASON).changes())
    farm.enter(Structure, name="Pond B", road=391)
    source = embed(Printout(farm.book, REPORTS["application"]), 1)
    assert REASON.encode() not in source
    assert parse_embedded(CATALOG, source, "it").book.extent is Extent.FILING


def test_a_format_1_workbook_is_marked_as_format_2_only_when_it_is_saved(tmp_path):
    path = shutil.copy(RELEASED / "format-1" / "dairy.headland", tmp_path / "farm.headland")

    def version():
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute("PRAGMA user_version").fetchone()[0]

    with closing(Workbook(path, CATALOG)) as workbook:
        before = workbook.content()
        assert version() == 1
        settlement = Settlement.new(entry="structures.road", kept="390", other="40", row="1", reason=REASON)
        workbook.apply(Edit(workbook.book, "Keep it").put(settlement))
    with closing(Workbook(path, CATALOG)) as workbook:
        after = workbook.content()
    assert version() == 2
    assert [each.to_json() for each in after.records if each.table != "settlements"] == [
        each.to_json() for each in before.records
    ]
    assert (after.files, after.history[:-1]) == (before.files, before.history)
    assert [each.reason.value for each in after.records if each.table == "settlements"] == [REASON]
