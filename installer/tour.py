"""What only the window does, and so needs libraries and data files that no command loads. smoke.py runs it."""

import faulthandler
import os
import sys
import traceback
from decimal import Decimal
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QApplication, QWidget

from core.files.confinement import confined
from core.gis.files import read_collections
from core.gis.ground import WISCONSIN_TRANSVERSE_MERCATOR
from ui import theme
from ui.app import start_application
from ui.dialogs import manual
from ui.shell.window import MainWindow
from ui.widgets.preview import Pages
from worksheets.compost.calc.solver import AvailableMaterial, largest_mix
from worksheets.shared.map.editing import export_shapes
from worksheets.shared.map.importing import Choices, plan_import

_PATIENCE_MS = 150_000


def _pause() -> None:
    loop = QEventLoop()
    QTimer.singleShot(200, loop, loop.quit)
    loop.exec()


def _photograph(widget: QWidget, path: Path) -> None:
    _pause()
    assert widget.grab().save(str(path))


def _map(window: MainWindow, folder: Path) -> None:
    window.open.go_to("site-map")
    counts = set()
    for ending in (".geojson", ".kmz", ".zip"):
        path = folder / f"map{ending}"
        path.write_bytes(export_shapes(window.session.book, ending, WISCONSIN_TRANSVERSE_MERCATOR))
        found = read_collections(path)
        counts.add(sum(len(each.features) for each in found))
        window.session.apply(plan_import(window.session.book, path.name, found, Choices()).edit)
    assert len(counts) == 1, counts
    _photograph(window, folder / "map.png")


def _preview(window: MainWindow, folder: Path) -> None:
    window.open.go_to("reports")
    pages = window.open.page.findChild(Pages)
    assert pages
    while not pages.rectangles:
        _pause()
    _photograph(window, folder / "preview.png")


def _manual(window: MainWindow, folder: Path) -> None:
    topics = [manual.topic_at(name) for name in manual.contents()]
    assert len(topics) > 1 and all(each.headings for each in topics)
    assert all(manual.file_at(url) for each in topics for url in each.links if not url.host())
    assert not any(QImage(str(manual.file_at(url))).isNull() for each in topics for url in each.pictures)
    _photograph(manual.show_manual(window, manual.FRONT), folder / "manual.png")


def _themes(window: MainWindow, folder: Path) -> None:
    """Windows and macOS have fonts of their own for menus and lists, which a test without a screen never meets."""
    for name in ("dark", "light"):
        window.set_theme(name)
        _photograph(window, folder / f"{name}.png")
        assert {window.menuBar().font().family(), window.open.sidebar.font().family()} == {"Source Sans Pro"}


def _second_process() -> None:
    """A program without a console must be able to start the process that reads other people's PDFs."""
    assert confined("Nothing", os.getpid) != os.getpid()


def _solver() -> None:
    wet, dry = (AvailableMaterial(Decimal(water), Decimal(0), Decimal(0), Decimal(100)) for water in (80, 20))
    # 100 lb at 80% and 50 lb at 20% hold 90 lb of water in 150 lb.
    assert largest_mix([wet, dry], None, Decimal(60)) == [Decimal(100), Decimal(50)]


def _give_up(folder: Path) -> None:
    """Say where the tour is stuck, as it is when a message waits for an answer."""
    for number, each in enumerate(filter(QWidget.isVisible, QApplication.topLevelWidgets()), 1):
        each.grab().save(str(folder / f"stuck-{number}.png"))
    with (folder / "tour.txt").open("w", encoding="utf-8") as outcome:
        faulthandler.dump_traceback(outcome)
    os._exit(1)


def tour(folder: Path) -> int:
    """It leaves pictures and tour.txt in the folder, because a windowed program has nowhere to print."""
    failures: list[str] = []
    app = start_application()
    sys.excepthook = lambda _, error, __: failures.extend(traceback.format_exception(error))
    QTimer.singleShot(_PATIENCE_MS, lambda: _give_up(folder))
    try:
        assert not theme.app_icon().pixmap(32).isNull()
        assert b"jpeg" in [each.data() for each in QImageReader.supportedImageFormats()]
        window = MainWindow()
        window.show()
        window.open_example("dairy")
        for visit in (_map, _themes, _preview, _manual):
            visit(window, folder)
        _second_process()
        _solver()
        window.close()
    except Exception as error:
        failures.extend(traceback.format_exception(error))
    outcome = "".join(failures) or f"Toured on {QApplication.platformName()}."
    (folder / "tour.txt").write_text(outcome, encoding="utf-8")
    app.quit()
    return int(bool(failures))
