"""A job in the window: its numbered steps, its document, and taking on another."""

from datetime import date

import pytest
from PySide6.QtWidgets import QApplication, QComboBox

from core.model.book import Settings
from core.model.explanations import Explanation
from core.programs.catalog import jobs_of
from tests.ui.counting import CountedJob
from ui.widgets.blocks import TableBlock
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.structures import Design, Storage

STORAGE, APPLICATION = CATALOG.jobs["storage-certification"], CATALOG.jobs["application"]


def start(user, tmp_path, job):
    user.activate()
    user.paths.append(tmp_path / "job.headland")
    user.click(f"{job.title}…")
    return user.window.open


@pytest.mark.parametrize("job", [STORAGE, CATALOG.jobs["plan-of-operation"]], ids=lambda job: job.name)
def test_next_leads_through_the_numbered_steps_to_the_document(user, tmp_path, job):
    space = start(user, tmp_path, job)
    steps = job.steps_in(user.book)
    assert f"Covers only: {job.title}." in user.page.scope.text()
    assert job is not STORAGE or f"{job.title}: 0 of " in user.page.scope.text()
    user.visit(steps[0].key)
    for number, step in enumerate(steps, 1):
        assert (space.key, space.sidebar.currentItem().text().split(". ")[0]) == (step.key, str(number))
        assert space.step_bar.position.text() == f"Step {number} of {len(steps) + 1}"
        space.step_bar.next.click()
    assert (user.page.report.name, space.step_bar.next.isHidden()) == (job.reports[0], True)
    assert "site-map" in space.sidebar.lines


def test_a_step_comes_and_goes_with_an_answer_and_the_focus_stays(user, tmp_path, monkeypatch):
    waiting = APPLICATION.steps[-1]
    only_if = {**APPLICATION.only_if, waiting: lambda book: book.form(Settings).as_of.value is not None}
    monkeypatch.setitem(vars(APPLICATION), "only_if", only_if)
    monkeypatch.setitem(vars(APPLICATION), "answers_to", ())
    space = start(user, tmp_path, APPLICATION)
    assert waiting.key not in space.sidebar.lines
    user.page.focus_on(user.book.form(Settings).as_of.place.key)
    editor = user.focus
    user.type("1/8/2026")
    space.session.settle()
    assert (waiting.key in space.sidebar.lines, user.focus, space.sidebar.key) == (True, editor, "overview")
    space.go_to(waiting.key)
    space.session.undo()
    assert space.sidebar.key == waiting.key
    space.go_to("overview")
    assert waiting.key not in space.sidebar.lines


def test_another_job_is_taken_on_and_undone_and_every_page_can_be_shown(user, tmp_path):
    space = start(user, tmp_path, STORAGE)
    alone = list(space.sidebar.lines)
    space.session.set(user.book.form(Settings).as_of.place, date(2026, 1, 8))
    user.window.jobs()[APPLICATION.title]()
    assert jobs_of(user.book) == [STORAGE, APPLICATION]
    listed = [line.key for part in user.window.open.sidebar.parts for line in part.lines]
    assert len(listed) == len(set(listed)) and {step.key for step in APPLICATION.steps_in(user.book)} <= set(listed)
    user.window.session.undo()
    assert list(user.window.open.sidebar.lines) == alone
    user.window.jobs()["Show every page"]()
    assert {sheet.key for sheet in CATALOG.programs["siting"].sheets} <= set(user.window.open.sidebar.lines)
    assert user.book.form(Settings).as_of.value == date(2026, 1, 8)


def test_printing_from_a_worksheet_opens_that_worksheet(user, blank_path):
    user.open(blank_path).visit("worksheet-4")
    user.press("Ctrl+P")
    assert user.page.report.name == "worksheet-4"


def test_file_new_starts_the_job_that_is_picked(user, tmp_path):
    def pick(dialog):
        dialog.findChild(QComboBox).setCurrentText(STORAGE.title)
        user.click("OK", dialog)

    user.paths.append(tmp_path / "new.headland")
    user.in_dialog(lambda: user.choose("File", "New"), pick)
    assert jobs_of(user.book) == [STORAGE]


def test_a_step_with_no_finding_is_ticked_once_it_is_filled(user, tmp_path):
    job = CountedJob(user, tmp_path, STORAGE.name)
    job.on_to("storage-list")

    def status():
        return user.window.open.sidebar.lines["storage-list"].toolTip()

    assert status() == "1 needs input"
    pond = job.add(Structure, name="Pond", kind="Waste storage")
    assert status() == ""
    job.fill(pond, stage="Existing")
    job.fill(job.slot(Design, pond), shape="Rectangular pond", roofed="No")
    job.fill(pond, material="Concrete")
    assert status() == ""
    job.fill(job.slot(Storage, pond), days_needed=180)
    assert status() == "Met"


def test_a_table_shows_the_title_that_messages_use_unless_its_heading_has_it(user, tmp_path):
    space = start(user, tmp_path, CATALOG.jobs["plan-of-operation"])
    for key, title in (("sizing", "Windrows and piles"), ("tier", "")):
        space.go_to(key)
        assert user.page.findChild(TableBlock).caption.text() == title


def test_a_tall_table_has_its_room_at_once(user, tmp_path):
    start(user, tmp_path, STORAGE).go_to("storage-herd")
    for _ in range(3):
        QApplication.processEvents()
    table = user.page.findChild(TableBlock)
    assert table.view.geometry().bottom() < table.search.y()


def test_history_names_a_note_by_its_finding(user, tmp_path):
    job = CountedJob(user, tmp_path, STORAGE.name)
    job.on_to("storage-list")
    pond = job.add(Structure, name="Pond")
    rule = STORAGE.steps[0].rules[0]
    assert user.book.name(user.book.slot(Explanation, rule.id, pond.id)) == f"{rule.title} · Pond"
    assert user.book.name(user.book.slot(Explanation, rule.id, "")) == rule.title


def test_the_overview_puts_no_worksheets_number_on_a_step(user, tmp_path):
    start(user, tmp_path, APPLICATION)
    names = [link.text() for link, _ in user.page.lines.values()]
    assert "Odor" in names and not any(name[0].isdigit() for name in names)


def test_a_document_that_nobody_signs_offers_nothing_about_signing(user, tmp_path):
    start(user, tmp_path, CATALOG.jobs["season-plan"])
    user.visit("document-season-plan")
    page = user.page
    user.wait_until(lambda: "not signed" in page.standing.text())
    assert not any(each.isVisible() for each in (page.sign, page.verify, page.returned, page.scan, page.fill))
    assert page.save.isVisible()
