"""The pieces of a page that reportlab does not have: grids, bookmarks, forward page numbers and signature boxes."""

from collections.abc import Sequence
from typing import Any

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, Spacer, Table

from core.files.attachments import FileReader
from core.layout.charts import Area, Box, Chart, Line, Photo, Point, Text
from reports.pdf import style
from reports.pdf.images import draw_raster, map_background
from reports.pdf.signature_fields import SIGNATURE_BOX, SignableCanvas
from reports.pdf.text import paragraph

SEAL = 144
TALL_ROW = 250
"""A table's row that is taller than this many points may be split across pages."""


class _Grid(Table):
    def _splitRows(self, availHeight: float, doInRowSplit: int = 0) -> Any:
        """Only a tall row is split. Another would leave its figures on one page and part of its name on the next."""
        table: Any = super()
        heights = vars(self)["_rowHeights"]
        if doInRowSplit and sum(filter(None, heights[: self.repeatRows + 1])) < TALL_ROW:
            return []
        if not doInRowSplit and self._strands_the_last_row(heights, availHeight):
            availHeight = sum(heights[:-1]) - 1
        return table._splitRows(availHeight, doInRowSplit)

    def _strands_the_last_row(self, heights: Sequence[float | None], room: float) -> bool:
        """Whether only the last row, which is often a total or a result, would go on to the next page."""
        known = [each for each in heights if each is not None]
        is_short = len(known) == len(heights) > self.repeatRows + 1 and sum(known[-2:]) < TALL_ROW
        return is_short and sum(known[:-1]) <= room < sum(known)


def grid(
    rows: Sequence[Sequence[Any]],
    widths: Sequence[float],
    *commands: Any,
    headed: bool = False,
    width: float = style.WIDTH,
) -> Table:
    """Widths are relative. A cell taller than a page is split."""
    scale = width / sum(widths)
    base: list[Any] = [
        ("FONT", (0, 0), (-1, -1), style.REGULAR, 8.5),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 4),
        ("RIGHTPADDING", (0, 0), (-1, -1), 4),
        ("TOPPADDING", (0, 0), (-1, -1), 2),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 3),
    ]
    heading = [("BACKGROUND", (0, 0), (-1, 0), style.TINT), ("VALIGN", (0, 0), (-1, 0), "BOTTOM")] if headed else []
    return _Grid(
        [list(row) for row in rows],
        [each * scale for each in widths],
        style=[*base, *heading, *commands],
        repeatRows=int(headed),
        splitInRow=30,
        hAlign="LEFT",
    )


def _heading(text: Flowable, citation: str, *commands: Any) -> Table:
    flush = [
        ("LEFTPADDING", (0, 0), (0, 0), 0),
        ("RIGHTPADDING", (1, 0), (1, 0), 0),
        ("VALIGN", (0, 0), (-1, -1), "BOTTOM"),
    ]
    return grid([[text, paragraph(citation, style.CITATION)]], [2.2, 1], *flush, *commands)


def section_heading(title: str, citation: str = "") -> list[Flowable]:
    line = ("LINEBELOW", (0, 0), (-1, -1), 0.6, style.ACCENT)
    return [CondPageBreak(96), Spacer(0, 10), _heading(paragraph(title, style.SECTION), citation, line)]


def chapter_heading(title: str, citation: str = "") -> Flowable:
    line = [("LINEBELOW", (0, 0), (-1, -1), 2, style.ACCENT), ("BOTTOMPADDING", (0, 0), (-1, -1), 6)]
    return _heading(paragraph(title, style.TITLE), citation, *line)


def define_page_number(canvas: Canvas, key: str, number: int, size: float) -> None:
    """Fill in a number that earlier pages have already referred to, so that one pass lays out the document."""
    for right, draw in ((True, canvas.drawRightString), (False, canvas.drawString)):
        canvas.beginForm(_form_name(key, right), -40, -5, 40, 15)
        canvas.setFont(style.REGULAR, size)
        draw(0, 0, str(number))
        canvas.endForm()


def draw_page_number(canvas: Canvas, key: str, *, right: bool) -> None:
    """Draw the number at the origin, which is its right end or its left."""
    canvas.doForm(_form_name(key, right))


def _form_name(key: str, right: bool) -> str:
    """reportlab writes a form's name into the page unescaped, so a space in it would damage the page."""
    return f"{'right' if right else 'left'}-{key.encode().hex()}"


class Bookmark(Flowable):
    """Marks its page for the outline and for the table of contents."""

    def __init__(self, key: str, title: str, level: int = 0) -> None:
        super().__init__()
        self.key, self.title, self.level = key, title, level

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return 0, 0

    def draw(self) -> None:
        self.canv.bookmarkPage(self.key)
        if self.title:
            self.canv.addOutlineEntry(self.title[:200], self.key, self.level)
        define_page_number(self.canv, self.key, self.canv.getPageNumber(), style.BODY.fontSize)


