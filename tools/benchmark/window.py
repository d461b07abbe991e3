"""Time a keystroke in the real window, from the key press to the repainted findings, and a logger's import.

The time includes saving the edit to disk. The page's computed boxes and the other sheets' counts follow at the next
pause in typing; that is timed apart.
"""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.importing.matching import match_grid
from core.importing.planning import plan_import
from core.importing.sources import read_grids
from core.model.book import Book
from core.storage.workbook import create_workbook
from core.values.traced import Place
from tools.benchmark.dragging import drag
from tools.benchmark.large_farm import APPLICATIONS, large_farm
from ui.app import start_application
from ui.shell.window import MainWindow
from worksheets.compost.records.logs import Reading
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import TrainingPlan
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.odor import Distance
from worksheets.siting.records.runoff import AnimalLot
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.spreading.records.applications import Application
from worksheets.spreading.records.manure import Source
from worksheets.storage.records.structures import Design, Storage

KEYSTROKES = 40
LOGGER_READINGS = 26_000


def _dairy_entries(book: Book) -> Iterator[tuple[str, Place | None]]:
    pond, lot = (book.called(Structure, name)[0] for name in ("Pond A", "Heifer lot"))
    yield "applicant", book.form(Applicant).legal_name.place
    yield "setbacks", book.form(Ordinance).road_setback.place
    yield "setbacks", pond.road.place
    yield "plans", book.form(TrainingPlan).odor.place
    yield "worksheet-1", book.slot(HerdGroup, "dairy-cows").head.place
    yield "worksheet-2", book.called(Structure, "Barn 1")[0].area.place
    yield "worksheet-2", book.slot(Distance, pond, book.rows(Neighbor)[0]).feet.place
    yield "worksheet-3", book.form(LandBase).spread.place
    yield "worksheet-4", book.slot(Storage, pond).days_needed.place
    yield "storage-structures", book.slot(Design, pond).length.place
    yield "worksheet-5", book.slot(AnimalLot, lot).phosphorus.place
    yield "applications", book.called(Application, "Apr 30, 2026 · Ridge")[0].rate.place
    yield "fields", book.called(CropField, "Ridge")[0].bedrock.place


def _in_last_rows(*entries: str) -> Callable[[Book], Iterator[tuple[str, Place | None]]]:
    """Each is a page, a table and a field."""

    def places(book: Book) -> Iterator[tuple[str, Place | None]]:
        for sheet, table, name in map(str.split, entries):
            kind = book.catalog.tables[table]
            yield sheet, kind.fields[name].of(book.rows(kind)[-1]).place

    return places


