"""The map's tools. Each says what to click, and makes one edit of the points that it is given."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from core import limits
from core.errors import InputError
from core.gis.outlines import LEAST_CORNERS, Kind, Outline, circle, rectangle
from core.gis.pictures import adjusted, bearing
from core.layout.charts import Point
from core.model.edits import Edit
from core.model.fields import NumberField
from ui.map import asking
from ui.map.canvas import Picking
from ui.session import Session
from worksheets.shared.map.records import Backdrop

Tool = tuple[str, Picking]
_LENGTH, _WIDTH, _DIAMETER, _APART = (
    NumberField(each, "ft", most=limits.MAP_FEET)
    for each in ("Length, east to west", "Width, north to south", "Diameter", "Distance between the two")
)
_TURN = NumberField("Turned clockwise", "°", least=-360, most=360)
RECTANGLE, CIRCLE = (_LENGTH, _WIDTH, _TURN), (_DIAMETER,)
SHAPES = ("Point", "Line", "Rectangle", "Circle", "Polygon")


def _traced(kind: Kind, add: Callable[[Outline], None], points: list[Point]) -> None:
    if len(points) < LEAST_CORNERS[kind]:
        raise InputError(f"That takes at least {LEAST_CORNERS[kind]} points.")
    add(Outline.of(kind, points))


def drawing_tool(
    parent: QWidget, session: Session, name: str, add: Callable[[Outline], None], size: tuple[str, str]
) -> Tool:
    """`size` is the length and width to propose. A circle takes the width as its diameter."""
    if session.book.form(Backdrop).scaled.value is False:
        raise InputError("Set the picture's scale first, or nothing traced on it would measure true.")
    if name in ("Rectangle", "Circle"):
        asked, proposed = (CIRCLE, size[1:]) if name == "Circle" else (RECTANGLE, size)
        sizes = asking.numbers(parent, session.book, name, asked, proposed)
        make: Callable[..., Outline] = circle if name == "Circle" else rectangle
        return "Click where its middle goes.", Picking(1, lambda points: add(make(points[0], *sizes)))
    if name == "Point":
        return "Click its place. For a building, click the corner nearest the site.", Picking(
            1, partial(_traced, "point", add)
        )
    return "Click each corner, then press Enter.", Picking(
        None, partial(_traced, "line" if name == "Line" else "area", add)
    )


def picture_tools(parent: QWidget, session: Session) -> dict[str, Tool]:
    """They move the picture alone. What is already drawn stays where it is."""
    backdrop = session.book.form(Backdrop)

    def adjust(description: str, about: Point, **how: Any) -> None:
        assert backdrop.placing.value
        placing = adjusted(backdrop.placing.value, about, **how)
        Outline.of("line", placing)  # Refuses a picture that would reach past the map's limit.
        edit = Edit(session.book, description).set(backdrop, Backdrop.placing, placing)
        session.apply(edit.set(backdrop, Backdrop.scaled, "scale" in how or backdrop.scaled.value))

    def scale(points: list[Point]) -> None:
        (feet,) = asking.numbers(parent, session.book, "Set the scale", [_APART])
        adjust("Set the picture's scale", points[0], scale=feet / math.dist(*points))

    return {
        "Set its scale": ("Click two points on the picture that are a known distance apart.", Picking(2, scale)),
        "Set north": (
            "Click a point on the picture, then one due north of it.",
            Picking(2, lambda points: adjust("Set north", points[0], clockwise=-bearing(*points))),
        ),
        "Move it": (
            "Click a point on the picture, then where that point belongs.",
            Picking(2, lambda points: adjust("Move the picture", points[0], to=points[1])),
        ),
    }
