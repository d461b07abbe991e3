"""Take the manual's pictures from the real window: `xvfb-run -a uv run python -m tools.screenshots [NAME ...]`."""

import os
import sys
import tempfile
from collections.abc import Collection
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.book import Settings
from core.storage.examples import example_content
from core.storage.workbook import create_workbook
from ui.app import start_application
from ui.cli import run
from ui.map.page import MapPage
from ui.shell.window import MainWindow
from ui.writing.page import WritingPage
from worksheets.catalog import CATALOG

DOCS = Path(__file__).parent.parent / "docs"


class Picture(NamedTuple):
    example: str
    page: str
    job: str
    """The example is narrowed to this job, so that its steps are listed as the manual names them."""


PICTURES = {
    "window": Picture("dairy-draft", "worksheet-2", "application"),
    "siting": Picture("dairy-draft", "overview", "application"),
    "storage": Picture("dairy", "storage-days", "storage-certification"),
    "planning": Picture("dairy", "season", "season-plan"),
    "spreading": Picture("dairy", "today", "spreading-logs"),
    "compost": Picture("compost", "tier", "plan-of-operation"),
    "compost-records": Picture("compost", "temperatures", "compost-logs"),
    "writing": Picture("compost", "plan", "plan-of-operation"),
    "septage": Picture("septage", "septage-before", "septage-logs"),
    "map": Picture("dairy", "site-map", "application"),
    "signing": Picture("dairy", "reports", "application"),
    "rules": Picture("dairy", "rule-tables", "application"),
}
_LAPTOP = (1366, 728)
_PAGES_SHOWN = (10, 11)
"""Of the signed application, counted from 0: worksheet 1, and the start of worksheet 2."""
_PAGE_SCALE, _GUTTER = 1.1, 8
_SETTLING_MS, _PREVIEW_MS = 500, 4000


def _take(window: MainWindow, name: str, wait: int = _SETTLING_MS) -> None:
    window.saved.setText("")
    QTest.qWait(wait)
    while QApplication.activeModalWidget():
        QTest.qWait(_SETTLING_MS)
    window.grab().save(str(path := DOCS / f"{name}.png"))
    with Image.open(path) as picture:
        _save(picture, name)


def _save(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").quantize(dither=Image.Dither.NONE).save(DOCS / f"{name}.png", optimize=True)


def _show(window: MainWindow, name: str, picture: Picture) -> None:
    job, content = CATALOG.jobs[picture.job], example_content(CATALOG, picture.example)
    programs = (CATALOG.program_of(job).name,)
    records = [
        each.with_value(Settings.jobs, (job.name,)).with_value(Settings.programs, programs)
        if isinstance(each, Settings)
        else each
        for each in content.records
    ]
    create_workbook(path := Path(f"{name}.headland"), replace(content, records=records))
    window.open_path(path)
    window.open.go_to(picture.page)
    if isinstance(shown := window.open.page, WritingPage):
        shown.outline.setCurrentRow(1)
    elif isinstance(shown, MapPage):
        shown.canvas.select(shown.shapes.itemData(shown.shapes.findText("Pond B", Qt.MatchFlag.MatchStartsWith)))


def _take_pages(filing: Path) -> None:
    with pypdfium2.PdfDocument(filing) as pdf:
        pdf.init_forms()
        pages = [pdf[number].render(scale=_PAGE_SCALE).to_pil() for number in _PAGES_SHOWN]
    width, height = pages[0].size
    spread = Image.new("RGB", (len(pages) * (width + _GUTTER) + _GUTTER, height + 2 * _GUTTER), "lightgray")
    for index, page in enumerate(pages):
        spread.paste(page, (index * (width + _GUTTER) + _GUTTER, _GUTTER))
    _save(spread, "filing")


def _signed_filing() -> Path:
    os.environ["HEADLAND_PASSWORD"] = "example"
    assert (
        run(["new", "dairy.headland", "--example", "dairy"])
        == run(["export", "dairy.headland", "application.pdf"])
        == 0
    )
    for role, name in {"applicant": "Operator", "planner": "Planner", "engineer": "Engineer"}.items():
        assert run(["identity", f"{role}.p12", "--name", f"Example {name}"]) == 0
        assert run(["sign", "application.pdf", "--role", role, "--certificate", f"{role}.p12"]) == 0
    return Path("application.pdf")


def main(names: Collection[str]) -> None:
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["HEADLAND_HOME"] = home
        start_application()
        window = MainWindow()
        window.set_theme("light")
        window.show()
        window.resize(*_LAPTOP)
        if "welcome" in names:
            _take(window, "welcome")
        for name, picture in PICTURES.items():
            if name in names:
                _show(window, name, picture)
                _take(window, name, _PREVIEW_MS if picture.page in ("reports", "site-map") else _SETTLING_MS)
        if "review" in names or "filing" in names:
            _take_pages(filing := _signed_filing())
            window.open_path(filing)
            window.open.go_to("overview")
            _take(window, "review")
        window.close()


if __name__ == "__main__":
    main(sys.argv[1:] or ["welcome", *PICTURES, "review", "filing"])
