"""The widgets for blocks that show computed values: a line, boxes or a chart."""

from __future__ import annotations

from math import ceil
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from core.files import faults
from core.layout.blocks import Boxes
from core.layout.charts import Chart
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.traced import Traced
from core.values.working import working
from ui.session import Session
from ui.widgets.basics import frame, label, row, stack, tip
from ui.widgets.block_view import BlockView, captioned
from ui.widgets.charts import SCALE, paint_shapes
from ui.widgets.table_model import Marks

_BOXES_ACROSS = 4


def _figure_text(session: Session, value: Traced[Any]) -> str:
    return with_unit(session.book.text(value), value.unit if isinstance(value, Quantity) else "") or "—"


class Figure(QLabel):
    """A computed value. Its tooltip is its working."""

    def __init__(self, role: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.value: Traced[Any] = Traced(None)

    def enterEvent(self, event: Any) -> None:
        self.setToolTip("".join(tip(str(step)) for step in working([self.value])[:8]))


class FigureLine(BlockView):
    def __init__(self, session: Session, block: Traced[Any]) -> None:
        super().__init__(session, block)
        self.caption, self.figure = label(), Figure("figure")
        self.figure.setMinimumWidth(130)
        self.setLayout(captioned(self.caption, row(self.figure, None)))

    def show_block(self, block: Traced[Any], marks: Marks) -> None:
        self.caption.setText(block.label)
        self.figure.value = block
        self.figure.setText(_figure_text(self.session, block))


class BoxesView(BlockView):
    def __init__(self, session: Session, block: Boxes) -> None:
        super().__init__(session, block)
        count, self.boxes = len(block.items), []
        # A sum stays on one line.
        is_sum = any(isinstance(item, str) for item in block.items)
        lines = [row(spacing=10) for _ in range(1 if is_sum else ceil(count / _BOXES_ACROSS))]
        for index, item in enumerate(block.items):
            layout = lines[index * len(lines) // count]
            if isinstance(item, str):
                layout.addWidget(label(item, "big", wrap=False))
                continue
            caption, figure = label(role="muted"), Figure("big")
            for each in (caption, figure):
                each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            figure.setMinimumWidth(1)
            figure.setWordWrap(True)
            inside = stack(caption, figure, spacing=0, margins=(8, 8))
            inside.setStretch(0, 1)
            layout.addWidget(frame("box", inside), 1)
            self.boxes.append((caption, figure))
        self.setLayout(stack(*lines, spacing=10))

    def show_block(self, block: Boxes, marks: Marks) -> None:
        values = (item for item in block.items if not isinstance(item, str))
        for (caption, figure), value in zip(self.boxes, values, strict=True):
            caption.setText(value.label)
            figure.value = value
            figure.setText(_figure_text(self.session, value))


class ChartView(BlockView):
    def __init__(self, session: Session, block: Chart) -> None:
        super().__init__(session, block)
        self.chart = block
        self.setAccessibleName(f"Chart: {block.name}")

    def show_block(self, block: Chart, marks: Marks) -> None:
        self.chart = block
        self.setFixedHeight(round(block.height * SCALE))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            try:
                shapes = list(self.chart.shapes(self.width() / SCALE))
            except Exception as error:
                painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, faults.explained(error, "in this chart"))
            else:
                paint_shapes(painter, shapes, self.session.workbook.store.file, small=self.chart.is_drafted)
