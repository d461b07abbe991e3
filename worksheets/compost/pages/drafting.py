"""Passages from the short notation in which the starter text and the example's plan are written.

Each line is a block: `## ` begins a subheading, `- ` a bullet, `1. ` a numbered item and `|` a table's row. Within a
line, `**bold**`, `*italic*`, `[a gap]` and `{a.live-key}` mark spans. It is never used on what a user has typed.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TypeAlias

from core.model.passages import Grid, Paragraph, ParagraphStyle, PassageBlock, Span, Spans, joined
from core.model.writing import LiveValue

_Live: TypeAlias = Mapping[str, LiveValue] | None
_STYLES: Mapping[str, ParagraphStyle] = {"## ": "subheading", "- ": "bullet", "1. ": "numbered", "": "body"}
_SPAN = re.compile(r"\*\*(?P<bold>.+?)\*\*|\*(?P<italic>.+?)\*|\[(?P<gap>.+?)\]|\{(?P<live>.+?)\}|[^*\[{]+")


def drafted(notation: str, live: _Live = None) -> Iterator[PassageBlock]:
    """The blocks that the notation describes. A line that is indented continues the one before it.

    With no live values given, each is labeled with its key.
    """
    lines = re.sub(r"\n +", " ", notation).strip().splitlines()
    for is_table, group in groupby(lines, key=lambda line: line.startswith("|")):
        if is_table:
            rows = (line.strip("|").split("|") for line in group)
            yield Grid(rows=tuple(tuple(_spans(cell.strip(), live) for cell in row) for row in rows))
        else:
            yield from (_paragraph(line, live) for line in group if line)


def _paragraph(line: str, live: _Live) -> Paragraph:
    mark = next(each for each in _STYLES if line.startswith(each))
    return Paragraph(style=_STYLES[mark], spans=_spans(line.removeprefix(mark), live))


def _spans(text: str, live: _Live) -> Spans:
    return joined(_span(match, live) for match in _SPAN.finditer(text))


def _span(match: re.Match[str], live: _Live) -> Span:
    kind = match.lastgroup
    if kind == "live":
        return Span(text=match[kind], live=match[kind]) if live is None else live[match[kind]].span
    return Span(text=match[kind or 0], bold=kind == "bold", italic=kind == "italic", gap=kind == "gap")
