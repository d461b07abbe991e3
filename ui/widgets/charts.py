"""Drawing a chart's shapes on the screen."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QTransform

from core.errors import InputError
from core.files.attachments import FileReader
from core.layout.charts import Area, Box, Line, Photo, Shape, Text
from ui import theme
from ui.widgets.preview import picture_of

SCALE = 1.15
"""Pixels to a chart's point."""
_PHOTO_PIXELS = 2400
_photos: dict[str, QImage] = {}
"""The last one drawn, which all of a page's maps share."""


def _paint_photo(painter: QPainter, photo: Photo, read: FileReader) -> None:
    if (key := photo.attachment.sha256) not in _photos:
        try:
            image = picture_of(read(key))
        except InputError:
            return  # A filing does not embed its picture.
        if max(image.width(), image.height()) > _PHOTO_PIXELS:
            image = image.scaled(
                _PHOTO_PIXELS,
                _PHOTO_PIXELS,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
        _photos.clear()
        _photos[key] = image
    (corner, right, below), within = (QPointF(*each) for each in photo.corners), photo.within
    across, down = right - corner, below - corner
    painter.save()
    painter.setClipRect(QRectF(within.left, within.top, within.width, within.height))
    painter.setTransform(QTransform(across.x(), across.y(), down.x(), down.y(), corner.x(), corner.y()), True)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setOpacity(0.55)
    painter.drawImage(QRectF(0, 0, 1, 1), _photos[key])
    painter.restore()


def paint_shapes(painter: QPainter, shapes: Iterable[Shape], read: FileReader, *, small: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(SCALE, SCALE)
    font = painter.font()
    font.setPixelSize(9 if small else 11)
    painter.setFont(font)
    for shape in shapes:
        color = theme.qcolor(shape.color)
        match shape:
            case Line():
                painter.setPen(
                    QPen(color, shape.weight, Qt.PenStyle.DashLine if shape.dashed else Qt.PenStyle.SolidLine)
                )
                painter.drawPolyline([QPointF(*point) for point in shape.points])
            case Box():
                painter.fillRect(QRectF(shape.left, shape.top, shape.width, shape.height), color)
            case Area():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(color)
                painter.drawPolygon([QPointF(*point) for point in shape.points])
            case Photo():
                _paint_photo(painter, shape, read)
            case Text():
                width = painter.fontMetrics().horizontalAdvance(shape.text)
                left = shape.x - width * {"left": 0, "center": 0.5, "right": 1}[shape.align]
                if shape.haloed:
                    (halo := theme.qcolor("card").toRgb()).setAlphaF(0.7)
                    painter.fillRect(QRectF(left - 1, shape.middle - 6, width + 2, 12), halo)
                painter.setPen(color)
                painter.drawText(QPointF(left, shape.middle + (3 if small else 4)), shape.text)
