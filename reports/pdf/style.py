"""Fonts, colors and paragraphs. All text reaches a PDF through here, so none of it is taken for markup."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from importlib import resources
from io import BytesIO
from typing import Any, NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Paragraph

from core.rules.verdicts import Status
from core.values.texts import with_plain_bullets

PAGE = letter
MARGIN = 54
WIDTH = PAGE[0] - 2 * MARGIN
_SPACES = re.compile("  +")

REGULAR, BOLD, ITALIC = "SourceSansPro-Regular", "SourceSansPro-Semibold", "SourceSansPro-It"
BOLD_ITALIC = "SourceSansPro-SemiboldIt"
for _name in (REGULAR, BOLD, ITALIC, BOLD_ITALIC):
    pdfmetrics.registerFont(
        TTFont(_name, BytesIO((resources.files("resources") / "fonts" / f"{_name}.ttf").read_bytes()))
    )

INK, MUTED, RULE = HexColor("#1b2420"), HexColor("#56635c"), HexColor("#c9d1cc")
ACCENT, TINT, ALERT = HexColor("#1f5c45"), HexColor("#edf3ef"), HexColor("#b3261e")
CHART_COLORS = {
    "accent": ACCENT,
    "muted": MUTED,
    "line": RULE,
    "text": INK,
    "not_met": ALERT,
    "notice": HexColor("#faf3df"),
    "wanted": HexColor("#dcb45a"),
    "selected": HexColor("#d7e8de"),
    "edge": HexColor("#b3bdb5"),
    "failing": HexColor("#f6d3cf"),
    "water": HexColor("#cfe4f5"),
    "advice": HexColor("#1c5a96"),
    "met": HexColor("#22754f"),
    "needs_approval": HexColor("#6b3fa0"),
}
STATUS_COLORS = {
    Status.NOT_MET: ALERT,
    Status.NEEDS_INPUT: HexColor("#8a5a00"),
    Status.NEEDS_APPROVAL: HexColor("#6b3fa0"),
    Status.ADVICE: HexColor("#1c5a96"),
    Status.MET: ACCENT,
    Status.NOT_APPLICABLE: MUTED,
}
_HIGHLIGHT = ' color="#6b4500" backColor="#fdeeb3"'


def _style(size: float, font: str = REGULAR, **settings: Any) -> ParagraphStyle:
    settings.setdefault("textColor", INK)
    return ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.25, **settings)


BODY = _style(9.5)
PROSE = _style(10, spaceBefore=7, spaceAfter=3)
PROSE_STRONG = _style(10, BOLD, spaceBefore=7, spaceAfter=3)
WARNING = _style(10, BOLD, textColor=ALERT, spaceBefore=7, spaceAfter=3)
BULLET = _style(10)
STATEMENT = _style(9.5, spaceBefore=3, spaceAfter=2)
CAPTION = _style(9, BOLD, textColor=MUTED, spaceBefore=6, spaceAfter=2)
SUBSECTION = _style(10, BOLD, spaceBefore=9, spaceAfter=2)
SUBHEADING = _style(10, BOLD_ITALIC, spaceBefore=9)
FORM_LABEL = _style(7.5, textColor=MUTED)
LABEL = _style(9.5, textColor=MUTED)
STRONG = _style(9.5, BOLD)
NOTE = _style(8.5, textColor=MUTED, spaceBefore=4, spaceAfter=4)
CELL = _style(8.5)
CELL_MUTED = _style(8.5, textColor=MUTED)
CELL_STRONG = _style(8.5, BOLD)
HEADING_CELL = _style(8, BOLD, textColor=ACCENT)
SECTION = _style(11, BOLD, textColor=ACCENT)
CITATION = _style(8.5, textColor=MUTED, alignment=TA_RIGHT)
TITLE = _style(15, BOLD)
FIRM = _style(12.5, BOLD)
COVER_TITLE = _style(26, BOLD, spaceAfter=6)
COVER_LINE = _style(14, textColor=MUTED, spaceAfter=4)
BOX_LABEL = _style(8.5, textColor=MUTED, alignment=TA_CENTER)
BOX_VALUE = _style(15, BOLD, alignment=TA_CENTER)


@cache
def variant(style: ParagraphStyle, *, right: bool = False, status: Status | None = None) -> ParagraphStyle:
    changes: dict[str, Any] = {"alignment": TA_RIGHT} if right else {}
    changes |= {"textColor": STATUS_COLORS[status]} if status else {}
    return ParagraphStyle("", style, **changes)


def printable(text: str) -> str:
    """A character that the font lacks would vanish without an error, so its code point is printed instead."""
    if text.isascii() and text.isprintable():
        return text
    font: Any = pdfmetrics.getFont(REGULAR)
    glyphs = font.face.charToGlyph
    return "".join(
        c if c == "\n" or (c >= " " and ord(c) in glyphs) else " " if c.isspace() else f"[U+{ord(c):04X}]"
        for c in with_plain_bullets(text)
    )


class _Text(Flowable):
    """Most of a log's million cells fit on one line, and a `Paragraph` for each would double its time and memory."""

    def __init__(self, text: str, style: ParagraphStyle) -> None:
        super().__init__()
        self.text, self.style = text, style
        self._broken: Paragraph | None = None

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        # A table asks three times over, at the same width.
        if aW != self.width:
            self._broken = self._lines(aW)
            self.width = aW
            self.height = self._broken.height if self._broken else self.style.leading if self.text else 0
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        # A paragraph that refuses to be split forgets its lines, so the one that is drawn is not asked.
        (whole := self._paragraph()).wrap(self.width or aW, aH)
        return whole.split(aW, aH)

    def draw(self) -> None:
        canvas, style = self.canv, self.style
        if self._broken:
            self._broken.drawOn(canvas, 0, 0)
            return
        canvas.setFont(style.fontName, style.fontSize)
        canvas.setFillColor(style.textColor)
        baseline = style.leading - style.fontSize
        if style.alignment == TA_RIGHT:
            canvas.drawRightString(self.width, baseline, self.text)
        elif style.alignment == TA_CENTER:
            canvas.drawCentredString(self.width / 2, baseline, self.text)
        else:
            canvas.drawString(0, baseline, self.text)

    def _lines(self, width: float) -> Paragraph | None:
        return _broken_into_lines(self.text, self.style, width)

    def _paragraph(self) -> Paragraph:
        return Paragraph(_as_markup(self.text), self.style)


