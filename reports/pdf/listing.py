"""A table of plain text, of any length, whose headings are repeated on each page.

reportlab's own table keeps a style and a flowable for every cell, and measures all its rows again at every page.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from reports.pdf import style
from reports.pdf.flowables import TALL_ROW
from reports.pdf.text import Lines, Pen, broken

_SIDE, _ABOVE, _BELOW, _BELOW_IN_A_BOX = 4, 2, 3, 4
_LEAST_OF_A_TALL_ROW = 30
_EMPTY = Lines(style.CELL, ())


class Row(NamedTuple):
    cells: Sequence[Lines | Flowable]
    height: float


class Columns:
    """Where a listing's columns stand. It lays out the rows."""

    def __init__(self, widths: Sequence[float], gutters: Sequence[float] = (), *, boxed: bool = False) -> None:
        """Widths are relative. A gutter is extra room at the left of its column."""
        scale = style.WIDTH / sum(widths)
        self.edges = list(accumulate((each * scale for each in widths), initial=0.0))
        gutters = gutters or [0] * len(widths)
        self.lefts = [edge + _SIDE + gutter for edge, gutter in zip(self.edges, gutters, strict=False)]
        self._room = [edge - _SIDE - left for left, edge in zip(self.lefts, self.edges[1:], strict=True)]
        self.boxed = boxed
        self.padding = _ABOVE + (_BELOW_IN_A_BOX if boxed else _BELOW)

    def row(self, cells: Sequence[tuple[str, ParagraphStyle] | Flowable]) -> Row:
        """A flowable in a cell is never split."""
        laid_out: list[Lines | Flowable] = []
        for cell, room in zip(cells, self._room, strict=True):
            if isinstance(cell, tuple):
                laid_out.append(broken(*cell, room))
            else:
                cell.wrap(room, style.PAGE[1])
                laid_out.append(cell)
        return self.around(laid_out)

    def around(self, cells: Sequence[Lines | Flowable]) -> Row:
        return Row(cells, max(style.CELL.leading, *[each.height for each in cells]) + self.padding)


class Listing(Flowable):
    def __init__(self, columns: Columns, headings: Row, rows: Sequence[Row]) -> None:
        super().__init__()
        self.columns, self.headings, self.rows = columns, headings, rows
        self.width, self.height = style.WIDTH, headings.height + sum(row.height for row in rows)

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        """Only a tall row is split. Another would leave its figures on one page and part of its name on the next."""
        rows, room = self.rows, aH - self.headings.height
        ends = enumerate(accumulate(row.height for row in rows))
        if (fitting := next((count for count, end in ends if end > room), None)) is None:
            return [self]
        # The last row is often a total or a result, and does not begin a page alone.
        if 0 < fitting == len(rows) - 1 and sum(row.height for row in rows[-2:]) < TALL_ROW:
            fitting -= 1
        before, row, after = rows[:fitting], rows[fitting], rows[fitting + 1 :]
        room -= sum(each.height for each in before)
        if self.headings.height + row.height < TALL_ROW or room < _LEAST_OF_A_TALL_ROW or row.height <= room:
            return [self._of(before), self._of([row, *after])] if before else []
        room -= self.columns.padding
        halves = (each.cut(room) if isinstance(each, Lines) else (each, _EMPTY) for each in row.cells)
        first, rest = map(self.columns.around, zip(*halves, strict=True))
        return [self._of([*before, first]), self._of([rest, *after])]

    def _of(self, rows: Sequence[Row]) -> "Listing":
        return Listing(self.columns, self.headings, rows)

    def draw(self) -> None:
        rows = [self.headings, *self.rows]
        tops = [self.height - above for above in accumulate((row.height for row in rows), initial=0.0)]
        self._draw_rules(tops)
        pen, columns = Pen(self.canv), self.columns
        for row, top in zip(rows, tops, strict=False):
            for cell, left in zip(row.cells, columns.lefts, strict=True):
                if not isinstance(cell, Lines):
                    # What is drawn so far comes first, so that the page's text is read in order.
                    pen.put_down()
                    cell.drawOn(self.canv, left, top - _ABOVE - cell.height)
                    pen = Pen(self.canv)
                elif row is self.headings:
                    pen.write(cell, left, top - _ABOVE - (row.height - columns.padding - cell.height))
                else:
                    pen.write(cell, left, top - _ABOVE)
        pen.put_down()

    def _draw_rules(self, tops: Sequence[float]) -> None:
        canvas, boxed = self.canv, self.columns.boxed
        canvas.setFillColor(style.TINT)
        canvas.rect(0, tops[1], self.width, self.headings.height, stroke=0, fill=1)
        canvas.setStrokeColor(style.MUTED if boxed else style.RULE)
        canvas.setLineWidth(0.5 if boxed else 0.4)
        if boxed:
            canvas.grid(self.columns.edges, tops)
        else:
            canvas.lines([(0, bottom, self.width, bottom) for bottom in tops[1:]])
