"""The first screen: a new workbook, recent ones, and the examples."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from core.storage.examples import EXAMPLES
from ui import preferences, theme
from ui.widgets.basics import button, frame, label, literal, row, stack, tip
from worksheets.catalog import CATALOG

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


def _card(title: str, *items: QWidget | QLayout) -> QWidget:
    card = frame("card", stack(label(title, "heading"), *items, None, margins=(20, 16), spacing=6))
    card.setFixedWidth(300)
    return card


class Welcome(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        mark = QLabel()
        mark.setPixmap(theme.app_icon().pixmap(64, 64))
        purpose = label(
            "Describe a site once. Headland fills in the worksheets, checks them as you type, and makes the filing.",
            "muted",
            wrap=False,
        )
        heading = row(mark, stack(label("Headland", "hero"), purpose, spacing=0), None, spacing=16)

        start: list[QWidget] = []
        for program in CATALOG.programs.values():
            action = partial(window.new_workbook, program.name)
            start += [
                button(f"New {program.title.lower()} workbook…", action, "primary"),
                label(program.summary, "muted"),
            ]

        recent: list[QWidget] = []
        for path in preferences.recent_files():
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 230)
            recent.append(link := button(literal(name), partial(window.open_path, path), "link"))
            link.setToolTip(tip(str(path)))

        examples: list[QWidget] = []
        for name, summary in EXAMPLES.items():
            examples += [button(f"Open “{name}”", partial(window.choose_example, name)), label(summary, "muted")]

        cards = row(
            _card("Start", *start),
            _card(
                "Open",
                button("Open a workbook or signed PDF…", window.choose_and_open),
                button("All my clients…", window.show_clients),
                button("My practice…", window.edit_practice),
                *(recent or [label("Workbooks that you open are listed here.", "muted")]),
            ),
            _card("Examples", *examples),
            spacing=16,
        )
        footing = label(
            "Everything is saved as you type and stays on this computer. Headland is not legal advice.", "muted"
        )
        self.setLayout(row(None, stack(None, heading, cards, footing, None, None, spacing=22), None))
        self.setFocusProxy(start[0])
