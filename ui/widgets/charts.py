"""Drawing a chart's shapes on the screen."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from core.charts import Area, Box, Line, Shape, Text
from ui import theme

SCALE = 1.15
"""Pixels to a chart's point."""


def paint_shapes(painter: QPainter, shapes: Iterable[Shape]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(SCALE, SCALE)
    font = painter.font()
    font.setPixelSize(11)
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
            case Text():
                width = painter.fontMetrics().horizontalAdvance(shape.text)
                left = shape.x - width * {"left": 0, "center": 0.5, "right": 1}[shape.align]
                if shape.haloed:
                    (halo := theme.qcolor("card").toRgb()).setAlphaF(0.7)
                    painter.fillRect(QRectF(left - 1, shape.middle - 6, width + 2, 12), halo)
                painter.setPen(color)
                painter.drawText(QPointF(left, shape.middle + 4), shape.text)
