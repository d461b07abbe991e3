"""A reviewer rechecks a filing; a planner compares, tries changes and looks over every client."""

import json
import shutil
from contextlib import closing
from datetime import date
from decimal import Decimal

import pytest
from icalendar import Calendar
from PySide6.QtWidgets import QLabel

from core.model.edits import Edit
from core.rules.law import rule_tables
from core.storage import reviews
from core.storage.workbook import Workbook
from tests.support import page_texts, with_appended_page
from tests.ui.test_finder import find
from ui.widgets.table_view import TableView
from worksheets.catalog import CATALOG
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.structures import Stage, Structure
from worksheets.siting.records.approval import EarlierApproval
from worksheets.siting.records.deadlines import Outcome, Timeline


def cows(book):
    return next(each for each in book.rows(HerdGroup) if each.id == "dairy-cows")


def edited(path, change):
    with closing(Workbook(path, CATALOG)) as workbook:
        workbook.apply(change(workbook.book, Edit(workbook.book, "Change")))
    return path


def with_lighter_calves(book, edit):
    table = rule_tables(book)["atcp51-approval.animal_unit_factors"]
    typed = {("dairy-calves", "value"): "0.1"}
    return edit.put(reviews.local_values(book, table, typed, "Example Planner", "12/1/2026", "Town code"))


def words_on(widget):
    cells = (
        view.cells.look(down, across).text
        for view in widget.findChildren(TableView)
        for down in range(view.cells.rowCount())
        for across in range(view.cells.columnCount())
    )
    return " | ".join([*(each.text() for each in widget.findChildren(QLabel)), *cells])


@pytest.fixture
def filing(headland, dairy_path, certificates):
    """Signed by the applicant alone, with calves counted at 0.1 instead of 0.2."""
    headland("export", edited(dairy_path, with_lighter_calves), pdf := dairy_path.with_name("filing.pdf"))
    assert headland("sign", pdf, "--role", "applicant", "--certificate", certificates["applicant"]).status == 0
    return pdf


def test_the_reviewer_sees_who_signed_and_what_was_changed(user, filing, tmp_path):
    user.open(filing)
    shown = words_on(user.page)
    assert "Example Applicant" in shown and "0.1 (" in shown
    assert (animal_units(user.book).value, user.window.session.editable) == (Decimal("1783.9"), False)
    for key in list(user.window.open.sidebar.lines):
        user.window.open.go_to(key)
    assert not user.page.confirm.isEnabled()
    user.choose("File", "Save a copy")
    assert "only part" in user.told()
    user.window.open.go_to("overview")
    for button, wanted in (
        ("Completeness letter…", ["not yet complete", "The engineer's signature", "you used 0.1"]),
        ("Notice to neighbors…", ["Example County Zoning has received", "2 miles"]),
    ):
        user.paths.append(letter := tmp_path / f"{button[:6]}.pdf")

        def fill(dialog):
            next(iter(dialog.lines.values())).setText("Example County Zoning")
            user.click("Save PDF…", dialog)

        user.in_dialog(lambda button=button: user.click(button), fill)
        text = " ".join(page_texts(letter.read_bytes()))
        assert [each for each in wanted if each not in text] == []


def test_the_reviewer_trusts_the_signers_certificate_and_no_other(user, headland, dairy_path, certificates):
    edited(dairy_path, lambda book, edit: edit.set(book.form(Applicant), Applicant.signer, "Example Applicant"))
    headland("export", dairy_path, filing := dairy_path.with_name("filing.pdf"))
    headland("sign", filing, "--role", "applicant", "--certificate", certificates["applicant"])
    user.open(filing)
    user.paths.append(certificates["engineer"].with_suffix(".crt"))
    user.click("Trust a certificate…")
    assert "vouches for no more" in user.told() and "signer trusted" not in words_on(user.page)
    user.paths.append(certificates["applicant"].with_suffix(".crt"))
    user.click("Trust a certificate…")
    assert "signer trusted" in words_on(user.page) and "not fully signed" in words_on(user.page)
    assert "signer trusted" not in words_on(user.open(filing).page)


def test_review_on_the_command_line(headland, filing):
    result = headland("review", filing, "--json")
    assert (result.status, result.json["signers"]) == (1, ["Example Applicant"])
    assert [(each["old"], each["new"][:3]) for each in result.json["changed_values"]] == [("0.2", "0.1")]
    filing.write_bytes(with_appended_page(filing.read_bytes()))
    assert headland("review", filing, "--json").json["status"] == "altered"


def test_the_letter_names_a_missing_entry(headland, dairy_path, tmp_path):
    edited(dairy_path, lambda book, edit: edit.set(book.form(Applicant), Applicant.legal_name, None))
    headland("export", dairy_path, pdf := tmp_path / "draft.pdf")
    headland("review", pdf, "--letter", letter := tmp_path / "letter.pdf")
    assert "legal name" in " ".join(page_texts(letter.read_bytes())).lower()


def test_the_review_names_a_typed_distance_that_the_map_does_not_bear_out(headland, tmp_path):
    headland("new", path := tmp_path / "mapped.headland", "--example", "dairy")
    edited(path, lambda book, edit: edit.set(book.called(Structure, "Pond A")[0], Structure.road, Decimal(9000)))
    headland("export", path, pdf := tmp_path / "draft.pdf")
    _, said, _ = headland("review", pdf, "--letter", letter := tmp_path / "letter.pdf")
    (listed,) = json.loads(headland("review", pdf, "--json")[1])["map_differences"]
    for words in (" ".join(" ".join(page_texts(letter.read_bytes())).split()), said, listed):
        assert "Pond A. To a road (ft): 9,000 is typed, and the map gives" in words


