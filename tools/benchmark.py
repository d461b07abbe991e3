"""Time a keystroke in the real window, from the key press to the repainted findings.

Run it as `uv run python -m tools.benchmark`. The time includes saving the edit to disk.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.book import Book
from core.traced import Place
from ui import theme
from ui.window import MainWindow
from worksheets.site.herd import HerdGroup
from worksheets.site.people import Applicant
from worksheets.site.structures import Structure
from worksheets.siting.capacity import Storage
from worksheets.siting.odor.records import Distance, Neighbor
from worksheets.siting.plans import TrainingPlan
from worksheets.siting.runoff.animal_lots import Lot
from worksheets.siting.waste.part_b import LandBase

KEYSTROKES = 200


def _entries(book: Book) -> Iterator[tuple[str, Place | None]]:
    pond, lot = (book.called(Structure, name)[0] for name in ("Pond A", "Heifer lot"))
    yield "applicant", book.form(Applicant).legal_name.place
    yield "setbacks", pond.road.place
    yield "plans", book.form(TrainingPlan).odor.place
    yield "worksheet-1", book.slot(HerdGroup, "dairy-cows").head.place
    yield "worksheet-2", pond.area.place
    yield "worksheet-2", book.slot(Distance, pond, book.rows(Neighbor)[0]).feet.place
    yield "worksheet-3", book.form(LandBase).acres.place
    yield "worksheet-4", book.slot(Storage, pond).capacity.place
    yield "worksheet-5", book.slot(Lot, lot).phosphorus.place


def _type(window: MainWindow, sheet: str, place: Place) -> list[float]:
    """Delete the last digit and type another, over and over, so that findings come and go."""
    assert window.open.go_to_place([place.key], sheet)
    QTest.qWait(100)
    times, edits = [], window.session.edits
    for key in (Qt.Key.Key_F2, Qt.Key.Key_End):
        QTest.keyClick(QApplication.focusWidget() or window, key)
    for count in range(KEYSTROKES):
        key = Qt.Key(Qt.Key.Key_0 + count // 2 % 10) if count % 2 else Qt.Key.Key_Backspace
        start = time.perf_counter()
        QTest.keyClick(QApplication.focusWidget() or window, key)
        for _ in range(2):
            QApplication.processEvents()
        times.append((time.perf_counter() - start) * 1000)
    assert window.session.edits - edits >= KEYSTROKES - 1, "The keystrokes did not reach the workbook."
    while window.session.workbook.done:
        window.open.sidebar.setFocus()
        window.session.undo()
    return times


def _summary(name: str, times: list[float]) -> str:
    return f"{name:52}{statistics.median(times):8.1f}{statistics.quantiles(times, n=20)[-1]:8.1f}"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEADLAND_HOME"] = home
        app = QApplication([])
        theme.apply_theme("light")
        window = MainWindow()
        window.show()
        window.activateWindow()
        window.open_example("dairy")
        book, every = window.session.book, []
        print(f"{f'Milliseconds, on {app.platformName()}':52}{'median':>8}{'95th':>8}")
        for sheet, place in list(_entries(book)):
            assert place
            every += (times := _type(window, sheet, place))
            print(_summary(f"{sheet}: {book.describe(place)}"[:50], times))
        print(_summary("All keystrokes", every))
        window.close()


if __name__ == "__main__":
    main()
