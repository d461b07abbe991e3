"""What every page of an open workbook offers the workspace."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from core.layout.blocks import Block
from core.rules.findings import Finding
from core.values.traced import PlaceKey
from ui.session import Session
from ui.widgets.basics import label, row, scrolling, stack
from ui.widgets.blocks import BlockStack, tab_stops
from ui.widgets.table_model import Marks
from ui.widgets.table_view import TableView


def _focus_first(within: QWidget) -> None:
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    in_view = (each for each in tab_stops(within) if each.isEnabled() and not each.visibleRegion().isEmpty())
    if first := next(in_view, None):
        first.setFocus(Qt.FocusReason.TabFocusReason)


class Page(QWidget):
    shows_panel = True
    """False while the page needs the room in which its findings would be listed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def findings(self) -> Sequence[Finding] | None:
        """What the panel lists beside this page; None hides the panel."""
        return None

    def show_panel(self, shown: bool) -> None:
        """Give the findings their room, or take it back. Most pages never take it."""

    def refresh(self, marks: Marks) -> None:
        raise NotImplementedError

    def focus_first(self) -> None:
        _focus_first(self)


class BlockPage(Page):
    """A scrolling page of blocks under a title."""

    def __init__(self, session: Session, title: str, citation: str = "", *extras: QWidget) -> None:
        super().__init__(session)
        self.title, self.body = label(title, "title"), BlockStack(session)
        self.heading = row(self.title, label(citation, "muted", wrap=False))
        self.heading.setStretch(0, 1)
        self.column = stack(self.heading, *extras, self.body, None, spacing=10, margins=(18, 14))
        self.area = scrolling(self.column)
        self.frame = stack(self.area, spacing=0)
        self.setLayout(self.frame)
        self._stops: list[QWidget] = []
        self._settle = QTimer(self, singleShot=True, interval=0)
        self._settle.timeout.connect(self._order_tabs)

    def show_blocks(self, blocks: Sequence[Block], marks: Marks) -> None:
        if self.body.show_blocks(blocks, marks):
            self._settle.start()

    def focus_first(self) -> None:
        """A page with no input near its top can still be scrolled with the keys."""
        self.area.verticalScrollBar().setValue(0)
        self.area.setFocus()
        _focus_first(self.area)

    def focusNextPrevChild(self, next: bool) -> bool:
        """What was just typed may have brought up a question or a button, which Tab is not to skip."""
        self.session.settle()
        if self._settle.isActive():
            self._order_tabs()
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().focusNextPrevChild(next)

    def focus_on(self, key: PlaceKey) -> bool:
        if (target := self.body.focus_on(key)) is not None:
            QTimer.singleShot(0, target, lambda: self.reveal(target))
        return target is not None

    def reveal(self, target: QWidget) -> None:
        QApplication.sendPostedEvents()
        middle = target.rect().center()
        if isinstance(target, TableView):
            middle = target.visualRect(target.currentIndex()).center() + QPoint(0, target.horizontalHeader().height())
        if (body := self.area.widget()) is not None:
            self.area.ensureVisible(0, target.mapTo(body, middle).y(), 0, 90)

    def _stops_in_order(self) -> list[QWidget]:
        return list(tab_stops(self.body))

    def _order_tabs(self) -> None:
        """Questions that appear later would otherwise come last in the tab order."""
        stops = self._stops_in_order()
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        for stop in stops:
            if isinstance(stop, TableView) and stop not in self._stops:
                stop.moved.connect(self.reveal)
        self._stops = stops


class BrokenPage(Page):
    """Stands in for a page that could not be made. The workspace says why."""

    def refresh(self, marks: Marks) -> None:
        """It has nothing to show."""
