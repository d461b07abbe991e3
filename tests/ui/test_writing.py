"""Writing the plan of operation in the real window."""

import threading

import pytest
from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QLineEdit,
    QProgressDialog,
    QPushButton,
    QStyle,
    QStyleOptionViewItem,
)

from core import limits
from core.errors import InputError
from core.files.attachments import inspect_attachment
from core.files.disk import data_folder
from core.model.excerpts import Excerpt
from core.model.passages import Grid, Paragraph, Passage, Picture, Span
from core.model.writing import live_text, live_values
from core.storage.workbook import blank_content, create_workbook
from reports.filing.kept_passages import keep_passage, kept_passages
from tests.support import compost_content
from tests.ui.clipboards import WORD_TEXT, png, word
from ui.widgets.blocks import InputLine
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.plan import Narrative


class Writer:
    """A user at one entry of the plan."""

    def __init__(self, user, path):
        self.user, self.press, self.type = user.open(path), user.press, user.type
        user.go(self.entry)

    @property
    def entry(self):
        return self.user.book.form(Narrative).upsets

    @property
    def blocks(self):
        return self.entry.passage.blocks

    @property
    def editor(self):
        self.user.window.session.settle()
        lines = (each for each in self.user.page.findChildren(InputLine) if each.isVisible())
        return next(each.editor for each in lines if each.editor.place.key == self.entry.place.key)

    def store(self, value):
        self.user.window.session.set(self.entry.place, value)
        self.press("Ctrl+End")

    def choose(self, title, name):
        (menu := self.editor.toolbar.menus[title]).aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text().startswith(name))
        assert action.isEnabled()
        action.trigger()

    def answer(self, title, name, text):
        def steps(dialog):
            QTest.keyClicks(dialog.findChild(QLineEdit), text)
            self.user.click("OK", dialog)

        self.user.in_dialog(lambda: self.choose(title, name), steps)

    def paste(self, html="", text=""):
        data = QMimeData()
        data.setHtml(html) if html else data.setText(text)
        QGuiApplication.clipboard().setMimeData(data)
        self.press("Ctrl+V")


@pytest.fixture
def writer(user, tmp_path):
    create_workbook(path := tmp_path / "site.headland", compost_content())
    (made := Writer(user, path)).store(None)
    yield made
    QGuiApplication.clipboard().clear()


def said(*spans, **options):
    return Passage(blocks=(Paragraph(spans=spans),), **options)


def test_the_outline_has_room_for_each_paragraphs_state(writer):
    writer.user.window.resize(1366, 740)
    QTest.qWait(1)
    outline, option = writer.user.page.outline, QStyleOptionViewItem()
    for item in map(outline.item, range(outline.count())):
        outline.initViewItemOption(option)
        outline.itemDelegate().initStyleOption(option, outline.indexFromItem(item))
        option.rect = outline.visualItemRect(item)
        room = outline.style().subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, outline)
        words = outline.fontMetrics().boundingRect(room.adjusted(3, 0, -3, 0), Qt.TextFlag.TextWordWrap, item.text())
        assert words.height() <= room.height(), item.text()


def test_the_outline_opens_at_the_first_paragraph_that_needs_work(user, tmp_path):
    create_workbook(path := tmp_path / "site.headland", compost_content())
    user.open(path).window.session.set(user.book.form(Narrative).markets.place, None)
    user.visit(PLAN.key)
    assert user.page.outline.currentItem().text() == "(j) Markets\nNeeds input"


def test_a_pasted_table_gives_a_wordy_column_more_room(writer):
    writer.paste("<table><tr><td>pH</td><td>What is done when it is out of range</td></tr></table>")
    (table,) = writer.editor.box.document().rootFrame().childFrames()
    narrow, wide = (each.rawValue() for each in table.format().columnWidthConstraints())
    assert wide > 4 * narrow and narrow + wide == pytest.approx(100)


def test_going_to_an_entry_opens_its_topic_with_its_state_and_its_guide(writer):
    page = writer.user.page
    assert writer.user.focus is writer.editor.box
    assert page.outline.currentItem().text().endswith("Needs input")
    assert "What it must cover" in [each.text() for each in page.guide.findChildren(QLabel) if each.isVisible()]
    row = page.outline.currentRow()
    writer.user.go(writer.user.book.form(Narrative).markets)
    assert page.outline.currentRow() != row
    writer.press("F6")
    assert writer.user.window.open.panel.isVisible()


