"""The first screen: the jobs to start, recent workbooks, and the examples."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from core.storage.examples import EXAMPLES
from ui import preferences, theme
from ui.widgets.basics import button, frame, label, literal, row, stack, tip
from worksheets.catalog import CATALOG

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


def _card(title: str, *items: QWidget | QLayout, width: int = 250) -> QWidget:
    card = frame("card", stack(label(title, "heading"), *items, None, margins=(20, 16), spacing=6))
    card.setFixedWidth(width)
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

        jobs = QGridLayout()
        jobs.setHorizontalSpacing(14)
        jobs.setVerticalSpacing(10)
        start = [button(f"{job.title}…", partial(window.new_job, job), "primary") for job in CATALOG.jobs.values()]
        for index, job in enumerate(CATALOG.jobs.values()):
            jobs.addLayout(stack(start[index], label(job.summary, "muted"), None, spacing=3), *divmod(index, 2))
        whole = QGridLayout()
        whole.setVerticalSpacing(0)
        for index, program in enumerate(CATALOG.programs.values()):
            link = button(f"New {program.title.lower()} workbook…", partial(window.new_workbook, program.name), "link")
            link.setToolTip(tip(program.summary))
            whole.addWidget(link, *divmod(index, 2))

        recent: list[QWidget] = []
        for path in preferences.recent_files():
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 195)
            recent.append(link := button(literal(name), partial(window.open_path, path), "link"))
            link.setToolTip(tip(str(path)))

        examples: list[QWidget] = []
        for name, summary in EXAMPLES.items():
            examples += [button(f"Open “{name}”", partial(window.choose_example, name)), label(summary, "muted")]

        cards = row(
            _card(
                "What do you want to hand in or keep?",
                jobs,
                label("Or start with every page of a program:", "muted"),
                whole,
                width=524,
            ),
            _card(
                "Open",
                button("Open a workbook or signed PDF…", window.choose_and_open),
                button("All my clients…", window.show_clients),
                button("My practice…", window.edit_practice),
                *(recent or [label("Workbooks that you open are listed here.", "muted")]),
                width=284,
            ),
            _card("Examples", *examples),
            spacing=16,
        )
        footing = label(
            "Everything is saved as you type and stays on this computer. Headland is not legal advice.", "muted"
        )
        self.setLayout(row(None, stack(None, heading, cards, footing, None, None, spacing=22), None))
        self.setFocusProxy(start[0])
