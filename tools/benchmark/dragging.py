"""Time the frames while a pond is dragged among 50 structures and 200 neighbors."""

import math
import statistics
import time
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.gis.outlines import Outline, rectangle
from core.storage.workbook import create_workbook
from tools.make_examples import dairy
from ui.map.page import MapPage
from ui.shell.window import MainWindow
from worksheets.shared.map.records import Shape
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.odor import OdorSource

STRUCTURES, NEIGHBORS, SECONDS = 50, 200, 6


def _crowded(path: Path) -> None:
    farm = dairy()
    for number in range(STRUCTURES - len(farm.book.rows(Structure))):
        farm.enter(Structure, name=(name := f"Shed {number}"), kind="housing", stage="existing")
        farm.enter(OdorSource, structure=name, code="DBBP")
        farm.enter(Shape, layer="structure", structure=name, outline=rectangle((-420 + 42 * number, 730), 30, 40))
    for number in range(NEIGHBORS - len(farm.book.rows(Neighbor))):
        farm.enter(Neighbor, name=(name := f"Home {number}"), building="residence", standing="affected")
        at = (400 + (1400 + 6 * number) * math.sin(number), 200 + (1400 + 6 * number) * math.cos(number))
        farm.enter(Shape, layer="neighbor", neighbor=name, outline=Outline.of("point", [at]))
    create_workbook(path, farm.content())


def drag(window: MainWindow, folder: Path) -> str:
    """A frame is a move of the mouse and the repainting that follows. They come at most 60 a second, as a screen's."""
    _crowded(path := folder / "crowded.headland")
    window.open_path(path)
    window.open.go_to("site-map")
    page = window.open.page
    assert isinstance(page, MapPage)
    QTest.qWait(100)
    canvas, scores, frames = page.canvas, list[int](), list[float]()
    canvas.fit([(-2400, -2400), (3200, 2800)])
    start = canvas.position_of((780, 0))
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    page.measures.textChanged.connect(lambda: scores.append(1))
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    began = last = time.perf_counter()
    while last - began < SECONDS:
        QTest.mouseMove(canvas.viewport(), start + QPoint(5 + len(frames) % 20, len(frames) % 30))
        QApplication.processEvents()
        time.sleep(max(0, last + 1 / 60 - time.perf_counter()))
        frames.append(time.perf_counter() - last)
        last += frames[-1]
    updates = len(scores)
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton)
    assert window.session.workbook.done, "The pond did not move."
    return (
        f"Dragging among {STRUCTURES} structures and {NEIGHBORS} neighbors: "
        f"{len(frames) / SECONDS:.0f} frames a second, "
        f"95th frame {statistics.quantiles(frames, n=20)[-1] * 1000:.0f} ms, {updates / SECONDS:.1f} scores a second, "
        f"{time.perf_counter() - last:.1f} s to save and check on release"
    )
