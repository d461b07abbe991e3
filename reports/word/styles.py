"""The styles of a Word file, in the PDF's colors. Changing one in Word changes the whole document."""

from typing import Any, NamedTuple

from docx.document import Document as Docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from reportlab.lib.colors import Color

from core.rules.verdicts import Status
from reports.pdf.chart_pixels import BLEED
from reports.pdf.style import ACCENT, ALERT, INK, MUTED, RULE, STATUS_COLORS, TINT, WIDTH
from reports.word.markup import TWIPS_PER_POINT, Element, element, style_id

FONT = "Arial"
"""Every system has it, or a font with the same widths."""
CELL_SIZE, CELL_PADDING = 8, 4
TABLE, RULED_TABLE, FORM, PLAIN, FRAME = "Report Table", "Ruled Table", "Form", "Plain Layout", "Frame"
_RIGHT, _CENTER = WD_ALIGN_PARAGRAPH.RIGHT, WD_ALIGN_PARAGRAPH.CENTER
_SIDES = ("top", "left", "bottom", "right")
_EVERY_RULE = (*_SIDES, "insideH", "insideV")
_AFTER_BORDERS = ("w:shd", "w:tabs", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl")


class _Look(NamedTuple):
    """Lengths are in points."""

    size: float
    color: Color = INK
    bold: bool = False
    before: float = 0
    after: float = 0
    align: WD_ALIGN_PARAGRAPH | None = None
    leads: bool = False
    """Whether it stays on the page of what follows."""
    rule: float = 0
    """The weight of a line under it."""
    indent: float = 0
    """It is the same on both sides of what is centered."""
    tab: WD_TAB_LEADER | None = None
    """What fills the line up to a tab stop at the right margin."""


_SPACES, _DOTS = WD_TAB_LEADER.SPACES, WD_TAB_LEADER.DOTS
_PARAGRAPHS = {
    "Normal": _Look(10, before=4, after=4),
    "Body Text": _Look(10, before=4, after=4),
    "Strong Text": _Look(10, bold=True, before=4, after=4),
    "Warning": _Look(10, ALERT, bold=True, before=4, after=4),
    "Note": _Look(8.5, MUTED, before=4, after=4),
    "Cover Title": _Look(24, bold=True, after=16, rule=2),
    "Cover Line": _Look(14, MUTED, before=48, after=6),
    "Title": _Look(15, bold=True, after=8, rule=2),
    "Subtitle": _Look(13, MUTED, after=4),
    "Heading 1": _Look(14, bold=True, before=18, after=6, leads=True, rule=2, tab=_SPACES),
    "Heading 2": _Look(11, ACCENT, bold=True, before=12, after=4, leads=True, rule=0.5, tab=_SPACES),
    "Heading 3": _Look(10, bold=True, before=9, after=2, leads=True, tab=_SPACES),
    "Heading 4": _Look(10, MUTED, bold=True, before=7, after=2, leads=True, tab=_SPACES),
    "TOC Heading": _Look(14, bold=True, after=8, leads=True, rule=2),
    "toc 1": _Look(10, before=5, after=1, tab=_DOTS),
    "toc 2": _Look(10, before=1, after=1, indent=14, tab=_DOTS),
    "Caption": _Look(8.5, MUTED, bold=True, before=6, after=4),
    "Calculation Title": _Look(9.5, bold=True, before=8, after=2, leads=True),
    "Picture": _Look(10, before=4, align=_CENTER, indent=-BLEED),
    "Header": _Look(8, ALERT, bold=True, align=_RIGHT),
    "Footer": _Look(7.5, MUTED, tab=_SPACES),
    "Letter Address": _Look(10, before=6, after=12),
    "Firm": _Look(12, bold=True),
    "Table Text": _Look(CELL_SIZE),
    "Table Number": _Look(CELL_SIZE, align=_RIGHT),
    "Table Note": _Look(CELL_SIZE, MUTED),
    "Table Heading": _Look(CELL_SIZE, ACCENT, bold=True, leads=True),
    "Table Number Heading": _Look(CELL_SIZE, ACCENT, bold=True, leads=True, align=_RIGHT),
    "After Table": _Look(4),
    "Form Label": _Look(7, MUTED),
    "Form Text": _Look(9),
    "Form Title": _Look(9, bold=True),
    "Fact Label": _Look(9, MUTED),
    "Key Label": _Look(8, MUTED, before=4, align=_CENTER),
    "Key Figure": _Look(14, bold=True, after=4, align=_CENTER),
    "Statement": _Look(9, before=4, after=4),
    "Signature Space": _Look(9, ALERT, before=16, after=2, rule=0.5),
}


def status_style(status: Status) -> str:
    return f"Status {status.name.replace('_', ' ').title()}"


def _hex(color: Color) -> str:
    return color.hexval()[2:].upper()


def shading() -> Element:
    return element("shd", val="clear", color="auto", fill=_hex(TINT))


def _line(side: str, color: Color, weight: float = 0.5, space: int = 0) -> Element:
    return element(side, val="single", sz=round(weight * 8), space=space, color=_hex(color))


def define_styles(docx: Docx) -> None:
    for fonts in docx.styles.element.iter(qn("w:rFonts")):
        fonts.attrib.clear()
        fonts.attrib.update({qn(f"w:{script}"): FONT for script in ("ascii", "hAnsi", "cs")})
    for name, look in _PARAGRAPHS.items():
        _define_paragraph(docx, name, look)
    colors = {"Citation": MUTED} | {status_style(status): color for status, color in STATUS_COLORS.items()}
    for name, color in colors.items():
        font = docx.styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb, font.bold = RGBColor.from_string(_hex(color)), name != "Citation"
    docx.styles["Citation"].font.size = Pt(8.5)
    docx.styles.element.extend(
        [
            _table_style(TABLE, ("bottom", "insideH"), RULE),
            _table_style(RULED_TABLE, _EVERY_RULE, MUTED),
            _table_style(FORM, _EVERY_RULE, MUTED),
            _table_style(FRAME, (*_SIDES, "insideV"), MUTED, padding=8),
            _table_style(PLAIN, (), RULE),
        ]
    )


def _define_paragraph(docx: Docx, name: str, look: _Look) -> None:
    style: Any
    if name in docx.styles:
        style = docx.styles[name]
        style.element._remove_pPr()
        style.element._remove_rPr()
    else:
        style = docx.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.startswith("toc"))
    style.base_style = None if name == "Normal" else docx.styles["Normal"]
    font, layout = style.font, style.paragraph_format
    font.size, font.bold, font.color.rgb = Pt(look.size), look.bold or None, RGBColor.from_string(_hex(look.color))
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    layout.line_spacing = 1.1 if look.size == _PARAGRAPHS["Normal"].size else 1
    layout.alignment, layout.keep_with_next, layout.widow_control = look.align, look.leads or None, True
    layout.left_indent = Pt(look.indent) if look.indent else None
    layout.right_indent = layout.left_indent if look.align is _CENTER else None
    if look.tab is not None:
        layout.tab_stops.add_tab_stop(Pt(WIDTH), WD_TAB_ALIGNMENT.RIGHT, look.tab)
    if look.rule:
        border = element("pBdr", _line("bottom", ACCENT, look.rule, space=3))
        style.element.pPr.insert_element_before(border, *_AFTER_BORDERS)
    if name.startswith("Heading"):
        style.element.pPr.append(element("outlineLvl", val=int(name[-1]) - 1))


def _table_style(name: str, rules: tuple[str, ...], color: Color, padding: int = 2) -> Element:
    across = max(padding, CELL_PADDING)
    margins = zip(_SIDES, (padding, across, padding, across), strict=True)
    heading = element("tblStylePr", element("tcPr", shading(), element("vAlign", val="bottom")), type="firstRow")
    return element(
        "style",
        element("name", val=name),
        element("basedOn", val="TableNormal"),
        element(
            "tblPr",
            element("tblBorders", *(_line(side, color) for side in rules)),
            element("tblCellMar", *(element(side, w=points * TWIPS_PER_POINT, type="dxa") for side, points in margins)),
        ),
        heading if name in (TABLE, RULED_TABLE) else None,
        type="table",
        customStyle=1,
        styleId=style_id(name),
    )
