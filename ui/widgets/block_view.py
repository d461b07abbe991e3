"""What the widgets for all kinds of block have in common."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from core.values.traced import PlaceKey
from ui.session import Session
from ui.widgets.basics import row, stack
from ui.widgets.table_model import Marks


class BlockView(QFrame):
    def __init__(self, session: Session, block: Any) -> None:
        super().__init__()
        self.session = session

    def show_block(self, block: Any, marks: Marks) -> None:
        raise NotImplementedError

    def linger(self, marks: Marks) -> None:
        """Stay for the sake of an entry that is being made here, though the layout no longer has this block."""

    def focus_on(self, key: PlaceKey) -> QWidget | None:
        return None


def captioned(caption: QWidget, *entry: Any) -> Any:
    layout = row(caption, stack(*entry, spacing=2), spacing=14)
    layout.setStretch(0, 1)
    layout.setStretch(1, 1)
    return layout
