"""A job in the window: its numbered steps, its document, and taking on another."""

from datetime import date

import pytest

from core.model.book import Settings
from core.programs.catalog import jobs_of
from worksheets.catalog import CATALOG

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
