"""What a passage answers, as against what only heads, introduces or holds a place for an answer."""

import re
from collections.abc import Callable, Iterator

from core.model.passages import Grid, Paragraph, Passage, Span
from core.values.texts import is_placeholder

_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_NOTE_TO_SELF = re.compile(
    r"(?:say|name|give|describe|list(?! of)|add|specify|explain|confirm|verify)\b.*"
    r"|date|number|amount|address|not yet written|[_?]+",
    re.IGNORECASE | re.DOTALL,
)
_SENTENCE_END = re.compile(r"(?<=[.:])\s+|\n")
_NOT_APPLICABLE = re.compile(r"\W*(?:n\W*a|not applicable)\W*", re.IGNORECASE)
_LONGEST_HEADING = 6
"""In words."""


def _is_heading(paragraph: Paragraph) -> bool:
    """A few bold words on a line of their own are a heading too."""
    text = "".join(span.text for span in paragraph.spans).strip()
    is_bold = paragraph.style == "body" and all(span.bold for span in paragraph.spans if span.text.strip())
    is_short = len(text.split()) <= _LONGEST_HEADING and not text.endswith(".")
    return paragraph.style == "subheading" or (is_bold and is_short)


def _texts(passage: Passage, words: Callable[[Span], str]) -> Iterator[str]:
    for block in passage.blocks:
        if isinstance(block, Grid):
            yield from ("".join(map(words, cell)) for row in block.rows[1:] for cell in row)
        elif isinstance(block, Paragraph) and not _is_heading(block):
            yield "".join(map(words, block.spans))


def statements(passage: Passage, words: Callable[[Span], str]) -> list[str]:
    """Each line and table cell with something in it, apart from headings and lines that only introduce a list."""
    lines = (line.strip() for text in _texts(passage, words) for line in text.splitlines())
    return [line for line in lines if re.search(r"\w", line) and not line.endswith(":")]


def sentences(passage: Passage) -> set[str]:
    """The sentences that it states, without gaps, rows' ids, case or punctuation, to compare with another's."""
    lines = statements(passage, lambda span: "" if span.gap else span.live.partition(":")[0] or span.text)
    split = (each for line in lines for each in _SENTENCE_END.split(line))
    return {" ".join(re.findall(r"\w+", each.casefold())) for each in split} - {""}


def is_put_off(passage: Passage) -> bool:
    """Whether a paragraph says only “To be determined” or the like. “N/A” may rightly answer one part of several."""
    paragraphs = (each for each in passage.blocks if isinstance(each, Paragraph))
    lines = statements(Passage.model_construct(blocks=tuple(paragraphs)), lambda span: span.text)
    return any(is_placeholder(line) and not _NOT_APPLICABLE.fullmatch(line) for line in lines)


def gap_in(passage: Passage, is_offered: Callable[[str], bool]) -> str:
    """The first gap, in its brackets. Other words in brackets, such as “[see Figure 2]”, are only text.

    Copying through plain text leaves just the words of a gap or of a blank live value, which `is_offered` knows.
    """

    def is_gap(words: str) -> bool:
        is_put_off = re.search(r"\w", words) and is_placeholder(words) and not _NOT_APPLICABLE.fullmatch(words)
        return bool(is_put_off or _NOTE_TO_SELF.fullmatch(words) or is_offered(words))

    typed = _BRACKETS.finditer(passage.plain(lambda span: "" if span.live else span.words))
    marked = next((span.words for span in passage.spans() if span.gap), "")
    return marked or next((found[0] for found in typed if is_gap(found[1].strip())), "")
