"""A Word file divided into its marked passages and everything else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from core.errors import quoted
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
    """The paragraphs and tables of each bookmark that is whole, is there once, and overlaps no other."""
    generated: list[Element]


def outline(document: Document, bookmarks: Iterable[str]) -> Outline:
    body, wanted = document.element.body, set(bookmarks)
    blocks = blocks_in(body)
    numbers = {block: number for number, block in enumerate(blocks)}
    starts, ends, begun = [], {}, 0
    for each in body.iter(*(qn(f"w:{tag}") for tag in ("p", "tbl", "altChunk", "bookmarkStart", "bookmarkEnd"))):
        if each in numbers:
            begun += 1
        elif tag_of(each) == "bookmarkStart" and each.get(qn("w:name")) in wanted:
            starts.append((each, begun - _takes_in(each, blocks[begun - 1], following=True)))
        elif tag_of(each) == "bookmarkEnd":
            is_before = blocks[begun - 1] in each.iterancestors() and not _takes_in(each, blocks[begun - 1])
            ends[each.get(qn("w:id"))] = begun - is_before
    names = Counter(start.get(qn("w:name")) for start, _ in starts)
    ranges = {start.get(qn("w:name")): range(first, ends.get(start.get(qn("w:id")), 0)) for start, first in starts}
    claims = Counter(number for each in ranges.values() for number in each if words_in(blocks[number]))
    sound = {
        name: each for name, each in ranges.items() if each and names[name] == 1 and all(claims[n] < 2 for n in each)
    }
    taken = {number for each in sound.values() for number in each}
    return Outline(
        {name: blocks[each.start : each.stop] for name, each in sound.items()},
        [block for number, block in enumerate(blocks) if number not in taken],
    )


def _takes_in(mark: Element, block: Element, *, following: bool = False) -> bool:
    """Whether the block that holds a bookmark's start or end belongs to the bookmark.

    It does not if all its text is on the mark's other side, as when the mark has slid into a neighboring heading.
    """
    if block not in mark.iterancestors():
        return False
    order = [each for each in block.iter(qn("w:t"), qn("w:drawing"), mark.tag) if each is mark or each.tag != mark.tag]
    before, after = order[: order.index(mark)], order[order.index(mark) + 1 :]
    inside, outside = (after, before) if following else (before, after)
    return bool(inside) or not outside


class Lines:
    """The text of blocks that are no passage, with a line for each paragraph and table row."""

    def __init__(self, styles: Styles, blocks: Iterable[Element]) -> None:
        self._reader = RunReader(styles)
        self.strays: list[str] = []
        self.lines: list[str] = []
        for block in blocks:
            self.strays += (f"an open tracked {each}" for each in tracked_changes(block))
            self.lines += filter(None, self._lines(block))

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
