"""Start Headland as `main.py` does, and leave as soon as its window shows a workbook with every finding."""

import os
import sys
from typing import Any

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


class _OnceQtIsLoaded:
    """Importing Qt here would change the order of Headland's own imports, and so their cost."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "ui.shell.window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = _until_usable


sys.meta_path.insert(0, _OnceQtIsLoaded)
main.main()
