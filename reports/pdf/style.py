"""The page, its fonts and colors, and the styles of its text."""

from functools import cache
from importlib import resources
from io import BytesIO
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from core.rules.verdicts import Status
from core.values.texts import with_plain_bullets

PAGE = letter
MARGIN = 54
WIDTH = PAGE[0] - 2 * MARGIN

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


def fitted(text: str, font: str, size: float, width: float) -> str:
    """One line of text, cut with an ellipsis if it is too wide."""
    line = printable(" ".join(text[:400].split()))
    while pdfmetrics.stringWidth(line, font, size) > width and len(line) > 2:
        line = f"{line[:-2].rstrip()}…"
    return line
