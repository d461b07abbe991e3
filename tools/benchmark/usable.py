"""Start Headland as `main.py` does, and leave as soon as its window shows a workbook with every finding."""

import os
from typing import Any

from PySide6.QtWidgets import QApplication

import main


def _until_usable(app: Any) -> int:
    while True:
        app.processEvents()
        for window in app.topLevelWidgets():
            space = getattr(window, "workspace", None)
            if space and space.checking.isHidden() and window.windowHandle().isExposed():
                app.processEvents()
                window.repaint()
                os._exit(0)


QApplication.exec = _until_usable  # type: ignore[assignment]
main.main()