@lru_cache(2048)
def _broken_into_lines(text: str, style: ParagraphStyle, width: float) -> Paragraph | None:
    """None where it fits on one line. A log's columns say the same things over and over."""
    if "\n" not in text and pdfmetrics.stringWidth(text, style.fontName, style.fontSize) <= width:
        return None
    return _wrapped(Paragraph(_as_markup(text), style), width)


def _wrapped(whole: Paragraph, width: float) -> Paragraph:
    whole.wrap(width, PAGE[1])
    return whole


def _as_markup(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br/>")


def paragraph(text: str, style: ParagraphStyle = BODY) -> Flowable:
    return _Text(_SPACES.sub(" ", printable(text)).strip(" "), style)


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
        return f'<font name="{font}"{_HIGHLIGHT * self.marked}>{_as_markup(printable(self.text))}</font>'


class _Runs(_Text):
    def __init__(self, runs: Sequence[Run], style: ParagraphStyle, bullet: str) -> None:
        super().__init__("".join(run.markup(style.fontName) for run in runs), style)
        self._bullet = bullet

    def _lines(self, width: float) -> Paragraph:
        return _wrapped(self._paragraph(), width)

    def _paragraph(self) -> Paragraph:
        return Paragraph(self.text, self.style, self._bullet or None)


def styled(runs: Sequence[Run], style: ParagraphStyle, bullet: str = "") -> Flowable:
    """A paragraph with emphasis in it, after any mark of a list's item."""
    if bullet or any(run != Run(run.text) for run in runs):
        return _Runs(runs, style, bullet)
    return paragraph("".join(run.text for run in runs), style)


def fitted(text: str, font: str, size: float, width: float) -> str:
    """One line of text, cut with an ellipsis if it is too wide."""
    line = printable(" ".join(text[:400].split()))
    while pdfmetrics.stringWidth(line, font, size) > width and len(line) > 2:
        line = f"{line[:-2].rstrip()}…"
    return line
