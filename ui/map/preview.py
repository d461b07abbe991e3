"""What a shape's move would do, worked out in a copy of the workbook while the shape is still being dragged."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from core.gis.outlines import Outline
from core.layout.charts import Point
from core.model.book import Book
from core.model.edits import Edit
from core.rules.verdicts import Status
from ui import background
from worksheets.shared.map.readings import readings, site_results
from worksheets.shared.map.records import Shape

_USUAL_TURN, _TURN_SECONDS = sys.getswitchinterval(), 0.0002
"""A frame enters Python dozens of times, and each time waits for the other thread's turn to end."""


class Outlook(NamedTuple):
    standing: list[tuple[Status, str]]
    readings: list[tuple[str, str]]
    lines: list[list[Point]]


def outlook(book: Book, id: str) -> Outlook:
    found = readings(book, shape) if (shape := book.get(Shape, id)) else []
    lines = [each.span.line for each in found if each.span is not None]
    return Outlook(site_results(book), [each[:2] for each in found], lines)


class Preview(QObject):
    """Positions that come faster than they can be worked out are passed over."""

    def __init__(self, parent: QObject, show: Callable[[Outlook], None]) -> None:
        super().__init__(parent)
        self._show = show
        self._copy: Book | None = None
        self._wanted: tuple[str, Outline] | None = None
        self._working: Future[Outlook] | None = None
        self._poll = QTimer(self, interval=8)
        self._poll.timeout.connect(self._carry_on)

    def want(self, book: Book, id: str, outline: Outline) -> None:
        self._copy, self._wanted = self._copy or book.draft(), (id, outline)
        if not self._poll.isActive():
            sys.setswitchinterval(_TURN_SECONDS)
            self._poll.start()

    def stop(self) -> None:
        self._poll.stop()
        sys.setswitchinterval(_USUAL_TURN)
        self._copy = self._wanted = self._working = None

    def _carry_on(self) -> None:
        if self._working and self._working.done():
            done, self._working = self._working, None
            self._show(done.result())
        if self._wanted and self._copy and not self._working:
            book, (id, outline), self._wanted = self._copy, self._wanted, None
            self._working = background.start(lambda: _moved(book, id, outline))


def _moved(book: Book, id: str, outline: Outline) -> Outlook:
    if shape := book.get(Shape, id):
        book.apply(Edit(book, "").set(shape, Shape.outline, outline).changes())
    return outlook(book, id)