@pytest.fixture
def grown(dairy_path):
    copy = shutil.copy(dairy_path, dairy_path.with_stem("grown"))
    return edited(copy, lambda book, edit: edit.set(cows(book), HerdGroup.head, Decimal(1185)))


def test_diff(headland, dairy_path, grown):
    assert headland("diff", dairy_path, dairy_path)[:2] == (0, "Nothing differs.\n")
    headland("export", dairy_path, pdf := dairy_path.with_suffix(".pdf"))
    assert headland("diff", pdf, dairy_path).status == 0
    for old in (dairy_path, pdf):
        result = headland("diff", old, grown, "--json")
        assert result.status == 1
        assert result.json["inputs"] == [
            {"where": "Herd · Milking and dry cows", "what": "Head", "old": "985", "new": "1,185"}
        ]
        assert ("1,783.9 AU", "2,063.9 AU") in [(each["old"], each["new"]) for each in result.json["figures"]]
        assert result.json["findings"]


def test_compare_in_the_window(user, dairy_path, grown):
    user.open(grown).paths.append(dairy_path)

    def look(dialog):
        assert dialog.tabs.tabText(2) == "Inputs (1)"
        assert [dialog.tabs.widget(2).item(0, across).text() for across in (2, 3)] == ["985", "1,185"]

    user.in_dialog(lambda: user.choose("Tools", "Compare"), look)


@pytest.mark.parametrize(("ending", "head"), [("Keep", 1185), ("Discard", 985)])
def test_what_if(user, headland, dairy_path, home, ending, head):
    user.open(dairy_path).choose("Tools", "What if")
    user.enter(cows(user.book).head, "1185")
    assert "1,783.9 AU → 2,063.9 AU" in user.window.open.bar.figures.text()
    assert headland("check", dairy_path, "--json").json["figures"]["animal_units"] == "1783.9"
    user.answers += ["Discard"] * (ending == "Discard")
    user.click(ending)
    assert (user.window.session.workbook.path, cows(user.book).head.value) == (dairy_path, head)
    assert not list(home.glob("trials/*"))
    if ending == "Keep":
        user.choose("Edit", "Undo")
        assert cows(user.book).head.value == 985


def test_closing_asks_about_changes_being_tried(user, headland, dairy_path):
    user.open(dairy_path).choose("Tools", "What if")
    user.enter(cows(user.book).head, "1185")
    user.answers += ["Cancel", "Keep"]
    assert not user.window.close()
    assert user.window.close()
    assert headland("check", dairy_path, "--json").json["figures"]["animal_units"] == "2063.9"


def test_an_expansion_starts_from_what_was_approved(user, dairy_path, tmp_path):
    user.open(dairy_path).choose("Tools", "Start an expansion")
    assert "approved application" in user.told()
    dates = user.book.form(Timeline)
    user.window.session.apply(
        Edit(user.book, "Decided")
        .set(dates, Timeline.outcome, Outcome.GRANTED)
        .set(dates, Timeline.decided, date(2026, 11, 30))
    )
    user.paths.append(path := tmp_path / "next.headland")
    user.choose("Tools", "Start an expansion")
    assert user.window.session.workbook.path == path
    assert {each.stage.value for each in user.book.rows(Structure)} == {Stage.EXISTING}
    assert user.book.rows(EarlierApproval)[-1].animal_units.value == Decimal("1783.9")
    assert user.book.form(Timeline).decided.value is None


@pytest.fixture
def clients(headland, tmp_path):
    (folder := tmp_path / "clients" / "north").mkdir(parents=True)
    headland("new", folder / "yard.headland", "--example", "compost")
    headland("new", folder.parent / "new.headland", "--program", "siting")
    (folder.parent / "broken.headland").write_bytes(b"not a workbook")
    return folder.parent


def annual_report_due(path):
    events = Calendar.from_ical(path.read_bytes()).walk("VEVENT")
    return [each.decoded("dtstart") for each in events if "Annual report for 2026" in each["summary"]]


def test_checking_a_folder(headland, clients):
    result = headland("check", clients, "--json", "--calendar", ics := clients / "due.ics")
    new, yard = map(json.loads, result.out.splitlines())
    assert (result.status, "broken.headland is not a Headland workbook" in result.err) == (2, True)
    assert (new["status"], yard["status"], yard["open"], yard["next_due"]["date"]) == (
        "needs_input",
        "met",
        0,
        "2027-03-01",
    )
    assert not ics.exists()
    (clients / "broken.headland").unlink()
    assert headland("check", clients, "--calendar", ics).status == 1
    assert annual_report_due(ics) == [date(2027, 3, 1)]


def test_the_page_of_clients(user, clients):
    user.paths += [clients, ics := clients / "due.ics"]
    user.click("All my clients…")
    table = user.window.centralWidget().table
    assert [table.item(down, 0).text() for down in range(3)] == ["Cannot be read", "new", "Example Compost Yard"]
    assert table.item(2, 3).text().startswith("Mar 1, 2027")
    user.click("Export due dates…")
    assert annual_report_due(ics) == [date(2027, 3, 1)]
    table.setCurrentCell(2, 0)
    user.click("Open")
    assert user.window.session.workbook.path.name == "yard.headland"


def test_a_reviewer_finds_a_page_by_its_name(user, filing):
    user.open(filing)
    user.activate()
    find(user, "worksheet 2 odor")
    user.press("Return")
    assert user.window.open.key == "worksheet-2"
