"""Where a filing's data holds written prose that its pages do not print.

Each paragraph, table cell and caption must be found as a run of whole lines, though a page may end among them.
"""

import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.model.passages import Grid, Paragraph
from core.model.writing import Written
from reports.filing.agreement import Disagreement
from reports.pdf.style import printable

_NOT_WORDS = re.compile(r"^Figure \d+\.|[\s•\xad]|\[U\+F0..\]")
"""What layout adds, and bullets, which version 0.1.0 printed within the text and sometimes as code points."""
_HYPHEN_AT_A_LINES_END = re.compile("[\x02\ufffe]")
_INDEXED_LETTERS, _QUOTED = 8, 120


def _key(text: str) -> str:
    return _NOT_WORDS.sub("", unicodedata.normalize("NFKC", _HYPHEN_AT_A_LINES_END.sub("-", text)))


class _Lines:
    def __init__(self, pages: Sequence[Sequence[str]]) -> None:
        self._pages = [list(filter(None, map(_key, lines))) for lines in pages]
        self._by_opening = defaultdict[str, list[tuple[int, int]]](list)
        for page, lines in enumerate(self._pages):
            for number, line in enumerate(lines):
                self._by_opening[line[:_INDEXED_LETTERS]].append((page, number))

    def hold(self, text: str) -> bool:
        """Whether some lines spell the text. Each step tries the rest of it on the page after the last."""
        steps: list[tuple[int, int | None]] = [(0, None)]
        tried = set(steps)
        while steps:
            start, wanted = steps.pop()
            for page, end in self._runs(text, start, wanted):
                if end == len(text):
                    return True
                if (step := (end, page + 1)) not in tried:
                    tried.add(step)
                    steps.append(step)
        return False

    def _runs(self, text: str, start: int, wanted: int | None) -> Iterator[tuple[int, int]]:
        """Each page on which lines spell the text from `start`, with how far into the text they reach."""
        for opening in {text[start : start + length] for length in range(1, _INDEXED_LETTERS + 1)}:
            for page, number in (each for each in self._by_opening.get(opening, ()) if wanted in (None, each[0])):
                end = start
                for line in self._pages[page][number:]:
                    if not text.startswith(line, end):
                        break
                    yield page, (end := end + len(line))


def _pieces(entry: Written) -> Iterator[str]:
    for block in entry.passage.blocks:
        if isinstance(block, Paragraph):
            yield "".join(map(entry.words, block.spans))
        elif isinstance(block, Grid):
            yield from ("".join(map(entry.words, cell)) for row in block.rows for cell in row)
        else:
            yield block.caption


def prose_disagreements(entries: Sequence[Written], pages: Sequence[Sequence[str]]) -> Iterator[Disagreement]:
    """`pages` has each page's lines in the order in which they are drawn."""
    lines = _Lines(pages)
    for entry in entries:
        for piece in dict.fromkeys(_pieces(entry)):
            if (key := _key(printable(piece))) and not lines.hold(key):
                yield Disagreement(entry.label, None, "", f"“{textwrap.shorten(piece, _QUOTED, placeholder='…')}”")
