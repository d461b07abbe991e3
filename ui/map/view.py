"""The map on the screen: its items, panning and zooming. A scene's y runs south, so every north is negated."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
    QGraphicsView,
)

from core import limits
from core.gis.outlines import Outline
from core.gis.pictures import Placing
from core.layout.charts import Point
from ui import theme
from ui.widgets.preview import picture_of
from worksheets.shared.map.looks import Look, label_spot

_UNSCALED = QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations
_NEAREST, _FARTHEST = 20, 0.002
"""Pixels to a foot."""
_LABEL_LEVEL = 1000


def scene_point(point: Point) -> QPointF:
    return QPointF(point[0], -point[1])


def path_of(outlines: Iterable[Outline]) -> QPainterPath:
    path = QPainterPath()
    for outline in outlines:
        for ring in outline.rings:
            path.addPolygon(QPolygonF([scene_point(each) for each in ring]))
            if outline.kind == "area":
                path.closeSubpath()
    return path


def pen(color: str, weight: float = 1, *, dashed: bool = False) -> QPen:
    made = QPen(theme.qcolor(color), weight, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    made.setCosmetic(True)
    return made


def brush(color: str, opacity: float) -> QBrush:
    shade = theme.qcolor(color).toRgb()
    shade.setAlphaF(opacity)
    return QBrush(shade)


class MapView(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.world = QGraphicsScene(self)
        self.world.setSceneRect(-limits.MAP_FEET, -limits.MAP_FEET, 2 * limits.MAP_FEET, 2 * limits.MAP_FEET)
        self.world.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self.world)
        self.setAccessibleName("Site map")
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setMouseTracking(True)
        self.picture = self.world.addPixmap(QPixmap())
        self.picture.setZValue(-2)
        self.picture.setOpacity(0.55)  # Thin lines are lost on an aerial photo at full strength.
        self.picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.scale(0.25, 0.25)
        self._labels: dict[QGraphicsItem, QGraphicsRectItem] = {}

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def ground_at(self, position: QPoint) -> Point:
        point = self.mapToScene(position)
        return point.x(), -point.y()

    def position_of(self, point: Point) -> QPoint:
        return self.mapFromScene(scene_point(point))

    def show_picture(self, content: bytes) -> None:
        self.picture.setPixmap(QPixmap.fromImage(picture_of(content)) if content else QPixmap())

    def place_picture(self, placing: Placing) -> None:
        corner, right, below = map(scene_point, placing)
        size = self.picture.pixmap().size()
        across, down = (right - corner) / max(size.width(), 1), (below - corner) / max(size.height(), 1)
        self.picture.setTransform(QTransform(across.x(), across.y(), down.x(), down.y(), corner.x(), corner.y()))

    def add(self, outline: Outline, look: Look, level: float, name: str = "") -> QGraphicsPathItem:
        item = QGraphicsPathItem(path_of([outline]))
        if outline.kind == "point":
            (dot := QPainterPath()).addEllipse(QPointF(), 4, 4)
            item.setPath(dot)
            item.setFlag(_UNSCALED)
            item.setPos(scene_point(outline.rings[0][0]))
        # Qt draws lines of one pixel many times faster than wider ones.
        item.setPen(pen(look.edge, 2 if look.weight > 1.2 else 1, dashed=look.dashed))
        if outline.kind == "point" or (look.fill and outline.kind == "area"):
            item.setBrush(brush(look.fill or look.edge, 1 if outline.kind == "point" else 0.65))
        item.setZValue(level)
        self.world.addItem(item)
        if name:
            self._labels[item] = self._label(outline, name)
        return item

    def _label(self, outline: Outline, name: str) -> QGraphicsRectItem:
        """On a plate above every shape, so that it reads over a picture or a neighboring shape."""
        plate = self.world.addRect(QRectF(), QPen(Qt.PenStyle.NoPen), brush("card", 0.6))
        text = QGraphicsSimpleTextItem(name[:30], plate)
        font = text.font()
        font.setPixelSize(11)
        text.setFont(font)
        text.setBrush(theme.qcolor("text"))
        text.setPos(-text.boundingRect().width() / 2, 5 if outline.kind == "point" else -8)
        plate.setRect(text.mapRectToParent(text.boundingRect()).adjusted(-1, 2, 1, -2))
        plate.setFlag(_UNSCALED)
        plate.setPos(scene_point(label_spot(outline.geometry, 0.9)))
        plate.setZValue(_LABEL_LEVEL)
        return plate

    def remove(self, item: QGraphicsItem) -> None:
        if item in self._labels:
            self.world.removeItem(self._labels.pop(item))
        self.world.removeItem(item)

    def thin_labels(self) -> None:
        """Where labels would overlap, those of the upper layers are kept."""
        taken: list[QRectF] = []
        for _, plate in sorted(self._labels.items(), key=lambda each: -each[0].zValue()):
            room = plate.deviceTransform(self.viewportTransform()).mapRect(plate.rect())
            plate.setVisible(not any(map(room.intersects, taken)))
            taken += [room] * plate.isVisible()

    def fit(self, corners: Sequence[Point]) -> None:
        if corners:
            box = QPolygonF([scene_point(each) for each in corners]).boundingRect()
            spare = max(box.width(), box.height(), 500) / 12
            self.fitInView(box.adjusted(-spare, -spare, spare, spare), Qt.AspectRatioMode.KeepAspectRatio)
        else:
            self.centerOn(0, 0)
        self.thin_labels()

    def pan(self, by: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())

    def magnify(self, factor: float, about: QPoint) -> None:
        factor, fixed = min(_NEAREST, max(_FARTHEST, self.zoom * factor)) / self.zoom, self.ground_at(about)
        self.scale(factor, factor)
        self.pan(about - self.position_of(fixed))
        self.thin_labels()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.magnify(1.0015 ** event.angleDelta().y(), event.position().toPoint())

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        """The origin's cross, a scale bar and north."""
        origin, bottom = self.position_of((0, 0)), self.viewport().height() - 12
        feet = next(each * 10**power for power in range(7) for each in (1, 2, 5) if each * 10**power * self.zoom >= 60)
        painter.resetTransform()
        painter.fillRect(6, bottom - 22, round(feet * self.zoom) + 60, 30, brush("card", 0.8))
        painter.setPen(pen("text"))
        for arm in (QPoint(6, 0), QPoint(0, 6)):
            painter.drawLine(origin - arm, origin + arm)
        painter.drawLine(12, bottom, 12 + round(feet * self.zoom), bottom)
        painter.drawText(12, bottom - 6, f"{feet:,} ft")
        painter.drawText(24 + round(feet * self.zoom), bottom - 2, "↑ N")
