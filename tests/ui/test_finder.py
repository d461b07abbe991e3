"""Ctrl+K, and following a failure to all of its entries, in the real window."""

from PySide6.QtWidgets import QApplication

from core.model.edits import Edit
from core.programs.catalog import all_findings, jobs_of
from core.programs.searching import Kind
from core.rules.verdicts import Status
from core.storage.workbook import blank_content, create_workbook
from ui.shell.marks import marks_of
from ui.widgets.blocks import InputLine
from ui.widgets.table_view import TableView
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure


def find(user, text):
    user.press("Ctrl+K")
    finder = QApplication.activePopupWidget()
    user.type(text)
    user.wait_until(lambda: not finder.is_reading)
    return finder


def focused_place(user):
    widget = user.focus
    while not isinstance(widget, TableView | InputLine):
        widget = widget.parent()
    if isinstance(widget, InputLine):
        return widget.editor.place.key
    return widget.cells.look(widget.currentIndex().row(), widget.currentIndex().column()).key


def test_the_keyboard_reaches_rows_entries_citations_and_commands(user, dairy_path):
    user.open(dairy_path)
    structure, name = user.book.rows(Structure)[-1], "<b>Zebra</b> & co"
    user.window.session.apply(Edit(user.book, "Rename").set(structure, Structure.key[0], name))
    finder = find(user, "zebra")
    assert name in finder.results.item(0).text()
    user.press("Return")
    assert focused_place(user)[:2] == (Structure.table, structure.id)

    before = user.focus
    finder = find(user, "qqqq")
    user.press("Return")
    assert finder.hint.text() == "Nothing matches."
    user.press("Esc")
    assert user.focus is before

    finder = find(user, "county")
    wanted = finder.listed[1]
    user.press("Down", "Return")
    assert user.window.open.key == wanted.page

    user.press("Ctrl+K")
    user.type("legal name\n")
    assert "name" in focused_place(user)[2]

    kinds = [hit.kind for hit in find(user, "atcp 51.14 (1)").listed]
    user.press(*["Down"] * kinds.index(Kind.RULE), "Return")
    assert "ATCP 51.14(1)" in user.findings and user.page.sheet.short.endswith("Odor")

    assert "Redo" not in [hit.title for hit in find(user, "redo").listed]
    user.press("Esc")
    find(user, "undo rename")
    user.press("Return")
    assert "Zebra" not in user.book.name(structure)


def test_a_failure_marks_all_its_entries_and_leads_to_each_across_pages(user):
    user.window.open_example("dairy-draft")
    user.activate()
    workspace, findings = user.window.open, all_findings(user.book)
    failure = next(
        each
        for each in findings
        if each.status is Status.NOT_MET and len({place.record.table for place in each.places}) > 2
        if len(each.places) > 4
    )
    marks = marks_of(findings)
    assert {marks[place.key].status for place in failure.marked} == {Status.NOT_MET}

    workspace.go_to_finding(failure)
    panel, pages = workspace.panel, set()
    panel.follow(f"entries:{panel.findings.index(failure)}/0")
    for index, place in {place.record.table: (index, place) for index, place in enumerate(failure.places)}.values():
        panel.follow(f"entry:{len(panel.findings)}/{index}")
        if user.window.saved.text().startswith(user.book.describe(place)):
            continue
        assert focused_place(user) == place.key
        assert panel.isVisible() and f"of {len(failure.places)}" in user.findings
        pages.add(workspace.key)
    assert len(pages) > 1
    panel.follow(f"entries:{len(panel.findings)}")
    assert "Entries 1 to" not in user.findings


def test_what_the_job_leaves_out_is_reached_and_its_job_named(user, tmp_path):
    create_workbook(path := tmp_path / "pond.headland", blank_content(["siting"], ["storage-certification"]))
    user.open(path)
    hit = find(user, "odor").listed[0]
    assert hit.job is CATALOG.jobs["application"]
    user.answers.append("Take on that job")
    user.press("Return")
    assert user.window.open.key == hit.page
    assert hit.job in jobs_of(user.book) or hit.job.title in user.window.saved.text()