def _timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    # A layout passes its request up one level at each turn, and what was left would be charged to the next action.
    for _ in range(8):
        QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def _type(window: MainWindow, sheet: str, place: Place, keystrokes: int) -> tuple[list[float], list[float]]:
    """Delete the last digit and type another, over and over, so that findings come and go."""
    assert window.open.go_to_place([place.key], sheet)
    QTest.qWait(100)
    times, pauses, edits = [], [], window.session.edits
    for key in (Qt.Key.Key_F2, Qt.Key.Key_End):
        QTest.keyClick(QApplication.focusWidget() or window, key)
    for count in range(keystrokes):
        key = Qt.Key(Qt.Key.Key_0 + count // 2 % 10) if count % 2 else Qt.Key.Key_Backspace
        times.append(_timed(partial(QTest.keyClick, QApplication.focusWidget() or window, key)))
        pauses.append(_timed(window.session.settle))
    assert window.session.edits - edits >= keystrokes - 2, "The keystrokes did not reach the workbook."
    while window.session.workbook.done:
        window.open.sidebar.setFocus()
        window.session.undo()
    _wait_for_checks(window)
    return times, pauses


def _import_logger(window: MainWindow, path: Path) -> float:
    """From reading the file, through the backup and the save, to the painted chart."""
    start, step = datetime(2026, 9, 1), timedelta(minutes=5)
    rows = (f"{start + count * step:%m/%d/%Y %H:%M:%S},{55 + count * 7 % 120 / 10}" for count in range(LOGGER_READINGS))
    path.write_text("\n".join(["Date Time,Temp (°C)", *rows]), encoding="utf-8")
    window.open_example("compost")

    def work() -> None:
        matching = match_grid(window.session.book, Reading, *read_grids(path))
        matching.fix("Batch", "Windrow 26-E")
        plan = plan_import(window.session.book, matching)
        assert plan.added == LOGGER_READINGS
        window.session.workbook.back_up()
        window.session.apply(plan.edit)
        window.open.go_to("batches")

    return _timed(work) / 1000


def _large_entries(book: Book) -> Iterator[tuple[str, Place | None]]:
    row, field = book.rows(Application)[-1], book.rows(CropField)[-1]
    yield "applications", row.rate.place
    yield "applications", row.depth.place
    yield "fields", field.slope.place
    yield "crops", book.rows(CropYear)[-4].goal.place
    yield "sources", book.rows(Source)[-1].nitrogen.place


def _wait_for_checks(window: MainWindow) -> None:
    while not window.open.checking.isHidden():
        QApplication.processEvents()


def _keystrokes(window: MainWindow, entries: Iterable[tuple[str, Place | None]], count: int) -> None:
    book, all_times, all_pauses = window.session.book, [], []
    for sheet, place in list(entries):
        assert place
        times, pauses = _type(window, sheet, place, count)
        all_times += times
        all_pauses += pauses
        print(_summary(f"{sheet}: {book.describe(place)}", times, pauses))
    print(_summary("All keystrokes", all_times, all_pauses))


def _summary(name: str, *series: list[float]) -> str:
    figures = (
        figure for times in series for figure in (statistics.median(times), statistics.quantiles(times, n=20)[-1])
    )
    return f"{name[:50]:52}" + "".join(f"{figure:10.1f}" for figure in figures)


@contextmanager
def _window() -> Iterator[MainWindow]:
    _application()
    window = MainWindow()
    window.show()
    window.activateWindow()
    yield window
    window.close()


def _heading(title: str) -> None:
    print(f"{f'{title}: median and 95th, ms':52}{'to the findings':>20}{'rest at a pause':>20}")


def keystrokes(folder: Path) -> None:
    with _window() as window:
        for example, entries in _EXAMPLES.items():
            window.open_example(example)
            _wait_for_checks(window)
            _heading(example)
            _keystrokes(window, entries(window.session.book), KEYSTROKES)


def large(folder: Path) -> None:
    create_workbook(path := folder / "large.headland", large_farm(APPLICATIONS))
    with _window() as window:
        opening, checking = _timed(partial(window.open_path, path)), _timed(partial(_wait_for_checks, window))
        print(f"{APPLICATIONS:,} applications: {opening / 1000:.1f} s to open, {checking / 1000:.1f} s more to check")
        _heading("That workbook")
        _keystrokes(window, _large_entries(window.session.book), KEYSTROKES)


def dragging(folder: Path) -> None:
    with _window() as window:
        print(drag(window, folder))


def logger(folder: Path) -> None:
    with _window() as window:
        seconds = [_import_logger(window, folder / "logger.csv") for _ in range(3)]
    print(f"Importing and charting {LOGGER_READINGS:,} readings, s: {', '.join(f'{each:.2f}' for each in seconds)}")


_application = cache(start_application)
_EXAMPLES = {
    "dairy": _dairy_entries,
    "dairy-draft": _dairy_entries,
    "compost": _in_last_rows(
        "tier feedstocks on_site",
        "mixes mixes volume",
        "location compost-distances distance",
        "sizing compost-piles width",
        "receipts receipts tons",
        "temperatures temperatures fahrenheit",
        "ledger compost-ledger yards",
    ),
    "septage": _in_last_rows(
        "septage-sites septage-fields slope",
        "septage-sites septage-fields need",
        "septage-log septage-loads gallons",
        "septage-before next-load gallons",
    ),
}