class ContentsLine(Flowable):
    def __init__(self, bookmark: Bookmark) -> None:
        super().__init__()
        self.bookmark = bookmark

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return style.WIDTH, 18

    def draw(self) -> None:
        canvas, size = self.canv, style.BODY.fontSize
        canvas.setFont(style.REGULAR, size)
        canvas.setFillColor(style.INK)
        canvas.drawString(
            14 * self.bookmark.level, 5, style.fitted(self.bookmark.title, style.REGULAR, size, style.WIDTH - 40)
        )
        canvas.setStrokeColor(style.RULE)
        canvas.setLineWidth(0.4)
        canvas.line(0, 0, style.WIDTH, 0)
        canvas.linkRect("", self.bookmark.key, (0, 0, style.WIDTH, 18), relative=1)
        canvas.translate(style.WIDTH, 5)
        draw_page_number(canvas, self.bookmark.key, right=True)


class SignatureLines(Flowable):
    """Lines for ink, under a field for a digital signature. A draft has no field."""

    def __init__(self, field: str | None) -> None:
        super().__init__()
        self.field = field

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return SIGNATURE_BOX[0], SIGNATURE_BOX[1] + 12

    def draw(self) -> None:
        canvas, width = self.canv, SIGNATURE_BOX[0]
        canvas.setLineWidth(0.6)
        canvas.setFont(style.REGULAR, 7.5)
        canvas.setFillColor(style.MUTED)
        for left, right, caption in ((0, width - 100, "Signature"), (width - 88, width, "Date")):
            canvas.line(left, 11, right, 11)
            canvas.drawString(left, 2, caption)
        if self.field:
            assert isinstance(canvas, SignableCanvas)
            canvas.place_signature_field(self.field, 0, 12)


class SealSpace(Flowable):
    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return SEAL + 4, SEAL + 14

    def draw(self) -> None:
        canvas = self.canv
        canvas.setStrokeColor(style.RULE)
        canvas.setDash(2, 3)
        canvas.rect(0, 10, SEAL + 4, SEAL + 4)
        canvas.setFont(style.REGULAR, 7.5)
        canvas.setFillColor(style.MUTED)
        canvas.drawCentredString(SEAL / 2 + 2, 1, "Engineer's seal")


class PageNumber(Flowable):
    """The page of a bookmark: at the right of its cell, or after some words."""

    def __init__(self, key: str, words: str = "") -> None:
        super().__init__()
        self.key, self.words = key, words

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, 12
        return self.width, self.height

    def draw(self) -> None:
        canvas, size = self.canv, style.BODY.fontSize
        canvas.setFont(style.REGULAR, size)
        canvas.setFillColor(style.INK)
        canvas.drawString(0, 2.5, self.words)
        canvas.translate(canvas.stringWidth(f"{self.words} ") if self.words else self.width, 2.5)
        draw_page_number(canvas, self.key, right=not self.words)


class Drawn(Flowable):
    def __init__(self, chart: Chart, read_file: FileReader) -> None:
        super().__init__()
        self.chart, self.read_file = chart, read_file

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return style.WIDTH, self.chart.height

    def draw(self) -> None:
        canvas, top = self.canv, self.chart.height
        canvas.setFont(style.REGULAR, 8.5)
        for shape in self.chart.shapes(style.WIDTH):
            canvas.setFillColor(style.CHART_COLORS[shape.color])
            canvas.setStrokeColor(style.CHART_COLORS[shape.color])
            match shape:
                case Line():
                    canvas.setLineWidth(shape.weight)
                    canvas.setDash([3, 2] if shape.dashed else [])
                    canvas.drawPath(self._path(shape.points))
                case Box():
                    canvas.rect(shape.left, top - shape.top - shape.height, shape.width, shape.height, stroke=0, fill=1)
                case Area():
                    canvas.drawPath(self._path(shape.points), stroke=0, fill=1)
                case Photo():
                    self._photo(shape)
                case Text():
                    text = style.printable(shape.text)
                    left = shape.x - canvas.stringWidth(text) * {"left": 0, "center": 0.5, "right": 1}[shape.align]
                    if shape.haloed:
                        canvas.saveState()
                        canvas.setFillGray(1, 0.7)
                        canvas.rect(left - 1, top - shape.middle - 5, canvas.stringWidth(text) + 2, 10, 0, 1)
                        canvas.restoreState()
                    canvas.drawString(left, top - shape.middle - 3, text)

    def _path(self, points: Sequence[Point]) -> Any:
        path = self.canv.beginPath()
        for index, (x, y) in enumerate(points):
            (path.lineTo if index else path.moveTo)(x, self.chart.height - y)
        return path

    def _photo(self, photo: Photo) -> None:
        frame = photo.within
        box = frame.left, self.chart.height - frame.top - frame.height, frame.width, frame.height
        draw_raster(self.canv, map_background(photo, self.read_file), box)
