"""A Word file divided into its marked passages and everything else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from core.errors import quoted
from reports.word.marks import END, FILLER, START
from reports.word.markup import Element
from reports.word.runs import MOST_QUOTED, RunReader, Styles, below, tag_of, tracked_changes, words_in

_ASIDES = {"comments": "comment", "footnotes": "footnote", "endnotes": "endnote"}


def children(parent: Element, *tags: str) -> Iterator[Element]:
    """Children with these tags, including those that a content control wraps."""
    for child in parent:
        if tag_of(child) in tags:
            yield child
        elif tag_of(child) in ("sdt", "sdtContent", "customXml", "ins", "del", "moveTo", "moveFrom"):
            yield from children(child, *tags)


def blocks_in(parent: Element) -> list[Element]:
    return list(children(parent, "p", "tbl", "altChunk"))


class Outline(NamedTuple):
    passages: dict[str, list[Element]]
    """The paragraphs and tables of each passage whose marks are there once each, with no others between them."""
    generated: list[Element]
    above: dict[str, int]
    """How many of the generated blocks stand above each passage."""


def outline(document: Document, numbers: Iterable[str]) -> Outline:
    blocks = blocks_in(body := document.element.body)
    known, begun = set(blocks), 0
    marks: list[tuple[str, int]] = []
    for each in body.iter(*(qn(f"w:{tag}") for tag in ("p", "tbl", "altChunk", "bookmarkStart"))):
        if each in known:
            begun += 1
        elif (name := each.get(qn("w:name"), "")).startswith((START, END)):
            marks.append((name, begun - _comes_before(each, blocks[begun - 1], opens=name.startswith(START))))
    marks = list(dict.fromkeys(marks))
    counts = Counter(name for name, _ in marks)
    between = {(start, end): range(first, stop) for (start, first), (end, stop) in pairwise(marks)}
    found = {
        number: span
        for number in numbers
        if (span := between.get((START + number, END + number))) and counts[START + number] == counts[END + number] == 1
    }
    taken = {index for span in found.values() for index in span}
    return Outline(
        {number: blocks[span.start : span.stop] for number, span in found.items()},
        [block for index, block in enumerate(blocks) if index not in taken],
        {number: span.start - sum(index < span.start for index in taken) for number, span in found.items()},
    )


def _comes_before(mark: Element, block: Element, *, opens: bool) -> bool:
    """Whether a mark counts as standing before the block that holds it.

    The block is part of the passage unless all its text is on the mark's outer side, as when the mark has slid into a
    neighboring heading.
    """
    if block not in mark.iterancestors():
        return False
    order = [each for each in block.iter() if each is mark or _is_content(each)]
    is_first, is_last = order[0] is mark, order[-1] is mark
    return (is_first or not is_last) if opens else (is_first and not is_last)


def _is_content(element: Element) -> bool:
    return bool((element.text or "").strip(FILLER)) if tag_of(element) == "t" else tag_of(element) == "drawing"


class Lines:
    """The text of blocks that are no passage, with a line for each paragraph and table row."""

    def __init__(self, styles: Styles, blocks: Iterable[Element]) -> None:
        self._reader = RunReader(styles)
        self.strays: list[str] = []
        self.lines: list[str] = []
        self._starts: list[int] = []
        for block in blocks:
            self._starts.append(len(self.lines))
            self.strays += (f"an open tracked {each}" for each in tracked_changes(block))
            self.lines += filter(None, self._lines(block))

    def of_first(self, count: int) -> list[str]:
        """The lines of that many blocks."""
        return self.lines[: self._starts[count]] if count < len(self._starts) else self.lines

    def _lines(self, block: Element) -> Iterator[str]:
        if tag_of(block) == "p":
            content = self._reader.read(block)
            self.strays += content.strays
            yield content.line
        elif tag_of(block) == "tbl":
            for row in children(block, "tr"):
                yield " | ".join(filter(None, map(self._cell, children(row, "tc"))))
        else:
            self.strays.append("an inserted file")

    def _cell(self, cell: Element) -> str:
        return " ".join(line for block in blocks_in(cell) for line in self._lines(block) if line)


def _parts(document: Document, *kinds: str) -> Iterator[tuple[str, Element]]:
    for link in document.part.rels.values():
        if (kind := link.reltype.rpartition("/")[2]) in kinds and not link.is_external:
            yield kind, parse_xml(link.target_part.blob)


def margins(document: Document, styles: Styles) -> Lines:
    return Lines(styles, (block for _, part in _parts(document, "header", "footer") for block in blocks_in(part)))


def asides(document: Document) -> Iterator[str]:
    """Each comment, footnote and endnote, with its words."""
    for kind, part in _parts(document, *_ASIDES):
        for words in filter(None, map(words_in, below(part, _ASIDES[kind]))):
            yield f"the {_ASIDES[kind]} {quoted(words, MOST_QUOTED)}"
