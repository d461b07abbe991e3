"""Drawing a site in the real window."""

import pytest
import shapely
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from core.layout.charts import Area, Line, Text
from core.storage.workbook import create_workbook
from tests.support import example_content, image_bytes, pdf_bytes
from tests.worksheets.compost.support import blank
from ui.widgets.figures import ChartView
from worksheets.shared.map.looks import Look
from worksheets.shared.map.plan import Mark, Plan
from worksheets.shared.map.records import Backdrop, Layer, Shape, Survey
from worksheets.shared.site.structures import Structure
from worksheets.shared.site.windrows import Pile

LEFT = Qt.MouseButton.LeftButton


def click_at(user, *places):
    for place in places:
        QTest.mouseClick(user.page.canvas.viewport(), LEFT, pos=user.page.canvas.position_of(place))


def answering(user, start, text):
    def answer(dialog):
        user.take_keyboard_to(dialog)
        user.type(text)

    user.in_dialog(start, answer)


def add_picture(user, path):
    user.paths.append(path)
    (menu := user.page.pictures.menu()).aboutToShow.emit()
    menu.actions()[0].trigger()


def test_dragging_a_pond_into_its_setback_and_back(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", example_content())
    user.open(path).window.open.go_to("site-map")
    QApplication.processEvents()
    canvas, (pond,) = user.page.canvas, user.book.called(Structure, "Pond B")
    click_at(user, (780, 0))
    assert "Every setback is met" in user.page.measures.toPlainText()
    assert canvas.shading.path().contains(canvas.mapToScene(canvas.position_of((780, -200))))
    QTest.mousePress(canvas.viewport(), LEFT, pos=canvas.position_of((780, 0)))
    QTest.mouseMove(canvas.viewport(), canvas.position_of((780, -100)))
    user.page.refresh({})  # As when a check ends in the background.
    user.wait_until(lambda: "less than 350 ft" in user.page.measures.toPlainText())
    assert pond.road.value == 390
    QTest.mouseRelease(canvas.viewport(), LEFT)
    assert float(pond.road.value) == pytest.approx(290, abs=5)
    user.choose("Edit", "Undo")
    canvas.setFocus()
    user.press("Shift+Up")
    assert pond.road.value == 400
    user.press("Delete")
    assert (pond.road.value, user.book.called(Structure, "Pond B")) == (None, [pond])


def test_scaling_a_picture_and_drawing_on_it(user, blank_path, tmp_path):
    user.open(blank_path).window.open.go_to("site-map")
    QApplication.processEvents()
    (scan := tmp_path / "scan.pdf").write_bytes(pdf_bytes(pages=2))
    answering(user, lambda: add_picture(user, scan), "2\n")
    user.page.name.setEditText("Barn")
    user.click("Polygon")
    assert "scale first" in user.told()
    corner, right, _ = user.book.form(Backdrop).placing.value
    answering(user, lambda: click_at(user, corner, right), "1,700\n")
    corner, right, _ = user.book.form(Backdrop).placing.value
    assert right[0] - corner[0] == pytest.approx(1700, rel=0.01)
    answering(user, lambda: user.click("Rectangle"), "200\t100\t\n")
    click_at(user, (0, 0))
    user.page.layer.setCurrentText(Layer.ROAD.label)
    user.click("Line")
    click_at(user, (-500, 450), (500, 450))
    user.press("Return")
    (barn,) = user.book.rows(Structure)
    assert (barn.name.value, barn.area.value, float(barn.road.value)) == ("Barn", 20_000, pytest.approx(400, abs=15))


def test_a_pile_is_drawn_at_the_size_that_was_typed_for_it(user, tmp_path):
    site = blank()
    site.enter(Pile, name="Row", length=1200, width=16)
    create_workbook(path := tmp_path / "yard.headland", site.content())
    user.open(path).window.open.go_to("site-map")
    user.page.layer.setCurrentText(Layer.WINDROW.label)
    answering(user, lambda: user.click("Rectangle"), "\n")
    click_at(user, (0, 0))
    (shape,) = user.book.rows(Shape)
    assert shape.outline.value.geometry.area == pytest.approx(1200 * 16)


def test_changing_a_shapes_name_size_and_layer(user, blank_path):
    user.open(blank_path).window.open.go_to("site-map")
    user.page.name.setEditText("Barn")
    answering(user, lambda: user.click("Rectangle"), "200\t100\t90\n")
    click_at(user, (0, 0))
    (barn,), drawn = user.book.rows(Structure), user.book.rows(Shape)[0].outline.value
    user.page.canvas.setFocus()
    answering(user, lambda: user.press("F2"), "Parlor\n")
    assert (user.book.called(Structure, "Parlor"), user.book.rows(Shape)[0].outline.value) == ([barn], drawn)
    answering(user, lambda: user.click("Change…"), "\t\t300\n")
    resized = user.book.rows(Shape)[0].outline.value.geometry
    assert (barn.area.value, resized.bounds[3] - resized.bounds[1]) == (30_000, pytest.approx(300))
    assert resized.centroid.distance(drawn.geometry.centroid) < 0.01
    answering(user, lambda: user.click("Change…"), "\tOther b\t\n")
    (shape,) = user.book.rows(Shape)
    assert (shape.layer.value, shape.name.value, barn.area.value) == (Layer.BUILDING, "Parlor", None)
    user.choose("Edit", "Undo")
    assert barn.area.value == 30_000


def test_a_shape_given_to_another_row_renames_nothing(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", example_content())
    user.open(path).window.open.go_to("site-map")
    QApplication.processEvents()
    names, (pond,) = [each.name.value for each in user.book.rows(Structure)], user.book.called(Structure, "Pond B")
    click_at(user, (780, 0))
    answering(user, lambda: user.click("Change…"), "heifer lot\n")
    assert ([each.name.value for each in user.book.rows(Structure)], pond.road.value) == (names, None)


def test_a_point_cannot_become_a_structure(user, blank_path):
    user.open(blank_path).window.open.go_to("site-map")
    user.page.layer.setCurrentText(Layer.PRIVATE_WELL.label)
    user.click("Point")
    user.press("Space")
    answering(user, lambda: user.click("Change…"), "Barn\tLive\n")
    assert "must be an area" in user.told()
    assert ([each.layer.value for each in user.book.rows(Shape)], len(user.book.rows(Structure))) == (
        [Layer.PRIVATE_WELL],
        0,
    )


def test_the_maps_on_the_page_show_the_picture(user, tmp_path):
    create_workbook(path := tmp_path / "farm.headland", example_content())
    Image.new("RGB", (400, 400), "magenta").save(air := tmp_path / "air.png")
    user.open(path).window.open.go_to("site-map")
    QApplication.processEvents()
    add_picture(user, air)
    answering(user, lambda: click_at(user, (0, 0), (100, 0)), "100\n")
    user.window.open.go_to("maps")
    QApplication.processEvents()
    shown = user.page.findChildren(ChartView)[-1].grab().toImage()
    colors = [shown.pixelColor(x, shown.height() // 2) for x in range(shown.width())]
    assert any(each.red() > 240 and each.blue() > 240 and each.green() < 140 for each in colors)


def test_a_world_file_with_no_system_asks_for_one(user, blank_path, tmp_path):
    def choose_system(dialog):
        QTest.keyClicks(dialog.findChild(QComboBox), "Wisconsin Transverse Mercator")
        user.click("OK", dialog)

    (air := tmp_path / "air.jpg").write_bytes(image_bytes("JPEG"))
    (tmp_path / "air.jgw").write_text("1\n0\n0\n-1\n520000\n300000\n")
    user.open(blank_path).window.open.go_to("site-map")
    user.in_dialog(lambda: add_picture(user, air), choose_system)
    corner, right, _ = user.book.form(Backdrop).placing.value
    # On its central meridian, 90° west, that grid's scale is 0.9996.
    assert right[0] - corner[0] == pytest.approx(300 / 0.9996 / 0.3048, abs=0.05)
    assert (float(user.book.form(Survey).longitude.value), user.book.rows(Shape)) == (pytest.approx(-90, abs=0.01), [])


def test_the_whole_picture_stays_in_view_once_it_is_scaled_and_turned(user, blank_path, tmp_path):
    (air := tmp_path / "air.jpg").write_bytes(image_bytes("JPEG"))
    user.open(blank_path).window.open.go_to("site-map")
    QApplication.processEvents()
    add_picture(user, air)
    canvas, (corner, right, _) = user.page.canvas, user.book.form(Backdrop).placing.value
    answering(user, lambda: click_at(user, corner, right), "3,000\n")
    (menu := user.page.pictures.menu()).aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == "Set north").trigger()
    click_at(user, (500, -500), (1000, 0))
    assert canvas.viewport().rect().contains(canvas.mapFromScene(canvas.picture.sceneBoundingRect()).boundingRect())


def test_a_printed_label_is_on_its_shape_or_clear_of_all_with_a_leader():
    barn, shed, look = shapely.box(0, 0, 400, 100), shapely.box(0, -60, 60, -10), Look("Structure", "text", "edge")
    plan = Plan("Site", barn.buffer(1000), [Mark(barn, look, "Barn"), Mark(shed, look, "Heifer shed")])
    shapes = list(plan.shapes(500))
    on_paper = [shapely.Polygon(each.points) for each in shapes if isinstance(each, Area)][:2]
    labels = {each.text: shapely.Point(each.x, each.middle) for each in shapes if isinstance(each, Text)}
    assert on_paper[0].contains(labels["Barn"])
    assert min(each.distance(labels["Heifer shed"]) for each in on_paper) > 7
    leaders = [each for each in shapes if isinstance(each, Line) and len(each.points) == 2]
    assert any(on_paper[1].contains(shapely.Point(each.points[0])) for each in leaders)