def test_plain_text_stays_as_typed_and_looking_changes_nothing(writer):
    writer.type("2 * 3 <b>is</b> **six**\nNext")
    assert writer.entry.value == "2 * 3 <b>is</b> **six**\nNext"
    writer.store(stored := "\uf0b7 Loader\n\n*x*")
    edits = writer.user.window.session.edits
    writer.press("Ctrl+Home", "Ctrl+A", "Ctrl+C", "Down", "Ctrl+End", "Delete", "Tab")
    assert (writer.entry.value, writer.user.window.session.edits) == (stored, edits)


def test_formatting_by_keys_and_undo_a_paragraph_at_a_time(writer):
    writer.press("Ctrl+Shift+H")
    writer.type("Odor\nWe ")
    writer.press("Ctrl+B")
    writer.type("turn")
    writer.press("Ctrl+B", "Return", "Ctrl+Shift+L")
    writer.type("Cover\n\tLime\n\n\nDone")
    assert [(each.style, each.level, each.spans) for each in writer.blocks] == [
        ("subheading", 0, (Span(text="Odor"),)),
        ("body", 0, (Span(text="We "), Span(text="turn", bold=True))),
        ("bullet", 0, (Span(text="Cover"),)),
        ("bullet", 1, (Span(text="Lime"),)),
        ("body", 0, (Span(text="Done"),)),
    ]
    writer.press("Ctrl+Z")
    assert writer.editor.box.toPlainText() == "Odor\nWe turn\nCover\nLime\n"
    writer.user.choose("Edit", "Redo")
    assert writer.editor.box.toPlainText().endswith("Done")


def test_a_table_is_typed_across_and_gains_and_loses_rows_and_columns(writer):
    writer.type("Loads")
    writer.choose("Table", "Insert a table")
    writer.type("a\tb\tc\td\te\tf\tg\th\ti\tj")
    assert writer.entry.text == "Loads\na | b | c\nd | e | f\ng | h | i\nj |  | "
    writer.choose("Table", "Delete this column")
    writer.choose("Table", "Delete this row")
    assert writer.entry.text == "Loads\nb | c\ne | f\nh | i"
    writer.press("Ctrl+End", "Backspace", "Left")
    writer.choose("Table", "Add a column to the left")
    writer.choose("Table", "Add a row above")
    assert writer.entry.text == "Loads\nb |  | c\ne |  | f\n |  | \nh |  | i"
    writer.choose("Table", "Delete the table")
    assert writer.entry.value == "Loads"


def test_a_picture_is_kept_in_the_workbook_with_its_caption(writer, tmp_path):
    (path := tmp_path / "pad.png").write_bytes(png())
    writer.user.paths.append(path)
    writer.answer("Insert", "Picture…", "The pad")
    writer.answer("Insert", "Picture's caption", "The pad in May")
    (picture,) = writer.blocks
    assert picture.caption == "The pad in May"
    assert writer.user.window.session.workbook.store.file(picture.file.sha256) == png()
    assert not writer.editor.box.document().resource(QTextDocument.ResourceType.ImageResource, path.as_uri())


def test_a_paste_from_word_is_one_step_and_names_what_it_lacks(writer):
    writer.paste(word(*WORD_TEXT, "<p><u>End</u></p>"))
    kinds = [getattr(each, "style", "table") for each in writer.blocks]
    assert kinds == ["subheading", "body", "bullet", "bullet", "numbered", "numbered", "table", "body"]
    assert writer.editor.notice.message.text() == "Not kept from the paste: underlining."
    whole = writer.entry.value
    writer.press("Ctrl+A", "Ctrl+X")
    assert writer.entry.value is None
    writer.press("Ctrl+V")
    assert writer.entry.value == whole
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (writer.entry.value, writer.editor.box.toPlainText()) == (None, "")


