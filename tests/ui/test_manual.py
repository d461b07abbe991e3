"""Help › Manual, and the links in the pages that it shows."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtTest import QTest

from ui import theme
from ui.dialogs import manual
from ui.dialogs.manual import Manual, address, file_at, render, topic_at
from worksheets.catalog import CATALOG

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted((ROOT / "docs").glob("*.md")))]


def press_f1(user):
    user.activate()
    user.press("F1")
    shown = user.window.findChild(Manual)
    assert QTest.qWaitForWindowActive(shown)
    return shown


def top_line(reader):
    return reader.cursorForPosition(QPoint(40, 12)).block().text()


@pytest.mark.parametrize("name", PAGES)
def test_every_link_anchor_and_picture_resolves(name):
    topic = topic_at(name)
    assert topic.headings
    inner = [url for url in topic.links if url.scheme() != "https"]
    assert [url.toString() for url in inner if not file_at(url)] == []
    anchored = (url for url in inner if url.hasFragment())
    assert [url.toString() for url in anchored if url.fragment() not in topic_at(url.path()[1:]).headings] == []
    assert [url.toString() for url in topic.pictures if QImage(str(file_at(url))).isNull()] == []


def test_the_contents_list_every_page_in_the_order_of_the_readme():
    listed = re.findall(r"^\| \[.*?\]\((docs/[^)#]*)\)", (ROOT / "README.md").read_text(encoding="utf-8"), re.M)
    assert manual.contents()[: len(listed) + 1] == ["README.md", *listed]
    assert sorted(manual.contents()) == sorted(PAGES)


JOB_PAGES = {
    "application": "siting",
    "checklist": "siting",
    "storage-certification": "storage",
    "season-plan": "planning",
    "spreading-logs": "spreading",
    "plan-of-operation": "compost",
    "compost-logs": "compost",
    "septage-logs": "septage",
}


@pytest.mark.parametrize("job", CATALOG.jobs.values(), ids=lambda job: job.name)
def test_a_jobs_page_names_its_button_and_each_step_as_the_window_does(job):
    text = " ".join((ROOT / "docs" / f"{JOB_PAGES[job.name]}.md").read_text(encoding="utf-8").split())
    steps = [step.step_name for step in job.steps if step.key != "map-layers"]
    assert f"**{job.title}…**" in text
    assert [step for step in steps if not re.search(rf"(\*\*|[|;] ){re.escape(step)}(\*\*| \||;)", text)] == []


def test_anchors_are_made_as_github_makes_them():
    text = "# `check --json`\n## A planner's files\n## NR 113.09, and more\n## Keys\n## Keys\n## Keys"
    anchors = ["check---json", "a-planners-files", "nr-11309-and-more", "keys", "keys-1", "keys-2"]
    assert list(render(text, address("docs/x.md")).headings) == anchors


def test_f1_opens_the_page_for_the_job_in_hand(user):
    assert press_f1(user).reader.name == "README.md"
    user.press("Esc")
    user.window.open_example("dairy")
    for key, page in {
        "overview": "window",
        "worksheet-2": "siting",
        "storage-days": "storage",
        "fields": "spreading",
        "rotations": "planning",
        "map-layers": "map",
        "rule-tables": "rules",
    }.items():
        user.window.open.go_to(key)
        shown = press_f1(user)
        assert shown.reader.name == f"docs/{page}.md"
        assert shown.contents.currentItem().text(0) == shown.reader.document().firstBlock().text()
        user.press("Esc")
    assert len(user.window.findChildren(Manual)) == 1


def test_every_program_and_special_page_has_its_topic():
    assert {f"docs/{name}.md" for name in (*CATALOG.programs, *manual._TOPICS.values(), "exchange")} <= set(PAGES)


def test_the_keyboard_follows_a_link_and_comes_back(user):
    shown = press_f1(user)
    user.press("Tab")
    target = QUrl(shown.reader.textCursor().charFormat().anchorHref())
    position = shown.reader.verticalScrollBar().value()
    user.press("Return")
    assert shown.reader.source() == target != address("README.md")
    user.press("Alt+Left")
    assert (shown.reader.name, shown.reader.verticalScrollBar().value()) == ("README.md", position)
    assert shown.forward.isEnabled() and not shown.back.isEnabled()
    user.press("F6", "Down")
    assert shown.reader.source().hasFragment()
    user.press("Esc")
    assert not shown.isVisible()


def test_a_link_to_a_heading_scrolls_to_it_even_below_a_picture(user):
    shown = press_f1(user)
    shown.resize(900, 300)
    shown.reader.anchorClicked.emit(address("docs/map.md#what-is-measured"))
    QTest.qWait(10)
    assert top_line(shown.reader) == shown.contents.currentItem().text(0) == "What is measured"


@pytest.mark.parametrize("width", [1175, 800])
def test_no_page_is_wider_than_the_window(user, width):
    shown = press_f1(user)
    shown.resize(width, 660)
    for name in PAGES:
        shown.follow(address(name))
        QTest.qWait(1)
        assert shown.reader.horizontalScrollBar().maximum() == 0, name
        for url in topic_at(name).pictures:
            picture = shown.reader.document().resource(QTextDocument.ResourceType.ImageResource.value, url)
            assert 0 < picture.width() < shown.reader.viewport().width()


def test_finding_goes_on_to_other_pages(user):
    shown = press_f1(user)
    user.press("Ctrl+F")
    user.type("Certificate_SHA256\n")
    assert (shown.reader.name, shown.reader.textCursor().selectedText()) == (
        "docs/command-line.md",
        "certificate_sha256",
    )
    user.press("Ctrl+F")
    user.type("zymurgy\n")
    assert shown.note.text() == "The manual does not have “zymurgy”."
    assert shown.isVisible()


def test_it_follows_a_change_of_theme(user):
    shown = press_f1(user)
    light = theme.color("advice")
    assert light in shown.reader.toHtml()
    user.window.set_theme("dark")
    QTest.qWait(1)
    assert theme.color("advice") in shown.reader.toHtml() and light not in shown.reader.toHtml()


def test_nothing_outside_the_manual_is_opened(user, tmp_path):
    (own := tmp_path / "own.md").write_text("# Private")
    shown = press_f1(user)
    assert not shown.reader.openLinks() and not shown.reader.openExternalLinks()
    for url in (QUrl.fromLocalFile(own), address("docs/../main.py"), address("docs/none.md"), QUrl("https:/README.md")):
        shown.reader.anchorClicked.emit(url)
        assert shown.reader.name == "README.md"
        assert shown.note.text().startswith("That is outside the manual")
    assert shown.note.textFormat() is Qt.TextFormat.PlainText
