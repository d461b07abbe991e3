"""PDFs and pictures shown in the window. Only the pages in view are drawn."""

from collections import OrderedDict
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QWidget

from ui import theme
from ui.widgets.basics import button, label, row, stack

if TYPE_CHECKING:
    from PIL.Image import Image

_GAP = 14
_PAGES_KEPT = 6
_MOST_PIXELS = 30_000_000


def picture_of(content: bytes, *, upright: bool = False) -> QImage:
    """A picture as a report prints it."""
    from core.files.rasters import visible_pixels

    return _to_qt(visible_pixels("The picture", content, upright=upright))


def _to_qt(image: "Image") -> QImage:
    pixels = image.convert("RGB").tobytes()
    return QImage(pixels, image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888).copy()


class Pages(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("pages")
        self.setAccessibleName("Preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.content = b""
        self.zoom = 1.0
        self.rectangles: list[QRect] = []
        self._sizes: list[tuple[float, float]] = []
        self._picture: QImage | None = None
        self._drawn: OrderedDict[int, QImage] = OrderedDict()

    def load(self, content: bytes, *, picture: bool = False) -> None:
        from core.files.pdfium import open_pdf

        self._picture = picture_of(content, upright=True) if picture else None
        if self._picture is not None:
            self._sizes = [(self._picture.width() or 1, self._picture.height() or 1)]
        elif content:
            with open_pdf(content) as pdf:
                self._sizes = [pdf.get_page_size(index) for index in range(len(pdf))]
        else:
            self._sizes = []
        self.content = content
        self.arrange()

    def arrange(self) -> None:
        view, bar = self.viewport(), self.verticalScrollBar()
        share = bar.value() / (bar.maximum() or 1)
        width, top = max(100, round((view.width() - 2 * _GAP) * self.zoom)), _GAP
        self.rectangles = []
        for page_width, page_height in self._sizes:
            height = round(width * min(page_height / (page_width or 1), 20))
            self.rectangles.append(QRect(max(_GAP, (view.width() - width) // 2), top, width, height))
            top += height + _GAP
        for each, extent, shown in (
            (bar, top, view.height()),
            (self.horizontalScrollBar(), width + 2 * _GAP, view.width()),
        ):
            each.setRange(0, max(0, extent - shown))
            each.setPageStep(shown)
            each.setSingleStep(40)
        bar.setValue(round(share * bar.maximum()))
        self._drawn.clear()
        view.update()

    def page_in_view(self) -> int:
        middle = self.verticalScrollBar().value() + self.viewport().height() // 2
        return sum(rectangle.top() <= middle for rectangle in self.rectangles)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.verticalScrollBar().setValue(
                0 if event.key() == Qt.Key.Key_Home else self.verticalScrollBar().maximum()
            )
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.qcolor("line"))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for index, rectangle in enumerate(self.rectangles):
                target = rectangle.translated(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
                if target.intersects(event.rect()):
                    painter.drawImage(target, self._page(index) if self._picture is None else self._picture)

    def _page(self, index: int) -> QImage:
        from core.files.pdfium import open_pdf

        if index not in self._drawn:
            width, height = self._sizes[index]
            scale = min(
                self.rectangles[index].width() * self.devicePixelRatioF() / width,
                (_MOST_PIXELS / (width * height)) ** 0.5,
            )
            with open_pdf(self.content) as pdf:
                self._drawn[index] = _to_qt(pdf[index].render(scale).to_pil())
            if len(self._drawn) > _PAGES_KEPT:
                self._drawn.popitem(last=False)
        return self._drawn[index]


class Preview(QWidget):
    def __init__(self, pages: Pages | None = None) -> None:
        super().__init__()
        self.pages, self.caption, self._position = (
            pages or Pages(),
            label(role="muted"),
            label(role="muted", wrap=False),
        )
        zooms = (
            button("Zoom out", lambda: self._zoom(0.8), "link"),
            button("Zoom in", lambda: self._zoom(1.25), "link"),
        )
        bar = row(self.caption, self._position, *zooms)
        bar.setStretch(0, 1)
        self.setLayout(stack(bar, self.pages, spacing=4))
        self.pages.verticalScrollBar().valueChanged.connect(self._show_position)

    def take_page_keys(self, within: QWidget) -> None:
        """Page Up and Page Down scroll the document, wherever in `within` the focus is."""
        bar, actions = self.pages.verticalScrollBar(), QAbstractSlider.SliderAction
        for key, action in (("PgUp", actions.SliderPageStepSub), ("PgDown", actions.SliderPageStepAdd)):
            shortcut = QShortcut(QKeySequence(key), within, partial(bar.triggerAction, action))
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def load(self, caption: str, content: bytes, *, picture: bool = False) -> None:
        self.caption.setText(caption)
        self.pages.load(content, picture=picture)
        self._show_position()

    def _zoom(self, factor: float) -> None:
        self.pages.zoom = min(4.0, max(0.4, self.pages.zoom * factor))
        self.pages.arrange()

    def _show_position(self) -> None:
        count = len(self.pages.rectangles)
        self._position.setText(f"Page {max(1, self.pages.page_in_view())} of {count}" if count else "")
