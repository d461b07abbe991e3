"""Bringing GIS files and pictures onto the map, and sending the map out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core.files.disk import write_file
from core.gis import pictures
from core.layout.charts import Point
from core.model.edits import Edit
from core.model.fields import NumberField
from ui.background import in_background
from ui.dialogs import messages
from ui.map import asking
from ui.session import Session
from ui.widgets import prompts
from worksheets.shared.map.editing import export_shapes, tie_to_the_earth
from worksheets.shared.map.records import Backdrop

if TYPE_CHECKING:
    import pyproj

_READ = "GeoJSON, KML, KMZ or zipped shapefile (*.geojson *.json *.kml *.kmz *.zip)"
_WRITTEN = "GeoJSON (*.geojson);;KML (*.kml);;KMZ (*.kmz);;Zipped shapefiles (*.zip)"


def _ask_for_system(parent: QWidget) -> pyproj.CRS:
    from core.gis.ground import system_of, systems

    return system_of(prompts.one_of(parent, "The file does not name its coordinate system. Which is it?", systems()))


def import_gis(parent: QWidget, session: Session) -> None:
    from core.gis.files import read_collections
    from ui.map.importing import MapImportDialog

    session.workbook.require_writable()
    path = messages.choose_file(parent, "Import shapes", _READ)
    found = in_background(parent, "Reading the file…", lambda: read_collections(path))
    dialog = MapImportDialog(parent.window(), session, path.name, found)
    dialog.exec()
    dialog.deleteLater()


def export_gis(parent: QWidget, session: Session) -> None:
    from core.gis.ground import systems

    path = messages.choose_target(parent, "Export the map", f"{session.workbook.path.stem}.geojson", _WRITTEN)
    ending = path.suffix.lower()
    code = prompts.one_of(parent, "In which coordinate system?", systems()) if ending == ".zip" else None
    write_file(path, export_shapes(session.book, ending, code))
    session.reported.emit(f"Wrote {path}")


def add_picture(parent: QWidget, session: Session, middle: Point) -> None:
    """With no world file it is laid down at a foot to the pixel, until its scale is set."""
    path, book, page = messages.choose_file(parent, "Picture under the map", messages.ATTACHMENTS), session.book, 1
    if path.suffix.lower() == ".pdf":
        page = round(asking.numbers(parent, book, path.name, [NumberField("Page", least=1, whole=True)])[0])
    picture = in_background(parent, "Reading the picture…", lambda: pictures.read_picture(path, page))
    edit, backdrop = Edit(book, f"Put {path.name} under the map").keep_file(picture.content), book.form(Backdrop)
    if world := pictures.world_placing(path, picture.size):
        system = pictures.stated_system(path) or _ask_for_system(parent)
        center = ((world[1][0] + world[2][0]) / 2, (world[1][1] + world[2][1]) / 2)
        placing = pictures.on_the_ground(world, system, tie_to_the_earth(edit, center, system, with_picture=False))
    else:
        (width, height), (x, y) = picture.size, middle
        placing = (x - width / 2, y + height / 2), (x + width / 2, y + height / 2), (x - width / 2, y - height / 2)
    edit.set(backdrop, Backdrop.picture, (picture.attachment,)).set(backdrop, Backdrop.placing, placing)
    session.apply(edit.set(backdrop, Backdrop.scaled, world is not None))
