"""Drawing the prose that a user wrote: its paragraphs, lists, tables and pictures."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from reportlab.lib.sequencer import Sequencer
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import CondPageBreak, Flowable, Spacer

from core.files.attachments import Attachment
from core.layout.columns import shared_widths
from core.model.passages import Grid, Paragraph, PassageBlock, Span, Spans
from core.model.writing import Written
from core.rules.verdicts import Status
from reports.documents.parts import NOT_ACCEPTED, NOT_WRITTEN
from reports.pdf import style
from reports.pdf.flowables import grid
from reports.pdf.tables import CELL_MARGINS, least_width
from reports.pdf.text import Run, styled

_BULLETS, _NUMERALS = "•\N{EN DASH}•", "1ai"
"""The mark of a list's items at each level."""
_INDENT = 22
_TALLEST_REPEATED_HEADING = 150
_WIDEST_SHARE = 60
"""A column gets room in proportion to its longest cell, up to this many characters."""
_RULES = ("GRID", (0, 0), (-1, -1), 0.4, style.RULE)
_CROWDED = [(f"{side}PADDING", (0, 0), (-1, -1), 1.5) for side in ("LEFT", "RIGHT")]
_CROWDED_MARGINS, _SMALLEST_TYPE = 3.5, 6
"""A table that is too wide gives up its margins, and then some of its type's size, before it breaks a word."""


class PassagePrinter:
    def __init__(self, entry: Written, picture: Callable[[Attachment, str], Sequence[Flowable]]) -> None:
        """`picture` draws a file over its caption, which is numbered among the document's figures."""
        self._entry, self._picture = entry, picture

    def flowables(self) -> Iterator[Flowable]:
        passage = self._entry.passage
        if not passage.blocks:
            yield styled([Run(NOT_WRITTEN, marked=True)], style.PROSE)
        elif passage.starter:
            yield from (CondPageBreak(50), styled([Run(NOT_ACCEPTED, marked=True)], style.PROSE))
        for is_list, blocks in groupby(passage.blocks, _is_item):
            if is_list:
                yield from self._list([each for each in blocks if isinstance(each, Paragraph)])
            else:
                yield from (flowable for block in blocks for flowable in self._block(block))

    def _block(self, block: PassageBlock) -> Sequence[Flowable]:
        if isinstance(block, Grid):
            return self._table(block)
        if not isinstance(block, Paragraph):
            return self._picture(block.file, block.caption)
        if not self._words(block.spans).strip():
            return []
        if block.style == "subheading":
            return [CondPageBreak(60), self._text(block.spans, style.SUBHEADING)]
        return [self._text(block.spans, style.PROSE)]

    def _list(self, items: Sequence[Paragraph]) -> Iterator[Flowable]:
        counters = Sequencer()
        for level, numerals in enumerate(_NUMERALS):
            counters.setFormat(level, numerals)
        for item in items:
            is_numbered = item.style == "numbered"
            for level in range(item.level + is_numbered, len(_NUMERALS)):
                counters.reset(level)
            mark = f"{counters.nextf(item.level)}." if is_numbered else _BULLETS[item.level]
            yield self._text(item.spans, _item_style(item.level), mark)

    def _table(self, table: Grid) -> list[Flowable]:
        columns = [[self._words(cell) for cell in column] for column in zip(*table.rows, strict=True)]
        shares = [float(min(max(1, *map(len, column)), _WIDEST_SHARE)) for column in columns]
        widths: Sequence[float] = shared_widths(int(style.WIDTH), shares, list(map(least_width, columns)))
        look: list[object] = [_RULES]
        size = style.CELL.fontSize
        if sum(widths) > style.WIDTH:
            look, (widths, size) = [_RULES, *_CROWDED], _crowded(widths)
        headings = [self._text(cell, _in_size(style.HEADING_CELL, size)) for cell in table.rows[0]]
        rows = [[self._text(cell, _in_size(style.CELL, size)) for cell in row] for row in table.rows[1:]]
        _, height = grid([headings], widths, *look).wrap(style.WIDTH, style.PAGE[1])
        is_headed = bool(rows) and height <= _TALLEST_REPEATED_HEADING
        drawn = [Spacer(0, 4), grid([headings, *rows], widths, *look, headed=is_headed), Spacer(0, 4)]
        return [CondPageBreak(height + 40), *drawn] if is_headed else drawn

    def _words(self, spans: Spans) -> str:
        return "".join(map(self._entry.words, spans))

    def _text(self, spans: Spans, look: ParagraphStyle, bullet: str = "") -> Flowable:
        runs = [Run(self._entry.words(each), each.bold, each.italic, self._is_open(each)) for each in spans]
        unaccepted = Status.NEEDS_INPUT if self._entry.passage.starter else None
        return styled(runs, style.variant(look, status=unaccepted), bullet)

    def _is_open(self, span: Span) -> bool:
        return span.gap or bool(span.live and self._entry.live[span.live].is_blank)


def _crowded(least: Sequence[float]) -> tuple[list[float], float]:
    """The widths and the size of type for columns that do not fit at their least widths."""
    words = [each - CELL_MARGINS for each in least]
    share = (style.WIDTH - _CROWDED_MARGINS * len(words)) / sum(words)
    size = math.floor(style.CELL.fontSize * min(share, 1) * 10) / 10
    return [each * share + _CROWDED_MARGINS for each in words], max(size, _SMALLEST_TYPE)


@cache
def _in_size(look: ParagraphStyle, size: float) -> ParagraphStyle:
    return look if size >= look.fontSize else ParagraphStyle("", look, fontSize=size, leading=size * 1.25)


def _is_item(block: PassageBlock) -> bool:
    return isinstance(block, Paragraph) and block.style in ("bullet", "numbered")


@cache
def _item_style(level: int) -> ParagraphStyle:
    indent = _INDENT * (level + 1)
    return ParagraphStyle(
        "",
        style.BULLET,
        leftIndent=indent,
        bulletIndent=indent - 16,
        bulletFontName=style.REGULAR,
        bulletFontSize=style.BULLET.fontSize,
        spaceBefore=2,
        spaceAfter=2,
    )
