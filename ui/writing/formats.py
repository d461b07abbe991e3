"""How the parts of a passage are marked in a Qt text document. The marks, and not the looks, are read back."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from PySide6.QtGui import QFont, QTextBlock, QTextBlockFormat, QTextCharFormat, QTextDocument, QTextFormat

from core.model.passages import ParagraphStyle, Picture, Span

OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"
LINE_BREAK = "\N{LINE SEPARATOR}"
LIST_STYLES = ("bullet", "numbered")
LIVE_OBJECT, PICTURE_OBJECT = (QTextFormat.ObjectTypes.UserObject.value + each for each in (1, 2))
_STYLE, _LEVEL, _FILLER, _GAP, _LIVE, _LABEL, _PICTURE = (
    QTextFormat.Property.UserProperty.value + each for each in range(1, 8)
)
_gap_numbers = count(1)


class Shape(NamedTuple):
    """What kind of paragraph a block is."""

    style: ParagraphStyle = "body"
    level: int = 0
    filler: bool = False
    """Qt needs a block on each side of a table. One that is there only for that is not stored while it is empty."""

    @classmethod
    def of(cls, block: QTextBlock) -> "Shape":
        marks = block.blockFormat()
        return cls(marks.property(_STYLE) or "body", marks.intProperty(_LEVEL), marks.boolProperty(_FILLER))

    def format(self) -> QTextBlockFormat:
        made = QTextBlockFormat()
        for mark, value in zip((_STYLE, _LEVEL, _FILLER), self, strict=True):
            made.setProperty(mark, value)
        made.setTopMargin(10 if self.style == "subheading" else 0)
        made.setBottomMargin(3 if self.style in LIST_STYLES else 7)
        return made


class Run(NamedTuple):
    """Text in one format. Positions count UTF-16 units, as Qt's do."""

    start: int
    end: int
    text: str
    format: QTextCharFormat


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def runs_of(block: QTextBlock) -> Iterator[Run]:
    units, offset = block.text().encode("utf-16-le", "surrogatepass"), block.position()
    for each in block.textFormats():
        start, end = each.start, each.start + each.length
        text = units[2 * start : 2 * end].decode("utf-16-le", "replace")
        yield Run(offset + start, offset + end, text, QTextCharFormat(each.format))


def gaps_in(block: QTextBlock) -> list[tuple[int, int]]:
    """Where each gap starts and ends."""
    found: dict[int, tuple[int, int]] = {}
    for run in runs_of(block):
        if number := run.format.intProperty(_GAP):
            found[number] = (found.get(number, run)[0], run.end)
    return list(found.values())


def is_bold(marks: QTextCharFormat) -> bool:
    return marks.fontWeight() > QFont.Weight.Normal


def emphasis(bold: bool, italic: bool) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    made.setFontItalic(italic)
    return made


def ordinary(marks: QTextCharFormat) -> QTextCharFormat:
    """The format for text that is typed beside or over text in this one."""
    return emphasis(is_bold(marks), marks.fontItalic())


def written(part: Span | Picture) -> tuple[str, QTextCharFormat]:
    """The characters and the format that stand for this. A live figure or a picture is a single character."""
    if isinstance(part, Picture):
        marks = QTextCharFormat()
        marks.setObjectType(PICTURE_OBJECT)
        marks.setProperty(_PICTURE, part.model_dump_json())
        return OBJECT, marks
    marks = emphasis(part.bold, part.italic)
    if part.gap:
        marks.setProperty(_GAP, next(_gap_numbers))
    if not part.live:
        return part.words.replace("\n", LINE_BREAK), marks
    marks.setObjectType(LIVE_OBJECT)
    marks.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
    marks.setProperty(_LIVE, part.live)
    marks.setProperty(_LABEL, part.text)
    return OBJECT, marks


def picture_in(marks: QTextFormat) -> Picture:
    return Picture.model_validate_json(marks.stringProperty(_PICTURE))


def figure_in(marks: QTextFormat) -> Span:
    return _span(marks.stringProperty(_LABEL), marks.toCharFormat(), marks.stringProperty(_LIVE))


def parts_in(text: str, marks: QTextCharFormat) -> list[Span | Picture]:
    """The reverse of `written`. Qt joins like objects that stand side by side into one run."""
    if marks.objectType() in (LIVE_OBJECT, PICTURE_OBJECT) and not text.strip(OBJECT):
        return [figure_in(marks) if marks.objectType() == LIVE_OBJECT else picture_in(marks)] * len(text)
    if marks.hasProperty(_GAP):
        text = text.removeprefix("[").removesuffix("]")
    return [_span(text.replace(LINE_BREAK, "\n"), marks)]


def _span(text: str, marks: QTextCharFormat, live: str = "") -> Span:
    return Span(text=text, bold=is_bold(marks), italic=marks.fontItalic(), gap=marks.hasProperty(_GAP), live=live)