def test_a_copied_image_is_pasted(writer):
    QGuiApplication.clipboard().setImage(QImage.fromData(png()))
    writer.press("Ctrl+V")
    assert [each.kind for each in writer.blocks] == ["picture"]


def test_a_slow_paste_shows_progress_and_cancel_leaves_the_text_alone(writer, monkeypatch):
    canceled, timer = threading.Event(), QTimer()

    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            QTest.mouseClick(dialog.findChild(QPushButton), Qt.MouseButton.LeftButton)
            canceled.set()

    monkeypatch.setattr("ui.writing.clipboard._picture", lambda image: canceled.wait(10))
    writer.type("We turn it.")
    QGuiApplication.clipboard().setImage(QImage.fromData(png()))
    timer.timeout.connect(cancel)
    timer.start(20)
    writer.press("Ctrl+V")
    timer.stop()
    assert canceled.is_set()
    assert writer.entry.value == writer.editor.box.toPlainText() == "We turn it."


def test_a_paste_past_the_limit_changes_nothing(writer):
    writer.type("We turn it.")
    writer.paste(text="word " * (limits.TEXT_CHARACTERS // 5))
    assert "limit of 100,000 characters" in writer.editor.notice.message.text()
    assert writer.entry.value == writer.editor.box.toPlainText() == "We turn it."


def test_control_characters_and_long_tables_lose_nothing(writer):
    writer.paste("<pre><b>one&#1;&#11;two\x1ethree&#xFDD0;</b></pre>")
    assert writer.entry.text == "one\ntwo\N{NON-BREAKING HYPHEN}three"
    writer.store("old\x07 text")
    writer.press("Ctrl+A", "Ctrl+C", "Ctrl+B")
    assert writer.entry.value == said(Span(text="old text", bold=True))
    writer.paste(f"<table>{'<tr><td>1</td></tr>' * (limits.PASSAGE_ROWS + 1)}</table>")
    assert "limit of 2,000 rows" in writer.editor.notice.message.text()
    assert writer.entry.text == "old text"


def test_a_live_figure_is_whole_and_survives_the_clipboard(writer):
    figure = next(iter(live_values(writer.user.book).values()))
    writer.choose("Insert figure", figure.label)
    writer.type("!")
    assert writer.editor.box.figures == {figure.key: live_text(figure.value())}
    writer.press("Ctrl+A", "Ctrl+C", "End", "Ctrl+V")
    assert QGuiApplication.clipboard().text() == f"{live_text(figure.value())}!"
    assert writer.blocks[0].spans == (figure.span, Span(text="!")) * 2
    writer.press("Backspace", "Backspace")
    assert writer.blocks[0].spans == (figure.span, Span(text="!"))


def test_a_live_figure_follows_the_workbook(writer):
    writer.choose("Insert figure", "Pad area")
    writer.user.enter(writer.user.book.form(Pad).area, "170000")
    writer.user.go(writer.entry)
    assert writer.editor.box.figures["pad.area"].split() == ["170,000", "ft²"]


def test_a_gap_is_chosen_by_a_key_or_a_click_and_typed_over_whole(writer):
    who, when, how = (Span(text=each, gap=True) for each in ("who does it", "when", "how"))
    writer.store(said(who, Span(text=" turns "), when, how))
    writer.type(".")
    box = writer.editor.box
    writer.press("Ctrl+Home", "Right", "Right")
    QTest.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, pos=box.cursorRect().center())
    assert box.textCursor().selectedText() == "[who does it]"
    writer.type("Pat")
    writer.press("Ctrl+G")
    writer.type("daily")
    assert writer.blocks[0].spans == (Span(text="Pat turns daily"), how, Span(text="."))
    writer.press("Delete")
    assert writer.entry.value == "Pat turns daily."


def test_starter_text_needs_both_accepting_and_its_gaps_filled(writer):
    writer.user.window.session.settle()
    writer.user.click("Use starter text", writer.editor.widget)
    writer.type("the operator")
    assert writer.entry.passage.starter
    writer.user.click("Accept as my own", writer.editor.widget)
    assert not writer.entry.passage.starter
    assert writer.entry.shortfall.startswith("a gap is left")
    for _ in [span for span in writer.entry.passage.spans() if span.gap]:
        writer.press("Ctrl+G")
        writer.type("covers it")
    assert writer.entry.is_answer


def test_starter_text_is_added_without_taking_selected_text(writer):
    writer.type("My own words.")
    writer.press("Ctrl+A")
    writer.choose("Insert", "Starter text")
    assert writer.blocks == (Paragraph(spans=(Span(text="My own words."),)), *writer.editor.starter().blocks)


def test_a_kept_passage_serves_the_next_client_without_this_ones_figures(writer, tmp_path):
    user, offered = writer.user, live_values(writer.user.book)
    general = next(each for key, each in offered.items() if ":" not in key and len(live_text(each.value())) > 8)
    of_a_row = next(each for key, each in offered.items() if key.startswith("mix.ratio:"))
    writer.store(Passage(blocks=(Grid(rows=(((general.span,), (of_a_row.span,)),)),)))
    writer.answer("Insert", "Keep this passage", "Odor plan")
    assert live_text(general.value()) not in (data_folder() / "passages.json").read_text(encoding="utf-8")

    create_workbook(path := tmp_path / "next.headland", blank_content(["compost"]))
    writer = Writer(user, path)

    def insert(dialog):
        assert "[Mix: C:N]" in dialog.preview.toPlainText()
        user.click("Insert", dialog)

    user.in_dialog(lambda: writer.choose("Insert", "Kept passage"), insert)
    assert list(writer.entry.passage.spans()) == [general.span, Span(text="Mix: C:N", gap=True)]
    assert writer.entry.passage.starter

    user.answers.append("Remove")
    user.in_dialog(lambda: writer.choose("Insert", "Kept passage"), lambda dialog: user.click("Remove", dialog))
    assert kept_passages() == {}


def test_a_damaged_file_of_kept_passages_is_not_written_over():
    data_folder().mkdir(parents=True, exist_ok=True)
    (path := data_folder() / "passages.json").write_text("{ cut short")
    with pytest.raises(InputError, match="not valid JSON"):
        keep_passage("Odor plan", Excerpt(passage=said(Span(text="We turn it."))))
    assert path.read_text() == "{ cut short"


def test_a_kept_picture_loses_the_name_of_its_file():
    passage = Passage(blocks=(Picture(file=inspect_attachment("Example Dairy pad.png", png())),))
    keep_passage("Pad", Excerpt.of(passage, lambda _: png()))
    assert "Example Dairy" not in (data_folder() / "passages.json").read_text(encoding="utf-8")


def test_the_writing_page_follows_whether_the_site_needs_a_plan(user, tmp_path, monkeypatch):
    create_workbook(path := tmp_path / "site.headland", compost_content())
    excused = True
    monkeypatch.setattr(PLAN, "is_waived", lambda book: excused)
    user.open(path).visit(PLAN.key)
    assert (user.page.outline.isVisible(), user.page.findChildren(InputLine)) == (False, [])
    excused = False
    user.window.open.refresh()
    assert (user.page.outline.isVisible(), user.page.outline.count()) == (True, 16)


def test_starter_text_with_a_table_is_filled_and_accepted_by_keys(writer):
    writer.press("Tab", "Return")
    assert writer.entry.passage.starter
    for words in ("We walk the fence.", "Cover it.", "Turn it.", "Remix it."):
        writer.type(words)
        writer.press("Ctrl+G")
    assert writer.user.focus.text() == "Accept as my own"
    writer.press("Return", "Tab")
    assert not writer.entry.passage.starter and len(writer.blocks[-1].rows) == 4
    assert writer.user.focus is writer.user.page.onward


@pytest.mark.parametrize("keys", [["Tab"] * 6, ["Shift+Tab"], ["Ctrl+Tab"]], ids=["onward", "back", "at once"])
def test_tab_comes_out_of_a_table_and_leaves_no_empty_row(writer, keys):
    table = Grid(rows=tuple(tuple((Span(text=each),) for each in line) for line in ("ab", "cd")))
    writer.store(Passage(blocks=(table,)))
    box = writer.editor.box
    box.setTextCursor(box.document().find("a"))
    writer.press(*keys)
    assert writer.user.focus is not box and writer.blocks == (table,)
