"""Filling an agency's blank in the window."""

import json

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from core.model.filings import Filing
from core.storage.workbook import blank_content, create_workbook
from reports.documents.registry import REPORTS
from tests.reports.forms.blanks import Sheet
from tests.support import example_content, page_texts

LEFT = Qt.MouseButton.LeftButton


def at(dialog, page, x, y):
    return dialog.pages.to_view(page).map(QPointF(x, y)).toPoint()


def pick(dialog, words):
    QTest.keyClicks(dialog.search, words)
    QTest.mouseClick(dialog.values.viewport(), LEFT, pos=dialog.values.visualItemRect(dialog.values.item(0)).center())


def test_a_blank_is_corrected_signed_and_remembered(user, tmp_path, certificates):
    sheet = Sheet()
    sheet.new_page("Worksheet 1")
    sheet.table("herd", ["Kind", "How many"], [""] * 3)
    sheet.signature("signature")
    (blank := tmp_path / "blank.pdf").write_bytes(sheet.pdf())
    create_workbook(path := tmp_path / "dairy.headland", example_content())
    user.open(path).visit("reports")
    user.page.choose(REPORTS["worksheet-1"])

    def correct(dialog):
        view = dialog.pages.viewport()
        QTest.mouseClick(view, LEFT, pos=at(dialog, *sheet.boxes["herd 1 How many"]))
        assert "Left empty" in dialog.chosen.text()
        pick(dialog, "head requested")
        user.click("Fill down", dialog)
        QTest.mousePress(view, LEFT, pos=at(dialog, 1, 60, 300))
        QTest.mouseRelease(view, LEFT, pos=at(dialog, 1, 300, 318))
        pick(dialog, "name of the person signing")
        QTest.mouseClick(view, LEFT, pos=at(dialog, *sheet.boxes["herd 1 Kind"]))
        QTest.keyClicks(dialog.focusWidget(), "nimal")
        assert dialog.values.count() == 0
        dialog.search.clear()
        QTest.keyClicks(dialog.focusWidget(), "animal type\r")
        assert "Takes: Animal type" in dialog.chosen.text()
        user.paths.append(tmp_path / "map.json")
        user.click("Save map…", dialog)
        user.click("Use this form", dialog)

    user.paths.append(blank)
    user.in_dialog(lambda: user.click("Fill the State's blank…"), correct)
    user.answers.append("Sign anyway")
    user.sign(certificates["applicant"])
    first = page_texts(user.page.preview.pages.content)[0]
    assert "985 223 166" in first and first.count("Example Operator") == 2
    assert [each.signed_by.value for each in user.book.rows(Filing)] == ["Example Applicant"]
    saved = (tmp_path / "map.json").read_text(encoding="utf-8")
    assert "Example" not in saved and "985" not in saved

    def look(dialog):
        assert json.loads(dialog.form.map.as_json()) == json.loads(saved)

    user.paths.append(blank)
    user.in_dialog(lambda: user.click("Fill the State's blank…"), look)
    user.answers.append("Start again")
    user.click("Use Headland's own pages")
    user.wait_until(lambda: bool(user.page.preview.pages.content) and not user.page.own_pages.isVisible())
    assert "Continuation" not in " ".join(page_texts(user.page.preview.pages.content))


def test_the_farmers_plan_offers_no_state_blank(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", blank_content(["spreading"], ["season-plan"]))
    user.open(path).visit("document-season-plan")
    assert (user.page.report.name, user.page.fill.isVisible()) == ("season-plan", False)
