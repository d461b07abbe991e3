"""The editor for an entry of formatted prose. It saves as it is typed, and shows whatever the workbook holds."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from core import limits
from core.errors import InputError
from core.files.disk import read_file
from core.model.excerpts import Excerpt, checked_entry
from core.model.passages import Paragraph, Passage, Picture, as_passage, as_stored
from core.model.writing import LiveValue, PassageField, Prose, live_values, starter_for
from core.values.traced import Traced
from ui.background import in_background
from ui.dialogs import messages
from ui.session import Session
from ui.widgets.basics import Banner, button, stack
from ui.widgets.editors import Editor
from ui.writing import clipboard, commands, kept
from ui.writing.box import PassageBox
from ui.writing.pictures import checked_picture, picture_excerpt
from ui.writing.toolbar import Toolbar

_SHORTEST, _ROOMY, _TALLEST = 110, 380, 440
_SETTLING_MS = 120
"""Long enough for the page to be laid out again after a key."""


class PassageEditor(Editor):
    full_width = True

    def __init__(self, session: Session, value: Traced[Any]) -> None:
        super().__init__(session, value)
        assert isinstance(self.place.field, PassageField)
        self.field = self.place.field
        self._files: dict[str, bytes] = {}
        """Pictures that are in the box, and perhaps not yet in the workbook."""
        self._stored: Prose | None = None
        """What the workbook held when the box last agreed with it."""
        self._is_roomy = False
        self.box = box = PassageBox(self._read_file)
        box.setReadOnly(not session.editable)
        box.setPlaceholderText(self.field.help)
        box.show_passage(as_passage(None))
        self._passage = box.passage()
        """What the box last held. Only a difference from this is an edit, so looking changes nothing."""
        self.toolbar = Toolbar(self)
        self._use = button("Use starter text", self.insert_starter, "link")
        self._accept = button("Accept as my own", self.accept, "link")
        self.standing = Banner(self._use, self._accept)
        self.notice = Banner(button("Dismiss", lambda: self.notice.say(""), "link"))
        self.widget = QWidget()
        self.widget.setLayout(stack(self.toolbar, self.notice, box, self.standing, spacing=2))
        self.widget.setFocusProxy(box)
        self.toolbar.setVisible(session.editable)
        self._reveal = QTimer(self.widget, singleShot=True, interval=_SETTLING_MS)
        self._reveal.timeout.connect(self._bring_into_view)
        box.edited.connect(self._save)
        box.step_ended.connect(self._end_step)
        box.left.connect(self._leave)
        box.pasted.connect(self._paste)
        box.picture_opened.connect(lambda: messages.guarded(box, self.change_caption))
        box.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    @property
    def marked(self) -> QWidget:
        return self.box

    def focus(self) -> None:
        """What a finding asks for is likely to be the first gap."""
        self.box.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.box.select_next_gap(0)

    def make_roomy(self, roomy: bool) -> None:
        """Stand tall however little is written."""
        self._is_roomy = roomy
        self._fit()

    def starter(self) -> Passage | None:
        return starter_for(self.session.book, self.field)

    def insert_starter(self) -> None:
        if starter := self.starter():
            self._add(Excerpt.of(starter, self._read_file))

    def insert_kept(self) -> None:
        self._add(kept.choose(self.box, self.session.book).for_another_client())

    def keep(self) -> None:
        passage = self.box.selection() if self.box.textCursor().hasSelection() else self._passage
        name = kept.keep(self.box, Excerpt.of(passage, self._read_file), self.field.label)
        self.session.reported.emit(f"Kept “{name}”. Insert › Kept passage puts it in any workbook.")

    def go_to_next_gap(self) -> None:
        """Once they are all filled, what is left to do is to accept the text."""
        if any(span.gap for span in self._passage.spans()):
            self.box.select_next_gap()
        elif self._accept.isVisible():
            self._accept.setFocus(Qt.FocusReason.TabFocusReason)
            self._bring_into_view()

    def accept(self) -> None:
        """The cursor comes out of any table, so that Tab goes on to the next entry."""
        self.box.setFocus()
        if self.box.textCursor().currentTable():
            self.box.moveCursor(QTextCursor.MoveOperation.End)
        self.box.starter = False
        self.box.change(lambda _: None)

    def insert_figure(self, figure: LiveValue) -> None:
        self.box.change(partial(commands.replace_selection, blocks=[Paragraph(spans=(figure.span,))]))

    def insert_picture(self) -> None:
        path = messages.choose_file(self.box, "Insert a picture", "JPEG or PNG (*.jpg *.jpeg *.png)")

        def read() -> tuple[Picture, bytes]:
            content = read_file(path, limits.ATTACHMENT_BYTES)
            return checked_picture(path.name, content), content

        picture, content = in_background(self.box, "Reading the picture…", read)
        self._add(picture_excerpt(Picture(file=picture.file, caption=self._ask_caption("")), content))

    def change_caption(self) -> None:
        if self.session.editable and (found := commands.picture_at(self.box.textCursor())):
            position, picture = found
            changed = picture.model_copy(update={"caption": self._ask_caption(picture.caption)})
            self.box.change(partial(commands.replace_picture, position=position, picture=changed))

    def paste_plain(self) -> None:
        (data := QMimeData()).setText(QGuiApplication.clipboard().text())
        self._paste(data)

    def _ask_caption(self, caption: str) -> str:
        return kept.ask_line(self.box, "Caption", "What does the picture show? This is printed under it.", caption)

    def _paste(self, data: QMimeData) -> None:
        try:
            excerpt, not_kept = clipboard.pasted(self.box, data)
        except messages.Cancelled:
            return
        except InputError as error:
            self.notice.say(f"Nothing was pasted. {error}")
            return
        self.notice.say(f"Not kept from the paste: {'; '.join(not_kept)}." if not_kept else "")
        if excerpt.passage.blocks:
            excerpt = self._take(excerpt.fitted_to(live_values(self.session.book)))
            self.box.change(partial(commands.replace_selection, blocks=excerpt.passage.blocks))

    def _add(self, excerpt: Excerpt) -> None:
        start = self.box.textCursor().position()
        self.box.setFocus()
        self.box.change(partial(commands.add_paragraphs, blocks=self._take(excerpt).passage.blocks))
        if any(span.gap for span in excerpt.passage.spans()):
            self.box.select_next_gap(start)
        self._show_standing()

    def _take(self, excerpt: Excerpt) -> Excerpt:
        """Take over its pictures, and its need to be accepted."""
        self._files |= excerpt.files
        self.box.starter |= excerpt.passage.starter
        return excerpt

    def _read_file(self, sha256: str) -> bytes:
        store = self.session.workbook.store
        if sha256 not in self._files and sha256 not in store.digests():
            raise InputError("A picture is not in this data.")
        return self._files.get(sha256) or store.file(sha256)

    def _save(self) -> None:
        if not self.session.editable or (passage := self.box.passage()) == self._passage:
            return
        try:
            entry = checked_entry(passage)
        except InputError as error:
            self.box.show_passage(self._passage)
            self.notice.say(f"That change was not made. {error}")
            return
        if entry is None:
            self.box.starter = False
            passage = self.box.passage()
        self._passage, before, self._stored = passage, self._stored, entry
        self.box.show_figures(self.session.book, passage)
        self._reveal.start()
        used = {each.file.sha256 for each in passage.pictures()} & set(self._files)
        new = used and used - set(self.session.workbook.store.digests())
        if not self.session.set(self.place, entry, typing=True, files=[self._files[each] for each in new]):
            self._stored = before

    def _end_step(self) -> None:
        if self.session.entering == self.place.key:
            self.session.begin_entry(self.place)

    def _leave(self) -> None:
        if self.session.entering == self.place.key:
            self.session.end_typing()

    def _show(self) -> None:
        stored = self.field.typed(self.place.record).value or self.place.record.unreadable.get(self.field.name)
        if stored != self._stored and self.place.key not in self.session.held:
            self._stored = stored
            if stored != as_stored(self._passage):
                self._load(as_passage(stored))
        self.box.show_figures(self.session.book, self._passage)
        self._show_standing()

    def _load(self, passage: Passage) -> None:
        self.box.show_passage(passage)
        self._passage = self.box.passage()

    def _show_standing(self) -> None:
        gaps, unaccepted = sum(span.gap for span in self._passage.spans()), self._passage.starter
        offered = self.session.editable and self._stored is None and self.starter() is not None
        said = {
            "Headland can start this from what the workbook holds.": offered,
            "Not yet accepted. Check that this text is true of this site.": unaccepted,
            "1 gap is left." if gaps == 1 else f"{gaps} gaps are left.": bool(gaps),
        }
        self.standing.say(" ".join(words for words, holds in said.items() if holds))
        self._use.setVisible(offered)
        self._accept.setVisible(unaccepted and self.session.editable)
        self.toolbar.next_gap.setEnabled(bool(gaps) or unaccepted)

    def _bring_into_view(self) -> None:
        """The box grows as it is written in, and the page follows."""
        area = self.widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (self.box.hasFocus() or self._accept.hasFocus()):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            area.ensureWidgetVisible(self.widget, 0, 0)
            area.ensureWidgetVisible(self.box if self.box.hasFocus() else self._accept, 0, 20)

    def _fit(self) -> None:
        needed = int(self.box.document().size().height()) + 2 * self.box.frameWidth() + 4
        self.box.setFixedHeight(min(_TALLEST, max(_ROOMY if self._is_roomy else _SHORTEST, needed)))
