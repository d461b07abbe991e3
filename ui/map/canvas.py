"""Working on the map with the mouse and the keys: choosing, dragging, reshaping and picking points."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsPathItem

from core.gis.outlines import LEAST_CORNERS, Outline
from core.layout.charts import Point
from core.model.book import Book
from ui.dialogs.messages import guarded
from ui.map.view import MapView, brush, path_of, pen, scene_point
from worksheets.shared.map.looks import DRAWING_ORDER, Look, look_of
from worksheets.shared.map.records import Layer, name_of, shapes_on

_GRIP, _MOST_HANDLES = 7, 100
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class Picking(NamedTuple):
    """A tool that waits for points."""

    points: int | None
    """None for as many as are clicked before Enter or a double click."""
    done: Callable[[list[Point]], None]


class _Drawn(NamedTuple):
    outline: Outline
    look: Look
    name: str
    item: QGraphicsPathItem


class Canvas(MapView):
    chosen = Signal()
    dragged = Signal(object)
    """The chosen shape's outline, while it is on the move."""
    reshaped = Signal(object)
    deleted = Signal()
    change_wanted = Signal()
    picked = Signal()
    """A tool has finished, or was given up."""

    def __init__(self, *, editable: bool) -> None:
        super().__init__()
        self.editable, self.selected = editable, ""
        self.drawn: dict[str, _Drawn] = {}
        self.lines: list[list[Point]] = []
        self.shading = self.world.addPath(QPainterPath())
        self.shading.setZValue(0.5)
        self._picking: Picking | None = None
        self._points: list[Point] = []
        self._pointer, self._pressed = QPoint(), QPoint()
        self._by_keys = True
        """Whether a tool's next point is expected from Space, and not from a click."""
        self._holding: int | None = None
        """The corner that is held, or −1 for the whole shape."""
        self._moving: Outline | None = None

    def show_book(self, book: Book) -> None:
        """Only what has changed is drawn again."""
        old, self.drawn = self.drawn, {}
        for level, layer in enumerate(DRAWING_ORDER):
            for shape in shapes_on(book, layer):
                assert shape.outline.value
                wanted = (shape.outline.value, look_of(book, shape), name_of(book, shape))
                if shape.id in old and old[shape.id][:3] == wanted:
                    self.drawn[shape.id] = old.pop(shape.id)
                else:
                    under = layer in (Layer.FIELD, Layer.PAD)
                    self.drawn[shape.id] = _Drawn(*wanted, self.add(*wanted[:2], 0 if under else level, wanted[2]))
        for each in old.values():
            self.remove(each.item)
        self.selected = self.selected if self.selected in self.drawn else ""
        self.setBackgroundBrush(brush("card", 1))
        self.shading.setBrush(brush("not_met", 0.16))
        self.shading.setPen(Qt.PenStyle.NoPen)
        self.thin_labels()

    def forget_items(self) -> None:
        for each in self.drawn.values():
            self.remove(each.item)
        self.drawn = {}

    def select(self, id: str) -> None:
        self.selected = id
        self.chosen.emit()

    def pick(self, picking: Picking | None) -> None:
        self._picking, self._points = picking, []
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if picking else Qt.CursorShape.ArrowCursor)
        self.viewport().update()

    @property
    def is_picking(self) -> bool:
        return self._picking is not None

    def _finish(self) -> None:
        picking, points = self._picking, self._points
        self.pick(None)
        self.picked.emit()
        if picking and points:
            guarded(self, lambda: picking.done(points))

    def _add_point(self, at: Point) -> None:
        assert self._picking
        self._points += [at] * (at not in self._points[-1:])
        if len(self._points) == self._picking.points:
            self._finish()

    def _handles(self) -> list[Point]:
        outline = self._moving or (self.drawn[self.selected].outline if self.selected else None)
        corners = outline.rings[0] if outline and outline.kind != "point" and self.editable else ()
        return list(corners) if len(corners) <= _MOST_HANDLES else []

    def _handle_at(self, at: Point) -> int | None:
        """On a shape that is small on the screen, a corner would be in the way of moving it."""
        corners = self._handles()
        if not corners or max(math.dist(corners[0], each) for each in corners) * self.zoom < 5 * _GRIP:
            return None
        nearest = min(range(len(corners)), key=lambda index: math.dist(corners[index], at))
        return nearest if math.dist(corners[nearest], at) * self.zoom <= _GRIP else None

    def _shape_at(self, at: Point) -> str:
        """The smallest under the pointer. An area with no fill, such as a parcel, is taken by its edge."""
        pointer = Outline.of("point", [at]).geometry if self.drawn else None

        def is_under(each: _Drawn) -> bool:
            ground, by_edge = each.outline.geometry, each.look.weight > 1 and not each.look.fill
            return bool(
                (ground.boundary if by_edge and ground.area else ground).distance(pointer) * self.zoom <= _GRIP / 2 + 2
            )

        under = [id for id, each in self.drawn.items() if is_under(each)]
        return min(
            under,
            key=lambda id: (
                self.drawn[id].outline.kind == "line",
                id != self.selected and self.drawn[id].outline.geometry.area,
            ),
            default="",
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = self._pressed = event.position().toPoint()
        at, self._holding = self.ground_at(self._pointer), None
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self._picking:
            self._add_point(at)
        elif (corner := self._handle_at(at)) is not None:
            self._holding = corner
        else:
            id = self._shape_at(at)
            # A shape moves only once it is chosen, so that panning across a field does not drag the field.
            self._holding = -1 if id and id == self.selected and self.editable else None
            if id != self.selected:
                self.select(id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position, last = event.position().toPoint(), self._pointer
        self._pointer, self._by_keys = position, False
        if self._holding is not None and self.selected:
            if self._moving or (position - self._pressed).manhattanLength() > 3:
                self._drag(position)
        elif event.buttons() and not (self._picking and event.buttons() & Qt.MouseButton.LeftButton):
            self.pan(position - last)
        if self._picking or self._moving:
            self.viewport().update()

    def _drag(self, position: QPoint) -> None:
        outline, at = self.drawn[self.selected].outline, self.ground_at(position)
        if self._holding == -1:
            start = self.ground_at(self._pressed)
            self._moving = outline.moved(round(at[0] - start[0]), round(at[1] - start[1]))
        else:
            corners = [at if index == self._holding else each for index, each in enumerate(outline.rings[0])]
            self._moving = Outline.of(outline.kind, corners, *outline.rings[1:])
        self.drawn[self.selected].item.setOpacity(0.3)
        self.dragged.emit(self._moving)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if moved := self._let_go():
            self.reshaped.emit(moved)

    @property
    def is_dragging(self) -> bool:
        return self._moving is not None

    def _let_go(self) -> Outline | None:
        moved, self._moving, self._holding = self._moving, None, None
        if moved and self.selected:
            self.drawn[self.selected].item.setOpacity(1)
        return moved

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ends a line or polygon. On the chosen shape it removes the corner there, or adds one to the nearest side."""
        at = self.ground_at(event.position().toPoint())
        if self._picking:
            self._finish() if self._picking.points is None else self.mousePressEvent(event)
            return
        if not (corners := self._handles()):
            return
        outline = self.drawn[self.selected].outline
        if (corner := self._handle_at(at)) is None:
            sides = range(len(corners) - (outline.kind == "line"))
            pointer = Outline.of("point", [at]).geometry
            apart = [Outline.of("line", (corners * 2)[each : each + 2]).geometry.distance(pointer) for each in sides]
            if min(apart) * self.zoom > _GRIP:
                self.mousePressEvent(event)
                return
            corners.insert(apart.index(min(apart)) + 1, at)
        elif len(corners) > LEAST_CORNERS[outline.kind]:
            del corners[corner]
        self.reshaped.emit(Outline.of(outline.kind, corners, *outline.rings[1:]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, middle = Qt.Key(event.key()), self.viewport().rect().center()
        step = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        outline = self.drawn[self.selected].outline if self.selected and self.editable and not self._picking else None
        self._by_keys = True
        self.viewport().update()
        if key == Qt.Key.Key_Escape:
            self._let_go()
            self._points = []
            self._finish() if self._picking else self.select("")
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._picking:
            self._finish()
        elif key == Qt.Key.Key_Space and self._picking:
            self._add_point(self.ground_at(middle))
        elif key in _ARROWS and outline:
            self.reshaped.emit(outline.moved(*(step * each for each in _ARROWS[key])))
        elif key in _ARROWS:
            self.pan(QPoint(-_ARROWS[key][0], _ARROWS[key][1]) * 8 * step)
        elif event.text() in ("[", "]", "{", "}") and outline:
            self.reshaped.emit(outline.turned(step if event.text() in "]}" else -step))
        elif event.text() in ("+", "=", "-"):
            self.magnify(1 / 1.4 if event.text() == "-" else 1.4, middle)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and outline:
            self.deleted.emit()
        elif key in (Qt.Key.Key_F2, Qt.Key.Key_Return, Qt.Key.Key_Enter) and outline:
            self.change_wanted.emit()
        else:
            super().keyPressEvent(event)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        painter.setPen(pen("focus", dashed=True))
        for line in self.lines:
            painter.drawPolyline([scene_point(each) for each in line])
        painter.setPen(pen("focus", 2))
        if self._picking:
            aim = self.mapToScene(self.viewport().rect().center() if self._by_keys else self._pointer)
            painter.drawPolyline([*map(scene_point, self._points), aim])
            if self._by_keys:
                for arm in (QPointF(12 / self.zoom, 0), QPointF(0, 12 / self.zoom)):
                    painter.drawLine(aim - arm, aim + arm)
        if self.selected:
            outline = self._moving or self.drawn[self.selected].outline
            painter.setBrush(brush("focus", 0.25) if outline.kind == "area" and self._moving else Qt.BrushStyle.NoBrush)
            painter.drawPath(path_of([outline]))
            painter.setBrush(brush("card", 1))
            for corner in outline.rings[0] if outline.kind == "point" else self._handles():
                painter.drawEllipse(QPointF(scene_point(corner)), 3 / self.zoom, 3 / self.zoom)
        super().drawForeground(painter, rect)
