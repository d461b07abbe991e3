"""A sheet that is a document to write: its outline, one topic at a time, and what that topic must cover."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.layout.blocks import Outline, Topic, flattened, offers
from core.programs.sheets import Sheet
from core.rules.verdicts import Status
from core.values.traced import PlaceKey, Traced
from ui import theme
from ui.pages.sheet import SheetPage
from ui.session import Session
from ui.widgets.basics import button, clear, label, literal, row, scrolling, stack
from ui.widgets.blocks import InputLine
from ui.widgets.table_model import Marks
from ui.writing.editor import PassageEditor

_OUTLINE_WIDTH, _GUIDE_WIDTH = 205, 235
_ITEM_ROOM = QRect(0, 0, _OUTLINE_WIDTH - 60, 0)


class WritingPage(SheetPage):
    """The guide to the topic stands where other pages have their findings, so that the editor has room."""

    def __init__(self, session: Session, sheet: Sheet, check_tables: Callable[[Sequence[str]], None]) -> None:
        super().__init__(session, sheet, check_tables)
        self.shows_panel = False
        self._topics: Sequence[Topic] = ()
        self._marks: Marks = {}
        self._guided: object = None
        self.outline = QListWidget()
        self.outline.setObjectName("outline")
        self.outline.setAccessibleName("Outline")
        self.outline.setIconSize(QSize(16, 16))
        self.outline.setWordWrap(True)
        self.outline.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.outline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.outline.setFixedWidth(_OUTLINE_WIDTH)
        self.outline.currentRowChanged.connect(self._turn_to_topic)
        self.outline.itemActivated.connect(self.focus_first)
        self.onward = button("", self._go_on)
        self.column.insertLayout(self.column.count() - 1, row(None, self.onward))
        self._points = stack(spacing=7)
        self.guide = scrolling(stack(self._points, None, margins=(10, 18)))
        self.guide.setFixedWidth(_GUIDE_WIDTH)
        self._switch = button("Show findings", lambda: self.show_panel(not self.shows_panel), "link")
        self._switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading.addWidget(self._switch)
        self.column.setContentsMargins(12, 14, 6, 14)
        self.frame.removeWidget(self.area)
        self.frame.insertLayout(0, row(self.outline, self.area, self.guide, spacing=0), 1)

    def show_panel(self, shown: bool) -> None:
        self.shows_panel = shown
        self.guide.setVisible(not shown)
        self._switch.setText("Show what to cover" if shown else "Show findings")
        self.session.changed.emit()

    def focus_on(self, key: PlaceKey) -> bool:
        holding = [index for index, topic in enumerate(self._topics) if offers([topic.section], key)]
        if holding and self.outline.currentRow() not in holding:
            self.outline.setCurrentRow(holding[0])
        return super().focus_on(key)

    def _lay_out(self, marks: Marks) -> None:
        blocks = self.sheet.blocks(self.session.book)
        outlines = (each for each in blocks if isinstance(each, Outline))
        self._topics, self._marks = [topic for each in outlines for topic in each.topics], marks
        with QSignalBlocker(self.outline):
            self._list_topics()
        self.outline.setVisible(bool(self._topics))
        self.guide.setVisible(bool(self._topics) and not self.shows_panel)
        if self._topics:
            self._show_topic()
        else:
            self.onward.hide()
            self.show_blocks(blocks, marks)

    def _list_topics(self) -> None:
        outline = self.outline
        while outline.count() > len(self._topics):
            outline.takeItem(outline.count() - 1)
        for index, topic in enumerate(self._topics):
            item = outline.item(index) or QListWidgetItem(outline)
            item.setText(f"{topic.section.title}\n{topic.status.label}")
            # Qt's own measure leaves out the padding, and would cut off the line with the state.
            words = outline.fontMetrics().boundingRect(_ITEM_ROOM, Qt.TextFlag.TextWordWrap, item.text())
            item.setSizeHint(QSize(_ITEM_ROOM.width(), words.height() + 12))
            item.setIcon(QIcon(theme.status_icon(topic.status)))
        if outline.currentRow() < 0:
            outline.setCurrentRow(next((index for index, topic in enumerate(self._topics) if topic.status.is_open), 0))

    def _turn_to_topic(self) -> None:
        self.session.end_typing()
        self._show_topic()
        self.area.verticalScrollBar().setValue(0)

    def _go_on(self) -> None:
        self.outline.setCurrentRow(self.outline.currentRow() + 1)
        self.focus_first()

    def _stops_in_order(self) -> list[QWidget]:
        return [self.outline, *super()._stops_in_order(), self.onward]

    def _show_topic(self) -> None:
        if self._topics:
            following = self._topics[self.outline.currentRow() + 1 :]
            self.onward.setText(f"Go on to {literal(following[0].section.title)}" if following else "")
            self.onward.setVisible(bool(following))
            topic = self._topics[self.outline.currentRow()]
            self.show_blocks([topic.section], self._marks)
            self._show_guide(topic)
            editors = [line.editor for line in self.body.findChildren(InputLine) if line.isVisibleTo(self.body)]
            passages = [each for each in editors if isinstance(each, PassageEditor)]
            for each in passages:
                each.make_roomy(len(passages) == 1)

    def _show_guide(self, topic: Topic) -> None:
        entries = (each for each in flattened([topic.section]) if isinstance(each, Traced))
        to_do = list(dict.fromkeys(filter(None, map(self._to_do, entries))))
        if (lists := {"What it must cover": topic.must_cover, "Still to do": to_do}) == self._guided:
            return
        self._guided = lists
        clear(self._points)
        for heading, points in lists.items():
            if points:
                self._points.addWidget(label(heading, "heading"))
            for point in points:
                self._points.addWidget(label(point, "point"))

    def _to_do(self, entry: Traced[Any]) -> str:
        finding = self._marks.get(entry.place.key) if entry.place else None
        if finding is None:
            return ""
        if finding.status is not Status.NEEDS_INPUT:
            return f"{finding.status_words}. {finding.message} {finding.fix}".strip()
        return f"{entry.label}: {entry.shortfall}" if entry.shortfall else entry.label
