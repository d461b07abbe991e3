"""Word's paragraphs and tables, read as a passage."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from docx.document import Document

from core import limits
from core.errors import InputError, quoted
from core.model.passages import (
    DEEPEST_LIST_LEVEL,
    Grid,
    Paragraph,
    ParagraphStyle,
    Passage,
    PassageBlock,
    Picture,
    Span,
    Spans,
    joined,
)
from reports.word import marks
from reports.word.markup import Element
from reports.word.outline import blocks_in, children
from reports.word.returned_pictures import Pictures
from reports.word.runs import MOST_QUOTED, Run, RunReader, Styles, inherited, setting, tag_of, words_in

_GAP = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_FIGURE_NUMBER = re.compile(r"^Figure\s\d+[.:]? ?")
_SPACERS = (marks.EDGE_STYLE, "After Table")
_BODY_OUTLINE_LEVEL = "9"
_LIST_STYLE = re.compile(r"(?i)list (?:bullet|number) (\d)")


class PassageReader:
    """Reads one passage, and notes what it cannot take."""

    def __init__(self, document: Document, styles: Styles, manifest: marks.Manifest, pictures: Pictures) -> None:
        self._document, self._styles, self._manifest, self._pictures = document, styles, manifest, pictures
        self._runs = RunReader(styles)
        self.strays: list[str] = []
        self.retyped: list[tuple[marks.Live, str]] = []
        """Live values that were edited, with what they were changed to."""

    def read(self, elements: Iterable[Element]) -> Passage:
        """The passage is not yet checked against the limits of size."""
        blocks: list[PassageBlock] = []
        for element in elements:
            if tag_of(element) == "p":
                self._add_paragraph(element, blocks)
            elif tag_of(element) == "tbl":
                blocks += self._table(element)
            else:
                self.strays.append("an inserted file")
        filled = [number for number, each in enumerate(blocks) if each != Paragraph()]
        return Passage.model_construct(blocks=tuple(blocks[filled[0] : filled[-1] + 1] if filled else ()))

    def _add_paragraph(self, paragraph: Element, blocks: list[PassageBlock]) -> None:
        content, name = self._runs.read(paragraph), self._styles.name(setting(paragraph, "pPr", "pStyle"))
        self.strays += content.strays
        style, level = self._style(paragraph, name)
        if not content.line and not content.runs and (name in _SPACERS or content.strays):
            return
        if not content.items:
            blocks.append(Paragraph(style=style, level=level))
        for is_text, items in groupby(content.items, lambda item: isinstance(item, Run)):
            if not is_text:
                blocks += (picture for each in items for picture in self._picture(each))
                continue
            runs, last = list(items), blocks[-1] if blocks else None
            if name.casefold().startswith("caption") and isinstance(last, Picture) and not last.caption:
                blocks[-1] = Picture(file=last.file, caption=_caption(runs))
            else:
                blocks.append(Paragraph(style=style, level=level, spans=self._spans(runs)))

    def _picture(self, reference: Element) -> Iterator[Picture]:
        try:
            yield Picture(file=self._pictures.attachment(reference))
        except InputError as error:
            self.strays.append(str(error))

    def _style(self, paragraph: Element, name: str) -> tuple[ParagraphStyle, int]:
        lineage = [paragraph, *self._styles.lineage(setting(paragraph, "pPr", "pStyle"))]
        is_heading = inherited(lineage, "pPr", "outlineLvl") not in (None, _BODY_OUTLINE_LEVEL)
        if is_heading or name.casefold().startswith("heading "):
            return "subheading", 0
        if (number := inherited(lineage, "pPr", "numPr", "numId")) in (None, "0"):
            return "body", 0
        level = int(inherited(lineage, "pPr", "numPr", "ilvl") or 0)
        formats = self._document.part.numbering_part.element.xpath(
            f"w:abstractNum[@w:abstractNumId = ../w:num[@w:numId = {int(number or 0)}]/w:abstractNumId/@w:val]"
            f"/w:lvl[@w:ilvl = {level}]/w:numFmt/@w:val"
        )
        if formats == ["none"]:
            return "body", 0
        if not level and (named := _LIST_STYLE.fullmatch(name)):
            level = int(named[1]) - 1
        return "bullet" if formats in ([], ["bullet"]) else "numbered", max(0, min(level, DEEPEST_LIST_LEVEL))

    def _table(self, table: Element) -> Iterator[Grid]:
        rows = [list(self._row(row)) for row in children(table, "tr")]
        if width := max(map(len, rows), default=0):
            yield Grid.model_construct(rows=tuple((*row, *[()] * (width - len(row))) for row in rows))

    def _row(self, row: Element) -> Iterator[Spans]:
        """A merged cell becomes one cell, and empty ones beside it."""
        yield from [()] * min(int(setting(row, "trPr", "gridBefore") or 0), limits.PASSAGE_COLUMNS)
        for cell in children(row, "tc"):
            yield self._cell(cell)
            yield from [()] * min(int(setting(cell, "tcPr", "gridSpan") or 1) - 1, limits.PASSAGE_COLUMNS)

    def _cell(self, cell: Element) -> Spans:
        runs: list[Run] = []
        for block in blocks_in(cell):
            if tag_of(block) != "p":
                self.strays.append(f"a table within a table, {quoted(words_in(block), MOST_QUOTED)}")
                continue
            content = self._runs.read(block)
            self.strays += [*content.strays, *["a picture in a table"] * (len(content.items) > len(content.runs))]
            runs += [*[Run("\n")] * bool(runs and content.runs), *content.runs]
        return self._spans(runs)

    def _spans(self, runs: Iterable[Run]) -> Spans:
        spans: list[Span] = []
        for style, group in groupby((run for run in runs if run.text), lambda run: run.style):
            alike = list(group)
            if live := self._manifest.live.get(style):
                spans += self._live(live, alike)
            else:
                spans += self._text(alike, styled_as_gap=style == marks.GAP_STYLE)
        return joined(spans)

    def _text(self, runs: list[Run], *, styled_as_gap: bool) -> Iterator[Span]:
        """Words that are typed over a gap take on its style, so it is the brackets that show it to be left."""
        text, position = "".join(run.text for run in runs), 0
        for found in _GAP.finditer(text):
            if styled_as_gap or marks.fingerprint(found[0]) in self._manifest.gaps:
                yield from _slice(runs, position, found.start())
                yield next(_slice(runs, *found.span())).model_copy(update={"text": found[1], "gap": True})
                position = found.end()
        yield from _slice(runs, position, len(text))

    def _live(self, live: marks.Live, runs: list[Run]) -> Iterator[Span]:
        """Words that are typed next to a live value take on its style. They are text, unless they alter its figure."""
        text, position = "".join(run.text for run in runs), 0
        whole = rf"(?<!\d)(?<!\d[.,])(?:{re.escape(live.words)})+(?![.,]?\d)"
        for found in re.finditer(whole, text):
            yield from _slice(runs, position, found.start())
            for start in range(found.start(), found.end(), len(live.words)):
                yield _live_span(live, next(_slice(runs, start, start + 1)))
            position = found.end()
        if position or not text.strip():
            yield from _slice(runs, position, len(text))
        else:
            self.retyped.append((live, text))
            yield _live_span(live, _span(runs[0], text))


def _caption(runs: list[Run]) -> str:
    """A figure's number is not kept, since each report counts its own."""
    return _FIGURE_NUMBER.sub("", "".join(run.text for run in runs))


def _span(run: Run, text: str) -> Span:
    return Span(text=text, bold=run.bold, italic=run.italic)


def _live_span(live: marks.Live, like: Span) -> Span:
    return like.model_copy(update={"text": live.label, "live": live.key})


def _slice(runs: Iterable[Run], start: int, stop: int) -> Iterator[Span]:
    for run in runs:
        if text := run.text[max(start, 0) : max(stop, 0)]:
            yield _span(run, text)
        start, stop = start - len(run.text), stop - len(run.text)
