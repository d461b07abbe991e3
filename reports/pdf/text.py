"""Paragraphs. All text reaches a PDF through here, so none of it is taken for markup."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate
from typing import NamedTuple

from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from reports.pdf.style import BODY, BOLD, BOLD_ITALIC, ITALIC, PAGE, REGULAR, printable

_HIGHLIGHT = ' color="#6b4500" backColor="#fdeeb3"'
_SPARE_ON_THE_LEFT = {TA_RIGHT: 1.0, TA_CENTER: 0.5}
_FEWEST_LINES_LEFT_BEHIND = 2


class Lines(NamedTuple):
    """Plain text in one style, broken to fit a width."""

    style: ParagraphStyle
    lines: Sequence[tuple[float, str]]
    """Each line's distance from the left, and its words."""

    @property
    def height(self) -> float:
        return self.style.leading * len(self.lines)

    def cut(self, height: float) -> tuple["Lines", "Lines"]:
        """The lines that fit in this height, and the rest."""
        count = max(0, int(height / self.style.leading))
        return Lines(self.style, self.lines[:count]), Lines(self.style, self.lines[count:])


@lru_cache(8192)
def broken(text: str, style: ParagraphStyle, width: float) -> Lines:
    """The text in lines of at most this width. A log's columns say the same things over and over."""
    spare = _SPARE_ON_THE_LEFT.get(style.alignment, 0)  # type: ignore[arg-type]
    lines = [line for part in printable(text).split("\n") for line in _filled_lines(part, style, width)]
    while lines and not lines[-1][0]:
        lines.pop()
    return Lines(style, [((width - used) * spare, words) for words, used in lines])


def _filled_lines(text: str, style: ParagraphStyle, width: float) -> Iterator[tuple[str, float]]:
    """Each line, with its width. It breaks at ordinary spaces, and inside a word only if no line can hold that."""
    space = _width_of(" ", style)
    line, used = list[str](), -space
    for word in filter(None, text.split(" ")):
        for piece in _pieces_of(word, style, width):
            needed = space + _width_of(piece, style)
            if line and used + needed > width:
                yield " ".join(line), used
                line, used = [], -space
            line.append(piece)
            used += needed
    yield " ".join(line), used


def _pieces_of(word: str, style: ParagraphStyle, width: float) -> Iterator[str]:
    if _width_of(word, style) <= width:
        yield word
        return
    edges, start = list(accumulate((_width_of(letter, style) for letter in word), initial=0.0)), 0
    while start < len(word):
        end = max(start + 1, bisect_right(edges, edges[start] + width) - 1)
        yield word[start:end]
        start = end


@lru_cache(8192)
def _width_of(word: str, style: ParagraphStyle) -> float:
    return stringWidth(word, style.fontName, style.fontSize)


class Pen:
    """Writes any number of lines on a canvas. They appear when it is put down."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._text = canvas, canvas.beginText()
        self._font: tuple[str, float, float] | None = None
        self._color: object = None

    def write(self, block: Lines, left: float, top: float) -> None:
        style, text = block.style, self._text
        if block.lines and (font := (style.fontName, style.fontSize, style.leading)) != self._font:
            text.setFont(*font)
            self._font = font
        if block.lines and style.textColor is not self._color:
            text.setFillColor(style.textColor)
            self._color = style.textColor
        baseline, margin = top - style.fontSize, None
        for indent, words in block.lines:
            # By itself, a line begins under the one before.
            if indent != margin:
                text.setTextOrigin(left + (margin := indent), baseline)
            text.textLine(words)
            baseline -= style.leading

    def put_down(self) -> None:
        self._canvas.drawText(self._text)


class _Plain(Flowable):
    def __init__(self, text: str, style: ParagraphStyle) -> None:
        super().__init__()
        self.text, self.style = text, style

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._block = broken(self.text, self.style, aW)
        self.width, self.height = aW, self._block.height
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        first, rest = broken(self.text, self.style, self.width or aW).cut(aH)
        if not rest.lines:
            return [self]
        if len(first.lines) < _FEWEST_LINES_LEFT_BEHIND:
            return []
        return [_Plain("\n".join(words for _, words in each.lines), self.style) for each in (first, rest)]

    def draw(self) -> None:
        pen = Pen(self.canv)
        pen.write(self._block, 0, self.height)
        pen.put_down()


def paragraph(text: str, style: ParagraphStyle = BODY) -> Flowable:
    return _Plain(text, style)


class Run(NamedTuple):
    """Some words of a paragraph, with their emphasis."""

    text: str
    bold: bool = False
    italic: bool = False
    marked: bool = False
    """Whether it is highlighted as something that is still to be filled in."""

    def markup(self, base: str) -> str:
        bold, italic = self.bold or base in (BOLD, BOLD_ITALIC), self.italic or base in (ITALIC, BOLD_ITALIC)
        font = (BOLD_ITALIC if italic else BOLD) if bold else ITALIC if italic else REGULAR
        words = escape(printable(self.text), quote=False).replace("\n", "<br/>")
        return f'<font name="{font}"{_HIGHLIGHT * self.marked}>{words}</font>'


class _Runs(Flowable):
    """A reportlab paragraph forgets its lines when it refuses to be split, so a fresh one is asked each time."""

    def __init__(self, runs: Sequence[Run], style: ParagraphStyle, bullet: str) -> None:
        super().__init__()
        self.style, self._bullet = style, bullet
        self._markup = "".join(run.markup(style.fontName) for run in runs)

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        # A table asks three times over, at the same width.
        if aW != self.width:
            self._drawn = self._paragraph(aW)
            self.width, self.height = aW, self._drawn.height
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        return self._paragraph(self.width or aW).split(aW, aH)

    def draw(self) -> None:
        self._drawn.drawOn(self.canv, 0, 0)

    def _paragraph(self, width: float) -> Paragraph:
        (whole := Paragraph(self._markup, self.style, self._bullet or None)).wrap(width, PAGE[1])
        return whole


def styled(runs: Sequence[Run], style: ParagraphStyle, bullet: str = "") -> Flowable:
    """A paragraph with emphasis in it, after any mark of a list's item."""
    if bullet or any(run != Run(run.text) for run in runs):
        return _Runs(runs, style, bullet)
    return paragraph("".join(run.text for run in runs), style)
