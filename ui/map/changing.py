"""Changing a drawn shape's name, layer or size."""

import math
from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from core.gis.outlines import Outline, circle, rectangle
from core.model.book import Book
from core.model.edits import Edit
from core.model.fields import NumberField, Reading
from ui.map import asking
from ui.map.tools import CIRCLE, RECTANGLE
from ui.session import Session
from ui.widgets import prompts
from ui.widgets.controls import Combo
from worksheets.shared.map.editing import add_shapes
from worksheets.shared.map.records import Layer, Shape, name_of, owner_of

_CLOSE_FEET = 0.02
_LEAST_ROUND = 32
"""With fewer corners, a regular outline is a polygon."""
_ROWS = "A new name renames its row on every page. Another row's name gives the shape to that row."


def _sizes(outline: Outline) -> dict[NumberField, float]:
    """What would be typed to draw it, if it is a rectangle or a circle."""
    if outline.kind != "area" or len(outline.rings) > 1:
        return {}
    corners, middle = outline.rings[0], outline.geometry.centroid.coords[0]
    radii = [math.dist(middle, each) for each in corners]
    sides = [math.dist(each, corners[index - 1]) for index, each in enumerate(corners)]
    if max(radii) - min(radii) > _CLOSE_FEET:
        return {}
    if len(corners) == 4:
        (x, y), (next_x, next_y) = corners[:2]
        turn = (math.degrees(math.atan2(y - next_y, next_x - x)) + 90) % 180 - 90
        return dict(zip(RECTANGLE, (sides[1], sides[2], turn), strict=True))
    is_round = len(corners) >= _LEAST_ROUND and max(sides) - min(sides) < _CLOSE_FEET
    return dict.fromkeys(CIRCLE, 2 * radii[0]) if is_round else {}


def _changed(book: Book, shape: Shape, layer: Layer, name: str, outline: Outline) -> tuple[Edit, Shape]:
    edit, owner = Edit(book, f"Change {book.name(shape)}"), owner_of(book, shape)
    if (
        owner
        and name
        and layer is shape.layer.value
        and (name == book.name(owner) or all(each.id == owner.id for each in book.called(type(owner), name)))
    ):
        if name != book.name(owner):
            entry = owner.fields["name"]
            edit.set(owner, entry, entry.read(name, Reading(book)))
        return edit.set(shape, Shape.outline, outline), shape
    if (layer, name) == (shape.layer.value, name_of(book, shape)):
        return edit.set(shape, Shape.outline, outline), shape
    (redrawn,) = add_shapes(edit.remove(shape), [(layer, name, outline)])
    return edit, redrawn


def change_shape(parent: QWidget, session: Session, shape: Shape, offered: Sequence[Layer]) -> str:
    """The id of the shape as it then stands."""
    book, drawn = session.book, shape.outline.value
    assert drawn and shape.layer.value
    layers = list(dict.fromkeys([*offered, shape.layer.value]))
    name, layer = QLineEdit(name_of(book, shape)), Combo()
    layer.addItems([each.label for each in layers])
    layer.setCurrentIndex(layers.index(shape.layer.value))
    shown = {entry: f"{round(size, 2) + 0:.2f}".rstrip("0").rstrip(".") for entry, size in _sizes(drawn).items()}
    lines = {entry: QLineEdit(text) for entry, text in shown.items()}

    def accept() -> str:
        outline = drawn
        if any(line.text() != shown[entry] for entry, line in lines.items()):
            sizes, (east, north) = asking.read_numbers(book, lines), drawn.geometry.centroid.coords[0]
            outline = circle((east, north), *sizes) if tuple(lines) == CIRCLE else rectangle((east, north), *sizes)
        edit, changed = _changed(book, shape, layers[layer.currentIndex()], " ".join(name.text().split()), outline)
        session.apply(edit)
        return changed.id

    rows = {"Name": name, "Layer": layer, **{entry.heading: line for entry, line in lines.items()}}
    name.selectAll()
    return prompts.form(parent, "Change the shape", rows, accept, _ROWS if owner_of(book, shape) else "")
