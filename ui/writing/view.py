"""Showing a passage: its headings and gaps, the present value of each live figure, and its pictures."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPyTextObject,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QTextEdit

from core.errors import InputError
from core.files.attachments import Attachment, FileReader
from core.model.book import Book
from core.model.passages import Passage, Span
from core.model.writing import live_text, live_values
from ui import theme
from ui.writing import conversion
from ui.writing.formats import LIVE_OBJECT, PICTURE_OBJECT, Shape, figure_in, gaps_in, picture_in

_PICTURE_ROOM = QSize(400, 240)
_WIDEST_FIGURE = 400
_PADDING = 3


class _ClosedDocument(QTextDocument):
    def loadResource(self, type: int, name: QUrl | str) -> None:
        """Nothing is ever fetched. Pictures are drawn from the bytes that the workbook holds."""


class PassageView(QTextEdit):
    def __init__(self, read_file: FileReader) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAcceptDrops(False)
        self.setProperty("role", "passage")
        self.read_file = read_file
        self.figures: Mapping[str, str] = {}
        """The text of each live figure that is known, by its key."""
        self.setDocument(document := _ClosedDocument(self, undoRedoEnabled=False))
        document.setDefaultFont(self.font())
        document.setDocumentMargin(10)
        document.setIndentWidth(26)
        self._looks, self._painters = _Looks(document), (_Figures(self), _Pictures(self))
        for kind, painter in zip((LIVE_OBJECT, PICTURE_OBJECT), self._painters, strict=True):
            document.documentLayout().registerHandler(kind, painter)

    def show_passage(self, passage: Passage) -> None:
        """The cursor and the scroll bar stay about where they were."""
        position, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
        conversion.fill(self.document(), passage)
        self.select(min(position, self.document().characterCount() - 1))
        self.verticalScrollBar().setValue(scrolled)

    def show_figures(self, book: Book, passage: Passage) -> None:
        keys = {span.live for span in passage.spans() if span.live}
        offered = live_values(book) if keys else {}
        figures = {key: live_text(offered[key].value()) for key in keys if key in offered}
        if figures != self.figures:
            self.figures = figures
            self.document().markContentsDirty(0, self.document().characterCount())

    def words(self, span: Span) -> str:
        return self.figures.get(span.live) or span.words

    def select(self, start: int, end: int | None = None) -> None:
        cursor = self.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(start if end is None else end, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_looks"):
            self._looks.rehighlight()


class _Looks(QSyntaxHighlighter):
    """What is only shown, and so must not be taken for emphasis that the writer chose."""

    def highlightBlock(self, text: str) -> None:
        block, looks = self.currentBlock(), QTextCharFormat()
        table = QTextCursor(block).currentTable()
        if Shape.of(block).style == "subheading":
            looks.setFontWeight(QFont.Weight.DemiBold)
            looks.setProperty(QTextFormat.Property.FontPixelSize, 17)
        elif table and table.cellAt(block.position()).row() == 0:
            looks.setFontWeight(QFont.Weight.DemiBold)
        self.setFormat(0, block.length(), looks)
        looks.setBackground(theme.qcolor("notice"))
        looks.setForeground(theme.qcolor("needs_input"))
        for start, end in gaps_in(block):
            self.setFormat(start - block.position(), end - start, looks)


class _Figures(QPyTextObject):
    def __init__(self, view: PassageView) -> None:
        super().__init__(view)
        self._view = view

    def intrinsicSize(self, doc: QTextDocument, posInDocument: int, format: QTextFormat) -> QSizeF:
        font, words = self._lettering(format)
        metrics = QFontMetricsF(font)
        return QSizeF(metrics.horizontalAdvance(words) + 2 * _PADDING, metrics.height())

    def drawObject(
        self, painter: QPainter, rect: QRectF | QRect, doc: QTextDocument, posInDocument: int, format: QTextFormat
    ) -> None:
        font, words = self._lettering(format)
        is_known = bool(self._view.figures.get(figure_in(format).live))
        painter.fillRect(rect, theme.qcolor("water" if is_known else "notice"))
        painter.setPen(theme.qcolor("text" if is_known else "needs_input"))
        painter.setFont(font)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, words)

    def _lettering(self, format: QTextFormat) -> tuple[QFont, str]:
        span, font = figure_in(format), self._view.font()
        font.setBold(span.bold)
        font.setItalic(span.italic)
        words = " ".join(self._view.words(span).split())
        return font, QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, _WIDEST_FIGURE)


class _Pictures(QPyTextObject):
    def __init__(self, view: PassageView) -> None:
        super().__init__(view)
        self._view = view
        self._images: dict[str, QImage] = {}

    def intrinsicSize(self, doc: QTextDocument, posInDocument: int, format: QTextFormat) -> QSizeF:
        height = self._image(picture_in(format).file).deviceIndependentSize().height()
        return QSizeF(_PICTURE_ROOM.width(), height + self._view.fontMetrics().height() + 2 * _PADDING)

    def drawObject(
        self, painter: QPainter, rect: QRectF | QRect, doc: QTextDocument, posInDocument: int, format: QTextFormat
    ) -> None:
        picture, font = picture_in(format), self._view.font()
        image = self._image(picture.file)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(rect.topLeft(), image)
        caption = picture.caption or ("" if self._view.isReadOnly() else "Double-click to add a caption")
        if image.isNull():
            caption = f"{picture.file.name} cannot be shown here. {picture.caption}"
        font.setItalic(True)
        painter.setFont(font)
        painter.setPen(theme.qcolor("text" if picture.caption else "faint"))
        caption = QFontMetricsF(font).elidedText(caption, Qt.TextElideMode.ElideRight, rect.width())
        painter.drawText(rect, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, caption)

    def _image(self, file: Attachment) -> QImage:
        if file.sha256 not in self._images:
            self._images[file.sha256] = self._decoded(file)
        return self._images[file.sha256]

    def _decoded(self, file: Attachment) -> QImage:
        """Qt is given only pixels, at twice the size shown. A picture that is absent or damaged is a null image."""
        from core.files.rasters import visible_pixels

        try:
            pixels = visible_pixels(file.name, self._view.read_file(file.sha256)).convert("RGB")
        except InputError:
            return QImage()
        pixels.thumbnail((2 * _PICTURE_ROOM.width(), 2 * _PICTURE_ROOM.height()))
        content = pixels.tobytes()
        image = QImage(content, *pixels.size, 3 * pixels.width, QImage.Format.Format_RGB888).copy()
        image.setDevicePixelRatio(max(1, pixels.width / _PICTURE_ROOM.width(), pixels.height / _PICTURE_ROOM.height()))
        return image
