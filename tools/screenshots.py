"""Take the manual's pictures from the real window: `xvfb-run -a uv run python -m tools.screenshots [NAME ...]`."""

import os
import sys
import tempfile
from collections.abc import Collection
from contextlib import chdir
from pathlib import Path

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.app import start_application
from ui.cli import run
from ui.shell.window import MainWindow
from ui.writing.page import WritingPage

DOCS = Path(__file__).parent.parent / "docs"
PICTURES = {
    "window": ("dairy-draft", "worksheet-2"),
    "siting": ("dairy-draft", "overview"),
    "storage": ("dairy", "storage-days"),
    "spreading": ("dairy", "today"),
    "compost": ("compost", "batches"),
    "writing": ("compost", "plan"),
    "septage": ("septage", "septage-before"),
    "signing": ("dairy", "reports"),
    "rules": ("dairy", "rule-tables"),
}
"""Each picture's example and page."""
_SETTLING_MS, _PREVIEW_MS = 500, 4000


def _take(window: MainWindow, name: str, wait: int = _SETTLING_MS) -> None:
    window.saved.setText("")
    QTest.qWait(wait)
    while QApplication.activeModalWidget():
        QTest.qWait(_SETTLING_MS)
    window.grab().save(str(path := DOCS / f"{name}.png"))
    with Image.open(path) as picture:
        picture.convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)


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
        for name, (example, page) in PICTURES.items():
            if name in names:
                window.open_example(example)
                window.open.go_to(page)
                if isinstance(shown := window.open.page, WritingPage):
                    shown.outline.setCurrentRow(1)
                _take(window, name, _PREVIEW_MS if page == "reports" else _SETTLING_MS)
        if "review" in names:
            window.open_path(_signed_filing())
            window.open.go_to("overview")
            _take(window, "review")
        window.close()


if __name__ == "__main__":
    main(sys.argv[1:] or [*PICTURES, "review"])
