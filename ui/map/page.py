"""The site map's page: the tools, the map, and what it measures."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QMenu, QPushButton, QTextBrowser

from core.errors import InputError
from core.gis.outlines import Outline, outlines_of
from core.gis.pictures import Placing
from core.layout.charts import Point
from core.model.edits import Edit
from core.programs.catalog import programs_of
from ui import theme
from ui.dialogs.deleting import delete_records
from ui.dialogs.messages import guarded
from ui.map import files, tools
from ui.map.canvas import Canvas
from ui.map.changing import change_shape
from ui.map.preview import Outlook, Preview, outlook
from ui.map.view import path_of
from ui.pages.page import Page
from ui.session import Session
from ui.widgets.basics import button, label, row, stack
from ui.widgets.controls import Combo
from ui.widgets.table_model import Marks
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.map.editing import add_shapes, check_outline, typed_size
from worksheets.shared.map.readings import forbidden_ground
from worksheets.shared.map.records import LINKS, Backdrop, Layer, Shape, footprint, shapes_on

_IDLE = "Click a shape to choose it, then drag it or its corners. Drag elsewhere to pan, and scroll to zoom."
_EMPTY = "Put a picture under the map or import a GIS file. Then choose a layer, a name and a tool, and draw."
_NEAR = (Layer.STRUCTURE, Layer.PAD, Layer.WINDROW, Layer.PROPERTY)


def _sized(box: QComboBox, name: str, width: int) -> QComboBox:
    box.setAccessibleName(name)
    box.setFixedWidth(width)
    box.setMaxVisibleItems(24)
    return box


def _four_corners(placing: Placing | None) -> list[Point]:
    if not placing:
        return []
    corner, right, below = placing
    return [*placing, (right[0] + below[0] - corner[0], right[1] + below[1] - corner[1])]


class MapPage(Page):
    def __init__(self, session: Session, go_to: Callable[[str], None]) -> None:
        super().__init__(session)
        self.canvas, self.preview = Canvas(editable=session.editable), Preview(self, self._show_outlook)
        self.layer, self.shapes = _sized(Combo(), "Layer", 250), _sized(Combo(), "Chosen shape", 290)
        self.name = _sized(QComboBox(), "Name", 190)
        self.hint, self.measures = label(role="muted"), QTextBrowser()
        self._picture, self._text_color = "", ""
        self._placing = session.book.form(Backdrop).placing.value
        tables = {kind for program in programs_of(session.book) for kind in program.tables}
        self.layers = [each for each in Layer if each not in LINKS or LINKS[each].to in tables]
        self.layer.addItems([each.label for each in self.layers])
        self.name.setEditable(True)
        self.name.setCompleter(None)  # type: ignore[arg-type]
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if typed := self.name.lineEdit():
            typed.setPlaceholderText("Name")
        self.measures.setAccessibleName("Measures")
        self.measures.setFixedWidth(290)

        self.pictures = QPushButton("Picture")
        self.pictures.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._fill_picture_menu, menu))
        drawing = [button(each, partial(self._draw, each)) for each in tools.SHAPES]
        importing = button("Import…", self._import)
        for widget in (*drawing, importing, self.pictures, self.layer, self.name):
            widget.setEnabled(session.editable)
        exporting = button("Export…", partial(files.export_gis, self, session))
        heading = row(
            label("Site map", "title", wrap=False),
            None,
            self.pictures,
            importing,
            exporting,
            button("Fit", self.fit),
            button("Show all", partial(self.fit, everything=True)),
        )
        self.change, self.erase = button("Change…", self._change), button("Erase", self._delete)
        side = stack(
            self.shapes,
            row(self.change, self.erase),
            self.measures,
            button("Confirm the layers", partial(go_to, LAYERS.key), "link"),
        )
        middle = row(self.canvas, side)
        middle.setStretch(0, 1)
        self.setLayout(
            stack(heading, row(self.layer, self.name, *drawing, None, spacing=6), self.hint, middle, margins=(18, 14))
        )

        self.layer.currentIndexChanged.connect(self._offer_names)
        self.shapes.activated.connect(lambda: self.canvas.select(self.shapes.currentData()))
        self.canvas.chosen.connect(self._show_chosen)
        self.canvas.picked.connect(self._rest)
        self.canvas.dragged.connect(lambda outline: self.preview.want(session.book, self.canvas.selected, outline))
        self.canvas.reshaped.connect(lambda outline: guarded(self, partial(self._reshape, outline)))
        self.canvas.deleted.connect(lambda: guarded(self, self._delete))
        self.canvas.change_wanted.connect(lambda: guarded(self, self._change))
        self._offer_names()
        QTimer.singleShot(0, self, self.fit)

    def refresh(self, marks: Marks) -> None:
        book, backdrop = self.session.book, self.session.book.form(Backdrop)
        if self._text_color != theme.color("text"):
            self._text_color = theme.color("text")
            self.canvas.forget_items()
        self.canvas.show_book(book)
        picture = backdrop.picture.value[0].sha256 if backdrop.picture.value else ""
        if picture != self._picture:
            self.canvas.show_picture(self.session.workbook.store.file(picture) if picture else b"")
            self._picture = picture
        if backdrop.placing.value:
            self.canvas.place_picture(backdrop.placing.value)
        if backdrop.placing.value != self._placing:
            self._placing = backdrop.placing.value
            if self._placing and not self.canvas.drawn:
                self.canvas.fit(_four_corners(self._placing))
        self.shapes.clear()
        self.shapes.addItem("Choose a shape", "")
        for shape in shapes_on(book, *Layer):
            self.shapes.addItem(
                " · ".join(filter(None, [self.canvas.drawn[shape.id].name, shape.layer.text])), shape.id
            )
        self._offer_names(keep=True)
        # A check that ends in the background must not cut short a tool's hint or a drag's preview.
        if not self.canvas.is_picking:
            self._rest()
        if not self.canvas.is_dragging:
            self._show_chosen()

    def fit(self, *, everything: bool = False) -> None:
        # A page that has just been opened does not have its size yet.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        book = self.session.book
        shapes = (not everything and shapes_on(book, *_NEAR)) or shapes_on(book, *Layer)
        corners = [corner for each in shapes if each.outline.value for corner in each.outline.value.rings[0]]
        picture = _four_corners(book.form(Backdrop).placing.value)
        self.canvas.fit(corners + picture if everything or not corners else corners)

    def _rest(self) -> None:
        self.hint.setText(_IDLE if self.canvas.drawn else _EMPTY)

    def _use(self, tool: tools.Tool) -> None:
        self.hint.setText(f"{tool[0]} Or use the arrows and Space. Esc gives up.")
        self.canvas.pick(tool[1])
        self.canvas.setFocus()

    def _offer_names(self, _: int = 0, *, keep: bool = False) -> None:
        """The rows that are not yet drawn come first."""
        book, link, typed = (
            self.session.book,
            LINKS.get(self.layers[self.layer.currentIndex()]),
            self.name.currentText(),
        )
        rows = book.rows(link.to) if link else ()
        undrawn = [book.name(each) for each in rows if footprint(book, each) is None]
        self.name.clear()
        self.name.addItems(list(dict.fromkeys([*undrawn, *map(book.name, rows)])))
        self.name.setEditText(typed if keep and typed else next(iter(undrawn), ""))

    def _draw(self, tool: str) -> None:
        layer, name = self.layers[self.layer.currentIndex()], " ".join(self.name.currentText().split())
        if layer in LINKS and not name:
            self.name.setFocus()
            raise InputError("Type a name for it first, or choose one from the list.")
        if tool in ("Point", "Line"):
            check_outline(layer, Outline.of("point" if tool == "Point" else "line", [(0, 0), (1, 1)]))

        def add(outline: Outline) -> None:
            edit = Edit(self.session.book, f"Draw {name or layer.label.lower()}")
            (shape,) = add_shapes(edit, [(layer, name, outline)])
            self.session.apply(edit)
            self._offer_names()
            self.canvas.select(shape.id)

        self._use(tools.drawing_tool(self, self.session, tool, add, typed_size(self.session.book, layer, name)))

    def _import(self) -> None:
        files.import_gis(self, self.session)
        self.fit(everything=True)

    def _add_picture(self) -> None:
        files.add_picture(self, self.session, self.canvas.ground_at(self.canvas.viewport().rect().center()))
        backdrop = self.session.book.form(Backdrop)
        self.canvas.fit(_four_corners(backdrop.placing.value))
        if not backdrop.scaled.value:
            self._use(tools.picture_tools(self, self.session)["Set its scale"])

    def _fill_picture_menu(self, menu: QMenu) -> None:
        commands: dict[str, Callable[[], object]] = {"Choose an image or PDF page…": self._add_picture}
        if (backdrop := self.session.book.form(Backdrop)).placing.value:
            commands |= {
                name: partial(self._use, each) for name, each in tools.picture_tools(self, self.session).items()
            }
            commands["Remove it"] = lambda: self.session.apply(
                Edit(self.session.book, "Remove the picture").remove(backdrop)
            )
        menu.clear()
        for name, command in commands.items():
            menu.addAction(name, partial(guarded, self, command))

    @property
    def _chosen(self) -> Shape | None:
        return self.session.book.get(Shape, self.canvas.selected)

    def _reshape(self, outline: Outline) -> None:
        self._show_chosen()
        if (shape := self._chosen) and shape.layer.value:
            check_outline(shape.layer.value, outline)
            edit = Edit(self.session.book, f"Move {self.session.book.name(shape)}")
            self.session.apply(edit.set(shape, Shape.outline, outline))

    def _change(self) -> None:
        if shape := self._chosen:
            self.canvas.select(change_shape(self, self.session, shape, self.layers))

    def _delete(self) -> None:
        if shape := self._chosen:
            delete_records(self, self.session, [shape], "Erase")

    def _show_chosen(self) -> None:
        self.preview.stop()
        book, shape = self.session.book, self._chosen
        self.shapes.setCurrentIndex(max(0, self.shapes.findData(self.canvas.selected)))
        for each in (self.change, self.erase):
            each.setEnabled(self.session.editable and shape is not None)
        barred = forbidden_ground(book, shape) if shape else None
        self.canvas.shading.setPath(path_of(outlines_of(barred) if barred else ()))
        self._show_outlook(outlook(book, self.canvas.selected))

    def _show_outlook(self, found: Outlook) -> None:
        standing = (
            f'<p style="color:{theme.color(status)}; font-weight: 600">{escape(words)}</p>'
            for status, words in found.standing
        )
        cells = f'<tr><td style="color:{theme.color("muted")}">{{}}</td><td align="right">{{}}</td></tr>'
        rows = (cells.format(*map(escape, each)) for each in found.readings)
        shaded = "<p>It may not stand on the shaded ground.</p>" * (not self.canvas.shading.path().isEmpty())
        self.measures.setHtml(f'{"".join(standing)}<table width="100%" cellpadding="2">{"".join(rows)}</table>{shaded}')
        self.canvas.lines = found.lines
        self.canvas.viewport().update()
