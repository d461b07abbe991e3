"""Importing one GIS file on the command line and in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from core.gis.files import zipped
from core.storage.workbook import blank_content, create_workbook
from tests.worksheets.map.gis_files import plot, shapefile_parts
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import Layer, Shape


@pytest.fixture
def path(tmp_path):
    create_workbook(path := tmp_path / "farm.headland", blank_content(["spreading"]))
    return path


@pytest.fixture
def data(tmp_path):
    """A field of 200 m by 400 m and a wetland, with no coordinate system."""
    fields = shapefile_parts("clu", [({"TRACTNBR": "4410", "CLUNBR": "2", "NOTE": "Hill"}, plot(0, 200))], None)
    wetlands = shapefile_parts("Wetlands", [({"NAME": "Marsh"}, plot(300, 400))], None)
    (data := tmp_path / "county.zip").write_bytes(zipped(fields | wetlands))
    return data


def test_the_command_previews_imports_and_then_finds_nothing_new(headland, path, data):
    command, before = ("import", path, "map", data, "--crs", "EPSG:3071"), path.read_bytes()
    status, out, _ = headland(*command, "--dry-run")
    assert (status, path.read_bytes()) == (0, before)
    assert "Added: 4410-2, 19.7 acres" in out
    assert "Left out: “Wetlands”" in out
    for summary in ("2 added, 0 updated, 0 unchanged", "0 added, 0 updated, 2 unchanged"):
        assert summary in headland(*command, "--layer", "wetlands=wetland")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["map"], "Give --crs"),
        (["map", "--crs", "feet"], "not the EPSG code"),
        (["map", "--layer", "clu"], "not a layer of the map"),
        (["map", "--layer", "Roads=road"], "no part “Roads”"),
        (["map", "--replace"], "--replace is for a table"),
        (["fields", "--crs", "3071"], "--crs is for the map"),
    ],
)
def test_the_command_refuses_by_name(headland, path, data, words, cause):
    before = path.read_bytes()
    status, _, error = headland("import", path, words[0], data, *words[1:])
    assert (status, path.read_bytes()) == (2, before)
    assert cause in error


def test_the_dialog_takes_a_system_names_and_layers(user, path, data):
    def choose(choice, text):
        choice.setCurrentText(text)
        choice.activated.emit(choice.currentIndex())

    def steps(dialog):
        assert not dialog.confirm.isEnabled()
        choose(dialog.system, "Wisconsin Transverse Mercator")
        assert "4410-2, 19.7 acres" in dialog.outcome.toPlainText()
        choose(dialog.names, "NOTE")
        choose(dialog.layers["Wetlands"], "Wetland")
        dialog.confirm.click()

    user.open(path).window.open.go_to("site-map")
    QApplication.processEvents()
    user.paths.append(data)
    user.in_dialog(lambda: user.click("Import…"), steps)
    assert [each.name.text for each in user.book.rows(CropField)] == ["Hill"]
    assert {each.layer.value for each in user.book.rows(Shape)} == {Layer.FIELD, Layer.WETLAND}
    user.choose("Edit", "Undo")
    assert not user.book.rows(Shape)
