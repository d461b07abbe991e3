"""A blank form with its boxes marked and its values in place. A click picks a box, and a drag places one."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform

from reports.forms.blanks import Blank
from reports.forms.filling import Filled
from reports.forms.maps import Rect, Spot
from ui.widgets.preview import Pages

# Paper is white in either theme.
_INK, _EMPTY, _FILLED, _TOO_SMALL, _CHOSEN = map(QColor, ("#1b2420", "#b8860b", "#22754f", "#b3261e", "#1a73c9"))
_WASH = 45
_SMALLEST_BOX = 5
_FONT_PIXELS = 100


class FormPages(Pages):
    picked = Signal(int)
    placed = Signal(int, object)
    """The number of a page, and the `Rect` that was dragged out on it."""

    def __init__(self, blank: Blank) -> None:
        super().__init__()
        self.setAccessibleName("The blank form")
        self.blank = blank
        self.boxes: Sequence[tuple[Spot, Filled | None]] = ()
        self.chosen: int | None = None
        self._drag: tuple[int, QPointF, QPointF] | None = None
        self.load(blank.shown.content)

    def to_view(self, page: int) -> QTransform:
        """From points on a page to pixels in the viewport."""
        rectangle = self.rectangles[page - 1]
        scale = rectangle.width() / self.blank.sizes[page - 1][0]
        left, top = (
            rectangle.left() - self.horizontalScrollBar().value(),
            rectangle.top() - self.verticalScrollBar().value(),
        )
        return QTransform(scale, 0, 0, scale, left, top)

    def reveal(self, spot: Spot) -> None:
        center, view = self.to_view(spot.page).map(QPointF(*spot.rect.center)), self.viewport()
        for bar, at, extent in (
            (self.horizontalScrollBar(), center.x(), view.width()),
            (self.verticalScrollBar(), center.y(), view.height()),
        ):
            if not 20 < at < extent - 20:
                bar.setValue(round(bar.value() + at - extent / 2))

    def _on_page(self, page: int, position: QPointF) -> QPointF:
        point, (width, height) = self.to_view(page).inverted()[0].map(position), self.blank.sizes[page - 1]
        return QPointF(min(max(point.x(), 0), width), min(max(point.y(), 0), height))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y() + self.verticalScrollBar().value()
        page = next((n for n, each in enumerate(self.rectangles, 1) if each.top() <= y <= each.bottom()), None)
        if page and event.button() is Qt.MouseButton.LeftButton:
            start = self._on_page(page, event.position())
            self._drag = page, start, start

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            page, start, _ = self._drag
            self._drag = page, start, self._on_page(page, event.position())
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._drag:
            return
        (page, start, _), self._drag = self._drag, None
        area = QRectF(start, self._on_page(page, event.position())).normalized()
        under = [
            n for n, (spot, _) in enumerate(self.boxes) if spot.page == page and spot.rect.holds(start.x(), start.y())
        ]
        if min(area.width(), area.height()) >= _SMALLEST_BOX:
            self.placed.emit(page, Rect(area.left(), area.top(), area.right(), area.bottom()).rounded())
        elif under:
            self.picked.emit(under[-1])
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        font = QFont(self.font())
        font.setPixelSize(_FONT_PIXELS)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            for index, (spot, filled) in enumerate(self.boxes):
                to_view, area = self.to_view(spot.page), QRectF(*spot.rect[:2], spot.rect.width, spot.rect.height)
                if to_view.mapRect(area).intersects(QRectF(event.rect())):
                    painter.setTransform(to_view)
                    color = _TOO_SMALL if filled and not filled.fits else _FILLED if spot.value else _EMPTY
                    _outline(
                        painter, area, _CHOSEN if index == self.chosen else color, 2 if index == self.chosen else 0.5
                    )
                    if filled:
                        _write(painter, filled, area)
            if self._drag:
                painter.setTransform(self.to_view(self._drag[0]))
                _outline(painter, QRectF(*self._drag[1:]).normalized(), _CHOSEN, 1)


def _outline(painter: QPainter, area: QRectF, color: QColor, weight: float) -> None:
    painter.setPen(QPen(color, weight))
    painter.setBrush(QColor(color.red(), color.green(), color.blue(), _WASH))
    painter.drawRect(area)


def _write(painter: QPainter, filled: Filled, area: QRectF) -> None:
    """The window's typeface may be wider than the filing's, so a line is narrowed to stay in its box."""
    painter.setPen(_INK)
    signature = [(f"The {filled.value.cell} signs here", area.left() + 2, area.bottom() - 3, 8.0)]
    for text, x, y, size in filled.runs or signature:
        scale = size / _FONT_PIXELS
        painter.save()
        painter.translate(x, y)
        painter.scale(min(scale, (area.right() - x) / max(painter.fontMetrics().horizontalAdvance(text), 1)), scale)
        painter.drawText(QPointF(0, 0), text)
        painter.restore()
